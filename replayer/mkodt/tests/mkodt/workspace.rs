//! A temporary workspace of scripts.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub(crate) struct Workspace(tempfile::TempDir);

impl Workspace {
    /// Each test is `Framework/Name`, or a name in the framework `F`, and its script.
    pub(crate) fn new(tests: &[(&str, &str)]) -> Self {
        let workspace = Self(
            tempfile::Builder::new()
                .prefix("odt é'$ ")
                .tempdir()
                .unwrap(),
        );
        for (id, script) in tests {
            let (framework, name) = id.split_once('/').unwrap_or(("F", id));
            workspace.write(
                &format!("{framework}.tst/FunctionTests/TestCases/{name}.sh"),
                script,
            );
        }
        workspace
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(file)).unwrap()).into_owned()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mkodt"));
        command
            .args(arguments.split(' '))
            .current_dir(self.path(""));
        command
    }

    /// The exit code, and all that was printed.
    pub(crate) fn run(&self, arguments: &str) -> (i32, String) {
        finish(&mut self.command(arguments))
    }

    /// The names that `--list` prints.
    pub(crate) fn list(&self, arguments: &str) -> String {
        self.run(&format!("{arguments} --list"))
            .1
            .trim()
            .replace('\n', " ")
    }
}

pub(crate) fn finish(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}
