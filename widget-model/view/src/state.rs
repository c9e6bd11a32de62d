//! All that the windows show and that the model does not know. No handler can see any of it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::Duration;

use dacapo_model::widgets::PointerButton;
use dacapo_model::widgets::viewer::ViewerPosition;
use dacapo_model::{Input, Modifiers, NodeId, Tree};

use crate::editing::{EditMenu, FieldRequest, History};
use crate::held_key::HeldKey;
use crate::hit_target::HitTarget;
use crate::primitives::kept::Drawn;
use crate::primitives::popup::Anchor;
use crate::primitives::repaint::Repaint;
use crate::rosters::Rosters;

#[derive(Default)]
pub(crate) struct ViewState {
    /// What has the keyboard in each surface.
    pub(crate) focus: HashMap<NodeId, HitTarget>,
    /// The focus was last moved by the keyboard, so a ring shows where it is.
    pub(crate) shows_focus: bool,
    /// Each was opened from the one before.
    pub(crate) popups: Vec<OpenPopup>,
    pub(crate) draft: Option<Draft>,
    /// Those that cannot be committed for now, as when a box has opened over their fields.
    drafts_set_aside: Vec<Draft>,
    /// Why the last text that was committed in this node was refused.
    pub(crate) refusal: Option<(NodeId, String)>,
    /// What can be undone in each field.
    pub(crate) histories: HashMap<NodeId, History>,
    /// What a field's element is to do at its next event.
    pub(crate) field_request: Cell<Option<(HitTarget, FieldRequest)>>,
    pub(crate) modifiers: Modifiers,
    /// The windows' elements keep it up to date, as it decides which events they act on.
    pub(crate) held_key: RefCell<HeldKey>,
    pub(crate) grab: Option<PointerGrab>,
    /// The source of the drag under way, and the input that starts it. That is given only if there
    /// is a drop.
    pub(crate) drag: Option<(NodeId, Input)>,
    /// The last press on a row, while the next could make a double click of it.
    pub(crate) last_row_press: Option<RowPress>,
    /// A press within a multiple selection may start a drag of it all, so it selects only on its
    /// release.
    pub(crate) selects_on_release: bool,
    pub(crate) repaint: Repaint,
    pub(crate) drawn: Drawn,
    pub(crate) rosters: Rosters,
    /// Set whenever an element is built that is an application's own.
    pub(crate) has_built_custom_element: Cell<bool>,
    /// What the views of single nodes keep for themselves.
    local: HashMap<NodeId, Box<dyn Any>>,
}

/// A menu or a drop-down list that is open.
#[derive(Clone, Copy)]
pub(crate) struct OpenPopup {
    pub(crate) node: NodeId,
    pub(crate) anchor: Anchor,
    /// A position among its entries or lines.
    pub(crate) highlight: Option<usize>,
    /// It is the menu of this field, and not the node's own popup.
    pub(crate) edit_menu: Option<(HitTarget, EditMenu)>,
}

impl OpenPopup {
    /// A node's own popup, with nothing highlighted.
    pub(crate) fn new(node: NodeId, anchor: Anchor) -> Self {
        Self {
            node,
            anchor,
            highlight: None,
            edit_menu: None,
        }
    }
}

/// Text that has been typed, and that the model does not have yet.
pub(crate) struct Draft {
    pub(crate) node: NodeId,
    pub(crate) text: String,
}

/// A button that went down in a drawing, and has not come up.
#[derive(Clone, Copy)]
pub(crate) struct PointerGrab {
    pub(crate) node: NodeId,
    pub(crate) button: PointerButton,
    pub(crate) start: ViewerPosition,
    pub(crate) last: ViewerPosition,
}

#[derive(Clone, Copy)]
pub(crate) struct RowPress {
    pub(crate) target: HitTarget,
    pub(crate) row: usize,
    pub(crate) time: Duration,
}

impl ViewState {
    pub(crate) fn focus_in(&self, surface: NodeId) -> Option<HitTarget> {
        self.focus.get(&surface).copied()
    }

    /// The text that waits to be committed in this node.
    pub(crate) fn draft_of(&self, node: NodeId) -> Option<&str> {
        let mut drafts = self.draft.iter().chain(&self.drafts_set_aside);
        let draft = drafts.find(|draft| draft.node == node)?;
        Some(&draft.text)
    }

    /// Keeps what has been typed in a node, which ends any refusal of an earlier text.
    pub(crate) fn set_draft(&mut self, node: NodeId, text: String) {
        self.refusal = None;
        self.take_draft_of(node);
        self.draft = Some(Draft { node, text });
    }

