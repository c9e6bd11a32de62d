//! Switches.

use super::caption::caption_accessors;
use super::toggle::{SetChecked, Toggled};
use crate::{Action, Codec, Context, Focusability, Input, Refusal, Sends, Widget, Wording};

const EVENT: &str = "SwitchModify";

/// A setting that is on or off, and takes effect at once.
#[derive(Debug)]
pub struct Switch {
    text: String,
    is_checked: bool,
}

impl Switch {
    /// One with this caption, switched off.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_checked: false,
        }
    }

    /// Sets whether it is on at first.
    #[must_use]
    pub fn checked(self, is_checked: bool) -> Self {
        Self { is_checked, ..self }
    }

    /// Whether it is on.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// Switches it on or off.
    pub fn set_checked(&mut self, checked: bool) {
        self.is_checked = checked;
    }

    fn click(&self) -> Input {
        self.encode(SetChecked(!self.is_checked))
    }
}

caption_accessors!(Switch);

impl Sends<Toggled> for Switch {}

/// A record holds the new state and not the click, so a replay ends in that state from either.
impl Codec for Switch {
    type Typed = SetChecked;

    fn encode(&self, SetChecked(checked): SetChecked) -> Input {
        Input::new(EVENT).with(i64::from(checked))
    }

    fn decode(&self, input: &Input) -> Result<SetChecked, Refusal> {
        input.expect(EVENT)?;
        Ok(SetChecked(input.flag(0)?))
    }
}

impl Widget for Switch {
    fn class(&self) -> &'static str {
        "Switch"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
    }

    fn label(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let SetChecked(checked) = self.decode(input)?;
        self.is_checked = checked;
        context.notify(Toggled { checked });
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(EVENT) {
            return None;
        }
        let is_off = wording.rounded(0) == 0.0;
        let state = if is_off { "off" } else { "on" };
        Some(format!("Switch {state} {}", wording.subject()))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["text", "checked"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "text" => Some(self.text.clone()),
            "checked" => Some(self.is_checked.to_string()),
            _ => None,
        }
    }

    fn examples(&self) -> Vec<Input> {
        vec![self.click()]
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        (action == Action::Click).then(|| self.click())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        assert_round_trips(&Switch::new(""), &[SetChecked(false), SetChecked(true)]);
    }

    #[test]
    fn a_click_turns_it_over() {
        let switch = Switch::new("").checked(true);
        assert_eq!(switch.decode(&switch.click()), Ok(SetChecked(false)));
    }
}
