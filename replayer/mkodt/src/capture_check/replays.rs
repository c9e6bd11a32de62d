//! Replaying a new record several times, in a scratch folder and with no network.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, io};

use dacapo_format::Datum;
use dacapo_protocol::{Failure, codes};
use dacapo_report::TestResult;
use dacapo_store::{Secrets, record_in, redact};
use jiff::ZonedDateTime;
use jiff::tz::{self, TimeZone};

use crate::run::context::Context;
use crate::run::executor::{ExecuteError, Job, NetworkUse};
use crate::run::verdict;
use crate::suite::workspace::Test;

/// A hash map of two keys has the capture's order in all of so many replays once in 256 times.
const MOST_REPLAYS: usize = 8;
/// Where the network cannot be cut off, each replay may repeat a job's request to a real server.
const MOST_WITH_NETWORK: usize = 3;
/// A person is waiting, so the replays are not repeated after this long.
const PATIENCE: Duration = Duration::from_secs(10);
/// A step that takes this much longer than the whole capture did has hung.
const HANG_MARGIN: Duration = Duration::from_secs(10);

/// How the replays ended.
pub(super) struct Replays {
    pub(super) count: usize,
    pub(super) failures: Vec<Failure>,
    /// If they all passed, how one more failed in a time zone that has another date, if it did.
    pub(super) on_another_day: Option<Failure>,
    pub(super) network: NetworkUse,
    /// Whether the script has `Check=effects`.
    pub(super) checks_effects: bool,
}

/// Why the replays say nothing of the record.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unchecked {
    #[error("the check was interrupted")]
    Cancelled,
    #[error("the application did not pass on the password that was typed; set {0}, and replay it")]
    Password(String),
    #[error("the check has no network, and without that the script did not start the application")]
    ScriptNeedsNetwork,
    #[error(
        "the test uses the network, and the check could not raise a loopback for it, \
         which takes `ip` (from iproute2) or `ifconfig`: {0}"
    )]
    NoLoopback(String),
    #[error("the script skips its replay on this system")]
    Skipped,
    #[error("{0}")]
    Execute(ExecuteError),
    #[error("cannot make its scratch files: {0}")]
    Scratch(#[from] io::Error),
}

/// `capture_time` is how long the person took.
pub(super) fn run(
    context: &Context<'_>,
    test: &Test,
    capture_time: Duration,
) -> Result<Replays, Unchecked> {
    let scratch = tempfile::tempdir_in(&context.config.folders.temporary)?;
    let mut input = context
        .input_copies
        .lend(&context.config.folders.temporary)?;
    let record = record_in(&test.record_folder());
    let passwords = Passwords::of(&record);

    let mut job = plain_replay(context, test, &scratch.path().join("Output"));
    job.input_folder = input.folder.clone();
    job.hang_after = Some(capture_time + HANG_MARGIN);
    job.variables = passwords.typed;
    job.is_isolated = true;

    let mut replays = Replays {
        count: 0,
        failures: Vec::new(),
        on_another_day: None,
        network: NetworkUse::Unknown,
        checks_effects: false,
    };
    let started = Instant::now();
    while replays.wants_another() && (replays.count == 0 || started.elapsed() < PATIENCE) {
        input.refresh(test)?;
        let failure = replays.run_one(context, &job, &record)?;
        replays.failures.extend(failure);
    }
    if replays.failures.is_empty() {
        input.refresh(test)?;
        let zone = zone_of_another_day().to_owned();
        job.variables.push(("TZ".to_owned(), zone));
        replays.on_another_day = replays.run_one(context, &job, &record)?;
    }

    // The script may export a password that is unknown here, so only a refusal shows its lack.
    let is_refusal = |failure: &Failure| failure.code == codes::STATE;
    if let Some((id, variable)) = passwords.first_unknown
        && let Some(failure) = replays.failures.first()
        && is_refusal(failure)
        && failure.step.as_ref().is_some_and(|step| step.id == id)
    {
        return Err(Unchecked::Password(variable));
    }
    Ok(replays)
}

/// What `mkodt -s NAME` would run, whatever the capture started from.
fn plain_replay<'a>(context: &Context<'a>, test: &'a Test, scratch: &Path) -> Job<'a> {
    let mut job = context.scratch_job(test, scratch);
    job.is_capture = false;
    job.request.record = None;
    job.request.stop = None;
    job.has_time_limit = !context.config.script.no_max_time;
    job
}

/// A value for `TZ`. The world's two outermost zones are 26 hours apart, so they never share a
/// date, and one of them has not ours.
fn zone_of_another_day() -> &'static str {
    let now = ZonedDateTime::now();
    let far_east = TimeZone::fixed(tz::offset(14)).to_datetime(now.timestamp());
    // POSIX counts the hours westwards.
    if far_east.date() == now.date() {
        "WEST+12"
    } else {
        "EAST-14"
    }
}

impl Replays {
    fn wants_another(&self) -> bool {
        match self.network {
            NetworkUse::Unknown => self.count < MOST_WITH_NETWORK,
            NetworkUse::None | NetworkUse::Attempted => self.count < MOST_REPLAYS,
        }
    }

    /// Gives its failure, if it has one.
    fn run_one(
        &mut self,
        context: &Context<'_>,
        job: &Job<'_>,
        record: &Path,
    ) -> Result<Option<Failure>, Unchecked> {
        let execution = context.execute(job).map_err(Unchecked::Execute)?;
        if context.is_cancelled() {
            return Err(Unchecked::Cancelled);
        }
        if execution.params.is_skipped {
            return Err(Unchecked::Skipped);
        }
        // With no loopback, the script's own server cannot be told from one outside.
        if execution.network == NetworkUse::Attempted
            && let Some(error) = &execution.loopback_error
        {
            return Err(Unchecked::NoLoopback(error.clone()));
        }
        if execution.replies.is_none() && execution.network == NetworkUse::Attempted {
            return Err(Unchecked::ScriptNeedsNetwork);
        }
        self.count += 1;
        self.checks_effects = execution.params.checks_effects;
        if self.network != NetworkUse::Attempted && execution.network != NetworkUse::Unknown {
            self.network = execution.network;
        }
        let mut result = TestResult::default();
        verdict::judge(&mut result, execution, record, false);
        Ok(result.failure)
    }
}

/// The passwords that a record names, and that our own environment lacks.
#[derive(Default)]
struct Passwords {
    /// Those that the capture has sent to the redactor, each after its variable.
    typed: Vec<(String, String)>,
    /// The ID of the first step that needs another, and its variable.
    first_unknown: Option<(String, String)>,
}

impl Passwords {
    fn of(record: &Path) -> Self {
        let mut passwords = Self::default();
        // A record that cannot be read gets its error from the replay.
        for step in dacapo_store::parts::steps_of(record) {
            let text = step.arguments().first().and_then(Datum::text);
            let Some(variable) = text.and_then(Secrets::variable_in) else {
                continue;
            };
            // Later replays will have the environment's, so the check must too.
            if env::var_os(variable).is_some() {
                continue;
            }
            let variable = variable.to_owned();
            match redact::value_of(&variable) {
                Some(password) => passwords.typed.push((variable, password)),
                None => {
                    let unknown = (step.id.to_string(), variable);
                    passwords.first_unknown.get_or_insert(unknown);
                }
            }
        }
        passwords
    }
}
