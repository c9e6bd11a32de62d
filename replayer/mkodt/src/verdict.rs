//! From what a run has left to the test's code.

use std::path::Path;

use dacapo_format::Reader;
use dacapo_protocol::{Failure, Replies, Step, codes};
use dacapo_report::{TestResult, Verdict};

use crate::cases;
use crate::launch::{Run, Stop};
use dacapo_process::Ending;

/// Fills in a result. `record` is the file that was replayed, or the journal.
pub(crate) fn judge(result: &mut TestResult, run: Run, record: &Path, is_capture: bool) {
    let engine = engine_failure(&run, record);
    let script = if let Ending::Exited(code) = run.ending {
        Some(code)
    } else {
        None
    };
    let failure = test_failure(&run, engine.clone(), script, is_capture);
    (result.script_code, result.engine_code) = (
        script,
        run.replies
            .as_ref()
            .map(|_| engine.map_or(0, |failure| failure.code)),
    );
    result.verdict = match (&run.ending, &failure) {
        (Ending::Stopped(Stop::Interrupted), _) => Verdict::NotRun,
        (_, Some(_)) => Verdict::Failed,
        _ if run.params.is_skipped => Verdict::Skipped,
        _ => Verdict::Passed,
    };
    (result.seconds, result.warnings) = (run.seconds, run.params.warnings);
    result.cases = run.cases;
    if let Some(outcome) = run.replies.and_then(|replies| replies.outcome) {
        (result.interactions, result.remarks) = (outcome.interactions, outcome.remarks);
        result.warnings.extend(outcome.warnings);
    }
    result
        .remarks
        .extend(run.kept.map(|folder| format!("kept {}", folder.display())));
    if is_capture && result.verdict == Verdict::Passed {
        result
            .remarks
            .push(format!("captured {} interactions", result.interactions));
    }
    if let Some(failure) = failure.filter(|_| result.verdict == Verdict::Failed) {
        result.code = script
            .filter(|code| *code != 0 && run.params.error.is_none())
            .unwrap_or(failure.code);
        (result.failure, result.output) = (Some(failure), run.output);
    }
}

/// The engine's own verdict, or the one that stands for it when it was killed or died.
pub(crate) fn engine_failure(run: &Run, record: &Path) -> Option<Failure> {
    let running = |mut failure: Failure| {
        let replies = run
            .replies
            .as_ref()
            .filter(|replies| replies.outcome.is_none());
        failure.step = replies.and_then(|replies| step(record, replies.progress));
        failure
    };
    match (&run.ending, &run.replies) {
        (Ending::Stopped(Stop::Timeout(limit)), replies) => {
            let advice = "If it is only slow, raise max_time. To see where it waits, replay with -NOMaxTime under a debugger.";
            let failure = running(Failure::new(
                codes::TIMEOUT,
                "the test ran past max_time, and was killed",
                advice,
            ));
            let found = match (replies, &failure.step) {
                (_, Some(_)) => "that this interaction was still running",
                (
                    Some(Replies {
                        outcome: Some(_), ..
                    }),
                    _,
                ) => "that the script went on after the replay",
                (Some(_), _) => "that the application was still starting",
                (None, _) => "that the script was still running",
            };
            Some(failure.comparing(format!("an end within {} s", limit.as_secs_f64()), found))
        }
        (Ending::Stopped(Stop::Stall(limit)), _) => {
            let failure = running(Failure::new(
                codes::TIMEOUT,
                "an interaction hung",
                "If it is only slow, raise --hang-after.",
            ));
            Some(failure.comparing(
                format!("an end within {} s", limit.as_secs_f64()),
                "that it was still running",
            ))
        }
        (_, None) => None,
        (_, Some(Replies { outcome: None, .. })) => {
            let advice = "It aborted, was killed or called exit. An application should end with `ui.quit()`, and return the code of `dacapo::run`.";
            let failure = running(Failure::new(
                codes::PANIC,
                "the application died without a verdict",
                advice,
            ))
            .placed("an unknown place");
            Some(if failure.step.is_some() {
                failure
                    .noting("it died in this interaction, or within a tenth of a second after it")
            } else {
                failure
            })
        }
        (
            _,
            Some(Replies {
                outcome: Some(outcome),
                has_refused,
                ..
            }),
        ) => outcome.failure.clone().or_else(|| {
            has_refused.then(|| {
                Failure::new(
                    codes::RECORD,
                    "a second application tried to take up the record",
                    "Start one application in each test.",
                )
            })
        }),
    }
}

fn test_failure(
    run: &Run,
    engine: Option<Failure>,
    script: Option<u8>,
    is_capture: bool,
) -> Option<Failure> {
    if let Some(error) = &run.params.error {
        return Some(Failure::new(codes::RECORD, error, "Mend the script."));
    }
    let code = engine.as_ref().map_or(0, |failure| failure.code);
    let is_taken = run.replies.is_some() || code != 0;
    let expected = run
        .params
        .expected_code
        .filter(|_| !run.params.is_skipped && !is_capture);
    let script_failure = |code| Failure::new(code, format!("the script exited with {code}"), "");
    match (expected, script.unwrap_or(0)) {
        (Some(expected), exit) if is_taken && expected == code => {
            (exit != 0 && exit != expected).then(|| script_failure(exit))
        }
        (Some(expected), _) if is_taken => Some(match engine {
            Some(failure) => failure.noting(format!("the script expects code {expected}")),
            None => Failure::new(
                codes::RECORD,
                "the replay passed, and the script expects it to fail",
                "If the fault is mended, remove expect_code.",
            )
            .comparing(format!("code {expected}"), "code 0"),
        }),
        _ if engine.is_some() => engine,
        _ if let Some(failure) = cases::failure(&run.cases) => Some(failure),
        (_, 0) if run.params.is_steps && run.cases.is_empty() && !run.params.is_skipped => {
            let advice = "After `SetOdtParam TYPE=STEPS`, the script must start a dacapo application that has step tests.";
            Some(Failure::new(codes::RECORD, "no step test ran", advice))
        }
        (_, 0)
            if !is_taken
                && !run.params.is_skipped
                && (run.params.is_record || is_capture || expected.is_some()) =>
        {
            let advice = "The script must say `SetOdtParam TYPE=RECORD`, and after that start a dacapo application.";
            Some(Failure::new(
                codes::RECORD,
                "no application took up the record",
                advice,
            ))
        }
        (_, 0) => None,
        (_, 127) => Some(Failure::new(
            127,
            "the script exited with 127: a program was not found",
            "Build it, and name its folder with -p.",
        )),
        (_, exit) => Some(script_failure(exit)),
    }
}

/// The interaction with this number, from 1.
fn step(record: &Path, number: u64) -> Option<Step> {
    let it = Reader::open(record)
        .ok()?
        .nth(usize::try_from(number).ok()?.checked_sub(1)?)?
        .ok()?;
    Some(Step::new(
        &it.id,
        it.path.clone(),
        &it.event,
        it.words(dacapo_format::sentence),
    ))
}
