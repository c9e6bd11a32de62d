//! What a node that is missing may have become. `mkodt --heal` tries the candidates in their order.

use std::borrow::Cow;

use dacapo_format::Interaction;
use dacapo_protocol::{Candidate, Likeness, Lost};
use dacapo_target::{Description, Names, NodePath, Target};

/// The least Jaro-Winkler score of two similar words. `Colour` and `Color` have 0.97.
const SIMILAR: f64 = 0.85;
/// A shorter word is part of too many others for that to mean anything.
const SHORTEST_TELLING_PART: usize = 3;
/// Nodes with nothing in common but their place are only a hint, so a few will do.
const MOST_UNLIKE: usize = 6;

/// What is known of the node that is missing.
struct Wanted<'a, N> {
    interaction: &'a Interaction,
    /// The names of its path.
    names: Vec<Cow<'a, str>>,
    /// Whether it is the page that the interaction turns to, and not the interaction's own node.
    is_page: bool,
    /// The last node of its path that is there, and how many names lead to that.
    deepest: N,
    found_names: usize,
}

/// `None` if the interaction's node, and its page if it has one, are there.
pub(crate) fn lost(target: &impl Target, interaction: &Interaction) -> Option<Lost> {
    // If the node is there, all that can be missing is the page that the interaction turns to.
    let is_page = target.find(&interaction.path).is_ok();
    let path = if is_page {
        interaction.page()?
    } else {
        // A path with an empty name cannot be mended by renaming.
        Names::try_from(&interaction.path).ok()?.as_path().clone()
    };
    let Err(missing) = target.find(&path) else {
        return None;
    };
    let deepest = missing.deepest?;
    let wanted = Wanted {
        interaction,
        names: path.names().collect(),
        is_page,
        deepest,
        found_names: target.lineage(deepest).count(),
    };

    let nodes = target.nodes();
    let mut candidates: Vec<_> = nodes
        .filter_map(|node| wanted.judge(target, node))
        .collect();
    candidates.sort_by_cached_key(|candidate| {
        let distance = strsim::levenshtein(path.as_str(), candidate.path.as_str());
        (candidate.likeness, distance)
    });
    let likely = candidates.partition_point(|candidate| candidate.likeness != Likeness::Unlike);
    candidates.truncate(likely + MOST_UNLIKE);
    Some(Lost {
        path,
        candidates,
        rewordings: Vec::new(),
    })
}

impl<N: Copy + Eq> Wanted<'_, N> {
    /// `None` if nothing suggests that this node is the one.
    fn judge(&self, target: &impl Target<Node = N>, node: N) -> Option<Candidate> {
        let description = target.describe(node);
        let is_of_kind = if self.is_page {
            description.is_page
        } else {
            self.interaction.is_for_class(description.class)
        };
        if !is_of_kind {
            return None;
        }
        // In the same place means as far below the last node that was found.
        let missing_names = self.names.len() - self.found_names;
        let is_in_place = target.lineage(node).nth(missing_names) == Some(self.deepest);

        let name = self.names.last()?;
        let evidence = [
            likeness(name, description.name),
            self.likeness_of_label(name, &description),
            is_in_place.then(|| self.likeness_of_place(&description)),
        ];
        let best = evidence.into_iter().flatten().min()?;
        let path = target.path(node);
        Some(Candidate {
            likeness: best,
            renames: self.renames(&path, is_in_place),
            path,
        })
    }

    fn likeness_of_label(&self, name: &str, description: &Description<'_>) -> Option<Likeness> {
        // The record's label is that of the tabs, so a page has only its name to go by.
        let old = match &self.interaction.label {
            Some(label) if !self.is_page => label,
            _ => name,
        };
        let likeness = likeness(old, description.caption()?)?;
        if self.interaction.is_checkpoint() {
            // What a checkpoint compares is the label, which so proves nothing of itself.
            return Some(likeness.max(Likeness::Similar));
        }
        Some(likeness)
    }

    /// A label that is not the recorded one speaks against a node, however well it is placed.
    fn likeness_of_place(&self, description: &Description<'_>) -> Likeness {
        if description.caption().is_none() || self.is_page {
            Likeness::Place
        } else {
            Likeness::Unlike
        }
    }

    /// The widest changes that lead from the old path to the new one, so that a renamed menu is
    /// mended once for all its items.
    fn renames(&self, new_path: &NodePath, is_in_place: bool) -> Vec<(NodePath, NodePath)> {
        let old = &self.names;
        let new: Vec<Cow<'_, str>> = new_path.names().collect();

        // The first missing node was renamed or moved, with all that is below it.
        let (old_top, below) = old.split_at(self.found_names + 1);
        if let Some(new_top) = new.strip_suffix(below)
            && !new_top.is_empty()
        {
            return vec![(NodePath::from_names(old_top), NodePath::from_names(new_top))];
        }
        if !is_in_place {
            return vec![(NodePath::from_names(old), new_path.clone())];
        }
        // Several nodes were renamed where they are. Each change starts from the one before.
        let mut renames = Vec::new();
        for depth in self.found_names..old.len() {
            if old[depth] != new[depth] {
                let parent = NodePath::from_names(&new[..depth]);
                renames.push((parent.child(&old[depth]), parent.child(&new[depth])));
            }
        }
        renames
    }
}

