//! From the properties that nodes have, step after step, to the effects of each step.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;
use similar::{ChangeTag, DiffOp};

use crate::diff::{self, REWRITES};
use crate::effect::{Change, EditKind, Effect, LineEdit, Mask, PropertyName, ShortPath};
use crate::path::NodePath;
use crate::status::{ENABLED, VISIBLE};

/// A node's properties with their values, in the order of their names.
pub type Properties = Vec<(PropertyName, Cow<'static, str>)>;

struct Seen {
    path: ShortPath,
    properties: Properties,
}

/// Remembers the properties of every node, and works out the effects from those that have changed.
///
/// After each step, a target tells it of the nodes that are [destroyed](Self::forget), then
/// [shows](Self::look_at) it those that may have changed, then [takes](Self::take_effects) the
/// effects. The cost of a step is that of the nodes shown, however many there are in all.
pub struct Watcher<N> {
    seen: HashMap<N, Seen>,
    /// The nodes that this step has destroyed, and that none has replaced.
    gone: BTreeMap<ShortPath, Properties>,
    effects: Vec<Effect>,
    rewrites: Vec<Rewrite>,
    /// The last step's effects and rewrites, if it had any of those.
    rewritten: Option<(Vec<Effect>, Vec<Rewrite>)>,
}

/// A value that has changed too much for the shortest difference to be looked for.
struct Rewrite {
    node: ShortPath,
    property: PropertyName,
    old: String,
    new: String,
}

impl Rewrite {
    /// The effect that says so.
    fn marker(&self) -> Effect {
        Effect {
            node: self.node.clone(),
            change: Change::Set {
                property: REWRITES.into(),
                value: self.property.to_string(),
            },
        }
    }
}

impl<N> Default for Watcher<N> {
    fn default() -> Self {
        Self {
            seen: HashMap::default(),
            gone: BTreeMap::new(),
            effects: Vec::new(),
            rewrites: Vec::new(),
            rewritten: None,
        }
    }
}

impl<N: Eq + Hash> Watcher<N> {
    /// Notes that a node has been destroyed.
    pub fn forget(&mut self, node: N) {
        if let Some(seen) = self.seen.remove(&node) {
            self.gone.insert(seen.path, seen.properties);
        }
    }

    /// Notes a node's present properties. Its path is asked for only if the node is new.
    ///
    /// `mask` is the one that the properties have been through.
    pub fn look_at(
        &mut self,
        node: N,
        path: impl FnOnce() -> NodePath,
        properties: Properties,
        mask: Mask<'_>,
    ) {
        let (seen, before) = match self.seen.entry(node) {
            Entry::Occupied(entry) => {
                let seen = entry.into_mut();
                let before = std::mem::replace(&mut seen.properties, properties);
                (seen, Some(before))
            }
            Entry::Vacant(entry) => {
                let path = ShortPath::of(&path());
                // A node that takes the place of another, as in a menu that is filled anew, counts
                // as a change of it.
                let before = self.gone.remove(&path);
                (entry.insert(Seen { path, properties }), before)
            }
        };
        let effect = |change| Effect {
            node: seen.path.clone(),
            change,
        };
        let Some(before) = before else {
            let changes = changes_of_making(&seen.properties);
            self.effects.extend(changes.into_iter().map(effect));
            return;
        };
        for (name, old, new) in changed_values(&before, &seen.properties, mask) {
            let mut is_rough = false;
            let change = difference(name, &old, new, |old, new| {
                is_rough = !diff::is_short(old, new);
                if is_rough {
                    diff::rough(old, new)
                } else {
                    diff::shortest(old, new)
                }
            });
            self.effects.push(effect(change));
            if is_rough {
                let rewrite = Rewrite {
                    node: seen.path.clone(),
                    property: name.clone(),
                    old,
                    new: new.to_owned(),
                };
                self.effects.push(rewrite.marker());
                self.rewrites.push(rewrite);
            }
        }
    }

    /// The step's effects, in the order of their paths, so that the order of making does not
    /// matter.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        let mut effects = std::mem::take(&mut self.effects);
        let gone = std::mem::take(&mut self.gone);
        for path in gone.keys() {
            let went_with_parent = path.parent().is_some_and(|it| gone.contains_key(&it));
            if !went_with_parent {
                effects.push(Effect {
                    node: path.clone(),
                    change: Change::Destroyed,
                });
            }
        }
        // The sort is stable, which keeps each node's effects in their order.
        effects.sort_by(|a, b| a.node.cmp(&b.node));
        let rewrites = std::mem::take(&mut self.rewrites);
        self.rewritten = (!rewrites.is_empty()).then(|| (effects.clone(), rewrites));
        effects
    }

    /// See [`Target::shortest_effects`](crate::Target::shortest_effects).
    pub fn shortest_effects(&self) -> Option<Vec<Effect>> {
        let (effects, rewrites) = self.rewritten.as_ref()?;
        let mut effects = effects.clone();
        for rewrite in rewrites {
            let marker = rewrite.marker();
            let position = effects.iter().position(|effect| *effect == marker)?;
            effects.remove(position);
            // The marker follows its difference.
            effects[position - 1].change = shortest(&rewrite.property, &rewrite.old, &rewrite.new);
        }
        Some(effects)
    }
}

