//! Numbers, lengths of time and typed data, as words.

use super::words::{self, Quoting, Word};
use crate::datum::Datum;
use crate::xml::parse_datum;

/// After a real, it asks for the nearest of single precision. Layouts make such numbers.
const SINGLE: char = 'f';
/// Each with its milliseconds. `ms` comes before `s`, with which it ends.
const UNITS: [(&str, u64); 3] = [("ms", 1), ("s", 1000), ("min", 60_000)];

pub(super) fn parse_real(text: &str) -> Option<f64> {
    let real = match text.strip_suffix(SINGLE) {
        Some(digits) => digits.parse::<f32>().ok()?.into(),
        None => text.parse::<f64>().ok()?,
    };
    real.is_finite().then_some(real)
}

/// `284.8f` for 284.79998779296875.
pub(super) fn spell_real(real: f64) -> String {
    let exact = real.to_string();
    let single = format!("{}{SINGLE}", real as f32);
    if single.len() < exact.len() && parse_real(&single) == Some(real) {
        single
    } else {
        exact
    }
}

/// The milliseconds of `250ms`, `1.5s` or `2min`.
pub(super) fn parse_duration(text: &str) -> Option<u64> {
    let text = text.to_ascii_lowercase();
    let with_unit = |(unit, length): (&str, u64)| Some((text.strip_suffix(unit)?, length));
    let (number, unit) = UNITS.into_iter().find_map(with_unit)?;

    // In whole numbers, since a real would round a long time.
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let scale = 10_u128.checked_pow(fraction.len().try_into().ok()?)?;
    let scaled = digits.checked_mul(unit.into())?;
    if !scaled.is_multiple_of(scale) {
        return None;
    }
    (scaled / scale).try_into().ok()
}

pub(super) fn spell_duration(milliseconds: u64) -> String {
    let seconds = format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000);
    format!("{}s", seconds.trim_end_matches('0').trim_end_matches('.'))
}

/// A datum whose type no verb gives: `7`, `7.0`, `ULONG:7`, or any other word as a text.
///
/// A number counts only in its usual spelling, so `007` is a text.
pub(super) fn parse_literal(word: &Word) -> Datum {
    let text = word.text.as_str();
    if word.quoting != Quoting::Bare {
        return text.into();
    }
    if let Ok(number) = text.parse::<i64>()
        && number.to_string() == text
    {
        return number.into();
    }
    if text.contains('.')
        && let Some(real) = parse_real(text)
    {
        return Datum::Double(real);
    }
    let typed = text.split_once(':');
    match typed.map(|(type_name, value)| parse_datum(type_name, value)) {
        Some(Ok(number)) if number.text().is_none() => number,
        _ => text.into(),
    }
}

pub(super) fn spell_literal(datum: &Datum) -> String {
    let plain = match datum {
        Datum::Double(real) if real.fract() == 0.0 => format!("{real:.1}"),
        Datum::Double(real) => spell_real(*real),
        _ => datum.to_string(),
    };
    let is_unmistakable = parse_literal(&Word::bare(plain.clone())) == *datum;
    match datum {
        _ if is_unmistakable => words::spell(&plain),
        Datum::Char(text) => words::quote(text),
        _ => format!("{}:{datum}", datum.type_name()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_of_time_is_a_whole_number_of_milliseconds_in_any_unit() {
        assert_eq!(parse_duration("1.25S"), Some(1250));
        assert_eq!(parse_duration("0.5min"), Some(30_000));
        assert_eq!(parse_duration(&spell_duration(u64::MAX)), Some(u64::MAX));
        for wrong in ["5", "s", "-1s", "0.5ms", "1,5s", "99999999999999999999s"] {
            assert_eq!(parse_duration(wrong), None, "{wrong}");
        }
    }
}
