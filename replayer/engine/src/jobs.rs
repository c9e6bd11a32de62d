//! Background jobs that a record does not mention.

use dacapo_protocol::Failure;
use dacapo_target::{Input, Target};

use crate::context::Context;
use crate::direct::refused;
use crate::record::Record;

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
        target.deliver(job, &Input::job_done()).map_err(refused)?;
        target.settle();
    }
}

fn unrecorded_job<T: Target>(target: &T, record: &Record) -> Option<T::Node> {
    if target.has_ended() {
        return None;
    }
    let mut jobs = target.jobs().into_iter();
    jobs.find(|job| !record.completes(&target.path(*job)))
}
