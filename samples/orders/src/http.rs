//! The only code of the application that touches the network, and so all that a replay leaves out.
//!
//! It knows nothing of orders. A [`Request`] is the question of a recorded call, and is sent as it
//! stands, so a replay that finds the question unchanged has checked what the server would get.
//! The server's address is no part of it, since that differs from run to run.

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::io::{BufRead, BufReader};
use std::time::Duration;

use dacapo::outside::Sender;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ureq::{Agent, Body};

const ADDRESS_VARIABLE: &str = "ORDERS_SERVER";
const TIMEOUT: Duration = Duration::from_secs(30);
pub(crate) const OK: u16 = 200;
pub(crate) const UNAUTHORIZED: u16 = 401;

/// All that is sent to the server.
#[derive(Clone, Serialize)]
pub struct Request {
    /// Such as `GET`.
    pub method: &'static str,
    /// Such as `/orders`.
    pub path: String,
    /// The parameters after the path.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub query: BTreeMap<&'static str, String>,
    /// The bearer token. A capture masks it, because of this field's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// Sent as JSON.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Value>,
}

/// What the server sent back.
#[derive(Serialize, Deserialize)]
pub struct Response {
    /// Such as 200.
    pub status: u16,
    /// `null` if it was not JSON, as an error page is not.
    pub body: Value,
}

/// A response, or why none came.
pub type Reply = Result<Response, String>;

impl Request {
    /// One with no query, token or body.
    pub fn new(method: &'static str, path: impl Into<String>) -> Self {
        Self {
            method,
            path: path.into(),
            query: BTreeMap::new(),
            token: None,
            body: None,
        }
    }

    pub(crate) fn with_body(mut self, body: &impl Serialize) -> Self {
        self.body = Some(serde_json::to_value(body).expect("every message is JSON"));
        self
    }
}

impl Response {
    fn new(status: u16, body: &str) -> Self {
        let body = serde_json::from_str(body).unwrap_or_default();
        Self { status, body }
    }
}

/// Sends a request, and waits for the whole response.
pub(crate) fn send(request: Request) -> Reply {
    let (status, mut body) = open(request, Some(TIMEOUT)).map_err(describe)?;
    let text = body.read_to_string().map_err(|error| error.to_string())?;
    Ok(Response::new(status, &text))
}

/// Sends a request, and pushes each line of the response as it comes. The last item is an error.
pub(crate) fn follow(request: Request, replies: Sender<Reply>) {
    let cause = match push_lines(request, &replies) {
        Ok(()) => "the server closed the connection".to_owned(),
        Err(error) => describe(error),
    };
    // If the stream has been cancelled, nobody needs to know.
    let _ = replies.push(Err(cause));
}

fn push_lines(request: Request, replies: &Sender<Reply>) -> Result<(), Box<dyn Error>> {
    let (status, body) = open(request, None)?;
    for line in BufReader::new(body.into_reader()).lines() {
        let line = line?;
        if replies.is_closed() {
            break;
        }
        // An empty line only shows that the server is still there.
        if !line.is_empty() {
            replies.push(Ok(Response::new(status, &line)))?;
        }
    }
    Ok(())
}

/// Such as "connection refused", with no number of the system's.
fn describe(error: Box<dyn Error>) -> String {
    match error.downcast_ref() {
        Some(ureq::Error::Io(error)) if error.raw_os_error().is_some() => error.kind().to_string(),
        _ => error.to_string(),
    }
}

/// Gives the status, and the body that is yet to be read.
fn open(request: Request, body_timeout: Option<Duration>) -> Result<(u16, Body), Box<dyn Error>> {
    let Ok(address) = env::var(ADDRESS_VARIABLE) else {
        return Err(format!("{ADDRESS_VARIABLE} is not set").into());
    };
    let mut url = address + &request.path;
    if !request.query.is_empty() {
        let mut query = form_urlencoded::Serializer::new(String::new());
        url = format!("{url}?{}", query.extend_pairs(&request.query).finish());
    }
    let mut head = ureq::http::Request::builder()
        .method(request.method)
        .uri(url);
    if let Some(token) = request.token {
        head = head.header("Authorization", format!("Bearer {token}"));
    }

    // With no proxy and no redirects, a password goes to that address and nowhere else.
    let agent = Agent::config_builder()
        .proxy(None)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(TIMEOUT))
        .timeout_recv_response(Some(TIMEOUT))
        .timeout_recv_body(body_timeout)
        .build()
        .new_agent();
    let response = match request.body {
        Some(body) => {
            let head = head.header("Content-Type", "application/json");
            agent.run(head.body(body.to_string())?)?
        }
        None => agent.run(head.body(())?)?,
    };
    Ok((response.status().as_u16(), response.into_body()))
}
