//! A date as a person types it, in a date field or in a table.

use jiff::civil::Date;

/// What a refusal asks for in place of a text that is no date.
pub(super) const EXPECTATION: &str = "a date such as 2027-12-31";

/// Only forms that mean the same in every country: `2027-3-4` with any of `-/.` or spaces,
/// `20270304`, and `4.3.2027`. `3/4/2027` is not one.
pub(super) fn parse(text: &str) -> Option<Date> {
    let parts: Vec<&str> = text.split(['-', '/', '.', ' ']).collect();
    let is_number = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    if !parts.iter().all(is_number) {
        return None;
    }
    let [year, month, day] = match parts[..] {
        [digits] if digits.len() == 8 => [&digits[..4], &digits[4..6], &digits[6..]],
        [year, month, day] if year.len() == 4 => [year, month, day],
        [day, month, year] if year.len() == 4 && text.matches('.').count() == 2 => {
            [year, month, day]
        }
        _ => return None,
    };
    Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn only_a_real_date_in_a_form_with_one_meaning_is_read() {
        for text in ["2027-03-04", "2027/3/4", "2027 3 4", "20270304", "4.3.2027"] {
            assert_eq!(parse(text), Some(date(2027, 3, 4)), "{text}");
        }
        for text in [
            "3/4/2027",
            "27-3-4",
            "2027-02-29",
            "2027--4",
            "2027-+3-4",
            "2027é34",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
