//! `mkodt.toml`: its folders, its defaults, its build, and the scripts of new tests.

use std::fs;

use dacapo_testing::desktop::{Desktop, await_step};
use dacapo_testing::workspace::Workspace;

const MAKE_APP: &str = r#"mkdir -p bin; echo "echo $(cat source)" >bin/app; chmod +x bin/app"#;

fn with_file(script: &str, text: impl AsRef<[u8]>) -> Workspace {
    let workspace = Workspace::new(script);
    fs::write(workspace.root().join("mkodt.toml"), text).unwrap();
    workspace
}

fn has(workspace: &Workspace, file: &str) -> bool {
    workspace.root().join(file).exists()
}

#[test]
fn its_paths_start_at_the_file_from_whichever_folder() {
    let text = format!("build = '{MAKE_APP}'\npath = 'bin'\noutput = 'results'\nxml = true");
    let workspace = with_file("app", text);
    let said = workspace.shell("echo built >source; cd Samples.tst/FunctionTests; mkodt -a -X");
    said.assert(0, &["building,", "built\n"]);
    assert!(!said.text.contains("warning"), "{}", said.text);
    workspace.assert_junit("results/TestResults.xml", &[r#"errors="0""#]);
}

#[test]
fn a_flag_beats_it_and_a_default_that_a_mode_would_ignore_gives_way() {
    let text = "output = 'results'\nretries = 2\njobs = 1\nheadless = true\nhang-after = 0.5";
    let workspace = with_file(r#"echo >>"$WSROOT/runs"; false"#, text);
    let count_runs = |flags: &str| {
        let command = format!(": >runs; mkodt -a {flags} >/dev/null || :; wc -l <runs");
        workspace.shell(&command).text
    };
    assert_eq!(count_runs("-o mine"), "3\n");
    assert!(has(&workspace, "mine") && !has(&workspace, "results"));
    for flags in ["--retries 0", "--repeat 5", "--no-config"] {
        assert_eq!(count_runs(flags), "1\n", "{flags}");
    }
    assert_eq!(workspace.run("-a --list").text, "Samples/T\n");
}

#[test]
fn a_folder_of_the_command_line_is_searched_before_the_files() {
    let workspace = with_file("app", "path = ['bin']");
    let two = format!("echo flag >source; {MAKE_APP}; mv bin other; echo file >source; {MAKE_APP}");
    workspace.shell(&two).assert(0, &[]);
    workspace.run("-a -X -p other").assert(0, &["flag\n"]);
}

#[test]
fn it_can_name_the_workspace_and_leaves_another_alone() {
    let workspace = with_file("true", "workspace = 'tests'\nxml = true");
    workspace.shell("mkdir tests other; cp -R Samples.tst other; mv Samples.tst tests");
    for command in ["mkodt -a", "mkodt -a -d .", "cd tests; mkodt -a"] {
        let script = format!("rm -f tests/TestResults.xml; {command}");
        workspace.shell(&script).assert(0, &["Samples/T"]);
        assert!(has(&workspace, "tests/TestResults.xml"), "{command}");
    }
    workspace.shell("mkodt -a -d other; cd other; mkodt -a");
    assert!(!has(&workspace, "other/TestResults.xml"));
}

#[test]
fn a_build_that_fails_runs_no_test_and_leaves_no_green_report() {
    let text = "xml = true\nbuild = '''\ncat source\ntrue'''";
    let workspace = with_file(r#"touch "$WSROOT/ran""#, text);
    workspace.shell("touch source; mkodt -a -html; rm source ran");
    let said = workspace.run("-a -q");
    said.assert(
        1,
        &["failed with code 1, so no test was run", "cat: source"],
    );
    said.assert(1, &["TestResults.html showed an earlier run's pass"]);
    assert!(!has(&workspace, "ran"));
    workspace.assert_junit("TestResults.xml", &[r#"errors="1""#]);
    workspace.run("-a --no-build").assert(0, &[]);
}

#[test]
fn a_secret_that_a_failing_build_exports_reaches_no_report() {
    let workspace = with_file(
        "true",
        "build = '. ./secrets && echo $DACAPO_SECRET_KEY && false'",
    );
    workspace.shell("echo export DACAPO_SECRET_KEY=walnut-9921 >secrets");
    let said = workspace.shell("mkodt -a -q -xml 2>&1 || cat TestResults.*");
    said.assert(0, &["${DACAPO_SECRET_KEY}"]);
    assert!(!said.text.contains("walnut"), "{}", said.text);
}

#[test]
fn the_command_to_run_a_failure_again_sets_aside_what_the_run_did() {
    let workspace = with_file("false", "input = 'view'");
    for flag in ["--no-config", "--input=direct"] {
        workspace.run(&format!("-a -xml {flag}"));
        workspace.assert_junit("TestResults.xml", &[&format!("Samples/T {flag}")]);
    }
}

#[test]
fn a_slip_is_named_with_its_line_and_leaves_no_green_report() {
    let start = "output = 'results'\nxml = true\n";
    for (line, words) in [
        ("stirct = true", "the nearest is `strict`"),
        ("update = true", "there is no key `update`; there are"),
        ("strict = 'yes'", "must be true or false"),
        ("jobs = 0", "invalid value '0'"),
        ("input = 'veiw'", "invalid value 'veiw'"),
        ("XML = true", "is given twice"),
        ("start = ''", "not empty"),
        ("build = 'make | tail'", "before the `|` in `build`"),
        ("build = 'cd app && make; echo built'", "before the `&&`"),
        ("path = ['~/bin']", "`~` is not expanded"),
        ("[defaults]", "has no sections"),
        ("path = target/debug", ""),
    ] {
        let workspace = with_file("true", start);
        workspace.run("-a").assert(0, &[]);
        fs::write(workspace.root().join("mkodt.toml"), [start, line].concat()).unwrap();
        workspace.run("-a").assert(2, &["mkodt.toml:3: ", words]);
        workspace.assert_junit("results/TestResults.xml", &[r#"errors="1""#]);
    }
}

#[test]
fn it_is_read_as_windows_saves_it_and_in_any_letter_case() {
    let text = "\u{feff}# Ours\r\n\r\nXML = true\r\nFail_Fast = true\r\nInput = 'View'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let workspace = with_file("true", bytes);
        workspace.run("-a").assert(0, &[]);
        assert!(has(&workspace, "TestResults.xml"));
    }
}

#[test]
fn a_first_capture_writes_its_script_and_the_test_replays() {
    let workspace = with_file("true", "start = 'MODE=a/b ./bin/app'");
    workspace
        .shell("rm Samples.tst/*/TestCases/T.sh; mkdir bin; ln -s $(command -v probe) bin/app");
    let desktop = Desktop::new();
    let _manager = desktop.window_manager();
    let capture = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("^Probe$");
    window.act("key Tab space");
    await_step(&workspace, "Push");
    window.act("key alt+F4");
    capture
        .finish()
        .assert(0, &["TestCases/T.sh, with the `start`"]);
    workspace.run("-s T").assert(0, &["OK"]);
}

#[test]
fn a_first_capture_after_a_part_writes_its_script_too() {
    let workspace = with_file("true", "start = 'probe'");
    workspace.shell("rm Samples.tst/*/TestCases/T.sh");
    workspace.write("InputData/Start.rec/capture.steps", "type Probe/Text oak\n");
    let desktop = Desktop::new();
    let _manager = desktop.window_manager();
    let capture = desktop.mkodt(&workspace, "-s T -C --after Start");
    await_step(&workspace, "Type");
    desktop.window("^Probe$").act("key alt+F4");
    capture.finish().assert(0, &["TestCases/T.sh"]);
    let steps = workspace.read("InputData/T.rec/capture.steps");
    assert!(steps.starts_with("include Start\n"), "{steps}");
    workspace.run("-s T").assert(0, &["OK"]);
}

#[test]
fn a_capture_that_fails_leaves_no_new_script() {
    let workspace = with_file("true", "start = 'false'");
    workspace.run("-s New -C").assert(1, &["New.sh is removed"]);
    assert_eq!(workspace.run("-a --list").text, "Samples/T\n");
}

#[test]
fn a_new_script_needs_a_start_a_framework_and_a_name() {
    let workspace = Workspace::new("true");
    workspace.run("-s New -C").assert(2, &["no test named"]);
    let workspace = with_file("true", "");
    workspace.run("-s New -C").assert(2, &["start = "]);

    let workspace = with_file("true", "start = 'false'");
    workspace.run("-s New").assert(2, &["no test named"]);
    workspace
        .run("-s Samples/../x -C")
        .assert(2, &["will not do"]);
    workspace.shell("mkdir Other.tst");
    let said = workspace.run("-s New -C");
    said.assert(2, &["one of Other/New, Samples/New"]);
    for flags in ["-s other/New", "-s New -F Other"] {
        let said = workspace.run(&format!("{flags} -C"));
        said.assert(1, &["Other.tst/FunctionTests/TestCases/New.sh"]);
    }
}

#[test]
fn init_writes_one_that_finds_the_program_and_replaces_none() {
    let workspace = Workspace::new("app");
    let script = format!(
        "touch Cargo.toml; mkodt --init app; echo found >source; {MAKE_APP}
        mkdir target; mv bin target/debug; mkodt --init other; mkodt -s T -X; cat mkodt.toml"
    );
    let said = workspace.shell(&script);
    said.assert(0, &["found\n", "start = \"app\""]);
}
