//! What a widget's view says of itself to a screen reader, as plain data.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use accesskit::{Action, Invalid, Node, Role};
use dacapo_model::{Input, NodeId};
use iced::Rectangle;
use iced::advanced::text::editor::{Cursor, Position};
use unicode_segmentation::UnicodeSegmentation;

use crate::hit_target::HitTarget;
use crate::message::RowsEvent;

/// A widget, or a piece of one.
///
/// Its bounds, its tooltip and shortcut, and whether it is enabled and focused, all follow from its
/// target, so a view leaves them out.
pub(crate) struct Accessible {
    pub(super) target: HitTarget,
    /// Tells it from its siblings, if it is only a piece of its target.
    pub(super) piece: Option<u64>,
    pub(super) node: Node,
    /// Where a piece is.
    pub(super) bounds: Option<Rectangle>,
    /// What can be read by characters, words and lines.
    pub(super) text: Option<String>,
    pub(super) selection: Option<TextSelection>,
    /// The piece has the focus whenever its target does.
    pub(super) is_current: bool,
    pub(super) commands: Vec<(Action, Command)>,
    pub(super) children: Vec<Child>,
}

/// Offsets in bytes. The two are equal if nothing is selected.
#[derive(Clone, Copy)]
pub(super) struct TextSelection {
    pub(super) anchor: usize,
    pub(super) caret: usize,
}

pub(super) enum Child {
    Described(Box<Accessible>),
    /// A node, which its own view describes.
    Node(NodeId),
    /// All that is laid out in the target's node.
    Contents,
    /// The entries of the menu, or the bar, that the target is.
    Entries,
}

/// Makes an input from the target's node.
pub(crate) type LazyInput = Box<dyn Fn(&dacapo_model::Node) -> Option<Input>>;

/// What a screen reader's action does to the target.
pub(crate) enum Command {
    /// What a click does.
    Press,
    /// Moves the focus to it.
    Focus,
    /// Focuses it, and gives its node this input.
    Give(Input),
    /// The same, with an input that is made only when the action arrives. To name a row in one
    /// may take a pass over all the rows.
    GiveLazily(LazyInput),
    /// What the pointer does to its rows.
    Rows(RowsEvent),
    /// Opens or closes the contextual menu that it is.
    ToggleContextMenu,
    /// Types the request's value in place of its text, and commits it.
    Type,
    /// Gives the widget's own input for the request's number.
    SetNumber,
    /// Gives the input that this makes of the request's number.
    GiveNumber(Rc<dyn Fn(f64) -> Input>),
    /// Gives the input that this makes of the request's text.
    GiveText(Rc<dyn Fn(&str) -> Input>),
}

impl Accessible {
    pub(crate) fn new(target: impl Into<HitTarget>, role: Role) -> Self {
        Self {
            target: target.into(),
            piece: None,
            node: Node::new(role),
            bounds: None,
            text: None,
            selection: None,
            is_current: false,
            commands: Vec::new(),
            children: Vec::new(),
        }
    }

    /// Something with no target of its own. To a client it is the same thing for as long as its key
    /// is.
    pub(crate) fn piece(of: impl Into<HitTarget>, key: impl Hash, role: Role) -> Self {
        Self {
            piece: Some(digest(key)),
            ..Self::new(of, role)
        }
    }

    /// Something with a caption, that a click presses.
    pub(crate) fn pressable(target: impl Into<HitTarget>, role: Role, caption: &str) -> Self {
        Self::new(target, role)
            .named(caption)
            .on(Action::Click, Command::Press)
    }

    /// A field, whose view is told of new text as if it had been typed.
    pub(crate) fn field(target: impl Into<HitTarget>, role: Role, text: &str) -> Self {
        Self::new(target, role)
            .with_text(text)
            .on(Action::SetValue, Command::Type)
    }

    /// A [`field`](Self::field) that, as on screen, has a dot for each character.
    pub(crate) fn password(target: impl Into<HitTarget>, text: &str) -> Self {
        let dots = "•".repeat(text.graphemes(true).count());
        Self::field(target, Role::PasswordInput, &dots)
    }

