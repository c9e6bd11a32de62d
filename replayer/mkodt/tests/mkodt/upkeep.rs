//! Impact, shrinking, exploration and coverage.

use std::fs;

use dacapo_format::{Datum, Interaction, Reader};
use dacapo_testing::steps::{self, check, push, step};
use dacapo_testing::workspace::{GALLERY, PROBE, Workspace};

/// The record in a folder below `FunctionTests`, as sentences.
fn words(workspace: &Workspace, folder: &str) -> Vec<String> {
    let steps = Reader::open(&workspace.path(folder).join("capture.rec")).unwrap();
    steps
        .map(|step| step.unwrap().words(dacapo_model::sentence))
        .collect()
}

/// Steps that do no harm, some of which go only in pairs.
fn noise(count: usize) -> Vec<Interaction> {
    let round = [
        push("In%2FOut"),
        push("Ask"),
        step("Probe/Question", "nfyNo", &[]),
        step("Probe/Text", "editModify", &["x".into()]),
        push("Alarm"),
    ];
    round.into_iter().cycle().take(count).collect()
}

#[test]
fn touching_selects_the_tests_whose_records_use_a_path() {
    let workspace = Workspace::of_samples();
    let listed = workspace.run("-a --touching /Probe/(Add|Quit)/$ --list");
    assert_eq!(listed.text, "Samples/ProbeTour\n");
    workspace
        .run("-a --touching Nowhere")
        .assert(2, &["no test is selected"]);
    workspace.write("InputData/About.rec/capture.rec", "damaged");
    workspace
        .run("-a --touching Nowhere")
        .assert(1, &["About", "Invalid record buffer"]);
}

#[test]
fn two_thousand_steps_that_fail_through_three_shrink_to_those() {
    let rows = check("Probe/Colour", "rows", "Red\nGreen\nBlue");
    let record = [
        noise(300),
        vec![push("Grow")],
        noise(900),
        vec![push("Grow")],
        noise(795),
        vec![rows, push("Add"), push("Quit")],
    ]
    .concat();
    assert_eq!(record.len(), 2000);
    let workspace = Workspace::with_record(PROBE, &record);
    workspace.run("-s T --shrink").assert(
        20,
        &[
            "shrunk from 2000 steps to 3",
            "[CR301]",
            "[CR1202]",
            "[CR1998]",
        ],
    );
    assert_eq!(
        words(&workspace, "Output/T.min.rec")[..2],
        ["Push \"Grow\""; 2]
    );
    assert_eq!(
        fs::read(workspace.path("InputData/T.rec/capture.rec")).unwrap(),
        steps::bytes(&record)
    );
    workspace
        .run("-s T --record Samples.tst/FunctionTests/Output/T.min.rec")
        .assert(20, &["CR1998"]);
}

#[test]
fn a_missing_path_keeps_the_steps_that_make_its_deepest_node() {
    let open = vec![push("Open")];
    let missing = vec![push("Options/Gone")];
    let record = [noise(20), open, noise(10), missing].concat();
    let workspace = Workspace::with_record(PROBE, &record);
    workspace.run("-s T --shrink").assert(1, &[]);
    assert_eq!(
        words(&workspace, "Output/T.min.rec"),
        ["Push \"Open\"", "Push \"Gone\""]
    );
}

#[test]
fn a_leak_keeps_its_ending_and_a_passing_test_is_not_shrunk() {
    let workspace = Workspace::with_record(PROBE, &[noise(10), vec![push("Quit")]].concat());
    workspace
        .run("-s T --shrink")
        .assert(0, &["nothing to shrink"]);

    let leaking = [noise(10), vec![push("Leak")], noise(10), vec![push("Quit")]].concat();
    workspace.write("other.rec", steps::bytes(&leaking));
    workspace
        .run("-s T --shrink --record Samples.tst/FunctionTests/other.rec")
        .assert(100, &[]);
    assert_eq!(
        words(&workspace, "Output/T.min.rec"),
        ["Push \"Leak\"", "Push \"Quit\""]
    );
}

#[test]
fn differing_effects_shrink_with_their_baseline() {
    let record = [
        push("Add"),
        push("Alarm"),
        step("Probe/Shown", "chkBModify", &[Datum::Int(0)]),
        push("Quit"),
    ];
    let workspace = Workspace::with_record(&format!("SetOdtParam Check=effects\n{PROBE}"), &record);
    workspace.run("-s T --update").assert(0, &[]);
    let baseline = workspace.read("OutputRef/T.effects");
    let differing = baseline.replace("Add visible", "Add enabled");
    workspace.write("OutputRef/T.effects", differing);
    workspace.run("-s T --shrink").assert(20, &["to 1,"]);
    workspace
        .run("-s T --record Samples.tst/FunctionTests/Output/T.min.rec")
        .assert(20, &["CR3"]);
}

