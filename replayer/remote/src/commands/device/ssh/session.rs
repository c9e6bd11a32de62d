//! A connection, and a new folder at its other end.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use dacapo_process::shell::quoted;
use dacapo_process::system::Group;

use super::bundle::{self, START_SCRIPT};
use super::client::{Client, Task};
use super::control::ControlFolder;
use super::relay::Relay;
use super::secrets;
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::context::Context;
use crate::commands::device::environment::{OUTPUT, TEMPORARY};
use crate::commands::device::launch::Launch;
use crate::commands::error::{RemoteError, cannot};

/// Makes the folder, and removes it when its input ends.
const KEEPER_SCRIPT: &[u8] = include_bytes!("keeper.sh");
/// The keeper prints this before the folder's path.
const FOLDER_MADE: &str = "dacapo-folder ";
/// The keeper prints this when it has cleaned up.
const FOLDER_REMOVED: &str = "dacapo-removed";
/// A line with this comes before the archive of the output, and after what `.bashrc` prints.
const ARCHIVE_FOLLOWS: &str = "dacapo-archive";

const KEEPER_POLL_PERIOD: Duration = Duration::from_millis(10);
/// The news of the application's end may overtake its last connection.
const TUNNEL_LAG: Duration = Duration::from_millis(200);
const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(30);

/// The connection and the folder both go when it is dropped.
pub(crate) struct Session<'a> {
    client: Client<'a>,
    /// The `ssh` that holds the connection, and runs `keeper.sh`.
    keeper: Group,
    /// Closing it tells the keeper to clean up. It closes even if this process is killed.
    keeper_input: Option<PipeWriter>,
    /// The path on the other machine. It is empty until the keeper has named it.
    folder: String,
}

impl<'a> Session<'a> {
    pub(crate) fn open(
        test: &'a DeviceTestArguments,
        host: &'a str,
        scratch: &'a Path,
        context: Context<'a>,
    ) -> Result<Self, RemoteError> {
        let client = Client {
            test,
            host,
            control: ControlFolder::create().map_err(cannot("make a socket for", "ssh"))?,
            scratch,
            context,
        };
        let (reader, mut writer) = io::pipe().map_err(cannot("run", "ssh"))?;
        writer
            .write_all(KEEPER_SCRIPT)
            .map_err(cannot("run", "ssh"))?;
        let master = client.command(&["-M"], Some("exec sh"));
        let keeper = client.spawn(Task::Connect, master, reader)?;

        // The session is made before the wait, so that a failure ends the keeper.
        let mut session = Self {
            client,
            keeper,
            keeper_input: Some(writer),
            folder: String::new(),
        };
        session.folder = session.await_folder()?;
        Ok(session)
    }

    fn await_folder(&mut self) -> Result<String, RemoteError> {
        let timeout = self.client.test.listener.connection_timeout;
        let started = Instant::now();
        loop {
            let has_ended = self.keeper.ends_within(KEEPER_POLL_PERIOD);
            if has_ended || self.client.context.is_cancelled() || started.elapsed() > timeout {
                return Err(self.client.failure(Task::Connect));
            }
            if let Some(folder) = announced_folder(&self.client.output(Task::Connect)) {
                return Ok(folder.to_owned());
            }
        }
    }

    /// Tunnels the port back, and copies the files. Gives what runs the application.
    pub(crate) fn deploy(&self, local_port: u16) -> Result<Launch, RemoteError> {
        let client = &self.client;
        let remote_port = self.tunnel(local_port)?;
        let archive = bundle::pack(client.test, client.scratch, &self.folder, remote_port)?;

        let folder = quoted(&self.folder);
        let unpack = format!(
            "cd {folder} && tar -xof - && mkdir {} {}",
            TEMPORARY.name, OUTPUT.name
        );
        client.run(Task::Copy, client.command(&[], Some(&unpack)), archive)?;

        // Most applications have no wrapper, so a machine that cannot do this may still run them.
        let relay = Relay::start(client, &self.folder);
        let relay = relay.inspect_err(|error| client.context.warn(error.to_string()));

        let start = format!("exec sh {folder}/{START_SCRIPT}");
        let input = secrets::as_input(client.host).map_err(cannot("run", "ssh"))?;
        Ok(Launch {
            command: client.command(&[], Some(&start)),
            input: input.into(),
            lag: TUNNEL_LAG,
            inbox: None,
            relay: relay.ok(),
        })
    }

    /// Gives the port on the other machine that leads to `local_port`.
    fn tunnel(&self, local_port: u16) -> Result<u16, RemoteError> {
        let client = &self.client;
        // Asked for port 0, the server chooses one, and ssh prints it.
        let forwarding = format!("127.0.0.1:0:127.0.0.1:{local_port}");
        let command = client.command(&["-O", "forward", "-R", &forwarding], None);
        client.run(Task::Tunnel, command, Stdio::null())?;

        let port = client.output(Task::Tunnel).trim().parse();
        port.map_err(|_| client.failure(Task::Tunnel))
    }

    /// Brings back what the application has written to its output folder.
    pub(crate) fn fetch_output(&self, output: &Path) -> Result<(), RemoteError> {
        let client = &self.client;
        let pack = format!(
            "cd {}/{} && echo {ARCHIVE_FOLLOWS} && tar -cf - .",
            quoted(&self.folder),
            OUTPUT.name
        );
        client.run(Task::Fetch, client.command(&[], Some(&pack)), Stdio::null())?;

        unpack(&client.output_file(Task::Fetch), output).map_err(cannot("unpack into", output))
    }

    /// Whether the folder was made, and the keeper has not said that it is gone.
    fn has_folder(&self) -> bool {
        !self.folder.is_empty() && !self.client.output(Task::Connect).contains(FOLDER_REMOVED)
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        drop(self.keeper_input.take());
        let asked = Instant::now();
        while self.has_folder() && asked.elapsed() < CLEAN_UP_TIMEOUT {
            if self.keeper.ends_within(KEEPER_POLL_PERIOD) {
                break;
            }
        }
        let _ = self.keeper.finish();

        if self.has_folder() {
            let host = self.client.host;
            let warning = format!("{host} has not said that it removed {}", self.folder);
            self.client.context.warn(warning);
        }
    }
}

/// Unpacks the archive in what the other machine has printed.
fn unpack(printed: &Path, folder: &Path) -> io::Result<()> {
    let mut printed = BufReader::new(File::open(printed)?);
    let mut line = Vec::new();
    // What was printed before may lack its line ending.
    while !line.trim_ascii_end().ends_with(ARCHIVE_FOLLOWS.as_bytes()) {
        line.clear();
        if printed.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    tar::Archive::new(printed).unpack(folder)
}

/// The account's start-up files may print too, and the last line may still be coming.
fn announced_folder(output: &str) -> Option<&str> {
    let folder = output
        .split_inclusive('\n')
        .find_map(|line| line.strip_prefix(FOLDER_MADE)?.strip_suffix('\n'))?;
    (!folder.is_empty()).then_some(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folder_is_taken_only_from_a_whole_line() {
        assert_eq!(announced_folder("Welcome\ndacapo-folder /tmp/a"), None);
        assert_eq!(
            announced_folder("Welcome\ndacapo-folder /tmp/a b\n"),
            Some("/tmp/a b")
        );
    }
}
