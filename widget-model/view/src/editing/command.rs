//! The commands of a field, their keys, and the menu that offers them.

use dacapo_model::Shortcut;

/// What a person may do with a field's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldAccess {
    Writable,
    ReadOnly,
    /// It never leaves the field.
    Secret,
    ReadOnlySecret,
}

impl FieldAccess {
    pub(crate) fn can_copy(self) -> bool {
        matches!(self, Self::Writable | Self::ReadOnly)
    }

    pub(crate) fn can_write(self) -> bool {
        matches!(self, Self::Writable | Self::Secret)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EditCommand {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
}

impl EditCommand {
    /// In the order of the menu.
    pub(crate) const ALL: [Self; 6] = [
        Self::Undo,
        Self::Redo,
        Self::Cut,
        Self::Copy,
        Self::Paste,
        Self::SelectAll,
    ];

    pub(crate) fn for_keys(keys: Shortcut) -> Option<Self> {
        if keys == Shortcut::new('Y').ctrl() {
            return Some(Self::Redo);
        }
        Self::ALL.into_iter().find(|command| command.keys() == keys)
    }

    /// The keys that the menu shows for it.
    pub(crate) fn keys(self) -> Shortcut {
        match self {
            Self::Undo => Shortcut::new('Z').ctrl(),
            Self::Redo => Shortcut::new('Z').ctrl().shift(),
            Self::Cut => Shortcut::new('X').ctrl(),
            Self::Copy => Shortcut::new('C').ctrl(),
            Self::Paste => Shortcut::new('V').ctrl(),
            Self::SelectAll => Shortcut::new('A').ctrl(),
        }
    }

    pub(crate) fn caption(self) -> &'static str {
        match self {
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::Cut => "Cut",
            Self::Copy => "Copy",
            Self::Paste => "Paste",
            Self::SelectAll => "Select all",
        }
    }
}

/// How a field stood when its menu opened.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EditMenu {
    pub(crate) access: FieldAccess,
    pub(crate) has_selection: bool,
    pub(crate) can_undo: bool,
    pub(crate) can_redo: bool,
}

impl EditMenu {
    pub(crate) fn allows(self, command: EditCommand) -> bool {
        let can_copy = self.has_selection && self.access.can_copy();
        match command {
            EditCommand::Undo => self.can_undo,
            EditCommand::Redo => self.can_redo,
            EditCommand::Cut => can_copy && self.access.can_write(),
            EditCommand::Copy => can_copy,
            // Asking the clipboard whether it has text could keep the menu waiting for its owner.
            EditCommand::Paste => self.access.can_write(),
            EditCommand::SelectAll => true,
        }
    }
}

/// What only a field's element can do, since it has the caret and is lent the clipboard.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FieldRequest {
    Run(EditCommand),
    /// To this offset in bytes, in a field of one line.
    MoveCaret(usize),
}
