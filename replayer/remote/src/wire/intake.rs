//! Reading a stream: the results in it, and whether it is whole.

use std::collections::HashSet;
use std::mem;

use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_report::{TestResult, Verdict, redact};

use super::due::{DueTests, TestName};
use super::event::{Event, EventKind, UNNAMED_PROGRAM};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// Of a line that makes no sense, a message shows so many bytes.
const EXCERPT_LENGTH: usize = 60;
/// Of a stream's unknown types, so many get a warning.
const MOST_UNKNOWN_KINDS: usize = 5;
/// Stands for a test's name in a failure that belongs to no test.
pub(crate) const WHOLE_RUN: &str = "(the run)";
const DAMAGED: &str = "a line of the stream is damaged, and may have held a failure";
const ENDED_EARLY: &str = "the run ended with no result for a test that it had announced";

/// A line of which nothing can be made. The stream may still go on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line is not a JSON object: {excerpt:?}")]
pub struct NotAnEvent {
    excerpt: String,
}

fn excerpt(line: &[u8]) -> String {
    // A secret that was cut first would not be known again.
    let masked = redact::bytes(line);
    let start = &masked[..masked.len().min(EXCERPT_LENGTH)];
    let mut excerpt = String::from_utf8_lossy(start).into_owned();
    if start.len() < masked.len() {
        excerpt.push('…');
    }
    excerpt
}

/// What is known of one stream, whose lines go through it in order.
///
/// A stream may hold the runs of several programs.
#[derive(Debug, Default)]
pub struct Intake {
    has_spoken: bool,
    /// How many runs have begun and not ended.
    open_runs: usize,
    has_ended: bool,
    is_damaged: bool,
    has_verdict: bool,
    /// How many of the open runs, the innermost first, have had no verdict.
    runs_without_verdict: usize,
    has_empty_run: bool,
    /// Whether it has had an event that is no warning.
    has_run: bool,
    due: DueTests,
    warnings: Vec<String>,
    /// The types that have had their warning.
    unknown_kinds: HashSet<String>,
}

impl Intake {
    /// The result that a line holds, if any.
    pub fn line(&mut self, line: &[u8]) -> Result<Option<TestResult>, NotAnEvent> {
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        let line = line.trim_ascii();
        if line.is_empty() {
            return Ok(None);
        }
        let Some(event) = Event::parse(line) else {
            self.is_damaged |= may_hold_event(line);
            return Err(NotAnEvent {
                excerpt: excerpt(line),
            });
        };

        self.has_spoken = true;
        self.has_run |= event.kind() != Some(EventKind::Warning);
        match event.kind() {
            Some(EventKind::Begin) => {
                self.open_runs += 1;
                self.runs_without_verdict += 1;
                self.has_ended = false;
            }
            Some(EventKind::Planned) => {
                self.has_ended = false;
                self.due.plan(&event.into_test());
            }
            Some(EventKind::Started) => {
                self.has_ended = false;
                self.due.start(&event.into_test());
            }
            Some(EventKind::Result) => {
                self.has_ended = false;
                if !event.is_not_run() {
                    self.has_verdict = true;
                    self.runs_without_verdict = 0;
                }
                let test = event.into_test();
                self.due.settle(&test);
                return Ok(Some(test));
            }
            Some(EventKind::Warning) => self.warnings.extend(event.into_message()),
            Some(EventKind::End) => {
                self.has_empty_run |= self.runs_without_verdict > 0;
                self.runs_without_verdict = self.runs_without_verdict.saturating_sub(1);
                self.open_runs = self.open_runs.saturating_sub(1);
                self.has_ended = self.open_runs == 0;
                self.due.end_fixture();
            }
            Some(EventKind::Heartbeat) => {}
            None => self.pass_over(event.kind_name()),
        }
        Ok(None)
    }

    /// It may be a later version's event, or a result whose type is misspelt.
    fn pass_over(&mut self, kind: &str) {
        let is_first = self.unknown_kinds.len() < MOST_UNKNOWN_KINDS
            && self.unknown_kinds.insert(kind.to_owned());
        if is_first {
            let kind = excerpt(kind.as_bytes());
            let warning = format!("lines of the unknown type {kind:?} were passed over");
            self.warnings.push(warning);
        }
    }

    /// What its programs have warned of, and what was passed over, since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Whether each run that has ended had a result with a status other than `NotRun`.
    pub fn has_verdict(&self) -> bool {
        self.has_verdict && !self.has_empty_run
    }

    /// Whether it has had nothing but warnings, if anything.
    #[cfg(feature = "commands")]
    pub(crate) fn has_only_warned(&self) -> bool {
        !self.has_run
    }

    /// Whether it has had an event.
    pub fn has_spoken(&self) -> bool {
        self.has_spoken
    }

    /// Whether every run in it has had its `end`.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether it has ended, with every result that it announced, and none lost in a broken line.
    pub fn is_whole(&self) -> bool {
        self.has_ended && !self.is_damaged && self.due.is_empty()
    }

    /// The result that stands for a stream that stops short.
    ///
    /// It is that of a test which was running, if one is known.
    pub fn cut_short(&self, code: u8, cause: &str) -> TestResult {
        match self.due.running().next() {
            Some(test) => error(&test.program, &test.name, code, cause),
            None => error(UNNAMED_PROGRAM, WHOLE_RUN, code, cause),
        }
    }

