//! The text of a baseline, and how it follows an edit.

use dacapo_format::{Baseline, Edit, Editing, Id, Interaction, ParseBaselineError, effect_lines};
use dacapo_target::{Change, EditKind, Effect, LineEdit, ShortPath};

const HEADER: &str = "# dacapo effects, format 1\n";

/// A baseline with one block, which has these lines.
fn baseline(lines: &[&str]) -> Baseline {
    let text = format!("{HEADER}[CR1] Push\n  {}", lines.join("\n  "));
    text.parse().unwrap()
}

/// The baseline after the edit, of a record with these steps.
fn edited(edit: &Edit, steps: &[Interaction], baseline: Baseline) -> Baseline {
    let mut editing = Editing::new(edit, Some(baseline), |_| Some("Push".to_owned()));
    for step in steps {
        editing.apply(step).unwrap();
    }
    editing.finish().baseline.unwrap()
}

fn rename(old: &str, new: &str) -> Edit {
    Edit::SubPath {
        old: old.parse().unwrap(),
        new: new.parse().unwrap(),
    }
}

#[test]
fn each_kind_of_effect_has_its_lines_and_they_are_read_back() {
    let line_edit = |kind, number, text: &str| LineEdit {
        kind,
        number,
        text: text.to_owned(),
    };
    let changes = [
        Change::Made(vec![
            ("enabled".into(), "false".to_owned()),
            ("text".into(), "Say \"no\"".to_owned()),
        ]),
        Change::Set {
            property: "text".into(),
            value: "a\tb".to_owned(),
        },
        Change::Lines {
            property: "rows".into(),
            edits: vec![
                line_edit(EditKind::Removed, 1, "Nut"),
                line_edit(EditKind::Added, 12, "Bolt"),
            ],
        },
        Change::Destroyed,
    ];
    let effects = changes.map(|change| Effect {
        node: ShortPath::from_word("W/A"),
        change,
    });
    let lines = effect_lines(&effects);
    let expected = [
        r#"W/A made, enabled = "false", text = "Say \"no\"""#,
        r#"W/A text = "a\tb""#,
        r#"W/A rows:"#,
        r#"  -1 "Nut""#,
        r#"  +12 "Bolt""#,
        r#"W/A destroyed"#,
    ];
    assert_eq!(lines, expected);

    let mut baseline = Baseline::default();
    baseline.add(Id::from("odd]%"), "Push".to_owned(), &lines);
    baseline.add(Id::Serial(2), "Wait".to_owned(), &[]);
    let text = baseline.to_string();
    let block = format!("[odd%5D%25] Push\n    {}\n", expected.join("\n    "));
    assert_eq!(text, format!("{HEADER}\n{block}"));
    assert_eq!(text.parse(), Ok(baseline));
}

#[test]
fn a_text_that_is_no_baseline_is_refused_with_the_reason() {
    let refusal = |text: &str| text.parse::<Baseline>().unwrap_err();
    assert_eq!(refusal(""), ParseBaselineError::Foreign);
    assert_eq!(
        refusal("# dacapo effects, format 3"),
        ParseBaselineError::Newer(3)
    );
    assert_eq!(
        refusal(&format!("{HEADER}\n  W made")),
        ParseBaselineError::Line(3)
    );
}

#[test]
fn a_rename_changes_nodes_and_no_value_that_looks_like_one() {
    let before = baseline(&[r#"W/A rows:"#, r#"+1 "W/A""#, r#"W/B text = "W/A""#]);
    let after = baseline(&[r#"W/B text = "W/A""#, r#"W/C%20D rows:"#, r#"+1 "W/A""#]);
    assert_eq!(edited(&rename("A", "C D"), &[], before), after);
}

#[test]
fn a_renamed_page_is_renamed_where_its_container_is_made() {
    let tabs = "CATCommandSelector/CATApplication/W/Tabs/";
    let mut turn = Interaction::new(Id::Serial(2), tabs, "CATDlgTabSelectNotification");
    turn.data = vec!["CATDlgTabContainer".into(), 10.into(), "More".into()];
    let list = r#"W/List selection = "More""#;
    let before = baseline(&[list, r#"W/Tabs made, selection = "More""#]);
    let after = baseline(&[list, r#"W/Tabs made, selection = "Rest""#]);
    assert_eq!(edited(&rename("More", "Rest"), &[turn], before), after);
}

#[test]
fn an_edit_keeps_the_lines_that_it_cannot_parse_or_does_not_change() {
    let by_hand = baseline(&["TODO", "W/A text = unquoted", r#"W/B text = "\u{41}""#]);
    let delete = Edit::DeleteSubPath {
        part: "A".parse().unwrap(),
    };
    for edit in [rename("A", "C"), delete] {
        assert_eq!(edited(&edit, &[], by_hand.clone()), by_hand);
    }
}
