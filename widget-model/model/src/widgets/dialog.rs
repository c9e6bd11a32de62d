//! Dialogs.

use dacapo_target::{Control, Dice};

use super::button::PushButton;
use super::caption::{caption_accessors, caption_as_property};
use super::window::{Resized, WindowInput};
use crate::{
    Codec, Context, Handle, Input, NodeId, Refusal, Role, Sends, Surroundings, Ui, Widget, Wording,
};

/// One of a dialog's standard buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DialogButton {
    /// Sends [`Accepted`]. Enter presses it, unless the dialog has another default.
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

    pub(super) fn control(self) -> Control {
        Control::button(&format!("{self:?}"), self.event())
    }

    fn caption(self) -> String {
        if self == Self::Ok {
            "OK".to_owned()
        } else {
            format!("{self:?}")
        }
    }
}

/// A window with a row of standard buttons: OK and Cancel, unless it is given others.
/// [`Ui::add_dialog_button`] adds buttons of its own.
#[derive(Debug)]
pub struct Dialog {
    text: String,
    is_modal: bool,
    buttons: Vec<(DialogButton, String)>,
    own_buttons: Vec<NodeId>,
    default: Option<DefaultButton>,
    size: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug)]
enum DefaultButton {
    Standard(DialogButton),
    Own(NodeId),
}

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
            own_buttons: Vec::new(),
            default: Some(DefaultButton::Standard(DialogButton::Ok)),
            size: None,
        };
        dialog.with_buttons([DialogButton::Ok, DialogButton::Cancel])
    }

    /// Sets the buttons, from left to right.
    #[must_use]
    pub fn with_buttons(self, buttons: impl IntoIterator<Item = DialogButton>) -> Self {
        let captioned = buttons.into_iter().map(|button| (button, button.caption()));
        Self {
            buttons: captioned.collect(),
            ..self
        }
    }

    /// Changes a button's caption.
    #[must_use]
    pub fn with_caption(mut self, button: DialogButton, caption: &str) -> Self {
        for (own, text) in &mut self.buttons {
            if *own == button {
                caption.clone_into(text);
            }
        }
        self
    }

    /// Sets the button that Enter presses, which is OK at first. With `None`, or with a button that
    /// the dialog lacks, there is none.
    #[must_use]
    pub fn with_default(mut self, button: impl Into<Option<DialogButton>>) -> Self {
        self.set_default(button);
        self
    }

    /// The same as [`with_default`](Self::with_default), for a dialog that is in the tree.
    pub fn set_default(&mut self, button: impl Into<Option<DialogButton>>) {
        self.default = button.into().map(DefaultButton::Standard);
    }

    /// Makes Enter press one of its own buttons, while that is shown and enabled.
    ///
    /// # Panics
    ///
    /// If [`Ui::add_dialog_button`] did not add the button to this dialog.
    #[track_caller]
    pub fn set_own_default(&mut self, button: Handle<PushButton>) {
        assert!(
            self.own_buttons.contains(&button.id()),
            "the default of the dialog {:?} must be a button that `add_dialog_button` added to it",
            self.text
        );
        self.default = Some(DefaultButton::Own(button.id()));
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

    /// The standard button that Enter presses.
    #[doc(hidden)]
    pub fn default_button(&self) -> Option<DialogButton> {
        match self.default? {
            DefaultButton::Standard(button) => Some(button),
            DefaultButton::Own(_) => None,
        }
    }

    /// The children that are in its row of buttons. Some may have been destroyed.
    #[doc(hidden)]
    pub fn own_buttons(&self) -> &[NodeId] {
        &self.own_buttons
    }

    /// The node that Enter presses. It may have been destroyed.
    #[doc(hidden)]
    pub fn own_default(&self) -> Option<NodeId> {
        match self.default? {
            DefaultButton::Standard(_) => None,
            DefaultButton::Own(node) => Some(node),
        }
    }

    /// The first size, or that of the last recorded resize.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.size
    }
}

caption_accessors!(Dialog);

/// The person pressed OK. The dialog is destroyed after the handlers, unless one calls
/// [`keep_open`](crate::Ui::keep_open).
#[derive(Debug)]
#[non_exhaustive]
pub struct Accepted;

/// The person pressed Cancel or Close, or closed the window. The dialog then goes as after
/// [`Accepted`].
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

