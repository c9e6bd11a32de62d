//! A path as a line has it: below the application, and with no final slash.

use dacapo_target::{APPLICATION, NodePath, ROOT};

/// The application itself.
const HERE: &str = ".";
/// What starts a path that is taken letter for letter. No capture writes one that needs it.
const VERBATIM: &str = "%%";
/// Besides `%2F` and `%25`, which a path keeps. With these, no name needs quotes of its own.
const ESCAPES: [(&str, &str); 3] = [("%20", " "), ("%22", "\""), ("%27", "'")];

pub(super) fn application() -> NodePath {
    NodePath::from_names([ROOT, APPLICATION])
}

/// The path that a word means. One that starts with the root's name is whole.
pub(super) fn parse_path(word: &str) -> NodePath {
    if let Some(verbatim) = word.strip_prefix(VERBATIM) {
        return verbatim.into();
    }
    if word == HERE {
        return application();
    }
    let mut names = word.strip_prefix('/').unwrap_or(word).to_owned();
    for (escape, character) in ESCAPES {
        names = names.replace(escape, character);
    }
    let is_whole = names.split('/').next() == Some(ROOT);
    let path = NodePath::from(names).normalised();
    if is_whole {
        path
    } else {
        application().join(&path)
    }
}

/// The shortest word that means just this path, before it is quoted.
pub fn spell_path(path: &NodePath) -> String {
    if *path == application() {
        return HERE.to_owned();
    }
    let whole = path.as_str();
    let below = whole.strip_prefix(application().as_str());
    for names in below.into_iter().chain([whole]) {
        let word = names.strip_suffix('/').unwrap_or(names).replace('"', "%22");
        if parse_path(&word) == *path {
            return word;
        }
    }
    format!("{VERBATIM}{whole}")
}
