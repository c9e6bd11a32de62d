//! Recorded calls, for what a replay should do without: a server, a file dialog, the date.
//!
//! A capture stores what these give. In a replay the work does not run: the question is compared,
//! and the stored answer arrives at its recorded place. Call them from `update` or from the boot
//! function, and not within a future.
//!
//! ```
//! # use iced::Task;
//! # enum Message { Stock(Result<u32, String>) }
//! # fn get_stock(part: String) -> Result<u32, String> { Ok(0) }
//! fn look_up(part: String) -> Task<Message> {
//!     dacapo_iced::outside::call("Stock", part, get_stock).map(Message::Stock)
//! }
//! ```

use std::any::Any;
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::time::Duration;

pub use dacapo_outside::{Closed, Sender, jiff};
use dacapo_outside::{Outside, Ticket};
use foldhash::HashMap;
use iced_program::futures::futures::SinkExt;
use iced_program::futures::futures::channel::mpsc;
use iced_runtime::{Task, task};
use pollster::block_on;
use serde::Serialize;
use serde::de::DeserializeOwned;

thread_local! {
    /// `None` in normal use. With a destructor, it would be gone once the application calls `exit`.
    static DOOR: RefCell<Option<ManuallyDrop<Door>>> = const { RefCell::new(None) };
}

struct Door {
    outside: Outside,
    waiting: HashMap<Ticket, Forward>,
    /// The logical time, in milliseconds.
    now: u64,
    calls_made: u64,
}

/// Passes a value on to its task. Says whether that is still there.
type Forward = Box<dyn Fn(Box<dyn Any>) -> bool>;

/// Asks the outside world a question. `work` makes the answer, on a thread.
///
/// Put into `question` all that a test should check, and make errors part of the answer.
pub fn call<Q, A>(name: &str, question: Q, work: impl FnOnce(Q) -> A + Send + 'static) -> Task<A>
where
    Q: Serialize + Send + 'static,
    A: Serialize + DeserializeOwned + Send + 'static,
{
    match watched() {
        Some(outside) => task_for(outside.call(name, question, work)),
        // It fails only if the task has been aborted.
        None => task::blocking(|mut answers| _ = answers.try_send(work(question))),
    }
}

/// Listens to a socket, a file watcher or a device, until the task is aborted.
///
/// `work` runs on a thread, and pushes the task's items to its [`Sender`].
pub fn stream<Q, T>(
    name: &str,
    question: Q,
    work: impl FnOnce(Q, Sender<T>) + Send + 'static,
) -> Task<T>
where
    Q: Serialize + Send + 'static,
    T: Serialize + DeserializeOwned + Send + 'static,
{
    if let Some(outside) = watched() {
        return task_for(outside.stream(name, question, work));
    }
    task::blocking(|mut items| {
        let outside = Outside::default();
        outside.stream("", question, work);
        loop {
            while let Some(arrival) = outside.receive() {
                outside.deliver(arrival);
                if let Some(delivery) = outside.take_delivery()
                    && let Ok(item) = delivery.value.downcast()
                    && block_on(items.send(*item)).is_err()
                {
                    return;
                }
            }
            block_on(outside.bell().rung());
        }
    })
}

/// The date and time, in the local zone. A replay has those of its capture.
pub fn date_time() -> jiff::ZonedDateTime {
    let now = DOOR.with_borrow(|door| door.as_ref().map_or(0, |door| door.now));
    let outside = watched().unwrap_or_default();
    outside.date_time(Duration::from_millis(now))
}

/// A random number, which a replay has again. For many, seed a generator with one.
pub fn random() -> u64 {
    watched().unwrap_or_default().random()
}

/// A new random UUID, which a replay has again.
pub fn new_id() -> String {
    watched().unwrap_or_default().new_id()
}

/// Says whether fields of this name hold a secret, in every question and answer.
///
/// Unmarked, a field is secret if its name ends with a word such as `password` or `token`.
pub fn mark_secret(field: &str, is_secret: bool) {
    let outside = watched().unwrap_or_default();
    outside.marks().set_secret(field, is_secret);
}

/// Keeps fields of this name out of the comparisons of one call or stream.
pub fn mark_uncompared(call: &str, field: &str) {
    let outside = watched().unwrap_or_default();
    outside.marks().set_uncompared(call, field);
}

fn watched() -> Option<Outside> {
    DOOR.with_borrow(|door| Some(door.as_ref()?.outside.clone()))
}

fn task_for<T: Send + 'static>(ticket: Ticket) -> Task<T> {
    let (sender, values) = mpsc::unbounded();
    let forward = move |value: Box<dyn Any>| {
        let value = value.downcast();
        value.is_ok_and(|value| sender.unbounded_send(*value).is_ok())
    };
    DOOR.with_borrow_mut(|door| {
        if let Some(door) = door {
            door.calls_made += 1;
            door.waiting.insert(ticket, Box::new(forward));
        }
    });
    Task::stream(values)
}

/// From now on, this thread's calls go through the door of a capture or a replay.
pub(crate) fn open(outside: Outside) {
    DOOR.set(Some(ManuallyDrop::new(Door {
        outside,
        waiting: HashMap::default(),
        now: 0,
        calls_made: 0,
    })));
}

/// How many calls and streams have gone through that door.
pub(crate) fn calls_made() -> u64 {
    DOOR.with_borrow(|door| door.as_ref().map_or(0, |door| door.calls_made))
}

/// Passes what has been delivered on to its tasks.
pub(crate) fn hand_out(now: u64) {
    DOOR.with_borrow_mut(|door| {
        let Some(door) = door else {
            return;
        };
        door.now = now;
        while let Some(delivery) = door.outside.take_delivery() {
            let ticket = delivery.ticket;
            let forward = door.waiting.get(&ticket);
            if !forward.is_some_and(|forward| forward(delivery.value)) {
                door.outside.cancel(ticket);
            }
            if !door.outside.is_open(ticket) {
                door.waiting.remove(&ticket);
            }
        }
    });
}
