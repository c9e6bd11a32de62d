//! Another machine, reached with OpenSSH. One connection carries the files, the application and its results.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, PipeWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use super::arguments::DeviceTest;
use super::device::{self, OUTPUT};
use super::{RemoteError, cannot};
use dacapo_process::shell::quoted;
use dacapo_process::system::Group;
use dacapo_process::{GRACE, MARK, POLL, is_interrupted};

/// A connection, and a new folder at its other end. Both go when it is dropped.
pub(super) struct Session<'a> {
    link: Link<'a>,
    /// The `ssh` that holds the connection, and runs `keeper.sh`.
    keeper: Group,
    /// Closing it tells the keeper to clean up.
    lifeline: Option<PipeWriter>,
    folder: String,
}

struct Link<'a> {
    test: &'a DeviceTest,
    host: &'a str,
    /// Holds the control socket, and what each `ssh` prints.
    private: &'a Path,
}

impl Link<'_> {
    /// With an empty `words`, nothing is run at the other end.
    fn command(&self, options: &[&str], words: &str) -> Command {
        let mut command = Command::new("ssh");
        command
            .args([
                "-T",
                "-S",
                &self
                    .private
                    .join("control")
                    .to_string_lossy()
                    .replace('%', "%%"),
            ])
            .args(options);
        command.args(
            self.test
                .ssh_config
                .iter()
                .flat_map(|file| [Path::new("-F"), file]),
        );
        // Of two values for one option, ssh takes the first.
        let own = [
            "BatchMode=yes",
            "ControlMaster=no",
            "ControlPersist=no",
            "RemoteCommand=none",
        ];
        let all = own
            .into_iter()
            .chain(self.test.ssh_option.iter().map(String::as_str))
            .chain(["ServerAliveInterval=10"]);
        command
            .args(all.flat_map(|option| ["-o", option]))
            .args(["--", self.host])
            .args((!words.is_empty()).then_some(words));
        command
    }

    fn spawn(
        &self,
        task: &'static str,
        mut command: Command,
        input: impl Into<Stdio>,
    ) -> Result<Group, RemoteError> {
        let spawn = || {
            command
                .stdin(input)
                .stdout(File::create(self.file(task, "out"))?)
                .stderr(File::create(self.file(task, "err"))?);
            Group::spawn(command)
        };
        spawn().map_err(cannot("run", "ssh".as_ref()))
    }

    /// Runs to the end, and gives the file with what it printed.
    fn run(
        &self,
        task: &'static str,
        command: Command,
        input: impl Into<Stdio>,
    ) -> Result<PathBuf, RemoteError> {
        let mut group = self.spawn(task, command, input)?;
        while !group.ends_within(POLL) && !is_interrupted() {}
        if group.finish().is_ok_and(|code| code == 0) {
            Ok(self.file(task, "out"))
        } else {
            Err(self.failure(task))
        }
    }

    fn file(&self, task: &str, extension: &str) -> PathBuf {
        self.private.join(task).with_extension(extension)
    }

    fn printed(&self, task: &str, extension: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.file(task, extension)).unwrap_or_default())
            .into_owned()
    }

    fn failure(&self, task: &'static str) -> RemoteError {
        let said = self
            .printed(task, "err")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let silent = if is_interrupted() {
            "it was interrupted"
        } else {
            "ssh got no answer"
        };
        RemoteError::Ssh(
            task,
            format!(
                "{}: {}",
                self.host,
                if said.is_empty() { silent } else { &said }
            ),
        )
    }
}

const CONNECT: &str = "connect";

impl<'a> Session<'a> {
    pub(super) fn open(
        test: &'a DeviceTest,
        host: &'a str,
        private: &'a Path,
    ) -> Result<Self, RemoteError> {
        let link = Link {
            test,
            host,
            private,
        };
        let (reader, mut lifeline) = io::pipe().map_err(cannot("run", "ssh".as_ref()))?;
        lifeline
            .write_all(include_bytes!("keeper.sh"))
            .map_err(cannot("run", "ssh".as_ref()))?;
        let keeper = link.spawn(CONNECT, link.command(&["-M"], "exec sh"), reader)?;
        let (mut session, started) = (
            Self {
                link,
                keeper,
                lifeline: Some(lifeline),
                folder: String::new(),
            },
            Instant::now(),
        );
        while session.folder.is_empty() {
            if session.keeper.ends_within(POLL / 5)
                || is_interrupted()
                || started.elapsed() > test.listening.connection_timeout
            {
                return Err(session.link.failure(CONNECT));
            }
            let printed = session.link.printed(CONNECT, "out");
            let folder = printed
                .split_inclusive('\n')
                .find_map(|line| line.strip_prefix("dacapo-folder ")?.strip_suffix('\n'));
            session.folder = folder.unwrap_or_default().to_owned();
        }
        Ok(session)
    }

