//! The crates and the source files of this repository.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub(crate) fn root() -> &'static Path {
    dacapo_testing::workspace::samples().parent().unwrap()
}

pub(crate) fn manifest(folder: &str) -> toml::Table {
    let path = root().join(folder).join("Cargo.toml");
    fs::read_to_string(path).unwrap().parse().unwrap()
}

/// The folders of all the workspace's crates, relative to the root.
pub(crate) fn crates() -> Vec<String> {
    let workspace = manifest(".");
    let mut folders = vec![".".to_owned()];
    for member in workspace["workspace"]["members"].as_array().unwrap() {
        folders.push(member.as_str().unwrap().to_owned());
    }
    folders
}

/// A file below a crate's `src`.
pub(crate) struct SourceFile {
    /// Relative to `src`.
    pub(crate) path: PathBuf,
    /// Without its comments and its unit tests.
    pub(crate) code: String,
}

impl SourceFile {
    pub(crate) fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        let mut code = String::new();
        // The unit tests are always the last thing in a file.
        let product = text.split("#[cfg(test)]\nmod tests").next().unwrap();
        let product = product.split("#[cfg(all(test, ").next().unwrap();
        for line in product.lines() {
            if !line.trim_start().starts_with("//") {
                code += line;
                code.push('\n');
            }
        }
        let path = path.into();
        Self { path, code }
    }
}

pub(crate) fn source_files(folder: &str) -> Vec<SourceFile> {
    let src = root().join(folder).join("src");
    let mut files = Vec::new();
    for entry in WalkDir::new(&src).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let relative = path.strip_prefix(&src).unwrap();
        let module = relative.with_extension("");
        let is_unit_test = module.iter().any(|name| name == "tests");
        if path.extension() == Some("rs".as_ref()) && !is_unit_test {
            let text = fs::read_to_string(&path).unwrap();
            files.push(SourceFile::new(relative, &text));
        }
    }
    files
}
