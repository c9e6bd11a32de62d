//! `mkodt listen`, running in a workspace.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use crate::desktop::{Running, wait_for};
use crate::workspace::{Said, Workspace};

pub struct Listener<'a> {
    workspace: &'a Workspace,
    running: Running,
    pub address: String,
}

impl<'a> Listener<'a> {
    pub fn start(workspace: &'a Workspace, flags: &str) -> Self {
        let running = Running::start(
            &mut workspace.shell_command(&format!("exec mkodt listen --port 0 {flags} >said 2>&1")),
        );
        let mut listener = Self {
            workspace,
            running,
            address: String::new(),
        };
        listener.wait_for("\n");
        listener.address = listener
            .said()
            .trim()
            .rsplit(' ')
            .next()
            .unwrap()
            .to_owned();
        listener
    }

    pub fn said(&self) -> String {
        fs::read_to_string(self.workspace.root().join("said")).unwrap_or_default()
    }

    pub fn wait_for(&self, words: &str) {
        wait_for(words, || self.said().contains(words));
    }

    /// The listener may hang up first.
    pub fn send(&self, text: impl AsRef<[u8]>) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        let _ = socket.write_all(text.as_ref());
        socket
    }

    pub fn finish(self) -> Said {
        let said = self.running.finish();
        Said {
            text: fs::read_to_string(self.workspace.root().join("said")).unwrap(),
            ..said
        }
    }
}
