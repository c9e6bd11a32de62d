//! Joins the descriptions of one window's widgets into an AccessKit tree.

use std::collections::{HashMap, HashSet};

use accesskit::{Action, Affine, Node, Rect, Role, TreeId, TreeInfo, TreeUpdate};
use dacapo_model::{Arrangement, Item, NodeId, Role as ModelRole, Tree};
use iced::Rectangle;

use super::accessible::{Accessible, Child, Command, digest};
use super::context::AccessContext;
use super::text::{Runs, selection_at, without_nul};
use crate::description::FocusPolicy;
use crate::focus_order::tab_stops;
use crate::hit_target::{HitTarget, Part};
use crate::menu_tree::{Entry, MenuTree};
use crate::widget_view::Views;

/// An id is a digest of the way from the root, so it lasts from one tree to the next with no table.
pub(super) type AccessId = accesskit::NodeId;

pub(super) const ROOT: AccessId = accesskit::NodeId(0);

/// One window, as a client sees it.
pub(super) struct AccessTree {
    pub(super) nodes: HashMap<AccessId, Node>,
    pub(super) focus: AccessId,
    pub(super) commands: HashMap<(AccessId, Action), (HitTarget, Command)>,
}

impl AccessTree {
    pub(super) fn new(views: Views, cx: AccessContext<'_>, surface: NodeId) -> Self {
        let mut builder = Builder {
            views,
            cx,
            focus: focused_target(views, cx, surface),
            tab_stops: tab_stops(cx.tree, views, surface).into_iter().collect(),
            tree: Self {
                nodes: HashMap::new(),
                focus: ROOT,
                commands: HashMap::new(),
            },
        };
        builder.add_window(surface);
        builder.tree
    }

    /// The whole tree, in which AccessKit finds what has changed. `scale` is how many of the
    /// screen's pixels make a logical one.
    pub(super) fn into_update(mut self, scale: f32) -> TreeUpdate {
        if let Some(root) = self.nodes.get_mut(&ROOT) {
            root.set_transform(Affine::scale(scale.into()));
        }
        TreeUpdate {
            nodes: self.nodes.into_iter().collect(),
            tree: Some(TreeInfo {
                root: ROOT,
                toolkit_name: Some("dacapo".into()),
                toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
            tree_id: TreeId::ROOT,
            focus: self.focus,
        }
    }
}

/// While a menu is open, the keyboard is on its highlighted entry.
fn focused_target(views: Views, cx: AccessContext<'_>, surface: NodeId) -> Option<HitTarget> {
    let menus = MenuTree::new(cx.tree, views);
    if let Some(open) = cx.state.popups.last()
        && cx.tree.surface_of(open.node) == Some(surface)
        && (menus.is_menu(open.node) || menus.context_owner(open.node).is_some())
    {
        let entries = menus.entries(open.node);
        let entry = open.highlight.and_then(|index| entries.get(index)?.node());
        return Some(entry.unwrap_or(open.node).into());
    }
    cx.state.focus_in(surface)
}

/// What has the focus when a target does. A widget that is typed in takes it through its field.
pub(super) fn focus_target(views: Views, tree: &Tree, target: HitTarget) -> HitTarget {
    match views.focus_policy_of(&tree[target.node]) {
        FocusPolicy::Field(part) if target.part == Part::Whole => part.of(target.node),
        _ => target,
    }
}

/// A label, which may name the control beside it.
#[derive(Clone)]
struct Caption {
    id: AccessId,
    text: String,
}

/// A node whose children are being added.
struct Parent {
    id: AccessId,
    children: Vec<AccessId>,
}

struct Builder<'a> {
    views: Views,
    cx: AccessContext<'a>,
    focus: Option<HitTarget>,
    tab_stops: HashSet<HitTarget>,
    tree: AccessTree,
}

impl Builder<'_> {
    fn add_window(&mut self, surface: NodeId) {
        let described = self.describe(surface);
        let window = described.unwrap_or_else(|| Accessible::new(surface, Role::Window));
        if window.node.role() == Role::Window {
            self.insert(ROOT, window, None);
            return;
        }
        // AccessKit tells clients that a window has come or gone only if its root has this role.
        let title = window.node.label().unwrap_or_default();
        let frame = Accessible::piece(surface, "frame", Role::Window).named(title);
        self.insert(ROOT, frame.with_child(window), None);
    }

