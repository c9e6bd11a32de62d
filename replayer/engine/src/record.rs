//! A record that has been found, and is sound from its first byte to its last.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use dacapo_format::{Damage, Interaction, ReadError, Reader};
use dacapo_model::inputs;
use dacapo_protocol::{Failure, Request, codes};
use dacapo_store::{JOURNAL_FILE, Levels, RECORD_FILE, Scenario, record_file};

/// The interactions to replay, as a stream.
pub struct Record {
    path: PathBuf,
    reader: Reader<File>,
    pub(crate) length: u64,
    pub(crate) levels: Levels,
    /// The jobs whose completion it holds. Few replays ever ask.
    jobs: OnceCell<HashSet<String>>,
}

impl Record {
    /// Verifies the whole file first, so that no handler runs for a record that is damaged further on.
    pub fn open(scenario: &Scenario, request: &Request) -> Result<Self, Failure> {
        let path = request
            .record
            .as_deref()
            .map_or_else(|| scenario.folder().join(RECORD_FILE), record_file);
        let unreadable = |error| match error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                missing(&path, scenario, request)
            }
            error => unreadable(&path, error),
        };
        let length = Reader::open(&path)
            .and_then(Reader::verify)
            .map_err(unreadable)?;
        let levels = Levels::read(scenario.folder()).map_err(|error| {
            Failure::new(codes::RECORD, error, "Mend the file, or capture again.")
        })?;
        if length == 0 {
            return Err(Failure::new(
                codes::RECORD,
                "Invalid record buffer: the record is empty",
                "Capture it again.",
            )
            .noting(path.display()));
        }
        if let Some(stop) = request
            .stop
            .as_deref()
            .filter(|stop| !all(&path).any(|it| it.id.is_named(stop)))
        {
            return Err(Failure::new(
                codes::RECORD,
                format!("the record has no interaction {stop}"),
                "`recordtools -Check` shows the IDs.",
            ));
        }
        let reader = Reader::open(&path).map_err(unreadable)?;
        Ok(Self {
            path,
            reader,
            length,
            levels,
            jobs: OnceCell::new(),
        })
    }

    pub(crate) fn is_journal(&self) -> bool {
        self.reader.is_journal()
    }

    pub(crate) fn completes(&self, job: &str) -> bool {
        let jobs = self.jobs.get_or_init(|| {
            let done = inputs::job_done();
            all(&self.path)
                .filter(|it| *it.event == *done.event())
                .map(|it| it.path.as_str().trim_end_matches('/').to_owned())
                .collect()
        });
        jobs.contains(job.trim_end_matches('/'))
    }

    /// Whether there was another interaction.
    pub(crate) fn read_into(&mut self, into: &mut Interaction) -> Result<bool, Failure> {
        self.reader
            .read_into(into)
            .map_err(|error| unreadable(&self.path, error))
    }
}

/// One more pass over a file that has been verified.
fn all(path: &Path) -> impl Iterator<Item = Interaction> {
    Reader::open(path).into_iter().flatten().flatten()
}

fn unreadable(path: &Path, error: ReadError) -> Failure {
    let advice = match error {
        ReadError::Invalid(
            Damage::Cut(_) | Damage::Checksum(_) | Damage::Nonsense(_) | Damage::Trailing(_),
        ) => {
            "Restore the file from version control, keep its sound part with `recordtools -Salvage`, or capture it again."
        }
        _ => "Restore the file from version control, or capture it again.",
    };
    Failure::new(codes::RECORD, error, advice).noting(path.display())
}

fn missing(path: &Path, scenario: &Scenario, request: &Request) -> Failure {
    let advice = match request.record {
        Some(_) => "Check the path after --record.".to_owned(),
        None => format!("Capture it with `mkodt -s {} -C`.", scenario.name()),
    };
    let mut failure = Failure::new(codes::NO_RECORD, "there is no record", advice);
    let journal = Some(scenario.folder().join(JOURNAL_FILE)).filter(|journal| journal.exists());
    failure
        .notes
        .extend(journal.map(|it| format!("a capture that did not end well left {}", it.display())));
    failure.comparing(path.display(), "no such file")
}
