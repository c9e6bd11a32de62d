//! `mkodt`'s end of a [warm start](dacapo_protocol::warm_start).

use std::io::{self, IoSlice, PipeWriter};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use dacapo_process::Running;
use dacapo_protocol::warm_start::{LONGEST_REQUEST, Number, READY, Start, VARIABLE};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::net::{
    AddressFamily, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags, SocketFlags,
    SocketType,
};
use rustix::process::{Pid, Signal, kill_process_group};

/// How long a server may take to load, to fork, or to see that a copy was killed.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const LOST: &str = "the process that forked it for a warm start was lost";

pub(super) struct Server {
    process: Child,
    socket: OwnedFd,
    /// Something that it has said was not heard, so its next words could be misread.
    is_out_of_step: bool,
}

/// A test's process, which leads a group of its own.
pub(super) struct Forked<'a> {
    server: &'a mut Server,
    leader: Pid,
    /// `None` until it has ended.
    code: Option<io::Result<u8>>,
}

impl Server {
    /// Returns when it is ready.
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let (family, kind) = (AddressFamily::UNIX, SocketType::SEQPACKET);
        let (socket, its_socket) =
            rustix::net::socketpair(family, kind, SocketFlags::CLOEXEC, None)?;
        command.env(VARIABLE, "1").process_group(0);
        command
            .stdin(its_socket)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let server = Self {
            process: command.spawn()?,
            socket,
            is_out_of_step: false,
        };
        // Its end of the socket must close when it ends.
        drop(command);
        if server.receive()? != READY {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok(server)
    }

    /// Whether a command's folder and variables can be sent, with room to spare for the script's.
    pub(super) fn can_take(command: &Command) -> bool {
        let mut length = 0;
        for (name, value) in command.get_envs() {
            let value = value.unwrap_or_default();
            if name.to_str().is_none() || value.to_str().is_none() {
                return false;
            }
            length += name.len() + value.len();
        }
        length < LONGEST_REQUEST / 4
    }

    /// Between tests, a server says nothing, and only the end of its socket can be read.
    pub(super) fn is_alive(&self) -> bool {
        !self.is_out_of_step && !self.is_readable_within(Duration::ZERO)
    }

    /// Starts a copy in a command's folder, with its variables.
    pub(super) fn fork(
        &mut self,
        command: &Command,
        output: &PipeWriter,
    ) -> io::Result<Forked<'_>> {
        let text = |value: &std::ffi::OsStr| value.to_string_lossy().into_owned();
        let folder = command.get_current_dir().ok_or(io::ErrorKind::NotFound)?;
        let variables = command.get_envs();
        let start = Start {
            folder: text(folder.as_os_str()),
            variables: variables
                .map(|(name, value)| (text(name), value.map(text)))
                .collect(),
        };
        let request = serde_json::to_vec(&start)?;

        let files = [output.as_fd()];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        ancillary.push(SendAncillaryMessage::ScmRights(&files));
        self.is_out_of_step = true;
        let parts = [IoSlice::new(&request)];
        retry_on_intr(|| {
            rustix::net::sendmsg(&self.socket, &parts, &mut ancillary, SendFlags::NOSIGNAL)
        })?;

        // To signal the group 1 would be to signal every process.
        let number = Some(self.receive()?).filter(|number| *number > 1);
        let leader = number.and_then(Pid::from_raw);
        Ok(Forked {
            server: self,
            leader: leader.ok_or(io::ErrorKind::InvalidData)?,
            code: None,
        })
    }

    fn is_readable_within(&self, time: Duration) -> bool {
        let time = Timespec::try_from(time).ok();
        let socket = &mut [PollFd::new(&self.socket, PollFlags::IN)];
        retry_on_intr(|| poll(socket, time.as_ref())) != Ok(0)
    }

    fn receive(&self) -> io::Result<i32> {
        if !self.is_readable_within(LONGEST_WAIT) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let mut number = Number::default();
        let receive = || rustix::net::recv(&self.socket, &mut number[..], RecvFlags::DONTWAIT);
        let (_, length) = retry_on_intr(receive)?;
        if length != number.len() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(i32::from_ne_bytes(number))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Told that no more will come, it reaps its last copy and ends.
        let _ = rustix::net::shutdown(&self.socket, rustix::net::Shutdown::Write);
        if self.is_out_of_step || !self.is_readable_within(dacapo_process::GRACE) {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

impl Forked<'_> {
    fn signal(&self, signal: Signal) {
        // It fails if they have all ended, which is what was wanted.
        let _ = kill_process_group(self.leader, signal);
    }

    fn receive_code(&mut self) -> io::Result<u8> {
        let code = self.server.receive().map_err(|_| io::Error::other(LOST))?;
        self.server.is_out_of_step = false;
        u8::try_from(code).map_err(io::Error::other)
    }
}

impl Running for Forked<'_> {
    fn ends_within(&mut self, time: Duration) -> bool {
        if self.code.is_none() && self.server.is_readable_within(time) {
            self.code = Some(self.receive_code());
        }
        self.code.is_some()
    }

    fn ask_to_end(&mut self) {
        self.signal(Signal::TERM);
    }

    fn finish(&mut self) -> io::Result<u8> {
        self.signal(Signal::KILL);
        self.code.take().unwrap_or_else(|| self.receive_code())
    }
}
