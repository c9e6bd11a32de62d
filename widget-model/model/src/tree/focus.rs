//! The keyboard's focus, as far as the model knows it.
//!
//! The view has the focus itself. A move by Tab is in no record, so the model knows only where the
//! application has put it, and which node the person has worked since. That is the same in every
//! replay.

use dacapo_target::Input;

use super::Tree;
use super::window_focus::{FocusRequest, WindowFocus};
use crate::description::{Action, Focusability, Role};
use crate::handle::NodeId;

/// The name of a window's property.
pub(crate) const FOCUS: &str = "focus";

impl Tree {
    /// The last request in this window, unless its node is gone.
    pub fn focus_request(&self, surface: NodeId) -> Option<FocusRequest> {
        let request = self.focus_in(surface)?.request?;
        self.get(request.node).map(|_| request)
    }

    #[track_caller]
    pub(crate) fn request_focus(&mut self, node: NodeId) {
        self.assert_present(node);
        let Some(surface) = self.surface_of(node) else {
            return;
        };
        match self.focus_in_mut(surface) {
            Some(focus) => focus.pending = Some(node),
            None => self.focus.push(WindowFocus {
                surface,
                pending: Some(node),
                request: None,
                holder: None,
            }),
        }
    }

    /// Grants the requests that wait, once the application is idle.
    #[inline]
    pub(crate) fn settle_focus(&mut self) {
        if self.focus.is_empty() {
            return;
        }
        let mut windows = std::mem::take(&mut self.focus);
        windows.retain(|focus| self.get(focus.surface).is_some());
        for focus in &mut windows {
            // A window that is made hidden keeps its request until it is shown.
            if self.status(focus.surface).shown
                && let Some(named) = focus.pending.take()
                && let Some(node) = self.first_focusable(named)
            {
                let number = focus.request.map_or(0, |last| last.number + 1);
                focus.request = Some(FocusRequest { node, number });
                focus.holder = Some(node);
            }
        }
        self.focus = windows;
    }

    /// Takes note of an input that a node has had.
    pub(super) fn follow_input(&mut self, id: NodeId, input: &Input) {
        if self.brings_focus(id, input)
            && let Some(surface) = self.surface_of(id)
            && let Some(focus) = self.focus_in_mut(surface)
        {
            focus.holder = Some(id);
        }
    }

    /// Whether the node is a window in which the application has set the focus.
    pub(crate) fn has_focus_property(&self, id: NodeId) -> bool {
        self.focus_in(id).is_some()
    }

    /// The names from a window down to the node that has its focus. Empty if that is not known.
    pub(crate) fn focus_path(&self, surface: NodeId) -> String {
        let holder = self.focus_in(surface).and_then(|focus| focus.holder);
        let Some(holder) = holder.filter(|node| self.can_hold_focus(*node)) else {
            return String::new();
        };
        self.path_below(surface, holder)
    }

    fn brings_focus(&self, id: NodeId, input: &Input) -> bool {
        let node = &self[id];
        let surface = self.surface_of(id);
        if surface == Some(id) || node.role() == Role::Job {
            return false;
        }
        let is_button = node.widget().input_for(Action::Click).is_some();
        let keeps_focus_away = |id: NodeId| {
            let is_menu = matches!(self[id].role(), Role::Menu | Role::ContextMenu);
            is_menu || (is_button && self[id].widget().holds_tool_buttons())
        };
        let mut within_window = self.lineage(id).take_while(|id| Some(*id) != surface);
        node.widget().is_focused_by_input(input) && !within_window.any(keeps_focus_away)
    }

    fn can_hold_focus(&self, id: NodeId) -> bool {
        let Some(node) = self.get(id) else {
            return false;
        };
        self.is_shown_and_enabled(id)
            && node.widget().focusability_in_window() != Focusability::Never
    }

    fn focus_in(&self, surface: NodeId) -> Option<&WindowFocus> {
        self.focus.iter().find(|focus| focus.surface == surface)
    }

    fn focus_in_mut(&mut self, surface: NodeId) -> Option<&mut WindowFocus> {
        self.focus.iter_mut().find(|focus| focus.surface == surface)
    }
}
