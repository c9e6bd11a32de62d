//! The tests that a person has defined for Tux clients, on the server's disk.
//!
//! Each is `UserTests/<kit>/<name>/test.toml`, with any copies of its files in `files` beside that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use dacapo_store::{Operation, Transaction, read_text, real_path};
use serde::{Deserialize, Serialize};

use super::messages::{Order, is_file_name};

/// What a test may be built for, spelt as a client says it.
pub const PROCESSORS: [&str; 9] = [
    "x86_64-linux",
    "aarch64-linux",
    "arm-linux",
    "riscv64-linux",
    "x86_64-windows",
    "aarch64-windows",
    "x86-windows",
    "aarch64-macos",
    "x86_64-macos",
];
const FOLDER: &str = "UserTests";
const DEFINITION_FILE: &str = "test.toml";
const COPIES_FOLDER: &str = "files";
const FORMAT: u32 = 1;
/// Of all of one test's files together, which the server holds in memory as it sends them.
const LARGEST: u64 = 256 << 20;

/// Why a user test cannot be read, stored or sent.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum UserTestError {
    #[error(
        r#"{1:?} will not do as {0}: it cannot be empty, end in a dot, or hold any of / \ : * ? " < > |"#
    )]
    Name(&'static str, String),
    #[error("the kit {0} already has a test {1}")]
    Taken(String, String),
    #[error("two of the test's files are both named {0}")]
    SameName(String),
    #[error("the test's files have over {} MiB", LARGEST >> 20)]
    TooLarge,
    #[error("a quotation mark in the command line is not closed")]
    Quote,
    #[error("{0:?} is none of the processors {all}", all = PROCESSORS.join(", "))]
    Processor(String),
    #[error("{} is not a file", .0.display())]
    NotAFile(PathBuf),
    #[error("{}: {}", .0.display(), .1)]
    Unreadable(PathBuf, String),
    #[error("cannot store the test: {0}")]
    Store(#[from] io::Error),
}

/// A module with its files, and how it is run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UserTest {
    /// The collection that it is in.
    pub kit: String,
    /// No other test of the kit has it.
    pub name: String,
    /// The library.
    pub module: PathBuf,
    /// `-c`, `-r` and `-x`, as in a suite.
    pub command_line: String,
    /// One of [`PROCESSORS`].
    pub processor: String,
    /// What is put beside the module.
    pub support_files: Vec<PathBuf>,
    /// Whether the files are copied to the test's own folder, or left where they are.
    pub is_copied: bool,
}

impl UserTest {
    /// `Kit/Name`, which is also the name of its module on a client.
    pub fn id(&self) -> String {
        format!("{}/{}", self.kit, self.name)
    }

    /// Reads its files as they now are.
    pub fn parcel(&self) -> Result<Parcel, UserTestError> {
        self.check()?;
        let mut files = Vec::new();
        for path in self.files() {
            let bytes = fs::read(path).map_err(|error| unreadable(path, error))?;
            files.push((file_name(path), bytes));
        }
        let order = Order::LoadUserTest {
            name: self.id(),
            module: file_name(&self.module),
            command_line: self.command_line.clone(),
        };
        Ok(Parcel {
            files: files.into(),
            order,
        })
    }

    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.module].into_iter().chain(&self.support_files)
    }

    /// An error unless it could be sent as it is.
    fn check(&self) -> Result<(), UserTestError> {
        check_name("the name of a kit", &self.kit)?;
        check_name("the name of a test", &self.name)?;
        shlex::split(&self.command_line).ok_or(UserTestError::Quote)?;
        if !PROCESSORS.contains(&&*self.processor) {
            return Err(UserTestError::Processor(self.processor.clone()));
        }
        let mut names = BTreeSet::new();
        let mut size = 0;
        for path in self.files() {
            let found = fs::metadata(path).map_err(|error| unreadable(path, error))?;
            if !found.is_file() {
                return Err(UserTestError::NotAFile(path.clone()));
            }
            size += found.len();
            let name = file_name(path);
            check_name("the name of a file", &name)?;
            // The client's disk may not tell letter cases apart.
            if !names.insert(name.to_lowercase()) {
                return Err(UserTestError::SameName(name));
            }
        }
        if size > LARGEST {
            return Err(UserTestError::TooLarge);
        }
        Ok(())
    }
}

/// A user test on its way to clients. Clones share the bytes.
#[derive(Clone)]
pub struct Parcel {
    /// Each with its name.
    pub(super) files: Arc<[(String, Vec<u8>)]>,
    /// What loads it, once those have come.
    pub(super) order: Order,
}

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
        for entry in entries.min_depth(3).max_depth(3).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_name() == DEFINITION_FILE => tests.push(read(entry.path())),
                Ok(_) => {}
                Err(error) => tests.push(Err(unreadable(&all, error))),
            }
        }
        tests
    }

    /// Stores a new test, or one in the place of `old`. `mkodt --undo` takes that back.
    pub fn save(&self, test: &UserTest, old: Option<&UserTest>) -> Result<(), UserTestError> {
        test.check()?;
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
        let copies = real_path(&folder.join(COPIES_FOLDER));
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

fn check_name(what: &'static str, name: &str) -> Result<(), UserTestError> {
    if !is_file_name(name) {
        return Err(UserTestError::Name(what, name.to_owned()));
    }
    Ok(())
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn unreadable(path: &Path, reason: impl ToString) -> UserTestError {
    UserTestError::Unreadable(path.to_owned(), reason.to_string())
}
