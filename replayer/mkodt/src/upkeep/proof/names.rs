//! Whether two names are one name, spelt in two ways.
//!
//! This is much narrower than being similar: Amount and AmountTax, or MinWidth and MaxWidth, are
//! similar, and are two things.

/// Words that say what kind of widget a node is, and nothing of what it is for.
const KIND_WORDS: [&str; 10] = [
    "button", "btn", "checkbox", "combobox", "combo", "editor", "edit", "field", "input", "txt",
];
/// In a shorter word, one letter more makes another word too often.
const SHORTEST_RESPELT: usize = 5;

pub(super) fn is_respelling(one: &str, other: &str) -> bool {
    let one = stem(one);
    let other = stem(other);
    one == other
        || has_one_silent_letter_more(&one, &other)
        || has_one_silent_letter_more(&other, &one)
}

/// The name in small letters, without separators, and without a kind word at either end.
fn stem(name: &str) -> Vec<char> {
    let name = name.to_lowercase().replace([' ', '_'], "");
    for word in KIND_WORDS {
        if let Some(stem) = name.strip_suffix(word).or(name.strip_prefix(word))
            && !stem.is_empty()
        {
            return stem.chars().collect();
        }
    }
    name.chars().collect()
}

/// As in Colour and Color, or Address and Adress: a letter within the word that doubles the one
/// before it, or is a vowel after a vowel.
fn has_one_silent_letter_more(long: &[char], short: &[char]) -> bool {
    if long.len() != short.len() + 1 || short.len() < SHORTEST_RESPELT {
        return false;
    }
    let is_vowel = |letter: char| "aeiou".contains(letter);
    (1..short.len()).any(|at| {
        let is_doubled = long[at] == long[at - 1] && long[at].is_alphabetic();
        let is_silent = is_doubled || (is_vowel(long[at]) && is_vowel(long[at - 1]));
        is_silent && long[..at] == short[..at] && long[at + 1..] == short[at..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_word_or_a_silent_letter_leaves_a_name_the_same() {
        let pairs = [
            ("Amount", "AmountField"),
            ("txtAmount", "amount_edit"),
            ("Colour", "Color"),
            ("Adress", "Address"),
        ];
        for (one, other) in pairs {
            assert!(is_respelling(one, other), "{one} {other}");
        }
    }

    #[test]
    fn names_that_are_only_similar_are_two_names() {
        let pairs = [
            ("Amount", "AmountTax"),
            ("Amount", "Account"),
            ("MinWidth", "MaxWidth"),
            ("Lock", "Unlock"),
            ("Field1", "Field2"),
            ("Row110", "Row1100"),
            ("Plant", "Planet"),
            ("Editor", "Field"),
        ];
        for (one, other) in pairs {
            assert!(!is_respelling(one, other), "{one} {other}");
        }
    }
}
