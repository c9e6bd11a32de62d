//! Where the tests are.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkspaceError {
    #[error("there is no <Framework>.tst folder in {} or above it; name the workspace with -d, or make one with --init", .0.display())]
    NotFound(PathBuf),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("the name of {} is not Unicode", .0.display())]
    NotUnicode(PathBuf),
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) framework: String,
    pub(crate) name: String,
    pub(crate) script: PathBuf,
    /// The framework's `FunctionTests`.
    pub(crate) home: PathBuf,
}

impl Test {
    pub(crate) fn id(&self) -> String {
        format!("{}/{}", self.framework, self.name)
    }

    pub(crate) fn record_folder(&self) -> PathBuf {
        self.home
            .join("InputData")
            .join(format!("{}.rec", self.name))
    }

    /// A typed path starts at the current folder or, if nothing is there, at `FunctionTests`.
    pub(crate) fn find(&self, typed: PathBuf) -> PathBuf {
        Some(self.home.join(&typed))
            .filter(|below| !typed.exists() && below.exists())
            .unwrap_or(typed)
    }

    /// The test's own output folder, and its traces.
    pub(crate) fn outputs(&self, results: Option<&Path>) -> (PathBuf, PathBuf) {
        let folder = results.map_or(self.home.join("Output"), |results| {
            results.join(&self.framework)
        });
        // The folder of the test `A.traces` must not be the traces of the test `A`.
        let name = self
            .name
            .replace('%', "%25")
            .replace(".traces", "%2Etraces");
        (folder.join(&name), folder.join(format!("{name}.traces")))
    }
}

/// The folder given, or else the nearest from here upwards that holds a framework.
pub(crate) fn find(given: Option<&Path>) -> Result<PathBuf, WorkspaceError> {
    let start = given.map_or_else(env::current_dir, fs::canonicalize);
    let start = start
        .map_err(|error| WorkspaceError::Read(given.unwrap_or(Path::new(".")).into(), error))?;
    let is_candidate = |folder: &&Path| {
        given.is_none()
            || *folder == start
            || start.strip_prefix(folder).is_ok_and(|rest| {
                rest.iter()
                    .next()
                    .is_some_and(|name| has_extension(name.as_ref(), "tst"))
            })
    };
    let found = start.ancestors().filter(is_candidate).find(|folder| {
        entries(folder, "tst").is_ok_and(|frameworks| frameworks.iter().any(|path| path.is_dir()))
    });
    found
        .map(Path::to_owned)
        .ok_or(WorkspaceError::NotFound(start.clone()))
}

/// By framework, then by name.
pub(crate) fn tests(workspace: &Path, is_smoke: bool) -> Result<Vec<Test>, WorkspaceError> {
    let stem = |path: &Path| {
        path.file_stem()
            .and_then(|stem| stem.to_str())
            .map(str::to_owned)
            .ok_or_else(|| WorkspaceError::NotUnicode(path.into()))
    };
    let mut tests = Vec::new();
    for framework in entries(workspace, "tst")? {
        let home = framework.join("FunctionTests");
        let cases = home.join(if is_smoke {
            "SwitchTestCases"
        } else {
            "TestCases"
        });
        for script in if cases.is_dir() {
            entries(&cases, "sh")?
        } else {
            Vec::new()
        } {
            tests.push(Test {
                framework: stem(&framework)?,
                name: stem(&script)?,
                script,
                home: home.clone(),
            });
        }
    }
    Ok(tests)
}

/// Hidden entries are what editors and archivers leave behind.
fn entries(folder: &Path, extension: &str) -> Result<Vec<PathBuf>, WorkspaceError> {
    let listing: Result<Vec<_>, _> = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(1)
        .sort_by_file_name()
        .into_iter()
        .collect();
    let listing = listing.map_err(|error| WorkspaceError::Read(folder.into(), error.into()))?;
    let visible = listing
        .into_iter()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(visible
        .map(walkdir::DirEntry::into_path)
        .filter(|path| has_extension(path, extension))
        .collect())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|other| other.eq_ignore_ascii_case(extension))
}
