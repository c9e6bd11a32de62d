//! How long programs are waited for, and time limits as people type them.

use std::time::Duration;

/// How often a running program is looked at.
pub const POLL: Duration = Duration::from_millis(50);
/// The time between asking a program to end, and killing it.
pub const GRACE: Duration = Duration::from_secs(1);

/// The value of a flag that takes seconds, with or without an `s`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim_end_matches('s');
    let seconds = parse_positive(number).ok_or("expected seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A finite number above 0, with a decimal point or a decimal comma.
pub fn parse_positive(text: &str) -> Option<f64> {
    let number: f64 = text.trim().replace(',', ".").parse().ok()?;
    (number.is_finite() && number > 0.0).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_are_above_zero_and_may_have_a_comma_or_a_unit() {
        for text in ["1.5", "1,5", "1.5s"] {
            assert_eq!(parse_seconds(text), Ok(Duration::from_millis(1500)));
        }
        assert_eq!(parse_seconds("1e300"), Ok(Duration::MAX));
        for text in ["0", "-1", "nan", "inf", "never", ""] {
            assert!(parse_seconds(text).is_err(), "{text}");
        }
    }
}
