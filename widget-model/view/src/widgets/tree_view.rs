//! Items within items, of which those with open ancestors are rows.

use dacapo_model::widgets::TreeView;
use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::tree_view::TreeInput;
use dacapo_model::{Codec, Input, Node, NodeId, Refusal, Shortcut};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::gestures::aim::AimPoint;
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::gestures::rows::{RowPoint, context_click_point, row_input_kind};
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{Element, RowsEvent};
use crate::primitives::rows::{Branch, Line};
use crate::row_source::{RowSource, map_row};
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NATURAL_WIDTH: u32 = 220;

pub(super) struct TreeItemsView;

impl WidgetView for TreeItemsView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let tree = cx.tree.widget::<TreeView>(id)?;
        let mut rows = cx.source_rows(id, tree, NATURAL_WIDTH, move |index| line(tree, index));
        rows.is_drag_source = tree.is_drag_source();
        rows.awaits_drop = cx.state.drag.is_some() && tree.is_drop_target();
        Some(cx.rows_control(rows))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.rows_key::<TreeView>(target.node, keys)
    }

    fn on_rows(&self, cx: &mut EventContext<'_>, target: HitTarget, event: RowsEvent) {
        cx.rows_event::<TreeView>(target, event);
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        let Some((tree, input)) = plan.decode::<TreeView>() else {
            return Ok(());
        };
        let out_of_view = || Refusal::new("an item in view", "that a branch above it is closed");
        match input {
            TreeInput::Row(input) => {
                let input = map_row(input, |item| tree.position(item)).ok_or_else(out_of_view)?;
                plan.row_gesture(input);
            }
            TreeInput::Expand { item, .. } => {
                let row = tree.position(item).ok_or_else(out_of_view)?;
                let depth = tree.row(row).map_or(0, |row| row.depth);
                plan.click_at(plan.id.into(), RowPoint::Arrow { row, depth });
            }
        }
        Ok(())
    }

    /// A drag out of a drawing ends here, with its button still held.
    fn needs_free_pointer(&self) -> bool {
        false
    }

    fn context_click_point(&self, node: &Node) -> Box<dyn AimPoint> {
        context_click_point(node.downcast::<TreeView>())
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<TreeView>(node, input) {
            Some(TreeInput::Row(input)) => row_input_kind(&input),
            Some(TreeInput::Expand { .. }) | None => InputKind::Other,
        }
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<TreeView>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let tree = cx.tree.widget::<TreeView>(id)?;
        Some(cx.source_rows(id, Role::Tree, tree, |index| {
            let line = line(tree, index);
            let depth = line.branch.map_or(0, |branch| branch.depth);
            let mut name = line.cells.concat();
            if !line.detail.is_empty() {
                name = format!("{name}, {}", line.detail);
            }
            Accessible::row(id, Role::TreeItem, index, &name).with(|node| node.set_level(depth))
        }))
    }
}

impl RowSource for TreeView {
    fn count(&self) -> usize {
        self.row_count()
    }

    fn cursor_row(&self) -> Option<usize> {
        self.position(self.cursor()?)
    }

    fn is_row_selected(&self, row: usize) -> bool {
        self.row(row).is_some_and(|row| self.is_selected(row.id))
    }

    fn can_select_several(&self) -> bool {
        self.is_multiple()
    }

    fn has_several_selected(&self) -> bool {
        self.selection().nth(1).is_some()
    }

    fn row_input(&self, input: RowInput<usize>) -> Option<Input> {
        let by_item = map_row(input, |row| Some(self.row(row)?.id))?;
        Some(self.encode(TreeInput::Row(by_item)))
    }

    fn is_row_open(&self, row: usize) -> Option<bool> {
        self.row(row)?.is_open
    }

    fn expand_input(&self, row: usize, open: bool) -> Option<Input> {
        let item = self.row(row)?.id;
        Some(self.encode(TreeInput::Expand { item, open }))
    }
}

fn line(tree: &TreeView, index: usize) -> Line<'_> {
    let Some(row) = tree.row(index) else {
        return Line::default();
    };
    Line {
        cells: vec![row.text],
        icon: row.icon,
        detail: row.detail,
        tone: row.tone,
        branch: Some(Branch {
            depth: row.depth,
            is_open: row.is_open,
        }),
        is_selected: tree.is_selected(row.id),
    }
}
