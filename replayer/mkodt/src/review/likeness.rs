//! Which edits are the same change, and so one question.
//!
//! Each edit has one or two keys, and edits that share a key go together. Every key names a node,
//! so changes to two nodes are never one question, unless one is made within the other.

use std::collections::BTreeSet;
use std::iter;

use dacapo_format::{parse_effects, take_quoted};
use dacapo_target::{Change, ShortPath};

use super::comparison::{Edit, node_of};

/// The keys of each of one baseline's edits.
pub(super) fn keys(edits: &[Edit]) -> Vec<Vec<String>> {
    let come = made_nodes(edits, only_added);
    let gone = made_nodes(edits, only_removed);
    let keys_of = |edit: &Edit| {
        if let Some(node) = only_added(edit).and_then(|line| topmost(line, &come)) {
            vec![format!("{node} has come")]
        } else if let Some(node) = only_removed(edit).and_then(|line| topmost(line, &gone)) {
            vec![format!("{node} has gone")]
        } else {
            of_rewording(edit).unwrap_or_else(|| vec![of_lines(edit)])
        }
    };
    edits.iter().map(keys_of).collect()
}

/// The first line of an effect that only the offer has.
fn only_added(edit: &Edit) -> Option<&String> {
    let is_whole = edit.list.is_none() && edit.removed.is_empty();
    edit.added.first().filter(|_| is_whole)
}

fn only_removed(edit: &Edit) -> Option<&String> {
    let is_whole = edit.list.is_none() && edit.added.is_empty();
    edit.removed.first().filter(|_| is_whole)
}

fn made_nodes(edits: &[Edit], side: fn(&Edit) -> Option<&String>) -> BTreeSet<ShortPath> {
    let effects = parse_effects(edits.iter().filter_map(side).map(String::as_str));
    let made = effects
        .into_iter()
        .filter(|it| matches!(it.change, Change::Made(_)));
    made.map(|effect| effect.node).collect()
}

/// The outermost of `nodes` that an effect is on or within.
fn topmost(line: &str, nodes: &BTreeSet<ShortPath>) -> Option<ShortPath> {
    let lineage = iter::successors(Some(ShortPath::from_word(node_of(line))), ShortPath::parent);
    lineage.filter(|node| nodes.contains(node)).last()
}

/// The lines of a value may have other numbers in another test.
fn of_lines(edit: &Edit) -> String {
    let without_number = |line: &String| match (&edit.list, line.split_once(' ')) {
        (Some(_), Some((place, text))) => {
            format!("{} {text}", place.trim_end_matches(char::is_numeric))
        }
        _ => line.clone(),
    };
    let removed = Vec::from_iter(edit.removed.iter().map(without_number));
    let added = Vec::from_iter(edit.added.iter().map(without_number));
    format!("{:?} {removed:?} {added:?}", edit.list)
}

/// `None` unless the edit gives one text in the place of another.
fn of_rewording(edit: &Edit) -> Option<Vec<String>> {
    let ([old], [new]) = (&edit.removed[..], &edit.added[..]) else {
        return None;
    };
    if let Some(list) = &edit.list {
        let text = |line: &str| take_quoted(&mut line.split_once(' ')?.1);
        return Some(vec![of_texts(node_of(list), &text(old)?, &text(new)?)]);
    }
    let node = node_of(old);
    if node != node_of(new) {
        return Some(vec![of_paths(node, node_of(new))?]);
    }
    let (property, old, new) = changed_value(old, new)?;
    let subject = format!("{node} {property}");
    let mut keys = vec![of_texts(&subject, &old, &new)];
    // "Hello Ann" and "Hello Bob" are one label, if both now start with "Welcome".
    let (lost, gained) = differing_words(&old, &new);
    if !lost.iter().chain(&gained).any(|word| has_digit(word)) {
        keys.push(format!("{subject} in part {lost:?} {gained:?}"));
    }
    Some(keys)
}

/// A number that both texts have is data, and may be another elsewhere.
fn of_texts(subject: &str, old: &str, new: &str) -> String {
    let pattern = |text: &str, other: &str| {
        let is_data = |word: &str| has_digit(word) && other.split(' ').any(|it| it == word);
        let words = text.split(' ').map(|it| if is_data(it) { "#" } else { it });
        Vec::from_iter(words).join(" ")
    };
    format!("{subject} {:?} {:?}", pattern(old, new), pattern(new, old))
}

