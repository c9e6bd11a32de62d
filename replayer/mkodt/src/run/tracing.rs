//! A second replay of a test, which draws its last steps and leaves the first run's files alone.

use std::path::{Path, PathBuf};
use std::{fs, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use dacapo_protocol::{Failure, Step, Trace, TraceRequest, codes};
use dacapo_report::{Cause, TestResult, Verdict};

use super::attempt::{self, Attempt};
use super::config::Tracing;
use super::context::Context;
use super::rows::Runs;
use super::{rerun, verdict};
use crate::suite::workspace::Test;

/// A trace shows so many last steps.
const STEPS: u64 = 20;
/// So many failures of a run are traced, so that a page of thousands still opens.
const TRACED_FAILURES: usize = 50;
/// And so many with the same cause.
const TRACED_ALIKE: usize = 3;

/// Traces the tests and the rows that the configuration asks for.
pub(crate) fn add_traces(context: &Context<'_>, runs: &mut [Runs]) {
    let mut tests = Vec::new();
    let mut attempts = Vec::new();
    for of_test in runs {
        tests.extend(&of_test.tests);
        attempts.extend(&mut of_test.attempts);
    }
    add_to(context, &tests, &mut attempts);
}

/// `attempts` are in the tests' order.
fn add_to(context: &Context<'_>, tests: &[&Test], attempts: &mut [&mut Attempt]) {
    let config = context.config;
    // What a person did cannot be run again.
    if config.task.is_interactive() || config.tracing == Tracing::Off {
        return;
    }
    locate_deaths(context, tests, attempts);
    let wanted = if config.tracing == Tracing::All {
        let all = 0..attempts.len();
        all.filter(|index| can_be_traced(attempts[*index]))
            .collect()
    } else {
        some_of_each_cause(attempts)
    };

    let traces = context.in_parallel(&wanted, |index| {
        if context.is_cancelled() {
            return None;
        }
        Some(trace(context, tests[*index], attempts[*index]))
    });
    for (index, trace) in wanted.into_iter().zip(traces) {
        let result = &mut attempts[index].result;
        result.trace = trace;
        result.command = rerun::command(config, tests[index], None);
    }
}

/// Learns in which step each application died, which its progress tells only roughly.
fn locate_deaths(context: &Context<'_>, tests: &[&Test], attempts: &mut [&mut Attempt]) {
    let dead = (0..attempts.len()).filter(|index| has_died(attempts[*index]));
    let dead: Vec<usize> = dead.take(TRACED_FAILURES).collect();
    let last_steps = context.in_parallel(&dead, |index| {
        if context.is_cancelled() {
            return None;
        }
        last_step_alive(context, tests[*index], attempts[*index])
    });
    for (index, last_step) in dead.into_iter().zip(last_steps) {
        let attempt = &mut attempts[index];
        if let Some((number, step)) = last_step
            && let Some(failure) = &mut attempt.result.failure
        {
            attempt.reached = number;
            failure.step = Some(step);
            // The place and the note said that the step was uncertain.
            failure.place.clear();
            failure.notes = vec!["a second run died in this step".to_owned()];
        }
    }
}

fn has_died(attempt: &Attempt) -> bool {
    attempt.reached > 0 && final_failure(&attempt.result).is_some_and(Failure::is_unexplained_death)
}

/// With its number. `None` unless the application dies again.
fn last_step_alive(context: &Context<'_>, test: &Test, first: &Attempt) -> Option<(u64, Step)> {
    let plan = |file| TraceRequest {
        file,
        first: first.reached,
        stop_before: None,
        draw_after: None,
        is_brief: true,
    };
    let (second, mut trace) = replay(context, test, plan).ok()?;
    let number = trace.skipped + trace.steps.len() as u64;
    let last = trace.steps.pop()?;
    has_died(&second).then_some((number, last.step))
}

/// Whether it got to a step, and a second run would not wait for the time limit as the first did.
fn can_be_traced(attempt: &Attempt) -> bool {
    let failure = final_failure(&attempt.result);
    let hung_elsewhere = failure.is_some_and(|it| it.code == codes::TIMEOUT && it.step.is_none());
    attempt.reached > 0 && !hung_elsewhere && !attempt.result.is_interrupted()
}

/// The indices of the failures to trace. Every cause has one before any has a second.
fn some_of_each_cause(attempts: &[&mut Attempt]) -> Vec<usize> {
    let traceable = attempts.iter().filter(|attempt| can_be_traced(attempt));
    let causes = Cause::find(traceable.map(|attempt| &attempt.result));

    let mut chosen = Vec::new();
    for round in 0..TRACED_ALIKE {
        let next_of_each = causes.iter().filter_map(|cause| cause.tests.get(round));
        chosen.extend(next_of_each.map(|test| test.id()));
    }
    chosen.truncate(TRACED_FAILURES);
    let mut indices = Vec::new();
    for (index, attempt) in attempts.iter().enumerate() {
        // The rows of one test have one ID, so each choice is used up.
        if final_failure(&attempt.result).is_some()
            && let Some(choice) = chosen.iter().position(|id| *id == attempt.result.id())
        {
            chosen.swap_remove(choice);
            indices.push(index);
        }
    }
    indices
}

/// Runs a test in a folder of its own, with the request that `plan` makes for a trace's file.
fn replay(
    context: &Context<'_>,
    test: &Test,
    plan: impl FnOnce(PathBuf) -> TraceRequest,
) -> io::Result<(Attempt, Trace)> {
    let scratch = tempfile::tempdir_in(&context.config.folders.temporary)?;
    let request = plan(scratch.path().join(".trace"));
    let mut job = context.scratch_job(test, scratch.path());
    job.request.trace = Some(request.clone());
    let attempt = attempt::once(context, &job);

    let mut trace = Trace::read(&request.file, request.first).unwrap_or_default();
    trace.comparison = comparison(&job.output_folder);
    Ok((attempt, trace))
}

fn trace(context: &Context<'_>, test: &Test, first: &Attempt) -> Trace {
    let first_failure = final_failure(&first.result);
    let has_hung = first_failure.is_some_and(|failure| failure.code == codes::TIMEOUT);
    let failed_in_step = first_failure.is_some_and(|failure| failure.step.is_some())
        && first.result.interactions < first.reached;
    let plan = |file| TraceRequest {
        file,
        first: first.reached.saturating_sub(STEPS) + 1,
        stop_before: has_hung.then_some(first.reached),
        draw_after: Some(first.reached),
        is_brief: false,
    };
    let (second, mut trace) = match replay(context, test, plan) {
        Ok(replayed) => replayed,
        Err(error) => {
            return Trace {
                caveat: Some(format!("There is no trace: {error}.")),
                ..Trace::default()
            };
        }
    };

    // A second run that got further must not put another step in the place of the one that failed.
    let wanted = first.reached.min(STEPS) as usize;
    let went_further = trace.steps.len() > wanted;
    if went_further {
        trace.steps.truncate(wanted);
        trace.tree.clear();
        trace.comparison.clear();
    }
    trace.ends_in_failure = failed_in_step && trace.steps.len() == wanted;

    let second_failure = final_failure(&second.result);
    let ended_alike = if has_died(first) {
        // Only the trace knows in which step the second run died.
        has_died(&second) && !went_further && trace.steps.len() == wanted
    } else {
        first_failure.map(code_and_id) == second_failure.map(code_and_id)
    };
    if context.config.is_live() {
        trace.caveat = Some(format!(
            "This trace was drawn with the stored answers, so as not to ask the real world again. \
             That replay ended with {}, and the live one with {}.",
            ending_in_words(second_failure),
            ending_in_words(first_failure)
        ));
    } else if !ended_alike {
        trace.caveat = Some(format!(
            "The replay that drew this trace ended differently: with {}, where the first gave {}.",
            ending_in_words(second_failure),
            ending_in_words(first_failure)
        ));
    } else if has_hung {
        trace.caveat = Some("The trace stops just before the step that hung.".to_owned());
    } else if first_failure.is_some_and(Failure::is_at_start_up) {
        trace.caveat = Some("No step failed: the state before the first differs.".to_owned());
    } else if first_failure.is_some() && !failed_in_step {
        trace.caveat = Some("No step failed: the failure came after the last one.".to_owned());
    }
    trace
}

/// A flaky test has a failure too, but that is not how it ended.
fn final_failure(result: &TestResult) -> Option<&Failure> {
    match result.verdict {
        Verdict::Failed => result.failure.as_ref(),
        _ => None,
    }
}

fn code_and_id(failure: &Failure) -> (u8, Option<&str>) {
    let id = failure.step.as_ref().map(|step| step.id.as_str());
    (failure.code, id)
}

fn ending_in_words(failure: Option<&Failure>) -> String {
    match failure {
        Some(failure) => verdict::code_and_step(failure),
        None => "a pass".to_owned(),
    }
}

/// The pictures that a failed checkpoint has left in this folder, each with its kind.
fn comparison(output: &Path) -> Vec<(String, String)> {
    let mut pictures = Vec::new();
    for kind in ["expected", "actual", "difference"] {
        if let Some(png) = read_picture(output, kind) {
            pictures.push((kind.to_owned(), BASE64_STANDARD.encode(png)));
        }
    }
    pictures
}

fn read_picture(output: &Path, kind: &str) -> Option<Vec<u8>> {
    let suffix = format!(".{kind}.png");
    let mut entries = fs::read_dir(output).ok()?.flatten();
    let file = entries.find(|entry| entry.file_name().to_string_lossy().ends_with(&suffix))?;
    fs::read(file.path()).ok()
}
