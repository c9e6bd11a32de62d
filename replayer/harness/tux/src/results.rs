//! A run's ledger, with the listener and the report that follow from it.

use std::fs::File;
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_remote::Sender;
use dacapo_remote::tux::News;
use dacapo_report::files::Reports;
use dacapo_report::{ExitRule, Ledger, Report, TestResult, Verdict, say_error};

use crate::error::CommandError;
use crate::journal::{self, Entry};
use crate::kato::Kato;
use crate::module::exit_now;
use crate::server_link::ServerLink;

/// The code of a child of `-e` that gives up. The parent works out the run's own.
const ABANDONED: u8 = 1;

/// Clones share it, since under `-e` any thread may have to conclude the run.
#[derive(Clone)]
pub(crate) struct Results(Arc<Mutex<Option<OpenRun>>>);

/// A run that has not been concluded.
struct OpenRun {
    ledger: Ledger,
    reports: Reports,
    sender: Sender,
    kato: Kato,
    running: Option<TestResult>,
    /// Where a child of `-e` writes its entries, for the parent's ledger.
    journal: Option<File>,
    server: ServerLink,
}

impl Results {
    pub(crate) fn new(ledger: Ledger, reports: Reports, sender: Sender, kato: Kato) -> Self {
        let run = OpenRun {
            ledger,
            reports,
            sender,
            kato,
            running: None,
            journal: None,
            server: ServerLink::default(),
        };
        Self(Arc::new(Mutex::new(Some(run))))
    }

    /// Tells that server of each start and each result too.
    pub(crate) fn send_to(&self, server: ServerLink) {
        if let Some(run) = self.lock().as_mut() {
            run.server = server;
        }
    }

    /// The results that have been entered.
    pub(crate) fn so_far(&self) -> Vec<TestResult> {
        let run = self.lock();
        let results = run.iter().flat_map(|run| run.ledger.results());
        results.cloned().collect()
    }

    /// Enters what the modules have logged since the last case, which belongs to none.
    pub(crate) fn keep_stray_log(&self) {
        if let Some(run) = self.lock().as_mut() {
            let text = run.kato.take_excerpt().text;
            if !text.is_empty() {
                run.enter(Entry::Log(text));
            }
        }
    }

    /// Enters a case that is to be run.
    pub(crate) fn expect(&self, case: &TestResult) {
        if let Some(run) = self.lock().as_mut() {
            run.enter(Entry::Expected(case.clone()));
            run.sender.planned(case);
        }
    }

    pub(crate) fn start(&self, case: &TestResult) {
        if let Some(run) = self.lock().as_mut() {
            run.enter(Entry::Started(case.clone()));
            run.sender.started(case);
            run.server.send_result(News::Started, case);
        }
    }

    pub(crate) fn finish(&self, result: TestResult) {
        if let Some(run) = self.lock().as_mut() {
            run.finish(result);
        }
    }

    /// Writes the summary and the report, and gives the exit code.
    pub(crate) fn conclude(&self, is_interrupted: bool) -> Result<u8, CommandError> {
        self.keep_stray_log();
        let mut state = self.lock();
        let mut run = state.take().expect("to abandon a run ends the process");
        if is_interrupted {
            run.ledger.stop();
        }
        if run.journal.is_some() {
            run.kato.close()?;
            run.enter(Entry::Ended);
            return Ok(0);
        }
        run.conclude()
    }

    /// From here on, this process writes no report and no summary, and does not end the stream.
    pub(crate) fn leave_conclusion_to_parent(&self, journal: File) {
        if let Some(run) = self.lock().as_mut() {
            run.journal = Some(journal);
        }
    }

    /// Concludes the run of a child that has ended. It must have got to its end, and exited well.
    pub(crate) fn conclude_for_child(
        &self,
        journal: File,
        status: ExitStatus,
    ) -> Result<u8, CommandError> {
        let mut run = self.lock().take().expect("the parent concludes once");
        let mut fault = Some(format!(
            "the modules' process ended with {status}, before the end of the run"
        ));
        for entry in journal::read(journal)? {
            match entry {
                Entry::Ended if !status.success() => {
                    let cause = format!("the modules' process ended with {status}, at its exit");
                    fault = Some(cause);
                }
                Entry::Ended | Entry::Abandoned => fault = None,
                _ => run.enter(entry),
            }
        }
        if let Some(cause) = fault {
            run.abort(&cause);
        }
        run.conclude()
    }

