//! Handlers, and the climb of a notification through them.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::rc::Rc;

use slotmap::SecondaryMap;

use crate::handle::NodeKey;
use crate::{Handle, NodeId, Sends, Ui};

/// A notification on its way to the root.
pub struct Notice {
    pub(crate) sender: NodeId,
    pub(crate) type_name: &'static str,
    pub(crate) notification: Box<dyn Any>,
}

impl Notice {
    /// The node that sent it.
    pub fn sender(&self) -> NodeId {
        self.sender
    }

    /// The notification, if it is an `N`.
    pub fn get<N: Any>(&self) -> Option<&N> {
        self.notification.downcast_ref()
    }
}

/// What a general listener wants for a notification that it has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It climbs on.
    Continue,
    /// It goes no higher.
    Stop,
}

type Handler<S> = Rc<dyn Fn(&mut S, &mut Ui<S>, &Notice) -> Flow>;

struct Listener<S> {
    /// `None` hears every kind.
    kind: Option<TypeId>,
    /// `None` hears every sender.
    sender: Option<NodeId>,
    handler: Handler<S>,
}

impl<S> Listener<S> {
    fn hears(&self, sender: NodeId, kind: TypeId) -> bool {
        self.kind.is_none_or(|wanted| wanted == kind)
            && self.sender.is_none_or(|wanted| wanted == sender)
    }
}

pub(crate) struct Listeners<S>(SecondaryMap<NodeKey, Vec<Listener<S>>>);

impl<S> Listeners<S> {
    pub(crate) fn new() -> Self {
        Self(SecondaryMap::new())
    }

    pub(crate) fn forget(&mut self, node: NodeId) {
        self.0.remove(node.0);
    }

    fn at(&self, node: NodeId) -> &[Listener<S>] {
        self.0.get(node.0).map_or(&[], Vec::as_slice)
    }
}

impl<S: 'static> Ui<S> {
    /// Handles a widget's notification at the widget itself. Annotate the closure's last argument to say which.
    ///
    /// All the matching handlers of a node run, in the order that they were added, and the climb ends there.
    /// Listening for what a widget never sends does not compile:
    ///
    /// ```compile_fail,E0277
    /// # use dacapo_model::{Ui, widgets::*};
    /// # fn build(ui: &mut Ui<()>) {
    /// let button = ui.add(ui.application(), "Go", PushButton::new("Go"));
    /// ui.on(button, |_, _, _: &Edited| {});
    /// # }
    /// ```
    #[track_caller]
    pub fn on<W: Sends<N>, N: Any>(
        &mut self,
        sender: Handle<W>,
        handler: impl Fn(&mut S, &mut Self, &N) + 'static,
    ) {
        self.on_from(sender, sender, handler);
    }

    /// Handles a widget's notification when it reaches `at`, which is an ancestor or a command.
    #[track_caller]
    pub fn on_from<W: Sends<N>, N: Any>(
        &mut self,
        at: impl Into<NodeId>,
        sender: Handle<W>,
        handler: impl Fn(&mut S, &mut Self, &N) + 'static,
    ) {
        self.callback(
            at.into(),
            Some(sender.id()),
            move |state, ui, _, notification| handler(state, ui, notification),
        );
    }

    /// Handles every notification of one kind that reaches `at`. The handler is also told the sender.
    #[track_caller]
    pub fn on_any<N: Any>(
        &mut self,
        at: impl Into<NodeId>,
        handler: impl Fn(&mut S, &mut Self, NodeId, &N) + 'static,
    ) {
        self.callback(at.into(), None, handler);
    }

    /// Sees every notification that reaches `at`, and says whether it climbs on.
    #[track_caller]
    pub fn listen(
        &mut self,
        at: impl Into<NodeId>,
        listener: impl Fn(&mut S, &mut Self, &Notice) -> Flow + 'static,
    ) {
        self.attach(
            at.into(),
            Listener {
                kind: None,
                sender: None,
                handler: Rc::new(listener),
            },
        );
    }

    /// Queues a notification of any type, as if `sender` had sent it. It is never recorded.
    #[track_caller]
    pub fn send<N: Any>(&mut self, sender: impl Into<NodeId>, notification: N) {
        let sender = sender.into();
        self.must_be_there(sender);
        self.tree.queue.push(sender, notification);
    }

    /// Handles the one `N` that `sender` will ever send.
    pub(crate) fn once<N: Any>(
        &mut self,
        sender: NodeId,
        handler: impl FnOnce(&mut S, &mut Self, &N) + 'static,
    ) {
        let handler = Cell::new(Some(handler));
        self.callback(sender, Some(sender), move |state, ui, _, notification| {
            if let Some(handler) = handler.take() {
                handler(state, ui, notification);
            }
        });
    }

    #[track_caller]
    pub(crate) fn must_be_there(&self, node: NodeId) {
        let _ = &self.tree[node];
    }

    /// Whether anything would hear such a notification.
    pub(crate) fn hears(&self, sender: NodeId, kind: TypeId) -> bool {
        let mut stops = self.tree.lineage(sender).chain(self.fallback(sender));
        stops.any(|node| {
            self.listeners
                .at(node)
                .iter()
                .any(|listener| listener.hears(sender, kind))
        })
    }

    pub(crate) fn climb(&mut self, state: &mut S, notice: &Notice) {
        let mut next = Some(notice.sender);
        while let Some(node) = next {
            if self.visit(state, node, notice) == Flow::Stop {
                return;
            }
            next = self.tree[node].parent();
        }
        if let Some(command) = self.fallback(notice.sender) {
            self.visit(state, command, notice);
        }
    }

    /// The active command, unless the climb goes through it anyway.
    fn fallback(&self, sender: NodeId) -> Option<NodeId> {
        self.tree
            .commands
            .last()
            .copied()
            .filter(|command| !self.tree.lineage(sender).any(|id| id == *command))
    }

    fn visit(&mut self, state: &mut S, node: NodeId, notice: &Notice) -> Flow {
        let kind = (*notice.notification).type_id();
        let mut flow = Flow::Continue;
        // A handler may add listeners. They hear the next notification, not this one.
        for index in 0..self.listeners.at(node).len() {
            let listener = &self.listeners.at(node)[index];
            if listener.hears(notice.sender, kind)
                && listener.handler.clone()(state, self, notice) == Flow::Stop
            {
                flow = Flow::Stop;
            }
        }
        flow
    }

    #[track_caller]
    fn callback<N: Any>(
        &mut self,
        at: NodeId,
        sender: Option<NodeId>,
        handler: impl Fn(&mut S, &mut Self, NodeId, &N) + 'static,
    ) {
        let handler: Handler<S> = Rc::new(move |state, ui, notice| {
            if let Some(notification) = notice.get() {
                handler(state, ui, notice.sender, notification);
            }
            Flow::Stop
        });
        self.attach(
            at,
            Listener {
                kind: Some(TypeId::of::<N>()),
                sender,
                handler,
            },
        );
    }

    #[track_caller]
    fn attach(&mut self, at: NodeId, listener: Listener<S>) {
        self.must_be_there(at);
        if let Some(entry) = self.listeners.0.entry(at.0) {
            entry.or_default().push(listener);
        }
    }
}
