//! What a search and its proof have found for one record, and how that is told.

use dacapo_format::Edit;
use dacapo_process::shell::quoted;

use super::error::UpkeepError;
use super::facts;
use super::proof::{Doubt, Rule};
use super::repair::{Change, Repair};
use super::search::DeadEnd;

/// Of several candidates, so many are named.
const SHOWN: usize = 3;

pub(super) enum Diagnosis {
    /// With the rule that proves each of its changes.
    Proved(Repair, Vec<&'static Rule>),
    Unproved(Repair, Doubt),
    Ambiguous(Vec<Repair>),
    NoFit(Vec<DeadEnd>),
    Stopped(UpkeepError),
}

impl Diagnosis {
    pub(super) fn is_proved(&self) -> bool {
        matches!(self, Self::Proved(..))
    }

    pub(super) fn words(&self) -> String {
        match self {
            Self::Proved(repair, rules) => {
                let flags = with_rules(repair, rules);
                format!("a repair is proved, and --heal --update applies it:{flags}")
            }
            Self::Unproved(repair, doubt) if repair.has_new_steps() => format!(
                "only a suggestion: a repair fits, but is unproved and is not applied, as {doubt}:{}",
                changes_in_words(repair)
            ),
            Self::Unproved(repair, doubt) => format!(
                "only a suggestion: a repair fits, but is unproved and is not applied, as {doubt}. \
                 If it is right, give it to recordtools:{}",
                as_flags(repair.edits())
            ),
            Self::Ambiguous(fits) => {
                let shown = fits.iter().take(SHOWN);
                let each: Vec<String> = shown.map(changes_in_words).collect();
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
pub(super) fn with_rules(repair: &Repair, rules: &[&Rule]) -> String {
    let mut text = String::new();
    for (change, rule) in repair.changes.iter().zip(rules) {
        text += &change_in_words(change);
        text += &format!("\n    by the rule {}: {}", rule.name, rule.finding);
    }
    text + &new_effects(repair)
}

fn changes_in_words(repair: &Repair) -> String {
    repair.changes.iter().map(change_in_words).collect()
}

fn change_in_words(change: &Change) -> String {
    match &change.words {
        Some(words) => format!("\n  {words}"),
        None => as_flags(&change.edits),
    }
}

/// What new steps bring into the baseline. A rename by itself brings nothing.
fn new_effects(repair: &Repair) -> String {
    let baselines = repair
        .original
        .baseline
        .as_ref()
        .zip(repair.draft.baseline.as_ref());
    let Some((old, new)) = baselines else {
        return String::new();
    };
    if !repair.has_new_steps() {
        return String::new();
    }
    let steps = &repair.draft.steps;
    let differences = facts::differences(old, new, steps.iter().map(|step| &step.id));
    let steps = facts::steps_by_id(steps);
    let each = differences
        .iter()
        .map(|it| format!("\n  {}", it.words(&steps)));
    let text: String = each.collect();
    if text.is_empty() {
        return text;
    }
    format!("\n  and the baseline follows:{text}")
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
