//! The terms in which a widget describes itself, and is asked. None of them names a widget's type.

use dacapo_target::Status;

use crate::geometry::Point;

/// The part that a widget plays in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// None in particular.
    Plain,
    /// A main or secondary window.
    Window,
    /// A window with standard buttons.
    Dialog {
        /// Whether it keeps input from the other windows.
        is_modal: bool,
    },
    /// A box that must be answered before anything else. Its label is what it says.
    Blocking,
    /// One of several children, of which their parent shows one.
    Page,
    /// A menu in a bar, or in another menu.
    Menu,
    /// The menu that a right click on its parent opens.
    ContextMenu,
    /// Work on another thread, whose completion is an input.
    Job,
    /// One choice among its siblings of this role.
    Radio,
    /// An editor of several lines, for which a view keeps state.
    MultilineEditor,
}

/// Whether a widget, or what it holds, can have the keyboard's focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Focusability {
    /// Neither can.
    Never,
    /// It can, except in a toolbar.
    Control,
    /// It is typed in, so it can even in a toolbar.
    Field,
    /// What it holds can.
    Container,
    /// Only the fields that it holds can.
    Toolbar,
    /// It can, and so can what the page that it shows holds.
    Pages,
}

/// Where an event comes from. Only what comes from a person is stopped by a modal window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// A person's pointer or keys.
    Person,
    /// The window system, which has resized a window.
    Resize,
    /// The window system, which asks for a repaint.
    Repaint,
    /// A background job, which has completed.
    Job,
}

/// Something that a step test does to a node, whatever its widget calls it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action<'a> {
    /// Clicks it.
    Click,
    /// Replaces its text.
    Type(&'a str),
    /// Chooses a line or a row by its first text, a page by its name, or a link by its key.
    Choose(&'a str),
    /// Sets its number.
    SetValue(f64),
    /// Answers it with this path.
    ChooseFile(&'a str),
    /// Presses the left button at a point of its drawing.
    PressAt(Point),
    /// Releases the left button at a point of its drawing.
    ReleaseAt(Point),
}

/// What a widget is told of its node, when it is asked for its moves.
#[derive(Debug)]
pub struct Surroundings<'a> {
    pub(crate) name: &'a str,
    pub(crate) children: Vec<Child<'a>>,
}

#[derive(Debug)]
pub(crate) struct Child<'a> {
    pub(crate) name: &'a str,
    pub(crate) role: Role,
    /// Its own, whatever its ancestors'.
    pub(crate) status: Status,
}

impl Surroundings<'_> {
    /// Whether a right click on the node opens a menu.
    pub(crate) fn has_context_menu(&self) -> bool {
        let is_open_to_use = |child: &Child| child.role == Role::ContextMenu && child.status.shown;
        self.children.iter().any(is_open_to_use)
    }
}
