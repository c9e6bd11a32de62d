//! A temporary workspace, in a folder whose name has a space and an accent.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use dacapo_format::{Interaction, Reader};

use crate::steps;

pub const PROBE: &str = "SetOdtParam TYPE=RECORD\nprobe\n";
pub const GALLERY: &str = "SetOdtParam TYPE=RECORD\ngallery\n";

pub fn program(name: &str) -> PathBuf {
    // Cargo puts a test in `deps`, one folder below the programs.
    let test = std::env::current_exe().unwrap();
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
    page.split("```sh\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
        .to_owned()
}

pub struct Workspace(tempfile::TempDir);

impl Workspace {
    /// With one test, `T`, that has this script and no record.
    pub fn new(script: &str) -> Self {
        let workspace = Self(tempfile::Builder::new().prefix("odt é ").tempdir().unwrap());
        workspace.write("TestCases/T.sh", script);
        workspace
    }

    pub fn with_record(script: &str, record: &[Interaction]) -> Self {
        let workspace = Self::new(script);
        workspace.write("InputData/T.rec/capture.rec", steps::bytes(record));
        workspace
    }

    /// A copy of the samples: a moved checkout.
    pub fn of_samples() -> Self {
        let workspace = Self::new("");
        fs::remove_file(workspace.path("TestCases/T.sh")).unwrap();
        let source = samples().join("Samples.tst/FunctionTests");
        let folders = ["TestCases", "InputData", "OutputRef"].map(|folder| source.join(folder));
        assert!(
            Command::new("cp")
                .arg("-R")
                .args(folders)
                .arg(workspace.path(""))
                .status()
                .unwrap()
                .success()
        );
        workspace
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// A file below `FunctionTests`.
    pub fn path(&self, file: &str) -> PathBuf {
        self.root().join("Samples.tst/FunctionTests").join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(file)).unwrap()).into_owned()
    }

    /// A file of `T`'s scenario, in plain words.
    pub fn words(&self, file: &str) -> Vec<String> {
        Reader::open(&self.path("InputData/T.rec").join(file))
            .unwrap()
            .map(|step| step.unwrap().words(dacapo_format::sentence))
            .collect()
    }

    /// `mkodt`, with no display.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.isolated(&program("mkodt"));
        command.args(arguments.split(' '));
        command
    }

    /// A script that finds dacapo's programs, and stops at its first failure.
    pub fn shell_command(&self, script: &str) -> Command {
        let path = format!(
            "{}:{}",
            program("mkodt").parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = self.isolated("/bin/sh".as_ref());
        command.args(["-ec", script]).env("PATH", path);
        command
    }

    pub fn shell(&self, script: &str) -> Said {
        self.shell_command(script).output().unwrap().into()
    }

    fn isolated(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.root())
            .env("XDG_RUNTIME_DIR", self.root())
            .stdin(Stdio::null());
        for variable in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "DACAPO_THEME",
            "RUST_BACKTRACE",
            "ODT_MAX_TIME",
        ] {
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

    pub fn run(&self, arguments: &str) -> Said {
        self.command(arguments).output().unwrap().into()
    }
}

pub struct Said {
    pub code: i32,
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
    #[track_caller]
    pub fn assert(&self, code: i32, words: &[&str]) {
        assert!(
            self.code == code && words.iter().all(|words| self.text.contains(words)),
            "expected {code} and {words:?}, got {}:\n{}",
            self.code,
            self.text
        );
    }
}
