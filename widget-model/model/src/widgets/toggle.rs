//! Check and radio buttons, and their twins in menus.

use crate::{
    Context, Handle, Icon, Input, Node, NodeId, Refusal, Sends, Shortcut, Tree, Ui, Widget,
};

/// The person checked or unchecked the widget. Of a group of radios, only the newly checked one says so.
#[derive(Debug)]
#[non_exhaustive]
pub struct Toggled {
    /// The new state.
    pub checked: bool,
}

macro_rules! toggle {
    ($(#[$doc:meta])* $widget:ident, $class:literal, $event:literal, $is_radio:literal) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $widget {
            text: String,
            is_checked: bool,
            icon: Option<Icon>,
            shortcut: Option<Shortcut>,
        }

        caption!($widget);

        impl $widget {
            const EVENT: &str = $event;

            /// One with this caption, unchecked.
            pub fn new(text: impl Into<String>) -> Self {
                Self { text: text.into(), is_checked: false, icon: None, shortcut: None }
            }

            /// Sets the first state.
            #[must_use]
            pub fn checked(self, is_checked: bool) -> Self {
                Self { is_checked, ..self }
            }

            /// Adds the icon that stands for it in a toolbar.
            #[must_use]
            pub fn with_icon(self, icon: Icon) -> Self {
                Self { icon: Some(icon), ..self }
            }

            /// Adds a shortcut. Using it is recorded as a click.
            #[must_use]
            pub fn with_shortcut(self, shortcut: Shortcut) -> Self {
                Self { shortcut: Some(shortcut), ..self }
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
        }

        impl Sends<Toggled> for $widget {}

        impl Widget for $widget {
            fn class(&self) -> &'static str {
                $class
            }

            fn label(&self) -> Option<&str> {
                Some(&self.text)
            }

            fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
                input.expect(Self::EVENT)?;
                self.is_checked = input.choice(0, &[false, true])?;
                if $is_radio && self.is_checked {
                    uncheck_siblings(context.tree, context.node);
                }
                context.notify(Toggled { checked: self.is_checked });
                Ok(())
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
        }
    };
}

toggle! {
    /// A box to tick. In a toolbar, a button that stays down.
    CheckButton, "CATDlgCheckButton", "CATDlgChkBModifyNotification", false
}
toggle! {
    /// A menu item to tick.
    CheckItem, "CATDlgCheckItem", "CATDlgChkIModifyNotification", false
}
toggle! {
    /// One choice among its sibling radios. Give each group a [`Frame`](super::Frame) or a toolbar of its own.
    RadioButton, "CATDlgRadioButton", "CATDlgRadBModifyNotification", true
}
toggle! {
    /// One choice among its sibling radios in a menu. Give each group a [`MenuGroup`](super::MenuGroup) of its own.
    RadioItem, "CATDlgRadioItem", "CATDlgRadIModifyNotification", true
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
    pub trait Sealed {}

    impl Sealed for super::RadioButton {}
    impl Sealed for super::RadioItem {}
}

impl<S: 'static> Ui<S> {
    /// Checks a radio, and unchecks its siblings. Like any setter, it notifies nobody.
    #[track_caller]
    pub fn check_radio<W: Radio>(&mut self, radio: Handle<W>) {
        uncheck_siblings(&mut self.tree, radio.id());
        set_radio(self.tree.edit(radio.id()), true);
    }
}

/// A click on the node, if it is a check or radio widget.
pub fn toggle(node: &Node) -> Option<Input> {
    let (event, state) = None
        .or_else(|| {
            node.downcast::<CheckButton>()
                .map(|check| (CheckButton::EVENT, !check.is_checked))
        })
        .or_else(|| {
            node.downcast::<CheckItem>()
                .map(|check| (CheckItem::EVENT, !check.is_checked))
        })
        .or_else(|| {
            node.is::<RadioButton>()
                .then_some((RadioButton::EVENT, true))
        })
        .or_else(|| node.is::<RadioItem>().then_some((RadioItem::EVENT, true)))?;
    Some(Input::new(event).with(i64::from(state)))
}

fn uncheck_siblings(tree: &mut Tree, radio: NodeId) {
    let siblings = tree[radio]
        .parent()
        .map(|parent| tree[parent].children().to_vec());
    for sibling in siblings.unwrap_or_default() {
        if tree[sibling].is::<RadioButton>() || tree[sibling].is::<RadioItem>() {
            set_radio(tree.edit(sibling), false);
        }
    }
}

fn set_radio(node: &mut Node, checked: bool) {
    if let Some(button) = node.downcast_mut::<RadioButton>() {
        button.is_checked = checked;
    } else if let Some(item) = node.downcast_mut::<RadioItem>() {
        item.is_checked = checked;
    }
}
