//! The wrapper of iced's two editors, which gives them the ways of a desktop: the clipboard's keys
//! on any layout, the primary selection, and a menu. `widget` reads the events, and `editor` works
//! the editor within.

mod editor;
mod widget;

pub(crate) use editor::FieldText;
pub(crate) use widget::TextField;
