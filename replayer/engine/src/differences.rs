//! From a check that has failed to its [`Difference`]s.
//!
//! One fault may be noticed by a look-up, a status, a checkpoint or the effects. Each must describe
//! it in the same terms, since a report groups failures by them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::{iter, slice};

use dacapo_format::effect_lines;
use dacapo_protocol::{Difference, DifferenceKind};
use dacapo_target::diff;
use dacapo_target::{
    Change, EditKind, Effect, Input, LineEdit, Missing, NodePath, ShortPath, Target, Value,
};
use similar::ChangeTag;

use crate::context::Context;

/// The property that holds what can be chosen: a row on each line, with tabs between its cells.
const ROWS_PROPERTY: &str = "rows";

/// The first node of a path that is not there.
pub(crate) fn missing_node<T: Target>(target: &T, missing: &Missing<T::Node>) -> Difference {
    let path = match missing.deepest {
        Some(parent) => target.path(parent).child(&missing.name),
        None => NodePath::from_names([&missing.name]),
    };
    Difference::new(DifferenceKind::MissingNode, &ShortPath::of(&path))
}

pub(crate) fn unexpected_node(path: &NodePath) -> Difference {
    Difference::new(DifferenceKind::UnexpectedNode, &ShortPath::of(path))
}

/// The text that a refused input names, if the node has rows and none holds it.
pub(crate) fn missing_choice<T: Target>(
    target: &T,
    node: T::Node,
    input: &Input,
) -> Option<Difference> {
    let rows = target.property(node, ROWS_PROPERTY)?;
    let cells: BTreeSet<&str> = rows.split(['\n', '\t']).map(str::trim).collect();
    let wanted = input.data().iter().find_map(|datum| match datum {
        Value::Text(text) if !cells.contains(text.trim()) => Some(&**text),
        _ => None,
    })?;
    let node = ShortPath::of(&target.path(node));
    let difference = Difference::new(DifferenceKind::MissingChoice, &node);
    Some(difference.of(ROWS_PROPERTY, Some(wanted), None))
}

/// Between two whole values of a property, both masked.
pub(crate) fn of_values(
    path: &NodePath,
    name: &str,
    expected: &str,
    found: &str,
) -> Vec<Difference> {
    let property = Property {
        node: &ShortPath::of(path),
        name,
    };
    if !expected.contains('\n') && !found.contains('\n') {
        return vec![property.difference(DifferenceKind::Value, Some(expected), Some(found))];
    }
    let expected: Vec<&str> = expected.split('\n').collect();
    let found: Vec<&str> = found.split('\n').collect();
    let mut missing = Vec::new();
    let mut extra = Vec::new();
    for operation in diff::of(&expected, &found) {
        for line in operation.iter_changes(&expected, &found) {
            match line.tag() {
                ChangeTag::Delete => missing.push(line.value()),
                ChangeTag::Insert => extra.push(line.value()),
                ChangeTag::Equal => {}
            }
        }
    }
    property.of_lines(missing, extra)
}

/// Between the effects that a step should have had, and those that it has just had.
pub(crate) fn of_effects<T: Target>(
    context: &Context<T>,
    mut lost: Vec<Effect>,
    mut gained: Vec<Effect>,
) -> Vec<Difference> {
    cancel_common(&mut lost, &mut gained, |effect| {
        effect_lines(slice::from_ref(effect))
    });
    let mut differences = take_missing_nodes(&context.target, &mut lost, &mut gained);
    differences.extend(take_unexpected_nodes(&mut lost, &mut gained));

    let mut expected = changes_by_property(&lost);
    let mut found = changes_by_property(&gained);
    let properties: BTreeSet<Property> = expected.keys().chain(found.keys()).copied().collect();
    for property in properties {
        let expected = expected.remove(&property);
        let found = found.remove(&property);
        differences.extend(property.of_changes(context, expected, found));
    }
    differences
}

/// Takes out the effects that differ because a node is not there, and names those nodes.
fn take_missing_nodes(
    target: &impl Target,
    lost: &mut Vec<Effect>,
    gained: &mut Vec<Effect>,
) -> Vec<Difference> {
    let mut nodes = Vec::new();
    lost.retain(|effect| {
        let Err(missing) = find(target, &effect.node) else {
            return true;
        };
        nodes.push(missing_node(target, &missing));
        // A node that was renamed has had the same effect, under its new name.
        if let Some(twin) = gained.iter().position(|it| it.change == effect.change) {
            gained.remove(twin);
        }
        false
    });
    for effect in gained.extract_if(.., |effect| effect.change == Change::Destroyed) {
        nodes.push(Difference::new(DifferenceKind::MissingNode, &effect.node));
    }
    nodes.sort_by(|a, b| a.node.cmp(&b.node));
    nodes.dedup();
    nodes
}

