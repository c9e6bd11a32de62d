//! The dot that is red while input is recorded.

use dacapo_model::{Appearance, Widget};
use dacapo_view::drawn_by;
use dacapo_view::iced::widget::{container, space};
use dacapo_view::iced::{Color, border, color};

const DIAMETER: u32 = 12;
const LIT: Color = color!(0xe03131);
const UNLIT: Color = color!(0x8a919c);

pub(crate) struct Lamp {
    pub(crate) is_lit: bool,
}

impl Widget for Lamp {
    fn class(&self) -> &'static str {
        "Lamp"
    }

    fn appearance(&self) -> Appearance {
        drawn_by(|lamp: &Self| {
            let colour = if lamp.is_lit { LIT } else { UNLIT };
            let disc = container::background(colour).border(border::rounded(DIAMETER / 2));
            container(space())
                .width(DIAMETER)
                .height(DIAMETER)
                .style(move |_| disc)
                .into()
        })
    }
}
