//! What one fault has in common wherever it is met.
//!
//! Tests differ in their data and in their steps, so a fault rarely gives the very same difference
//! twice. Each difference gives a few clues, and two that share a clue are one symptom.

use dacapo_protocol::{Difference, DifferenceKind, Failure, Signature};

use crate::test_result::TestResult;
use crate::words::{self, Piece};

/// Stands for the changed part of a text.
const HOLE: &str = "\0";

/// A property of a node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Subject<'a> {
    node: &'a str,
    property: &'a str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Clue<'a> {
    /// A node is missing or unexpected, a flag is wrong, or lines are out of order. There is only
    /// one way for each to be so.
    State(Subject<'a>, DifferenceKind),
    /// The same words became the same other words, in any node and any sentence.
    Rewording(Vec<(String, String)>),
    /// The same gap in the same sentence holds something else, as in `Hello, …!`.
    Gap(Subject<'a>, String),
    /// Only numbers are wrong. The first is in this column of a row, and follows this word.
    NumberAfter(Subject<'a>, usize, String),
    /// The same, and this word follows it.
    NumberBefore(Subject<'a>, usize, String),
    /// A node does not show this text, whatever it shows instead.
    Lacks(&'a str, String),
    /// A property has taken this value when it should have stayed as it was.
    Gains(Subject<'a>, String),
    /// Input on this node leaves the wrong data there. The texts are the test's own, and say
    /// nothing of the fault.
    Handler(Subject<'a>, String),
    /// A node's own data is wrong, and no other node is to blame: with whether something was
    /// expected, and whether something was found.
    Data(Subject<'a>, bool, bool),
    /// Nothing was compared. A script that fails by itself is told by its last words.
    Other(Option<Signature>, String),
}

/// The clues of each difference of a failed test. Each has at least one.
pub(super) fn of_test(test: &TestResult) -> Vec<Vec<Clue<'_>>> {
    if let Some(failure) = &test.failure
        && !failure.differences.is_empty()
    {
        let differences = failure.differences.iter();
        return differences.map(|it| of_difference(it, failure)).collect();
    }
    let signature = test.failure.as_ref().map(Failure::signature);
    let last_words = last_words(test).unwrap_or_default();
    let anonymous = last_words.replace(&test.name, HOLE);
    vec![vec![Clue::Other(
        signature,
        words::without_numbers(&anonymous),
    )]]
}

/// The last line that a script printed, with its files' names but not their folders, unless the
/// failure says more than that the script failed.
pub(super) fn last_words(test: &TestResult) -> Option<String> {
    let failure = test.failure.as_ref()?;
    let says_more = failure.step.is_some() || !failure.place.is_empty();
    if says_more || test.has_failed_replay() || test.script_code != Some(failure.code) {
        return None;
    }
    let line = test.output.lines().rfind(|line| !line.trim().is_empty())?;
    let file_name = |word| str::rsplit(word, '/').next().unwrap_or(word);
    let words: Vec<&str> = line.split_whitespace().map(file_name).collect();
    Some(words.join(" "))
}

fn of_difference<'a>(difference: &'a Difference, failure: &Failure) -> Vec<Clue<'a>> {
    let subject = Subject {
        node: &difference.node,
        property: &difference.property,
    };
    let expected = difference.expected.as_deref();
    let found = difference.found.as_deref();
    let is_flag = |value: &str| value == "true" || value == "false";
    // This is also true where there are no values at all.
    if expected.into_iter().chain(found).all(is_flag) {
        return vec![Clue::State(subject, difference.kind)];
    }

    let origin = match &failure.step {
        Some(step) if step.node() != subject.node => Clue::Handler(subject, step.node()),
        _ => Clue::Data(subject, expected.is_some(), found.is_some()),
    };
    match (difference.kind, expected, found) {
        (_, Some(expected), Some(found)) => {
            of_texts(subject, difference.kind, (expected, found), origin)
        }
        // A line that one handler loses may be one that another loses too, in the same test data.
        (DifferenceKind::Line, ..) => vec![origin],
        (_, Some(expected), None) => vec![origin, lacks(subject, expected)],
        (_, None, found) => {
            let value = words::without_numbers(found.unwrap_or_default());
            vec![origin, Clue::Gains(subject, value)]
        }
    }
}

fn of_texts<'a>(
    subject: Subject<'a>,
    kind: DifferenceKind,
    (expected, found): (&str, &str),
    origin: Clue<'a>,
) -> Vec<Clue<'a>> {
    let mut rewordings = Vec::new();
    let mut sentence = String::new();
    let mut first_number = None;
    for piece in words::compare(expected, found) {
        match piece {
            Piece::Same(text) => sentence += &words::without_numbers(&text),
            Piece::Changed { expected, found } => {
                let expected = words::without_numbers(expected.trim());
                let found = words::without_numbers(found.trim());
                if expected == found {
                    first_number.get_or_insert(sentence.len()..sentence.len() + expected.len());
                    sentence += &expected;
                } else {
                    rewordings.push((expected, found));
                    sentence += HOLE;
                }
            }
        }
    }
    if rewordings.is_empty() {
        let number = first_number.unwrap_or_default();
        return of_number(subject, &sentence[..number.start], &sentence[number.end..]);
    }

    rewordings.dedup();
    let cell = first_differing_cell(expected, found);
    let mut clues = vec![Clue::Rewording(rewordings), lacks(subject, cell)];
    // A row is the test's own data, however much of it the two sides share.
    let is_row = kind == DifferenceKind::Line || expected.contains('\t');
    let has_words_in_common = !last_word(&sentence).is_empty();
    if has_words_in_common && !is_row {
        clues.push(Clue::Gap(subject, opening(&sentence).to_owned()));
    } else {
        clues.push(origin);
    }
    clues
}

/// What comes before the first gap, if that has a word. What follows may be data that both share.
fn opening(sentence: &str) -> &str {
    match sentence.split_once(HOLE) {
        Some((start, _)) if !last_word(start).is_empty() => start,
        _ => sentence,
    }
}

/// A number is known by its column, and by the word on either side. One of the two may be data.
fn of_number<'a>(subject: Subject<'a>, before: &str, after: &str) -> Vec<Clue<'a>> {
    let column = before.matches('\t').count();
    let start_of_cell = before.rsplit('\t').next().unwrap_or_default();
    let name = last_word(start_of_cell).to_owned();
    let mut clues = vec![Clue::NumberAfter(subject, column, name)];

    let following = words::tokens(after.trim_start_matches(' '));
    if let Some(unit) = following.first().filter(|token| words::is_word(token)) {
        clues.push(Clue::NumberBefore(subject, column, (*unit).to_owned()));
    }
    clues
}

fn lacks<'a>(subject: Subject<'a>, text: &str) -> Clue<'a> {
    Clue::Lacks(subject.node, words::without_numbers(text.trim()))
}

/// An input names a row by its cells, so it is a cell that it fails to find.
fn first_differing_cell<'a>(expected: &'a str, found: &str) -> &'a str {
    let mut cells = expected.split('\t').zip(found.split('\t'));
    cells
        .find(|(one, other)| one != other)
        .map_or(expected, |(cell, _)| cell)
}

fn last_word(text: &str) -> &str {
    let mut tokens = words::tokens(text).into_iter();
    tokens.rfind(|it| words::is_word(it)).unwrap_or_default()
}
