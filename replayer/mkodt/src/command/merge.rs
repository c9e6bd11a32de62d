//! `--merge`: one report from the results in some folders.

use std::path::{Path, PathBuf};

use dacapo_protocol::variables;
use dacapo_report::files::{self, Destination, Form, Reports};
use dacapo_report::{ExitRule, Ledger, Report, Run, warn};
use dacapo_store::canonical;

use super::console::{PROGRAM, Verbosity};
use super::error::CommandError;
use super::green_reports::GreenReports;
use super::reports::{self, ReportOptions};
use super::staleness::{self, MergeNotes};

pub(super) struct Merge {
    pub(super) folders: Vec<PathBuf>,
    pub(super) destination: PathBuf,
    /// The run that the results must be of.
    pub(super) run_id: Option<String>,
    pub(super) verbosity: Verbosity,
    pub(super) reports: ReportOptions,
}

impl Merge {
    /// Gives the exit code.
    pub(super) fn execute(&self) -> Result<u8, CommandError> {
        let mut run = Run::begin(self.run_id.as_deref());
        run.is_merged = true;
        let ledger = Ledger::new(PROGRAM, run);

        // A file that is read as well as written is replaced only by a merge that works.
        let reads_destination = self.folders.iter().any(|it| self.is_destination(it));
        let keeps_json = reads_destination && holds_input(&self.destination);
        let destinations = self.reports.destinations(&self.destination, None);
        let green = GreenReports::find(&self.destination, None, &destinations);
        let (kept, marked): (Vec<_>, Vec<_>) = destinations
            .into_iter()
            .partition(|it| keeps_json && it.form == Form::Json);
        let mut reports = Reports::begin(marked, &ledger)?;

        let report = match self.merged() {
            Ok(report) => report,
            Err(error) => {
                green.void_earlier();
                return Err(reports::abandon(reports, &ledger, error));
            }
        };
        for warning in &report.run.warnings {
            warn(PROGRAM, warning);
        }
        for test in &report.tests {
            if test.failure.is_some() {
                self.verbosity.show(test);
            } else {
                test.print_warnings();
            }
        }
        reports.add(kept);
        reports::conclude(reports, &report, ExitRule::Merge, &green)
    }

    fn merged(&self) -> Result<Report, CommandError> {
        let mut parts = Vec::new();
        let mut notes = MergeNotes::default();
        for folder in &self.folders {
            let found = files::read_folder(folder)?;
            if self.is_destination(folder) && found.iter().any(|part| part.run.is_merged) {
                return Err(CommandError::OwnOutput(folder.clone()));
            }
            notes.add(folder, &found);
            parts.extend(found);
        }
        let run_id = self.run_id.clone().or_else(|| this_pipeline(&parts));
        let doubts = match run_id {
            Some(_) => Vec::new(),
            None => staleness::warnings(&parts, &notes),
        };
        let mut report = Report::merge(parts, run_id.as_deref())?;
        for doubt in doubts {
            // A whole run that was merged in its own folder has kept that merge's warnings.
            if !report.run.warnings.contains(&doubt) {
                report.run.warnings.push(doubt);
            }
        }
        notes.save();
        Ok(report)
    }

    fn is_destination(&self, folder: &Path) -> bool {
        let destination = canonical(&self.destination).ok();
        destination.is_some() && destination == canonical(folder).ok()
    }
}

/// Whether a folder's `TestResults.json` holds results that its shards could not give again.
pub(super) fn holds_input(folder: &Path) -> bool {
    let Ok(report) = files::read(&Destination::named(Form::Json, folder, None).path) else {
        return false;
    };
    !report.run.is_merged || !files::has_shards(folder)
}

/// The pipeline that this merge runs in, if the parts are named after pipelines of the same CI.
///
/// Without it, shards that are all stale would agree with each other.
fn this_pipeline(parts: &[Report]) -> Option<String> {
    let mut of_pipelines = parts.iter().filter(|part| !part.run.is_of_job_array());
    of_pipelines.find_map(|part| variables::get(part.run.id_variable.as_ref()?))
}
