//! The names and the baselines of a part's pictures.
//!
//! The picture `Shot` of the part `SignIn` is `SignIn@Shot` in a scenario. Its baseline is the
//! part's `SignIn.Shot.png`, unless the scenario has a `<Name>.SignIn@Shot.png` of its own.

use std::path::{Path, PathBuf};

use dacapo_format::{Datum, EntryKind, Interaction};

/// Not the `:` of an ID, which Windows allows in no file's name.
const SEPARATOR: char = '@';

/// The name that a picture checkpoint gives its picture.
pub fn picture_name(step: &Interaction) -> Option<&str> {
    if step.kind() != EntryKind::CheckPicture {
        return None;
    }
    step.arguments().first().and_then(Datum::text)
}

pub(super) fn name_within(name: &str, label: &str) -> String {
    format!("{label}{SEPARATOR}{name}")
}

pub(super) fn name_picture_within(step: &mut Interaction, label: &str) {
    if let Some(name) = picture_name(step).map(|name| name_within(name, label)) {
        let index = step.data.len() - step.arguments().len();
        step.data[index] = name.as_str().into();
    }
}

/// The file that a picture has beside an effects baseline.
pub fn picture_beside(effects: &Path, name: &str) -> PathBuf {
    effects.with_extension(format!("{name}.png"))
}

/// The file to compare a picture with: the scenario's `own`, or else the nearest part's.
pub fn picture_baseline(own: &Path, name: &str) -> PathBuf {
    let mut files = vec![own.to_owned()];
    files.extend(files_of_parts(own, name));
    let found = files.into_iter().find(|file| file.exists());
    found.unwrap_or_else(|| own.to_owned())
}

/// The files beside `own` that parts may have for a picture, the outermost part's first.
pub(super) fn files_of_parts(own: &Path, name: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut rest = name;
    while let Some((label, inner)) = rest.split_once(SEPARATOR) {
        let (part, _) = label.split_once('#').unwrap_or((label, ""));
        files.push(own.with_file_name(format!("{part}.{inner}.png")));
        rest = inner;
    }
    files
}
