//! From the model's nodes to iced's elements: the methods of
//! [`ElementContext`](crate::widget_view::ElementContext).
//!
//! `root` builds a window, `layouts` walks what it holds, and each node's view gives its element.
//! `lists` leaves out those that have not changed. The other files have the pieces that several
//! views share. Nothing here changes any state but the rosters of those lists.

mod buttons;
mod fields;
mod hit_areas;
pub(crate) mod layouts;
mod lists;
mod popups;
mod root;
mod rows;
mod sizing;
pub(crate) mod surfaces;
pub(crate) mod texts;
