//! No run loses a user's file: updates are staged, inputs are put back, and changes can be undone.

use std::fs;

use dacapo_testing::steps::{bytes, push, step};
use dacapo_testing::workspace::Workspace;

const RECORD: &str = "InputData/T.rec/capture.rec";
const BASELINE: &str = "OutputRef/T.effects";
const PART: &str = "InputData/part.json";
const CHECKED: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\n";

/// A script whose button logs `text`.
fn mockup(text: &str) -> String {
    let nodes = format!("W/Go | button | Go | log {text}\nW/Log | log");
    format!("{CHECKED}MOCKUP='W | window | W\n{nodes}\nW/Quit | button | Quit | quit' mockup\n")
}

/// With a baseline that has a comment.
fn with_baseline() -> Workspace {
    let mut steps = ["W/Go", "W/Quit"].map(|path| step(path, "pushBActivate", &[]));
    // A repair looks for a node of the same class and label.
    steps[0].data[0] = "CATDlgPushButton".into();
    steps[0].label = Some("Go".into());
    let workspace = Workspace::with_record(&mockup("right"), &steps);
    workspace.run("-s T --update").assert(0, &["which is new"]);
    let commented = workspace.read(BASELINE).replace("[CR1]", "# Why\n[CR1]");
    workspace.write(BASELINE, commented);
    workspace
}

#[test]
fn nothing_becomes_a_baseline_unless_the_whole_test_passes() {
    let workspace = with_baseline();
    let before = workspace.read(BASELINE);
    let endings = [
        ("exit 3", "", 3),
        ("mockup; true", "", 1),
        ("SetOdtParam max_time=1s; sleep 60", "", 99),
        // Only the first of two runs passes.
        ("mkdir ../once", " --repeat 2", 1),
    ];
    for (ending, flags, code) in endings {
        workspace.write("TestCases/T.sh", mockup("wrong") + ending);
        workspace
            .run(&format!("-s T --update{flags}"))
            .assert(code, &[]);
        assert_eq!(workspace.read(BASELINE), before, "{ending}");
    }
}

#[test]
fn an_update_with_repeats_refuses_a_baseline_that_differs_from_run_to_run() {
    let workspace = with_baseline();
    let before = workspace.read(BASELINE);
    workspace.write("TestCases/T.sh", mockup("'$$'"));
    let words = ["different baselines", "T.effects", "[CR1]", "run 2 of 3"];
    workspace.run("-s T --update --repeat 3").assert(20, &words);
    assert_eq!(workspace.read(BASELINE), before);

    workspace.write("TestCases/T.sh", mockup("steady"));
    workspace
        .run("-s T --update --repeat 3")
        .assert(0, &["steady"]);
}

/// A script whose application, like one of the first release, renames its baseline into place.
fn writing_its_own_baseline(text: &str) -> String {
    let rename = r#"mv "$ADL_ODT_TMP/0" "$ADL_ODT_REF/T.effects""#;
    format!("DACAPO_STAGING=$ADL_ODT_TMP\n{}{rename}\n", mockup(text))
}

#[test]
fn a_baseline_that_an_application_writes_itself_is_taken_only_after_a_pass_and_can_be_undone() {
    let workspace = with_baseline();
    let before = workspace.read(BASELINE);
    let link = "cd Samples.tst/*/OutputRef; mv T.effects shared; ln -s shared T.effects";
    workspace.shell(link).assert(0, &[]);

    workspace.write(
        "TestCases/T.sh",
        writing_its_own_baseline("wrong") + "exit 3",
    );
    workspace
        .run("-s T --update")
        .assert(3, &["has been put back"]);
    assert_eq!(workspace.read(BASELINE), before);
    workspace.write("TestCases/T.sh", writing_its_own_baseline("'$$'"));
    workspace
        .run("-s T --update --repeat 2")
        .assert(20, &["different baselines"]);
    assert_eq!(workspace.read(BASELINE), before);

    workspace.write("TestCases/T.sh", writing_its_own_baseline("other"));
    workspace.run("-s T --update").assert(0, &["\n    + "]);
    assert_eq!(workspace.read(BASELINE), before.replace("right", "other"));
    assert!(workspace.path(BASELINE).is_symlink());
    workspace.run("--undo").assert(0, &[]);
    assert_eq!(workspace.read(BASELINE), before);
}

