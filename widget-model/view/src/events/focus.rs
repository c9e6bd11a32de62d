//! Moving the keyboard's focus. Leaving a field commits its draft.

use dacapo_model::NodeId;

use super::direction::Direction;
use crate::focus_order::{tab_stops, takes_focus_on_click};
use crate::hit_target::HitTarget;
use crate::widget_view::EventContext;

impl EventContext<'_> {
    /// Focuses a target, if it is of a kind that takes the focus. `false` if the draft that this
    /// commits is refused, or if the node does not outlive that.
    pub(crate) fn move_focus(&mut self, target: HitTarget) -> bool {
        let stays_in_draft = self.state.draft_of(target.node).is_some();
        if !stays_in_draft && !self.commit_draft() {
            return false;
        }
        if !self.exists(target.node) {
            return false;
        }
        let tree = self.tree();
        if takes_focus_on_click(tree, self.views, target.node)
            && let Some(surface) = tree.surface_of(target.node)
        {
            self.state.focus.insert(surface, target);
        }
        true
    }

    /// As [`move_focus`](Self::move_focus), and hides the focus ring.
    pub(crate) fn focus_by_pointer(&mut self, target: HitTarget) -> bool {
        self.state.shows_focus = false;
        self.move_focus(target)
    }

    /// Tab, or Shift+Tab.
    pub(super) fn cycle_focus(&mut self, surface: NodeId, direction: Direction) {
        // First, as the commit's handlers may enable the very field that comes next.
        if !self.commit_draft() || !self.exists(surface) {
            return;
        }
        let mut stops = tab_stops(self.tree(), self.views, surface);
        if direction == Direction::Previous {
            stops.reverse();
        }
        let focus = self.state.focus_in(surface);
        let position_of = |target: HitTarget| stops.iter().position(|stop| *stop == target);
        // A part that is no stop, such as the field in a table, counts as its node.
        let current = focus.and_then(|it| position_of(it).or(position_of(it.node.into())));
        if let Some(next) = Direction::Next.cycle(current, stops.len()).next() {
            self.state.shows_focus = true;
            self.state.focus.insert(surface, stops[next]);
        }
    }
}
