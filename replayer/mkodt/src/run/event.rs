//! What a run tells its caller.

use std::sync::mpsc;

use dacapo_report::{Report, TestResult};

/// Something that has happened in a run. The events of tests that run at once are interleaved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The first event.
    #[non_exhaustive]
    RunStarted {
        /// How many tests there are.
        tests: usize,
    },
    /// A test has started. Its repeats and retries are no new start.
    #[non_exhaustive]
    TestStarted {
        /// `Framework/Name`.
        id: String,
    },
    /// A test has printed something. It comes only if the run's script options ask for it.
    #[non_exhaustive]
    Output {
        /// `Framework/Name`.
        id: String,
        /// What it printed, with passwords hidden.
        bytes: Vec<u8>,
    },
    /// A run of a test has a warning that no result will hold, as a trial or a trace may have.
    #[non_exhaustive]
    Warning {
        /// `Framework/Name`.
        id: String,
        /// What to tell the person, even in a quiet run.
        text: String,
    },
    /// The exploration of a test has met a fault, and has kept a record of it.
    #[non_exhaustive]
    FaultFound {
        /// The fault, which the report lists as a test of its own.
        result: TestResult,
    },
    /// A test has its verdict. It comes once for each test, even one that was never started.
    #[non_exhaustive]
    TestFinished {
        /// It has no trace yet: only the report has those.
        result: TestResult,
    },
    /// Every test has finished, and their repair or shrinking starts.
    UpkeepStarted,
    /// The repair or shrinking of one test's record is over.
    #[non_exhaustive]
    UpkeepFinished {
        /// What replaces the test's earlier result.
        result: TestResult,
        /// What was done, or why nothing was.
        summary: String,
        /// Whether a repair is proved, and waits for a run that may update.
        has_repair: bool,
    },
    /// Only for a project that is watched: one of its runs could not start.
    #[non_exhaustive]
    NotStarted {
        /// In the command's words.
        reason: String,
    },
    /// The last event.
    #[non_exhaustive]
    RunFinished {
        /// The final results.
        report: Report,
    },
}

/// Takes events from any thread to the run's caller.
#[derive(Clone)]
pub(crate) struct EventSender(pub(crate) mpsc::Sender<Event>);

impl EventSender {
    pub(crate) fn emit(&self, event: Event) {
        // It fails only when the run is over, and nobody is left to tell.
        let _ = self.0.send(event);
    }
}
