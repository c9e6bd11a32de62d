//! A temporary workspace of scripts.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use tempfile::TempDir;

/// Lines of a script that let [`Workspace::start`] return, and then wait for the file `go`.
pub(crate) const PAUSE: &str = r#"touch "$WSROOT/ready"
while [ -d "$WSROOT" ] && [ ! -e "$WSROOT/go" ]; do sleep 0.02; done"#;

pub(crate) struct Workspace(TempDir);

impl Workspace {
    /// Each test is `Framework/Name`, or a name in the framework `F`, and its script.
    pub(crate) fn new(tests: &[(&str, &str)]) -> Self {
        // The folder's name has all that a careless quoting would trip on.
        let workspace = Self(TempDir::with_prefix("odt é'$ ").unwrap());
        for (id, script) in tests {
            let (framework, name) = id.split_once('/').unwrap_or(("F", id));
            let file = format!("{framework}.tst/FunctionTests/TestCases/{name}.sh");
            workspace.write(&file, script);
        }
        workspace
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        let bytes = fs::read(self.path(file)).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mkodt"));
        command.args(arguments.split(' '));
        command.current_dir(self.path(""));
        // The CI that runs these tests must not name their runs.
        command
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap());
        command
    }

    /// The exit code, and all that was printed.
    pub(crate) fn run(&self, arguments: &str) -> (i32, String) {
        finish(&mut self.command(arguments))
    }

    /// Starts a command, and returns when one of its scripts has made the file `ready`.
    pub(crate) fn start(&self, command: &mut Command) -> Child {
        let mut mkodt = command.stdout(Stdio::null()).spawn().unwrap();
        while fs::remove_file(self.path("ready")).is_err() {
            assert!(mkodt.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(10));
        }
        mkodt
    }

    /// Whether a JUnit file shows no failure and no error.
    pub(crate) fn is_green(&self, file: &str) -> bool {
        let junit = self.read(file);
        !junit.contains("<failure") && !junit.contains("<error")
    }

    /// The exit code alone.
    pub(crate) fn code(&self, arguments: &str) -> i32 {
        let (code, _) = self.run(arguments);
        code
    }

    /// The names that `--list` prints, on one line.
    pub(crate) fn list(&self, arguments: &str) -> String {
        let (_, said) = self.run(&format!("{arguments} --list"));
        said.trim().replace('\n', " ")
    }
}

/// The exit code, and all that was printed.
pub(crate) fn finish(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    let said = String::from_utf8_lossy(&printed).into_owned();
    (output.status.code().unwrap(), said)
}
