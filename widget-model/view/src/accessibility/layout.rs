//! What only iced's widgets know of a window: where things are, and where the caret is.

use std::collections::HashMap;

use iced::Rectangle;
use iced::widget::text_input::cursor::Cursor;

use crate::hit_target::HitTarget;

/// All bounds are in the window's logical pixels, and cut to what scrolling leaves in view.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct WindowLayout {
    pub(super) bounds: HashMap<HitTarget, Rectangle>,
    /// The rows in view, and the next at each end, by which a client can go on.
    pub(super) rows: HashMap<HitTarget, Vec<PlacedRow>>,
    /// That of the field of one line that has the focus.
    pub(super) caret: Option<Cursor>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlacedRow {
    pub(super) index: usize,
    pub(super) bounds: Rectangle,
}
