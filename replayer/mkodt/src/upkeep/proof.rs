//! Whether a repair that passes is borne out.
//!
//! A pass shows only that the new node takes the input. A change is proved when the test would have
//! noticed a wrong one. The [`RULES`] are asked in order, and the first that has a ruling decides.
//! Each is sound only where those before it had none.

use dacapo_format::{Baseline, Edit, Interaction};
use dacapo_protocol::Likeness;
use dacapo_target::Names;

use super::draft::Draft;
use super::error::UpkeepError;
use super::repair::{Change, Evidence, Repair};
use super::sandbox::Sandbox;

/// Why a change is not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Doubt {
    #[error("it has neither the name nor the label of the lost node")]
    Unlike,
    #[error("no effects baseline or later checkpoint bears it out")]
    Unchecked,
    #[error("no effect or checkpoint depends on the step: the test passes without it too")]
    NothingDepends,
    #[error("its name is not the same, and no effect or checkpoint on another node depends on it")]
    NoOtherNodeDepends,
}

enum Ruling {
    Proved,
    Unproved(Doubt),
    /// Proved if the test fails with this control record, and else in doubt.
    ProvedIfFails(Draft, Doubt),
}

/// `None` leaves the claim to the next rule.
type Rule = fn(&Claim<'_>) -> Option<Ruling>;

/// What none of them settles goes to [`another_node_must_depend_on_it`].
const RULES: [Rule; 6] = [
    another_record_has_proved_it,
    an_unlike_node_is_never_proved,
    an_unchecked_step_is_never_proved,
    the_same_node_is_only_checked,
    the_baseline_shows_it_being_made,
    something_must_depend_on_it,
];

/// Why a change of a repair that passes is not proved. `None` if it is.
pub(super) fn doubt(
    sandbox: &mut Sandbox<'_>,
    repair: &Repair,
    change: &Change,
) -> Result<Option<Doubt>, UpkeepError> {
    Ok(match rule_on(&Claim { repair, change }) {
        Ruling::Proved => None,
        Ruling::Unproved(doubt) => Some(doubt),
        Ruling::ProvedIfFails(control, doubt) => {
            let has_passed = sandbox.replay(&control)?.has_passed();
            has_passed.then_some(doubt)
        }
    })
}

fn rule_on(claim: &Claim<'_>) -> Ruling {
    let ruling = RULES.iter().find_map(|rule| rule(claim));
    ruling.unwrap_or_else(|| another_node_must_depend_on_it(claim))
}

/// A rename is a fact about the application, so one record's proof of it holds for all.
fn another_record_has_proved_it(claim: &Claim<'_>) -> Option<Ruling> {
    (claim.change.evidence == Evidence::ProvedElsewhere).then_some(Ruling::Proved)
}

/// A node with another name and another label is another control to the person, even if it does
/// the same. Taking it would hide that the lost one was removed.
fn an_unlike_node_is_never_proved(claim: &Claim<'_>) -> Option<Ruling> {
    let is_unlike = claim.likeness() == Some(Likeness::Unlike);
    is_unlike.then_some(Ruling::Unproved(Doubt::Unlike))
}

/// If nothing is compared from the mended step on, any node that takes the input passes. A control
/// could then fail only because a later step finds no target, which says too little.
fn an_unchecked_step_is_never_proved(claim: &Claim<'_>) -> Option<Ruling> {
    let steps = claim.repair.draft.steps.iter();
    let mut from_mended = steps.skip_while(|step| !claim.is_mended(step));
    let has_checkpoint = from_mended.any(|step| step.is_checkpoint());
    let is_unchecked = claim.compared_baseline().is_none() && !has_checkpoint;
    is_unchecked.then_some(Ruling::Unproved(Doubt::Unchecked))
}

/// If the node keeps its name or its label and is given no input, the mended checkpoints are the
/// proof: they have found the recorded values on it.
fn the_same_node_is_only_checked(claim: &Claim<'_>) -> Option<Ruling> {
    let steps = claim.repair.draft.steps.iter();
    let mut mended = steps.filter(|step| claim.is_mended(step));
    let is_only_checked = mended.all(|step| step.is_checkpoint());
    let is_same = claim.likeness() == Some(Likeness::Same);
    (is_same && is_only_checked).then_some(Ruling::Proved)
}

/// The baseline lists all that was made with the node, and the replay has matched that list. So
/// the node has taken the lost one's place there, and there was no other to take for it.
fn the_baseline_shows_it_being_made(claim: &Claim<'_>) -> Option<Ruling> {
    let is_made = claim.compared_baseline()?.makes(claim.new_node()?);
    (is_made && claim.likeness().is_some()).then_some(Ruling::Proved)
}

/// If the node keeps its name or its label, or only a box has gone, what is left to show is that
/// the input still does its work. It does if the test passes with it, and fails without.
///
/// The control keeps the mended checkpoints, as they may be what notices.
fn something_must_depend_on_it(claim: &Claim<'_>) -> Option<Ruling> {
    let is_same = claim.likeness() == Some(Likeness::Same);
    if !is_same && claim.change.evidence != Evidence::BoxIsGone {
        return None;
    }
    let draft = &claim.repair.draft;
    let control = draft.keeping(|_, step| !claim.is_mended(step) || step.is_checkpoint());
    Some(Ruling::ProvedIfFails(control, Doubt::NothingDepends))
}

/// Any editor takes text, and any check button a tick. Only what follows from that on other nodes
/// tells one from another, so the control has neither the node's steps nor its own effects.
fn another_node_must_depend_on_it(claim: &Claim<'_>) -> Ruling {
    let mut control = claim.repair.draft.keeping(|_, step| !claim.is_mended(step));
    if let Some(baseline) = &mut control.baseline
        && let Some(node) = claim.new_node()
    {
        baseline.forget(node);
    }
    Ruling::ProvedIfFails(control, Doubt::NoOtherNodeDepends)
}

/// That one change of a repair is right.
struct Claim<'a> {
    repair: &'a Repair,
    change: &'a Change,
}

