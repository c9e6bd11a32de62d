//! A record that has been found, and is sound from its first byte to its last.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use dacapo_format::answers::Verb;
use dacapo_format::iced::RECEIVE;
use dacapo_format::{Damage, Datum, Id, Interaction, ReadError, Reader};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Failure, FailureKind, Request, codes};
use dacapo_store::{JOURNAL_FILE, Levels, Scenario, open_for_replay, record_file, record_in};
use dacapo_target::{Input, NodePath};

use crate::outside::StoredAnswers;

/// The interactions to replay, as a stream: a record of any length takes the memory of one.
pub struct Record {
    path: PathBuf,
    reader: Reader<File>,
    current: Interaction,
    pub(crate) length: u64,
    pub(crate) levels: Levels,
    /// The jobs whose completion it holds. Few replays ever ask.
    completed_jobs: OnceCell<HashSet<NodePath>>,
    /// The steps that complete a job or a call. Only `--live --update` asks.
    completions: OnceCell<Vec<Completion>>,
    /// The replay takes them as it starts.
    pub(crate) answers: StoredAnswers,
}

struct Completion {
    /// Counted from 1.
    position: u64,
    id: Id,
    name: String,
}

impl Record {
    /// Verifies the whole file first, so that no handler runs for a record that is damaged further
    /// on.
    pub fn open(scenario: &Scenario, request: &Request) -> Result<Self, Failure> {
        Self::open_by(scenario, request, Reader::verify)
    }

    /// The same, and in the same pass the variants of the messages that it has steps for.
    pub fn open_with_variants(
        scenario: &Scenario,
        request: &Request,
    ) -> Result<(Self, HashSet<String>), Failure> {
        let mut variants = HashSet::new();
        let record = Self::open_by(scenario, request, |mut reader| {
            let mut entry = Interaction::default();
            let mut length = 0;
            while reader.read_into(&mut entry)? {
                length += 1;
                if entry.input_event() == RECEIVE {
                    let variant = entry.arguments().first().and_then(Datum::text);
                    variants.extend(variant.map(str::to_owned));
                }
            }
            Ok(length)
        })?;
        Ok((record, variants))
    }

