//! Finding parts by their names, and reading each of them once.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_format::steps::{Cells, StepsFile};
use dacapo_format::{Id, Interaction, ReadError, Reader};
use foldhash::HashMap;

use super::error::PartError;
use super::expanded::Expanded;
use crate::layout::{record_in, scenario_name};
use crate::records::open_for_replay;

/// A few parts that each include the next many times would else fill the memory.
const MOST_STEPS: usize = 1_000_000;
const MOST_DEPTH: usize = 64;
/// A name is offered for a mistyped one that is at most so many slips from it.
const MOST_SLIPS: usize = 3;

/// An entry of a record, with the line that it has in a text.
type Entry = (Interaction, Option<usize>);

/// The parts in one `InputData`.
pub struct Library {
    folder: PathBuf,
    open: fn(&Path) -> Result<Reader<File>, ReadError>,
    read: HashMap<String, Arc<Expanded>>,
    /// Those that are being read, the outermost first.
    reading: Vec<String>,
}

impl Library {
    /// Its records are read as they are written.
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            open: |path| Reader::open(path),
            read: HashMap::default(),
            reading: Vec::new(),
        }
    }

    /// That of the scenario in this `.rec` folder.
    pub fn around(scenario: &Path) -> Self {
        Self::new(scenario.parent().unwrap_or(scenario))
    }

    /// Its records get the cells of the present row of data.
    #[must_use]
    pub fn for_replay(mut self) -> Self {
        self.open = open_for_replay;
        self
    }

    /// The file that a part of this name has, or would have.
    pub fn record_of(&self, name: &str) -> PathBuf {
        record_in(&self.folder.join(format!("{name}.rec")))
    }

    /// Takes `part` in the place of whatever is on disk under this name.
    pub fn insert(&mut self, name: &str, part: Arc<Expanded>) {
        self.read.insert(name.to_owned(), part);
    }

    /// A record, which may lie anywhere, with these parts.
    pub fn read(&mut self, record: &Path) -> Result<Expanded, PartError> {
        let unreadable = |error| PartError::Record(record.to_owned(), error);
        let mut reader = (self.open)(record).map_err(unreadable)?;
        let mut entries = Vec::new();
        while let Some(entry) = reader.next() {
            entries.push((entry.map_err(unreadable)?, reader.line()));
        }
        self.expand_lines(record, entries)
    }

    /// The same, for entries that are not in their file yet.
    pub fn expand(
        &mut self,
        record: &Path,
        entries: &[Interaction],
    ) -> Result<Expanded, PartError> {
        let entries = entries.iter().map(|entry| (entry.clone(), None));
        self.expand_lines(record, entries.collect())
    }

    /// What a record is that so far only includes this part.
    pub fn starting_with(&mut self, record: &Path, name: &str) -> Result<Expanded, PartError> {
        let name = without_suffix(name);
        let part = self.part(name, "")?;
        let mut whole = Expanded::new(record);
        whole.push_part(include_line(name), name, part);
        Ok(whole)
    }

    fn expand_lines(&mut self, record: &Path, entries: Vec<Entry>) -> Result<Expanded, PartError> {
        let mut whole = Expanded::new(record);
        let mut included = 0;
        for (entry, line) in entries {
            let Some(name) = entry.included_part() else {
                whole.push_step(entry, line);
                continue;
            };
            let name = without_suffix(name).to_owned();
            let place = match line {
                Some(line) => format!("{}:{line}: ", record.display()),
                None => format!("{}, {}: ", record.display(), entry.id),
            };
            let part = self.part(&name, &place)?;
            included += part.steps().len();
            if included > MOST_STEPS {
                return Err(too_large(&place));
            }
            whole.push_part(entry, &name, part);
        }
        Ok(whole)
    }

    fn part(&mut self, name: &str, place: &str) -> Result<Arc<Expanded>, PartError> {
        if let Some(part) = self.read.get(name) {
            return Ok(part.clone());
        }
        let record = self.find(name, place)?;
        if let Some(first) = self.reading.iter().position(|it| it == name) {
            let mut names = self.reading[first..].to_vec();
            names.push(name.to_owned());
            let place = place.to_owned();
            return Err(PartError::Circle { place, names });
        }
        if self.reading.len() >= MOST_DEPTH {
            return Err(too_large(place));
        }

        self.reading.push(name.to_owned());
        let part = self.read(&record);
        self.reading.pop();
        let part = Arc::new(part?);
        if part.steps().is_empty() {
            return Err(PartError::Empty {
                place: place.to_owned(),
                name: name.to_owned(),
            });
        }
        self.insert(name, part.clone());
        Ok(part)
    }

    fn find(&self, name: &str, place: &str) -> Result<PathBuf, PartError> {
        Self::verify_name(name, place)?;
        let record = self.record_of(name);
        if record.exists() {
            return Ok(record);
        }
        let nearest = self.nearest(name);
        Err(PartError::Missing {
            place: place.to_owned(),
            name: name.to_owned(),
            folder: self.folder.join(format!("{name}.rec")),
            hint: nearest.map_or_else(String::new, |it| format!("; the nearest is {it:?}")),
        })
    }

    /// An error unless a part can have this name. `place` starts its message.
    pub fn verify_name(name: &str, place: &str) -> Result<(), PartError> {
        let reason = if name.is_empty() {
            "it is empty"
        } else if name.contains(['/', '\\']) {
            "it leads to another folder"
        } else if name.contains([':', '#', '@']) {
            "`:`, `#` and `@` are kept for the names of its steps"
        } else {
            return Ok(());
        };
        Err(PartError::Name {
            place: place.to_owned(),
            name: name.to_owned(),
            reason,
        })
    }

    /// The names of all that could be included, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.map(|it| scenario_name(&it.path())).collect();
        names.retain(|name| self.record_of(name).exists());
        names.sort();
        names.dedup();
        names
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let wanted = name.to_lowercase();
        let slips = |other: &str| strsim::damerau_levenshtein(&wanted, &other.to_lowercase());
        let by_slips = self.names().into_iter().map(|it| (slips(&it), it));
        let (slips, nearest) = by_slips.min()?;
        (slips <= MOST_SLIPS).then_some(nearest)
    }
}

/// The entry of an `include` as a person writes it, with no ID and no time.
pub fn include_line(name: &str) -> Interaction {
    let line = format!("include '{}'", name.replace('\'', r"'\''"));
    let file = StepsFile::parse(line.as_bytes(), Cells::Kept).unwrap_or_default();
    let entry = file.steps().next().cloned();
    // No line can hold a name with a line end, and so that one needs an ID.
    entry.unwrap_or_else(|| Interaction::include(Id::Serial(0), name))
}

/// A person may name the folder, as the shell completes it.
pub(super) fn without_suffix(name: &str) -> &str {
    let folder = name.strip_suffix('/').unwrap_or(name);
    folder.strip_suffix(".rec").unwrap_or(name)
}

fn too_large(place: &str) -> PartError {
    PartError::TooLarge {
        place: place.to_owned(),
        most: MOST_STEPS,
    }
}
