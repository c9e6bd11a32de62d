//! The steps that a person has written, which say less than captured ones.
//!
//! A capture notes each node's class, each input's time, and the moment at which each message
//! came. Here `verbs` takes the class from the node that is found, and `waiting` lets messages come
//! and time pass as they would for a person who watches the screen.

mod verbs;
mod waiting;

pub(crate) use verbs::{is_needless, resolve};
pub(crate) use waiting::{MOST_MESSAGES, Waiting};
