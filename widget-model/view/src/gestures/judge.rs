//! Whether what came out of the view is the recorded input.

use dacapo_model::{Application, Content, Input, NodeId, Refusal, Tree, Value};

use super::gesture::Gesture;
use super::input_kind::InputKind;
use super::input_pair::InputPair;
use super::splitter::SplitterMove;

impl Gesture {
    /// Whether it starts a drag, of which the view says nothing until the drop.
    pub fn is_drag(&self, app: &dyn Application) -> bool {
        self.kind_of(app.tree(), self.target, &self.input) == InputKind::Drag
    }

    /// Checks the inputs that a view gave for this gesture: the recorded one, and else only what
    /// leads up to it.
    pub fn judge(&self, app: &dyn Application, heard: &[(NodeId, Input)]) -> Result<(), Refusal> {
        let tree = app.tree();
        let wanted = self.kind_of(tree, self.target, &self.input);
        // The latest input that has the right node and event.
        let mut candidate = None;
        for (node, input) in heard {
            let is_expected = if *node == self.target && input.event() == self.input.event() {
                let is_first = candidate.is_none();
                candidate = Some(input);
                is_first || may_repeat(wanted)
            } else {
                self.leads_up(tree, wanted, *node, input)
            };
            if !is_expected {
                return Err(self.wrong_input(tree, *node, input));
            }
        }
        match candidate {
            Some(got) if self.will_do(tree, got) => Ok(()),
            Some(got) => Err(self.wrong_input(tree, self.target, got)),
            None => Err(self.refusal(tree, "that it gives nothing".to_owned())),
        }
    }

    fn kind_of(&self, tree: &Tree, node: NodeId, input: &Input) -> InputKind {
        let node = &tree[node];
        self.views.of(node).input_kind(node, input)
    }

    fn will_do(&self, tree: &Tree, got: &Input) -> bool {
        if let Some(wanted) = SplitterMove::of(tree, self.target, &self.input) {
            let got = SplitterMove::of(tree, self.target, got);
            return got.is_some_and(|got| wanted.is_like(got, self.aimed_size));
        }
        let node = &tree[self.target];
        self.views.of(node).is_same_input(InputPair {
            node,
            wanted: &self.input,
            got,
            aimed_size: self.aimed_size,
        })
    }

    /// Whether a person cannot give the wanted input without giving this one first.
    fn leads_up(&self, tree: &Tree, wanted: InputKind, node: NodeId, input: &Input) -> bool {
        let is_on_the_way = tree.lineage(self.target).any(|id| id == node);
        match self.kind_of(tree, node, input) {
            // The pointer may cross a drawing, or come to rest on a menu, which opens.
            InputKind::Motion | InputKind::OpenMenu => true,
            // The view gives a drag together with its drop.
            InputKind::Drag => wanted == InputKind::Drop,
            // A double click, a drag and a right click each select their row first.
            InputKind::Select => is_on_the_way,
            InputKind::Edit => is_on_the_way && wanted == InputKind::Submit,
            // A click brings the focus, for the key.
            InputKind::PointerButton => is_on_the_way && wanted == InputKind::Key,
            _ => false,
        }
    }

    fn wrong_input(&self, tree: &Tree, node: NodeId, input: &Input) -> Refusal {
        let found = format!("that it gives {}", describe(tree, node, input));
        self.refusal(tree, found)
    }

    fn refusal(&self, tree: &Tree, found: String) -> Refusal {
        let wanted = describe(tree, self.target, &self.input);
        Refusal::new(format!("the gesture to give {wanted}"), found)
    }
}

/// Only typing, menus and the pointer's path give inputs of their own kind before the right one.
fn may_repeat(kind: InputKind) -> bool {
    matches!(
        kind,
        InputKind::Edit | InputKind::OpenMenu | InputKind::Motion | InputKind::Wheel
    )
}

fn describe(tree: &Tree, node: NodeId, input: &Input) -> String {
    let is_secret = tree[node].widget().content() == Content::Secret;
    let describe_datum = |value: &Value| match value {
        _ if is_secret => " (secret)".to_owned(),
        Value::Text(text) => format!(" {text:?}"),
        Value::Int(number) => format!(" {number}"),
        Value::Real(number) => format!(" {number}"),
        _ => String::new(),
    };
    let data: String = input.data().iter().map(describe_datum).collect();
    format!("{}{data} on {}", input.event(), tree.node_path(node))
}
