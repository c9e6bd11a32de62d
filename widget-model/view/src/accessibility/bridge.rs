//! What real windows call, to be found by screen readers.

use std::cell::RefCell;
use std::collections::HashMap;

use dacapo_model::NodeId;
use iced::Task;
use iced::futures::channel::mpsc;

use super::connection::Connection;
use super::observer::Observer;
use crate::app_view::AppView;
use crate::driver::Placed;
use crate::message::{Element, Message};
use crate::recipient::Recipient;

/// The connections of one application's windows.
#[derive(Default)]
pub(crate) struct Bridge {
    connections: HashMap<NodeId, RefCell<Connection>>,
    /// One for all the windows, so that actions arrive in the order in which they were made.
    messages: Option<mpsc::UnboundedSender<Message>>,
}

impl Bridge {
    /// Connects the windows that are new, and forgets those that are gone. The task gives the
    /// clients' messages.
    pub(crate) fn follow(
        &mut self,
        windows: impl Iterator<Item = (NodeId, Option<Placed>)>,
    ) -> Task<Message> {
        let mut task = Task::none();
        let sender = self.messages.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::unbounded();
            task = Task::stream(receiver);
            sender
        });
        let mut earlier = std::mem::take(&mut self.connections);
        for (surface, window) in windows {
            let connect = || RefCell::new(Connection::new(surface, sender.clone()));
            let mut connection = earlier.remove(&surface).unwrap_or_else(connect);
            connection.get_mut().window = window;
            self.connections.insert(surface, connection);
        }
        task
    }

    /// The element of a surface's whole window, which keeps its clients up to date.
    pub(crate) fn root<'a>(
        &'a self,
        view: &'a AppView,
        recipient: &'a dyn Recipient,
        surface: NodeId,
    ) -> Element<'a> {
        let content = view.root(recipient, surface);
        let Some(connection) = self.connections.get(&surface) else {
            return content;
        };
        Element::new(Observer {
            content,
            connection,
            view,
            app: recipient.app(),
            surface,
        })
    }
}
