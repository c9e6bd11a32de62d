//! All that a survey has found of one box.

use compact_str::CompactString;
use iced_program::core::{Rectangle, mouse};

use super::text::DrawnText;

/// What most boxes have. Each step fills one for every box, so it is kept small.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) is_container: bool,
    pub(super) is_scrollable: bool,
    pub(super) is_canvas: bool,
    /// Whether it has painted its background.
    pub(super) is_filled: bool,
    /// The pointer's shape at its centre. It is only asked of an overlay that reports nothing.
    pub(super) shape: mouse::Interaction,
    /// `None` unless it can have the focus.
    pub(super) is_focused: Option<bool>,
    /// A text or a check box reports its text.
    pub(super) reported: Option<CompactString>,
    details: Option<Box<Details>>,
}

/// What a container or a plain text lacks.
#[derive(Default)]
pub(super) struct Details {
    pub(super) id: Option<String>,
    /// Where the state of its text input is, which tells it from the others in the widget tree.
    pub(super) field_address: Option<usize>,
    /// A text that it has laid out and drawn, unless it has reported one.
    pub(super) drawn: Option<Box<DrawnText>>,
    /// Texts that it has drawn with no layout, as a pick list and a menu do.
    pub(super) captions: Vec<Caption>,
    /// From the box's own corner. A container's are left out.
    pub(super) quads: Vec<Rectangle>,
    /// The name of its picture's file, or else empty.
    pub(super) image: Option<String>,
}

pub(super) struct Caption {
    pub(super) text: String,
    /// Only a menu's options have no width to fit in.
    pub(super) is_option: bool,
}

static NO_DETAILS: Details = Details {
    id: None,
    field_address: None,
    drawn: None,
    captions: Vec::new(),
    quads: Vec::new(),
    image: None,
};

impl Marks {
    pub(super) fn details(&self) -> &Details {
        self.details.as_deref().unwrap_or(&NO_DETAILS)
    }

    pub(super) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub(super) fn take_drawn(&mut self) -> Option<Box<DrawnText>> {
        self.details.as_mut()?.drawn.take()
    }

    /// The text that it has reported, or else drawn.
    pub(super) fn text_mut(&mut self) -> Option<&mut CompactString> {
        let drawn = self.details.as_mut().and_then(|it| it.drawn.as_mut());
        self.reported.as_mut().or(drawn.map(|it| &mut it.content))
    }
}
