//! What a view describes its widget from, and the descriptions that widgets with rows share.

use std::any::TypeId;

use accesskit::{Action, Role};
use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::{ItemActivated, RowActivated, SelectMode};
use dacapo_model::{Application, Input, NodeId, Tree};

use super::accessible::{Accessible, Command};
use super::layout::WindowLayout;
use crate::hit_target::HitTarget;
use crate::row_source::RowSource;
use crate::state::{OpenPopup, ViewState};

/// All that one window's descriptions are made from.
#[derive(Clone, Copy)]
pub(crate) struct AccessContext<'a> {
    pub(crate) app: &'a dyn Application,
    pub(crate) tree: &'a Tree,
    pub(crate) state: &'a ViewState,
    pub(super) layout: &'a WindowLayout,
}

impl<'a> AccessContext<'a> {
    pub(super) fn new(
        app: &'a dyn Application,
        state: &'a ViewState,
        layout: &'a WindowLayout,
    ) -> Self {
        Self {
            app,
            tree: app.tree(),
            state,
            layout,
        }
    }

    /// The node's popup, if that is open.
    pub(crate) fn popup_of(self, id: NodeId) -> Option<&'a OpenPopup> {
        self.state.popups.iter().find(|open| open.node == id)
    }

    /// Describes those of a target's rows that are in view, and gives each its place.
    pub(crate) fn rows_in_view(
        self,
        target: HitTarget,
        count: usize,
        describe: impl Fn(usize) -> Accessible,
    ) -> Vec<Accessible> {
        let mut rows = Vec::new();
        for placed in self.layout.rows.get(&target).into_iter().flatten() {
            // A request's layout may be older than the rows.
            if placed.index < count {
                let mut row = describe(placed.index);
                row.bounds = Some(placed.bounds);
                row.node.set_position_in_set(placed.index);
                rows.push(row);
            }
        }
        rows
    }

    /// A widget that is nothing but rows. `describe` gives a [`row`](Accessible::row), to which
    /// this adds its state and its actions.
    pub(crate) fn source_rows<S: RowSource>(
        self,
        id: NodeId,
        role: Role,
        source: &S,
        describe: impl Fn(usize) -> Accessible,
    ) -> Accessible {
        let rows = self.rows_in_view(id.into(), source.count(), |index| {
            let row = with_selecting(describe(index), source, index);
            let row = with_expanding(row, source, index);
            self.with_activating::<S>(row, index)
        });
        let mut whole = Accessible::new(id, role).with_children(rows);
        whole.node.set_size_of_set(source.count());
        if source.can_select_several() {
            whole.node.set_multiselectable();
        }
        whole
    }

    /// AT-SPI has one action for an object, so the double click is a button in the cursor's row.
    fn with_activating<S: RowSource>(self, row: Accessible, index: usize) -> Accessible {
        let notifications = [TypeId::of::<RowActivated>(), TypeId::of::<ItemActivated>()];
        let is_heard = |notification| self.app.hears(row.target.node, notification);
        if row.is_current && notifications.into_iter().any(is_heard) {
            let activate = lazily(move |source: &S| source.row_input(RowInput::Activate(index)));
            let button = row_button(&row, "Activate").on_click(activate);
            return row.with_child(button);
        }
        row
    }
}

impl Accessible {
    /// A row is another thing once it reads differently, so that an action which was meant for it
    /// does not reach whatever has taken its place.
    pub(crate) fn row(of: impl Into<HitTarget>, role: Role, index: usize, text: &str) -> Self {
        Self::piece(of, (index, text), role).named(text)
    }
}

/// A client has only the click to select and deselect with, so among several it is a Ctrl+click.
fn with_selecting<S: RowSource>(row: Accessible, source: &S, index: usize) -> Accessible {
    let is_selected = source.is_row_selected(index);
    let is_under_way =
        source.cursor_row().is_some() || source.has_several_selected() || is_selected;
    let mode = match (source.can_select_several() && is_under_way, is_selected) {
        (false, _) => SelectMode::Replace,
        (true, false) => SelectMode::Add,
        (true, true) => SelectMode::Remove,
    };
    let select = lazily(move |source: &S| source.row_input(RowInput::Select(index, mode)));
    row.selected(is_selected)
        .current(source.cursor_row() == Some(index))
        .on_click(select)
}

/// AT-SPI is told of neither the state nor its actions, so the arrow is a button too.
fn with_expanding<S: RowSource>(mut row: Accessible, source: &S, index: usize) -> Accessible {
    let Some(is_open) = source.is_row_open(index) else {
        return row;
    };
    row.node.set_expanded(is_open);
    let toggle = || lazily(move |source: &S| source.expand_input(index, !is_open));
    let (action, caption) = if is_open {
        (Action::Collapse, "Collapse")
    } else {
        (Action::Expand, "Expand")
    };
    let arrow = row_button(&row, caption).on_click(toggle());
    row.on(action, toggle()).with_child(arrow)
}

fn lazily<S: RowSource>(input_for: impl Fn(&S) -> Option<Input> + 'static) -> Command {
    Command::GiveLazily(Box::new(move |node| input_for(node.downcast()?)))
}

fn row_button(row: &Accessible, verb: &str) -> Accessible {
    let caption = format!("{verb} {}", row.node.label().unwrap_or_default());
    Accessible::piece(row.target, verb, Role::Button).named(&caption)
}
