//! Which spot of each window has the keyboard.

use dacapo_model::widgets::*;
use dacapo_model::{Item, Node, NodeId, Tree};

use super::{Desk, Turn};
use crate::custom;
use crate::spot::{Part, Spot};

impl Desk {
    pub(crate) fn focus(&self, surface: NodeId) -> Option<Spot> {
        self.focus.get(&surface).copied()
    }

    /// A window whose focused spot has gone, or that is new, focuses its first.
    pub(super) fn sync_focus(&mut self, tree: &Tree) {
        self.focus.retain(|surface, spot| {
            tree.get(*surface).is_some() && tree.get(spot.node).is_some() && {
                let status = tree.status(spot.node);
                status.shown && status.enabled
            }
        });
        for surface in tree.surfaces() {
            if !self.focus.contains_key(&surface) {
                self.focus
                    .extend(order(tree, surface).first().map(|first| (surface, *first)));
            }
        }
    }
}

impl Turn<'_> {
    /// Focuses a spot, if it is of a kind that takes the focus. `false` if the node did not outlive the draft's commit.
    pub(super) fn move_focus(&mut self, spot: Spot) -> bool {
        let is_leaving = self
            .desk
            .draft
            .as_ref()
            .is_some_and(|(edited, _)| *edited != spot.node);
        if is_leaving && !self.commit_draft() || self.tree().get(spot.node).is_none() {
            return false;
        }
        let tree = self.tree();
        let in_bars =
            |id| tree[id].is::<ToolBar>() || tree[id].is::<Menu>() || tree[id].is::<ContextMenu>();
        let keeps_off = !is_field(&tree[spot.node]) && tree.lineage(spot.node).any(in_bars);
        if let Some(surface) = tree.surface_of(spot.node).filter(|_| !keeps_off) {
            self.desk.focus.insert(surface, spot);
        }
        true
    }

    pub(super) fn focus_by_pointer(&mut self, spot: Spot) -> bool {
        self.desk.shows_focus = false;
        self.move_focus(spot)
    }

    /// Tab, or Shift+Tab.
    pub(super) fn cycle_focus(&mut self, surface: NodeId, is_backward: bool) {
        // The commit's handlers may enable the very field that comes next.
        if !self.commit_draft() || self.tree().get(surface).is_none() {
            return;
        }
        let mut order = order(self.tree(), surface);
        if is_backward {
            order.reverse();
        }
        let after = order
            .iter()
            .position(|spot| Some(*spot) == self.desk.focus(surface))
            .map_or(0, |at| at + 1);
        if let Some(next) = order.get(after).or(order.first()) {
            self.desk.shows_focus = true;
            self.desk.focus.insert(surface, *next);
        }
    }
}

fn is_field(node: &Node) -> bool {
    node.is::<Editor>() || node.is::<Spinner>()
}

/// The spots that Tab visits, in the order that they are laid out.
fn order(tree: &Tree, surface: NodeId) -> Vec<Spot> {
    let node = &tree[surface];
    let mut spots = Vec::new();
    visit(tree, node.items(), false, &mut spots);
    let mut parts = Vec::new();
    if let Some(dialog) = node.downcast::<Dialog>() {
        parts.extend(dialog.buttons().map(|(button, _)| Part::Button(button)));
    } else if let Some(message) = node.downcast::<MessageBox>() {
        parts.extend(message.answers().map(|(answer, _)| Part::Answer(answer)));
    } else if node.is::<FileChooser>() {
        parts.extend([
            Part::Field,
            Part::Button(DialogButton::Ok),
            Part::Button(DialogButton::Cancel),
            Part::Up,
            Part::Rows,
        ]);
    }
    spots
        .into_iter()
        .chain(parts.into_iter().map(|part| part.of(surface)))
        .collect()
}

fn visit(tree: &Tree, items: &[Item], only_fields: bool, spots: &mut Vec<Spot>) {
    for item in items {
        match *item {
            Item::Slot(slot) => visit(tree, tree.slot(slot).1, only_fields, spots),
            Item::Node(id) if tree[id].is_shown() && tree[id].is_enabled() => {
                visit_node(tree, id, only_fields, spots)
            }
            Item::Node(_) => {}
        }
    }
}

fn visit_node(tree: &Tree, id: NodeId, only_fields: bool, spots: &mut Vec<Spot>) {
    let node = &tree[id];
    let is_control = || {
        let is_button =
            node.is::<PushButton>() || node.is::<CheckButton>() || node.is::<RadioButton>();
        let is_rows = node.is::<Combo>() || node.is::<List>() || node.is::<TreeView>();
        is_button
            || is_rows
            || node.is::<Slider>()
            || node.is::<Viewer>()
            || custom::painter(node.widget()).is_some()
    };
    if let Some(page) = node
        .downcast::<Tabs>()
        .and_then(|tabs| node.child(tabs.selected()?))
    {
        spots.push(Part::Tab.of(page));
        visit(tree, tree[page].items(), only_fields, spots);
    } else if node.is::<Frame>() || node.is::<StatusBar>() || node.is::<ToolBar>() {
        visit(
            tree,
            node.items(),
            only_fields || node.is::<ToolBar>(),
            spots,
        );
    } else if node.is::<Spinner>() {
        spots.push(Part::Field.of(id));
    } else if node.is::<Editor>() || !only_fields && is_control() {
        spots.push(id.into());
    }
}
