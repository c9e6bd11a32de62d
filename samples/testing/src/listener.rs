//! `mkodt listen` or `mkodt serve`, running in a workspace.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use crate::desktop::{Running, wait_for};
use crate::workspace::{Said, Workspace};

/// The file, at the workspace's root, that takes all that the listener prints.
const OUTPUT_FILE: &str = "said";

/// A listener on a free port of this machine.
pub struct Listener<'a> {
    workspace: &'a Workspace,
    /// Its process.
    pub running: Running,
    /// Where it listens.
    pub address: String,
}

impl<'a> Listener<'a> {
    /// Starts it with these further flags, and waits until it listens.
    pub fn start(workspace: &'a Workspace, flags: &str) -> Self {
        Self::of_command(workspace, &format!("exec mkodt listen --port 0 {flags}"))
    }

    /// The same for a Tux server. `variables` are set for it, as in `A=1 B=2`.
    pub fn serve(workspace: &'a Workspace, variables: &str, flags: &str) -> Self {
        let command = format!("exec env {variables} mkodt serve --port 0 {flags}");
        Self::of_command(workspace, &command)
    }

    /// With an `exec` in the command, a signal reaches the listener and not its shell.
    fn of_command(workspace: &'a Workspace, command: &str) -> Self {
        // The address of an earlier listener must not be taken for this one's.
        fs::write(workspace.root().join(OUTPUT_FILE), "").unwrap();
        let script = format!("{command} >{OUTPUT_FILE} 2>&1");
        let mut listener = Self {
            workspace,
            running: Running::start(&mut workspace.shell_command(&script)),
            address: String::new(),
        };
        // Its first line ends with the address.
        listener.wait_for("\n");
        let greeting = listener.said();
        listener.address = greeting.trim().rsplit(' ').next().unwrap().to_owned();
        listener
    }

    /// All that it has printed so far.
    pub fn said(&self) -> String {
        fs::read_to_string(self.workspace.root().join(OUTPUT_FILE)).unwrap_or_default()
    }

    /// Waits until it has printed these words.
    pub fn wait_for(&self, words: &str) {
        wait_for(words, || self.said().contains(words));
    }

    /// Connects and sends. The connection lasts as long as the socket that is given back.
    pub fn send(&self, text: impl AsRef<[u8]>) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        // The listener may hang up first.
        let _ = socket.write_all(text.as_ref());
        socket
    }

    /// Waits for it to end by itself.
    pub fn finish(self) -> Said {
        let code = self.running.finish().code;
        let text = fs::read_to_string(self.workspace.root().join(OUTPUT_FILE)).unwrap();
        Said { code, text }
    }
}
