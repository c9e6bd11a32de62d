//! An APK: a zip archive, whose manifest is in Android's binary XML.

use std::path::Path;

use apk_info_axml::AXML;

use super::{unreadable, unzip};
use crate::commands::error::RemoteError;

const KIND: &str = "an Android package";

pub(crate) struct Manifest {
    pub(crate) package: String,
    /// The one that the launcher starts.
    pub(crate) activity: Option<String>,
}

pub(crate) fn read(apk: &Path) -> Result<Manifest, RemoteError> {
    let bytes = unzip(apk, "AndroidManifest.xml").map_err(|it| unreadable(apk, KIND, it))?;
    let xml = AXML::new(&mut &bytes[..], None).map_err(|it| unreadable(apk, KIND, it))?;
    let package = xml.get_attribute_value("manifest", "package", None);
    let activity = xml.get_main_activities().next().map(|name| {
        // Android takes a name with no dot for one in the package, and `am` does not.
        let dot = if name.contains('.') { "" } else { "." };
        format!("{dot}{name}")
    });
    Ok(Manifest {
        package: package.ok_or_else(|| unreadable(apk, KIND, "its manifest names no package"))?,
        activity,
    })
}
