//! The small edits that lead from a stored baseline to an offered one, any of which can be made
//! without the others.

use std::collections::{HashMap, HashSet, VecDeque};

use dacapo_format::iced::SHOWS;
use dacapo_format::{Baseline, Block, Folded, Id, is_line_edit, is_rewrite_marker};
use dacapo_target::diff;
use similar::DiffTag;

/// Some lines of one block that give way to others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Edit {
    pub(super) block: Id,
    /// The block's interaction, as a sentence.
    pub(super) words: String,
    /// The line above, such as `Main/List rows:`, if the lines are those of a value.
    pub(super) list: Option<String>,
    pub(super) removed: Vec<String>,
    pub(super) added: Vec<String>,
}

/// Two baselines side by side.
pub(super) struct Comparison {
    /// The stored one, without its blocks.
    emptied: Baseline,
    blocks: Vec<BlockPair>,
    pub(super) edits: Vec<Edit>,
}

struct BlockPair {
    id: Id,
    words: String,
    stored: Option<Block>,
    pieces: Vec<Piece>,
}

/// Lines that follow each other, on both sides.
struct Piece {
    old: Vec<String>,
    new: Vec<String>,
    /// Its position among the edits. `None` if the sides are the same.
    edit: Option<usize>,
}

impl Comparison {
    pub(super) fn new(stored: &Baseline, offered: &Baseline) -> Self {
        // A review shows what has failed. It takes `--update` to make a baseline check more.
        let offered = if stored.checks_start_up() {
            offered.clone()
        } else {
            offered.without_start_up()
        };
        let mut comparison = Self {
            emptied: stored.emptied(),
            blocks: Vec::new(),
            edits: Vec::new(),
        };
        for (old, new) in paired(&stored.blocks, &offered.blocks) {
            comparison.add_blocks(old, new);
        }
        comparison
    }

    /// The stored baseline, with the edits at these positions.
    pub(super) fn with(&self, accepted: &[usize]) -> Baseline {
        let accepted: HashSet<&usize> = accepted.iter().collect();
        let is_accepted = |piece: &Piece| piece.edit.is_some_and(|it| accepted.contains(&it));
        let mut baseline = self.emptied.clone();
        for block in &self.blocks {
            if !block.pieces.iter().any(is_accepted) {
                baseline.blocks.extend(block.stored.clone());
                continue;
            }
            let mut lines = Vec::new();
            for piece in &block.pieces {
                let side = if is_accepted(piece) {
                    &piece.new
                } else {
                    &piece.old
                };
                lines.extend_from_slice(side);
            }
            baseline.add(block.id.clone(), block.words.clone(), &lines);
        }
        baseline
    }

    fn add_blocks(&mut self, old: Option<&Block>, new: Option<&Block>) {
        let Some(heading) = new.or(old) else {
            return;
        };
        self.blocks.push(BlockPair {
            id: heading.id.clone(),
            words: heading.words().to_owned(),
            stored: old.cloned(),
            pieces: Vec::new(),
        });
        // An offer is folded, and a baseline of format 1 is not.
        let lines =
            |block: Option<&Block>| Folded::of(block.iter().flat_map(|it| it.effects())).lines;
        let (old_lines, new_lines) = (lines(old), lines(new));
        if old_lines == new_lines {
            return;
        }
        // The shortest difference and a rough one are two ways to say a step, which cannot be mixed.
        let is_rough = |lines: &[String]| lines.iter().any(|line| is_rewrite_marker(line));
        if is_rough(&old_lines) != is_rough(&new_lines) {
            return self.add_piece(None, &old_lines, &new_lines);
        }
        let old = effects(&old_lines);
        let new = effects(&new_lines);
        let old_subjects: Vec<&str> = old.iter().map(|it| subject(&it[0])).collect();
        let new_subjects: Vec<&str> = new.iter().map(|it| subject(&it[0])).collect();
        for (tag, old_range, new_range) in hunks(&old_subjects, &new_subjects) {
            let (old, new) = (&old[old_range], &new[new_range]);
            if tag == DiffTag::Equal || are_moved(old, new) {
                for (old, new) in old.iter().zip(new) {
                    self.add_effects(old, new);
                }
            } else {
                self.add_unpaired(old, new);
            }
        }
    }

    /// They are merged by their nodes, so that the block is in order whichever are accepted.
    fn add_unpaired(&mut self, old: &[&[String]], new: &[&[String]]) {
        let mut new = new.iter().peekable();
        for gone in old {
            while let Some(come) = new.next_if(|come| node_of(&come[0]) < node_of(&gone[0])) {
                self.add_piece(None, &[], come);
            }
            self.add_piece(None, gone, &[]);
        }
        new.for_each(|come| self.add_piece(None, &[], come));
    }

    fn add_effects(&mut self, old: &[String], new: &[String]) {
        let heading = &old[0];
        if *heading != new[0] || old == new {
            return self.add_piece(None, old, new);
        }
        self.add_piece(None, &old[..1], &new[..1]);
        let (old, new) = (&old[1..], &new[1..]);
        // The lines of a value go together, but each name in a window is a widget of its own.
        if !heading.ends_with(&format!(" {SHOWS}:")) {
            return self.add_piece(Some(heading), old, new);
        }
        for (_, old_range, new_range) in hunks(old, new) {
            let (old, new) = (&old[old_range], &new[new_range]);
            if old.len() == new.len() {
                for (old, new) in old.chunks(1).zip(new.chunks(1)) {
                    self.add_piece(Some(heading), old, new);
                }
            } else {
                self.add_piece(Some(heading), old, new);
            }
        }
    }

