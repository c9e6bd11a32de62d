//! One replay, from its first interaction to its outcome.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use dacapo_format::{Baseline, EntryKind, Interaction};
use dacapo_model::widgets::Viewer;
use dacapo_model::{Application, Input, NodeId, Point, Refusal, Watcher, inputs};
use dacapo_protocol::{Failure, Outcome, Request, Step, codes};
use dacapo_store::{NewFile, Scenario};

use crate::checks::{self, PictureCheck};
use crate::coverage::Census;
use crate::direct::{refused, verify_no_fault};
use crate::effects::Effects;
use crate::route::{Gestures, Passage};
use crate::tracer::Tracer;
use crate::{Record, candidates, target, translate};

/// How often a job or a real gesture is looked in on.
const POLL: Duration = Duration::from_millis(20);
/// The most crosses that a viewer shows.
const MARKS: usize = 500;

/// A replay that is under way. [`run`](Self::run) it with no display, or give it to the view as its driver.
pub struct Replay {
    pub(crate) app: Box<dyn Application>,
    scenario: Scenario,
    record: Record,
    request: Request,
    progress: Arc<AtomicU64>,
    /// The interaction that was started last, and how many have been.
    current: Rc<Interaction>,
    started: u64,
    /// Its input, while it waits for a job or for a real gesture.
    waiting: Option<(NodeId, Input, Passage)>,
    pub(crate) due: Instant,
    pub(crate) end: Option<Result<(), Failure>>,
    effects: Option<Effects>,
    pub(crate) gestures: Option<Gestures>,
    tracer: Option<Tracer>,
    census: Option<Census>,
    pictures: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) marks: Vec<(NodeId, Point)>,
    last_note: Option<String>,
    /// The interactions so far, if a capture will go on from them.
    kept: Vec<Interaction>,
    outcome: Outcome,
}

/// A replay that has stopped where it was asked to.
#[expect(missing_docs)]
pub struct Handover {
    pub app: Box<dyn Application>,
    pub scenario: Scenario,
    pub interactions: Vec<Interaction>,
    pub effects: Option<(Watcher, Baseline)>,
    /// The pictures that have no baseline yet, each with its path.
    pub pictures: Vec<(PathBuf, Vec<u8>)>,
}

impl Replay {
    /// `progress` counts the interactions that have been started.
    pub fn new(
        app: Box<dyn Application>,
        scenario: Scenario,
        record: Record,
        request: Request,
        progress: Arc<AtomicU64>,
    ) -> Self {
        let (
            current,
            waiting,
            end,
            effects,
            gestures,
            tracer,
            pictures,
            marks,
            last_note,
            kept,
            outcome,
        ) = Default::default();
        let due = Instant::now();
        let mut replay = Self {
            app,
            scenario,
            record,
            request,
            progress,
            current,
            started: 0,
            waiting,
            due,
            end,
            effects,
            gestures,
            tracer,
            census: None,
            pictures,
            marks,
            last_note,
            kept,
            outcome,
        };
        replay.end = replay.start().err().map(Err);
        replay
    }

    fn start(&mut self) -> Result<(), Failure> {
        self.verify_no_fault()?;
        self.census = self.request.coverage.then(Census::default);
        self.effects = Effects::start(
            &mut *self.app,
            &self.scenario,
            &self.request,
            &mut self.outcome.remarks,
        )?;
        self.tracer = self.request.trace.clone().map(Tracer::new);
        self.gestures = Gestures::start(self.request.route)?;
        Ok(())
    }

    /// Replays to the end, with no display.
    pub fn run(&mut self) {
        while self.end.is_none() {
            if !self.request.pace.is_zero() {
                std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
            }
            self.step(true);
        }
    }

