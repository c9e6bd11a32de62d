//! What a node that is missing may have become.

use dacapo_format::Interaction;
use dacapo_model::widgets::Page;
use dacapo_model::{NodeId, Tree};
use dacapo_protocol::{Candidate, Likeness, Lost};
use dacapo_target::{Names, NodePath};

const SIMILAR: f64 = 0.85;
/// Nodes with nothing in common but their place are only a hint, so a few will do.
const MOST_UNLIKE: usize = 6;

/// `None` if the interaction's target, and its page if it has one, are there.
pub(crate) fn lost(tree: &Tree, interaction: &Interaction) -> Option<Lost> {
    let (path, is_page) = match tree.resolve(interaction.path.as_str()) {
        Ok(_) => (interaction.page()?.to_string(), true),
        Err(_) => (Names::try_from(&interaction.path).ok()?.to_string(), false),
    };
    let deepest = tree.resolve(&path).err()?.deepest?;
    let old: Vec<&str> = path.split_terminator('/').collect();
    let (name, label) = (
        NodePath::from(*old.last()?).name().into_owned(),
        interaction.label.as_deref().filter(|_| !is_page),
    );
    let found = tree.lineage(deepest).count();

    let judge = |id: NodeId| {
        let node = &tree[id];
        let is_of_class = if is_page {
            node.is::<Page>()
        } else {
            node.widget().class() == interaction.class()
        };
        let caption = node.widget().label().filter(|caption| !caption.is_empty());
        let by_name = likeness(&name, node.name());
        let mut by_label = caption.and_then(|caption| likeness(label.unwrap_or(&name), caption));
        if interaction.is_checkpoint() {
            // What a checkpoint compares is the label, which so proves nothing of itself.
            by_label = by_label.map(|likeness| likeness.max(Likeness::Similar));
        }
        let is_near = tree.lineage(id).nth(old.len() - found) == Some(deepest);
        let by_place = is_near.then_some(if caption.is_none() || is_page {
            Likeness::Place
        } else {
            Likeness::Unlike
        });
        let likeness = [by_name, by_label, by_place]
            .into_iter()
            .flatten()
            .min()
            .filter(|_| is_of_class)?;
        let path = tree.path(id);
        Some(Candidate {
            likeness,
            renames: renames(&old, &path, found, is_near)
                .into_iter()
                .map(|(old, new)| (old.into(), new.into()))
                .collect(),
            path: path.into(),
        })
    };
    let mut candidates: Vec<Candidate> = tree.family(tree.selector()).filter_map(judge).collect();
    candidates.sort_by_cached_key(|candidate| {
        (
            candidate.likeness,
            strsim::levenshtein(&path, candidate.path.as_str()),
        )
    });
    let likely = candidates
        .iter()
        .filter(|candidate| candidate.likeness != Likeness::Unlike)
        .count();
    candidates.truncate(likely + MOST_UNLIKE);
    Some(Lost {
        path: path.into(),
        candidates,
    })
}

fn likeness(old: &str, new: &str) -> Option<Likeness> {
    let only = |text: &str, keep: fn(&char) -> bool| {
        text.to_lowercase().chars().filter(keep).collect::<String>()
    };
    let [old_word, new_word] = [old, new].map(|text| only(text, |c| c.is_alphanumeric()));
    if old == new || old_word == new_word && !old_word.is_empty() {
        return Some(Likeness::Same);
    }
    let [old, new] = [old, new].map(|text| only(text, |c| c.is_alphabetic()));
    let holds = |whole: &str, part: &str| part.chars().count() > 2 && whole.contains(part);
    // Siblings that differ only by a number are different things.
    let is_similar = old != new
        && (holds(&old, &new) || holds(&new, &old) || strsim::jaro_winkler(&old, &new) >= SIMILAR);
    is_similar.then_some(Likeness::Similar)
}

/// The widest change that leads from one path to the other, so that a renamed menu is mended once for all its items.
/// The first `found` names of `old` resolve.
fn renames(old: &[&str], new: &str, found: usize, is_near: bool) -> Vec<(String, String)> {
    let new: Vec<&str> = new.split_terminator('/').collect();
    let path = |names: &[&str]| names.join("/") + "/";
    let below = &old[found + 1..];
    if new.len() > below.len() && new.ends_with(below) {
        vec![(path(&old[..=found]), path(&new[..new.len() - below.len()]))]
    } else if is_near {
        let differing = (found..old.len()).filter(|depth| old[*depth] != new[*depth]);
        differing
            .map(|depth| {
                (
                    path(&[&new[..depth], &old[depth..=depth]].concat()),
                    path(&new[..=depth]),
                )
            })
            .collect()
    } else {
        vec![(path(old), path(&new))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_alike_by_their_letters_and_numbered_siblings_are_not() {
        let pairs = [
            ("Save as…", "SaveAs"),
            ("Colour", "Color"),
            ("Add", "AddButton"),
            ("B7", "B70"),
            ("Cut", "Copy"),
            ("+", "-"),
        ];
        let (same, similar) = (Some(Likeness::Same), Some(Likeness::Similar));
        assert_eq!(
            pairs.map(|(old, new)| likeness(old, new)),
            [same, similar, similar, None, None, None]
        );
    }
}
