//! Durations as .NET writes a `TimeSpan`: `[d.]hh:mm:ss.fffffff`.

const TICKS_PER_SECOND: u64 = 10_000_000;
const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// The text for so many seconds.
pub(super) fn format(seconds: f64) -> String {
    let all_ticks = (seconds * TICKS_PER_SECOND as f64) as u64;
    let ticks = all_ticks % TICKS_PER_SECOND;
    let all_seconds = all_ticks / TICKS_PER_SECOND;

    let days = all_seconds / DAY;
    let hours = all_seconds % DAY / HOUR;
    let minutes = all_seconds % HOUR / MINUTE;
    let seconds = all_seconds % MINUTE;

    let time = format!("{hours:02}:{minutes:02}:{seconds:02}.{ticks:07}");
    if days > 0 {
        format!("{days}.{time}")
    } else {
        time
    }
}

/// The seconds in a text.
pub(super) fn parse(text: &str) -> Option<f64> {
    let (days_and_hours, rest) = text.split_once(':')?;
    let (days, hours) = days_and_hours
        .split_once('.')
        .unwrap_or(("0", days_and_hours));
    let (minutes, seconds) = rest.split_once(':')?;

    let seconds: f64 = seconds.parse().ok()?;
    // This also turns away `nan` and `inf`, which parse.
    if !(0.0..MINUTE as f64).contains(&seconds) {
        return None;
    }
    let whole_seconds = count(days)? * DAY + count(hours)? * HOUR + count(minutes)? * MINUTE;
    Some(whole_seconds as f64 + seconds)
}

/// It is read in 32 bits, so that no sum of counts overflows.
fn count(text: &str) -> Option<u64> {
    text.parse::<u32>().ok().map(u64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_is_days_hours_minutes_and_seconds() {
        assert_eq!(format(0.25), "00:00:00.2500000");
        assert_eq!(format(93_784.5), "1.02:03:04.5000000");

        assert_eq!(parse("1.02:03:04.5"), Some(93_784.5));
        assert_eq!(parse("00:01:02"), Some(62.0));
        assert_eq!(parse("5"), None);
        assert_eq!(parse("00:00:nan"), None);
    }
}
