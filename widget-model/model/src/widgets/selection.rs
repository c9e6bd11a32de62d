//! Which rows or items are selected.

use std::collections::BTreeSet;

use dacapo_target::{Dice, Refusal, Wording};

/// The person changed the selection, or clicked on what was selected already.
#[derive(Debug)]
#[non_exhaustive]
pub struct SelectionChanged;

/// What a click does to a selection. The number is the one in records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectMode {
    /// A plain click.
    Replace = 0,
    /// Ctrl and a click on a row that is not selected.
    Add = 1,
    /// Ctrl and a click on a row that is.
    Remove = 2,
    /// Shift and a click: all from the last plain click to here.
    Extend = 3,
}

/// In the order of their numbers.
pub(super) const MODES: [SelectMode; 4] = [
    SelectMode::Replace,
    SelectMode::Add,
    SelectMode::Remove,
    SelectMode::Extend,
];

impl SelectMode {
    /// The start of a sentence about an input whose first datum is a mode.
    pub(super) fn verb_in(wording: &Wording<'_>) -> &'static str {
        match MODES.get(wording.rounded(0) as usize) {
            Some(Self::Replace) | None => "Select",
            Some(Self::Add) => "Also select",
            Some(Self::Remove) => "Deselect",
            Some(Self::Extend) => "Select up to",
        }
    }
}

#[derive(Debug)]
pub(super) struct Selection<K> {
    pub(super) is_multiple: bool,
    pub(super) chosen: BTreeSet<K>,
    /// The one from which Shift and a click extend the selection.
    anchor: Option<K>,
    /// The one that was clicked last, from which the arrow keys move.
    pub(super) cursor: Option<K>,
}

impl<K> Default for Selection<K> {
    fn default() -> Self {
        Self {
            is_multiple: false,
            chosen: BTreeSet::new(),
            anchor: None,
            cursor: None,
        }
    }
}

impl<K: Copy + Ord> Selection<K> {
    /// Keeps the anchor and the cursor if nothing changes, so that a handler may echo the
    /// selection.
    pub(super) fn set(&mut self, chosen: impl Iterator<Item = K>) {
        let most = if self.is_multiple { usize::MAX } else { 1 };
        let chosen: BTreeSet<K> = chosen.take(most).collect();
        if chosen != self.chosen {
            self.anchor = chosen.first().copied();
            self.cursor = chosen.last().copied();
            self.chosen = chosen;
        }
    }

    /// The rows that are chosen, the anchor and the cursor.
    pub(super) fn mentioned(&self) -> impl Iterator<Item = K> {
        let chosen = self.chosen.iter().copied();
        chosen.chain(self.anchor).chain(self.cursor)
    }

    /// Follows a change of the rows. `None` drops a row.
    pub(super) fn remap(&mut self, new: impl Fn(K) -> Option<K>) {
        self.chosen = self.chosen.iter().copied().filter_map(&new).collect();
        self.anchor = self.anchor.and_then(&new);
        self.cursor = self.cursor.and_then(&new);
    }

    /// Refuses a mode that could select more rows than this selection allows.
    pub(super) fn verify_mode(&self, mode: SelectMode) -> Result<(), Refusal> {
        let needs_multiple = matches!(mode, SelectMode::Add | SelectMode::Extend);
        if needs_multiple && !self.is_multiple {
            return Err(Refusal::new(
                "a widget with multiple selection",
                "one with single selection",
            ));
        }
        Ok(())
    }

    /// A mode that it allows: mostly a plain click, as a person's is.
    pub(super) fn random_mode(&self, dice: &mut Dice) -> SelectMode {
        if self.is_multiple && dice.rng.bool() {
            dice.pick(&MODES)
        } else {
            SelectMode::Replace
        }
    }

    /// `span` gives the rows between two others, both included.
    pub(super) fn click(
        &mut self,
        mode: SelectMode,
        row: K,
        span: impl FnOnce(K, K) -> BTreeSet<K>,
    ) {
        match mode {
            SelectMode::Replace => self.chosen = [row].into(),
            SelectMode::Add => {
                self.chosen.insert(row);
            }
            SelectMode::Remove => {
                self.chosen.remove(&row);
            }
            SelectMode::Extend => self.chosen = span(self.anchor.unwrap_or(row), row),
        }
        if mode != SelectMode::Extend || self.anchor.is_none() {
            self.anchor = Some(row);
        }
        self.cursor = Some(row);
    }

    /// A double click or a drag acts on the selection, so its row must be part of it. Says whether
    /// that changed the selection.
    pub(super) fn include(&mut self, row: K) -> bool {
        let is_new = !self.chosen.contains(&row);
        if is_new {
            self.set([row].into_iter());
        }
        is_new
    }
}
