//! Tests that run inside an application, one step at each idle tick.
//!
//! Applications use them through `dacapo::steps`, whose attributes register [`Definition`]s. A
//! [`Harness`] runs the steps of each in turn, and lends every step the [`Stage`].

mod definition;
mod filter;
mod harness;
mod leftovers;
mod no_start;
mod owned;
mod reporter;
mod sequence;
mod stage;
mod suites;
mod watchdog;

pub use definition::{Definition, Phase, Step, StepResult};
pub use harness::Harness;
pub use inventory::submit;
pub use no_start::report_no_start;
pub use owned::{HarnessError, Report, Suite, TestHarness, TestRun};
pub use reporter::{Case, Outcome, Reporter, Status};
pub use stage::Stage;
pub use suites::{list, try_list};
