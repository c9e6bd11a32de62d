//! From the way in which replays failed to the likely causes.
//!
//! A value is blamed only if it explains all of a difference: with every date, id and number
//! blanked out, what was found must be what was expected. So an error message in the place of a
//! list is not put down to a date that the list held.

use std::sync::LazyLock;

use dacapo_format::iced::RECEIVE;
use dacapo_protocol::{DifferenceKind, Failure};
use dacapo_target::Input;
use regex::Regex;

use super::cause::Cause;
use crate::run::executor::NetworkUse;

/// So many numbers in a row seldom rise by chance.
const SHORTEST_COUNT: usize = 5;

/// The name that stands for a secret.
static SECRET: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{DACAPO_SECRET_\w+\}").expect("the pattern is valid"));

/// What a value that varies may look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Id,
    Time,
    Duration,
    Number,
}

/// The most particular come first, as each blanks out what it matches.
static SHAPES: LazyLock<[(Shape, Regex); 7]> = LazyLock::new(|| {
    let patterns = [
        (
            Shape::Id,
            r"[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}",
        ),
        (Shape::Time, r"[0-9]{1,2}:[0-9]{2}(:[0-9]{2})?([.,][0-9]+)?"),
        // As in a file's name: 20270301-093000, or 2027-03-01_09-30-00.
        (
            Shape::Time,
            r"20[0-9]{2}-?[01][0-9]-?[0-3][0-9]([T_ -]?[0-9]{2}([.-]?[0-9]{2}){1,2})?",
        ),
        // Seconds since 1970, or thousandths of them and so on.
        (
            Shape::Time,
            r"\b(1[7-9]|2[01])[0-9]{8}([0-9]{3}){0,3}(\.[0-9]+)?\b",
        ),
        (
            Shape::Duration,
            r"\b[0-9]+([.,][0-9]+)? ?([nµum]?s|secs?|(milli|micro)?seconds?)\b",
        ),
        (Shape::Number, r"\b[0-9]+([.,][0-9]+)?\b"),
        // A word with a digit in it, or one of hexadecimal letters alone.
        (
            Shape::Id,
            r"[[:alnum:]]*[0-9][[:alnum:]]*|\b[[:xdigit:]]{6,}\b",
        ),
    ];
    patterns.map(|(shape, pattern)| (shape, Regex::new(pattern).expect("the pattern is valid")))
});

/// The causes of `failures`, which are those of `replays` replays. None if all is well.
pub(super) fn causes(failures: &[Failure], replays: usize, network: NetworkUse) -> Vec<Cause> {
    let mut causes = Vec::new();
    if network == NetworkUse::Attempted {
        causes.push(Cause::Network);
    }
    let Some(first) = failures.first() else {
        return causes;
    };
    let comparisons: Vec<Comparison> = failures.iter().map(Comparison::of).collect();
    let is_alike = |other: &Comparison| other.found == comparisons[0].found;
    let is_steady = failures.len() == replays && comparisons.iter().all(is_alike);
    let is_at_job = first
        .step
        .as_ref()
        .is_some_and(|it| Input::is_job_done(&it.event) || it.event == RECEIVE);

    // Before the shapes, as the name of a secret may have a number.
    if is_steady && comparisons[0].differs_in_secrets() {
        causes.push(Cause::Masking);
        return causes;
    }

    let mut shown = Vec::new();
    if comparisons.iter().any(|it| it.is_reordered) {
        shown.push(Cause::Order);
    }
    for shape in commonest_shapes(&comparisons) {
        let cause = match shape {
            Shape::Time => Cause::Clock,
            Shape::Duration => Cause::Stopwatch,
            // A number may be anything, and chance would not give the same in every replay.
            Shape::Number if is_at_job => continue,
            Shape::Number | Shape::Id if is_steady || counts_up(&comparisons) => continue,
            Shape::Number | Shape::Id => Cause::Chance,
        };
        if !shown.contains(&cause) {
            shown.push(cause);
        }
    }
    causes.extend(shown);

    if causes.is_empty() {
        causes.push(if is_at_job {
            Cause::Job
        } else if is_steady || counts_up(&comparisons) {
            Cause::Surroundings
        } else {
            Cause::Unsteady
        });
    }
    causes
}

/// Whether every replay has failed in the same way, at the step whose old baseline was kept.
pub(super) fn is_stale_baseline(
    failures: &[Failure],
    replays: usize,
    stale_step: Option<&str>,
) -> bool {
    let is_explained = |failure: &Failure| {
        let step = failure.step.as_ref().map(|step| step.id.as_str());
        stale_step.is_some() && step == stale_step && failure.found == failures[0].found
    };
    failures.len() == replays && failures.iter().all(is_explained)
}

/// A random number may look like a time in one replay, but not in most.
fn commonest_shapes(comparisons: &[Comparison]) -> Vec<Shape> {
    let changes = comparisons.iter().filter(|it| !it.is_reordered);
    let all: Vec<Vec<Shape>> = changes.map(Comparison::changed_shapes).collect();
    let count = |shapes: &&Vec<Shape>| all.iter().filter(|other| other == shapes).count();
    all.iter().max_by_key(count).cloned().unwrap_or_default()
}

