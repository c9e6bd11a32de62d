//! A baseline as single facts, so that two baselines can be compared fact by fact.

use std::collections::HashMap;
use std::slice;

use dacapo_format::iced::{SENDS, SHOWS, WidgetPath};
use dacapo_format::{Baseline, Block, Folded, Id, Interaction, effect_lines, parse_effects};
use dacapo_target::{Change, Effect, LineEdit, NodePath, ShortPath};

/// The property under which a line is kept that spells no effect.
const UNREAD: &str = "?";
const FOCUSED: &str = "focused";

/// An effect, or one line of an effect that has several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fact(pub(super) Effect);

impl Fact {
    pub(super) fn setting(node: ShortPath, property: &str, value: &str) -> Self {
        let change = Change::Set {
            property: property.to_owned().into(),
            value: value.to_owned(),
        };
        Self(Effect { node, change })
    }

    /// The property and its new value, if it sets one of one line.
    pub(super) fn set(&self) -> Option<(&str, &str)> {
        match &self.0.change {
            Change::Set { property, value } => Some((property, value)),
            _ => None,
        }
    }

    /// The name that has come to an iced window, or gone from it.
    pub(super) fn shown(&self) -> Option<&LineEdit> {
        match &self.0.change {
            Change::Lines { property, edits } if property == SHOWS => edits.first(),
            _ => None,
        }
    }

    pub(super) fn is_making(&self) -> bool {
        matches!(self.0.change, Change::Made(_))
    }

    /// Whether it says that a node has come or gone.
    pub(super) fn is_of_presence(&self) -> bool {
        self.is_making() || self.0.change == Change::Destroyed || self.shown().is_some()
    }

    /// Whether it is the messages of an iced application's step.
    pub(super) fn is_message(&self) -> bool {
        self.set().is_some_and(|(property, _)| property == SENDS)
    }

    pub(super) fn is_of_focus(&self) -> bool {
        self.set().is_some_and(|(property, _)| property == FOCUSED)
    }

    /// The path of its node, if that is in a window.
    pub(super) fn path(&self) -> NodePath {
        let [in_window, _] = self.0.node.long_forms();
        in_window
    }

    /// Whether it is about the node with this path.
    pub(super) fn is_about(&self, path: &NodePath) -> bool {
        match (self.shown(), WidgetPath::of(path)) {
            (Some(edit), Some(widget)) => edit.text == widget.label,
            _ => self.0.node == ShortPath::of(path),
        }
    }

    /// As a baseline spells it, on one line.
    pub(super) fn words(&self) -> String {
        let lines = effect_lines(slice::from_ref(&self.0));
        let lines: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
        lines.join(" ")
    }
}

/// The facts of a block. Its long lists are folded, as a released baseline's are not.
pub(super) fn of_block(block: &Block) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut heading = String::new();
    for line in Folded::of(block.effects()).lines {
        match parse_effects([line.as_str()]).pop().map(Fact) {
            Some(Fact(Effect {
                change: Change::Lines { .. },
                ..
            })) => heading = line,
            Some(fact) => facts.push(fact),
            None => facts.push(below(&heading, &line)),
        }
    }
    facts
}

/// The fact of a line that is no effect by itself.
fn below(heading: &str, line: &str) -> Fact {
    if let Some(mut effect) = parse_effects([heading, line]).pop()
        && let Change::Lines { property, edits } = &mut effect.change
        && let [edit] = &mut edits[..]
    {
        // A name's number only counts its namesakes, of which a new widget may be one.
        if property == SHOWS {
            edit.number = 1;
        }
        return Fact(effect);
    }
    Fact::setting(ShortPath::from_word("."), UNREAD, line)
}

pub(super) fn block_of<'a>(baseline: &'a Baseline, step: &Id) -> Option<&'a Block> {
    baseline.blocks.iter().find(|block| block.id == *step)
}

