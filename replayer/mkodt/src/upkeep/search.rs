//! The search for the changes with which a record replays to its end.

use dacapo_format::{Edit, Id};
use dacapo_protocol::{Candidate, Likeness, Lost};
use dacapo_target::Names;

use super::UpkeepError;
use super::draft::Draft;
use super::lab::{Lab, Trial};

const MOST_TRIALS: u64 = 500;
const MESSAGE_BOX: &str = "CATDlgNotify";

/// What speaks for a change, before any replay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Likeness(Likeness),
    /// The step answers a message box.
    Answer,
    /// Another record has proved it.
    Proved,
}

/// The mending of one lost node.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) ground: Ground,
    pub(super) edits: Vec<Edit>,
    /// The steps that it changed or, for a box, those that opened it.
    pub(super) steps: Vec<Id>,
}

/// A record with its changes so far.
#[derive(Clone)]
pub(super) struct Repair {
    pub(super) draft: Draft,
    pub(super) changes: Vec<Change>,
    /// Whether the replay that it passed compared effects.
    pub(super) has_effects: bool,
}

impl Repair {
    pub(super) fn new(draft: Draft) -> Self {
        Self {
            draft,
            changes: Vec::new(),
            has_effects: false,
        }
    }

    /// `None` if the edits change nothing.
    pub(super) fn with(&self, ground: Ground, edits: &[Edit]) -> Option<Self> {
        let (mut draft, mut change) = (
            self.draft.clone(),
            Change {
                ground,
                edits: Vec::new(),
                steps: Vec::new(),
            },
        );
        for edit in edits {
            if let Some((edited, steps)) = draft.edited(edit) {
                draft = edited;
                change.edits.push(edit.clone());
                change.steps.extend(steps);
            }
        }
        if ground == Ground::Answer {
            let acting: Vec<&Id> = self
                .draft
                .steps
                .iter()
                .filter(|step| !step.is_checkpoint())
                .map(|step| &step.id)
                .collect();
            change.steps = acting
                .windows(2)
                .filter(|pair| change.steps.contains(pair[1]))
                .map(|pair| pair[0].clone())
                .collect();
        }
        (!change.edits.is_empty()).then(|| Self {
            draft,
            changes: [&self.changes[..], &[change]].concat(),
            has_effects: false,
        })
    }

    pub(super) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.changes.iter().flat_map(|change| &change.edits)
    }
}

/// Why a line of search came to nothing.
pub(super) struct DeadEnd {
    pub(super) edits: Vec<Edit>,
    pub(super) reason: String,
}

pub(super) struct Search<'a, 'b> {
    pub(super) lab: &'a mut Lab<'b>,
    pub(super) dead_ends: Vec<DeadEnd>,
}

impl Search<'_, '_> {
    /// The repairs that pass, checkpoints and effects included. Likelier candidates hide the others if any of them fits.
    pub(super) fn fits(&mut self, repair: Repair) -> Result<Vec<Repair>, UpkeepError> {
        if self.lab.trials > MOST_TRIALS {
            return Err(UpkeepError::TooMany(MOST_TRIALS));
        }
        // Effects come last: a renamed node shows in them long before a step needs it.
        let mut trial = self.lab.replay(&repair.draft.without_baseline())?;
        let has_effects = trial.checks_effects && repair.draft.baseline.is_some();
        if trial.has_passed() && has_effects {
            trial = self.lab.replay(&repair.draft)?;
        }
        if trial.has_passed() {
            return Ok(vec![Repair {
                has_effects,
                ..repair
            }]);
        }
        let Some(lost) = &trial.lost else {
            return Ok(self.give_up(&repair, ending(&trial)));
        };
        let ranks = proposals(&repair, lost, trial.reached);
        if ranks.is_empty() {
            return Ok(self.give_up(
                &repair,
                format!("{} is gone, and no node of its class is like it", lost.path),
            ));
        }
        for rank in ranks {
            let fits = rank
                .into_iter()
                .map(|next| self.fits(next))
                .collect::<Result<Vec<_>, _>>()?
                .concat();
            if !fits.is_empty() {
                return Ok(fits);
            }
        }
        Ok(Vec::new())
    }

    fn give_up(&mut self, repair: &Repair, reason: String) -> Vec<Repair> {
        self.dead_ends.push(DeadEnd {
            edits: repair.edits().cloned().collect(),
            reason,
        });
        Vec::new()
    }
}

fn ending(trial: &Trial) -> String {
    trial
        .result
        .failure
        .as_ref()
        .map_or("the test is skipped".to_owned(), |failure| {
            let at = failure
                .step
                .as_ref()
                .map(|step| format!(" at {}", step.id))
                .unwrap_or_default();
            format!(
                "the replay gives code {}{at}: {}",
                failure.code, failure.cause
            )
        })
}

/// The next repairs to try, in ranks of equal likeness.
fn proposals(repair: &Repair, lost: &Lost, reached: usize) -> Vec<Vec<Repair>> {
    let draft = &repair.draft;
    // A node that the record knew beside the lost one cannot be what that has become.
    let is_new = |candidate: &&Candidate| {
        candidate.path.as_str().parse::<Names>().is_ok_and(|path| {
            let is_used = draft
                .steps
                .iter()
                .flat_map(|step| step.paths())
                .any(|used| path.is(&used));
            !is_used
                && !draft
                    .baseline
                    .as_ref()
                    .is_some_and(|baseline| baseline.mentions(&path))
        })
    };
    let renamed = |likeness| {
        let alike = lost
            .candidates
            .iter()
            .filter(|candidate| candidate.likeness == likeness)
            .filter(is_new);
        let repairs = alike.filter_map(|candidate| {
            let edits = candidate.renames.iter().map(|(old, new)| {
                Some(Edit::SubPath {
                    old: old.as_str().parse().ok()?,
                    new: new.as_str().parse().ok()?,
                })
            });
            repair.with(
                Ground::Likeness(likeness),
                &edits.collect::<Option<Vec<_>>>()?,
            )
        });
        repairs.collect::<Vec<_>>()
    };
    let answer = reached
        .checked_sub(1)
        .and_then(|at| draft.steps.get(at))
        .filter(|step| step.class() == MESSAGE_BOX);
    let dropped = |edit: Option<Edit>| {
        edit.and_then(|edit| repair.with(Ground::Answer, &[edit]))
            .into_iter()
            .collect()
    };
    let ranks = [
        renamed(Likeness::Same),
        renamed(Likeness::Similar),
        // The box may be gone for good, or only from this step.
        dropped(
            answer
                .and_then(|step| Names::try_from(&step.path).ok())
                .map(|part| Edit::DeleteSubPath { part }),
        ),
        dropped(
            answer
                .filter(|step| {
                    draft
                        .steps
                        .iter()
                        .filter(|other| other.path == step.path)
                        .count()
                        > 1
                })
                .map(|step| Edit::Delete {
                    id: step.id.to_string(),
                }),
        ),
        renamed(Likeness::Place),
        renamed(Likeness::Unlike),
    ];
    ranks
        .into_iter()
        .filter(|rank: &Vec<Repair>| !rank.is_empty())
        .collect()
}
