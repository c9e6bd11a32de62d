//! A replay's input, made as gestures in our view.

use dacapo_engine::{GestureStatus, Gestures, Replay};
use dacapo_model::NodeId;
use dacapo_protocol::{Failure, Route, codes};
use dacapo_target::{Input, Refusal};
use dacapo_view::{Placed, Screen};

use crate::app::ToolkitApp;
use crate::os_input::{Arrival, OsInput};

/// A replay of an application of our toolkit, on any route.
pub type ToolkitReplay = Replay<ToolkitApp, ViewGestures>;

/// Makes each gesture on a layout with no display and, for `--input os`, again in the real windows.
///
/// The layout comes first even then: it gives the strokes, and the better reason for a failure.
pub struct ViewGestures {
    screen: Screen,
    pub(crate) os: Option<OsInput>,
    made: u64,
}

impl ViewGestures {
    /// Learns of a real window, so that the layout with no display is the same as its.
    pub(crate) fn placed(&mut self, surface: NodeId, window: Placed) {
        if let Some(os) = &mut self.os {
            self.screen.set_size(surface, window.size);
            os.placed(surface, window);
        }
    }
}

impl Gestures<ToolkitApp> for ViewGestures {
    fn start(route: Route) -> Result<Self, Failure> {
        let os = match route {
            Route::Os => Some(OsInput::start()?),
            Route::Direct | Route::View => None,
        };
        Ok(Self {
            screen: Screen::default(),
            os,
            made: 0,
        })
    }

    fn make(
        &mut self,
        app: &ToolkitApp,
        node: NodeId,
        input: &Input,
    ) -> Result<GestureStatus, Failure> {
        let model = app.model();
        let Some(mut gesture) = self.screen.gesture(model, node, input).map_err(missed)? else {
            return Ok(GestureStatus::Done);
        };
        if self.os.is_some() && !gesture.planned().all(OsInput::can_play) {
            return Ok(GestureStatus::Unplayable);
        }
        self.screen.rehearse(model, &mut gesture).map_err(missed)?;
        self.made += 1;

        let Some(os) = &mut self.os else {
            return Ok(GestureStatus::Done);
        };
        os.send(gesture)?;
        Ok(GestureStatus::Sent)
    }

    fn has_arrived(&mut self, app: &ToolkitApp) -> Result<bool, Failure> {
        let Some(os) = &mut self.os else {
            return Ok(true);
        };
        match os.poll()? {
            None => Ok(false),
            // A drag is judged at its drop.
            Some(Arrival { gesture, .. }) if gesture.is_drag(app.model()) => Ok(true),
            Some(Arrival { gesture, heard }) => {
                gesture.judge(app.model(), &heard).map_err(missed)?;
                Ok(true)
            }
        }
    }

    fn draw(&mut self, app: &ToolkitApp) {
        // Real input has real windows, which are drawn anyway.
        if self.os.is_none() {
            self.screen.paint_changes(app.model());
        }
    }

    fn remark(&self, interactions: u64) -> String {
        let way = if self.os.is_some() {
            "with the real mouse and keyboard"
        } else {
            "through the view"
        };
        let made = self.made;
        format!(
            "{made} of {interactions} interactions were made {way}; the rest were delivered directly"
        )
    }
}

fn missed(refusal: Refusal) -> Failure {
    let cause = "the view does not give the recorded interaction";
    let advice = "A person could not do this step. \
        Look at the window there: `mkodt --until` the step before.";
    Failure::new(codes::STATE, cause, advice).comparing(refusal.expected, refusal.found)
}