/// What [`block_of`] gives for each step.
fn blocks_by_step(baseline: &Baseline) -> HashMap<&Id, &Block> {
    let last_first = baseline.blocks.iter().rev();
    last_first.map(|block| (&block.id, block)).collect()
}

/// A step that has no block has no facts.
pub(super) fn of_step(baseline: &Baseline, step: &Id) -> Vec<Fact> {
    block_of(baseline, step).map(of_block).unwrap_or_default()
}

/// Those of all its blocks, with that of start-up.
pub(super) fn of_baseline(baseline: &Baseline) -> Vec<Fact> {
    baseline.blocks.iter().flat_map(of_block).collect()
}

/// Whether any of the facts is about the node.
pub(super) fn know(facts: &[Fact], node: &NodePath) -> bool {
    facts.iter().any(|fact| fact.is_about(node))
}

/// The facts of `one` that `other` lacks. One that comes twice needs two.
pub(super) fn without(one: &[Fact], other: &[Fact]) -> Vec<Fact> {
    let mut unmatched: HashMap<&Fact, usize> = HashMap::new();
    for fact in other {
        *unmatched.entry(fact).or_default() += 1;
    }
    let mut rest = Vec::new();
    for fact in one {
        match unmatched.get_mut(fact) {
            Some(count @ 1..) => *count -= 1,
            _ => rest.push(fact.clone()),
        }
    }
    rest
}

/// How one step's effects differ between two baselines.
pub(super) struct StepDifference {
    pub(super) step: Id,
    pub(super) gone: Vec<Fact>,
    pub(super) come: Vec<Fact>,
}

impl StepDifference {
    pub(super) fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.gone.iter().chain(&self.come)
    }

    /// Its step, which is among these, and below that each fact with its sign.
    pub(super) fn words(&self, steps: &HashMap<&Id, &Interaction>) -> String {
        let heading = match steps.get(&self.step) {
            Some(step) => format!("[{}] {}", step.id, step.words(dacapo_model::sentence)),
            None => format!("[{}]", self.step),
        };
        let gone = self.gone.iter().map(|it| format!("\n    - {}", it.words()));
        let come = self.come.iter().map(|it| format!("\n    + {}", it.words()));
        [heading].into_iter().chain(gone).chain(come).collect()
    }
}

pub(super) fn steps_by_id(steps: &[Interaction]) -> HashMap<&Id, &Interaction> {
    steps.iter().map(|step| (&step.id, step)).collect()
}

/// The differences at these steps, in their order, after that at start-up if `old` compares it.
pub(super) fn differences<'a>(
    old: &Baseline,
    new: &Baseline,
    steps: impl IntoIterator<Item = &'a Id>,
) -> Vec<StepDifference> {
    let start_up = old.checks_start_up().then(Id::start_up);
    let blocks = [old, new].map(blocks_by_step);
    let mut differences = Vec::new();
    for step in start_up.into_iter().chain(steps.into_iter().cloned()) {
        let [before, after] = blocks.each_ref().map(|blocks| {
            let block = blocks.get(&step).copied();
            block.map(of_block).unwrap_or_default()
        });
        let difference = StepDifference {
            step,
            gone: without(&before, &after),
            come: without(&after, &before),
        };
        if difference.facts().next().is_some() {
            differences.push(difference);
        }
    }
    differences
}

/// A baseline in the format of `old` for these steps, whose blocks are those of `new` where
/// `is_taken` says so.
pub(super) fn mixed<'a>(
    old: &Baseline,
    new: &Baseline,
    steps: impl IntoIterator<Item = &'a Id>,
    is_taken: impl Fn(&Id) -> bool,
) -> Baseline {
    let start_up = old.checks_start_up().then(Id::start_up);
    let mut mixed = old.emptied();
    let [old, new] = [old, new].map(blocks_by_step);
    for step in start_up.into_iter().chain(steps.into_iter().cloned()) {
        let source = if is_taken(&step) { &new } else { &old };
        mixed.blocks.extend(source.get(&step).copied().cloned());
    }
    mixed
}
