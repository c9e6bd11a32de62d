//! An application as its front ends see it.

use std::any::{Any, TypeId};

use dacapo_outside::Outside;
use dacapo_target::{ENABLED, Mask, VISIBLE};

use crate::tree::FOCUS;
use crate::widgets::tones::TONES;
use crate::{Change, Fault, Input, NodeId, Refusal, Settings, Tree, Ui};

/// A running application, whatever the type of its state. It is idle between calls.
pub trait Application: Any {
    /// The nodes.
    fn tree(&self) -> &Tree;

    /// The one way in for input: the widget applies it, then the handlers run until idle.
    fn deliver(&mut self, target: NodeId, input: &Input) -> Result<(), Refusal>;

    /// Moves the clock to `time`, in milliseconds since the start, and fires the timers that are
    /// due.
    fn advance(&mut self, time: u64);

    /// The door through which its calls go out, and their answers come in.
    fn outside(&self) -> &Outside;

    /// Runs the handlers of what has been delivered to [`outside`](Self::outside), until idle.
    fn handle_deliveries(&mut self);

    /// The time on the clock.
    fn now(&self) -> u64;

    /// When the next timer is due.
    fn next_timer(&self) -> Option<u64>;

    /// Whether a handler or listener would hear this kind of notification from this node.
    fn hears(&self, sender: NodeId, notification: TypeId) -> bool;

    /// A property of a node, as a checkpoint sees it.
    fn property(&self, node: NodeId, name: &str) -> Option<String>;

    /// The properties that the application has added to nodes.
    fn exposed(&self) -> Vec<(NodeId, &str)>;

    /// The faults since the last call.
    fn take_faults(&mut self) -> Vec<Fault>;

    /// The nodes that may have changed since the last call. The first call gives them all.
    fn take_changes(&mut self) -> Vec<Change>;

    /// A property in which any digest is of the texts as `mask` leaves them. The rest is not masked.
    #[doc(hidden)]
    fn property_with_digest(&self, node: NodeId, name: &str, mask: Mask<'_>) -> Option<String> {
        let widget = self.tree()[node].widget();
        match widget.property_with_digest(name, mask) {
            // An exposed property hides the widget's own.
            Some(value) if !self.exposed().contains(&(node, name)) => Some(value),
            _ => self.property(node, name),
        }
    }

    /// The names of all the properties of a node.
    fn properties(&self, node: NodeId) -> Vec<&str> {
        let widget = self.tree()[node].widget();
        let mut names = widget.properties().to_vec();
        // Most widgets have no colours, and nobody would choose to check that.
        names.retain(|name| *name != TONES || widget.property(name).as_deref() != Some(""));
        for (owner, name) in self.exposed() {
            if owner == node {
                names.push(name);
            }
        }
        if self.tree().has_focus_property(node) && !names.contains(&FOCUS) {
            names.push(FOCUS);
        }
        names.extend([VISIBLE, ENABLED]);
        names
    }

    /// Whether delivering this input would change nothing, so that it can be dropped.
    fn ignores(&self, target: NodeId, input: &Input) -> bool {
        let only_result = self.tree()[target].widget().only_notifies(input);
        only_result.is_some_and(|kind| !self.hears(target, kind))
    }
}

/// An application's state, joined to its interface.
pub struct App<S> {
    state: S,
    ui: Ui<S>,
}

impl<S: 'static> App<S> {
    /// Builds an application that talks to the real world, and runs it until it is idle.
    pub fn new(settings: Settings, build: impl FnOnce(&mut Ui<S>) -> S) -> Self {
        Self::behind(Outside::default(), settings, build)
    }

    /// The same, with a door that a capture or a replay may watch.
    pub fn behind(
        outside: Outside,
        settings: Settings,
        build: impl FnOnce(&mut Ui<S>) -> S,
    ) -> Self {
        let mut ui = Ui::new(settings, outside);
        let mut state = build(&mut ui);
        ui.settle(&mut state);
        Self { state, ui }
    }

    /// The application's own state.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Changes the application from outside, as a handler would. No record sees it.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut S, &mut Ui<S>) -> T) -> T {
        let result = change(&mut self.state, &mut self.ui);
        self.ui.settle(&mut self.state);
        result
    }
}

impl<S: 'static> Application for App<S> {
    fn tree(&self) -> &Tree {
        &self.ui.tree
    }

    fn deliver(&mut self, target: NodeId, input: &Input) -> Result<(), Refusal> {
        self.ui.tree.apply(target, input)?;
        if let Some(copied) = self.ui.tree.copied.take() {
            self.outside().copy_as(copied.text, copied.stand_in);
        }
        self.ui.settle(&mut self.state);
        Ok(())
    }

    fn advance(&mut self, time: u64) {
        self.ui.advance(&mut self.state, time);
    }

    fn outside(&self) -> &Outside {
        self.ui.outside()
    }

    fn handle_deliveries(&mut self) {
        self.ui.handle_deliveries(&mut self.state);
    }

    fn now(&self) -> u64 {
        self.ui.clock.now()
    }

    fn next_timer(&self) -> Option<u64> {
        self.ui.clock.next_due()
    }

    fn hears(&self, sender: NodeId, notification: TypeId) -> bool {
        self.ui.hears(sender, notification)
    }

    fn property(&self, node: NodeId, name: &str) -> Option<String> {
        self.ui.property(&self.state, node, name)
    }

    fn exposed(&self) -> Vec<(NodeId, &str)> {
        self.ui.inspection.exposed().collect()
    }

    fn take_faults(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.ui.tree.faults)
    }

    fn take_changes(&mut self) -> Vec<Change> {
        self.ui.tree.take_changes()
    }
}
