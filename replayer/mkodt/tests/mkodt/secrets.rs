//! No secret is in anything that a run prints or leaves, however it ends.

use std::fs;

use dacapo_format::Interaction;
use dacapo_testing::steps::{check, push, step};
use dacapo_testing::workspace::{Said, Workspace};
use walkdir::WalkDir;

/// Every escape changes it, and leaves its words alone.
const SECRET: &str = "Zebra\"7<Quartz>\\é'Onyx";
const WORDS: [&str; 3] = ["Zebra", "Quartz", "Onyx"];
const VARIABLE: &str = "DACAPO_SECRET_KEY";
const REFERENCE: &str = "${DACAPO_SECRET_KEY}";
/// `mkodt` has the secret only under a name that means nothing to it.
const EXPORT: &str = "export DACAPO_SECRET_KEY=\"$VAULT\"\n";
const RECORD: &str = "SetOdtParam TYPE=RECORD\n";
const REPORTS: &str = "-s T -xml -html -o out";

/// A script whose application has these nodes, in a window `W` that has a log and a way out.
fn mockup(nodes: &str) -> String {
    let window = "W | window | W\nW/Quit | button | Quit | quit";
    format!("{RECORD}{EXPORT}MOCKUP=\"{window}\n{nodes}\" mockup\n")
}

fn press(name: &str) -> Interaction {
    step(&format!("W/{name}"), "pushBActivate", &[])
}

/// Runs `mkodt`, and checks its console and every file, those of its temporary folder included.
#[track_caller]
fn run_without_leak(workspace: &Workspace, arguments: &str) -> Said {
    let mut command = workspace.command(arguments);
    command.env("VAULT", SECRET);
    command.env("MKODT_TMP", workspace.root());
    let said: Said = command.output().unwrap().into();
    assert_clean("the console", &said.text);
    for entry in WalkDir::new(workspace.root()) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let bytes = fs::read(entry.path()).unwrap();
            let name = entry.path().to_string_lossy();
            assert_clean(&name, &String::from_utf8_lossy(&bytes));
        }
    }
    said
}

#[track_caller]
fn assert_clean(name: &str, text: &str) {
    // A picture's Base64 may hold a short word by chance.
    for line in text.lines().filter(|line| !line.contains("iVBORw0KGgo")) {
        let has_word = WORDS.iter().any(|word| line.contains(word));
        assert!(!has_word, "{name} has {line:?}");
    }
}

#[test]
fn a_secret_that_the_application_shows_is_in_no_failure_trace_or_shrunk_record() {
    let record = [check("W/Log", "text", "ready"), press("Quit")];
    let workspace = Workspace::with_record(&mockup("W/Log | log | user:$VAULT"), &record);
    run_without_leak(&workspace, REPORTS).assert(20, &[REFERENCE]);
    run_without_leak(&workspace, "-s T --shrink -k").assert(20, &[]);
    workspace.assert_junit("out/TestResults.xml", &[REFERENCE]);
}

#[test]
fn a_script_may_print_its_secret_before_and_after_its_application() {
    let script = format!("set -x\n{RECORD}{EXPORT}probe\nprintf '%s\\n' \"$VAULT\"; false\n");
    let workspace = Workspace::with_record(&script, &[push("Quit")]);
    run_without_leak(&workspace, REPORTS).assert(1, &[REFERENCE]);
}

#[test]
fn a_scripts_secret_is_masked_though_no_application_starts() {
    for ending in [
        "(exit 3)",
        "exit 3",
        "set -eu; (exit 3); true",
        "trap : EXIT; (exit 3)",
    ] {
        let workspace = Workspace::new(&format!("set -x\n{EXPORT}PATH=\n{ending}"));
        run_without_leak(&workspace, "-s T -xml -html").assert(3, &[REFERENCE]);
        let traces = workspace.read("Output/T.traces");
        assert!(!traces.contains("dacapo_"), "{traces}");
    }
}

#[test]
fn a_password_that_a_step_types_is_masked_with_no_variable() {
    let script = "SetOdtParam TYPE=STEPS\nDEVICE_RUNNERS_FILTER=in_a_panic drills";
    let said = run_without_leak(&Workspace::new(script), REPORTS);
    said.assert(1, &["bad login ${DACAPO_SECRET_PIN}"]);
}

#[test]
fn a_secret_in_the_runs_id_is_masked_and_its_shards_still_merge() {
    let workspace = Workspace::new("true");
    let script = r#"id=night-$DACAPO_SECRET_KEY
        for shard in 1/2 2/2; do mkodt -a --shard $shard -o out --run-id "$id-1"; done
        mkodt --merge out -o other --run-id "$id-2" && exit 9
        mkodt --merge out -o out -xml -html --run-id "$id-1"
        cat out/TestResults*"#;
    let mut command = workspace.shell_command(script);
    let said: Said = command.env(VARIABLE, SECRET).output().unwrap().into();
    said.assert(0, &[&format!("night-{REFERENCE}-1")]);
    assert_clean("the console and the reports", &said.text);
}

