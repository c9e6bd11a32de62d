//! From what a job has left to the test's verdict and code.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use dacapo_format::Reader;
use dacapo_protocol::{Failure, FailureKind, Step, codes};
use dacapo_report::{TestResult, Verdict};

use super::executor::{Ending, Execution};

/// The shell's code for a program that it cannot find.
const NOT_FOUND: u8 = 127;
/// The shell's codes for a program that a signal has ended.
const KILLED: RangeInclusive<u8> = 129..=159;

/// Fills in a result. `record` is the file that was replayed, or the journal.
pub(crate) fn judge(
    result: &mut TestResult,
    execution: Execution,
    record: &Path,
    is_capture: bool,
) {
    let engine = engine_failure(&execution, record);
    result.script_code = execution.ending.exit_code();
    if execution.replies.is_some() {
        result.engine_code = Some(code_of(engine.as_ref()));
    }

    if execution.ending == Ending::Cancelled {
        result.interrupt();
        if let Some(failure) = &mut result.failure {
            failure.step = running_step(&execution, record);
        }
        result.output = execution.output;
    } else if let Some(failure) = test_failure(&execution, engine, record, is_capture) {
        fail(result, failure);
        result.is_error = was_cut_short(&execution);
        result.output = execution.output;
        // The script has the last word on the code, unless it is the script that is at fault.
        if let Some(code @ 1..) = result.script_code
            && execution.params.error.is_none()
        {
            result.code = code;
        }
    } else if execution.params.is_skipped {
        result.verdict = Verdict::Skipped;
    } else {
        result.verdict = Verdict::Passed;
        result.warnings.extend(unused_check(&execution, record));
        if execution.params.has_asked_for_steps && execution.cases.is_empty() {
            let warning = "the script says `SetOdtParam TYPE=STEPS`, and no step test ran";
            result.warnings.push(warning.to_owned());
        }
    }

    result.seconds = execution.seconds;
    result.warnings.extend(execution.params.warnings);
    result.warnings.extend(execution.warnings);
    if let Some(traces) = execution.traces {
        result.traces = traces.display().to_string();
    }
    result.cases = execution.cases;
    if result.verdict == Verdict::Passed && result.has_only_skipped_cases() {
        let warning = "each of its cases was skipped, so they checked nothing";
        result.warnings.push(warning.to_owned());
    }
    if let Some(outcome) = execution.replies.and_then(|replies| replies.outcome) {
        result.interactions = outcome.interactions;
        result.remarks = outcome.remarks;
        result.warnings.extend(outcome.warnings);
    }
    if let Some(folder) = execution.kept {
        result.remarks.push(format!("kept {}", folder.display()));
    }
    if is_capture && result.verdict == Verdict::Passed {
        let remark = format!("captured {} interactions", result.interactions);
        result.remarks.push(remark);
    }
}

/// Whether the script or its application was killed or died, and so did not get to its verdict.
fn was_cut_short(execution: &Execution) -> bool {
    match execution.ending {
        Ending::Exited(code) => KILLED.contains(&code) || execution.is_cut_off(),
        Ending::TimedOut(_) | Ending::Hung(_) | Ending::Cancelled => true,
        Ending::BadParam => false,
    }
}

/// A warning for a script that has passed without the replay that its test is set up for.
fn unused_check(execution: &Execution, record: &Path) -> Option<String> {
    let params = &execution.params;
    // A step test may play the record without claiming it.
    let is_left_unplayed = record.exists() && !params.is_steps;
    if execution.replies.is_some() {
        None
    } else if params.has_asked_for_record {
        let warning = "TYPE=STEPS replaced TYPE=RECORD before an application took up the record, \
            so that was never replayed: start the application once after each";
        Some(warning.to_owned())
    } else if is_left_unplayed {
        Some(format!(
            "{} was never replayed: the script must say `SetOdtParam TYPE=RECORD`, \
             and after that start the application",
            record.display()
        ))
    } else if params.checks_effects {
        Some("Check=effects compared nothing, as no record was replayed".to_owned())
    } else {
        None
    }
}

/// Marks a result as failed, with the failure's code.
pub(crate) fn fail(result: &mut TestResult, failure: Failure) {
    result.verdict = Verdict::Failed;
    result.code = failure.code;
    result.failure = Some(failure);
}

