//! The application's tasks and subscriptions, and what they have brought that it has not yet seen.
//!
//! They are all polled on the application's own thread. A thread may finish sooner in one run than
//! in the next, so each message is held back until it is asked for: in a capture at once, and in a
//! replay at its recorded step.

use std::collections::VecDeque;
use std::hash::Hasher as _;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, ThreadId};

use foldhash::HashMap;
use iced_program::futures::BoxStream;
use iced_program::futures::futures::StreamExt;
use iced_program::futures::futures::channel::mpsc;
use iced_program::futures::subscription::{self, Hasher, Recipe};
use iced_runtime::{Action, Task, task, window};

use super::watchdog;
use crate::message::Message;

/// The tasks of a batch run side by side, so the recorded message may be behind so many others.
const MOST_HELD_OF_BATCH: usize = 1024;
/// A future that only ever yields is polled so often, and then left until the next time.
const MOST_POLLS: usize = 4096;
/// What a subscription's name starts with. A task's starts with the message that started it.
const SUBSCRIPTION: &str = "subscription";
const EXIT: &str = "(exit)";
const OPEN: &str = "(open a window)";
const CLOSE: &str = "(close a window)";

/// What a record says of a message that came asynchronously.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Receipt {
    pub(crate) variant: String,
    /// The task or subscription that it came from, as in `Download#2`.
    pub(crate) source: String,
    /// Only for one from a batch.
    pub(crate) digest: Option<u16>,
}

impl Receipt {
    /// What it does, in words, if it is a request to iced and no message.
    pub(crate) fn deed(&self) -> Option<&'static str> {
        match &*self.variant {
            EXIT => Some("quit"),
            OPEN => Some("opened a window"),
            CLOSE => Some("closed a window"),
            _ => None,
        }
    }
}

/// A message that is no longer held.
pub(super) struct Taken {
    pub(super) action: Action<Message>,
    /// Its own, which may differ from the recorded one.
    pub(super) receipt: Receipt,
}

/// How like the recorded message a held one must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Likeness {
    Same,
    /// The application may have changed, or the message may hold a time.
    SameVariant,
}

#[derive(Default)]
pub(super) struct Sources {
    /// Oldest first.
    all: Vec<Source>,
    /// How many have had each name.
    counts: HashMap<String, u32>,
}

struct Source {
    name: String,
    /// `None` once it has ended.
    stream: Option<BoxStream<Action<Message>>>,
    subscription: Option<u64>,
    /// A subscription that listens to events is a part of the input that it hears, and no step.
    events: Option<mpsc::UnboundedSender<subscription::Event>>,
    is_batch: bool,
    /// Whether all that it now brings follows directly from the present step.
    is_fresh: bool,
    /// Whether it has waited for another thread, so that the logical clock does not time it.
    has_used_thread: bool,
    /// Whether a hand-written step has waited for it in vain.
    is_slow: bool,
    woken: Arc<Woken>,
    held: VecDeque<Held>,
}

struct Held {
    action: Action<Message>,
    /// `None` for an action that needs no step, and only waits its turn.
    variant: Option<String>,
    digest: Option<u16>,
    since: u64,
    is_immediate: bool,
}

struct Woken {
    is_due: AtomicBool,
    /// Whether a thread other than the application's has done it.
    is_by_other_thread: AtomicBool,
    own_thread: ThreadId,
}

impl Woken {
    fn new() -> Self {
        Self {
            is_due: AtomicBool::new(true),
            is_by_other_thread: AtomicBool::new(false),
            own_thread: thread::current().id(),
        }
    }
}

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        if thread::current().id() != self.own_thread {
            self.is_by_other_thread.store(true, Ordering::Release);
        }
        self.is_due.store(true, Ordering::Release);
    }
}

impl Sources {
    /// `cause` names the message that started it.
    pub(super) fn spawn(&mut self, task: Task<Message>, cause: &str) {
        let is_batch = task.units() > 1;
        if let Some(stream) = task::into_stream(task) {
            self.add(cause, stream).is_batch = is_batch;
        }
    }

