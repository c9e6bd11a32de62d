//! The items of a tree view, and how a record finds one again.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::iter;

use foldhash::HashMap;

use super::rows::quoted;
use super::text_span::TextTone;
use crate::place::ItemId;
use crate::{Icon, Input, Refusal};

/// An item to put in a [`TreeView`](super::TreeView), with all that is below it.
#[derive(Clone, Debug)]
pub struct TreeItem {
    id: ItemId,
    look: Look,
    is_open: bool,
    children: Vec<TreeItem>,
}

#[derive(Clone, Debug)]
struct Look {
    text: String,
    key: Option<String>,
    icon: Option<Icon>,
    detail: String,
    tone: TextTone,
    is_lazy: bool,
}

impl TreeItem {
    /// A closed item. No other item of the tree may have its `id`.
    pub fn new(id: ItemId, text: impl Into<String>) -> Self {
        let look = Look {
            text: text.into(),
            key: None,
            icon: None,
            detail: String::new(),
            tone: TextTone::Plain,
            is_lazy: false,
        };
        Self {
            id,
            look,
            is_open: false,
            children: Vec::new(),
        }
    }

    /// Gives it a key, which records hold in place of its text.
    #[must_use]
    pub fn with_key(mut self, key: impl Into<String>) -> Self {
        self.look.key = Some(key.into());
        self
    }

    /// Adds an icon.
    #[must_use]
    pub fn with_icon(mut self, icon: Icon) -> Self {
        self.look.icon = Some(icon);
        self
    }

    /// Adds a few words at the end of its row, such as a state or a count. A screen reader reads
    /// them, and `rows` has them after a tab. A record does not find the item by them.
    #[must_use]
    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.look.detail = detail.into();
        self
    }

    /// Colours its icon and its detail.
    #[must_use]
    pub fn with_tone(mut self, tone: TextTone) -> Self {
        self.look.tone = tone;
        self
    }

    /// Sets the items below it.
    #[must_use]
    pub fn with_children(self, children: impl IntoIterator<Item = Self>) -> Self {
        Self {
            children: children.into_iter().collect(),
            ..self
        }
    }

    /// Makes it open when it first appears.
    #[must_use]
    pub fn open(self) -> Self {
        Self {
            is_open: true,
            ..self
        }
    }

    /// Lets it be opened though it has no children, for a handler of [`Expanded`](super::Expanded)
    /// to fill.
    #[must_use]
    pub fn lazy(mut self) -> Self {
        self.look.is_lazy = true;
        self
    }
}

/// An item as it is drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TreeRow<'a> {
    /// Which item it is.
    pub id: ItemId,
    /// Its text.
    pub text: &'a str,
    /// Its icon.
    pub icon: Option<Icon>,
    /// The words at its end.
    pub detail: &'a str,
    /// The colour of those, and of its icon.
    pub tone: TextTone,
    /// How many ancestors it has.
    pub depth: usize,
    /// Whether it is open. `None` if it cannot be opened.
    pub is_open: Option<bool>,
}

#[derive(Debug)]
struct Entry {
    look: Look,
    is_open: bool,
    parent: Option<ItemId>,
    children: Vec<ItemId>,
}

/// The items whose ancestors are all open.
#[derive(Debug, Default)]
struct Shown {
    /// From the top, each with its depth.
    rows: Vec<(ItemId, usize)>,
    positions: HashMap<ItemId, usize>,
}

#[derive(Debug, Default)]
pub(super) struct Items {
    entries: HashMap<ItemId, Entry>,
    roots: Vec<ItemId>,
    /// Worked out when a view first asks, and dropped at each change.
    shown: OnceCell<Shown>,
}

impl Items {
    pub(super) fn contains(&self, id: ItemId) -> bool {
        self.entries.contains_key(&id)
    }

    pub(super) fn parent(&self, id: ItemId) -> Option<ItemId> {
        self.entries.get(&id)?.parent
    }

    pub(super) fn text(&self, id: ItemId) -> Option<&str> {
        Some(&self.entries.get(&id)?.look.text)
    }

