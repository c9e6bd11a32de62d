//! A first framework for an application. One that is made with [`iced`] is attached, too.

mod error;
mod iced;
mod lock;
mod project;
mod run_line;
mod source;

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_process::shell::quoted;
use dacapo_store::{NewFile, canonical};

pub(super) use self::error::InitError;
pub(super) use self::iced::Attach;
use self::iced::{Application, Attached};
use self::project::Project;
use super::config_file::FILE_NAME;
use super::git;
use super::new_script::script_text;

/// What `--init` is asked for.
pub(super) struct Init {
    pub(super) workspace: PathBuf,
    /// `None` is that of the Cargo package there.
    pub(super) program: Option<String>,
    pub(super) attach: Option<Attach>,
    /// The folder of dacapo's source.
    pub(super) source: Option<PathBuf>,
}

/// How Cargo builds the program.
struct CargoBuild<'a> {
    command: &'a str,
    /// The folder that the program is then in.
    programs: &'a str,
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

        let has_manifest = self.workspace.join("Cargo.toml").exists();
        let cargo = has_manifest.then_some(CargoBuild {
            command: "cargo build",
            programs: "target/debug",
        });
        let made = self.make(&program)?;
        let (configured, mkodt) = self.configure(&program, cargo.as_ref())?;
        let news = made + &configured + &git::tell(&self.workspace, None);
        Ok(news + &first_commands(&mkodt, &program))
    }

    fn of_iced(
        &self,
        program: &str,
        project: &Project,
        attached: Attached,
    ) -> Result<String, InitError> {
        let programs = project.target_directory.join("debug");
        let workspace = canonical(&self.workspace).unwrap_or_default();
        let programs = programs.strip_prefix(workspace).unwrap_or(&programs);
        // An update of the lock file may come first, which is needed only once.
        let command = attached.build_command.rsplit(" && ").next();
        let cargo = CargoBuild {
            command: command.unwrap_or_default(),
            programs: &programs.to_string_lossy(),
        };
        let (configured, mkodt) = self.configure(program, Some(&cargo))?;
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
        Ok([made, configured, told, attached.news, build, commands].concat())
    }

    /// Makes `mkodt.toml` if there is none. Gives its news, and how a command then starts.
    fn configure(
        &self,
        program: &str,
        cargo: Option<&CargoBuild<'_>>,
    ) -> Result<(String, String), InitError> {
        let path = self.workspace.join(FILE_NAME);
        if path.symlink_metadata().is_ok() {
            let flag = cargo.map(|cargo| format!(" -p {}", quoted(cargo.programs)));
            return Ok((String::new(), format!("mkodt{}", flag.unwrap_or_default())));
        }
        match NewFile::add(&path, config_text(program, cargo).as_bytes()) {
            Ok(()) => Ok((format!("Made {}.\n", path.display()), "mkodt".to_owned())),
            Err(error) => Err(InitError::Make(path, error)),
        }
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
        Ok(format!("Made {}.\n", script.display()))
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
    NewFile::add(script, script_text(&quoted(program)).as_bytes())
}

/// The build is left for a person to switch on, as a nightly machine may have no compiler.
fn config_text(program: &str, cargo: Option<&CargoBuild<'_>>) -> String {
    let text = |value: &str| toml::Value::from(value).to_string();
    let mut config = format!(
        "# The command in the script that `mkodt -s NAME -C` writes for a new test.\n\
         start = {}\n",
        text(&quoted(program))
    );
    if let Some(cargo) = cargo {
        config += &format!(
            "# Where programs are looked for, as with -p.\n\
             path = [{}]\n\
             # To build before each run, and with --watch after each edit:\n\
             # build = {}\n\
             # watch = [\"src\"]\n",
            text(cargo.programs),
            text(cargo.command)
        );
    }
    config
}
