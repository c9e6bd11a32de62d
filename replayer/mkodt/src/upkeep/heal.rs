//! Repairs for the records that fail on a missing path.

use std::slice;

use dacapo_format::Edit;
use dacapo_process::shell::quoted;
use dacapo_protocol::codes;
use dacapo_report::{TestResult, Verdict};

use super::draft::Draft;
use super::error::UpkeepError;
use super::proof::{self, Doubt, Rule, Ruling};
use super::repair::{Evidence, Repair};
use super::sandbox::Sandbox;
use super::search::{self, DeadEnd, Found};
use crate::run::attempt;
use crate::run::context::Context;
use crate::run::event::Event;
use crate::suite::workspace::Test;

/// The engine's codes that a renamed, moved or removed node can cause.
const MENDABLE_CODES: [u8; 3] = [codes::RECORD, codes::STATE, codes::DIFFERENT];
/// Of several candidates, so many are named.
const SHOWN: usize = 3;

enum Diagnosis {
    /// With the rule that proves each of its changes.
    Proved(Repair, Vec<&'static Rule>),
    Unproved(Repair, Doubt),
    Ambiguous(Vec<Repair>),
    NoFit(Vec<DeadEnd>),
    Stopped(UpkeepError),
}

/// A failed test, and what its own record shows.
struct Broken<'a> {
    /// Among the run's tests.
    index: usize,
    test: &'a Test,
    diagnosis: Diagnosis,
}

/// Adds to each failed result what can be done for it. If the run may update, that is done, and the
/// test is run again. `results` are in the tests' order.
pub(crate) fn heal(context: &Context<'_>, tests: &[Test], results: &mut [TestResult]) {
    let failed: Vec<usize> = (0..tests.len())
        .filter(|index| may_be_mendable(&results[*index]))
        .collect();
    let broken = context.in_parallel(&failed, |&index| Broken {
        index,
        test: &tests[index],
        diagnosis: diagnose(context, &tests[index], &results[index], &[]),
    });

    let proved = proved_renames(&broken);
    let conclusions = context.in_parallel(&broken, |broken| {
        conclude(context, broken, &results[broken.index], &proved)
    });
    for (index, (mut result, summary)) in failed.into_iter().zip(conclusions) {
        result.remarks.push(summary.clone());
        results[index] = result.clone();
        context.emit(Event::UpkeepFinished { result, summary });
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
        if let Diagnosis::Proved(repair, _) = &test.diagnosis {
            for edit in repair.edits() {
                if matches!(edit, Edit::SubPath { .. }) && !proved.contains(edit) {
                    proved.push(edit.clone());
                }
            }
        }
    }
    proved
}

/// The test's final result, and what was done for it.
fn conclude(
    context: &Context<'_>,
    broken: &Broken<'_>,
    first: &TestResult,
    proved: &[Edit],
) -> (TestResult, String) {
    let test = broken.test;
    let mut diagnosis = &broken.diagnosis;
    let with_help;
    if !diagnosis.is_proved() && !proved.is_empty() {
        with_help = diagnose(context, test, first, proved);
        if with_help.is_proved() {
            diagnosis = &with_help;
        }
    }

    let (repair, rules) = match diagnosis {
        Diagnosis::Proved(repair, rules) if context.config.replay.update => (repair, rules),
        _ => return (first.clone(), diagnosis.words()),
    };
    let record = context.config.record_of(test);
    if let Err(error) = repair
        .draft
        .replace(&record, &repair.original, &context.operation)
    {
        return (first.clone(), format!("not healed: {error}"));
    }
    let result = attempt::as_scheduled(context, test).result;
    (result, format!("healed:{}", with_rules(repair, rules)))
}

/// `first` is the test's own run. The search starts from the edits that are already `proved`.
fn diagnose(context: &Context<'_>, test: &Test, first: &TestResult, proved: &[Edit]) -> Diagnosis {
    search_and_prove(context, test, first, proved).unwrap_or_else(Diagnosis::Stopped)
}

