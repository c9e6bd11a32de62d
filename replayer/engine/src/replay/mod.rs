//! One replay, from its first interaction to its last.

mod conclusion;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{mem, thread};

use dacapo_format::{EntryKind, effect_lines, start_up_lines};
use dacapo_protocol::{Failure, Request, Route, codes};
use dacapo_recorder::{Head, verify_sessions_closed};
use dacapo_store::Scenario;
use dacapo_target::Target;

use crate::context::Context;
use crate::delivery::Delivery;
use crate::gestures::{GestureStatus, Gestures, NoGestures};
use crate::hand_written::Waiting;
use crate::handover::Handover;
use crate::jobs::{self, retry_after_jobs};
use crate::observer::Observer;
use crate::outside::Playback;
use crate::parts::is_part;
use crate::reach::Strictness;
use crate::record::Record;
use crate::{checkpoints, direct, lapses, observers, verify};

/// How often a job or a real gesture is looked in on.
const POLL: Duration = Duration::from_millis(20);

/// A replay that is under way.
///
/// [`run`](Self::run) it with no display, or [`tick`](Self::tick) it from a window's event loop.
pub struct Replay<T: Target, G = NoGestures> {
    context: Context<T>,
    record: Record,
    request: Request,
    playback: Playback,
    observers: Vec<Box<dyn Observer<T>>>,
    /// Whether any of them needs the effects of each step.
    watches_effects: bool,
    /// The state at start-up, if effects are watched.
    start_up: Vec<String>,
    /// `None` on the direct route.
    gestures: Option<G>,
    state: State<T::Node>,
    /// When to go on. It is only in the future if the replay is paced, or waits.
    due: Instant,
    /// The number of the present step, for a thread that still runs when a handler hangs.
    progress: Arc<AtomicU64>,
}

enum State<N> {
    BetweenSteps,
    /// An input waits for its job to finish computing, or for its real gesture to arrive.
    Waiting(Box<Delivery<N>>),
    /// A hand-written step did not fit, and a moment has passed since.
    Retrying,
    Passed,
    Failed(Failure),
}

/// Whether a step may keep the thread until a job has finished. On screen it may not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blocking {
    Allowed,
    Forbidden,
}

impl<T: Target, G: Gestures<T>> Replay<T, G> {
    /// `progress` counts the interactions that have been started.
    pub fn new(
        target: T,
        scenario: Scenario,
        mut record: Record,
        request: Request,
        progress: Arc<AtomicU64>,
    ) -> Self {
        let mut replay = Self {
            playback: Playback::new(&target, mem::take(&mut record.answers), &request),
            context: Context::new(target, scenario),
            record,
            request,
            observers: Vec::new(),
            watches_effects: false,
            start_up: Vec::new(),
            gestures: None,
            state: State::BetweenSteps,
            due: Instant::now(),
            progress,
        };
        if let Err(failure) = replay.start() {
            replay.state = State::Failed(failure);
        }
        replay
    }

    fn start(&mut self) -> Result<(), Failure> {
        direct::settle(&mut self.context.target)?;
        self.context.learn_passwords();
        self.playback.start(&mut self.context, &self.record)?;
        // A message that has come by now may have filled in another.
        self.context.learn_passwords();
        for observer in observers::for_request(&self.request, &self.record, &mut self.context)? {
            self.observe(observer);
        }
        if self.request.route != Route::Direct {
            self.gestures = Some(G::start(self.request.route)?);
        }
        Ok(())
    }

    /// Adds an observer, after those that the request asks for.
    pub fn observe(&mut self, mut observer: Box<dyn Observer<T>>) {
        if observer.needs_effects() && !self.watches_effects {
            self.watches_effects = true;
            let scenario = &self.context.scenario;
            let mask = |text| scenario.mask(text);
            self.start_up = start_up_lines(self.context.target.take_effects(&mask));
        }
        observer.started(&mut self.context, &self.start_up);
        self.observers.push(observer);
    }

    /// The application.
    pub fn target(&self) -> &T {
        &self.context.target
    }

    /// The gestures, unless the route is the direct one.
    pub fn gestures(&self) -> Option<&G> {
        self.gestures.as_ref()
    }

    /// The same, to tell them what real windows have seen.
    pub fn gestures_mut(&mut self) -> Option<&mut G> {
        self.gestures.as_mut()
    }

    /// Replays to the end.
    pub fn run(&mut self) {
        while !self.is_over() {
            // The clock is only read if there is something to wait for, as that costs more than a
            // step.
            if !self.request.pace.is_zero() {
                thread::sleep(self.due.saturating_duration_since(Instant::now()));
            }
            self.go_on(Blocking::Allowed);
        }
    }

