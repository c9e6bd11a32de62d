//! Repairs for the records that fail on a missing path, a new box or a widget of another kind.

use std::path::PathBuf;
use std::slice;
use std::sync::{Mutex, PoisonError};

use dacapo_format::Edit;
use dacapo_protocol::codes;
use dacapo_report::{TestResult, Verdict};

use super::advice::Advice;
use super::diagnosis::{Diagnosis, with_rules};
use super::error::UpkeepError;
use super::proof::{self, Ruling};
use super::repair::{Evidence, Repair};
use super::sandbox::Sandbox;
use super::search::{self, Found};
use super::whole::{Scope, Whole};
use crate::run::attempt;
use crate::run::context::Context;
use crate::run::event::Event;
use crate::suite::workspace::Test;

/// The engine's codes that a renamed, moved or removed node can cause.
const MENDABLE_CODES: [u8; 3] = [codes::RECORD, codes::STATE, codes::DIFFERENT];

/// A failed test, and what its own record shows.
struct Broken<'a> {
    /// Among the run's tests.
    index: usize,
    test: &'a Test,
    examined: Examined,
}

struct Examined {
    /// The files as they were then. `None` if they could not be read.
    whole: Option<Whole>,
    diagnosis: Diagnosis,
    advice: Vec<Advice>,
}

/// Adds to each failed result what can be done for it. If the run may update, that is done, and the
/// test is run again. `results` are in the tests' order.
///
/// Gives the records that have changed.
pub(crate) fn heal(
    context: &Context<'_>,
    tests: &[Test],
    results: &mut [TestResult],
) -> Vec<PathBuf> {
    let failed: Vec<usize> = (0..tests.len())
        .filter(|index| may_be_mendable(&results[*index]))
        .collect();
    let broken = context.in_parallel(&failed, |&index| Broken {
        index,
        test: &tests[index],
        examined: examine(context, &tests[index], &results[index], &[]),
    });

    let healing = Healing {
        context,
        proved: proved_renames(&broken),
        parts_lock: Mutex::default(),
        changed: Mutex::default(),
    };
    let mut conclusions = context.in_parallel(&broken, |broken| {
        healing.conclude(broken, &results[broken.index])
    });
    for (broken, conclusion) in broken.iter().zip(&mut conclusions) {
        // A later test may have proved, and made, the repair of a part that this one includes.
        if !conclusion.is_healed && broken.examined.is_part_mended() {
            *conclusion = healing.conclude(broken, &results[broken.index]);
        }
    }
    for (index, conclusion) in failed.into_iter().zip(conclusions) {
        let Conclusion {
            mut result,
            summary,
            has_repair,
            ..
        } = conclusion;
        result.remarks.push(summary.clone());
        results[index] = result.clone();
        context.emit(Event::UpkeepFinished {
            result,
            summary,
            has_repair,
        });
    }
    let changed = healing.changed.into_inner();
    changed.unwrap_or_else(PoisonError::into_inner)
}

/// A test's final result, and what was done for it.
struct Conclusion {
    result: TestResult,
    summary: String,
    /// Whether its files have been changed.
    is_healed: bool,
    /// Whether they would be, if the run might update.
    has_repair: bool,
}

impl Conclusion {
    fn unchanged(result: &TestResult, summary: String) -> Self {
        Self {
            result: result.clone(),
            summary,
            is_healed: false,
            has_repair: false,
        }
    }

    fn healed(result: TestResult, how: &str) -> Self {
        Self {
            result,
            summary: format!("healed{how}"),
            is_healed: true,
            has_repair: false,
        }
    }
}

fn may_be_mendable(result: &TestResult) -> bool {
    let code = result.engine_code.unwrap_or_default();
    result.verdict == Verdict::Failed && MENDABLE_CODES.contains(&code)
}

/// What one record proves serves those that cannot, and those whose baselines alone name the old
/// path.
///
/// Only renames do: a box that is rightly gone from one step may be wrongly gone from another.
fn proved_renames(broken: &[Broken<'_>]) -> Vec<Edit> {
    let mut proved = Vec::new();
    for test in broken {
        if let Diagnosis::Proved(repair, _) = &test.examined.diagnosis {
            for edit in repair.edits() {
                if matches!(edit, Edit::SubPath { .. }) && !proved.contains(edit) {
                    proved.push(edit.clone());
                }
            }
        }
    }
    proved
}

struct Healing<'a> {
    context: &'a Context<'a>,
    proved: Vec<Edit>,
    /// Held by a test that has parts, so that none is mended while another test reads it.
    parts_lock: Mutex<()>,
    /// The records that have been mended.
    changed: Mutex<Vec<PathBuf>>,
}