    /// Starts the next interaction, or looks in on the one that waits.
    pub(crate) fn step(&mut self, may_block: bool) {
        let stepped = match self.waiting.take() {
            None => self
                .begin()
                .and_then(|input| input.map_or(Ok(()), |input| self.carry_on(input, may_block))),
            Some(input) => self.carry_on(input, may_block),
        };
        let stepped = stepped.and_then(|()| {
            if self.waiting.is_none() && self.end.is_none() {
                self.finish_step()
            } else {
                Ok(())
            }
        });
        if let Err(failure) = stepped {
            self.end = Some(Err(failure));
        }
    }

    /// Does all of an entry that is no input. Of an input, does all that comes before its delivery.
    fn begin(&mut self) -> Result<Option<(NodeId, Input, Passage)>, Failure> {
        if !self.record.read_into(Rc::make_mut(&mut self.current))? {
            return self.reach_end().map(|()| None);
        }
        let interaction = self.current.clone();
        self.started += 1;
        self.progress.store(self.started, Ordering::Relaxed);
        if !self.request.pace.is_zero() {
            self.due = Instant::now() + self.request.pace;
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.begin(&*self.app, &interaction, self.started, &self.scenario)?;
        }
        let had_ended = self.app.tree().has_ended();
        if let Some(time) = interaction.time {
            self.app.advance(time);
            self.verify_no_fault()?;
        }
        if let Some(census) = &mut self.census {
            census.look(self.app.tree());
        }
        if had_ended || self.app.tree().has_ended() && interaction.kind() != EntryKind::Clock {
            let cause = "Invalid record buffer: the application ended with interactions left";
            let failure = Failure::new(
                codes::RECORD,
                cause,
                "Find out why the step before this one ends the application.",
            );
            return Err(failure.comparing(
                "an application that is still open",
                format!(
                    "{} of {} interactions left",
                    self.record.length + 1 - self.started,
                    self.record.length
                ),
            ));
        }
        match interaction.kind() {
            EntryKind::Clock => {}
            EntryKind::Note => {
                self.last_note = interaction.arguments().first().map(ToString::to_string)
            }
            EntryKind::CheckProperty => self.patiently(|this| {
                checks::property(
                    &*this.app,
                    target::resolve(this.app.tree(), interaction.path.as_str())?,
                    &interaction,
                    &this.scenario,
                )
            })?,
            EntryKind::CheckPicture => self.patiently(|this| this.check_picture(&interaction))?,
            _ => return self.patiently(|this| this.prepare(&interaction)).map(Some),
        }
        Ok(None)
    }

    fn prepare(&mut self, interaction: &Interaction) -> Result<(NodeId, Input, Passage), Failure> {
        let tree = self.app.tree();
        target::verify_unblocked(tree, interaction)?;
        let node = target::resolve(tree, interaction.path.as_str())?;
        target::verify_status(tree, node, interaction)?;
        let input = translate::input(
            interaction,
            tree[node].widget().content(),
            &mut self.scenario,
        )?;
        if let Some(dialog) = tree
            .obstacle(node)
            .filter(|_| target::is_user_input(&interaction.event))
            .map(|id| tree.path(id))
        {
            if self.request.strict {
                let failure = Failure::new(
                    codes::STATE,
                    "a modal dialog is in the way",
                    "Find out why it is open. Without --strict this is a warning.",
                );
                return Err(failure.comparing("no modal dialog over the target", dialog));
            }
            let warning = format!("the modal dialog {dialog} is open, and input goes behind it");
            if !self
                .outcome
                .warnings
                .iter()
                .any(|earlier| earlier.ends_with(&warning))
            {
                self.outcome
                    .warnings
                    .push(format!("{}: {warning}", interaction.id));
            }
        }
        if self.request.marks {
            self.marks.drain(..self.marks.len().saturating_sub(MARKS));
            self.marks.extend(
                tree.widget::<Viewer>(node)
                    .and_then(|viewer| viewer.pointer(&input).ok())
                    .map(|pointer| (node, pointer.at)),
            );
        }
        let passage = self
            .gestures
            .as_mut()
            .map_or(Ok(Passage::Done), |gestures| {
                gestures.make(&*self.app, node, &input)
            })?;
        if passage == Passage::Unplayable {
            self.outcome.warnings.push(format!(
                "{}: real input cannot make this text or turn of the wheel, so it was delivered directly",
                interaction.id
            ));
        }
        Ok((node, input, passage))
    }

