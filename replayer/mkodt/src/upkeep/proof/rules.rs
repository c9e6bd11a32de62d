//! The rules of proof. Each has a test that tries to fool it, in `tests/mkodt/proof.rs`,
//! `tests/mkodt/iced_repair.rs` or `tests/mkodt/adaptation.rs`.

use dacapo_protocol::{Likeness, codes};

use super::claim::Claim;
use super::messages::{self, Witness};
use super::trials::{OtherValue, effect_of_other_value, ends_at_mended_step, notices};
use super::{boxes, controls};
use crate::upkeep::error::UpkeepError;
use crate::upkeep::repair::Evidence;
use crate::upkeep::sandbox::Sandbox;

type Holds = Result<bool, UpkeepError>;

/// One way to prove a change.
pub(in crate::upkeep) struct Rule {
    /// As the output and the manual have it.
    pub(in crate::upkeep) name: &'static str,
    /// What has been shown if it holds.
    pub(in crate::upkeep) finding: &'static str,
    pub(super) holds: fn(&Claim<'_>, &mut Sandbox<'_>) -> Holds,
}

/// Those that need no replay come first.
pub(super) static RULES: [Rule; 11] = [
    Rule {
        name: "same-message",
        finding: "it sends the recorded message, as no other new widget does, with the same effects",
        holds: same_message,
    },
    Rule {
        name: "same-checks",
        finding: "it keeps its name or its label, and has the values that the test checks",
        holds: same_checks,
    },
    Rule {
        name: "made-instead",
        finding: "it keeps its name or its label, and is made where the lost node was",
        holds: made_instead,
    },
    Rule {
        name: "same-work",
        finding: "it keeps its name or its label, and the test fails without its input",
        holds: same_work,
    },
    Rule {
        name: "same-value",
        finding: "another node shows the difference if it is given another value",
        holds: same_value,
    },
    Rule {
        name: "own-work",
        finding: "another node depends on its input, and no neighbour can stand in for it",
        holds: own_work,
    },
    Rule {
        name: "box-gone",
        finding: "the step that opened the box now does what the answer did",
        holds: box_gone,
    },
    Rule {
        name: "new-box",
        finding: "what the step did now waits for this answer, and no other answer passes",
        holds: new_box,
    },
    Rule {
        name: "same-choice",
        finding: "it keeps its name and its place, and the test fails without the choice",
        holds: same_choice,
    },
    Rule {
        name: "same-outcome",
        finding: "it has the recorded choice, and what follows depends on which one is made",
        holds: same_outcome,
    },
    Rule {
        name: "other-record",
        finding: "another record has proved it, and the old node is gone here too",
        holds: other_record,
    },
];

/// An iced application knows a widget only by its message, so one that sends the same, in the same
/// state, is the same to it. The replay has compared that, and had a second new widget fitted, the
/// repair would be ambiguous.
///
/// But a toolbar often sends what a menu does, so it must not have been there all along.
fn same_message(claim: &Claim<'_>, _: &mut Sandbox<'_>) -> Holds {
    Ok(claim.reworded().is_some_and(|reworded| {
        reworded.keeps_sort()
            && messages::witness(claim, reworded) == Witness::OfWidget
            && messages::is_no_twin(claim, reworded)
    }))
}

/// A node that gets no input has only to be found, and the mended checkpoints have found the
/// recorded values on it.
///
/// A namesake in another container may have those values by chance, as two totals are both 0. So
/// it counts only if it has also changed at the steps at which the baseline says the lost one did.
fn same_checks(claim: &Claim<'_>, _: &mut Sandbox<'_>) -> Holds {
    let is_only_checked = claim.mended_inputs().next().is_none();
    let is_no_namesake = claim.keeps_container() || claim.is_in_baseline();
    Ok(claim.keeps_name() && is_only_checked && is_no_namesake)
}

/// The baseline lists all that was made with the lost node, and this one was not among them. The
/// replay has made the same list, with this one in its place. So it is new, and no namesake.
///
/// That shows only that one node came as another went, as when a field Comment is added and Amount
/// removed. It is the name that says that they are one.
fn made_instead(claim: &Claim<'_>, _: &mut Sandbox<'_>) -> Holds {
    Ok(claim.keeps_name() && claim.is_made_in_baseline())
}

