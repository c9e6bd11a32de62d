//! The search for the changes with which a record replays to its end.
//!
//! A replay stops at the first lost node, and says what that may have become. Each candidate is
//! tried in turn, and may lead on to the next lost node.

use dacapo_format::iced::WidgetPath;
use dacapo_format::{Edit, Interaction};
use dacapo_protocol::{Candidate, Likeness, Lost};
use dacapo_target::Names;

use super::draft::Draft;
use super::error::UpkeepError;
use super::repair::{Evidence, Repair, Replacement};
use super::rewording;
use super::sandbox::{Sandbox, Trial};
use crate::run::verdict;

const MOST_TRIALS: u64 = 500;

/// Why a line of search came to nothing.
pub(super) struct DeadEnd {
    pub(super) edits: Vec<Edit>,
    pub(super) reason: String,
}

/// What a search has found.
pub(super) struct Found {
    /// The repairs that pass, checkpoints and effects included.
    pub(super) fits: Vec<Repair>,
    pub(super) dead_ends: Vec<DeadEnd>,
}

/// Looks for the repairs that go on from `start`.
pub(super) fn search(sandbox: &mut Sandbox<'_>, start: Repair) -> Result<Found, UpkeepError> {
    let mut search = Search {
        sandbox,
        dead_ends: Vec::new(),
    };
    let fits = search.fits(start)?;
    let dead_ends = search.dead_ends;
    Ok(Found { fits, dead_ends })
}

struct Search<'a, 'b> {
    sandbox: &'a mut Sandbox<'b>,
    dead_ends: Vec<DeadEnd>,
}

impl Search<'_, '_> {
    fn fits(&mut self, mut repair: Repair) -> Result<Vec<Repair>, UpkeepError> {
        if self.sandbox.trials > MOST_TRIALS {
            return Err(UpkeepError::TooMany(MOST_TRIALS));
        }
        // Effects come last: a renamed node shows in them long before a step needs it.
        let mut trial = self.sandbox.replay(&repair.draft.without_baseline())?;
        let has_effects = trial.checks_effects && repair.draft.baseline.is_some();
        if trial.has_passed() && has_effects {
            trial = self.sandbox.replay(&without_start_up(&repair.draft))?;
        }
        if trial.has_passed() {
            repair.has_effects = has_effects;
            return Ok(vec![repair]);
        }

        let Some(lost) = &trial.lost else {
            self.add_dead_end(&repair, ending_in_words(&trial));
            return Ok(Vec::new());
        };
        let failed = repair.draft.steps.get(trial.reached.saturating_sub(1));
        let on_iced_widget = failed.filter(|step| WidgetPath::of_step(step).is_some());
        let ranks = match on_iced_widget {
            Some(step) => rewording::proposals(&repair, lost, step),
            None => proposals(&repair, lost, trial.reached),
        };
        if ranks.is_empty() {
            let reason = match on_iced_widget {
                Some(step) => rewording::why_none(&repair, step),
                None => format!("{} is gone, and no node of its class is like it", lost.path),
            };
            self.add_dead_end(&repair, reason);
        }
        let mut fits = Vec::new();
        for rank in ranks {
            for proposal in rank {
                fits.extend(self.fits(proposal)?);
            }
            // Likelier candidates hide the others, if any of them fits.
            if !fits.is_empty() {
                break;
            }
        }
        Ok(fits)
    }

    fn add_dead_end(&mut self, repair: &Repair, reason: String) {
        let edits = repair.edits().cloned().collect();
        self.dead_ends.push(DeadEnd { edits, reason });
    }
}

/// The state at start-up also has the nodes that no step uses. A change to one of those says
/// nothing of a repair, and is left for the mended test to fail on.
fn without_start_up(draft: &Draft) -> Draft {
    let mut draft = draft.clone();
    draft.baseline = draft.baseline.map(|it| it.without_start_up());
    draft
}

fn ending_in_words(trial: &Trial) -> String {
    match &trial.result.failure {
        Some(failure) => {
            let ending = verdict::code_and_step(failure);
            format!("the replay gives {ending}: {}", failure.cause)
        }
        None => "the test is skipped".to_owned(),
    }
}

/// The next repairs to try, in ranks of equal likeness, the likeliest first. No rank is empty.
fn proposals(repair: &Repair, lost: &Lost, reached: usize) -> Vec<Vec<Repair>> {
    let mut ranks = vec![
        renamings(repair, lost, Likeness::Same),
        renamings(repair, lost, Likeness::Similar),
    ];
    // It is the step that failed, or a later one whose call has come early.
    let mut steps_left = repair.draft.steps.iter().skip(reached.saturating_sub(1));
    if let Some(answer) = steps_left.find(|step| step.path.normalised() == lost.path.normalised())
        && answer.is_on_message_box()
    {
        for edit in ways_to_drop(answer, &repair.draft) {
            if let Some(dropped) = repair.with(Evidence::BoxIsGone, &[edit]) {
                ranks.push(vec![dropped]);
            }
        }
    }
    ranks.push(renamings(repair, lost, Likeness::Place));
    ranks.push(renamings(repair, lost, Likeness::Unlike));
    ranks.retain(|rank| !rank.is_empty());
    ranks
}

/// A repair for each candidate that has this likeness.
fn renamings(repair: &Repair, lost: &Lost, likeness: Likeness) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for candidate in &lost.candidates {
        if candidate.likeness == likeness
            && is_new(candidate, &repair.draft)
            && let Some(edits) = edits_to(candidate)
            && let Some(renamed) = repair.with(evidence_for(candidate, lost), &edits)
        {
            repairs.push(renamed);
        }
    }
    repairs
}

fn evidence_for(candidate: &Candidate, lost: &Lost) -> Evidence {
    let others = lost.candidates.iter().filter(|other| *other != candidate);
    Evidence::Replacement(Replacement {
        likeness: candidate.likeness,
        lost: lost.path.clone(),
        found: candidate.path.clone(),
        rivals: others.map(|other| other.path.clone()).collect(),
    })
}

/// A node that the record knew beside the lost one cannot be what that has become.
fn is_new(candidate: &Candidate, draft: &Draft) -> bool {
    let Ok(path) = Names::try_from(&candidate.path) else {
        return false;
    };
    let mut used_paths = draft.steps.iter().flat_map(|step| step.paths());
    if used_paths.any(|used| path.is(&used)) {
        return false;
    }
    match &draft.baseline {
        Some(baseline) => !baseline.mentions(&path),
        None => true,
    }
}

fn edits_to(candidate: &Candidate) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for (old, new) in &candidate.renames {
        edits.push(Edit::SubPath {
            old: Names::try_from(old).ok()?,
            new: Names::try_from(new).ok()?,
        });
    }
    Some(edits)
}

/// The box may be gone for good, or only from this step.
fn ways_to_drop(answer: &Interaction, draft: &Draft) -> Vec<Edit> {
    let mut edits = Vec::new();
    if let Ok(part) = Names::try_from(&answer.path) {
        edits.push(Edit::DeleteSubPath { part });
    }
    let answers = draft.steps.iter().filter(|step| step.path == answer.path);
    if answers.count() > 1 {
        let id = answer.id.to_string();
        edits.push(Edit::Delete { id });
    }
    edits
}