#[test]
fn a_trial_cannot_change_the_input_data() {
    // Only a trial has its input outside the workspace, and so gets to the last line.
    let script = format!(
        r#"{PROBE}case $ADL_ODT_IN in "$WSROOT"*) exit ;; esac
        echo lost >"$ADL_ODT_IN/part""#
    );
    let workspace = Workspace::with_record(&script, &[push("Add"), push("Crash")]);
    workspace.write("InputData/part", "kept");
    workspace.run("-s T --shrink").assert(101, &["to 1,"]);
    assert_eq!(workspace.read("InputData/part"), "kept");
}

#[test]
fn exploring_finds_probes_crash_hang_leak_and_name_clash() {
    let workspace = Workspace::new(PROBE);
    workspace.run("-s T --explore --seed 1 --steps 500").assert(
        4,
        &[
            "code 101",
            "code 99",
            "code 100",
            "same name",
            "met 4 fault(s)",
        ],
    );
    let mut found: Vec<_> = (1..=4)
        .map(|number| words(&workspace, &format!("Output/T.seed1-{number}.rec")))
        .collect();
    found.sort();
    let firsts: Vec<_> = found
        .iter()
        .map(|steps| (steps[0].as_str(), steps.len()))
        .collect();
    assert_eq!(
        firsts,
        [
            ("Push \"Crash\"", 1),
            ("Push \"Hang\"", 1),
            ("Push \"Leak\"", 2),
            ("Push \"Twin\"", 1)
        ]
    );
}

#[test]
fn exploring_keeps_off_what_it_is_told_to_and_a_seed_repeats_it() {
    let workspace = Workspace::new(PROBE);
    let arguments = "-s T --explore --seed 7 --steps 500 --avoid Crash|Hang --avoid /(Leak|Twin)/";
    let first = workspace.run(arguments);
    let second = workspace.run(arguments);
    first.assert(0, &["met 0 fault(s)"]);
    assert_eq!(first.text.lines().nth(1), second.text.lines().nth(1));
    workspace
        .run("-s T --explore --avoid Probe")
        .assert(1, &["nothing to explore"]);
    Workspace::new("true")
        .run("-s T --explore")
        .assert(1, &["nothing to explore"]);
}

#[test]
fn exploring_meets_no_fault_in_sketcher_and_only_the_gallerys_own_abort() {
    Workspace::of_samples()
        .run("-s DrawShapes --explore --seed 1 --steps 3000 --hang-after 60")
        .assert(0, &[]);
    Workspace::new(GALLERY)
        .run("-s T --explore --seed 1 --steps 1000 --hang-after 60")
        .assert(1, &["1. Choose \"Abort the process\"", "met 1 fault(s)"]);
}

#[test]
fn coverage_lists_what_appeared_and_no_scenario_used_across_shards() {
    let workspace = Workspace::with_record(
        PROBE,
        &[
            push("Ask"),
            step("Probe/Question", "nfyNo", &[]),
            push("Quit"),
        ],
    );
    workspace.write("TestCases/U.sh", PROBE);
    workspace.write(
        "InputData/U.rec/capture.rec",
        steps::bytes(&[push("Add"), push("Quit")]),
    );
    for shard in ["1/2", "2/2"] {
        workspace
            .run(&format!("-a --coverage -o results --shard {shard}"))
            .assert(0, &[]);
    }
    for arguments in ["-a --coverage -html", "--merge results -html"] {
        let said = workspace.run(arguments);
        said.assert(
            0,
            &[
                "/Probe/Question/ [Yes]\n",
                "/Probe/Crash/\n",
                "/Probe/Text/\n",
            ],
        );
        for used in ["/Add/", "/Ask/", "[No]", "/Count/", "/Options/"] {
            assert!(!said.text.contains(used), "{used}: {}", said.text);
        }
        let page = fs::read_to_string(workspace.root().join("TestResults.html")).unwrap();
        assert!(page.contains(" [Yes]"));
    }
}

#[test]
fn trials_of_several_tests_share_a_copy_of_the_input_until_one_changes_it() {
    let script = format!(
        r#"{PROBE}code=$?
        case $ADL_ODT_IN in "$WSROOT"*) exit $code ;; esac
        echo $ODT_LOG_NAME $(ls "$ADL_ODT_IN") $(cat "$ADL_ODT_IN/part") >>"$WSROOT/seen"
        stat -c '%i %z' "$ADL_ODT_IN/part" >"$WSROOT/$ODT_LOG_NAME.copy"
        if [ $ODT_LOG_NAME = V ]; then echo lost >"$ADL_ODT_IN/part"; fi
        exit $code"#
    );
    let workspace = Workspace::new("");
    workspace.write("InputData/part", "kept");
    for name in ["T", "U", "V", "W"] {
        workspace.write(&format!("TestCases/{name}.sh"), &script);
        let steps = "push Probe/add\ncheck Probe/Count text is 1\npush Probe/Quit\n";
        workspace.write(&format!("InputData/{name}.rec/capture.steps"), steps);
    }
    workspace.run("-a --heal -j1");
    let seen = workspace.shell("cmp T.copy U.copy; sort -u seen");
    let own = ["T", "U", "V", "W"].map(|name| format!("{name} {name}.rec part kept\n"));
    seen.assert(0, &[]);
    assert_eq!(seen.text, own.concat());
}