#[test]
fn a_secret_is_known_though_the_application_hangs() {
    let echo = "printf '%s\\n' \"$VAULT\"";
    let script = format!("{RECORD}SetOdtParam max_time=3s\n{EXPORT}{echo}\nprobe\n");
    let workspace = Workspace::with_record(&script, &[push("Hang"), push("Quit")]);
    run_without_leak(&workspace, "-s T").assert(99, &[]);
    assert!(workspace.read("Output/T.traces").contains(REFERENCE));
}

#[test]
fn a_secret_is_known_though_a_step_test_aborts_and_is_masked_as_output_is_shown() {
    let drills = "ulimit -c 0; DEVICE_RUNNERS_FILTER=aborts drills";
    let script = format!("SetOdtParam TYPE=STEPS\n{EXPORT}{drills}\nprintf %s \"$VAULT\"; false");
    let workspace = Workspace::new(&script);
    let said = run_without_leak(&workspace, "-s T -X -xml");
    said.assert(said.code.max(1), &[REFERENCE]);
}

#[test]
fn a_panic_shows_no_secret_with_or_without_mkodt() {
    // `mockup` panics at a kind that it does not know, and quotes it.
    let workspace = Workspace::with_record(&mockup("W/Odd | $VAULT"), &[press("Quit")]);
    run_without_leak(&workspace, REPORTS).assert(101, &[REFERENCE]);

    let mut command = workspace.shell_command("mockup");
    command.env("CATRECORDREPLAY", workspace.path("InputData/T.rec"));
    command.env("MOCKUP", format!("W | {SECRET}"));
    let said: Said = command.env(VARIABLE, SECRET).output().unwrap().into();
    said.assert(101, &["panicked at", REFERENCE]);
    assert_clean("the console", &said.text);
}

#[test]
fn a_baseline_gets_no_secret_and_an_old_one_that_holds_it_still_passes() {
    let nodes = "W/Log | log\nW/Go | button | Go | log $VAULT";
    let script = format!("SetOdtParam Check=effects\n{}", mockup(nodes));
    let workspace = Workspace::with_record(&script, &[press("Go"), press("Quit")]);
    run_without_leak(&workspace, "-s T --update").assert(0, &[]);
    let baseline = workspace.read("OutputRef/T.effects");
    let quoted = format!("{REFERENCE:?}");
    assert!(baseline.contains(&quoted), "{baseline}");

    let in_clear = baseline.replace(&quoted, &format!("{SECRET:?}"));
    workspace.write("OutputRef/T.effects", in_clear);
    let mut command = workspace.command("-s T");
    Said::from(command.env("VAULT", SECRET).output().unwrap()).assert(0, &[]);
}

#[test]
fn an_exploration_keeps_no_secret_in_the_records_that_it_finds() {
    let nodes = "W/Open | button | $VAULT | open Box\nW/Box | dialog\nW/Box/Odd | $VAULT";
    let workspace = Workspace::new(&mockup(nodes));
    let said = run_without_leak(&workspace, "-s T --explore --seed 1 --steps 50 -xml");
    said.assert(said.code.max(1), &[REFERENCE]);
}

#[test]
fn a_secret_of_several_lines_is_masked_across_the_pieces_of_a_long_output() {
    // The secret starts five bytes before the end of the first 64 KiB.
    let script = "head -c 65531 /dev/zero | tr '\\0' .; printf '%s\\n' \"$DACAPO_SECRET_KEY\"";
    let workspace = Workspace::new(script);
    let mut command = workspace.command("-s T");
    command.env(VARIABLE, "Zebra-Quartz\nOnyx");
    assert!(command.output().unwrap().status.success());
    let traces = workspace.read("Output/T.traces");
    assert_eq!(traces.trim_start_matches('.'), format!("{REFERENCE}\n"));
}

#[test]
fn recordtools_masks_a_secret_that_a_record_holds_in_clear() {
    // The sentence for this step is cut within the secret.
    let text = format!("{}{SECRET}", "-".repeat(38));
    let typed = step("Probe/Name", "editModify", &[text.as_str().into()]);
    let workspace = Workspace::with_record("", &[typed]);
    let script = "cd */*/InputData/T.rec; recordtools -Describe --full; recordtools -Check";
    let mut command = workspace.shell_command(script);
    let said: Said = command.env(VARIABLE, SECRET).output().unwrap().into();
    said.assert(0, &[REFERENCE, "warning: the record holds a secret"]);
    assert_clean("the console", &said.text);
}

