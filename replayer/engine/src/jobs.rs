//! Background jobs that a record does not mention.

use std::thread;
use std::time::{Duration, Instant};

use dacapo_protocol::Failure;
use dacapo_store::say_error;
use dacapo_target::{Input, JobState, NodePath, Target};

use crate::context::Context;
use crate::direct::refused;
use crate::panics::Unwound;
use crate::record::Record;

/// How long a job has to notice that it is cancelled. Each replay of an application whose job
/// never does pays this, so it is short.
const GRACE: Duration = Duration::from_millis(250);
const POLL: Duration = Duration::from_millis(1);

/// Makes an attempt, and makes it again after completing each job that the record never completes.
///
/// The work may have been synchronous when the record was captured. Then the next step expects its
/// result, and it is no failure that the application now needs a moment to get there.
pub(crate) fn retry_after_jobs<T: Target, R>(
    context: &mut Context<T>,
    record: &Record,
    mut attempt: impl FnMut(&mut Context<T>) -> Result<R, Failure>,
) -> Result<R, Failure> {
    loop {
        let failure = match attempt(context) {
            Ok(result) => return Ok(result),
            Err(failure) => failure,
        };
        let target = &mut context.target;
        let Some(job) = unrecorded_job(target, record) else {
            return Err(failure);
        };
        if is_slow(target, job) {
            // If the job never ends, the test times out, and this is all that tells why.
            say_error!(
                "dacapo: waiting for the job {}, which the record does not mention, because {}",
                target.path(job),
                failure.cause
            );
        }
        target.deliver(job, &Input::job_done()).map_err(refused)?;
        target.settle();
    }
}

/// Cancels the jobs that outlast the application. A panic in any is an error, and one that does not
/// stop gives a warning.
pub fn end_leftovers(target: &mut impl Target, warnings: &mut Vec<String>) -> Result<(), Failure> {
    let mut leftovers = Vec::new();
    wait_briefly(|| {
        leftovers = target.cancel_jobs();
        let mut states = leftovers.iter().map(|(_, state)| state);
        states.all(|state| *state != JobState::Running)
    });
    for (job, state) in leftovers {
        match state {
            JobState::Returned => {}
            JobState::Panicked(message) => return Err(panicked(&job, message)),
            JobState::Running => warnings.push(format!(
                "the job {job} was still running when the application ended, \
                 so a panic in it would not have been seen"
            )),
        }
    }
    Ok(())
}

/// The failure for a job's panic that reached no step.
pub fn panicked(job: &NodePath, message: String) -> Failure {
    let failure = Failure::from(Unwound::from_payload(&message));
    failure.noting(format!("it was in the job {job}, which no step waited for"))
}

fn is_slow<T: Target>(target: &T, job: T::Node) -> bool {
    !wait_briefly(|| !target.is_computing(job))
}

/// Whether the condition comes to hold within the time that a cancelled job has to stop.
pub fn wait_briefly(mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + GRACE;
    while !condition() {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(POLL);
    }
    true
}

fn unrecorded_job<T: Target>(target: &T, record: &Record) -> Option<T::Node> {
    if target.has_ended() {
        return None;
    }
    let mut jobs = target.jobs().into_iter();
    jobs.find(|job| !record.completes(&target.path(*job)))
}
