//! An application's side of a test, whatever its toolkit: claiming the record, and replying.

use std::env;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use dacapo_protocol::{Failure, FailureKind, Outcome, Replier, Request, Screen, codes, variables};
use dacapo_store::{InputGuard, RECORD_FILE, Scenario, canonical, record_in, redact, say_error};

use crate::handover::AfterStop;
use crate::panics;

/// What an application that has claimed its record is to do.
pub struct Claim {
    /// The options.
    pub request: Request,
    /// It counts the interactions that have been started, for `mkodt` to see.
    pub progress: Arc<AtomicU64>,
}

/// Claims the record, does the work, and replies to `mkodt`.
pub fn serve(work: impl FnOnce(Claim) -> Result<Outcome, Failure>) -> Outcome {
    try_to_serve(work).unwrap_or_else(Outcome::from)
}

fn try_to_serve(work: impl FnOnce(Claim) -> Result<Outcome, Failure>) -> Result<Outcome, Failure> {
    let request = Request::from_environment().map_err(unusable)?;
    let progress = Arc::new(AtomicU64::new(0));
    let replier = match &request.reply {
        Some(path) => Some(Replier::claim(path, progress.clone()).map_err(unusable)?),
        // The program was started by hand, and nobody listens.
        None => None,
    };
    panics::watch();
    let worked = panics::catch(|| work(Claim { request, progress }));
    let mut outcome = worked.flatten().unwrap_or_else(Outcome::from);
    if replier.is_some() {
        outcome.warnings.extend(other_record_warning());
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        {
            outcome.program = crate::warm_server::program_id();
        }
    }
    let outcome = masked(outcome)?;
    if let Some(replier) = replier {
        replier.finish(&outcome).map_err(unusable)?;
    }
    Ok(outcome)
}

/// A warning for a test that has a record, and whose script has named another.
fn other_record_warning() -> Option<String> {
    let own = record_in(env::var_os("ADL_ODT_REC")?.as_ref());
    let replayed = record_in(env::var_os(variables::REPLAY)?.as_ref());
    if canonical(&own).ok()? == canonical(replayed).ok()? {
        return None;
    }
    Some(format!(
        "{} was never replayed, as the script points {} at another record",
        own.display(),
        variables::REPLAY
    ))
}

/// The paths of a lost node stay whole, as a repair is made of them.
fn masked(mut outcome: Outcome) -> Result<Outcome, Failure> {
    let lost = outcome.lost.take();
    let mut outcome = redact::fields(outcome).map_err(unusable)?;
    outcome.lost = lost;
    Ok(outcome)
}

/// Prints the failure, if there is one, and gives the code to end with.
pub fn exit_code(outcome: &Outcome) -> u8 {
    if let Some(failure) = &outcome.failure {
        say_error!("dacapo: code {}: {failure}", failure.code);
    }
    outcome.code()
}

/// The scenario in a `.rec` folder, once any change to it that was cut short has been put right.
pub fn open(folder: &Path) -> Result<Scenario, Failure> {
    dacapo_store::recover(&folder.join(RECORD_FILE)).map_err(unusable)?;
    Scenario::open(folder, dacapo_store::environment()).map_err(unusable)
}

/// Puts back the test data that a replay has changed, and prints its warnings.
pub(crate) fn end_replay(
    outcome: &mut Outcome,
    inputs: InputGuard,
    is_update: bool,
    after: AfterStop,
) {
    if let Some(disturbance) = inputs.disturbance() {
        if is_update {
            let advice = "Update it by itself, or with -j1.";
            let failure = Failure::new(codes::RECORD, &disturbance, advice);
            outcome
                .failure
                .get_or_insert(failure.of_kind(FailureKind::Setup));
        }
        outcome.warnings.push(disturbance);
    }
    outcome.warnings.extend(inputs.put_back());
    // A capture has printed its own warnings as they came.
    if after == AfterStop::Use {
        for warning in &outcome.warnings {
            say_error!("dacapo: warning: {warning}");
        }
    }
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// An error unless there is a display to capture on.
pub(crate) fn verify_display() -> Result<(), Failure> {
    if has_display() {
        return Ok(());
    }
    Err(Failure::new(
        codes::RECORD,
        "a capture needs a display, and there is none",
        "Run it on a desktop, or under Xvfb.",
    ))
}

/// Whether a replay shows its windows.
pub fn is_shown(screen: Screen) -> bool {
    match screen {
        Screen::Headed => true,
        Screen::Headless => false,
        Screen::Automatic => has_display(),
    }
}

/// The failure for an environment or a scenario that the application cannot start in.
pub fn unusable(error: impl Display) -> Failure {
    Failure::new(codes::RECORD, error, "").of_kind(FailureKind::Setup)
}
