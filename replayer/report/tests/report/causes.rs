//! Failures, grouped by what differed.
//!
//! A baseline that is edited stands for an application that has changed the other way.

use std::fs;

use dacapo_format::Interaction;
use dacapo_protocol::{Difference, DifferenceKind, Failure, Step};
use dacapo_report::{Cause, TestResult, files};
use dacapo_target::ShortPath;
use dacapo_testing::steps::{self, check, push, step};
use dacapo_testing::workspace::{PROBE, Workspace};

/// The names of each cause's tests, after a run of all.
fn causes(workspace: &Workspace) -> Vec<String> {
    workspace.run("-a -q -xml");
    let report = files::read(&workspace.root().join("TestResults.json")).unwrap();
    let mut causes = Vec::new();
    for cause in report.causes() {
        let mut names: Vec<&str> = cause.tests.iter().map(|test| &*test.name).collect();
        names.sort_unstable();
        causes.push(names.join(" "));
    }
    causes.sort();
    causes
}

/// Adds a test of `probe` that quits after these steps.
fn add(workspace: &Workspace, name: &str, record: &[Interaction]) {
    workspace.write(&format!("TestCases/{name}.sh"), PROBE);
    let record = steps::bytes(&[record, &[push("Quit")]].concat());
    workspace.write(&format!("InputData/{name}.rec/capture.rec"), record);
}

/// The same, with a baseline of effects in which `old` is then replaced.
fn add_edited(workspace: &Workspace, name: &str, record: &[Interaction], old: &str, new: &str) {
    add(workspace, name, record);
    let script = format!("SetOdtParam Check=effects\n{PROBE}");
    workspace.write(&format!("TestCases/{name}.sh"), script);
    workspace.run(&format!("-s {name} --update")).assert(0, &[]);
    let baseline = format!("OutputRef/{name}.effects");
    let text = workspace.read(&baseline);
    assert!(text.contains(old), "{text}");
    workspace.write(&baseline, text.replace(old, new));
}

fn typing(text: &str) -> Interaction {
    step("Probe/Text", "editModify", &[text.into()])
}

#[test]
fn a_reworded_text_of_sketcher_is_one_cause() {
    let rewordings = [
        ("Click the first point", "Pick a start"),
        (" shapes, ", " objects, "),
        ("– Sketcher", "- Drafter"),
    ];
    for (old, new) in rewordings {
        let workspace = Workspace::of_samples();
        for entry in fs::read_dir(workspace.path("OutputRef")).unwrap() {
            let path = entry.unwrap().path();
            if path.extension() == Some("effects".as_ref()) {
                fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
            }
        }
        // These need programs that are not the subject here.
        workspace.shell("rm Samples.tst/*/TestCases/*Steps.sh");
        let causes = causes(&workspace);
        assert_eq!(causes.len(), 1, "{old}: {causes:?}");
        assert!(causes[0].split(' ').count() >= 4, "{old}: {causes:?}");
    }
}

#[test]
fn whichever_check_notices_a_fault_it_is_one_cause() {
    let workspace = Workspace::new("true");
    let grow = push("Grow");
    let choose = step("Probe/Colour", "comboSelect", &["Fresh".into()]);
    let rows = check("Probe/Colour", "rows", "Fresh\nRed\nGreen\nBlue");
    add_edited(&workspace, "Word1", &[push("Grow")], "New", "Fresh");
    add(&workspace, "Word2", &[grow.clone(), choose]);
    add(&workspace, "Word3", &[grow, rows]);

    add_edited(
        &workspace,
        "Name1",
        &[push("Add")],
        "Probe/Count",
        "Probe/Total",
    );
    add_edited(
        &workspace,
        "Name2",
        &[push("In%2FOut")],
        "Probe/Count",
        "Probe/Total",
    );
    add(&workspace, "Name3", &[check("Probe/Total", "text", "0")]);

    let disable = step("Probe/Enabled", "chkBModify", &[0.into()]);
    let flag = r#"Probe/Add enabled = "false""#;
    add_edited(
        &workspace,
        "Flag1",
        std::slice::from_ref(&disable),
        flag,
        "",
    );
    add(&workspace, "Flag2", &[disable, push("Add")]);

    let expected = ["Flag1 Flag2", "Name1 Name2 Name3", "Word1 Word2 Word3"];
    assert_eq!(causes(&workspace), expected);
}