fn search_and_prove(
    context: &Context<'_>,
    test: &Test,
    first: &TestResult,
    proved: &[Edit],
) -> Result<Diagnosis, UpkeepError> {
    let mut sandbox = Sandbox::new(context, test, Some(first))?;
    let mut start = Repair::new(Draft::read(&context.config.record_of(test))?);
    for edit in proved {
        let edited = start.with(Evidence::ProvedElsewhere, slice::from_ref(edit));
        start = edited.unwrap_or(start);
    }
    let Found {
        mut fits,
        dead_ends,
    } = search::search(&mut sandbox, start)?;

    // With no change at all, it is a missing baseline or a flaky test.
    fits.retain(|repair| !repair.changes.is_empty());
    if fits.len() > 1 {
        return Ok(Diagnosis::Ambiguous(fits));
    }
    let Some(repair) = fits.pop() else {
        return Ok(Diagnosis::NoFit(dead_ends));
    };
    let mut rules = Vec::new();
    for index in 0..repair.changes.len() {
        match proof::rule_on(&mut sandbox, &repair, index)? {
            Ruling::Proved(rule) => rules.push(rule),
            Ruling::Unproved(doubt) => return Ok(Diagnosis::Unproved(repair, doubt)),
        }
    }
    Ok(Diagnosis::Proved(repair, rules))
}

impl Diagnosis {
    fn is_proved(&self) -> bool {
        matches!(self, Self::Proved(..))
    }

    fn words(&self) -> String {
        match self {
            Self::Proved(repair, rules) => {
                let flags = with_rules(repair, rules);
                format!("a repair is proved, and --heal --update applies it:{flags}")
            }
            Self::Unproved(repair, doubt) => format!(
                "only a suggestion: a repair fits, but is unproved and is not applied, as {doubt}. \
                 If it is right, give it to recordtools:{}",
                as_flags(repair.edits())
            ),
            Self::Ambiguous(fits) => {
                let shown = fits.iter().take(SHOWN);
                let each: Vec<String> = shown.map(|fit| as_flags(fit.edits())).collect();
                format!(
                    "no repair: it is ambiguous, as {} candidates fit:{}",
                    fits.len(),
                    each.join("\nor")
                )
            }
            Self::NoFit(dead_ends) => format!("no repair: {}", why_none_fits(dead_ends)),
            Self::Stopped(error) => format!("no repair: {error}"),
        }
    }
}

fn why_none_fits(dead_ends: &[DeadEnd]) -> String {
    match dead_ends {
        [] => "no path is missing".to_owned(),
        [only] if only.edits.is_empty() => only.reason.clone(),
        _ => {
            let mut text = "no candidate fits, so the feature may be gone".to_owned();
            for end in dead_ends.iter().take(SHOWN) {
                text += &format!("{}\n    after that, {}", as_flags(&end.edits), end.reason);
            }
            text
        }
    }
}

/// The edits of each change, and below them the rule that proves it.
fn with_rules(repair: &Repair, rules: &[&Rule]) -> String {
    let mut text = String::new();
    for (change, rule) in repair.changes.iter().zip(rules) {
        text += &as_flags(&change.edits);
        text += &format!("\n    by the rule {}: {}", rule.name, rule.finding);
    }
    text
}

/// The edits as `recordtools` takes them, each on a new line.
fn as_flags<'a>(edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut text = String::new();
    for edit in edits {
        let flag = match edit {
            Edit::SubPath { old, new } => {
                let old = quoted(&old.to_string());
                let new = quoted(&new.to_string());
                format!("-ChangeSubPath {old} {new}")
            }
            Edit::DeleteSubPath { part } => format!("-DeleteSubPath {}", quoted(&part.to_string())),
            Edit::Delete { id } => format!("-Delete {}", quoted(id)),
            // The search makes no others.
            other => format!("{other:?}"),
        };
        text += &format!("\n  {flag}");
    }
    text
}
