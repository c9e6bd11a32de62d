//! Which platform `--app` is for, and the checks that are made before anything is started or written.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::android::Android;
use super::apple::{Mac, Simulator};
use super::local::{Local, Wine};
use super::packages::msix;
use super::phases::Device;
use super::ssh::Ssh;
use super::windows::{LooseLayout, Msix};
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::{RemoteError, cannot};

/// Packages that no platform here installs, by their extensions.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("aab", "an Android App Bundle"),
    ("appxbundle", "a bundle of MSIX packages"),
    ("ipa", "a package for a real iOS device"),
    ("msixbundle", "a bundle of MSIX packages"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Platform {
    Executable,
    Android,
    Msix,
    LooseLayout,
    Mac,
    Simulator,
}

/// It has read the package, and knows that all that goes with it is there.
pub(super) fn choose(test: &DeviceTestArguments) -> Result<Box<dyn Device>, RemoteError> {
    let platform = Platform::of(test)?;
    platform.refuse_ignored_flags(test)?;
    if let Some(folder) = &test.input_data {
        fs::read_dir(folder).map_err(cannot("read", folder))?;
    }
    for path in test.copy.iter().chain(&test.ssh_config) {
        fs::metadata(path).map_err(cannot("read", path))?;
    }
    let app = test.app();
    Ok(match (platform, &test.ssh) {
        (Platform::Executable, Some(host)) => Box::new(Ssh::new(host)),
        (Platform::Executable, None) if needs_wine(app) => Box::new(Wine::default()),
        (Platform::Executable, None) => Box::new(Local),
        (Platform::Android, _) => Box::new(Android::new(test)?),
        (Platform::Msix, _) => Box::new(Msix::new(test)?),
        (Platform::LooseLayout, _) => Box::new(LooseLayout::new(app)?),
        (Platform::Mac, _) => Box::new(Mac::new(test)?),
        (Platform::Simulator, _) => Box::new(Simulator::new(app)?),
    })
}

impl Platform {
    fn of(test: &DeviceTestArguments) -> Result<Self, RemoteError> {
        let Some(app) = &test.app else {
            return Ok(Self::Android);
        };
        let unsupported = |kind| RemoteError::Unsupported {
            path: app.clone(),
            kind,
        };
        let extension = app.extension().unwrap_or_default().to_ascii_lowercase();
        if let Some((_, kind)) = UNSUPPORTED.iter().find(|(known, _)| extension == *known) {
            return Err(unsupported(kind));
        }
        let is_folder = fs::metadata(app).map_err(cannot("read", app))?.is_dir();
        match extension.to_str() {
            _ if msix::loose_manifest(app).is_some() => Ok(Self::LooseLayout),
            Some("app") if app.join("Contents").is_dir() => Ok(Self::Mac),
            Some("app") if is_folder => Ok(Self::Simulator),
            _ if is_folder => Err(unsupported("a folder with no AppxManifest.xml")),
            Some("apk") => Ok(Self::Android),
            Some("msix" | "appx") => Ok(Self::Msix),
            _ => Ok(Self::Executable),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Executable => "an executable file",
            Self::Android => "an Android package",
            Self::Msix => "an MSIX package",
            Self::LooseLayout => "a loose MSIX layout",
            Self::Mac => "a macOS bundle",
            Self::Simulator => "an iOS bundle",
        }
    }

    fn refuse_ignored_flags(self, test: &DeviceTestArguments) -> Result<(), RemoteError> {
        let is_android = self == Self::Android;
        let has_variables = matches!(self, Self::Executable | Self::Mac | Self::Simulator);
        let has_devices = is_android || self == Self::Simulator;
        // Each flag, whether it is given, and whether this platform heeds it.
        let flags = [
            ("--ssh", test.ssh.is_some(), self == Self::Executable),
            ("--package", test.package.is_some(), is_android),
            ("--activity", test.activity.is_some(), is_android),
            ("--app-port", test.app_port.is_some(), is_android),
            ("--device", test.device.is_some(), has_devices),
            (
                "--certificate",
                test.certificate.is_some(),
                self == Self::Msix,
            ),
            ("--input-data", test.input_data.is_some(), has_variables),
            ("--filter", test.filter.is_some(), !is_android),
            ("an argument", !test.arguments.is_empty(), !is_android),
        ];
        for (flag, is_given, is_heeded) in flags {
            if is_given && !is_heeded {
                let platform = self.name();
                return Err(RemoteError::IgnoredFlag { flag, platform });
            }
        }
        Ok(())
    }
}

fn needs_wine(app: &Path) -> bool {
    let mut start = [0; 2];
    // A pipe would lose what is read of it.
    let is_read =
        app.is_file() && File::open(app).is_ok_and(|mut it| it.read_exact(&mut start).is_ok());
    !cfg!(windows) && is_read && start == *b"MZ" && !kernel_runs_windows_programs()
}

/// As it does under WSL.
fn kernel_runs_windows_programs() -> bool {
    let formats = fs::read_dir("/proc/sys/fs/binfmt_misc")
        .into_iter()
        .flatten();
    let mut texts = formats.filter_map(|entry| fs::read_to_string(entry.ok()?.path()).ok());
    texts.any(|text| text.starts_with("enabled") && text.contains("magic 4d5a"))
}
