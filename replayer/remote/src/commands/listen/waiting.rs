//! With no application connected: whether to wait on, to finish, or to give up.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use dacapo_process::GRACE;
use dacapo_protocol::codes;

use crate::commands::arguments::ListenerOptions;

/// Whom to wait for.
#[derive(Clone, Copy)]
pub(crate) enum Awaited<'a> {
    /// At least so many applications.
    Clients(usize),
    /// Those of a process. The function says how it has ended, once it has.
    Process(&'a dyn Fn() -> Option<ProcessEnd>),
}

/// How the awaited process ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ProcessEnd {
    Exited(u8),
    Stopped,
    /// With the program's name and the system's reason.
    NotStarted(String),
}

impl Display for ProcessEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(code) => write!(f, "exited with {code}"),
            Self::Stopped => f.write_str("was ended"),
            Self::NotStarted(reason) => write!(f, "could not be started ({reason})"),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Decision {
    Wait,
    Finish,
    GiveUp(WaitError),
}

/// What was awaited, and never came.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum WaitError {
    #[error("the application {0}, and never connected")]
    NeverConnected(ProcessEnd),
    #[error(
        "an application connected, and sent nothing for {} s (--data-timeout)",
        .0.as_secs_f64()
    )]
    Silent(Duration),
    #[error(
        "only {finished} of {wanted} applications connected within {} s (--connection-timeout)",
        timeout.as_secs_f64()
    )]
    TooFew {
        finished: usize,
        wanted: usize,
        timeout: Duration,
    },
    #[error(
        "no application connected within {} s (--connection-timeout)",
        .0.as_secs_f64()
    )]
    Nobody(Duration),
}

impl WaitError {
    pub(super) fn code(&self) -> u8 {
        match self {
            Self::NeverConnected(_) => codes::RECORD,
            Self::Silent(_) | Self::TooFew { .. } | Self::Nobody(_) => codes::TIMEOUT,
        }
    }
}

pub(super) struct Waiting<'a> {
    awaited: Awaited<'a>,
    options: &'a ListenerOptions,
    /// How many applications have come and gone.
    finished_clients: usize,
    has_had_silent_client: bool,
    /// When the last one went, or the wait began.
    idle_since: Instant,
    /// How the process ended, and when that was seen.
    process_end: Option<(ProcessEnd, Instant)>,
}

impl<'a> Waiting<'a> {
    pub(super) fn new(awaited: Awaited<'a>, options: &'a ListenerOptions) -> Self {
        Self {
            awaited,
            options,
            finished_clients: 0,
            has_had_silent_client: false,
            idle_since: Instant::now(),
            process_end: None,
        }
    }

    /// Notes the end of the awaited process, if it has come.
    pub(super) fn check_process(&mut self) {
        if let Awaited::Process(poll) = self.awaited
            && self.process_end.is_none()
            && let Some(end) = poll()
        {
            self.process_end = Some((end, Instant::now()));
        }
    }

    pub(super) fn note_finished_client(&mut self) {
        self.finished_clients += 1;
        self.idle_since = Instant::now();
    }

    pub(super) fn note_silent_client(&mut self) {
        self.has_had_silent_client = true;
    }

    /// `is_incomplete` says whether any results have stopped short.
    pub(super) fn decide(&self, is_incomplete: bool) -> Decision {
        if self.finished_clients == 0 {
            return self.await_first_client();
        }
        match self.awaited {
            Awaited::Clients(wanted) => self.await_other_clients(wanted),
            Awaited::Process(_) => self.await_process_end(is_incomplete),
        }
    }

    fn await_first_client(&self) -> Decision {
        if let Some((end, seen)) = &self.process_end {
            // Over ssh, the news of the end may overtake the connection.
            if seen.elapsed() <= GRACE {
                return Decision::Wait;
            }
            return Decision::GiveUp(WaitError::NeverConnected(end.clone()));
        }
        if self.has_had_silent_client {
            return Decision::GiveUp(WaitError::Silent(self.options.data_timeout));
        }
        let timeout = self.options.connection_timeout;
        if self.idle_since.elapsed() <= timeout {
            return Decision::Wait;
        }
        Decision::GiveUp(WaitError::Nobody(timeout))
    }

    fn await_other_clients(&self, wanted: usize) -> Decision {
        if self.finished_clients >= wanted {
            return Decision::Finish;
        }
        let timeout = self.options.connection_timeout;
        if self.idle_since.elapsed() <= timeout {
            return Decision::Wait;
        }
        Decision::GiveUp(WaitError::TooFew {
            finished: self.finished_clients,
            wanted,
            timeout,
        })
    }

    fn await_process_end(&self, is_incomplete: bool) -> Decision {
        // A script may start another program. One that has failed only gets the time to print why.
        let timeout = if is_incomplete {
            GRACE
        } else {
            self.options.data_timeout
        };
        if self.process_end.is_some() || self.idle_since.elapsed() > timeout {
            Decision::Finish
        } else {
            Decision::Wait
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With time limits that never run out.
    fn options() -> ListenerOptions {
        ListenerOptions {
            port: 0,
            connection_timeout: Duration::MAX,
            data_timeout: Duration::MAX,
            results_directory: "unused".into(),
            run_id: None,
            html: false,
            quiet: false,
        }
    }

    #[test]
    fn a_silent_client_ends_the_wait_only_if_no_other_has_finished() {
        let options = options();
        let mut waiting = Waiting::new(Awaited::Clients(2), &options);
        assert_eq!(waiting.decide(false), Decision::Wait);

        waiting.note_silent_client();
        let silent = WaitError::Silent(Duration::MAX);
        assert_eq!(waiting.decide(false), Decision::GiveUp(silent));

        waiting.note_finished_client();
        assert_eq!(waiting.decide(false), Decision::Wait);
        waiting.note_finished_client();
        assert_eq!(waiting.decide(false), Decision::Finish);
    }

    #[test]
    fn a_process_is_awaited_after_its_first_client_until_it_ends() {
        let options = options();
        let poll = || Some(ProcessEnd::Exited(0));
        let mut waiting = Waiting::new(Awaited::Process(&poll), &options);
        waiting.note_finished_client();
        assert_eq!(waiting.decide(false), Decision::Wait);

        waiting.check_process();
        assert_eq!(waiting.decide(false), Decision::Finish);
    }
}
