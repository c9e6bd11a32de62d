//! A temporary workspace, in a folder whose name has a space and an accent.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use dacapo_format::{Interaction, Reader};
use dacapo_model::sentence;

use crate::steps;

/// The script of a test that replays `probe`.
pub const PROBE: &str = "SetOdtParam TYPE=RECORD\nprobe\n";
/// The script of a test that replays `gallery`.
pub const GALLERY: &str = "SetOdtParam TYPE=RECORD\ngallery\n";

/// The variables by which the developer's own session would change a test's result.
const UNSET_VARIABLES: [&str; 7] = [
    "DBUS_SESSION_BUS_ADDRESS",
    "AT_SPI_BUS_ADDRESS",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "DACAPO_THEME",
    "RUST_BACKTRACE",
    "ODT_MAX_TIME",
];

/// A program of the same build as the running test.
pub fn program(name: &str) -> PathBuf {
    // Cargo puts a test in `deps`, one folder below the programs.
    let test = env::current_exe().unwrap();
    let path = test.parent().unwrap().with_file_name(name);
    assert!(path.exists(), "{name} has not been built; run ./dev test");
    path
}

/// The repository's `samples` folder.
pub fn samples() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The first block of shell commands in a page of the manual.
pub fn example(page: &str) -> String {
    let (_, from_block) = page.split_once("```sh\n").unwrap();
    let (block, _) = from_block.split_once("```").unwrap();
    block.to_owned()
}

/// A folder with one framework, `Samples.tst`. It is removed with this value.
pub struct Workspace(tempfile::TempDir);

impl Workspace {
    /// With one test, `T`, that has this script and no record.
    pub fn new(script: &str) -> Self {
        let workspace = Self(tempfile::Builder::new().prefix("odt é ").tempdir().unwrap());
        workspace.write("TestCases/T.sh", script);
        workspace
    }

    /// With one test, `T`, that has this script and this record.
    pub fn with_record(script: &str, record: &[Interaction]) -> Self {
        let workspace = Self::new(script);
        workspace.write("InputData/T.rec/capture.rec", steps::bytes(record));
        workspace
    }

    /// A copy of the samples: a moved checkout.
    pub fn of_samples() -> Self {
        Self::of_framework("Samples.tst")
    }

    /// A copy of one of the frameworks in `samples`.
    pub fn of_framework(name: &str) -> Self {
        let workspace = Self::new("");
        fs::remove_file(workspace.path("TestCases/T.sh")).unwrap();
        let source = samples().join(name).join("FunctionTests");
        let folders = ["TestCases", "InputData", "OutputRef"].map(|folder| source.join(folder));
        let mut copy = Command::new("cp");
        copy.arg("-R").args(folders).arg(workspace.path(""));
        assert!(copy.status().unwrap().success());
        workspace
    }

    /// The folder that holds the framework, and where commands run.
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// A file below `FunctionTests`.
    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join("Samples.tst/FunctionTests").join(file)
    }

    /// Writes a file below `FunctionTests`, with the folders that it needs.
    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The text of a file below `FunctionTests`.
    pub fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(file)).unwrap()).into_owned()
    }

    /// A file of `T`'s scenario, in plain words.
    pub fn words(&self, file: &str) -> Vec<String> {
        let record = Reader::open(&self.path("InputData/T.rec").join(file)).unwrap();
        record.map(|step| step.unwrap().words(sentence)).collect()
    }

    /// `mkodt`, with no display. The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.isolated(&program("mkodt"));
        command.args(arguments.split(' '));
        command
    }

    /// A script that finds dacapo's programs, and stops at its first failure.
    pub fn shell_command(&self, script: &str) -> Command {
        let mkodt = program("mkodt");
        let programs = mkodt.parent().unwrap().display();
        let path = format!("{programs}:{}", env::var("PATH").unwrap());
        let mut command = self.isolated("/bin/sh".as_ref());
        command.args(["-ec", script]).env("PATH", path);
        command
    }

    /// Runs a [`shell_command`](Self::shell_command) to its end.
    pub fn shell(&self, script: &str) -> Said {
        self.shell_command(script).output().unwrap().into()
    }

    fn isolated(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.root())
            .env("XDG_RUNTIME_DIR", self.root())
            .stdin(Stdio::null());
        for variable in UNSET_VARIABLES {
            command.env_remove(variable);
        }
        command
    }

    /// That a file at the root is well-formed, and holds these texts.
    #[track_caller]
    pub fn assert_junit(&self, file: &str, texts: &[&str]) {
        self.shell(&format!("xmllint --noout {file}; cat {file}"))
            .assert(0, texts);
    }

    /// Runs a [`command`](Self::command) to its end.
    pub fn run(&self, arguments: &str) -> Said {
        self.command(arguments).output().unwrap().into()
    }
}

/// How a program ended, and what it printed.
pub struct Said {
    /// Its exit code, or -1 if a signal ended it.
    pub code: i32,
    /// Its output, then its errors.
    pub text: String,
}

impl From<Output> for Said {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().unwrap_or(-1),
            text: String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
        }
    }
}

impl Said {
    /// That it ended with this code, and printed each of these texts.
    #[track_caller]
    pub fn assert(&self, code: i32, words: &[&str]) {
        let has_words = words.iter().all(|words| self.text.contains(words));
        assert!(
            self.code == code && has_words,
            "expected {code} and {words:?}, got {}:\n{}",
            self.code,
            self.text
        );
    }
}
