//! What an application tells its tests: properties of its own, and integrity checks.

use std::panic::Location;

use crate::{Fault, NodeId, Ui};

type Read<S, T> = Box<dyn Fn(&S, &Ui<S>) -> T>;

struct Exposed<S> {
    node: NodeId,
    name: String,
    read: Read<S, String>,
}

struct Check<S> {
    code: u8,
    run: Read<S, Result<(), String>>,
    added_at: &'static Location<'static>,
    /// So that a lasting fault is reported once.
    last: Result<(), String>,
}

pub(crate) struct Inspection<S> {
    exposed: Vec<Exposed<S>>,
    checks: Vec<Check<S>>,
}

impl<S> Inspection<S> {
    pub(crate) fn new() -> Self {
        Self {
            exposed: Vec::new(),
            checks: Vec::new(),
        }
    }

    pub(crate) fn forget(&mut self, node: NodeId) {
        self.exposed.retain(|exposed| exposed.node != node);
    }

    pub(crate) fn exposed(&self) -> impl Iterator<Item = (NodeId, &str)> {
        self.exposed
            .iter()
            .map(|exposed| (exposed.node, exposed.name.as_str()))
    }
}

impl<S: 'static> Ui<S> {
    /// Gives a node a property that checkpoints and effects can read, such as the number of shapes in a drawing.
    #[track_caller]
    pub fn expose(
        &mut self,
        node: impl Into<NodeId>,
        name: &str,
        read: impl Fn(&S, &Self) -> String + 'static,
    ) {
        let node = node.into();
        self.must_be_there(node);
        self.inspection
            .exposed
            .retain(|exposed| exposed.node != node || exposed.name != name);
        self.inspection.exposed.push(Exposed {
            node,
            name: name.to_owned(),
            read: Box::new(read),
        });
    }

    /// Keeps a property out of effects baselines, because it differs from run to run.
    #[track_caller]
    pub fn mark_volatile(&mut self, node: impl Into<NodeId>, property: &str) {
        self.tree
            .edit(node.into())
            .volatile
            .push(property.to_owned());
    }

    /// Runs `check` whenever the application becomes idle.
    ///
    /// Its error is a warning in normal use, and fails a capture or a replay with `code` (1, if `code` is 0).
    #[track_caller]
    pub fn add_integrity_check(
        &mut self,
        code: u8,
        check: impl Fn(&S, &Self) -> Result<(), String> + 'static,
    ) {
        let check = Check {
            code: code.max(1),
            run: Box::new(check),
            added_at: Location::caller(),
            last: Ok(()),
        };
        self.inspection.checks.push(check);
    }

    pub(crate) fn check_integrity(&mut self, state: &S) {
        for index in 0..self.inspection.checks.len() {
            let result = (self.inspection.checks[index].run)(state, self);
            let check = &mut self.inspection.checks[index];
            if let (Err(message), true) = (&result, result != check.last) {
                let (code, added_at) = (check.code, check.added_at);
                self.tree.faults.push(Fault::Integrity {
                    code,
                    message: message.clone(),
                    added_at,
                });
            }
            check.last = result;
        }
    }

    pub(crate) fn property(&self, state: &S, node: NodeId, name: &str) -> Option<String> {
        if let Some(exposed) = self
            .inspection
            .exposed
            .iter()
            .find(|e| e.node == node && e.name == name)
        {
            return Some((exposed.read)(state, self));
        }
        match name {
            "visible" => Some(self.is_visible(node).to_string()),
            "enabled" => Some(self.is_enabled(node).to_string()),
            _ => self.tree[node].widget().property(name),
        }
    }
}
