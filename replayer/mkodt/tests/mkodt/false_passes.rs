//! Ways in which a run could look green though its checks were not made.

use std::fs;
use std::os::unix::fs::symlink;

use dacapo_testing::steps::push;
use dacapo_testing::workspace::{PROBE, Workspace as Samples};

use crate::workspace::{Workspace, finish};

const SCRIPT: &str = "TestCases/T.sh";
const RECORD: &str = "InputData/T.rec/capture.rec";

/// The script of a test that replays `probe`, with more lines before and after that.
fn around_probe(before: &str, after: &str) -> String {
    format!("SetOdtParam TYPE=RECORD\n{before}\nprobe\n{after}\n")
}

#[test]
fn no_error_leaves_the_last_runs_green_report() {
    let workspace = Workspace::new(&[("T", "true")]);
    let reports = "-xml --junit j.xml -o out";
    for slip in ["-a --nonsense", "-s Nope", "-a -d nope", "-a --seed 1"] {
        assert_eq!(workspace.code(&format!("-a {reports}")), 0);
        assert!(workspace.is_green("j.xml"));
        assert_eq!(workspace.code(&format!("{slip} {reports}")), 2, "{slip}");
        assert!(!workspace.is_green("j.xml"), "{slip}");
        assert!(!workspace.is_green("out/TestResults.xml"), "{slip}");
    }

    assert_eq!(workspace.code("-a -xml"), 0);
    assert_eq!(workspace.code("-xml --help"), 0);
    // The report is the very evidence that nothing has failed.
    assert_eq!(workspace.code("--failed -xml"), 2);
    assert!(workspace.is_green("TestResults.xml"));
    let (code, _) = finish(workspace.command("-a -xml").env("ODT_MAX_TIME", "soon"));
    assert_eq!(code, 2);
    assert!(!workspace.is_green("TestResults.xml"));
}

#[test]
fn an_update_takes_nothing_from_a_test_that_passes_only_when_retried() {
    let fails_once = r#"test -e "$WSROOT/tried" || { touch "$WSROOT/tried"; false; }"#;
    let script = around_probe("SetOdtParam Check=effects", fails_once);
    let workspace = Samples::with_record(&script, &[push("Add"), push("Quit")]);
    let said = workspace.run("-s T -q --update --retries 1");
    said.assert(0, &["passed only when retried"]);
    assert!(!workspace.path("OutputRef/T.effects").exists());
}

