//! The step tests and the Tux cases that a script has run.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use dacapo_protocol::codes;
use dacapo_remote::wire::Intake;
use dacapo_report::TestResult;

use crate::run::executor::Ending;

/// What a script's programs have reported.
#[derive(Default)]
pub(super) struct Reported {
    pub(super) cases: Vec<TestResult>,
    pub(super) warnings: Vec<String>,
    /// Whether any program of tests was started.
    has_program: bool,
}

impl Reported {
    pub(super) fn warn_if_no_case_ran(&mut self) {
        if self.has_program && self.cases.is_empty() && self.warnings.is_empty() {
            let warning = "no case ran: the script only listed tests, as `tux -l` does";
            self.warnings.push(warning.to_owned());
        }
    }
}

/// Reads the file that the script's programs have appended to. A case that never ended has failed.
pub(super) fn read(file: &Path, ending: Ending) -> io::Result<Reported> {
    if !file.exists() {
        return Ok(Reported::default());
    }
    let mut intake = Intake::default();
    let mut cases = Vec::new();
    for line in BufReader::new(File::open(file)?).split(b'\n') {
        // A program that is killed may leave half a line, which is passed over.
        if let Ok(Some(case)) = intake.line(&line?) {
            cases.push(case);
        }
    }
    match ending {
        Ending::TimedOut(_) => {
            cases.extend(intake.missing(codes::TIMEOUT, "the script ran past max_time"));
        }
        Ending::Exited(_) => {
            let cause = "the program died before the end of its tests";
            cases.extend(intake.missing(codes::PANIC, cause));
        }
        // The script was ended for a reason that is not the running case's.
        Ending::Hung(_) | Ending::BadParam | Ending::Cancelled => {}
    }
    Ok(Reported {
        cases,
        warnings: intake.take_warnings(),
        has_program: intake.has_spoken(),
    })
}
