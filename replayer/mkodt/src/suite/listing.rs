//! The tests of a workspace, and what kept any from being listed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::workspace::{SCRIPT_EXTENSION, Suite, Test, Workspace, WorkspaceError, has_extension};

/// A folder is taken for a mistyped one that is at most so many slips from it.
const MOST_SLIPS: usize = 2;

#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// By framework, and then by name.
    pub(crate) tests: Vec<Test>,
    pub(crate) unlisted: Vec<Unlisted>,
    /// Folders and files that give no tests, and look as though they should.
    pub(crate) suspects: Vec<Suspect>,
}

/// A framework whose tests cannot be listed.
#[derive(Debug)]
pub(crate) struct Unlisted {
    pub(crate) framework: String,
    pub(crate) error: WorkspaceError,
}

#[derive(Debug)]
pub(crate) struct Suspect {
    pub(crate) framework: String,
    pub(crate) warning: String,
}

/// What is found where a folder is looked for.
enum Found {
    Folder(PathBuf),
    Nothing,
    /// Nothing, with a reason to think that there should be something.
    Doubt(String),
}

impl Workspace {
    /// Its tests, by framework and then by name. It fails if any framework's cannot be listed.
    pub fn tests(&self, suite: Suite) -> Result<Vec<Test>, WorkspaceError> {
        let listing = self.listing(suite)?;
        match listing.unlisted.into_iter().next() {
            Some(unlisted) => Err(unlisted.error),
            None => Ok(listing.tests),
        }
    }

    /// One framework that cannot be listed does not stop the others.
    pub(crate) fn listing(&self, suite: Suite) -> Result<Listing, WorkspaceError> {
        let mut listing = Listing::default();
        for path in self.frameworks()? {
            let name = path.file_stem().unwrap_or_default();
            let framework = name.to_string_lossy().into_owned();
            let mut warnings = Vec::from_iter(misplaced_folder(&path, suite));
            let listed = scripts_folder(&path, suite).and_then(|found| {
                match found {
                    Found::Folder(scripts) => {
                        let tests = self.tests_in(&path, &scripts, suite)?;
                        warnings.extend(scripts_in_subfolders(&scripts, &tests));
                        listing.tests.extend(tests);
                    }
                    Found::Doubt(warning) => warnings.push(warning),
                    Found::Nothing => {}
                }
                Ok(())
            });
            listing
                .suspects
                .extend(warnings.into_iter().map(|warning| Suspect {
                    framework: framework.clone(),
                    warning,
                }));
            if let Err(error) = listed {
                listing.unlisted.push(Unlisted { framework, error });
            }
        }
        Ok(listing)
    }
}

fn scripts_folder(framework: &Path, suite: Suite) -> Result<Found, WorkspaceError> {
    // Some other program's file may end in `.tst`.
    if framework.is_file() {
        return Ok(Found::Nothing);
    }
    // A submodule that was not fetched looks so, and a share that is not mounted.
    if names_in(framework)?.is_empty() {
        let warning = format!("{} is empty, so it gives no tests", framework.display());
        return Ok(Found::Doubt(warning));
    }
    match subfolder(framework, "FunctionTests")? {
        Found::Folder(home) => subfolder(&home, suite.folder_name()),
        other => Ok(other),
    }
}

fn subfolder(parent: &Path, name: &str) -> Result<Found, WorkspaceError> {
    let path = parent.join(name);
    // A link that leads nowhere is found here, and gets its error when it is read.
    match fs::symlink_metadata(&path) {
        Ok(_) => return Ok(Found::Folder(path)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(WorkspaceError::Read(path, error)),
    }
    for other in names_in(parent)? {
        let slips = strsim::damerau_levenshtein(&other.to_lowercase(), &name.to_lowercase());
        let found = parent.join(other);
        // On Windows and macOS these tests run, so they are meant to.
        if slips == 0 {
            return Err(WorkspaceError::LetterCase(found, name.to_owned()));
        }
        if slips <= MOST_SLIPS {
            let warning = format!("{} gives no tests, as it is not {name}", found.display());
            return Ok(Found::Doubt(warning));
        }
    }
    Ok(Found::Nothing)
}

/// A warning for a folder of scripts that lies beside `FunctionTests`, and not in it.
fn misplaced_folder(framework: &Path, suite: Suite) -> Option<String> {
    let folder = framework.join(suite.folder_name());
    folder.is_dir().then(|| {
        let folder = folder.display();
        format!("{folder} gives no tests, as it is not in FunctionTests")
    })
}

/// A warning for each subfolder that holds scripts. One that a test names holds its helpers.
fn scripts_in_subfolders(folder: &Path, tests: &[Test]) -> Vec<String> {
    let mut warnings = Vec::new();
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1);
    for entry in entries.into_iter().flatten() {
        let name = entry.file_name().to_string_lossy();
        if entry.file_type().is_dir()
            && !name.starts_with('.')
            && holds_script(entry.path())
            && !tests.iter().any(|test| names_folder(test, &name))
        {
            let path = entry.path().display();
            warnings.push(format!(
                "the scripts in {path} are no tests, as subfolders are not searched"
            ));
        }
    }
    warnings
}

fn holds_script(folder: &Path) -> bool {
    let mut entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries.any(|entry| has_extension(entry.path(), SCRIPT_EXTENSION))
}

fn names_folder(test: &Test, name: &str) -> bool {
    let script = dacapo_store::read_text(&test.script).unwrap_or_default();
    script.contains(&format!("/{name}"))
}

fn names_in(folder: &Path) -> Result<Vec<String>, WorkspaceError> {
    let unreadable = |error| WorkspaceError::Read(folder.to_owned(), error);
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let name = entry.map_err(unreadable)?.file_name();
        names.push(name.to_string_lossy().into_owned());
    }
    Ok(names)
}
