//! Commands: nodes without a view, on the selector's stack.

use crate::{Handle, NodeId, Sends, Ui, Widget};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Exclusive,
    Shared,
    Undefined,
}

/// An interactive task, such as drawing a line. While it is active it gets the notifications that nothing else handles.
///
/// Start one with [`Ui::start`], give it handlers with [`Ui::on_from`], and end it with [`Ui::destroy`].
/// Its dialogs, timers and jobs end with it.
#[derive(Debug)]
pub struct Command(Mode);

impl Command {
    /// A command that cancels the whole stack when it starts.
    pub fn exclusive() -> Self {
        Self(Mode::Exclusive)
    }

    /// A command that suspends the active one, which resumes afterwards.
    pub fn shared() -> Self {
        Self(Mode::Shared)
    }

    /// A command that runs beside the stack, and is never the active one.
    pub fn undefined() -> Self {
        Self(Mode::Undefined)
    }
}

/// The command has started, and those that it cancelled or suspended have been told.
#[derive(Debug)]
#[non_exhaustive]
pub struct Started;

/// A shared command has started above this one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Suspended;

/// The shared command above this one has ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resumed;

/// The command has been ended from outside.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cancelled;

impl Sends<Started> for Command {}
impl Sends<Suspended> for Command {}
impl Sends<Resumed> for Command {}
impl Sends<Cancelled> for Command {}

impl Widget for Command {
    fn class(&self) -> &'static str {
        "CATCommand"
    }
}

impl<S: 'static> Ui<S> {
    /// Starts a command, as a child of the selector. A running command of the same name is cancelled first.
    #[track_caller]
    pub fn start(&mut self, name: &str, command: Command) -> Handle<Command> {
        let mode = command.0;
        let active = self.tree.commands.last().copied();
        if mode == Mode::Exclusive {
            self.cancel_commands();
        }
        if let Some(earlier) = self.child::<Command>(self.selector(), name) {
            self.cancel(earlier.id());
        }
        match active.filter(|active| self.exists(*active)) {
            Some(active) if mode == Mode::Shared => self.send(active, Suspended),
            _ if mode == Mode::Undefined => self.resume_after(active),
            _ => {}
        }
        let handle = self.add(self.selector(), name, command);
        if mode != Mode::Undefined {
            self.tree.commands.push(handle.id());
        }
        self.send(handle, Started);
        handle
    }

    /// The command on top of the stack.
    pub fn active_command(&self) -> Option<Handle<Command>> {
        self.tree.commands.last().copied().map(Handle::new)
    }

    /// Cancels every command on the stack, the active one first.
    pub fn cancel_commands(&mut self) {
        while let Some(active) = self.tree.commands.last() {
            self.cancel(*active);
        }
    }

    fn cancel(&mut self, command: NodeId) {
        self.send(command, Cancelled);
        self.tree.destroy(command);
    }

    /// Tells the command on top that it is active again, if the one that `was_active` has ended.
    pub(crate) fn resume_after(&mut self, was_active: Option<NodeId>) {
        if let Some(active) = self
            .tree
            .commands
            .last()
            .copied()
            .filter(|active| Some(*active) != was_active)
        {
            self.send(active, Resumed);
        }
    }
}
