//! Sliders and spinners.

use crate::{Context, Input, Refusal, Sends, Widget};

/// The person set the value.
#[derive(Debug)]
#[non_exhaustive]
pub struct ValueChanged {
    /// The new value.
    pub value: f64,
}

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
    /// The nearest value in the range, to nine decimals, so that 0.1 and 0.2 make 0.3.
    pub fn clamp(self, value: f64) -> f64 {
        let tidy = format!("{value:.9}").parse::<f64>().unwrap_or(value) + 0.0;
        tidy.max(self.min).min(self.max)
    }
}

macro_rules! number {
    ($(#[$doc:meta])* $widget:ident, $class:literal, $event:literal, $input:ident) => {
        /// The setting of a value.
        pub fn $input(value: f64) -> Input {
            Input::new($event).with(value)
        }

        $(#[$doc])*
        #[derive(Debug)]
        pub struct $widget {
            range: Range,
            value: f64,
        }

        impl $widget {
            /// One that takes these values, in steps of 1, and starts at `value`.
            pub fn new(values: std::ops::RangeInclusive<f64>, value: f64) -> Self {
                let range = Range { min: *values.start(), max: values.end().max(*values.start()), step: 1.0 };
                Self { range, value: range.clamp(value) }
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

        impl Widget for $widget {
            fn class(&self) -> &'static str {
                $class
            }

            fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
                input.expect($event)?;
                let (value, Range { min, max, .. }) = (input.real(0)?, self.range);
                if !(min..=max).contains(&value) {
                    return Err(Refusal::new(format!("a range that includes {value}"), format!("{min} to {max}")));
                }
                self.value = value;
                context.notify(ValueChanged { value });
                Ok(())
            }

            fn properties(&self) -> &'static [&'static str] {
                &["value"]
            }

            fn property(&self, name: &str) -> Option<String> {
                (name == "value").then(|| self.value.to_string())
            }
        }
    };
}

number! {
    /// A handle to drag along a rail.
    Slider, "CATDlgSlider", "CATDlgSliderModifyNotification", slide
}
number! {
    /// A number to type, or to step with arrows. Typing notifies when it is committed, and a comma is a decimal point.
    Spinner, "CATDlgSpinner", "CATDlgSpinnerModifyNotification", spin
}
