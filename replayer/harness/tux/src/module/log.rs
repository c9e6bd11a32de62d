//! The functions through which a module logs.

use std::ffi::c_char;
use std::sync::OnceLock;

use dacapo_tux::abi;

use crate::kato::LogEntry;

/// It is global because the C functions are given no pointer to carry it in.
static SINK: OnceLock<Box<dyn Fn(LogEntry) + Send + Sync>> = OnceLock::new();

/// Says where all the modules of this process log. Only the first call counts.
pub(crate) fn log_to(sink: impl Fn(LogEntry) + Send + Sync + 'static) {
    SINK.get_or_init(|| Box::new(sink));
}

fn send(entry: LogEntry) {
    if let Some(sink) = SINK.get() {
        sink(entry);
    }
}

/// Logs a line as if the module had.
pub(super) fn line(verbosity: u32, text: String) {
    send(LogEntry::Line { verbosity, text });
}

pub(super) unsafe extern "C" fn log(verbosity: u32, text: *const c_char) {
    // SAFETY: the module passes a C string.
    line(verbosity, unsafe { abi::string(text) });
}

pub(super) unsafe extern "C" fn begin_level(heading: *const c_char) {
    // SAFETY: the module passes a C string.
    send(LogEntry::BeginLevel(unsafe { abi::string(heading) }));
}

pub(super) extern "C" fn end_level() {
    send(LogEntry::EndLevel);
}
