//! Input that has piled up while the application was busy is worked off with no frame in between.
//!
//! Each event needs a view that has seen the one before. iced builds one only for a frame, so here
//! the window is built and laid out without iced, which does not lend its clipboard.

use iced::advanced::clipboard::{Clipboard, Kind};
use iced::{Task, clipboard};

/// Keeps what is copied until iced can be told. No event that would paste is given with it.
#[derive(Default)]
pub(super) struct DeferredClipboard {
    standard: Option<String>,
    primary: Option<String>,
}

impl DeferredClipboard {
    pub(super) fn into_task<T: Send + 'static>(self) -> Task<T> {
        let standard = self.standard.map(clipboard::write);
        let primary = self.primary.map(clipboard::write_primary);
        Task::batch(standard.into_iter().chain(primary))
    }
}

impl Clipboard for DeferredClipboard {
    fn read(&self, _: Kind) -> Option<String> {
        None
    }

    fn write(&mut self, kind: Kind, contents: String) {
        match kind {
            Kind::Standard => self.standard = Some(contents),
            Kind::Primary => self.primary = Some(contents),
        }
    }
}
