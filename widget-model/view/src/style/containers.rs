//! Borders, backgrounds, separators and scroll bars.

use iced::widget::{container, rule, scrollable};
use iced::{Border, Color, Theme, border};

use super::palette::colours;

pub(crate) const RADIUS: f32 = 5.0;

/// A thin, rounded border.
pub(crate) fn outline(colour: Color) -> Border {
    border::rounded(RADIUS).width(1).color(colour)
}

/// The background of the bars around a window's contents.
pub(crate) fn chrome(theme: &Theme) -> container::Style {
    container::background(colours(theme).chrome)
}

/// An open menu, or a tooltip.
pub(crate) fn popup(theme: &Theme) -> container::Style {
    let colours = colours(theme);
    chrome(theme)
        .border(outline(colours.outline))
        .color(colours.text)
}

pub(crate) fn rule(theme: &Theme) -> rule::Style {
    rule::Style {
        color: colours(theme).line,
        ..rule::default(theme)
    }
}

pub(crate) fn scroll_area(theme: &Theme, status: scrollable::Status) -> scrollable::Style {
    let mut style = scrollable::default(theme, status);
    style.vertical_rail.background = None;
    style.vertical_rail.scroller.background = colours(theme).outline.into();
    style.vertical_rail.scroller.border = border::rounded(3);
    style
}
