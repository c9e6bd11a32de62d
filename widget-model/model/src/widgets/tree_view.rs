use super::drag::{DRAG, DROP, Dragging, drag_and_drop};
use super::selection::Selection;
use super::tree_items::Items;
use super::{ItemId, Place, Placement, SelectMode, SelectionChanged, TreeItem, TreeRow};
use crate::{Context, Input, Refusal, Sends, Widget};

pub(super) const SELECT: &str = "TreeSelect";
pub(super) const ACTIVATE: &str = "TreeActivate";
pub(super) const EXPAND: &str = "TreeExpand";

/// A click on an item.
pub fn select_branch(tree: &TreeView, id: ItemId, mode: SelectMode) -> Input {
    tree.items.address(Input::new(SELECT).with(mode as i64), id)
}

/// The second click of a double click on an item, or Enter.
pub fn activate_branch(tree: &TreeView, id: ItemId) -> Input {
    tree.items.address(Input::new(ACTIVATE).with(0), id)
}

/// The opening or closing of an item.
pub fn expand(tree: &TreeView, id: ItemId, open: bool) -> Input {
    tree.items
        .address(Input::new(EXPAND).with(i64::from(open)), id)
}

/// A drag that started on an item.
pub fn drag_branch(tree: &TreeView, id: ItemId) -> Input {
    tree.items.address(Input::new(DRAG).with(0), id)
}

/// A drop on an item, or below the last.
pub fn drop_on_branch(tree: &TreeView, target: Option<(ItemId, Placement)>) -> Input {
    let drop = Input::new(DROP);
    match target {
        Some((id, placement)) => tree.items.address(drop.with(placement as i64), id),
        None => drop,
    }
}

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

/// Items within items. A record finds one by the names along its branch. Only the rows in view are drawn.
#[derive(Debug, Default)]
pub struct TreeView {
    pub(super) items: Items,
    selection: Selection<ItemId>,
    dragging: Dragging,
}

drag_and_drop!(TreeView);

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

    /// Opens or closes an item.
    #[track_caller]
    pub fn set_open(&mut self, id: ItemId, open: bool) {
        self.items.set_open(id, open);
    }

    /// Selects these items, and no others.
    pub fn select(&mut self, ids: impl IntoIterator<Item = ItemId>) {
        self.selection
            .set(ids.into_iter().filter(|id| self.items.contains(*id)));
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

    fn click(&mut self, mode: SelectMode, id: ItemId) {
        let items = &self.items;
        self.selection.click(mode, id, |a, b| {
            match (items.position(a), items.position(b)) {
                (Some(a), Some(b)) => (a.min(b)..=a.max(b))
                    .filter_map(|index| Some(items.row(index)?.id))
                    .collect(),
                _ => [b].into(),
            }
        });
    }
}

impl Sends<SelectionChanged> for TreeView {}
impl Sends<ItemActivated> for TreeView {}
impl Sends<Expanded> for TreeView {}

impl Widget for TreeView {
    fn class(&self) -> &'static str {
        "Tree"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let item = || self.items.addressed(input);
        match input.event() {
            SELECT => {
                self.click(self.selection.mode(input)?, item()?);
                context.notify(SelectionChanged);
            }
            ACTIVATE => {
                let item = item()?;
                if self.selection.include(item) {
                    context.notify(SelectionChanged);
                }
                context.notify(ItemActivated { item });
            }
            EXPAND => {
                let (item, open) = (item()?, input.choice(0, &[false, true])?);
                self.items
                    .is_open(item)
                    .ok_or_else(|| Refusal::new("an item with children", "one with none"))?;
                self.items.set_open(item, open);
                context.notify(Expanded { item, open });
            }
            DRAG => self.dragging.start(Place::Item(item()?), context)?,
            DROP => self
                .dragging
                .finish_on_rows(input, || item().map(Place::Item), context)?,
            _ => return Err(input.unknown(&[SELECT, ACTIVATE, EXPAND, DRAG, DROP])),
        }
        Ok(())
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "rows"]
    }

    fn property(&self, name: &str) -> Option<String> {
        let text = |id| self.items.text(id).unwrap_or_default();
        let lines: Vec<String> = match name {
            "selection" => {
                let selected = self
                    .items
                    .walk(None, false)
                    .filter(|(id, _)| self.is_selected(*id));
                selected
                    .map(|(id, _)| {
                        self.items
                            .branch(id)
                            .into_iter()
                            .map(text)
                            .collect::<Vec<_>>()
                            .join("\t")
                    })
                    .collect()
            }
            "rows" => self
                .items
                .walk(None, true)
                .map(|(id, depth)| "  ".repeat(depth) + text(id))
                .collect(),
            _ => return None,
        };
        Some(lines.join("\n"))
    }
}
