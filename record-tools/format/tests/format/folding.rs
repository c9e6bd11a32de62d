//! Long lists in a baseline.

use dacapo_format::{Baseline, Edit, Editing, Folded, Id, Interaction};

const COUNT: usize = 5000;
const SMALL: usize = 2000;

fn folded(lines: &[String]) -> Folded {
    Folded::of(lines.iter().map(String::as_str))
}

fn listed(heading: &str, line: impl Fn(usize) -> Vec<String>) -> Vec<String> {
    let lines = (1..=COUNT).flat_map(line);
    [heading.to_owned()].into_iter().chain(lines).collect()
}

fn rows() -> Vec<String> {
    listed("W/List rows:", |n| vec![format!("+{n} \"Row {n}\"")])
}

fn removed_rows() -> Vec<String> {
    listed("W/List rows:", |n| vec![format!("-{n} \"Row {n}\"")])
}

fn names(button: &str) -> Vec<String> {
    listed("Main shows:", |n| {
        vec![format!("+1 \"Row {n}\""), format!("+1 {button:?}")]
    })
}

fn labels() -> Vec<String> {
    listed("W/Form made", |n| {
        vec![format!("W/Form/L{n:04} made, text = \"Row {n}\"")]
    })
}

fn editor() -> Vec<String> {
    let lines: Vec<String> = (1..=COUNT).map(|n| format!("Row {n}")).collect();
    vec![format!("Main/Notes text = {:?}", lines.join("\n"))]
}

fn notes(right: &[String], wrong: &[String]) -> Vec<String> {
    let right = folded(right).lines;
    let wrong = folded(wrong);
    assert_ne!(right, wrong.lines);
    wrong.explain(&Vec::from_iter(right.iter().map(String::as_str)))
}

#[test]
fn every_kind_of_long_list_is_short_and_one_wrong_line_is_found() {
    for (lines, note) in [
        (rows(), r#"in W/List rows, line 2517 is wrong: "Raw 2517""#),
        (
            removed_rows(),
            r#"in W/List rows, removed line 2517 is wrong: "Raw 2517""#,
        ),
        (
            names("Edit"),
            r#"in Main shows, line 5033 is wrong: "Raw 2517""#,
        ),
        (
            editor(),
            r#"in Main/Notes text, line 2517 is wrong: "Raw 2517""#,
        ),
        (
            labels(),
            r#"in W/Form, folded effect 2509 is wrong: W/Form/L2517 made, text = "Raw 2517""#,
        ),
    ] {
        let short = folded(&lines).lines;
        assert!(short.concat().len() < SMALL, "{note}");
        assert_eq!(folded(&short).lines, short, "folded twice");
        let spoil = |line: &String| line.replace("Row 2517", "Raw 2517");
        let wrong: Vec<String> = lines.iter().map(spoil).collect();
        assert_eq!(notes(&lines, &wrong), [note]);
    }
}

#[test]
fn a_line_that_is_missing_is_counted_and_its_stretch_is_named() {
    let mut wrong = rows();
    wrong.remove(2517);
    let expected = [
        "in W/List rows, 1 line(s) too few",
        "in W/List rows, the first difference is between lines 2054 and 2566",
    ];
    assert_eq!(notes(&rows(), &wrong), expected);
}

#[test]
fn a_change_to_any_line_or_to_the_order_shows() {
    let lines: Vec<String> = names("Edit").into_iter().take(900).collect();
    let right = folded(&lines).lines;
    assert!(right.len() < 60);
    for index in 1..lines.len() - 1 {
        let mut changed = lines.clone();
        changed[index] = "+1 \"Other\"".to_owned();
        assert_ne!(folded(&changed).lines, right, "{index}");
        let mut swapped = lines.clone();
        swapped.swap(index, index + 1);
        assert_ne!(folded(&swapped).lines, right, "{index}");
    }
}

#[test]
fn a_rename_follows_a_folded_list_and_the_button_of_each_of_its_rows() {
    let at_start_up = |lines: &[String]| {
        let mut baseline = Baseline::default();
        baseline.add_start_up(lines);
        baseline.folded()
    };
    let renamed = |lines: &[String], class: &str, old: &str, new: &str| {
        let edit = Edit::SubPath {
            old: old.parse().unwrap(),
            new: new.parse().unwrap(),
        };
        let mut step = Interaction::new(Id::Serial(1), "CATCommandSelector/", "Close");
        step.data = vec![class.into(), 10.into()];
        let mut editing = Editing::new(&edit, Some(at_start_up(lines)), |_| None);
        editing.apply(&step).unwrap();
        editing.finish().baseline.unwrap()
    };
    assert_eq!(
        renamed(&names("Edit"), "IcedWindow", "Edit", "Change"),
        at_start_up(&names("Change"))
    );
    let in_sheet = |line: &String| line.replace("Form", "Sheet");
    assert_eq!(
        renamed(&labels(), "CATDlgWindow", "Form", "Sheet"),
        at_start_up(&Vec::from_iter(labels().iter().map(in_sheet)))
    );
}

#[test]
fn a_baseline_of_format_1_is_never_folded() {
    let mut baseline = Baseline::default();
    baseline.add(Id::Serial(1), "Load".to_owned(), &rows());
    assert_eq!(baseline.folded(), baseline);
}
