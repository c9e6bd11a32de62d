//! The results of all connections: shown as they come, and reported at the end.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use dacapo_protocol::codes;
use dacapo_report::files::{self, Destination, Form};
use dacapo_report::{Report, TestResult, Verdict, say};

use super::connection::Received;
use crate::commands::arguments::ListenerOptions;
use crate::commands::context::Context;
use crate::commands::error::{RemoteError, cannot};
use crate::sender::Sender;
use crate::wire::Intake;

const TRANSCRIPT_FILE: &str = "tcp-test-events.jsonl";

const ALL_PASSED: u8 = 0;
const FAILED: u8 = 1;
const STOPPED_SHORT: u8 = 2;

pub(crate) struct Collector<'a> {
    options: &'a ListenerOptions,
    context: Context<'a>,
    transcript_path: PathBuf,
    /// Takes every line as it came. An error is kept for the end, so that no result is lost to it.
    transcript: io::Result<File>,
    results: Vec<TestResult>,
    /// How many of the results stand for something that never came.
    stand_ins: usize,
    started: Instant,
}

impl<'a> Collector<'a> {
    pub(crate) fn create(
        options: &'a ListenerOptions,
        context: Context<'a>,
    ) -> Result<Self, RemoteError> {
        let path = options.results_directory.join(TRANSCRIPT_FILE);
        fs::create_dir_all(&options.results_directory).map_err(cannot("write", &path))?;
        let transcript = File::create(&path).map_err(cannot("write", &path))?;
        Ok(Self {
            options,
            context,
            transcript_path: path,
            transcript: Ok(transcript),
            results: Vec::new(),
            stand_ins: 0,
            started: Instant::now(),
        })
    }

    pub(super) fn add(&mut self, received: Received) {
        if let Ok(transcript) = &mut self.transcript
            && let Err(error) = transcript.write_all(&received.bytes)
        {
            self.transcript = Err(error);
        }
        for warning in &received.warnings {
            self.context.warn(warning);
        }
        self.add_results(received.results);
    }

    /// Adds a result that stands for others which never came.
    pub(super) fn add_stand_in(&mut self, result: TestResult) {
        self.stand_ins += 1;
        self.add_results(vec![result]);
    }

    /// Adds a failure of the run itself.
    pub(crate) fn add_run_failure(&mut self, code: u8, cause: &str) {
        self.add_stand_in(Intake::default().cut_short(code, cause));
    }

    fn add_results(&mut self, results: Vec<TestResult>) {
        if results.is_empty() {
            return;
        }
        let describe = if self.options.quiet {
            TestResult::line
        } else {
            TestResult::paragraph
        };
        // One write for the batch, since thousands of results may come in a second.
        let texts: Vec<String> = results.iter().map(describe).collect();
        say(&texts.join("\n"));
        self.results.extend(results);
    }

    pub(crate) fn has_failure(&self) -> bool {
        self.results
            .iter()
            .any(|result| result.verdict == Verdict::Failed)
    }

    /// Whether something that was due never came.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.stand_ins > 0
    }

    /// Writes the reports, and gives the exit code.
    pub(crate) fn conclude(mut self) -> Result<u8, RemoteError> {
        if self.results.is_empty() {
            let cause = "the application ended its run without a result";
            self.add_run_failure(codes::RECORD, cause);
        }
        let code = self.exit_code();
        let report = Report::new(self.results, None, self.started.elapsed().as_secs_f64());

        // The summary is printed, and the script told, even if a file cannot be written.
        let destinations = destinations(&report, self.options);
        let saved = files::save_all(&report, &destinations, files::announce);
        let total = report.tests.len();
        let failed = report.count(Verdict::Failed);
        say(&format!("## {total} results, {failed} KO."));

        Sender::tell_script(&report.tests).map_err(cannot("append to", "the script's results"))?;
        self.transcript
            .map_err(cannot("write", &self.transcript_path))?;
        saved?;
        Ok(code)
    }

    fn exit_code(&self) -> u8 {
        let has_real_results = self.results.len() > self.stand_ins;
        if self.is_incomplete() && has_real_results {
            STOPPED_SHORT
        } else if self.has_failure() {
            FAILED
        } else {
            ALL_PASSED
        }
    }
}

fn destinations(report: &Report, options: &ListenerOptions) -> Vec<Destination> {
    let mut forms = vec![Form::Json, Form::Junit];
    if options.html {
        forms.push(Form::Html);
    }
    forms
        .into_iter()
        .map(|form| Destination::in_folder(form, &options.results_directory, report))
        .collect()
}