    /// Drops what has been typed, and the reason why it was refused.
    pub(crate) fn abandon_draft(&mut self) {
        if let Some(draft) = self.draft.take() {
            self.refusal.take_if(|(node, _)| *node == draft.node);
        }
    }

    /// Leaves the draft in its field, and makes way for another.
    pub(crate) fn set_draft_aside(&mut self) {
        self.drafts_set_aside.extend(self.draft.take());
    }

    /// The nodes in which text waits.
    pub(crate) fn nodes_with_drafts(&self) -> Vec<NodeId> {
        let drafts = self.draft.iter().chain(&self.drafts_set_aside);
        drafts.map(|draft| draft.node).collect()
    }

    /// Why the text that was last committed in this node was refused, if it was.
    pub(crate) fn refusal_of(&self, node: NodeId) -> Option<&str> {
        let (refused, reason) = self.refusal.as_ref()?;
        (*refused == node).then_some(reason)
    }

    pub(crate) fn take_draft_of(&mut self, node: NodeId) -> Option<String> {
        let is_wanted = |draft: &mut Draft| draft.node == node;
        let set_aside = self.drafts_set_aside.extract_if(.., is_wanted).next();
        let draft = self.draft.take_if(is_wanted).or(set_aside)?;
        Some(draft.text)
    }

    /// The outermost open popup, if it is in this surface.
    pub(crate) fn first_popup_in(&self, tree: &Tree, surface: NodeId) -> Option<&OpenPopup> {
        let first = self.popups.first();
        first.filter(|popup| tree.surface_of(popup.node) == Some(surface))
    }

    /// What a node's view has kept with [`set_local`](Self::set_local).
    pub(crate) fn local<T: Any>(&self, node: NodeId) -> Option<&T> {
        self.local.get(&node)?.downcast_ref()
    }

    pub(crate) fn local_mut<T: Any>(&mut self, node: NodeId) -> Option<&mut T> {
        self.local.get_mut(&node)?.downcast_mut()
    }

    /// Keeps a value for as long as the node lasts.
    pub(crate) fn set_local<T: Any>(&mut self, node: NodeId, value: T) {
        self.local.insert(node, Box::new(value));
    }

    /// Drops what refers to nodes that are gone, or that a person can no longer use.
    pub(crate) fn prune(&mut self, tree: &Tree) {
        let exists = |node: NodeId| tree.get(node).is_some();
        let popups = self.popups.iter();
        let still_open = popups.take_while(|popup| is_reachable(tree, popup.node));
        self.popups.truncate(still_open.count());
        self.grab.take_if(|grab| !is_reachable(tree, grab.node));
        self.drag
            .take_if(|(source, _)| !is_reachable(tree, *source));
        self.prune_drafts(tree);
        self.rosters.prune(tree);
        self.histories.retain(|node, _| exists(*node));
        let request = self.field_request.get_mut();
        request.take_if(|(field, _)| !is_reachable(tree, field.node));
        let is_open = |surface| exists(surface) && tree.status(surface).shown;
        self.held_key.get_mut().prune(is_open);
        self.local.retain(|node, _| exists(*node));
        // A window that a modal one blocks keeps its focus for later.
        self.focus
            .retain(|surface, target| exists(*surface) && is_usable(tree, target.node));
    }

    /// A draft waits while a modal surface blocks its field, and is taken up again afterwards.
    fn prune_drafts(&mut self, tree: &Tree) {
        self.draft.take_if(|draft| tree.get(draft.node).is_none());
        let is_blocked = |draft: &Draft| tree.obstacle(draft.node).is_some();
        if self.draft.as_ref().is_some_and(is_blocked) {
            self.set_draft_aside();
        }
        let set_aside = &mut self.drafts_set_aside;
        set_aside.retain(|draft| is_usable(tree, draft.node));
        let Some(index) = set_aside.iter().rposition(|draft| !is_blocked(draft)) else {
            return;
        };
        // One that is left in a dialog that has been hidden must not stand in the way.
        self.draft.take_if(|draft| !is_usable(tree, draft.node));
        if self.draft.is_none() {
            self.draft = Some(set_aside.remove(index));
        }
    }
}

/// Whether a person could use the node now.
pub(crate) fn is_reachable(tree: &Tree, node: NodeId) -> bool {
    is_usable(tree, node) && tree.obstacle(node).is_none()
}

/// Whether the node exists, and is shown and enabled.
fn is_usable(tree: &Tree, node: NodeId) -> bool {
    if tree.get(node).is_none() {
        return false;
    }
    let status = tree.status(node);
    status.shown && status.enabled
}
