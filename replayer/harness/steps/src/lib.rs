//! Tests that run inside an application, one step at each idle tick. Applications use them through `dacapo::steps`.

mod definition;
mod harness;
mod sequence;
mod stage;
mod watchdog;

pub use definition::{Definition, Phase, Step, StepResult};
pub use harness::{Harness, list};
pub use inventory::submit;
pub use stage::{Build, Stage};
