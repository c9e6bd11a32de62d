//! Places within a widget, where a drag starts and ends.

use crate::geometry::Point;

/// The number by which an application knows an item. It is the application's choice, and is never
/// recorded.
pub type ItemId = u64;

/// A place within a list, a tree or a viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// A list's row, by its position.
    Row(usize),
    /// A tree's item.
    Item(ItemId),
    /// A point of a viewer's drawing.
    Point(Point),
    /// The empty room below the last row or item.
    End,
}

/// Where on a row or an item something was dropped. The number is the one in records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// On its middle.
    On = 0,
    /// On its upper edge.
    Before = 1,
    /// On its lower edge.
    After = 2,
}

/// In the order of their numbers.
pub(crate) const PLACEMENTS: [Placement; 3] = [Placement::On, Placement::Before, Placement::After];
