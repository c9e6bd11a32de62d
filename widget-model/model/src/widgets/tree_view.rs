//! Trees of items.

use dacapo_target::{Control, Dice, Move};

use super::drag::{DRAG, DROP, Dragging, drag_and_drop};
use super::row_input::{self, RowInput, Rows};
use super::selection::{Selection, SelectionChanged};
use super::tones::{self, TONES};
use super::tree_items::{Items, TreeItem, TreeRow};
use crate::place::{ItemId, Place, Placement};
use crate::{Codec, Context, Focusability, Input, Refusal, Sends, Surroundings, Widget, Wording};

const EXPAND: &str = "TreeExpand";

/// Items within items. A record finds one by the names along its branch. Only the rows in view are
/// drawn.
#[derive(Debug, Default)]
pub struct TreeView {
    items: Items,
    selection: Selection<ItemId>,
    dragging: Dragging,
}

impl TreeView {
    /// A tree with these items at its top.
    #[track_caller]
    pub fn new(items: impl IntoIterator<Item = TreeItem>) -> Self {
        let mut tree = Self::default();
        tree.set_items(items);
        tree
    }

    /// Lets a person select several items, with Ctrl and Shift.
    #[must_use]
    pub fn multiple(mut self) -> Self {
        self.selection.is_multiple = true;
        self
    }

    /// Replaces all the items. Those whose ids remain stay open or closed, and selected or not.
    #[track_caller]
    pub fn set_items(&mut self, items: impl IntoIterator<Item = TreeItem>) {
        self.replace(None, items.into_iter().collect());
    }

    /// Replaces the items below one, as [`set_items`](Self::set_items) does.
    #[track_caller]
    pub fn set_children(&mut self, parent: ItemId, items: impl IntoIterator<Item = TreeItem>) {
        self.replace(Some(parent), items.into_iter().collect());
    }

    /// Gives the item that has this one's id its text, key, icon, detail and tone, at a cost that does
    /// not grow with the tree. Its children stay as they are. If there is no such item, nothing changes.
    pub fn update(&mut self, item: TreeItem) {
        self.items.restyle(item);
    }

    /// Opens or closes an item.
    #[track_caller]
    pub fn set_open(&mut self, id: ItemId, open: bool) {
        self.items.set_open(id, open);
    }

    /// Selects these items, and no others.
    pub fn select(&mut self, ids: impl IntoIterator<Item = ItemId>) {
        let existing = ids.into_iter().filter(|id| self.items.contains(*id));
        self.selection.set(existing);
    }

    /// The selected items, by rising id.
    pub fn selection(&self) -> impl Iterator<Item = ItemId> {
        self.selection.chosen.iter().copied()
    }

    /// Whether an item is selected.
    pub fn is_selected(&self, id: ItemId) -> bool {
        self.selection.chosen.contains(&id)
    }

    /// Whether several items can be selected.
    pub fn is_multiple(&self) -> bool {
        self.selection.is_multiple
    }

    /// The item that was clicked or selected last, which is kept in view.
    #[doc(hidden)]
    pub fn cursor(&self) -> Option<ItemId> {
        self.selection.cursor
    }

    /// An item's text.
    pub fn text(&self, id: ItemId) -> Option<&str> {
        self.items.text(id)
    }

    /// The item above this one. `None` at the top.
    pub fn parent(&self, id: ItemId) -> Option<ItemId> {
        self.items.parent(id)
    }

    /// The items right below one, or with `None` those at the top.
    pub fn children(&self, parent: Option<ItemId>) -> &[ItemId] {
        self.items.children(parent)
    }

    /// How many items have only open ancestors.
    #[doc(hidden)]
    pub fn row_count(&self) -> usize {
        self.items.row_count()
    }

