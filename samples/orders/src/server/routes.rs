//! What the server does with each request. `crate::messages` lists them.

use std::collections::HashMap;
use std::io::Read;
use std::sync::Arc;
use std::{mem, thread};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response};

use super::store::{Author, Store};
use super::{demo, feed};
use crate::messages::{Credentials, Refusal, Session};
use crate::order::{Filter, Invalid, Order, Status};

const LARGEST_BODY: u64 = 64 << 10;

type Query = HashMap<String, String>;

pub(super) struct Routes {
    store: Arc<Store>,
    password: String,
    /// By their tokens.
    sessions: HashMap<String, Author>,
    is_busy: bool,
    on_first_listener: Option<Box<dyn FnOnce() + Send>>,
}

enum Outcome {
    Body(Value),
    Feed { listener: Author, since: usize },
}

#[derive(Debug, thiserror::Error)]
enum RouteError {
    #[error("The user name or the password is wrong.")]
    WrongCredentials,
    #[error("The session has ended.")]
    NoSession,
    #[error("There is no such request.")]
    NoRoute,
    #[error("The request has a wrong {0}.")]
    Malformed(&'static str),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error("The server is busy.")]
    Busy,
}

impl RouteError {
    fn status(&self) -> u16 {
        match self {
            Self::Malformed(_) => 400,
            Self::NoSession => 401,
            Self::WrongCredentials => 403,
            Self::NoRoute => 404,
            Self::Invalid(_) => 422,
            Self::Busy => 503,
        }
    }
}

impl Routes {
    pub(super) fn new(store: Arc<Store>, password: String) -> Self {
        Self {
            store,
            password,
            sessions: HashMap::new(),
            is_busy: false,
            on_first_listener: None,
        }
    }

    pub(super) fn refuse_next_save(&mut self) {
        self.is_busy = true;
    }

    /// `work` will run on a thread of its own.
    pub(super) fn on_first_listener(&mut self, work: impl FnOnce() + Send + 'static) {
        self.on_first_listener = Some(Box::new(work));
    }

    pub(super) fn answer(&mut self, mut request: Request) {
        match self.route(&mut request) {
            Ok(Outcome::Body(body)) => respond(request, 200, &body),
            Ok(Outcome::Feed { listener, since }) => self.start_feed(request, listener, since),
            Err(error) => {
                let refusal = Refusal {
                    error: error.to_string(),
                };
                respond(request, error.status(), &json!(refusal));
            }
        }
    }

    fn route(&mut self, request: &mut Request) -> Result<Outcome, RouteError> {
        let url = request.url().to_owned();
        let (path, query) = url.split_once('?').unwrap_or((&url, ""));
        let query = form_urlencoded::parse(query.as_bytes());
        let query: Query = query.into_owned().collect();
        let segments: Vec<&str> = path.split('/').skip(1).collect();

        let body = match (request.method(), &segments[..]) {
            (Method::Post, ["sessions"]) => json!(self.sign_in(read_body(request)?)?),
            (Method::Get, ["orders"]) => {
                self.author(request)?;
                json!(self.store.list(&read_filter(&query)?))
            }
            (Method::Put, ["orders", id]) => {
                let author = self.author(request)?;
                json!(self.save(&author, id, read_body(request)?)?)
            }
            (Method::Delete, ["orders", id]) => {
                self.store.delete(&self.author(request)?, id);
                Value::Null
            }
            (Method::Get, ["updates"]) => {
                let listener = self.author(request)?;
                let since = query.get("since").and_then(|it| it.parse().ok());
                let since = since.ok_or(RouteError::Malformed("revision"))?;
                return Ok(Outcome::Feed { listener, since });
            }
            _ => return Err(RouteError::NoRoute),
        };
        Ok(Outcome::Body(body))
    }

    fn sign_in(&mut self, credentials: Credentials) -> Result<Session, RouteError> {
        if credentials.user != demo::USER || credentials.password != self.password {
            return Err(RouteError::WrongCredentials);
        }
        let author = Author {
            name: demo::USER_NAME,
            session: self.sessions.len(),
        };
        let session = Session {
            name: author.name.to_owned(),
            token: new_token(),
        };
        self.sessions.insert(session.token.clone(), author);
        Ok(session)
    }

    /// Whose token the request bears.
    fn author(&self, request: &Request) -> Result<Author, RouteError> {
        let mut headers = request.headers().iter();
        let header = headers.find(|it| it.field.equiv("Authorization"));
        let token = header.and_then(|it| it.value.as_str().strip_prefix("Bearer "));
        let author = token.and_then(|token| self.sessions.get(token));
        author.cloned().ok_or(RouteError::NoSession)
    }

    fn save(&mut self, author: &Author, id: &str, order: Order) -> Result<Order, RouteError> {
        if order.id != id {
            return Err(RouteError::Malformed("id"));
        }
        order.validate()?;
        if mem::take(&mut self.is_busy) {
            return Err(RouteError::Busy);
        }
        self.store.save(author, order.clone());
        Ok(order)
    }

    fn start_feed(&mut self, request: Request, listener: Author, since: usize) {
        let store = Arc::clone(&self.store);
        thread::spawn(move || feed::push_updates(&store, &listener, since, request.into_writer()));
        if let Some(work) = self.on_first_listener.take() {
            thread::spawn(work);
        }
    }
}

fn new_token() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system gives no random numbers");
    format!("token-{:032x}", u128::from_le_bytes(bytes))
}

fn read_body<T: DeserializeOwned>(request: &mut Request) -> Result<T, RouteError> {
    let body = request.as_reader().take(LARGEST_BODY);
    serde_json::from_reader(body).map_err(|_| RouteError::Malformed("body"))
}

fn read_filter(query: &Query) -> Result<Filter, RouteError> {
    let status = match query.get("status") {
        Some(name) => Some(Status::named(name).ok_or(RouteError::Malformed("status"))?),
        None => None,
    };
    let text = query.get("search").cloned().unwrap_or_default();
    Ok(Filter { text, status })
}

fn respond(request: Request, status: u16, body: &Value) {
    let json = Header::from_bytes("Content-Type", "application/json").expect("it is ASCII");
    let response = Response::from_string(format!("{body}\n"))
        .with_status_code(status)
        .with_header(json);
    // A client that has gone needs no answer.
    let _ = request.respond(response);
}
