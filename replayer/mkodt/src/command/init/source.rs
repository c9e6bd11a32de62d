//! Where dacapo's own source is, which an iced application is built with.

use std::path::{Path, PathBuf};
use std::{env, fs};

use dacapo_store::canonical;

use super::error::InitError;

/// The crate that takes the place of iced's own tester, within the source.
pub(super) const TESTER: &str = "widget-model/iced-tester";
/// The crate `dacapo-iced`.
pub(super) const LIBRARY: &str = "widget-model/iced";

/// The folder that was named, or else the one that this program was built from.
///
/// `cargo install --git` leaves that in Cargo's home, until Cargo clears its cache.
pub(super) fn folder(named: Option<&Path>) -> Result<String, InitError> {
    let built_from = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let given = named.map_or_else(built_from, Path::to_owned);
    let has_crate = |name| given.join(name).join("Cargo.toml").is_file();
    let whole = canonical(&given).ok();
    match whole.as_deref().and_then(Path::to_str) {
        Some(folder) if has_crate(TESTER) && has_crate(LIBRARY) => Ok(folder.to_owned()),
        _ if named.is_some() => Err(InitError::NotTheSource(given)),
        _ => Err(InitError::SourceIsGone(env!("CARGO_MANIFEST_DIR"))),
    }
}

/// A commit of a repository. Unlike a folder, it means the same on every machine.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Commit {
    pub(super) url: String,
    pub(super) hash: String,
}

/// The commit that `cargo install --git` has made this program from, if it has.
pub(super) fn installed_commit() -> Option<Commit> {
    let program = env::current_exe().ok()?;
    let list: PathBuf = program.parent()?.with_file_name(".crates2.json");
    let list: serde_json::Value = serde_json::from_slice(&fs::read(list).ok()?).ok()?;
    let mut installed = list["installs"].as_object()?.keys();
    installed.find_map(|package| commit_of(package))
}

/// Cargo lists a package as `mkodt 0.1.0 (git+URL?branch=main#HASH)`.
fn commit_of(package: &str) -> Option<Commit> {
    let (_, source) = package.strip_prefix("mkodt ")?.split_once(" (git+")?;
    let (address, hash) = source.strip_suffix(')')?.rsplit_once('#')?;
    let url = address.split_once('?').map_or(address, |(url, _)| url);
    Some(Commit {
        url: url.to_owned(),
        hash: hash.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_install_of_mkodt_from_git_has_a_commit() {
        let commit = commit_of("mkodt 0.1.0 (git+https://example.org/d.git?tag=v1#0a1b)").unwrap();
        assert_eq!(commit.url, "https://example.org/d.git");
        assert_eq!(commit.hash, "0a1b");
        assert_eq!(commit_of("mkodt 0.1.0 (path+file:///src/dacapo)"), None);
        assert_eq!(commit_of("rg 1.0.0 (git+https://example.org/r#0a1b)"), None);
    }
}
