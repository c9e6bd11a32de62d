//! Which nodes of the model to look at for effects, and what to read of them.

use std::borrow::Cow;

use dacapo_model::{Application, Change, NodeId};
use dacapo_target::{ENABLED, Mask, Properties, PropertyName, VISIBLE, Watcher};

/// Shows the watcher every node that may have changed since the last call.
///
/// Those are the nodes that were lent out for writing, and those with exposed properties, which
/// are worked out from state that the model cannot watch.
pub(crate) fn show_changes(
    model: &mut dyn Application,
    watcher: &mut Watcher<NodeId>,
    mask: Mask<'_>,
) {
    // Each is a node, with the name of one exposed property if that is why it is here.
    let mut mentions: Vec<(NodeId, Option<&str>)> = Vec::new();
    for change in model.take_changes() {
        match change {
            Change::Destroyed(node) => watcher.forget(node),
            Change::Touched(node) => mentions.push((node, None)),
        }
    }
    for (node, name) in model.exposed() {
        mentions.push((node, Some(name)));
    }
    mentions.sort_unstable();

    for of_one_node in mentions.chunk_by(|(a, _), (b, _)| a == b) {
        let (node, _) = of_one_node[0];
        let exposed = of_one_node.iter().filter_map(|(_, name)| *name);
        let properties = read_properties(model, node, exposed, mask);
        watcher.look_at(node, || model.tree().node_path(node), properties, mask);
    }
}

fn read_properties<'a>(
    model: &dyn Application,
    id: NodeId,
    exposed: impl Iterator<Item = &'a str>,
    mask: Mask<'_>,
) -> Properties {
    let node = &model.tree()[id];
    let own = node.widget().properties();
    let mut properties = Properties::with_capacity(own.len() + 2);
    // The node's own flags, or hiding a frame would be an effect on all that is in it.
    properties.push((ENABLED.into(), flag(node.is_enabled())));
    properties.push((VISIBLE.into(), flag(node.is_shown())));

    let own = own.iter().map(|name| PropertyName::Borrowed(name));
    let exposed = exposed.map(|name| PropertyName::Owned(name.to_owned()));
    for name in own.chain(exposed) {
        // A long table is spared the reading of all its cells.
        if node.is_volatile(&name) {
            continue;
        }
        // They are kept in the order of their names, and each is listed once.
        if let Err(position) = properties.binary_search_by(|(other, _)| other.cmp(&name))
            && let Some(value) = model.property_with_digest(id, &name, mask)
        {
            properties.insert(position, (name, mask(value).into()));
        }
    }
    properties.retain(|(name, _)| !node.is_volatile(name));
    properties
}

fn flag(is_set: bool) -> Cow<'static, str> {
    Cow::Borrowed(if is_set { "true" } else { "false" })
}
