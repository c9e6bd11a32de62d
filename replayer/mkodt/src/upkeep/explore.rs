//! `--explore`: runs of an application under random input, and a shrunk record of each fault that they meet.

use std::collections::HashSet;
use std::time::Instant;

use dacapo_protocol::{Exploration, Failure, Tried, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::{JOURNAL_FILE, RECORD_FILE};

use super::draft::Draft;
use super::lab::{Lab, Trial};
use super::{UpkeepError, shrink};
use crate::launch::Launcher;
use crate::runner;
use crate::workspace::Test;

const DEFAULT_STEPS: u64 = 2000;
/// The application is started anew after so many steps, which keeps its records short.
const LONGEST_RUN: u64 = 300;
/// A step that has failed, or ended the application, counts as tried so many more times.
const AFTER_FAILURE: u64 = 1000;
const AFTER_END: u64 = 10;
/// The command that replays a hang waits so many times longer than the exploration did.
const HANG_FACTOR: f64 = 2.0;

/// Gives a result for the whole, after one for each finding, which `report` has seen as it came.
pub(crate) fn explore(
    launcher: &Launcher,
    test: &Test,
    mut report: impl FnMut(&TestResult),
) -> Vec<TestResult> {
    let seed = launcher
        .arguments
        .seed
        .unwrap_or_else(|| fastrand::u64(..1_000_000));
    let (mut whole, started) = (runner::blank(launcher, test), Instant::now());
    let mut expedition = Expedition {
        launcher,
        test,
        seed,
        tried: Tried::default(),
        made: 0,
        known: HashSet::new(),
        findings: Vec::new(),
    };
    let failure = match expedition.run(&mut report) {
        Ok(None) => None,
        Ok(Some(first)) => first.failure.inspect(|_| whole.output = first.output),
        Err(UpkeepError::Interrupted) => {
            whole.verdict = Verdict::NotRun;
            None
        }
        Err(error) => Some(Failure::new(codes::RECORD, error, "")),
    };
    let Expedition {
        made,
        tried,
        mut findings,
        ..
    } = expedition;
    if let Some(failure) = failure {
        (whole.verdict, whole.code, whole.failure) = (Verdict::Failed, failure.code, Some(failure));
    }
    (whole.interactions, whole.seconds) = (made, started.elapsed().as_secs_f64());
    whole.remarks.push(format!(
        "seed {seed}: {made} steps of {} kinds met {} fault(s)",
        tried.variety(),
        findings.len()
    ));
    report(&whole);
    findings.push(whole);
    findings
}

struct Expedition<'a> {
    launcher: &'a Launcher,
    test: &'a Test,
    seed: u64,
    tried: Tried,
    made: u64,
    known: HashSet<(dacapo_protocol::Signature, String)>,
    findings: Vec<TestResult>,
}

impl Expedition<'_> {
    /// Gives the result of a run that made no step at all, if one did.
    fn run(
        &mut self,
        report: &mut impl FnMut(&TestResult),
    ) -> Result<Option<TestResult>, UpkeepError> {
        let (arguments, mut seeds) = (
            &self.launcher.arguments,
            fastrand::Rng::with_seed(self.seed),
        );
        let (mut lab, steps) = (
            Lab::new(self.launcher, self.test, None)?,
            arguments.steps.map_or(DEFAULT_STEPS, Into::into),
        );
        while self.made < steps {
            let exploration = Exploration {
                seed: seeds.u64(..),
                steps: LONGEST_RUN.min(steps - self.made),
                avoid: arguments.avoid.iter().map(ToString::to_string).collect(),
                journal: lab.folder().to_owned(),
                tried: lab.folder().join("tried.json"),
            };
            exploration
                .write_tried(&self.tried)
                .map_err(|error| UpkeepError::Write(exploration.tried.clone(), error))?;
            let (trial, journal) = (
                lab.explore(&exploration)?,
                exploration.journal.join(JOURNAL_FILE),
            );
            let draft = Draft::read(&journal)
                .ok()
                .filter(|_| trial.result.engine_code.is_some());
            let Some((draft, last)) =
                draft.and_then(|draft| draft.steps.last().cloned().map(|last| (draft, last)))
            else {
                let advice = "The script must say `SetOdtParam TYPE=RECORD`, and --avoid must leave something.";
                let idle = Failure::new(codes::RECORD, "there is nothing to explore", advice);
                let of_script = trial
                    .result
                    .failure
                    .filter(|_| trial.result.cases.is_empty());
                return Ok(Some(TestResult {
                    failure: trial.failure.or(of_script).or(Some(idle)),
                    ..trial.result
                }));
            };
            self.made += draft.steps.len() as u64;
            draft
                .steps
                .iter()
                .for_each(|step| self.tried.add(&step.path, &step.event, 1));
            let has_failed_there = trial
                .failure
                .as_ref()
                .is_some_and(|failure| failure.code != codes::SESSION);
            self.tried.add(
                &last.path,
                &last.event,
                if has_failed_there {
                    AFTER_FAILURE
                } else {
                    AFTER_END
                },
            );
            // An application that died did not say where.
            let place = if trial.is_silent {
                last.path.to_string()
            } else {
                String::new()
            };
            if trial
                .failure
                .as_ref()
                .is_some_and(|failure| self.known.insert((failure.signature(), place)))
            {
                let finding = self.finding(&mut lab, &draft, trial)?;
                report(&finding);
                self.findings.push(finding);
            }
        }
        Ok(None)
    }

    fn finding(
        &self,
        lab: &mut Lab<'_>,
        draft: &Draft,
        met: Trial,
    ) -> Result<TestResult, UpkeepError> {
        let name = format!("seed{}-{}", self.seed, self.findings.len() + 1);
        let folder = self
            .launcher
            .beside_output(self.test, &format!("{name}.rec"));
        let again = lab.replay(draft)?.failure;
        let (least, mut failure, remark) = match again
            .zip(met.failure.as_ref())
            .filter(|(again, met)| shrink::is_same(again, met))
        {
            Some((again, _)) => {
                let least = shrink::minimise(lab, draft, &again)?;
                let remark = format!(
                    "shrunk from {} steps to {}:{}",
                    draft.steps.len(),
                    least.steps.len(),
                    least.words()
                );
                // An application that hung is not waited for once more.
                let failure = if met.is_silent {
                    None
                } else {
                    lab.replay(&least)?.failure
                };
                (least, failure.or(Some(again)), remark)
            }
            None => (
                draft.clone(),
                met.failure,
                "its record does not fail alike when replayed, so it is not shrunk".to_owned(),
            ),
        };
        least.write(&folder.join(RECORD_FILE), false)?;
        failure.iter_mut().for_each(|failure| failure.notes.clear());
        let has_hung = failure
            .as_ref()
            .is_some_and(|failure| failure.code == codes::TIMEOUT);
        let seconds = HANG_FACTOR * self.launcher.arguments.hang_after().as_secs_f64();
        let limit = if has_hung {
            format!("ODT_MAX_TIME={seconds}s ")
        } else {
            String::new()
        };
        let command = limit + &runner::command(self.launcher, self.test, Some(&folder));
        Ok(TestResult {
            name: format!("{}.{name}", self.test.name),
            framework: self.test.framework.clone(),
            verdict: Verdict::Failed,
            code: failure
                .as_ref()
                .map_or(codes::RECORD, |failure| failure.code),
            engine_code: met.result.engine_code,
            interactions: least.steps.len() as u64,
            remarks: vec![format!("{remark}\nreplay it: {command}")],
            output: met.result.output,
            failure,
            command,
            ..TestResult::default()
        })
    }
}
