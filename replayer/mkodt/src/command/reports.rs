//! Which files a report is written to, and how a command ends with them.

use std::path::{Path, PathBuf};

use dacapo_protocol::{Failure, codes};
use dacapo_report::files::{self, Destination, Form, Reports};
use dacapo_report::{ExitRule, Ledger, Report, Shard, say};

use super::error::CommandError;

/// The forms that are asked for. All but the last go to the folder of the results.
pub(super) struct ReportOptions {
    pub(super) json: bool,
    pub(super) junit: bool,
    pub(super) html: bool,
    pub(super) junit_file: Option<PathBuf>,
}

impl ReportOptions {
    pub(super) fn is_any(&self) -> bool {
        self.json || self.junit || self.html || self.junit_file.is_some()
    }

    pub(super) fn destinations(&self, folder: &Path, shard: Option<Shard>) -> Vec<Destination> {
        let mut destinations = Vec::new();
        if self.json {
            destinations.push(Destination::named(Form::Json, folder, shard));
        }
        if self.junit {
            destinations.push(Destination::named(Form::Junit, folder, shard));
        }
        destinations.extend(self.named_junit());
        if self.html {
            destinations.push(Destination::named(Form::Html, folder, shard));
        }
        destinations
    }

    /// Fails if the file of `--junit` is one of `inputs`, or another that tests read.
    pub(super) fn check_spares<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), CommandError> {
        match &self.junit_file {
            Some(file) => Ok(files::check_is_no_input(file, inputs)?),
            None => Ok(()),
        }
    }

    pub(super) fn named_junit(&self) -> Option<Destination> {
        Some(Destination {
            form: Form::Junit,
            path: self.junit_file.clone()?,
        })
    }
}

/// Writes the reports and the last lines, and gives the exit code.
pub(super) fn conclude(
    reports: Reports,
    report: &Report,
    rule: ExitRule,
) -> Result<u8, CommandError> {
    let code = reports.conclude(report, rule, files::announce);
    // The last line is printed even when a report could not be written.
    say(&report.summary());
    Ok(code?)
}

/// Writes in the reports why the command goes no further, and gives that reason back.
pub(super) fn abandon(reports: Reports, ledger: &Ledger, error: CommandError) -> CommandError {
    let report = ledger.unfinished_for(Failure::new(codes::RECORD, &error, ""));
    // If they cannot be written, they still say that the run is unfinished.
    let _ = reports.conclude(&report, ExitRule::Count, |_| {});
    error
}
