//! Files that look like part of a test, and that no test uses.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use dacapo_store::canonical;
use dacapo_store::parts::Users;

use super::listing::Suspect;
use super::workspace::{FRAMEWORK_EXTENSION, SCRIPT_EXTENSION, Suite, Workspace, has_extension};

const SHELL_EXTENSIONS: [&str; 4] = ["bash", "dash", "ksh", "zsh"];
/// Files with no extension that are plainly no scripts, in lower case.
const NOTES: [&str; 7] = [
    "readme", "license", "makefile", "notes", "todo", "owners", "core",
];

/// A file or folder that is a slip, unless a script names it.
struct Stray {
    framework: String,
    path: PathBuf,
    fault: &'static str,
}

impl Workspace {
    /// Records that have lost their scripts, and scripts and frameworks that lack their extension
    /// or lie in the wrong folder.
    ///
    /// It may read every script, so a run of one test does without it.
    pub(crate) fn strays(&self, suite: Suite) -> Vec<Suspect> {
        let mut all_scripts = Vec::new();
        let mut strays = Vec::new();
        for framework in self.frameworks().unwrap_or_default() {
            let home = framework.join("FunctionTests");
            let scripts = scripts_of(&home);
            let tests: HashSet<String> = scripts.iter().map(|path| stem(path)).collect();
            let mut add = |path, fault| {
                strays.push(Stray {
                    framework: stem(&framework),
                    path,
                    fault,
                });
            };
            for path in entries(&home.join(suite.folder_name())) {
                if is_misnamed_script(&path, &tests) {
                    add(path, "is no test, as its name does not end in .sh");
                }
            }
            for path in hidden_scripts(&home.join(suite.folder_name()), &tests) {
                add(path, "is no test, as its name starts with a dot");
            }
            for path in scripts_in(&home) {
                add(path, "is no test, as it is not in TestCases");
            }
            for path in scripts_in(&framework) {
                // A framework's own folder is a usual place for other scripts, such as a build's.
                if sets_params(&path) {
                    add(path, "is no test, as it is not in FunctionTests/TestCases");
                }
            }
            // The smoke subset is meant to leave records out.
            if suite == Suite::Full {
                for path in only_in_smoke_subset(&home) {
                    add(
                        path,
                        "runs only with -S, as TestCases has no script of its name",
                    );
                }
                for path in unplayed_records(&home.join("InputData"), &tests) {
                    add(
                        path,
                        "is never replayed: no script has its name, or names it",
                    );
                }
            }
            all_scripts.extend(scripts);
        }

        strays.extend(self.misnamed_frameworks(suite));
        strays.extend(self.misplaced_frameworks(suite));

        // Tests may share a record, and a script may read another file.
        for script in all_scripts {
            if strays.is_empty() {
                break;
            }
            let text = dacapo_store::read_text(&script).unwrap_or_default();
            // A script's own name in its heading does not make it another's helper.
            strays.retain(|stray| stray.path == script || !names(&text, &name(&stray.path)));
        }
        let suspect = |stray: Stray| Suspect {
            warning: format!("{} {}", stray.path.display(), stray.fault),
            framework: stray.framework,
        };
        strays.into_iter().map(suspect).collect()
    }

    fn misnamed_frameworks(&self, suite: Suite) -> impl Iterator<Item = Stray> {
        let scripts = Path::new("FunctionTests").join(suite.folder_name());
        let mut folders = entries(self.folder());
        folders.retain(|it| !has_extension(it, FRAMEWORK_EXTENSION) && it.join(&scripts).is_dir());
        folders.into_iter().map(|path| Stray {
            framework: stem(&path),
            path,
            fault: "gives no tests, as its name does not end in .tst",
        })
    }

    /// Those in a folder of the workspace, or in a `FunctionTests`.
    ///
    /// It looks no deeper, as a workspace may be the root of a large checkout.
    fn misplaced_frameworks(&self, suite: Suite) -> impl Iterator<Item = Stray> {
        let scripts = Path::new("FunctionTests").join(suite.folder_name());
        // A link in the workspace makes tests of a framework that is kept elsewhere.
        let frameworks = self.frameworks().unwrap_or_default();
        let listed: HashSet<PathBuf> = frameworks.iter().flat_map(canonical).collect();
        let is_listed = |path: &Path| canonical(path).is_ok_and(|it| listed.contains(&it));

        let mut folders = entries(self.folder());
        folders.extend(frameworks.iter().map(|it| it.join("FunctionTests")));
        let mut found: Vec<PathBuf> = folders.iter().flat_map(|it| entries(it)).collect();
        found.retain(|it| has_extension(it, FRAMEWORK_EXTENSION) && it.join(&scripts).is_dir());
        found.retain(|it| !is_listed(it));
        found.into_iter().map(|path| Stray {
            framework: stem(&path),
            path,
            fault: "gives no tests, as it is not directly in the workspace",
        })
    }
}

