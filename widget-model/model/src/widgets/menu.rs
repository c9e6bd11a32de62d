//! Menus, and what holds and groups them. Their items are with the buttons that they are twins of.

use std::any::TypeId;

use dacapo_target::Dice;

use super::caption::{caption_accessors, caption_as_property};
use crate::{Codec, Context, Input, Refusal, Role, Sends, Surroundings, Widget, Wording};

const OPEN: &str = "MenuOpen";

/// The menus along the top of a window.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MenuBar;

impl MenuBar {
    /// An empty bar.
    pub fn new() -> Self {
        Self
    }
}

/// A menu in a bar, or a submenu in another menu.
#[derive(Debug)]
pub struct Menu {
    text: String,
}

impl Menu {
    /// An empty menu with this caption.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

caption_accessors!(Menu);

/// The menu that a right click on its parent opens.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ContextMenu;

impl ContextMenu {
    /// An empty menu.
    pub fn new() -> Self {
        Self
    }
}

/// Menu items that are shown, enabled or cleared together. It has no view of its own.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MenuGroup;

impl MenuGroup {
    /// An empty group.
    pub fn new() -> Self {
        Self
    }
}

/// The menu is about to be shown: its handler may fill it. It is recorded only if something
/// listens.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opening;

impl Sends<Opening> for Menu {}
impl Sends<Opening> for ContextMenu {}

/// The opening of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Open;

impl Open {
    fn decode(input: &Input) -> Result<Self, Refusal> {
        input.expect(OPEN)?;
        Ok(Self)
    }
}

impl From<Open> for Input {
    fn from(_: Open) -> Self {
        Self::new(OPEN)
    }
}

impl Codec for Menu {
    type Typed = Open;

    fn encode(&self, typed: Open) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<Open, Refusal> {
        Open::decode(input)
    }
}

impl Codec for ContextMenu {
    type Typed = Open;

    fn encode(&self, typed: Open) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<Open, Refusal> {
        Open::decode(input)
    }
}

/// The methods of [`Widget`] in which both kinds of menu are alike.
macro_rules! opens_as {
    ($role:expr) => {
        fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
            self.decode(input)?;
            context.notify(Opening);
            Ok(())
        }

        fn sentence(wording: &Wording<'_>) -> Option<String> {
            if !wording.is(OPEN) {
                return None;
            }
            Some(format!("Open the menu {}", wording.subject()))
        }

        fn only_notifies(&self, _: &Input) -> Option<TypeId> {
            Some(TypeId::of::<Opening>())
        }

        fn role_in_tree(&self) -> Role {
            $role
        }

        // It is not among the examples, since coverage counts a menu's items and not the menu.
        fn random_inputs(&self, _: &Surroundings<'_>, _: &mut Dice) -> Vec<Input> {
            vec![self.encode(Open)]
        }

        fn opening_input(&self) -> Option<Input> {
            Some(self.encode(Open))
        }
    };
}

impl Widget for Menu {
    fn class(&self) -> &'static str {
        "CATDlgSubMenu"
    }

    caption_as_property!();

    opens_as!(Role::Menu);
}

impl Widget for ContextMenu {
    fn class(&self) -> &'static str {
        "CATDlgContextualMenu"
    }

    opens_as!(Role::ContextMenu);
}

impl Widget for MenuBar {
    fn class(&self) -> &'static str {
        "CATDlgBarMenu"
    }
}

impl Widget for MenuGroup {
    fn class(&self) -> &'static str {
        "MenuGroup"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_input_comes_back_from_its_record() {
        assert_round_trips(&Menu::new(""), &[Open]);
        assert_round_trips(&ContextMenu::new(), &[Open]);
    }
}