    /// The results that a stream still owes when no more of it will come. None if it is whole.
    ///
    /// Each test that was running is an error, or else the run is, and each that was only planned
    /// has not run. `code` and `cause` say why the stream stopped, if it did before its end.
    pub fn missing(&self, code: u8, cause: &str) -> Vec<TestResult> {
        if self.is_whole() {
            return Vec::new();
        }
        let (code, cause) = match (self.has_ended, self.is_damaged) {
            (false, _) => (code, cause),
            (true, true) => (codes::RECORD, DAMAGED),
            (true, false) => (codes::RECORD, ENDED_EARLY),
        };
        let mut missing = vec![self.cut_short(code, cause)];
        let others = self.due.running().skip(1);
        missing.extend(others.map(|test| error(&test.program, &test.name, code, cause)));
        missing.extend(self.due.not_started().map(not_run));
        missing
    }
}

/// Plain text is only noise, but a broken event may have been a failure.
fn may_hold_event(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line).to_ascii_lowercase();
    text.starts_with('{') || text.contains(r#""type""#)
}

fn error(program: &str, name: &str, code: u8, cause: &str) -> TestResult {
    let mut failure = Failure::new(code, cause, "");
    if code == codes::PANIC {
        failure = failure.of_kind(FailureKind::Death);
    }
    let mut result = TestResult::case(program, name, None);
    result.fail_with_error(failure);
    result
}

fn not_run(test: &TestName) -> TestResult {
    let mut result = TestResult::case(&test.program, &test.name, None);
    result.verdict = Verdict::NotRun;
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOLDEN: &str = include_str!("../../tests/golden/events-1.jsonl");

    fn verdict(line: &str) -> Result<Option<Verdict>, NotAnEvent> {
        let test = Intake::default().line(line.as_bytes())?;
        Ok(test.map(|test| test.verdict))
    }

    #[test]
    fn a_result_comes_through_whole_and_as_in_the_golden_stream() {
        let failure = Failure::new(codes::STATE, "no", "Try.").comparing("a", "b");
        let test = TestResult {
            seconds: 1.5,
            output: "text".into(),
            is_error: true,
            ..TestResult::case("A", "b", Some(failure))
        };
        let line = serde_json::to_vec(&Event::result(&test)).unwrap();
        assert_eq!(Intake::default().line(&line), Ok(Some(test.clone())));

        let mut intake = Intake::default();
        let results: Vec<TestResult> = GOLDEN
            .lines()
            .filter_map(|line| intake.line(line.as_bytes()).unwrap())
            .collect();
        assert_eq!(results, [test]);
        assert!(intake.is_whole());
    }

    /// Each event is its type, and perhaps a test's name. Gives what is missing after them.
    fn missing_after(events: &[&str]) -> Vec<String> {
        let mut intake = Intake::default();
        for event in events {
            let (kind, name) = event.split_once(' ').unwrap_or((event, ""));
            let line = format!(r#"{{"type":"{kind}","displayName":"{name}","status":"Passed"}}"#);
            intake.line(line.as_bytes()).unwrap();
        }
        let missing = intake.missing(codes::PANIC, "it died");
        assert_eq!(intake.is_whole(), missing.is_empty());
        let describe = |test: &TestResult| format!("{} {:?}", test.name, test.verdict);
        missing.iter().map(describe).collect()
    }

    #[test]
    fn a_test_that_was_announced_is_missing_until_its_own_result_comes() {
        assert_eq!(
            missing_after(&["begin", "started a", "started b", "result b", "end"]),
            ["a Failed"]
        );
        assert_eq!(
            missing_after(&["begin", "planned a", "planned b", "result a", "end"]),
            ["(the run) Failed", "b NotRun"]
        );
        // The second run of a program does not answer for the first.
        assert_eq!(
            missing_after(&[
                "begin",
                "started a",
                "begin",
                "started a",
                "result a",
                "end"
            ]),
            ["a Failed"]
        );
        let side_by_side = ["started a", "started b", "result a", "result b", "end"];
        assert!(missing_after(&side_by_side).is_empty());
    }

    #[test]
    fn a_suites_own_steps_owe_no_result_and_are_named_if_the_stream_stops_in_them() {
        let suite = [
            "started S.(Setup)",
            "result a",
            "started S.(TearDown)",
            "end",
        ];
        assert!(missing_after(&suite).is_empty());
        assert_eq!(missing_after(&suite[..1]), ["S.(Setup) Failed"]);
    }

    #[test]
    fn keys_may_be_in_any_letter_case() {
        for (line, expected) in [
            (r#"{"Type":"result","Status":"Failed"}"#, Verdict::Failed),
            (r#"{"TYPE":"result","STATUS":"Passed"}"#, Verdict::Passed),
            (r#"{"Type":"result","Status":2}"#, Verdict::Failed),
            (r#"{"Status":"Failed"}"#, Verdict::Failed),
        ] {
            assert_eq!(verdict(line), Ok(Some(expected)), "{line}");
        }
    }

    #[test]
    fn a_result_that_makes_no_sense_fails_and_an_unknown_event_is_passed_over() {
        assert_eq!(
            verdict(r#"{"type":"result","status":"Fine"}"#),
            Ok(Some(Verdict::Failed))
        );
        assert_eq!(
            verdict(r#"{"type":"result","status":"Passed","output":[]}"#),
            Ok(Some(Verdict::Failed))
        );
        for line in [r#"{"status":"Failed"}"#, r#"{"type":"Result"}"#] {
            assert_eq!(verdict(line), Ok(Some(Verdict::Failed)));
        }
        assert_eq!(verdict(r#"{"type":"progress","status":5}"#), Ok(None));
        assert!(verdict("hello").is_err());
        assert!(verdict("7").is_err());
    }
}
