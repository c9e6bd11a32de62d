//! Input through the view: a gesture must give the recorded input before that is delivered.

use dacapo_model::{Application, Input, NodeId, Refusal};
use dacapo_protocol::{Failure, Route, codes};
use dacapo_view::Screen;

use crate::os_input::OsInput;

/// What has become of an input's gesture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Passage {
    /// It gave the input, or the input has none.
    Done,
    /// It is on its way through the real windows.
    Sent,
    /// The real keyboard or wheel cannot make it.
    Unplayable,
}

pub(crate) struct Gestures {
    pub(crate) screen: Screen,
    pub(crate) os: Option<OsInput>,
    made: u64,
}

impl Gestures {
    /// `None` for the direct route.
    pub(crate) fn start(route: Route) -> Result<Option<Self>, Failure> {
        let os = (route == Route::Os).then(OsInput::start).transpose()?;
        Ok((route != Route::Direct).then(|| Self {
            screen: Screen::default(),
            os,
            made: 0,
        }))
    }

    /// The layout with no display comes first even for real windows: it gives the strokes, and the better reason.
    pub(crate) fn make(
        &mut self,
        app: &dyn Application,
        target: NodeId,
        input: &Input,
    ) -> Result<Passage, Failure> {
        let Some(mut gesture) = self.screen.gesture(app, target, input).map_err(missed)? else {
            return Ok(Passage::Done);
        };
        if self.os.is_some() && !gesture.planned().all(OsInput::can_play) {
            return Ok(Passage::Unplayable);
        }
        self.screen.rehearse(app, &mut gesture).map_err(missed)?;
        self.made += 1;
        self.os.as_mut().map_or(Ok(Passage::Done), |os| {
            os.send(gesture).map(|()| Passage::Sent)
        })
    }

    pub(crate) fn remark(&self, interactions: u64) -> String {
        let way = if self.os.is_some() {
            "with the real mouse and keyboard"
        } else {
            "through the view"
        };
        format!(
            "{} of {interactions} interactions were made {way}; the rest were delivered directly",
            self.made
        )
    }
}

pub(crate) fn missed(refusal: Refusal) -> Failure {
    let advice = "A person could not do this step. Look at the window there: `mkodt --until` the step before.";
    Failure::new(
        codes::STATE,
        "the view does not give the recorded interaction",
        advice,
    )
    .comparing(refusal.expected, refusal.found)
}
