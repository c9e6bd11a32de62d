//! The tests that a person has defined for Tux clients, on the server's disk.
//!
//! Each is `UserTests/<kit>/<name>/test.toml`, with any copies of its files in `files` beside that.

use std::io;
use std::path::{Path, PathBuf};

use dacapo_store::{Operation, Transaction, read_text, real_path};
use serde::{Deserialize, Serialize};

use super::user_test::{PROCESSORS, UserTest, UserTestError, file_name, unreadable};

const FOLDER: &str = "UserTests";
const DEFINITION_FILE: &str = "test.toml";
const COPIES_FOLDER: &str = "files";
const FORMAT: u32 = 1;

/// `test.toml`. Its relative paths start at its own folder.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Definition {
    format: u32,
    module: PathBuf,
    #[serde(default)]
    command_line: String,
    processor: String,
    #[serde(default)]
    support_files: Vec<PathBuf>,
}

/// All the user tests of one folder.
#[derive(Clone, Debug)]
pub struct UserTests {
    /// The folder that holds `UserTests`.
    root: PathBuf,
}

impl UserTests {
    /// Those in the `UserTests` of this folder, which need not exist.
    pub fn of(root: &Path) -> Self {
        let root = real_path(root);
        Self { root }
    }

    /// Whether a file is in their folder.
    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(self.root.join(FOLDER))
    }

    /// By kit and name. One that cannot be read is an error in its place.
    pub fn list(&self) -> Vec<Result<UserTest, UserTestError>> {
        let all = self.root.join(FOLDER);
        if all.symlink_metadata().is_err() {
            return Vec::new();
        }
        let entries = walkdir::WalkDir::new(&all).follow_links(true);
        let mut tests = Vec::new();
        for entry in entries.sort_by_file_name() {
            match entry {
                Ok(entry) if entry.depth() == 3 && entry.file_name() == DEFINITION_FILE => {
                    tests.push(read(entry.path()));
                }
                Ok(entry) if is_stray_definition(&entry) => {
                    let reason = format!("a test must be {FOLDER}/<kit>/<name>/{DEFINITION_FILE}");
                    tests.push(Err(unreadable(entry.path(), reason)));
                }
                Ok(_) => {}
                Err(error) => tests.push(Err(unreadable(&all, error))),
            }
        }
        tests
    }

    /// Stores a new test, or one in the place of `old`. `mkodt --undo` takes that back.
    pub fn save(&self, test: &UserTest, old: Option<&UserTest>) -> Result<(), UserTestError> {
        test.check()?;
        if !test.is_copied && old.is_some_and(|old| old.is_copied && old.module == test.module) {
            return Err(UserTestError::IsCopy);
        }
        let folder = self.folder_of(test);
        let file = folder.join(DEFINITION_FILE);
        let operation = Operation::undoable("a change to a user test");
        let mut transaction = self.begin(&operation)?;
        let is_in_place = old.is_some_and(|old| old.id() == test.id());
        if !is_in_place && file.symlink_metadata().is_ok() {
            return Err(UserTestError::Taken(test.kit.clone(), test.name.clone()));
        }

        let mut stored = Vec::new();
        let mut in_use = vec![real_path(&file)];
        for path in test.files() {
            let mut place = std::path::absolute(path)?;
            if test.is_copied {
                let copy = folder.join(COPIES_FOLDER).join(file_name(path));
                if real_path(path) != real_path(&copy) {
                    if copy.is_symlink() || folder.join(COPIES_FOLDER).is_symlink() {
                        let reason =
                            "it is reached by a link, so a copy would replace another file";
                        return Err(unreadable(&copy, reason));
                    }
                    transaction.copy(path, &copy)?;
                }
                place = copy;
            }
            in_use.push(real_path(&place));
            stored.push(self.as_stored(&place, &folder));
        }
        let definition = Definition {
            format: FORMAT,
            module: stored.remove(0),
            command_line: test.command_line.clone(),
            processor: test.processor.clone(),
            support_files: stored,
        };
        let text = toml::to_string(&definition).map_err(io::Error::other)?;
        transaction.write(&file, text.as_bytes())?;
        for path in old.iter().flat_map(|old| self.own_files(old)) {
            if !in_use.contains(&real_path(&path)) {
                transaction.remove(&path)?;
            }
        }
        transaction.commit()?;
        Ok(())
    }

    /// Removes its definition and its copies. A file that was left in its place stays.
    pub fn remove(&self, test: &UserTest) -> Result<(), UserTestError> {
        let operation = Operation::undoable("the removal of a user test");
        let mut transaction = self.begin(&operation)?;
        for path in self.own_files(test) {
            transaction.remove(&path)?;
        }
        transaction.commit()?;
        Ok(())
    }

    /// A transaction locks the folder of the file that it is given, which need not exist. What it
    /// replaces is kept there too, and the root is where `--undo` looks.
    fn begin<'a>(&self, operation: &'a Operation) -> io::Result<Transaction<'a>> {
        Transaction::begin(operation, &[self.root.join(DEFINITION_FILE)])
    }

    fn folder_of(&self, test: &UserTest) -> PathBuf {
        self.root.join(FOLDER).join(&test.kit).join(&test.name)
    }

    fn own_files(&self, test: &UserTest) -> Vec<PathBuf> {
        let folder = self.folder_of(test);
        // What a link of this name leads to are no copies.
        let copies = real_path(&folder).join(COPIES_FOLDER);
        let is_copy = |path: &&PathBuf| path.parent().is_some_and(|it| real_path(it) == copies);
        let mut files: Vec<PathBuf> = test.files().filter(is_copy).cloned().collect();
        files.push(folder.join(DEFINITION_FILE));
        files.retain(|path| path.symlink_metadata().is_ok());
        files
    }

    /// Relative wherever it can be, so that the whole folder can move.
    fn as_stored(&self, path: &Path, folder: &Path) -> PathBuf {
        if let Ok(own) = path.strip_prefix(folder) {
            return own.to_owned();
        }
        match path.strip_prefix(&self.root) {
            Ok(below_root) => Path::new("../../..").join(below_root),
            Err(_) => path.to_owned(),
        }
    }
}

