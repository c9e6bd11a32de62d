//! Running one test: once, or with its repeats and retries.

use std::num::NonZeroUsize;

use dacapo_format::Reader;
use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{BeforeCapture, JOURNAL_FILE, Journal, RECORD_FILE};

use super::config::Config;
use super::context::Context;
use super::executor::{ExecuteError, Execution, Job};
use super::update::{self, Update};
use super::{live, offering, rerun, verdict};
use crate::suite::failed_cases::FailedCases;
use crate::suite::workspace::Test;

/// A run of a test, judged.
pub(crate) struct Attempt {
    pub(crate) result: TestResult,
    /// How many interactions were started.
    pub(crate) reached: u64,
    /// Whether the script has `Verify=capture`.
    pub(crate) verifies_capture: bool,
    /// The first step that `--from` has kept with a baseline that does not fit it.
    pub(crate) stale_step: Option<String>,
    /// How many calls and streams its application says that it sent to the real world.
    sent_live: Option<u64>,
    /// The file of rows at which the script has ended. The test is then not run yet.
    pub(super) data_file: Option<String>,
}

impl Attempt {
    pub(crate) fn not_run(config: &Config, test: &Test) -> Self {
        Self::unstarted(blank_result(config, test))
    }

    fn unstarted(result: TestResult) -> Self {
        Self {
            result,
            reached: 0,
            verifies_capture: false,
            stale_step: None,
            sent_live: None,
            data_file: None,
        }
    }

    fn is(&self, verdict: Verdict) -> bool {
        self.result.verdict == verdict
    }
}

/// A result that says only whose it is.
pub(crate) fn blank_result(config: &Config, test: &Test) -> TestResult {
    let traces = test.traces(config.folders.results.as_deref());
    TestResult {
        framework: test.framework.clone(),
        name: test.name.clone(),
        traces: traces.display().to_string(),
        ..TestResult::default()
    }
}

/// Runs a test as often as the schedule asks.
pub(crate) fn as_scheduled(context: &Context<'_>, test: &Test) -> Attempt {
    let config = context.config;
    let job = context.job(test);
    offering::withdraw(config, test);
    let mut last = if job.request.update {
        updating(context, job)
    } else if job.is_capture {
        capturing(context, &job)
    } else {
        repeatedly(context, || until_data(context, &job))
    };
    let run_again = |job: &Job<'_>| once(context, job).result;
    offering::offer(context, test, &mut last.result, run_again);
    if config.is_live() {
        live::annotate(&mut last.result, last.sent_live);
    }
    if last.result.failure.is_some() {
        last.result.command = rerun::command(config, test, None);
    }
    last
}

/// The new baselines are taken only if the test as a whole has passed, and its runs agree on them.
fn updating(context: &Context<'_>, mut job: Job<'_>) -> Attempt {
    let config = context.config;
    let test = job.test;
    let not_updated = |error| {
        let mut result = blank_result(config, test);
        result.fail_with_error(update::failure(&error));
        Attempt::unstarted(result)
    };
    let mut update = match Update::new(test, config.record_of(test)) {
        Ok(update) => update,
        Err(error) => return not_updated(error),
    };
    let mut last = repeatedly(context, || {
        let staging = match update.begin_run(&config.folders.temporary) {
            Ok(staging) => staging,
            Err(error) => return not_updated(error),
        };
        job.request.staging = Some(staging.folder().to_owned());
        let mut attempt = until_data(context, &job);
        let may_have_replayed = attempt.reached > 0 || attempt.result.is_error;
        if let Err(error) = update.end_run(&staging, may_have_replayed, &mut attempt.result) {
            attempt.result.fail_with_error(update::failure(&error));
        }
        attempt
    });
    update.share(&context.parts, &mut last.result);
    update.conclude(&context.operation, &mut last.result);
    last
}

/// An application of the first release keeps nothing of what its capture replaces.
fn capturing(context: &Context<'_>, job: &Job<'_>) -> Attempt {
    let before = BeforeCapture::read(&job.test.record_folder());
    let mut attempt = once(context, job);
    let result = &mut attempt.result;
    match before.and_then(BeforeCapture::keep_replaced) {
        Ok(remarks) => result.remarks.extend(remarks),
        Err(error) => {
            let warning = format!("what the capture replaced may not have been kept: {error}");
            result.warnings.push(warning);
        }
    }
    attempt
}