    /// Tunnels the port back, and copies the files. Gives the command that runs the application.
    pub(super) fn prepare(&self, port: u16) -> Result<Command, RemoteError> {
        let (link, folder, task) = (&self.link, quoted(&self.folder), "tunnel the results back");
        link.run(
            task,
            link.command(
                &[
                    "-O",
                    "forward",
                    "-R",
                    &format!("127.0.0.1:0:127.0.0.1:{port}"),
                ],
                "",
            ),
            Stdio::null(),
        )?;
        let port = link
            .printed(task, "out")
            .trim()
            .parse()
            .map_err(|_| link.failure(task))?;
        let archive = self.pack(port)?;
        link.run(
            "copy the files",
            link.command(
                &[],
                &format!("cd {folder} && tar -xof - && mkdir tmp {OUTPUT}"),
            ),
            archive,
        )?;
        Ok(link.command(&[], &format!("exec sh {folder}/run.sh")))
    }

    /// Brings back what the application has written to its output folder.
    pub(super) fn fetch(&self, output: &Path) -> Result<(), RemoteError> {
        let words = format!("cd {}/{OUTPUT} && tar -cf - .", quoted(&self.folder));
        let archive = self.link.run(
            "fetch the output",
            self.link.command(&[], &words),
            Stdio::null(),
        )?;
        File::open(archive)
            .and_then(|file| tar::Archive::new(file).unpack(output))
            .map_err(cannot("unpack into", output))
    }

    fn pack(&self, port: u16) -> Result<File, RemoteError> {
        let (test, [archive, script]) = (
            self.link.test,
            ["files.tar", "run.sh"].map(|name| self.link.private.join(name)),
        );
        let (mut files, mut names) = (vec![("run.sh".to_owned(), script.clone())], BTreeSet::new());
        for path in [&test.app].into_iter().chain(&test.copy) {
            let named = path
                .file_name()
                .map(PathBuf::from)
                .or_else(|| Some(fs::canonicalize(path).ok()?.file_name()?.into()));
            let name = named.unwrap_or_default().to_string_lossy().into_owned();
            files.push((format!("work/{name}"), path.clone()));
            if !names.insert(name.clone()) {
                return Err(RemoteError::Clash(name));
            }
        }
        fs::write(&script, self.script(&files[1].0, port)).map_err(cannot("write", &script))?;
        files.extend(
            device::data(test)
                .into_iter()
                .map(|(_, name, folder)| (name.to_owned(), folder)),
        );
        let mut packer = tar::Builder::new(BufWriter::new(
            File::create(&archive).map_err(cannot("write", &archive))?,
        ));
        for (name, path) in &files {
            let packed = if path.is_dir() {
                packer.append_dir_all(name, path)
            } else {
                packer.append_path_with_name(path, name)
            };
            packed.map_err(cannot("copy", path))?;
        }
        packer
            .into_inner()
            .and_then(|mut file| file.flush())
            .and_then(|()| File::open(&archive))
            .map_err(cannot("write", &archive))
    }

    /// The user's words are in a file, so they meet no shell but `sh`, whatever the account's own is.
    fn script(&self, program: &str, port: u16) -> String {
        let (test, below) = (self.link.test, |name: &str| {
            format!("{}/{name}", self.folder)
        });
        let folders = device::data(test)
            .into_iter()
            .map(|(variable, name, _)| (variable, name));
        let folders = folders
            .chain([("ADL_ODT_OUT", OUTPUT), ("ADL_ODT_TMP", "tmp")])
            .map(|(variable, name)| (variable, below(name)));
        let variables = device::instructions(test, port)
            .chain(folders)
            .chain([(MARK, format!("{};", self.folder))]);
        let variables: Vec<String> = variables
            .map(|(name, value)| format!("{name}={}", quoted(&value)))
            .collect();
        let words: Vec<String> = [&below(program)]
            .into_iter()
            .chain(&test.arguments)
            .map(|word| quoted(word))
            .collect();
        // The loop keeps the group's number from passing to a stranger before the keeper kills the group.
        format!(
            "cd {folder} && echo $$ >group || exit 1\n\
             (while [ -d {folder} ]; do sleep 1; done; kill -s KILL -- -$$) </dev/null >/dev/null 2>&1 &\n\
             export {}\ncd work && {}\n",
            variables.join(" "),
            words.join(" "),
            folder = quoted(&self.folder),
        )
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.lifeline = None;
        let (asked, is_clean) = (Instant::now(), |link: &Link<'_>| {
            link.printed(CONNECT, "out").contains("dacapo-removed")
        });
        while !self.folder.is_empty()
            && !is_clean(&self.link)
            && asked.elapsed() < 30 * GRACE
            && !self.keeper.ends_within(POLL / 5)
        {}
        let _ = self.keeper.finish();
        if !self.folder.is_empty() && !is_clean(&self.link) {
            eprintln!(
                "mkodt: warning: {} has not said that it removed {}",
                self.link.host, self.folder
            );
        }
    }
}