impl Sends<Accepted> for Dialog {}
impl Sends<Dismissed> for Dialog {}
impl Sends<Applied> for Dialog {}
impl Sends<HelpRequested> for Dialog {}
impl Sends<Resized> for Dialog {}

/// What a person does to a dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogInput {
    /// A click on one of its standard buttons.
    Press(DialogButton),
    /// Something done to its frame.
    Window(WindowInput),
}

impl From<DialogInput> for Input {
    fn from(typed: DialogInput) -> Self {
        match typed {
            DialogInput::Press(button) => Self::new(button.event()),
            DialogInput::Window(typed) => typed.into(),
        }
    }
}

impl Codec for Dialog {
    type Typed = DialogInput;

    fn encode(&self, typed: DialogInput) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<DialogInput, Refusal> {
        if WindowInput::EVENTS.contains(&input.event()) {
            return WindowInput::decode(input).map(DialogInput::Window);
        }
        for (button, _) in self.buttons() {
            if button.event() == input.event() {
                return Ok(DialogInput::Press(button));
            }
        }
        let mut known: Vec<&str> = self.buttons().map(|(button, _)| button.event()).collect();
        known.extend(WindowInput::EVENTS);
        Err(input.unknown(&known))
    }
}

impl Widget for Dialog {
    fn class(&self) -> &'static str {
        "CATDlgDialog"
    }

    caption_as_property!();

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            DialogInput::Press(DialogButton::Ok) => {
                context.notify(Accepted);
                context.close();
            }
            DialogInput::Press(DialogButton::Cancel | DialogButton::Close)
            | DialogInput::Window(WindowInput::Close) => {
                context.notify(Dismissed);
                context.close();
            }
            DialogInput::Press(DialogButton::Apply) => context.notify(Applied),
            DialogInput::Press(DialogButton::Help) => context.notify(HelpRequested),
            DialogInput::Window(WindowInput::Resize(size)) => {
                self.size = size.or(self.size);
                context.notify(Resized);
            }
        }
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        // The name is read from the event, so that a button which is not among ours is worded too.
        let button = wording.short_event().strip_prefix("Dia")?;
        if !button.chars().all(|letter| letter.is_ascii_uppercase()) {
            return None;
        }
        Some(format!("Press {button} in {}", wording.subject()))
    }

    fn role_in_tree(&self) -> Role {
        Role::Dialog {
            is_modal: self.is_modal,
        }
    }

    fn children_laid_out_last(&self) -> &[NodeId] {
        &self.own_buttons
    }

    fn random_inputs(&self, _: &Surroundings<'_>, _: &mut Dice) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (button, _) in self.buttons() {
            inputs.push(self.encode(DialogInput::Press(button)));
        }
        inputs.push(self.encode(DialogInput::Window(WindowInput::Close)));
        inputs
    }

    fn is_closing_input(&self, input: &Input) -> bool {
        self.decode(input) == Ok(DialogInput::Window(WindowInput::Close))
    }

    fn coverage_controls(&self) -> Vec<Control> {
        self.buttons().map(|(button, _)| button.control()).collect()
    }
}

impl<S: 'static> Ui<S> {
    /// Adds a button to a dialog's row, before the standard ones. It is a child like any other, so
    /// it can be disabled or hidden, and it closes the dialog only if its handler destroys that.
    #[track_caller]
    pub fn add_dialog_button(
        &mut self,
        dialog: Handle<Dialog>,
        name: &str,
        caption: impl Into<String>,
    ) -> Handle<PushButton> {
        let button = self.add(dialog, name, PushButton::new(caption));
        self[dialog].own_buttons.push(button.id());
        button
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        use DialogButton::{Apply, Cancel, Close, Help, Ok};
        let buttons = [Ok, Apply, Cancel, Close, Help];
        let dialog = Dialog::modal("").with_buttons(buttons);
        assert_round_trips(&dialog, &buttons.map(DialogInput::Press));
        let of_frame = [WindowInput::Resize(Some((1, 2))), WindowInput::Close];
        assert_round_trips(&dialog, &of_frame.map(DialogInput::Window));
    }

    #[test]
    fn a_button_that_it_lacks_is_refused() {
        let help = DialogInput::Press(DialogButton::Help).into();
        assert!(Dialog::modal("").decode(&help).is_err());
    }
}
