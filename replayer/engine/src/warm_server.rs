//! The application's end of a [warm start](dacapo_protocol::warm_start).
//!
//! It forks before `main`, and before the program's own constructors. So none of the application's
//! code has run in the server, and each copy finds the environment of its own test.
#![expect(unsafe_code)]

use std::fs::{self, File};
use std::io::{self, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::{env, process};

use dacapo_protocol::ProgramId;
use dacapo_protocol::warm_start::{self, LONGEST_REQUEST, READY, Start, VARIABLE};
use rustix::io::retry_on_intr;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendFlags};
use rustix::process::{Pid, WaitId, WaitIdOptions, setpgid, waitid};

/// As in a shell, a program that a signal ended has this code plus the signal's number.
const SIGNAL_CODE_BASE: i32 = 128;
/// A shell's code for a program that it could not start.
const CANNOT_START: i32 = 126;

/// The loader calls these in the order of their numbers, and those with none last. Numbers up to 100
/// are the runtime's own.
#[used]
#[unsafe(link_section = ".init_array.00101")]
static BEFORE_MAIN: extern "C" fn() = serve_if_asked;

/// This program's file, by which `mkodt` learns that it can be started warm.
pub(crate) fn program_id() -> Option<ProgramId> {
    let file = fs::metadata("/proc/self/exe").ok()?;
    Some(warm_start::program_id(&file))
}

/// It returns in a program that is no server, and in each copy.
extern "C" fn serve_if_asked() {
    if env::var_os(VARIABLE).is_none() {
        return;
    }
    let Ok((start, output)) = serve() else {
        // `mkodt` does not read this code. Whoever else has set the variable must not see a pass.
        // SAFETY: it only ends the process. The program never began, so it has nothing to finish.
        unsafe { libc::_exit(CANNOT_START) }
    };
    if become_test(&start, &output).is_err() {
        process::exit(CANNOT_START);
    }
}

/// Gives a copy its request. The server gets only an error, which ends it, as when `mkodt` has gone.
fn serve() -> io::Result<(Start, OwnedFd)> {
    // A library may have started a thread, which a copy would lack.
    if fs::read_dir("/proc/self/task")?.count() != 1 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    preload();
    say(READY)?;
    let mut buffer = vec![0; LONGEST_REQUEST];
    let mut last_copy = None;
    loop {
        let request = receive(&mut buffer);
        // Not sooner, or another process could get its number before `mkodt` has killed its group.
        if let Some(copy) = last_copy.take() {
            retry_on_intr(|| waitid(WaitId::Pid(copy), WaitIdOptions::EXITED))?;
        }
        let (start, output) = request?;
        // SAFETY: the process has one thread, so the copy may do all that this one could.
        let copy = match unsafe { libc::fork() } {
            -1 => return Err(io::Error::last_os_error()),
            number => Pid::from_raw(number),
        };
        // It is `None` in the copy itself. Both do this, so that the group is there whichever goes on first.
        let _ = setpgid(copy, copy);
        let Some(copy) = copy else {
            return Ok((start, output));
        };
        drop(output);
        say(copy.as_raw_pid())?;
        say(wait_for(copy)?)?;
        last_copy = Some(copy);
    }
}

/// Does once what every copy would do as it starts.
fn preload() {
    // A constructor of iced's dependencies loads these, even with no display.
    for library in [c"libX11.so.6", c"libX11-xcb.so.1"] {
        // SAFETY: the name is a C string, and the program is about to load it in any case.
        unsafe { libc::dlopen(library.as_ptr(), libc::RTLD_LAZY) };
    }
    // The answer is kept for all features. In a virtual machine, asking is slow.
    #[cfg(target_arch = "x86_64")]
    let _ = is_x86_feature_detected!("avx2");
}

fn receive(buffer: &mut [u8]) -> io::Result<(Start, OwnedFd)> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        let parts = &mut [IoSliceMut::new(buffer)];
        rustix::net::recvmsg(io::stdin(), parts, &mut ancillary, RecvFlags::CMSG_CLOEXEC)
    })?;
    let output = match ancillary.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(mut files)) => files.next(),
        _ => None,
    };
    let output = output.ok_or(io::ErrorKind::UnexpectedEof)?;
    Ok((serde_json::from_slice(&buffer[..received.bytes])?, output))
}

fn say(number: i32) -> io::Result<()> {
    let bytes = number.to_ne_bytes();
    retry_on_intr(|| rustix::net::send(io::stdin(), &bytes, SendFlags::NOSIGNAL))?;
    Ok(())
}

/// The code that a shell would give. The copy is not reaped.
fn wait_for(copy: Pid) -> io::Result<i32> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    let status = retry_on_intr(|| waitid(WaitId::Pid(copy), options))?;
    let code = status.and_then(|status| match status.terminating_signal() {
        Some(signal) => Some(SIGNAL_CODE_BASE + signal),
        None => status.exit_status(),
    });
    code.ok_or(io::ErrorKind::InvalidData.into())
}

fn become_test(start: &Start, output: &OwnedFd) -> io::Result<()> {
    let no_input = File::open("/dev/null")?;
    let streams = [no_input.as_raw_fd(), output.as_raw_fd(), output.as_raw_fd()];
    for (stream, file) in (0..).zip(streams) {
        // SAFETY: both are open, and a standard stream has no owner that would close it.
        if unsafe { libc::dup2(file, stream) } == -1 {
            return Err(io::Error::last_os_error());
        }
    }
    env::set_current_dir(&start.folder)?;
    // SAFETY: before `main` there is no other thread.
    unsafe {
        env::remove_var(VARIABLE);
        // A shell would have set it.
        env::set_var("PWD", env::current_dir()?);
        for (name, value) in &start.variables {
            match value {
                Some(value) => env::set_var(name, value),
                None => env::remove_var(name),
            }
        }
    }
    Ok(())
}