    fn describe(&self, id: NodeId) -> Option<Accessible> {
        let node = self.cx.tree.get(id).filter(|node| node.is_shown())?;
        self.views.of(node).accessible(self.cx, id)
    }

    /// Gives its caption, if it is a label.
    fn add(
        &mut self,
        parent: &mut Parent,
        accessible: Accessible,
        beside: Option<&Caption>,
    ) -> Option<Caption> {
        let mut id = accesskit::NodeId(digest((parent.id, accessible.target, accessible.piece)));
        // AccessKit panics at two nodes with one id, as two pieces with one key would have.
        while self.tree.nodes.contains_key(&id) {
            id = accesskit::NodeId(digest(id));
        }
        let caption = match &accessible.text {
            Some(text) if accessible.node.role() == Role::Label && !text.trim().is_empty() => {
                let text = text.clone();
                Some(Caption { id, text })
            }
            _ => None,
        };
        self.insert(id, accessible, beside);
        parent.children.push(id);
        caption
    }

    fn insert(&mut self, id: AccessId, mut accessible: Accessible, beside: Option<&Caption>) {
        self.add_what_the_tree_knows(&mut accessible);
        self.name(&mut accessible, beside);
        self.add_focus(id, &mut accessible);

        let mut this = Parent {
            id,
            children: Vec::new(),
        };
        self.add_text(&mut this, &mut accessible);
        let target = accessible.target;
        for child in accessible.children {
            self.add_child(&mut this, target.node, child);
        }

        let mut node = accessible.node;
        node.set_children(this.children);
        for (action, command) in accessible.commands {
            node.add_action(action);
            self.tree.commands.insert((id, action), (target, command));
        }
        remove_nuls(&mut node);
        self.tree.nodes.insert(id, node);
    }

    fn add_what_the_tree_knows(&self, accessible: &mut Accessible) {
        let target = accessible.target;
        let tree = self.cx.tree;
        if !tree.status(target.node).enabled {
            accessible.node.set_disabled();
        }
        if accessible.piece.is_none() {
            accessible.bounds = self.cx.layout.bounds.get(&target).copied();
        }
        if let Some(bounds) = accessible.bounds {
            accessible.node.set_bounds(rect(bounds));
        }
        if accessible.piece.is_some() || target.part != Part::Whole {
            return;
        }
        let node = &tree[target.node];
        accessible.node.set_author_id(node.name());
        if let ModelRole::Blocking | ModelRole::Dialog { is_modal: true } = node.role() {
            accessible.node.set_modal();
        }
        if let Some(tip) = node.tooltip()
            && accessible.node.description().is_none()
        {
            accessible.node.set_description(tip);
        }
        if let Some(keys) = self.views.shortcut_of(node) {
            accessible.node.set_keyboard_shortcut(keys.to_string());
        }
        let menu = tree.context_menu(target.node);
        accessible.children.extend(menu.map(Child::Node));
    }

    /// Names a control that has no caption of its own.
    fn name(&self, accessible: &mut Accessible, beside: Option<&Caption>) {
        let owner = &self.cx.tree[accessible.target.node];
        let is_control = matches!(
            self.views.focus_policy_of(owner),
            FocusPolicy::Control | FocusPolicy::Field(_)
        );
        let node = &mut accessible.node;
        let needs_name = match node.role() {
            Role::Label => false,
            Role::ProgressIndicator | Role::Image => true,
            _ => is_control,
        };
        if !needs_name || accessible.piece.is_some() || node.label().is_some() {
            return;
        }
        if let Some(caption) = beside {
            node.set_label(caption.text.as_str());
            node.push_labelled_by(caption.id);
            return;
        }
        let hint = node.placeholder().or(owner.tooltip());
        node.set_label(hint.unwrap_or(owner.name()).to_owned());
    }

    fn add_focus(&mut self, id: AccessId, accessible: &mut Accessible) {
        let target = focus_target(self.views, self.cx.tree, accessible.target);
        let is_whole = accessible.piece.is_none();
        if is_whole && self.tab_stops.contains(&target) {
            accessible.commands.push((Action::Focus, Command::Focus));
        }
        let Some(focus) = self.focus else { return };
        // A node comes before its parts and pieces, so the most exact of them is the last.
        let holds_focus = accessible.target == focus.node.into() || target == focus;
        if holds_focus && (is_whole || accessible.is_current) {
            self.tree.focus = id;
        }
    }

