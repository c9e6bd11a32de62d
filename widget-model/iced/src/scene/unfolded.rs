//! A layout in which every box has a band of its own, from the top down.
//!
//! A widget draws only what is in view, and a renderer does not say which widget drew what. On this
//! layout nothing is scrolled away or covered, and the height of a mark tells whose it is.
//!
//! Many steps move no box, so the next scene may use the same one again.

use std::iter;

use iced_program::core::{Layout, Point, Size, layout};

use super::boxes::{BoxId, Boxes, LayoutBox};

/// The base of a window, or its overlay.
pub(super) struct Unfolded {
    node: layout::Node,
    root: BoxId,
    /// The boxes that it was made from.
    source: Vec<LayoutBox>,
}

impl Unfolded {
    pub(super) fn new(boxes: &Boxes, root: BoxId) -> Self {
        Self {
            node: unfold(boxes, root),
            root,
            source: boxes.subtree(root).to_vec(),
        }
    }

    pub(super) fn layout(&self) -> Layout<'_> {
        Layout::new(&self.node)
    }

    pub(super) fn box_count(&self) -> usize {
        self.source.len()
    }

    /// The leaves that have another width in `boxes`. `None` if anything else differs.
    pub(super) fn resized_leaves(&self, boxes: &Boxes) -> Option<Vec<BoxId>> {
        let mut resized = Vec::new();
        // The ends of the roots are compared first, so the two have the same length.
        for (id, (old, new)) in (self.root..).zip(iter::zip(&self.source, boxes.subtree(self.root)))
        {
            let is_in_place =
                old.end == new.end && old.top == new.top && old.bounds.x == new.bounds.x;
            if !is_in_place || old.bounds.height != new.bounds.height {
                return None;
            }
            if old.bounds.width != new.bounds.width {
                if !boxes.is_leaf(id) {
                    return None;
                }
                resized.push(id);
            }
        }
        Some(resized)
    }
}

fn unfold(boxes: &Boxes, id: BoxId) -> layout::Node {
    let own = &boxes[id];
    let mut children = Vec::with_capacity(boxes.children(id).count());
    children.extend(boxes.children(id).map(|child| unfold(boxes, child)));

    // It must hold all its children, or they would not be drawn.
    let right_edges = children.iter().map(|it| it.bounds().x + it.bounds().width);
    let width = right_edges.fold(own.bounds.width.max(1.0), f32::max);

    let parent = &boxes[own.parent];
    let position = Point::new(own.bounds.x - parent.bounds.x, own.top - parent.top);
    layout::Node::with_children(Size::new(width, own.band_height), children).move_to(position)
}
