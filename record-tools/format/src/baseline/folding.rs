//! Keeping a block short: the middle of a long list is replaced by its [`Digest`].
//!
//! ```text
//! Main/Log rows:
//!   +1 "first"
//!   …
//!   +6 "(4990 lines) 2e7cb898e14a99e37fd1b8c5d90c724d 4418 ae03 …"
//!   …
//!   +5000 "last"
//! ```
//!
//! A replay folds what it finds in the same way, and compares the texts. So the limits here are
//! part of the format, and must never change. Folding what is folded changes nothing.

use std::slice;

use dacapo_target::{Change, EditKind, Effect, LineEdit};
use foldhash::{HashMap, HashSet};

use super::digest::{Digest, Place};
use super::lines::{effect_lines, is_line_edit, parse_effect};
use crate::iced::SHOWS;

/// When the lines that a value gains or loses are folded.
struct Limits {
    most_lines: usize,
    most_bytes: usize,
    /// So many stay as they are at each end.
    kept: usize,
}

const ADDED: Limits = Limits {
    most_lines: 24,
    most_bytes: 4096,
    kept: 5,
};
/// A reader has seen these come, in an earlier block.
const REMOVED: Limits = Limits {
    most_lines: 3,
    most_bytes: 0,
    kept: 0,
};
/// The names in an iced window. A rename cannot follow into a digest, so more of them stay.
const NAMES: Limits = Limits {
    most_lines: 100,
    most_bytes: 8192,
    kept: 24,
};
/// A name that comes so often is that of a control in each row.
const FEWEST_REPEATS: usize = 8;
const MOST_REPEATED_NAMES: usize = 8;

/// A node is a list of nodes if one block has effects on more of its children than this.
const MOST_CHILDREN: usize = 200;
/// So many effects within such a list stay as they are at each end.
const KEPT_EFFECTS: usize = 8;
/// The property that holds the digest of the others.
const MORE: &str = "more";

/// The lines of a block, with each long list folded.
pub struct Folded {
    /// They have no indents.
    pub lines: Vec<String>,
    folds: Vec<Fold>,
}

/// What one digest stands for.
struct Fold {
    /// The node and the property.
    subject: String,
    /// `+` or `-`, for the lines of a value. `None` for the effects within a node.
    sign: Option<char>,
    digest: Digest,
    /// Each line's number, and its text.
    lines: Vec<(usize, String)>,
}

impl Folded {
    /// Folds the lines of one block.
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let lines: Vec<&str> = lines.into_iter().map(str::trim).collect();
        let effects: Vec<&[&str]> = lines.chunk_by(|_, next| is_line_edit(next)).collect();
        let lists = lists_of_nodes(&effects);
        let list_of = |effect: &[&str]| {
            let mut ancestors = parents_and_children(node_of(effect)).map(|(parent, _)| parent);
            ancestors.find_map(|parent| lists.get(parent).copied())
        };

