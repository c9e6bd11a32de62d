//! The steps of a gesture that is planned and not yet made.

use super::aim::AimPoint;
use super::stroke::Stroke;
use crate::hit_target::HitTarget;

pub(crate) enum Step {
    /// Scrolls to a place, and points at it. The strokes for that depend on the layout at the time.
    PointAt(HitTarget, Box<dyn AimPoint>),
    Stroke(Stroke),
    /// For a moment after an area has scrolled, iced gives it the wheel, whatever is under the
    /// pointer. This ends that moment without waiting.
    EndScrolling,
}