    /// Delivers the input, unless it must wait. On screen, nothing may block.
    fn carry_on(
        &mut self,
        (node, input, passage): (NodeId, Input, Passage),
        may_block: bool,
    ) -> Result<(), Failure> {
        let is_ready = match self
            .gestures
            .as_mut()
            .and_then(|gestures| gestures.os.as_mut())
        {
            Some(os) if passage == Passage::Sent => os.poll(&*self.app)?,
            _ => may_block || !self.app.tree().is_computing(node),
        };
        if !is_ready {
            (self.waiting, self.due) = (
                Some((node, input, passage)),
                self.due.max(Instant::now() + POLL),
            );
            return Ok(());
        }
        if let Some(census) = &mut self.census {
            census.count(self.app.tree(), node, &input);
        }
        self.patiently(|this| match this.app.tree().get(node) {
            Some(_) => this.app.deliver(node, &input).map_err(refused),
            None => Err(refused(Refusal::new(
                "the target",
                "that a job has destroyed it",
            ))),
        })
    }

    fn finish_step(&mut self) -> Result<(), Failure> {
        let interaction = self.current.clone();
        let found = self
            .effects
            .as_mut()
            .map(|effects| effects.observe(&mut *self.app, &self.scenario))
            .unwrap_or_default();
        if let Some(tracer) = &self.tracer {
            tracer.end(&*self.app, &found, self.started, &self.scenario)?;
        }
        self.verify_no_fault()?;
        if let Some(effects) = &mut self.effects {
            effects.follow(&interaction, &found)?;
        }
        self.outcome.interactions = self.started;
        if let Some(stop) = &self.request.stop {
            self.kept.push(Interaction::clone(&interaction));
            self.end = interaction.id.is_named(stop).then_some(Ok(()));
        }
        Ok(())
    }

    fn check_picture(&mut self, interaction: &Interaction) -> Result<(), Failure> {
        let check = PictureCheck::draw(
            &*self.app,
            target::resolve(self.app.tree(), interaction.path.as_str())?,
            interaction,
            &self.scenario,
        )?;
        if self.record.is_journal() {
            self.outcome.remarks.push(format!(
                "{} was not compared: a journal keeps no pictures",
                interaction.id
            ));
        } else if !self.request.update {
            return check.compare(&self.scenario);
        }
        self.pictures.push((check.baseline, check.actual.to_png()));
        Ok(())
    }

