//! Which of the registered tests to run, and in what order.

use std::env;

use dacapo_protocol::{Failure, FailureKind, codes, variables};
use dacapo_report::warn;

use crate::definition::Definition;
use crate::filter::Filter;

const FILTER_ADVICE: &str = "Check --filter or DEVICE_RUNNERS_FILTER. \
    A filter reads as `Line;Arc`, or as `(Line|Arc)&Name!~undo`.";

/// Tests that share one run of the application.
pub(crate) struct Suite {
    /// The suite's own Setup and TearDown steps, if it has any.
    pub(crate) own_steps: Option<&'static Definition>,
    /// There is at least one.
    pub(crate) tests: Vec<&'static Definition>,
}

impl Suite {
    pub(crate) fn name(&self) -> &'static str {
        self.tests[0].suite_name()
    }
}

/// The tests that the filter enables.
pub(crate) struct Selection {
    /// In the order of their definitions.
    pub(crate) suites: Vec<Suite>,
    pub(crate) warnings: Vec<String>,
    /// Whether the program has any test, enabled or not.
    pub(crate) has_tests: bool,
}

/// The names of the tests that are enabled. None is, if the filter cannot be read.
pub fn list() -> Vec<String> {
    try_list().unwrap_or_default()
}

/// The names of the tests that are enabled. It warns of a part of the filter that matches none.
pub fn try_list() -> Result<Vec<String>, Failure> {
    let selection = select()?;
    for warning in &selection.warnings {
        warn("dacapo", warning);
    }
    let tests = selection.suites.into_iter().flat_map(|suite| suite.tests);
    Ok(tests.map(Definition::full_name).collect())
}

pub(crate) fn select() -> Result<Selection, Failure> {
    let mut all: Vec<&Definition> = inventory::iter::<Definition>.into_iter().collect();
    // The linker decides the order of registration, so it cannot be relied on.
    all.sort_by_key(|definition| (definition.place, definition.name));
    let (own_steps, mut tests): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.is_suite);
    let has_tests = !tests.is_empty();
    let warnings = apply_filter(&mut tests)?;

    let mut suites: Vec<Suite> = Vec::new();
    for test in tests {
        let is_of_same_suite = |other: &Definition| (other.suite)() == (test.suite)();
        match suites
            .iter_mut()
            .find(|suite| is_of_same_suite(suite.tests[0]))
        {
            Some(suite) => suite.tests.push(test),
            None => suites.push(Suite {
                own_steps: own_steps.iter().copied().find(|it| is_of_same_suite(it)),
                tests: vec![test],
            }),
        }
    }
    Ok(Selection {
        suites,
        warnings,
        has_tests,
    })
}

/// Keeps the tests that the filter picks. Gives a warning for each part of it that matches none.
fn apply_filter(tests: &mut Vec<&Definition>) -> Result<Vec<String>, Failure> {
    let Some(text) = variables::get(variables::FILTER) else {
        return Ok(Vec::new());
    };
    let filter = Filter::parse(&text).map_err(|error| {
        let cause = format!("cannot read the filter `{text}`: {error}");
        Failure::new(codes::RECORD, cause, FILTER_ADVICE).of_kind(FailureKind::Setup)
    })?;
    let names: Vec<String> = tests.iter().map(|test| test.full_name()).collect();
    tests.retain(|test| filter.selects(&test.full_name()));

    // It is no failure, since one filter may serve the several programs of a script.
    let parts = filter.unmatched_parts(&names).into_iter();
    let warning = |part| {
        format!(
            "`{part}` in the filter matches no step test of {}",
            program_name()
        )
    };
    Ok(parts.map(warning).collect())
}

/// What reports call this application.
pub(crate) fn program_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    let name = path.file_stem().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
