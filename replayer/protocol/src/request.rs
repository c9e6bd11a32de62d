//! What an application is asked to do.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::exploration::Exploration;
use crate::middle::Middle;
use crate::trace::TraceRequest;
use crate::variables;

/// It changes only when an older application would misread a request. New fields have defaults.
const PROTOCOL: u32 = 1;

/// Why the environment makes no sense.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum RequestError {
    #[error(
        "{} and {} are both set; unset one",
        variables::CAPTURE,
        variables::REPLAY
    )]
    BothModes,
    #[error(
        "the script has set {}, which only `mkodt --live` may do",
        variables::LIVE
    )]
    LiveUnasked,
    #[error(
        "mkodt speaks protocol {0}, and this application {PROTOCOL}: build it with a newer dacapo"
    )]
    Newer(u32),
    #[error("mkodt asks for something that this application's dacapo does not know: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("{variable} is {value:?}, and should be {expected}")]
    Value {
        variable: &'static str,
        value: String,
        expected: &'static str,
    },
}

/// What to do with a scenario.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Mode {
    Capture(PathBuf),
    Replay(PathBuf),
}

impl Mode {
    /// `None` in normal use.
    pub fn from_environment() -> Result<Option<Self>, RequestError> {
        let capture = folder_variable(variables::CAPTURE);
        let replay = folder_variable(variables::REPLAY);
        match (capture, replay) {
            (None, None) => Ok(None),
            (Some(folder), None) => Ok(Some(Self::Capture(folder))),
            (None, Some(folder)) => Ok(Some(Self::Replay(folder))),
            (Some(_), Some(_)) => Err(RequestError::BothModes),
        }
    }
}

/// Unlike other values, a path is not trimmed, and need not be Unicode.
fn folder_variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.into())
}

/// Whether a replay shows windows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum Screen {
    /// If there is a display.
    #[default]
    Automatic,
    Headed,
    Headless,
}

/// The way that a replay's input takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
    /// Straight to the widget.
    #[default]
    Direct,
    /// As pointer and key events on a layout with no display.
    View,
    /// As the system's own pointer and key events, in real windows.
    Os,
}

/// The options of a capture or a replay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The file for replies. `None` without `mkodt`.
    #[serde(skip_serializing_if = "is_default")]
    pub reply: Option<PathBuf>,
    /// A file to replay in place of the scenario's own.
    #[serde(skip_serializing_if = "is_default")]
    pub record: Option<PathBuf>,
    /// Whether windows are shown.
    #[serde(skip_serializing_if = "is_default")]
    pub screen: Screen,
    /// The way that input takes.
    #[serde(skip_serializing_if = "is_default")]
    pub route: Route,
    /// Input behind a modal dialog fails.
    #[serde(skip_serializing_if = "is_default")]
    pub strict: bool,
    /// The ID of the last interaction to replay, before a person or a capture takes over.
    #[serde(skip_serializing_if = "is_default")]
    pub stop: Option<String>,
    /// The capture after the stop is of new steps for the middle of the record.
    #[serde(skip_serializing_if = "is_default")]
    pub middle: Option<Middle>,
    /// The outcome has a survey, which lists the controls before the step of this number.
    #[serde(skip_serializing_if = "is_default")]
    pub survey: Option<u64>,
    /// A question that differs gets its stored answer, and is listed in the outcome.
    #[serde(skip_serializing_if = "is_default")]
    pub reask: bool,
    /// `stop` names a part, which is played in the place of the scenario's record.
    #[serde(skip_serializing_if = "is_default")]
    pub after_part: bool,
    /// Baselines are written, not compared.
    #[serde(skip_serializing_if = "is_default")]
    pub update: bool,
    /// Steps to draw and describe.
    #[serde(skip_serializing_if = "is_default")]
    pub trace: Option<TraceRequest>,
    /// If a path is missing, the outcome says what the node may have become.
    #[serde(skip_serializing_if = "is_default")]
    pub candidates: bool,
    /// The outcome says which controls appeared, and which were used.
    #[serde(skip_serializing_if = "is_default")]
    pub coverage: bool,
    /// Random input, in place of the record's.
    #[serde(skip_serializing_if = "is_default")]
    pub explore: Option<Exploration>,
    /// The effects baseline is used.
    #[serde(skip)]
    pub effects: bool,
    /// Where new baselines are left. `None` puts them in their places at once.
    #[serde(skip)]
    pub staging: Option<PathBuf>,
    /// Calls and streams go to the real world, whose answers are compared with the stored ones.
    #[serde(skip)]
    pub live: bool,
    /// The time from one interaction to the next.
    #[serde(skip)]
    pub pace: Duration,
    /// Viewer positions are marked.
    #[serde(skip)]
    pub marks: bool,
}

