//! What Cargo says of the project in a folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

/// A Cargo workspace, with its own packages only.
#[derive(Deserialize)]
pub(super) struct Project {
    pub(super) packages: Vec<Package>,
    pub(super) workspace_root: PathBuf,
    pub(super) target_directory: PathBuf,
}

#[derive(Deserialize)]
pub(super) struct Package {
    pub(super) name: String,
    pub(super) manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Dependency {
    name: String,
    /// The name that the package knows it by, if that is another.
    rename: Option<String>,
    /// The versions that will do.
    pub(super) req: String,
    /// `None` for a path.
    pub(super) source: Option<String>,
    /// `None` unless only tests or a build script have it.
    kind: Option<String>,
}

impl Project {
    /// `None` if there is no project, or no Cargo.
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let output = Command::new("cargo")
            .args(["metadata", "--no-deps", "--format-version=1"])
            .current_dir(folder)
            .output()
            .ok()?;
        serde_json::from_slice(&output.stdout).ok()
    }

    /// Its program, if it has exactly one.
    pub(super) fn only_program(&self) -> Option<String> {
        let programs: Vec<&str> = self.packages.iter().flat_map(Package::programs).collect();
        match programs[..] {
            [only] => Some(only.to_owned()),
            _ => None,
        }
    }

    /// The project's packages that a program is made of, its own first.
    pub(super) fn packages_of(&self, program: &str) -> Vec<&Package> {
        let mut all = self.packages.iter();
        let own = all.find(|package| package.programs().any(|it| it == program));
        let mut found = Vec::from_iter(own);
        let mut next = 0;
        while let Some(&user) = found.get(next) {
            for package in &self.packages {
                let is_known = found.iter().any(|it| it.name == package.name);
                if !is_known && user.dependency(&package.name).is_some() {
                    found.push(package);
                }
            }
            next += 1;
        }
        found
    }
}

impl Package {
    fn programs(&self) -> impl Iterator<Item = &str> {
        let targets = self.targets.iter();
        let programs = targets.filter(|target| target.kind == ["bin"]);
        programs.map(|target| target.name.as_str())
    }

    /// Its dependency on a crate, unless only tests or a build script have that.
    pub(super) fn dependency(&self, name: &str) -> Option<&Dependency> {
        let mut dependencies = self.dependencies.iter();
        dependencies.find(|it| it.name == name && it.kind.is_none())
    }

    pub(super) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}

impl Dependency {
    /// As `--features` has it.
    pub(super) fn local_name(&self) -> &str {
        self.rename.as_deref().unwrap_or(&self.name)
    }
}
