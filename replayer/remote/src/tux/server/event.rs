//! What a server is told to do, and what it tells its owner.

use dacapo_report::TestResult;

use crate::tux::messages::{Choice, LogLine, Module};
use crate::tux::user_test::Parcel;

/// What one client is to do.
#[derive(Clone)]
#[expect(missing_docs)]
pub enum Command {
    /// With a line of a suite.
    Load(String),
    LoadUserTest(Parcel),
    Unload(String),
    SetParameters {
        module: String,
        parameters: String,
    },
    Run(Vec<Choice>),
    Stop,
    Quit,
}

/// Something that has happened to one client.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub enum Event {
    /// It has come, or come back, and waits for an order. `faults` are of its command line.
    Joined {
        processor: String,
        modules: Vec<Module>,
        faults: Vec<TestResult>,
    },
    /// It has been told to run these cases, whose results say "not run".
    RunStarted(Vec<TestResult>),
    /// With a blank result, for its names.
    Started(TestResult),
    /// A case's result, or a fault outside any case.
    Finished(TestResult),
    Log(LogLine),
    /// Its order is done, or could not be.
    Ready {
        modules: Vec<Module>,
        error: Option<String>,
    },
    /// It has ended, as it was told to.
    Dismissed,
    /// With the reason. It may come back.
    Lost(String),
    /// A connection has not become a client, for this reason. It goes by its address.
    Refused(String),
}
