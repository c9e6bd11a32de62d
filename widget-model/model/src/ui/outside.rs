//! What comes from outside the application: a server, a device, another program, the date, chance.
//!
//! It all goes through one [`Outside`]. Whether the real world or a record is behind that is the
//! affair of whoever runs the application.

use std::any::Any;
use std::cell::Cell;
use std::process::Command;
use std::rc::Rc;

use dacapo_outside::jiff::ZonedDateTime;
use dacapo_outside::jiff::tz::TimeZone;
use dacapo_outside::{Outside, ProgramError, ProgramOutput, Sender, Ticket};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Ui, Waiting};
use crate::handle::NodeId;

/// A recorded call or stream, for [`Ui::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call(Ticket);

impl<S: 'static> Ui<S> {
    /// Asks the outside world a question. `work` runs on a thread, then `handler` with its answer,
    /// unless the call is cancelled or `owner` is destroyed first.
    ///
    /// A capture stores the question and the answer. In a replay `work` does not run: the question
    /// is compared, and the stored answer arrives at its recorded place. So put into `question` all
    /// that a test should check, and make errors part of the answer.
    ///
    /// ```
    /// # use dacapo_model::{Handle, Ui, widgets::*};
    /// # fn stock_of(part: String) -> Result<u32, String> { Ok(0) }
    /// # fn build(ui: &mut Ui<()>, label: Handle<Label>) {
    /// ui.call(label, "Stock", "M6".to_owned(), stock_of, move |_, ui, answer| match answer {
    ///     Ok(count) => ui[label].set_text(format!("{count} in stock")),
    ///     Err(error) => ui[label].set_text(error),
    /// });
    /// # }
    /// ```
    #[track_caller]
    pub fn call<Q, A>(
        &mut self,
        owner: impl Into<NodeId>,
        name: &str,
        question: Q,
        work: impl FnOnce(Q) -> A + Send + 'static,
        handler: impl FnOnce(&mut S, &mut Self, A) + 'static,
    ) -> Call
    where
        Q: Serialize + Send + 'static,
        A: Serialize + DeserializeOwned + Send + 'static,
    {
        let ticket = self.outside.call(name, question, work);
        self.wait_for_answer(owner.into(), ticket, handler)
    }

    /// Listens to a socket, a file watcher or a device, until the stream is cancelled or `owner` is
    /// destroyed.
    ///
    /// `work` runs on a thread, and pushes items to its [`Sender`], or hands that to other threads.
    /// `handler` gets each. In a replay `work` does not run: `question` is compared, and each
    /// stored item arrives at its recorded place.
    #[track_caller]
    pub fn stream<Q, T>(
        &mut self,
        owner: impl Into<NodeId>,
        name: &str,
        question: Q,
        work: impl FnOnce(Q, Sender<T>) + Send + 'static,
        handler: impl Fn(&mut S, &mut Self, T) + 'static,
    ) -> Call
    where
        Q: Serialize + Send + 'static,
        T: Serialize + DeserializeOwned + Send + 'static,
    {
        let ticket = self.outside.stream(name, question, work);
        self.wait_for(owner.into(), ticket, handler)
    }

    /// Runs another program to its end, as a [call](Self::call). Its question is the command line,
    /// with the folder and the variables that `command` sets.
    #[track_caller]
    pub fn run_program(
        &mut self,
        owner: impl Into<NodeId>,
        name: &str,
        command: Command,
        handler: impl FnOnce(&mut S, &mut Self, Result<ProgramOutput, ProgramError>) + 'static,
    ) -> Call {
        let ticket = self.outside.run_program(name, command);
        self.wait_for_answer(owner.into(), ticket, handler)
    }

    /// Drops a call's answer, or closes a stream, if it is still open. A question that has been
    /// asked is sent all the same.
    pub fn cancel(&mut self, call: Call) {
        self.outside.cancel(call.0);
        self.waiting.remove(&call.0);
    }

    /// The date and time, in the local zone.
    ///
    /// At capture and replay it is the time at which the capture started, plus [`now`](Self::now).
    pub fn date_time(&self) -> ZonedDateTime {
        self.outside.date_time(self.now())
    }

    /// The local time zone. A replay has that of its capture.
    pub fn time_zone(&self) -> TimeZone {
        self.date_time().time_zone().clone()
    }

    /// A random number, which a replay has again. For many, seed a generator with one.
    pub fn random(&self) -> u64 {
        self.outside.random()
    }

    /// A new random UUID, which a replay has again.
    pub fn new_id(&self) -> String {
        self.outside.new_id()
    }

    /// The text on the clipboard, if there is any. A replay has that of its capture.
    pub fn clipboard(&self) -> Option<String> {
        self.outside.clipboard()
    }

    /// Puts text on the clipboard. A replay compares the text, and leaves the clipboard alone.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        self.outside.copy(text.into());
    }

    /// Says whether fields of this name hold a secret, in every question and answer.
    ///
    /// Unmarked, a field is secret if its name ends with a word such as `password` or `token`.
    pub fn mark_secret(&mut self, field: &str, is_secret: bool) {
        self.outside.marks().set_secret(field, is_secret);
    }

    /// Keeps fields of this name out of the comparisons of one call or stream: that of its question
    /// and, under `mkodt --live`, those of its answer or items.
    pub fn mark_uncompared(&mut self, call: &str, field: &str) {
        self.outside.marks().set_uncompared(call, field);
    }

    pub(crate) fn outside(&self) -> &Outside {
        &self.outside
    }

    /// Runs the handler of each answer and item that has been delivered, until idle.
    #[inline]
    pub(crate) fn handle_deliveries(&mut self, state: &mut S) {
        while let Some(delivery) = self.outside.take_delivery() {
            let Some(waiting) = self.waiting.get(&delivery.ticket) else {
                continue;
            };
            let handler = Rc::clone(&waiting.handler);
            if !self.outside.is_open(delivery.ticket) {
                self.waiting.remove(&delivery.ticket);
            }
            handler(state, self, delivery.value);
            self.settle(state);
        }
    }

    #[track_caller]
    fn wait_for_answer<A: 'static>(
        &mut self,
        owner: NodeId,
        ticket: Ticket,
        handler: impl FnOnce(&mut S, &mut Self, A) + 'static,
    ) -> Call {
        // What waits can be called many times, so this handler is taken from a cell.
        let handler = Cell::new(Some(handler));
        self.wait_for(owner, ticket, move |state, ui, answer| {
            if let Some(handler) = handler.take() {
                handler(state, ui, answer);
            }
        })
    }

    #[track_caller]
    fn wait_for<T: 'static>(
        &mut self,
        owner: NodeId,
        ticket: Ticket,
        handler: impl Fn(&mut S, &mut Self, T) + 'static,
    ) -> Call {
        self.tree.assert_present(owner);
        let handler = Rc::new(move |state: &mut S, ui: &mut Self, value: Box<dyn Any>| {
            if let Ok(value) = value.downcast() {
                handler(state, ui, *value);
            }
        });
        self.waiting.insert(ticket, Waiting { owner, handler });
        Call(ticket)
    }
}