/// Whether a number rises by small steps from the capture through the replays, as a counter does.
fn counts_up(comparisons: &[Comparison]) -> bool {
    let changes: Option<Vec<_>> = comparisons.iter().map(Comparison::changed_number).collect();
    let Some(changes) = changes else {
        return false;
    };
    let mut numbers: Vec<u64> = changes.iter().map(|(_, found)| *found).collect();
    numbers.splice(..0, changes.first().map(|(expected, _)| *expected));
    numbers.len() >= SHORTEST_COUNT && numbers.is_sorted_by(|a, b| a < b)
}

/// All that one failure expected, and all that it found.
struct Comparison {
    expected: String,
    found: String,
    /// Whether the two hold the same things.
    is_reordered: bool,
}

impl Comparison {
    fn of(failure: &Failure) -> Self {
        let differences = || failure.differences.iter();
        let expected: Vec<&str> = differences()
            .flat_map(|it| it.expected.as_deref())
            .collect();
        let found: Vec<&str> = differences().flat_map(|it| it.found.as_deref()).collect();
        let mut comparison = if expected.is_empty() && found.is_empty() {
            Self::between(failure.expected.clone(), failure.found.clone())
        } else {
            Self::between(expected.join("\n"), found.join("\n"))
        };
        comparison.is_reordered |= differences().any(|it| it.kind == DifferenceKind::Order);
        comparison
    }

    fn between(expected: String, found: String) -> Self {
        let words = sorted_words(&expected);
        let is_reordered = words.len() > 1 && words == sorted_words(&found);
        Self {
            expected,
            found,
            is_reordered,
        }
    }

    /// Whether the two sides name different secrets, or are the same once they are masked.
    fn differs_in_secrets(&self) -> bool {
        let expected = matches(&SECRET, &self.expected);
        let found = matches(&SECRET, &self.found);
        if self.expected == self.found {
            return !expected.is_empty();
        }
        expected != found
    }

    /// The shapes of the values that differ. None if anything else differs too.
    fn changed_shapes(&self) -> Vec<Shape> {
        let mut expected = self.expected.clone();
        let mut found = self.found.clone();
        let mut shapes = Vec::new();
        for (shape, pattern) in &*SHAPES {
            if matches(pattern, &expected) != matches(pattern, &found) {
                shapes.push(*shape);
            }
            expected = pattern.replace_all(&expected, "#").into_owned();
            found = pattern.replace_all(&found, "#").into_owned();
        }
        if expected == found {
            shapes
        } else {
            Vec::new()
        }
    }

    /// The first whole number that differs: as it was expected, and as it was found.
    fn changed_number(&self) -> Option<(u64, u64)> {
        let mut pairs = numbers(&self.expected).zip(numbers(&self.found));
        pairs.find(|(expected, found)| expected != found)
    }
}

fn sorted_words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    words
}

fn matches<'a>(pattern: &Regex, text: &'a str) -> Vec<&'a str> {
    pattern.find_iter(text).map(|it| it.as_str()).collect()
}

fn numbers(text: &str) -> impl Iterator<Item = u64> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    runs.filter_map(|digits| digits.parse().ok())
}

#[cfg(test)]
mod tests {
    use dacapo_protocol::codes;

    use super::*;

    /// Each of the replays has failed, and found one of these.
    fn causes_of(expected: &str, found: &[&str]) -> Vec<Cause> {
        let failure = |found| Failure::new(codes::DIFFERENT, "", "").comparing(expected, found);
        let failures: Vec<Failure> = found.iter().map(failure).collect();
        causes(&failures, found.len(), NetworkUse::None)
    }

    #[test]
    fn the_shape_of_what_differs_names_the_cause() {
        for (expected, found, cause) in [
            ("at 9:30:01", ["at 9:30:04", "at 9:30:04"], Cause::Clock),
            ("took 1.2ms", ["took 870µs", "took 2ms"], Cause::Stopwatch),
            ("id a81f3c", ["id 77b0e2", "id 0c9d41"], Cause::Chance),
            ("rolled 4", ["rolled 6", "rolled 1"], Cause::Chance),
            ("a=1, b=2", ["b=2, a=1", "b=2, a=1"], Cause::Order),
            ("first: ash", ["first: elm", "first: oak"], Cause::Unsteady),
            ("3 files", ["4 files", "4 files"], Cause::Surroundings),
        ] {
            assert_eq!(causes_of(expected, &found), [cause], "{expected}");
        }
    }

    #[test]
    fn two_values_that_differ_in_one_step_are_both_named() {
        let causes = causes_of("9:30 no. 17", &["9:31 no. 80", "9:31 no. 4"]);
        assert_eq!(causes, [Cause::Clock, Cause::Chance]);
    }

    #[test]
    fn a_value_is_not_blamed_for_what_it_does_not_explain() {
        let causes = causes_of("due at 9:30", &["error 61", "error 61"]);
        assert_eq!(causes, [Cause::Surroundings]);
    }

    #[test]
    fn a_secret_is_blamed_only_if_it_is_what_differs() {
        let name = "${DACAPO_SECRET_TOKEN}";
        assert_eq!(causes_of("k7", &[name, name]), [Cause::Masking]);
        assert_eq!(causes_of(name, &[name, name]), [Cause::Masking]);
        let found = format!("{name} has 4 files");
        let causes = causes_of(&format!("{name} has 3 files"), &[&found, &found]);
        assert_eq!(causes, [Cause::Surroundings]);
    }

    #[test]
    fn a_counter_is_not_taken_for_chance() {
        let causes = causes_of("run 1", &["run 2", "run 3", "run 4", "run 5"]);
        assert_eq!(causes, [Cause::Surroundings]);
    }
}
