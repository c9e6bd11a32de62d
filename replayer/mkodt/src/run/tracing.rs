//! A second replay of a test, which draws its last steps and leaves the first run's files alone.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use dacapo_protocol::{Failure, Trace, TraceRequest, codes};
use dacapo_report::{Report, TestResult, Verdict};

use super::attempt::{self, Attempt};
use super::config::Tracing;
use super::context::Context;
use super::{rerun, verdict};
use crate::suite::workspace::Test;

/// A trace shows so many last steps.
const STEPS: u64 = 20;
/// So many failures of a run are traced, so that a page of thousands still opens.
const TRACED_FAILURES: usize = 50;
/// And so many with the same cause.
const TRACED_ALIKE: usize = 3;

/// Traces the tests that the configuration asks for. `attempts` are in the tests' order.
pub(crate) fn add_traces(context: &Context<'_>, tests: &[Test], attempts: &mut [Attempt]) {
    let config = context.config;
    // What a person did cannot be run again.
    if config.task.is_interactive() {
        return;
    }
    let mut wanted = match config.tracing {
        Tracing::Off => return,
        Tracing::Failures => some_of_each_cause(attempts),
        Tracing::All => (0..attempts.len()).collect(),
    };
    wanted.retain(|index| attempts[*index].reached > 0);

    let traces = context.in_parallel(&wanted, |index| {
        if context.is_cancelled() {
            return None;
        }
        Some(trace(context, &tests[*index], &attempts[*index]))
    });
    for (index, trace) in wanted.into_iter().zip(traces) {
        let result = &mut attempts[index].result;
        result.trace = trace;
        result.command = rerun::command(config, &tests[index], None);
    }
}

/// The indices of the failures to trace. Every cause has one before any has a second.
fn some_of_each_cause(attempts: &[Attempt]) -> Vec<usize> {
    let results = attempts.iter().map(|attempt| &attempt.result);
    let failed = results.filter(|result| result.verdict == Verdict::Failed);
    let failed = Report::new(failed.cloned().collect(), None, 0.0);
    let causes = failed.causes();

    let mut chosen = Vec::new();
    for round in 0..TRACED_ALIKE {
        let next_of_each = causes.iter().filter_map(|tests| tests.get(round));
        chosen.extend(next_of_each.map(|test| test.id()));
    }
    chosen.truncate(TRACED_FAILURES);
    (0..attempts.len())
        .filter(|index| chosen.contains(&attempts[*index].result.id()))
        .collect()
}

fn trace(context: &Context<'_>, test: &Test, first: &Attempt) -> Trace {
    let scratch = match tempfile::tempdir_in(&context.config.folders.temporary) {
        Ok(scratch) => scratch,
        Err(error) => {
            return Trace {
                caveat: Some(format!("There is no trace: {error}.")),
                ..Trace::default()
            };
        }
    };
    let first_failure = final_failure(&first.result);
    let has_hung = first_failure.is_some_and(|failure| failure.code == codes::TIMEOUT);
    let request = TraceRequest {
        file: scratch.path().join(".trace"),
        first: first.reached.saturating_sub(STEPS) + 1,
        stop_before: has_hung.then_some(first.reached),
    };
    let mut job = context.scratch_job(test, scratch.path());
    job.request.trace = Some(request.clone());
    let second = attempt::once(context, &job);
    let second_failure = final_failure(&second.result);

    let mut trace = Trace::read(&request.file, request.first).unwrap_or_default();
    trace.comparison = comparison(&job.output_folder);
    if first_failure.map(code_and_id) != second_failure.map(code_and_id) {
        trace.caveat = Some(format!(
            "The replay that drew this trace ended differently: with {}, where the first gave {}.",
            ending_in_words(second_failure),
            ending_in_words(first_failure)
        ));
    } else if has_hung {
        trace.caveat = Some("The trace stops just before the step that hung.".to_owned());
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
