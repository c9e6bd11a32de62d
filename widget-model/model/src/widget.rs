//! What it takes to be a widget.

use std::any::{Any, TypeId};

use crate::{Input, NodeId, Refusal, Tree};

/// The state and behaviour of a node. Implement it, and the widget records and replays like the built-in ones.
pub trait Widget: Any {
    /// The class name in records. It is shown, and never compared.
    fn class(&self) -> &'static str;

    /// What a person would call this widget: its caption.
    fn label(&self) -> Option<&str> {
        None
    }

    /// Takes an input, live or replayed. This is the only place where input may change the widget.
    ///
    /// A widget that refuses must not have changed.
    fn apply(&mut self, input: &Input, _context: &mut Context<'_>) -> Result<(), Refusal> {
        Err(input.unknown(&[]))
    }

    /// The names that [`property`](Self::property) knows.
    fn properties(&self) -> &'static [&'static str] {
        &[]
    }

    /// A part of the state, as the text that a checkpoint compares.
    fn property(&self, _name: &str) -> Option<String> {
        None
    }

    /// The notification that is this input's only result, if the input may be dropped when nothing listens to it.
    fn only_notifies(&self, _input: &Input) -> Option<TypeId> {
        None
    }

    /// What the first datum of this widget's inputs holds, when it is text.
    fn content(&self) -> Content {
        Content::Plain
    }

    /// Inputs that a person could give an application's own widget as it now is.
    ///
    /// `mkodt --explore` chooses among them, and `--coverage` counts the widget as a control if there are any.
    fn examples(&self) -> Vec<Input> {
        Vec::new()
    }

    /// How an application's own widget is drawn.
    fn appearance(&self) -> Appearance {
        Appearance::default()
    }
}

/// Says that a widget sends the notification `N`, so that listening for it compiles.
pub trait Sends<N> {}

/// Text that a record must not hold as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Recorded as it is.
    Plain,
    /// Recorded as the name of a variable.
    Secret,
    /// A file or folder to read, recorded relative to an authorised folder.
    PathToRead,
    /// A file or folder to write, recorded relative to an authorised folder.
    PathToWrite,
}

/// A widget's way of drawing itself, which only the view can open. The default draws nothing.
#[derive(Default)]
pub struct Appearance(Option<Box<dyn Any>>);

#[doc(hidden)]
impl Appearance {
    pub fn wrap(painter: impl Any) -> Self {
        Self(Some(Box::new(painter)))
    }

    pub fn open<P: Any>(self) -> Option<Box<P>> {
        self.0?.downcast().ok()
    }
}

/// What a widget may do while it takes an input.
pub struct Context<'a> {
    pub(crate) tree: &'a mut Tree,
    pub(crate) node: NodeId,
}

impl Context<'_> {
    /// Queues a notification from this widget. Handlers run after `apply` returns.
    pub fn notify<N: Any>(&mut self, notification: N) {
        self.tree.queue.push(self.node, notification);
    }

    /// Destroys this node after the handlers, unless one of them keeps it open.
    pub(crate) fn close(&mut self) {
        self.tree.closing.push(self.node);
    }
}

/// The widget of the two nodes that every tree starts with.
pub(crate) struct Fixture(pub(crate) &'static str);

impl Widget for Fixture {
    fn class(&self) -> &'static str {
        self.0
    }
}

/// Stands in a node while its own widget takes an input.
pub(crate) struct Absent;

impl Widget for Absent {
    fn class(&self) -> &'static str {
        ""
    }
}
