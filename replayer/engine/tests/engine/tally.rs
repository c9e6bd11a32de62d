//! An application with no toolkit at all, which implements only what a target must.

use dacapo_target::{
    Description, Effect, Input, Mask, Missing, NodePath, ROOT, Refusal, Status, Target, Watcher,
};

/// A number, a button that adds to it, and a button that quits.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) total: i64,
    /// A bug to plant: so much more is added than was asked for.
    pub(crate) surplus: i64,
    pub(crate) is_add_disabled: bool,
    /// The events that the Add button has had.
    pub(crate) events: Vec<String>,
    /// What has been delivered takes effect only when the application settles, as in an event loop.
    queued: Vec<i64>,
    has_ended: bool,
    now: u64,
    watcher: Watcher<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Root,
    Add,
    Total,
    Quit,
}

impl Target for Tally {
    type Node = Node;

    fn root(&self) -> Node {
        Node::Root
    }

    fn find(&self, path: &NodePath) -> Result<Node, Missing<Node>> {
        let mut deepest = None;
        let mut options = vec![Node::Root];
        for name in path.names() {
            let Some(node) = options.iter().find(|it| self.describe(**it).name == name) else {
                let name = name.into_owned();
                return Err(Missing { deepest, name });
            };
            deepest = Some(*node);
            options = self.children(*node);
        }
        Ok(deepest.expect("a path has at least one name"))
    }

    fn contains(&self, _: Node) -> bool {
        true
    }

    fn parent(&self, node: Node) -> Option<Node> {
        (node != Node::Root).then_some(Node::Root)
    }

    fn children(&self, node: Node) -> Vec<Node> {
        match node {
            Node::Root => vec![Node::Add, Node::Total, Node::Quit],
            _ => Vec::new(),
        }
    }

    fn describe(&self, node: Node) -> Description<'_> {
        match node {
            Node::Root => Description::new(ROOT, "Root"),
            Node::Add => Description::new("Add", "Button"),
            Node::Total => Description::new("Total", "Number"),
            Node::Quit => Description::new("Quit", "Button"),
        }
    }

    fn status(&self, node: Node) -> Status {
        Status {
            shown: true,
            enabled: !(node == Node::Add && self.is_add_disabled),
        }
    }

    fn properties(&self, node: Node) -> Vec<String> {
        match node {
            Node::Total => vec!["text".to_owned()],
            _ => Vec::new(),
        }
    }

    fn property(&self, node: Node, name: &str) -> Option<String> {
        (node == Node::Total && name == "text").then(|| self.total.to_string())
    }

    fn deliver(&mut self, node: Node, input: &Input) -> Result<(), Refusal> {
        match node {
            Node::Add => {
                self.queued.push(input.int(0)?);
                self.events.push(input.event().to_owned());
            }
            Node::Quit => self.has_ended = true,
            Node::Root | Node::Total => return Err(input.unknown(&[])),
        }
        Ok(())
    }

    fn settle(&mut self) {
        for amount in self.queued.drain(..) {
            self.total += amount + self.surplus;
        }
    }

    fn take_effects(&mut self, mask: Mask<'_>) -> Vec<Effect> {
        let path = self.path(Node::Total);
        let properties = vec![("text".into(), mask(self.total.to_string()).into())];
        self.watcher.look_at(Node::Total, || path, properties, mask);
        self.watcher.take_effects()
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn windows(&self) -> Vec<Node> {
        vec![Node::Root]
    }

    fn now(&self) -> u64 {
        self.now
    }

    fn advance(&mut self, time: u64) {
        self.now = time;
    }
}
