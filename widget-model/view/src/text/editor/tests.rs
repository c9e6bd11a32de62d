use iced::advanced::text::highlighter::PlainText;
use proptest::prelude::*;

use super::*;
use crate::style::{FONT, TEXT_SIZE};
use crate::text::any_text::{any_text, seeded};

const BOUNDS: Size = Size::new(120.0, 60.0);

fn lay_out(editor: &mut Editor) {
    let line_height = LineHeight::default();
    let size = TEXT_SIZE.into();
    editor.update(
        BOUNDS,
        FONT,
        size,
        line_height,
        Wrapping::Word,
        &mut PlainText,
    );
}

fn after(text: &str, actions: impl IntoIterator<Item = Action>) -> Editor {
    let mut editor = Editor::with_text(text);
    lay_out(&mut editor);
    for action in actions {
        editor.perform(action);
        lay_out(&mut editor);
        // As each frame does.
        editor.selection();
    }
    editor
}

fn lines(editor: &Editor) -> Vec<String> {
    let lines = (0..).map_while(|index| editor.line(index));
    lines.map(|line| line.text.into_owned()).collect()
}

fn caret(editor: &Editor) -> f32 {
    match editor.selection() {
        Selection::Caret(point) => point.x,
        Selection::Range(_) => panic!("something is selected"),
    }
}

fn paste(text: &str) -> Action {
    Action::Edit(Edit::Paste(Arc::new(text.to_owned())))
}

#[test]
fn the_caret_starts_at_the_right_of_a_hebrew_line_and_left_moves_it_on() {
    let start = caret(&after("שלום", []));
    assert_eq!(start, BOUNDS.width - 1.0);
    assert!(caret(&after("שלום", [Action::Move(Motion::Left)])) < start - 3.0);
}

#[test]
fn a_hebrew_line_may_start_with_a_number() {
    assert!(caret(&after("12 שקל", [])) > BOUNDS.width / 2.0);
}

#[test]
fn end_and_a_click_beyond_a_mixed_line_lead_to_the_end_of_its_text() {
    let beyond = Point::new(BOUNDS.width - 1.0, 5.0);
    for action in [Action::Move(Motion::End), Action::Click(beyond)] {
        assert_eq!(lines(&after("ab אבג", [action, paste("!")])), ["ab אבג!"]);
    }
}

#[test]
fn separators_outlast_edits_around_them_and_are_copied_as_they_are() {
    let right = Action::Move(Motion::Right);
    let actions = [
        right.clone(),
        right,
        Action::Edit(Edit::Delete),
        paste("\u{85}ב"),
        Action::SelectAll,
    ];
    let editor = after("a\u{2029}\u{2028}א\u{1c}", actions);
    assert_eq!(editor.copy().unwrap(), "a\u{2029}\u{85}בא\u{1c}");
}

#[test]
fn embeddings_that_edits_nest_too_deeply_are_kept() {
    let half = "\u{202b}".repeat(35);
    let words = "many words ".repeat(5);
    let editor = after(&words, [paste(&half), paste(&half)]);
    assert_eq!(lines(&editor), [half.repeat(2) + &words]);
}

fn any_action() -> impl Strategy<Value = Action> {
    use Motion::*;
    let motions = vec![
        Left,
        Right,
        Up,
        Down,
        WordLeft,
        WordRight,
        Home,
        End,
        PageUp,
        PageDown,
        DocumentStart,
        DocumentEnd,
    ];
    let motion = proptest::sample::select(motions);
    let point = (-5.0f32..130.0, -5.0f32..70.0).prop_map(Point::from);
    prop_oneof![
        3 => motion.clone().prop_map(Action::Move),
        2 => motion.prop_map(Action::Select),
        1 => point.clone().prop_map(Action::Click),
        1 => point.prop_map(Action::Drag),
        1 => Just(Action::SelectWord),
        1 => Just(Action::SelectLine),
        1 => (-3..4).prop_map(|lines| Action::Scroll { lines }),
        1 => any_text().prop_map(|text| paste(&text)),
        1 => any::<char>().prop_map(|character| Action::Edit(Edit::Insert(character))),
        1 => Just(Action::Edit(Edit::Enter)),
        1 => Just(Action::Edit(Edit::Backspace)),
        1 => Just(Action::Edit(Edit::Delete)),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn after_any_actions_on_any_text_a_paste_changes_only_what_is_selected(
        text in any_text(),
        actions in proptest::collection::vec(any_action(), 0..12),
        pasted in any_text(),
    ) {
        let mut editor = after(&text, actions);
        let before = lines(&editor);
        let caret = editor.cursor().position;
        let (start, end) = editor.selected().unwrap_or((caret, caret));
        let expected = [
            &before[..start.line].concat(),
            &before[start.line][..start.column],
            &pasted.replace(['\r', '\n'], ""),
            &before[end.line][end.column..],
            &before[end.line + 1..].concat(),
        ];
        editor.perform(paste(&pasted));
        prop_assert_eq!(lines(&editor).concat(), expected.concat());
    }
}