/// Takes out the effects that differ because a node is there, and names the topmost such nodes.
fn take_unexpected_nodes(lost: &mut Vec<Effect>, gained: &mut Vec<Effect>) -> Vec<Difference> {
    let kept = lost.extract_if(.., |effect| effect.change == Change::Destroyed);
    let mut nodes: BTreeSet<ShortPath> = kept.map(|effect| effect.node).collect();
    let expected_new = made_nodes(lost);
    nodes.extend(made_nodes(gained).difference(&expected_new).cloned());

    let is_below_one = |node: &ShortPath| {
        let mut ancestors = iter::successors(node.parent(), ShortPath::parent);
        ancestors.any(|ancestor| nodes.contains(&ancestor))
    };
    gained.retain(|effect| !nodes.contains(&effect.node) && !is_below_one(&effect.node));
    let topmost = nodes.iter().filter(|node| !is_below_one(node));
    topmost
        .map(|node| Difference::new(DifferenceKind::UnexpectedNode, node))
        .collect()
}

fn made_nodes(effects: &[Effect]) -> BTreeSet<ShortPath> {
    let makings = effects
        .iter()
        .filter(|effect| matches!(effect.change, Change::Made(_)));
    makings.map(|effect| effect.node.clone()).collect()
}

/// What the nodes whose lines differ can say of the place, if those lines are digests.
pub(crate) fn explain_digests<T: Target>(
    context: &Context<T>,
    expected: &[Effect],
    found: &[Effect],
) -> Vec<String> {
    // A value should have the lines that the baseline adds, and else still those that it has lost.
    let mut lines_by_node: BTreeMap<&ShortPath, Vec<&str>> = BTreeMap::new();
    for (effects, kind) in [(expected, EditKind::Added), (found, EditKind::Removed)] {
        for (property, change) in changes_by_property(effects) {
            let lines = change.lines(kind).into_iter().map(|(_, text)| text);
            let of_node = lines_by_node.entry(property.node).or_default();
            of_node.extend(lines);
        }
    }
    let mut notes = Vec::new();
    for (path, lines) in lines_by_node {
        let Ok(node) = find(&context.target, path) else {
            continue;
        };
        for note in context.target.explain_digest(node, &lines) {
            notes.push(context.scenario.mask(format!("in {path}, {note}")));
        }
    }
    notes
}

/// The node with a short path, or how far the likelier of its two long forms gets.
fn find<T: Target>(target: &T, node: &ShortPath) -> Result<T::Node, Missing<T::Node>> {
    if *node == ShortPath::of(&NodePath::root()) {
        return Ok(target.root());
    }
    let [as_window, as_command] = node.long_forms();
    let first = match target.find(&as_window) {
        Ok(node) => return Ok(node),
        Err(missing) => missing,
    };
    let is_at_root = |missing: &Missing<T::Node>| missing.deepest == Some(target.root());
    match target.find(&as_command) {
        Err(second) if is_at_root(&second) && !is_at_root(&first) => Err(first),
        result => result,
    }
}

/// What a step does to one property.
#[derive(Clone, Copy)]
enum PropertyChange<'a> {
    Set(&'a str),
    Edited(&'a [LineEdit]),
}

impl<'a> PropertyChange<'a> {
    /// The lines that it adds, or removes, each with its number.
    fn lines(self, kind: EditKind) -> Vec<(usize, &'a str)> {
        match self {
            Self::Set(value) if kind == EditKind::Added && !value.is_empty() => vec![(1, value)],
            Self::Set(_) => Vec::new(),
            Self::Edited(edits) => {
                let of_kind = edits.iter().filter(|edit| edit.kind == kind);
                of_kind.map(|edit| (edit.number, &*edit.text)).collect()
            }
        }
    }
}

fn changes_by_property(effects: &[Effect]) -> BTreeMap<Property<'_>, PropertyChange<'_>> {
    let mut changes = BTreeMap::new();
    for Effect { node, change } in effects {
        let mut add = |name, change| changes.insert(Property { node, name }, change);
        match change {
            Change::Made(properties) => {
                for (name, value) in properties {
                    add(name, PropertyChange::Set(value));
                }
            }
            Change::Set { property, value } => {
                add(property, PropertyChange::Set(value));
            }
            Change::Lines { property, edits } => {
                add(property, PropertyChange::Edited(edits));
            }
            Change::Destroyed => {}
        }
    }
    changes
}

/// One property of one node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Property<'a> {
    node: &'a ShortPath,
    name: &'a str,
}