    pub(super) fn children(&self, parent: Option<ItemId>) -> &[ItemId] {
        let Some(parent) = parent else {
            return &self.roots;
        };
        self.entries
            .get(&parent)
            .map_or(&[], |entry| &entry.children)
    }

    /// `None` if it cannot be opened.
    pub(super) fn is_open(&self, id: ItemId) -> Option<bool> {
        let entry = self.entries.get(&id)?;
        let can_open = entry.look.is_lazy || !entry.children.is_empty();
        can_open.then_some(entry.is_open)
    }

    #[track_caller]
    pub(super) fn set_open(&mut self, id: ItemId, is_open: bool) {
        self.entry_mut(id).is_open = is_open;
    }

    pub(super) fn detail(&self, id: ItemId) -> &str {
        self.entries.get(&id).map_or("", |entry| &entry.look.detail)
    }

    pub(super) fn tone(&self, id: ItemId) -> TextTone {
        let entry = self.entries.get(&id);
        entry.map_or(TextTone::Plain, |entry| entry.look.tone)
    }

    /// It does nothing if no item has that id.
    pub(super) fn restyle(&mut self, item: TreeItem) {
        if let Some(entry) = self.entries.get_mut(&item.id) {
            entry.look = item.look;
        }
    }

    /// Replaces all below `parent`. An id that was there before stays open or closed.
    #[track_caller]
    pub(super) fn replace(&mut self, parent: Option<ItemId>, items: Vec<TreeItem>) {
        let was_open = self.remove_all_below(parent);
        self.shown.take();
        match parent {
            Some(id) => self.entry_mut(id).children = ids_of(&items),
            None => self.roots = ids_of(&items),
        }
        // A loop, since recursion could overflow the stack in a deep tree.
        let mut pending: Vec<_> = items.into_iter().map(|item| (parent, item)).collect();
        while let Some((parent, item)) = pending.pop() {
            let id = item.id;
            let entry = Entry {
                look: item.look,
                is_open: was_open.get(&id).copied().unwrap_or(item.is_open),
                parent,
                children: ids_of(&item.children),
            };
            let earlier = self.entries.insert(id, entry);
            assert!(earlier.is_none(), "two items of a tree have the id {id}");
            pending.extend(item.children.into_iter().map(|child| (Some(id), child)));
        }
    }

    /// All the items below `parent`, shown or not, from the top.
    pub(super) fn all_below(&self, parent: Option<ItemId>) -> impl Iterator<Item = ItemId> {
        self.walk(parent, |_| true).map(|(id, _)| id)
    }

    /// The items whose ancestors are all open, from the top.
    pub(super) fn shown_with_depths(&self) -> impl Iterator<Item = (ItemId, usize)> {
        self.walk(None, |entry| entry.is_open)
    }

    pub(super) fn row_count(&self) -> usize {
        self.shown().rows.len()
    }

