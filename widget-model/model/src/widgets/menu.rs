use std::any::TypeId;

use crate::{Context, Input, Refusal, Sends, Widget};

const OPEN: &str = "MenuOpen";

/// The opening of a menu.
pub fn open_menu() -> Input {
    Input::new(OPEN)
}

/// The menu is about to be shown: its handler may fill it. It is recorded only if something listens.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opening;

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

impl Widget for MenuBar {
    fn class(&self) -> &'static str {
        "CATDlgBarMenu"
    }
}

/// A menu in a bar, or a submenu in another menu.
#[derive(Debug)]
pub struct Menu {
    text: String,
}

caption!(Menu);

impl Menu {
    /// An empty menu with this caption.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

impl Sends<Opening> for Menu {}

impl Widget for Menu {
    captioned!("CATDlgSubMenu");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(OPEN).map(|()| context.notify(Opening))
    }

    fn only_notifies(&self, _: &Input) -> Option<TypeId> {
        Some(TypeId::of::<Opening>())
    }
}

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

impl Sends<Opening> for ContextMenu {}

impl Widget for ContextMenu {
    fn class(&self) -> &'static str {
        "CATDlgContextualMenu"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(OPEN).map(|()| context.notify(Opening))
    }

    fn only_notifies(&self, _: &Input) -> Option<TypeId> {
        Some(TypeId::of::<Opening>())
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

impl Widget for MenuGroup {
    fn class(&self) -> &'static str {
        "MenuGroup"
    }
}
