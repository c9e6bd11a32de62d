//! Push buttons, and their twins in menus.

use super::caption::{caption_accessors, caption_as_property};
use crate::{
    Action, Codec, Context, Focusability, Icon, Input, Refusal, Sends, Shortcut, Widget, Wording,
};

const PUSH: &str = "CATDlgPushBActivateNotification";
const ACTIVATE_ITEM: &str = "CATDlgMenuIActivateNotification";

/// A button. In a toolbar, one with an icon shows its caption as a tooltip.
#[derive(Debug)]
pub struct PushButton {
    text: String,
    icon: Option<Icon>,
}

impl PushButton {
    /// A button with this caption.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            icon: None,
        }
    }

    /// Adds an icon.
    #[must_use]
    pub fn with_icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// The icon.
    pub fn icon(&self) -> Option<Icon> {
        self.icon
    }
}

caption_accessors!(PushButton);

/// A command in a menu.
#[derive(Debug)]
pub struct MenuItem {
    text: String,
    icon: Option<Icon>,
    shortcut: Option<Shortcut>,
}

impl MenuItem {
    /// An item with this caption.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            icon: None,
            shortcut: None,
        }
    }

    /// Adds an icon.
    #[must_use]
    pub fn with_icon(self, icon: Icon) -> Self {
        Self {
            icon: Some(icon),
            ..self
        }
    }

    /// Adds a shortcut. Using it is recorded as choosing the item, so it replays on any keyboard.
    #[must_use]
    pub fn with_shortcut(self, shortcut: Shortcut) -> Self {
        Self {
            shortcut: Some(shortcut),
            ..self
        }
    }

    /// The icon.
    pub fn icon(&self) -> Option<Icon> {
        self.icon
    }

    /// The shortcut.
    pub fn shortcut(&self) -> Option<Shortcut> {
        self.shortcut
    }
}

caption_accessors!(MenuItem);

/// The person pressed the button, or chose the menu item.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Activated;

impl Sends<Activated> for PushButton {}
impl Sends<Activated> for MenuItem {}

/// A click on the button or the item, or its shortcut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activate;

impl Codec for PushButton {
    type Typed = Activate;

    fn encode(&self, _: Activate) -> Input {
        Input::new(PUSH)
    }

    fn decode(&self, input: &Input) -> Result<Activate, Refusal> {
        input.expect(PUSH)?;
        Ok(Activate)
    }
}

impl Codec for MenuItem {
    type Typed = Activate;

    fn encode(&self, _: Activate) -> Input {
        Input::new(ACTIVATE_ITEM)
    }

    fn decode(&self, input: &Input) -> Result<Activate, Refusal> {
        input.expect(ACTIVATE_ITEM)?;
        Ok(Activate)
    }
}

/// What a click is on a widget that does not say.
pub(crate) fn usual_click() -> Input {
    Input::new(PUSH)
}

impl Widget for PushButton {
    fn class(&self) -> &'static str {
        "CATDlgPushButton"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
    }

    caption_as_property!();

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        self.decode(input)?;
        context.notify(Activated);
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(PUSH) {
            return None;
        }
        Some(format!("Push {}", wording.subject()))
    }

    fn examples(&self) -> Vec<Input> {
        vec![self.encode(Activate)]
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        (action == Action::Click).then(|| self.encode(Activate))
    }
}

impl Widget for MenuItem {
    fn class(&self) -> &'static str {
        "CATDlgPushItem"
    }

    caption_as_property!();

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        self.decode(input)?;
        context.notify(Activated);
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(ACTIVATE_ITEM) {
            return None;
        }
        Some(format!("Choose {}", wording.subject()))
    }

    fn examples(&self) -> Vec<Input> {
        vec![self.encode(Activate)]
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        (action == Action::Click).then(|| self.encode(Activate))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        assert_round_trips(&PushButton::new(""), &[Activate]);
        assert_round_trips(&MenuItem::new(""), &[Activate]);
    }
}
