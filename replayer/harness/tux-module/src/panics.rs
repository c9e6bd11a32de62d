//! Panics: each is logged, and one on a thread that the module started is kept for a verdict.
//!
//! Such a panic unwinds into no call from `tux`, so only the hook sees it.

use std::cell::Cell;
use std::panic::PanicHookInfo;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{shell, verbosity};

thread_local! {
    /// Whether `tux` calls the module on this thread, where a panic is caught or was handled.
    static IS_THREAD_OF_TUX: Cell<bool> = const { Cell::new(false) };
}

static HAS_THREAD_PANICKED: AtomicBool = AtomicBool::new(false);
static ARE_ALLOWED: AtomicBool = AtomicBool::new(false);

/// Lets threads that the module has started panic, until the present case ends.
///
/// Without this, such a panic aborts the case, even if the thread is joined.
pub fn allow_thread_panics() {
    ARE_ALLOWED.store(true, Ordering::SeqCst);
}

pub(crate) fn end_case() {
    ARE_ALLOWED.store(false, Ordering::SeqCst);
}

pub(crate) fn note_call_from_tux() {
    IS_THREAD_OF_TUX.set(true);
}

/// Whether one of the module's own threads has panicked since this was last asked.
pub(crate) fn take_thread_panic() -> bool {
    HAS_THREAD_PANICKED.swap(false, Ordering::SeqCst)
}

pub(crate) fn hook(panic: &PanicHookInfo<'_>) {
    // Only the first line becomes the case's reason, so the message joins the place on it.
    let text = panic.to_string().replacen(":\n", ": ", 1);
    shell::log(verbosity::EXCEPTION, text);
    if !IS_THREAD_OF_TUX.get() && !ARE_ALLOWED.load(Ordering::SeqCst) {
        HAS_THREAD_PANICKED.store(true, Ordering::SeqCst);
    }
}
