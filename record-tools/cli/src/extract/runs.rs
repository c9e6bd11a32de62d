//! Finding a run of steps in a record, and putting an `include` in its place.

use std::ops::Range;

use dacapo_format::{EntryKind, Interaction};
use dacapo_store::parts::include_line;

/// Where a record has the run. No two overlap.
pub(super) fn occurrences(entries: &[Interaction], run: &[Interaction]) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    while let Some(candidate) = entries.get(start..start + run.len()) {
        if candidate
            .iter()
            .zip(run)
            .all(|(one, other)| is_alike(one, other))
        {
            found.push(start..start + run.len());
            start += run.len();
        } else {
            start += 1;
        }
    }
    found
}

/// Whether a replay does the same for both, whatever their IDs, times and labels.
fn is_alike(one: &Interaction, other: &Interaction) -> bool {
    if one.kind() == EntryKind::Include {
        return one.included_part() == other.included_part();
    }
    // A capture names a picture after its step.
    let name = usize::from(one.kind() == EntryKind::CheckPicture);
    one.path.normalised() == other.path.normalised()
        && one.event == other.event
        && one.status() == other.status()
        && one.cells == other.cells
        && one.arguments().get(name..) == other.arguments().get(name..)
}

/// The time on a record's own clock after these entries.
fn clock_after(entries: &[Interaction]) -> u64 {
    entries.iter().filter_map(|it| it.time).max().unwrap_or(0)
}

/// When each step of an occurrence comes, counted from the step before the first.
pub(super) fn times(entries: &[Interaction], range: &Range<usize>) -> Vec<Option<u64>> {
    let start = clock_after(&entries[..range.start]);
    let steps = entries[range.clone()].iter();
    steps
        .map(|it| Some(it.time?.saturating_sub(start)))
        .collect()
}

/// How long steps with these times take.
pub(super) fn duration(times: &[Option<u64>]) -> u64 {
    times.iter().flatten().copied().max().unwrap_or(0)
}

/// The entries with an `include` in the place of each occurrence.
///
/// The part takes `part_duration`, and no occurrence took less. The `include` waits for the rest, so
/// that every later step comes at the very time that it had, and timers fire as they did.
pub(super) fn replaced(
    entries: &[Interaction],
    occurrences: &[Range<usize>],
    part: &str,
    part_duration: u64,
) -> Vec<Interaction> {
    let mut new = Vec::new();
    let mut copied = 0;
    let mut time_in_parts = 0;
    for range in occurrences {
        new.extend(earlier_by(&entries[copied..range.start], time_in_parts));
        let first = &entries[range.start];
        let mut include = match first.id.line() {
            Some(_) => include_line(part),
            None => Interaction::include(first.id.clone(), part),
        };
        time_in_parts += part_duration;
        if duration(&times(entries, range)) > part_duration {
            let end = clock_after(&entries[..range.end]);
            include.time = Some(end.saturating_sub(time_in_parts));
        }
        new.push(include);
        copied = range.end;
    }
    new.extend(earlier_by(&entries[copied..], time_in_parts));
    new
}

fn earlier_by(entries: &[Interaction], milliseconds: u64) -> impl Iterator<Item = Interaction> {
    entries.iter().map(move |entry| Interaction {
        time: entry.time.map(|time| time.saturating_sub(milliseconds)),
        ..entry.clone()
    })
}