pub(crate) fn likeness(old: &str, new: &str) -> Option<Likeness> {
    let old_word = undecorated(old);
    let is_same_word = !old_word.is_empty() && old_word == undecorated(new);
    if old == new || is_same_word {
        return Some(Likeness::Same);
    }
    let old = letters(old);
    let new = letters(new);
    // Siblings that differ only by a number or a sign are different things.
    if old == new {
        return None;
    }
    let holds = |whole: &str, part: &str| {
        part.chars().count() >= SHORTEST_TELLING_PART && whole.contains(part)
    };
    let is_similar =
        holds(&old, &new) || holds(&new, &old) || strsim::jaro_winkler(&old, &new) >= SIMILAR;
    is_similar.then_some(Likeness::Similar)
}

/// The text in lower case, without what only parts its words or ends a label. Signs stay: "Zoom +"
/// is not "Zoom -".
fn undecorated(text: &str) -> String {
    let text = text.trim_end_matches(['.', '…', ':', '?', '!', ' ']);
    let characters: Vec<char> = text.to_lowercase().chars().collect();
    let mut kept = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let is_before_letter = characters
            .get(index + 1)
            .is_some_and(|it| it.is_alphabetic());
        let is_decoration = match character {
            ' ' | '_' | '&' => true,
            '-' | '.' | '\'' => is_before_letter,
            _ => false,
        };
        if !is_decoration {
            kept.push(character);
        }
    }
    kept
}

/// The text's letters, in lower case.
fn letters(text: &str) -> String {
    let mut letters = text.to_lowercase();
    letters.retain(char::is_alphabetic);
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_alike_by_their_letters_and_numbered_siblings_are_not() {
        assert_eq!(likeness("Save as…", "SaveAs"), Some(Likeness::Same));
        assert_eq!(likeness("Colour", "Color"), Some(Likeness::Similar));
        assert_eq!(likeness("Add", "AddButton"), Some(Likeness::Similar));
        assert_eq!(likeness("B7", "B70"), None);
        assert_eq!(likeness("Cut", "Copy"), None);
        assert_eq!(likeness("+", "-"), None);
        assert_eq!(likeness("E-mail:", "email"), Some(Likeness::Same));
        for (one, other) in [
            ("Zoom +", "Zoom -"),
            ("-1", "1"),
            ("1.5", "15"),
            ("< Page", "Page >"),
        ] {
            assert_eq!(likeness(one, other), None, "{one} {other}");
        }
    }
}
