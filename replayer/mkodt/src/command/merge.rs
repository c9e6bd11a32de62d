//! `--merge`: one report from the results in some folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_protocol::variables;
use dacapo_report::files::{self, Destination, Form, Reports};
use dacapo_report::{ExitRule, Ledger, Report, Run, warn};

use super::console::{PROGRAM, Verbosity};
use super::error::CommandError;
use super::reports::{self, ReportOptions};

const STALE_AFTER: Duration = Duration::from_hours(12);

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
        let (kept, marked): (Vec<_>, Vec<_>) = destinations
            .into_iter()
            .partition(|it| keeps_json && it.form == Form::Json);
        let mut reports = Reports::begin(marked, &ledger)?;

        let report = match self.merged() {
            Ok(report) => report,
            Err(error) => return Err(reports::abandon(reports, &ledger, error)),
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
        reports::conclude(reports, &report, ExitRule::Merge)
    }

    fn merged(&self) -> Result<Report, CommandError> {
        let mut parts = Vec::new();
        for folder in &self.folders {
            let found = files::read_folder(folder)?;
            if self.is_destination(folder) && found.iter().any(|part| part.run.is_merged) {
                return Err(CommandError::OwnOutput(folder.clone()));
            }
            parts.extend(found);
        }
        let run_id = self.run_id.clone().or_else(|| this_pipeline(&parts));
        // Shards that are all left from an earlier night agree with each other.
        let may_be_stale = run_id.is_none() && parts.iter().all(is_old_shard);
        let mut report = Report::merge(parts, run_id.as_deref())?;
        if may_be_stale {
            let warning = "every shard ended over 12 hours ago, so the run that you mean \
                may never have started: name it with --run-id";
            report.run.warnings.push(warning.to_owned());
        }
        if run_id.is_none() {
            report.run.warnings.extend(unproved_pipeline_warning());
        }
        Ok(report)
    }

    fn is_destination(&self, folder: &Path) -> bool {
        let destination = fs::canonicalize(&self.destination).ok();
        destination.is_some() && destination == fs::canonicalize(folder).ok()
    }
}

/// For results that no pipeline has named: those of Slurm, or with no ID.
fn unproved_pipeline_warning() -> Option<String> {
    let surrounding = Run::begin(None);
    if surrounding.is_of_job_array() {
        return None;
    }
    let pipeline = surrounding.id?;
    Some(format!(
        "nothing shows that the results are of this pipeline, {pipeline}, \
         and not of an earlier one: name their run with --run-id"
    ))
}

fn is_old_shard(part: &Report) -> bool {
    let age = part.run.age().unwrap_or_default();
    part.shard.is_some() && age.as_secs_f64() - part.seconds > STALE_AFTER.as_secs_f64()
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