    /// How long it is until the next [`tick`](Self::tick) is due. `None` once the replay is over.
    pub fn time_to_next_tick(&self) -> Option<Duration> {
        if self.is_over() {
            return None;
        }
        Some(self.due.saturating_duration_since(Instant::now()))
    }

    /// Makes one step if that is due, and never waits.
    pub fn tick(&mut self) {
        if self.time_to_next_tick() == Some(Duration::ZERO) {
            self.go_on(Blocking::Forbidden);
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.state, State::Passed | State::Failed(_))
    }

    fn go_on(&mut self, blocking: Blocking) {
        let next = match mem::replace(&mut self.state, State::BetweenSteps) {
            State::BetweenSteps => self.step(blocking),
            State::Waiting(delivery) => self.deliver(*delivery, blocking),
            State::Retrying => self.perform(blocking),
            over => Ok(over),
        };
        self.state = next.unwrap_or_else(State::Failed);
    }

    /// The body of the loop: one entry of the record.
    fn step(&mut self, blocking: Blocking) -> Result<State<T::Node>, Failure> {
        // New steps may go before the first.
        if self.record.stop == Some(0) {
            return Ok(State::Passed);
        }
        if !self.record.read_next(|| self.context.target.now())? {
            return self.reach_end();
        }
        if self.context.outcome.started == 0 {
            // The windows that the application opens with. A crash here is no step's fault.
            self.draw();
        }
        let kind = self.record.current().kind();
        self.start_step(kind)?;
        if self.record.current().is_hand_written() {
            self.waiting().start_step()?;
        }
        self.perform(blocking)
    }

    /// Does what the present entry says, unless it must wait.
    fn perform(&mut self, blocking: Blocking) -> Result<State<T::Node>, Failure> {
        match self.attempt() {
            Ok(Some(delivery)) => self.deliver(delivery, blocking),
            Ok(None) => self.end_step(),
            Err(failure) => self.retry(failure),
        }
    }

    fn retry(&mut self, failure: Failure) -> Result<State<T::Node>, Failure> {
        self.waiting().outwait(failure)?;
        Ok(State::Retrying)
    }

