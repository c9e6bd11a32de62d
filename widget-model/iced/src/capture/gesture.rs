//! A step that takes a person many events: a drag, some typing, or scrolling.
//!
//! The application sees each event as it comes. Its clock stands still and its messages are held
//! until the step ends, so a replay that plays the step at one go comes to the same.

use dacapo_format::iced::{CLICK, DRAG, SCROLL, TYPE};
use dacapo_target::Input;
use iced_program::core::keyboard::Modifiers;
use iced_program::core::mouse::Button;
use iced_program::core::{Point, Vector};

use crate::app::IcedApp;
use crate::input::{Pointer, Spot, number_of, spell_modifiers};
use crate::runtime::Runtime;

/// The pointer may slip by so many pixels during a click.
const SLIP: f32 = 4.0;
/// A step holds at most 4,096 data.
const MOST_SPOTS: usize = 2000;

pub(super) const DURING_DRAG: &str =
    "a key, a second button or the wheel is not recorded while a button is held, and does nothing";

pub(super) enum Gesture {
    Press(Press),
    Typing {
        text: String,
        is_secret: bool,
    },
    /// How far the scrollable now is, from 0 to 1.
    Scrolling {
        fraction: Vector,
    },
}

/// A button that is held.
pub(super) struct Press {
    pub(super) pointer: Pointer,
    pub(super) button: Button,
    pub(super) modifiers: Modifiers,
    /// Where the person pressed, which is not quite where the application was told.
    origin: Point,
    /// Where it was told, and then each place at which the application has had a message.
    spots: Vec<Spot>,
    /// Where the pointer has moved to since, with no message.
    latest: Option<Spot>,
}

impl Press {
    pub(super) fn new(
        pointer: Pointer,
        button: Button,
        modifiers: Modifiers,
        origin: Point,
        start: Spot,
    ) -> Self {
        Self {
            pointer,
            button,
            modifiers,
            origin,
            spots: vec![start],
            latest: None,
        }
    }

    pub(super) fn drag(&mut self, app: &mut IcedApp, point: Point) {
        let is_drag = self.spots.len() > 1 || self.latest.is_some();
        let spot = self.pointer.frame.spot_at(point - self.pointer.shift);
        let is_new = Some(&spot) != self.latest.as_ref().or(self.spots.last());
        if !is_new || self.spots.len() >= MOST_SPOTS {
            return;
        }
        if !is_drag && point.distance(self.origin) <= SLIP {
            return;
        }
        let event = self.pointer.move_to(spot);
        app.with_runtime(|runtime| runtime.send(self.pointer.window, &event));
        if app.has_work() {
            // Before the application runs, which may be its end.
            self.spots.push(spot);
            self.latest = None;
            app.drive(Runtime::settle);
        } else {
            self.latest = Some(spot);
        }
    }

    fn input(&self) -> Input {
        let spots: Vec<&Spot> = self.spots.iter().chain(&self.latest).collect();
        let event = if spots.len() > 1 { DRAG } else { CLICK };
        let button = number_of(self.button).unwrap_or_default();
        let input = Input::new(event).with(button);
        let input = input.with(&*spell_modifiers(self.modifiers));
        if spots == [&self.pointer.frame.default_spot()] {
            return input;
        }
        let add = |input: Input, spot: &Spot| input.with(spot.0).with(spot.1);
        spots.into_iter().fold(input, add)
    }
}

impl Gesture {
    /// The step, as far as it has got.
    pub(super) fn input(&self) -> Input {
        match self {
            Self::Press(press) => press.input(),
            Self::Typing { text, .. } => Input::new(TYPE).with(text.as_str()),
            Self::Scrolling { fraction } => {
                let rounded = |part: f32| (f64::from(part) * 1e5).round() / 1e5;
                let input = Input::new(SCROLL).with(rounded(fraction.x));
                input.with(rounded(fraction.y))
            }
        }
    }
}