    /// One of those items, counted from the top.
    #[doc(hidden)]
    pub fn row(&self, index: usize) -> Option<TreeRow<'_>> {
        self.items.row(index)
    }

    /// The reverse of [`row`](Self::row).
    #[doc(hidden)]
    pub fn position(&self, id: ItemId) -> Option<usize> {
        self.items.position(id)
    }

    #[track_caller]
    fn replace(&mut self, parent: Option<ItemId>, items: Vec<TreeItem>) {
        self.items.replace(parent, items);
        self.selection
            .remap(|id| self.items.contains(id).then_some(id));
    }
}

drag_and_drop!(TreeView);

/// The person double-clicked an item, or pressed Enter on it.
#[derive(Debug)]
#[non_exhaustive]
pub struct ItemActivated {
    /// Which one.
    pub item: ItemId,
}

/// The person opened or closed an item.
#[derive(Debug)]
#[non_exhaustive]
pub struct Expanded {
    /// Which one.
    pub item: ItemId,
    /// Whether it is now open.
    pub open: bool,
}

impl Sends<SelectionChanged> for TreeView {}
impl Sends<ItemActivated> for TreeView {}
impl Sends<Expanded> for TreeView {}

/// What a person does to a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeInput {
    /// What can be done to a list's row too.
    Row(RowInput<ItemId>),
    /// The opening or closing of an item.
    Expand {
        /// Which one.
        item: ItemId,
        /// Whether it is to be open.
        open: bool,
    },
}

impl Rows for TreeView {
    type Key = ItemId;

    const SELECT: &str = "TreeSelect";
    const ACTIVATE: &str = "TreeActivate";

    fn with_address(&self, input: Input, item: ItemId) -> Input {
        self.items.with_address(input, item)
    }

    fn addressed(&self, input: &Input) -> Result<ItemId, Refusal> {
        self.items.addressed(input, 1)
    }

    fn selection_state(&self) -> &Selection<ItemId> {
        &self.selection
    }
}

impl Codec for TreeView {
    type Typed = TreeInput;

    fn encode(&self, typed: TreeInput) -> Input {
        match typed {
            TreeInput::Row(typed) => row_input::encode(self, typed),
            TreeInput::Expand { item, open } => {
                self.with_address(Input::new(EXPAND).with(i64::from(open)), item)
            }
        }
    }

    fn decode(&self, input: &Input) -> Result<TreeInput, Refusal> {
        if input.event() == EXPAND {
            let item = self.addressed(input)?;
            let open = input.flag(0)?;
            return Ok(TreeInput::Expand { item, open });
        }
        let events = [Self::SELECT, Self::ACTIVATE, EXPAND, DRAG, DROP];
        row_input::decode(self, input, &events).map(TreeInput::Row)
    }
}

impl TreeView {
    fn apply_to_row(
        &mut self,
        typed: RowInput<ItemId>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        match typed {
            RowInput::Select(item, mode) => {
                self.selection.verify_mode(mode)?;
                let span = |anchor, item| self.items.span(anchor, item);
                self.selection.click(mode, item, span);
                context.notify(SelectionChanged);
            }
            RowInput::Activate(item) => {
                if self.selection.include(item) {
                    context.notify(SelectionChanged);
                }
                context.notify(ItemActivated { item });
            }
            RowInput::Drag(item) => self.dragging.start(Place::Item(item), context)?,
            RowInput::Drop(Some((item, placement))) => {
                self.dragging
                    .finish(Place::Item(item), placement, context)?;
            }
            RowInput::Drop(None) => self.dragging.finish(Place::End, Placement::On, context)?,
        }
        Ok(())
    }

    /// A line for each selected item, from the top, with the texts on its branch joined by tabs.
    fn selection_text(&self) -> String {
        let mut lines = Vec::new();
        for item in self.items.all_below(None) {
            if self.is_selected(item) {
                let branch = self.items.branch(item);
                let texts: Vec<&str> = branch.into_iter().filter_map(|id| self.text(id)).collect();
                lines.push(texts.join("\t"));
            }
        }
        lines.join("\n")
    }

    fn tones_text(&self) -> String {
        let shown = self.items.shown_with_depths();
        tones::summary(shown.map(|(item, _)| self.items.tone(item)))
    }

