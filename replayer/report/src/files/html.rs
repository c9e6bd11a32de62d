//! Results as one page that needs no other file.

use std::io::{self, Write};

use dacapo_protocol::{Coverage, Difference};
use minijinja::{Environment, Value, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::causes::Cause;
use crate::report::Report;
use crate::test_result::{TestResult, Verdict};
use crate::words::{self, Piece};

/// How many of the slowest tests are listed.
const SLOWEST: usize = 10;
/// What is spelt with `%` in a link. The rest stays, so that a person can read and type one.
const NOT_IN_FRAGMENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.');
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
    let causes: Vec<Value> = report.causes().into_iter().map(cause_values).collect();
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
        facts => report.run.facts(),
        alarm => report.run.alarm(),
        warnings => &report.run.warnings,
        coverage => report.coverage.as_ref().map(coverage_values),
        style => Value::from_safe_string(include_str!("page.css").into()),
        script => Value::from_safe_string(include_str!("page.js").into()),
    }
}

fn cause_values(cause: Cause) -> Value {
    let tests: Vec<Value> = cause.tests.into_iter().map(in_full).collect();
    context! { title => cause.title, tests }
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
    let differences = test.failure.iter().flat_map(|it| &it.differences);
    let differences: Vec<Value> = differences.map(difference_values).collect();
    context! {
        differences,
        id => test.id(),
        fragment => fragment(test),
        codes => test.codes(),
        seconds => format!("{:.2}", test.seconds),
        ..Value::from_serialize(test)
    }
}

/// Two texts are given in pieces, so that the page can mark the words that differ.
fn difference_values(difference: &Difference) -> Value {
    let (Some(expected), Some(found)) = (&difference.expected, &difference.found) else {
        return context! { sentence => difference.to_string() };
    };
    let piece_values = |piece| match piece {
        Piece::Same(same) => context! { same },
        Piece::Changed { expected, found } => context! { expected, found },
    };
    let pieces = words::compare(expected, found).into_iter();
    context! {
        node => &difference.node,
        property => &difference.property,
        pieces => pieces.map(piece_values).collect::<Vec<Value>>(),
    }
}

/// For a row of a table.
fn in_brief(test: &TestResult) -> Value {
    context! {
        id => test.id(),
        fragment => fragment(test),
        verdict => test.verdict,
        seconds => format!("{:.2}", test.seconds),
        interactions => test.interactions,
        remark => main_remark(test),
    }
}

/// Its ID, as it stands in a link to it.
fn fragment(test: &TestResult) -> String {
    utf8_percent_encode(&test.id(), NOT_IN_FRAGMENT).to_string()
}

fn main_remark(test: &TestResult) -> Option<String> {
    if let Some(failure) = &test.failure {
        let difference = failure.differences.first();
        Some(difference.map_or_else(|| failure.cause.clone(), Difference::to_string))
    } else if let Some(warning) = test.warnings.first() {
        Some(warning.clone())
    } else if test.verdict == Verdict::Skipped {
        test.remarks.first().cloned()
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
