//! How buttons look.

use iced::widget::button::{Status, Style};
use iced::{Border, Color, Theme, border};

use super::containers::{RADIUS, outline};
use super::palette::{Colours, colours};

pub(crate) const BUTTON_PADDING: [u16; 2] = [6, 14];

/// The ways that a button can look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ButtonVariant {
    Plain,
    /// The one that Enter presses.
    Primary,
    /// No background until the pointer is on it.
    Flat,
    /// Flat, and highlighted: a tool that is down, or a menu that is open.
    Selected,
    /// Only its contents, wherever the pointer is.
    Bare,
}

pub(crate) fn button(variant: ButtonVariant) -> impl Fn(&Theme, Status) -> Style {
    move |theme, status| {
        let colours = colours(theme);
        Style {
            background: variant.background(colours, status).map(Into::into),
            text_color: variant.text_colour(colours, status),
            border: variant.border(colours, status),
            ..Style::default()
        }
    }
}

impl ButtonVariant {
    pub(crate) fn plain_or_primary(is_default: bool) -> Self {
        if is_default {
            Self::Primary
        } else {
            Self::Plain
        }
    }

    pub(crate) fn flat_or_selected(is_selected: bool) -> Self {
        if is_selected {
            Self::Selected
        } else {
            Self::Flat
        }
    }

    fn background(self, colours: &Colours, status: Status) -> Option<Color> {
        match self {
            Self::Plain => Some(match status {
                Status::Active => colours.button,
                Status::Hovered => colours.hover,
                Status::Pressed => colours.selection,
                Status::Disabled => colours.window,
            }),
            Self::Primary => Some(match status {
                Status::Active => colours.accent,
                Status::Hovered | Status::Pressed => colours.accent.scale_alpha(0.85),
                Status::Disabled => colours.window,
            }),
            Self::Flat => match status {
                Status::Active | Status::Disabled => None,
                Status::Hovered => Some(colours.hover),
                Status::Pressed => Some(colours.selection),
            },
            Self::Selected if status == Status::Disabled => Some(colours.hover),
            Self::Selected => Some(colours.selection),
            Self::Bare => None,
        }
    }

    fn text_colour(self, colours: &Colours, status: Status) -> Color {
        if status == Status::Disabled {
            colours.disabled
        } else if self == Self::Primary {
            colours.on_accent
        } else {
            colours.text
        }
    }

    fn border(self, colours: &Colours, status: Status) -> Border {
        match self {
            Self::Plain | Self::Primary if status == Status::Disabled => outline(colours.line),
            Self::Plain => outline(colours.outline),
            _ => border::rounded(RADIUS),
        }
    }
}
