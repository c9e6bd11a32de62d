//! What a person could do to each node, for `mkodt --explore`.

use dacapo_format::iced::{CLICK, CLOSE, KEY, RECEIVE, TYPE};
use dacapo_target::{Content, Dice, Explorable, Input, Move};

use crate::app::{IcedApp, Node};
use crate::input::{receipt_input, receipt_of};
use crate::scene::Kind;

/// A message is delivered so many times as often as a button is clicked, or they would pile up.
const MESSAGE_SHARE: f64 = 50.0;
/// That of a text that shows no sign of taking a click. A `mouse_area` shows none.
const UNLIKELY_SHARE: f64 = 0.02;
/// To learn whether one widget takes a click, iced goes through all. So in a window with more than
/// these, all count as likely.
const MOST_PROBED: usize = 500;
/// Closing the last window ends the run.
const CLOSE_SHARE: f64 = 0.01;
/// Each character is a key, with an update and a layout. A very long text would pass for a hang.
const LONGEST_TYPING: usize = 40;
const KEYS: [&str; 6] = ["Enter", "Escape", "Tab", "Backspace", "ArrowDown", "Ctrl+a"];

fn with_share(input: Input, share: f64) -> Move {
    Move {
        share,
        ..Move::from(input)
    }
}

fn typing(text: &str) -> Input {
    let start: String = text.chars().take(LONGEST_TYPING).collect();
    Input::new(TYPE).with(&*start)
}

impl Explorable for IcedApp {
    fn moves(&self, node: Node, dice: &mut Dice) -> Vec<Move> {
        let ready = self.with_runtime(|runtime| runtime.ready());
        let ready = ready.unwrap_or_default();
        // No person is quick enough to get in before such a message.
        let immediate = ready.iter().find(|it| it.is_immediate);
        let Some((window, part)) = self.locate(node) else {
            let next = immediate.or(ready.first());
            let inputs = next.map(|it| receipt_input(&it.receipt)).into_iter();
            return inputs.map(|it| with_share(it, MESSAGE_SHARE)).collect();
        };
        if immediate.is_some() {
            return Vec::new();
        }
        let Some(widget) = window.scene.widget(part) else {
            let key = Input::new(KEY).with(dice.pick(&KEYS));
            return vec![key.into(), with_share(Input::new(CLOSE), CLOSE_SHARE)];
        };
        let is_crowded = window.scene.widgets.len() > MOST_PROBED;
        let is_likely = is_crowded || self.is_clickable(window, part) == Some(true);
        let share = if is_likely { 1.0 } else { UNLIKELY_SHARE };
        let click = Input::new(CLICK).with(1).with("");
        let input = match widget.kind {
            Kind::Scrollable | Kind::Group | Kind::ProgressBar => return Vec::new(),
            Kind::Field if widget.is_secret => {
                Input::new(TYPE).with(&*dice.line(Content::Secret, &widget.name))
            }
            Kind::Field => typing(&dice.line(Content::Plain, &widget.name)),
            Kind::Editor => typing(&dice.lines()),
            Kind::Slider => click.with(dice.rng.f64()).with(dice.rng.f64()),
            Kind::Canvas => {
                let x = dice.rng.f64() * f64::from(widget.bounds.width);
                let y = dice.rng.f64() * f64::from(widget.bounds.height);
                click.with(x.floor()).with(y.floor())
            }
            _ => click,
        };
        vec![with_share(input, share)]
    }

    /// An application may only end once it has had a message or two.
    fn is_closing(&self, _node: Node, input: &Input) -> bool {
        [CLOSE, RECEIVE].contains(&input.event())
    }

    /// The pause before a move may have cancelled the subscription that brought its message.
    fn ignores(&self, _node: Node, input: &Input) -> bool {
        if input.event() != RECEIVE {
            return false;
        }
        let ready = self.with_runtime(|runtime| runtime.ready());
        let mut ready = ready.into_iter().flatten();
        !ready.any(|it| receipt_of(input).is_ok_and(|wanted| wanted == it.receipt))
    }
}
