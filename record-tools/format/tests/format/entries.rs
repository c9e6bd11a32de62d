//! The kinds of entry, the inputs that they hold, and their words.

use dacapo_format::{Datum, EntryKind, Id, Interaction, StatusWord, stored_event};
use dacapo_target::{Input, Wording};

const ROOT: &str = "CATCommandSelector/";
const WIDGET: &str = "CATCommandSelector/CATApplication/Main/Piano/";

fn entry(path: &str, event: &str, arguments: &[Datum]) -> Interaction {
    let mut entry = Interaction::new(Id::Serial(1), path, event);
    entry.data = vec!["Class".into(), StatusWord::new(true, true).into()];
    entry.data.extend_from_slice(arguments);
    entry
}

fn no_sentence(_: &Wording<'_>) -> Option<String> {
    None
}

#[test]
fn a_note_and_a_clock_are_the_records_own_unless_a_widget_may_take_them() {
    for (event, kind) in [("Note", EntryKind::Note), ("Clock", EntryKind::Clock)] {
        assert_eq!(entry(ROOT, event, &[]).kind(), kind);
        assert_eq!(entry(WIDGET, event, &[]).kind(), EntryKind::Input);
        assert_eq!(stored_event(event), event);

        for class in ["CATCommandSelector", "CATApplication", "CATDlgDocument"] {
            let mut written_by_hand = entry(WIDGET, event, &[]);
            written_by_hand.data[0] = class.into();
            assert_eq!(written_by_hand.kind(), kind);
        }
    }
}

#[test]
fn an_input_of_any_name_is_stored_as_an_input_and_gets_its_name_back() {
    let cases = [
        ("Play", "Play"),
        ("Input:", "Input:"),
        ("Input:Play", "Input:Play"),
        ("CheckPictures", "CheckPictures"),
        ("CheckProperty", "Input:CheckProperty"),
        ("CheckPicture", "Input:CheckPicture"),
        ("Input:CheckPicture", "Input:Input:CheckPicture"),
    ];
    for (event, stored) in cases {
        assert_eq!(stored_event(event), stored);
        let entry = entry(WIDGET, stored, &[]);
        assert_eq!(entry.kind(), EntryKind::Input);
        assert_eq!(entry.input_event(), event);
        assert_eq!(entry.input(), Input::new(event));
    }
}

#[test]
fn an_input_has_the_data_from_3_on_whatever_their_types() {
    let data = [
        Datum::from("${ADL_ODT_IN}/a"),
        Datum::Short(-2),
        Datum::Float(0.1),
        Datum::Double(3.0),
        Datum::ULong(u64::MAX),
    ];
    let expected = Input::new("Play")
        .with("${ADL_ODT_IN}/a")
        .with(-2_i64)
        .with(0.1)
        .with(3.0)
        .with(u64::MAX as f64);
    assert_eq!(entry(WIDGET, "Play", &data).input(), expected);
}

#[test]
fn the_records_own_entries_and_unknown_inputs_need_no_sentence() {
    let labelled = |event, arguments: &[Datum]| Interaction {
        label: Some("Grand".into()),
        ..entry(WIDGET, event, arguments)
    };
    let entries = [
        entry(ROOT, "Note", &["tuning".into()]),
        entry(ROOT, "Clock", &[]),
        labelled("CheckProperty", &["text".into(), "Grand".into()]),
        labelled("CheckPicture", &["CR1".into()]),
        labelled("Note", &["C".into()]),
        entry(WIDGET, "Input:CheckPicture", &[]),
    ];
    let words = entries.map(|entry| entry.words(no_sentence));
    insta::assert_snapshot!(words.join("\n"), @r#"
    Note: "tuning"
    Wait for a timer
    Check that "text" of "Piano" is "Grand"
    Check the picture "CR1" of "Grand"
    Note on "Grand"
    CheckPicture on "Piano"
    "#);
}

#[test]
fn a_number_reads_in_a_sentence_as_it_does_in_xml() {
    let numbers = [
        Datum::Float(0.1),
        Datum::Float(f32::MAX),
        Datum::Double(f64::NAN),
        Datum::Long(i64::MIN),
        Datum::ULong(u64::MAX),
    ];
    for number in numbers {
        let expected = number.to_string();
        let entry = entry(WIDGET, "Tune", &[number]);
        assert_eq!(entry.words(|wording| Some(wording.datum(0))), expected);
    }
}
