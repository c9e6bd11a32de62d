//! The door through which a run starts its tests: a job goes in, and what it left comes back.

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use dacapo_process::Cancellation;
use dacapo_protocol::{Outcome, Replies, Request};
use dacapo_report::TestResult;

use crate::suite::workspace::Test;

/// Runs scripts. It gives no verdict: the runner judges what it brings back.
pub trait Executor: Sync {
    /// Runs one script once, and returns when all that it started has ended.
    ///
    /// It is called from several threads at once. Once the job is cancelled, it should end the
    /// script soon, and give [`Ending::Cancelled`].
    fn execute(&self, job: &Job<'_>) -> Result<Execution, ExecuteError>;
}

/// Why a script could not be run. It fails that test alone.
pub type ExecuteError = Box<dyn Error + Send + Sync>;

/// Takes what a script prints, as it comes.
pub type Echo = Arc<dyn Fn(&[u8]) + Send + Sync>;

/// One run of one script.
#[derive(Clone)]
#[non_exhaustive]
pub struct Job<'a> {
    /// The test.
    pub test: &'a Test,
    /// Whether its application captures, or else replays.
    pub is_capture: bool,
    /// What its application is asked. The executor adds the place for replies.
    pub request: Request,
    /// Its `InputData`, or a copy of that.
    pub input_folder: PathBuf,
    /// Its working folder, which is emptied first.
    pub output_folder: PathBuf,
    /// The file for all that it prints.
    pub traces: PathBuf,
    /// Who else is given what it prints.
    pub echo: Option<Echo>,
    /// Whether it is ended at its `max_time`.
    pub has_time_limit: bool,
    /// It is ended if one interaction takes longer.
    pub hang_after: Option<Duration>,
    /// More variables for its environment, each with its value. Some may be passwords.
    pub variables: Vec<(String, String)>,
    /// Whether it is cut off from the network, where the system allows that.
    pub is_isolated: bool,
    /// Whether its temporary folder is kept.
    pub keep_temporary: bool,
    /// Says whether the run has been cancelled.
    pub cancellation: &'a Cancellation,
}

/// How a script ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By itself, with this code. A signal gives 128 and its number.
    Exited(u8),
    /// It ran past this time limit.
    TimedOut(Duration),
    /// One interaction took longer than this.
    Hung(Duration),
    /// It gave `SetOdtParam` a value that makes no sense.
    BadParam,
    /// The run was cancelled.
    Cancelled,
}

impl Ending {
    /// The script's code, if it ended by itself.
    pub(crate) fn exit_code(self) -> Option<u8> {
        match self {
            Self::Exited(code) => Some(code),
            _ => None,
        }
    }
}

/// What a script has said with `SetOdtParam`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Params {
    /// `TYPE=RECORD`.
    pub is_record: bool,
    /// `TYPE=STEPS`.
    pub is_steps: bool,
    /// `TYPE=STEPS` at any time, even if `TYPE=RECORD` came after it.
    pub has_asked_for_steps: bool,
    /// `TYPE=RECORD` at any time, even if `TYPE=STEPS` came after it.
    pub(crate) has_asked_for_record: bool,
    /// `Check=effects`.
    pub checks_effects: bool,
    /// `Verify=capture`.
    pub verifies_capture: bool,
    /// `Replay_<os>=NO`, for the system that it ran on.
    pub is_skipped: bool,
    /// `expect_code`.
    pub expected_code: Option<u8>,
    /// `Data`. Without a row, the script has ended there.
    pub(crate) data_file: Option<String>,
    /// `max_time`.
    pub max_time: Option<Duration>,
    /// For each call, the code of the command before it.
    pub(crate) codes_before_calls: Vec<u8>,
    /// Whether the script ran to its last command, and that failed.
    pub has_failed_at_end: bool,
    /// Whether the last program that it started with `&` was still running at its end.
    pub has_left_program_running: bool,
    /// One for each key that is not known, and each call that has a slip in it.
    pub warnings: Vec<String>,
    /// A value that makes no sense, which fails the test.
    pub error: Option<String>,
}

/// What is known of a job's use of the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetworkUse {
    /// Nothing: it was not cut off, or was killed.
    Unknown,
    /// It was cut off, and reached for nothing outside the test.
    None,
    /// It was cut off, and tried to reach something outside the test.
    Attempted,
}

/// What a job has left.
#[derive(Debug)]
#[non_exhaustive]
pub struct Execution {
    /// How the script ended.
    pub ending: Ending,
    /// What it said of itself.
    pub params: Params,
    /// The script's last command, if that is a check such as `cmp`, and has failed.
    pub failed_check: Option<String>,
    /// Where its traces are, if that may not be where the job said.
    pub traces: Option<PathBuf>,
    /// What the executor has to tell, though it fails nothing.
    pub warnings: Vec<String>,
    /// What its application said. `None` if none took up the record.
    pub replies: Option<Replies>,
    /// The step tests and the Tux cases that it ran.
    pub cases: Vec<TestResult>,
    /// Whether it reached for the network.
    pub network: NetworkUse,
    /// Why it had no loopback, if it was cut off and had none.
    pub(crate) loopback_error: Option<String>,
    /// The end of what it printed.
    pub output: String,
    /// How long it took.
    pub seconds: f64,
    /// Its temporary folder, if that was kept.
    pub kept: Option<PathBuf>,
}

impl Execution {
    /// The file of rows at which the script has ended, as its job had no row.
    pub(crate) fn awaited_data(&self, job: &Job<'_>) -> Option<&str> {
        let has_ended_there = job.test.data.is_none() && self.params.error.is_none();
        self.params.data_file.as_deref().filter(|_| has_ended_there)
    }

    /// A script that ended so, and left nothing.
    pub fn new(ending: Ending) -> Self {
        Self {
            ending,
            params: Params::default(),
            failed_check: None,
            traces: None,
            warnings: Vec::new(),
            replies: None,
            cases: Vec::new(),
            network: NetworkUse::Unknown,
            loopback_error: None,
            output: String::new(),
            seconds: 0.0,
            kept: None,
        }
    }

    /// What the application said of its end, if it got that far.
    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.replies.as_ref()?.outcome.as_ref()
    }

    /// Whether an application took up the record, and then hung or died.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.replies.is_some() && self.outcome().is_none()
    }

    /// How many interactions were started.
    pub(crate) fn reached(&self) -> u64 {
        let Some(replies) = &self.replies else {
            return 0;
        };
        match &replies.outcome {
            Some(outcome) => outcome.started,
            // Progress is reported late, so an application that dies at once has reported none.
            None => replies.progress.max(1),
        }
    }
}
