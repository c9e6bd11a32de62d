//! Texts, tooltips and one-line fields.

use std::time::Duration;

use iced::Theme;
use iced::widget::text::{self, IntoFragment, Text, Wrapping};
use iced::widget::{TextInput, container, text_input, tooltip};

use crate::hit_target::HitTarget;
use crate::message::{Element, Message};
use crate::style;
use crate::widget_view::ElementContext;

const TOOLTIP_DELAY: Duration = Duration::from_millis(600);
const WIDEST_TOOLTIP: f32 = 360.0;

impl<'a> ElementContext<'a> {
    /// A field whose changes go to its widget's `on_typed`. It has yet to be wrapped as a `field`.
    pub(crate) fn text_input(
        self,
        target: HitTarget,
        placeholder: &str,
        text: &str,
    ) -> TextInput<'a, Message> {
        let on_input = move |text| Message::Typed(target, text);
        text_input(placeholder, text)
            .on_input_maybe(self.is_enabled.then_some(on_input))
            .padding(style::FIELD_PADDING)
            .style(style::field)
    }
}

/// Text that stays on one line.
pub(crate) fn caption<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    Text::new(content).wrapping(Wrapping::None)
}

/// Text that matters less.
pub(crate) fn muted<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    Text::new(content).style(|theme: &Theme| text::Style {
        color: Some(style::colours(theme).muted),
    })
}

/// Text that says what is wrong. It may hold a long path, so it breaks anywhere.
pub(crate) fn error_text<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    Text::new(content)
        .size(style::SMALL_TEXT_SIZE)
        .wrapping(Wrapping::WordOrGlyph)
        .style(|theme: &Theme| text::Style {
            color: Some(style::colours(theme).danger),
        })
}

pub(super) fn with_tooltip<'a>(
    content: impl Into<Element<'a>>,
    tip: impl IntoFragment<'a>,
) -> Element<'a> {
    let tip = container(Text::new(tip).size(style::SMALL_TEXT_SIZE))
        .padding([4, 8])
        .max_width(WIDEST_TOOLTIP)
        .style(style::popup);
    tooltip(content, tip, tooltip::Position::Bottom)
        .gap(2)
        .delay(TOOLTIP_DELAY)
        .into()
}