/// Whether it is named much as a definition is, and is in no test's folder. Its test would never run.
fn is_stray_definition(entry: &walkdir::DirEntry) -> bool {
    let name = file_name(entry.path()).to_lowercase();
    let levels_up = entry.depth().checked_sub(2).filter(|levels| *levels > 0);
    let test_folder = levels_up.and_then(|levels| entry.path().ancestors().nth(levels));
    name.starts_with(DEFINITION_FILE)
        && !test_folder.is_some_and(|folder| folder.join(DEFINITION_FILE).exists())
}

fn read(file: &Path) -> Result<UserTest, UserTestError> {
    let text = read_text(file).map_err(|error| unreadable(file, error))?;
    let definition: Definition = toml::from_str(&text).map_err(|error| unreadable(file, error))?;
    if definition.format != FORMAT {
        let reason = format!("its format {} is a later release's", definition.format);
        return Err(unreadable(file, reason));
    }
    let processor = definition.processor.to_lowercase();
    if !PROCESSORS.contains(&&*processor) {
        return Err(unreadable(file, UserTestError::Processor(processor)));
    }
    let folder = file.parent().unwrap_or(file);
    let locate = |path: &PathBuf| without_dots(folder, path);
    Ok(UserTest {
        kit: file_name(folder.parent().unwrap_or(folder)),
        name: file_name(folder),
        is_copied: definition.module.starts_with(COPIES_FOLDER),
        module: locate(&definition.module),
        command_line: definition.command_line,
        processor,
        support_files: definition.support_files.iter().map(locate).collect(),
    })
}

/// A library's link, such as `libmine.so` to `libmine.so.1`, must keep its own name.
fn without_dots(mut folder: &Path, mut path: &Path) -> PathBuf {
    while let (Ok(rest), Some(above)) = (path.strip_prefix(".."), folder.parent()) {
        path = rest;
        folder = above;
    }
    folder.join(path)
}
