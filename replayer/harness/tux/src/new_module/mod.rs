//! `--new`: a folder with the source of a module that builds and passes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use dacapo_process::shell::quoted;
use dacapo_store::{NewFile, canonical};
use dacapo_tux::abi;

/// Where the crate `dacapo-tux` is, within dacapo's source.
const CRATE_FOLDER: &str = "replayer/harness/tux-module";

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
pub(crate) enum Language {
    #[default]
    Rust,
    C,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NewModuleError {
    #[error(
        "{0:?} will not do as a module's name: start with a letter, and use only letters, digits, - and _"
    )]
    Name(String),
    #[error("{} is already there, and is not an empty folder", .0.display())]
    Exists(PathBuf),
    #[error(
        "a module in Rust needs dacapo's source, which is not in {}: name it with --dacapo-source",
        .0.display()
    )]
    NoSource(PathBuf),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// The module has the name of the folder. Gives what is to be said.
pub(crate) fn create(
    folder: &Path,
    language: Language,
    source: Option<&Path>,
) -> Result<String, NewModuleError> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || "-_".contains(it);
    if !name.starts_with(|it: char| it.is_ascii_alphabetic()) || !name.chars().all(is_allowed) {
        return Err(NewModuleError::Name(name.into_owned()));
    }
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        return Err(NewModuleError::Exists(folder.to_owned()));
    }

    let (files, commands) = match language {
        Language::Rust => (
            vec![
                ("Cargo.toml".to_owned(), manifest(&name, source)?),
                (
                    "src/lib.rs".to_owned(),
                    include_str!("module.rs.txt").to_owned(),
                ),
                (".gitignore".to_owned(), "/target\n".to_owned()),
            ],
            // Cargo names the library so.
            format!(
                "cargo build\n  tux -d target/debug/{}",
                name.replace('-', "_")
            ),
        ),
        Language::C => (
            vec![
                (format!("{name}.c"), include_str!("module.c").to_owned()),
                ("tux.h".to_owned(), abi::HEADER.to_owned()),
            ],
            format!("cc -shared -fPIC {name}.c -o lib{name}.so\n  tux -d {name}"),
        ),
    };
    for (file, text) in files {
        let path = folder.join(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| NewFile::add(&path, text.as_bytes()));
        written.map_err(|error| NewModuleError::Write(path, error))?;
    }
    let folder = quoted(&folder.to_string_lossy());
    Ok(format!(
        "Made the module {name}. To build it and run its cases:\n  cd {folder}\n  {commands}"
    ))
}

fn manifest(name: &str, source: Option<&Path>) -> Result<String, NewModuleError> {
    let built_from = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let source = source.map_or_else(built_from, Path::to_owned);
    let library = canonical(source.join(CRATE_FOLDER));
    let library = library.map_err(|_| NewModuleError::NoSource(source))?;
    // A string of JSON is one of TOML too.
    let path = serde_json::Value::from(library.to_string_lossy());
    Ok(format!(
        "[package]\n\
         name = \"{name}\"\n\
         version = \"0.1.0\"\n\
         edition = \"2024\"\n\
         \n\
         [lib]\n\
         crate-type = [\"cdylib\"]\n\
         \n\
         [dependencies]\n\
         dacapo-tux = {{ path = {path} }}\n\
         \n\
         # To make it a member of a workspace around it, remove this table.\n\
         [workspace]\n"
    ))
}
