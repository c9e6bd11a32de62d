//! A private X server, so that real input never reaches someone's desktop.

use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

pub(crate) struct Xvfb {
    server: Child,
    /// The value for `DISPLAY`.
    pub(crate) name: String,
}

impl Xvfb {
    /// The server finds a free number, and prints it when it is ready. `-r` keeps a slow key from repeating.
    pub(crate) fn start() -> io::Result<Self> {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-screen", "0", "2560x1600x24", "-nolisten", "tcp", "-noreset", "-r"]);
        let server =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0).spawn()?;
        let mut xvfb = Self { server, name: String::new() };
        let number = xvfb.server.stdout.as_mut().and_then(|output| BufReader::new(output).lines().next());
        xvfb.name = format!(":{}", number.unwrap_or_else(|| Err(io::Error::other("it ended at once")))?);
        Ok(xvfb)
    }
}

impl Drop for Xvfb {
    /// SIGTERM lets it remove its socket.
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.server), Signal::TERM);
        let _ = self.server.wait();
    }
}
