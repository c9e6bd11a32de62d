//! The order in which Tab visits a window. iced has none, as only its text inputs take the focus.

use dacapo_model::{Item, NodeId, Tree};

use crate::description::FocusPolicy;
use crate::hit_target::{HitTarget, Part};
use crate::widget_view::Views;

/// The targets that Tab visits, in the order that they are laid out.
pub(crate) fn tab_stops(tree: &Tree, views: Views, surface: NodeId) -> Vec<HitTarget> {
    let mut walk = Walk {
        tree,
        views,
        stops: Vec::new(),
    };
    walk.visit_items(tree[surface].items(), Stops::All);
    if let Some(window) = views.window_of(&tree[surface]) {
        // They are laid out after the contents, whenever they were added.
        let stops = &mut walk.stops;
        stops.sort_by_key(|stop| window.own_buttons.contains(&stop.node));
    }
    if let FocusPolicy::Window(parts) = views.focus_policy_of(&tree[surface]) {
        walk.stops.extend(parts.iter().map(|part| part.of(surface)));
    }
    walk.stops
}

/// Where the focus starts: at the first stop. If there are only the window's buttons, it is at the
/// default one, since Enter presses the button that has the focus. For the same reason it
/// is never at a link.
pub(crate) fn first_focus(tree: &Tree, views: Views, surface: NodeId) -> Option<HitTarget> {
    let stops = tab_stops(tree, views, surface);
    let is_link = |stop: &HitTarget| matches!(stop.part, Part::Link(_));
    let first = *stops.iter().find(|stop| !is_link(stop))?;
    let Some(window) = views.window_of(&tree[surface]) else {
        return Some(first);
    };
    let is_button = matches!(first.part, Part::Button(_) | Part::Answer(_))
        || window.own_buttons.contains(&first.node);
    match window.default_target(surface) {
        Some(default) if is_button && stops.contains(&default) => Some(default),
        _ => Some(first),
    }
}

/// The target that has the focus when a node is given it: its own, or the first within it.
pub(crate) fn stop_within(
    tree: &Tree,
    views: Views,
    surface: NodeId,
    node: NodeId,
) -> Option<HitTarget> {
    let mut stops = tab_stops(tree, views, surface).into_iter();
    stops.find(|stop| tree.is_within(stop.node, node))
}

/// Whether a click on the node brings it the focus. One on a tool or a menu's item does not, so
/// that the command acts on what the person was working in.
pub(crate) fn takes_focus_on_click(tree: &Tree, views: Views, node: NodeId) -> bool {
    let policy = |id: NodeId| views.focus_policy_of(&tree[id]);
    if let FocusPolicy::Field(_) = policy(node) {
        return true;
    }
    !tree
        .lineage(node)
        .any(|id| matches!(policy(id), FocusPolicy::Toolbar | FocusPolicy::Menu))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stops {
    All,
    FieldsOnly,
}

struct Walk<'a> {
    tree: &'a Tree,
    views: Views,
    stops: Vec<HitTarget>,
}

impl Walk<'_> {
    fn visit_items(&mut self, items: &[Item], stops: Stops) {
        for item in items {
            match *item {
                Item::Node(id) => self.visit_node(id, stops),
                Item::Slot(slot) => {
                    let (_, items) = self.tree.slot(slot);
                    self.visit_items(items, stops);
                }
            }
        }
    }

    fn visit_node(&mut self, id: NodeId, stops: Stops) {
        let node = &self.tree[id];
        if !node.is_shown() || !node.is_enabled() {
            return;
        }
        match self.views.focus_policy_of(node) {
            FocusPolicy::Skip | FocusPolicy::Menu | FocusPolicy::Window(_) => {}
            FocusPolicy::Control | FocusPolicy::Parts(_) if stops == Stops::FieldsOnly => {}
            FocusPolicy::Parts(parts) => self.stops.extend(parts.iter().map(|part| part.of(id))),
            FocusPolicy::Control => self.stops.push(id.into()),
            FocusPolicy::Field(part) => self.stops.push(part.of(id)),
            FocusPolicy::Container => self.visit_items(node.items(), stops),
            FocusPolicy::Toolbar => self.visit_items(node.items(), Stops::FieldsOnly),
            FocusPolicy::Page(page) => {
                self.stops.push(Part::Tab.of(page));
                self.visit_items(self.tree[page].items(), stops);
            }
        }
    }
}
