//! The way in for a person's input, the wall clock, jobs that finish, and the outside world.

mod exchanges;
mod gestures;

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use dacapo_format::answers::Moment;
use dacapo_format::{Datum, WriteError, events, stored_event};
use dacapo_outside::Outside;
use dacapo_protocol::{Failure, Outcome};
use dacapo_store::{PathError, say_error};
use dacapo_target::{Content, Input, NoPicture, Origin, Refusal, Target};
use serde::{Deserialize, Serialize};

pub use self::gestures::Begun;
use crate::capture::{Capture, unwritable};
use crate::entry::{access_for, verify_sessions_closed};
use crate::outside::Dispatcher;
use crate::stopwatch::Stopwatch;
use crate::stored_input::StoredInput;

/// How often running jobs are looked in on, and their progress drawn.
const JOB_POLL: Duration = Duration::from_millis(30);

/// An entry that the person adds to a capture, beside their input.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub enum Addition<N> {
    Note(String),
    PropertyCheck {
        node: N,
        name: String,
        value: String,
    },
    PictureCheck {
        node: N,
        /// The share of the pixels that may differ, in per cent.
        tolerance: f64,
        masked: Vec<N>,
    },
}

/// What the person who captures should be shown.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    /// An entry has been recorded.
    Recorded {
        /// The entry, in plain words.
        words: String,
        /// How many there are.
        count: u64,
    },
    /// Something is amiss, and the capture goes on.
    Warning(String),
    /// Old steps will follow the new ones, so the person must say when those are complete.
    AwaitsDone,
}

