//! Asking a baseline about nodes, and making it follow an edit of its record.
//!
//! People edit these files, so whatever is not changed keeps its spelling, and lines that are no
//! effect are carried along as they are.

use std::slice;

use dacapo_target::{Change, EditKind, Effect, LineEdit, Names, NodePath, ShortPath};

use super::blocks::{Baseline, Block};
use super::lines::{effect_lines, is_line_edit, parse_effect};
use crate::conventions::PAGE_PROPERTY;
use crate::iced::{SELECTION, SENDS, SHOWS};
use crate::widget_path::{self, WidgetPath, reworded};

/// One line of a block, with the lines of a long value that follow it.
struct Entry {
    lines: String,
    /// `None` if the lines cannot be parsed.
    effect: Option<Effect>,
}

impl Entry {
    fn parse(lines: String) -> Self {
        let effect = parse_effect(&lines);
        Self { lines, effect }
    }

    fn spell(effect: Effect) -> Self {
        let mut lines = String::new();
        for line in effect_lines(slice::from_ref(&effect)) {
            lines.push_str(line.trim());
            lines.push('\n');
        }
        Self {
            lines,
            effect: Some(effect),
        }
    }

    /// Its node. Lines that cannot be parsed go by their first word, which is likely to be one.
    fn sort_key(&self) -> &str {
        match &self.effect {
            Some(effect) => effect.node.as_str(),
            None => self.lines.split([' ', '\n']).next().unwrap_or_default(),
        }
    }

    /// Whether it is an effect on a node whose path passes the test.
    fn is_on(&self, test: impl Fn(&NodePath) -> bool) -> bool {
        match &self.effect {
            Some(effect) => effect.node.long_forms().iter().any(test),
            None => false,
        }
    }

    fn is_making(&self) -> bool {
        let change = self.effect.as_ref().map(|effect| &effect.change);
        matches!(change, Some(Change::Made(_)))
    }

    /// The node and the property, if it sets one of one line.
    fn setting(&self) -> Option<(&ShortPath, &str)> {
        let effect = self.effect.as_ref()?;
        match &effect.change {
            Change::Set { property, .. } => Some((&effect.node, property)),
            _ => None,
        }
    }

    /// The names that have come to an iced window, or gone from it.
    fn shown(&self) -> &[LineEdit] {
        match self.effect.as_ref().map(|effect| &effect.change) {
            Some(Change::Lines { property, edits }) if property == SHOWS => edits,
            _ => &[],
        }
    }

    fn overwrites(&self, earlier: &Self) -> bool {
        self.setting().is_some() && self.setting() == earlier.setting()
    }
}

impl Block {
    /// Whether it has an effect on the node with this path.
    pub(crate) fn mentions(&self, node: &Names) -> bool {
        let entries = self.entries();
        entries
            .iter()
            .any(|entry| entry.is_on(|path| node.is(path)))
    }

    /// Drops the effects on the nodes whose paths pass the test.
    pub(crate) fn forget(&mut self, test: impl Fn(&NodePath) -> bool) {
        let mut entries = self.entries();
        entries.retain(|entry| !entry.is_on(&test));
        self.set_entries(entries);
    }

    /// Changes each path for which `rename` gives another.
    ///
    /// `pages` are those that the record turns to, whose names are also values here.
    pub(crate) fn rename(
        &mut self,
        rename: impl Fn(&NodePath) -> Option<NodePath>,
        pages: &[NodePath],
    ) {
        // A page that is shown from the first is never turned to, but is made with its container.
        let mut pages = pages.to_vec();
        pages.extend(self.pages_made());
        // A container that gets the path of one around it has been taken away.
        self.forget(|path| rename(path).is_some_and(|new| new != *path && path.is_within(&new)));
        self.revise(|effect| renamed(effect, &rename, &pages));
        self.sort();
    }

    /// The selected pages of which it makes some part.
    fn pages_made(&self) -> Vec<NodePath> {
        let entries = self.entries();
        let mut pages = Vec::new();
        for mut effect in entries.iter().filter_map(|entry| entry.effect.clone()) {
            if let Some(selection) = selected_page(&mut effect.change) {
                let [container, _] = effect.node.long_forms();
                let page = container.child(selection);
                let is_part = |path: &NodePath| *path == page || path.is_within(&page);
                if entries.iter().any(|it| it.is_making() && it.is_on(is_part)) {
                    pages.push(page);
                }
            }
        }
        pages
    }

    /// The same for an iced application, whose names are also what its windows show. Its effects
    /// are in the order of the layout, which no name changes.
    pub(crate) fn reword(&mut self, rename: impl Fn(&NodePath) -> Option<NodePath>) {
        let of_widget = |path: &NodePath| widget_path::renamed(path, &rename);
        self.revise(|effect| renamed(with_new_words(effect, &rename), of_widget, &[]));
    }

    /// The messages that a step of an iced application has sent.
    pub fn sent(&self) -> Option<String> {
        let mut effects = self.entries().into_iter().filter_map(|entry| entry.effect);
        effects.find_map(|effect| match effect.change {
            Change::Set { property, value } if property == SENDS => Some(value),
            _ => None,
        })
    }

