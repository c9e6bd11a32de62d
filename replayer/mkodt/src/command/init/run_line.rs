//! Finding the line that runs an iced application, which `dacapo_iced::attach` must go into.
//!
//! It is only shown. The call may span many lines, and a user's source is not ours to rewrite.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

const CHANGE: &str = "Change `app.run()` to `dacapo_iced::attach(app).run()`";
const SHORTHAND: &str = "iced::run(";
const CHANGE_OF_SHORTHAND: &str = "Change `iced::run(update, view)` to \
    `dacapo_iced::attach(iced::application(Default::default, update, view)).run()`";

/// Whole lines that say what to change in a package. None if that has been done.
pub(super) fn advice(package: &Path) -> String {
    let sources = sources(package);
    let is_attached = |(_, text): &(_, String)| find(text, "dacapo_iced::attach", 0).is_some();
    if sources.iter().any(is_attached) {
        return String::new();
    }
    for (path, text) in &sources {
        let starts = ["application(", "daemon("].map(|call| find(text, call, 0));
        let start = starts.into_iter().flatten().map(|(index, _)| index).min();
        let of_builder = start.and_then(|start| Some((CHANGE, find(text, ".run()", start)?)));
        let of_shorthand = || Some((CHANGE_OF_SHORTHAND, find(text, SHORTHAND, 0)?));
        if let Some((change, (index, line))) = of_builder.or_else(of_shorthand) {
            let number = index + 1;
            return format!("{change}:\n    {}:{number}: {line}\n", path.display());
        }
    }
    format!("{CHANGE}, where `app` is the iced::application or the iced::daemon.\n")
}

/// The first line of code from `start` on that holds `part`, with its index.
fn find<'a>(text: &'a str, part: &str, start: usize) -> Option<(usize, &'a str)> {
    let mut lines = text.lines().map(str::trim).enumerate().skip(start);
    lines.find(|(_, line)| line.contains(part) && !line.starts_with("//"))
}

/// The files of Rust that a package's programs may be made of, each with its text.
fn sources(package: &Path) -> Vec<(PathBuf, String)> {
    let is_other = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_aside = ["target", "examples", "tests", "benches"].contains(&&*name);
        is_aside || name.starts_with('.') || entry.path().join("Cargo.toml").exists()
    };
    let walk = WalkDir::new(package).min_depth(1).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| !is_other(entry));
    let paths = entries.flatten().map(DirEntry::into_path);
    let rust = paths.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    rust.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?)))
        .collect()
}
