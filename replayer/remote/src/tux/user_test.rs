//! A test that a person has defined for Tux clients, and its files on their way to one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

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
    #[error(
        "the module is the test's own copy: to leave it in place, go back and choose the original"
    )]
    IsCopy,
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
            id: self.id(),
            files: files.into(),
            order,
        })
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.module].into_iter().chain(&self.support_files)
    }

    /// An error unless it could be sent as it is.
    pub(super) fn check(&self) -> Result<(), UserTestError> {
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
    /// The test's [`id`](UserTest::id).
    pub id: String,
    /// Each with its name.
    pub(super) files: Arc<[(String, Vec<u8>)]>,
    /// What loads it, once those have come.
    pub(super) order: Order,
}

fn check_name(what: &'static str, name: &str) -> Result<(), UserTestError> {
    if !is_file_name(name) {
        return Err(UserTestError::Name(what, name.to_owned()));
    }
    Ok(())
}

pub(super) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

pub(super) fn unreadable(path: &Path, reason: impl ToString) -> UserTestError {
    UserTestError::Unreadable(path.to_owned(), reason.to_string())
}
