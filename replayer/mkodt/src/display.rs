//! A private X server, so that real input never reaches someone's desktop.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};

use dacapo_process::GRACE;
use dacapo_process::system::Group;

pub(crate) struct Xvfb {
    server: Group,
    /// The value for `DISPLAY`.
    pub(crate) name: String,
}

impl Xvfb {
    /// The server finds a free number, and prints it when it is ready. `-r` keeps a slow key from repeating.
    pub(crate) fn start() -> io::Result<Self> {
        let (mut command, (reader, writer)) = (Command::new("Xvfb"), io::pipe()?);
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "2560x1600x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-r",
        ]);
        command
            .stdin(Stdio::null())
            .stdout(writer)
            .stderr(Stdio::null());
        let mut xvfb = Self {
            server: Group::spawn(command)?,
            name: String::new(),
        };
        let number = BufReader::new(reader).lines().next();
        xvfb.name = format!(
            ":{}",
            number.unwrap_or_else(|| Err(io::Error::other("it ended at once")))?
        );
        Ok(xvfb)
    }
}

impl Drop for Xvfb {
    /// Asked, it removes its socket.
    fn drop(&mut self) {
        self.server.ask_to_end();
        self.server.ends_within(10 * GRACE);
        let _ = self.server.finish();
    }
}
