//! `--heal`: repairs for the records that fail on a missing path.

use dacapo_format::Edit;
use dacapo_protocol::codes;
use dacapo_report::{TestResult, Verdict};

use super::draft::Draft;
use super::lab::Lab;
use super::search::{DeadEnd, Ground, Repair, Search};
use super::{UpkeepError, proof};
use crate::launch::Launcher;
use crate::runner::{in_parallel, run_test};
use crate::workspace::Test;
use dacapo_process::shell::quoted;

/// So many candidates that do not fit are named.
const SHOWN: usize = 3;

enum Diagnosis {
    Proved(Repair),
    Unproved(Repair, &'static str),
    Ambiguous(Vec<Repair>),
    NoFit(Vec<DeadEnd>),
}

/// Adds to each failed result what can be done for it. With `--update` that is done, and the test is run again.
/// Gives the places of those results.
pub(crate) fn heal(launcher: &Launcher, tests: &[Test], results: &mut [TestResult]) -> Vec<usize> {
    let is_curable = |at: &usize| {
        let code = results[*at].engine_code.unwrap_or_default();
        results[*at].verdict == Verdict::Failed
            && [codes::RECORD, codes::STATE, codes::DIFFERENT].contains(&code)
    };
    let failed: Vec<usize> = (0..tests.len()).filter(is_curable).collect();
    let alone = in_parallel(
        launcher,
        &failed,
        |at| diagnose(launcher, &tests[*at], &results[*at], &[]),
        |_| {},
    );
    // What one record proves serves those that cannot, and those whose baselines alone name the old path.
    let mut known: Vec<Edit> = Vec::new();
    for repair in alone.iter().filter_map(|diagnosis| {
        if let Ok(Diagnosis::Proved(repair)) = diagnosis {
            Some(repair)
        } else {
            None
        }
    }) {
        let is_general = |edit: &&Edit| !matches!(edit, Edit::Delete { .. });
        let new: Vec<Edit> = repair
            .edits()
            .filter(is_general)
            .filter(|edit| !known.contains(edit))
            .cloned()
            .collect();
        known.extend(new);
    }
    let cases: Vec<_> = failed.iter().copied().zip(alone).collect();
    let conclude = |(at, alone): &(usize, Result<Diagnosis, UpkeepError>)| {
        let (test, first) = (&tests[*at], &results[*at]);
        let needs_help = !known.is_empty() && !matches!(alone, Ok(Diagnosis::Proved(_)));
        let helped = needs_help
            .then(|| diagnose(launcher, test, first, &known))
            .filter(|helped| matches!(helped, Ok(Diagnosis::Proved(_))));
        let (mut result, remark) = match helped.as_ref().unwrap_or(alone) {
            Ok(Diagnosis::Proved(repair)) if launcher.arguments.update => {
                match repair.draft.write(&launcher.record(test), false) {
                    Ok(()) => (
                        run_test(launcher, test).0,
                        format!("healed:{}", commands(repair.edits())),
                    ),
                    Err(error) => (first.clone(), format!("not healed: {error}")),
                }
            }
            Ok(diagnosis) => (first.clone(), diagnosis.words()),
            Err(error) => (first.clone(), format!("no repair: {error}")),
        };
        result.remarks.push(remark);
        result
    };
    for (at, result) in failed
        .iter()
        .zip(in_parallel(launcher, &cases, conclude, |_| {}))
    {
        results[*at] = result;
    }
    failed
}

fn diagnose(
    launcher: &Launcher,
    test: &Test,
    first: &TestResult,
    known: &[Edit],
) -> Result<Diagnosis, UpkeepError> {
    let (mut lab, start) = (
        Lab::new(launcher, test, Some(first))?,
        Repair::new(Draft::read(&launcher.record(test))?),
    );
    let mut search = Search {
        lab: &mut lab,
        dead_ends: Vec::new(),
    };
    let mut fits = search.fits(start.with(Ground::Proved, known).unwrap_or(start))?;
    // With no change at all, it is a missing baseline or a flaky test.
    fits.retain(|repair| !repair.changes.is_empty());
    if fits.len() > 1 {
        return Ok(Diagnosis::Ambiguous(fits));
    }
    let Some(repair) = fits.pop() else {
        return Ok(Diagnosis::NoFit(search.dead_ends));
    };
    for change in &repair.changes {
        if let Some(doubt) = proof::doubt(&mut lab, &repair, change)? {
            return Ok(Diagnosis::Unproved(repair, doubt));
        }
    }
    Ok(Diagnosis::Proved(repair))
}

impl Diagnosis {
    fn words(&self) -> String {
        match self {
            Self::Proved(repair) => {
                format!(
                    "a repair is proved, and --heal --update applies it:{}",
                    commands(repair.edits())
                )
            }
            Self::Unproved(repair, doubt) => {
                format!(
                    "a repair fits, but is unproved and is not applied, as {doubt}:{}",
                    commands(repair.edits())
                )
            }
            Self::Ambiguous(fits) => {
                let each: Vec<String> = fits
                    .iter()
                    .take(SHOWN)
                    .map(|repair| commands(repair.edits()))
                    .collect();
                format!(
                    "no repair: it is ambiguous, as {} candidates fit:{}",
                    fits.len(),
                    each.join("\nor")
                )
            }
            Self::NoFit(ends) => match &ends[..] {
                [] => "no repair: no path is missing".to_owned(),
                [only] if only.edits.is_empty() => format!("no repair: {}", only.reason),
                _ => ends.iter().take(SHOWN).fold(
                    "no repair: no candidate fits, so the feature may be gone".to_owned(),
                    |text, end| {
                        format!(
                            "{text}{}\n    after that, {}",
                            commands(&end.edits),
                            end.reason
                        )
                    },
                ),
            },
        }
    }
}

/// The edits as `recordtools` takes them, each on a new line.
fn commands<'a>(edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let command = |edit: &Edit| match edit {
        Edit::SubPath { old, new } => {
            format!(
                "\n  -ChangeSubPath {} {}",
                quoted(&old.to_string()),
                quoted(&new.to_string())
            )
        }
        Edit::DeleteSubPath { part } => format!("\n  -DeleteSubPath {}", quoted(&part.to_string())),
        Edit::Delete { id } => format!("\n  -Delete {}", quoted(id)),
        other => format!("\n  {other:?}"),
    };
    edits.into_iter().map(command).collect()
}
