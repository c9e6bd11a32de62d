//! The JSON that the application and the server exchange.
//!
//! | Request | Its body | The response's body |
//! |---|---|---|
//! | `POST /sessions` | [`Credentials`] | [`Session`] |
//! | `GET /orders?search=&status=` | | [`Listing`] |
//! | `PUT /orders/ID` | [`Order`] | [`Order`] |
//! | `DELETE /orders/ID` | | `null` |
//! | `GET /updates?since=` | | An [`Update`] a line, without end |
//!
//! All but the first need the session's token. With a status other than 200 comes a [`Refusal`].

use serde::{Deserialize, Serialize};

use crate::order::Order;

#[derive(Serialize, Deserialize)]
pub(crate) struct Credentials {
    pub(crate) user: String,
    pub(crate) password: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Session {
    /// The person's full name.
    pub(crate) name: String,
    pub(crate) token: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Listing {
    /// How many changes the server has had. Updates since this number follow on with no gap.
    pub(crate) revision: usize,
    pub(crate) orders: Vec<Order>,
}

/// What another session has done.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Update {
    pub(crate) revision: usize,
    /// The person's full name.
    pub(crate) by: String,
    pub(crate) change: Change,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Change {
    Saved(Order),
    Deleted(Order),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub(crate) error: String,
}
