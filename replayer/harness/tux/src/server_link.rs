//! The way to a server, for whichever thread has news.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_remote::tux::{News, Outgoing};
use dacapo_report::{TestResult, redact};
use serde::Serialize;

/// In bytes. Of a longer log or reason, a server gets only so much.
const LONGEST_TEXT: usize = 64 << 10;

/// Clones share it. While it has no connection, what it is given is dropped.
#[derive(Clone, Default)]
pub(crate) struct ServerLink(Arc<Mutex<Option<Outgoing>>>);

impl ServerLink {
    pub(crate) fn set(&self, outgoing: Option<Outgoing>) {
        *self.lock() = outgoing;
    }

    /// An error closes the connection, which its reader then reports.
    pub(crate) fn send(&self, message: &impl Serialize) {
        if let Some(outgoing) = self.lock().as_mut() {
            let _ = outgoing.send(message);
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.lock().is_some()
    }

    /// `news` is [`News::Started`] or [`News::Finished`].
    pub(crate) fn send_result(&self, news: fn(TestResult) -> News, result: &TestResult) {
        if self.is_connected() {
            self.send(&news(for_server(result)));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Outgoing>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Masked, and short enough for one message.
pub(crate) fn for_server(result: &TestResult) -> TestResult {
    // Kato has masked what the module logged, so only `tux`'s own words could be left.
    let mut result = redact::fields(result.clone()).unwrap_or_else(|_| result.clone());
    let start = result.output.len().saturating_sub(LONGEST_TEXT);
    result
        .output
        .drain(..result.output.ceil_char_boundary(start));
    let cause = result.failure.as_mut().map(|failure| &mut failure.cause);
    for text in cause
        .into_iter()
        .chain(&mut result.remarks)
        .chain(&mut result.warnings)
    {
        shorten(text);
    }
    result
}

pub(crate) fn shorten(text: &mut String) {
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
}
