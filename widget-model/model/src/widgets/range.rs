//! Sliders and spinners.
//!
//! The two differ only in their names and their views, so one macro makes them.

use std::ops::RangeInclusive;

use dacapo_target::{Control, Dice};

use crate::{
    Action, Codec, Context, Focusability, Input, Refusal, Sends, Surroundings, Widget, Wording,
};

const SLIDE: &str = "CATDlgSliderModifyNotification";
const SPIN: &str = "CATDlgSpinnerModifyNotification";

/// The values that a slider or spinner takes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Range {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
    /// What an arrow key adds or takes away.
    pub step: f64,
}

impl Range {
    fn new(values: RangeInclusive<f64>) -> Self {
        let (min, max) = values.into_inner();
        Self {
            min,
            max: max.max(min),
            step: 1.0,
        }
    }

    /// The nearest value in the range, to nine decimals, so that 0.1 and 0.2 make 0.3.
    pub fn clamp(self, value: f64) -> f64 {
        let rounded: f64 = format!("{value:.9}").parse().unwrap_or(value);
        // Adding zero turns a negative zero into a plain one.
        (rounded + 0.0).max(self.min).min(self.max)
    }

    fn verify(self, value: f64) -> Result<(), Refusal> {
        if (self.min..=self.max).contains(&value) {
            return Ok(());
        }
        Err(Refusal::new(
            format!("a range that includes {value}"),
            format!("{} to {}", self.min, self.max),
        ))
    }

    /// One of the ends half of the time, since that is where mistakes are.
    fn random_value(self, dice: &mut Dice) -> f64 {
        let all_steps = (self.max - self.min) / self.step;
        let steps = (all_steps * dice.rng.f64()).round();
        let within = self.min + steps * self.step;
        self.clamp(dice.pick(&[self.min, self.max, within, within]))
    }
}

/// The person set the value.
#[derive(Debug)]
#[non_exhaustive]
pub struct ValueChanged {
    /// The new value.
    pub value: f64,
}

/// The setting of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SetValue(pub f64);

/// What the setting of a value is on a widget that does not say.
pub(crate) fn usual_setting(value: f64) -> Input {
    Input::new(SPIN).with(value)
}

macro_rules! range_widget {
    ($(#[$doc:meta])* $widget:ident, $class:literal, $event:ident, $focusability:expr) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $widget {
            range: Range,
            value: f64,
        }

        impl $widget {
            /// One that takes these values, in steps of 1, and starts at `value`.
            pub fn new(values: RangeInclusive<f64>, value: f64) -> Self {
                let range = Range::new(values);
                let value = range.clamp(value);
                Self { range, value }
            }

            /// Sets the step, which must be above 0.
            #[must_use]
            #[track_caller]
            pub fn with_step(mut self, step: f64) -> Self {
                assert!(step > 0.0, "a step must be above 0, and this one is {step}");
                self.range.step = step;
                self
            }

            /// The value.
            pub fn value(&self) -> f64 {
                self.value
            }

            /// Sets the value, or the nearest that it takes.
            pub fn set_value(&mut self, value: f64) {
                self.value = self.range.clamp(value);
            }

            /// The values that it takes.
            #[doc(hidden)]
            pub fn range(&self) -> Range {
                self.range
            }
        }

        impl Sends<ValueChanged> for $widget {}

        impl Codec for $widget {
            type Typed = SetValue;

            fn encode(&self, SetValue(value): SetValue) -> Input {
                Input::new($event).with(value)
            }

            fn decode(&self, input: &Input) -> Result<SetValue, Refusal> {
                input.expect($event)?;
                let value = input.real(0)?;
                self.range.verify(value)?;
                Ok(SetValue(value))
            }
        }

        impl Widget for $widget {
            fn class(&self) -> &'static str {
                $class
            }

            fn focusability_in_window(&self) -> Focusability {
                $focusability
            }

            fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
                let SetValue(value) = self.decode(input)?;
                self.value = value;
                context.notify(ValueChanged { value });
                Ok(())
            }

            fn sentence(wording: &Wording<'_>) -> Option<String> {
                if !wording.is($event) {
                    return None;
                }
                Some(format!("Set {} to {}", wording.subject(), wording.datum(0)))
            }

            fn properties(&self) -> &'static [&'static str] {
                &["value"]
            }

            fn property(&self, name: &str) -> Option<String> {
                (name == "value").then(|| self.value.to_string())
            }

            fn random_inputs(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
                vec![self.encode(SetValue(self.range.random_value(dice)))]
            }

            fn coverage_controls(&self) -> Vec<Control> {
                vec![Control::whole_node()]
            }

            fn input_for(&self, action: Action<'_>) -> Option<Input> {
                match action {
                    Action::SetValue(value) => Some(self.encode(SetValue(value))),
                    _ => None,
                }
            }
        }
    };
}

range_widget! {
    /// A handle to drag along a rail.
    Slider, "CATDlgSlider", SLIDE, Focusability::Control
}
range_widget! {
    /// A number to type, or to step with arrows. Typing notifies when it is committed, and a comma
    /// is a decimal point.
    Spinner, "CATDlgSpinner", SPIN, Focusability::Field
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let inputs = [SetValue(-1.0), SetValue(0.25), SetValue(1.0)];
        assert_round_trips(&Slider::new(-1.0..=1.0, 0.0), &inputs);
        assert_round_trips(&Spinner::new(-1.0..=1.0, 0.0), &inputs);
    }

    #[test]
    fn a_value_out_of_range_is_refused() {
        let slider = Slider::new(0.0..=1.0, 0.0);
        let refusal = Refusal::new("a range that includes 2", "0 to 1");
        assert_eq!(slider.decode(&slider.encode(SetValue(2.0))), Err(refusal));
    }
}
