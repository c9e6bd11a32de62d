//! The changes that the server pushes, as other people make them.

use std::mem;
use std::time::Duration;

use super::api::{self, Failure, SessionEnded};
use super::app::{Connection, Orders, Ui};
use crate::http::{self, Reply, Request};
use crate::messages::{Change, Update};

const RECONNECT_DELAY: Duration = Duration::from_secs(5);

/// Listens for all that has happened since the revision in view.
pub(super) fn connect(app: &mut Orders, ui: &mut Ui) {
    let mut request = api::with_token(app, Request::new("GET", "/updates"));
    let since = app.account.revision.to_string();
    request.query.insert("since", since);
    let stream = ui.stream(app.window, "Updates", request, http::follow, receive);
    app.account.connection = Connection::Live(stream);
    app.refresh(ui);
}

pub(super) fn disconnect(app: &mut Orders, ui: &mut Ui) {
    match mem::take(&mut app.account.connection) {
        Connection::NotOpened => {}
        Connection::Live(stream) => ui.cancel(stream),
        Connection::Lost(timer) => ui.stop_timer(timer),
    }
}

fn receive(app: &mut Orders, ui: &mut Ui, reply: Reply) {
    match api::decode(reply) {
        Ok(update) => apply(app, ui, update),
        Err(Failure::SessionEnded) => ui.send(app.window, SessionEnded),
        Err(_) => {
            disconnect(app, ui);
            let timer = ui.after(app.window, RECONNECT_DELAY, connect);
            app.account.connection = Connection::Lost(timer);
        }
    }
    app.refresh(ui);
}

fn apply(app: &mut Orders, ui: &mut Ui, update: Update) {
    let (verb, order) = match &update.change {
        Change::Saved(order) => ("saved", order),
        Change::Deleted(order) => ("deleted", order),
    };
    app.say(ui, format!("{} {verb} {}.", update.by, order.reference()));
    // A search may have brought this change already, and later ones with it.
    if update.revision > app.account.revision {
        app.account.revision = update.revision;
        app.apply(update.change);
    }
}