fn code_of(failure: Option<&Failure>) -> u8 {
    failure.map_or(0, |failure| failure.code)
}

/// The engine's own verdict, or the one that stands for it when it was killed or died.
pub(crate) fn engine_failure(execution: &Execution, record: &Path) -> Option<Failure> {
    let running = running_step(execution, record);
    match execution.ending {
        Ending::TimedOut(limit) => return Some(timed_out(execution, limit, running)),
        Ending::Hung(limit) => return Some(hung(limit, running)),
        Ending::Exited(_) | Ending::BadParam | Ending::Cancelled => {}
    }
    let replies = execution.replies.as_ref()?;
    let Some(outcome) = &replies.outcome else {
        return Some(died(running));
    };
    if outcome.failure.is_none() && replies.has_refused {
        return Some(second_application());
    }
    outcome.failure.clone()
}

fn second_application() -> Failure {
    let failure = Failure::new(
        codes::RECORD,
        "a second application tried to take up the record",
        "Start one application in each test.",
    );
    failure.of_kind(FailureKind::Setup)
}

/// The interaction that an application last said it had started, if it never said more.
fn running_step(execution: &Execution, record: &Path) -> Option<Step> {
    if !execution.is_cut_off() {
        return None;
    }
    let started = execution.replies.as_ref()?.progress;
    let index = usize::try_from(started).ok()?.checked_sub(1)?;
    let step = dacapo_store::parts::steps_of(record).nth(index)?;
    Some(Step::new(
        &step.id,
        step.path.clone(),
        &step.event,
        step.words(dacapo_model::sentence),
    ))
}

fn timed_out(execution: &Execution, limit: Duration, running: Option<Step>) -> Failure {
    let found = if running.is_some() {
        "that this interaction was still running"
    } else if execution.outcome().is_some() {
        "that the script went on after the replay"
    } else if execution.replies.is_some() {
        "that the application was still starting"
    } else {
        "that the script was still running"
    };
    let mut failure = Failure::new(
        codes::TIMEOUT,
        "the test ran past max_time, and was killed",
        "If it is only slow, raise max_time. \
         To see where it waits, replay with -NOMaxTime under a debugger.",
    );
    failure.step = running;
    failure.comparing(end_within(limit), found)
}

fn hung(limit: Duration, running: Option<Step>) -> Failure {
    let mut failure = Failure::new(
        codes::TIMEOUT,
        "an interaction hung",
        "If it is only slow, raise --hang-after.",
    );
    failure.step = running;
    failure.comparing(end_within(limit), "that it was still running")
}

fn end_within(limit: Duration) -> String {
    format!("an end within {} s", limit.as_secs_f64())
}

fn died(running: Option<Step>) -> Failure {
    let mut failure = Failure::new(
        codes::PANIC,
        "the application died without a verdict",
        "It aborted, was killed or called exit. \
         An application should end with `ui.quit()`, and return the code of `dacapo::run`.",
    );
    if running.is_some() {
        failure.step = running;
        failure =
            failure.noting("it died in this interaction, or within a tenth of a second after it");
    }
    // The step is uncertain, so it must not tell one such fault from another.
    failure
        .placed("an unknown place")
        .of_kind(FailureKind::Death)
}

/// Why the test as a whole has failed. The reasons come in order, the most telling first.
fn test_failure(
    execution: &Execution,
    engine: Option<Failure>,
    record: &Path,
    is_capture: bool,
) -> Option<Failure> {
    let params = &execution.params;
    if let Some(error) = &params.error {
        return Some(Failure::new(codes::RECORD, error, "Mend the script."));
    }
    let exit = execution.ending.exit_code().unwrap_or(0);
    let has_engine_verdict = execution.replies.is_some() || engine.is_some();

    // Only a replay has a verdict to expect.
    let was_replayed = !params.is_skipped && !is_capture;
    if let Some(expected) = params.expected_code
        && was_replayed
        && has_engine_verdict
    {
        return unless_expected(expected, execution, engine, record);
    }

    if let Some(failure) = engine.or_else(|| case_failure(&execution.cases)) {
        return Some(failure);
    }
    match exit {
        0 if params.is_skipped => None,
        0 => unless_something_ran(execution, is_capture),
        NOT_FOUND => Some(Failure::new(
            NOT_FOUND,
            "the script exited with 127: a program was not found",
            "Build it, and name its folder with -p.",
        )),
        _ => Some(script_failure(exit)),
    }
}

