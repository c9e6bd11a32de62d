//! Whether the pointer could reach a widget that the keyboard has.

use dacapo_model::{Application, Input, NodeId};
use iced::Rectangle;

use super::aim::AimTarget;
use super::step::Step;
use crate::primitives::locate::Locate;
use crate::recipient::InputCollector;
use crate::screen::Screen;

impl Screen {
    /// Whether an input's gesture would be refused because its window squeezes its target to
    /// nothing, or cuts it off. It costs one layout, and no gesture is made.
    pub fn lacks_room(&mut self, app: &dyn Application, node: NodeId, input: &Input) -> bool {
        let Ok(Some(gesture)) = self.gesture(app, node, input) else {
            return false;
        };
        let first_aim = gesture.steps.iter().find_map(|step| match step {
            Step::PointAt(target, point) => Some((*target, point)),
            Step::Stroke(_) | Step::EndScrolling => None,
        });
        let Some((target, point)) = first_aim else {
            return false;
        };
        let recipient = InputCollector::new(app);
        let window = self.size(&recipient, gesture.surface);
        let located = self.lay_out(&recipient, gesture.surface, window, |window| {
            window.locate(Locate::target(target))
        });
        let Some(located) = located else {
            return false;
        };
        let bounds = located.bounds;
        let is_squeezed = bounds.width < 1.0 || bounds.height < 1.0;
        let is_cut = !bounds.is_within(&Rectangle::with_size(window));
        let aim_target = AimTarget {
            node: &app.tree()[target.node],
            located,
            window,
        };
        is_squeezed || (is_cut && aim_target.aim(&**point).is_err())
    }
}
