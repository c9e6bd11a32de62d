//! The cases of a run, from the first load to the last unload.

use std::mem;
use std::ops::RangeInclusive;
use std::time::Instant;

use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_remote::tux::case_title;
use dacapo_report::{TestResult, Verdict, say_error, warn};
use dacapo_tux::{Outcome, abi, verbosity};

use crate::host::{Host, HostContext};
use crate::kato::{Excerpt, LogEntry};
use crate::module::message_name;
use crate::plan::{Part, Setup};
use crate::results::Results;

pub(crate) struct Case {
    /// The position of its module in [`Runner::hosts`].
    host: usize,
    pub(crate) id: u32,
    pub(crate) name: String,
    seed: u32,
}

pub(crate) struct Runner<'a> {
    context: &'a HostContext<'a>,
    results: &'a Results,
    hosts: Vec<Host<'a>>,
}

/// Loads the modules, runs the cases that are wanted, and unloads the modules.
pub(crate) fn run<'a>(parts: &[Part], context: &'a HostContext<'a>, results: &'a Results) {
    let mut runner = Runner::new(context, results);
    let mut cases = Vec::new();
    for part in parts {
        cases.extend(runner.select(part));
    }
    let cases_run = runner.run_script(&cases);
    runner.unload_all();

    // A run that was cut short has not passed, whatever its cases gave.
    let total = cases.len();
    let left = total - cases_run;
    if left > 0
        && let Some(reason) = context.stop.reason_to_start_no_case()
    {
        let cause = format!("{reason}, with {left} of its {total} cases still to run");
        runner.add_fault("tux", "(the run)", &cause);
    }
}

impl<'a> Runner<'a> {
    pub(crate) fn new(context: &'a HostContext<'a>, results: &'a Results) -> Self {
        Self {
            context,
            results,
            hosts: Vec::new(),
        }
    }

    pub(crate) fn host_count(&self) -> usize {
        self.hosts.len()
    }

    /// Loads the part's module, unless it is loaded, and gives the cases that are wanted.
    pub(crate) fn select(&mut self, part: &Part) -> Vec<Case> {
        let module = part.setup.name();
        let host = match self.load(&part.setup) {
            Ok(host) => host,
            Err(cause) => {
                self.add_fault(&module, "(load)", &cause);
                return Vec::new();
            }
        };
        let cases = self.cases_of(host, part.seed, |id| part.wants(id));
        for range in &part.ranges {
            if let Some((name, cause)) = empty_range(part, range, &cases) {
                self.add_fault(&module, &name, &cause);
            }
        }
        cases
    }

    /// Loads the module, unless it is loaded, and gives the position of its host.
    pub(crate) fn load(&mut self, setup: &Setup) -> Result<usize, String> {
        if let Some(loaded) = self.hosts.iter().position(|host| host.setup() == setup) {
            return Ok(loaded);
        }
        let host = Host::load(setup.clone(), self.context);
        let path = setup.path.display();
        self.hosts
            .push(host.map_err(|error| format!("cannot load {path}: {error}"))?);
        Ok(self.hosts.len() - 1)
    }

