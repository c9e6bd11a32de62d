//! Results as one page that needs no other file.

use std::io::{self, Write};

use dacapo_protocol::Coverage;
use minijinja::{Environment, Value, context};

use crate::report::Report;
use crate::test_result::{TestResult, Verdict};

/// How many of the slowest tests are listed.
const SLOWEST: usize = 10;
/// In the order of the page's filters.
const VERDICTS: [Verdict; 5] = [
    Verdict::Failed,
    Verdict::Flaky,
    Verdict::Passed,
    Verdict::Skipped,
    Verdict::NotRun,
];

pub(super) fn write(report: &Report, mut output: impl Write) -> io::Result<()> {
    let mut environment = Environment::new();
    environment.set_trim_blocks(true);
    // The template's name ends in `.html`, so every value in it is escaped.
    let page = environment
        .render_named_str("page.html", include_str!("page.html"), page_values(report))
        .map_err(io::Error::other)?;
    output.write_all(page.as_bytes())
}

fn page_values(report: &Report) -> Value {
    let causes: Vec<Vec<Value>> = report
        .causes()
        .into_iter()
        .map(|tests| tests.into_iter().map(in_full).collect())
        .collect();
    let notable = report.tests.iter().filter(|test| is_notable(test));
    let notable: Vec<Value> = notable.map(in_full).collect();
    let slowest: Vec<Value> = slowest(report).into_iter().map(in_brief).collect();
    let tests: Vec<Value> = report.tests.iter().map(in_brief).collect();
    context! {
        causes,
        notable,
        slowest,
        tests,
        counts => VERDICTS.map(|verdict| (verdict, report.count(verdict))),
        failed => report.count(Verdict::Failed),
        seconds => format!("{:.1}", report.seconds),
        shard => report.shard,
        coverage => report.coverage.as_ref().map(coverage_values),
        style => Value::from_safe_string(include_str!("page.css").into()),
        script => Value::from_safe_string(include_str!("page.js").into()),
    }
}

/// Whether a test is shown in full though it has not failed.
fn is_notable(test: &TestResult) -> bool {
    match test.verdict {
        Verdict::Flaky => true,
        Verdict::Passed => test.trace.is_some(),
        Verdict::Failed | Verdict::Skipped | Verdict::NotRun => false,
    }
}

fn slowest(report: &Report) -> Vec<&TestResult> {
    let mut tests: Vec<&TestResult> = report
        .tests
        .iter()
        .filter(|test| test.verdict != Verdict::NotRun)
        .collect();
    tests.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
    tests.truncate(SLOWEST);
    tests
}

/// For a test's own section.
fn in_full(test: &TestResult) -> Value {
    context! {
        id => test.id(),
        codes => test.codes(),
        seconds => format!("{:.2}", test.seconds),
        ..Value::from_serialize(test)
    }
}

/// For a row of a table.
fn in_brief(test: &TestResult) -> Value {
    context! {
        id => test.id(),
        verdict => test.verdict,
        seconds => format!("{:.2}", test.seconds),
        interactions => test.interactions,
        remark => main_remark(test),
    }
}

fn main_remark(test: &TestResult) -> Option<&String> {
    if let Some(failure) = &test.failure {
        Some(&failure.cause)
    } else if let Some(warning) = test.warnings.first() {
        Some(warning)
    } else if test.verdict == Verdict::Skipped {
        test.remarks.first()
    } else {
        None
    }
}

fn coverage_values(coverage: &Coverage) -> Value {
    context! {
        appeared => coverage.appeared(),
        unused => coverage.unused(),
    }
}