#[test]
fn a_test_that_is_killed_is_an_error_and_one_that_fails_is_a_failure() {
    let workspace = Workspace::new(&[
        ("Fails", "false"),
        ("Killed", "kill -9 $$"),
        ("Slow", "SetOdtParam max_time=0.1s; sleep 600"),
    ]);
    assert_eq!(workspace.code("-a -xml"), 3);
    let junit = workspace.read("TestResults.xml");
    assert!(junit.contains(r#"failures="1" errors="2""#), "{junit}");
}

#[test]
fn a_framework_that_cannot_be_listed_is_an_error_and_the_others_run() {
    let breakages: [fn(&Workspace); 3] = [
        |it| symlink("not-mounted", it.path("G.tst")).unwrap(),
        |it| it.write("G.tst/FunctionTests/Testcases/B.sh", "false"),
        |it| {
            it.write(
                "G.tst/FunctionTests/TestCases",
                "a link, as git saves one on Windows",
            )
        },
    ];
    for breakage in breakages {
        let workspace = Workspace::new(&[("A", "true")]);
        breakage(&workspace);
        let (code, said) = workspace.run("-a -q -xml");
        assert_eq!(code, 1, "{said}");
        assert!(said.contains("G.tst") && said.contains("F/A"), "{said}");
        assert!(workspace.read("TestResults.xml").contains("<error"));
        assert_eq!(workspace.code("-a --list"), 2);
        assert_eq!(workspace.code("-F F"), 0);
        assert_eq!(workspace.code("-s A"), 0);
    }
}

#[test]
fn a_folder_that_looks_like_a_slip_warns_even_when_quiet() {
    let workspace = Workspace::new(&[("A", "true")]);
    workspace.write("G.tst/FunctionTests/TestCase/B.sh", "false");
    workspace.write("F.tst/FunctionTests/TestCases/C.sh.txt", "false");
    workspace.write("F.tst/FunctionTests/TestCases/sub/D.sh", "false");
    workspace.write("U.tst/TestCases/E.sh", "false");
    workspace.write("V.test/FunctionTests/TestCases/F.sh", "false");
    workspace.write("F.tst/FunctionTests/TestCases/helpers/common.sh", "true");
    let user = r#". "${0%/*}/helpers/common.sh""#;
    workspace.write("F.tst/FunctionTests/TestCases/User.sh", user);
    fs::create_dir(workspace.path("Submodule.tst")).unwrap();
    let (code, said) = workspace.run("-a -q -p target/debgu");
    assert_eq!(code, 0, "{said}");
    for words in [
        "TestCase gives no tests",
        "Submodule.tst is empty",
        "C.sh.txt is no test",
        "debgu is not a folder",
        "sub are no tests",
        "U.tst/TestCases gives no tests",
        "V.test gives no tests",
    ] {
        assert!(said.contains(words), "{said}");
    }
    assert!(!said.contains("helpers"), "{said}");
}

#[test]
fn a_run_that_checks_nothing_warns_even_when_quiet() {
    let workspace = Workspace::new(&[
        ("Empty", "\n"),
        ("Todo", "# To do\n"),
        ("Zeros", "\0\0\0\0\0\0\0\0"),
        ("Background", "false &"),
        ("Plain", "true"),
        ("Skipped", "SetOdtParam Replay_Unix=NO"),
    ]);
    for (arguments, words) in [
        ("-s Empty", "the script is empty"),
        ("-s Todo", "only comments"),
        ("-s Zeros", "NUL bytes"),
        ("-s Background", "left in the background"),
        ("-s Plain --record gone.rec", "the script replays nothing"),
        ("-s Skipped", "every test was skipped"),
    ] {
        let (code, said) = workspace.run(&format!("{arguments} -q"));
        assert_eq!(code, 0, "{said}");
        assert!(said.contains(words), "{said}");
    }
    assert!(!workspace.run("-s Plain Skipped").1.contains("warning"));
}

#[test]
fn a_command_that_is_not_found_warns_in_a_test_that_passes() {
    let workspace = Workspace::new(&[
        ("Long", "cmpp a b\nseq 100000"),
        ("Sources", ". \"$WSROOT/common.inc\"\ntrue"),
        ("Talks", "echo 'plate.json: not found'; type cmpp; true"),
    ]);
    workspace.write("common.inc", "SetOdtParm Check=effects");
    let (code, said) = workspace.run("-a -q");
    assert_eq!(code, 0, "{said}");
    assert!(said.contains(r#"find the command "cmpp""#), "{said}");
    assert!(said.contains(r#"find the command "SetOdtParm""#), "{said}");
    assert_eq!(said.matches("warning").count(), 2, "{said}");
}

#[test]
fn a_scripts_code_survives_the_settings_of_its_shell() {
    for settings in ["IFS=17", "set -eux", "trap : EXIT", "cd /", "PATH="] {
        let script = format!("{settings}\nSetOdtParam max_time = 1\n(exit 7)");
        assert_eq!(
            Workspace::new(&[("T", &script)]).code("-s T"),
            7,
            "{settings}"
        );
    }
}

#[test]
fn a_slip_that_switches_effects_off_warns_even_when_quiet() {
    let sound = around_probe("SetOdtParam Check=effects", "");
    let samples = Samples::with_record(&sound, &[push("Add"), push("Quit")]);
    samples.run("-s T --update").assert(0, &[]);
    assert!(!samples.run("-s T -q").text.contains("warning"));
    let baseline = samples.read("OutputRef/T.effects");
    samples.write("OutputRef/T.effects", baseline.replace("\"1\"", "\"2\""));

    samples.write(SCRIPT, "SetOdtParam TYPE = RECORD Check = effects\nprobe");
    samples.run("-s T -q").assert(20, &[]);
    for (before, after, words) in [
        ("SetOdtparam Check=effects", "", "is not SetOdtParam"),
        ("SetOdtParam Chek=effects", "", "not a known KEY=VALUE"),
        ("", "SetOdtParam Check=effects", "too late"),
        (
            "(SetOdtParam Check=effects)",
            "",
            "T.effects was not compared",
        ),
    ] {
        samples.write(SCRIPT, around_probe(before, after));
        samples.run("-s T -q").assert(0, &["warning", words]);
    }
}

#[test]
fn a_record_that_its_script_never_replays_warns_even_when_quiet() {
    let samples = Samples::with_record(PROBE, &[push("Crash"), push("Quit")]);
    for (script, words) in [
        ("", "never replayed"),
        ("SetOdtParam TYPE=SMOKE", "never replayed"),
        ("SetOdtParam TYPE=RECROD", "is TYPE=RECORD meant?"),
        (
            "SetOdtParam TYPE=\u{201C}RECORD\u{201D}",
            "is TYPE=RECORD meant?",
        ),
    ] {
        samples.write(SCRIPT, script);
        samples.run("-s T -q").assert(0, &["warning", words]);
    }
}

#[test]
fn an_expected_code_excuses_a_replay_that_fails_so_and_nothing_else() {
    let expecting = |code, after| around_probe(&format!("SetOdtParam expect_code={code}"), after);
    let samples = Samples::with_record(&expecting(1, ""), &[push("Gone"), push("Quit")]);
    samples.run("-s T").assert(0, &[]);
    for (after, code, words) in [
        ("test 1 = 1", 0, "OK"),
        ("test 1 = 2", 1, "came from `test 1 = 2`"),
        ("test 1 = 2 && test 1 = 1", 1, "came from"),
        ("echo a | grep b", 1, "came from"),
        ("test 1 = 2 || exit 1", 1, "came from `test 1 = 2`"),
        ("probe", 1, "a second application"),
    ] {
        samples.write(SCRIPT, expecting(1, after));
        samples.run("-s T").assert(code, &[words]);
    }

    let not_excused = "excuses only a replay that ran and failed";
    samples.write(
        SCRIPT,
        expecting(20, "").replace("\nprobe", " Check=effects\nprobe"),
    );
    samples
        .run("-s T")
        .assert(20, &["baseline is missing", not_excused]);
    samples.write(
        SCRIPT,
        "SetOdtParam TYPE=RECORD expect_code=99 max_time=0.1s\nsleep 600\nprobe",
    );
    samples.run("-s T").assert(99, &[not_excused]);
    samples.write(SCRIPT, expecting(1, ""));
    samples.write(RECORD, "version https://git-lfs.github.com/spec/v1\n");
    samples.run("-s T").assert(1, &[not_excused]);
}

#[test]
fn an_expected_code_excuses_no_files_that_do_not_fit_each_other() {
    let orders = Samples::of_framework("Orders.tst");
    let script = orders.read("TestCases/Search.sh");
    orders.write(
        "TestCases/Search.sh",
        format!("SetOdtParam expect_code=20\n{script}"),
    );
    let not_excused = "excuses only a replay that ran and failed";

    let baseline = orders.read("OutputRef/Search.effects");
    orders.write(
        "OutputRef/Search.effects",
        baseline + "\n[CR999] x\n    A text = \"b\"\n",
    );
    orders
        .run("-s Search")
        .assert(20, &["does not fit", not_excused]);
    fs::remove_file(orders.path("InputData/Search.rec/capture.answers")).unwrap();
    orders
        .run("-s Search")
        .assert(20, &["there is no", not_excused]);
}

#[test]
fn a_check_that_an_expected_code_may_hide_warns_even_when_quiet() {
    let start = "SetOdtParam TYPE=RECORD expect_code=1\n";
    let samples = Samples::with_record(PROBE, &[push("Gone"), push("Quit")]);
    for (rest, warns) in [
        ("probe && cmp a b", true),
        ("set -e\nprobe\ncmp a b", true),
        ("probe\nsh -c 'exit 1'", true),
        ("mkdir a\nprobe", false),
        ("probe || true\ntest 1 = 1 || exit 3", false),
    ] {
        samples.write(SCRIPT, format!("{start}{rest}"));
        let said = samples.run("-s T -q");
        said.assert(0, &[]);
        assert_eq!(said.text.contains("failed or never run"), warns, "{rest}");
    }
}

#[test]
fn a_program_that_nothing_waits_for_warns_even_when_quiet() {
    for (script, warns) in [
        ("false &\ntrue", true),
        ("sleep 600 >log 2>&1 &\nexit 0", true),
        (". \"$WSROOT/start.inc\"", true),
        ("sh -c 'sleep 600 &'", true),
        ("set -u\ntrue &\nwait $!", false),
        ("sleep 600 &\nsleep 600 &\nkill $!", true),
        ("sleep 600 >log 2>&1 &\nkill $!", false),
    ] {
        let workspace = Workspace::new(&[("T", script)]);
        workspace.write("start.inc", "sleep 600 &");
        let (code, said) = workspace.run("-a -q");
        assert_eq!(code, 0, "{said}");
        assert_eq!(said.contains("left in the background"), warns, "{script}");
    }
}

#[test]
fn a_record_with_no_script_and_a_script_with_no_extension_warn_even_when_quiet() {
    let user = r#". "${0%/*}/common"; : "$ADL_ODT_IN/Shared.rec" NotGone.rec Bare"#;
    let workspace = Workspace::new(&[("A", user)]);
    let write = |file: &str, text| workspace.write(&format!("F.tst/FunctionTests/{file}"), text);
    for record in ["Shared", "Smoke", "Gone"] {
        write(&format!("InputData/{record}.rec/capture.rec"), "");
    }
    write("SwitchTestCases/Smoke.sh", "true");
    for file in ["common", "README", "A.sh~", "data.csv", "Bare", "B.bash"] {
        write(&format!("TestCases/{file}"), "true");
    }
    write("TestCases/C.hs", "SetOdtParam TYPE=RECORD");

    let (code, said) = workspace.run("-a -q");
    assert_eq!(code, 0, "{said}");
    assert!(said.contains("Gone.rec is never replayed"), "{said}");
    for script in ["Bare", "B.bash", "C.hs"] {
        assert!(said.contains(&format!("{script} is no test")), "{said}");
    }
    assert!(said.contains("Smoke.sh runs only with -S"), "{said}");
    assert_eq!(said.matches("warning").count(), 5, "{said}");
    assert!(!workspace.run("-s A").1.contains("warning"));
}