    /// A [`field`](Self::field) of several lines. One of a single line needs no cursor, as that is
    /// found in the layout.
    pub(crate) fn text_area(target: impl Into<HitTarget>, text: &str, cursor: Cursor) -> Self {
        let offset = |position: Position| {
            let lines_before = text.split_inclusive('\n').take(position.line);
            lines_before.map(str::len).sum::<usize>() + position.column
        };
        let selection = TextSelection {
            anchor: offset(cursor.selection.unwrap_or(cursor.position)),
            caret: offset(cursor.position),
        };
        Self {
            selection: Some(selection),
            ..Self::field(target, Role::MultilineTextInput, text)
        }
    }

    /// Words that a widget draws beside its controls.
    pub(crate) fn words(of: impl Into<HitTarget>, key: &str, text: &str) -> Self {
        Self::piece(of, key, Role::Label).with_text(text)
    }

    /// With no name, a control takes that of the label beside it.
    pub(crate) fn named(mut self, name: &str) -> Self {
        if !name.is_empty() {
            self.node.set_label(name);
        }
        self
    }

    pub(crate) fn with_text(mut self, text: &str) -> Self {
        self.text = Some(text.to_owned());
        self
    }

    pub(crate) fn with_placeholder(mut self, placeholder: &str) -> Self {
        if !placeholder.is_empty() {
            self.node.set_placeholder(placeholder);
        }
        self
    }

    pub(crate) fn read_only(mut self, is_read_only: bool) -> Self {
        if is_read_only {
            self.node.set_read_only();
        }
        self
    }

    pub(crate) fn with_number(mut self, value: f64, min: f64, max: f64) -> Self {
        self.node.set_numeric_value(value);
        self.node.set_min_numeric_value(min);
        self.node.set_max_numeric_value(max);
        self
    }

    pub(crate) fn with_step(mut self, step: f64) -> Self {
        self.node.set_numeric_value_step(step);
        self
    }

    pub(crate) fn checked(mut self, is_checked: bool) -> Self {
        self.node.set_toggled(is_checked.into());
        self
    }

    pub(crate) fn selected(mut self, is_selected: bool) -> Self {
        self.node.set_selected(is_selected);
        self
    }

    /// Whether keys move from this piece.
    pub(crate) fn current(mut self, is_current: bool) -> Self {
        self.is_current = is_current;
        self
    }

    /// Why what was typed in it was not taken, if it was not.
    pub(crate) fn refused(mut self, reason: Option<&str>) -> Self {
        if let Some(reason) = reason {
            self.node.set_invalid(Invalid::True);
            self.node.set_description(reason);
        }
        self
    }

    /// Sets any other of AccessKit's properties.
    pub(crate) fn with(mut self, set: impl FnOnce(&mut Node)) -> Self {
        set(&mut self.node);
        self
    }

    /// In place of any other command for this action.
    pub(crate) fn on(mut self, action: Action, command: Command) -> Self {
        self.commands.retain(|(other, _)| *other != action);
        self.commands.push((action, command));
        self
    }

    pub(crate) fn on_click(self, command: Command) -> Self {
        self.on(Action::Click, command)
    }

    pub(crate) fn on_set_value(self, command: Command) -> Self {
        self.on(Action::SetValue, command)
    }

    pub(crate) fn with_child(self, child: Self) -> Self {
        self.with_children([child])
    }

    /// Adds a child before those that it has.
    pub(crate) fn with_first_child(mut self, child: Self) -> Self {
        self.children.insert(0, Child::Described(Box::new(child)));
        self
    }

    pub(crate) fn with_children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        let boxed = children.into_iter().map(Box::new);
        self.children.extend(boxed.map(Child::Described));
        self
    }

    /// Adds a node as a child, unless it is hidden.
    pub(crate) fn with_node(mut self, node: Option<NodeId>) -> Self {
        self.children.extend(node.map(Child::Node));
        self
    }

    /// Adds all that is laid out in its node.
    pub(crate) fn with_contents(mut self) -> Self {
        self.children.push(Child::Contents);
        self
    }

    /// Adds the entries of the menu that it is.
    pub(crate) fn with_entries(mut self) -> Self {
        self.children.push(Child::Entries);
        self
    }
}

/// The same number for the same key, throughout the process.
pub(super) fn digest(key: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(key)
}
