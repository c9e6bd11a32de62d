use super::Resized;
use super::window::{CLOSE, RESIZE, apply_resize};
use crate::{Context, Input, Refusal, Sends, Widget};

/// One of a dialog's standard buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DialogButton {
    /// Sends [`Accepted`]. Enter presses it.
    Ok,
    /// Sends [`Applied`].
    Apply,
    /// Sends [`Dismissed`]. Escape presses it.
    Cancel,
    /// Sends [`Dismissed`]. Escape presses it, if there is no Cancel.
    Close,
    /// Sends [`HelpRequested`].
    Help,
}

impl DialogButton {
    pub(super) fn event(self) -> &'static str {
        match self {
            Self::Ok => "CATDlgDiaOKNotification",
            Self::Apply => "CATDlgDiaAPPLYNotification",
            Self::Cancel => "CATDlgDiaCANCELNotification",
            Self::Close => "CATDlgDiaCLOSENotification",
            Self::Help => "CATDlgDiaHELPNotification",
        }
    }

    fn caption(self) -> String {
        if self == Self::Ok {
            "OK".to_owned()
        } else {
            format!("{self:?}")
        }
    }
}

/// A click on a dialog's button, or on a file chooser's Cancel.
pub fn press(button: DialogButton) -> Input {
    Input::new(button.event())
}

/// The person pressed OK. The dialog is destroyed after the handlers, unless one calls
/// [`keep_open`](crate::Ui::keep_open).
#[derive(Debug)]
#[non_exhaustive]
pub struct Accepted;

/// The person pressed Cancel or Close, or closed the window. The dialog then goes as after [`Accepted`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Dismissed;

/// The person pressed Apply.
#[derive(Debug)]
#[non_exhaustive]
pub struct Applied;

/// The person pressed Help.
#[derive(Debug)]
#[non_exhaustive]
pub struct HelpRequested;

/// A window with a row of standard buttons: OK and Cancel, unless it is given others.
#[derive(Debug)]
pub struct Dialog {
    text: String,
    is_modal: bool,
    buttons: Vec<(DialogButton, String)>,
    size: Option<(u32, u32)>,
}

caption!(Dialog);

impl Dialog {
    /// A dialog that keeps input from the other windows.
    pub fn modal(title: impl Into<String>) -> Self {
        Self {
            is_modal: true,
            ..Self::modeless(title)
        }
    }

    /// A dialog beside which the other windows still work.
    pub fn modeless(title: impl Into<String>) -> Self {
        let dialog = Self {
            text: title.into(),
            is_modal: false,
            buttons: Vec::new(),
            size: None,
        };
        dialog.with_buttons([DialogButton::Ok, DialogButton::Cancel])
    }

    /// Sets the buttons, from left to right.
    #[must_use]
    pub fn with_buttons(self, buttons: impl IntoIterator<Item = DialogButton>) -> Self {
        Self {
            buttons: buttons
                .into_iter()
                .map(|button| (button, button.caption()))
                .collect(),
            ..self
        }
    }

    /// Changes a button's caption.
    #[must_use]
    pub fn with_caption(mut self, button: DialogButton, caption: &str) -> Self {
        self.buttons
            .iter_mut()
            .filter(|(other, _)| *other == button)
            .for_each(|(_, text)| *text = caption.to_owned());
        self
    }

    /// Sets the first size, in logical pixels. By default it is what the contents need.
    #[must_use]
    pub fn with_size(self, width: u32, height: u32) -> Self {
        Self {
            size: Some((width, height)),
            ..self
        }
    }

    /// Whether it keeps input from the other windows.
    pub fn is_modal(&self) -> bool {
        self.is_modal
    }

    /// The buttons, with their captions.
    #[doc(hidden)]
    pub fn buttons(&self) -> impl Iterator<Item = (DialogButton, &str)> {
        self.buttons
            .iter()
            .map(|(button, caption)| (*button, caption.as_str()))
    }

    /// The first size, or that of the last recorded resize.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size
    }
}

impl Sends<Accepted> for Dialog {}
impl Sends<Dismissed> for Dialog {}
impl Sends<Applied> for Dialog {}
impl Sends<HelpRequested> for Dialog {}
impl Sends<Resized> for Dialog {}

impl Widget for Dialog {
    captioned!("CATDlgDialog");

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let mut buttons = self.buttons.iter().map(|(button, _)| *button);
        let button = match input.event() {
            RESIZE => return apply_resize(&mut self.size, input, context),
            CLOSE => DialogButton::Close,
            event => buttons
                .clone()
                .find(|button| button.event() == event)
                .ok_or_else(|| {
                    input.unknown(
                        &buttons
                            .by_ref()
                            .map(DialogButton::event)
                            .chain([RESIZE, CLOSE])
                            .collect::<Vec<_>>(),
                    )
                })?,
        };
        match button {
            DialogButton::Ok => context.notify(Accepted),
            DialogButton::Cancel | DialogButton::Close => context.notify(Dismissed),
            DialogButton::Apply => context.notify(Applied),
            DialogButton::Help => context.notify(HelpRequested),
        }
        if !matches!(button, DialogButton::Apply | DialogButton::Help) {
            context.close();
        }
        Ok(())
    }
}
