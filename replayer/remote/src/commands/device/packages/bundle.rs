//! A bundle for macOS or iOS: a folder, whose `Info.plist` is XML or binary.

use std::path::{Path, PathBuf};

use super::{checked_name, unreadable};
use crate::commands::error::RemoteError;

const KIND: &str = "a macOS or iOS bundle";

pub(crate) struct Bundle {
    pub(crate) identifier: String,
    /// Its path within the bundle.
    pub(crate) executable: PathBuf,
}

pub(crate) fn read_mac(bundle: &Path) -> Result<Bundle, RemoteError> {
    read(bundle, "Contents/Info.plist", "Contents/MacOS")
}

pub(crate) fn read_ios(bundle: &Path) -> Result<Bundle, RemoteError> {
    read(bundle, "Info.plist", "")
}

fn read(bundle: &Path, info_file: &str, programs: &str) -> Result<Bundle, RemoteError> {
    let invalid = |reason: String| unreadable(bundle, KIND, reason);
    let info = plist::Value::from_file(bundle.join(info_file));
    let info = info.map_err(|error| invalid(format!("{info_file}: {error}")))?;
    let text = |key: &str| {
        let value = info.as_dictionary().and_then(|it| it.get(key)?.as_string());
        value.ok_or_else(|| invalid(format!("{info_file} has no {key}")))
    };
    let identifier = text("CFBundleIdentifier")?.to_owned();
    let name = text("CFBundleExecutable")?;
    let executable = Path::new(programs).join(name);
    if name.contains(['/', '\\']) || !is_executable(&bundle.join(&executable)) {
        return Err(invalid(format!("it has no executable {name:?}")));
    }
    Ok(Bundle {
        identifier: checked_name("a bundle", identifier, ".-_")?,
        executable,
    })
}

fn is_executable(path: &Path) -> bool {
    let Ok(found) = path.metadata() else {
        return false;
    };
    #[cfg(unix)]
    if std::os::unix::fs::PermissionsExt::mode(&found.permissions()) & 0o111 == 0 {
        return false;
    }
    found.is_file()
}
