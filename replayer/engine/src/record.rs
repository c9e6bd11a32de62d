//! A record that has been found, and is sound from its first byte to its last.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_format::{Interaction, Levels, RECORD_FILE, ReadError, Reader, Scenario, record_file};
use dacapo_model::inputs;
use dacapo_results::{Failure, Request, codes};

/// The interactions to replay, as a stream.
pub struct Record {
    path: PathBuf,
    reader: Reader<BufReader<File>>,
    pub(crate) length: u64,
    pub(crate) levels: Levels,
    /// The jobs whose completion it holds.
    pub(crate) jobs: HashSet<Arc<str>>,
}

impl Record {
    /// Reads the whole file once, so that no handler runs for a record that is damaged further on.
    pub fn open(scenario: &Scenario, request: &Request) -> Result<Self, Failure> {
        let path = request.record.as_deref().map_or_else(|| scenario.folder().join(RECORD_FILE), record_file);
        let unreadable = |error| unreadable(&path, &scenario.name(), error);
        let reader = Reader::open(&path).map_err(unreadable)?;
        let levels = Levels::read(scenario.folder())
            .map_err(|error| Failure::new(codes::RECORD, error, "Mend the file, or capture again."))?;
        let (job_done, stop) = (inputs::job_done(), request.stop.as_deref());
        let (mut length, mut jobs, mut has_stop) = (0, HashSet::new(), false);
        for interaction in reader {
            let interaction = interaction.map_err(unreadable)?;
            length += 1;
            has_stop |= stop.is_some_and(|stop| interaction.id.is_named(stop));
            if *interaction.event == *job_done.event() {
                jobs.insert(interaction.path.trim_end_matches('/').into());
            }
        }
        if length == 0 {
            return Err(Failure::new(codes::RECORD, "Invalid record buffer: the record is empty", "Capture it again.")
                .noting(path.display()));
        }
        if let Some(stop) = stop.filter(|_| !has_stop) {
            return Err(Failure::new(
                codes::RECORD,
                format!("the record has no interaction {stop}"),
                "`recordtools -Check` shows the IDs.",
            ));
        }
        let reader = Reader::open(&path).map_err(unreadable)?;
        Ok(Self { path, reader, length, levels, jobs })
    }

    pub(crate) fn is_journal(&self) -> bool {
        self.reader.is_journal()
    }

    pub(crate) fn read(&mut self) -> Result<Option<Interaction>, Failure> {
        self.reader.next().transpose().map_err(|error| unreadable(&self.path, "NAME", error))
    }
}

fn unreadable(path: &Path, name: &str, error: ReadError) -> Failure {
    match error {
        ReadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
            Failure::new(codes::NO_RECORD, "there is no record", format!("Capture it with `mkodt -s {name} -C`."))
                .comparing(path.display(), "no such file")
        }
        error => Failure::new(codes::RECORD, error, "Restore the file from version control, or capture it again.")
            .noting(path.display()),
    }
}
