//! Which controls appear during a replay, and which of them it uses.

use std::collections::HashSet;

use dacapo_model::widgets::*;
use dacapo_model::{Input, Node, NodeId, Tree, inputs};
use dacapo_protocol::Coverage;

#[derive(Default)]
pub(crate) struct Census {
    seen: HashSet<NodeId>,
    pub(crate) coverage: Coverage,
}

impl Census {
    /// A page counts as used once it has been in front, however it came there.
    pub(crate) fn look(&mut self, tree: &Tree) {
        for id in tree.family(tree.selector()) {
            if self.seen.contains(&id) {
                continue;
            }
            let (node, is_shown) = (&tree[id], tree.status(id).shown);
            if node.is::<Page>()
                && node.is_shown()
                && node.parent().is_some_and(|tabs| tree.status(tabs).shown)
            {
                self.coverage.add(tree.path(id), is_shown);
            }
            if is_shown {
                self.seen.insert(id);
                controls(node)
                    .iter()
                    .for_each(|(button, _)| self.coverage.add(tree.path(id) + button, false));
            }
        }
    }

    /// Notes an input that is about to be delivered.
    pub(crate) fn count(&mut self, tree: &Tree, target: NodeId, input: &Input) {
        let is_used = |(_, only): &(String, Option<Input>)| {
            only.as_ref()
                .is_none_or(|only| only.event() == input.event())
        };
        if let Some((button, _)) = controls(&tree[target]).into_iter().find(is_used) {
            self.coverage.add(tree.path(target) + &button, true);
        }
    }
}

/// The controls that a node is, or has: each one's part of the name, and its input if that is all it takes.
fn controls(node: &Node) -> Vec<(String, Option<Input>)> {
    let button = |name: &dyn std::fmt::Debug, input| (format!(" [{name:?}]"), Some(input));
    if let Some(dialog) = node.downcast::<Dialog>() {
        return dialog
            .buttons()
            .map(|(which, _)| button(&which, inputs::press(which)))
            .collect();
    }
    if let Some(message) = node.downcast::<MessageBox>() {
        return message
            .answers()
            .map(|(answer, _)| button(&answer, inputs::answer(answer)))
            .collect();
    }
    if node.is::<FileChooser>() {
        let cancel = DialogButton::Cancel;
        return vec![
            button(&DialogButton::Ok, inputs::select_file("")),
            button(&cancel, inputs::press(cancel)),
        ];
    }
    let is_control = node.is::<PushButton>()
        || node.is::<MenuItem>()
        || inputs::toggle(node).is_some()
        || node
            .downcast()
            .is_some_and(|editor: &Editor| !editor.is_read_only())
        || node.is::<Combo>()
        || node.is::<List>()
        || node.is::<TreeView>()
        || node.is::<Slider>()
        || node.is::<Spinner>()
        || node.is::<Viewer>()
        || !node.widget().examples().is_empty();
    is_control
        .then(|| (String::new(), None))
        .into_iter()
        .collect()
}