        let mut folded = Self {
            lines: Vec::new(),
            folds: Vec::new(),
        };
        for run in effects.chunk_by(|one, next| list_of(one) == list_of(next)) {
            match list_of(run[0]) {
                Some(list) if run.len() > MOST_CHILDREN => folded.add_list_of_nodes(list, run),
                _ => run.iter().for_each(|effect| folded.add_effect(effect)),
            }
        }
        folded
    }

    /// Whether a line of a baseline stands for many.
    pub fn is_digest(line: &str) -> bool {
        Digest::in_line(line).is_some()
    }

    /// Says where the folded lists differ from those of a block that has the `expected` lines.
    pub fn explain(&self, expected: &[&str]) -> Vec<String> {
        let mut notes = Vec::new();
        for fold in &self.folds {
            if let Some(digest) = fold.counterpart(expected).filter(|it| *it != fold.digest) {
                notes.extend(fold.explain(&digest));
            }
        }
        notes
    }

    fn keep(&mut self, lines: &[&str]) {
        self.lines.extend(lines.iter().map(|it| (*it).to_owned()));
    }

    fn add_list_of_nodes(&mut self, list: &str, effects: &[&[&str]]) {
        let (head, rest) = effects.split_at(KEPT_EFFECTS);
        let (middle, tail) = rest.split_at(rest.len() - KEPT_EFFECTS);
        let middle = middle.concat();
        // Without the list's own path, the digest outlasts a rename of it.
        let below = middle.iter().map(|it| it.strip_prefix(list).unwrap_or(it));
        let digest = Digest::of(below);
        // It comes first, where a sort by nodes would put it.
        self.lines.push(format!("{list} {MORE} = \"{digest}\""));
        self.folds.push(Fold {
            subject: list.to_owned(),
            sign: None,
            digest,
            lines: (1..).zip(middle.into_iter().map(str::to_owned)).collect(),
        });
        for effect in head.iter().chain(tail) {
            self.add_effect(effect);
        }
    }

    fn add_effect(&mut self, effect: &[&str]) {
        let (heading, edits) = (effect[0], &effect[1..]);
        if edits.is_empty() {
            match line_by_line(heading) {
                Some(lines) => self.add_effect(&Vec::from_iter(lines.iter().map(|it| it.trim()))),
                None => self.keep(effect),
            }
            return;
        }
        let subject = heading.trim_end_matches(':');
        let has_names = subject.split_once(' ').is_some_and(|(_, it)| it == SHOWS);
        let (added, removed): (Vec<&str>, Vec<&str>) =
            edits.iter().partition(|edit| edit.starts_with('+'));
        let sides = if has_names {
            [(removed, NAMES), (added, NAMES)]
        } else {
            [(removed, REMOVED), (added, ADDED)]
        };
        if sides.iter().all(|(edits, limits)| limits.allow(edits)) {
            self.keep(effect);
            return;
        }
        self.keep(&[heading]);
        for (edits, limits) in sides {
            if limits.allow(&edits) {
                self.keep(&edits);
                continue;
            }
            let (head, rest) = edits.split_at(limits.kept);
            let (middle, tail) = rest.split_at(rest.len() - limits.kept);
            self.keep(head);
            if has_names {
                self.fold_names(subject, middle);
            } else {
                self.fold_values(subject, middle);
            }
            self.keep(tail);
        }
    }

    fn fold_values(&mut self, subject: &str, edits: &[&str]) {
        let numbered = edits.iter().map(|edit| {
            let (place, text) = split_edit(edit);
            (place[1..].parse().unwrap_or_default(), text.to_owned())
        });
        self.add_digest(subject, edits[0], Digest::of(edits), numbered.collect());
    }

    /// The name of a control that each row has is listed after the digest, as line 0, and is not in
    /// it. So a rename follows it.
    fn fold_names(&mut self, subject: &str, edits: &[&str]) {
        let names: Vec<&str> = edits.iter().map(|edit| split_edit(edit).1).collect();
        let repeated = repeated(&names);
        let digest = Digest::of(edits.iter().map(|edit| {
            let (place, name) = split_edit(edit);
            match repeated.iter().position(|it| *it == name) {
                Some(index) => format!("{place} {index}"),
                None => (*edit).to_owned(),
            }
        }));
        // Their own numbers are no positions.
        let numbered = (NAMES.kept + 1..).zip(names.iter().map(|it| (*it).to_owned()));
        self.add_digest(subject, edits[0], digest, numbered.collect());
        let sign = &edits[0][..1];
        let legend = repeated.iter().map(|name| format!("{sign}0 {name}"));
        self.lines.extend(legend);
    }

    fn add_digest(
        &mut self,
        subject: &str,
        first_edit: &str,
        digest: Digest,
        lines: Vec<(usize, String)>,
    ) {
        let (place, _) = split_edit(first_edit);
        self.lines.push(format!("{place} \"{digest}\""));
        self.folds.push(Fold {
            subject: subject.to_owned(),
            sign: place.chars().next(),
            digest,
            lines,
        });
    }
}

impl Limits {
    fn allow(&self, edits: &[&str]) -> bool {
        let bytes: usize = edits.iter().map(|edit| edit.len()).sum();
        edits.len() <= self.most_lines || bytes <= self.most_bytes
    }
}

