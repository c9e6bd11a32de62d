//! A bundle for macOS on this machine, and one for iOS in a simulator.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_report::say;
use dacapo_store::real_path;
use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use super::device_run::DeviceRun;
use super::environment::{autorun_variables, folders_here};
use super::launch::Launch;
use super::local::{launch_here, whole_path};
use super::packages::bundle::{self, Bundle};
use super::phases::Device;
use super::toolbox::{Toolbox, failure};
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::RemoteError;

const INSTALL: &str = "install the bundle";
const CHOOSE: &str = "choose a simulator";
const BOOTED: &str = "Booted";

pub(super) struct Mac {
    source: PathBuf,
    bundle: Bundle,
    /// In `~/Applications`.
    installed: PathBuf,
    has_begun_copy: bool,
}

impl Mac {
    pub(super) fn new(test: &DeviceTestArguments) -> Result<Self, RemoteError> {
        let source = real_path(test.app());
        let bundle = bundle::read_mac(&source)?;
        let home = env::home_dir().ok_or_else(|| failure(INSTALL, "HOME is not set"))?;
        let name = source.file_name().unwrap_or_default();
        let installed = whole_path(&home.join("Applications").join(name))?;
        let refuse = |reason| {
            Err(failure(
                INSTALL,
                format!("{} {reason}", installed.display()),
            ))
        };
        if is_needed(&installed, test) {
            return refuse(
                "is where it would be installed and removed, and this run uses that: give it a copy",
            );
        }
        let is_same = |other: Bundle| other.identifier == bundle.identifier;
        if installed.symlink_metadata().is_ok() && !bundle::read_mac(&installed).is_ok_and(is_same)
        {
            return refuse("is not an installation of this application, so it is left as it is");
        }
        Ok(Self {
            source,
            bundle,
            installed,
            has_begun_copy: false,
        })
    }

    fn uninstall(&self, toolbox: Toolbox<'_>) -> Result<(), RemoteError> {
        let mut command = Command::new("rm");
        command.arg("-rf").arg(&self.installed);
        toolbox.run("uninstall the bundle", command)
    }
}

impl Device for Mac {
    fn tools(&self) -> &'static [&'static str] {
        &["ditto", "rm"]
    }

    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        if self.installed.exists() {
            say(&format!("## Uninstalling {}", self.installed.display()));
            self.uninstall(run.toolbox)?;
        }
        self.has_begun_copy = true;
        // It keeps the links and the attributes that a signature covers.
        let mut command = Command::new("ditto");
        command.arg(&self.source).arg(&self.installed);
        run.toolbox.run(INSTALL, command)
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        let program = self.installed.join(&self.bundle.executable);
        launch_here(Command::new(program), run).map(Some)
    }

    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError> {
        if !self.has_begun_copy {
            return Vec::new();
        }
        Vec::from_iter(self.uninstall(run.toolbox.uninterruptible()).err())
    }
}

/// Whether anything that the run reads or writes is in this folder, or is reached through it.
fn is_needed(folder: &Path, test: &DeviceTestArguments) -> bool {
    let real_folder = real_path(folder);
    let members = WalkDir::new(test.app()).into_iter().flatten();
    let mut paths = Vec::from_iter(
        members
            .filter(DirEntry::path_is_symlink)
            .map(DirEntry::into_path),
    );
    paths
        .extend([test.app(), &test.listener.results_directory, Path::new(".")].map(Path::to_owned));
    paths.extend(test.input_data.clone());
    paths.iter().any(|path| {
        real_path(path).starts_with(&real_folder)
            || whole_path(path).is_ok_and(|it| it.starts_with(folder))
    })
}

pub(super) struct Simulator {
    source: PathBuf,
    bundle: Bundle,
    udid: String,
    has_started: bool,
}

/// What `simctl list --json devices` prints.
#[derive(Deserialize)]
struct Listing {
    /// By runtime.
    devices: BTreeMap<String, Vec<Listed>>,
}

#[derive(Deserialize)]
struct Listed {
    udid: String,
    name: String,
    state: String,
}

impl Simulator {
    pub(super) fn new(app: &Path) -> Result<Self, RemoteError> {
        Ok(Self {
            source: whole_path(app)?,
            bundle: bundle::read_ios(app)?,
            udid: String::new(),
            has_started: false,
        })
    }
}

impl Device for Simulator {
    fn tools(&self) -> &'static [&'static str] {
        &["xcrun"]
    }

    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        let wanted = run.test.device.as_deref();
        let assumed = serde_json::json!({"devices": {"iOS": [
            {"udid": "UDID", "name": wanted.unwrap_or_default(), "state": BOOTED}
        ]}});
        let command = simctl(&["list", "--json", "devices"]);
        let list = run.toolbox.ask(CHOOSE, command, &assumed.to_string())?;
        self.udid = choose(&list.output, wanted)?;

        let mut command = simctl(&["install", &self.udid]);
        command.arg(&self.source);
        run.toolbox.run(INSTALL, command)
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        let mut command = simctl(&["launch", "--terminate-running-process", &self.udid]);
        command.arg(&self.bundle.identifier);
        command.args(&run.test.arguments);
        // A simulator has this machine's loopback and its files.
        for (name, value) in autorun_variables(run.test, run.port) {
            command.env(format!("SIMCTL_CHILD_{name}"), value);
        }
        for (name, path) in folders_here(run)? {
            command.env(format!("SIMCTL_CHILD_{name}"), path);
        }
        self.has_started = true;
        run.toolbox.run("launch the application", command)?;
        Ok(None)
    }

    /// The application stays installed.
    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError> {
        if self.has_started {
            let command = simctl(&["terminate", &self.udid, &self.bundle.identifier]);
            // It fails for one that has ended by itself, as most have.
            let _ = run.toolbox.uninterruptible().run("stop it", command);
        }
        Vec::new()
    }
}

fn simctl(words: &[&str]) -> Command {
    let mut command = Command::new("xcrun");
    command.arg("simctl").args(words);
    command
}

/// The UDID of the one booted simulator, among those that have the `wanted` UDID or name.
fn choose(list: &str, wanted: Option<&str>) -> Result<String, RemoteError> {
    let listing: Listing = serde_json::from_str(list)
        .map_err(|error| failure(CHOOSE, format!("simctl's list cannot be read: {error}")))?;
    // A watch is booted along with its phone.
    let for_ios = listing
        .devices
        .iter()
        .filter(|(runtime, _)| runtime.contains("iOS"));
    let mut devices: Vec<&Listed> = for_ios.flat_map(|(_, devices)| devices).collect();
    if let Some(wanted) = wanted {
        devices.retain(|it| it.udid.eq_ignore_ascii_case(wanted) || it.name == wanted);
        if devices.is_empty() {
            return Err(failure(CHOOSE, format!("there is no {wanted}")));
        }
    }
    devices.retain(|it| it.state == BOOTED);
    let reason = match devices[..] {
        [only] => return Ok(only.udid.clone()),
        [] => "it must be booted first, with `xcrun simctl boot`".to_owned(),
        _ => {
            let udids = Vec::from_iter(devices.iter().map(|it| &*it.udid));
            format!("name one of {} with --device", udids.join(", "))
        }
    };
    Err(failure(CHOOSE, reason))
}
