//! About the Tux server. A client is named as the server names it.

use dacapo_remote::tux::{Choice, LogLine, Module, UserTest};
use serde::{Deserialize, Serialize};

use super::state::State;

/// What a client is to do, once it has done what it was told before.
#[derive(Serialize)]
pub(crate) enum Request {
    /// With a line of a suite.
    Load(String),
    Unload(String),
    SetParameters {
        module: String,
        parameters: String,
    },
    /// Takes the user tests as they now are.
    SendUserTests,
    Run(Vec<Choice>),
    /// This alone does not wait, and drops the requests that do.
    Stop,
    Dismiss,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ServerNews {
    Listening {
        address: String,
    },
    /// The last item, with the reason if the server could not start.
    Ended(Option<String>),
    /// What went wrong with no client.
    Notice(String),
    Client(String, ClientNews),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ClientNews {
    Joined {
        processor: String,
    },
    Modules(Vec<Module>),
    Presence(Presence),
    /// A run starts, with these cases, each by its module and its title.
    RunStarted(Vec<(String, String)>),
    Case {
        module: String,
        title: String,
        state: State,
    },
    /// These cases no longer have a result.
    Outdated(Vec<(String, String)>),
    Tally(Counts),
    Log(LogLine),
    /// What went wrong outside any case.
    Notice(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Presence {
    #[default]
    Ready,
    Busy,
    Lost,
    Gone,
}

/// A client's latest results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub(crate) passed: usize,
    pub(crate) failed: usize,
    pub(crate) skipped: usize,
    pub(crate) aborted: usize,
    pub(crate) not_run: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTests {
    pub(crate) tests: Vec<UserTest>,
    /// One for each test that cannot be read.
    pub(crate) errors: Vec<String>,
    /// That of this machine.
    pub(crate) processor: String,
}

/// With no `old` a test is added, and with no `new` one is removed.
#[derive(Serialize)]
pub(crate) struct UserTestChange {
    pub(crate) old: Option<UserTest>,
    pub(crate) new: Option<UserTest>,
}
