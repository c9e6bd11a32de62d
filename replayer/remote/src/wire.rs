//! Results as a stream of JSON lines, in the wire format of DeviceRunners.

use std::borrow::Cow;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};

/// The port that a listener has unless it is told otherwise.
pub const DEFAULT_PORT: u16 = 16384;
/// Of a line that makes no sense, a message shows so many bytes.
const EXCERPT: usize = 60;

/// One line. `started`, `heartbeat`, `isError` and `failure` are dacapo's own, and other readers pass them over.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Event<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    display_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    assembly: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<String>,
    #[serde(skip_deserializing)]
    timestamp: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_stack_trace: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skip_reason: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_error: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
}

impl Event<'static> {
    pub(crate) fn now(kind: &'static str) -> Self {
        Self {
            kind: kind.into(),
            timestamp: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            ..Self::default()
        }
    }

    pub(crate) fn about(kind: &'static str, test: &TestResult) -> Self {
        Self {
            display_name: Some(test.name.clone()),
            assembly: Some(test.framework.clone()),
            ..Self::now(kind)
        }
    }

    pub(crate) fn result(test: &TestResult) -> Self {
        let status = match test.verdict {
            Verdict::Passed | Verdict::Flaky => "Passed",
            Verdict::Failed => "Failed",
            Verdict::Skipped | Verdict::NotRun => "Skipped",
        };
        Self {
            status: Some(status.to_owned()),
            duration: Some(write_duration(test.seconds)),
            output: Some(test.output.clone()).filter(|output| !output.is_empty()),
            error_message: test.failure.as_ref().map(ToString::to_string),
            skip_reason: test
                .remarks
                .first()
                .filter(|_| status == "Skipped")
                .cloned(),
            is_error: test.is_error,
            failure: test.failure.clone(),
            ..Self::about("result", test)
        }
    }
}

impl Event<'_> {
    fn into_test(self) -> TestResult {
        let is = |status: &str| {
            self.status
                .as_ref()
                .is_some_and(|own| own.eq_ignore_ascii_case(status))
        };
        let (verdict, fallback) = match () {
            () if is("Passed") => (Verdict::Passed, None),
            () if is("Skipped") => (Verdict::Skipped, None),
            () if is("Failed") => (
                Verdict::Failed,
                Some("the test failed, and gave no reason".to_owned()),
            ),
            () => (
                Verdict::Failed,
                Some(format!(
                    "the status {:?} is none of Passed, Failed and Skipped",
                    self.status.unwrap_or_default()
                )),
            ),
        };
        let failure = fallback.map(|fallback| {
            self.failure.unwrap_or_else(|| {
                let message = self
                    .error_message
                    .filter(|message| !message.trim().is_empty())
                    .unwrap_or(fallback);
                let (cause, rest) = message
                    .trim()
                    .split_once('\n')
                    .unwrap_or((message.trim(), ""));
                let notes = [rest, &self.error_stack_trace.unwrap_or_default()].map(str::to_owned);
                notes.iter().filter(|note| !note.is_empty()).fold(
                    Failure::new(codes::RECORD, cause.trim_end(), ""),
                    Failure::noting,
                )
            })
        });
        TestResult {
            framework: self.assembly.unwrap_or_else(|| "Tests".to_owned()),
            name: self.display_name.unwrap_or_else(|| "(no name)".to_owned()),
            verdict,
            code: failure.as_ref().map_or(0, |failure| failure.code.max(1)),
            is_error: self.is_error,
            seconds: self
                .duration
                .as_deref()
                .and_then(read_duration)
                .unwrap_or_default(),
            output: self.output.unwrap_or_default(),
            remarks: self.skip_reason.into_iter().collect(),
            failure,
            ..TestResult::default()
        }
    }
}

/// `[d.]hh:mm:ss.fffffff`.
fn write_duration(seconds: f64) -> String {
    let ticks = (seconds * 1e7) as u64;
    let (whole, fraction) = (ticks / 10_000_000, ticks % 10_000_000);
    let days = Some(whole / 86_400)
        .filter(|days| *days > 0)
        .map(|days| format!("{days}."))
        .unwrap_or_default();
    format!(
        "{days}{:02}:{:02}:{:02}.{fraction:07}",
        whole / 3600 % 24,
        whole / 60 % 60,
        whole % 60
    )
}

fn read_duration(text: &str) -> Option<f64> {
    let (hours, rest) = text.split_once(':')?;
    let ((days, hours), (minutes, seconds)) = (
        hours.split_once('.').unwrap_or(("0", hours)),
        rest.split_once(':')?,
    );
    let whole = |text: &str| text.parse::<u32>().ok().map(f64::from);
    let seconds = seconds
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.0..60.0).contains(seconds))?;
    Some(((whole(days)? * 24.0 + whole(hours)?) * 60.0 + whole(minutes)?) * 60.0 + seconds)
}

