//! Which records include which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use dacapo_format::steps::is_steps_file;
use dacapo_format::{Interaction, Reader, events};

use super::library::{Library, without_suffix};

/// The parts that a record includes itself, in order. Damage is left for its replay to report.
pub fn included_by(record: &Path) -> Vec<String> {
    let mut names = Vec::new();
    // A pipe can be read only once.
    if record.is_file()
        && (is_steps_file(record) || holds_event(record).unwrap_or(false))
        && let Ok(mut reader) = Reader::open(record)
    {
        let mut entry = Interaction::default();
        while reader.read_into(&mut entry).unwrap_or(false) {
            names.extend(
                entry
                    .included_part()
                    .map(|it| without_suffix(it).to_owned()),
            );
        }
    }
    names
}

/// Whether the bytes of a binary record hold the event's name. This is far quicker than decoding them.
fn holds_event(record: &Path) -> io::Result<bool> {
    holds(BufReader::new(File::open(record)?), events::INCLUDE)
}

/// The word's first letter must not come again in it.
fn holds(mut bytes: impl BufRead, word: &str) -> io::Result<bool> {
    let (first, rest) = word.as_bytes().split_at(1);
    'places: while bytes.skip_until(first[0])? > 0 {
        for letter in rest {
            if bytes.fill_buf()?.first() != Some(letter) {
                continue 'places;
            }
            bytes.consume(1);
        }
        return Ok(true);
    }
    Ok(false)
}

/// The steps that a replay of a record makes, as far as they can be read.
///
/// Damage is left for that replay to report, and a record whose parts are unusable has its own entries.
pub fn steps_of(record: &Path) -> Box<dyn Iterator<Item = Interaction>> {
    if !included_by(record).is_empty()
        && let Some(scenario) = record.parent()
        && let Ok(whole) = Library::around(scenario).read(record)
    {
        return Box::new(whole.into_steps().into_iter());
    }
    let entries = Reader::open(record).into_iter().flatten();
    Box::new(entries.map_while(Result::ok))
}

/// For each part in an `InputData`, the records there that include it.
#[derive(Debug, Default)]
pub struct Users(BTreeMap<String, BTreeSet<String>>);

impl Users {
    /// Reads every record in the folder.
    pub fn in_folder(folder: &Path) -> Self {
        let library = Library::new(folder);
        let mut users = Self::default();
        for name in library.names() {
            for part in included_by(&library.record_of(&name)) {
                users.0.entry(part).or_default().insert(name.clone());
            }
        }
        users
    }

    /// The names of all that are included, in order.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The names of those that include a part, by themselves or through others.
    pub fn of(&self, part: &str) -> BTreeSet<&str> {
        let mut found = BTreeSet::new();
        let mut unvisited = vec![part];
        while let Some(name) = unvisited.pop() {
            for user in self.0.get(name).into_iter().flatten() {
                if found.insert(user.as_str()) {
                    unvisited.push(user);
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_name_counts_wherever_the_buffer_ends() {
        let name = events::INCLUDE;
        assert!(!name[1..].contains(&name[..1]));
        for capacity in 1..8 {
            let has_name = |text: &str| {
                holds(BufReader::with_capacity(capacity, text.as_bytes()), name).unwrap()
            };
            assert!(has_name(&format!("a {}{name} b", &name[..3])));
            assert!(!has_name(&format!("a {0} b {0}", &name[..name.len() - 1])));
        }
    }
}
