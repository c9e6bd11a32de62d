//! Reading a stream: the results in it, and whether it is whole.

use dacapo_protocol::{Failure, FailureKind};
use dacapo_report::TestResult;

use super::event::{Event, EventKind, UNNAMED_PROGRAM};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
/// Of a line that makes no sense, a message shows so many bytes.
const EXCERPT_LENGTH: usize = 60;
/// Stands for a test's name in a failure that belongs to no test.
const WHOLE_RUN: &str = "(the run)";

/// A line of which nothing can be made. The stream may still go on.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line is not a JSON object: {excerpt:?}")]
pub struct NotAnEvent {
    excerpt: String,
}

impl NotAnEvent {
    fn new(line: &[u8]) -> Self {
        let start = &line[..line.len().min(EXCERPT_LENGTH)];
        Self {
            excerpt: String::from_utf8_lossy(start).into_owned(),
        }
    }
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
    /// The tests that have started and have no result, at most one for each program.
    running: Vec<TestResult>,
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
            // Plain text is only noise, but broken JSON may have been a failure.
            if line.starts_with(b"{") {
                self.is_damaged = true;
            }
            return Err(NotAnEvent::new(line));
        };

        self.has_spoken = true;
        match event.kind() {
            Some(EventKind::Begin) => {
                self.open_runs += 1;
                self.has_ended = false;
            }
            Some(EventKind::Started) => {
                let test = event.into_test();
                self.move_on_to(&test);
                self.running.push(test);
            }
            Some(EventKind::Result) => {
                let test = event.into_test();
                self.move_on_to(&test);
                return Ok(Some(test));
            }
            Some(EventKind::End) => self.end_run(),
            Some(EventKind::Heartbeat) | None => {}
        }
        Ok(None)
    }

    /// A program runs one test at a time, so news of this one ends the one before.
    fn move_on_to(&mut self, test: &TestResult) {
        self.running
            .retain(|running| running.framework != test.framework);
        self.has_ended = false;
    }

    fn end_run(&mut self) {
        self.open_runs = self.open_runs.saturating_sub(1);
        self.has_ended = self.open_runs == 0;
        if self.has_ended {
            self.running.clear();
        }
    }

    /// Whether it has had an event.
    pub fn has_spoken(&self) -> bool {
        self.has_spoken
    }

    /// Whether every run in it has had its `end`.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether it has ended, with no event lost in a broken line.
    pub fn is_whole(&self) -> bool {
        self.has_ended && !self.is_damaged
    }

    /// The result that stands for a stream that stops short.
    ///
    /// It is that of the test which was running, if that is known.
    pub fn cut_short(&self, code: u8, cause: &str) -> TestResult {
        let failure = Some(Failure::new(code, cause, "").of_kind(FailureKind::Death));
        let mut result = match self.running.first() {
            Some(test) => TestResult::case(&test.framework, &test.name, failure),
            None => TestResult::case(UNNAMED_PROGRAM, WHOLE_RUN, failure),
        };
        result.is_error = true;
        result
    }
}

#[cfg(test)]
mod tests {
    use dacapo_protocol::codes;
    use dacapo_report::Verdict;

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
        assert_eq!(verdict(r#"{"type":"progress","status":5}"#), Ok(None));
        assert!(verdict("hello").is_err());
        assert!(verdict("7").is_err());
    }
}
