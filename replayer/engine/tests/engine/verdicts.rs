//! Every code, and its message.

use std::process::Command;

use dacapo_format::{Datum, Interaction, StatusWord};

use dacapo_testing::steps::{self, check, gallery_menu, push, step};
use dacapo_testing::workspace::{GALLERY, PROBE, Said, Workspace, program};

/// What `mkodt` says, without its times, its folders and the lines of source.
fn message(record: &[Interaction], arguments: &str) -> String {
    let said = Workspace::with_record(PROBE, record).run(arguments);
    let lines = said
        .text
        .lines()
        .skip(1)
        .filter(|line| !line.contains("traces:") && !line.starts_with("##"));
    let steady = |line: &str| {
        line.split(' ')
            .map(|word| {
                if word.contains(".rs:") {
                    "probe.rs"
                } else {
                    word
                }
            })
            .collect::<Vec<_>>()
            .join(" ")
    };
    let head = said
        .text
        .lines()
        .next()
        .unwrap()
        .split_once(" s)")
        .map(|(_, rest)| steady(rest))
        .unwrap();
    [format!("exit {}{head}", said.code)]
        .into_iter()
        .chain(lines.map(steady))
        .collect::<Vec<_>>()
        .join("\n")
}

#[test]
fn a_failure_says_where_what_was_expected_what_was_found_and_what_next() {
    let untick = step("Probe/Enabled", "chkBModify", &[Datum::Int(0)]);
    let note = Interaction {
        path: "CATCommandSelector/".into(),
        ..step("", "Note", &["adding twice".into()])
    };
    let cases = [
        (vec![push("Alarn")], "-s T"),
        (vec![push("Add")], "-s T"),
        (vec![push("Quit"), push("Add")], "-s T"),
        (vec![push("Ask"), push("Quit")], "-s T"),
        (vec![push("Twin")], "-s T"),
        (vec![untick, push("Add")], "-s T"),
        (
            vec![step("Probe/Colour", "comboSelect", &["Mauve".into()])],
            "-s T",
        ),
        (vec![push("Count")], "-s T"),
        (
            vec![note, push("Add"), check("Probe/Count", "text", "2")],
            "-s T",
        ),
        (vec![check("Probe/Count", "colour", "red")], "-s T"),
        (vec![push("Open"), push("Add"), push("Quit")], "-s T"),
        (vec![push("Open"), push("Add")], "-s T --strict"),
        (vec![push("Open"), push("Options/Gone")], "-s T"),
        (vec![push("Leak"), push("Quit")], "-s T"),
        (vec![push("Crash")], "-s T"),
    ];
    insta::assert_snapshot!(
        cases
            .map(|(record, arguments)| message(&record, arguments))
            .join("\n\n")
    );
}

