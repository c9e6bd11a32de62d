//! What the attributes register.

use std::any::Any;
use std::fmt::Display;

use crate::stage::Stage;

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
    /// `Suite.Test`. A suite's own steps are named for their TearDown, which alone can be reported.
    pub(crate) fn full_name(&self) -> String {
        self.name_in_suite(if self.is_suite {
            "(TearDown)"
        } else {
            self.name
        })
    }

    /// The last name of the suite's type or module, a dot, and this name.
    pub(crate) fn name_in_suite(&self, name: &str) -> String {
        format!("{}.{name}", self.suite_name())
    }

    pub(crate) fn suite_name(&self) -> &'static str {
        (self.suite)().rsplit("::").next().unwrap_or_default()
    }
}
