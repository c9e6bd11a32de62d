//! What the attributes register.

use std::any::Any;
use std::fmt::Display;

use dacapo_protocol::variables;

use crate::Stage;

/// A test, or a suite's own steps.
#[expect(missing_docs)]
pub struct Definition {
    pub name: &'static str,
    pub is_suite: bool,
    /// The whole path of the suite's type, or of the test's module.
    pub suite: fn() -> &'static str,
    pub place: (&'static str, u32),
    /// The default for its steps. 0 is none.
    pub timeout_ms: u64,
    pub make: fn() -> Box<dyn Any>,
    pub steps: &'static [Step],
}

inventory::collect!(Definition);

/// One marked method.
#[expect(missing_docs)]
pub struct Step {
    pub name: &'static str,
    pub phase: Phase,
    pub timeout_ms: u64,
    pub run: fn(&mut dyn Any, &mut Stage) -> Result<bool, String>,
}

/// The stages of a test, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Phase {
    Setup,
    Main,
    TearDown,
}

/// What a step may return.
#[diagnostic::on_unimplemented(message = "a step returns `()`, `bool`, or a `Result` of either")]
pub trait StepResult {
    /// `false` to be called again. An error fails the step.
    fn into_done(self) -> Result<bool, String>;
}

impl StepResult for () {
    fn into_done(self) -> Result<bool, String> {
        Ok(true)
    }
}

impl StepResult for bool {
    fn into_done(self) -> Result<bool, String> {
        Ok(self)
    }
}

impl<T: StepResult, E: Display> StepResult for Result<T, E> {
    fn into_done(self) -> Result<bool, String> {
        self.map_err(|error| error.to_string())?.into_done()
    }
}

impl Definition {
    /// `Suite.Test`.
    pub(crate) fn full_name(&self) -> String {
        let name = if self.is_suite {
            "(TearDown)"
        } else {
            self.name
        };
        format!(
            "{}.{name}",
            (self.suite)().rsplit("::").next().unwrap_or_default()
        )
    }
}

/// A suite's own steps, and its tests.
pub(crate) type Suite = (Option<&'static Definition>, Vec<&'static Definition>);

/// The tests that the filter enables, by suite, in the order of their definitions.
pub(crate) fn enabled() -> Vec<Suite> {
    let filter = variables::get(variables::FILTER)
        .unwrap_or_default()
        .to_lowercase();
    // DeviceRunners' own filters read `FullyQualifiedName~part`.
    let parts = || {
        filter
            .split([';', '|'])
            .filter_map(|part| part.rsplit(['~', '=']).next())
            .map(str::trim)
            .filter(|part| !part.is_empty())
    };
    let is_enabled = |test: &Definition| {
        filter.is_empty() || parts().any(|part| test.full_name().to_lowercase().contains(part))
    };
    let mut all: Vec<&Definition> = inventory::iter::<Definition>.into_iter().collect();
    all.sort_by_key(|definition| (definition.place, definition.name));
    let mut suites: Vec<Suite> = Vec::new();
    for test in all.iter().filter(|test| !test.is_suite && is_enabled(test)) {
        let is_beside = |other: &Definition| (other.suite)() == (test.suite)();
        match suites.iter_mut().find(|(_, tests)| is_beside(tests[0])) {
            Some((_, tests)) => tests.push(test),
            None => suites.push((
                all.iter()
                    .copied()
                    .find(|suite| suite.is_suite && is_beside(suite)),
                vec![test],
            )),
        }
    }
    suites
}
