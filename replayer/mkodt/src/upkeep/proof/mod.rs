//! Whether a repair that passes is borne out.
//!
//! A pass shows only that the new node takes the input, and any editor takes text. A change is
//! proved when the test would have noticed a wrong one. That is so if one of the [`rules`] holds,
//! each of which is sound by itself. Most of them replay one of the [`controls`], a record that is
//! wrong on purpose, and hold only if the test notices.

mod boxes;
mod claim;
mod controls;
mod messages;
mod rules;
mod trials;

use dacapo_protocol::Likeness;

use self::claim::Claim;
use self::messages::Witness;
use self::rules::RULES;
pub(super) use self::rules::Rule;
use super::error::UpkeepError;
use super::names::backs_out;
use super::repair::{Evidence, NewBox, Repair};
use super::sandbox::Sandbox;

/// What is found of one change.
pub(super) enum Ruling {
    Proved(&'static Rule),
    Unproved(Doubt),
}

/// Why a change is not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Doubt {
    #[error("it has neither the name nor the label of the lost node")]
    Unlike,
    #[error("no effects baseline or later checkpoint bears it out")]
    Unchecked,
    #[error("no effect or checkpoint depends on the step: the test passes without it too")]
    NothingDepends,
    #[error("it is in another container, and nothing on another node depends on it")]
    Namesake,
    #[error("its name is not the same, and the test cannot tell it from another control")]
    Interchangeable,
    #[error(
        "it has another name and another label, and the test cannot tell two commands with the \
         same effects apart (rule other-command)"
    )]
    OtherCommand,
    #[error("its name says the opposite of the lost node's (rule opposite)")]
    Opposite,
    #[error(
        "only one of the two labels has a word for backing out, going on or destroying, so they \
         may mean different things (rule other-intent)"
    )]
    OtherIntent,
    #[error("a number or a typed text reads otherwise, which is a result and no rewording")]
    Data,
    #[error("its message says only a position, which another row may have taken")]
    Position,
    #[error("it has other words, and no message of its own is compared")]
    NoMessage,
    #[error("one is an icon and the other is words, so it may have been there all along")]
    OtherSort,
    #[error(
        "it sends the recorded message, but no step shows it come or go, so it may have been there \
         all along, beside a button that has been removed"
    )]
    Twin,
    #[error("the old node is still there")]
    NotLost,
    #[error("the box reports an error, or is no reply to the person's input (rule error-box)")]
    ErrorBox,
    #[error("the box has no way to back out, so it tells something and asks nothing")]
    NoWayOut,
    #[error("it is the answer that backs out which does the recorded work (rule backs-out)")]
    BacksOut,
    #[error("nothing that the test compares waits for the answer")]
    NothingWaits,
}

/// Rules on the change with this index, of a repair that passes.
pub(super) fn rule_on(
    sandbox: &mut Sandbox<'_>,
    repair: &Repair,
    index: usize,
) -> Result<Ruling, UpkeepError> {
    let claim = Claim::new(repair, index);
    if let Some(doubt) = objection(&claim) {
        return Ok(Ruling::Unproved(doubt));
    }
    for rule in &RULES {
        if !(rule.holds)(&claim, sandbox)? {
            continue;
        }
        // A button that says Cancel and sends the message of Yes is a fault, and no rewording.
        if claim.changes_intent() {
            return Ok(Ruling::Unproved(Doubt::OtherIntent));
        }
        return Ok(Ruling::Proved(rule));
    }
    Ok(Ruling::Unproved(what_is_lacking(&claim)))
}

/// What no rule can make up for.
fn objection(claim: &Claim<'_>) -> Option<Doubt> {
    if let Some(doubt) = claim.change.evidence.new_box().and_then(objection_to_box) {
        return Some(doubt);
    }
    // A node with another name and another label is another control to the person, even if it
    // does the same. Taking it would hide that the lost one was removed.
    if claim.likeness() == Some(Likeness::Unlike) {
        return Some(Doubt::Unlike);
    }
    // Opposites come in pairs that are built alike, so what a test compares is often the same for
    // both. Nobody renames a control to its opposite and means nothing by it.
    if claim.is_opposite() {
        return Some(Doubt::Opposite);
    }
    // A label that shows data is what the test is there to check.
    if claim
        .reworded()
        .is_some_and(|it| messages::changes_data(claim, it))
    {
        return Some(Doubt::Data);
    }
    // If nothing is compared from the mended step on, a control could fail only because a later
    // step finds no target, which says too little.
    // A new box has its own rule for that, as the application's end may be what waits for it.
    let is_box = claim.change.evidence.new_box().is_some();
    if !claim.is_checked() && !is_box && claim.change.evidence != Evidence::ProvedElsewhere {
        return Some(Doubt::Unchecked);
    }
    // Save and Save As may both log "saved". A command has no value whose way could be followed,
    // so only its words say which one it is.
    if claim.is_command() && !claim.keeps_name() {
        return Some(Doubt::OtherCommand);
    }
    None
}

fn objection_to_box(new_box: &NewBox) -> Option<Doubt> {
    // An application may well go on after an error, so that the test would pass. But the error is
    // what the test is there to find.
    if boxes::reports_trouble(new_box) || !new_box.is_asked_for {
        return Some(Doubt::ErrorBox);
    }
    // If No deletes, the buttons may be crossed. Only a person can read whether they are.
    if backs_out(&new_box.caption) {
        return Some(Doubt::BacksOut);
    }
    // This also keeps out the boxes in a language whose errors would not be recognised.
    if !boxes::has_way_out(new_box) {
        return Some(Doubt::NoWayOut);
    }
    None
}

fn what_is_lacking(claim: &Claim<'_>) -> Doubt {
    match &claim.change.evidence {
        Evidence::Rewording(reworded) => match messages::witness(claim, reworded) {
            Witness::Absent if claim.keeps_name() => Doubt::NothingDepends,
            Witness::Absent => Doubt::NoMessage,
            Witness::OfPlace => Doubt::Position,
            Witness::OfWidget if reworded.keeps_sort() => Doubt::Twin,
            Witness::OfWidget => Doubt::OtherSort,
        },
        Evidence::ProvedElsewhere => Doubt::NotLost,
        Evidence::BoxIsGone => Doubt::NothingDepends,
        Evidence::NewBox(_) => Doubt::NothingWaits,
        Evidence::OtherKind(kind) if kind.keeps_name => Doubt::NothingDepends,
        Evidence::OtherKind(_) => Doubt::Interchangeable,
        Evidence::Replacement(_) if !claim.keeps_name() => Doubt::Interchangeable,
        Evidence::Replacement(_) if claim.keeps_container() => Doubt::NothingDepends,
        Evidence::Replacement(_) => Doubt::Namesake,
    }
}