/// The result has the warnings of all the runs, as one may say where a person's edit has gone.
fn repeatedly(context: &Context<'_>, mut run: impl FnMut() -> Attempt) -> Attempt {
    let mut warnings = Vec::new();
    let mut last = until_decided(context, || {
        let mut attempt = run();
        for warning in attempt.result.warnings.drain(..) {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        attempt
    });
    last.result.warnings = warnings;
    last
}

fn until_decided(context: &Context<'_>, mut run: impl FnMut() -> Attempt) -> Attempt {
    let schedule = &context.config.schedule;
    let mut last = run();
    let mut runs = 1;

    let repeats = schedule.repeat.map_or(1, NonZeroUsize::get);
    while runs < repeats && last.is(Verdict::Passed) {
        if context.is_cancelled() {
            last.result.interrupt();
            break;
        }
        last = run();
        runs += 1;
    }
    if repeats > 1 && last.is(Verdict::Failed) {
        let remark = format!("this was run {runs} of {repeats}");
        last.result.remarks.push(remark);
    }

    let mut failed_cases = FailedCases::default();
    failed_cases.update(&last.result);
    let mut has_replayed = false;
    while runs <= schedule.retries && last.is(Verdict::Failed) && !context.is_cancelled() {
        has_replayed |= last.result.engine_code.is_some();
        let retry = run();
        runs += 1;
        failed_cases.update(&retry.result);
        if retry.is(Verdict::Passed)
            && let Some(check) = left_out(&retry.result, &failed_cases, has_replayed)
        {
            let remark = format!("run {runs} left out {check}, so the failure stands");
            last.result.remarks.push(remark);
            continue;
        }
        last = match retry.result.verdict {
            Verdict::Passed => flaky(last.result, retry, runs),
            Verdict::Failed if !retry.result.is_interrupted() => retry,
            // A retry that was cancelled or skipped says nothing, so the failure stands.
            _ => break,
        };
    }
    last
}

/// What a retry that has passed did not check, though an earlier run may have failed in it.
fn left_out(retry: &TestResult, failed_cases: &FailedCases, has_replayed: bool) -> Option<String> {
    if let Some(id) = failed_cases.first() {
        Some(format!("the case {id}"))
    } else if has_replayed && retry.engine_code.is_none() {
        Some("the replay".to_owned())
    } else if retry.has_only_skipped_cases() && retry.engine_code.is_none() {
        Some("every case".to_owned())
    } else {
        None
    }
}

/// A pass that keeps the reason for the failure before it.
fn flaky(failed: TestResult, mut passed: Attempt, runs: usize) -> Attempt {
    let result = &mut passed.result;
    result.verdict = Verdict::Flaky;
    result.failure = failed.failure;
    result.output = failed.output;
    result.remarks.push(format!("it passed at run {runs}"));
    passed
}

/// The same as [`once`], except that it is left to the caller to run the rows of a test.
fn until_data(context: &Context<'_>, job: &Job<'_>) -> Attempt {
    if context.config.task.is_interactive() {
        return once(context, job);
    }
    let execution = context.execute_once(job);
    match execution.as_ref().ok().and_then(|it| it.awaited_data(job)) {
        Some(file) => Attempt {
            data_file: Some(file.to_owned()),
            ..Attempt::not_run(context.config, job.test)
        },
        None => judged(context, job, execution),
    }
}

pub(crate) fn once(context: &Context<'_>, job: &Job<'_>) -> Attempt {
    judged(context, job, context.execute(job))
}

fn judged(
    context: &Context<'_>,
    job: &Job<'_>,
    execution: Result<Execution, ExecuteError>,
) -> Attempt {
    let config = context.config;
    let mut result = blank_result(config, job.test);
    let execution = match execution {
        Ok(execution) => execution,
        Err(error) => {
            result.fail_with_error(Failure::new(codes::RECORD, error, ""));
            return Attempt::unstarted(result);
        }
    };
    if job.is_capture {
        tidy_after_capture(job.test);
    }
    let reached = execution.reached();
    let verifies_capture = execution.params.verifies_capture;
    let has_step_tests = execution.params.is_steps;
    let sent_live = execution.outcome().and_then(|outcome| outcome.sent_live);
    let stale_step = execution.outcome().and_then(|it| it.stale_step.clone());
    let has_left_journal = job.is_capture && execution.is_cut_off();
    let record = config.record_of(job.test);
    let has_missed_row = job.test.data.is_some() && execution.params.data_file.is_none();
    verdict::judge(&mut result, execution, &record, job.is_capture);
    if has_missed_row && result.verdict == Verdict::Passed {
        let cause = "for this row, the script has ended before its `SetOdtParam Data=`";
        let advice = "Put that line before anything with a side effect.";
        verdict::fail(&mut result, Failure::new(codes::RECORD, cause, advice));
    }
    let asks_for_replay = job.request.record.is_some() || job.request.stop.is_some();
    // The verdict has its own warning for a record that a plain script has left unplayed.
    let was_not_replayed = result.verdict == Verdict::Passed && result.engine_code.is_none();
    if asks_for_replay && was_not_replayed {
        let name = record.display();
        if !record.exists() {
            let warning = format!("there is no {name}, and the script replays nothing");
            result.warnings.push(warning);
        } else if has_step_tests {
            let warning = format!("{name} was never replayed, as the script runs step tests");
            result.warnings.push(warning);
        }
    }
    if has_left_journal && let Some(remark) = journal_remark(config, job.test) {
        result.remarks.push(remark);
    }
    Attempt {
        result,
        reached,
        verifies_capture,
        stale_step,
        sent_live,
        data_file: None,
    }
}

/// Ctrl-C kills the application, wherever it has got to. What fails here, the next run tries again.
fn tidy_after_capture(test: &Test) {
    let folder = test.record_folder();
    let _ = dacapo_store::recover(&folder.join(RECORD_FILE));
    let _ = Journal::remove_if_empty(&folder);
}

/// How to replay what a capture had journalled when it died. `None` if that is nothing.
fn journal_remark(config: &Config, test: &Test) -> Option<String> {
    let journal = test.record_folder().join(JOURNAL_FILE);
    let steps = Reader::open(&journal).and_then(Reader::verify).ok()?;
    if steps == 0 {
        return None;
    }
    let command = rerun::command(config, test, Some(&journal));
    Some(format!(
        "its journal has {steps} step(s); replay it: {command}"
    ))
}
