//! Files that a record chose to open, and that were not there.
//!
//! A record may do so on purpose, so that fails nothing. But if the replay then fails, the file may
//! have been lost, and the failure says nothing of the application.

use dacapo_format::{Datum, Interaction};
use dacapo_protocol::{Failure, FailureKind};
use dacapo_store::{Access, Folders};

#[derive(Default)]
pub(crate) struct AbsentFiles {
    /// The first in a `read` folder, in words. It is test data, which no application makes.
    of_test_data: Option<String>,
    /// The first in a `write` folder, which the application may have failed to save.
    of_output: Option<String>,
}

impl AbsentFiles {
    /// Looks for the file that an interaction is about to open.
    pub(crate) fn look_for(&mut self, interaction: &Interaction, folders: &Folders) {
        let Some(stored) = interaction.arguments().first().and_then(Datum::text) else {
            return;
        };
        let Ok(path) = folders.resolve(stored, Access::Read) else {
            return;
        };
        if path.exists() {
            return;
        }
        let first = match folders.store(&path, Access::Write) {
            Ok(_) => &mut self.of_output,
            Err(_) => &mut self.of_test_data,
        };
        let id = &interaction.id;
        first.get_or_insert_with(|| format!("{id} opens {stored}, which was not there"));
    }

    /// Tells of them beside the replay's failure. A warning shows even if that is expected.
    pub(crate) fn explain(&self, failure: Failure, warnings: &mut Vec<String>) -> Failure {
        warnings.extend(self.of_output.clone());
        match &self.of_test_data {
            Some(words) if failure.kind == FailureKind::Check => {
                failure.noting(words).of_kind(FailureKind::Setup)
            }
            Some(words) => failure.noting(words),
            None => failure,
        }
    }
}
