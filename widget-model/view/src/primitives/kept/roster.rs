//! What is known of a container's children without building them.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use dacapo_model::Item;
use foldhash::HashMap;
use iced::{Length, Size};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Child {
    pub(crate) item: Item,
    /// Whether it fills, shrinks or has a fixed length, each way.
    pub(crate) sizing: Size<Length>,
    /// Its element changes only with its node or the focus, and heeds only a pointer that is over it.
    pub(crate) is_cacheable: bool,
}

/// It never gains or loses a child: another roster takes its place.
pub(crate) struct Roster {
    pub(crate) children: Vec<Child>,
    /// The indices of the children that are not cacheable.
    pub(crate) active: Vec<usize>,
    /// It fills each way that any child does.
    pub(super) sizing: Size<Length>,
    indices: HashMap<Item, usize>,
    /// The cacheable children that have changed since the last layout.
    changed: RefCell<BTreeSet<usize>>,
    /// How many layouts have taken those. By it, a widget tree learns that another has taken some.
    layouts: Cell<u64>,
}

impl Roster {
    pub(crate) fn new(children: Vec<Child>) -> Self {
        let mut sizing = Size::new(Length::Shrink, Length::Shrink);
        let mut active = Vec::new();
        for (index, child) in children.iter().enumerate() {
            sizing.width = sizing.width.enclose(child.sizing.width);
            sizing.height = sizing.height.enclose(child.sizing.height);
            if !child.is_cacheable {
                active.push(index);
            }
        }
        let items = children.iter().map(|child| child.item);
        Self {
            indices: items.zip(0..).collect(),
            children,
            active,
            sizing,
            changed: RefCell::default(),
            layouts: Cell::default(),
        }
    }

    pub(crate) fn index_of(&self, item: Item) -> Option<usize> {
        self.indices.get(&item).copied()
    }

    pub(crate) fn note_changed(&self, index: usize) {
        self.changed.borrow_mut().insert(index);
    }

    pub(super) fn layouts(&self) -> u64 {
        self.layouts.get()
    }

    /// The children that the layout which begins must look at.
    pub(super) fn begin_layout(&self) -> BTreeSet<usize> {
        self.layouts.set(self.layouts.get() + 1);
        let mut changed = self.changed.take();
        changed.extend(&self.active);
        changed
    }
}
