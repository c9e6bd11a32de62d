//! Which baselines an update of a record writes, and whether two versions of them agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use dacapo_format::{Datum, EntryKind, Interaction, Reader, png};
use dacapo_protocol::{Failure, codes};
use dacapo_store::parts::{Library, included_by};
use dacapo_store::{NewBaselines, answers, baselines};
use dacapo_target::diff;
use similar::ChangeTag;

use crate::suite::workspace::Test;

/// So many changed lines of a baseline are shown.
const SHOWN_LINES: usize = 40;

pub(super) struct BaselineSet {
    /// The test's `OutputRef`.
    folder: PathBuf,
    /// What the name of each file starts with.
    stem: String,
    /// By the name of each picture's file, the least tolerance that a checkpoint has for it.
    pictures: BTreeMap<String, f64>,
}

impl BaselineSet {
    /// The record names them. Listing `OutputRef` for each of thousands of tests would be slow.
    pub(super) fn of(test: &Test, record: &Path) -> Self {
        let mut pictures = BTreeMap::new();
        for step in steps_of(test, record) {
            let arguments = step.arguments();
            if step.kind() == EntryKind::CheckPicture
                && let Some(name) = arguments.first().and_then(Datum::text)
                && !name.contains(std::path::is_separator)
            {
                let given = arguments.get(1).and_then(|it| it.to_string().parse().ok());
                let tolerance: f64 = given.unwrap_or(0.0);
                let file = format!("{}.{name}.png", test.stem());
                let least = pictures.entry(file).or_insert(tolerance);
                *least = tolerance.min(*least);
            }
        }
        Self {
            folder: test.baseline_folder(),
            stem: test.stem(),
            pictures,
        }
    }

    /// The file for the picture that a checkpoint has this name for.
    pub(super) fn picture(&self, name: &str) -> Option<PathBuf> {
        let file = format!("{}.{name}.png", self.stem);
        self.pictures
            .contains_key(&file)
            .then(|| self.folder.join(file))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let effects = format!("{}.effects", self.stem);
        let names = self.pictures.keys().cloned().chain([effects]);
        names.map(|name| self.folder.join(name))
    }

    /// Why a later run would have failed with the first one's baselines, if it would have.
    pub(super) fn disagreement(
        &self,
        first: &NewBaselines,
        later: &NewBaselines,
    ) -> Option<Failure> {
        let paths: BTreeSet<&Path> = first.paths().chain(later.paths()).collect();
        // A real server need not answer twice alike.
        for path in paths.into_iter().filter(|path| !answers::is_answers(path)) {
            let one = bytes_after(first, path);
            let other = bytes_after(later, path);
            if one == other || self.is_within_tolerance(path, &one, &other) {
                continue;
            }
            let cause = "two runs of the test give different baselines";
            let advice = "Make the test steady: mask what varies, or fix its source.";
            let mut note = format!("they differ in {}", path.display());
            if baselines::is_effects(path) {
                let text = String::from_utf8_lossy;
                for line in changed_lines(&text(&one), &text(&other)) {
                    note += &format!("\n{line}");
                }
            }
            return Some(Failure::new(codes::DIFFERENT, cause, advice).noting(note));
        }
        None
    }

    pub(super) fn is_within_tolerance(&self, path: &Path, one: &[u8], other: &[u8]) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(tolerance) = self.pictures.get(&*name)
            && let Ok(one) = png::decode(one)
            && let Ok(other) = png::decode(other)
            && let Some(difference) = one.difference(&other)
        {
            return difference.percent <= *tolerance;
        }
        false
    }
}

/// With those of its parts. A record that cannot be read gets its error from the replay.
fn steps_of(test: &Test, record: &Path) -> Box<dyn Iterator<Item = Interaction>> {
    if included_by(record).is_empty() {
        let steps = Reader::open(record).into_iter().flatten();
        return Box::new(steps.map_while(Result::ok));
    }
    let whole = Library::new(&test.input_folder()).read(record);
    Box::new(whole.into_iter().flat_map(|it| it.steps().to_vec()))
}

/// What a file would hold if an offer were taken.
pub(super) fn bytes_after(offer: &NewBaselines, path: &Path) -> Vec<u8> {
    match offer.bytes(path) {
        Some(bytes) => bytes.to_vec(),
        None => fs::read(path).unwrap_or_default(),
    }
}

/// The lines that have gone or come, each below the heading of its interaction.
pub(super) fn changed_lines(old: &str, new: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut unshown_heading = None;
    let old: Vec<&str> = old.split_inclusive('\n').collect();
    let new: Vec<&str> = new.split_inclusive('\n').collect();
    let operations = diff::of(&old, &new);
    for change in operations.iter().flat_map(|it| it.iter_changes(&old, &new)) {
        let line = change.value().trim_end();
        let is_equal = change.tag() == ChangeTag::Equal;
        if line.starts_with(['[', '(']) {
            unshown_heading = is_equal.then_some(line);
        }
        if !is_equal && !line.is_empty() {
            lines.extend(unshown_heading.take().map(|heading| format!("  {heading}")));
            lines.push(format!("{} {line}", change.tag()));
        }
    }
    if lines.len() > SHOWN_LINES {
        let more = lines.len() - SHOWN_LINES;
        lines.truncate(SHOWN_LINES);
        lines.push(format!("and {more} more lines"));
    }
    lines
}
