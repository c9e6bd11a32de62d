//! Tests written in Rust that run inside the application, one step at each idle tick.
//!
//! They run when `DEVICE_RUNNERS_AUTORUN` is set, or under a script that says `SetOdtParam
//! TYPE=STEPS`.
//!
//! ```
//! use dacapo::steps::{self, Stage};
//!
//! #[steps::test]
//! fn greets(stage: &mut Stage) {
//!     stage.type_text("Hello/Name", "Ann");
//!     stage.push("Hello/Greet");
//!     assert_eq!(stage.property("Hello/Output", "text"), "Hello, Ann!");
//! }
//! # fn main() {}
//! ```
//!
//! On an `impl` block, the methods marked `#[setup]`, `#[main]` and `#[teardown]` are the steps,
//! and the type's default value is their state. A step that returns `bool` is called at every tick
//! until it returns `true`.
//!
//! An application with a loop of its own runs them through a [`TestHarness`].

pub use dacapo_macros::{suite, test};
pub use dacapo_steps::{
    Case, HarnessError, Outcome, Report, Reporter, Stage, Status, Suite, TestHarness, TestRun,
};

/// What the attributes expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use dacapo_steps::{Definition, Phase, Step, StepResult, submit};
}