    /// Starts the subscriptions that are new, and drops those that are gone with all they hold.
    pub(super) fn subscribe(&mut self, recipes: Vec<Box<dyn Recipe<Output = Message>>>) {
        let mut alive = Vec::new();
        for recipe in recipes {
            let mut hasher = Hasher::default();
            recipe.hash(&mut hasher);
            let id = hasher.finish();
            alive.push(id);
            if self.all.iter().any(|it| it.subscription == Some(id)) {
                continue;
            }
            let (sender, events) = mpsc::unbounded();
            let stream = recipe.stream(events.boxed()).map(Action::Output);
            let is_listener = !sender.is_closed();
            let stem = if is_listener {
                "listener"
            } else {
                SUBSCRIPTION
            };
            let source = self.add(stem, stream.boxed());
            source.subscription = Some(id);
            source.events = is_listener.then_some(sender);
        }
        self.all
            .retain(|it| it.subscription.is_none_or(|id| alive.contains(&id)));
    }

    fn add(&mut self, stem: &str, stream: BoxStream<Action<Message>>) -> &mut Source {
        let count = self.counts.entry(stem.to_owned()).or_default();
        *count += 1;
        self.all.push_mut(Source {
            name: format!("{stem}#{count}"),
            stream: Some(stream),
            subscription: None,
            events: None,
            is_batch: false,
            is_fresh: true,
            has_used_thread: false,
            is_slow: false,
            woken: Arc::new(Woken::new()),
            held: VecDeque::new(),
        })
    }

    /// Tells the listeners of an event, and gives their messages.
    pub(super) fn broadcast(&mut self, event: &subscription::Event, now: u64) -> Vec<Message> {
        let mut messages = Vec::new();
        for source in &mut self.all {
            let Some(events) = &source.events else {
                continue;
            };
            // It fails only if the listener has ended.
            let _ = events.unbounded_send(event.clone());
            source.poll(now);
            for held in source.held.drain(..) {
                if let Action::Output(message) = held.action {
                    messages.push(message);
                }
            }
        }
        messages
    }

    /// Polls what has been woken. Gives the actions that need no step.
    pub(super) fn poll(&mut self, now: u64) -> Vec<Action<Message>> {
        let mut actions = Vec::new();
        for source in self.all.iter_mut().filter(|it| it.events.is_none()) {
            source.poll(now);
            while let Some(held) = source.held.pop_front_if(|it| it.variant.is_none()) {
                actions.push(held.action);
            }
        }
        self.all
            .retain(|it| it.subscription.is_some() || it.is_alive());
        actions
    }

    /// From here on, what comes is not the present step's doing.
    pub(super) fn end_step(&mut self) {
        for source in &mut self.all {
            source.is_fresh = false;
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether any message could still come, but for the listeners'.
    pub(super) fn may_bring_more(&self) -> bool {
        let mut sources = self.all.iter();
        sources.any(|it| it.events.is_none() && it.stream.is_some())
    }

    /// Whether a task is at work that is not known to be slow, and has brought nothing yet.
    pub(super) fn has_prompt_task(&self) -> bool {
        let mut tasks = self.all.iter().filter(|it| it.subscription.is_none());
        tasks.any(|it| it.stream.is_some() && it.held.is_empty() && !it.is_slow)
    }

    /// Notes that the tasks so far are not worth waiting for at each step.
    pub(super) fn give_up_on_tasks(&mut self) {
        for source in &mut self.all {
            source.is_slow = true;
        }
    }

    /// Whether one is running that has this name, but for its number.
    pub(super) fn has_one_like(&self, name: &str) -> bool {
        let mut running = self.all.iter().filter(|it| it.stream.is_some());
        running.any(|it| it.name.split('#').next() == name.split('#').next())
    }

    /// The names of the tasks that have not ended.
    pub(super) fn running_tasks(&self) -> impl Iterator<Item = &str> {
        let tasks = self.all.iter().filter(|it| it.subscription.is_none());
        tasks.filter(|it| it.stream.is_some()).map(|it| &*it.name)
    }

    /// The next message of each source that holds one, the longest held first.
    pub(super) fn ready(&self) -> Vec<Ready> {
        let next = |source: &Source| source.ready(source.held.front()?);
        let mut ready: Vec<Ready> = self.all.iter().filter_map(next).collect();
        ready.sort_by_key(|it| it.since);
        ready
    }

    /// Every message that is held.
    pub(super) fn held(&self) -> impl Iterator<Item = Ready> {
        let sources = self.all.iter();
        sources.flat_map(|source| source.held.iter().filter_map(|held| source.ready(held)))
    }

    /// Takes out the message that a record speaks of, if it is held.
    pub(super) fn take(&mut self, wanted: &Receipt, likeness: Likeness) -> Option<Taken> {
        let own = self.all.iter().position(|it| it.name == wanted.source);
        if let Some(own) = own {
            let source = &mut self.all[own];
            if let Some(taken) = source.take(&wanted.variant, wanted.digest) {
                return Some(taken);
            }
            let may_still_come = source.stream.is_some() && source.has_room();
            if may_still_come && likeness == Likeness::Same {
                return None;
            }
        }
        let mut order = own.into_iter().chain(0..self.all.len());
        order.find_map(|index| self.all[index].take(&wanted.variant, None))
    }
}

/// A message that could be delivered now.
pub(crate) struct Ready {
    pub(crate) receipt: Receipt,
    /// The logical time at which it came.
    pub(crate) since: u64,
    /// Whether it came within the step that caused it, as that of `Task::done` does.
    pub(crate) is_immediate: bool,
    pub(crate) sender: Sender,
}

/// What has brought a message.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sender {
    /// One that has only followed the logical clock, and so takes as long in every run.
    Task,
    /// One that has waited for another thread, which may take any time.
    ThreadedTask,
    Subscription,
}

impl Source {
    fn ready(&self, held: &Held) -> Option<Ready> {
        let receipt = Receipt {
            variant: held.variant.clone()?,
            source: self.name.clone(),
            digest: held.digest,
        };
        let sender = match self.subscription {
            Some(_) => Sender::Subscription,
            None if self.has_used_thread => Sender::ThreadedTask,
            None => Sender::Task,
        };
        Some(Ready {
            receipt,
            since: held.since,
            is_immediate: held.is_immediate,
            sender,
        })
    }

