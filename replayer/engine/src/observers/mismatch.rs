//! Saying how the effects of a step differ from those of its baseline.

use dacapo_format::{Folded, parse_effects};
use dacapo_protocol::Failure;
use dacapo_target::Target;
use dacapo_target::diff;
use similar::ChangeTag;

use crate::context::Context;
use crate::{differences, long_texts};

/// A message shows so many differing lines on each side.
const SHOWN_LINES: usize = 8;

/// Adds to a failure the lines that differ, and what they mean. Both sides are masked.
pub(super) fn explain<T: Target>(
    failure: Failure,
    context: &Context<T>,
    expected: &[String],
    found: &[String],
) -> Failure {
    let expected: Vec<&str> = expected.iter().map(String::as_str).collect();
    let whole: Vec<&str> = found.iter().map(String::as_str).collect();
    let is_folded = expected.iter().any(|line| Folded::is_digest(line));
    let folded = Folded::of(whole.iter().copied());
    let found: Vec<&str> = if is_folded {
        folded.lines.iter().map(String::as_str).collect()
    } else {
        whole.clone()
    };

    let lost = differing_lines(&expected, &found, ChangeTag::Delete);
    let gained = differing_lines(&expected, &found, ChangeTag::Insert);
    let shown_lost = shown(&lost, &gained);
    let shown_gained = shown(&gained, &lost);
    let expected_effects = parse_effects(expected.iter().copied());
    let found_effects = parse_effects(found.iter().copied());
    let whole_effects = parse_effects(whole.iter().copied());
    let mut notes = differences::explain_digests(context, &expected_effects, &whole_effects);
    let of_folds = folded.explain(&expected);
    let is_all_shown = shown_lost == lost && shown_gained == gained && of_folds.is_empty();
    notes.extend(of_folds.iter().map(|note| long_texts::shown(note, "")));
    let differences = differences::of_effects(context, expected_effects, found_effects);
    let failure = notes
        .into_iter()
        .fold(failure, Failure::noting)
        .comparing(joined(&shown_lost), joined(&shown_gained))
        .differing(differences);
    if is_all_shown {
        return failure;
    }
    let expected = expected.join("\n");
    let found = whole.join("\n");
    long_texts::leave_whole(failure, &context.scenario, "effects", &expected, &found)
}

/// The lines that only one side has.
///
/// The baseline's lines are compared as text, since a person may have written anything there.
fn differing_lines<'a>(expected: &[&'a str], found: &[&'a str], side: ChangeTag) -> Vec<&'a str> {
    let mut lines = Vec::new();
    // A line of a long value means little without the line above, which names its property.
    let mut heading = None;
    for operation in diff::of(expected, found) {
        for change in operation.iter_changes(expected, found) {
            let line = change.value();
            if change.tag() == side {
                if let Some(heading) = heading.take()
                    && line.starts_with(['+', '-'])
                {
                    lines.push(heading);
                }
                lines.push(line);
            } else if change.tag() == ChangeTag::Equal && line.ends_with(':') {
                heading = Some(line);
            }
        }
    }
    lines
}

/// What a message shows of one side's lines. `others` are those of the other side.
fn shown(lines: &[&str], others: &[&str]) -> Vec<String> {
    let mut shown = Vec::new();
    for line in lines.iter().take(SHOWN_LINES) {
        // What comes before the value says whose it is, so it always stays.
        let (subject, value) = split_at_value(line);
        let others = others.iter().map(|other| split_at_value(other));
        let mut same_subject = others.filter(|(other, _)| *other == subject);
        let (_, counterpart) = same_subject.next().unwrap_or_default();
        shown.push(format!(
            "{subject}{}",
            long_texts::shown(value, counterpart)
        ));
    }
    if lines.len() > SHOWN_LINES {
        shown.push(format!("and {} more lines", lines.len() - SHOWN_LINES));
    }
    shown
}

fn split_at_value(line: &str) -> (&str, &str) {
    line.split_at(line.find('"').map_or(0, |quote| quote + 1))
}

fn joined(lines: &[String]) -> String {
    if lines.is_empty() {
        return "no such effect".to_owned();
    }
    lines.join("\n")
}
