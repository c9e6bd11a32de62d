//! What an input asks of a built-in widget, as it now stands. Two inputs that are spelt differently may mean the same.

use super::drag::{DRAG, DROP, PLACEMENTS};
use super::inputs::{self, PointerEvent};
use super::selection::MODES;
use super::*;
use crate::{Input, Key, Modifiers, Node, Shortcut};

/// An input, with its names and texts looked up.
#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// A click on a push button or a menu item.
    Press,
    /// A check or radio widget takes this state.
    Check(bool),
    /// A dialog's or a file chooser's button.
    Button(DialogButton),
    /// A message box's button.
    Answer(Answer),
    /// A menu opens.
    OpenMenu,
    /// A combo's line, by its position.
    Choose(usize),
    /// The page with this name.
    Tab(String),
    /// An editor comes to hold this text.
    Edit(String),
    /// Enter, in an editor with this text.
    Submit(String),
    /// A file chooser's answer.
    File(String),
    /// A slider's or a spinner's value.
    Number(f64),
    /// Something done to a list's row or a tree's item.
    Row(RowAction, Place),
    /// The pointer in a viewer.
    Pointer(PointerEvent, Pointer),
    /// A key in a viewer.
    Key(Shortcut),
}

/// What is done to a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum RowAction {
    Select(SelectMode),
    Activate,
    Expand(bool),
    Drag,
    Drop(Placement),
}

/// `None` if the widget is not a built-in one, would refuse the input, or takes it from no pointer or key.
pub fn meaning(node: &Node, input: &Input) -> Option<Meaning> {
    let is = |other: Input| other.event() == input.event();
    let text = || input.text(0).ok().map(str::to_owned);
    if node.is::<PushButton>() && is(inputs::push())
        || node.is::<MenuItem>() && is(inputs::activate_item())
    {
        Some(Meaning::Press)
    } else if inputs::toggle(node).is_some_and(is) {
        input.choice(0, &[false, true]).ok().map(Meaning::Check)
    } else if let Some(dialog) = node.downcast::<Dialog>() {
        dialog
            .buttons()
            .find(|(button, _)| is(inputs::press(*button)))
            .map(|(button, _)| Meaning::Button(button))
    } else if let Some(message) = node.downcast::<MessageBox>() {
        message
            .answers()
            .find(|(answer, _)| is(inputs::answer(*answer)))
            .map(|(answer, _)| Meaning::Answer(answer))
    } else if node.is::<FileChooser>() && is(inputs::press(DialogButton::Cancel)) {
        Some(Meaning::Button(DialogButton::Cancel))
    } else if node.is::<FileChooser>() && is(inputs::select_file("")) {
        text().map(Meaning::File)
    } else if (node.is::<Menu>() || node.is::<ContextMenu>()) && is(inputs::open_menu()) {
        Some(Meaning::OpenMenu)
    } else if let Some(combo) = node.downcast::<Combo>() {
        combo.chosen(input).ok().map(Meaning::Choose)
    } else if node.is::<Tabs>() && is(inputs::select_tab("")) {
        text().map(Meaning::Tab)
    } else if node
        .downcast()
        .is_some_and(|editor: &Editor| !editor.is_read_only())
    {
        let text = text()?;
        if is(inputs::edit("")) {
            Some(Meaning::Edit(text))
        } else {
            is(inputs::submit("")).then_some(Meaning::Submit(text))
        }
    } else if node.is::<Slider>() && is(inputs::slide(0.0))
        || node.is::<Spinner>() && is(inputs::spin(0.0))
    {
        let range = node
            .downcast()
            .map(Slider::range)
            .or(node.downcast().map(Spinner::range))?;
        input
            .real(0)
            .ok()
            .filter(|value| (range.min..=range.max).contains(value))
            .map(Meaning::Number)
    } else if let Some(list) = node.downcast::<List>() {
        on_rows(input, list.addressed(input).ok().map(Place::Row))
    } else if let Some(tree) = node.downcast::<TreeView>() {
        on_rows(input, tree.items.addressed(input).ok().map(Place::Item))
    } else {
        in_viewer(node.downcast()?, input)
    }
}

fn on_rows(input: &Input, place: Option<Place>) -> Option<Meaning> {
    let action = match input.event() {
        DROP if input.data().is_empty() => {
            return Some(Meaning::Row(RowAction::Drop(Placement::On), Place::End));
        }
        DROP => RowAction::Drop(input.choice(0, &PLACEMENTS).ok()?),
        DRAG => RowAction::Drag,
        list::SELECT | tree_view::SELECT => RowAction::Select(input.choice(0, &MODES).ok()?),
        list::ACTIVATE | tree_view::ACTIVATE => RowAction::Activate,
        tree_view::EXPAND => RowAction::Expand(input.choice(0, &[false, true]).ok()?),
        _ => return None,
    };
    Some(Meaning::Row(action, place?))
}

fn in_viewer(widget: &Viewer, input: &Input) -> Option<Meaning> {
    if input.event() == viewer::KEY {
        let (key, modifiers) = (
            Key::parse(input.text(0).ok()?)?,
            Modifiers::from_bits(input.int(1).ok()?),
        );
        return Some(Meaning::Key(Shortcut { key, modifiers }));
    }
    let pointer = widget.pointer(input).ok()?;
    let event = match input.event() {
        viewer::PRESS => PointerEvent::Press(pointer.button?),
        viewer::RELEASE => PointerEvent::Release(pointer.button?),
        viewer::MOTION => PointerEvent::Motion(pointer.button),
        viewer::WHEEL => PointerEvent::Wheel(input.real(4).ok()?),
        DRAG => PointerEvent::Drag,
        DROP => PointerEvent::Drop,
        _ => return None,
    };
    Some(Meaning::Pointer(event, pointer))
}
