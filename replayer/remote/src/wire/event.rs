//! One line of the stream, and its conversion from and to a test's result.

use std::borrow::Cow;
use std::time::SystemTime;

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ascii, duration};

/// Stands for the program's name where the stream gives none.
pub(super) const UNNAMED_PROGRAM: &str = "Tests";
const UNNAMED_TEST: &str = "(no name)";
/// The keys that have a capital letter in them.
const CAMEL_CASE_KEYS: [&str; 5] = [
    "displayName",
    "errorMessage",
    "errorStackTrace",
    "skipReason",
    "isError",
];

/// What an event says. DeviceRunners has `Begin`, `Result` and `End`, and passes over the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EventKind {
    Begin,
    Planned,
    Started,
    Result,
    Warning,
    Heartbeat,
    End,
}

impl EventKind {
    const ALL: [Self; 7] = [
        Self::Begin,
        Self::Planned,
        Self::Warning,
        Self::Started,
        Self::Result,
        Self::Heartbeat,
        Self::End,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Begin => "begin",
            Self::Planned => "planned",
            Self::Warning => "warning",
            Self::Started => "started",
            Self::Result => "result",
            Self::Heartbeat => "heartbeat",
            Self::End => "end",
        }
    }
}

/// The verdicts that the format has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Passed,
    Failed,
    Skipped,
    /// Its framework left it out on purpose, as xUnit does an explicit test.
    NotRun,
}

impl Status {
    fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed | Verdict::Flaky => Self::Passed,
            Verdict::Failed => Self::Failed,
            Verdict::Skipped => Self::Skipped,
            Verdict::NotRun => Self::NotRun,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Passed => "Passed",
            Self::Failed => "Failed",
            Self::Skipped => "Skipped",
            Self::NotRun => "NotRun",
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        [Self::Passed, Self::Failed, Self::Skipped, Self::NotRun]
            .into_iter()
            .find(|status| status.name().eq_ignore_ascii_case(name))
    }
}

/// One line. `isError` and `failure` are dacapo's own, and other readers pass them over.
///
/// The kind and the status are kept as text, since other senders may use any word.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Event<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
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
    /// An event that holds nothing but the present time.
    pub(crate) fn new(kind: EventKind) -> Self {
        Self {
            kind: kind.name().into(),
            timestamp: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            ..Self::default()
        }
    }

    /// An event that names a test.
    pub(crate) fn about(kind: EventKind, test: &TestResult) -> Self {
        Self {
            display_name: Some(test.name.clone()),
            assembly: Some(test.framework.clone()),
            ..Self::new(kind)
        }
    }

    pub(crate) fn warning(text: &str) -> Self {
        Self {
            message: Some(text.to_owned()),
            ..Self::new(EventKind::Warning)
        }
    }

    pub(crate) fn result(test: &TestResult) -> Self {
        let status = Status::of(test.verdict);
        let mut event = Self {
            status: Some(status.name().to_owned()),
            duration: Some(duration::format(test.seconds)),
            error_message: test.failure.as_ref().map(Failure::to_string),
            is_error: test.is_error,
            failure: test.failure.clone(),
            ..Self::about(EventKind::Result, test)
        };
        if !test.output.is_empty() {
            event.output = Some(test.output.clone());
        }
        if status == Status::Skipped {
            event.skip_reason = test.remarks.first().cloned();
        }
        event
    }

    /// The event of a sender that writes its keys in another letter case, as .NET does by default.
    fn with_usual_keys(line: &[u8]) -> Option<Self> {
        let fields: Map<String, Value> = serde_json::from_slice(line).ok()?;
        let respelt = fields
            .into_iter()
            .map(|(key, value)| (usual_key(&key), value));
        let object = Value::Object(respelt.collect());
        match Self::deserialize(object.clone()) {
            Ok(event) => Some(event),
            Err(error) => Self::salvage(object.to_string().as_bytes(), &error),
        }
    }

    /// What can be saved of a line that is no valid event. `None` if it is not a JSON object.
    ///
    /// The event has no status, so a result that cannot be read counts as a failure.
    fn salvage(line: &[u8], error: &serde_json::Error) -> Option<Self> {
        let value: Value = serde_json::from_str(&String::from_utf8_lossy(line)).ok()?;
        let fields = value.as_object()?;
        let text = |name: &str| fields.get(name)?.as_str().map(str::to_owned);
        Some(Self {
            kind: text("type").unwrap_or_default().into(),
            display_name: text("displayName"),
            assembly: text("assembly"),
            error_message: Some(format!("its result cannot be read: {error}")),
            ..Self::default()
        })
    }
}

