//! Living through `ulimit -f`.

/// From this call on, a write past `ulimit -f` fails as one to a full disk does, and kills nothing.
///
/// That is for a command to decide, and not for a library.
pub fn survive_file_limit() {
    // Children would inherit a signal that is ignored or blocked, but they do not get a handler.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}
