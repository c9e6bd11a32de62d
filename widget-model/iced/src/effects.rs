//! What a step has done: the messages that it sent, and what the windows show that they did not.
//!
//! ```text
//! Main sends = "Add"
//! Main shows:
//!   -1 "No tasks"
//!   +1 "Pay rent"
//! Main/New%20task text = ""
//! ```
//!
//! A widget has no identity from one view to the next, so two scenes are compared as two lists of
//! names. A position would change with every widget above it, so the number of a line is 1. Only a
//! name that is replaced where it stands has its number among its namesakes, as in a table's cells.

use std::mem;
use std::rc::Rc;

use dacapo_format::iced::{SENDS, SHOWS};
use dacapo_target::diff::{self, REWRITES};
use dacapo_target::{
    APPLICATION, Change, EditKind, Effect, LineEdit, Mask, NodePath, ROOT, ShortPath,
};
use foldhash::{HashMap, HashSet};
use iced_program::core::window::Id;
use similar::DiffOp;

use crate::runtime::Log;
use crate::scene::{Kind, Naming, Part, Scene, Widget};

/// A window at one moment.
#[derive(Clone)]
pub(crate) struct Shown {
    pub(crate) id: Id,
    pub(crate) name: String,
    pub(crate) title: String,
    /// No other scene has it.
    pub(crate) number: u64,
    pub(crate) scene: Rc<Scene>,
}

/// The windows as they were when effects were last taken.
pub(crate) struct Watch {
    pub(crate) windows: Vec<Shown>,
    /// The name of the window that has had the last input.
    pub(crate) sender: String,
    /// If the last step had a rough difference: the effects of its messages, and the windows before it.
    rewritten: Option<(Vec<Effect>, Vec<Shown>)>,
}

struct Effects<'a> {
    all: Vec<Effect>,
    mask: Mask<'a>,
    may_be_rough: bool,
    is_rough: bool,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            windows: Vec::new(),
            sender: "Main".to_owned(),
            rewritten: None,
        }
    }
}

impl Watch {
    /// `windows` is `None` once the application has ended, which is no change to any of them.
    pub(crate) fn take(&mut self, log: Log, windows: Option<&[Shown]>, mask: Mask) -> Vec<Effect> {
        let mut effects = Effects::new(mask);
        for (property, messages) in [(SENDS, log.sent), ("receives", log.received)] {
            if !messages.is_empty() {
                effects.set(&[&self.sender], property, &messages.join(", "));
            }
        }
        self.rewritten = None;
        let Some(windows) = windows else {
            return effects.all;
        };
        let of_messages = effects.all.len();
        let before = mem::replace(&mut self.windows, windows.to_vec());
        effects.compare_all(&before, windows);
        if effects.is_rough {
            self.rewritten = Some((effects.all[..of_messages].to_vec(), before));
        }
        effects.all
    }

    /// See [`Target::shortest_effects`](dacapo_target::Target::shortest_effects).
    pub(crate) fn shortest_effects(&self, mask: Mask) -> Option<Vec<Effect>> {
        let (of_messages, before) = self.rewritten.as_ref()?;
        let mut effects = Effects {
            all: of_messages.clone(),
            may_be_rough: false,
            ..Effects::new(mask)
        };
        effects.compare_all(before, &self.windows);
        Some(effects.all)
    }
}

impl<'a> Effects<'a> {
    fn new(mask: Mask<'a>) -> Self {
        Self {
            all: Vec::new(),
            mask,
            may_be_rough: true,
            is_rough: false,
        }
    }

    fn compare_all(&mut self, before: &[Shown], after: &[Shown]) {
        for old in before {
            if after.iter().all(|new| new.id != old.id) {
                self.add(&[&old.name], Change::Destroyed);
            }
        }
        for new in after {
            let old = before.iter().find(|old| old.id == new.id);
            if old.is_none_or(|old| old.number != new.number) {
                self.compare_windows(old, new);
            }
        }
    }

    fn add(&mut self, names: &[&str], change: Change) {
        let path = NodePath::from_names([ROOT, APPLICATION].iter().chain(names));
        let node = ShortPath::of(&path);
        self.all.push(Effect { node, change });
    }

    fn set(&mut self, names: &[&str], property: &'static str, value: &str) {
        let property = property.into();
        let value = (self.mask)(value.to_owned());
        self.add(names, Change::Set { property, value });
    }

    fn compare_windows(&mut self, old: Option<&Shown>, new: &Shown) {
        if old.is_none() {
            self.add(&[&new.name], Change::Made(Vec::new()));
        }
        if old.is_none_or(|old| old.title != new.title) {
            self.set(&[&new.name], "title", &new.title);
        }
        let before = old.map(|old| compared(&old.scene)).unwrap_or_default();
        let after = compared(&new.scene);
        let mut is_rough = false;
        let matches = matches(&before, &after, |old, new| {
            is_rough = self.may_be_rough && !diff::is_short(old, new);
            if is_rough {
                diff::rough(old, new)
            } else {
                diff::shortest(old, new)
            }
        });
        let pairs = align(&before, &after, matches);

        let mut edits = line_edits(&pairs);
        for edit in &mut edits {
            edit.text = (self.mask)(mem::take(&mut edit.text));
        }
        if !edits.is_empty() {
            let property = SHOWS.into();
            self.add(&[&new.name], Change::Lines { property, edits });
        }
        if is_rough {
            self.is_rough = true;
            self.set(&[&new.name], REWRITES, SHOWS);
        }
        for (old, widget) in pairs {
            if let Some(widget) = widget {
                self.compare_widgets(new, old, widget);
            }
        }
    }