fn usual_key(key: &str) -> String {
    let mut known = CAMEL_CASE_KEYS.into_iter();
    match known.find(|usual| usual.eq_ignore_ascii_case(key)) {
        Some(usual) => usual.to_owned(),
        None => key.to_ascii_lowercase(),
    }
}

impl<'a> Event<'a> {
    /// `None` if nothing can be made of the line.
    pub(super) fn parse(line: &'a [u8]) -> Option<Self> {
        let event: Self = match serde_json::from_slice(line) {
            Ok(event) => event,
            Err(error) => Event::salvage(line, &error)?,
        };
        if event.kind.is_empty()
            && let Some(respelt) = Event::with_usual_keys(line)
        {
            return Some(respelt);
        }
        Some(event)
    }

    /// With its line ending.
    pub(crate) fn to_line(&self) -> serde_json::Result<String> {
        Ok(ascii::escape(serde_json::to_string(self)?) + "\n")
    }

    /// `None` for a kind that this reader does not know.
    pub(crate) fn kind(&self) -> Option<EventKind> {
        // A failure must not be passed over because its sender forgot the type.
        if self.kind.is_empty() && self.status.is_some() {
            return Some(EventKind::Result);
        }
        EventKind::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(&self.kind))
    }

    /// Its `type`, as it was sent.
    pub(super) fn kind_name(&self) -> &str {
        &self.kind
    }

    pub(super) fn is_not_run(&self) -> bool {
        self.status() == Some(Status::NotRun)
    }

    pub(super) fn into_message(self) -> Option<String> {
        self.message
    }

    pub(super) fn into_test(mut self) -> TestResult {
        let verdict = match self.status() {
            _ if self.is_error => Verdict::Failed,
            Some(Status::Passed) => Verdict::Passed,
            Some(Status::Skipped | Status::NotRun) => Verdict::Skipped,
            Some(Status::Failed) | None => Verdict::Failed,
        };
        let mut test = TestResult {
            verdict,
            is_error: self.is_error,
            ..TestResult::default()
        };
        if verdict == Verdict::Failed {
            let sent = self.failure.take();
            let failure = sent.unwrap_or_else(|| self.failure_from_texts());
            // The code 0 would say that it passed.
            test.code = failure.code.max(1);
            test.failure = Some(failure);
        }
        if self.is_not_run() {
            self.skip_reason.get_or_insert("it was not run".to_owned());
        }
        if let Some(text) = &self.duration {
            test.seconds = duration::parse(text).unwrap_or_default();
        }
        test.framework = self.assembly.unwrap_or_else(|| UNNAMED_PROGRAM.to_owned());
        test.name = self.display_name.unwrap_or_else(|| UNNAMED_TEST.to_owned());
        test.output = self.output.unwrap_or_default();
        test.remarks.extend(self.skip_reason);
        test
    }

    fn status(&self) -> Option<Status> {
        Status::from_name(self.status.as_deref()?)
    }

    /// Senders other than dacapo's describe a failure in free text. Its first line is the cause.
    fn failure_from_texts(&self) -> Failure {
        let message = self.failure_message();
        let (cause, rest) = message.split_once('\n').unwrap_or((&message, ""));
        let stack_trace = self.error_stack_trace.as_deref().unwrap_or_default();

        let mut failure = Failure::new(codes::RECORD, cause.trim_end(), "");
        for note in [rest, stack_trace] {
            if !note.is_empty() {
                failure = failure.noting(note);
            }
        }
        failure
    }

    fn failure_message(&self) -> String {
        let given = self.error_message.as_deref().unwrap_or_default().trim();
        if !given.is_empty() {
            return given.to_owned();
        }
        if self.status().is_some() {
            return "the test failed, and gave no reason".to_owned();
        }
        let status = self.status.as_deref().unwrap_or_default();
        format!("the status {status:?} is none of Passed, Failed, Skipped and NotRun")
    }
}
