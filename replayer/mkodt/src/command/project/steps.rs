//! A test's steps, as a window lists them.

use std::path::PathBuf;

use dacapo_store::parts::Library;
use dacapo_store::{record_in, redact};

use crate::run::written_secrets;
use crate::runner::Test;

/// A test's record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Steps {
    /// Its file, which a test that replays nothing lacks.
    pub record: Option<PathBuf>,
    /// Its steps, or why they cannot be read.
    pub steps: Result<Vec<ListedStep>, String>,
}

/// One step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListedStep {
    /// As a failure and a flag name it, such as `CR3` or `SignIn:CR3`.
    pub id: String,
    /// What the person does, with secrets masked.
    pub words: String,
    /// The file that it is written in: the test's own record, or a part's.
    pub record: PathBuf,
    /// Its ID there, in the form that no edit of another line changes.
    pub key: String,
}

impl Steps {
    pub(super) fn of(test: &Test) -> Self {
        let record = record_in(&test.record_folder());
        if record.symlink_metadata().is_err() {
            return Self {
                record: None,
                steps: Ok(Vec::new()),
            };
        }
        written_secrets::learn(test, &record);
        let whole = Library::new(&test.input_folder()).read(&record);
        let steps = whole.map_err(|error| error.to_string()).map(|whole| {
            let origins = (0..).map_while(|position| whole.origin(position));
            let listed = whole
                .steps()
                .iter()
                .zip(origins)
                .map(|(step, origin)| ListedStep {
                    id: step.id.to_string(),
                    words: redact::text(&step.words(dacapo_model::sentence)).into_owned(),
                    record: origin.record.to_owned(),
                    key: origin.id.key().into_owned(),
                });
            listed.collect()
        });
        Self {
            record: Some(record),
            steps,
        }
    }
}
