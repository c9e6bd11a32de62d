//! A record that has been found, and is sound from its first byte to its last.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use dacapo_format::answers::Verb;
use dacapo_format::iced::RECEIVE;
use dacapo_format::{Baseline, Damage, Datum, Id, Interaction, ReadError, Reader};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Failure, FailureKind, Request, codes};
use dacapo_store::parts::Expanded;
use dacapo_store::{
    JOURNAL_FILE, Levels, NewBaselines, Scenario, answers, open_for_replay, record_file, record_in,
};
use dacapo_target::{Input, NodePath};

use crate::outside::{StoredAnswers, unusable_part};
use crate::parts::PartPlayer;

/// The interactions to replay, as a stream: a record of any length takes the memory of one,
/// unless it includes parts.
pub struct Record {
    path: PathBuf,
    entries: Entries,
    current: Interaction,
    pub(crate) length: u64,
    /// The number of the last step to replay, if the request names one.
    pub(crate) stop: Option<u64>,
    pub(crate) levels: Levels,
    /// The jobs whose completion it holds. Few replays ever ask.
    completed_jobs: OnceCell<HashSet<NodePath>>,
    /// The steps that complete a job or a call. Only `--live --update` asks.
    completions: OnceCell<Vec<Completion>>,
    /// The replay takes them as it starts.
    pub(crate) answers: StoredAnswers,
}

