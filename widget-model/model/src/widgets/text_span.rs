//! The pieces of a label's text.

/// A stretch of a [`Label`](super::Label)'s text that has one style, and may be a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextSpan {
    text: String,
    style: TextStyle,
    key: Option<String>,
}

/// How a span looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub struct TextStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck_out: bool,
    pub tone: TextTone,
}

/// A text's colour, by its meaning. The theme says which colour that is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextTone {
    /// That of other text.
    #[default]
    Plain,
    /// It matters less.
    Muted,
    /// It stands out.
    Accent,
    /// It needs attention.
    Warning,
    /// Something is wrong.
    Danger,
    /// All is well.
    Success,
}

impl TextSpan {
    /// Plain text.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            style: TextStyle::default(),
            key: None,
        }
    }

    /// A link. Records hold its key, so its text can be reworded or translated.
    ///
    /// The spans of a label that have the same key are one link.
    pub fn link(key: impl Into<String>, text: impl Into<String>) -> Self {
        let span = Self {
            key: Some(key.into()),
            ..Self::new(text)
        };
        span.underlined().with_tone(TextTone::Accent)
    }

    /// Makes it heavier.
    #[must_use]
    pub fn bold(mut self) -> Self {
        self.style.is_bold = true;
        self
    }

    /// Slants it.
    #[must_use]
    pub fn italic(mut self) -> Self {
        self.style.is_italic = true;
        self
    }

    /// Draws a line below it.
    #[must_use]
    pub fn underlined(mut self) -> Self {
        self.style.is_underlined = true;
        self
    }

    /// Draws a line through it.
    #[must_use]
    pub fn struck_out(mut self) -> Self {
        self.style.is_struck_out = true;
        self
    }

    /// Sets its colour.
    #[must_use]
    pub fn with_tone(mut self, tone: TextTone) -> Self {
        self.style.tone = tone;
        self
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its key, if it is a link.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// How it looks.
    #[doc(hidden)]
    pub fn style(&self) -> TextStyle {
        self.style
    }
}
