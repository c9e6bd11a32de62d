//! Under `-e`, a parent that outlives whatever the modules do to their process.
//!
//! It is a fork, and no new program, so that Valgrind and the like stay with the modules.

use std::fs::{self, File};
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::process::{Side, private_copy};

/// Forks, and in the parent waits. Call it while this process has one thread.
///
/// `None` under a debugger, which would stay with the parent, and so stop at no breakpoint.
pub(crate) fn split() -> io::Result<Option<Side>> {
    if is_traced() {
        return Ok(None);
    }
    let journal = file_in_memory()?;
    let parent = process::getpid();
    // SAFETY: this gives SIGCHLD its default action. If it is ignored, the child's status is lost.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // SAFETY: there is no other thread, so the child finds no lock taken.
    let forked = unsafe { libc::fork() };
    if forked < 0 {
        return Err(io::Error::last_os_error());
    }
    let Some(child) = Pid::from_raw(forked) else {
        // A signal that ends `tux` must end its modules.
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if process::getppid() != Some(parent) {
            return Err(io::Error::other("the run was killed as it started"));
        }
        return Ok(Some(Side::Child(journal)));
    };
    let ended = retry_on_intr(|| process::waitpid(Some(child), WaitOptions::empty()))?;
    let (_, status) = ended.ok_or(io::ErrorKind::NotFound)?;
    let status = ExitStatus::from_raw(status.as_raw());
    Ok(Some(Side::Parent(journal, status)))
}

/// If a signal ended the child, ends this process with it, for the shell to see.
pub(crate) fn pass_on_signal(status: ExitStatus) {
    let Some(signal) = status.signal() else {
        return;
    };
    // Our core dump would replace the one that shows the crash.
    let no_dump = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    let _ = process::setrlimit(Resource::Core, no_dump);
    // SAFETY: this gives the signal its default action, and takes it.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}

fn is_traced() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut lines = status.lines();
    let tracer = lines.find_map(|line| line.strip_prefix("TracerPid:"));
    tracer.is_some_and(|tracer| tracer.trim() != "0")
}

/// It needs no folder that can be written.
fn file_in_memory() -> io::Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"tux".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is open, and nothing else owns it.
    private_copy(unsafe { File::from_raw_fd(descriptor) })
}