enum Entries {
    Streamed(Box<Reader<File>>),
    /// These are in memory.
    WithParts(Box<PartPlayer>),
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
                variants.extend(received_variant(&entry));
            }
            Ok(length)
        })?;
        if let Some(player) = record.player() {
            variants.extend(player.whole.steps().iter().filter_map(received_variant));
        }
        Ok((record, variants))
    }

    /// `verify` reads to the end, and counts the interactions.
    fn open_by(
        scenario: &Scenario,
        request: &Request,
        verify: impl FnOnce(Reader<File>) -> Result<u64, ReadError>,
    ) -> Result<Self, Failure> {
        let mut path = match &request.record {
            Some(other) => record_file(other),
            None => record_in(scenario.folder()),
        };
        let cannot_open = |error| match error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                missing(&path, scenario, request)
            }
            error => unreadable(&path, error),
        };
        let mut length = 0;
        if !request.after_part {
            let verified = open_for_replay(&path).and_then(verify);
            length = verified.map_err(cannot_open)?;
        }
        let levels = Levels::read(scenario.folder()).map_err(|error| {
            Failure::new(codes::RECORD, error, "Mend the file, or capture again.")
                .of_kind(FailureKind::Setup)
        })?;

        let own_answers = answers::path_for(&path, scenario.row());
        let (entries, answers) = match PartPlayer::open(&path, scenario, request)? {
            Some(player) => {
                length = player.whole.steps().len() as u64;
                let mut own = Some(own_answers.as_path());
                if request.after_part {
                    own = None;
                    path = player.whole.inclusions()[0].part.record().to_owned();
                }
                let answers = StoredAnswers::with_parts(&player.whole, own)?;
                (Entries::WithParts(Box::new(player)), answers)
            }
            None if length == 0 => {
                let cause = "Invalid record buffer: the record is empty";
                let failure = Failure::new(codes::RECORD, cause, "Capture it again.");
                return Err(failure.noting(path.display()).of_kind(FailureKind::Setup));
            }
            None => {
                let reader = open_for_replay(&path).map_err(cannot_open)?;
                (
                    Entries::Streamed(Box::new(reader)),
                    StoredAnswers::open(&own_answers)?,
                )
            }
        };
        let mut record = Self {
            entries,
            answers,
            completions: OnceCell::new(),
            path,
            current: Interaction::default(),
            length,
            stop: None,
            levels,
            completed_jobs: OnceCell::new(),
        };
        record.stop = match &request.stop {
            Some(_) if request.after_part => Some(length),
            Some(typed) if Id::start_up().is_named(typed) => Some(0),
            Some(typed) => Some(record.number_of(typed)?),
            None => None,
        };
        Ok(record)
    }

    /// The number of the step that a person means, counted from 1.
    fn number_of(&self, typed: &str) -> Result<u64, Failure> {
        let position = match self.player() {
            Some(player) => player.whole.position(typed),
            None => self.read_again().position(|it| it.id.is_named(typed)),
        };
        position.map(|it| it as u64 + 1).ok_or_else(|| {
            let cause = format!("the record has no interaction {typed}");
            let advice = "`recordtools -Check` shows the IDs.";
            Failure::new(codes::RECORD, cause, advice).of_kind(FailureKind::Setup)
        })
    }

    fn player(&self) -> Option<&PartPlayer> {
        match &self.entries {
            Entries::Streamed(_) => None,
            Entries::WithParts(player) => Some(player),
        }
    }

    /// One more pass over what has been verified, so that errors need no thought.
    fn read_again(&self) -> Box<dyn Iterator<Item = Interaction> + '_> {
        if let Some(player) = self.player() {
            return Box::new(player.whole.steps().iter().cloned());
        }
        let results = open_for_replay(&self.path).into_iter().flatten();
        Box::new(results.filter_map(Result::ok))
    }

    /// The baseline of all its steps, for the one in its own file.
    pub(crate) fn with_parts(&self, own: Baseline) -> Result<Baseline, Failure> {
        match self.player() {
            Some(player) => player.whole.baseline(own).map_err(unusable_part),
            None => Ok(own),
        }
    }

    /// Drops from new files for all its steps what its parts have already.
    pub(crate) fn keep_own(&self, files: &mut NewBaselines) -> Result<(), Failure> {
        let kept = self.player().map_or(Ok(()), |it| it.whole.keep_own(files));
        kept.map_err(unusable_part)
    }

    /// The parts that have been played to their ends.
    pub(crate) fn parts_so_far(&self) -> Expanded {
        let so_far = self.player().map(|it| it.whole.up_to(it.count));
        so_far.unwrap_or_default()
    }

    /// What to know of a difference at the present step, or else at start-up, if that is a part's.
    pub(crate) fn note_on_part(&self, is_at_start_up: bool) -> Option<String> {
        let player = self.player()?;
        let present = player.count.checked_sub(1)?;
        player.note_on(if is_at_start_up { 0 } else { present })
    }

    /// The record of the part that has the present step, or else the first.
    pub(crate) fn part_at(&self, is_at_start_up: bool) -> Option<&Path> {
        let player = self.player()?;
        let origin = if is_at_start_up {
            player.whole.origin(0)
        } else {
            player.origin()
        };
        origin
            .map(|it| it.record)
            .filter(|it| *it != player.whole.record())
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

    /// Moves on to the next interaction. Says whether there was one. `now` reads the clock.
    #[inline]
    pub(crate) fn read_next(&mut self, now: impl FnOnce() -> u64) -> Result<bool, Failure> {
        match &mut self.entries {
            Entries::Streamed(reader) => {
                let read = reader.read_into(&mut self.current);
                read.map_err(|error| unreadable(&self.path, error))
            }
            Entries::WithParts(player) => Ok(player.read_into(&mut self.current, now())),
        }
    }

    /// The interaction that was read last.
    #[inline]
    pub(crate) fn current(&self) -> &Interaction {
        &self.current
    }

    /// Whether the first step that is replayed is a hand-written one.
    pub(crate) fn starts_hand_written(&self) -> bool {
        let first = self.read_again().next();
        self.stop != Some(0) && first.is_some_and(|it| it.is_hand_written())
    }

    /// The interaction with this ID, earlier or later.
    pub(crate) fn find(&self, id: &Id) -> Option<Interaction> {
        self.read_again().find(|interaction| interaction.id == *id)
    }

    /// The file and the line of the present interaction, if that is in a text.
    pub(crate) fn place(&self) -> Option<String> {
        let (file, line) = match &self.entries {
            Entries::Streamed(reader) => (self.path.as_path(), reader.line()?),
            Entries::WithParts(player) => {
                let origin = player.origin()?;
                (origin.record, origin.line?)
            }
        };
        Some(format!("line {line}, at {}:{line}", file.display()))
    }

    pub(crate) fn is_journal(&self) -> bool {
        matches!(&self.entries, Entries::Streamed(reader) if reader.is_journal())
    }

    /// Whether any entry, earlier or later, completes the job with this path.
    pub(crate) fn completes(&self, job: &NodePath) -> bool {
        let completed_jobs = self.completed_jobs.get_or_init(|| {
            self.read_again()
                .filter(|interaction| Input::is_job_done(&interaction.event))
                .map(|completion| completion.path.normalised())
                .collect()
        });
        completed_jobs.contains(job)
    }

    /// The steps after this one that complete a job or a call of this name.
    pub(crate) fn completions_after(&self, position: u64, name: &str) -> impl Iterator<Item = &Id> {
        let completions = self.completions.get_or_init(|| {
            let entries = (1..).zip(self.read_again());
            entries
                .filter_map(|(position, entry)| completion(position, entry))
                .collect()
        });
        let later = completions.iter().filter(move |it| it.position > position);
        later.filter(move |it| it.name == name).map(|it| &it.id)
    }
}

fn received_variant(entry: &Interaction) -> Option<String> {
    if entry.input_event() != RECEIVE {
        return None;
    }
    Some(entry.arguments().first().and_then(Datum::text)?.to_owned())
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
