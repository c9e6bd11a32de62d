//! What has gone wrong in an application that no step has noticed, as a replay checks at its end.

use dacapo_engine::panics::Unwound;
use dacapo_engine::{direct, jobs, verify_sessions_closed};
use dacapo_protocol::Failure;
use dacapo_target::Target;
use dacapo_toolkit_app::ToolkitApp;

/// An error for a fault, or for a job or a call that has panicked.
///
/// It cancels and completes nothing, so a later test can still wait for what is running.
pub(crate) fn verify_sound(app: &mut ToolkitApp) -> Result<(), Failure> {
    // All are taken, so that none is left to fail the next test.
    let of_jobs = app.model().tree().take_job_panics();
    let of_calls = verify_no_call_panicked(app);
    direct::settle(app)?;
    if let Some((job, message)) = of_jobs.into_iter().next() {
        return Err(jobs::panicked(&job, message));
    }
    of_calls
}

/// The same, for an application that no step will use again. Its jobs are cancelled, and they and
/// its calls have a moment to end.
pub(crate) fn end(app: &mut ToolkitApp, warnings: &mut Vec<String>) -> Result<(), Failure> {
    let of_jobs = jobs::end_leftovers(app, warnings);
    let outside = app.model().outside();
    jobs::wait_briefly(|| outside.running_calls().is_empty());
    for name in outside.running_calls() {
        warnings.push(format!(
            "the call {name:?} was still running when the application ended, \
             so a panic in it would not have been seen"
        ));
    }
    verify_sound(app)?;
    of_jobs?;
    // One that the tests only leave has had no chance to close its documents.
    if app.has_ended() {
        verify_sessions_closed(app)?;
    }
    Ok(())
}

fn verify_no_call_panicked(app: &ToolkitApp) -> Result<(), Failure> {
    let panics = app.model().outside().take_panics();
    let Some((name, payload)) = panics.into_iter().next() else {
        return Ok(());
    };
    let failure = Failure::from(Unwound::from_payload(&*payload));
    let note = format!("it was in the work of {name:?}, which no step waited for");
    Err(failure.noting(note))
}
