//! How long a test may take, and how such a time is written.

use std::env;
use std::time::Duration;

use dacapo_process::parse_positive;

const DEFAULT_LIMIT: Duration = Duration::from_secs(5 * 60);

/// `ODT_MAX_TIME` or `ODT_MAX_TIME_COEF` makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("{variable} is {value:?}, and should be a number above 0")]
pub struct LimitsError {
    variable: &'static str,
    value: String,
}

/// What the user's environment says of time limits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    /// It beats the scripts' own.
    forced: Option<Duration>,
    factor: f64,
}

impl Limits {
    pub(super) fn from_environment() -> Result<Self, LimitsError> {
        let per_cent = read_variable("ODT_MAX_TIME_COEF", |value| {
            parse_positive(value.trim().trim_end_matches('%'))
        })?;
        Ok(Self {
            forced: read_variable("ODT_MAX_TIME", duration)?,
            factor: per_cent.unwrap_or(100.0) / 100.0,
        })
    }

    /// The limit of a script that asks for `max_time`.
    pub(super) fn of(self, max_time: Option<Duration>) -> Duration {
        let limit = self.forced.or(max_time).unwrap_or(DEFAULT_LIMIT);
        saturating_duration(limit.as_secs_f64() * self.factor)
    }
}

/// `None` if it is unset or blank.
fn read_variable<T>(
    variable: &'static str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, LimitsError> {
    let value = env::var(variable).unwrap_or_default();
    if value.trim().is_empty() {
        return Ok(None);
    }
    match parse(&value) {
        Some(parsed) => Ok(Some(parsed)),
        None => Err(LimitsError { variable, value }),
    }
}

/// Minutes, or seconds with an `s`.
pub(super) fn duration(text: &str) -> Option<Duration> {
    let seconds = match text.trim().strip_suffix(['s', 'S']) {
        Some(seconds) => parse_positive(seconds)?,
        None => parse_positive(text)? * 60.0,
    };
    Some(saturating_duration(seconds))
}

fn saturating_duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(text: &str) -> Option<f64> {
        duration(text).map(|limit| limit.as_secs_f64())
    }

    #[test]
    fn a_limit_is_in_minutes_unless_it_says_seconds() {
        assert_eq!(seconds("2"), Some(120.0));
        assert_eq!(seconds("0.5"), Some(30.0));
        assert_eq!(seconds("0,5"), Some(30.0));
        assert_eq!(seconds("30s"), Some(30.0));
        assert_eq!(seconds("1.5S"), Some(1.5));
        for senseless in ["0", "-1", "soon", "nan"] {
            assert_eq!(seconds(senseless), None, "{senseless}");
        }
    }

    #[test]
    fn the_users_limit_beats_the_scripts_and_both_are_scaled() {
        let max_time = duration("10s");
        let doubled = Limits {
            forced: None,
            factor: 2.0,
        };
        assert_eq!(doubled.of(max_time), Duration::from_secs(20));
        let half_a_minute = Limits {
            forced: duration("1"),
            factor: 0.5,
        };
        assert_eq!(half_a_minute.of(max_time), Duration::from_secs(30));
    }
}
