//! One edit of a whole record, and of its baseline and its answers.

use dacapo_target::{Names, NodePath, SentenceFn};
use foldhash::HashMap;

use super::operation::{Edit, EditError};
use super::part_lines::PartLines;
use super::pruning::{AnswerChange, Fate, Pruning};
use super::rewording::{self, EditWarning};
use crate::answers::{Answers, Moment, Verb};
use crate::baseline::{Baseline, Block};
use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::Interaction;
use crate::kind::EntryKind;

/// How the text that stands for a secret starts.
const SECRET_START: &str = "${DACAPO_SECRET_";

/// What the baseline must know of an interaction that the edit touched.
#[derive(Debug)]
enum Outcome {
    /// It has become this.
    Changed(Box<Interaction>),
    Dropped,
    /// It is dropped, and was the answer to the message box with this path.
    DroppedAnswer(Names),
}

/// One edit of one record, whose interactions go through it in order.
#[derive(Debug)]
pub struct Editing<'a> {
    edit: &'a Edit,
    baseline: Option<Baseline>,
    answers: Option<Pruning>,
    sentence: SentenceFn,
    outcomes: HashMap<Id, Outcome>,
    /// The pages that the record turns to, by their paths before the edit.
    pages: Vec<NodePath>,
    /// Whether the record is an iced application's.
    is_of_iced: bool,
    has_hand_written: bool,
    /// The names of the parts that it includes.
    parts: Vec<String>,
    /// The last step that is likely to have opened a message box, if one is open.
    last_action: Moment,
    /// For each dropped answer to a message box, what opened the box.
    openers: HashMap<Id, Moment>,
    /// A text that a step gave, and the one that it now gives.
    replaced_text: Option<(String, String)>,
}

/// What goes with an edited record.
#[derive(Debug, Default)]
pub struct Edited {
    /// `None` if it had none.
    pub baseline: Option<Baseline>,
    /// `None` if it had none.
    pub answers: Option<Answers>,
    /// Empty if the answers are as they were.
    pub answer_changes: Vec<AnswerChange>,
    /// Where the answers may not have followed.
    pub warnings: Vec<EditWarning>,
    /// The steps that opened the message boxes whose answers are dropped, in no order.
    pub openers: Vec<Id>,
}

impl<'a> Editing<'a> {
    /// Starts on a record that has this baseline, if any.
    ///
    /// `sentence` words the headings of the blocks whose interactions change.
    pub fn new(edit: &'a Edit, baseline: Option<Baseline>, sentence: SentenceFn) -> Self {
        Self {
            edit,
            baseline,
            answers: None,
            sentence,
            outcomes: HashMap::default(),
            pages: Vec::new(),
            is_of_iced: false,
            has_hand_written: false,
            parts: Vec::new(),
            last_action: Moment::Start,
            openers: HashMap::default(),
            replaced_text: None,
        }
    }

    /// The record has these answers, if any.
    pub fn with_answers(mut self, answers: Option<Answers>) -> Result<Self, EditError> {
        if let Edit::CallName { old, new } = self.edit
            && let Some(answers) = &answers
            && old != new
            && has_call(answers, old)
            && has_call(answers, new)
        {
            return Err(EditError::NameTaken(new.clone()));
        }
        self.answers = answers.map(Pruning::new);
        Ok(self)
    }

    /// What the next interaction becomes. `None` if it is dropped: by the edit, or along with the
    /// call or the stream that it belongs to.
    pub fn apply(&mut self, before: &Interaction) -> Result<Option<Interaction>, EditError> {
        self.parts.extend(before.included_part().map(str::to_owned));
        let mut after = self.edit.apply(before)?;
        if let Some(after) = &after {
            self.verify_delivery(before, after)?;
            self.note_replaced_text(before, after);
        }
        let fate = self.fate_of(before, after.is_some());
        if let Some(answers) = &mut self.answers
            && !answers.step(&before.id, fate)
        {
            after = None;
        }
        if self.baseline.is_some() {
            self.remember(before, after.as_ref());
        }
        Ok(after)
    }

    /// Refuses to part a step from the answer or the item that is stored for it.
    fn verify_delivery(&self, before: &Interaction, after: &Interaction) -> Result<(), EditError> {
        let Some(answers) = &self.answers else {
            return Ok(());
        };
        let Some(stored) = answers.delivered_by(&before.id) else {
            if before.arrival().is_none() && after.arrival().is_some() {
                return Err(EditError::NothingStored(before.id.clone()));
            }
            return Ok(());
        };
        let name = &*stored.label.name;
        let new_name = match self.edit {
            Edit::CallName { old, new } if old == name => new,
            _ => name,
        };
        if before.delivers(stored.verb, name) && !after.delivers(stored.verb, new_name) {
            return Err(EditError::Delivers(before.id.clone(), stored.heading()));
        }
        Ok(())
    }

    fn note_replaced_text(&mut self, before: &Interaction, after: &Interaction) {
        let changes_data = matches!(self.edit, Edit::Data { .. } | Edit::DataString { .. });
        if !changes_data || before.kind() != EntryKind::Input {
            return;
        }
        for (old, new) in before.arguments().iter().zip(after.arguments()) {
            if let Some(old) = old.text()
                && let Some(new) = new.text()
                && old != new
            {
                self.replaced_text = Some((old.to_owned(), new.to_owned()));
            }
        }
    }

    fn fate_of(&mut self, step: &Interaction, is_kept: bool) -> Fate {
        let fate = if is_kept {
            Fate::Kept
        } else if step.answers_message_box() {
            let opener = self.opener_of(step);
            self.openers.insert(step.id.clone(), opener.clone());
            Fate::MergedInto(opener)
        } else {
            Fate::Dropped
        };
        // Items go on arriving while a box is open.
        let is_item = matches!(step.arrival(), Some((Verb::Item, _)));
        if !is_item && !step.is_checkpoint() && step.kind() != EntryKind::Note {
            self.last_action = Moment::Step(step.id.clone());
        }
        fate
    }