    fn add_text(&mut self, this: &mut Parent, accessible: &mut Accessible) {
        let Some(text) = accessible.text.as_deref().map(without_nul) else {
            return;
        };
        let runs = Runs::new(this.id, &text);
        let caret = self.cx.layout.caret;
        if self.tree.focus == this.id && accessible.selection.is_none() {
            accessible.selection = caret.map(|caret| selection_at(caret, &text));
        }
        if let Some(selection) = accessible.selection {
            let selection = runs.selection(selection);
            accessible.node.set_text_selection(selection);
        }
        for (id, run) in runs.nodes() {
            this.children.push(id);
            self.tree.nodes.insert(id, run);
        }
        accessible.node.set_value(text);
    }

    fn add_child(&mut self, parent: &mut Parent, owner: NodeId, child: Child) {
        match child {
            Child::Described(accessible) => {
                self.add(parent, *accessible, None);
            }
            Child::Node(id) => {
                if let Some(accessible) = self.describe(id) {
                    self.add(parent, accessible, None);
                }
            }
            Child::Contents => self.add_sequence(parent, self.cx.tree[owner].items(), None),
            Child::Entries => {
                let entries = MenuTree::new(self.cx.tree, self.views).entries(owner);
                for id in entries.into_iter().filter_map(Entry::node) {
                    self.add_child(parent, owner, Child::Node(id));
                }
            }
        }
    }

    /// In a row or a column, a label names what follows it.
    fn add_sequence(&mut self, parent: &mut Parent, items: &[Item], mut before: Option<Caption>) {
        for item in items {
            if !self.is_gap(*item) {
                before = self.add_item(parent, *item, before);
            }
        }
    }

    /// In a grid, a label names the cell to its right, or else the one below it.
    fn add_grid(&mut self, parent: &mut Parent, items: &[Item], columns: usize) {
        let mut above: Vec<Option<Caption>> = vec![None; columns.min(items.len())];
        for row in items.chunks(columns) {
            let mut left = None;
            for (column, item) in row.iter().enumerate() {
                let beside = left.or(above[column].take());
                left = self.add_item(parent, *item, beside);
                above[column] = left.clone();
            }
        }
    }

    /// Gives its caption, if it is a label.
    fn add_item(
        &mut self,
        parent: &mut Parent,
        item: Item,
        beside: Option<Caption>,
    ) -> Option<Caption> {
        match item {
            Item::Node(_) if self.is_gap(item) => None,
            Item::Node(id) => self.add(parent, self.describe(id)?, beside.as_ref()),
            Item::Slot(slot) => {
                let (layout, items) = self.cx.tree.slot(slot);
                match layout.arrangement {
                    Arrangement::Grid { columns } => self.add_grid(parent, items, columns),
                    _ => self.add_sequence(parent, items, beside),
                }
                None
            }
        }
    }

    /// Whether an item puts nothing between its neighbours.
    fn is_gap(&self, item: Item) -> bool {
        let tree = self.cx.tree;
        match item {
            Item::Slot(slot) => tree.slot(slot).0.arrangement == Arrangement::Spacer,
            Item::Node(id) => {
                let node = &tree[id];
                let is_elsewhere =
                    self.views.window_of(node).is_some() || node.role() == ModelRole::ContextMenu;
                is_elsewhere || !node.is_shown()
            }
        }
    }
}

fn rect(bounds: Rectangle) -> Rect {
    Rect {
        x0: bounds.x.into(),
        y0: bounds.y.into(),
        x1: (bounds.x + bounds.width).into(),
        y1: (bounds.y + bounds.height).into(),
    }
}

fn remove_nuls(node: &mut Node) {
    type Property = (fn(&Node) -> Option<&str>, fn(&mut Node, String));
    let properties: [Property; 5] = [
        (Node::label, Node::set_label),
        (Node::value, Node::set_value),
        (Node::description, Node::set_description),
        (Node::placeholder, Node::set_placeholder),
        (Node::author_id, Node::set_author_id),
    ];
    for (get, set) in properties {
        if let Some(text) = get(node)
            && text.contains('\0')
        {
            let text = without_nul(text);
            set(node, text);
        }
    }
}
