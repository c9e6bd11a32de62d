//! What an application is asked to do.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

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
        "mkodt speaks protocol {0}, and this application {PROTOCOL}: build it with a newer dacapo"
    )]
    Newer(u32),
    #[error("mkodt asks for something that this application's dacapo does not know: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("{0} is {1:?}, and should be {2}")]
    Value(&'static str, String, &'static str),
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
        let folder = |name| {
            env::var_os(name)
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        match (folder(variables::CAPTURE), folder(variables::REPLAY)) {
            (Some(_), Some(_)) => Err(RequestError::BothModes),
            (capture, replay) => Ok(capture.map(Self::Capture).or(replay.map(Self::Replay))),
        }
    }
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
    /// Baselines are written, not compared.
    #[serde(skip_serializing_if = "is_default")]
    pub update: bool,
    /// Steps to draw and describe.
    #[serde(skip_serializing_if = "is_default")]
    pub trace: Option<crate::TraceRequest>,
    /// If a path is missing, the outcome says what the node may have become.
    #[serde(skip_serializing_if = "is_default")]
    pub candidates: bool,
    /// The outcome says which controls appeared, and which were used.
    #[serde(skip_serializing_if = "is_default")]
    pub coverage: bool,
    /// Random input, in place of the record's.
    #[serde(skip_serializing_if = "is_default")]
    pub explore: Option<crate::Exploration>,
    /// The effects baseline is used.
    #[serde(skip)]
    pub effects: bool,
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

    fn read(lookup: impl Fn(&str) -> Option<String>) -> Result<Self, RequestError> {
        let mut request = match lookup(variables::REQUEST)
            .map(|json| serde_json::from_str(&json))
            .transpose()?
        {
            Some((protocol, _)) if protocol > PROTOCOL => {
                return Err(RequestError::Newer(protocol));
            }
            Some((_, options)) => serde_json::from_value(options)?,
            None => Self::default(),
        };
        if let Some(timer) = lookup(variables::TIMER) {
            let milliseconds: u32 = timer.parse().map_err(|_| {
                RequestError::Value(variables::TIMER, timer, "a whole number of milliseconds")
            })?;
            request.pace = Duration::from_millis(milliseconds.into());
        }
        request.effects = match lookup(variables::CHECK) {
            Some(check) if !check.eq_ignore_ascii_case("effects") => {
                return Err(RequestError::Value(variables::CHECK, check, "`effects`"));
            }
            check => check.is_some(),
        };
        request.marks = lookup(variables::VISUAL_DEBUG).is_some();
        Ok(request)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert!(
            read(variables::REQUEST, "[2,{}]")
                .unwrap_err()
                .contains("protocol 2")
        );
        assert!(
            read(variables::REQUEST, r#"[1,{"later":true}]"#)
                .unwrap_err()
                .contains("later")
        );
        assert!(
            read(variables::TIMER, "fast")
                .unwrap_err()
                .contains("milliseconds")
        );
    }
}