#[test]
fn six_faults_that_two_steps_notice_are_six_causes() {
    let workspace = Workspace::new("true");
    for (number, word) in [(1, "Ann"), (2, "Bob")] {
        let edit = |name, step: Interaction, old: &str, new: &str| {
            add_edited(&workspace, &format!("{name}{number}"), &[step], old, new);
        };
        let echo = |text| format!("Echo text = \"{text}\"");
        let sentences = [
            ("Hail", format!("Hello, {word}!"), "Hello, you!".to_owned()),
            ("Sum", format!("{number} rows"), format!("{number}0 rows")),
            (
                "Verb",
                format!("Saved {word}.txt"),
                format!("Kept {word}.txt"),
            ),
        ];
        for (name, found, expected) in sentences {
            edit(name, typing(&found), &echo(found.clone()), &echo(expected));
        }
        edit(
            "Row",
            push("Grow"),
            "Names rows:\n",
            "Names rows:\n  -2 \"Ann\"\n",
        );
        edit("Cell", push("Grow"), r"New\tNew\tNew", r"New\tOld\tNew");
        edit(
            "Box",
            push("Grow"),
            "    Probe/Names",
            "    Probe/Box made\n    Probe/Names",
        );
    }
    let expected = ["Box", "Cell", "Hail", "Row", "Sum", "Verb"].map(|it| format!("{it}1 {it}2"));
    assert_eq!(causes(&workspace), expected);

    let words = [
        "## 12 failures, 6 causes:",
        "    2  Probe/Echo text: \"1 rows\" instead of \"10 rows\"\n",
        "in Samples/Sum1, Samples/Sum2\n",
    ];
    workspace.run("-a -q").assert(12, &words);
}

#[test]
fn a_test_that_shows_two_faults_does_not_make_them_one() {
    let workspace = Workspace::new("true");
    let record = [push("Grow")];
    let colour = "Colour rows:\n      +1 \"New\"";
    let names = "Names rows:\n      +1 \"New\"";
    let both = format!("{colour}\n    Probe/{names}");
    let new_colour = colour.replace("New", "Pink");
    let new_names = names.replace("New", "Zoe");
    let new_both = format!("{new_colour}\n    Probe/{new_names}");
    add_edited(&workspace, "Both", &record, &both, &new_both);
    add_edited(&workspace, "Colour", &record, colour, &new_colour);
    add_edited(&workspace, "Names", &record, names, &new_names);
    assert_eq!(causes(&workspace), ["Both Colour", "Names"]);
}

#[test]
fn the_tests_own_data_in_a_row_does_not_split_a_cause() {
    let list = ShortPath::from_word("W/List");
    let tests = [
        ("Double", "gear\t8\t1", "gear\t12\t1"),
        ("Double", "big axle\t16\t2", "big axle\t24\t2"),
        ("Remove", "big nut\t7 pcs", "big pin\t7 pcs"),
        ("Remove", "cam\t3 pcs", "bolt\t4 pcs"),
        ("Double", "gear\t8\t1", "gear\t8\t0"),
    ];
    let tests = tests.map(|(button, expected, found)| {
        let line = Difference::new(DifferenceKind::Line, &list);
        let line = line.of("rows", Some(expected), Some(found));
        let mut failure = Failure::new(20, "it differs", "").differing([line]);
        failure.step = Some(Step::new("CR1", button.into(), "Push", String::new()));
        TestResult::case("F", button, Some(failure))
    });
    let causes = Cause::find(&tests);
    let sizes: Vec<usize> = causes.iter().map(|cause| cause.tests.len()).collect();
    assert_eq!(sizes, [2, 2, 1]);
}

#[test]
fn scripts_that_fail_by_themselves_are_told_apart_by_their_last_words() {
    let workspace = Workspace::new("true");
    for (name, file) in [("A", "plate"), ("B", "plate"), ("C", "washer")] {
        let script = format!("echo \"$ADL_ODT_OUT/{file} differs at byte $$\"; false");
        workspace.write(&format!("TestCases/{name}.sh"), script);
    }
    assert_eq!(causes(&workspace), ["A B", "C"]);
}

#[test]
fn each_line_of_a_cause_is_printed_once() {
    let failure = Failure::new(1, "first\nsecond", "Mend it.");
    let test = TestResult::case("F", "T", Some(failure));
    let line = "KO    F/T (0.00 s) code 1: first";
    assert_eq!(test.line(), line);
    assert_eq!(
        test.paragraph(),
        format!("{line}\n            second\n  next:     Mend it.")
    );
}