/// Why an input or an addition was not taken, in words for the person who made it.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum Rejection {
    #[error("Expected {}; found {}", .0.expected, .0.found)]
    Refused(Refusal),
    #[error(transparent)]
    Path(#[from] PathError),
    #[error(transparent)]
    Picture(#[from] NoPicture),
    #[error("{0}")]
    NotJournalled(String),
}

/// An application that a person is using.
pub struct Live<T> {
    target: T,
    stopwatch: Stopwatch,
    capture: Option<Capture>,
    dispatcher: Dispatcher,
    /// What has ended the capture early.
    failure: Option<Failure>,
    /// Whether the person has said that the new steps are complete.
    is_done: bool,
    warnings: Vec<String>,
    news: Vec<News>,
}

impl<T: Target> Live<T> {
    /// With a capture, all that the person does is written to it.
    pub fn new(target: T, capture: Option<Capture>) -> Self {
        Self::resume(target, capture, Dispatcher::default())
    }

    /// The same, after a replay that has left its calls with `dispatcher`.
    pub fn resume(target: T, capture: Option<Capture>, dispatcher: Dispatcher) -> Self {
        let mut live = Self {
            stopwatch: Stopwatch::starting_at(target.now()),
            target,
            capture,
            dispatcher,
            failure: None,
            is_done: false,
            warnings: Vec::new(),
            news: Vec::new(),
        };
        if live.awaits_done() {
            live.news.push(News::AwaitsDone);
        }
        if let Some(warning) = live.capture.as_ref().and_then(Capture::opening_warning) {
            live.warn(warning);
        }
        for warning in live.dispatcher.take_warnings() {
            live.warn(warning);
        }
        live.settle();
        live.send_requests(&Moment::Start);
        live.heed_faults();
        live
    }

    /// The application.
    pub fn target(&self) -> &T {
        &self.target
    }

    /// Whether what the person does is recorded.
    pub fn is_capture(&self) -> bool {
        self.capture.is_some()
    }

    /// Whether the application has ended, or the capture is done or has failed.
    pub fn is_over(&self) -> bool {
        self.is_done || self.failure.is_some() || self.target.has_ended()
    }

    fn awaits_done(&self) -> bool {
        self.capture.as_ref().is_some_and(Capture::is_of_middle)
    }

    /// Ends a capture of new steps for the middle of a record. Any other ends with its application.
    pub fn done(&mut self) {
        self.is_done = self.awaits_done();
    }

    /// What has happened in the capture since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        mem::take(&mut self.news)
    }

    /// Takes what the person did. An input for a node that is out of their reach by now is dropped.
    pub fn input(&mut self, node: T::Node, input: Input) -> Result<(), Rejection> {
        if self.is_over() {
            return Ok(());
        }
        self.catch_up();
        // A timer may have closed, disabled or blocked the node since it was drawn.
        if self.is_over() || !self.target.contains(node) {
            return Ok(());
        }
        let is_in_reach =
            self.target.status(node).is_usable() && self.target.obstacle(node).is_none();
        if is_in_reach || self.target.origin(input.event()) == Origin::WindowSystem {
            self.deliver(node, input)?;
        }
        Ok(())
    }

    /// How long it may be until the next [`tick`](Self::tick). `None` if only input can matter, or
    /// the [bell](Outside::bell).
    pub fn time_to_next_tick(&self) -> Option<Duration> {
        if self.dispatcher.has_due() {
            return Some(Duration::ZERO);
        }
        let now = self.stopwatch.now();
        let next_timer = self.target.next_timer();
        let to_timer = next_timer.map(|due| Duration::from_millis(due.saturating_sub(now)));
        if self.target.jobs().is_empty() {
            return to_timer;
        }
        Some(to_timer.map_or(JOB_POLL, |to_timer| to_timer.min(JOB_POLL)))
    }

    /// Stops the clock until the next [`tick`](Self::tick), so that a pause is not in the record.
    pub fn pause(&mut self) {
        self.stopwatch.stop();
    }

    /// Fires the timers that are due, completes one job that has finished computing, and delivers
    /// what has come from outside.
    pub fn tick(&mut self) {
        self.stopwatch.resume();
        if self.is_over() {
            return;
        }
        self.catch_up();
        if self.is_over() {
            return;
        }
        let mut jobs = self.target.jobs().into_iter();
        if let Some(job) = jobs.find(|job| !self.target.is_computing(*job))
            && let Err(rejection) = self.deliver(job, Input::job_done())
        {
            self.warn(rejection.to_string());
        }
        self.receive();
    }

    /// Adds a note or a checkpoint to the capture. One that cannot be added gives a warning.
    pub fn add(&mut self, addition: Addition<T::Node>) {
        if let Err(rejection) = self.try_to_add(addition) {
            self.warn(rejection.to_string());
        }
    }

    /// A node's properties, with the values that a checkpoint would record.
    pub fn checkable_properties(&self, node: T::Node) -> Vec<(String, String)> {
        let Some(capture) = &self.capture else {
            return Vec::new();
        };
        let mask = |text| capture.scenario.mask(text);
        let mut properties = Vec::new();
        for name in self.target.properties(node) {
            if let Some(value) = self.target.property_with_digest(node, &name, &mask) {
                properties.push((name, mask(value)));
            }
        }
        properties
    }

    /// The only folders that a capture takes such a path in, each with its caption. Empty in normal
    /// use.
    pub fn authorised_folders(&self, content: Content) -> Vec<(String, PathBuf)> {
        let Some(capture) = &self.capture else {
            return Vec::new();
        };
        let folders = capture.scenario.folders.places(access_for(content));
        folders
            .map(|(variable, folder)| (caption_of(variable).to_owned(), folder.to_owned()))
            .collect()
    }

    /// Ends the capture, if there is one.
    ///
    /// `interruption` is what cut it short, if anything did: a panic, or the loss of the display.
    pub fn conclude(mut self, interruption: Option<Failure>) -> Outcome {
        // A handler that panicked may have read something that its journal needs.
        let unsent = self.target.outside().map(Outside::take_requests);
        let moment = self.present_step();
        for request in unsent.iter().flatten() {
            self.journal_request(request, &moment);
        }
        let put_back = self.capture.as_mut().map(Capture::put_back_inputs);
        for warning in put_back.into_iter().flatten() {
            self.warn(warning);
        }
        let mut outcome = Outcome {
            warnings: self.warnings,
            ..Outcome::default()
        };
        let failure = interruption.or(self.failure);
        let Some(capture) = self.capture else {
            outcome.failure = failure;
            return outcome;
        };
        outcome.interactions = capture.count();
        // In the middle of a record, the steps that close the sessions are still to come.
        let sessions = if capture.is_of_middle() {
            Ok(())
        } else {
            verify_sessions_closed(&self.target)
        };
        if let Some(failure) = failure.or(sessions.err()) {
            outcome.failure = Some(capture.explain(&self.target, failure));
            return outcome;
        }
        match capture.seal(&mut self.target) {
            Ok(sealed) => {
                outcome.interactions = sealed.count;
                outcome.remarks.extend(sealed.remark);
                for warning in sealed.warnings {
                    say_error!("dacapo: warning: {warning}");
                    outcome.warnings.push(warning);
                }
            }
            Err(failure) => outcome.failure = Some(failure),
        }
        outcome
    }

    /// Moves the logical clock to the present.
    fn catch_up(&mut self) {
        let now = self.stopwatch.now();
        // Timers that are due are journalled first, as they may crash.
        if self.target.next_timer().is_some_and(|due| due <= now) {
            let root = self.target.root();
            if self.journal(root, events::CLOCK, now, Vec::new()).is_err() {
                return;
            }
        }
        self.target.advance(now);
        self.settle();
        self.send_requests(&Moment::Timer);
        self.heed_faults();
    }

    /// The same as [`input`](Self::input), at the time of the last tick and with no question of reach.
    pub fn deliver(&mut self, node: T::Node, mut input: Input) -> Result<(), Rejection> {
        let mut warning = None;
        if let Some(capture) = &mut self.capture {
            let name = self.target.describe(node).name;
            let content = self.target.content(node);
            let stored = StoredInput::new(name, content, &input, &mut capture.scenario)?;
            let now = self.target.now();
            self.journal(node, &stored_event(input.event()), now, stored.data)?;
            input = stored.delivered;
            warning = stored.warning;
        }
        let delivered = self.target.deliver(node, &input);
        if let Some(warning) = warning {
            self.warn(warning);
        }
        if let Err(refusal) = delivered {
            self.retract();
            return Err(Rejection::Refused(refusal));
        }
        self.end_step();
        Ok(())
    }

    /// Lets the application become idle, and keeps the entry that was journalled last.
    pub fn end_step(&mut self) {
        self.settle();
        self.send_requests(&self.present_step());
        self.confirm();
        self.heed_faults();
    }

    fn settle(&mut self) {
        self.target.settle();
        if let Some(capture) = &mut self.capture {
            capture.learn_passwords(&mut self.target);
        }
    }

    fn try_to_add(&mut self, addition: Addition<T::Node>) -> Result<(), Rejection> {
        let Some(capture) = &mut self.capture else {
            return Ok(());
        };
        let now = self.target.now();
        match addition {
            Addition::Note(text) => {
                let data = vec![capture.scenario.mask(text).as_str().into()];
                self.journal(self.target.root(), events::NOTE, now, data)?;
            }
            Addition::PropertyCheck { node, name, value } => {
                let data = vec![name.as_str().into(), value.as_str().into()];
                self.journal(node, events::CHECK_PROPERTY, now, data)?;
            }
            Addition::PictureCheck {
                node,
                tolerance,
                masked,
            } => {
                let data = capture.take_picture(&self.target, node, tolerance, &masked)?;
                self.journal(node, events::CHECK_PICTURE, now, data)?;
            }
        }
        self.confirm();
        Ok(())
    }

    fn journal(
        &mut self,
        node: T::Node,
        event: &str,
        time: u64,
        data: Vec<Datum>,
    ) -> Result<(), Rejection> {
        let Some(capture) = &mut self.capture else {
            return Ok(());
        };
        let Err(error) = capture.write(&self.target, node, event, time, data) else {
            return Ok(());
        };
        let rejection = Rejection::NotJournalled(error.to_string());
        // An entry that is past a limit is only left out, but a fault of the disk ends the capture.
        if matches!(error, WriteError::Io(_)) {
            self.failure = Some(unwritable(error));
        }
        Err(rejection)
    }

    fn confirm(&mut self) {
        if let Some(capture) = &mut self.capture {
            let words = capture.confirm(&mut self.target);
            let count = capture.count();
            self.news.push(News::Recorded { words, count });
        }
    }

    fn retract(&mut self) {
        if let Some(capture) = &mut self.capture
            && let Err(error) = capture.retract()
        {
            self.failure = Some(unwritable(error));
        }
    }

    /// In normal use every fault is a warning.
    fn heed_faults(&mut self) {
        for fault in self.target.take_faults() {
            if self.capture.is_some() && fault.ends_capture {
                let failure = Failure::new(fault.code, fault.cause, fault.advice);
                self.failure.get_or_insert(failure);
            } else {
                self.warn(fault.cause);
            }
        }
    }

    /// Tells the person that something is amiss. The capture goes on.
    pub fn warn(&mut self, warning: String) {
        say_error!("dacapo: warning: {warning}");
        if self.capture.is_some() {
            self.news.push(News::Warning(warning.clone()));
            self.warnings.push(warning);
        }
    }
}

/// What a file chooser calls the folder that this variable names.
fn caption_of(variable: &str) -> &str {
    match variable {
        "ADL_ODT_IN" => "InputData",
        "ADL_ODT_OUT" => "Output",
        "ADL_ODT_TMP" => "Temporary",
        other => other,
    }
}