    fn waiting(&mut self) -> Waiting<'_, T> {
        Waiting {
            context: &mut self.context,
            playback: &mut self.playback,
            record: &self.record,
        }
    }

    /// Gives the delivery of an input. Any other entry it deals with itself.
    fn attempt(&mut self) -> Result<Option<Delivery<T::Node>>, Failure> {
        let context = &mut self.context;
        let record = &self.record;
        let entry = record.current();
        match entry.kind() {
            EntryKind::Arrival => self.playback.arrive(entry, context)?,
            EntryKind::Input if self.playback.replaces_job(entry) => {
                self.playback.arrive(entry, context)?;
            }
            EntryKind::Input => {
                let strictness = Strictness::of(&self.request);
                let delivery = retry_after_jobs(context, record, |context| {
                    Delivery::prepare(context, entry, self.gestures.as_mut(), strictness)
                })?;
                return Ok(Some(delivery));
            }
            EntryKind::CheckProperty => retry_after_jobs(context, record, |context| {
                checkpoints::verify_property(context, entry)
            })?,
            EntryKind::CheckPicture => retry_after_jobs(context, record, |context| {
                let drawn = checkpoints::draw(context, entry)?;
                drawn.warn(&mut context.outcome.warnings);
                let mut observers = self.observers.iter_mut();
                observers.try_for_each(|observer| observer.picture_drawn(context, &drawn))
            })?,
            EntryKind::Note => {
                context.last_note = entry.arguments().first().map(|it| it.to_string())
            }
            // Moving the clock, as every entry does, was all that it is for.
            EntryKind::Clock => {}
            // A record gives a part's steps in its place, unless it has changed since it was opened.
            EntryKind::Include => {
                let cause = "the record was changed during its replay";
                return Err(Failure::new(codes::RECORD, cause, "Run it again."));
            }
        }
        Ok(None)
    }

    /// Counts the step, and brings the clock to its time.
    fn start_step(&mut self, kind: EntryKind) -> Result<(), Failure> {
        let context = &mut self.context;
        let entry = self.record.current();
        context.outcome.started += 1;
        self.progress
            .store(context.outcome.started, Ordering::Relaxed);
        if !self.request.pace.is_zero() {
            self.due = Instant::now() + self.request.pace;
        }
        for observer in &mut self.observers {
            observer.step_started(context, entry)?;
        }

        let had_ended = context.target.has_ended();
        if let Some(time) = entry.time {
            direct::advance(&mut context.target, time)?;
            self.playback.end_timers(context, &self.record)?;
        }
        for observer in &mut self.observers {
            observer.clock_advanced(&context.target);
        }
        // A timer may end the application, but only where the record has an entry for that alone.
        if had_ended || (context.target.has_ended() && kind != EntryKind::Clock) {
            return Err(verify::ended_early(&self.record, context.outcome.started));
        }
        Ok(())
    }

    /// Delivers an input and ends its step, unless it must wait.
    fn deliver(
        &mut self,
        delivery: Delivery<T::Node>,
        blocking: Blocking,
    ) -> Result<State<T::Node>, Failure> {
        let target = &mut self.context.target;
        let is_ready = match &mut self.gestures {
            Some(gestures) if delivery.gesture == GestureStatus::Sent => {
                gestures.has_arrived(target)?
            }
            _ => blocking == Blocking::Allowed || !target.is_computing(delivery.node),
        };
        if !is_ready {
            self.due = self.due.max(Instant::now() + POLL);
            return Ok(State::Waiting(Box::new(delivery)));
        }
        for observer in &mut self.observers {
            observer.delivering(target, delivery.node, &delivery.input);
        }
        let delivered = retry_after_jobs(&mut self.context, &self.record, |context| {
            delivery.deliver(&mut context.target)
        });
        if let Err(failure) = delivered {
            return self.retry(failure);
        }
        lapses::note_miss(&mut self.context, &self.record.current().id);
        self.end_step()
    }

    fn end_step(&mut self) -> Result<State<T::Node>, Failure> {
        let caught_up = self.waiting().catch_up();
        self.context.learn_passwords();
        let asked =
            caught_up.and_then(|()| self.playback.end_step(&mut self.context, &self.record));
        let effects = self.take_effect_lines();
        let context = &mut self.context;
        let entry = self.record.current();
        let mut observers = self.observers.iter_mut();
        let observed = observers.try_for_each(|it| it.step_ended(context, entry, &effects));
        // A fault or a wrong question is reported before a difference in the effects, which it has
        // likely caused.
        direct::verify_no_fault(&mut context.target)?;
        asked?;
        observed?;
        self.draw();

        let outcome = &mut self.context.outcome;
        outcome.interactions = outcome.started;
        if self.record.stop == Some(outcome.started) {
            return Ok(State::Passed);
        }
        Ok(State::BetweenSteps)
    }

    fn draw(&mut self) {
        if let Some(gestures) = &mut self.gestures {
            gestures.draw(&self.context.target);
        }
    }

    fn take_effect_lines(&mut self) -> Vec<String> {
        if !self.watches_effects {
            return Vec::new();
        }
        let scenario = &self.context.scenario;
        let mask = |text| scenario.mask(text);
        let effects = self.context.target.take_effects(&mask);
        effect_lines(&effects)
    }

    fn reach_end(&mut self) -> Result<State<T::Node>, Failure> {
        // What a part leaves open is for the scenarios that include it to end.
        let must_end = self.context.target.has_ended() || !is_part(&self.context.scenario);
        while must_end
            && let Err(failure) = retry_after_jobs(&mut self.context, &self.record, |context| {
                verify::has_ended(&context.target, &self.record)
            })
        {
            self.waiting().outwait(failure)?;
        }
        let context = &mut self.context;
        direct::verify_no_fault(&mut context.target)?;
        // A job that has only now been completed may have asked something.
        self.playback.end_step(context, &self.record)?;
        self.playback.verify_all_used()?;
        for observer in &mut self.observers {
            observer.record_ended()?;
        }
        if must_end {
            verify_sessions_closed(&context.target)?;
            jobs::end_leftovers(&mut context.target, &mut context.outcome.warnings)?;
            lapses::note_undelivered(context);
        }
        lapses::verify_none(context, self.request.strict)?;
        self.playback.offer(context);
        for observer in &mut self.observers {
            observer.passed(context)?;
        }
        self.record.keep_own(&mut context.new_baselines)?;
        observers::update::deliver(&self.request, context)?;
        Ok(State::Passed)
    }

    /// Whether it has reached the interaction at which it was asked to stop.
    pub fn has_stopped(&self) -> bool {
        self.request.stop.is_some() && matches!(self.state, State::Passed)
    }

    /// Gives up the application, with all that a capture needs to go on from here.
    pub fn hand_over(mut self) -> Handover<T> {
        self.playback.conclude(&mut self.context.outcome);
        let mut head = Head {
            parts: self.record.parts_so_far(),
            ..Head::default()
        };
        for observer in &mut self.observers {
            observer.hand_over(&mut head);
        }
        let (answers, unfinished) = self.playback.hand_over(&mut self.context.scenario);
        head.answers = answers;
        Handover {
            target: self.context.target,
            scenario: self.context.scenario,
            head,
            unfinished,
            outcome: self.context.outcome,
        }
    }
}
