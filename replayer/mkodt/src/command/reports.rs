//! Which files a report is written to, and how a command ends with them.

use std::path::{Path, PathBuf};

use dacapo_protocol::{Failure, codes};
use dacapo_report::files::{self, Destination, Form, Reports};
use dacapo_report::{ExitRule, Ledger, Report, Run, Shard, say};

use super::console::PROGRAM;
use super::error::CommandError;
use super::green_reports::GreenReports;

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

    /// For a shard that could not start, and that does not say which it is.
    ///
    /// The other shards' files may be tonight's, so they stay. The error goes into the reports of
    /// a whole run, where a merge or a CI that gathers those files meets it.
    pub(super) fn void_for_unknown_shard(&self, folder: &Path, error: &CommandError) {
        let destinations = self.destinations(folder, None);
        Reports::void(&destinations, PROGRAM, error);
        if !files::has_shards(folder) {
            return;
        }
        let ledger = Ledger::new(PROGRAM, Run::begin(None));
        let mut own = destinations;
        // A name that was typed in a line with a slip may be that of any file.
        own.retain(|it| Some(it) != self.named_junit().as_ref());
        if let Ok(reports) = Reports::begin(own, &ledger) {
            write_error(reports, &ledger, error);
        }
    }

    fn named_junit(&self) -> Option<Destination> {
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
    green: &GreenReports,
) -> Result<u8, CommandError> {
    let has_passed = report.has_passed();
    let code = reports.conclude(report, rule, |path| {
        files::announce(path);
        if has_passed {
            green.note(path);
        }
    });
    if !has_passed {
        green.void_earlier();
    }
    // The last line is printed even when a report could not be written.
    say(&report.summary());
    Ok(code?)
}

/// Writes in the reports why the command goes no further, and gives that reason back.
pub(super) fn abandon(reports: Reports, ledger: &Ledger, error: CommandError) -> CommandError {
    write_error(reports, ledger, &error);
    error
}

fn write_error(reports: Reports, ledger: &Ledger, error: &CommandError) {
    let report = ledger.unfinished_for(Failure::new(codes::RECORD, error, ""));
    // If they cannot be written, they still say that the run is unfinished.
    let _ = reports.conclude(&report, ExitRule::Count, |_| {});
}