    fn add_piece(&mut self, list: Option<&String>, old: &[String], new: &[String]) {
        let block = self.blocks.last_mut().expect("a piece is of a block");
        block.pieces.push(Piece {
            old: old.to_vec(),
            new: new.to_vec(),
            edit: (old != new).then_some(self.edits.len()),
        });
        if old == new {
            return;
        }
        let mut edit = Edit {
            block: block.id.clone(),
            words: block.words.clone(),
            list: list.cloned(),
            removed: Vec::new(),
            added: Vec::new(),
        };
        for (tag, old_range, new_range) in hunks(old, new) {
            if tag != DiffTag::Equal {
                edit.removed.extend_from_slice(&old[old_range]);
                edit.added.extend_from_slice(&new[new_range]);
            }
        }
        self.edits.push(edit);
    }
}

impl Edit {
    /// As a diff shows it.
    pub(super) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(self.list.iter().map(|list| format!("  {list}")));
        for (sign, side) in [('-', &self.removed), ('+', &self.added)] {
            for line in side {
                let indent = if is_line_edit(line) { "  " } else { "" };
                lines.push(format!("{sign} {indent}{line}"));
            }
        }
        lines
    }
}

type Hunk = (DiffTag, std::ops::Range<usize>, std::ops::Range<usize>);

fn hunks<T: Ord + std::hash::Hash>(old: &[T], new: &[T]) -> Vec<Hunk> {
    let operations = diff::of(old, new);
    operations.iter().map(|it| it.as_tag_tuple()).collect()
}

/// Each block with the one of its ID, in the offered order. One that is only stored keeps its place.
fn paired<'a>(old: &'a [Block], new: &'a [Block]) -> Vec<(Option<&'a Block>, Option<&'a Block>)> {
    let mut unclaimed: HashMap<&Id, VecDeque<usize>> = HashMap::new();
    for (position, block) in old.iter().enumerate() {
        unclaimed.entry(&block.id).or_default().push_back(position);
    }
    let claim = |block: &Block| unclaimed.get_mut(&block.id)?.pop_front();
    let partners: Vec<Option<usize>> = new.iter().map(claim).collect();
    let mut lone: Vec<usize> = unclaimed.into_values().flatten().collect();
    lone.sort_unstable();

    let mut lone = lone.into_iter().peekable();
    let mut pairs = Vec::new();
    for (block, partner) in new.iter().zip(partners) {
        while let Some(position) = lone.next_if(|it| Some(*it) < partner) {
            pairs.push((Some(&old[position]), None));
        }
        pairs.push((partner.map(|position| &old[position]), Some(block)));
    }
    pairs.extend(lone.map(|position| (Some(&old[position]), None)));
    pairs
}

/// Each line, with those of a value that follow it.
fn effects(lines: &[String]) -> Vec<&[String]> {
    lines.chunk_by(|_, next| is_line_edit(next)).collect()
}

pub(super) fn node_of(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

/// What an effect is about: its node, and its property or `made`.
fn subject(line: &str) -> &str {
    let after_node = node_of(line).len();
    let length = line[after_node..].find([',', '=', ':']);
    line[..length.map_or(line.len(), |length| after_node + length)].trim_end()
}

/// Whether the same effects are on other paths, as an iced widget's are once its row is reworded.
fn are_moved(old: &[&[String]], new: &[&[String]]) -> bool {
    let change = |effect: &[String]| effect[0].split_once(' ').map(|(_, it)| it.to_owned());
    let is_same = |(old, new): (&&[String], &&[String])| change(old) == change(new);
    old.len() == new.len() && old.iter().zip(new).all(is_same)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn baseline(blocks: &str) -> Baseline {
        let text = format!("# dacapo effects, format 2\n{blocks}");
        text.parse().unwrap()
    }

    #[test]
    fn any_edits_can_be_made_first_and_the_rest_then_lead_to_the_offer() {
        let stored = baseline(
            "[start-up]\n A made, text = \"a\"\n B made\n D made, text = \"d\"\n\
             [CR1]\n W shows:\n +1 \"x\"\n +1 \"y\"\n +1 \"z\"\n\
             [CR2]\n A text = \"2\"\n[CR4]\n L rows:\n +1 \"p\"\n +2 \"q\"\n",
        );
        let offered = baseline(
            "[start-up]\n A made, text = \"b\"\n C made, text = \"c\"\n D made, text = \"d\"\n\
             [CR1]\n W shows:\n +1 \"X\"\n +1 \"y\"\n +1 \"z\"\n +1 \"more\"\n\
             [CR3]\n A text = \"3\"\n[CR4]\n L rows:\n +1 \"P\"\n +2 \"Q\"\n",
        );
        let comparison = Comparison::new(&stored, &offered);
        let count = comparison.edits.len();
        assert_eq!(count, 8);
        assert_eq!(comparison.with(&[]), stored);
        for choice in 0..1 << count {
            let first = Vec::from_iter((0..count).filter(|it| choice >> it & 1 == 1));
            let rest = Comparison::new(&comparison.with(&first), &offered);
            let left = (0..count).filter(|it| !first.contains(it));
            let left = Vec::from_iter(left.map(|it| comparison.edits[it].clone()));
            assert_eq!(rest.edits.len(), left.len());
            assert!(rest.edits.iter().all(|edit| left.contains(edit)));
            assert_eq!(rest.with(&Vec::from_iter(0..left.len())), offered);
        }
    }
}