/// The name says which node it is, and what is left to show is that the input still does its work.
/// It does if the test passes with it, and fails without.
///
/// A namesake in another container, such as the City of another address, takes the input as well.
/// So after a move, what the input does to the node itself does not count.
fn same_work(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    if !claim.keeps_name() || claim.mended_inputs().next().is_none() {
        return Ok(false);
    }
    if claim.keeps_container() {
        notices(claim, sandbox, &controls::without_input(claim))
    } else {
        notices(claim, sandbox, &controls::without_node(claim))
    }
}

/// Other nodes are as recorded if this one gets the recorded value, and are not if it gets
/// another. So the application takes from it what it took from the lost one, whatever its name.
///
/// A mark such as "modified", which any edit sets, does not depend on the value.
fn same_value(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    if claim.likeness().is_none() {
        return Ok(false);
    }
    Ok(effect_of_other_value(claim, sandbox)? == OtherValue::Noticed)
}

/// Other nodes depend on its input, and on none that a neighbour could be given in its stead. So
/// it does the lost node's own work, and not what any control of its kind does.
///
/// A lone field has no neighbour to show that, and takes any value. With no likeness of name
/// either, nothing speaks for it. A list that has the recorded line does have that to show.
fn own_work(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    if claim.likeness().is_none() || claim.keeps_name() {
        return Ok(false);
    }
    let has_only_place = claim.likeness() == Some(Likeness::Place);
    if has_only_place && effect_of_other_value(claim, sandbox)? == OtherValue::Unnoticed {
        return Ok(false);
    }
    if !notices(claim, sandbox, &controls::without_node(claim))? {
        return Ok(false);
    }
    for control in controls::with_each_rival(claim) {
        if !notices(claim, sandbox, &control)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The answer's effects are now expected of the step that asked, and the test has passed. If it
/// fails without that step, the work that the box stood before is checked, and is still done.
fn box_gone(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    if claim.change.evidence != Evidence::BoxIsGone {
        return Ok(false);
    }
    notices(claim, sandbox, &controls::without_input(claim))
}

/// The box stands before the very work that the record has for the step: that is done after this
/// answer, and not before it. Had another button passed as well, the repair would be ambiguous.
///
/// A box that only tells something leaves the work where it was, whichever button is pressed.
fn new_box(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    match claim.change.evidence.new_box() {
        Some(new_box) if new_box.has_moved_work => Ok(true),
        Some(new_box) => boxes::is_way_out_noticed(claim, new_box, sandbox),
        None => Ok(false),
    }
}

/// As for `same-work`: the name and the place say which widget it is, and the test has compared
/// what is chosen in it. What is left to show is that the choice is not made in vain.
fn same_choice(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    let kind = claim.change.evidence.other_kind();
    if !kind.is_some_and(|kind| kind.keeps_name) {
        return Ok(false);
    }
    notices(claim, sandbox, &controls::without_input(claim))
}

/// As for `same-value`: the application takes from it what it took from the lost one. An iced
/// widget's message says so, which the replay has compared. For any other, something besides the
/// widget itself must differ if another choice is made, as a mark such as "modified" does not.
fn same_outcome(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    let Some(kind) = claim.change.evidence.other_kind() else {
        return Ok(false);
    };
    if kind.new[0].class.starts_with("Iced") {
        let mut inputs = claim.mended_inputs();
        let sends = inputs.any(|step| claim.repair.draft.sent_at(step).is_some());
        return Ok(claim.repair.has_effects && sends);
    }
    let control = controls::with_other_choices(claim, kind);
    let trial = sandbox.replay(&control.draft.without_baseline())?;
    // A line that cannot be chosen shows nothing of what its choice would do.
    let is_refused = trial.result.engine_code == Some(codes::STATE)
        && ends_at_mended_step(&trial, &control.draft, claim);
    Ok(!is_refused && notices(claim, sandbox, &control)?)
}

/// A rename is a fact about the application, so one record's proof of it holds for all that miss
/// the node. One that still finds the old node has failed for another reason.
fn other_record(claim: &Claim<'_>, sandbox: &mut Sandbox<'_>) -> Holds {
    if claim.change.evidence != Evidence::ProvedElsewhere {
        return Ok(false);
    }
    // Only its baseline names the node, and that now matches what is there.
    if claim.change.steps.is_empty() {
        return Ok(true);
    }
    let control = controls::without_change(claim);
    let trial = sandbox.replay(&control)?;
    Ok(trial.lost.is_some() && ends_at_mended_step(&trial, &control, claim))
}
