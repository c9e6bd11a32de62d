//! Runs of an application under random input, and a shrunk record of each fault that they meet.
//!
//! `lessons` is what the runs take from the suite, `runs` starts one, and `walks` makes scenarios
//! of the ways that they find to controls which no scenario uses.

mod lessons;
mod runs;
mod walks;

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Instant;

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, Seen, Signature, Tried, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::parts::{Expanded, Library};
use dacapo_target::{NodePath, ShortPath};

use self::lessons::Lessons;
use self::runs::{Launcher, Plan};
use self::walks::Walks;
use super::draft::Draft;
use super::error::UpkeepError;
use super::findings;
use super::sandbox::{Sandbox, Trial};
use super::shrink;
use crate::run::config::ExploreOptions;
use crate::run::context::Context;
use crate::run::event::Event;
use crate::run::{attempt, rerun, verdict};
use crate::suite::workspace::Test;

/// A new seed is below this, so that it is easy to type again.
const SEED_LIMIT: u64 = 1_000_000;
/// The application is started anew after so many steps, which keeps its records short.
const LONGEST_RUN: u64 = 300;
/// A step that has failed counts as tried so many more times, so that later runs get past it.
const WEIGHT_OF_FAILURE: u64 = 1000;
/// And one that has ended the application, so many.
const WEIGHT_OF_END: u64 = 10;
/// The command that replays a hang waits so many times longer than the exploration did.
const HANG_FACTOR: f64 = 2.0;

/// Gives a result for each fault, and then one for the whole.
pub(crate) fn explore(
    context: &Context<'_>,
    options: &ExploreOptions,
    test: &Test,
) -> Vec<TestResult> {
    context.emit(Event::TestStarted { id: test.id() });
    let started = Instant::now();
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..SEED_LIMIT));
    let mut explorer = Explorer {
        context,
        options,
        test,
        seed,
        tried: Tried::default(),
        seen: Seen::default(),
        steps_made: 0,
        remarks: Vec::new(),
        known: HashSet::new(),
        findings: Vec::new(),
    };

    let mut whole = attempt::blank_result(context.config, test);
    match explorer.run() {
        Ok(End::Done) => whole.verdict = Verdict::Passed,
        Ok(End::NoStep { failure, output }) => {
            verdict::fail(&mut whole, failure);
            whole.output = output;
        }
        Err(UpkeepError::Cancelled) => whole.interrupt(),
        Err(error) => verdict::fail(&mut whole, Failure::new(codes::RECORD, error, "")),
    }
    whole.interactions = explorer.steps_made;
    whole.seconds = started.elapsed().as_secs_f64();
    whole.remarks.push(format!(
        "seed {seed}: {} steps of {} kinds met {} fault(s)",
        explorer.steps_made,
        explorer.tried.variety(),
        explorer.findings.len()
    ));
    let windows = Vec::from_iter(explorer.seen.windows.iter().map(|it| short(it)));
    if !windows.is_empty() {
        whole.remarks.push(format!(
            "it reached {} state(s), in the windows {}",
            explorer.seen.visits.len(),
            windows.join(", ")
        ));
    }
    whole.remarks.append(&mut explorer.remarks);
    context.emit(Event::TestFinished {
        result: whole.clone(),
    });

    let mut results = explorer.findings;
    results.push(whole);
    results
}

fn short(path: &str) -> String {
    ShortPath::of(&NodePath::from(path)).to_string()
}

/// How an exploration ended.
enum End {
    /// It made all its steps.
    Done,
    /// A run made no step at all, so another would not either.
    NoStep { failure: Failure, output: String },
}

impl End {
    fn no_step(trial: Trial) -> Self {
        // A script of step tests is not for exploring, however its cases fared.
        let of_script = if trial.result.cases.is_empty() {
            trial.result.failure
        } else {
            None
        };
        let failure = trial.failure.or(of_script).unwrap_or_else(|| {
            Failure::new(
                codes::RECORD,
                "there is nothing to explore",
                "The script must say `SetOdtParam TYPE=RECORD`, and --avoid must leave something.",
            )
        });
        let output = trial.result.output;
        Self::NoStep { failure, output }
    }
}

/// What tells one fault from another.
#[derive(PartialEq, Eq, Hash)]
struct Fault {
    signature: Signature,
    /// The last step's path, if the application died and so did not say where.
    last_path: Option<NodePath>,
}

/// The record that is kept of a fault.
struct Reproduction {
    draft: Draft,
    failure: Failure,
    remark: String,
}

struct Explorer<'a> {
    context: &'a Context<'a>,
    options: &'a ExploreOptions,
    test: &'a Test,
    seed: u64,
    tried: Tried,
    seen: Seen,
    steps_made: u64,
    /// On the walks that have been saved.
    remarks: Vec<String>,
    known: HashSet<Fault>,
    findings: Vec<TestResult>,
}