    /// `verify` reads to the end, and counts the interactions.
    fn open_by(
        scenario: &Scenario,
        request: &Request,
        verify: impl FnOnce(Reader<File>) -> Result<u64, ReadError>,
    ) -> Result<Self, Failure> {
        let path = match &request.record {
            Some(other) => record_file(other),
            None => record_in(scenario.folder()),
        };
        let cannot_open = |error| match error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                missing(&path, scenario, request)
            }
            error => unreadable(&path, error),
        };
        let length = open_for_replay(&path)
            .and_then(verify)
            .map_err(cannot_open)?;
        let levels = Levels::read(scenario.folder()).map_err(|error| {
            Failure::new(codes::RECORD, error, "Mend the file, or capture again.")
                .of_kind(FailureKind::Setup)
        })?;
        if length == 0 {
            let cause = "Invalid record buffer: the record is empty";
            let failure = Failure::new(codes::RECORD, cause, "Capture it again.");
            return Err(failure.noting(path.display()).of_kind(FailureKind::Setup));
        }
        if let Some(stop) = &request.stop
            && !read_again(&path).any(|interaction| interaction.id.is_named(stop))
        {
            let cause = format!("the record has no interaction {stop}");
            let advice = "`recordtools -Check` shows the IDs.";
            return Err(Failure::new(codes::RECORD, cause, advice).of_kind(FailureKind::Setup));
        }
        Ok(Self {
            reader: open_for_replay(&path).map_err(cannot_open)?,
            answers: StoredAnswers::open(&path)?,
            completions: OnceCell::new(),
            path,
            current: Interaction::default(),
            length,
            levels,
            completed_jobs: OnceCell::new(),
        })
    }

    /// The door to build the application behind. It has the date and whatever else the capture
    /// read, and lets nothing through to the real world by itself.
    pub fn outside(&mut self, scenario: &mut Scenario, request: &Request) -> Outside {
        let is_refreshed = request.live && request.update;
        let source = if is_refreshed {
            Source::Real
        } else {
            Source::MadeUp
        };
        self.answers.outside(source, scenario)
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves on to the next interaction. Says whether there was one.
    #[inline]
    pub(crate) fn read_next(&mut self) -> Result<bool, Failure> {
        let read = self.reader.read_into(&mut self.current);
        read.map_err(|error| unreadable(&self.path, error))
    }

    /// The interaction that was read last.
    #[inline]
    pub(crate) fn current(&self) -> &Interaction {
        &self.current
    }

    /// The interaction with this ID, earlier or later.
    pub(crate) fn find(&self, id: &Id) -> Option<Interaction> {
        read_again(&self.path).find(|interaction| interaction.id == *id)
    }

    /// The file and the line of the present interaction, if that is in a text.
    pub(crate) fn place(&self) -> Option<String> {
        let line = self.reader.line()?;
        Some(format!("line {line}, at {}:{line}", self.path.display()))
    }

    pub(crate) fn is_journal(&self) -> bool {
        self.reader.is_journal()
    }

    /// Whether any entry, earlier or later, completes the job with this path.
    pub(crate) fn completes(&self, job: &NodePath) -> bool {
        let completed_jobs = self.completed_jobs.get_or_init(|| {
            read_again(&self.path)
                .filter(|interaction| Input::is_job_done(&interaction.event))
                .map(|completion| completion.path.normalised())
                .collect()
        });
        completed_jobs.contains(job)
    }

    /// The steps after this one that complete a job or a call of this name.
    pub(crate) fn completions_after(&self, position: u64, name: &str) -> impl Iterator<Item = &Id> {
        let completions = self.completions.get_or_init(|| {
            let entries = (1..).zip(read_again(&self.path));
            entries
                .filter_map(|(position, entry)| completion(position, entry))
                .collect()
        });
        let later = completions.iter().filter(move |it| it.position > position);
        later.filter(move |it| it.name == name).map(|it| &it.id)
    }
}

fn completion(position: u64, entry: Interaction) -> Option<Completion> {
    let name = match entry.arrival() {
        Some((Verb::Answer, name)) => name.to_owned(),
        None if Input::is_job_done(&entry.event) => entry.path.name().into_owned(),
        _ => return None,
    };
    let id = entry.id;
    Some(Completion { position, id, name })
}

/// One more pass over a file that has been verified, so that errors need no thought.
fn read_again(path: &Path) -> impl Iterator<Item = Interaction> {
    let results = open_for_replay(path).into_iter().flatten();
    results.filter_map(Result::ok)
}

fn unreadable(path: &Path, error: ReadError) -> Failure {
    let mut place = path.display().to_string();
    let advice = match &error {
        ReadError::Steps(wrong) => {
            place += &format!(":{}", wrong.line);
            "Mend that line."
        }
        ReadError::TwoForms => "Keep the one that is meant. `recordtools -Diff` compares the two.",
        ReadError::Invalid(
            Damage::Cut(_) | Damage::Checksum(_) | Damage::Nonsense(_) | Damage::Trailing(_),
        ) => {
            "Restore the file from version control, keep its sound part with \
                `recordtools -Salvage`, or capture it again."
        }
        _ => "Restore the file from version control, or capture it again.",
    };
    Failure::new(codes::RECORD, error, advice)
        .noting(place)
        .of_kind(FailureKind::Setup)
}

fn missing(path: &Path, scenario: &Scenario, request: &Request) -> Failure {
    let advice = match request.record {
        Some(_) => "Check the path after --record.".to_owned(),
        None => format!("Capture it with `mkodt -s {} -C`.", scenario.name()),
    };
    let mut failure =
        Failure::new(codes::NO_RECORD, "there is no record", advice).of_kind(FailureKind::Setup);
    let journal = scenario.folder().join(JOURNAL_FILE);
    if journal.exists() {
        let note = format!("a capture that did not end well left {}", journal.display());
        failure.notes.push(note);
    }
    failure.comparing(path.display(), "no such file")
}
