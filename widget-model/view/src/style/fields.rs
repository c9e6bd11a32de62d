//! How fields of text look.

use iced::Theme;
use iced::widget::text_input::{Status, Style};

use super::containers::outline;
use super::palette::colours;

pub(crate) const FIELD_PADDING: [u16; 2] = [6, 8];

pub(crate) fn field(theme: &Theme, status: Status) -> Style {
    let colours = colours(theme);
    let active = Style {
        background: colours.field.into(),
        border: outline(colours.outline),
        icon: colours.muted,
        placeholder: colours.disabled,
        value: colours.text,
        selection: colours.selection,
    };
    match status {
        Status::Active | Status::Hovered => active,
        Status::Focused { .. } => Style {
            border: outline(colours.accent),
            ..active
        },
        Status::Disabled => Style {
            background: colours.window.into(),
            border: outline(colours.line),
            value: colours.disabled,
            ..active
        },
    }
}
