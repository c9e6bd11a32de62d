//! What a server and a client say to each other.
//!
//! A client works on one order at a time, and ends each with [`News::Ready`].

use std::env::consts::{ARCH, OS};
use std::time::Duration;

use dacapo_report::TestResult;
use serde::{Deserialize, Serialize};

/// The names that Windows gives to devices, whatever their folder and their extension.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// The server's time limits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Terms {
    /// A side that says nothing for so long has gone.
    pub silence: Duration,
    /// A case, or any other call of a module, that takes longer is ended.
    pub case_limit: Duration,
}

impl Terms {
    /// How often a side with nothing to say shows that it lives.
    pub fn beat_period(&self) -> Duration {
        self.silence / 5
    }
}

/// From the server.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum Order {
    Beat,
    /// Loads what a line of a suite names.
    Load {
        line: String,
    },
    /// Adds bytes, in Base64, to a file of the next user test.
    Chunk {
        file: String,
        data: String,
    },
    /// Loads a user test from the files that have come, in the place of any earlier version.
    LoadUserTest {
        name: String,
        module: String,
        command_line: String,
    },
    Unload {
        module: String,
    },
    /// Loads the module afresh, as it learns its parameters only then.
    SetParameters {
        module: String,
        parameters: String,
    },
    Run(Vec<Choice>),
    /// Ends the present order at once.
    Stop,
    /// Unloads every module, and ends the client.
    Quit,
}

/// The cases of one module that are to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choice {
    /// The module's name.
    pub module: String,
    /// `None` is a new one.
    pub seed: Option<u32>,
    /// Their IDs.
    pub cases: Vec<u32>,
}

/// From a client.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum News {
    Beat,
    /// A chunk has come. So a long transfer is not taken for a client that hangs.
    Received,
    Log(LogLine),
    /// With a blank result, for its names.
    Started(TestResult),
    Finished(TestResult),
    /// An order is done, or could not be.
    Ready {
        modules: Vec<Module>,
        error: Option<String>,
    },
    /// The client ends, as it was told to.
    Bye,
}

/// A client's first message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// What it wants to be called.
    pub name: String,
    /// The same in every connection of one process.
    pub session: u64,
    /// As [`processor`] gives it.
    pub processor: String,
    /// Those that it has loaded.
    pub modules: Vec<Module>,
    /// What went wrong in loading those of its command line.
    pub faults: Vec<TestResult>,
}

/// A module that a client has loaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    /// No other module of the client has it.
    pub name: String,
    /// The text of `-c`.
    pub parameters: String,
    /// That of `-r`.
    pub seed: Option<u32>,
    /// Whether it is the user test of its name.
    pub is_user_test: bool,
    /// In the order of its table.
    pub cases: Vec<Case>,
}

impl Module {
    /// What its command line selects.
    pub fn selection(&self) -> Choice {
        let selected = self.cases.iter().filter(|case| case.is_selected);
        Choice {
            module: self.name.clone(),
            seed: self.seed,
            cases: selected.map(|case| case.id).collect(),
        }
    }
}

/// An entry of a module's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// Its ID.
    pub id: u32,
    /// The descriptions of its groups and its own, with `/` between them.
    pub name: String,
    /// Whether `-x` has it, or there is no `-x`.
    pub is_selected: bool,
}

impl Case {
    /// What its result is called.
    pub fn title(&self) -> String {
        case_title(self.id, &self.name)
    }
}

/// What the result of a case is called. A server knows the case by it.
pub fn case_title(id: u32, name: &str) -> String {
    format!("{id} {name}")
}

/// A line of Kato's log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    /// From 0 to 15.
    pub verbosity: u32,
    /// How many levels are open around it.
    pub depth: usize,
    /// With its secrets masked.
    pub text: String,
}

impl LogLine {
    /// Its text, indented by its depth, with nothing in it that a terminal would act on.
    pub fn indented(&self) -> String {
        const DEEPEST: usize = 32;
        let text = self.text.replace(char::is_control, " ");
        format!("{}{text}", "  ".repeat(self.depth.min(DEEPEST)))
    }
}

/// What this program's modules must be built for, such as `x86_64-linux`.
pub fn processor() -> String {
    format!("{ARCH}-{OS}")
}

/// Whether a folder joined with this name is a plain file or folder in it, on any system.
pub fn is_file_name(name: &str) -> bool {
    let is_forbidden = |it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it);
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| number.len() == 1 && number.parse::<u8>().is_ok());
    // Windows drops a last dot or space. This rules out `.` and `..` too.
    let is_whole = !name.is_empty() && !name.ends_with(['.', ' ']);
    is_whole && !name.contains(is_forbidden) && !is_port && !DEVICE_NAMES.contains(&&*stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_name_leads_out_of_its_folder() {
        for name in ["libmine.so", "données 1.txt", ".hidden", "common.h", "a..b"] {
            assert!(is_file_name(name), "{name}");
        }
        for name in [
            "", ".", "..", "../a", "/a", r"..\a", "C:a", "NUL", "com1.txt", "a\n", "a ",
        ] {
            assert!(!is_file_name(name), "{name}");
        }
    }
}
