//! The mailbox between an application and its driver.

use std::any::Any;
use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::mem;
use std::ops::Bound;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bell::Bell;
use crate::json;
use crate::line::{self, Arrival, Delivery, Line};
use crate::marks::Marks;
use crate::request::{Kind, Request, Ticket, Work};
use crate::sender::Sender;
use crate::worker::Worker;

/// Where a reading comes from, if none has been [provided](Outside::provide).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// The machine.
    #[default]
    Real,
    /// Nowhere: it is the same in every run.
    MadeUp,
}

/// An application's door to the outside world. Its clones are the same door.
///
/// The default one is not watched: it starts all work at once, and reads the real machine.
#[derive(Clone, Default)]
pub struct Outside(Rc<RefCell<State>>);

#[derive(Default)]
pub(crate) struct State {
    /// Whether requests are held back for a driver.
    pub(crate) is_watched: bool,
    pub(crate) source: Source,
    /// The stored readings of each name that are still to be read.
    pub(crate) provided: HashMap<Arc<str>, VecDeque<String>>,
    /// The date and time at which the logical clock stood at 0, once that has been read.
    pub(crate) start: Option<jiff::ZonedDateTime>,
    /// On X11, what was copied is gone when the last of these is.
    pub(crate) clipboard: Option<arboard::Clipboard>,
    last_ticket: u64,
    lines: BTreeMap<Ticket, Line>,
    /// The search for an arrival starts after this, so that a busy stream starves no other line.
    last_received: Option<Ticket>,
    requests: Vec<Request>,
    workers: Vec<Worker>,
    deliveries: VecDeque<Delivery>,
    marks: Marks,
    bell: Bell,
}

/// The application's side.
impl Outside {
    /// Asks a question. If the driver starts it, `work` makes the answer on a thread.
    pub fn call<Q, A>(
        &self,
        name: &str,
        question: Q,
        work: impl FnOnce(Q) -> A + Send + 'static,
    ) -> Ticket
    where
        Q: Serialize + Send + 'static,
        A: Serialize + DeserializeOwned + Send + 'static,
    {
        self.open(Kind::Call, name, question, |question, sender| {
            // The answer of a call that has been cancelled is of no use to anyone.
            let _ = sender.push(work(question));
        })
    }

    /// Opens a stream. If the driver starts it, `work` pushes the items from a thread.
    pub fn stream<Q, T>(
        &self,
        name: &str,
        question: Q,
        work: impl FnOnce(Q, Sender<T>) + Send + 'static,
    ) -> Ticket
    where
        Q: Serialize + Send + 'static,
        T: Serialize + DeserializeOwned + Send + 'static,
    {
        self.open(Kind::Stream, name, question, work)
    }

    /// Nothing more is delivered for this call or stream.
    pub fn cancel(&self, ticket: Ticket) {
        let mut state = self.state();
        state.lines.remove(&ticket);
        state.deliveries.retain(|it| it.ticket != ticket);
    }

    /// The next answer or item to handle.
    #[inline]
    pub fn take_delivery(&self) -> Option<Delivery> {
        self.state().deliveries.pop_front()
    }

    /// What the application has said of its fields. No other method may be called while it is held.
    pub fn marks(&self) -> RefMut<'_, Marks> {
        RefMut::map(self.state(), |state| &mut state.marks)
    }

    fn open<Q, T>(
        &self,
        kind: Kind,
        name: &str,
        question: Q,
        work: impl FnOnce(Q, Sender<T>) + Send + 'static,
    ) -> Ticket
    where
        Q: Serialize + Send + 'static,
        T: Serialize + DeserializeOwned + Send + 'static,
    {
        let mut request = self.new_request(kind, name, &question);
        let ticket = request.ticket;
        let line = Line::new::<T>(kind, request.name.clone(), request.number);
        self.state().lines.insert(ticket, line);

        // Weak, as the state holds the request.
        let state = Rc::downgrade(&self.0);
        let name = request.name.clone();
        request.work = Work::new(move || {
            let outside = state.upgrade().map(Self);
            let sender = outside.as_ref().and_then(|it| it.connect(ticket));
            let sender = sender.unwrap_or_else(line::unheard);
            let worker = sender.spawn(kind, name, |sender| work(question, sender));
            if let Some(outside) = outside {
                outside.state().remember(worker);
            }
        });
        self.submit(request);
        ticket
    }

    fn connect<T: Send + 'static>(&self, ticket: Ticket) -> Option<Sender<T>> {
        let mut state = self.state();
        let bell = state.bell.clone();
        Some(state.lines.get_mut(&ticket)?.connect(bell))
    }

    /// A request with no work. In normal use its value is not even serialised.
    pub(crate) fn new_request(&self, kind: Kind, name: &str, value: &impl Serialize) -> Request {
        let is_watched = self.state().is_watched;
        let value = if is_watched {
            json::to_string(value)
        } else {
            Ok(String::new())
        };
        let mut state = self.state();
        state.last_ticket += 1;
        Request {
            ticket: Ticket(state.last_ticket),
            kind,
            name: name.into(),
            number: state.free_number(kind, name),
            value,
            is_local: false,
            work: Work::default(),
        }
    }

    /// Each has another seed, but the same in every run.
    pub(crate) fn seeded_rng(&self) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.state().last_ticket)
    }

    pub(crate) fn submit(&self, request: Request) {
        let is_watched = self.state().is_watched;
        if is_watched {
            self.state().requests.push(request);
        } else {
            request.work.start();
        }
    }

    pub(crate) fn state(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }
}

