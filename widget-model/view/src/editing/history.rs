//! The changes that a person has made to one field's text.

use std::collections::VecDeque;

/// Older steps are forgotten.
const MOST_STEPS: usize = 1000;

#[derive(Default)]
pub(crate) struct History {
    /// What the last step left. If the field holds anything else, the application has set it, and
    /// the steps no longer apply.
    text: String,
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// The last step was made a key at a time, and the next key may add to it.
    is_open: bool,
    /// The last step was made in a draft, of which the application knew nothing.
    pub(crate) was_draft: bool,
}

/// The text that an undo or a redo leads to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Restored {
    pub(crate) text: String,
    /// In bytes.
    pub(crate) caret: usize,
}

struct Change {
    /// In bytes.
    start: usize,
    removed: String,
    inserted: String,
}

impl History {
    pub(crate) fn record(&mut self, before: &str, after: &str) {
        if before == after {
            return;
        }
        if self.text != before {
            *self = Self::default();
        }
        after.clone_into(&mut self.text);
        self.undone.clear();

        let change = Change::between(before, after);
        let may_join = self.is_open && change.is_one_key();
        self.is_open = change.is_one_key() || change.inserted.chars().count() == 1;
        if may_join
            && let Some(last) = self.done.back_mut()
            && last.absorb(&change)
        {
            return;
        }
        if self.done.len() == MOST_STEPS {
            self.done.pop_front();
        }
        self.done.push_back(change);
    }

    pub(crate) fn can_undo(&self, text: &str) -> bool {
        self.text == text && !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self, text: &str) -> bool {
        self.text == text && !self.undone.is_empty()
    }

    pub(crate) fn undo(&mut self) -> Option<Restored> {
        let change = self.done.pop_back()?;
        let restored = self.replace(change.start, &change.inserted, &change.removed);
        self.undone.push(change);
        Some(restored)
    }

    pub(crate) fn redo(&mut self) -> Option<Restored> {
        let change = self.undone.pop()?;
        let restored = self.replace(change.start, &change.removed, &change.inserted);
        self.done.push_back(change);
        Some(restored)
    }

    fn replace(&mut self, start: usize, old: &str, new: &str) -> Restored {
        self.is_open = false;
        self.text.replace_range(start..start + old.len(), new);
        Restored {
            text: self.text.clone(),
            caret: start + new.len(),
        }
    }
}

impl Change {
    fn between(before: &str, after: &str) -> Self {
        let start = common_length(before.chars(), after.chars());
        let before = &before[start..];
        let after = &after[start..];
        let tail = common_length(before.chars().rev(), after.chars().rev());
        Self {
            start,
            removed: before[..before.len() - tail].to_owned(),
            inserted: after[..after.len() - tail].to_owned(),
        }
    }

    fn is_one_key(&self) -> bool {
        self.removed.chars().chain(self.inserted.chars()).count() == 1
    }

    /// Takes in the next key's change, if that goes on with the same word or the same erasing.
    fn absorb(&mut self, next: &Self) -> bool {
        if next.removed.is_empty() {
            let is_adjacent = next.start == self.start + self.inserted.len();
            let starts_word = self.inserted.ends_with(char::is_whitespace)
                && !next.inserted.starts_with(char::is_whitespace);
            if self.inserted.is_empty() || !is_adjacent || starts_word {
                return false;
            }
            self.inserted += &next.inserted;
        } else if !self.inserted.is_empty() {
            return false;
        } else if next.start + next.removed.len() == self.start {
            self.start = next.start;
            self.removed.insert_str(0, &next.removed);
        } else if next.start == self.start {
            self.removed += &next.removed;
        } else {
            return false;
        }
        true
    }
}

/// How many bytes two texts have in common before they differ.
fn common_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    let common = a.zip(b).take_while(|(a, b)| a == b);
    common.map(|(character, _)| character.len_utf8()).sum()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn through(texts: &[impl AsRef<str>]) -> History {
        let mut history = History::default();
        for pair in texts.windows(2) {
            history.record(pair[0].as_ref(), pair[1].as_ref());
        }
        history
    }

    fn undone(history: &mut History) -> Vec<String> {
        std::iter::from_fn(|| Some(history.undo()?.text)).collect()
    }

    #[test]
    fn a_word_a_run_of_erasing_and_a_paste_are_each_one_step() {
        let texts = [
            "", "a", "ab", "ab ", "ab c", "ab cd", "ab c", "ab ", "ab xyz", "ab xyz!",
        ];
        let steps = undone(&mut through(&texts));
        assert_eq!(steps, ["ab xyz", "ab ", "ab cd", "ab ", ""]);
    }

    #[test]
    fn a_text_that_the_application_has_set_ends_the_history() {
        let mut history = through(&["", "a"]);
        assert!(!history.can_undo("set"));
        history.record("set", "set!");
        assert_eq!(undone(&mut history), ["set"]);
    }

    proptest! {
        #[test]
        fn undoing_all_leads_to_the_first_text_and_redoing_all_to_the_last(
            texts in prop::collection::vec("[aé 漢]{0,3}", 2..12),
        ) {
            let mut history = through(&texts);
            let last = texts.last().unwrap();
            let steps = undone(&mut history);
            prop_assert_eq!(steps.last().unwrap_or(last), &texts[0]);
            let redone = std::iter::from_fn(|| Some(history.redo()?.text)).last();
            prop_assert_eq!(redone.as_ref().unwrap_or(last), last);
        }
    }
}
