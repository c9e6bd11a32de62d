//! A temporary workspace of scripts.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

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
        command
    }

    /// The exit code, and all that was printed.
    pub(crate) fn run(&self, arguments: &str) -> (i32, String) {
        finish(&mut self.command(arguments))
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