#[test]
fn a_usage_error_does_not_repeat_a_secret() {
    let workspace = Workspace::new("");
    for program in ["mkodt -a", "recordtools -Check .", "tux"] {
        let mut command = workspace.shell_command(&format!("{program} --\"${VARIABLE}\""));
        let said: Said = command.env(VARIABLE, SECRET).output().unwrap().into();
        said.assert(2, &[REFERENCE]);
        assert_clean(program, &said.text);
    }
}

#[cfg(unix)]
#[test]
fn a_long_value_is_masked_before_it_is_cut_and_in_the_file_that_keeps_it_whole() {
    for padding in [40, 230, 1990] {
        let start = "-".repeat(padding);
        let shown = format!("W/Log | log | {start}$VAULT{}", "+".repeat(300));
        let recorded = format!("{start}{SECRET}");
        let record = [check("W/Log", "text", &recorded), press("Quit")];
        // The record holds the secret in clear, so it is kept out of the workspace.
        let elsewhere = Workspace::with_record("", &record);
        let file = elsewhere.path("InputData/T.rec/capture.rec");
        let workspace = Workspace::new(&mockup(&shown));
        std::os::unix::fs::symlink(file, workspace.root().join("old.rec")).unwrap();
        let arguments = format!("{REPORTS} --record old.rec");
        run_without_leak(&workspace, &arguments).assert(20, &["a checkpoint differs"]);
    }
}

#[test]
fn a_secret_that_the_script_takes_back_is_masked() {
    for ending in [
        "unset DACAPO_SECRET_KEY",
        "export DACAPO_SECRET_KEY=",
        "case export in unset) ;;\nexport) true && unset -v DACAPO_SECRET_KEY ;; esac",
    ] {
        let script = format!("{RECORD}probe\nset -eux\n{EXPORT}{ending}\nfalse");
        let workspace = Workspace::with_record(&script, &[push("Quit")]);
        run_without_leak(&workspace, REPORTS).assert(1, &[REFERENCE, "+ false"]);
    }
}

#[cfg(unix)]
#[test]
fn a_secret_in_latin1_is_masked_and_typed() {
    let export = r#"export DACAPO_SECRET_KEY="$(printf 'Onyx\351')""#;
    let script = format!("{RECORD}{export}\necho \"$DACAPO_SECRET_KEY\"\nunsteady recorded");
    let typed = step("Unsteady/Password", "editModify", &[REFERENCE.into()]);
    let quit = step("Unsteady/Quit", "pushBActivate", &[]);
    let workspace = Workspace::with_record(&script, &[typed, quit]);
    workspace.run("-s T").assert(0, &[]);
    assert_eq!(workspace.read("Output/T.traces").trim(), REFERENCE);
}

#[test]
fn recordtools_warns_as_it_stores_a_secret_in_clear() {
    let typed = step("Probe/Name", "editModify", &["old".into()]);
    for (command, warns) in [
        ("-ChangeDataString old my-Zebra-7 .", true),
        ("-ChangeData CR1 3 Zebra-7 .", true),
        ("-ChangeSubPath Name Zebra-7 .", true),
        ("-Import x.xml -d .", true),
        ("-ChangeDataString old '${DACAPO_SECRET_KEY}' .", false),
    ] {
        let workspace = Workspace::with_record("", std::slice::from_ref(&typed));
        let said = workspace.shell(&format!(
            "cd */*/InputData/T.rec; recordtools -Check | sed s/old/Zebra-7/ >x.xml
            {VARIABLE}=Zebra-7 recordtools {command} --in-place"
        ));
        said.assert(0, &[]);
        assert_eq!(said.text.contains("a secret in clear"), warns, "{command}");
        assert_clean("the console", &said.text);
    }
}

#[test]
fn a_password_in_a_cell_a_line_or_a_parameter_is_masked_though_no_field_takes_it() {
    const WRITTEN: &str = "maple-quartz-7315";
    for (setting, word) in [
        ("Data=d.csv", "@password"),
        ("", WRITTEN),
        ("DACAPO_SECRET_PASSWORD=maple-quartz-7315", "x"),
    ] {
        let script = format!("SetOdtParam TYPE=RECORD {setting}\necho \"$DACAPO_ROW\"\nprobe");
        let workspace = dacapo_testing::workspace::Workspace::new(&script);
        workspace.write("InputData/d.csv", format!("case,password\na,{WRITTEN}\n"));
        let steps = format!("type Probe/Gone/Password {word}\n");
        workspace.write("InputData/T.rec/capture.steps", steps);
        let line = "mkodt -a -xml -html || cat TestResults.* */*/Output/*.traces";
        let said = workspace.shell(line);
        said.assert(0, &["Gone"]);
        assert!(!said.text.contains(WRITTEN), "{}", said.text);
    }
}
