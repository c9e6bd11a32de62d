//! Whether two names are one name, spelt in two ways, or are each other's opposite.
//!
//! This is much narrower than being similar: Amount and AmountTax, or MinWidth and MaxWidth, are
//! similar, and are two things.

use std::collections::BTreeSet;

/// Words that say what kind of widget a node is, and nothing of what it is for.
const KIND_WORDS: [&str; 10] = [
    "button", "btn", "checkbox", "combobox", "combo", "editor", "edit", "field", "input", "txt",
];
/// In a shorter word, one letter more makes another word too often.
const SHORTEST_RESPELT: usize = 5;

/// What turns a word into its opposite, as in Lock and Unlock.
const NEGATIONS: [&str; 6] = ["un", "dis", "de", "no", "non", "not"];
/// Words that commonly tell one of a pair of controls from the other.
const OPPOSITE_WORDS: [(&str, &str); 23] = [
    ("min", "max"),
    ("minimum", "maximum"),
    ("in", "out"),
    ("input", "output"),
    ("import", "export"),
    ("enable", "disable"),
    ("on", "off"),
    ("show", "hide"),
    ("add", "remove"),
    ("start", "end"),
    ("from", "to"),
    ("first", "last"),
    ("left", "right"),
    ("top", "bottom"),
    ("up", "down"),
    ("old", "new"),
    ("start", "stop"),
    ("play", "pause"),
    ("open", "close"),
    ("expand", "collapse"),
    ("more", "less"),
    ("next", "previous"),
    ("undo", "redo"),
];

/// The usual words for backing out, for going on, and for destroying. `don` is of "Don't".
const INTENTS: [&str; 3] = [
    "abort back cancel close decline deny disagree dismiss don exit ignore keep later leave never \
     no nope not quit refuse reject restore retain revert skip stay stop undo",
    "accept agree allow apply approve confirm continue done finish next ok okay proceed retry \
     send submit sure yes",
    "clear delete destroy discard drop erase forget overwrite purge remove reset trash wipe",
];

pub(super) fn is_respelling(one: &str, other: &str) -> bool {
    let one = stem(one);
    let other = stem(other);
    one == other
        || has_one_silent_letter_more(&one, &other)
        || has_one_silent_letter_more(&other, &one)
}

/// Whether one name has a word whose opposite the other has in its stead.
pub(super) fn are_opposites(one: &str, other: &str) -> bool {
    let one = words(one);
    let other = words(other);
    negates(&one, &other) || negates(&other, &one)
}

/// Whether both labels back out, go on or destroy, or neither does.
pub(super) fn have_same_intent(one: &str, other: &str) -> bool {
    let one = words(one);
    let other = words(other);
    INTENTS.iter().all(|intent| {
        let is_in = |label: &BTreeSet<String>| intent.split(' ').any(|it| label.contains(it));
        is_in(&one) == is_in(&other)
    })
}

/// Whether a label has a word for backing out, as No and Cancel do.
pub(super) fn backs_out(label: &str) -> bool {
    let [backing_out, ..] = INTENTS;
    let words = words(label);
    backing_out.split(' ').any(|it| words.contains(it))
}

/// Whether a name has each word of another, as `Pay the rent` has those of `Pay rent`.
pub(super) fn has_all_words_of(name: &str, other: &str) -> bool {
    let wanted = words(other);
    name == other || (!wanted.is_empty() && wanted.is_subset(&words(name)))
}

fn negates(one: &BTreeSet<String>, other: &BTreeSet<String>) -> bool {
    one.difference(other).any(|word| {
        let mut replaced = other.difference(one);
        NEGATIONS.contains(&word.as_str()) || replaced.any(|it| is_opposite_word(word, it))
    })
}

fn is_opposite_word(word: &str, other: &str) -> bool {
    let prefix = word.strip_suffix(other);
    prefix.is_some_and(|it| NEGATIONS.contains(&it)) || OPPOSITE_WORDS.contains(&(word, other))
}

/// The words of `minWidth`, `MIN_WIDTH` or `Min width`, in small letters.
fn words(name: &str) -> BTreeSet<String> {
    let mut spaced = String::new();
    let mut is_after_small_letter = false;
    for letter in name.chars() {
        if letter.is_uppercase() && is_after_small_letter {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        is_after_small_letter = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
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
    fn opposites_are_found_by_their_words() {
        let pairs = [
            ("LockAll", "unlock_all"),
            ("maxWidth", "MIN_WIDTH"),
            ("Wrap", "NoWrap"),
        ];
        for (one, other) in pairs {
            assert!(are_opposites(one, other), "{one} {other}");
        }
        for (one, other) in [
            ("Minutes", "Maxutes"),
            ("MinMax", "MaxMin"),
            ("Note", "Memo"),
        ] {
            assert!(!are_opposites(one, other), "{one} {other}");
        }
    }

    #[test]
    fn a_word_for_backing_out_going_on_or_destroying_needs_one_of_its_class() {
        let pairs = [
            ("Yes", "Cancel"),
            ("Delete", "Keep"),
            ("Delete", "Don't delete"),
            ("Delete", "Archive"),
            ("Save", "Discard"),
            ("Print", "Not now"),
        ];
        for (one, other) in pairs {
            assert!(!have_same_intent(one, other), "{one} {other}");
            assert!(!have_same_intent(other, one), "{other} {one}");
        }
        for (one, other) in [("Yes", "OK"), ("No", "Cancel"), ("Note", "Remark")] {
            assert!(have_same_intent(one, other), "{one} {other}");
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
