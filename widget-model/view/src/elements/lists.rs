//! Rows, columns and grids, in which only what may have changed is built.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use dacapo_model::{Item, NodeId};
use iced::widget::space;

use crate::hit_target::HitTarget;
use crate::message::Element;
use crate::primitives::kept::{Arrangement, Child, Children, Kept, Roster};
use crate::rosters::{ListId, Remembered, Surroundings};
use crate::widget_view::ElementContext;

/// Elements, by their indices in a roster.
type Built<'a> = BTreeMap<usize, Element<'a>>;

impl<'a> ElementContext<'a> {
    pub(super) fn list(mut self, items: &[Item], arrangement: Arrangement) -> Kept<'a> {
        self.is_in_row = arrangement == Arrangement::Row;
        let (roster, built) = match items.first() {
            Some(&first) => self.roster(first, items, arrangement),
            None => (Rc::new(Roster::new(Vec::new())), Built::new()),
        };
        let children = Children {
            roster: Rc::clone(&roster),
            built,
            build: Box::new(move |index| or_blank(self.item(roster.children[index].item))),
        };
        Kept::new(children, arrangement, self.state.drawn)
    }

    /// The last roster, if it still holds, or else a new one. With it come the elements that had to
    /// be built to know.
    fn roster(
        self,
        first: Item,
        items: &[Item],
        arrangement: Arrangement,
    ) -> (Rc<Roster>, Built<'a>) {
        let list = ListId {
            first,
            is_measuring: self.is_measuring,
        };
        let surroundings = Surroundings {
            arrangement,
            is_enabled: self.is_enabled,
            is_in_toolbar: self.is_in_toolbar,
            is_in_scroll_area: self.is_in_scroll_area,
            theme: self.tree.theme(),
            font_count: self.tree.fonts().len(),
        };
        if let Some(last) = self.state.rosters.get(list)
            && last.surroundings == surroundings
            && *last.items == *items
            && let Some(built) = self.build_changed(&last)
        {
            return (Rc::clone(&last.roster), built);
        }

        let (children, elements): (Vec<_>, Vec<_>) =
            self.build_all(items, arrangement).into_iter().unzip();
        let roster = Rc::new(Roster::new(children));
        let remembered = Remembered {
            roster: Rc::clone(&roster),
            items: items.into(),
            surroundings,
            revision: Cell::new(self.tree.revision()),
            ringed: Cell::new(self.ringed()),
        };
        self.state.rosters.insert(list, remembered);
        (roster, elements.into_iter().enumerate().collect())
    }

    fn build_all(self, items: &[Item], arrangement: Arrangement) -> Vec<(Child, Element<'a>)> {
        let Arrangement::Grid { columns } = arrangement else {
            let children = items.iter().map(|item| self.child(*item, arrangement));
            return children.flatten().collect();
        };
        let mut children = Vec::with_capacity(items.len());
        for row in items.chunks(columns) {
            // A hidden cell keeps its place, unless its whole row is hidden.
            let cells = row.iter().map(|item| self.child(*item, arrangement));
            let cells: Vec<_> = cells.collect();
            if cells.iter().any(Option::is_some) {
                let cells = row.iter().zip(cells);
                children.extend(cells.map(|(item, cell)| cell.unwrap_or_else(|| blank(*item))));
            }
        }
        children
    }

    /// Builds the children that may have changed. `None` if the roster no longer holds.
    fn build_changed(self, last: &Remembered) -> Option<Built<'a>> {
        let roster = &last.roster;
        let arrangement = last.surroundings.arrangement;
        let mut built = Built::new();
        let mut build = |index: usize| {
            let was = roster.children[index];
            let (child, element) = self.child(was.item, arrangement)?;
            built.insert(index, element);
            (child == was).then_some(())
        };

        for node in self.changed_nodes(last)? {
            let item = Item::Node(node);
            match roster.index_of(item) {
                Some(index) if roster.children[index].is_cacheable => {
                    build(index)?;
                    roster.note_changed(index);
                }
                Some(_) => {}
                // It may have been hidden until now.
                None if self.is_left_out(item, last) && self.child(item, arrangement).is_some() => {
                    return None;
                }
                None => {}
            }
        }
        for &index in &roster.active {
            build(index)?;
        }
        last.revision.set(self.tree.revision());
        last.ringed.set(self.ringed());
        Some(built)
    }

    /// The nodes, anywhere in the tree, whose elements may have changed. `None` if any may have.
    fn changed_nodes(self, last: &Remembered) -> Option<Vec<NodeId>> {
        let mut nodes: Vec<NodeId> = self.tree.edits_since(last.revision.get())?.collect();
        nodes.dedup();
        if last.ringed.get() != self.ringed() {
            let ringed = [last.ringed.get(), self.ringed()].into_iter().flatten();
            nodes.extend(ringed.map(|target| target.node));
        }
        Some(nodes)
    }

    /// Whether an item that is not in the roster is in its list.
    fn is_left_out(self, item: Item, last: &Remembered) -> bool {
        last.roster.children.len() < last.items.len() && last.items.contains(&item)
    }

    /// `None` if the item takes no place.
    fn child(self, item: Item, arrangement: Arrangement) -> Option<(Child, Element<'a>)> {
        let element = self.item(item)?;
        let sizing = element.as_widget().size();
        let is_grid = matches!(arrangement, Arrangement::Grid { .. });
        // As in iced's rows and columns.
        if sizing.is_void() && !is_grid {
            return None;
        }
        let is_cacheable = match item {
            Item::Node(id) => {
                let node = &self.tree[id];
                node.items().is_empty() && self.views.of(node).is_cacheable()
            }
            Item::Slot(_) => false,
        };
        let child = Child {
            item,
            sizing,
            is_cacheable,
        };
        Some((child, element))
    }

    pub(crate) fn ringed(self) -> Option<HitTarget> {
        if self.state.shows_focus {
            self.focus
        } else {
            None
        }
    }
}

/// What holds the place of a grid's hidden cell.
fn blank<'a>(item: Item) -> (Child, Element<'a>) {
    let element = or_blank(None);
    let child = Child {
        item,
        sizing: element.as_widget().size(),
        is_cacheable: true,
    };
    (child, element)
}

fn or_blank(element: Option<Element<'_>>) -> Element<'_> {
    element.unwrap_or_else(|| space().into())
}
