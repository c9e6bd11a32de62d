//! Rows to select from, in one column or several.

use dacapo_model::widgets::List;
use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::{Codec, Input, Node, NodeId, Refusal, Shortcut};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::gestures::aim::AimPoint;
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::gestures::rows::{context_click_point, row_input_kind};
use crate::hit_target::HitTarget;
use crate::keyboard::Handled;
use crate::message::{Element, RowsEvent};
use crate::primitives::rows::Line;
use crate::row_source::{RowSource, map_row};
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

/// Where there is no width to fill, a list has this much, and more for each column.
const BASE_WIDTH: u32 = 130;
const COLUMN_WIDTH: u32 = 70;

pub(super) struct ListView;

impl WidgetView for ListView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let list = cx.tree.widget::<List>(id)?;
        let columns = list.visible_columns();
        let line = move |index: usize| {
            let row = &list.rows()[index];
            Line {
                cells: columns.iter().map(|column| row.cell(*column)).collect(),
                is_selected: list.is_selected(index),
                tone: row.tone(),
                ..Line::default()
            }
        };
        let titles = columns
            .iter()
            .filter_map(|column| list.titles().get(*column));
        let width = BASE_WIDTH + COLUMN_WIDTH * columns.len() as u32;

        let mut rows = cx.source_rows(id, list, width, line);
        rows.titles = titles.map(String::as_str).collect();
        rows.is_drag_source = list.is_drag_source();
        rows.awaits_drop = cx.state.drag.is_some() && list.is_drop_target();
        Some(cx.rows_control(rows))
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Control
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.rows_key::<List>(target.node, keys)
    }

    fn on_rows(&self, cx: &mut EventContext<'_>, target: HitTarget, event: RowsEvent) {
        cx.rows_event::<List>(target, event);
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((_, input)) = plan.decode::<List>() {
            plan.row_gesture(input);
        }
        Ok(())
    }

    /// A drag out of a drawing ends here, with its button still held.
    fn needs_free_pointer(&self) -> bool {
        false
    }

    fn context_click_point(&self, node: &Node) -> Box<dyn AimPoint> {
        context_click_point(node.downcast::<List>())
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<List>(node, input) {
            Some(input) => row_input_kind(&input),
            None => InputKind::Other,
        }
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<List>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let list = cx.tree.widget::<List>(id)?;
        Some(cx.source_rows(id, Role::ListBox, list, |index| {
            accessible_row(list, id, index)
        }))
    }
}

impl RowSource for List {
    fn count(&self) -> usize {
        self.rows().len()
    }

    fn cursor_row(&self) -> Option<usize> {
        self.cursor()
    }

    fn is_row_selected(&self, row: usize) -> bool {
        self.is_selected(row)
    }

    fn can_select_several(&self) -> bool {
        self.is_multiple()
    }

    fn has_several_selected(&self) -> bool {
        self.selection().nth(1).is_some()
    }

    fn row_input(&self, input: RowInput<usize>) -> Option<Input> {
        let checked = map_row(input, |row| (row < self.count()).then_some(row))?;
        Some(self.encode(checked))
    }
}

/// A row is read as all its cells. Where there are several, each is also there under its title.
fn accessible_row(list: &List, id: NodeId, index: usize) -> Accessible {
    let row = &list.rows()[index];
    let columns = list.visible_columns();
    let texts: Vec<&str> = columns.iter().map(|column| row.cell(*column)).collect();
    let whole = Accessible::row(id, Role::ListBoxOption, index, &texts.join(", "));
    if columns.len() < 2 {
        return whole;
    }
    whole.with_children(columns.iter().map(|column| {
        let title = list.titles().get(*column).map_or("", String::as_str);
        Accessible::piece(id, column, Role::Cell)
            .named(row.cell(*column))
            .with(|node| node.set_description(title))
    }))
}
