//! Keeping a job from changing the test data that its record opens, and from reading what another
//! job has saved there.

use std::env;
use std::path::PathBuf;

use dacapo_protocol::FailureKind;
use dacapo_store::{
    INPUT_VARIABLE, InputGuard, JOURNAL_FILE, Operation, ROW_VARIABLE, Sharing, record_file,
    record_in,
};

use super::executor::{ExecuteError, Execution, Executor, Job};

/// One run of a job, with its inputs put back.
struct Guarded {
    execution: Execution,
    /// Why its result cannot be trusted, if it cannot.
    disturbance: Option<String>,
}

/// Runs a job. If an input changed while another test had it too, runs it again with that alone.
///
/// However it ends, `put_back` gets a warning for each input that had changed.
pub(super) fn execute(
    executor: &dyn Executor,
    job: &Job<'_>,
    operation: &Operation,
    put_back: &mut Vec<String>,
) -> Result<Execution, ExecuteError> {
    // A second run would ask the real world everything again, so the first must do.
    let is_live = job.request.live;
    let sharing = if is_live {
        Sharing::Alone
    } else {
        Sharing::Shared
    };
    let mut run = guarded(executor, job, sharing, operation, put_back)?;
    let has_person = job.is_capture || job.request.stop.is_some();
    if let Some(disturbance) = &run.disturbance
        && !has_person
        && !is_live
        && !job.cancellation.is_cancelled()
    {
        let warning = format!("it was run again, alone, as {disturbance}");
        run = guarded(executor, job, Sharing::Alone, operation, put_back)?;
        run.execution.params.warnings.push(warning);
    }
    if let Some(disturbance) = run.disturbance {
        if job.request.update && !job.cancellation.is_cancelled() {
            return Err(format!("{disturbance}; update it by itself").into());
        }
        run.execution.params.warnings.push(disturbance);
    }
    Ok(run.execution)
}

fn guarded(
    executor: &dyn Executor,
    job: &Job<'_>,
    sharing: Sharing,
    operation: &Operation,
    put_back: &mut Vec<String>,
) -> Result<Guarded, ExecuteError> {
    let guard = guard(job, sharing, operation);
    let execution = match guard.uncopied_for_full_disk() {
        Some(input) => {
            let input = input.display();
            Err(format!(
                "the disk is too full for a safe copy of {input}, so the test was not started"
            )
            .into())
        }
        None => executor.execute(job),
    };
    let disturbance = guard.disturbance();
    put_back.extend(guard.put_back());
    let mut execution = execution?;
    let absent = absent_inputs(job, &execution);
    execution.warnings.extend(absent);
    if job.is_capture && execution.is_cut_off() {
        let folder = job.test.record_folder();
        let journal = folder.join(JOURNAL_FILE);
        let lookup = |variable: &str| value_of(variable, job);
        put_back.extend(InputGuard::put_back_after_crash(&journal, &folder, lookup));
    }
    Ok(Guarded {
        execution,
        disturbance,
    })
}

fn guard(job: &Job<'_>, sharing: Sharing, operation: &Operation) -> InputGuard {
    // A capture from the start replays nothing, and guards each file as the person opens it.
    if job.is_capture && job.request.stop.is_none() {
        return InputGuard::default();
    }
    let folder = job.test.record_folder();
    let lookup = |variable: &str| value_of(variable, job);
    InputGuard::new(&record_of(job), &folder, lookup, sharing, operation)
}

fn record_of(job: &Job<'_>) -> PathBuf {
    match &job.request.record {
        Some(other) => record_file(other),
        None => record_in(&job.test.record_folder()),
    }
}

/// Warnings for a failure that may be expected, though an input is lost.
///
/// An application tells of that itself, unless it hangs or was built with the first release.
fn absent_inputs(job: &Job<'_>, execution: &Execution) -> Vec<String> {
    let failure = execution.outcome().and_then(|it| it.failure.as_ref());
    let has_told = failure.is_some_and(|failure| failure.kind == FailureKind::Setup);
    let expects_failure = matches!(execution.params.expected_code, Some(1..));
    if !expects_failure || has_told || job.is_capture || execution.replies.is_none() {
        return Vec::new();
    }
    let lookup = |variable: &str| value_of(variable, job);
    let absent = InputGuard::absent(&record_of(job), &job.test.record_folder(), lookup);
    let warning = |input: &PathBuf| {
        format!(
            "the record names {}, which is not there, \
             so the expected code may be no fault of the application",
            input.display()
        )
    };
    absent.iter().map(warning).collect()
}

/// The variables that only the script sets are left to the application's own guard.
fn value_of(variable: &str, job: &Job<'_>) -> Option<String> {
    let place = match variable {
        // A trial has a copy of its own to spoil.
        INPUT_VARIABLE if job.input_folder != job.test.input_folder() => return None,
        INPUT_VARIABLE => &job.input_folder,
        "ADL_ODT_OUT" => &job.output_folder,
        ROW_VARIABLE => return job.test.row().map(|row| serde_json::json!(row).to_string()),
        _ => return env::var(variable).ok(),
    };
    place.to_str().map(str::to_owned)
}
