//! What a script has said with `SetOdtParam`, and the time limit that follows from it.

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use dacapo_process::{parse_positive as positive, system};

const DEFAULT_LIMIT: Duration = Duration::from_secs(5 * 60);
const ALL_SYSTEMS: [&str; 4] = ["unix", "linux", "windows_nt", "darwin"];

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Params {
    pub(crate) is_record: bool,
    pub(crate) is_steps: bool,
    pub(crate) checks_effects: bool,
    pub(crate) is_skipped: bool,
    pub(crate) expected_code: Option<u8>,
    max_time: Option<Duration>,
    pub(crate) warnings: Vec<String>,
    /// A value that makes no sense, which fails the test.
    pub(crate) error: Option<String>,
}

impl Params {
    /// What has been said so far. Before the first call there is no file.
    pub(crate) fn read(path: &Path) -> Self {
        Self::parse(&String::from_utf8_lossy(
            &fs::read(path).unwrap_or_default(),
        ))
    }

    fn parse(text: &str) -> Self {
        let mut params = Self::default();
        for line in text
            .split_inclusive('\n')
            .filter_map(|line| line.strip_suffix('\n'))
        {
            let lower = line.to_ascii_lowercase();
            let wrong = |expected| Some(format!("SetOdtParam {line}: expected {expected}"));
            match lower.split_once('=').unwrap_or_default() {
                ("type", value) => {
                    (params.is_record, params.is_steps) = (value == "record", value == "steps")
                }
                ("max_time", value) => match duration(value) {
                    None => {
                        params.error =
                            wrong("minutes above 0, such as 5 or 0.5, or seconds, such as 30s")
                    }
                    limit => params.max_time = limit,
                },
                ("expect_code", value) => match value.trim().parse() {
                    Ok(code) => params.expected_code = Some(code),
                    Err(_) => params.error = wrong("a code from 0 to 255"),
                },
                ("check", "effects") => params.checks_effects = true,
                ("check", _) => params.error = wrong("Check=effects"),
                (key, value) => match key
                    .strip_prefix("replay_")
                    .filter(|system| ALL_SYSTEMS.contains(system))
                {
                    Some(system) if ["yes", "no"].contains(&value) => {
                        params.is_skipped |= value == "no" && system::NAMES.contains(&system)
                    }
                    Some(_) => params.error = wrong("YES or NO"),
                    None => params
                        .warnings
                        .push(format!("SetOdtParam {line}: this is not a known KEY=VALUE")),
                },
            }
        }
        params
    }
}

/// What the user's environment says of time limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    forced: Option<Duration>,
    factor: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is {1:?}, and should be a number above 0")]
pub(crate) struct LimitsError(&'static str, String);

impl Limits {
    pub(crate) fn from_environment() -> Result<Self, LimitsError> {
        fn variable<T>(
            name: &'static str,
            parse: impl Fn(&str) -> Option<T>,
        ) -> Result<Option<T>, LimitsError> {
            let value = env::var(name).ok().filter(|value| !value.trim().is_empty());
            value
                .map(|value| parse(&value).ok_or(LimitsError(name, value)))
                .transpose()
        }
        let per_cent = variable("ODT_MAX_TIME_COEF", |value| {
            positive(value.trim().trim_end_matches('%'))
        })?;
        Ok(Self {
            forced: variable("ODT_MAX_TIME", duration)?,
            factor: per_cent.unwrap_or(100.0) / 100.0,
        })
    }

    pub(crate) fn of(self, params: &Params) -> Duration {
        let limit = self.forced.or(params.max_time).unwrap_or(DEFAULT_LIMIT);
        Duration::try_from_secs_f64(limit.as_secs_f64() * self.factor).unwrap_or(Duration::MAX)
    }
}

/// Minutes, or seconds with an `s`.
fn duration(text: &str) -> Option<Duration> {
    let seconds = text
        .trim()
        .strip_suffix(['s', 'S'])
        .map_or_else(|| Some(positive(text)? * 60.0), positive)?;
    Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_in_minutes_unless_it_says_seconds() {
        let limits = ["2", "0.5", "0,5", "30s", "1.5S", "0", "-1", "soon", "nan"]
            .map(|text| duration(text).map(|limit| limit.as_secs_f64()));
        assert_eq!(
            limits,
            [
                Some(120.0),
                Some(30.0),
                Some(30.0),
                Some(30.0),
                Some(1.5),
                None,
                None,
                None,
                None
            ]
        );
    }

    #[test]
    fn the_users_limit_beats_the_scripts_and_both_are_scaled() {
        let params = Params::parse("MAX_TIME=10s\n");
        assert_eq!(
            Limits {
                forced: None,
                factor: 2.0
            }
            .of(&params),
            Duration::from_secs(20)
        );
        assert_eq!(
            Limits {
                forced: duration("1"),
                factor: 0.5
            }
            .of(&params),
            Duration::from_secs(30)
        );
    }

    #[test]
    fn a_line_that_is_still_being_written_does_not_count() {
        assert_eq!(Params::parse("max_time="), Params::default());
    }
}