/// An iced widget's path has the words that its window shows, so it goes with a change of those.
fn of_paths(old: &str, new: &str) -> Option<String> {
    let (window, _) = old.split_once('/')?;
    let [old, _] = ShortPath::from_word(old).long_forms();
    let [new, _] = ShortPath::from_word(new).long_forms();
    let (old_name, new_name) = old.names().zip(new.names()).find(|(old, new)| old != new)?;
    Some(of_texts(window, &old_name, &new_name))
}

/// The one property in which two effects on a node differ, with both its values.
fn changed_value(old: &str, new: &str) -> Option<(String, String, String)> {
    let values = |line: &str| match parse_effects([line]).pop()?.change {
        Change::Made(values) => Some(values),
        Change::Set { property, value } => Some(vec![(property, value)]),
        Change::Destroyed | Change::Lines { .. } => None,
    };
    let (old, new) = (values(old)?, values(new)?);
    let mut pairs = old.iter().zip(&new).filter(|(old, new)| old != new);
    let ((property, old_value), (other, new_value)) = pairs.next()?;
    let is_only_one = old.len() == new.len() && property == other && pairs.next().is_none();
    is_only_one.then(|| (property.to_string(), old_value.clone(), new_value.clone()))
}

/// Each text without the words that both start and end with.
fn differing_words<'a>(old: &'a str, new: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let old: Vec<&str> = old.split(' ').collect();
    let new: Vec<&str> = new.split(' ').collect();
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let from_ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_ends.take_while(|(a, b)| a == b).count();
    let middle = |words: &[&'a str]| words[head..words.len() - tail].to_vec();
    (middle(&old), middle(&new))
}

fn has_digit(word: &str) -> bool {
    word.contains(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use dacapo_format::Id;

    use super::*;

    /// From `old -> new`, after `list | ` if it is within one.
    fn edit(text: &str) -> Edit {
        let (list, rest) = text.split_once(" | ").unzip();
        let (old, new) = rest.unwrap_or(text).split_once("->").unwrap();
        let side = |line: &str| Vec::from_iter(line.trim().lines().map(str::to_owned));
        Edit {
            block: Id::Serial(1),
            words: String::new(),
            list: list.map(str::to_owned),
            removed: side(old),
            added: side(new),
        }
    }

    fn are_alike(one: &str, other: &str) -> bool {
        let keys = keys(&[edit(one), edit(other)]);
        keys[0].iter().any(|key| keys[1].contains(key))
    }

    #[test]
    fn one_rewording_is_one_change_however_it_shows() {
        for (one, other) in [
            (
                r#"W/A made, enabled = "false", text = "Old" -> W/A made, enabled = "false", text = "New""#,
                r#"W/A text = "Old" -> W/A text = "New""#,
            ),
            (
                r#"W/A text = "Hi Ann" -> W/A text = "Hello Ann""#,
                r#"W/A text = "Hi Bob" -> W/A text = "Hello Bob""#,
            ),
            (
                r#"W shows: | +1 "3 saves" -> +1 "3 copies""#,
                r#"W shows: | -2 "4 saves" -> -2 "4 copies""#,
            ),
            (
                r#"W shows: | +1 "To do" -> +1 "Open""#,
                r#"W/To%20do/toggle checked = "true" -> W/Open/toggle checked = "true""#,
            ),
            ("-> W/Box made", r#"-> W/Box/Name text = "x""#),
        ] {
            assert!(are_alike(one, other), "{one}");
        }
    }

    #[test]
    fn another_node_property_or_value_is_another_change() {
        let change = r#"W/A text = "1 old" -> W/A text = "1 new""#;
        for other in [
            r#"W/B text = "1 old" -> W/B text = "1 new""#,
            r#"W/A title = "1 old" -> W/A title = "1 new""#,
            r#"W/A text = "1 old" -> W/A text = "2 new""#,
            r#"W/A text = "1 old" -> W/A text = "1 newer""#,
        ] {
            assert!(!are_alike(change, other), "{other}");
        }
        let shown = |name: &str| format!(r#"W shows: | +1 "{name}" -> +1 "{name} too""#);
        assert!(!are_alike(&shown("A"), &shown("B")));
    }
}
