//! Where the tests and their files are.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use dacapo_store::{Row, canonical};

use super::data_file;

pub(super) const FRAMEWORK_EXTENSION: &str = "tst";
pub(super) const SCRIPT_EXTENSION: &str = "sh";

/// Why the tests cannot be listed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorkspaceError {
    /// There is no framework in this folder, or above it.
    #[error(
        "there is no <Framework>.tst folder in {} or above it; \
         name the workspace with -d, or make one with --init",
        .0.display()
    )]
    NotFound(PathBuf),
    /// This folder cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// The name of this framework or script is not Unicode.
    #[error("the name of {} is not Unicode", .0.display())]
    NotUnicode(PathBuf),
    /// This folder has the name of one that holds tests, in another letter case.
    #[error("the tests under {} are not found here: rename it {}", .0.display(), .1)]
    LetterCase(PathBuf, String),
}

/// One of the sets of scripts that a framework has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suite {
    /// `TestCases`.
    Full,
    /// `SwitchTestCases`.
    Smoke,
}

impl Suite {
    pub(super) fn folder_name(self) -> &'static str {
        match self {
            Self::Full => "TestCases",
            Self::Smoke => "SwitchTestCases",
        }
    }
}

/// One script.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Test {
    /// The framework's name, without `.tst`.
    pub framework: String,
    /// The script's name, without `.sh`.
    pub name: String,
    /// The script.
    pub script: PathBuf,
    pub(crate) suite: Suite,
    pub(crate) workspace: PathBuf,
    /// The framework's `FunctionTests`.
    home: PathBuf,
    /// The row that it is run with, if its script has `Data=`.
    pub(crate) data: Option<DataRow>,
}

/// One row of a test's data.
#[derive(Clone, Debug)]
pub(crate) struct DataRow {
    pub(crate) file: PathBuf,
    pub(crate) row: Row,
}

impl Test {
    /// The test of this name in the same framework, if that has a script.
    pub(crate) fn neighbour(&self, name: &str) -> Option<Self> {
        let mut other = self.clone();
        name.clone_into(&mut other.name);
        other.script.set_file_name(format!("{name}.sh"));
        other.script.exists().then_some(other)
    }

    /// `Framework/Name`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.framework, self.name)
    }

    pub(crate) fn row(&self) -> Option<&Row> {
        self.data.as_ref().map(|data| &data.row)
    }

    /// The test once for each row of a file in its `InputData`. There is one at least.
    pub(crate) fn rows(&self, file: &str) -> Result<Vec<Self>, String> {
        let file = self.input_folder().join(file);
        let rows = data_file::read(&file);
        let rows = rows.map_err(|error| format!("cannot use {}: {error}", file.display()))?;
        let mut namesakes = rows
            .iter()
            .filter_map(|row| self.neighbour(&row.stem(&self.name)));
        if let Some(Self { name, .. }) = namesakes.next() {
            return Err(format!(
                "a row would have the baselines of the test {name}: rename either"
            ));
        }
        let with_row = |row| {
            let file = file.clone();
            Self {
                data: Some(DataRow { file, row }),
                ..self.clone()
            }
        };
        Ok(rows.into_iter().map(with_row).collect())
    }

    /// What the names of its baselines and outputs start with: its own, and then its row's.
    pub(crate) fn stem(&self) -> String {
        match self.row() {
            Some(row) => row.stem(&self.name),
            None => self.name.clone(),
        }
    }

    pub(crate) fn input_folder(&self) -> PathBuf {
        self.home.join("InputData")
    }

    pub(crate) fn baseline_folder(&self) -> PathBuf {
        self.home.join("OutputRef")
    }

    pub(crate) fn record_folder(&self) -> PathBuf {
        self.input_folder().join(format!("{}.rec", self.name))
    }

    /// A typed path starts at the current folder or, if nothing is there, at `FunctionTests`.
    pub(crate) fn locate(&self, typed: PathBuf) -> PathBuf {
        let below_home = self.home.join(&typed);
        if !typed.exists() && below_home.exists() {
            below_home
        } else {
            typed
        }
    }

    /// The script's working folder: under `results`, or else in the framework's `Output`.
    pub(crate) fn output_folder(&self, results: Option<&Path>) -> PathBuf {
        self.all_outputs(results).join(self.output_name())
    }

    /// The file for what the script prints, beside its working folder.
    pub(crate) fn traces(&self, results: Option<&Path>) -> PathBuf {
        let name = format!("{}.traces", self.output_name());
        self.all_outputs(results).join(name)
    }

    fn all_outputs(&self, results: Option<&Path>) -> PathBuf {
        match results {
            Some(results) => results.join(&self.framework),
            None => self.home.join("Output"),
        }
    }

    /// The folder of the test `A.traces` must not be the traces of the test `A`.
    fn output_name(&self) -> String {
        let name = self.stem().replace('%', "%25");
        name.replace(".traces", "%2Etraces")
    }
}

