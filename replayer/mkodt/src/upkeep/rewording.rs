//! The repairs to try for a lost widget of an iced application, whose name is its label.
//!
//! It is looked for by what it sends. The edit renames the label wherever the scenario has it.

use dacapo_format::iced::WidgetPath;
use dacapo_format::{Edit, Interaction};
use dacapo_protocol::{Likeness, Lost, Rewording};
use dacapo_target::Names;

use super::draft::Draft;
use super::repair::{Evidence, Repair, Reworded};

/// Of the widgets whose messages only a replay can tell, the likeliest so many are tried.
const MOST_UNREHEARSED: usize = 24;
/// What follows the nearest text in the name of a widget that has no label of its own.
const NOUNS: [&str; 7] = [
    " list", " slider", " field", " editor", " toggle", " canvas", " image",
];

/// The next repairs to try, in ranks, the likeliest first. No rank is empty.
///
/// All that have other words are in one rank, so that if two send the message, neither is taken.
pub(super) fn proposals(repair: &Repair, lost: &Lost, step: &Interaction) -> Vec<Vec<Repair>> {
    let Some(old) = WidgetPath::of_step(&step.on_iced()) else {
        return Vec::new();
    };
    let recorded = repair.draft.sent_at(step);
    let mut ranks = [Vec::new(), Vec::new(), Vec::new()];
    let mut unrehearsed = 0;
    for candidate in &lost.rewordings {
        let Some(new) = WidgetPath::of(&candidate.path) else {
            continue;
        };
        let is_match = sends_the_same(candidate, recorded.as_deref());
        if is_match == Some(false) || !is_new(&old, &new, repair) {
            continue;
        }
        if is_match.is_none() {
            unrehearsed += 1;
            if unrehearsed > MOST_UNREHEARSED {
                continue;
            }
        }
        let edits = edits_between(&old, &new);
        let reworded = Reworded {
            likeness: candidate.likeness,
            old: old.clone(),
            new,
            is_mute: candidate.sends.as_deref() == Some(""),
        };
        // A button with an icon and a text sends the same from both.
        let rank = match candidate.likeness {
            Likeness::Same => 0,
            _ if reworded.keeps_sort() => 1,
            _ => 2,
        };
        ranks[rank].extend(repair.with(Evidence::Rewording(reworded), &edits));
    }
    ranks.into_iter().filter(|rank| !rank.is_empty()).collect()
}

/// Why there is no proposal.
pub(super) fn why_none(repair: &Repair, step: &Interaction) -> String {
    let path = &step.path;
    match repair.draft.sent_at(step) {
        Some(message) => format!("{path} is gone, and no new widget in its place sends {message}"),
        None => format!("{path} is gone, and there is no new widget of its class"),
    }
}

/// `None` if there is no telling without a replay.
fn sends_the_same(candidate: &Rewording, recorded: Option<&str>) -> Option<bool> {
    let sends = candidate.sends.as_deref()?;
    // The pointer's arrival and a listener may add their own messages to those of the click.
    let is_among = format!(", {}, ", recorded?).contains(&format!(", {sends}, "));
    Some(is_among || (sends.is_empty() && candidate.likeness == Likeness::Same))
}

/// Words that the scenario knew beside the lost ones cannot be what those have become.
fn is_new(old: &WidgetPath, new: &WidgetPath, repair: &Repair) -> bool {
    let is_known = |words: &str| knows(&repair.original, words) || knows(&repair.draft, words);
    old.changes_to(new).iter().all(|(_, new)| !is_known(new))
}

fn knows(draft: &Draft, words: &str) -> bool {
    let steps = draft.steps.iter();
    let mut used = steps.filter_map(|step| WidgetPath::of_step(&step.on_iced()));
    used.any(|path| path.label == words || path.context.as_deref() == Some(words))
        || draft.baseline.as_ref().is_some_and(|it| it.knows(words))
}

fn edits_between(old: &WidgetPath, new: &WidgetPath) -> Vec<Edit> {
    let mut pairs = old.changes_to(new);
    let captions = |noun| {
        old.label
            .strip_suffix(noun)
            .zip(new.label.strip_suffix(noun))
    };
    pairs.extend(NOUNS.into_iter().find_map(captions));
    let edit = |(old, new)| {
        Some(Edit::SubPath {
            old: Names::one(old).ok()?,
            new: Names::one(new).ok()?,
        })
    };
    pairs.into_iter().filter_map(edit).collect()
}
