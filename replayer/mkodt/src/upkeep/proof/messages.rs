//! What its messages show of a reworded widget of an iced application. No replay is needed, as the
//! one that the repair has passed compared them.

use std::sync::LazyLock;

use dacapo_format::iced::{SET_TEXT, SUBMIT_TEXT, TYPE, WidgetPath};
use dacapo_format::{Datum, Interaction};
use regex::Regex;

use super::claim::Claim;
use crate::upkeep::names::has_all_words_of;
use crate::upkeep::repair::Reworded;

/// A shorter text is part of too many labels by chance.
const SHORTEST_TELLING_TEXT: usize = 3;
/// The classes of which effects have no value. An option has none, but its list does.
const VALUELESS: [&str; 4] = ["IcedText", "IcedImage", "IcedCanvas", "IcedGroup"];

static QUOTED: LazyLock<Regex> = LazyLock::new(|| pattern(r#""(?:[^"\\]|\\.)*""#));
/// A number, or an id that effects leave out.
static PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[0-9][0-9.]*|\.\."));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"U\+[[:xdigit:]]+|([0-9]+)"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// How well the compared messages say which widget it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Witness {
    /// None of its own is compared.
    Absent,
    /// As in `Delete(2)`, which whatever is third will send.
    OfPlace,
    OfWidget,
}

pub(super) fn witness(claim: &Claim<'_>, reworded: &Reworded) -> Witness {
    if reworded.is_mute || !claim.repair.has_effects {
        return Witness::Absent;
    }
    let mut witness = Witness::Absent;
    for step in own_inputs(claim, reworded) {
        let Some(messages) = claim.repair.draft.sent_at(step) else {
            continue;
        };
        let places = PLACE.find_iter(&QUOTED.replace_all(&messages, "")).count();
        // A slider's last number is its value.
        let values = usize::from(step.class() == "IcedSlider");
        if places <= values || keeps_its_row(claim, reworded) {
            return Witness::OfWidget;
        }
        witness = Witness::OfPlace;
    }
    witness
}

/// Whether it cannot be a second widget with the same message, which the scenario never used.
///
/// A repair leaves aside what is shown at the start, so new words are not enough. But a twin of a widget
/// that has a value would have changed along with it, and so be known. And if the lost one came or
/// went at some step, this one now does so in its place.
pub(super) fn is_no_twin(claim: &Claim<'_>, reworded: &Reworded) -> bool {
    let is_button = |step: &Interaction| VALUELESS.contains(&step.on_iced().class());
    let baseline = claim.repair.draft.baseline.as_ref();
    claim.keeps_name()
        || reworded.old.label == reworded.new.label
        || !claim.mended_inputs().any(is_button)
        || baseline.is_some_and(|it| it.knows(&reworded.new.label))
}

/// The mended inputs on the widget itself, and the choices from its menu.
fn own_inputs<'a>(claim: &Claim<'a>, reworded: &Reworded) -> Vec<&'a Interaction> {
    let mut inputs = Vec::new();
    let mut is_after_own = false;
    let steps = claim.repair.draft.steps.iter();
    for step in steps.filter(|step| !step.is_checkpoint()) {
        let Some(path) = WidgetPath::of_step(&step.on_iced()) else {
            continue;
        };
        let is_own = claim.is_mended(step) && path.label == reworded.new.label;
        if is_own || (is_after_own && step.class() == "IcedOption") {
            inputs.push(step);
        }
        is_after_own = is_own;
    }
    inputs
}

/// Whether something other than its position says that it is in the row that the lost one was in.
///
/// A row is known by the context, or else by the label. Had the rows shifted, the list of what
/// came with it would differ in more than those words.
fn keeps_its_row(claim: &Claim<'_>, Reworded { old, new, .. }: &Reworded) -> bool {
    let old_row = old.context.as_ref().unwrap_or(&old.label);
    let new_row = new.context.as_ref().unwrap_or(&new.label);
    let baseline = claim.repair.draft.baseline.as_ref();
    has_all_words_of(old_row, new_row)
        || has_all_words_of(new_row, old_row)
        || baseline.is_some_and(|it| it.shows_coming(new_row))
}

/// Whether what has changed is a result, and no wording: a number, or what the person has typed.
pub(super) fn changes_data(claim: &Claim<'_>, reworded: &Reworded) -> bool {
    let steps = claim.repair.draft.steps.iter();
    let typing =
        steps.filter(|step| [TYPE, SET_TEXT, SUBMIT_TEXT].contains(&step.on_iced().input_event()));
    let texts = typing.filter_map(|step| step.arguments().first().and_then(Datum::text));
    let typed: Vec<&str> = texts.map(str::trim).collect();

    let is_data = |(old, new): (&str, &str)| {
        let is_lost = |text: &&str| {
            let is_telling = text.chars().count() >= SHORTEST_TELLING_TEXT || old == *text;
            is_telling && old.contains(text) && !new.contains(text)
        };
        numbers(old) != numbers(new) || typed.iter().any(is_lost)
    };
    reworded.changes().into_iter().any(is_data)
}

/// An icon's code point is none.
fn numbers(label: &str) -> Vec<&str> {
    let found = NUMBER.captures_iter(label);
    found.filter_map(|it| Some(it.get(1)?.as_str())).collect()
}
