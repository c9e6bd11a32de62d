//! The items of a tree view, and how a record finds one again.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::rows::quoted;
use crate::{Icon, Input, Refusal};

/// The number by which an application knows an item. It is the application's choice, and is never recorded.
pub type ItemId = u64;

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
    is_lazy: bool,
}

impl TreeItem {
    /// A closed item. No other item of the tree may have its `id`.
    pub fn new(id: ItemId, text: impl Into<String>) -> Self {
        let look = Look {
            text: text.into(),
            key: None,
            icon: None,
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

    /// Lets it be opened though it has no children, for a handler of [`Expanded`](super::Expanded) to fill.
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

#[derive(Debug, Default)]
struct Shown {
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
        parent.map_or(&self.roots, |id| {
            self.entries.get(&id).map_or(&[], |entry| &entry.children)
        })
    }

    pub(super) fn is_open(&self, id: ItemId) -> Option<bool> {
        let entry = self.entries.get(&id)?;
        (entry.look.is_lazy || !entry.children.is_empty()).then_some(entry.is_open)
    }

    #[track_caller]
    pub(super) fn set_open(&mut self, id: ItemId, is_open: bool) {
        self.entry_mut(id).is_open = is_open;
    }

    /// Replaces all below `parent`. An id that was there before stays open or closed.
    #[track_caller]
    pub(super) fn replace(&mut self, parent: Option<ItemId>, items: Vec<TreeItem>) {
        let old: Vec<ItemId> = self.walk(parent, false).map(|(id, _)| id).collect();
        let was_open: HashMap<ItemId, bool> = old
            .into_iter()
            .filter_map(|id| Some((id, self.entries.remove(&id)?.is_open)))
            .collect();
        let ids = |items: &[TreeItem]| items.iter().map(|item| item.id).collect();
        self.shown.take();
        match parent {
            Some(id) => self.entry_mut(id).children = ids(&items),
            None => self.roots = ids(&items),
        }
        let mut pending: Vec<_> = items.into_iter().map(|item| (parent, item)).collect();
        while let Some((
            parent,
            TreeItem {
                id,
                look,
                is_open,
                children,
            },
        )) = pending.pop()
        {
            let is_open = was_open.get(&id).copied().unwrap_or(is_open);
            let twin = self.entries.insert(
                id,
                Entry {
                    look,
                    is_open,
                    parent,
                    children: ids(&children),
                },
            );
            assert!(twin.is_none(), "two items of a tree have the id {id}");
            pending.extend(children.into_iter().map(|child| (Some(id), child)));
        }
    }

    /// The items below `parent` from the top, each with its depth.
    pub(super) fn walk(
        &self,
        parent: Option<ItemId>,
        only_shown: bool,
    ) -> impl Iterator<Item = (ItemId, usize)> {
        let mut pending: Vec<_> = self
            .children(parent)
            .iter()
            .rev()
            .map(|id| (*id, 0))
            .collect();
        std::iter::from_fn(move || {
            let (id, depth) = pending.pop()?;
            let entry = &self.entries[&id];
            if entry.is_open || !only_shown {
                pending.extend(entry.children.iter().rev().map(|child| (*child, depth + 1)));
            }
            Some((id, depth))
        })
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
            depth,
            is_open: self.is_open(id),
        })
    }

    pub(super) fn position(&self, id: ItemId) -> Option<usize> {
        self.shown().positions.get(&id).copied()
    }

    /// The items from the top of the tree down to this one.
    pub(super) fn branch(&self, id: ItemId) -> Vec<ItemId> {
        let mut branch: Vec<ItemId> =
            std::iter::successors(Some(id), |id| self.parent(*id)).collect();
        branch.reverse();
        branch
    }

    /// Adds to an input the item's occurrence among those whose branches read alike, then the names on its branch.
    pub(super) fn address(&self, input: Input, id: ItemId) -> Input {
        let names: Vec<&str> = self
            .branch(id)
            .into_iter()
            .map(|id| self.name(id))
            .collect();
        let occurrence = self
            .matches(&names)
            .unwrap_or_default()
            .iter()
            .position(|other| *other == id);
        names
            .into_iter()
            .fold(input.with(occurrence.unwrap_or(0) as i64), Input::with)
    }

    /// The reverse of [`address`](Self::address), for data that start at the second.
    pub(super) fn addressed(&self, input: &Input) -> Result<ItemId, Refusal> {
        let (occurrence, names) = (input.count(1)?, input.texts(2)?);
        match self.matches(&names)?[..] {
            [only] => Ok(only),
            ref several => several.get(occurrence).copied().ok_or_else(|| {
                let expected = format!(
                    "occurrence {occurrence} of the item {}",
                    quoted(names.iter().copied())
                );
                Refusal::new(expected, format!("{} such items", several.len()))
            }),
        }
    }

    fn matches(&self, names: &[&str]) -> Result<Vec<ItemId>, Refusal> {
        let mut parents = vec![None];
        for (depth, name) in names.iter().enumerate() {
            let level = || {
                parents
                    .iter()
                    .flat_map(|parent| self.children(*parent))
                    .copied()
            };
            let matches: Vec<_> = level()
                .filter(|id| self.name(*id) == *name)
                .map(Some)
                .collect();
            if matches.is_empty() {
                let expected = format!("the item {}", quoted(names[..=depth].iter().copied()));
                return Err(Refusal::missing(
                    expected,
                    level().map(|id| format!("{:?}", self.name(id))),
                ));
            }
            parents = matches;
        }
        Ok(parents.into_iter().flatten().collect())
    }

    fn name(&self, id: ItemId) -> &str {
        let look = &self.entries[&id].look;
        look.key.as_ref().unwrap_or(&look.text)
    }

    fn shown(&self) -> &Shown {
        self.shown.get_or_init(|| {
            let rows: Vec<_> = self.walk(None, true).collect();
            Shown {
                positions: rows
                    .iter()
                    .enumerate()
                    .map(|(index, (id, _))| (*id, index))
                    .collect(),
                rows,
            }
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
