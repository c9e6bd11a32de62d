//! Which differences in the old steps the new ones account for.
//!
//! A field that is new shows wherever its window is made, and what is typed into it may be sent
//! with the rest. The person has just seen and used it, so that needs no second action. Anything
//! else is a result that has changed, and the person must ask for it to be accepted.

use dacapo_format::answers::JsonDifference;
use dacapo_format::{Baseline, Datum, Interaction};
use dacapo_target::NodePath;

use super::cut::Joined;
use crate::upkeep::draft::Draft;
use crate::upkeep::facts::{self, Fact, StepDifference};
use crate::upkeep::{names, steps};

/// What the new and the replaced steps are known to bring about.
pub(super) struct Explanation {
    /// The targets of new steps that the old baseline knows nothing of.
    new_nodes: Vec<NodePath>,
    /// The targets of replaced steps that nothing is heard of any more.
    lost_nodes: Vec<NodePath>,
    /// The effects of the new steps. An old step may have had them before.
    taken_over: Vec<Fact>,
    /// The effects of the replaced steps. An old step may have them now.
    given_up: Vec<Fact>,
    /// What the new steps give to new nodes, as JSON would spell it.
    values: Vec<String>,
}

impl Explanation {
    /// `gathered` has the effects of the joined record, if the test keeps any.
    pub(super) fn new(old: &Draft, joined: &Joined, gathered: Option<&Baseline>) -> Self {
        let nothing = Baseline::default();
        let recorded = old.baseline.as_ref().unwrap_or(&nothing);
        let gathered = gathered.unwrap_or(&nothing);
        let new_nodes = strangers(&joined.added, &old.steps, recorded);
        let to_new_nodes = joined.added.iter();
        let to_new_nodes = to_new_nodes.filter(|it| new_nodes.contains(&it.path.normalised()));
        let arguments = to_new_nodes.flat_map(Interaction::arguments);
        Self {
            values: arguments.filter_map(as_json).collect(),
            new_nodes,
            lost_nodes: strangers(&joined.removed, &joined.draft.steps, gathered),
            taken_over: effects_of(&joined.added, gathered),
            given_up: effects_of(&joined.removed, recorded),
        }
    }

    pub(super) fn covers_effects(&self, difference: &StepDifference) -> bool {
        let StepDifference { gone, come, .. } = difference;
        // An iced step that now brings up a new widget has another message for that.
        let brings_new_node = has_presence_of(&self.new_nodes, come);
        let is_incidental = |fact: &Fact| {
            let has_handed_on = fact.is_message() && brings_new_node && self.hands_on(gone);
            fact.is_of_focus() || has_handed_on
        };
        let covers_come = |fact: &Fact| {
            self.given_up.contains(fact) || goes_with(&self.new_nodes, fact, come, gone)
        };
        let covers_gone = |fact: &Fact| {
            self.taken_over.contains(fact) || goes_with(&self.lost_nodes, fact, gone, come)
        };
        come.iter().all(|it| is_incidental(it) || covers_come(it))
            && gone.iter().all(|it| is_incidental(it) || covers_gone(it))
    }

    /// Whether the new steps do any of what an old one no longer does.
    fn hands_on(&self, gone: &[Fact]) -> bool {
        let mut work = gone.iter().filter(|fact| !fact.is_of_focus());
        work.any(|fact| self.taken_over.contains(fact))
    }

    /// Whether a question has only gained a field, which has a new node's value or its name.
    pub(super) fn covers_question(&self, difference: &JsonDifference) -> bool {
        let (None, Some(found)) = (&difference.expected, &difference.found) else {
            return false;
        };
        let field = difference.place.rsplit('.').next().unwrap_or_default();
        let is_named_so = |node: &NodePath| names::is_respelling(&node.name(), field);
        // It is empty where the scenario comes by the new field again, and does not fill it in.
        let is_empty = ["\"\"", "null"].contains(&found.as_str());
        self.values.contains(found) || (!is_empty && self.new_nodes.iter().any(is_named_so))
    }
}

/// The targets of the person's inputs that another version of the scenario does not know.
fn strangers(inputs: &[Interaction], others: &[Interaction], baseline: &Baseline) -> Vec<NodePath> {
    let known = facts::of_baseline(baseline);
    let is_used = |path: &NodePath| others.iter().any(|it| it.path.normalised() == *path);
    let by_person = inputs.iter().filter(|step| steps::is_by_person(step));
    let targets = by_person.map(|step| step.path.normalised());
    targets
        .filter(|path| !is_used(path) && !facts::know(&known, path))
        .collect()
}

fn effects_of(steps: &[Interaction], baseline: &Baseline) -> Vec<Fact> {
    let of_step = |step: &Interaction| facts::of_step(baseline, &step.id);
    steps.iter().flat_map(of_step).collect()
}

fn as_json(datum: &Datum) -> Option<String> {
    let text = datum.text().filter(|text| !text.is_empty())?;
    serde_json::to_string(text).ok()
}

fn has_presence_of(nodes: &[NodePath], facts: &[Fact]) -> bool {
    let is_about_one = |fact: &Fact| nodes.iter().any(|node| fact.is_about(node));
    facts
        .iter()
        .any(|it| it.is_of_presence() && is_about_one(it))
}

/// Whether a fact is about one of the nodes, or about what comes and goes along with it, as its
/// label does. `side` has the fact, and `other_side` what the step has in the other baseline.
fn goes_with(nodes: &[NodePath], fact: &Fact, side: &[Fact], other_side: &[Fact]) -> bool {
    if nodes.iter().any(|node| fact.is_about(node)) {
        return true;
    }
    if !has_presence_of(nodes, side) {
        return false;
    }
    if fact.shown().is_some() {
        return true;
    }
    // A node that is made on both sides is an old one that has changed.
    let makes_it = |it: &Fact| it.is_making() && it.0.node == fact.0.node;
    let is_made_with = side.iter().any(makes_it) && !other_side.iter().any(makes_it);
    is_made_with || (fact.is_of_presence() && !fact.is_making())
}
