//! The results of all connections: shown as they come, and reported at the end.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_protocol::{Failure, codes};
use dacapo_report::files::{self, Reports};
use dacapo_report::{ExitRule, Ledger, Report, Run, TestResult, Verdict, redact, say};
use dacapo_store::made;

use super::connection::Received;
use super::folder;
use crate::commands::arguments::ListenerOptions;
use crate::commands::context::Context;
use crate::commands::error::{RemoteError, cannot};
use crate::sender::Sender;
use crate::wire::{Event, Intake};

const SCRIPT_FILE: &str = "the script's results";

pub(crate) struct Collector<'a> {
    options: &'a ListenerOptions,
    context: Context<'a>,
    folder: PathBuf,
    /// Takes every line as it came. An error is kept for the end, so that no result is lost to it.
    transcript: io::Result<redact::Writer<File>>,
    transcript_path: PathBuf,
    ledger: Ledger,
    reports: Reports,
    /// The runner of the script, if there is one. It misses a run that has begun and not ended.
    script: Sender,
    is_incomplete: bool,
}

impl<'a> Collector<'a> {
    /// From here on, the reports say that the run is unfinished.
    pub(crate) fn create(
        options: &'a ListenerOptions,
        context: Context<'a>,
    ) -> Result<Self, RemoteError> {
        let claim = folder::claim(&options.results_directory)?;
        for warning in &claim.warnings {
            context.warn(warning);
        }
        let folder = claim.folder;
        let run = Run::begin(options.run_id.as_deref()).with_commit_of(Path::new("."));
        let ledger = Ledger::new(context.program, run);
        let reports = Reports::begin(folder::destinations(&folder, options), &ledger)?;
        let script = Sender::begin_for_script().map_err(cannot("append to", SCRIPT_FILE))?;
        // Before it holds anything, so that the next run knows it even if this one is killed.
        made::adopt(&claim.transcript_path);
        Ok(Self {
            options,
            context,
            folder,
            transcript: Ok(redact::Writer::new(claim.transcript)),
            transcript_path: claim.transcript_path,
            ledger,
            reports,
            script,
            is_incomplete: false,
        })
    }

    /// Where this run's files go.
    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn add(&mut self, received: Received) {
        if let Ok(transcript) = &mut self.transcript
            && let Err(error) = transcript.write_all(&received.bytes)
        {
            self.transcript = Err(error);
        }
        for warning in received.warnings {
            self.warn(warning);
        }
        self.add_results(received.results);
    }

    /// Adds a result that has not come as a line of the wire format.
    pub(crate) fn add_result(&mut self, result: TestResult) {
        let line = Event::result(&result).to_line().unwrap_or_default();
        self.add(Received {
            bytes: line.into_bytes(),
            results: vec![result],
            warnings: Vec::new(),
        });
    }

    /// For what a peer may cause again and again.
    pub(crate) fn warn_once(&mut self, warning: String) {
        if !self.ledger.has_warning(&warning) {
            self.warn(warning);
        }
    }

    /// Prints a warning, and keeps it for the reports.
    pub(crate) fn warn(&mut self, warning: String) {
        self.context.warn(&warning);
        self.ledger.warn(warning);
    }

    /// Adds the results that stand for those which never came.
    pub(super) fn add_missing(&mut self, mut results: Vec<TestResult>) {
        self.is_incomplete = true;
        for result in &mut results {
            result.is_stand_in = true;
        }
        self.add_results(results);
    }

    /// Adds a failure of the run itself.
    pub(crate) fn add_run_failure(&mut self, code: u8, cause: &str) {
        self.add_missing(vec![Intake::default().cut_short(code, cause)]);
    }

    fn add_results(&mut self, results: Vec<TestResult>) {
        let describe = if self.options.quiet {
            TestResult::line
        } else {
            TestResult::paragraph
        };
        let mut texts = Vec::new();
        for result in results {
            // Those that were never started are only counted.
            if result.verdict != Verdict::NotRun {
                texts.push(describe(&result));
            }
            self.ledger.finish(result);
        }
        // One write for the batch, since thousands of results may come in a second.
        if !texts.is_empty() {
            say(&texts.join("\n"));
        }
    }

    pub(crate) fn has_failure(&self) -> bool {
        let mut results = self.ledger.results();
        results.any(|result| result.verdict == Verdict::Failed)
    }

    /// Whether something that was due never came.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.is_incomplete
    }

    /// Writes the reports, and gives the exit code.
    pub(crate) fn conclude(mut self) -> Result<u8, RemoteError> {
        if self.context.is_cancelled() {
            self.ledger.stop();
        }
        let kept = self.transcript.and_then(|mut file| {
            file.finish()?;
            // From here on, a transcript that something else writes to is no longer ours.
            made::note(&self.transcript_path);
            Ok(())
        });
        let kept = kept.map_err(cannot("write", &self.transcript_path));
        if let Err(error) = &kept {
            // The reports must not pass when the command does not.
            self.ledger
                .add_error(Failure::new(codes::RECORD, error, ""));
        }
        let mut report = self.ledger.close();
        // The runner of the script judges for itself whether its cases were all skipped.
        let told = self.script.end_with(&report.tests, &report.run.warnings);
        report.warn_if_all_skipped(self.context.program);

        // The summary is printed even if a file cannot be written.
        let code = self
            .reports
            .conclude(&report, ExitRule::Listener, files::announce);
        print_summary(&report);
        told.map_err(cannot("append to", SCRIPT_FILE))?;
        kept?;
        Ok(code?)
    }
}

fn print_summary(report: &Report) {
    let not_run = report.count(Verdict::NotRun);
    if not_run > 0 {
        say(&format!("## {not_run} not run."));
    }
    let total = report.tests.len() - not_run;
    let failed = report.count(Verdict::Failed);
    say(&format!("## {total} results, {failed} KO."));
}