#[test]
fn a_hang_names_the_interaction_that_was_running() {
    let workspace = Workspace::with_record(
        &format!("SetOdtParam max_time=3s\n{PROBE}"),
        &[push("Add"), push("Hang"), push("Quit")],
    );
    workspace.run("-s T").assert(99, &[r#"CR2: Push "Hang""#]);
}

#[test]
fn a_job_that_never_ends_is_named_whichever_step_waits_for_it() {
    let script = "SetOdtParam TYPE=RECORD max_time=3s
        MOCKUP='W | window\nW/Go | button | Go | stall' mockup";
    let go = step("W/Go", "pushBActivate", &[]);
    let recorded = step("W/Go/Job", "JobDone", &[]);
    let workspace = Workspace::with_record(script, &[go.clone(), recorded]);
    let said = workspace.run("-s T");
    said.assert(99, &[r#"CR2: Wait for the job "Job""#]);

    let missing = step("W/Result", "pushBActivate", &[]);
    let workspace = Workspace::with_record(script, &[go, missing]);
    let why = "W/Go/Job/, which the record does not mention, because CATCommand not found";
    workspace.run("-s T").assert(99, &["CR2"]);
    assert!(workspace.read("Output/T.traces").contains(why));
}

#[test]
fn a_missing_damaged_empty_foreign_or_newer_record_is_named() {
    let workspace = Workspace::new(PROBE);
    workspace
        .run("-s T")
        .assert(6, &["T.rec/capture.rec", "mkodt -s T -C"]);
    let sound = steps::bytes(&[push("Crash"), push("Quit")]);
    for (bytes, words) in [
        (&sound[..sound.len() - 1], "cut"),
        (&[], "empty"),
        (&steps::bytes(&[]), "empty"),
        (b"Dassault's own bytes", "XML"),
    ] {
        workspace.write("InputData/T.rec/capture.rec", bytes);
        workspace
            .run("-s T")
            .assert(1, &["Invalid record buffer", words]);
    }
    workspace.write("InputData/T.rec/capture.rec", &sound);
    workspace.write("InputData/T.rec/capture.ver", "format = 9");
    workspace.run("-s T").assert(1, &["format 9"]);
    workspace.write("InputData/T.rec/capture.ver", "format = 1\ndacapo = 0.0.1");
    workspace
        .run("-s T")
        .assert(101, &["dacapo was at level 0.0.1"]);
}

#[test]
fn the_script_and_the_engine_share_the_verdict() {
    let cases = [
        ("probe\ntrue", 100, "script 0, engine 100"),
        ("probe\nexit 42", 42, "script 42, engine 100"),
        ("SetOdtParam expect_code=100\nprobe", 0, "OK"),
        ("SetOdtParam expect_code=100\nprobe\ntrue", 0, "OK"),
        (
            "SetOdtParam expect_code=100\nprobe\nexit 3",
            3,
            "exited with 3",
        ),
        (
            "SetOdtParam expect_code=10\nprobe\ntrue",
            100,
            "expects code 10",
        ),
    ];
    for (script, code, words) in cases {
        Workspace::with_record(
            &format!("SetOdtParam TYPE=RECORD\n{script}"),
            &[push("Leak"), push("Quit")],
        )
        .run("-s T")
        .assert(code, &[words]);
    }
    for (script, words) in [
        ("SetOdtParam expect_code=10\nprobe", "expects it to fail"),
        ("probe\nprobe\ntrue", "a second application"),
    ] {
        Workspace::with_record(
            &format!("SetOdtParam TYPE=RECORD\n{script}"),
            &[push("Quit")],
        )
        .run("-s T")
        .assert(1, &[words]);
    }
}

#[test]
fn rows_are_matched_by_their_text_and_occurrence() {
    let row = |list: &str, occurrence, cells: &[&str]| {
        let data: Vec<Datum> = [Datum::Int(0), Datum::Double(occurrence)]
            .into_iter()
            .chain(cells.iter().map(|cell| (*cell).into()))
            .collect();
        step(&format!("Probe/{list}"), "listSelect", &data)
    };
    let record = [
        push("Grow"),
        row("Names", 1.0, &["Bob"]),
        check("Probe/Echo", "text", "3"),
        row("Parts", 0.0, &["Nut", "M99", "Gold"]),
        check("Probe/Parts", "selection", "Nut\tM6\tSteel"),
        push("Quit"),
    ];
    Workspace::with_record(PROBE, &record)
        .run("-s T --input view")
        .assert(0, &[]);
}

#[test]
fn a_stored_path_may_not_lead_outside() {
    for path in [
        "${ADL_ODT_IN}/../TestCases/T.sh",
        "/etc/passwd",
        "${HOME}/x",
    ] {
        let record = [
            step("Gallery/Tabs/Form/Source", "editModify", &[path.into()]),
            gallery_menu("Quit"),
        ];
        Workspace::with_record(GALLERY, &record)
            .run("-s T")
            .assert(10, &["outside the folders"]);
    }
}

#[test]
fn an_endless_timer_does_not_hold_a_replay_up() {
    let mut late = check("Gallery/Tabs/Form/Pulse", "value", "0.375");
    (late.time, late.data[1]) = (Some(3_600_300), StatusWord::new(false, false).into());
    let record = [
        step("Gallery/Tabs/Form/Animate", "pushBActivate", &[]),
        late,
        gallery_menu("Quit"),
    ];
    Workspace::with_record(GALLERY, &record)
        .run("-s T")
        .assert(0, &[]);
}

#[test]
fn a_replay_runs_without_mkodt() {
    let workspace = Workspace::of_samples();
    let replay = |name: &str| -> Said {
        Command::new(program("sketcher"))
            .env_clear()
            .env("CATRECORDREPLAY", workspace.path(name))
            .env("DACAPO_CHECK", "effects")
            .output()
            .unwrap()
            .into()
    };
    replay("InputData/ExportSvg.rec").assert(0, &[]);
    assert!(workspace.path("Output/ExportSvg/first.svg").exists());
    replay("InputData/Nope.rec").assert(6, &["there is no record"]);
}
