//! What an application tells its tests: properties of its own, and integrity checks.
//!
//! Both are closures that read the application's state `S` and its interface `U`.

use std::panic::Location;

use crate::fault::Fault;
use crate::handle::NodeId;

type Reader<S, U, T> = Box<dyn Fn(&S, &U) -> T>;
type CheckResult = Result<(), String>;

struct Exposed<S, U> {
    node: NodeId,
    name: String,
    read: Reader<S, U, String>,
}

impl<S, U> Exposed<S, U> {
    fn is(&self, node: NodeId, name: &str) -> bool {
        self.node == node && self.name == name
    }
}

struct Check<S, U> {
    code: u8,
    run: Reader<S, U, CheckResult>,
    added_at: &'static Location<'static>,
    last_result: CheckResult,
}

pub(crate) struct Inspection<S, U> {
    exposed: Vec<Exposed<S, U>>,
    checks: Vec<Check<S, U>>,
}

impl<S, U> Inspection<S, U> {
    pub(crate) fn new() -> Self {
        Self {
            exposed: Vec::new(),
            checks: Vec::new(),
        }
    }

    /// Adds a property, in place of any of the same node and name.
    pub(crate) fn expose(&mut self, node: NodeId, name: &str, read: Reader<S, U, String>) {
        self.exposed.retain(|exposed| !exposed.is(node, name));
        let name = name.to_owned();
        self.exposed.push(Exposed { node, name, read });
    }

    pub(crate) fn forget(&mut self, node: NodeId) {
        self.exposed.retain(|exposed| exposed.node != node);
    }

    /// The node and the name of each property.
    pub(crate) fn exposed(&self) -> impl Iterator<Item = (NodeId, &str)> {
        self.exposed
            .iter()
            .map(|exposed| (exposed.node, exposed.name.as_str()))
    }

    /// The value of a property, if it is an exposed one.
    pub(crate) fn read(&self, state: &S, ui: &U, node: NodeId, name: &str) -> Option<String> {
        let exposed = self.exposed.iter().find(|exposed| exposed.is(node, name))?;
        Some((exposed.read)(state, ui))
    }

    #[track_caller]
    pub(crate) fn add_check(&mut self, code: u8, run: Reader<S, U, CheckResult>) {
        self.checks.push(Check {
            code,
            run,
            added_at: Location::caller(),
            last_result: Ok(()),
        });
    }

    pub(crate) fn check_count(&self) -> usize {
        self.checks.len()
    }

    pub(crate) fn run_check(&self, index: usize, state: &S, ui: &U) -> CheckResult {
        (self.checks[index].run)(state, ui)
    }

    /// Notes a check's result. An error is a fault only if it is new, so that one which lasts is
    /// reported once.
    pub(crate) fn note_result(&mut self, index: usize, result: CheckResult) -> Option<Fault> {
        let check = &mut self.checks[index];
        if result == check.last_result {
            return None;
        }
        check.last_result = result;
        let message = check.last_result.clone().err()?;
        Some(Fault::Integrity {
            code: check.code,
            message,
            added_at: check.added_at,
        })
    }
}
