//! What a script is given, and what its code becomes.

use crate::workspace::{Workspace, finish};

#[test]
fn a_script_has_its_variables_an_empty_output_folder_and_a_private_temporary_one() {
    let script = r#"set -eu
        test "$ODT_LOG_NAME$ADL_ODT_NULL$ADL_ODT_SLASH$ADL_ODT_SEPARATOR" = T/dev/null/:
        home="$WSROOT/F.tst/FunctionTests"
        test "$ADL_ODT_IN|$ADL_ODT_REF|$ADL_ODT_OUT|$ADL_ODT_REC" = "$home/InputData|$home/OutputRef|$home/Output/T|$home/InputData/T.rec"
        test -z "$(ls -A "$ADL_ODT_OUT")$(ls -A "$ADL_ODT_TMP")"
        touch "$ADL_ODT_OUT/left" "$ADL_ODT_TMP/left"
        printf %s "$ADL_ODT_TMP""#;
    let workspace = Workspace::new(&[("T", script)]);
    let has_tmp =
        || std::path::Path::new(&workspace.read("F.tst/FunctionTests/Output/T.traces")).exists();
    assert_eq!((workspace.run("-s T").0, has_tmp()), (0, false));
    assert_eq!(
        (
            finish(
                workspace
                    .command("-s T -k")
                    .env("MKODT_TMP", workspace.path(""))
            )
            .0,
            has_tmp()
        ),
        (0, true)
    );
}

#[test]
fn an_output_folder_that_was_left_read_only_is_made_anew() {
    let workspace = Workspace::new(&[("T", "ls -ld . | grep -q '^drw' && chmod a-w .")]);
    assert_eq!([workspace.run("-s T").0, workspace.run("-s T").0], [0, 0]);
}

#[test]
fn a_script_saved_on_windows_behaves_like_a_clean_one() {
    let text = "\u{FEFF}SetODTParam Max_Time=1\r\n\r\nif true; then\r\n  exit 7\r\nfi\r\n";
    let workspace = Workspace::new(&[("Utf8", text)]);
    workspace.write(
        "F.tst/FunctionTests/TestCases/Utf16.SH",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        [workspace.run("-s Utf8").0, workspace.run("-s Utf16").0],
        [7, 7]
    );
}

#[test]
fn one_test_gives_its_code_and_several_the_number_that_failed() {
    let workspace = Workspace::new(&[
        ("A", "exit 42"),
        ("B", "echo why; exit 3"),
        ("C", "true"),
        ("D", "SetOdtParam Replay_Unix=NO\nexit 1"),
    ]);
    assert_eq!(workspace.run("-s A").0, 42);
    let (code, said) = workspace.run("-a");
    assert!(
        code == 2
            && said.contains("output:   why")
            && said.ends_with("## 1 skipped.\n## 3 ODT replayed, 2 KO.\n"),
        "{said}"
    );
}

#[test]
fn parameters_that_make_no_sense_are_reported() {
    let tests = [
        ("Key", "SetOdtParam colour=red"),
        ("Value", "SetOdtParam max_time=soon"),
        ("Idle", "SetOdtParam type = record"),
        ("Other", "SetOdtParam Replay_Windows_NT=NO; exit 4"),
    ];
    let workspace = Workspace::new(&tests);
    for (name, code, words) in [
        ("Key", 0, "warning:  SetOdtParam colour=red"),
        ("Value", 1, "max_time=soon"),
        ("Idle", 1, "no application took up"),
        ("Other", 4, ""),
    ] {
        let (given, said) = workspace.run(&format!("-s {name}"));
        assert!(given == code && said.contains(words), "{said}");
    }
}

#[test]
fn a_later_pass_is_flaky_and_a_repeat_stops_at_the_first_failure() {
    let count = r#"echo >> "$WSROOT/$ODT_LOG_NAME"; runs=$(wc -l < "$WSROOT/$ODT_LOG_NAME")"#;
    let workspace = Workspace::new(&[
        ("Late", &format!("{count}; test $runs = 3")),
        ("Tiring", &format!("{count}; test $runs -lt 4")),
    ]);
    let (code, said) = workspace.run("-s Late --retries 5");
    assert!(
        code == 0 && said.contains("FLAKY") && said.contains("## 1 flaky."),
        "{said}"
    );
    let (code, said) = workspace.run("-s Tiring --repeat 9");
    assert!(code == 1 && said.contains("run 4 of 9"), "{said}");
}

#[test]
fn tests_with_look_alike_names_keep_separate_outputs() {
    let script = r#"echo "$0" > mine; echo "$0""#;
    let workspace = Workspace::new(&["A", "a", "A.traces", "A ", "G/A"].map(|name| (name, script)));
    assert_eq!(workspace.run("-a -o out").0, 0);
    for (output, source) in [
        ("F/A", "/A.sh"),
        ("F/a", "/a.sh"),
        ("F/A%2Etraces", "/A.traces.sh"),
        ("F/A ", "/A .sh"),
        ("G/A", "G.tst"),
    ] {
        let traces = workspace.read(&format!("out/{output}.traces"));
        assert!(
            traces.contains(source) && traces == workspace.read(&format!("out/{output}/mine")),
            "{output}"
        );
    }
}

#[test]
fn a_password_that_a_test_prints_is_not_in_its_traces() {
    let workspace = Workspace::new(&[("T", r#"echo "with $DACAPO_SECRET_KEY"; false"#)]);
    let (_, said) = finish(
        workspace
            .command("-s T")
            .env("DACAPO_SECRET_KEY", "hunter22"),
    );
    assert_eq!(
        workspace.read("F.tst/FunctionTests/Output/T.traces"),
        "with ${DACAPO_SECRET_KEY}\n"
    );
    assert!(!said.contains("hunter22"));
}

#[test]
fn init_makes_a_first_test_and_replaces_nothing() {
    let workspace = Workspace::new(&[]);
    assert_eq!(
        (workspace.run("--init my-app").0, workspace.list("-a")),
        (0, "my-app/First".to_owned())
    );
    workspace.write("my-app.tst/FunctionTests/TestCases/First.sh", "mine");
    assert_eq!(
        (
            workspace.run("--init my-app").0,
            workspace.read("my-app.tst/FunctionTests/TestCases/First.sh")
        ),
        (1, "mine".to_owned())
    );
}