#[test]
fn an_update_asks_for_a_strict_replay_in_words_that_the_first_release_knows() {
    let workspace = Workspace::new(r#"echo "$DACAPO_REQUEST" | grep '"strict":true'"#);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.run("-s T").assert(1, &[]);
}

#[test]
fn a_baseline_that_a_person_edits_during_a_failed_update_stays() {
    let workspace = with_baseline();
    let edit = r#"echo '# Mine' >>"$ADL_ODT_REF/T.effects"; exit 3"#;
    workspace.write(
        "TestCases/T.sh",
        mockup("right").replace("W/Go", "W/Gone") + edit,
    );
    workspace.run("-s T --update").assert(3, &[]);
    assert!(workspace.read(BASELINE).contains("# Mine"));
}

#[test]
fn what_a_capture_replaces_with_no_copy_is_kept_by_mkodt() {
    let workspace = with_baseline();
    let before = [RECORD, BASELINE].map(|file| workspace.read(file));
    workspace.write("InputData/T.rec/capture.crash.rec", "an hour's work");
    let capture = r#"cd "$ADL_ODT_REC"; rm capture.crash.rec; echo new >capture.rec
        cd "$ADL_ODT_REF"; echo new >T.effects; echo new >T.CR1.png"#;
    workspace.write("TestCases/T.sh", format!("{CHECKED}{capture}"));
    let said = workspace.run("-s T -C");
    said.assert(
        said.code,
        &["takes this capture back", "capture.crash.1.rec"],
    );
    assert_eq!(
        workspace.read("InputData/T.rec/capture.crash.1.rec"),
        "an hour's work"
    );
    assert_eq!(workspace.read(RECORD), "new\n");

    workspace.run("--undo").assert(0, &["a capture"]);
    assert_eq!([RECORD, BASELINE].map(|file| workspace.read(file)), before);
    assert!(!workspace.path("OutputRef/T.CR1.png").exists());
}

#[test]
fn an_update_does_not_fit_a_record_that_was_edited_during_its_replay() {
    let workspace = with_baseline();
    let edit = r#"recordtools -ChangeSubPath Quit Exit "$ADL_ODT_REC" --in-place"#;
    workspace.write("TestCases/T.sh", mockup("other") + edit);
    workspace
        .run("-s T --update")
        .assert(1, &["changed during its replay"]);
    assert!(workspace.read(BASELINE).contains("right"));
}

#[test]
fn an_update_shows_what_changed_keeps_comments_and_can_be_undone() {
    let workspace = with_baseline();
    let before = workspace.read(BASELINE);
    workspace.run("-s T --update").assert(0, &["is up to date"]);

    workspace.write("TestCases/T.sh", mockup("other"));
    let shown = ["[CR1] Push", "\n    - ", "right", "\n    + ", "other"];
    workspace.run("-s T --update").assert(0, &shown);
    assert_eq!(workspace.read(BASELINE), before.replace("right", "other"));

    workspace.write("TestCases/U.sh", "");
    workspace.run("-s U --undo").assert(1, &["nothing to undo"]);
    workspace
        .run("--undo")
        .assert(0, &["Undid mkodt --update", "T.effects"]);
    assert_eq!(workspace.read(BASELINE), before);
    // The first update made the file, and the comment came later.
    workspace.run("--undo").assert(1, &["has changed since"]);
}

#[test]
fn a_repair_keeps_comments_is_undone_whole_and_is_hidden_from_git() {
    let workspace = with_baseline();
    let before = [RECORD, BASELINE].map(|file| workspace.read(file));
    let edit = "recordtools -ChangeSubPath Go Old . --in-place";
    workspace.shell(edit).assert(0, &[]);
    let renamed = workspace.read(RECORD);

    workspace.run("-s T --heal --update").assert(0, &["healed"]);
    assert!(workspace.read(BASELINE).contains("# Why\n[CR1]"));
    let status = workspace.shell("git init -q; git status --porcelain --untracked-files=all");
    status.assert(0, &["capture.rec"]);
    assert!(!status.text.contains("dacapo"), "{}", status.text);

    workspace.run("-s T --undo").assert(0, &["--heal"]);
    assert_eq!(workspace.read(RECORD), renamed);
    workspace.run("--undo").assert(0, &["recordtools"]);
    assert_eq!([RECORD, BASELINE].map(|file| workspace.read(file)), before);
}

/// With a record that opens [`PART`] in `sketcher`, and saves over it.
fn saving_over_its_input(variable: &str, script: &str) -> Workspace {
    let menu = |item| {
        step(
            &format!("Sketcher/MenuBar/File/{item}"),
            "menuIActivate",
            &[],
        )
    };
    let stored = format!("${{{variable}}}/part.json");
    let steps = [
        step("Sketcher/StandardBar/Open", "pushBActivate", &[]),
        step("Sketcher/Open", "fileSelect", &[stored.as_str().into()]),
        menu("Save"),
        menu("Quit"),
    ];
    let workspace = Workspace::with_record(script, &steps);
    let samples = dacapo_testing::workspace::samples();
    let part = samples.join("Samples.tst/FunctionTests/InputData/parts/bracket.json");
    // A save does not write this space again.
    workspace.write(PART, fs::read_to_string(part).unwrap() + " ");
    workspace
}

#[test]
fn an_input_that_a_replay_saves_over_is_put_back_with_a_warning() {
    let script = "SetOdtParam TYPE=RECORD\nsketcher\n";
    let workspace = saving_over_its_input("ADL_ODT_IN", script);
    let before = workspace.read(PART);
    let warned = ["warning", "part.json was changed", "put back"];
    workspace.run("-s T").assert(0, &warned);
    assert_eq!(workspace.read(PART), before);

    let by_hand = "CATRECORDREPLAY=Samples.tst/FunctionTests/InputData/T.rec sketcher";
    workspace.shell(by_hand).assert(0, &warned);
    assert_eq!(workspace.read(PART), before);

    // Nor does it matter how the test ends.
    workspace.write("TestCases/T.sh", format!("{script}kill -9 $$\n"));
    workspace.run("-s T -html").assert(137, &warned);
    assert_eq!(workspace.read(PART), before);
}

#[test]
fn so_is_one_that_a_cell_names_or_a_record_that_the_script_has_chosen() {
    let script = "SetOdtParam TYPE=RECORD\nCATRECORDREPLAY=$ADL_ODT_IN/Shared.rec sketcher\n";
    let workspace = saving_over_its_input("ADL_ODT_IN", script);
    let before = workspace.read(PART);
    fs::rename(
        workspace.path("InputData/T.rec"),
        workspace.path("InputData/Shared.rec"),
    )
    .unwrap();
    workspace.run("-s T").assert(0, &["put back"]);
    assert_eq!(workspace.read(PART), before);

    workspace.write(
        "TestCases/T.sh",
        "SetOdtParam TYPE=RECORD Data=Parts.csv\nsketcher\n",
    );
    workspace.write(
        "InputData/Parts.csv",
        "case,file\na,${ADL_ODT_IN}/part.json\n",
    );
    let steps = "push Sketcher/StandardBar/Open\nchoose Sketcher/Open @file\n\
        push Sketcher/MenuBar/File/Save\npush Sketcher/MenuBar/File/Quit\n";
    workspace.write("InputData/T.rec/capture.steps", steps);
    workspace.run("-s T -q").assert(0, &["put back"]);
    assert_eq!(workspace.read(PART), before);
}

#[test]
fn an_input_that_a_step_tests_record_saves_over_is_put_back_with_a_warning() {
    let workspace = saving_over_its_input("ADL_ODT_IN", "SetOdtParam TYPE=STEPS\nsketcher\n");
    // One of sketcher's step tests plays the record of this name.
    let played = workspace.path("InputData/DrawShapes.rec");
    fs::rename(workspace.path("InputData/T.rec"), played).unwrap();
    let before = workspace.read(PART);
    let device_test = r#"mkodt device test --app "$(command -v sketcher)" --port 0 \
        --input-data Samples.tst/FunctionTests/InputData"#;
    for command in ["mkodt -s T -q", device_test] {
        let said = workspace.shell(command);
        assert!(said.text.contains("It has been put back"), "{}", said.text);
        assert_eq!(workspace.read(PART), before, "{command}");
    }
}

#[test]
fn the_warning_of_any_run_says_how_to_bring_back_a_persons_edit() {
    // The edit is made in the first of two runs, in a retried run, or in the run for a trace.
    let edit = r#"echo mine >>"$ADL_ODT_IN/part.json""#;
    let count = r#"echo >>"$WSROOT/runs"; run=$(wc -l <"$WSROOT/runs")"#;
    let cases = [
        ("--repeat 2", format!("[ $run != 1 ] || {edit}")),
        (
            "--retries 1",
            format!("[ $run != 1 ] || {{ {edit}; exit 3; }}"),
        ),
        ("--trace", format!("[ $run != 2 ] || {edit}")),
    ];
    for (flags, ending) in cases {
        let script = format!("{count}\nSetOdtParam TYPE=RECORD\nsketcher\n{ending}\n");
        let workspace = saving_over_its_input("ADL_ODT_IN", &script);
        let said = workspace.run(&format!("-s T -q {flags}"));
        assert!(!workspace.read(PART).contains("mine"), "{flags}");
        let lines = said.text.lines();
        let mut commands = lines.filter_map(|line| line.split_once("brings it back: "));
        let is_back = commands.any(|(_, command)| {
            workspace.shell(command).assert(0, &[]);
            workspace.read(PART).contains("mine")
        });
        assert!(is_back, "{flags}: {}", said.text);
    }
}

#[test]
fn a_test_may_start_mkodt_on_an_input_that_it_has_changed() {
    let inner = "SetOdtParam TYPE=RECORD\nsketcher\n";
    let outer = format!("SetOdtParam max_time=1\n{inner}mkodt -d \"$WSROOT\" -s U\n");
    let workspace = saving_over_its_input("ADL_ODT_IN", &outer);
    let before = workspace.read(PART);
    workspace.write("TestCases/U.sh", inner);
    let record = fs::read(workspace.path(RECORD)).unwrap();
    workspace.write("InputData/U.rec/capture.rec", record);
    workspace.run("-s T").assert(0, &["put back"]);
    assert_eq!(workspace.read(PART), before);
}

#[test]
fn a_read_folder_that_only_the_script_knows_is_guarded_too() {
    let script = "export PARTS=\"$ADL_ODT_IN\"\nSetOdtParam TYPE=RECORD\nsketcher\n";
    let workspace = saving_over_its_input("PARTS", script);
    workspace.write("InputData/T.rec/capture.env", "read PARTS\n");
    let before = workspace.read(PART);
    workspace.run("-s T").assert(0, &["put back"]);
    assert_eq!(workspace.read(PART), before);
}

#[test]
fn data_that_the_script_puts_in_the_place_of_input_data_is_guarded_too() {
    let script = "export ADL_ODT_IN=\"$ADL_ODT_REF\"\nSetOdtParam TYPE=RECORD\nsketcher\n";
    let workspace = saving_over_its_input("ADL_ODT_IN", script);
    let before = workspace.read(PART);
    workspace.write("OutputRef/part.json", &before);
    workspace.run("-s T").assert(0, &["put back"]);
    assert_eq!(workspace.read("OutputRef/part.json"), before);
}

#[test]
fn a_replay_that_changes_nothing_leaves_nothing_and_has_nothing_to_undo() {
    let workspace = Workspace::new(dacapo_testing::workspace::PROBE);
    workspace.write(RECORD, bytes(&[push("Quit")]));
    workspace.run("-s T --update").assert(0, &[]);
    workspace.run("--undo").assert(1, &["nothing to undo"]);
    assert!(!workspace.root().join(".dacapo").exists());
}

#[test]
fn a_report_to_standard_output_is_written_once_beside_what_is_printed() {
    let workspace = Workspace::new("true\n");
    let run = "ln -s /dev/stdout out; mkodt -s T --junit out >>log; test -L out; cat log";
    let said = workspace.shell(run);
    said.assert(0, &["OK ", "0 KO"]);
    assert_eq!(said.text.matches("<?xml").count(), 1, "{}", said.text);
}

#[test]
fn a_report_has_the_standard_output_to_itself() {
    let workspace = Workspace::new("true\n");
    workspace.shell("ln -s /dev/stdout out").assert(0, &[]);
    for redirection in [">log", "| cat >log"] {
        let said = workspace.shell(&format!("mkodt -s T --junit out {redirection}"));
        said.assert(0, &["OK ", "0 KO"]);
        workspace.assert_junit("log", &["<testsuites"]);
    }
    let both = workspace.shell("mkodt -s T --junit out >log 2>&1; cat log");
    both.assert(0, &["OK ", "<?xml", "<testsuites", "0 KO"]);
}

#[test]
fn a_repair_does_not_replace_a_record_that_was_edited_during_its_trials() {
    let workspace = with_baseline();
    let edit = "recordtools -ChangeSubPath Go Old . --in-place";
    workspace.shell(edit).assert(0, &[]);
    // Only a trial of the repair gets past the application.
    let meanwhile = r#"recordtools -ChangeSubPath Quit Exit "$ADL_ODT_REC" --in-place; true"#;
    workspace.write(
        "TestCases/T.sh",
        format!("set -e\n{}set +e; {meanwhile}", mockup("right")),
    );
    workspace
        .run("-s T --heal --update")
        .assert(1, &["changed meanwhile"]);
    assert!(workspace.read(RECORD).contains("Exit"));
}

/// Beside `T`, which saves over [`PART`], `U` does the same, and both do so while the other runs.
fn saving_at_once() -> Workspace {
    let meet = |step: &str| {
        format!(
            "touch ../$ODT_LOG_NAME.{step}\n\
             until [ -e ../T.{step} ] && [ -e ../U.{step} ]; do sleep 0.02; done\n"
        )
    };
    let script = format!("{CHECKED}{}sketcher\n{}", meet("start"), meet("end"));
    let workspace = saving_over_its_input("ADL_ODT_IN", &script);
    workspace.write("TestCases/U.sh", &script);
    workspace.write(
        "InputData/U.rec/capture.rec",
        fs::read(workspace.path(RECORD)).unwrap(),
    );
    workspace
}

#[test]
fn tests_whose_shared_input_was_changed_get_their_verdicts_from_runs_alone() {
    // Each fails unless it is run again, and then finds the input as the person left it.
    let workspace = saving_at_once();
    let before = workspace.read(PART);
    workspace.write("OutputRef/part.json", &before);
    for test in ["TestCases/T.sh", "TestCases/U.sh"] {
        let check = r#"cmp "$ADL_ODT_IN/part.json" "$ADL_ODT_REF/part.json" &&"#;
        let is_again = "[ -e ../$ODT_LOG_NAME.start ] && is_sound=yes";
        let script = workspace.read(test);
        workspace.write(test, format!("{check} {is_again}\n{script}test $is_sound"));
    }
    workspace
        .run("-a -j2 --update")
        .assert(0, &["run again, alone", "which is new"]);
    assert_eq!(workspace.read(PART), before);
}

#[test]
fn a_script_may_refresh_its_input_before_the_application_starts() {
    let refresh = r#"printf '  ' >>"$ADL_ODT_IN/part.json""#;
    let script = format!("{refresh}\nSetOdtParam TYPE=RECORD\nsketcher\n");
    let workspace = saving_over_its_input("ADL_ODT_IN", &script);
    let before = workspace.read(PART);
    workspace.run("-s T").assert(0, &["put back"]);
    assert_eq!(workspace.read(PART), before + "  ");
}

#[test]
fn a_workspace_that_cannot_be_written_is_still_updated_edited_and_undone() {
    // Root may write anywhere, unless it gives up that right.
    let as_user = r#"user() {
        if [ "$(id -u)" != 0 ]; then "$@"; else setpriv --bounding-set=-dac_override "$@"; fi
    }"#;
    for lock_out in ["chmod -R a-w .dacapo", "rm -r .dacapo; chmod a-w ."] {
        let workspace = with_baseline();
        let run = |command: &str| workspace.shell(&format!("{as_user}; user {command}"));
        let before = [RECORD, BASELINE].map(|file| workspace.read(file));
        workspace.write("TestCases/T.sh", mockup("other"));
        workspace.shell(lock_out).assert(0, &[]);

        run("mkodt -s T --update").assert(0, &["Samples.tst/.dacapo"]);
        run("recordtools -ChangeSubPath Go Old . --in-place").assert(0, &[]);
        run("mkodt --undo").assert(0, &["recordtools"]);
        run("mkodt -s T --undo").assert(0, &["--update"]);
        assert_eq!([RECORD, BASELINE].map(|file| workspace.read(file)), before);
        workspace.shell("chmod -R u+w .").assert(0, &[]);
    }
}

#[test]
fn a_limit_on_the_size_of_files_is_an_error_to_mkodt_and_still_kills_a_script() {
    let workspace = Workspace::new("head -c 9000 /dev/zero >large\n");
    let run = "ulimit -f 4; mkodt -s T -html || echo code $?; ls -A";
    let said = workspace.shell(run);
    said.assert(0, &["too large"]);
    assert!(!said.text.contains(".tmp"), "{}", said.text);
    workspace
        .shell("ulimit -f 4; mkodt -s T")
        .assert(153, &["KO"]);
}
