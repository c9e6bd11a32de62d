//! The notifications that wait, and the chain of causes that led to each.

use std::collections::VecDeque;
use std::iter::successors;
use std::rc::Rc;

use dacapo_target::NodePath;

use crate::handle::NodeId;
use crate::notice::Notice;

/// Of a chain that does not repeat, so many steps are named.
const MOST_STEPS_NAMED: usize = 20;

/// A notification that has been handled, and the one that led to it.
#[derive(Clone)]
struct Link {
    step: Step,
    depth: usize,
    cause: Option<Rc<Link>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Step {
    sender: NodeId,
    type_name: &'static str,
}

struct Waiting {
    notice: Notice,
    cause: Option<Rc<Link>>,
}

/// Notifications that wait, first in first out.
#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<Waiting>,
    /// The one whose handlers run, and so is the cause of whatever is pushed.
    running: Option<Link>,
}

impl Queue {
    #[inline]
    pub(crate) fn push(&mut self, notice: Notice) {
        let cause = self.running.clone().map(Rc::new);
        self.waiting.push_back(Waiting { notice, cause });
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// The next notification, which becomes the running one.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Notice> {
        self.running = None;
        let Waiting { notice, cause } = self.waiting.pop_front()?;
        let step = Step {
            sender: notice.sender(),
            type_name: notice.type_name(),
        };
        let depth = cause.as_ref().map_or(1, |cause| cause.depth + 1);
        self.running = Some(Link { step, depth, cause });
        Some(notice)
    }

    /// The length of the chain that ends in the running notification.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.running.as_ref().map_or(0, |link| link.depth)
    }

    /// The chain that ends in the running notification, back to where it repeats.
    pub(crate) fn describe_cycle(&self, path_of: impl Fn(NodeId) -> NodePath) -> String {
        let chain = successors(self.running.as_ref(), |link| link.cause.as_deref());
        let mut steps = Vec::new();
        for link in chain.take(MOST_STEPS_NAMED) {
            let repeats = steps.contains(&link.step);
            steps.push(link.step);
            if repeats {
                break;
            }
        }
        let mut phrases = Vec::new();
        for step in steps.iter().rev() {
            let name = step.type_name.rsplit("::").next().unwrap_or(step.type_name);
            phrases.push(format!("{name} from {}", path_of(step.sender)));
        }
        phrases.join(" → ")
    }
}
