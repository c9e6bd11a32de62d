//! What iced's event loop hands to the daemon.

use std::path::PathBuf;

use dacapo_model::NodeId;
use iced::window;

use crate::driver::Driver;
use crate::message::Message;
use crate::recipient::Recipient;

#[derive(Clone, Debug)]
pub(super) enum Event {
    Message(Owner, Message),
    /// The windowing system has told what it knows of a window that has opened.
    Identified(window::Id, SystemInfo),
    /// The system's dialog that stood in for a surface has closed.
    SystemAnswer(NodeId, SystemAnswer),
    Tick,
    /// The driver's wakeup has ended.
    Woken,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SystemInfo {
    pub(super) id: u64,
    pub(super) scale: f32,
}

#[derive(Clone, Debug)]
pub(super) enum SystemAnswer {
    Chosen(PathBuf),
    Cancelled,
    /// The system has no such dialog, or it has failed.
    Unavailable,
}

/// Whose a window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Application,
    CaptureBar,
}

impl Owner {
    /// `None` if the driver has no capture bar.
    pub(super) fn recipient(self, driver: &dyn Driver) -> Option<&dyn Recipient> {
        match self {
            Self::Application => Some(driver),
            Self::CaptureBar => driver.bar(),
        }
    }

    pub(super) fn recipient_mut(self, driver: &mut dyn Driver) -> Option<&mut dyn Recipient> {
        match self {
            Self::Application => Some(driver),
            Self::CaptureBar => driver.bar_mut(),
        }
    }
}