impl Healing<'_> {
    fn conclude(&self, broken: &Broken<'_>, first: &TestResult) -> Conclusion {
        let context = self.context;
        let _lock = (context.config.replay.update && broken.examined.has_parts()).then(|| {
            self.parts_lock
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        });
        if !broken.examined.is_part_mended() {
            return self.apply(broken.test, &broken.examined, first);
        }
        let result = attempt::as_scheduled(context, broken.test).result;
        if result.verdict == Verdict::Passed {
            return Conclusion::healed(result, " along with a part that it includes");
        }
        let examined = examine(context, broken.test, &result, &[]);
        self.apply(broken.test, &examined, &result)
    }

    fn apply(&self, test: &Test, own: &Examined, first: &TestResult) -> Conclusion {
        let context = self.context;
        let mut examined = own;
        let with_help;
        if !own.diagnosis.is_proved() && !self.proved.is_empty() {
            with_help = examine(context, test, first, &self.proved);
            if with_help.diagnosis.is_proved() {
                examined = &with_help;
            }
        }

        let (Some(whole), Diagnosis::Proved(repair, rules)) =
            (&examined.whole, &examined.diagnosis)
        else {
            return Conclusion::unchanged(first, examined.words(context, test));
        };
        if !context.config.replay.update {
            return Conclusion {
                has_repair: true,
                ..Conclusion::unchanged(first, examined.diagnosis.words())
            };
        }
        let edits: Vec<&Edit> = repair.edits().collect();
        let operation = &context.operation;
        match whole.store(&repair.draft, &edits, &[], Scope::WithParts, operation) {
            Ok(records) => self
                .changed
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend(records),
            Err(error) => return Conclusion::unchanged(first, format!("not healed: {error}")),
        }
        let result = attempt::as_scheduled(context, test).result;
        let mut how = format!(":{}", with_rules(repair, rules));
        if let Some(failure) = &result.failure {
            how += &format!(
                "\n  but it still fails: {}. {}",
                failure.cause, failure.advice
            );
        }
        Conclusion::healed(result, &how)
    }
}

impl Examined {
    fn has_parts(&self) -> bool {
        self.whole.as_ref().is_some_and(Whole::shares_files)
    }

    /// Whether files that it shares with other tests have changed since.
    fn is_part_mended(&self) -> bool {
        self.has_parts() && self.whole.as_ref().is_some_and(Whole::is_outdated)
    }

    /// Why it is not mended, and the commands that would mend it.
    fn words(&self, context: &Context<'_>, test: &Test) -> String {
        let mut text = self.diagnosis.words();
        // A suggestion that `recordtools` can make has said so.
        if matches!(&self.diagnosis, Diagnosis::Unproved(repair, _) if !repair.has_new_steps()) {
            return text;
        }
        for advice in &self.advice {
            text += &format!("\n  {}", advice.words(context.config, test));
        }
        text
    }
}

/// `first` is the test's own run. The search starts from the edits that are already `proved`.
fn examine(context: &Context<'_>, test: &Test, first: &TestResult, proved: &[Edit]) -> Examined {
    let stopped = |error| (Diagnosis::Stopped(error), Vec::new());
    let (whole, (diagnosis, advice)) = match Whole::of_test(context.config, test) {
        Ok(whole) => {
            let found = search_and_prove(context, test, first, start_of(&whole, proved));
            (Some(whole), found.unwrap_or_else(stopped))
        }
        Err(error) => (None, stopped(error)),
    };
    Examined {
        whole,
        diagnosis,
        advice,
    }
}

fn start_of(whole: &Whole, proved: &[Edit]) -> Repair {
    let mut start = Repair::new(whole.draft.clone());
    start.last_serial = whole.last_serial();
    for edit in proved {
        let edited = start.with(Evidence::ProvedElsewhere, slice::from_ref(edit));
        start = edited.unwrap_or(start);
    }
    start
}

fn search_and_prove(
    context: &Context<'_>,
    test: &Test,
    first: &TestResult,
    start: Repair,
) -> Result<(Diagnosis, Vec<Advice>), UpkeepError> {
    let mut sandbox = Sandbox::new(context, test, Some(first))?;
    let Found {
        mut fits,
        dead_ends,
        advice,
    } = search::search(&mut sandbox, start)?;

    // With no change at all, it is a missing baseline or a flaky test.
    fits.retain(|repair| !repair.changes.is_empty());
    if fits.len() > 1 {
        return Ok((Diagnosis::Ambiguous(fits), advice));
    }
    let Some(repair) = fits.pop() else {
        return Ok((Diagnosis::NoFit(dead_ends), advice));
    };
    let mut rules = Vec::new();
    for index in 0..repair.changes.len() {
        match proof::rule_on(&mut sandbox, &repair, index)? {
            Ruling::Proved(rule) => rules.push(rule),
            Ruling::Unproved(doubt) => return Ok((Diagnosis::Unproved(repair, doubt), advice)),
        }
    }
    Ok((Diagnosis::Proved(repair, rules), advice))
}
