//! The view of one application, whether in real windows or off screen.
//!
//! This is the one place that hands the list of widgets' views to the modules that ask them.

use std::collections::HashMap;
use std::time::Duration;

use dacapo_model::{NodeId, Tree};
use iced::{Renderer, Size};

use crate::description::FocusPolicy;
use crate::focus_order::{first_focus, stop_within};
use crate::hit_target::HitTarget;
use crate::menu_tree::MenuTree;
use crate::message::{Element, Message};
use crate::primitives::repaint::Repaint;
use crate::primitives::root::Root;
use crate::recipient::Recipient;
use crate::state::ViewState;
use crate::text::fonts;
use crate::widget_view::{ElementContext, EventContext, Views};
use crate::widgets;
use crate::window_sizer::WindowSizer;

pub(crate) struct AppView {
    pub(crate) views: Views,
    pub(crate) state: ViewState,
    sizer: WindowSizer,
    /// The number of the last call of `set_focus` that each surface has followed.
    focus_requests: HashMap<NodeId, u64>,
    /// How many fonts the application had when they were last installed.
    font_count: Option<usize>,
}

impl Default for AppView {
    fn default() -> Self {
        Self {
            views: Views(widgets::view_of),
            state: ViewState::default(),
            sizer: WindowSizer::default(),
            focus_requests: HashMap::new(),
            font_count: None,
        }
    }
}

impl AppView {
    /// A view that a person will look at.
    pub(crate) fn for_real_windows() -> Self {
        let mut view = Self::default();
        view.state.repaint = Repaint::Whole;
        view
    }

    /// The element of a surface's whole window.
    pub(crate) fn root<'a>(&'a self, recipient: &'a dyn Recipient, surface: NodeId) -> Element<'a> {
        Element::new(ElementContext::new(self.views, &self.state, recipient, surface).root())
    }

    /// The same, unless one of its elements may read the clipboard at any event.
    pub(crate) fn root_that_needs_no_clipboard<'a>(
        &'a self,
        recipient: &'a dyn Recipient,
        surface: NodeId,
    ) -> Option<Root<'a>> {
        let state = &self.state;
        state.has_built_custom_element.set(false);
        let root = ElementContext::new(self.views, state, recipient, surface).root();
        let may_read = state.has_built_custom_element.get() || state.field_request.get().is_some();
        (!may_read).then_some(root)
    }

    /// The size that a surface's window should have.
    pub(crate) fn window_size(
        &mut self,
        renderer: &Renderer,
        recipient: &dyn Recipient,
        surface: NodeId,
    ) -> Size {
        let cx = ElementContext::new(self.views, &self.state, recipient, surface);
        let size = self.sizer.size(renderer, cx);
        match self.state.first_popup_in(cx.tree, surface) {
            Some(open) if open.edit_menu.is_none() => {
                size.max(self.views.of(&cx.tree[open.node]).popup_room())
            }
            _ => size,
        }
    }

    /// `now` is any steady time, by which double clicks are told from single ones.
    pub(crate) fn update(
        &mut self,
        recipient: &mut dyn Recipient,
        message: Message,
        now: Duration,
    ) {
        // Two clicks on a row with other input between them are no double click.
        if let Message::Press(_) | Message::Key(..) | Message::Typed(..) = message {
            self.state.last_row_press = None;
        }
        self.event_context(recipient, now).dispatch(message);
        self.sync(recipient);
    }

    /// Finishes what the person has begun, so that a pause or a checkpoint finds no half gesture.
    pub(crate) fn finish_gestures(&mut self, recipient: &mut dyn Recipient) {
        let mut cx = self.event_context(recipient, Duration::ZERO);
        cx.commit_draft();
        cx.end_drag();
        self.sync(recipient);
    }

    /// Drops what refers to nodes that are gone, and prepares for those that are new.
    pub(crate) fn sync(&mut self, recipient: &dyn Recipient) {
        let tree = recipient.app().tree();
        self.install_fonts(tree);
        self.state.prune(tree);
        self.leave_lost_parts(tree);
        if let Some(blocker) = tree.blocker() {
            self.sync_node(recipient, blocker);
        }
        for editor in tree.multiline_editors() {
            self.sync_node(recipient, editor);
        }
        for field in self.state.nodes_with_drafts() {
            self.sync_node(recipient, field);
        }
        self.focus_requests
            .retain(|surface, _| tree.get(*surface).is_some());
        for surface in tree.surfaces() {
            self.follow_focus_request(tree, surface);
            self.ensure_focus(tree, surface);
        }
    }

    /// Opens the menus that lead to a node, and tells nobody.
    pub(crate) fn reveal(&mut self, tree: &Tree, node: NodeId) {
        self.state.popups = MenuTree::new(tree, self.views).popups_showing(node);
    }

    fn install_fonts(&mut self, tree: &Tree) {
        let count = tree.fonts().len();
        if self.font_count.replace(count) != Some(count) {
            fonts::install(tree.fonts());
        }
    }

    /// Takes the focus from a part that its node no longer has, such as a link in an earlier text.
    fn leave_lost_parts(&mut self, tree: &Tree) {
        let views = self.views;
        let is_there = |target: HitTarget| match views.focus_policy_of(&tree[target.node]) {
            FocusPolicy::Parts(parts) => parts.contains(&target.part),
            _ => true,
        };
        self.state.focus.retain(|_, target| is_there(*target));
    }

    fn sync_node(&mut self, recipient: &dyn Recipient, id: NodeId) {
        let view = self.views.of(&recipient.app().tree()[id]);
        view.sync(&mut self.state, recipient, id);
    }

    /// Moves the focus to where the application has asked, once for each time that it asks.
    fn follow_focus_request(&mut self, tree: &Tree, surface: NodeId) {
        let Some(request) = tree.focus_request(surface) else {
            return;
        };
        let is_new = self.focus_requests.insert(surface, request.number) != Some(request.number);
        if is_new && let Some(target) = stop_within(tree, self.views, surface, request.node) {
            self.state.focus.insert(surface, target);
            self.state.shows_focus = true;
        }
    }

    /// A window that is new, or whose focused target has gone, focuses its first.
    fn ensure_focus(&mut self, tree: &Tree, surface: NodeId) {
        if self.state.focus_in(surface).is_none()
            && let Some(first) = first_focus(tree, self.views, surface)
        {
            self.state.focus.insert(surface, first);
        }
    }

    fn event_context<'a>(
        &'a mut self,
        recipient: &'a mut dyn Recipient,
        now: Duration,
    ) -> EventContext<'a> {
        EventContext {
            views: self.views,
            state: &mut self.state,
            recipient,
            now,
        }
    }
}
