//! A run of tests with all that surrounds it: its identity, its reports and its history.

use dacapo_protocol::{Failure, codes, variables};
use dacapo_remote::commands::inherited_filter_warning;
use dacapo_report::files::Reports;
use dacapo_report::{ExitRule, Ledger, Report, Run, TestResult, Verdict, warn};

use super::config_file::ConfigFile;
use super::console::{Console, PROGRAM, Verbosity};
use super::error::CommandError;
use super::green_reports::GreenReports;
use super::new_script::NewScript;
use super::plan::{Place, Plan, Selection, checking_flags};
use super::reports::{self, ReportOptions};
use super::{build, next_command};
use crate::runner::{Cancellation, Config, Event, LocalExecutor, Runner, Suite};
use crate::suite::history::Scope;
use crate::suite::listing::Unlisted;

/// Stands for the names of tests that could not be listed.
const UNLISTED: &str = "(its tests)";

pub(super) struct Session {
    pub(super) selection: Selection,
    pub(super) config: Config,
    /// `None` is that of Slurm's array or of the CI's pipeline.
    pub(super) run_id: Option<String>,
    pub(super) verbosity: Verbosity,
    pub(super) reports: ReportOptions,
    pub(super) config_file: Option<ConfigFile>,
    /// The flags that set the file aside, each after a space. A test must get them to run alike again.
    pub(super) overrides: String,
}

/// A program that makes a run in the place of the command line.
pub(super) struct Caller<'a> {
    pub(super) cancellation: &'a Cancellation,
    pub(super) on_event: &'a mut dyn FnMut(&Event),
}

impl Session {
    /// Fails if a report would replace a file that the run reads.
    pub(super) fn check_outputs(&self) -> Result<(), CommandError> {
        let sharding = self.selection.sharding.as_ref();
        let inputs = [
            self.selection.filter.list_file.as_ref(),
            sharding.and_then(|sharding| sharding.timings.as_ref()),
            self.config.replay.record.as_ref(),
        ];
        self.reports.check_spares(inputs.into_iter().flatten())
    }

    /// Writes the script of a test that is captured for the first time.
    fn provide_script(&self, place: &Place) -> Result<Option<NewScript>, CommandError> {
        let replay = &self.config.replay;
        let needs_old_record = replay.stop_after.is_some() && !replay.after_part;
        let is_from_start = self.config.is_capture() && !needs_old_record;
        match &self.config_file {
            Some(file) if is_from_start && self.selection.suite == Suite::Full => Ok(
                NewScript::provide(file, &place.workspace, &self.selection.filter)?,
            ),
            _ => Ok(None),
        }
    }