/// Those of both suites.
fn scripts_of(home: &Path) -> Vec<PathBuf> {
    let folders = [Suite::Full, Suite::Smoke].map(|suite| home.join(suite.folder_name()));
    folders.iter().flat_map(|it| scripts_in(it)).collect()
}

fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let mut files = entries(folder);
    files.retain(|path| has_extension(path, SCRIPT_EXTENSION));
    files
}

/// Those that are no editor's or archiver's copy of a test, such as `.#A.sh` and `._A.sh`.
fn hidden_scripts(folder: &Path, tests: &HashSet<String>) -> Vec<PathBuf> {
    let mut files = all_entries(folder);
    files.retain(|path| {
        let stem = stem(path);
        stem.starts_with('.')
            && has_extension(path, SCRIPT_EXTENSION)
            && !tests.contains(stem.trim_start_matches(['.', '#', '_']))
            && sets_params(path)
    });
    files
}

fn only_in_smoke_subset(home: &Path) -> Vec<PathBuf> {
    let full = scripts_in(&home.join(Suite::Full.folder_name()));
    let tests: HashSet<String> = full.iter().map(|path| stem(path)).collect();
    let mut smoke = scripts_in(&home.join(Suite::Smoke.folder_name()));
    smoke.retain(|path| !tests.contains(&stem(path)));
    smoke
}

fn sets_params(path: &Path) -> bool {
    let text = dacapo_store::read_text(path).unwrap_or_default();
    text.to_lowercase().contains("setodtparam")
}

/// Those that have no test, and that no record includes. One that does is a stray itself, or a test.
fn unplayed_records(input: &Path, tests: &HashSet<String>) -> Vec<PathBuf> {
    let mut records = entries(input);
    records.retain(|path| is_record_of_no_test(path, tests));
    if !records.is_empty() {
        let users = Users::in_folder(input);
        records.retain(|path| {
            let name = stem(path);
            // In a circle, nothing is left to be warned of.
            let users = users.of(&name);
            users.is_empty()
                || (users.contains(&*name) && !users.iter().any(|it| tests.contains(*it)))
        });
    }
    records
}

fn is_record_of_no_test(path: &Path, tests: &HashSet<String>) -> bool {
    has_extension(path, "rec")
        && !tests.contains(&stem(path))
        && dacapo_store::record_in(path).exists()
}

fn is_misnamed_script(path: &Path, tests: &HashSet<String>) -> bool {
    if has_extension(path, SCRIPT_EXTENSION) || !path.is_file() {
        return false;
    }
    let name = name(path);
    let lower = name.to_lowercase();
    // So Notepad saves one, perhaps beside the older script that it was meant to replace.
    if lower.ends_with(".sh.txt") || lower.ends_with(".sh ") {
        return true;
    }
    // `A.sh~` and `A.sh.orig` are backups while there is an `A.sh`.
    let (first_part, _) = name.split_once('.').unwrap_or((&name, ""));
    if tests.contains(first_part) || NOTES.contains(&first_part.to_lowercase().as_str()) {
        return false;
    }
    path.extension().is_none()
        || SHELL_EXTENSIONS.iter().any(|it| has_extension(path, it))
        || lower.contains(".sh.")
        || sets_params(path)
}

/// Whether the script has the name as a word, or as a part of a path.
fn names(script: &str, name: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    script.match_indices(name).any(|(start, _)| {
        let before = &script[..start];
        let after = &script[start + name.len()..];
        // A bare word, such as `Open`, may be anything. Only in a path is it a file.
        let is_file = name.contains('.') || before.ends_with('/');
        is_file && !before.ends_with(is_in_name) && !after.starts_with(char::is_alphanumeric)
    })
}

/// Without the hidden ones.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths = all_entries(folder);
    paths.retain(|path| !name(path).starts_with('.'));
    paths
}

/// By name. A folder that cannot be read gets its error elsewhere.
fn all_entries(folder: &Path) -> Vec<PathBuf> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = found.map(|entry| entry.path()).collect();
    paths.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths
}

fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
