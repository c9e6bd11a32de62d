//! A broken set-up, or a run that a script has lost sight of, is never green in silence.

use std::fs;

use dacapo_testing::steps::push;
use dacapo_testing::workspace::{PROBE, Workspace, program};

const SCRIPT: &str = "TestCases/T.sh";
const NOT_EXCUSED: &str = "excuses only a replay that ran and failed";

/// Damages a sample, which is then set to expect the code that this gives.
fn assert_not_excused(damage: impl Fn(&Workspace), words: &str) {
    let samples = Workspace::of_framework("Samples.tst");
    let script = "TestCases/Layers.sh";
    samples.write(script, "SetOdtParam TYPE=RECORD\nsketcher");
    samples.run("-s Layers").assert(0, &[]);
    damage(&samples);
    let code = samples.run("-s Layers").code;
    assert_ne!(code, 0);
    let expecting = format!("SetOdtParam TYPE=RECORD expect_code={code}\nsketcher");
    samples.write(script, expecting);
    samples.run("-s Layers").assert(code, &[words, NOT_EXCUSED]);
}

#[test]
fn an_expected_code_excuses_no_lost_input() {
    let lose = |samples: &Workspace| fs::remove_dir_all(samples.path("InputData/parts")).unwrap();
    assert_not_excused(lose, "which was not there");
}

#[test]
fn an_expected_code_excuses_no_folder_that_is_not_authorised() {
    let forget = |samples: &Workspace| {
        samples.write("InputData/Layers.rec/capture.env", "write ADL_ODT_OUT\n");
    };
    assert_not_excused(forget, "outside the folders");
}

#[test]
fn an_expected_code_excuses_no_lost_record() {
    let record = "InputData/Layers.rec/capture.rec";
    let lose = |samples: &Workspace| fs::remove_file(samples.path(record)).unwrap();
    assert_not_excused(lose, "there is no record");
}

#[test]
fn an_expected_code_warns_of_a_lost_input_that_the_script_names() {
    let samples = Workspace::with_record(PROBE, &[push("Gone"), push("Quit")]);
    samples.write("InputData/a b", "");
    for (word, warns) in [
        ("$ADL_ODT_IN/lost.json", true),
        (r#""${ADL_ODT_IN}/lost one""#, true),
        (r#""$ADL_ODT_IN"/lost"#, true),
        (r#""$ADL_ODT_IN/a b""#, false),
        ("$ADL_ODT_IN/a*", false),
        (r#""$ADL_ODT_IN/a $name""#, false),
    ] {
        let script = format!("SetOdtParam TYPE=RECORD expect_code=1\n: {word}\nprobe");
        samples.write(SCRIPT, script);
        let said = samples.run("-s T -q");
        said.assert(0, &[]);
        assert_eq!(said.text.contains("is not there"), warns, "{word}");
    }
}

#[test]
fn an_expected_code_warns_of_a_lost_input_that_the_application_has_not_told_of() {
    let samples = Workspace::of_framework("Samples.tst");
    fs::remove_dir_all(samples.path("InputData/parts")).unwrap();
    // Another application fails before the step that opens the file.
    let script = "SetOdtParam TYPE=RECORD expect_code=1\nprobe";
    samples.write("TestCases/Layers.sh", script);
    let said = samples.run("-s Layers -q");
    said.assert(0, &["the record names", "is not there"]);
}

#[test]
fn a_script_that_only_lists_tests_warns_even_when_quiet() {
    let tux = format!("tux -d '{}'", program("examples/libpanics.so").display());
    for (script, warns) in [
        (format!("{tux} -l"), true),
        ("tux -d absent -l | cat".to_owned(), true),
        (r#"mkodt -d "$WSROOT" -a --list"#.to_owned(), true),
        (format!("{tux} -l; {tux} -x2"), false),
    ] {
        let said = Workspace::new(&script).run("-s T -q");
        said.assert(0, &[]);
        assert_eq!(said.text.contains("no case ran"), warns, "{script}");
    }
}

#[test]
fn an_inner_mkodt_whose_failure_is_lost_warns_even_when_quiet() {
    for (command, warns) in [
        ("mkodt -s Bad | cat", true),
        ("mkodt -s Absent; true", true),
        ("mkodt --nonsense | cat", true),
        ("mkodt -s Good | cat", false),
        ("! DACAPO_EVENTS= mkodt -s Bad", false),
    ] {
        let workspace = Workspace::new(&format!("cd \"$WSROOT\"\n{command}"));
        workspace.write("TestCases/Good.sh", "true");
        workspace.write("TestCases/Bad.sh", "false");
        let said = workspace.run("-s T -q");
        said.assert(0, &[]);
        let has_warned = said.text.contains("the script's own `mkodt");
        assert_eq!(has_warned, warns, "{command}");
    }
}

#[test]
fn a_checkpoint_that_compares_nothing_is_not_excused_and_does_not_pass() {
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD expect_code=10\nprobe");
    let steps = "InputData/T.rec/capture.steps";
    workspace.write(steps, "check Probe txet is Probe\npush Probe/Quit\n");
    workspace.run("-s T").assert(10, &[NOT_EXCUSED]);

    workspace.write(SCRIPT, PROBE);
    workspace.write(steps, "picture Probe/Quit all 0 Probe\npush Probe/Quit\n");
    let said = workspace.run("-s T --update");
    said.assert(10, &["masks that leave some of the picture"]);
}

#[test]
fn a_hidden_script_is_warned_of_and_no_report_becomes_a_script_or_a_record() {
    let workspace = Workspace::new("true");
    workspace.write("TestCases/.U.sh", PROBE);
    workspace.write("TestCases/._T.sh", PROBE);
    let said = workspace.run("-a -q");
    said.assert(0, &[".U.sh is no test"]);
    assert!(!said.text.contains("._T.sh"));

    for file in ["TestCases/V.sh", "InputData/T.rec/capture.env"] {
        let said = workspace.run(&format!("-s T --junit Samples.tst/FunctionTests/{file}"));
        said.assert(2, &[]);
        assert!(!workspace.path(file).exists());
    }
}
