//! The inputs of the built-in widgets, as functions over their codecs.

use crate::widgets::button::Activate;
use crate::widgets::combo::Choose;
use crate::widgets::dialog::DialogInput;
use crate::widgets::editor::EditorInput;
use crate::widgets::file_chooser::FileChooserInput;
use crate::widgets::range::SetValue;
use crate::widgets::row_input::RowInput;
use crate::widgets::tabs::SelectPage;
use crate::widgets::tree_view::TreeInput;
pub use crate::widgets::viewer::{PointerEvent, ViewerPosition};
use crate::widgets::viewer::{PointerState, ViewerInput};
use crate::widgets::window::WindowInput;
use crate::widgets::*;
use crate::{Action, Codec, Input, Modifiers, Node, Origin, Shortcut, Widget, origin};

macro_rules! inputs {
    ($($name:ident($($argument:ident: $type:ty),*) = $input:expr;)*) => {$(
        /// The input of this name.
        pub fn $name($($argument: $type),*) -> Input {
            $input
        }
    )*};
}

inputs! {
    job_done() = Input::job_done();
    push() = PushButton::new("").encode(Activate);
    activate_item() = MenuItem::new("").encode(Activate);
    choose(combo: &Combo, index: usize) = combo.encode(Choose(index));
    press(button: DialogButton) = DialogInput::Press(button).into();
    edit(text: &str) = EditorInput::Edit(text.into()).into();
    submit(text: &str) = EditorInput::Submit(text.into()).into();
    select_file(path: &str) = FileChooserInput::Select(path.into()).into();
    select_row(list: &List, index: usize, mode: SelectMode) =
        list.encode(RowInput::Select(index, mode));
    activate_row(list: &List, index: usize) = list.encode(RowInput::Activate(index));
    drag_row(list: &List, index: usize) = list.encode(RowInput::Drag(index));
    drop_on_row(list: &List, target: Option<(usize, Placement)>) =
        list.encode(RowInput::Drop(target));
    open_menu() = menu::Open.into();
    answer(answer: Answer) = answer.into();
    slide(value: f64) = Slider::new(0.0..=0.0, 0.0).encode(SetValue(value));
    spin(value: f64) = range::usual_setting(value);
    select_tab(page: &str) = SelectPage(page.into()).into();
    select_branch(tree: &TreeView, id: ItemId, mode: SelectMode) =
        tree.encode(TreeInput::Row(RowInput::Select(id, mode)));
    activate_branch(tree: &TreeView, id: ItemId) =
        tree.encode(TreeInput::Row(RowInput::Activate(id)));
    drag_branch(tree: &TreeView, id: ItemId) = tree.encode(TreeInput::Row(RowInput::Drag(id)));
    drop_on_branch(tree: &TreeView, target: Option<(ItemId, Placement)>) =
        tree.encode(TreeInput::Row(RowInput::Drop(target)));
    expand(tree: &TreeView, item: ItemId, open: bool) =
        tree.encode(TreeInput::Expand { item, open });
    key(keys: Shortcut) = ViewerInput::Key(keys).into();
    pointer(event: PointerEvent, position: ViewerPosition, modifiers: Modifiers) =
        ViewerInput::Pointer(event, PointerState { position, modifiers }).into();
    close_window() = WindowInput::Close.into();
    resize(width: u32, height: u32) = WindowInput::Resize(Some((width, height))).into();
}

/// Whether an event is a resize.
pub fn is_resize(event: &str) -> bool {
    origin(event) == Origin::Resize
}

/// Whether an event only asks for a repaint.
pub fn is_repaint(event: &str) -> bool {
    origin(event) == Origin::Repaint
}

/// A click on the node, if it is a check or radio widget.
pub fn toggle(node: &Node) -> Option<Input> {
    if node.is::<PushButton>() || node.is::<MenuItem>() {
        return None;
    }
    node.widget().input_for(Action::Click)
}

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

/// `None` if the widget is not a built-in one, would refuse the input, or takes it from no pointer
/// or key.
pub fn meaning(node: &Node, input: &Input) -> Option<Meaning> {
    fn read<W: Widget + Codec>(node: &Node, input: &Input) -> Option<W::Typed> {
        node.downcast::<W>()?.decode(input).ok()
    }
    if read::<PushButton>(node, input)
        .or(read::<MenuItem>(node, input))
        .is_some()
    {
        return Some(Meaning::Press);
    }
    let check = read::<CheckButton>(node, input).or(read::<CheckItem>(node, input));
    let radio = read::<RadioButton>(node, input).or(read::<RadioItem>(node, input));
    if let Some(toggle::SetChecked(checked)) = check.or(radio) {
        return Some(Meaning::Check(checked));
    }
    if let Some(DialogInput::Press(button)) = read::<Dialog>(node, input) {
        return Some(Meaning::Button(button));
    }
    if let Some(answer) = read::<MessageBox>(node, input) {
        return Some(Meaning::Answer(answer));
    }
    if let Some(typed) = read::<FileChooser>(node, input) {
        return Some(match typed {
            FileChooserInput::Select(path) => Meaning::File(path.to_string()),
            FileChooserInput::Cancel => Meaning::Button(DialogButton::Cancel),
        });
    }
    if read::<Menu>(node, input)
        .or(read::<ContextMenu>(node, input))
        .is_some()
    {
        return Some(Meaning::OpenMenu);
    }
    if let Some(Choose(index)) = read::<Combo>(node, input) {
        return Some(Meaning::Choose(index));
    }
    if let Some(SelectPage(name)) = read::<Tabs>(node, input) {
        return Some(Meaning::Tab(name.to_string()));
    }
    if let Some(typed) = read::<Editor>(node, input) {
        return Some(match typed {
            EditorInput::Edit(text) => Meaning::Edit(text.to_string()),
            EditorInput::Submit(text) => Meaning::Submit(text.to_string()),
        });
    }
    if let Some(SetValue(value)) = read::<Slider>(node, input).or(read::<Spinner>(node, input)) {
        return Some(Meaning::Number(value));
    }
    if let Some(typed) = read::<List>(node, input) {
        return Some(on_rows(typed, Place::Row));
    }
    if let Some(typed) = read::<TreeView>(node, input) {
        return Some(match typed {
            TreeInput::Row(typed) => on_rows(typed, Place::Item),
            TreeInput::Expand { item, open } => {
                Meaning::Row(RowAction::Expand(open), Place::Item(item))
            }
        });
    }
    let viewer = node.downcast::<Viewer>()?;
    match viewer.decode(input).ok()? {
        ViewerInput::Pointer(event, _) => {
            Some(Meaning::Pointer(event, viewer.pointer(input).ok()?))
        }
        ViewerInput::Key(keys) => Some(Meaning::Key(keys)),
        _ => None,
    }
}

fn on_rows<K>(typed: RowInput<K>, place: fn(K) -> Place) -> Meaning {
    match typed {
        RowInput::Select(row, mode) => Meaning::Row(RowAction::Select(mode), place(row)),
        RowInput::Activate(row) => Meaning::Row(RowAction::Activate, place(row)),
        RowInput::Drag(row) => Meaning::Row(RowAction::Drag, place(row)),
        RowInput::Drop(Some((row, at))) => Meaning::Row(RowAction::Drop(at), place(row)),
        RowInput::Drop(None) => Meaning::Row(RowAction::Drop(Placement::On), Place::End),
    }
}