/// An option that is not used is not sent, so an application that predates it still runs.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Request {
    /// The value of [`variables::REQUEST`]. It fails on a path that is not Unicode.
    pub fn to_variable(&self) -> serde_json::Result<String> {
        serde_json::to_string(&(PROTOCOL, self))
    }

    /// The request in the environment, or the default one.
    pub fn from_environment() -> Result<Self, RequestError> {
        Self::read(variables::get)
    }

    /// A script sets some options for itself, so those have variables of their own.
    fn read(lookup: impl Fn(&str) -> Option<String>) -> Result<Self, RequestError> {
        let mut request = match lookup(variables::REQUEST) {
            Some(json) => Self::from_variable(&json)?,
            None => Self::default(),
        };
        if let Some(value) = lookup(variables::TIMER) {
            request.pace = parse_pace(value)?;
        }
        if let Some(value) = lookup(variables::CHECK) {
            if !value.eq_ignore_ascii_case("effects") {
                return Err(RequestError::Value {
                    variable: variables::CHECK,
                    value,
                    expected: "`effects`",
                });
            }
            request.effects = true;
        }
        request.staging = lookup(variables::STAGING).map(PathBuf::from);
        request.live = lookup(variables::LIVE).is_some_and(|value| value != "0");
        if request.live && lookup(variables::OFFLINE).is_some() {
            return Err(RequestError::LiveUnasked);
        }
        request.marks = lookup(variables::VISUAL_DEBUG).is_some();
        Ok(request)
    }

    fn from_variable(json: &str) -> Result<Self, RequestError> {
        // The version is read before the options, since it explains why they may make no sense.
        let (protocol, options): (u32, serde_json::Value) = serde_json::from_str(json)?;
        if protocol > PROTOCOL {
            return Err(RequestError::Newer(protocol));
        }
        Ok(serde_json::from_value(options)?)
    }
}

fn parse_pace(value: String) -> Result<Duration, RequestError> {
    match value.parse::<u32>() {
        Ok(milliseconds) => Ok(Duration::from_millis(milliseconds.into())),
        Err(_) => Err(RequestError::Value {
            variable: variables::TIMER,
            value,
            expected: "a whole number of milliseconds",
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The request in an environment that has only this variable.
    fn read(name: &str, value: &str) -> Result<Request, String> {
        Request::read(|other| (other == name).then(|| value.to_owned()))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_request_holds_only_the_options_in_use() {
        let request = Request {
            strict: true,
            route: Route::View,
            ..Request::default()
        };
        let json = request.to_variable().unwrap();
        assert_eq!(json, r#"[1,{"route":"View","strict":true}]"#);
        assert_eq!(read(variables::REQUEST, &json), Ok(request));
    }

    #[test]
    fn what_the_application_cannot_honour_is_refused() {
        let refusals = [
            (variables::REQUEST, "[2,{}]", "protocol 2"),
            (variables::REQUEST, r#"[1,{"later":true}]"#, "later"),
            (variables::TIMER, "fast", "milliseconds"),
        ];
        for (name, value, reason) in refusals {
            let error = read(name, value).unwrap_err();
            assert!(error.contains(reason), "{error}");
        }
    }
}
