//! Which windows must stay above which.

use dacapo_model::{NodeId, Role, Tree};

pub(super) fn is_modal(role: Role) -> bool {
    matches!(role, Role::Blocking | Role::Dialog { is_modal: true })
}

/// The modal surfaces, from the back to the front.
pub(super) fn modal_surfaces(tree: &Tree) -> Vec<NodeId> {
    let modal = tree.surfaces().filter(|id| is_modal(tree[*id].role()));
    let mut surfaces: Vec<NodeId> = modal.collect();
    // A box is in front of every dialog, even a newer one. The sort is stable.
    surfaces.sort_by_key(|id| tree[*id].role() == Role::Blocking);
    surfaces
}

/// The surfaces that a modal one should be directly above, the best first.
pub(super) fn owners(tree: &Tree, surface: NodeId) -> impl Iterator<Item = NodeId> {
    let mut behind = modal_surfaces(tree);
    let position = behind.iter().position(|id| *id == surface);
    behind.truncate(position.unwrap_or(0));
    let others = tree.lineage(surface).chain(tree.surfaces());
    let modeless = others.filter(|id| !is_modal(tree[*id].role()));
    behind.into_iter().rev().chain(modeless)
}