    /// A line for each item that is shown, indented by its depth.
    fn rows_text(&self) -> String {
        let mut lines = Vec::new();
        for (item, depth) in self.items.shown_with_depths() {
            let line = "  ".repeat(depth) + self.text(item).unwrap_or_default();
            lines.push(match self.items.detail(item) {
                "" => line,
                detail => format!("{line}\t{detail}"),
            });
        }
        lines.join("\n")
    }
}

impl Widget for TreeView {
    fn class(&self) -> &'static str {
        "Tree"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            TreeInput::Row(typed) => self.apply_to_row(typed, context),
            TreeInput::Expand { item, open } => {
                if self.items.is_open(item).is_none() {
                    return Err(Refusal::new("an item with children", "one with none"));
                }
                self.items.set_open(item, open);
                context.notify(Expanded { item, open });
                Ok(())
            }
        }
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(EXPAND) {
            return row_input::sentence::<Self>(wording);
        }
        let closes = wording.rounded(0) == 0.0;
        let verb = if closes { "Collapse" } else { "Expand" };
        Some(row_input::sentence_about_row(verb, wording))
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "rows", TONES]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "selection" => Some(self.selection_text()),
            "rows" => Some(self.rows_text()),
            TONES => Some(self.tones_text()),
            _ => None,
        }
    }

    fn explorer_moves(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Move> {
        let index = dice.index(self.row_count());
        let Some(row) = index.and_then(|index| self.row(index)) else {
            return Vec::new();
        };
        let item = row.id;
        let mode = self.selection.random_mode(dice);
        let on_row = |typed| self.encode(TreeInput::Row(typed));
        let mut moves = vec![
            Move::from(on_row(RowInput::Select(item, mode))),
            Move::from(on_row(RowInput::Activate(item))),
        ];
        if let Some(is_open) = row.is_open {
            let open = !is_open;
            moves.push(Move::from(self.encode(TreeInput::Expand { item, open })));
        }
        if self.dragging.is_source {
            moves.push(Move::drag(on_row(RowInput::Drag(item))));
        }
        moves
    }

    fn random_drop(&self, placement: Placement, dice: &mut Dice) -> Option<Input> {
        if !self.dragging.is_target {
            return None;
        }
        // The position past the last row stands for the room below it.
        let index = dice.rng.usize(..=self.row_count());
        let target = self.row(index).map(|row| (row.id, placement));
        Some(self.encode(TreeInput::Row(RowInput::Drop(target))))
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![Control::whole_node()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;
    use crate::widgets::selection::SelectMode;

    #[test]
    fn an_update_changes_one_items_look_and_not_how_a_record_finds_it() {
        let item = |detail| TreeItem::new(1, "A").with_detail(detail);
        let mut tree = TreeView::new([item("waiting")
            .with_children([TreeItem::new(2, "B")])
            .open()]);
        let select = TreeInput::Row(RowInput::Select(1, SelectMode::Replace));
        let recorded = tree.encode(select);
        tree.update(item("passed"));
        tree.update(TreeItem::new(3, "Absent"));
        assert_eq!(tree.property("rows").unwrap(), "A\tpassed\n  B");
        assert_eq!(tree.decode(&recorded).unwrap(), select);
    }

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let twins = [TreeItem::new(2, "X"), TreeItem::new(3, "X")];
        let tree = TreeView::new([TreeItem::new(1, "A").with_children(twins)]);
        let on_rows = [
            RowInput::Select(3, SelectMode::Remove),
            RowInput::Activate(2),
            RowInput::Drag(1),
            RowInput::Drop(Some((3, Placement::Before))),
            RowInput::Drop(None),
        ];
        assert_round_trips(&tree, &on_rows.map(TreeInput::Row));
        let expansions = [false, true].map(|open| TreeInput::Expand { item: 1, open });
        assert_round_trips(&tree, &expansions);
    }
}