impl Claim<'_> {
    fn is_mended(&self, step: &Interaction) -> bool {
        self.change.steps.contains(&step.id)
    }

    fn likeness(&self) -> Option<Likeness> {
        match self.change.evidence {
            Evidence::Likeness(likeness) => Some(likeness),
            Evidence::BoxIsGone | Evidence::ProvedElsewhere => None,
        }
    }

    /// The path of the node that is put in the lost one's place.
    fn new_node(&self) -> Option<&Names> {
        match self.change.edits.last()? {
            Edit::SubPath { new, .. } => Some(new),
            _ => None,
        }
    }

    /// A baseline that the script does not compare bears nothing out.
    fn compared_baseline(&self) -> Option<&Baseline> {
        if self.repair.has_effects {
            self.repair.draft.baseline.as_ref()
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use dacapo_format::{Id, Source};
    use dacapo_testing::steps::{check, push};

    use super::*;

    const SAME: Evidence = Evidence::Likeness(Likeness::Same);
    const SIMILAR: Evidence = Evidence::Likeness(Likeness::Similar);
    const PLACE: Evidence = Evidence::Likeness(Likeness::Place);
    const UNLIKE: Evidence = Evidence::Likeness(Likeness::Unlike);

    /// The first step changes the node that is lost, and another.
    const CHANGES: &str = "[CR1] Push\n  Probe/Count text = \"1\"\n  Probe/Old text = \"On\"\n";
    /// The first step makes the node that is lost.
    const MAKES: &str = "[CR1] Push\n  Probe/Old made\n";

    fn probe(name: &str) -> Names {
        let path = format!("CATCommandSelector/CATApplication/Probe/{name}");
        path.parse().unwrap()
    }

    fn check_of(name: &str) -> Interaction {
        check(&format!("Probe/{name}"), "text", "1")
    }

    /// The steps get the IDs CR1, CR2 and so on. `effects` are the blocks of the baseline.
    fn record(steps: &[Interaction], effects: Option<&str>) -> Repair {
        let mut steps = steps.to_vec();
        for (number, step) in (1..).zip(&mut steps) {
            step.id = Id::Serial(number);
        }
        let baseline = effects.map(|blocks| {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, format!("# dacapo effects, format 1\n{blocks}")).unwrap();
            dacapo_store::baselines::read(file.path()).unwrap()
        });
        Repair::new(Draft {
            source: Source::default(),
            steps,
            baseline,
        })
    }

    /// A repair that has passed, with `New` in the place of `Old`.
    fn renamed(evidence: Evidence, steps: &[Interaction], effects: Option<&str>) -> Repair {
        let edit = Edit::SubPath {
            old: probe("Old"),
            new: probe("New"),
        };
        let mut repair = record(steps, effects).with(evidence, &[edit]).unwrap();
        repair.has_effects = effects.is_some();
        repair
    }

    fn ruling(repair: &Repair) -> Ruling {
        let change = &repair.changes[0];
        rule_on(&Claim { repair, change })
    }

    fn is_proved(repair: &Repair) -> bool {
        matches!(ruling(repair), Ruling::Proved)
    }

    fn is_unproved(repair: &Repair, expected: Doubt) -> bool {
        matches!(ruling(repair), Ruling::Unproved(doubt) if doubt == expected)
    }

    #[track_caller]
    fn control(repair: &Repair, expected: Doubt) -> Draft {
        let Ruling::ProvedIfFails(control, doubt) = ruling(repair) else {
            panic!("the ruling needs no control");
        };
        assert_eq!(doubt, expected);
        control
    }

    fn ids(draft: &Draft) -> Vec<String> {
        draft.steps.iter().map(|step| step.id.to_string()).collect()
    }

    #[test]
    fn what_another_record_has_proved_needs_no_check_in_this_one() {
        let repair = renamed(Evidence::ProvedElsewhere, &[push("Old")], None);
        assert!(is_proved(&repair));
    }

    #[test]
    fn an_unlike_node_is_unproved_whatever_bears_it_out() {
        let steps = [push("Open"), push("Old"), check_of("Count")];
        let repair = renamed(UNLIKE, &steps, Some(MAKES));
        assert!(is_unproved(&repair, Doubt::Unlike));
    }

    #[test]
    fn an_earlier_checkpoint_or_a_baseline_that_is_not_compared_proves_nothing() {
        let checked_before = renamed(SAME, &[check_of("Count"), push("Old")], None);
        assert!(is_unproved(&checked_before, Doubt::Unchecked));

        let mut not_compared = renamed(SAME, &[push("Open"), push("Old")], Some(MAKES));
        not_compared.has_effects = false;
        assert!(is_unproved(&not_compared, Doubt::Unchecked));
    }

    #[test]
    fn its_own_checkpoints_prove_only_the_same_node_and_only_if_it_gets_no_input() {
        let only_checked = [check_of("Old")];
        assert!(is_proved(&renamed(SAME, &only_checked, None)));
        assert!(!is_proved(&renamed(SIMILAR, &only_checked, None)));

        let also_pushed = [push("Old"), check_of("Old")];
        assert!(!is_proved(&renamed(SAME, &also_pushed, None)));
    }

    #[test]
    fn a_baseline_proves_a_node_that_it_shows_being_made_but_not_one_that_it_only_names() {
        let steps = [push("Open"), push("Old")];
        for evidence in [SAME, SIMILAR, PLACE] {
            assert!(is_proved(&renamed(evidence, &steps, Some(MAKES))));
            assert!(!is_proved(&renamed(evidence, &steps, Some(CHANGES))));
        }
    }

    #[test]
    fn the_control_for_the_same_node_lacks_its_input_and_keeps_every_check() {
        let steps = [push("Old"), check_of("Old"), push("Quit")];
        let repair = renamed(SAME, &steps, Some(CHANGES));
        let control = control(&repair, Doubt::NothingDepends);
        assert_eq!(ids(&control), ["CR2", "CR3"]);
        assert_eq!(control.baseline, repair.draft.baseline);
    }

    #[test]
    fn the_control_for_a_box_that_is_gone_lacks_the_step_that_opened_it() {
        let steps = [push("Ask"), check_of("Box"), push("Old"), check_of("Count")];
        let edit = Edit::DeleteSubPath { part: probe("Old") };
        let repair = record(&steps, None).with(Evidence::BoxIsGone, &[edit]);
        let control = control(&repair.unwrap(), Doubt::NothingDepends);
        assert_eq!(ids(&control), ["CR2", "CR4"]);
    }

    #[test]
    fn the_control_for_a_node_with_another_name_keeps_only_the_checks_of_other_nodes() {
        let steps = [push("Old"), check_of("Old"), check_of("Count")];
        for evidence in [SIMILAR, PLACE] {
            let repair = renamed(evidence, &steps, Some(CHANGES));
            let control = control(&repair, Doubt::NoOtherNodeDepends);
            assert_eq!(ids(&control), ["CR3"]);
            let baseline = control.baseline.unwrap();
            assert!(baseline.mentions(&probe("Count")));
            assert!(!baseline.mentions(&probe("New")));
        }
    }
}
