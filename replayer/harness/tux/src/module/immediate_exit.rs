//! `_exit` and `_Exit`, which run no exit hook. A module finds these before the C library's own.
//!
//! They may be called in a signal handler, so they take no lock and write no report. They only see
//! to it that a run which a module has cut short does not end with 0.

use std::ffi::c_int;

use super::process::is_exit_watched;

const MESSAGE: &str = "tux: the module called _exit\n";
const FAILURE: c_int = 1;

#[unsafe(no_mangle)]
extern "C" fn _exit(mut code: c_int) -> ! {
    // The system keeps only the lowest byte.
    if code as u8 == 0 && is_exit_watched() {
        // SAFETY: the pointer and the length are those of one string.
        unsafe { libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len()) };
        code = FAILURE;
    }
    loop {
        // SAFETY: this call takes a code, and does not return.
        unsafe { libc::syscall(libc::SYS_exit_group, code) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn _Exit(code: c_int) -> ! {
    _exit(code)
}
