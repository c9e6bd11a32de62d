//! From the first notification to idle.
//!
//! Each notification climbs from its sender to the root, until a handler stops it. What reaches
//! the root goes to the active command. Handlers may send more, which wait their turn.

use std::any::TypeId;
use std::rc::Rc;

use super::Ui;
use crate::fault::Fault;
use crate::handle::NodeId;
use crate::notice::{Flow, Notice};

/// The longest chain of notifications, each sent by a handler of the one before.
const MAX_DEPTH: usize = 1_000;
/// The most notifications between two idle ticks. It stops a cycle that also fans out.
const MAX_STEPS: usize = 1_000_000;

impl<S: 'static> Ui<S> {
    /// Runs until idle: no notification waits, and delayed destruction is done.
    pub(crate) fn settle(&mut self, state: &mut S) {
        let mut steps = 0;
        loop {
            while let Some(notice) = self.tree.queue.pop() {
                steps += 1;
                if self.tree.queue.depth() > MAX_DEPTH || steps > MAX_STEPS {
                    self.abandon_cascade();
                    break;
                }
                self.climb(state, &notice);
            }
            // One node at a time, since destroying a command notifies the one below it.
            match self.tree.closing.pop() {
                Some(closing) => self.destroy(closing),
                None => break,
            }
        }
        if self.tree.has_doomed() {
            self.free_destroyed();
        }
        self.tree.settle_focus();
        self.check_integrity(state);
    }

    /// Whether anything would hear such a notification.
    pub(crate) fn hears(&self, sender: NodeId, kind: TypeId) -> bool {
        let is_heard_at = |node| {
            let mut listeners = self.listeners.at(node).iter();
            listeners.any(|listener| listener.hears(sender, kind))
        };
        self.tree.lineage(sender).any(is_heard_at)
            || self.command_after_climb(sender).is_some_and(is_heard_at)
    }

    fn climb(&mut self, state: &mut S, notice: &Notice) {
        let mut next = Some(notice.sender());
        while let Some(node) = next {
            if self.run_handlers(state, node, notice) == Flow::Stop {
                return;
            }
            next = self.tree[node].parent();
        }
        if let Some(command) = self.command_after_climb(notice.sender()) {
            self.run_handlers(state, command, notice);
        }
    }

    /// The active command, unless the climb goes through it anyway.
    fn command_after_climb(&self, sender: NodeId) -> Option<NodeId> {
        let command = self.tree.active_command()?;
        if self.tree.is_within(sender, command) {
            return None;
        }
        Some(command)
    }

    /// Runs all that hear the notification at this node, even after one has said to stop.
    fn run_handlers(&mut self, state: &mut S, node: NodeId, notice: &Notice) -> Flow {
        let kind = notice.kind();
        let mut flow = Flow::Continue;
        // A handler may add listeners. They hear the next notification, not this one.
        for index in 0..self.listeners.at(node).len() {
            let listener = &self.listeners.at(node)[index];
            if !listener.hears(notice.sender(), kind) {
                continue;
            }
            let handler = Rc::clone(&listener.handler);
            if handler(state, self, notice) == Flow::Stop {
                flow = Flow::Stop;
            }
        }
        flow
    }

    #[cold]
    fn abandon_cascade(&mut self) {
        let tree = &mut self.tree;
        let cycle = tree.queue.describe_cycle(|node| tree.node_path(node));
        tree.faults.push(Fault::EndlessCascade { cycle });
        tree.queue.clear();
    }

    fn free_destroyed(&mut self) {
        for gone in self.tree.purge() {
            self.listeners.forget(gone);
            self.clock.forget(gone);
            self.inspection.forget(gone);
        }
        let tree = &self.tree;
        let orphans = self
            .waiting
            .extract_if(|_, it| tree.get(it.owner).is_none());
        for (ticket, _) in orphans {
            self.outside.cancel(ticket);
        }
    }

    fn check_integrity(&mut self, state: &S) {
        // By index, since a check is lent the whole interface, of which the checks are a part.
        for index in 0..self.inspection.check_count() {
            let result = self.inspection.run_check(index, state, self);
            if let Some(fault) = self.inspection.note_result(index, result) {
                self.tree.faults.push(fault);
            }
        }
    }
}