impl Fold {
    /// The digest that a block has in its place.
    fn counterpart(&self, block: &[&str]) -> Option<Digest> {
        let Some(sign) = self.sign else {
            let start = format!("{} {MORE} = ", self.subject);
            return Digest::in_line(block.iter().find(|line| line.starts_with(&start))?);
        };
        let heading = format!("{}:", self.subject);
        let below = block.iter().skip_while(|line| **line != heading).skip(1);
        let edits = below.take_while(|line| is_line_edit(line));
        let mut of_sign = edits.filter(|line| line.starts_with(sign));
        of_sign.find_map(|line| Digest::in_line(line))
    }

    fn explain(&self, expected: &Digest) -> Vec<String> {
        let subject = &self.subject;
        let noun = match self.sign {
            Some('+') => "line",
            Some(_) => "removed line",
            None => "folded effect",
        };
        let mut notes = Vec::new();
        if self.digest.count != expected.count {
            let excess = self.digest.count.abs_diff(expected.count);
            let is_longer = self.digest.count > expected.count;
            let way = if is_longer { "many" } else { "few" };
            notes.push(format!("in {subject}, {excess} {noun}(s) too {way}"));
        }
        match self.digest.place_of_difference(expected) {
            Place::Exactly(indices) => {
                for (number, text) in indices.into_iter().map(|index| &self.lines[index]) {
                    notes.push(format!("in {subject}, {noun} {number} is wrong: {text}"));
                }
            }
            Place::Between(first, last) => {
                let (first, _) = self.lines[first];
                let (last, _) = self.lines[last];
                notes.push(format!(
                    "in {subject}, the first difference is between {noun}s {first} and {last}"
                ));
            }
        }
        notes
    }
}

/// `+3 "Bolt"` as `+3` and `"Bolt"`.
fn split_edit(edit: &str) -> (&str, &str) {
    edit.split_once(' ').unwrap_or((edit, ""))
}

/// The first few names that come often, in the order in which they first do.
fn repeated<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    for name in names {
        *counts.entry(name).or_default() += 1;
    }
    let is_first_of_many = |name: &&'a str| counts.remove(name) >= Some(FEWEST_REPEATS);
    let repeated = names.iter().copied().filter(is_first_of_many);
    repeated.take(MOST_REPEATED_NAMES).collect()
}

/// A long text that is set as a whole, as an iced editor's is, spelt as the lines that it has.
fn line_by_line(line: &str) -> Option<Vec<String>> {
    if line.len() <= ADDED.most_bytes {
        return None;
    }
    let Effect { node, change } = parse_effect(line)?;
    let Change::Set { property, value } = change else {
        return None;
    };
    let added = |(number, text): (usize, &str)| LineEdit {
        kind: EditKind::Added,
        number,
        text: text.to_owned(),
    };
    let edits: Vec<LineEdit> = (1..).zip(value.split('\n')).map(added).collect();
    if edits.len() <= ADDED.most_lines {
        return None;
    }
    let change = Change::Lines { property, edits };
    Some(effect_lines(slice::from_ref(&Effect { node, change })))
}

fn node_of<'a>(effect: &[&'a str]) -> &'a str {
    effect[0].split(' ').next().unwrap_or_default()
}

/// Each ancestor of a node from the top, with the name of its child on the way there.
fn parents_and_children(node: &str) -> impl Iterator<Item = (&str, &str)> {
    node.match_indices('/').map(|(slash, _)| {
        let child = node[slash + 1..].split('/').next().unwrap_or_default();
        (&node[..slash], child)
    })
}

fn lists_of_nodes<'a>(effects: &[&[&'a str]]) -> HashSet<&'a str> {
    if effects.len() <= MOST_CHILDREN {
        return HashSet::default();
    }
    let mut children: HashMap<&str, HashSet<&str>> = HashMap::default();
    for effect in effects {
        for (parent, child) in parents_and_children(node_of(effect)) {
            children.entry(parent).or_default().insert(child);
        }
    }
    children.retain(|_, children| children.len() > MOST_CHILDREN);
    children.into_keys().collect()
}
