//! The cases of `growth`: lines of bash, which may use the functions of `functions.sh`.

/// Cases that start from the same workspace.
pub(super) struct Group {
    /// The usual size, which is `$N`.
    pub(super) size: usize,
    pub(super) unit: &'static str,
    pub(super) set_up: &'static str,
    pub(super) cases: &'static [&'static str],
}

pub(super) const GROUPS: &[Group] = &[
    Group {
        size: 3000,
        unit: "steps",
        set_up: "pushes $N Add | captured | add_test T dacapo-bulk; to_binary; run -a --update",
        cases: &[
            "run -a",
            "run -a --input view --strict",
            "run -a --coverage",
            "run -a --trace",
            "run -a --touching Add",
            "WORD=other run -a --update",
            "WORD=other run -a --update => mkodt --undo",
            "differs -a -xml -html",
            "differs -a => accept_all",
            "differs -a => accept_in_studio",
            "show_in_studio T $((N + 1))",
            "new_input => mkodt -q -s T -C --insert CR$((N / 2)) --resume new.rec --update",
            "ADD=Plus run -a --heal --update",
            "pushes 3 Add | add_test U dacapo-bulk; run -s U --update => run -s U --explore --seed 1 --steps $N",
            "run -s T --explore --seed 1 --steps 300 --save-walks",
            "recordtools -Check $record",
            "recordtools -Check $record >t.xml => recordtools -Import t.xml -d $record --in-place",
            "recordtools -Describe $record",
            "recordtools -Text $record --in-place",
            "recordtools -FindCmd Add .",
            "recordtools -FindPath Bulk/Add .",
            "recordtools -ChangeSubPath Add Plus . --in-place",
            "recordtools -ChangeDataString CATDlgPushButton Other . --in-place",
            "recordtools -ChangeData CR2 1 Other $record --in-place",
            "recordtools -ChangeEvent CR2 Other $record --in-place",
            "recordtools -Delete CR2 $record --in-place",
            "recordtools -DeleteSubPath Add . --in-place",
            "recordtools -Extract Part $record CR1 CR$N --in-place",
            "recordtools -Extract Part $record CR1 CR$N --in-place => run -a",
            "truncate -s -9 $record/capture.rec => recordtools -Salvage $record --in-place",
            "recordtools -ChangeSubPath Add Plus $record -d U.rec => fails differ recordtools -Diff $record U.rec",
        ],
    },
    Group {
        size: 1000,
        unit: "written steps",
        set_up: "pushes $N Add | add_test T dacapo-bulk; run -a --update",
        cases: &[
            "run -a",
            "WORD=other run -a --update",
            "differs -a => accept_all",
            "ADD=Plus run -a --heal --update",
            "recordtools -ChangeSubPath Add Plus . --in-place",
            "recordtools -Delete 1 $record --in-place",
            "to_binary",
        ],
    },
    Group {
        size: 200,
        unit: "steps with calls",
        set_up: "pushes $N Ask | add_test T dacapo-bulk; run -a --live --update",
        cases: &[
            "run -a",
            "run -a --live",
            "recordtools -Describe $record",
            "recordtools -ChangeCall Next Other . --in-place",
            "recordtools -DeleteSubPath Ask . --in-place",
        ],
    },
    Group {
        size: 100,
        unit: "steps on screen",
        set_up: "pushes $N Add | captured | add_test T dacapo-bulk; to_binary; run -a --update",
        cases: &[
            "mkodt -q -s T --headed",
            "mkodt -q -s T --input os",
            "as_person $N mkodt -q -s T -C",
            "as_person 0 mkodt -q -s T --until CR$N",
            "as_person 0 mkodt -q -s T -C --from CR$N",
            "as_person 0 mkodt -q -s T -C --replace CR$((N + 1))",
        ],
    },
    Group {
        size: 1000,
        unit: "widgets",
        set_up: "printf 'push Bulk/%s\\n' Add Grid/B$((N - 1)) Relabel Rebuild Empty Quit \
                 | captured | add_test T \"WIDGETS=$N dacapo-bulk\"; run -a --update",
        cases: &[
            "run -a",
            "run -a --input view",
            "mkodt -q -s T --headed",
            "run -a --coverage",
            "run -a --trace",
            "ADD=Plus run -a --heal --update",
            "run -s T --explore --seed 1 --steps 50",
            "recordtools -ChangeSubPath Grid Other . --in-place",
        ],
    },
    Group {
        size: 300,
        unit: "iced widgets",
        set_up: "printf '%s\\n' \"click Main/B$((N - 1))\" 'close Main' \
                 | add_test T \"iced-attached reversing $N\"; run -a --update",
        cases: &[
            "run -a",
            "run -a --coverage",
            "run -a --trace",
            "run -s T --explore --seed 1 --steps 20",
        ],
    },
    Group {
        size: 3000,
        unit: "rows",
        set_up: "printf '%s\\n' 'push Bulk/Reverse' 'select Bulk/List \"item 0\"' \
                 'select Bulk/Tree \"item 0\"' 'sort Bulk/Table Row ascending' \
                 'select Bulk/Table \"item 0\"' \"check Bulk/List rows count $N\" 'push Bulk/Quit' \
                 | add_test T \"ROWS=$N dacapo-bulk\"; run -a --update",
        cases: &[
            "run -a",
            "run -a --input view",
            "run -a --trace",
            "run -s T --explore --seed 1 --steps 50",
            "differs -a -xml -html",
        ],
    },
    Group {
        size: 30,
        unit: "rows of data",
        set_up: "(echo 'check Bulk/Add text is @button'; pushes 0) \
                 | add_test T $'SetOdtParam Data=T.csv\\ndacapo-bulk'; \
                 (echo case,button; seq -f 'row %g,Add' $N) >$tests/InputData/T.csv; run -a --update",
        cases: &[
            "run -a -xml -html",
            "WIDGETS=1 run -a --update",
            "WIDGETS=1 differs -a => accept_all",
        ],
    },
    Group {
        size: 30,
        unit: "tests",
        set_up: "add_tests",
        cases: &[
            "run -a -xml -html",
            "mkodt -a --list",
            "ls $tests/TestCases | sed 's/.sh$//' >names => run -l names",
            "run -a --touching Add --coverage",
            "run -a --shard 1/2 -o out; run -a --shard 2/2 -o out => mkodt --merge out -o out -xml -html",
            "differs -a -xml -html --retries 1",
            "differs -a => run --failed",
            "differs -a => mkodt --review --list",
            "differs -a => accept_all",
            "differs -a => accept_in_studio",
            "show_in_studio T1 4",
            "watch_one_change",
            "WORD=other run -a --update",
            "WORD=other run -a --update => mkodt --undo",
            "ADD=Plus run -a --heal --update",
            "run -s T1 --explore --seed 1 --steps 100 --save-walks",
            "run -s T1 --repeat $N",
            "recordtools -FindCmd Add .",
            "recordtools -ChangeSubPath Add Plus . --in-place",
            "recordtools -Extract Part $tests/InputData/T1.rec CR1 CR2 --in-place",
            "recordtools -Extract Part $tests/InputData/T1.rec CR1 CR2 --in-place => WORD=other run -s Part --update",
        ],
    },
    Group {
        size: 1000,
        unit: "differences",
        set_up: "printf 'push Bulk/%s\\n' Relabel Quit | captured \
                 | add_test T \"WIDGETS=$N ROWS=$N dacapo-bulk\"; run -a --update",
        cases: &[
            "differs -a -xml -html",
            "differs -a => mkodt --review --list",
            "differs -a => accept_all",
            "WORD=other run -a --update",
        ],
    },
    Group {
        size: 1000,
        unit: "results",
        set_up: "build_module",
        cases: &[
            "with_client send_results mkodt listen",
            "tux -d ./libmany.so -m",
            "with_client tux_client mkodt serve",
            "mkodt device test --app \"$(command -v tux)\" --port 0 -- -d \"$PWD/libmany.so\"",
        ],
    },
];
