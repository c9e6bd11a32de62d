//! A run, from the first load to the summary.

use std::time::Instant;

use dacapo_protocol::{Failure, codes};
use dacapo_remote::Sender;
use dacapo_report::{TestResult, Verdict};
use dacapo_tux::{Outcome, abi, verbosity};

use crate::host::{Host, Site};
use crate::kato::Note;
use crate::module::{Row, message_name};
use crate::plan::Part;

struct Case {
    /// The position of its module.
    host: usize,
    id: u32,
    name: String,
    seed: u32,
}

pub(crate) struct Runner<'a> {
    site: &'a Site<'a>,
    sender: &'a Sender,
    hosts: Vec<(Host<'a>, Vec<Row>)>,
    results: Vec<TestResult>,
}

impl<'a> Runner<'a> {
    pub(crate) fn run(parts: &[Part], site: &'a Site<'a>, sender: &'a Sender) -> Vec<TestResult> {
        let mut runner = Self {
            site,
            sender,
            hosts: Vec::new(),
            results: Vec::new(),
        };
        let cases: Vec<Case> = parts.iter().flat_map(|part| runner.select(part)).collect();
        runner
            .hosts
            .iter_mut()
            .for_each(|(host, _)| host.begin(abi::START_SCRIPT));
        let mut left = cases.len();
        for group in cases
            .chunk_by(|a, b| a.host == b.host)
            .take_while(|_| site.stop.soon().is_none())
        {
            runner.hosts[group[0].host].0.begin(abi::BEGIN_GROUP);
            left -= group
                .iter()
                .take_while(|_| site.stop.soon().is_none())
                .map(|case| runner.case(case))
                .count();
            runner.end(group[0].host, abi::END_GROUP);
        }
        for message in [abi::STOP_SCRIPT, abi::UNLOAD_DLL] {
            (0..runner.hosts.len()).for_each(|host| runner.end(host, message));
        }
        if let Some(cause) = site.stop.soon().filter(|_| left > 0) {
            runner.fault(
                "tux",
                "(the run)",
                &format!(
                    "{cause}, with {left} of its {} cases still to run",
                    cases.len()
                ),
            );
        }
        runner.results
    }

    /// Loads the part's module, unless it is loaded, and gives the cases that are wanted.
    fn select(&mut self, part: &Part) -> Vec<Case> {
        let (name, path) = (part.setup.name(), part.setup.path.display());
        let host = self
            .hosts
            .iter()
            .position(|(host, _)| host.setup == part.setup)
            .unwrap_or(self.hosts.len());
        if host == self.hosts.len() {
            match Host::load(part.setup.clone(), self.site) {
                Ok(loaded) => self.hosts.push(loaded),
                Err(cause) => {
                    self.fault(&name, "(load)", &format!("cannot load {path}: {cause}"));
                    return Vec::new();
                }
            }
        }
        let seed = part.seed.unwrap_or_else(|| fastrand::u32(..));
        let all = self.hosts[host].1.iter().filter_map(|row| {
            Some(Case {
                host,
                id: row.id?,
                name: row.names.join("/"),
                seed,
            })
        });
        let cases: Vec<Case> = all
            .filter(|case| {
                part.ranges.is_empty() || part.ranges.iter().any(|range| range.contains(&case.id))
            })
            .collect();
        for range in part
            .ranges
            .iter()
            .filter(|range| !cases.iter().any(|case| range.contains(&case.id)))
        {
            let ids = if range.start() == range.end() {
                range.start().to_string()
            } else {
                format!("{}-{}", range.start(), range.end())
            };
            self.fault(
                &name,
                &format!("(-x {ids})"),
                &format!("{path} has no case in -x {ids}; -l lists its cases"),
            );
        }
        cases
    }

    fn case(
        &mut self,
        Case {
            host,
            id,
            name,
            seed,
        }: &Case,
    ) {
        let (host, kato) = (&mut self.hosts[*host].0, self.site.kato);
        let blank = TestResult::case(&host.setup.name(), &format!("{id} {name}"), None);
        self.sender.started(&blank);
        let title = name.replace(char::is_control, " ");
        kato.write(&format!(
            "<TESTCASE ID={id}>\n*** TEST STARTING\n*** Name:   {title}\n*** Module: {}\n*** Seed:   {seed}",
            blank.framework
        ));
        let (_, started) = (kato.take(), Instant::now());
        let ran = host
            .run(*id, *seed)
            .inspect_err(|cause| kato.note(Note::Line(verbosity::EXCEPTION, cause.clone())));
        let (seconds, excerpt, outcome) = (
            started.elapsed().as_secs_f64(),
            kato.take(),
            ran.clone().unwrap_or(Outcome::Abort),
        );
        let word =
            ["SKIPPED", "PASSED", "FAILED", "ABORTED"][outcome as usize - Outcome::Skip as usize];
        kato.write(&format!(
            "*** TEST COMPLETED\n*** Time:   {seconds:.3} s\n</TESTCASE RESULT=\"{word}\">"
        ));
        let [why_failed, why_skipped] = excerpt.reasons;
        let failure = (outcome > Outcome::Pass).then(|| {
            let cause = ran.err().or(why_failed).unwrap_or(format!(
                "the case {}, and logged no reason",
                word.to_lowercase()
            ));
            let code = if outcome == Outcome::Abort {
                codes::PANIC
            } else {
                codes::RECORD
            };
            Failure::new(
                code,
                cause,
                format!("Run it alone with -x {id} -r {seed}, and with -e under a debugger."),
            )
        });
        let mut result = TestResult {
            seconds,
            output: excerpt.text,
            is_error: outcome == Outcome::Abort,
            ..TestResult::case(&blank.framework, &blank.name, failure)
        };
        if outcome == Outcome::Skip {
            (result.verdict, result.remarks) = (
                Verdict::Skipped,
                vec![why_skipped.unwrap_or("the module skipped it".to_owned())],
            );
        }
        self.add(result);
    }

    fn end(&mut self, host: usize, message: u32) {
        if let Err(cause) = self.hosts[host].0.end(message) {
            self.fault(
                &self.hosts[host].0.setup.name(),
                &format!("({})", message_name(message)),
                &cause,
            );
        }
    }

    /// A failure outside any case counts as one that has aborted.
    fn fault(&mut self, module: &str, name: &str, cause: &str) {
        eprintln!("tux: {module}: {cause}");
        self.site.kato.write(&format!(
            "*** ABORTED: {module} {name}: {}",
            cause.replace(char::is_control, " ")
        ));
        let result = TestResult::case(module, name, Some(Failure::new(codes::RECORD, cause, "")));
        self.add(TestResult {
            is_error: true,
            output: self.site.kato.take().text,
            ..result
        });
    }

    fn add(&mut self, result: TestResult) {
        self.sender.result(&result);
        self.results.push(result);
    }
}

/// The log's last lines.
pub(crate) fn summary(results: &[TestResult]) -> String {
    let count = |verdict, is_error| {
        results
            .iter()
            .filter(|result| (result.verdict, result.is_error) == (verdict, is_error))
            .count()
    };
    let counts = [
        ("Passed:", count(Verdict::Passed, false)),
        ("Failed:", count(Verdict::Failed, false)),
        ("Skipped:", count(Verdict::Skipped, false)),
        ("Aborted:", count(Verdict::Failed, true)),
        ("Total:", results.len()),
    ];
    format!(
        "*** SUITE SUMMARY\n{}",
        counts
            .map(|(name, count)| format!("*** {name:8} {count}"))
            .join("\n")
    )
}
