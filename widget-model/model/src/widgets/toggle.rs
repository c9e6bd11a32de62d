//! Check and radio buttons, and their twins in menus.
//!
//! The four differ only in their names and their [`Kind`], so one macro makes them.

use super::caption::caption_accessors;
use crate::context::Host;
use crate::{
    Action, Codec, Context, Focusability, Handle, Icon, Input, Refusal, Role, Sends, Shortcut, Ui,
    Widget, Wording,
};

/// The person checked or unchecked the widget. Of a group of radios, only the newly checked one
/// says so.
#[derive(Debug)]
#[non_exhaustive]
pub struct Toggled {
    /// The new state.
    pub checked: bool,
}

/// A click, or a shortcut, that leaves the widget in this state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetChecked(pub bool);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A click turns it over.
    Check,
    /// A click checks it, and unchecks its siblings.
    Radio,
}

impl Kind {
    fn click(self, is_checked: bool) -> SetChecked {
        match self {
            Self::Check => SetChecked(!is_checked),
            Self::Radio => SetChecked(true),
        }
    }

    fn sentence(self, wording: &Wording<'_>) -> String {
        let verb = match self {
            Self::Check if wording.rounded(0) == 0.0 => "Untick",
            Self::Check => "Tick",
            Self::Radio => "Choose",
        };
        format!("{verb} {}", wording.subject())
    }

    fn role(self) -> Role {
        match self {
            Self::Check => Role::Plain,
            Self::Radio => Role::Radio,
        }
    }
}

macro_rules! toggle {
    (
        $(#[$doc:meta])*
        $widget:ident, $kind:expr, $class:literal, $event:literal, $focusability:expr
    ) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $widget {
            text: String,
            is_checked: bool,
            icon: Option<Icon>,
            shortcut: Option<Shortcut>,
        }

        impl $widget {
            /// One with this caption, unchecked.
            pub fn new(text: impl Into<String>) -> Self {
                Self {
                    text: text.into(),
                    is_checked: false,
                    icon: None,
                    shortcut: None,
                }
            }

            /// Sets the first state.
            #[must_use]
            pub fn checked(self, is_checked: bool) -> Self {
                Self { is_checked, ..self }
            }

            /// Adds the icon that stands for it in a toolbar.
            #[must_use]
            pub fn with_icon(mut self, icon: Icon) -> Self {
                self.icon = Some(icon);
                self
            }

            /// Adds a shortcut. Using it is recorded as a click.
            #[must_use]
            pub fn with_shortcut(mut self, shortcut: Shortcut) -> Self {
                self.shortcut = Some(shortcut);
                self
            }

            /// The state.
            pub fn is_checked(&self) -> bool {
                self.is_checked
            }

            /// The icon.
            pub fn icon(&self) -> Option<Icon> {
                self.icon
            }

            /// The shortcut.
            pub fn shortcut(&self) -> Option<Shortcut> {
                self.shortcut
            }

            /// The input that a click gives, as it now stands.
            #[doc(hidden)]
            pub fn click(&self) -> Input {
                self.encode($kind.click(self.is_checked))
            }
        }

        caption_accessors!($widget);

        impl Sends<Toggled> for $widget {}

        impl Codec for $widget {
            type Typed = SetChecked;

            fn encode(&self, SetChecked(checked): SetChecked) -> Input {
                Input::new($event).with(i64::from(checked))
            }

            fn decode(&self, input: &Input) -> Result<SetChecked, Refusal> {
                input.expect($event)?;
                Ok(SetChecked(input.flag(0)?))
            }
        }

        impl Widget for $widget {
            fn class(&self) -> &'static str {
                $class
            }

            fn focusability_in_window(&self) -> Focusability {
                $focusability
            }

            fn label(&self) -> Option<&str> {
                Some(&self.text)
            }

            fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
                let SetChecked(checked) = self.decode(input)?;
                self.is_checked = checked;
                if $kind == Kind::Radio && checked {
                    context.uncheck_siblings();
                }
                context.notify(Toggled { checked });
                Ok(())
            }

            fn sentence(wording: &Wording<'_>) -> Option<String> {
                wording.is($event).then(|| $kind.sentence(wording))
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

            fn role_in_tree(&self) -> Role {
                $kind.role()
            }

            fn sibling_checked(&mut self) {
                self.is_checked = false;
            }

            fn input_for(&self, action: Action<'_>) -> Option<Input> {
                (action == Action::Click).then(|| self.click())
            }
        }
    };
}

toggle! {
    /// A box to tick. In a toolbar, a button that stays down.
    CheckButton, Kind::Check, "CATDlgCheckButton", "CATDlgChkBModifyNotification",
    Focusability::Control
}
toggle! {
    /// A menu item to tick.
    CheckItem, Kind::Check, "CATDlgCheckItem", "CATDlgChkIModifyNotification",
    Focusability::Never
}
toggle! {
    /// One choice among its sibling radios. Give each group a [`Frame`](super::Frame) or a toolbar
    /// of its own.
    RadioButton, Kind::Radio, "CATDlgRadioButton", "CATDlgRadBModifyNotification",
    Focusability::Control
}
toggle! {
    /// One choice among its sibling radios in a menu. Give each group a
    /// [`MenuGroup`](super::MenuGroup) of its own.
    RadioItem, Kind::Radio, "CATDlgRadioItem", "CATDlgRadIModifyNotification",
    Focusability::Never
}

impl CheckButton {
    /// Changes the state.
    pub fn set_checked(&mut self, checked: bool) {
        self.is_checked = checked;
    }
}

impl CheckItem {
    /// Changes the state.
    pub fn set_checked(&mut self, checked: bool) {
        self.is_checked = checked;
    }
}

/// A [`RadioButton`] or a [`RadioItem`].
pub trait Radio: Widget + sealed::Sealed {}

impl Radio for RadioButton {}
impl Radio for RadioItem {}

mod sealed {
    use super::{RadioButton, RadioItem};

    pub trait Sealed {
        fn check(&mut self, key: Key);
    }

    /// Nobody outside can make one, and so nobody can check a radio and leave its siblings checked.
    pub struct Key(pub(super) ());

    impl Sealed for RadioButton {
        fn check(&mut self, _: Key) {
            self.is_checked = true;
        }
    }

    impl Sealed for RadioItem {
        fn check(&mut self, _: Key) {
            self.is_checked = true;
        }
    }
}

impl<S: 'static> Ui<S> {
    /// Checks a radio, and unchecks its siblings. Like any setter, it notifies nobody.
    #[track_caller]
    pub fn check_radio<W: Radio>(&mut self, radio: Handle<W>) {
        self.tree.uncheck_siblings(radio.id());
        self[radio].check(sealed::Key(()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let inputs = [SetChecked(false), SetChecked(true)];
        assert_round_trips(&CheckButton::new(""), &inputs);
        assert_round_trips(&CheckItem::new(""), &inputs);
        assert_round_trips(&RadioButton::new(""), &inputs);
        assert_round_trips(&RadioItem::new(""), &inputs);
    }

    #[test]
    fn a_click_turns_a_check_over_and_leaves_a_radio_checked() {
        let check = CheckButton::new("").checked(true);
        assert_eq!(check.decode(&check.click()), Ok(SetChecked(false)));
        let radio = RadioButton::new("").checked(true);
        assert_eq!(radio.decode(&radio.click()), Ok(SetChecked(true)));
    }
}
