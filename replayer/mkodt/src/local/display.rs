//! A private X server, so that real input never reaches someone's desktop.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use dacapo_process::system::Group;

/// Width, height and depth.
const SCREEN: &str = "2560x1600x24";
/// How long the server may take to end when it is asked, before it is killed.
const TIME_TO_END: Duration = Duration::from_secs(10);

pub(super) struct Xvfb {
    server: Group,
    /// The value for `DISPLAY`.
    pub(super) name: String,
}

impl Xvfb {
    /// Returns when the server is ready.
    pub(super) fn start() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new("Xvfb");
        command
            // The server finds a free number, and prints it when it is ready.
            .args(["-displayfd", "1"])
            .args(["-screen", "0", SCREEN])
            .args(["-nolisten", "tcp"])
            .arg("-noreset")
            // A slow key must not repeat.
            .arg("-r")
            .stdin(Stdio::null())
            .stdout(writer)
            .stderr(Stdio::null());
        // It is made before its name is known, so that an error below ends the server.
        let mut xvfb = Self {
            server: Group::spawn(command)?,
            name: String::new(),
        };
        let Some(number) = BufReader::new(reader).lines().next() else {
            return Err(io::Error::other("it ended at once"));
        };
        xvfb.name = format!(":{}", number?);
        Ok(xvfb)
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // A server that is killed leaves its socket behind.
        self.server.ask_to_end();
        self.server.ends_within(TIME_TO_END);
        let _ = self.server.finish();
    }
}