    /// When the box that this step answers was opened. Only a baseline can say for sure.
    fn opener_of(&self, answer: &Interaction) -> Moment {
        let opener = match self.opener_in_baseline(answer) {
            Some(id) => Moment::Step(id.clone()),
            None => self.last_action.clone(),
        };
        // The answer to one box may have opened the next.
        match &opener {
            Moment::Step(id) if self.openers.contains_key(id) => self.openers[id].clone(),
            _ => opener,
        }
    }

    fn opener_in_baseline(&self, answer: &Interaction) -> Option<&Id> {
        let message_box = Names::try_from(&answer.path).ok()?;
        let blocks = &self.baseline.as_ref()?.blocks;
        let own = blocks.iter().position(|block| block.id == answer.id)?;
        let mut earlier = blocks[..own].iter().filter(|block| !block.is_start_up());
        Some(&earlier.rfind(|block| block.mentions(&message_box))?.id)
    }

    fn remember(&mut self, before: &Interaction, after: Option<&Interaction>) {
        self.is_of_iced |= before.is_of_iced();
        self.has_hand_written |= before.is_hand_written();
        if let Some(page) = before.page()
            && !self.pages.contains(&page)
        {
            self.pages.push(page);
        }
        let outcome = match after {
            Some(after) if after.is_same(before) => return,
            Some(after) => Outcome::Changed(Box::new(after.clone())),
            None if before.answers_message_box() => {
                Names::try_from(&before.path).map_or(Outcome::Dropped, Outcome::DroppedAnswer)
            }
            None => Outcome::Dropped,
        };
        self.outcomes.insert(before.id.clone(), outcome);
    }

    /// The baseline and the answers of the edited record.
    pub fn finish(mut self) -> Edited {
        let mut edited = Edited::default();
        let part_lines = PartLines {
            edit: self.edit,
            parts: &self.parts,
        };
        if let Some(mut baseline) = self.baseline.take() {
            part_lines.follow_in_baseline(&mut baseline);
            edited.baseline = Some(self.edit_baseline(baseline));
        }
        if let Some(pruning) = self.answers.take() {
            let (mut answers, mut changes) = pruning.finish();
            changes.extend(rewording::reword(self.edit, &mut answers));
            changes.extend(part_lines.follow_in_answers(&mut answers));
            edited.warnings = self.warnings(&answers);
            edited.answers = Some(answers);
            edited.answer_changes = changes;
        }
        for opener in self.openers.into_values() {
            if let Moment::Step(id) = opener {
                edited.openers.push(id);
            }
        }
        edited
    }

    fn warnings(&self, answers: &Answers) -> Vec<EditWarning> {
        let mut warnings = Vec::new();
        if let Some((old, new)) = &self.replaced_text {
            warnings.extend(rewording::old_text_warning(answers, old, new));
        }
        if let Edit::DataString { old, .. } = self.edit
            && has_call(answers, old)
        {
            warnings.push(EditWarning::CallName(old.clone()));
        }
        warnings
    }

    fn edit_baseline(&self, baseline: Baseline) -> Baseline {
        // A hand-written step has no class to tell by, but only an iced application sends messages.
        let sends = || baseline.blocks.iter().any(|block| block.sent().is_some());
        let is_of_iced = self.is_of_iced || (self.has_hand_written && sends());
        let mut edited = baseline.emptied();
        for mut block in baseline.blocks {
            if self.edit.renames_nodes() {
                let rename = |path: &NodePath| self.edit.rename(path);
                if is_of_iced {
                    block.reword(rename);
                } else {
                    block.rename(rename, &self.pages);
                }
            }
            match self.outcomes.get(&block.id) {
                None => edited.blocks.push(block),
                Some(Outcome::Changed(step)) => {
                    block.words = masked_like(step, &block.words).words(self.sentence);
                    edited.blocks.push(block);
                }
                Some(Outcome::Dropped) => {}
                Some(Outcome::DroppedAnswer(message_box)) => {
                    merge_into_opener(&mut edited.blocks, block, message_box);
                }
            }
        }
        if let Edit::DeleteSubPath { part } = self.edit {
            edited.forget(part);
        }
        edited.drop_empty_blocks();
        edited
    }
}

/// A line may have a password in clear, which only a replay knows for one. So if the step's old
/// `heading` had its text masked, the new one has too.
fn masked_like(step: &Interaction, heading: &str) -> Interaction {
    let mut masked = step.clone();
    let first_argument = step.data.len() - step.arguments().len();
    if let Some(start) = heading.find(SECRET_START)
        && let Some(length) = heading[start..].find('}')
        && let Some(Datum::Char(text)) = masked.data.get_mut(first_argument)
        && !text.contains(SECRET_START)
    {
        *text = heading[start..=start + length].into();
    }
    masked
}

fn has_call(answers: &Answers, name: &str) -> bool {
    let mut exchanges = answers.exchanges.iter();
    exchanges.any(|it| rewording::is_named(it, name))
}

/// With a message box gone, the step that opened it does at once what the answer did.
fn merge_into_opener(earlier: &mut [Block], mut answer: Block, message_box: &Names) {
    let Some(opener) = earlier
        .iter_mut()
        .rfind(|block| block.mentions(message_box))
    else {
        return;
    };
    opener.forget(|path| message_box.is(path));
    answer.forget(|path| message_box.is(path));
    opener.absorb(&answer);
}