/// A folder that holds frameworks.
#[derive(Clone, Debug)]
pub struct Workspace(PathBuf);

impl Workspace {
    /// The folder given, or else the nearest from the current one upwards that holds a framework.
    pub fn find(given: Option<&Path>) -> Result<Self, WorkspaceError> {
        let start = match given {
            Some(folder) => canonical(folder),
            None => env::current_dir(),
        };
        let typed = given.unwrap_or(Path::new("."));
        let start = start.map_err(|error| WorkspaceError::Read(typed.into(), error))?;
        for folder in start.ancestors() {
            // A folder that was given is left only for the workspace whose framework it lies in.
            let may_be_meant =
                given.is_none() || folder == start || is_in_framework_of(&start, folder);
            if may_be_meant && holds_framework(folder) {
                return Ok(Self(folder.to_owned()));
            }
        }
        Err(WorkspaceError::NotFound(start))
    }

    /// Its absolute path.
    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub(crate) fn frameworks(&self) -> Result<Vec<PathBuf>, WorkspaceError> {
        entries(&self.0, FRAMEWORK_EXTENSION)
    }

    /// The tests in one of a framework's folders of scripts, by name.
    pub(super) fn tests_in(
        &self,
        framework: &Path,
        scripts: &Path,
        suite: Suite,
    ) -> Result<Vec<Test>, WorkspaceError> {
        let mut tests = Vec::new();
        for script in entries(scripts, SCRIPT_EXTENSION)? {
            tests.push(Test {
                framework: stem(framework)?,
                name: stem(&script)?,
                script,
                suite,
                workspace: self.0.clone(),
                home: framework.join("FunctionTests"),
                data: None,
            });
        }
        Ok(tests)
    }
}

fn is_in_framework_of(path: &Path, workspace: &Path) -> bool {
    let Ok(below) = path.strip_prefix(workspace) else {
        return false;
    };
    let first_name = below.iter().next();
    first_name.is_some_and(|name| has_extension(name.as_ref(), FRAMEWORK_EXTENSION))
}

fn holds_framework(folder: &Path) -> bool {
    let frameworks = entries(folder, FRAMEWORK_EXTENSION).unwrap_or_default();
    // A link that leads nowhere counts, or else the workspace above would be taken for this one.
    frameworks.iter().any(|path| !path.is_file())
}

/// A folder's entries with this extension, by name.
fn entries(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, WorkspaceError> {
    let unreadable = |error| WorkspaceError::Read(folder.into(), error);
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        // Hidden entries are what editors and archivers leave behind.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && has_extension(&entry.path(), extension) {
            found.push(entry.path());
        }
    }
    found.sort_by_cached_key(|path| path.file_name().map(ToOwned::to_owned));
    Ok(found)
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|other| other.eq_ignore_ascii_case(extension))
}

fn stem(path: &Path) -> Result<String, WorkspaceError> {
    match path.file_stem().and_then(|stem| stem.to_str()) {
        Some(stem) => Ok(stem.to_owned()),
        None => Err(WorkspaceError::NotUnicode(path.into())),
    }
}
