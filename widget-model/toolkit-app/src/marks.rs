//! The crosses that show where a replay on screen has pointed in a viewer.

use dacapo_engine::Observer;
use dacapo_model::NodeId;
use dacapo_target::Input;

use crate::app::ToolkitApp;

/// The most earlier crosses that stay in view.
const MOST_MARKS: usize = 500;

/// Marks the position of each input that has one, as `CATRecordVisualDebug` asks.
pub struct MarkObserver;

impl Observer<ToolkitApp> for MarkObserver {
    fn delivering(&mut self, app: &mut ToolkitApp, node: NodeId, input: &Input) {
        let surplus = app.marks.len().saturating_sub(MOST_MARKS);
        app.marks.drain(..surplus);
        if let Some(point) = app.model().tree().mark(node, input) {
            app.marks.push((node, point));
        }
    }
}
