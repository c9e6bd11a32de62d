//! A widget of the application's own, made from iced's buttons.

use dacapo::custom::iced::Element;
use dacapo::custom::iced::widget::{Row, button, text};
use dacapo::custom::{
    Appearance, Context, Input, Refusal, Sends, Widget, Wording, drawn_and_aimed_by,
};

/// The one event that it takes. Records hold this name.
const RATE: &str = "Rate";
const MAX_STARS: i64 = 5;

/// A rating from 0 to 5.
#[derive(Default)]
pub struct Stars(i64);

/// The person gave this rating.
pub struct Rated(pub i64);

impl Sends<Rated> for Stars {}

impl Widget for Stars {
    fn class(&self) -> &'static str {
        "Stars"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(RATE)?;
        let stars = input.int(0)?;
        // A record may have been edited, so an input is checked as any from outside is.
        if !(1..=MAX_STARS).contains(&stars) {
            return Err(Refusal::new(
                format!("a rating of {stars}"),
                format!("only 1 to {MAX_STARS}"),
            ));
        }
        self.0 = stars;
        context.notify(Rated(stars));
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(RATE) {
            return None;
        }
        let stars = wording.datum(0);
        Some(format!("Give {stars} stars in {}", wording.subject()))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["value"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "value").then(|| self.0.to_string())
    }

    fn examples(&self) -> Vec<Input> {
        (1..=MAX_STARS).map(rate).collect()
    }

    fn appearance(&self) -> Appearance {
        drawn_and_aimed_by(view, aim)
    }
}

fn rate(stars: i64) -> Input {
    Input::new(RATE).with(stars)
}

/// Its messages are inputs, so a click and a replay both arrive at `apply`.
fn view(stars: &Stars) -> Element<'_, Input> {
    let buttons = (1..=MAX_STARS).map(|number| {
        let style = if number <= stars.0 {
            button::primary
        } else {
            button::subtle
        };
        button(text(number).center())
            .width(36)
            .style(style)
            .on_press(rate(number))
            .into()
    });
    Row::with_children(buttons).spacing(2).into()
}

/// Where to click for an input, in shares of the width and the height: the middle of its button.
fn aim(_: &Stars, input: &Input) -> Option<(f32, f32)> {
    let number = input.int(0).ok()? as f32;
    Some(((number - 0.5) / MAX_STARS as f32, 0.5))
}