    /// Gives the exit code. With no `caller`, the console takes the events and Ctrl-C cancels.
    pub(super) fn execute(
        self,
        place: Place,
        mut caller: Option<Caller<'_>>,
    ) -> Result<u8, CommandError> {
        let _new_script = self.provide_script(&place)?;
        // `mkodt -a -xml; mkodt --failed -xml` must keep the report of a run in which all passed.
        let only_failed = self.selection.only_failed;
        let history = place.history(&self.config);
        if only_failed && history.is_all_passed() {
            return Err(CommandError::NoneFailed);
        }
        let mut run = Run::begin(self.run_id.as_deref());
        run.is_live = self.config.is_live();
        run.mode = self.config.unusual_mode();
        if self.reports.is_any() {
            run = run.with_commit_of(place.workspace.folder());
        }
        let part = self.selection.part(&mut run, &place);
        let part = part.inspect_err(|error| {
            self.reports.void_for_unknown_shard(&place.results, error);
        })?;
        if part.is_some() {
            run.flags = Some(checking_flags(&self.config, self.selection.suite));
        }
        run.warnings.extend(inherited_filter_warning());
        for warning in &run.warnings {
            warn(PROGRAM, warning);
        }

        // The reports are marked before the tests are listed, since that can fail or hang.
        let shard = part.map(|part| part.of(0));
        let ledger = Ledger::new(PROGRAM, run).with_shard(shard);
        let destinations = self.reports.destinations(&place.results, shard);
        let mut green = GreenReports::find(&place.results, shard, &destinations);
        let reports = Reports::begin(destinations, &ledger)?;
        let plan = Plan::new(&place, self.selection, part, self.config, history);
        let own = |caller: &Caller<'_>| caller.cancellation.clone();
        let cancellation = caller.as_ref().map(own).unwrap_or_default();
        let prepared = plan.and_then(|mut plan| {
            let executor = LocalExecutor::new(&plan.config.folders)?;
            if caller.is_none() {
                cancellation.cancel_on_signals();
            }
            if plan.way.is_none() {
                green.spare_earlier();
            }
            if let Some(file) = &self.config_file {
                let built = build::run(file, self.verbosity, &cancellation);
                built.inspect_err(|_| green.void_earlier())?;
            }
            plan.warn_of_missing_folders();
            Ok((plan, executor))
        });
        let (mut plan, executor) = match prepared {
            Ok(prepared) => prepared,
            Err(error) => return Err(reports::abandon(reports, &ledger, error)),
        };

        let mut ledger = ledger.with_shard(plan.config.shard);
        if let Some(checksums) = plan.checksums {
            ledger.set_selection(checksums.names, checksums.scripts);
        }
        if only_failed {
            plan.warn_of_other_ways();
        }
        for warning in &plan.warnings {
            warn(PROGRAM, warning);
            ledger.warn(warning);
        }
        for unlisted in &plan.unlisted {
            let result = stand_in(unlisted);
            self.verbosity.show(&result);
            ledger.add_stand_in(result);
        }

        plan.history.order(&mut plan.tests);
        let mut console = Console::new(self.verbosity, plan.config.script.emit_output);
        let runner = Runner::new(&plan.config, &executor);
        let mut report = runner.run_in(ledger, &plan.tests, &cancellation, |event| {
            if let Event::TestFinished { result } = event
                && result.verdict == Verdict::Failed
                && let Some(way) = &plan.way
            {
                // A history that cannot be written gets its warning at the end.
                let _ = plan.history.add_failure(result, way);
            }
            match &mut caller {
                None => console.handle(event),
                // It gets the report once that is complete.
                Some(_) if matches!(event, Event::RunFinished { .. }) => {}
                Some(caller) => (caller.on_event)(event),
            }
        });

        report.warn_if_all_skipped(PROGRAM);
        next_command::add_to(&mut report, &self.overrides);
        remember(&plan, &place, only_failed, &mut report);
        let rule = if plan.is_single {
            ExitRule::Single
        } else {
            ExitRule::Count
        };
        let code = reports::conclude(reports, &report, rule, &green);
        if let Some(caller) = caller {
            (caller.on_event)(&Event::RunFinished { report });
        }
        code
    }
}

/// Adds the run to the history. Under `--failed`, the report says what is still not mended.
fn remember(plan: &Plan, place: &Place, only_failed: bool, report: &mut Report) {
    let Some(way) = &plan.way else {
        return;
    };
    let scope = Scope {
        is_filtered: variables::get(variables::FILTER).is_some(),
        only_failed,
    };
    match plan.history.add(report, way, scope) {
        Ok(mut unmended) if only_failed => {
            for test in &mut report.tests {
                if let Some(warning) = unmended.remove(&test.id()) {
                    warn(PROGRAM, &warning);
                    test.warnings.push(warning);
                }
            }
        }
        Ok(_) => {}
        Err(error) => {
            let folder = place.results.display();
            let warning = format!("cannot remember this run under {folder}: {error}");
            warn(PROGRAM, warning);
        }
    }
}

fn stand_in(unlisted: &Unlisted) -> TestResult {
    let failure = Failure::new(
        codes::RECORD,
        &unlisted.error,
        "Mend that, or leave the framework out with -F.",
    );
    TestResult::case(&unlisted.framework, UNLISTED, Some(failure))
}