    /// Tries again after each job that the record does not mention: the work may once have been synchronous.
    fn patiently<T>(
        &mut self,
        attempt: impl Fn(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        loop {
            let failure = match attempt(self) {
                Ok(done) => return Ok(done),
                Err(failure) => failure,
            };
            let tree = self.app.tree();
            let is_unrecorded = |job: &&NodeId| !self.record.completes(&tree.path(**job));
            let Some(&job) = tree
                .jobs()
                .iter()
                .find(is_unrecorded)
                .filter(|_| !tree.has_ended())
            else {
                return Err(failure);
            };
            self.app
                .deliver(job, &inputs::job_done())
                .map_err(refused)?;
        }
    }

    fn verify_no_fault(&mut self) -> Result<(), Failure> {
        verify_no_fault(&mut *self.app)
    }

    fn reach_end(&mut self) -> Result<(), Failure> {
        self.patiently(|this| {
            let tree = this.app.tree();
            if tree.has_ended() {
                return Ok(());
            }
            let advice = match this.record.is_journal() {
                true => "This is the journal of a capture that did not end well. The crash did not happen again.",
                false => {
                    "The last step should end the application. Find out what keeps it open, or add the step that quits."
                }
            };
            let failure = Failure::new(
                codes::RECORD,
                "Invalid record buffer: the record ends while the application is still open",
                advice,
            );
            let open: Vec<String> = tree.surfaces().map(|surface| tree.path(surface)).collect();
            Err(failure
                .comparing("the application to have ended", format!("open: {}", open.join(", ")))
                .placed(open.join(", ")))
        })?;
        self.verify_no_fault()?;
        self.effects
            .as_ref()
            .map_or(Ok(()), Effects::verify_all_seen)?;
        Failure::unless_closed(&self.app.tree().open_sessions())?;
        if self.request.update {
            self.write_baselines()?;
        }
        self.end = Some(Ok(()));
        Ok(())
    }

    fn write_baselines(&mut self) -> Result<(), Failure> {
        let effects = self.effects.iter().filter_map(|effects| {
            Some((
                dacapo_store::baselines::write(effects.gathered.as_ref()?, &effects.path),
                effects.path.clone(),
            ))
        });
        for (written, path) in effects.chain(
            self.pictures
                .drain(..)
                .map(|(path, png)| (NewFile::replace(&path, &png), path)),
        ) {
            written.map_err(|error| {
                Failure::new(
                    codes::RECORD,
                    format!("cannot write {}: {error}", path.display()),
                    "Make room, or mend its rights.",
                )
            })?;
            self.outcome
                .remarks
                .push(format!("wrote {}", path.display()));
        }
        Ok(())
    }

    /// Whether it has reached the interaction at which it was asked to stop.
    pub fn has_stopped(&self) -> bool {
        self.request.stop.is_some() && self.end == Some(Ok(()))
    }

    /// Gives up the application, once the replay [`has_stopped`](Self::has_stopped).
    pub fn hand_over(self) -> Handover {
        let effects = self
            .effects
            .and_then(|effects| Some((effects.watcher, effects.gathered?)));
        Handover {
            app: self.app,
            scenario: self.scenario,
            interactions: self.kept,
            effects,
            pictures: self.pictures,
        }
    }

    /// The outcome. `interruption` is what cut the replay short, if anything did: a panic, or the loss of the display.
    pub fn conclude(&mut self, interruption: Option<Failure>) -> Outcome {
        let unfinished =
            || Failure::new(codes::RECORD, "the replay was cut short", "Run it again.");
        // After a panic, the tree may be half changed.
        let is_sound = interruption.is_none();
        let failure = interruption
            .map(Err)
            .or(self.end.take())
            .unwrap_or_else(|| Err(unfinished()))
            .err();
        let mut outcome = std::mem::take(&mut self.outcome);
        outcome.started = self.started;
        outcome.remarks.extend(
            self.gestures
                .take()
                .map(|gestures| gestures.remark(self.started)),
        );
        outcome.coverage = self.census.take().unwrap_or_default().coverage;
        let current = Some(&*self.current).filter(|_| self.started > 0);
        let failed = current
            .filter(|_| self.request.candidates && is_sound && outcome.interactions < self.started);
        let is_at_target =
            |failure: &Failure| [codes::RECORD, codes::STATE].contains(&failure.code);
        outcome.lost = failed
            .filter(|_| failure.as_ref().is_some_and(is_at_target))
            .and_then(|it| candidates::lost(self.app.tree(), it));
        outcome.failure = failure.map(|mut failure| {
            failure.step = current.map(step);
            if failure.code == codes::DIFFERENT && self.request.record.is_some() {
                failure.advice =
                    "Mend the application. Only a test's own record can be updated.".into();
            }
            failure.notes.extend(
                self.last_note
                    .as_ref()
                    .map(|note| format!("the record's last note is {note:?}")),
            );
            failure.notes.extend(
                self.record
                    .levels
                    .differences(&self.app.tree().levels().collect()),
            );
            failure.masked(|text| self.scenario.secrets.mask(text))
        });
        outcome
    }
}

pub(crate) fn step(it: &Interaction) -> Step {
    Step::new(
        &it.id,
        it.path.clone(),
        &it.event,
        it.words(dacapo_format::sentence),
    )
}
