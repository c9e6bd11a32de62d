//! The way in for a person's input, for the wall clock, and for jobs that finish.

use std::path::PathBuf;
use std::time::Duration;

use dacapo_format::{Datum, WriteError, events};
use dacapo_model::{Application, Content, Fault, Input, NodeId, inputs};
use dacapo_protocol::{Failure, Outcome};
use dacapo_view::{Attention, Driver, Next, Reception, Recipient};

use crate::bar::{Bar, Wish};
use crate::capture::{Capture, unwritable};
use crate::stopwatch::Stopwatch;

/// How often running jobs are looked in on, and their progress drawn.
const JOB_POLL: Duration = Duration::from_millis(30);

/// An application that a person is using. Give it to the view as its driver.
pub struct Live {
    app: Box<dyn Application>,
    stopwatch: Stopwatch,
    capture: Option<(Capture, Bar)>,
    failure: Option<Failure>,
    warnings: Vec<String>,
}

impl Live {
    /// With a capture, all that the person does is written to it.
    pub fn new(app: Box<dyn Application>, capture: Option<Capture>) -> Self {
        let stopwatch = Stopwatch::starting_at(app.now());
        let mut live = Self {
            app,
            stopwatch,
            capture: capture.map(|capture| (capture, Bar::new())),
            failure: None,
            warnings: Vec::new(),
        };
        live.heed_faults();
        live
    }

    /// Ends the capture, if there is one. `interruption` is what cut it short: a panic, or the loss of the display.
    pub fn conclude(mut self, interruption: Option<Failure>) -> Outcome {
        let mut outcome = Outcome {
            warnings: self.warnings,
            failure: interruption.or(self.failure),
            ..Outcome::default()
        };
        if let Some((capture, _)) = self.capture {
            outcome.interactions = capture.count();
            match outcome.failure.take().map_or_else(
                || Failure::unless_closed(&self.app.tree().open_sessions()),
                Err,
            ) {
                Err(failure) => outcome.failure = Some(capture.explain(failure)),
                Ok(()) => match capture.seal(&mut *self.app) {
                    Ok(count) => outcome.interactions = count,
                    Err(failure) => outcome.failure = Some(failure),
                },
            }
        }
        outcome
    }

    fn is_over(&self) -> bool {
        self.failure.is_some() || self.app.tree().has_ended()
    }

    /// Moves the logical clock to the present. Timers that are due are journalled first, as they may crash.
    fn catch_up(&mut self) {
        let (now, selector) = (self.stopwatch.now(), self.app.tree().selector());
        if self.app.next_timer().is_some_and(|due| due <= now)
            && self
                .write(selector, events::CLOCK, now, Vec::new())
                .is_err()
        {
            return;
        }
        self.app.advance(now);
        self.heed_faults();
    }

    /// The error is the reason to show. A fault of the disk also ends the capture.
    fn write(
        &mut self,
        target: NodeId,
        event: &str,
        time: u64,
        data: Vec<Datum>,
    ) -> Result<(), String> {
        let written = self.capture.as_mut().map_or(Ok(()), |(capture, _)| {
            capture.write(&*self.app, target, event, time, data)
        });
        written.map_err(|error| {
            let reason = error.to_string();
            if matches!(error, WriteError::Io(_)) {
                self.failure = Some(unwritable(error));
            }
            reason
        })
    }

    fn confirm(&mut self) {
        if let Some((capture, bar)) = &mut self.capture {
            bar.show_step(capture.confirm(&mut *self.app), capture.count());
        }
    }

    fn deliver(&mut self, target: NodeId, input: Input) -> Result<(), String> {
        let (data, input) = match &mut self.capture {
            Some((capture, _)) => capture.translate(&*self.app, target, &input)?,
            None => (Vec::new(), input),
        };
        self.write(
            target,
            &dacapo_format::stored_event(input.event()),
            self.app.now(),
            data,
        )?;
        if let Err(refusal) = self.app.deliver(target, &input) {
            self.failure = self
                .capture
                .as_mut()
                .and_then(|(capture, _)| capture.retract().err())
                .map(unwritable);
            return Err(format!(
                "Expected {}; found {}",
                refusal.expected, refusal.found
            ));
        }
        self.confirm();
        self.heed_faults();
        Ok(())
    }

