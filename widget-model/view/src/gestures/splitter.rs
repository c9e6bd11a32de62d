//! The gesture that moves a splitter. A layout has no widget's view to plan it.

use dacapo_model::widgets::PointerButton;
use dacapo_model::{Input, NodeId, Slot, Tree};
use iced::Size;

use super::aim::{AimPoint, AimTarget, Aimed};
use super::stroke::Stroke;
use crate::hit_target::{HitTarget, Part};
use crate::primitives::split::{Axis, Split};
use crate::widget_view::GesturePlan;

/// By how many pixels a drag may miss its share.
const TOLERANCE: f32 = 2.0;

/// What an input asks of a splitter.
#[derive(Clone, Copy)]
pub(super) struct SplitterMove {
    pub(super) target: HitTarget,
    /// As it is before the move.
    split: Split,
    share: f32,
}

impl SplitterMove {
    /// `None` unless the input moves a splitter that the window has.
    pub(super) fn of(tree: &Tree, surface: NodeId, input: &Input) -> Option<Self> {
        let (slot, share) = tree.splitter_moved_by(surface, input)?;
        Some(Self {
            target: Part::Splitter(slot).of(tree.slot_owner(slot)?),
            split: Split::of(tree, slot)?,
            share,
        })
    }

    pub(super) fn plan(self, plan: &mut GesturePlan<'_>) {
        let axis = self.split.axis;
        plan.point_at(self.target, self.split);
        plan.stroke(Stroke::Press(PointerButton::Left));
        // By way of another place, as the handle may be at its goal already.
        let detour = if self.share < 0.5 { 0.75 } else { 0.25 };
        for share in [detour, self.share] {
            plan.point_at(self.target, Along { axis, share });
        }
        plan.stroke(Stroke::Release(PointerButton::Left));
    }

    /// Whether the two put one handle in the same place, in a layout of this size.
    pub(super) fn is_like(self, other: Self, size: Size) -> bool {
        let length = self.split.axis.main(size.width, size.height);
        self.slot() == other.slot() && (self.share - other.share).abs() * length <= TOLERANCE
    }

    fn slot(self) -> Slot {
        self.split.slot
    }
}

/// The middle of its handle.
impl AimPoint for Split {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let size = target.bounds().size();
        let length = self.axis.main(size.width, size.height);
        midway_across(target, self.axis, self.handle_middle(length))
    }
}

/// A share of the way along an axis.
struct Along {
    axis: Axis,
    share: f32,
}

impl AimPoint for Along {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let size = target.bounds().size();
        let length = self.axis.main(size.width, size.height);
        // The far edge itself is outside.
        let offset = (self.share * length).min(length - 1.0);
        midway_across(target, self.axis, offset)
    }
}

fn midway_across(target: AimTarget<'_>, axis: Axis, offset: f32) -> Result<Aimed, String> {
    let size = target.bounds().size();
    let point = axis.point(offset, axis.cross(size.width, size.height) / 2.0);
    target.at_offset(point.x, point.y)
}
