//! Finding a window's splitters by their neighbours, and moving them.

use dacapo_target::{Input, NodePath, Refusal};

use super::Tree;
use crate::handle::NodeId;
use crate::layout::{Arrangement, Item, Slot};
use crate::splitter::SplitterInput;

impl Tree {
    /// The node that a layout is in.
    pub fn slot_owner(&self, slot: Slot) -> Option<NodeId> {
        Some(self.slots.get(slot.0)?.owner)
    }

    /// The input that gives a splitter's first pane this share, and the window to give it to.
    /// `None` if the splitter is gone.
    pub fn splitter_input(&self, slot: Slot, share: f32) -> Option<(NodeId, Input)> {
        let surface = self.surface_of(self.slot_owner(slot)?)?;
        let (before, after) = self.splitter_neighbours(surface, slot);
        let input = SplitterInput {
            before,
            after,
            share: share.clamp(0.0, 1.0),
        };
        Some((surface, input.encode()))
    }

    /// The splitter that an input moves, and its new share. `None` for any other input.
    pub fn splitter_moved_by(&self, target: NodeId, input: &Input) -> Option<(Slot, f32)> {
        if !self.is_splitter_input(target, input) {
            return None;
        }
        let input = SplitterInput::decode(input).ok()?;
        Some((self.find_splitter(target, &input)?, input.share))
    }

    /// Why an input may miss its splitter, which has lost a neighbour or both. `None` if it will
    /// not, and for any other input.
    #[inline]
    pub fn splitter_miss(&self, target: NodeId, input: &Input) -> Option<String> {
        if !self.is_splitter_input(target, input) {
            return None;
        }
        self.describe_miss(target, &SplitterInput::decode(input).ok()?)
    }

    fn describe_miss(&self, surface: NodeId, wanted: &SplitterInput) -> Option<String> {
        let missing = format!(
            "there is no splitter between {:?} and {:?}",
            wanted.before, wanted.after
        );
        let Some(slot) = self.find_splitter(surface, wanted) else {
            return Some(format!("{missing}, so none was moved"));
        };
        let (before, after) = self.splitter_neighbours(surface, slot);
        if before == wanted.before && after == wanted.after {
            return None;
        }
        Some(format!(
            "{missing}, so that between {before:?} and {after:?} was moved"
        ))
    }

    #[inline]
    pub(super) fn is_splitter_input(&self, target: NodeId, input: &Input) -> bool {
        // An application's own widget may use the same name for an event.
        SplitterInput::is(input) && self.surfaces.contains(&target)
    }

    /// A splitter that is gone is no error, since rearranging layouts must break no record.
    pub(super) fn move_splitter(&mut self, surface: NodeId, input: &Input) -> Result<(), Refusal> {
        let input = SplitterInput::decode(input)?;
        if let Some(slot) = self.find_splitter(surface, &input)
            && let Arrangement::SplitAcross { share } | Arrangement::SplitDown { share } =
                &mut self.slots[slot.0].layout.arrangement
        {
            *share = input.share;
        }
        Ok(())
    }

    /// The splitter that has both neighbours, or else one of them.
    fn find_splitter(&self, surface: NodeId, wanted: &SplitterInput) -> Option<Slot> {
        let mut half_match = None;
        for slot in self.splitters_in(surface) {
            let (before, after) = self.splitter_neighbours(surface, slot);
            if before == wanted.before && after == wanted.after {
                return Some(slot);
            }
            let has_before = !before.is_empty() && before == wanted.before;
            let has_after = !after.is_empty() && after == wanted.after;
            if has_before || has_after {
                half_match.get_or_insert(slot);
            }
        }
        half_match
    }

    fn splitters_in(&self, surface: NodeId) -> impl Iterator<Item = Slot> {
        self.family(surface)
            .filter(move |id| self.surface_of(*id) == Some(surface))
            .flat_map(|id| self[id].slots.iter().copied())
            .filter(|slot| {
                matches!(
                    self.slot(*slot).0.arrangement,
                    Arrangement::SplitAcross { .. } | Arrangement::SplitDown { .. }
                )
            })
    }

    /// The paths of the nodes on either side of the handle.
    fn splitter_neighbours(&self, surface: NodeId, slot: Slot) -> (String, String) {
        let (_, items) = self.slot(slot);
        let (first, rest) = items.split_at(items.len().min(1));
        let path = |node: Option<&NodeId>| match node {
            Some(node) => self.path_below(surface, *node),
            None => String::new(),
        };
        let before = path(self.nodes_among(first).last());
        let after = path(self.nodes_among(rest).first());
        (before, after)
    }

    /// The nodes among some items and within their layouts, in order.
    pub(super) fn nodes_among(&self, items: &[Item]) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        for item in items {
            match *item {
                Item::Node(id) => nodes.push(id),
                Item::Slot(slot) => nodes.extend(self.nodes_among(self.slot(slot).1)),
            }
        }
        nodes
    }

    /// The path of a node from one of its ancestors, with no slash at either end.
    pub(super) fn path_below(&self, ancestor: NodeId, id: NodeId) -> String {
        let below = self.lineage(id).take_while(|id| *id != ancestor);
        let mut names: Vec<&str> = below.map(|id| self[id].name()).collect();
        names.reverse();
        let path = NodePath::from_names(names);
        path.as_str().trim_end_matches('/').to_owned()
    }
}