    /// In normal use every fault is a warning. A capture goes on only after a fault in naming.
    fn heed_faults(&mut self) {
        let mut warnings = self
            .capture
            .as_mut()
            .map(|(capture, _)| std::mem::take(&mut capture.warnings))
            .unwrap_or_default();
        for fault in self.app.take_faults() {
            if self.capture.is_none()
                || matches!(fault, Fault::SameName { .. } | Fault::EmptyName { .. })
            {
                warnings.push(fault.to_string());
            } else {
                self.failure
                    .get_or_insert_with(|| Failure::new(fault.code(), &fault, fault.advice()));
            }
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    fn warn(&mut self, warning: String) {
        eprintln!("dacapo: warning: {warning}");
        if let Some((_, bar)) = &mut self.capture {
            bar.show_warning(&warning);
            self.warnings.push(warning);
        }
    }

    /// Adds the entry that the person has asked the bar for.
    fn grant(&mut self, wish: Wish) -> Result<(), String> {
        let (Some((capture, _)), app) = (&mut self.capture, &*self.app) else {
            return Ok(());
        };
        let (target, event, data) = match wish {
            Wish::Note(text) => (
                app.tree().selector(),
                events::NOTE,
                vec![capture.mask(text).as_str().into()],
            ),
            Wish::Property(node, name, value) => (
                node,
                events::CHECK_PROPERTY,
                vec![name.as_str().into(), value.as_str().into()],
            ),
            Wish::Picture {
                node,
                tolerance,
                masked,
            } => (
                node,
                events::CHECK_PICTURE,
                capture.take_picture(app, node, tolerance, &masked)?,
            ),
        };
        self.write(target, event, self.app.now(), data)?;
        self.confirm();
        Ok(())
    }
}

impl Recipient for Live {
    fn app(&self) -> &dyn Application {
        &*self.app
    }

    fn input(&mut self, target: NodeId, input: Input) -> Reception {
        let is_resize = inputs::is_resize(input.event());
        if self.is_over() || self.attention() != Attention::Input && !is_resize {
            return Reception::Delivered;
        }
        self.catch_up();
        // A timer may have closed, disabled or blocked the target since it was drawn.
        let tree = self.app.tree();
        let is_usable = || {
            is_resize
                || tree.status(target).shown
                    && tree.status(target).enabled
                    && tree.obstacle(target).is_none()
        };
        if self.is_over() || tree.get(target).is_none() || !is_usable() {
            return Reception::Delivered;
        }
        self.deliver(target, input)
            .map_or_else(Reception::Refused, |()| Reception::Delivered)
    }

    fn attention(&self) -> Attention {
        self.capture
            .as_ref()
            .map_or(Attention::Input, |(_, bar)| bar.attention_of_application())
    }

    fn pick(&mut self, node: Option<NodeId>) {
        let (Some((capture, bar)), app) = (&mut self.capture, &*self.app) else {
            return;
        };
        let values = |node| {
            app.properties(node)
                .into_iter()
                .filter_map(|name| Some((name.to_owned(), capture.mask(app.property(node, name)?))))
                .collect()
        };
        bar.picked(node.map(|node| (node, app.tree()[node].name().to_owned(), values(node))));
        self.tick();
    }

    fn places(&self, content: Content) -> Vec<(String, PathBuf)> {
        self.capture
            .as_ref()
            .map(|(capture, _)| capture.places(content))
            .unwrap_or_default()
    }
}

impl Driver for Live {
    fn next(&self) -> Next {
        let timer = self
            .app
            .next_timer()
            .map(|due| Duration::from_millis(due.saturating_sub(self.stopwatch.now())));
        let job = (!self.app.tree().jobs().is_empty()).then_some(JOB_POLL);
        match timer.into_iter().chain(job).min() {
            _ if self.is_over() => Next::Exit,
            Some(delay) if self.attention() == Attention::Input => Next::After(delay),
            _ => Next::Idle,
        }
    }

    fn tick(&mut self) {
        for wish in self
            .capture
            .as_mut()
            .map(|(_, bar)| bar.take_wishes())
            .unwrap_or_default()
        {
            self.grant(wish).unwrap_or_else(|reason| self.warn(reason));
        }
        // While the person pauses or makes a checkpoint, the application stands still.
        let is_running = self.attention() == Attention::Input;
        self.stopwatch.set_running(is_running);
        if !is_running || self.is_over() {
            return;
        }
        self.catch_up();
        let tree = self.app.tree();
        if let Some(&job) = tree
            .jobs()
            .iter()
            .find(|job| !tree.is_computing(**job))
            .filter(|_| !self.is_over())
        {
            self.deliver(job, inputs::job_done())
                .unwrap_or_else(|reason| self.warn(reason));
        }
    }

    fn bar(&self) -> Option<&dyn Recipient> {
        self.capture.as_ref().map(|(_, bar)| bar as _)
    }

    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        self.capture.as_mut().map(|(_, bar)| bar as _)
    }
}
