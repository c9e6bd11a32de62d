use crate::Widget;

/// Text that a person reads.
#[derive(Debug)]
pub struct Label {
    text: String,
    is_heading: bool,
}

caption!(Label);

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

impl Widget for Label {
    captioned!("CATDlgLabel");
}
