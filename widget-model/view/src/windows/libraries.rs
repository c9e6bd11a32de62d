//! The system's libraries that windows need. They are loaded at run time, so one may be missing.

/// A library, and the Debian package that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library {
    /// The name of its file.
    pub file: &'static str,
    /// The name of the package.
    pub package: &'static str,
}

/// Each with the words by which winit and its crates tell that they could not load it.
const LIBRARIES: [(&str, &str, &str); 9] = [
    ("libX11.so", "libX11.so.6", "libx11-6"),
    ("libX11-xcb.so", "libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so", "libXcursor.so.1", "libxcursor1"),
    ("libXi.so", "libXi.so.6", "libxi6"),
    ("libxcb.so", "libxcb.so.1", "libxcb1"),
    (
        "libxkbcommon-x11.so",
        "libxkbcommon-x11.so.0",
        "libxkbcommon-x11-0",
    ),
    ("libxkbcommon.so", "libxkbcommon.so.0", "libxkbcommon0"),
    ("XKBNotFound", "libxkbcommon.so.0", "libxkbcommon0"),
    (
        "NoWaylandLib",
        "libwayland-client.so.0",
        "libwayland-client0",
    ),
];

/// The library that a panic at the start of the event loop complains of, if any.
pub(super) fn named_in(message: &str) -> Option<Library> {
    let mut libraries = LIBRARIES.into_iter();
    let (_, file, package) = libraries.find(|(words, ..)| message.contains(words))?;
    Some(Library { file, package })
}
