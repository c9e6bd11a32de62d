//! The [`Roster`] of each row, column and grid, from one building of a window to the next.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use dacapo_model::{Item, Revision, Theme, Tree};
use foldhash::HashMap;

use crate::hit_target::HitTarget;
use crate::primitives::kept::{Arrangement, Roster};

/// There is no need to look for those that are gone among fewer than this.
const FEW: usize = 64;

/// A list of items goes by its first, as no item is in two. It has one roster for its window, and
/// one for measuring that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ListId {
    pub(crate) first: Item,
    pub(crate) is_measuring: bool,
}

/// All that a cacheable element depends on, but for its node and the focus.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Surroundings {
    pub(crate) arrangement: Arrangement,
    pub(crate) is_enabled: bool,
    pub(crate) is_in_toolbar: bool,
    pub(crate) is_in_scroll_area: bool,
    pub(crate) theme: Theme,
    pub(crate) font_count: usize,
}

/// A roster, and what it was last brought into line with.
pub(crate) struct Remembered {
    pub(crate) roster: Rc<Roster>,
    /// With those that have no element.
    pub(crate) items: Box<[Item]>,
    pub(crate) surroundings: Surroundings,
    pub(crate) revision: Cell<Revision>,
    /// What had a ring around it.
    pub(crate) ringed: Cell<Option<HitTarget>>,
}

/// Elements are built from a shared reference, so this changes behind one.
#[derive(Default)]
pub(crate) struct Rosters {
    lists: RefCell<HashMap<ListId, Rc<Remembered>>>,
    count_after_pruning: usize,
    /// Nothing is remembered, which gives the result to compare with.
    #[cfg(test)]
    pub(crate) is_off: bool,
}

impl Rosters {
    pub(crate) fn get(&self, list: ListId) -> Option<Rc<Remembered>> {
        #[cfg(test)]
        if self.is_off {
            return None;
        }
        self.lists.borrow().get(&list).cloned()
    }

    pub(crate) fn insert(&self, list: ListId, remembered: Remembered) {
        self.lists.borrow_mut().insert(list, Rc::new(remembered));
    }

    /// Forgets the lists that are gone, each time that there are twice as many.
    pub(crate) fn prune(&mut self, tree: &Tree) {
        let lists = self.lists.get_mut();
        if lists.len() < FEW.max(2 * self.count_after_pruning) {
            return;
        }
        lists.retain(|list, _| match list.first {
            Item::Node(id) => tree.get(id).is_some(),
            Item::Slot(slot) => tree.slot_owner(slot).is_some(),
        });
        self.count_after_pruning = lists.len();
    }
}