impl Explorer<'_> {
    fn run(&mut self) -> Result<End, UpkeepError> {
        let start = self.start()?;
        let replayed = start.steps().len();
        let mut walks = None;
        if self.options.saves_walks {
            walks = Some(Walks::new(self.context, self.test, start)?);
        }
        let mut launcher = Launcher {
            sandbox: Sandbox::new(self.context, self.test, None)?,
            options: self.options,
        };
        let mut lessons = Rc::new(Lessons::around(self.test));
        let mut seeds = fastrand::Rng::with_seed(self.seed);
        while self.steps_made < self.options.steps {
            launcher.teach(&lessons)?;
            let run = launcher.run(&Plan {
                seed: seeds.u64(..),
                guide: &[],
                steps: LONGEST_RUN.min(self.options.steps - self.steps_made),
                tried: &self.tried,
                seen: &self.seen,
            })?;
            let Some(journal) = run.journal.filter(|it| it.steps.len() > replayed) else {
                return Ok(End::no_step(run.trial));
            };
            self.seen = run.seen;
            self.count(&journal.steps[replayed..], &run.trial);
            if let Some(walks) = &mut walks {
                walks.note(&journal, &self.seen, &lessons);
            }
            self.report_fault(&mut launcher.sandbox, journal, run.trial)?;
            Rc::make_mut(&mut lessons).shuffle(&mut seeds);
        }
        if let Some(walks) = walks {
            let label = format!("seed{}", self.seed);
            self.remarks = walks.save(&mut launcher, self.context, self.test, &label)?;
        }
        Ok(End::Done)
    }

    /// The part that each run starts with, if there is one.
    fn start(&self) -> Result<Expanded, UpkeepError> {
        let Some(part) = &self.options.after else {
            return Ok(Expanded::default());
        };
        let mut library = Library::new(&self.test.input_folder());
        let record = library.record_of(&self.test.name);
        Ok(library.starting_with(&record, part)?)
    }

    /// Adds a finding if the run has met a fault that is new.
    fn report_fault(
        &mut self,
        sandbox: &mut Sandbox<'_>,
        journal: Draft,
        trial: Trial,
    ) -> Result<(), UpkeepError> {
        let (Some(failure), Some(last)) = (&trial.failure, journal.steps.last()) else {
            return Ok(());
        };
        let is_new = self.known.insert(Fault {
            signature: failure.signature(),
            last_path: trial.is_silent.then(|| last.path.clone()),
        });
        if is_new {
            let reproduction = reproduce(sandbox, journal, failure, trial.is_silent)?;
            self.add_finding(reproduction, trial.result)?;
        }
        Ok(())
    }

    /// Notes what a run has tried, so that the next prefers something else.
    fn count(&mut self, steps: &[Interaction], trial: &Trial) {
        self.steps_made += steps.len() as u64;
        for step in steps {
            self.tried.add(&step.path, &step.event, 1);
        }
        let weight = match &trial.failure {
            // A session that is left open is not the fault of the step that ended the application.
            Some(failure) if failure.code != codes::SESSION => WEIGHT_OF_FAILURE,
            _ => WEIGHT_OF_END,
        };
        if let Some(last) = steps.last() {
            self.tried.add(&last.path, &last.event, weight);
        }
    }

    /// `met` is the result of the run that met the fault.
    fn add_finding(
        &mut self,
        reproduction: Reproduction,
        met: TestResult,
    ) -> Result<(), UpkeepError> {
        let Reproduction {
            draft,
            mut failure,
            remark,
        } = reproduction;
        let config = self.context.config;
        let name = format!("seed{}-{}", self.seed, self.findings.len() + 1);
        let folder = findings::keep(&draft, self.context, self.test, &name)?;

        let mut command = rerun::command(config, self.test, Some(&folder));
        if failure.code == codes::TIMEOUT {
            let seconds = HANG_FACTOR * config.replay.hang_after.as_secs_f64();
            command = format!("ODT_MAX_TIME={seconds}s {command}");
        }
        let mut finding = TestResult {
            framework: self.test.framework.clone(),
            name: format!("{}.{name}", self.test.name),
            engine_code: met.engine_code,
            interactions: draft.steps.len() as u64,
            remarks: vec![format!("{remark}\nreplay it: {command}")],
            output: met.output,
            command,
            ..TestResult::default()
        };
        // The notes are about a trial, whose files are gone.
        failure.notes.clear();
        verdict::fail(&mut finding, failure);

        self.findings.push(finding.clone());
        self.context.emit(Event::FaultFound { result: finding });
        Ok(())
    }
}

/// Shrinks a journal, if its replay meets the fault again.
fn reproduce(
    sandbox: &mut Sandbox<'_>,
    journal: Draft,
    met: &Failure,
    is_silent: bool,
) -> Result<Reproduction, UpkeepError> {
    let mut failure = match sandbox.replay(&journal)?.failure {
        Some(again) if shrink::is_same(&again, met) => again,
        _ => {
            let remark = "its record does not fail alike when replayed, so it is not shrunk";
            return Ok(Reproduction {
                draft: journal,
                failure: met.clone(),
                remark: remark.to_owned(),
            });
        }
    };
    let least = shrink::minimise(sandbox, &journal, &failure)?;
    // The short record's own failure says more, but an application that hung is not waited for
    // once more.
    if !is_silent && let Some(of_least) = sandbox.replay(&least)?.failure {
        failure = of_least;
    }
    let remark = format!(
        "shrunk from {} steps to {}:{}",
        journal.steps.len(),
        least.steps.len(),
        least.words()
    );
    Ok(Reproduction {
        draft: least,
        failure,
        remark,
    })
}
