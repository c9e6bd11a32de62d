//! One test's steps beside its result.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

use dacapo_protocol::{Difference, Failure, Trace};
use mkodt::project::{ListedStep, Steps};
use mkodt::runner::{TestResult, Verdict};

use super::workspace::{Backend, Known};
use crate::messages::Outcome;
use crate::messages::scenarios::{Detail, Pictures, StepOf, StepRow};
use crate::messages::state::State;

impl Backend {
    /// For a test that `has_failed` elsewhere, the reason is looked for in the workspace's report.
    pub(crate) fn detail(&self, test: &str, has_failed: bool) -> Outcome<Detail> {
        let project = self.project();
        let Steps { record, steps, .. } = project.steps(test).map_err(|it| it.to_string())?;
        let is_known = self.lock().results.contains_key(test);
        if has_failed
            && !is_known
            && let Some((result, started)) = project.reported_failure(test)
        {
            let known = Known {
                result: Some(result),
                reported_at: Some(started),
                run_started: None,
            };
            self.lock().results.entry(test.to_owned()).or_insert(known);
        }

        let mut detail = Detail {
            has_record: record.is_some(),
            ..Detail::default()
        };
        let edited = steps.as_deref().ok().and_then(last_edit);
        match steps {
            Ok(steps) => detail.steps = steps.iter().map(|it| row(it, record.as_deref())).collect(),
            Err(error) => detail.cause = error,
        }
        let opened = self.lock();
        match opened.results.get(test) {
            Some(Known {
                result: Some(result),
                reported_at,
                run_started,
            }) => {
                add_result(&mut detail, result);
                if run_started.is_some() && edited > *run_started {
                    detail.source = "The record has changed since this run.".to_owned();
                    for step in &mut detail.steps {
                        step.state = State::NotRun;
                    }
                }
                if let Some(started) = reported_at {
                    detail.source =
                        format!("From the report of the run that started at {started}.");
                }
            }
            _ if has_failed => {
                detail.source = "It failed when it last ran. Run it to see why.".to_owned();
            }
            _ => {}
        }
        Ok(detail)
    }

    pub(crate) fn pictures(&self, step: &StepOf) -> Pictures {
        let opened = self.lock();
        let known = opened.results.get(&step.test);
        let result = known.and_then(|known| known.result.as_ref());
        let Some(trace) = result.and_then(|it| most_telling(it).trace.as_ref()) else {
            return Pictures::default();
        };
        let Some(position) = trace.steps.iter().position(|it| it.step.id == step.id) else {
            return Pictures::default();
        };
        let mut pictures = Pictures {
            before: trace.steps[position].picture.clone(),
            ..Pictures::default()
        };
        if position + 1 == trace.steps.len() {
            pictures.after.clone_from(&trace.ending);
            pictures.expected = compared(trace, "expected");
            pictures.actual = compared(trace, "actual");
        }
        pictures
    }
}

fn last_edit(steps: &[ListedStep]) -> Option<SystemTime> {
    let records: BTreeSet<&Path> = steps.iter().map(|step| &*step.record).collect();
    let modified = |record: &Path| record.metadata().ok()?.modified().ok();
    records.into_iter().filter_map(modified).max()
}

fn compared(trace: &Trace, wanted: &str) -> Option<String> {
    let (_, png) = trace.comparison.iter().find(|(kind, _)| kind == wanted)?;
    Some(png.clone())
}

fn row(step: &ListedStep, own_record: Option<&Path>) -> StepRow {
    let mut part = None;
    if Some(&*step.record) != own_record {
        part = step.record.parent().and_then(Path::file_stem);
    }
    StepRow {
        id: step.id.clone(),
        words: step.words.clone(),
        state: State::NotRun,
        effects: None,
        part: part.map(|name| name.to_string_lossy().into_owned()),
    }
}

/// For a test with rows of data, the first row that failed, or else the first that was traced.
fn most_telling(result: &TestResult) -> &TestResult {
    let mut failed = result
        .cases
        .iter()
        .filter(|it| it.verdict == Verdict::Failed);
    let traced = || result.cases.iter().find(|it| it.trace.is_some());
    match result.trace {
        Some(_) => result,
        None => failed.next().or_else(traced).unwrap_or(result),
    }
}

fn add_result(detail: &mut Detail, whole: &TestResult) {
    detail.report = report_of(whole);
    let result = most_telling(whole);
    let failure = result.failure.as_ref().or(whole.failure.as_ref());
    if let Some(failure) = failure {
        detail.cause.clone_from(&failure.cause);
        if result.name != whole.name {
            detail.cause = format!("{}: {}", result.name, failure.cause);
        }
        (detail.expected, detail.found) = sides(failure);
    }
    mark_steps(&mut detail.steps, result);
    for traced in result.trace.iter().flat_map(|trace| &trace.steps) {
        if let Some(row) = detail.steps.iter_mut().find(|it| it.id == traced.step.id) {
            row.effects = Some(traced.effects.clone());
        }
    }
}

/// A step has passed only if the replay is known to have got past it.
fn mark_steps(steps: &mut [StepRow], result: &TestResult) {
    let failed = result.failure.as_ref().and_then(|it| it.step.as_ref());
    let passed = match failed {
        Some(step) => steps.iter().position(|it| it.id == step.id).unwrap_or(0),
        None if result.engine_code == Some(0) => steps.len(),
        None => 0,
    };
    for row in &mut steps[..passed] {
        row.state = State::Passed;
    }
    if let Some(row) = steps.get_mut(passed)
        && failed.is_some_and(|step| step.id == row.id)
    {
        row.state = State::Failed;
    }
}

/// What was expected, and what was found. The differences say more than the failure's own words,
/// which are cut short.
fn sides(failure: &Failure) -> (String, String) {
    let has_values = |it: &Difference| !it.property.is_empty();
    if failure.differences.is_empty() || !failure.differences.iter().all(has_values) {
        return (failure.expected.clone(), failure.found.clone());
    }
    let side = |value: fn(&Difference) -> &Option<String>| {
        let lines = failure.differences.iter().map(|it| match value(it) {
            Some(value) => format!("{} {} = {value:?}", it.node, it.property),
            None => format!("{} {}: no such change", it.node, it.property),
        });
        Vec::from_iter(lines).join("\n")
    };
    (side(|it| &it.expected), side(|it| &it.found))
}

/// What the command prints of a result, without the first line, which has only its name and time.
pub(super) fn report_of(result: &TestResult) -> String {
    let paragraph = result.paragraph();
    let lines = paragraph.lines().skip(1);
    let unindented = lines.map(|line| line.strip_prefix("  ").unwrap_or(line));
    Vec::from_iter(unindented).join("\n")
}
