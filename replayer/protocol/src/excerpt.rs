//! The part of a long text that shows how it differs from another.

/// Stands for what is left out.
const ELLIPSIS: char = '…';

/// `text` if it and `other` are short, and else at most `length` characters from around the place
/// where it differs from `other`.
///
/// The excerpts of two texts start at the same place, so that they can be read one above the other.
pub fn excerpt(text: &str, other: &str, length: usize) -> String {
    let own_length = text.chars().count();
    let other_length = other.chars().count();
    if own_length.max(other_length) <= length {
        return text.to_owned();
    }

    let same_start = count_equal(text.chars(), other.chars());
    // In `aa` against `aaa`, no character may count for both the start and the end.
    let unmatched = own_length.min(other_length) - same_start;
    let same_end = count_equal(text.chars().rev(), other.chars().rev()).min(unmatched);

    let context = length / 4;
    let start = same_start.saturating_sub(context);
    let end = own_length - same_end.saturating_sub(context);
    let end = end.min(start + length);

    let mut excerpt = String::new();
    if start > 0 {
        excerpt.push(ELLIPSIS);
    }
    excerpt.extend(text.chars().take(end).skip(start));
    if end < own_length {
        excerpt.push(ELLIPSIS);
    }
    excerpt
}

fn count_equal(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_shows_the_place_that_differs_wherever_that_is() {
        let same = "é".repeat(50);
        let show = |text: String, other: String| excerpt(&text, &other, 8);
        assert_eq!(show("ab".into(), "ac".into()), "ab");
        assert_eq!(show(format!("A{same}"), format!("B{same}")), "Aéé…");
        assert_eq!(show(format!("{same}A"), format!("{same}B")), "…ééA");
        assert_eq!(show(format!("{same}A{same}"), same.repeat(2)), "…ééAéé…");
        assert_eq!(show(same.clone(), format!("{same}é")), "…éé");
        assert_eq!(show(same.clone(), String::new()), "éééééééé…");
    }
}
