//! The dot that is red while input is recorded.

use dacapo_model::{Appearance, Widget};
use dacapo_view::drawn_by;
use dacapo_view::iced::widget::{container, space};
use dacapo_view::iced::{border, color};

pub(super) struct Lamp {
    pub(super) is_lit: bool,
}

impl Widget for Lamp {
    fn class(&self) -> &'static str {
        "Lamp"
    }

    fn appearance(&self) -> Appearance {
        drawn_by(|lamp: &Self| {
            let colour = if lamp.is_lit {
                color!(0xe03131)
            } else {
                color!(0x8a919c)
            };
            container(space())
                .width(12)
                .height(12)
                .style(move |_| container::background(colour).border(border::rounded(6)))
                .into()
        })
    }
}
