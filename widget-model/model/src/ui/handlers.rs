//! The ways to listen for a notification.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::rc::Rc;

use super::{Handler, Ui};
use crate::handle::{Handle, NodeId};
use crate::listeners::Listener;
use crate::notice::{Flow, Notice};
use crate::widget::Sends;

impl<S: 'static> Ui<S> {
    /// Handles a widget's notification at the widget itself. Annotate the closure's last argument
    /// to say which.
    ///
    /// All the matching handlers of a node run, in the order that they were added, and the climb
    /// ends there. Listening for what a widget never sends does not compile:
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
        let sender = Some(sender.id());
        self.add_callback(at.into(), sender, move |state, ui, _, notification| {
            handler(state, ui, notification);
        });
    }

    /// Handles every notification of one kind that reaches `at`. The handler is also told the
    /// sender.
    #[track_caller]
    pub fn on_any<N: Any>(
        &mut self,
        at: impl Into<NodeId>,
        handler: impl Fn(&mut S, &mut Self, NodeId, &N) + 'static,
    ) {
        self.add_callback(at.into(), None, handler);
    }

    /// Sees every notification that reaches `at`, and says whether it climbs on.
    #[track_caller]
    pub fn listen(
        &mut self,
        at: impl Into<NodeId>,
        listener: impl Fn(&mut S, &mut Self, &Notice) -> Flow + 'static,
    ) {
        let handler: Handler<S> = Rc::new(listener);
        let listener = Listener {
            kind: None,
            sender: None,
            handler,
        };
        self.add_listener(at.into(), listener);
    }

    /// Handles the one `N` that `sender` will ever send.
    pub(crate) fn once<N: Any>(
        &mut self,
        sender: NodeId,
        handler: impl FnOnce(&mut S, &mut Self, &N) + 'static,
    ) {
        let handler = Cell::new(Some(handler));
        self.add_callback(sender, Some(sender), move |state, ui, _, notification| {
            if let Some(handler) = handler.take() {
                handler(state, ui, notification);
            }
        });
    }

    /// A callback is a listener for one kind of notification, which always ends the climb.
    #[track_caller]
    fn add_callback<N: Any>(
        &mut self,
        at: NodeId,
        sender: Option<NodeId>,
        callback: impl Fn(&mut S, &mut Self, NodeId, &N) + 'static,
    ) {
        let handler: Handler<S> = Rc::new(move |state, ui, notice| {
            if let Some(notification) = notice.get() {
                callback(state, ui, notice.sender(), notification);
            }
            Flow::Stop
        });
        let listener = Listener {
            kind: Some(TypeId::of::<N>()),
            sender,
            handler,
        };
        self.add_listener(at, listener);
    }

    #[track_caller]
    fn add_listener(&mut self, at: NodeId, listener: Listener<Handler<S>>) {
        self.tree.assert_present(at);
        self.listeners.add(at, listener);
    }
}