fn changes_of_making(properties: &Properties) -> Vec<Change> {
    let mut short_values = Vec::new();
    let mut long_values = Vec::new();
    for (name, value) in properties {
        if value.contains('\n') {
            long_values.push(shortest(name, "", value));
        } else if !is_usual(name, value) {
            short_values.push((name.clone(), value.to_string()));
        }
    }
    let mut changes = vec![Change::Made(short_values)];
    changes.extend(long_values);
    changes
}

/// Whether a new node has this value unless it is told otherwise, so that it is not worth a
/// mention.
fn is_usual(name: &str, value: &str) -> bool {
    let is_flag = name == VISIBLE || name == ENABLED;
    value.is_empty() || (is_flag && value == "true")
}

/// Each property that has changed, with its old value and its new one.
fn changed_values<'a>(
    before: &Properties,
    after: &'a Properties,
    mask: Mask<'_>,
) -> impl Iterator<Item = (&'a PropertyName, String, &'a str)> {
    after.iter().filter_map(move |(name, new)| {
        let old = before.iter().find(|(other, _)| other == name);
        let old = old.map_or("", |(_, value)| value);
        if old == new {
            return None;
        }
        // A secret may have been learnt since. That it is now masked is no change.
        let old = mask(old.to_owned());
        (old != *new).then_some((name, old, &**new))
    })
}

fn shortest(name: &PropertyName, old: &str, new: &str) -> Change {
    difference(name, old, new, |old, new| diff::shortest(old, new))
}

/// Of a value of several lines, only those that differ are given.
fn difference(
    name: &PropertyName,
    old: &str,
    new: &str,
    compare: impl FnOnce(&[&str], &[&str]) -> Vec<DiffOp>,
) -> Change {
    let property = name.clone();
    if !old.contains('\n') && !new.contains('\n') {
        let value = new.to_owned();
        return Change::Set { property, value };
    }
    let old = lines(old);
    let new = lines(new);
    let mut edits = Vec::new();
    for operation in compare(&old, &new) {
        for line in operation.iter_changes(&old, &new) {
            let (kind, index) = match line.tag() {
                ChangeTag::Equal => continue,
                ChangeTag::Insert => (EditKind::Added, line.new_index()),
                ChangeTag::Delete => (EditKind::Removed, line.old_index()),
            };
            edits.push(LineEdit {
                kind,
                number: index.unwrap_or_default() + 1,
                text: line.value().to_owned(),
            });
        }
    }
    Change::Lines { property, edits }
}

/// Unlike `str::lines`, it keeps an empty last line, which a list's empty last row gives.
fn lines(value: &str) -> Vec<&str> {
    if value.is_empty() {
        return Vec::new();
    }
    value.split('\n').collect()
}
