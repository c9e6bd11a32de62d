//! What a module is told of the run, and what it answers.

use crate::outcome::Outcome;

/// What a module is told, in the order of a run. The numbers are the IDs of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Message {
    LoadDll,
    /// From now on there are [`parameters`](crate::parameters) and a [`log`](crate::log).
    ShellInfo,
    Register,
    StartScript,
    BeginGroup,
    BeginTest(u32),
    /// The case has panicked, or has crashed the process that the module was in before.
    Exception(u32),
    EndTest(u32, Outcome),
    EndGroup,
    StopScript,
    UnloadDll,
}

/// The answer to a [`Message`]. A panic counts as `Fail`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Reply {
    NotHandled = 0,
    Handled = 1,
    /// Skips the case, or all that the group or the script would run.
    Skip = 2,
    /// Fails them, or stops the load.
    Fail = 3,
}
