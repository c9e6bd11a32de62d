//! Finding a node, and saying what is there instead when it is missing.

use dacapo_protocol::{Failure, codes};
use dacapo_target::{Missing, NodePath, ROOT, Target};

use crate::differences;

/// A message names so many of the children that are there.
const NEAREST: usize = 5;

/// The node at a path. The error says how far the path gets, and what is there.
#[inline]
pub fn find<T: Target>(target: &T, path: &NodePath) -> Result<T::Node, Failure> {
    target
        .find(path)
        .map_err(|missing| not_found(target, missing))
}

#[cold]
fn not_found<T: Target>(target: &T, missing: Missing<T::Node>) -> Failure {
    let advice = "If the node was renamed or moved, run the test again with --heal. \
        If it should be there, an earlier step went another way.";
    let failure = Failure::new(codes::RECORD, "CATCommand not found", advice)
        .differing([differences::missing_node(target, &missing)]);
    let name = missing.name;
    let Some(parent) = missing.deepest else {
        return failure.comparing(
            format!("a path that starts with {ROOT}/"),
            format!("one that starts with {name:?}"),
        );
    };

    let nearest = nearest_children(target, parent, &name);
    let found = if nearest.is_empty() {
        "no children there".to_owned()
    } else {
        format!("no such child; the nearest are {}", nearest.join(", "))
    };
    let expected = format!("{name:?} under {}", target.path(parent));
    let mut failure = failure.comparing(&expected, found).placed(expected);

    let namesake = target
        .nodes()
        .find(|node| target.describe(*node).name == name);
    if let Some(namesake) = namesake {
        let note = format!("a node of that name is at {}", target.path(namesake));
        failure.notes.push(note);
    }
    failure
}

/// The names, in quotes, of the children that are most like `wanted`.
pub(crate) fn nearest_children<T: Target>(
    target: &T,
    parent: T::Node,
    wanted: &str,
) -> Vec<String> {
    let wanted = wanted.to_lowercase();
    let mut scored: Vec<(f64, &str)> = Vec::new();
    for child in target.children(parent) {
        let name = target.describe(child).name;
        scored.push((strsim::jaro_winkler(&wanted, &name.to_lowercase()), name));
    }
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    scored.truncate(NEAREST);
    scored.iter().map(|(_, name)| format!("{name:?}")).collect()
}