/// The driver's side.
impl Outside {
    /// One that holds every request back until the driver [takes](Self::take_requests) it.
    pub fn watched(source: Source) -> Self {
        let outside = Self::default();
        outside.state().is_watched = true;
        outside.set_source(source);
        outside
    }

    /// Changes where further readings come from.
    pub fn set_source(&self, source: Source) {
        self.state().source = source;
    }

    /// Queues a stored value for the readings of this name. It must have passed
    /// [`verify_reading`](crate::verify_reading).
    pub fn provide(&self, name: Arc<str>, json: String) {
        let mut state = self.state();
        state.provided.entry(name).or_default().push_back(json);
    }

    /// Drops the stored values that have not been read, but for those of this name.
    pub fn withdraw_all_but(&self, name: &str) {
        self.state().provided.retain(|other, _| &**other == name);
    }

    /// Whether anything has been asked that the driver has not taken.
    #[inline]
    pub fn has_requests(&self) -> bool {
        !self.0.borrow().requests.is_empty()
    }

    /// Whether anything has been delivered that the application has not taken.
    #[inline]
    pub fn has_deliveries(&self) -> bool {
        !self.0.borrow().deliveries.is_empty()
    }

    /// What has been asked since the last call, oldest first.
    #[inline]
    pub fn take_requests(&self) -> Vec<Request> {
        mem::take(&mut self.state().requests)
    }

    /// Whether the application still waits for an answer or an item under this ticket.
    pub fn is_open(&self, ticket: Ticket) -> bool {
        self.state().lines.contains_key(&ticket)
    }

    /// What rings when there may be something to [`receive`](Self::receive).
    pub fn bell(&self) -> Bell {
        self.state().bell.clone()
    }

    /// An answer or an item that has come from the real world, if any has.
    pub fn receive(&self) -> Option<Arrival> {
        let mut state = self.state();
        let last = state.last_received.unwrap_or(Ticket(0));
        let later = state.lines.range((Bound::Excluded(last), Bound::Unbounded));
        let mut lines = later.chain(state.lines.range(..=last));
        let arrival = lines.find_map(|(ticket, line)| line.try_receive(*ticket))?;
        state.last_received = Some(arrival.ticket);
        Some(arrival)
    }

    /// The same, for one call or stream.
    pub fn receive_for(&self, ticket: Ticket) -> Option<Arrival> {
        self.state().lines.get(&ticket)?.try_receive(ticket)
    }

    /// The names of the calls whose real work has not ended, cancelled or not.
    pub fn running_calls(&self) -> Vec<Arc<str>> {
        let state = self.state();
        let calls = state.workers.iter().filter(|it| it.kind == Kind::Call);
        let running = calls.filter(|call| !call.thread.is_finished());
        running.map(|call| call.name.clone()).collect()
    }

    /// The panics of real work that have not been received, each with the name of its call or
    /// stream. They will then not be.
    pub fn take_panics(&self) -> Vec<(Arc<str>, Box<dyn Any + Send>)> {
        let state = self.state();
        let take = |worker: &Worker| Some((worker.name.clone(), worker.panic.take()?));
        state.workers.iter().filter_map(take).collect()
    }

    /// Leaves a real value for the application, which handles it when it is next settled.
    pub fn deliver(&self, arrival: Arrival) {
        self.state().deliver(Delivery {
            ticket: arrival.ticket,
            value: arrival.value,
        });
    }

    /// The same, with a value that is read from JSON. Nothing is done if the ticket is not open.
    pub fn deliver_stored(&self, ticket: Ticket, json: &str) -> serde_json::Result<()> {
        if let Some(delivery) = self.decode(ticket, json)? {
            self.state().deliver(delivery);
        }
        Ok(())
    }

    /// An error if [`deliver_stored`](Self::deliver_stored) would give one.
    pub fn verify_stored(&self, ticket: Ticket, json: &str) -> serde_json::Result<()> {
        self.decode(ticket, json).map(drop)
    }

    fn decode(&self, ticket: Ticket, json: &str) -> serde_json::Result<Option<Delivery>> {
        let Some(decode) = self.state().lines.get(&ticket).map(|line| line.decode) else {
            return Ok(None);
        };
        let value = decode(json)?;
        Ok(Some(Delivery { ticket, value }))
    }
}

impl State {
    fn remember(&mut self, worker: Worker) {
        self.workers.retain(|earlier| !earlier.is_spent());
        self.workers.push(worker);
    }

    fn free_number(&self, kind: Kind, name: &str) -> u32 {
        let lines = self.lines.values();
        let namesakes = lines.filter(|line| line.kind == kind && &*line.name == name);
        let mut taken: Vec<u32> = namesakes.map(|line| line.number).collect();
        taken.sort_unstable();
        let in_a_row = (1..).zip(taken).take_while(|(due, number)| due == number);
        in_a_row.count() as u32 + 1
    }

    fn deliver(&mut self, delivery: Delivery) {
        let Some(line) = self.lines.get(&delivery.ticket) else {
            return;
        };
        if line.kind == Kind::Call {
            self.lines.remove(&delivery.ticket);
        }
        self.deliveries.push_back(delivery);
    }
}
