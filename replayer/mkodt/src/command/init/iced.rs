//! Attaching dacapo to an iced application: by a patch of iced's tester, or by one changed line.

use std::fs;
use std::path::Path;
use std::process::Command;

use clap::ValueEnum;
use dacapo_process::shell::quoted;
use dacapo_report::warn;
use dacapo_store::NewFile;
use semver::{Version, VersionReq};

use super::error::InitError;
use super::project::{Dependency, Package, Project};
use super::{lock, run_line, source};

/// Below the workspace. Cargo reads it only if it is told to.
const PATCH_FILE: &str = ".cargo/dacapo.toml";
const LIBRARY: &str = "dacapo-iced";
/// The crates that shape text and draw it in software.
const RENDERER: [&str; 7] = [
    "cosmic-text",
    "harfrust",
    "iced_tiny_skia",
    "swash",
    "tiny-skia",
    "tiny-skia-path",
    "zeno",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Attach {
    /// With no change to its source, in a build of its own
    Patch,
    /// With a dependency and one changed line, in every build
    Line,
}

/// A program that is made with iced 0.14.
pub(super) struct Application<'a> {
    project: &'a Project,
    /// The package that has the program.
    own: &'a Package,
    /// The one that depends on iced, which is most often the same.
    user: &'a Package,
    iced: &'a Dependency,
}

/// What attaching has done, and what is left to do.
pub(super) struct Attached {
    /// Whole lines.
    pub(super) news: String,
    pub(super) build_command: String,
    /// A file that is of use on this machine only, as a line of `.gitignore`.
    pub(super) ignored: Option<&'static str>,
}

impl<'a> Application<'a> {
    /// `None` for any other program.
    pub(super) fn find(project: &'a Project, program: &str) -> Result<Option<Self>, InitError> {
        let packages = project.packages_of(program);
        // A program on our own toolkit may use iced to draw a widget.
        if packages.iter().any(|it| it.dependency("dacapo").is_some()) {
            return Ok(None);
        }
        let with_iced = |package: &&'a Package| Some((*package, package.dependency("iced")?));
        let Some((user, iced)) = packages.iter().find_map(with_iced) else {
            return Ok(None);
        };
        if let Some(other) = unsupported_version(iced) {
            return Err(InitError::OtherIced(user.name.clone(), other));
        }
        Ok(Some(Self {
            project,
            own: packages[0],
            user,
            iced,
        }))
    }

    /// `source` is the folder of dacapo's source, if one was named.
    pub(super) fn attach(
        &self,
        workspace: &Path,
        way: Option<Attach>,
        source: Option<&Path>,
    ) -> Result<Attached, InitError> {
        let usual = if self.has_library() {
            Attach::Line
        } else {
            Attach::Patch
        };
        match way.unwrap_or(usual) {
            Attach::Patch => self.by_patch(workspace, source),
            Attach::Line => self.by_line(source),
        }
    }

    fn has_library(&self) -> bool {
        let packages = [self.own, self.user];
        packages.iter().any(|it| it.dependency(LIBRARY).is_some())
    }

    fn by_patch(&self, workspace: &Path, source: Option<&Path>) -> Result<Attached, InitError> {
        let tester = format!("{}/{}", source::folder(source)?, source::TESTER);
        let path = workspace.join(PATCH_FILE);
        let mut news = write_patch(&path, &tester)?;
        // The feature is not in the manifest, so the crate is in no lock file.
        news +=
            "Cargo may warn that the patch was not used. It is, and the warning does no harm.\n";

        let mut build_command = self.build_command();
        // Cargo takes a feature only of a dependency of the packages that it is asked to build.
        if self.user.name != self.own.name {
            build_command += &format!(" -p {}", self.user.name);
        }
        let iced = self.iced.local_name();
        build_command += &format!(" --features {iced}/tester --config {PATCH_FILE}");

        let outdated = lock::outdated_crates(&self.project.workspace_root, self.user, &tester);
        if let Some(crates) = outdated.filter(|it| !it.is_empty()) {
            news += "Cargo.lock has crates that are too old for dacapo, so the first build \
                     must update them.\n";
            build_command = format!("cargo update {} && {build_command}", crates.join(" "));
        }
        Ok(Attached {
            news,
            build_command,
            ignored: Some(PATCH_FILE),
        })
    }

