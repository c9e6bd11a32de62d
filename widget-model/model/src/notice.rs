//! A notification with its sender.

use std::any::{Any, TypeId, type_name};

use crate::handle::NodeId;

/// A notification on its way to the root.
pub struct Notice {
    sender: NodeId,
    type_name: &'static str,
    notification: Box<dyn Any>,
}

impl Notice {
    pub(crate) fn new<N: Any>(sender: NodeId, notification: N) -> Self {
        Self {
            sender,
            type_name: type_name::<N>(),
            notification: Box::new(notification),
        }
    }

    /// The node that sent it.
    pub fn sender(&self) -> NodeId {
        self.sender
    }

    /// The notification, if it is an `N`.
    pub fn get<N: Any>(&self) -> Option<&N> {
        self.notification.downcast_ref()
    }

    #[inline]
    pub(crate) fn kind(&self) -> TypeId {
        // Without the dereference, this would be the type of the box.
        (*self.notification).type_id()
    }

    #[inline]
    pub(crate) fn type_name(&self) -> &'static str {
        self.type_name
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
