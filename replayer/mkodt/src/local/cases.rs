//! The step tests and the Tux cases that a script has run.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use dacapo_protocol::codes;
use dacapo_remote::wire::Intake;
use dacapo_report::TestResult;

use crate::run::executor::Ending;

/// Reads the file that the script's programs have appended to. A case that never ended has failed.
pub(super) fn read(file: &Path, ending: Ending) -> io::Result<Vec<TestResult>> {
    if !file.exists() {
        return Ok(Vec::new());
    }
    let mut intake = Intake::default();
    let mut cases = Vec::new();
    for line in BufReader::new(File::open(file)?).split(b'\n') {
        // A program that is killed may leave half a line, which is passed over.
        if let Ok(Some(case)) = intake.line(&line?) {
            cases.push(case);
        }
    }
    if intake.is_whole() {
        return Ok(cases);
    }
    match ending {
        Ending::TimedOut(_) => {
            cases.push(intake.cut_short(codes::TIMEOUT, "the script ran past max_time"));
        }
        Ending::Exited(_) => {
            let cause = "the program died before the end of its tests";
            cases.push(intake.cut_short(codes::PANIC, cause));
        }
        // The script was ended for a reason that is not the running case's.
        Ending::Hung(_) | Ending::BadParam | Ending::Cancelled => {}
    }
    Ok(cases)
}
