//! A window's layout as a flat list, in which every box has a band for `unfolded` to put it in.

use std::iter;

use iced_program::core::{Point, Rectangle, Size, Vector, layout};

/// The room between two bands, for what a widget draws outside its bounds.
const GAP: f32 = 64.0;
/// A box that claims to be taller is cut to this, so that heights stay exact.
const TALLEST: f32 = 1e6;
/// So many boxes are tried in turn, before all are searched.
const NEARBY: usize = 4;

/// The position of a box in [`Boxes`].
pub(crate) type BoxId = usize;

#[derive(Clone)]
pub(crate) struct LayoutBox {
    /// The window is its own parent.
    pub(crate) parent: BoxId,
    /// One past its last descendant.
    pub(crate) end: BoxId,
    /// In the window, with nothing scrolled.
    pub(crate) bounds: Rectangle,
    /// Where its band starts.
    pub(super) top: f32,
    /// With those of its descendants.
    pub(super) band_height: f32,
}

/// Each box before its children. The first is the window, whose children are the base and then the
/// overlay.
pub(crate) struct Boxes {
    all: Vec<LayoutBox>,
    next_top: f32,
    /// What [`at_height`](Self::at_height) gave last.
    last_found: BoxId,
}

impl Boxes {
    pub(crate) const WINDOW: BoxId = 0;

    /// `expected` is about how many there will be.
    pub(super) fn new(window: Size, expected: usize) -> Self {
        let window = LayoutBox {
            parent: Self::WINDOW,
            end: 1,
            bounds: Rectangle::with_size(window),
            top: 0.0,
            band_height: 0.0,
        };
        let mut all = Vec::with_capacity(expected + 1);
        all.push(window);
        Self {
            all,
            next_top: GAP,
            last_found: Self::WINDOW,
        }
    }

    /// Adds the base or the overlay, and gives its first box.
    pub(super) fn add_layer(&mut self, layer: &layout::Node) -> BoxId {
        let first = self.all.len();
        self.add(layer, Self::WINDOW);
        self.all[Self::WINDOW].end = self.all.len();
        first
    }

    fn add(&mut self, layout: &layout::Node, parent: BoxId) {
        let id = self.all.len();
        let corner = self.all[parent].bounds;
        let bounds = layout.bounds() + Vector::new(corner.x, corner.y);
        let top = self.next_top;
        // One that a small window has squeezed to nothing would not be drawn.
        let mut band_height = bounds.height.clamp(1.0, TALLEST);
        self.all.push(LayoutBox {
            parent,
            end: id + 1,
            bounds,
            top,
            band_height,
        });

        self.next_top += GAP;
        for child in layout.children() {
            self.add(child, id);
            band_height = band_height.max(self.next_top - top);
        }
        self.next_top = (top + band_height + GAP).ceil();
        self.all[id].end = self.all.len();
        self.all[id].band_height = band_height;
    }

    /// A box and its descendants.
    pub(super) fn subtree(&self, id: BoxId) -> &[LayoutBox] {
        &self.all[id..self[id].end]
    }

    /// A viewport that has the whole unfolded layout in view.
    pub(super) fn viewport(&self) -> Rectangle {
        let size = Size::new(2.0 * TALLEST, self.next_top);
        Rectangle::new(Point::new(-TALLEST, 0.0), size)
    }

    /// The box whose band has this height of the unfolded layout.
    pub(super) fn at_height(&mut self, y: f32) -> BoxId {
        let starts_above = |it: &LayoutBox| it.top - GAP / 2.0 <= y;
        // Widgets report and draw in the order of their boxes, so it is mostly one of the next few.
        let last = self.last_found;
        let nearby = self.all[last..].iter().take(NEARBY);
        let after = match nearby.take_while(|it| starts_above(it)).count() {
            0 | NEARBY => self.all.partition_point(starts_above),
            count => last + count,
        };
        self.last_found = after.saturating_sub(1);
        self.last_found
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn is_leaf(&self, id: BoxId) -> bool {
        self[id].end == id + 1
    }

    /// Whether `id` is `ancestor`, or below it.
    pub(crate) fn is_within(&self, id: BoxId, ancestor: BoxId) -> bool {
        (ancestor..self[ancestor].end).contains(&id)
    }

    pub(crate) fn children(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        let end = self[id].end;
        let within = move |child: BoxId| (child < end).then_some(child);
        iter::successors(within(id + 1), move |child| within(self[*child].end))
    }

    /// The box, its parent, and so on up to the window.
    pub(crate) fn lineage(&self, id: BoxId) -> impl Iterator<Item = BoxId> {
        iter::successors(Some(id), |id| {
            (*id != Self::WINDOW).then(|| self[*id].parent)
        })
    }
}

impl std::ops::Index<BoxId> for Boxes {
    type Output = LayoutBox;

    fn index(&self, id: BoxId) -> &LayoutBox {
        &self.all[id]
    }
}
