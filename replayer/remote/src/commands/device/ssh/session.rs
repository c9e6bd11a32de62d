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
use super::relay::Relay;
use super::secrets;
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

#[derive(Default)]
pub(super) struct Session {
    /// The `ssh` that holds the connection, and runs `keeper.sh`.
    keeper: Option<Group>,
    /// Closing it tells the keeper to clean up. It closes even if this process is killed.
    keeper_input: Option<PipeWriter>,
    /// The path on the other machine. It is empty until the keeper has named it.
    folder: String,
    /// The port there that leads to the listener.
    port: u16,
}

impl Session {
    /// Connects, has the folder made, and tunnels the listener's port back.
    pub(super) fn open(&mut self, client: &Client<'_>) -> Result<(), RemoteError> {
        // Asked for port 0, the server chooses one.
        let forwarding = format!("127.0.0.1:0:127.0.0.1:{}", client.run.port);
        if client.control.is_none() {
            // Only at this level does ssh say which.
            let flags = ["-R", &forwarding, "-o", "LogLevel=INFO"];
            self.start_keeper(client, &flags)?;
            if !client.is_dry_run() {
                self.port = self.await_keeper(client, || allocated_port(client).transpose())??;
            }
            return Ok(());
        }
        self.start_keeper(client, &["-M"])?;
        let command = client.command(&["-O", "forward", "-R", &forwarding], None);
        client.run(Task::Tunnel, command, Stdio::null())?;
        if !client.is_dry_run() {
            let port = client.output(Task::Tunnel).trim().parse();
            self.port = port.map_err(|_| client.failure(Task::Tunnel))?;
        }
        Ok(())
    }

    fn start_keeper(&mut self, client: &Client<'_>, flags: &[&str]) -> Result<(), RemoteError> {
        let command = client.command(flags, Some("exec sh"));
        client.run.toolbox.show(&command);
        if client.is_dry_run() {
            "FOLDER".clone_into(&mut self.folder);
            return Ok(());
        }
        let (reader, mut writer) = io::pipe().map_err(cannot("run", "ssh"))?;
        writer
            .write_all(KEEPER_SCRIPT)
            .map_err(cannot("run", "ssh"))?;
        self.keeper = Some(client.spawn(Task::Connect, command, reader)?);
        self.keeper_input = Some(writer);
        let folder = || announced_folder(&client.output(Task::Connect)).map(str::to_owned);
        self.folder = self.await_keeper(client, folder)?;
        Ok(())
    }

    /// Waits until `find` has something, in what the keeper prints.
    fn await_keeper<T>(
        &mut self,
        client: &Client<'_>,
        find: impl Fn() -> Option<T>,
    ) -> Result<T, RemoteError> {
        let timeout = client.run.test.listener.connection_timeout;
        let started = Instant::now();
        while !self.keeper_ends_soon()
            && !client.run.context.is_cancelled()
            && started.elapsed() <= timeout
        {
            if let Some(found) = find() {
                return Ok(found);
            }
        }
        Err(client.failure(Task::Connect))
    }

    fn keeper_ends_soon(&mut self) -> bool {
        let keeper = self.keeper.as_mut();
        keeper.is_none_or(|keeper| keeper.ends_within(KEEPER_POLL_PERIOD))
    }

    pub(super) fn copy_files(&self, client: &Client<'_>) -> Result<(), RemoteError> {
        let run = client.run;
        let archive = bundle::pack(run.test, run.scratch, &self.folder, self.port)?;
        let unpack = format!(
            "cd {} && tar -xof - && mkdir {} {}",
            quoted(&self.folder),
            TEMPORARY.name,
            OUTPUT.name
        );
        client.run(Task::Copy, client.remote(&unpack), archive)
    }

    /// Gives what runs the application.
    pub(super) fn launch(&self, client: &Client<'_>) -> Result<Launch, RemoteError> {
        let mut relay = None;
        if !client.is_dry_run() {
            // Most applications have no wrapper, so a machine that cannot do this may still run them.
            let warn = |error: &RemoteError| client.run.context.warn(error);
            relay = Relay::start(client, &self.folder).inspect_err(warn).ok();
        }
        let start = format!("exec sh {}/{START_SCRIPT}", quoted(&self.folder));
        let input = secrets::as_input(client.host).map_err(cannot("run", "ssh"))?;
        Ok(Launch {
            command: client.remote(&start),
            input: input.into(),
            lag: TUNNEL_LAG,
            inbox: None,
            relay,
        })
    }

    /// Brings back what the application has written to its output folder.
    pub(super) fn fetch_output(&self, client: &Client<'_>) -> Result<(), RemoteError> {
        let pack = format!(
            "cd {}/{} && echo {ARCHIVE_FOLLOWS} && tar -cf - .",
            quoted(&self.folder),
            OUTPUT.name
        );
        client.run(Task::Fetch, client.remote(&pack), Stdio::null())?;
        if client.is_dry_run() {
            return Ok(());
        }
        let output = client.run.output;
        unpack(&client.output_file(Task::Fetch), output).map_err(cannot("unpack into", output))
    }

    /// Has the folder removed, and ends the connection.
    pub(super) fn close(&mut self, client: &Client<'_>) {
        drop(self.keeper_input.take());
        let asked = Instant::now();
        while self.has_folder(client) && asked.elapsed() < CLEAN_UP_TIMEOUT {
            if self.keeper_ends_soon() {
                break;
            }
        }
        let Some(mut keeper) = self.keeper.take() else {
            return;
        };
        let _ = keeper.finish();
        if self.has_folder(client) {
            let warning = format!(
                "{} has not said that it removed {}",
                client.host, self.folder
            );
            client.run.context.warn(warning);
        }
    }

    /// Whether the folder was made, and the keeper has not said that it is gone.
    fn has_folder(&self, client: &Client<'_>) -> bool {
        !self.folder.is_empty() && !client.output(Task::Connect).contains(FOLDER_REMOVED)
    }
}

/// `None` until the keeper's `ssh` has said what became of the tunnel.
fn allocated_port(client: &Client<'_>) -> Result<Option<u16>, RemoteError> {
    let said = client.errors(Task::Connect);
    if said.contains("remote port forwarding failed for listen port 0") {
        return Err(client.failure(Task::Connect));
    }
    let ending = format!(" for remote forward to 127.0.0.1:{}", client.run.port);
    Ok(said.lines().find_map(|line| {
        let rest = line.trim().strip_prefix("Allocated port ")?;
        rest.strip_suffix(&ending)?.parse().ok()
    }))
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