/// The replay must end with the expected code, and nothing else may go wrong.
fn unless_expected(
    expected: u8,
    execution: &Execution,
    engine: Option<Failure>,
    record: &Path,
) -> Option<Failure> {
    if code_of(engine.as_ref()) == expected {
        if let Some(failure) = engine
            && !is_verdict_on_application(&failure, execution, record)
        {
            let note = format!("expect_code={expected} excuses only a replay that ran and failed");
            return Some(failure.noting(note));
        }
        return other_failure(expected, execution);
    }
    if let Some(failure) = engine {
        return Some(failure.noting(format!("the script expects code {expected}")));
    }
    let failure = Failure::new(
        codes::RECORD,
        "the replay passed, and the script expects it to fail",
        "If the fault is mended, remove expect_code.",
    );
    Some(failure.comparing(format!("code {expected}"), "code 0"))
}

/// Many faults share each code. Only one that the replay met in the application can be expected.
fn is_verdict_on_application(failure: &Failure, execution: &Execution, record: &Path) -> bool {
    if failure.kind != FailureKind::Check {
        return false;
    }
    match execution.outcome() {
        // The time ran out in the script, after the replay.
        Some(_) if execution.ending.exit_code().is_none() => false,
        // An application of the first release does not say that its record was unsound.
        Some(outcome) if outcome.started == 0 && failure.code == codes::RECORD => {
            let steps = Reader::open(record).and_then(Reader::verify);
            steps.is_ok_and(|steps| steps > 0)
        }
        Some(_) => true,
        // The time ran out in the application, unless that never got to the record.
        None => execution.replies.is_some() || !execution.params.is_record,
    }
}

/// What has failed beside a replay that ended as expected.
fn other_failure(expected: u8, execution: &Execution) -> Option<Failure> {
    let replies = execution.replies.as_ref();
    if replies.is_some_and(|replies| replies.has_refused) {
        return Some(second_application());
    }
    // With no replay, it is the time limit that is expected, and that fails the running case.
    let is_expected =
        |case: &TestResult| replies.is_none() && case.is_error && case.code == expected;
    let has_failed = |case: &TestResult| case.verdict == Verdict::Failed && !is_expected(case);
    if execution.cases.iter().any(has_failed) {
        return case_failure(&execution.cases);
    }
    let exit = execution.ending.exit_code().unwrap_or(0);
    if exit == 0 {
        None
    } else if exit != expected {
        Some(script_failure(exit))
    } else {
        let check = execution.failed_check.as_ref()?;
        let note = format!("that code came from `{check}`, and not from the replay");
        Some(script_failure(exit).noting(note))
    }
}

/// A script that exits with 0 has not passed unless it ran what it announced.
fn unless_something_ran(execution: &Execution, is_capture: bool) -> Option<Failure> {
    let params = &execution.params;
    if params.is_steps && execution.cases.is_empty() {
        return Some(Failure::new(
            codes::RECORD,
            "no step test ran",
            "After `SetOdtParam TYPE=STEPS`, \
             the script must start a dacapo application that has step tests.",
        ));
    }
    let needs_application = params.is_record || is_capture || params.expected_code.is_some();
    if needs_application && execution.replies.is_none() {
        return Some(Failure::new(
            codes::RECORD,
            "no application took up the record",
            "The script must say `SetOdtParam TYPE=RECORD`, \
             and after that start a dacapo application.",
        ));
    }
    None
}

/// A script fails if one of its cases does, whatever it exits with.
fn case_failure(cases: &[TestResult]) -> Option<Failure> {
    let failed: Vec<&TestResult> = cases
        .iter()
        .filter(|case| case.verdict == Verdict::Failed)
        .collect();
    let first = failed.first()?;
    let cause = format!(
        "{} of its {} cases failed, first {}",
        failed.len(),
        cases.len(),
        first.name
    );
    Some(Failure::new(codes::RECORD, cause, ""))
}

fn script_failure(code: u8) -> Failure {
    Failure::new(code, format!("the script exited with {code}"), "")
}

/// A failure in a few words, such as `code 20 at CR7`.
pub(crate) fn code_and_step(failure: &Failure) -> String {
    match &failure.step {
        Some(step) => format!("code {} at {}", failure.code, step.id),
        None => format!("code {}", failure.code),
    }
}
