//! Labels.

use super::caption::{caption_accessors, caption_as_property};
use crate::Widget;

/// Text that a person reads.
#[derive(Debug)]
pub struct Label {
    text: String,
    is_heading: bool,
}

impl Label {
    /// A label with this text, which wraps when it lacks room.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_heading: false,
        }
    }

    /// A label in larger type.
    pub fn heading(text: impl Into<String>) -> Self {
        Self {
            is_heading: true,
            ..Self::new(text)
        }
    }

    /// Whether it is in larger type.
    #[doc(hidden)]
    pub fn is_heading(&self) -> bool {
        self.is_heading
    }
}

caption_accessors!(Label);

impl Widget for Label {
    fn class(&self) -> &'static str {
        "CATDlgLabel"
    }

    caption_as_property!();
}