    fn compare_widgets(&mut self, window: &Shown, old: Option<&Widget>, new: &Widget) {
        let has_new_value = match old {
            Some(old) => old.value != new.value,
            None => new.value.as_deref().is_some_and(|it| !is_usual(new, it)),
        };
        let has_new_focus = old.is_some_and(|old| old.is_focused) != new.is_focused;
        if !has_new_value && !has_new_focus {
            return;
        }
        let names = self.names_of(window, new);
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        if has_new_value && let Some(property) = new.kind.property() {
            self.set(&names, property, new.value());
        }
        if has_new_focus {
            self.set(&names, "focused", &new.is_focused.to_string());
        }
    }

    /// Its path, so that a change in one row does not pass for the same change in another.
    fn names_of(&self, window: &Shown, widget: &Widget) -> Vec<String> {
        let scene = &window.scene;
        let index = scene.widgets_within(widget.layout_box).start;
        let address = scene.address(Part::Widget(index));
        let context = address.context.map(|it| scene.widgets[it].name.as_str());
        let below = context.into_iter().chain([address.name.as_str()]);
        let masked = below.map(|name| (self.mask)(name.to_owned()));
        [window.name.clone()].into_iter().chain(masked).collect()
    }
}

fn is_usual(widget: &Widget, value: &str) -> bool {
    value.is_empty() || (widget.kind == Kind::Toggle && value == "false")
}

/// The widgets that effects speak of. The others only have a place, or come with a menu.
fn compared(scene: &Scene) -> Vec<&Widget> {
    let is_compared = |widget: &&Widget| match widget.kind {
        Kind::Option | Kind::Scrollable | Kind::Group | Kind::Canvas => false,
        Kind::Image => matches!(widget.naming, Naming::Id | Naming::Label),
        _ => true,
    };
    scene.widgets.iter().filter(is_compared).collect()
}

/// An old widget with the new one that it has become. One that has gone or come is alone.
type Pair<'a> = (Option<&'a Widget>, Option<&'a Widget>);

/// The names that have gone or come.
fn line_edits(pairs: &[Pair<'_>]) -> Vec<LineEdit> {
    let is_change = |pair: &Pair<'_>| pair.0.is_none() || pair.1.is_none();
    // What follows the last change has no bearing on any number.
    let end = pairs.iter().rposition(is_change).map_or(0, |last| last + 1);

    let mut counts: HashMap<&str, usize> = HashMap::default();
    let mut edits = Vec::new();
    for run in pairs[..end].chunk_by(|a, b| is_change(a) && is_change(b)) {
        let gone = run.iter().filter(|(_, new)| new.is_none()).count();
        let is_replacement = 2 * gone == run.len();
        for pair in run {
            let mut number = 1;
            if let Some(old) = pair.0 {
                let count = counts.entry(&old.name).or_default();
                *count += 1;
                if is_replacement {
                    number = *count;
                }
            }
            let (kind, widget) = match pair {
                (Some(gone), None) => (EditKind::Removed, gone),
                (None, Some(come)) => (EditKind::Added, come),
                _ => continue,
            };
            let text = widget.name.to_string();
            edits.push(LineEdit { kind, number, text });
        }
    }
    edits
}

fn align<'a>(
    old: &[&'a Widget],
    new: &[&'a Widget],
    matches: Vec<(usize, usize)>,
) -> Vec<Pair<'a>> {
    let mut pairs = Vec::with_capacity(new.len());
    let (mut next_old, mut next_new) = (0, 0);
    let end = (old.len(), new.len());
    for (old_index, new_index) in matches.into_iter().chain([end]) {
        pairs.extend(old[next_old..old_index].iter().map(|it| (Some(*it), None)));
        pairs.extend(new[next_new..new_index].iter().map(|it| (None, Some(*it))));
        if (old_index, new_index) != end {
            pairs.push((Some(old[old_index]), Some(new[new_index])));
        }
        (next_old, next_new) = (old_index + 1, new_index + 1);
    }
    pairs
}

/// The positions of the names that both lists have in the same order.
fn matches(
    old: &[&Widget],
    new: &[&Widget],
    compare: impl FnOnce(&[&str], &[&str]) -> Vec<DiffOp>,
) -> Vec<(usize, usize)> {
    let is_same = |(old, new): &(&&Widget, &&Widget)| old.name == new.name;
    let head = old.iter().zip(new).take_while(is_same).count();
    let from_ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_ends.take_while(is_same).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);

    // A diff takes long over two lists that have little in common, so only the rest goes into it.
    let (old_at, old_names) = shared(&old[head..old_end], &new[head..new_end]);
    let (new_at, new_names) = shared(&new[head..new_end], &old[head..old_end]);
    let mut matches: Vec<_> = (0..head).zip(0..head).collect();
    for operation in compare(&old_names, &new_names) {
        if matches!(operation, DiffOp::Equal { .. }) {
            let equal = operation.old_range().zip(operation.new_range());
            matches.extend(equal.map(|(old, new)| (head + old_at[old], head + new_at[new])));
        }
    }
    matches.extend((old_end..old.len()).zip(new_end..));
    matches
}

/// The positions and the names of those of `own` that have a namesake in `other`.
fn shared<'a>(own: &[&'a Widget], other: &[&Widget]) -> (Vec<usize>, Vec<&'a str>) {
    let others: HashSet<&str> = other.iter().map(|it| it.name.as_str()).collect();
    let names = own.iter().map(|it| it.name.as_str()).enumerate();
    names.filter(|(_, name)| others.contains(name)).unzip()
}
