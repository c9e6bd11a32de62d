//! Commands: nodes without a view, on the selector's stack.

use crate::command_notices::{Cancelled, Resumed, Started, Suspended};
use crate::{Handle, NodeId, Sends, Ui, Widget};

/// An interactive task, such as drawing a line. While it is active it gets the notifications that
/// nothing else handles.
///
/// Start one with [`Ui::start`], give it handlers with [`Ui::on_from`], and end it with
/// [`Ui::destroy`]. Its dialogs, timers and jobs end with it.
#[derive(Debug)]
pub struct Command(Mode);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Exclusive,
    Shared,
    Undefined,
}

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
    /// Starts a command, as a child of the selector. A running command of the same name is
    /// cancelled first.
    #[track_caller]
    pub fn start(&mut self, name: &str, command: Command) -> Handle<Command> {
        let mode = command.0;
        let was_active = self.tree.active_command();
        if mode == Mode::Exclusive {
            self.cancel_commands();
        }
        if let Some(namesake) = self.child::<Command>(self.selector(), name) {
            self.cancel_command(namesake.id());
        }
        // The namesake may have been the active command.
        match mode {
            Mode::Exclusive => {}
            Mode::Shared => {
                if let Some(active) = was_active
                    && self.exists(active)
                {
                    self.send(active, Suspended);
                }
            }
            Mode::Undefined => self.resume_after(was_active),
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
        self.tree.active_command().map(Handle::new)
    }

    /// Cancels every command on the stack, the active one first.
    pub fn cancel_commands(&mut self) {
        while let Some(active) = self.tree.active_command() {
            self.cancel_command(active);
        }
    }

    /// Unlike [`destroy`](Self::destroy), it resumes no other command.
    fn cancel_command(&mut self, command: NodeId) {
        self.send(command, Cancelled);
        self.tree.destroy(command);
    }
}
