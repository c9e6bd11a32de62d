//! The step tests and the Tux cases that a script has run.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use dacapo_protocol::{Failure, codes};
use dacapo_remote::wire::Intake;
use dacapo_report::{TestResult, Verdict};

use crate::launch::Stop;
use dacapo_process::Ending;

/// Reads the file that the script's programs have appended to. A case that never ended has failed.
pub(crate) fn read(events: &Path, ending: &Ending<Stop>) -> io::Result<Vec<TestResult>> {
    if !events.exists() {
        return Ok(Vec::new());
    }
    let (mut intake, mut cases) = (Intake::default(), Vec::new());
    for line in BufReader::new(File::open(events)?).split(b'\n') {
        cases.extend(intake.line(&line?).ok().flatten());
    }
    match ending {
        _ if intake.is_whole() => {}
        Ending::Stopped(Stop::Timeout(_)) => {
            cases.push(intake.cut_short(codes::TIMEOUT, "the script ran past max_time"))
        }
        Ending::Stopped(_) => {}
        Ending::Exited(_) => cases
            .push(intake.cut_short(codes::PANIC, "the program died before the end of its tests")),
    }
    Ok(cases)
}

/// A script fails if one of its cases does, whatever it exits with.
pub(crate) fn failure(cases: &[TestResult]) -> Option<Failure> {
    let failed: Vec<&TestResult> = cases
        .iter()
        .filter(|case| case.verdict == Verdict::Failed)
        .collect();
    let cause = format!(
        "{} of its {} cases failed, first {}",
        failed.len(),
        cases.len(),
        failed.first()?.name
    );
    Some(Failure::new(codes::RECORD, cause, ""))
}
