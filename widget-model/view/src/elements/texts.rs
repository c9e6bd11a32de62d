//! Texts, tooltips and one-line fields.

use std::time::Duration;

use iced::widget::text::{self, IntoFragment, Text, Wrapping};
use iced::widget::{container, tooltip};
use iced::{Alignment, Length, Theme};

use crate::hit_target::HitTarget;
use crate::message::{Element, Message};
use crate::style;
use crate::text::line_field::LineField;
use crate::text::stand_ins::{is_right_to_left, shapeable};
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
    ) -> LineField<'a> {
        let on_input = move |text| Message::Typed(target, text);
        LineField::new(placeholder, text).with(|input| {
            input
                .on_input_maybe(self.is_enabled.then_some(on_input))
                .padding(style::FIELD_PADDING)
                .style(style::field)
        })
    }
}

/// Text that wraps. Use this, and never iced's `text`, which some characters crash.
pub(crate) fn words<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    Text::new(shapeable(content.into_fragment()))
}

/// Text that stays on one line.
pub(crate) fn caption<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    words(content).wrapping(Wrapping::None)
}

/// A caption in the middle of a width.
pub(crate) fn centred(content: &str, width: Length) -> Element<'_> {
    // iced's own centring misplaces a right-to-left line.
    if is_right_to_left(content) {
        let centred = container(caption(content)).center_x(width);
        return centred.align_y(Alignment::Center).into();
    }
    caption(content).width(width).center().into()
}

/// Text that matters less.
pub(crate) fn muted<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    words(content).style(|theme: &Theme| text::Style {
        color: Some(style::colours(theme).muted),
    })
}

/// Text that says what is wrong. It may hold a long path, so it breaks anywhere.
pub(crate) fn error_text<'a>(content: impl IntoFragment<'a>) -> Text<'a> {
    words(content)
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
    let tip = container(words(tip).size(style::SMALL_TEXT_SIZE))
        .padding([4, 8])
        .max_width(WIDEST_TOOLTIP)
        .style(style::popup);
    tooltip(content, tip, tooltip::Position::Bottom)
        .gap(2)
        .delay(TOOLTIP_DELAY)
        .into()
}