    fn is_alive(&self) -> bool {
        self.stream.is_some() || !self.held.is_empty()
    }

    /// Any other source is not polled past a message, so that it runs in step with the record.
    fn has_room(&self) -> bool {
        if self.is_batch || self.events.is_some() {
            return self.held.len() < MOST_HELD_OF_BATCH;
        }
        self.held.iter().all(|it| it.variant.is_none())
    }

    fn poll(&mut self, now: u64) {
        for _ in 0..MOST_POLLS {
            if !self.has_room() || !self.woken.is_due.swap(false, Ordering::AcqRel) {
                return;
            }
            // It is by chance if a thread finishes within the step that started it.
            if self.woken.is_by_other_thread.swap(false, Ordering::AcqRel) {
                self.is_fresh = false;
                self.has_used_thread = true;
            }
            let Some(stream) = &mut self.stream else {
                return;
            };
            let waker = Waker::from(self.woken.clone());
            let mut context = Context::from_waker(&waker);
            match watchdog::watching(|| stream.poll_next_unpin(&mut context)) {
                Poll::Pending => {}
                Poll::Ready(None) => self.stream = None,
                Poll::Ready(Some(action)) => {
                    waker.wake();
                    self.hold(action, now);
                }
            }
        }
    }

    fn hold(&mut self, action: Action<Message>, now: u64) {
        let variant = match &action {
            Action::Output(_) if self.events.is_some() => None,
            Action::Output(message) => Some(message.variant()),
            // These may follow work on a thread too, and the next step depends on them.
            Action::Exit => Some(EXIT.to_owned()),
            Action::Window(window::Action::Open(..)) => Some(OPEN.to_owned()),
            Action::Window(window::Action::Close(_)) => Some(CLOSE.to_owned()),
            _ => None,
        };
        let digest = match &action {
            Action::Output(message) if self.is_batch => Some(message.digest()),
            _ => None,
        };
        self.held.push_back(Held {
            action,
            variant,
            digest,
            since: now,
            is_immediate: self.is_fresh,
        });
    }

    fn take(&mut self, variant: &str, digest: Option<u16>) -> Option<Taken> {
        let position = self.held.iter().position(|held| {
            held.variant.as_deref() == Some(variant) && (digest.is_none() || held.digest == digest)
        })?;
        self.is_fresh = true;
        let held = self.held.remove(position)?;
        Some(Taken {
            receipt: self.ready(&held)?.receipt,
            action: held.action,
        })
    }
}

#[cfg(test)]
mod tests {
    use iced_program::futures::futures::channel::oneshot;

    use super::*;

    #[test]
    fn a_thread_that_answers_within_the_step_does_not_make_its_message_immediate() {
        for is_on_thread in [false, true] {
            let (sender, receiver) = oneshot::channel::<()>();
            let mut sources = Sources::default();
            sources.spawn(Task::perform(receiver, Message::new), "Save");
            sources.poll(0);
            let answer = move || sender.send(()).unwrap();
            if is_on_thread {
                thread::spawn(answer).join().unwrap();
            } else {
                answer();
            }
            sources.poll(0);
            assert_eq!(sources.ready()[0].is_immediate, !is_on_thread);
        }
    }
}
