//! The new part of one `InputData`, and all that changes there for it.

use std::cmp::Reverse;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use dacapo_format::steps::Ids;
use dacapo_format::{Interaction, Source};
use dacapo_store::parts::{Library, Sharing, Users, picture_beside, picture_name};
use dacapo_store::{
    ENV_FILE, NewBaselines, STEPS_FILE, Transaction, VERSION_FILE, answers, baselines, records,
};

use super::error::ExtractError;
use super::moving::Move;
use super::runs;
use crate::destination::unwritable;
use crate::sources::{Record, SourceError};

/// A record of the folder, as it is.
struct Scenario {
    name: String,
    record: PathBuf,
    source: Source,
    entries: Vec<Interaction>,
    occurrences: Vec<Range<usize>>,
}

/// All that is to be written. It displays as a report of that.
pub(super) struct Extraction {
    part: PathBuf,
    length: usize,
    /// The record that the part has its effects and answers from.
    model: PathBuf,
    records: Vec<(PathBuf, Vec<u8>)>,
    files: NewBaselines,
    outdated: Vec<PathBuf>,
    /// A line on each scenario that includes the part.
    lines: Vec<String>,
}

impl Extraction {
    /// `None` unless one of the scenarios with these `names` has the run. `named` is the record
    /// that the person has taken it from.
    pub(super) fn plan(
        folder: &Path,
        names: &[String],
        part: &str,
        run: &[Interaction],
        named: &Path,
    ) -> Result<Option<Self>, ExtractError> {
        let scenarios = concerned(folder, names, run)?;
        let with_run = scenarios.iter().filter(|it| !it.occurrences.is_empty());
        let Some(model) = with_run.min_by_key(|it| it.unfitness(named)) else {
            return Ok(None);
        };
        let record = folder.join(format!("{part}.rec")).join(STEPS_FILE);
        verify_free(
            folder,
            part,
            &record,
            &model.entries[model.occurrences[0].clone()],
        )?;
        let mut extraction = Self {
            part: record.clone(),
            length: run.len(),
            model: model.record.clone(),
            records: Vec::new(),
            files: NewBaselines::default(),
            outdated: Vec::new(),
            lines: Vec::new(),
        };

        let times = quickest(&scenarios);
        let mut steps = model.entries[model.occurrences[0].clone()].to_vec();
        for (step, time) in steps.iter_mut().zip(&times) {
            step.time = *time;
        }
        extraction.add_record(&record, &Source::default(), &mut steps)?;
        let mut old_parts = Library::new(folder);
        let mut new_parts = Library::new(folder);
        let new_part = new_parts.expand(&record, &steps)?;
        new_parts.insert(part, Arc::new(new_part));

        let mut moves = Vec::new();
        for scenario in &scenarios {
            let duration = runs::duration(&times);
            let mut entries =
                runs::replaced(&scenario.entries, &scenario.occurrences, part, duration);
            if !scenario.occurrences.is_empty() {
                extraction.add_record(&scenario.record, &scenario.source, &mut entries)?;
            }
            let new = new_parts.expand(&scenario.record, &entries)?;
            new_parts.insert(&scenario.name, Arc::new(new.clone()));
            let old = old_parts.read(&scenario.record)?;
            moves.push(Move { old, new });
        }
        extraction.move_files(&moves)?;
        for scenario in scenarios.iter().filter(|it| !it.occurrences.is_empty()) {
            extraction.lines.push(extraction.line_on(scenario, part));
        }
        Ok(Some(extraction))
    }

    /// Hand-written lines may get other IDs as others go, and `entries` are given those.
    fn add_record(
        &mut self,
        record: &Path,
        source: &Source,
        entries: &mut [Interaction],
    ) -> Result<(), ExtractError> {
        let layout = records::read_layout(record);
        let layout = layout.map_err(|error| SourceError::Read(record.to_owned(), error))?;
        let encoded = records::encode(record, layout.as_ref(), source, entries, Ids::Renewed);
        let encoded = encoded.map_err(unwritable(record))?;
        for entry in entries {
            encoded.renamed.follow(&mut entry.id);
        }
        self.records.push((record.to_owned(), encoded.bytes));
        Ok(())
    }

    /// A part comes before those that include it, so each finds its parts' new files.
    fn move_files(&mut self, moves: &[Move]) -> Result<(), ExtractError> {
        let mut sharing = Sharing::default();
        sharing.open.insert(self.part.clone());
        for model in moves.iter().filter(|it| it.old.record() == self.model) {
            model.divide(&mut sharing, &mut NewBaselines::default())?;
        }
        for scenario in moves {
            let mut files = NewBaselines::default();
            scenario.divide(&mut sharing, &mut files)?;
            sharing.pending.extend(&files);
            let outdated = scenario.outdated_pictures().into_iter();
            self.outdated.extend(outdated.filter(|it| !it.is_symlink()));
        }
        self.files = sharing.pending;
        Ok(())
    }

