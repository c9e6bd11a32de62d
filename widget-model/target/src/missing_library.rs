//! The system's libraries that a target's windows load at run time, and the error if one is missing.

/// The Debian packages, by the part of a file's name before `.so`.
const PACKAGES: [(&str, &str); 13] = [
    ("libX11", "libx11-6"),
    ("libX11-xcb", "libx11-xcb1"),
    ("libXau", "libxau6"),
    ("libXcursor", "libxcursor1"),
    ("libXdmcp", "libxdmcp6"),
    ("libXext", "libxext6"),
    ("libXfixes", "libxfixes3"),
    ("libXi", "libxi6"),
    ("libXrender", "libxrender1"),
    ("libwayland-client", "libwayland-client0"),
    ("libxcb", "libxcb1"),
    ("libxkbcommon", "libxkbcommon0"),
    ("libxkbcommon-x11", "libxkbcommon-x11-0"),
];

/// What winit says where it gives no file's name, and the file that it means.
const NAMELESS_ERRORS: [(&str, &str); 3] = [
    ("XKBNotFound", "libxkbcommon.so"),
    ("NoWaylandLib", "libwayland-client.so"),
    (
        "wayland library could not be loaded",
        "libwayland-client.so",
    ),
];

/// A library that is not installed, is damaged, or lacks one that it needs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the library {file} cannot be loaded")]
pub struct MissingLibrary {
    file: String,
}

impl MissingLibrary {
    /// The library that an error from the start of an event loop complains of, if any.
    pub fn named_in(error: &str) -> Option<Self> {
        let is_separator = |it: char| !it.is_ascii_alphanumeric() && !"-_.+".contains(it);
        // The loader names the file that it failed on first, even if another asked for that one.
        let mut words = error.split(is_separator);
        let named = words.find(|word| word.starts_with("lib") && word.contains(".so"));
        let mut nameless = NAMELESS_ERRORS.into_iter();
        let meant = nameless.find(|(words, _)| error.contains(words));
        let file = named.or(meant.map(|(_, file)| file))?;
        Some(Self {
            file: file.trim_end_matches('.').to_owned(),
        })
    }

    /// What to do about it.
    pub fn advice(&self) -> String {
        let stem = self.file.split(".so").next();
        let mut packages = PACKAGES.into_iter();
        let remedy = match packages.find(|(library, _)| Some(*library) == stem) {
            Some((_, package)) => format!("Install it: on Debian, the package is {package}."),
            None => "Install it.".to_owned(),
        };
        format!("{remedy} A replay needs none with --headless.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file_in(error: &str) -> Option<String> {
        MissingLibrary::named_in(error).map(|library| library.file)
    }

    #[test]
    fn the_first_file_that_an_error_names_is_the_missing_one() {
        let error = "failed (/opt/lib/libXrender.so.1: file too short); failed (libXcursor.so: no)";
        assert_eq!(file_in(error).unwrap(), "libXrender.so.1");
        let error = "Could not load compose module from libxkbcommon.so.";
        assert_eq!(file_in(error).unwrap(), "libxkbcommon.so");
        assert_eq!(file_in("at /usr/lib/library.rs: XOpenDisplayFailed"), None);
    }
}
