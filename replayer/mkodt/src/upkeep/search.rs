//! The search for the changes with which a record replays to its end.
//!
//! A replay stops at the first lost node, and says what that may have become. Each candidate is
//! tried in turn, and may lead on to the next lost node. Where none fits, the application is
//! surveyed for a new box, and for a widget of another kind.

use dacapo_format::iced::WidgetPath;
use dacapo_format::{Edit, Interaction};
use dacapo_protocol::{Candidate, Likeness, Lost, codes};
use dacapo_target::Names;

use super::adapt::boxes::{self, Waiting};
use super::adapt::{choices, effects};
use super::advice::Advice;
use super::draft::Draft;
use super::error::UpkeepError;
use super::repair::{Evidence, Repair, Replacement};
use super::rewording;
use super::sandbox::{Sandbox, Trial};
use super::steps;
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
    /// What a person could do instead.
    pub(super) advice: Vec<Advice>,
}

/// Looks for the repairs that go on from `start`.
pub(super) fn search(sandbox: &mut Sandbox<'_>, start: Repair) -> Result<Found, UpkeepError> {
    let mut search = Search {
        sandbox,
        dead_ends: Vec::new(),
        advice: Vec::new(),
    };
    let fits = search.fits(start)?;
    Ok(Found {
        fits,
        dead_ends: search.dead_ends,
        advice: search.advice,
    })
}

struct Search<'a, 'b> {
    sandbox: &'a mut Sandbox<'b>,
    dead_ends: Vec<DeadEnd>,
    advice: Vec<Advice>,
}

impl Search<'_, '_> {
    fn fits(&mut self, repair: Repair) -> Result<Vec<Repair>, UpkeepError> {
        if self.sandbox.trials > MOST_TRIALS {
            return Err(UpkeepError::TooMany(MOST_TRIALS));
        }
        // Effects come last: a renamed node shows in them long before a step needs it.
        let mut trial = self.sandbox.replay(&repair.draft.without_baseline())?;
        let has_effects = trial.checks_effects && repair.draft.baseline.is_some();
        let differs_only = trial.has_passed() && has_effects;
        let mut explained = None;
        if differs_only {
            explained = self.with_explained_effects(&repair)?;
            let draft = &explained.as_ref().unwrap_or(&repair).draft;
            trial = self.sandbox.replay(&without_start_up(draft))?;
        }
        if trial.has_passed() {
            let mut fit = explained.unwrap_or(repair);
            fit.has_effects = has_effects;
            return Ok(vec![fit]);
        }

        let fits = self.renamed(&repair, &trial)?;
        if !fits.is_empty() {
            return Ok(fits);
        }
        let failed = Failed {
            step: trial.reached.saturating_sub(1),
            has_effects,
            differs_only,
            is_different: trial.result.engine_code == Some(codes::DIFFERENT),
        };
        self.adapted(&repair, &failed)
    }

    /// The repair with the effects of its new steps. `None` if it has no such steps, or fails.
    fn with_explained_effects(&mut self, repair: &Repair) -> Result<Option<Repair>, UpkeepError> {
        if !repair.has_new_steps() {
            return Ok(None);
        }
        let gathered = self.sandbox.gather_effects(&repair.draft)?;
        Ok(gathered.map(|gathered| effects::explained(repair, &gathered)))
    }

    /// The fits that go on with another node in the place of the one that the trial has lost.
    fn renamed(&mut self, repair: &Repair, trial: &Trial) -> Result<Vec<Repair>, UpkeepError> {
        let Some(lost) = &trial.lost else {
            self.add_dead_end(repair, ending_in_words(trial));
            return Ok(Vec::new());
        };
        let failed = repair.draft.steps.get(trial.reached.saturating_sub(1));
        // A hand-written step has no class, but only an iced application offers rewordings.
        let on_iced_widget = failed
            .filter(|step| WidgetPath::of_step(step).is_some() || !lost.rewordings.is_empty());
        let ranks = match on_iced_widget {
            Some(step) => rewording::proposals(repair, lost, step),
            None => proposals(repair, lost, trial.reached),
        };
        if ranks.is_empty() {
            let reason = match on_iced_widget {
                Some(step) => rewording::why_none(repair, step),
                None => format!("{} is gone, and no node of its class is like it", lost.path),
            };
            self.add_dead_end(repair, reason);
        }
        self.first_fits(ranks)
    }

    /// The fits that go on with a widget of another kind, or with the answer to a new box.
    fn adapted(&mut self, repair: &Repair, failed: &Failed) -> Result<Vec<Repair>, UpkeepError> {
        let draft = &repair.draft;
        let survey = self.sandbox.survey(draft, failed.step + 1)?;
        let mut ranks = vec![choices::proposals(
            repair,
            &survey,
            failed.step,
            self.sandbox,
        )?];
        let mut advice = None;
        if let Some(new_box) = boxes::unanswered(repair, &survey, failed.has_effects) {
            let opener = new_box.opener;
            let waiting = failed.waiting_at(opener, draft);
            ranks.extend(new_box.proposals(repair, waiting));
            advice = Some(Advice::answer(
                draft,
                opener,
                &new_box.words(),
                waiting != Waiting::Nothing,
            ));
        }
        // The person starts from the record as it is, so only its own failure can be advised on.
        if repair.changes.is_empty() {
            self.advice = Vec::from_iter(advice);
            if self.advice.is_empty() {
                self.advice
                    .extend(Advice::fill_in(draft, &survey, failed.step));
                self.advice.extend(failed.last_resort(draft));
            }
        }
        // Why a button or a widget does not fit says less than why the record itself does not.
        let known = self.dead_ends.len();
        let fits = self.first_fits(ranks)?;
        self.dead_ends.truncate(known);
        Ok(fits)
    }

    /// Likelier candidates hide the others, if any of them fits.
    fn first_fits(&mut self, ranks: Vec<Vec<Repair>>) -> Result<Vec<Repair>, UpkeepError> {
        let mut fits = Vec::new();
        for rank in ranks {
            for proposal in rank {
                fits.extend(self.fits(proposal)?);
            }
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

/// How a trial has failed.
struct Failed {
    /// The index of the step.
    step: usize,
    /// Whether the test compares effects.
    has_effects: bool,
    /// Whether it passes but for those.
    differs_only: bool,
    /// Whether a comparison has failed, and no look-up.
    is_different: bool,
}

impl Failed {
    /// What it shows to be missing after the step with the index `opener`.
    fn waiting_at(&self, opener: usize, draft: &Draft) -> Waiting {
        if self.differs_only || self.step < opener {
            return Waiting::Nothing;
        }
        match draft.steps.get(opener + 1..=self.step).unwrap_or_default() {
            [] if self.is_different => Waiting::Questions,
            [] => Waiting::Nothing,
            since if since.iter().all(steps::comes_by_itself) => Waiting::Task,
            _ => Waiting::Nothing,
        }
    }

    fn last_resort(&self, draft: &Draft) -> Option<Advice> {
        if self.differs_only {
            return Some(Advice::update());
        }
        Advice::replace(draft, self.step)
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
