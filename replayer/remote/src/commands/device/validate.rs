//! The checks that are made before anything is started or written.

use std::fs;
use std::path::Path;

use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::{RemoteError, cannot};

const MSIX: &str = "an MSIX package";
/// What DeviceRunners installs and we cannot, with the endings of its file names in lower case.
const PACKAGES: [(&str, &[&str]); 4] = [
    (MSIX, &[".msix", ".msixbundle", ".appx", "appxmanifest.xml"]),
    ("an Android package", &[".apk", ".aab"]),
    ("a macOS or iOS bundle", &[".app"]),
    ("an iOS package", &[".ipa"]),
];

/// That the application is a plain file, and that all that goes with it is there.
pub(super) fn validate(test: &DeviceTestArguments) -> Result<(), RemoteError> {
    let not_executable = |kind| RemoteError::NotExecutable {
        path: test.app.clone(),
        kind,
    };
    if let Some(kind) = package_kind(&test.app) {
        return Err(not_executable(kind));
    }
    let metadata = fs::metadata(&test.app).map_err(cannot("read", &test.app))?;
    if metadata.is_dir() {
        return Err(not_executable("a folder"));
    }

    if let Some(folder) = &test.input_data {
        fs::read_dir(folder).map_err(cannot("read", folder))?;
    }
    for path in test.copy.iter().chain(&test.ssh_config) {
        fs::metadata(path).map_err(cannot("read", path))?;
    }
    Ok(())
}

fn package_kind(app: &Path) -> Option<&'static str> {
    let is_unpacked_msix = app.join("AppxManifest.xml").exists();
    if is_unpacked_msix {
        return Some(MSIX);
    }
    let name = app.file_name()?.to_string_lossy().to_lowercase();
    for (kind, endings) in PACKAGES {
        if endings.iter().any(|ending| name.ends_with(ending)) {
            return Some(kind);
        }
    }
    None
}