    /// Aborts the present case, concludes the run, and ends the process, in which that case is.
    ///
    /// It does nothing to a run that has been concluded.
    pub(crate) fn abandon(&self, cause: &str) {
        // The lock is kept to the end, which stops the other threads.
        let mut state = self.lock();
        let Some(mut run) = state.take() else {
            return;
        };
        run.abort(cause);
        if run.journal.is_some() {
            run.enter(Entry::Abandoned);
            exit_now(ABANDONED);
        }
        exit_now(run.conclude().unwrap_or_else(CommandError::report))
    }

    fn lock(&self) -> MutexGuard<'_, Option<OpenRun>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl OpenRun {
    fn enter(&mut self, entry: Entry) {
        // A journal that has lost an entry must not go on to say that the run has ended.
        if let Some(journal) = &self.journal
            && let Err(error) = journal::append(journal, &entry)
        {
            say_error!("tux: cannot pass a result on: {error}");
            exit_now(ABANDONED);
        }
        match entry {
            Entry::Expected(case) => self.ledger.expect(&case.framework, &case.name),
            Entry::Started(case) => {
                self.ledger.start(&case.framework, &case.name);
                self.running = Some(case);
            }
            Entry::Finished(result) => {
                self.running = None;
                self.ledger.finish(result);
            }
            Entry::Log(text) => self.ledger.log(&text),
            Entry::Ended | Entry::Abandoned => {}
        }
    }

    fn finish(&mut self, result: TestResult) {
        self.sender.result(&result);
        self.server.send_result(News::Finished, &result);
        self.enter(Entry::Finished(result));
    }

    /// Makes an error of the present case, or else of the run.
    fn abort(&mut self, cause: &str) {
        say_error!("tux: {cause}");
        let failure = Failure::new(
            codes::PANIC,
            cause,
            "Without -e, the other cases still run.",
        );
        let failure = failure.of_kind(FailureKind::Death);
        match self.running.take() {
            Some(mut case) => {
                case.output = self.kato.take_excerpt().text;
                case.fail_with_error(failure);
                self.finish(case);
                self.kato
                    .write("*** TEST COMPLETED\n</TESTCASE RESULT=\"ABORTED\">");
            }
            None => {
                let mut result = TestResult::case("tux", "(the run)", None);
                result.fail_with_error(failure);
                self.finish(result);
            }
        }
    }

    fn conclude(mut self) -> Result<u8, CommandError> {
        // The report is written even if the listener has gone, and then it says so.
        if let Err(error) = self.sender.end() {
            say_error!("tux: {error}");
            self.ledger
                .add_error(Failure::new(codes::RECORD, error, ""));
        }
        let mut report = self.ledger.close();
        report.warn_if_all_skipped("tux");
        self.kato.write_summary(&summary(&report));
        let code = self.reports.conclude(&report, ExitRule::Count, |_| {})?;
        self.kato.close()?;
        Ok(code)
    }
}

/// The log's last lines.
fn summary(report: &Report) -> String {
    let aborted = report.tests.iter().filter(|test| test.is_error).count();
    let not_run = report.count(Verdict::NotRun);
    let mut counts = vec![
        ("Passed:", report.count(Verdict::Passed)),
        ("Failed:", report.count(Verdict::Failed) - aborted),
        ("Skipped:", report.count(Verdict::Skipped)),
        ("Aborted:", aborted),
        ("Total:", report.tests.len() - not_run),
    ];
    if not_run > 0 {
        counts.push(("Not run:", not_run));
    }
    let mut summary = "*** SUITE SUMMARY".to_owned();
    for (label, count) in counts {
        summary.push_str(&format!("\n*** {label:8} {count}"));
    }
    summary
}
