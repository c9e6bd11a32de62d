//! A widget, as far as it can be told from outside.

use compact_str::CompactString;
use iced_program::core::Rectangle;

use super::boxes::BoxId;
use super::text::DrawnText;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A button is known by its text, and a click on that reaches it.
    Text,
    Image,
    Canvas,
    /// A check box, a radio button or a toggler.
    Toggle,
    /// A text input or a combo box.
    Field,
    Editor,
    PickList,
    /// A line of an open menu.
    Option,
    Slider,
    ProgressBar,
    Scrollable,
    /// A container that has an id.
    Group,
}

impl Kind {
    /// The class that a record keeps.
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Text => "IcedText",
            Self::Image => "IcedImage",
            Self::Canvas => "IcedCanvas",
            Self::Toggle => "IcedToggle",
            Self::Field => "IcedField",
            Self::Editor => "IcedEditor",
            Self::PickList => "IcedPickList",
            Self::Option => "IcedOption",
            Self::Slider => "IcedSlider",
            Self::ProgressBar => "IcedProgressBar",
            Self::Scrollable => "IcedScrollable",
            Self::Group => "IcedGroup",
        }
    }

    /// What one with no label of its own is called.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Image => "image",
            Self::Canvas => "canvas",
            Self::Toggle => "toggle",
            Self::Field => "field",
            Self::Editor => "editor",
            Self::PickList => "list",
            Self::Option => "option",
            Self::Slider => "slider",
            Self::ProgressBar => "progress",
            Self::Scrollable => "scrollable",
            Self::Group => "group",
        }
    }

    /// The property that holds its value.
    pub(crate) fn property(self) -> Option<&'static str> {
        match self {
            Self::Text | Self::Field | Self::Editor => Some("text"),
            Self::Toggle => Some("checked"),
            Self::PickList => Some("selection"),
            Self::Slider | Self::ProgressBar => Some("percent"),
            _ => None,
        }
    }

    pub(crate) fn takes_text(self) -> bool {
        matches!(self, Self::Field | Self::Editor)
    }

    /// Whether other widgets are within it.
    pub(crate) fn is_container(self) -> bool {
        matches!(self, Self::Scrollable | Self::Group)
    }
}

/// Where a widget's name comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Id,
    /// Its text, its label or its placeholder.
    Label,
    NearbyText,
    /// Nothing but its kind.
    Kind,
}

pub(crate) struct Widget {
    pub(crate) kind: Kind,
    pub(crate) layout_box: BoxId,
    /// In the window, with nothing scrolled.
    pub(crate) bounds: Rectangle,
    /// Others may have the same. Each step names every widget anew, so a short one is not allocated.
    pub(crate) name: CompactString,
    pub(crate) naming: Naming,
    /// That of its [property](Kind::property). `None` for a text that is just its name.
    pub(crate) value: Option<String>,
    pub(crate) is_focused: bool,
    /// Whether it is known to be for a password.
    pub(crate) is_secret: bool,
    /// That of a field, an editor or a rich text.
    pub(crate) text: Option<Box<DrawnText>>,
}

impl Widget {
    pub(crate) fn value(&self) -> &str {
        self.value.as_deref().unwrap_or(&self.name)
    }
}