    fn revise(&mut self, revised: impl Fn(Effect) -> Effect) {
        let mut entries = self.entries();
        for entry in &mut entries {
            let Some(effect) = &entry.effect else {
                continue;
            };
            let new = revised(effect.clone());
            if new != *effect {
                *entry = Entry::spell(new);
            }
        }
        self.set_entries(entries);
    }

    /// Takes on the effects of a later block, as if one interaction had done both.
    pub(crate) fn absorb(&mut self, later: &Self) {
        let later = later.entries();
        let mut entries = self.entries();
        entries.retain(|earlier| !later.iter().any(|entry| entry.overwrites(earlier)));
        entries.extend(later);
        self.set_entries(entries);
        self.sort();
    }

    fn entries(&self) -> Vec<Entry> {
        let mut groups: Vec<String> = Vec::new();
        for line in self.lines.split_inclusive('\n') {
            match groups.last_mut() {
                Some(group) if is_line_edit(line) => group.push_str(line),
                _ => groups.push(line.to_owned()),
            }
        }
        groups.into_iter().map(Entry::parse).collect()
    }

    fn sort(&mut self) {
        let mut entries = self.entries();
        // A replay lists effects in the order of their nodes. The sort is stable, so those of one
        // node stay in the order that they had.
        entries.sort_by(|a, b| a.sort_key().cmp(b.sort_key()));
        self.set_entries(entries);
    }

    fn set_entries(&mut self, entries: Vec<Entry>) {
        self.lines = entries.into_iter().map(|entry| entry.lines).collect();
    }
}

fn renamed(
    mut effect: Effect,
    rename: impl Fn(&NodePath) -> Option<NodePath>,
    pages: &[NodePath],
) -> Effect {
    let [in_window, in_command] = effect.node.long_forms();
    if let Some(selection) = selected_page(&mut effect.change) {
        let selected = in_window.child(selection);
        if pages.contains(&selected)
            && let Some(page) = rename(&selected)
        {
            *selection = page.name().into_owned();
        }
    }
    if let Some(path) = rename(&in_window).or_else(|| rename(&in_command)) {
        effect.node = ShortPath::of(&path);
    }
    effect
}

/// With the new names among those that a window shows, and as the choice of a pick list.
fn with_new_words(mut effect: Effect, rename: impl Fn(&NodePath) -> Option<NodePath>) -> Effect {
    let [node, _] = effect.node.long_forms();
    let reword = |window: &NodePath, words: &mut String| {
        if let Some(new) = reworded(window, words, &rename) {
            *words = new;
        }
    };
    match &mut effect.change {
        Change::Lines { property, edits } if property == SHOWS => {
            for edit in edits {
                reword(&node, &mut edit.text);
            }
        }
        Change::Set { property, value } if property == SELECTION && !value.is_empty() => {
            if let Some(list) = WidgetPath::of(&node) {
                reword(&list.window, value);
            }
        }
        _ => {}
    }
    effect
}

/// The value that is a page's name, if the node is a tab container.
fn selected_page(change: &mut Change) -> Option<&mut String> {
    match change {
        Change::Set { property, value } if property == PAGE_PROPERTY => Some(value),
        Change::Made(properties) => properties
            .iter_mut()
            .find(|(property, _)| property == PAGE_PROPERTY)
            .map(|(_, value)| value),
        _ => None,
    }
}

/// The questions are about what interactions did, and leave the state at start-up aside.
impl Baseline {
    /// Whether it has an effect on the node with this path.
    pub fn mentions(&self, node: &Names) -> bool {
        self.steps().any(|block| block.mentions(node))
    }

    /// Whether it shows the node with this path being made, and so lists all that was made with it.
    pub fn makes(&self, node: &Names) -> bool {
        let mut entries = self.steps().flat_map(Block::entries);
        entries.any(|entry| entry.is_making() && entry.is_on(|path| node.is(path)))
    }

    /// Whether it speaks of a widget of an iced application that has this name.
    pub fn knows(&self, name: &str) -> bool {
        let mut entries = self.steps().flat_map(Block::entries);
        entries.any(|entry| {
            entry.shown().iter().any(|edit| edit.text == name)
                || entry.is_on(|path| path.has_name(name))
        })
    }

    /// Whether it shows such a widget coming, and so lists all that came with it.
    pub fn shows_coming(&self, name: &str) -> bool {
        let is_coming = |edit: &LineEdit| edit.kind == EditKind::Added && edit.text == name;
        let mut entries = self.steps().flat_map(Block::entries);
        entries.any(|entry| entry.shown().iter().any(is_coming))
    }

    /// Drops the effects on nodes that have these names in their paths.
    pub fn forget(&mut self, names: &Names) {
        for block in &mut self.blocks {
            block.forget(|path| names.is_in(path));
        }
        self.drop_empty_blocks();
    }

    pub(crate) fn drop_empty_blocks(&mut self) {
        // For a step of a part, no block would mean the part's own.
        let may_override = |block: &Block| block.id.key().contains(':');
        self.blocks
            .retain(|it| !it.lines.is_empty() || may_override(it));
    }
}
