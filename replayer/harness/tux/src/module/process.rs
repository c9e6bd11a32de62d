//! Guards against what a module may do to the process that it is in: fork it, end it, or redirect
//! its streams.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::sync::OnceLock;
use std::{io, process, ptr};

/// The code of a forked copy that has come back to `tux`. A case that waits for it sees a failure.
const RETURNED_COPY: u8 = 1;

unsafe extern "C" {
    safe fn _exit(code: c_int) -> !;
    safe fn atexit(handler: extern "C" fn()) -> c_int;
    fn fflush(stream: *mut c_void) -> c_int;
}

/// The process that has loaded the modules.
static OWNER: OnceLock<u32> = OnceLock::new();
/// It is global because `atexit` gives its handler no parameter.
static EXIT_HOOK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Which of the two processes of `-e` this is. Both have one file, which the child writes.
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), expect(dead_code))]
pub(crate) enum Side {
    Child(File),
    /// The child has ended.
    Parent(File, process::ExitStatus),
}

/// Call it before any of a module's code runs.
pub(super) fn remember_owner() {
    OWNER.get_or_init(process::id);
}

pub(crate) fn is_forked_copy() -> bool {
    OWNER.get().is_some_and(|owner| *owner != process::id())
}

/// Call it whenever a module's code returns. A forked copy that went on would answer for cases
/// too, or run them again.
pub(super) fn end_if_forked_copy() {
    if is_forked_copy() {
        // Its buffers are copies as well, and must not be written a second time.
        _exit(RETURNED_COPY.into());
    }
}

/// Writes what C code has printed.
pub(super) fn flush_streams() {
    // SAFETY: null means every stream.
    unsafe { fflush(ptr::null_mut()) };
}

/// Has `hook` called when this process, and not a copy of it, calls `exit`.
pub(crate) fn on_exit(hook: impl Fn() + Send + Sync + 'static) {
    extern "C" fn call_hook() {
        if is_exit_watched()
            && let Some(hook) = EXIT_HOOK.get()
        {
            hook();
        }
    }
    EXIT_HOOK.get_or_init(|| Box::new(hook));
    atexit(call_hook);
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            safe fn at_quick_exit(handler: extern "C" fn()) -> c_int;
        }
        at_quick_exit(call_hook);
    }
}

/// Whether an exit of this process would be the end of the whole run.
pub(super) fn is_exit_watched() -> bool {
    EXIT_HOOK.get().is_some() && !is_forked_copy()
}

/// Ends the process. Unlike `exit`, it may be called from the hook of [`on_exit`].
pub(crate) fn exit_now(code: u8) -> ! {
    flush_streams();
    _exit(code.into())
}

/// A copy of a standard stream, which stays as it is when a module redirects or closes that.
#[cfg(unix)]
pub(crate) fn private_copy(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    // Programs that choose a descriptor's number choose a low one.
    const LOWEST_NUMBER: c_int = 100;
    match rustix::io::fcntl_dupfd_cloexec(&stream, LOWEST_NUMBER) {
        Ok(copy) => Ok(copy.into()),
        Err(_) => stream.as_fd().try_clone_to_owned().map(File::from),
    }
}

/// A copy of a standard stream, which stays as it is when a module redirects or closes that.
#[cfg(windows)]
pub(crate) fn private_copy(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Takes the standard input for `tux`'s own use. On Unix, a module then finds it empty.
pub(crate) fn take_input() -> io::Result<File> {
    let input = private_copy(io::stdin())?;
    #[cfg(unix)]
    {
        use std::os::fd::AsRawFd;

        unsafe extern "C" {
            fn dup2(from: c_int, to: c_int) -> c_int;
        }
        let empty = File::open(dacapo_process::system::NULL)?;
        // SAFETY: both descriptors are open, and nothing has read from the second.
        if unsafe { dup2(empty.as_raw_fd(), io::stdin().as_raw_fd()) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(input)
}
