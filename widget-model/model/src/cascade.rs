//! From the first notification to idle.

use std::any::{Any, type_name};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::{Fault, NodeId, Notice, Tree, Ui};

/// The longest chain of notifications, each sent by a handler of the one before.
const MAX_DEPTH: usize = 1_000;
/// The most notifications between two idle ticks. It stops a cycle that also fans out.
const MAX_STEPS: usize = 1_000_000;

/// A notification that has been handled, and the one that led to it.
#[derive(Clone)]
struct Link {
    sender: NodeId,
    type_name: &'static str,
    depth: usize,
    cause: Option<Rc<Link>>,
}

/// Notifications that wait, first in first out.
#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<(Notice, Option<Rc<Link>>)>,
    running: Option<Link>,
}

impl Queue {
    pub(crate) fn push<N: Any>(&mut self, sender: NodeId, notification: N) {
        let notice = Notice {
            sender,
            type_name: type_name::<N>(),
            notification: Box::new(notification),
        };
        self.waiting
            .push_back((notice, self.running.clone().map(Rc::new)));
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline]
    fn pop(&mut self) -> Option<(Notice, usize)> {
        self.running = None;
        let (notice, cause) = self.waiting.pop_front()?;
        let depth = cause.as_ref().map_or(1, |cause| cause.depth + 1);
        self.running = Some(Link {
            sender: notice.sender,
            type_name: notice.type_name,
            depth,
            cause,
        });
        Some((notice, depth))
    }

    /// The chain that ends in the running notification, back to where it repeats.
    fn cycle(&self, tree: &Tree) -> String {
        let mut steps: Vec<(NodeId, &str)> = Vec::new();
        for link in
            std::iter::successors(self.running.as_ref(), |link| link.cause.as_deref()).take(20)
        {
            let step = (link.sender, link.type_name);
            let repeats = steps.contains(&step);
            steps.push(step);
            if repeats {
                break;
            }
        }
        let describe = |(sender, name): &(NodeId, &str)| {
            format!(
                "{} from {}",
                name.rsplit("::").next().unwrap_or(name),
                tree.path(*sender)
            )
        };
        steps
            .iter()
            .rev()
            .map(describe)
            .collect::<Vec<_>>()
            .join(" → ")
    }
}

impl<S: 'static> Ui<S> {
    /// Runs until idle: no notification waits, and delayed destruction is done.
    pub(crate) fn settle(&mut self, state: &mut S) {
        let mut steps = 0;
        loop {
            while let Some((notice, depth)) = self.tree.queue.pop() {
                steps += 1;
                if depth > MAX_DEPTH || steps > MAX_STEPS {
                    self.tree.faults.push(Fault::EndlessCascade {
                        cycle: self.tree.queue.cycle(&self.tree),
                    });
                    self.tree.queue.clear();
                    break;
                }
                self.climb(state, &notice);
            }
            let Some(closing) = self.tree.closing.pop() else {
                break;
            };
            self.destroy(closing);
        }
        if self.tree.has_doomed() {
            for gone in self.tree.purge() {
                self.listeners.forget(gone);
                self.clock.forget(gone);
                self.inspection.forget(gone);
            }
        }
        self.check_integrity(state);
    }
}
