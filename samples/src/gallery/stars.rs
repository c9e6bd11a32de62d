//! A widget of the application's own, made from iced's buttons.

use dacapo::custom::iced::widget::{Row, button, text};
use dacapo::custom::{Appearance, Context, Input, Refusal, Sends, Widget, drawn_and_aimed_by};

const RATE: &str = "Rate";
const MOST: i64 = 5;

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
        if !(1..=MOST).contains(&stars) {
            return Err(Refusal::new(
                format!("a rating of {stars}"),
                format!("only 1 to {MOST}"),
            ));
        }
        self.0 = stars;
        context.notify(Rated(stars));
        Ok(())
    }

    fn properties(&self) -> &'static [&'static str] {
        &["value"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "value").then(|| self.0.to_string())
    }

    fn examples(&self) -> Vec<Input> {
        (1..=MOST)
            .map(|number| Input::new(RATE).with(number))
            .collect()
    }

    fn appearance(&self) -> Appearance {
        drawn_and_aimed_by(
            |stars: &Self| {
                let buttons = (1..=MOST).map(|number| {
                    let look = if number <= stars.0 {
                        button::primary
                    } else {
                        button::subtle
                    };
                    button(text(number).center())
                        .width(36)
                        .style(look)
                        .on_press(Input::new(RATE).with(number))
                        .into()
                });
                Row::with_children(buttons).spacing(2).into()
            },
            |_, input| Some(((input.int(0).ok()? as f32 - 0.5) / MOST as f32, 0.5)),
        )
    }
}
