//! The list of the files that one transaction changed. Their old versions lie beside it.
//!
//! ```text
//! dacapo change, format 1: a capture of Draw
//! 0 412-5d1c0e8a9b3f7a21 530-0b7e44c1d2a9f680 rename T.tst/FunctionTests/OutputRef/Draw.effects
//! ```
//!
//! A line has a number, the file's old and new fingerprints (`-` for no file), how it is replaced,
//! and its path. That starts at the home, so that a workspace can be moved or copied.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::disk::{at, optional};
use super::fingerprint::Fingerprint;

pub(super) const MANIFEST_FILE: &str = "change";
const HEADER: &str = "dacapo change, format 1: ";
const NO_FILE: &str = "-";
/// A kept file has so many characters of the end of its name, which may be as long as any can be.
const LONGEST_KEPT_NAME: usize = 50;

#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub(super) description: String,
    pub(super) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) number: usize,
    pub(super) old: Option<Fingerprint>,
    pub(super) new: Option<Fingerprint>,
    /// From the home or, if it lies outside, absolute.
    pub(super) path: PathBuf,
}

impl Entry {
    /// The file's old version, if the manifest is in `folder`.
    pub(super) fn kept_in(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}-{}", self.number, kept_name(&self.path)))
    }

    fn parse(line: &str) -> Option<Self> {
        let fields: Vec<&str> = line.splitn(5, ' ').collect();
        let [number, old, new, _method, path] = fields[..] else {
            return None;
        };
        let fingerprint = |text| match text {
            NO_FILE => Some(None),
            _ => Fingerprint::parse(text).map(Some),
        };
        Some(Self {
            number: number.parse().ok()?,
            old: fingerprint(old)?,
            new: fingerprint(new)?,
            path: unescape(path)?,
        })
    }
}

impl Manifest {
    /// The one in a folder. `None` if there is none.
    pub(super) fn read(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(MANIFEST_FILE);
        let Some(text) = optional(fs::read_to_string(&path)).map_err(at(&path))? else {
            return Ok(None);
        };
        // The manifest of a single rename is not waited for, so a power cut may leave it blank.
        if text.trim_matches('\0').is_empty() {
            return Ok(Some(Self::default()));
        }
        let reason = "it is damaged, or a newer dacapo wrote it";
        let damaged = || at(&path)(io::Error::new(ErrorKind::InvalidData, reason));
        Self::parse(&text).map(Some).ok_or_else(damaged)
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        Some(Self {
            description: lines.next()?.strip_prefix(HEADER)?.to_owned(),
            entries: lines.map(Entry::parse).collect::<Option<_>>()?,
        })
    }

    pub(super) fn text(&self) -> String {
        let spelt = |it: Option<Fingerprint>| it.map_or(NO_FILE.to_owned(), |it| it.to_string());
        let description = self.description.replace(char::is_control, " ");
        let mut text = format!("{HEADER}{description}\n");
        for entry in &self.entries {
            text += &format!(
                "{} {} {} rename {}\n",
                entry.number,
                spelt(entry.old),
                spelt(entry.new),
                escape(&entry.path)
            );
        }
        text
    }
}

/// The end of a file's name, to which a copy of it can add a few characters.
pub(super) fn kept_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let excess = name.chars().count().saturating_sub(LONGEST_KEPT_NAME);
    name.chars().skip(excess).collect()
}

/// Any path as one line of ASCII.
pub(super) fn escape(path: &Path) -> String {
    let mut text = String::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        if byte.is_ascii_graphic() && byte != b'%' {
            text.push(byte.into());
        } else {
            text += &format!("%{byte:02X}");
        }
    }
    text
}

pub(super) fn unescape(text: &str) -> Option<PathBuf> {
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    #[cfg(unix)]
    let name: OsString = std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    let name: OsString = String::from_utf8(bytes).ok()?.into();
    Some(name.into())
}
