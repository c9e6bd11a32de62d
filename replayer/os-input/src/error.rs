//! Why an order could not be carried out.

use x11rb::errors::{ConnectionError, ReplyError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error("no such button")]
    UnknownButton,
    #[error("a character that no US keyboard has")]
    UnknownCharacter,
    #[error("no key is named {0}")]
    UnknownKey(String),
    #[error("the window does not come on screen")]
    WindowNotShown,
    #[error("the place to click is off the screen, or under another window")]
    WindowCovered,
    #[error("the window manager does not pass a click on")]
    ClickKept,
    #[error(transparent)]
    Simulate(#[from] rdev::SimulateError),
    #[error(transparent)]
    Connection(#[from] ConnectionError),
    #[error(transparent)]
    Reply(#[from] ReplyError),
}
