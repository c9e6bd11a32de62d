//! A first framework for an application. One that is made with [`iced`] is attached, too.

mod error;
mod iced;
mod lock;
mod project;
mod run_line;
mod source;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_process::shell::quoted;
use dacapo_store::NewFile;

pub(super) use self::error::InitError;
pub(super) use self::iced::Attach;
use self::iced::{Application, Attached};
use self::project::Project;
use super::git;

const VERIFY_COMMENT: &str =
    "# After a capture, run this script a few more times, to see that the new record replays.";

/// What `--init` is asked for.
pub(super) struct Init {
    pub(super) workspace: PathBuf,
    /// `None` is that of the Cargo package there.
    pub(super) program: Option<String>,
    pub(super) attach: Option<Attach>,
    /// The folder of dacapo's source.
    pub(super) source: Option<PathBuf>,
}

impl Init {
    /// Makes `<program>.tst` in the workspace, and says what to do next. It replaces nothing.
    pub(super) fn execute(&self) -> Result<String, InitError> {
        let project = Project::read(&self.workspace);
        let program = self.program.clone();
        let program = program
            .or_else(|| project.as_ref()?.only_program())
            .ok_or(InitError::NoProgram)?;
        // It must do as the name of a folder that is not hidden, and as the value of `-s`.
        if program.is_empty() || program.starts_with(['.', '-']) || program.contains('/') {
            return Err(InitError::NotAName(program));
        }
        if let Some(project) = &project
            && let Some(application) = Application::find(project, &program)?
        {
            let source = self.source.as_deref();
            let attached = application.attach(&self.workspace, self.attach, source)?;
            return self.of_iced(&program, project, attached);
        }
        if self.attach.is_some() || self.source.is_some() {
            return Err(InitError::NotIced(program));
        }

        let news = self.make(&program)? + &git::tell(&self.workspace, None);
        let mut mkodt = "mkodt".to_owned();
        if self.workspace.join("Cargo.toml").exists() {
            mkodt += " -p target/debug";
        }
        Ok(news + &first_commands(&mkodt, &program))
    }

    fn of_iced(
        &self,
        program: &str,
        project: &Project,
        attached: Attached,
    ) -> Result<String, InitError> {
        let programs = project.target_directory.join("debug");
        let workspace = fs::canonicalize(&self.workspace).unwrap_or_default();
        let programs = programs.strip_prefix(workspace).unwrap_or(&programs);
        let mkodt = format!("mkodt -p {}", quoted(&programs.to_string_lossy()));
        let build = format!("Build it:    {}\n", attached.build_command);

        // A clone has the tests, and lacks only the patch, which git ignores.
        let scripts = fs::read_dir(self.home(program).join("TestCases"));
        let (made, commands) = if scripts.is_ok_and(|mut scripts| scripts.next().is_some()) {
            let kept = format!("{program}.tst is there already, and stays as it is.\n");
            (kept, format!("Replay it:   {mkodt} -a"))
        } else {
            (self.make(program)?, first_commands(&mkodt, program))
        };
        let told = git::tell(&self.workspace, attached.ignored);
        Ok([made, told, attached.news, build, commands].concat())
    }

    fn home(&self, program: &str) -> PathBuf {
        self.workspace.join(format!("{program}.tst/FunctionTests"))
    }

    /// Makes the framework, and says so in a whole line.
    fn make(&self, program: &str) -> Result<String, InitError> {
        let home = self.home(program);
        let script = home.join("TestCases/First.sh");
        if let Err(error) = make_framework(&home, &script, program) {
            return Err(InitError::Make(script, error));
        }
        Ok(format!(
            "Made {}. For another scenario, copy it.\n",
            script.display()
        ))
    }
}

fn first_commands(mkodt: &str, program: &str) -> String {
    let test = quoted(&format!("{program}/First"));
    format!("Capture it:  {mkodt} -s {test} -C\nReplay it:   {mkodt} -s {test}")
}

fn make_framework(home: &Path, script: &Path, program: &str) -> io::Result<()> {
    for folder in ["TestCases", "InputData", "OutputRef"] {
        fs::create_dir_all(home.join(folder))?;
    }
    let mut text = Vec::new();
    writeln!(text, "SetOdtParam TYPE=RECORD")?;
    writeln!(text, "SetOdtParam Check=effects")?;
    writeln!(text, "{VERIFY_COMMENT}")?;
    writeln!(text, "SetOdtParam Verify=capture")?;
    writeln!(text, "{}", quoted(program))?;
    NewFile::add(script, &text)
}
