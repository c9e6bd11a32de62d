//! One edit of a whole record, and of its baseline.

use dacapo_target::{Names, NodePath, SentenceFn};
use foldhash::HashMap;

use super::operation::{Edit, EditError};
use crate::baseline::{Baseline, Block};
use crate::id::Id;
use crate::interaction::Interaction;

/// What the baseline must know of an interaction that the edit touched.
#[derive(Debug)]
enum Outcome {
    /// It has these words.
    Changed(String),
    Dropped,
    /// It is dropped, and was the answer to the message box with this path.
    DroppedAnswer(Names),
}

/// One edit of one record, whose interactions go through it in order.
#[derive(Debug)]
pub struct Editing<'a> {
    edit: &'a Edit,
    baseline: Option<Baseline>,
    sentence: SentenceFn,
    outcomes: HashMap<Id, Outcome>,
    /// The pages that the record turns to, by their paths before the edit.
    pages: Vec<NodePath>,
}

impl<'a> Editing<'a> {
    /// Starts on a record that has this baseline, if any.
    ///
    /// `sentence` words the headings of the blocks whose interactions change.
    pub fn new(edit: &'a Edit, baseline: Option<Baseline>, sentence: SentenceFn) -> Self {
        Self {
            edit,
            baseline,
            sentence,
            outcomes: HashMap::default(),
            pages: Vec::new(),
        }
    }

    /// What the next interaction becomes. `None` if it is dropped.
    pub fn apply(&mut self, before: &Interaction) -> Result<Option<Interaction>, EditError> {
        let after = self.edit.apply(before)?;
        if self.baseline.is_some() {
            self.remember(before, after.as_ref());
        }
        Ok(after)
    }

    fn remember(&mut self, before: &Interaction, after: Option<&Interaction>) {
        if let Some(page) = before.page()
            && !self.pages.contains(&page)
        {
            self.pages.push(page);
        }
        let outcome = match after {
            Some(after) if after.is_same(before) => return,
            Some(after) => Outcome::Changed(after.words(self.sentence)),
            None if before.answers_message_box() => {
                Names::try_from(&before.path).map_or(Outcome::Dropped, Outcome::DroppedAnswer)
            }
            None => Outcome::Dropped,
        };
        self.outcomes.insert(before.id.clone(), outcome);
    }

    /// The baseline of the edited record.
    pub fn finish(self) -> Option<Baseline> {
        let mut edited = Baseline::default();
        for mut block in self.baseline?.blocks {
            if self.edit.renames_nodes() {
                block.rename(|path| self.edit.rename(path), &self.pages);
            }
            match self.outcomes.get(&block.id) {
                None => edited.blocks.push(block),
                Some(Outcome::Changed(words)) => {
                    block.words.clone_from(words);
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
        Some(edited)
    }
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