impl Property<'_> {
    fn difference(
        self,
        kind: DifferenceKind,
        expected: Option<&str>,
        found: Option<&str>,
    ) -> Difference {
        Difference::new(kind, self.node).of(self.name, expected, found)
    }

    fn of_changes<T: Target>(
        self,
        context: &Context<T>,
        expected: Option<PropertyChange>,
        found: Option<PropertyChange>,
    ) -> Vec<Difference> {
        use PropertyChange::{Edited, Set};

        let of_value = |expected, found| self.difference(DifferenceKind::Value, expected, found);
        match (expected, found) {
            // The node was made, and another of its properties differs.
            (Some(Set(expected)), Some(Set(found))) if expected == found => Vec::new(),
            (Some(Set(expected)), Some(Set(found))) => vec![of_value(Some(expected), Some(found))],
            (None, Some(Set(found))) => vec![of_value(None, Some(found))],
            (Some(Set(expected)), None) => {
                // A checkpoint would have found the value that it still has.
                let present = self.present_value(context);
                let found = present.as_deref().filter(|value| *value != expected);
                vec![self.difference(DifferenceKind::Value, Some(expected), found)]
            }
            _ => self.of_edits(
                expected.unwrap_or(Edited(&[])),
                found.unwrap_or(Edited(&[])),
            ),
        }
    }

    fn present_value<T: Target>(self, context: &Context<T>) -> Option<String> {
        let node = find(&context.target, self.node).ok()?;
        let mask = |text| context.scenario.mask(text);
        let value = context
            .target
            .property_with_digest(node, self.name, &mask)?;
        Some(mask(value))
    }

    fn of_edits(self, expected: PropertyChange, found: PropertyChange) -> Vec<Difference> {
        let mut not_added = expected.lines(EditKind::Added);
        let mut also_added = found.lines(EditKind::Added);
        cancel_common(&mut not_added, &mut also_added, |(_, text)| *text);
        let mut not_removed = expected.lines(EditKind::Removed);
        let mut also_removed = found.lines(EditKind::Removed);
        cancel_common(&mut not_removed, &mut also_removed, |(_, text)| *text);

        // A baseline of format 1 lacks the state at start-up, so a line may first be seen to read
        // otherwise when it is removed.
        // Several lines may have one number, as all of an iced window's do.
        let mut removed_at: BTreeMap<usize, VecDeque<&str>> = BTreeMap::new();
        for (number, text) in also_removed {
            removed_at.entry(number).or_default().push_back(text);
        }
        let mut reworded = Vec::new();
        not_removed.retain(|(number, expected)| {
            let Some(found) = removed_at.get_mut(number).and_then(VecDeque::pop_front) else {
                return true;
            };
            reworded.push(self.difference(DifferenceKind::Line, Some(expected), Some(found)));
            false
        });

        let not_added = not_added.into_iter().map(|(_, text)| text);
        let missing: Vec<&str> = not_added
            .chain(removed_at.into_values().flatten())
            .collect();
        let extra = also_added.into_iter().chain(not_removed);
        let extra: Vec<&str> = extra.map(|(_, text)| text).collect();
        if missing.is_empty() && extra.is_empty() && !reworded.is_empty() {
            return reworded;
        }
        let mut differences = self.of_lines(missing, extra);
        differences.extend(reworded);
        differences
    }

    /// The lines are those that the value lacks, and those that it has beyond the expected ones.
    fn of_lines<'a>(self, mut missing: Vec<&'a str>, mut extra: Vec<&'a str>) -> Vec<Difference> {
        cancel_common(&mut missing, &mut extra, |text| *text);
        if missing.is_empty() && extra.is_empty() {
            return vec![self.difference(DifferenceKind::Order, None, None)];
        }
        let of_line = |expected, found| self.difference(DifferenceKind::Line, expected, found);
        if missing.len() == extra.len() {
            let pairs = missing.into_iter().zip(extra);
            return pairs
                .map(|(expected, found)| of_line(Some(expected), Some(found)))
                .collect();
        }
        let missing = missing.into_iter().map(|line| of_line(Some(line), None));
        let extra = extra.into_iter().map(|line| of_line(None, Some(line)));
        missing.chain(extra).collect()
    }
}

/// Removes from both lists the items that both have, as often as both have them.
fn cancel_common<T, K: Ord>(one: &mut Vec<T>, other: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let counts = |items: &[T]| {
        let mut counts: BTreeMap<K, usize> = BTreeMap::new();
        for item in items {
            *counts.entry(key(item)).or_default() += 1;
        }
        counts
    };
    let in_one = counts(one);
    let in_other = counts(other);
    for (items, mut to_cancel) in [(one, in_other), (other, in_one)] {
        items.retain(|item| match to_cancel.get_mut(&key(item)) {
            Some(count) if *count > 0 => {
                *count -= 1;
                false
            }
            _ => true,
        });
    }
}