/// What is known of one stream, whose lines go through it in order. It may hold the runs of several programs.
#[derive(Debug, Default)]
pub struct Intake {
    has_spoken: bool,
    /// How many runs have begun and not ended.
    open: usize,
    has_ended: bool,
    is_damaged: bool,
    /// The tests that have started and have no result, at most one for each program.
    running: Vec<TestResult>,
}

impl Intake {
    /// The result that a line holds, if any. The error is a warning.
    pub fn line(&mut self, line: &[u8]) -> Result<Option<TestResult>, String> {
        let line = line
            .strip_prefix("\u{FEFF}".as_bytes())
            .unwrap_or(line)
            .trim_ascii();
        if line.is_empty() {
            return Ok(None);
        }
        let event =
            serde_json::from_slice::<Event<'_>>(line).or_else(|error| malformed(line, &error));
        let event = event.inspect_err(|_| self.is_damaged |= line.starts_with(b"{"))?;
        self.has_spoken = true;
        match &*event.kind {
            "begin" => (self.open, self.has_ended) = (self.open + 1, false),
            "end" => {
                self.open = self.open.saturating_sub(1);
                self.has_ended = self.open == 0;
                self.running.retain(|_| !self.has_ended);
            }
            kind @ ("started" | "result") => {
                let (is_result, test) = (kind == "result", event.into_test());
                self.running
                    .retain(|running| running.framework != test.framework);
                self.has_ended = false;
                if is_result {
                    return Ok(Some(test));
                }
                self.running.push(test);
            }
            _ => {}
        }
        Ok(None)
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

    /// The result that stands for a stream that stops short: that of the test which was running, if it is known.
    pub fn cut_short(&self, code: u8, cause: &str) -> TestResult {
        let (program, name) = self
            .running
            .first()
            .map_or(("Tests", "(the run)"), |test| (&test.framework, &test.name));
        TestResult {
            is_error: true,
            ..TestResult::case(program, name, Some(Failure::new(code, cause, "")))
        }
    }
}

/// A result that cannot be read must not pass for want of being counted.
fn malformed(line: &[u8], error: &serde_json::Error) -> Result<Event<'static>, String> {
    let excerpt = String::from_utf8_lossy(&line[..line.len().min(EXCERPT)]);
    let value = serde_json::from_str::<serde_json::Value>(&String::from_utf8_lossy(line))
        .ok()
        .filter(|value| value.is_object());
    let value = value.ok_or_else(|| format!("a line is not a JSON object: {excerpt:?}"))?;
    let text = |name: &str| value[name].as_str().map(str::to_owned);
    Ok(Event {
        kind: text("type").unwrap_or_default().into(),
        display_name: text("displayName"),
        assembly: text("assembly"),
        error_message: Some(format!("its result cannot be read: {error}")),
        ..Event::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_days_hours_minutes_and_seconds() {
        assert_eq!(
            [0.25, 93_784.5].map(write_duration),
            ["00:00:00.2500000", "1.02:03:04.5000000"]
        );
        let read = ["1.02:03:04.5", "00:01:02", "5", "00:00:nan"].map(read_duration);
        assert_eq!(read, [Some(93_784.5), Some(62.0), None, None]);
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
        assert_eq!(
            Intake::default().line(&serde_json::to_vec(&Event::result(&test)).unwrap()),
            Ok(Some(test.clone()))
        );
        let (mut intake, golden) = (
            Intake::default(),
            include_str!("../tests/golden/events-1.jsonl"),
        );
        assert_eq!(
            golden
                .lines()
                .filter_map(|line| intake.line(line.as_bytes()).unwrap())
                .collect::<Vec<_>>(),
            [test]
        );
        assert!(intake.is_whole());
    }

    #[test]
    fn a_result_that_makes_no_sense_fails_and_an_unknown_event_is_passed_over() {
        let verdict = |line: &str| {
            Intake::default()
                .line(line.as_bytes())
                .map(|test| test.map(|test| test.verdict))
        };
        assert_eq!(
            verdict(r#"{"type":"result","status":"Fine"}"#),
            Ok(Some(Verdict::Failed))
        );
        assert_eq!(
            verdict(r#"{"type":"result","status":"Passed","output":[]}"#),
            Ok(Some(Verdict::Failed))
        );
        assert_eq!(verdict(r#"{"type":"progress","status":5}"#), Ok(None));
        assert!(verdict("hello").is_err() && verdict("7").is_err());
    }
}