    /// In the order of the module's table. With no `seed`, they share a new one.
    pub(crate) fn cases_of(
        &self,
        host: usize,
        seed: Option<u32>,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Vec<Case> {
        let seed = seed.unwrap_or_else(|| fastrand::u32(..));
        let mut cases = Vec::new();
        for row in self.hosts[host].table() {
            if let Some(id) = row.id
                && is_wanted(id)
            {
                let name = row.names.join("/");
                cases.push(Case {
                    host,
                    id,
                    name,
                    seed,
                });
            }
        }
        cases
    }

    /// From `START_SCRIPT` to `STOP_SCRIPT`. Says how many cases were run.
    pub(crate) fn run_script(&mut self, cases: &[Case]) -> usize {
        for case in cases {
            self.results.expect(&self.blank_result(case));
        }
        for host in &mut self.hosts {
            host.begin(abi::START_SCRIPT);
        }
        let cases_run = self.run_groups(cases);
        for host in 0..self.hosts.len() {
            self.end(host, abi::STOP_SCRIPT);
        }
        cases_run
    }

    /// The later hosts move up.
    pub(crate) fn unload(&mut self, host: usize) {
        self.end(host, abi::UNLOAD_DLL);
        let host = self.hosts.remove(host);
        self.close(host);
    }

    pub(crate) fn unload_all(&mut self) {
        for host in 0..self.hosts.len() {
            self.end(host, abi::UNLOAD_DLL);
        }
        for host in mem::take(&mut self.hosts) {
            self.close(host);
        }
    }

    /// Says how many cases were run. A group is an unbroken run of one module's cases.
    fn run_groups(&mut self, cases: &[Case]) -> usize {
        let mut cases_run = 0;
        for group in cases.chunk_by(|a, b| a.host == b.host) {
            if self.must_stop() {
                break;
            }
            let host = group[0].host;
            self.hosts[host].begin(abi::BEGIN_GROUP);
            for case in group {
                if self.must_stop() {
                    break;
                }
                self.run_case(case);
                cases_run += 1;
            }
            self.end(host, abi::END_GROUP);
        }
        cases_run
    }

    fn must_stop(&self) -> bool {
        self.context.stop.reason_to_start_no_case().is_some()
    }

    fn blank_result(&self, case: &Case) -> TestResult {
        TestResult {
            framework: self.hosts[case.host].setup().name(),
            name: case_title(case.id, &case.name),
            ..TestResult::default()
        }
    }

    fn run_case(&mut self, case: &Case) {
        let Case { id, name, seed, .. } = case;
        let kato = self.context.kato;
        let mut result = self.blank_result(case);
        let host = &mut self.hosts[case.host];
        let module = &result.framework;
        self.results.start(&result);
        kato.write(&format!(
            "<TESTCASE ID={id}>\n\
             *** TEST STARTING\n\
             *** Name:   {}\n\
             *** Module: {module}\n\
             *** Seed:   {seed}",
            on_one_line(name)
        ));

        self.results.keep_stray_log();
        let started = Instant::now();
        let ran = host.run(*id, *seed);
        result.seconds = started.elapsed().as_secs_f64();
        if let Err(error) = &ran {
            kato.log(LogEntry::Line {
                verbosity: verbosity::EXCEPTION,
                text: error.to_string(),
            });
            host.tell_of_crash(error, *id, *seed);
        }
        let mut excerpt = kato.take_excerpt();

        let outcome = match ran {
            Ok(outcome) => outcome,
            Err(error) => {
                // It says more than whatever the case logged before it.
                excerpt.failure_reason = Some(error.to_string());
                Outcome::Abort
            }
        };
        kato.write(&format!(
            "*** TEST COMPLETED\n\
             *** Time:   {:.3} s\n\
             </TESTCASE RESULT=\"{}\">",
            result.seconds,
            outcome_word(outcome)
        ));
        self.results.finish(judge(result, case, outcome, excerpt));
    }

    fn end(&mut self, host: usize, message: u32) {
        let host = &mut self.hosts[host];
        if let Err(error) = host.end(message) {
            let module = host.setup().name();
            let name = format!("({})", message_name(message));
            self.add_fault(&module, &name, &error.to_string());
        }
    }

    /// A module's destructors may still crash, or a sanitizer find a leak.
    fn close(&mut self, host: Host<'_>) {
        let module = host.setup().name();
        if let Err(error) = host.close() {
            self.add_fault(&module, "(exit)", &error.to_string());
        }
    }

    /// A failure outside any case counts as one that has aborted.
    fn add_fault(&mut self, module: &str, name: &str, cause: &str) {
        let kato = self.context.kato;
        say_error!("tux: {module}: {cause}");
        kato.write(&format!(
            "*** ABORTED: {module} {name}: {}",
            on_one_line(cause)
        ));
        let failure = Failure::new(codes::RECORD, cause, "");
        self.results.finish(TestResult {
            is_error: true,
            output: kato.take_excerpt().text,
            ..TestResult::case(module, name, Some(failure))
        });
    }
}

/// Fills in a result that has only its name and its time.
fn judge(mut result: TestResult, case: &Case, outcome: Outcome, log: Excerpt) -> TestResult {
    result.output = log.text;
    match outcome {
        Outcome::Pass => {
            result.verdict = Verdict::Passed;
            // A panic on another thread does not reach the case. It may be meant, so it only warns.
            if let Some(exception) = log.exception {
                let warning = format!("it passed, but logged an exception: {exception}");
                warn(&result.name, &warning);
                result.warnings.push(warning);
            }
        }
        Outcome::Skip => {
            let reason = log.skip_reason;
            result.verdict = Verdict::Skipped;
            result.remarks = vec![reason.unwrap_or("the module skipped it".to_owned())];
        }
        Outcome::Fail | Outcome::Abort => {
            let failure = failure(case, outcome, log.failure_reason);
            result.verdict = Verdict::Failed;
            result.is_error = outcome == Outcome::Abort;
            result.code = failure.code;
            result.failure = Some(failure);
        }
    }
    result
}

fn failure(case: &Case, outcome: Outcome, reason: Option<String>) -> Failure {
    let (code, kind) = if outcome == Outcome::Abort {
        (codes::PANIC, FailureKind::Death)
    } else {
        (codes::RECORD, FailureKind::Check)
    };
    let cause = reason.unwrap_or_else(|| {
        let verb = outcome_word(outcome).to_lowercase();
        format!("the case {verb}, and logged no reason")
    });
    let Case { id, seed, .. } = case;
    let advice = format!("Run it alone with -x {id} -r {seed}, and with -e under a debugger.");
    Failure::new(code, cause, advice).of_kind(kind)
}

fn outcome_word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Skip => "SKIPPED",
        Outcome::Pass => "PASSED",
        Outcome::Fail => "FAILED",
        Outcome::Abort => "ABORTED",
    }
}

/// So that a module's text cannot add a line that passes for one of `tux`'s own.
fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A range that selects nothing is a mistake, and must not pass in silence. Gives a name for that
/// fault, and its cause.
pub(crate) fn empty_range(
    part: &Part,
    range: &RangeInclusive<u32>,
    cases: &[Case],
) -> Option<(String, String)> {
    if cases.iter().any(|case| range.contains(&case.id)) {
        return None;
    }
    let ids = describe_range(range);
    let path = part.setup.path.display();
    let cause = format!("{path} has no case in -x {ids}; -l lists its cases");
    Some((format!("(-x {ids})"), cause))
}

fn describe_range(range: &RangeInclusive<u32>) -> String {
    if range.start() == range.end() {
        range.start().to_string()
    } else {
        format!("{}-{}", range.start(), range.end())
    }
}