    pub(super) fn row(&self, index: usize) -> Option<TreeRow<'_>> {
        let (id, depth) = *self.shown().rows.get(index)?;
        let look = &self.entries[&id].look;
        Some(TreeRow {
            id,
            text: &look.text,
            icon: look.icon,
            detail: &look.detail,
            tone: look.tone,
            depth,
            is_open: self.is_open(id),
        })
    }

    pub(super) fn position(&self, id: ItemId) -> Option<usize> {
        self.shown().positions.get(&id).copied()
    }

    /// The shown items from one to another, both included. If either is not shown, only `to`.
    pub(super) fn span(&self, from: ItemId, to: ItemId) -> BTreeSet<ItemId> {
        let (Some(a), Some(b)) = (self.position(from), self.position(to)) else {
            return [to].into();
        };
        let rows = &self.shown().rows[a.min(b)..=a.max(b)];
        rows.iter().map(|(id, _)| *id).collect()
    }

    /// The items from the top of the tree down to this one.
    pub(super) fn branch(&self, id: ItemId) -> Vec<ItemId> {
        let mut branch: Vec<ItemId> = iter::successors(Some(id), |id| self.parent(*id)).collect();
        branch.reverse();
        branch
    }

    /// Adds to an input the item's occurrence among those whose branches read alike, then the names
    /// on its branch.
    pub(super) fn with_address(&self, input: Input, id: ItemId) -> Input {
        let branch = self.branch(id);
        let names: Vec<&str> = branch.into_iter().map(|id| self.name(id)).collect();
        let alike = self.matches(&names).unwrap_or_default();
        let occurrence = alike.iter().position(|other| *other == id).unwrap_or(0);
        let input = input.with(occurrence as i64);
        names.into_iter().fold(input, Input::with)
    }

    /// The reverse of [`with_address`](Self::with_address), for data that start at `first`.
    pub(super) fn addressed(&self, input: &Input, first: usize) -> Result<ItemId, Refusal> {
        let occurrence = input.count(first)?;
        let names = input.texts(first + 1)?;
        let alike = self.matches(&names)?;
        // The occurrence is only a tie-break, so that a record outlasts the loss of a twin.
        if let [only] = alike[..] {
            return Ok(only);
        }
        alike.get(occurrence).copied().ok_or_else(|| {
            let item = quoted(names.iter().copied());
            Refusal::new(
                format!("occurrence {occurrence} of the item {item}"),
                format!("{} such items", alike.len()),
            )
        })
    }

    /// The items whose branches have these names. The refusal names the level where they run out.
    fn matches(&self, names: &[&str]) -> Result<Vec<ItemId>, Refusal> {
        // `None` is the parent of the items at the top.
        let mut parents = vec![None];
        for (depth, name) in names.iter().enumerate() {
            let level = parents.iter().flat_map(|parent| self.children(*parent));
            let named = level.clone().filter(|id| self.name(**id) == *name);
            let matches: Vec<Option<ItemId>> = named.copied().map(Some).collect();
            if matches.is_empty() {
                let expected = format!("the item {}", quoted(names[..=depth].iter().copied()));
                let present = level.map(|id| format!("{:?}", self.name(*id)));
                return Err(Refusal::missing(expected, present));
            }
            parents = matches;
        }
        Ok(parents.into_iter().flatten().collect())
    }

    /// The items below `parent` from the top, each with its depth. It goes into those that pass
    /// `enters`.
    fn walk(
        &self,
        parent: Option<ItemId>,
        enters: impl Fn(&Entry) -> bool,
    ) -> impl Iterator<Item = (ItemId, usize)> {
        // In reverse, here and below, so that the first child is popped first.
        let top = self.children(parent).iter().rev();
        let mut pending: Vec<(ItemId, usize)> = top.map(|id| (*id, 0)).collect();
        iter::from_fn(move || {
            let (id, depth) = pending.pop()?;
            let entry = &self.entries[&id];
            if enters(entry) {
                pending.extend(entry.children.iter().rev().map(|child| (*child, depth + 1)));
            }
            Some((id, depth))
        })
    }

    /// Says of each whether it was open.
    fn remove_all_below(&mut self, parent: Option<ItemId>) -> HashMap<ItemId, bool> {
        let doomed: Vec<ItemId> = self.all_below(parent).collect();
        let mut was_open = HashMap::default();
        for id in doomed {
            if let Some(entry) = self.entries.remove(&id) {
                was_open.insert(id, entry.is_open);
            }
        }
        was_open
    }

    /// What a record holds for an item.
    fn name(&self, id: ItemId) -> &str {
        let look = &self.entries[&id].look;
        look.key.as_ref().unwrap_or(&look.text)
    }

    fn shown(&self) -> &Shown {
        self.shown.get_or_init(|| {
            let rows: Vec<_> = self.shown_with_depths().collect();
            let numbered = rows.iter().enumerate();
            let positions = numbered.map(|(index, (id, _))| (*id, index)).collect();
            Shown { rows, positions }
        })
    }

    #[track_caller]
    fn entry_mut(&mut self, id: ItemId) -> &mut Entry {
        self.shown.take();
        let Some(entry) = self.entries.get_mut(&id) else {
            panic!("the tree has no item with the id {id}")
        };
        entry
    }
}

fn ids_of(items: &[TreeItem]) -> Vec<ItemId> {
    items.iter().map(|item| item.id).collect()
}
