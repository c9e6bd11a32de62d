//! Asking the server, reading its replies, and offering to ask again.

use dacapo::outside::Call;
use dacapo::widgets::{Answer, MessageBox, Severity};
use serde::de::DeserializeOwned;

use super::app::{Orders, ReplyHandler, Ui};
use crate::http::{self, Reply, Request};
use crate::messages::Refusal;

/// Why a request did nothing.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("The server cannot be reached: {0}.")]
    Unreachable(String),
    #[error("The session has ended.")]
    SessionEnded,
    #[error("{0}")]
    Refused(String),
    #[error("The server's reply, with the status {0}, cannot be read.")]
    Unreadable(u16),
}

/// The window sends this when the server no longer takes the token.
pub(super) struct SessionEnded;

/// The application's [`Transport`](super::Transport).
///
/// In a replay `http::send` does not run: the request is compared, and the stored reply arrives.
pub fn recorded_call(ui: &mut Ui, name: &str, request: Request, handler: ReplyHandler) -> Call {
    ui.call(ui.application(), name, request, http::send, handler)
}

/// Sends a request with the session's token. `handler` gets the body of the response.
pub(super) fn send<T: DeserializeOwned>(
    app: &Orders,
    ui: &mut Ui,
    name: &str,
    request: Request,
    handler: impl FnOnce(&mut Orders, &mut Ui, Result<T, Failure>) + 'static,
) -> Call {
    let request = with_token(app, request);
    let token = request.token.clone();
    let on_reply = move |app: &mut Orders, ui: &mut Ui, reply| {
        // A reply to a session that has ended must not show in the next.
        if current_token(app) == token {
            handler(app, ui, decode(reply));
            app.refresh(ui);
        }
    };
    (app.transport)(ui, name, request, Box::new(on_reply))
}

pub(super) fn with_token(app: &Orders, request: Request) -> Request {
    Request {
        token: current_token(app),
        ..request
    }
}

fn current_token(app: &Orders) -> Option<String> {
    let session = app.account.session.as_ref()?;
    Some(session.token.clone())
}

pub(super) fn decode<T: DeserializeOwned>(reply: Reply) -> Result<T, Failure> {
    let response = reply.map_err(Failure::Unreachable)?;
    let unreadable = |_| Failure::Unreadable(response.status);
    match response.status {
        http::OK => T::deserialize(&response.body).map_err(unreadable),
        http::UNAUTHORIZED => Err(Failure::SessionEnded),
        _ => {
            let refusal: Refusal = serde_json::from_value(response.body).map_err(unreadable)?;
            Err(Failure::Refused(refusal.error))
        }
    }
}

/// Closes the box of [`offer_retry`], if it is open.
pub(super) fn withdraw_retry(app: &Orders, ui: &mut Ui) {
    if let Some(message) = ui.child::<MessageBox>(app.window, "Problem") {
        ui.destroy(message);
    }
}

/// Tells of a failure, and runs `retry` if the person asks for that.
pub(super) fn offer_retry(
    app: &Orders,
    ui: &mut Ui,
    what_failed: &str,
    failure: Failure,
    retry: impl FnOnce(&mut Orders, &mut Ui) + 'static,
) {
    if matches!(failure, Failure::SessionEnded) {
        ui.send(app.window, SessionEnded);
        return;
    }
    // Two siblings with one name could not be told apart in a record.
    withdraw_retry(app, ui);
    let message = MessageBox::new(Severity::Error, format!("{what_failed} {failure}"))
        .with_title("Problem")
        .with_answers([Answer::Retry, Answer::Cancel]);
    ui.ask(app.window, "Problem", message, |app, ui, answer| {
        if answer == Answer::Retry {
            retry(app, ui);
        }
    });
}