    fn line_on(&self, scenario: &Scenario, part: &str) -> String {
        let mut line = format!("{} includes it", scenario.name);
        if scenario.occurrences.len() > 1 {
            line += &format!(" {} times", scenario.occurrences.len());
        }
        let own = self.files.effects(&baselines::path_of(&scenario.record));
        let blocks = own.unwrap_or_default().blocks;
        match blocks.iter().filter(|it| it.id.is_within(part)).count() {
            0 => line,
            count => format!("{line}, with effects of its own for {count} step(s)"),
        }
    }

    pub(super) fn stage(&self, transaction: &mut Transaction<'_>) -> io::Result<()> {
        for (record, bytes) in &self.records {
            transaction.write(record, bytes)?;
        }
        self.files.stage(transaction)?;
        for picture in &self.outdated {
            transaction.remove(picture)?;
        }
        // With these the part can be played by itself, as the model was.
        for entry in self
            .model
            .parent()
            .into_iter()
            .flat_map(Path::read_dir)
            .flatten()
        {
            let file = entry?.path();
            let is_settings = file.extension().is_some_and(|it| it == "CATSettings");
            if is_settings || file.ends_with(ENV_FILE) || file.ends_with(VERSION_FILE) {
                let name = file.file_name().unwrap_or_default();
                transaction.copy(&file, &self.part.with_file_name(name))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Extraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, of {} step(s).", self.part.display(), self.length)?;
        self.lines
            .iter()
            .try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl Scenario {
    /// It is least for the one that can tell most of what the part does.
    fn unfitness(&self, named: &Path) -> [bool; 3] {
        let has_baseline = baselines::path_of(&self.record).exists();
        let starts_with_run = self.occurrences[0].start == 0;
        [!has_baseline, !starts_with_run, self.record != named]
    }
}

/// Those of `names` that have the run, and all that include those. Parts come before their users.
fn concerned(
    folder: &Path,
    names: &[String],
    run: &[Interaction],
) -> Result<Vec<Scenario>, ExtractError> {
    let library = Library::new(folder);
    let read = |name: &str| {
        let record = library.record_of(name);
        let reader = Record::open(&record)?;
        Ok::<_, SourceError>(Scenario {
            name: name.to_owned(),
            source: reader.source().clone(),
            entries: reader.collect::<Result<_, _>>()?,
            occurrences: Vec::new(),
            record,
        })
    };
    let mut scenarios = Vec::new();
    for name in names {
        let mut scenario = read(name)?;
        scenario.occurrences = runs::occurrences(&scenario.entries, run);
        if !scenario.occurrences.is_empty() {
            scenarios.push(scenario);
        }
    }

    let users = Users::in_folder(folder);
    let outer: Vec<&str> = scenarios.iter().flat_map(|it| users.of(&it.name)).collect();
    for name in outer {
        if !scenarios.iter().any(|it| it.name == name) {
            scenarios.push(read(name)?);
        }
    }
    // Whoever includes a user of a part is a user of that part too.
    scenarios.sort_by_cached_key(|it| (Reverse(users.of(&it.name).len()), it.name.clone()));
    Ok(scenarios)
}

/// The times of the occurrence that takes least, for which every other has room.
fn quickest(scenarios: &[Scenario]) -> Vec<Option<u64>> {
    let all = scenarios.iter().flat_map(|scenario| {
        let occurrences = scenario.occurrences.iter();
        occurrences.map(|range| runs::times(&scenario.entries, range))
    });
    let quickest = all.min_by_key(|times| runs::duration(times));
    quickest.unwrap_or_default()
}

/// What is left of an earlier scenario of that name would be taken for the part's.
fn verify_free(
    folder: &Path,
    part: &str,
    record: &Path,
    steps: &[Interaction],
) -> Result<(), ExtractError> {
    let mut files = vec![
        Library::new(folder).record_of(part),
        answers::path_of(record),
        baselines::path_of(record),
        folder.with_file_name(format!("TestCases/{part}.sh")),
    ];
    let pictures = steps.iter().filter_map(picture_name);
    files.extend(pictures.map(|name| picture_beside(&baselines::path_of(record), name)));
    match files.into_iter().find(|it| it.symlink_metadata().is_ok()) {
        Some(file) => Err(ExtractError::Taken(file)),
        None => Ok(()),
    }
}