    fn by_line(&self, source: Option<&Path>) -> Result<Attached, InitError> {
        let mut news = String::new();
        if !self.has_library() {
            news += &add_library(self.user, source)?;
        }
        news += &run_line::advice(self.user.folder());
        Ok(Attached {
            news,
            build_command: self.build_command(),
            ignored: None,
        })
    }

    fn build_command(&self) -> String {
        match self.project.packages.len() {
            1 => "cargo build".to_owned(),
            _ => format!("cargo build -p {}", self.own.name),
        }
    }
}

/// In words. `None` if it is iced 0.14 from a registry.
///
/// The same code from elsewhere is another crate to Cargo, whose types are not those that
/// `dacapo-iced` takes.
fn unsupported_version(iced: &Dependency) -> Option<String> {
    match iced.source.as_deref() {
        None => return Some("from a folder".to_owned()),
        Some(source) if source.starts_with("git+") => return Some("from git".to_owned()),
        Some(_) => {}
    }
    let wanted = VersionReq::parse(&iced.req).ok()?;
    let is_supported = (0..100).any(|patch| wanted.matches(&Version::new(0, 14, patch)));
    (!is_supported).then(|| iced.req.trim_start_matches('^').to_owned())
}

/// Says what it did. A file that is there may have been edited, and stays.
fn write_patch(path: &Path, tester: &str) -> Result<String, InitError> {
    // TOML reads a string as JSON spells it.
    let tester = serde_json::Value::from(tester).to_string();
    if path.exists() {
        if !fs::read_to_string(path).is_ok_and(|text| text.contains(&tester)) {
            let path = path.display();
            let text =
                format!("{path} is kept, but does not name {tester}; to renew it, delete it");
            warn("mkodt", text);
        }
        return Ok(String::new());
    }
    let mut text = format!(
        "# Attaches dacapo to a build that is given this file with --config.\n\
         # The path is this machine's, so git ignores the file. `mkodt --init` makes it anew.\n\
         [patch.crates-io]\n\
         iced_tester = {{ path = {tester} }}\n\n\
         # A capture draws in software, which takes seconds a frame unless it is optimised.\n\
         [profile.dev.package]\n"
    );
    for name in RENDERER {
        text += &format!("{name}.opt-level = 2\n");
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)
        .and_then(|()| NewFile::add(path, text.as_bytes()))
        .map_err(|error| InitError::Make(path.to_owned(), error))?;
    Ok(format!("Made {}.\n", path.display()))
}

/// Says what it did.
fn add_library(package: &Package, source: Option<&Path>) -> Result<String, InitError> {
    let manifest = &package.manifest_path;
    let mut news = format!("Added {LIBRARY} to {}.\n", manifest.display());
    let mut cargo = Command::new("cargo");
    cargo.args(["add", "--quiet", LIBRARY, "--package", &package.name]);
    match (source, source::installed_commit()) {
        (None, Some(commit)) => {
            cargo.args(["--git", &commit.url, "--rev", &commit.hash]);
        }
        _ => {
            let library = format!("{}/{}", source::folder(source)?, source::LIBRARY);
            cargo.args(["--path", &library]);
            news += &format!(
                "Its path is this machine's. Before you commit it: cargo add {LIBRARY} -p {} \
                 --git URL\n",
                quoted(&package.name)
            );
        }
    }
    let output = cargo.current_dir(package.folder()).output();
    let output = output.map_err(|error| InitError::CargoAdd(error.to_string()))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(InitError::CargoAdd(said.trim().to_owned()));
    }
    Ok(news)
}
