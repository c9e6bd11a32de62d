use crate::{Context, Icon, Input, Refusal, Sends, Shortcut, Widget};

const PUSH: &str = "CATDlgPushBActivateNotification";
const ACTIVATE_ITEM: &str = "CATDlgMenuIActivateNotification";

/// A click on a push button.
pub fn push() -> Input {
    Input::new(PUSH)
}

/// A click on a menu item, or its shortcut.
pub fn activate_item() -> Input {
    Input::new(ACTIVATE_ITEM)
}

/// The person pressed the button, or chose the menu item.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Activated;

/// A button. In a toolbar, one with an icon shows its caption as a tooltip.
#[derive(Debug)]
pub struct PushButton {
    text: String,
    icon: Option<Icon>,
}

caption!(PushButton);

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

impl Sends<Activated> for PushButton {}

impl Widget for PushButton {
    captioned!("CATDlgPushButton");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input.expect(PUSH).map(|()| context.notify(Activated))
    }
}

/// A command in a menu.
#[derive(Debug)]
pub struct MenuItem {
    text: String,
    icon: Option<Icon>,
    shortcut: Option<Shortcut>,
}

caption!(MenuItem);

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

impl Sends<Activated> for MenuItem {}

impl Widget for MenuItem {
    captioned!("CATDlgPushItem");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        input
            .expect(ACTIVATE_ITEM)
            .map(|()| context.notify(Activated))
    }
}
