//! Finding the crates that a project's lock file holds too old for dacapo.
//!
//! Cargo updates no locked crate for the sake of a feature on its command line. Where one is too
//! old, the patched build fails, or quietly takes iced's own tester in the place of ours.

use std::fs;
use std::path::Path;
use std::process::Command;

use semver::{Version, VersionReq};
use serde::Deserialize;

use super::project::Package;

const LOCK_FILE: &str = "Cargo.lock";

#[derive(Deserialize)]
struct Lock {
    package: Vec<Locked>,
}

#[derive(Deserialize, PartialEq)]
struct Locked {
    name: String,
    version: String,
}

/// Each as `cargo update` takes it. `None` if there is no lock file in `root`, or if Cargo cannot
/// tell, as with no network. The project stays as it is.
pub(super) fn outdated_crates(root: &Path, user: &Package, tester: &str) -> Option<Vec<String>> {
    let before = fs::read_to_string(root.join(LOCK_FILE)).ok()?;

    // For a dependency in a manifest, Cargo does update what it must, and no more.
    let trial = tempfile::tempdir().ok()?;
    let manifest = trial.path().join("Cargo.toml");
    fs::write(&manifest, trial_manifest(user, tester)).ok()?;
    fs::write(trial.path().join(LOCK_FILE), &before).ok()?;
    let mut cargo = Command::new("cargo");
    cargo.args(["update", "--workspace", "--manifest-path"]);
    cargo.arg(&manifest).current_dir(root).output().ok()?;

    let after = fs::read_to_string(trial.path().join(LOCK_FILE)).ok()?;
    updated(&before, &after)
}

/// That of a package which depends on both the project's and the tester.
fn trial_manifest(user: &Package, tester: &str) -> String {
    // TOML reads a string as JSON spells it.
    let folder = serde_json::Value::from(user.folder().to_string_lossy());
    let tester = serde_json::Value::from(tester);
    format!(
        "package = {{ name = \"dacapo-trial\", edition = \"2021\" }}\n\
         lib.path = \"lib.rs\"\n\
         dependencies.{}.path = {folder}\n\
         dependencies.iced_tester.path = {tester}\n\
         [workspace]\n",
        user.name
    )
}

/// The crates of one lock file that a newer, compatible version has replaced in the other.
fn updated(before: &str, after: &str) -> Option<Vec<String>> {
    let before: Lock = toml::from_str(before).ok()?;
    let after: Lock = toml::from_str(after).ok()?;
    let mut crates = Vec::new();
    for old in &before.package {
        let compatible = VersionReq::parse(&old.version).ok()?;
        let replaces = |new: &Locked| {
            let is_compatible =
                Version::parse(&new.version).is_ok_and(|it| compatible.matches(&it));
            new.name == old.name && new != old && is_compatible
        };
        if !after.package.iter().any(replaces) {
            continue;
        }
        let namesakes = before.package.iter().filter(|it| it.name == old.name);
        crates.push(match namesakes.count() {
            1 => old.name.clone(),
            _ => format!("{}@{}", old.name, old.version),
        });
    }
    Some(crates)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lock(crates: &[(&str, &str)]) -> String {
        let entry = |(name, version): &(&str, &str)| {
            format!("[[package]]\nname = {name:?}\nversion = {version:?}\n")
        };
        crates.iter().map(entry).collect()
    }

    #[test]
    fn only_a_crate_that_has_had_to_move_is_outdated() {
        let before = lock(&[
            ("flate2", "1.0.34"),
            ("for-tests-only", "1.0.0"),
            ("png", "0.17.1"),
            ("syn", "1.0.9"),
            ("syn", "2.0.1"),
        ]);
        let after = lock(&[
            ("flate2", "1.1.0"),
            ("png", "0.17.1"),
            ("png", "0.18.0"),
            ("syn", "1.0.9"),
            ("syn", "2.0.7"),
        ]);
        assert_eq!(updated(&before, &after).unwrap(), ["flate2", "syn@2.0.1"]);
    }
}
