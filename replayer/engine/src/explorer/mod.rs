//! One run of an application under random input, which is journalled as a capture's is.
//!
//! A seed decides every choice, so the order of the draws from the dice is part of the behaviour.
//!
//! `choosing` weighs the moves, by what `states` remembers and what `learned` has from the suite's
//! records. `guided` makes given inputs instead, which is how a walk is shortened.

mod choosing;
mod guided;
mod learned;
mod states;

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use dacapo_format::answers::Moment;
use dacapo_format::{Datum, Id, Interaction, Reader, events, stored_event};
use dacapo_protocol::{Exploration, Failure, Outcome, Tried, codes};
use dacapo_recorder::{Due, arrival_entry, entry, step_of, verify_sessions_closed};
use dacapo_store::{InputGuard, Journal, Scenario, Secrets};
use dacapo_target::{Dice, Explorable, Input, Move, NodePath};
use regex_lite::Regex;
use walkdir::WalkDir;

use self::learned::Learned;
use self::states::States;
use crate::handover::Handover;
use crate::observers::used_control;
use crate::outside::ExploredOutside;
use crate::{direct, recorded_input};

/// A move may come to nothing, so there are so many turns at most for each step that is asked for.
const TURNS_PER_STEP: u64 = 4;
/// So many more turns may go into ending the application, which shows whether it leaks a session.
const CLOSING_TURNS: usize = 30;
/// The milliseconds that pass before a move.
const PAUSE: Range<u64> = 50..1000;
/// Before one move in so many, the pause lasts until the next timer.
const PAUSES_PER_TIMER: u8 = 20;

/// Works an application as a person might.
pub struct Explorer<'a, T> {
    target: T,
    scenario: Scenario,
    journal: Journal,
    world: ExploredOutside,
    inputs: InputGuard,
    progress: &'a AtomicU64,
    dice: Dice,
    tried: Tried,
    states: States,
    learned: Learned,
    guide: Vec<Interaction>,
    avoided: Vec<Regex>,
    steps_wanted: u64,
    steps_made: u64,
    /// Those of the part that it has started from.
    steps_replayed: u64,
    last: Option<Interaction>,
}

/// Which moves a turn chooses among.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Anything,
    Closing,
}

impl<'a, T: Explorable> Explorer<'a, T> {
    /// `progress` counts the interactions that have been started.
    pub fn new(
        target: T,
        scenario: Scenario,
        request: &Exploration,
        progress: &'a AtomicU64,
    ) -> Result<Self, Failure> {
        let avoided = request.avoid.iter().map(|pattern| Regex::new(pattern));
        let outside = target.outside().cloned().unwrap_or_default();
        let learned = request.learned.as_deref();
        Ok(Self {
            world: ExploredOutside::new(outside, &scenario, learned)?,
            journal: Journal::create_scratch(&request.journal).map_err(unusable)?,
            inputs: InputGuard::default(),
            dice: dice_for(request.seed, &scenario),
            tried: request.read_tried().map_err(unusable)?,
            states: States::open(request.seen.as_deref()).map_err(unusable)?,
            learned: Learned::new(entries_of(learned)?),
            guide: entries_of(request.guide.as_deref())?,
            avoided: avoided.collect::<Result<_, _>>().map_err(unusable)?,
            steps_wanted: request.steps,
            steps_made: 0,
            steps_replayed: 0,
            last: None,
            target,
            scenario,
            progress,
        })
    }

    /// Goes on from the replay of a part, whose steps the journal starts with.
    pub(crate) fn after(
        replay: Handover<T>,
        request: &Exploration,
        progress: &'a AtomicU64,
    ) -> Result<Self, Failure> {
        let mut explorer = Self::new(replay.target, replay.scenario, request, progress)?;
        for step in &replay.head.interactions {
            explorer.journal.write(step).map_err(unusable)?;
            explorer.inputs.add(step, &explorer.scenario);
            explorer.steps_replayed += 1;
        }
        for exchange in &replay.head.answers.exchanges {
            let written = explorer.journal.write_exchange(exchange);
            written.map_err(unusable)?;
        }
        let scenario = &mut explorer.scenario;
        explorer.world.take_over(replay.unfinished, scenario)?;
        Ok(explorer)
    }

    /// Goes on until the steps are spent, the application ends, or it fails.
    pub fn run(&mut self) -> Result<(), Failure> {
        self.settle(&Moment::Start)?;
        self.follow_guide()?;
        for _ in 0..self.steps_wanted.saturating_mul(TURNS_PER_STEP) {
            if self.steps_made >= self.steps_wanted || !self.turn(Aim::Anything)? {
                break;
            }
        }
        for _ in 0..CLOSING_TURNS {
            self.turn(Aim::Closing)?;
        }
        if self.target.has_ended() {
            verify_sessions_closed(&self.target)?;
        }
        Ok(())
    }

    /// The outcome, from what [`run`](Self::run) gave or from its panic.
    pub fn conclude(self, failure: Option<Failure>) -> Outcome {
        // After a panic the application may be half changed, so it is asked no more than it must be.
        let has_ended = failure.is_none() && self.target.has_ended();
        let unsaved = self.states.save(has_ended).map_err(unusable).err();
        let failure = failure.or(unsaved).map(|mut failure| {
            failure.step = self.last.as_ref().map(|last| step_of(&self.target, last));
            failure.masked(|text| self.scenario.secrets.mask(text))
        });
        Outcome {
            failure,
            interactions: self.steps_replayed + self.steps_made,
            started: self.steps_replayed + self.steps_made,
            warnings: self.inputs.put_back(),
            remarks: Vec::from_iter(self.world.remark()),
            ..Outcome::default()
        }
    }

    /// Lets time pass, and makes one move. Says whether there was any to make.
    fn turn(&mut self, aim: Aim) -> Result<bool, Failure> {
        self.pause()?;
        if !self.target.has_ended()
            && let Some(due) = self.world.draw(&mut self.dice)
        {
            self.receive(due)?;
            return Ok(true);
        }
        match self.choose(aim) {
            Some(choice) if !self.target.has_ended() => {
                self.make(choice.node, &choice.action)?;
                Ok(true)
            }
            // Everything may be disabled until an answer comes.
            _ => Ok(self.world.has_answer() && !self.target.has_ended()),
        }
    }

    /// Delivers a stored answer or item, as a step of its own.
    fn receive(&mut self, mut due: Due) -> Result<(), Failure> {
        let (event, data) = arrival_entry(due.stored.verb, &due.stored.label.name);
        let arrival = self.entry(self.target.root(), event, data);
        due.stored.moment = Moment::Step(arrival.id.clone());
        self.journal.write_exchange(&due.stored).map_err(unusable)?;
        self.write(arrival)?;
        due.deliver(&self.world.outside)?;
        self.settle(&due.stored.moment)
    }

    /// Lets the application become idle, and takes what it has asked at this moment.
    fn settle(&mut self, moment: &Moment) -> Result<(), Failure> {
        self.target.settle();
        self.world
            .review(moment, &mut self.scenario, &mut self.journal)?;
        direct::verify_no_fault(&mut self.target)
    }

    fn make(&mut self, node: T::Node, action: &Move) -> Result<(), Failure> {
        // By path, as a menu that is opened may be filled anew.
        let path = self.target.path(node);
        for (menu, opener) in self.openers_above(node) {
            self.deliver(&menu, &opener)?;
        }
        for input in &action.inputs {
            self.deliver(&path, input)?;
        }
        if action.is_drag {
            self.drop_somewhere()?;
        }
        Ok(())
    }

    /// What a person would open on the way to a node, the outermost first.
    fn openers_above(&self, node: T::Node) -> Vec<(NodePath, Input)> {
        let mut openers = Vec::new();
        for ancestor in self.target.lineage(node).skip(1) {
            if let Some(opener) = self.target.opener(ancestor)
                && !self.target.ignores(ancestor, &opener)
            {
                openers.push((self.target.path(ancestor), opener));
            }
        }
        openers.reverse();
        openers
    }

    fn drop_somewhere(&mut self) -> Result<(), Failure> {
        let mut drops = Vec::new();
        for node in self.usable_nodes() {
            if let Some(drop) = self.target.drop_on(node, &mut self.dice) {
                drops.push((self.target.path(node), drop));
            }
        }
        match self.dice.rng.choice(drops) {
            Some((path, drop)) => self.deliver(&path, &drop),
            None => Ok(()),
        }
    }

    fn usable_nodes(&self) -> Vec<T::Node> {
        let jobs = self.target.jobs();
        let is_usable = |node: &T::Node| {
            self.target.is_in_window(*node) && !jobs.contains(node) && self.can_reach(*node)
        };
        self.target.nodes().filter(is_usable).collect()
    }

    fn can_reach(&self, node: T::Node) -> bool {
        let is_free = self.target.status(node).is_usable() && self.target.obstacle(node).is_none();
        // A path costs more than the rest, and most explorations avoid none.
        is_free && (self.avoided.is_empty() || !self.is_avoided(&self.target.path(node)))
    }

    fn is_avoided(&self, path: &NodePath) -> bool {
        self.avoided
            .iter()
            .any(|pattern| pattern.is_match(path.as_str()))
    }

    fn pause(&mut self) -> Result<(), Failure> {
        let mut time = self.target.now().saturating_add(self.dice.rng.u64(PAUSE));
        if let Some(due) = self.target.next_timer()
            && self.dice.rng.u8(..PAUSES_PER_TIMER) == 0
        {
            time = time.max(due);
        }
        self.wait_until(time)
    }

    fn wait_until(&mut self, time: u64) -> Result<(), Failure> {
        if self.target.has_ended() {
            return Ok(());
        }
        // Timers are journalled before they fire, as they may crash.
        if self.target.next_timer().is_some_and(|due| due <= time) {
            let mut clock = self.entry(self.target.root(), events::CLOCK, Vec::new());
            clock.time = Some(time);
            self.write(clock)?;
        }
        self.target.advance(time);
        self.settle(&Moment::Timer)
    }

    /// An input whose node has gone out of reach, or that is refused, is left out.
    ///
    /// `stored` has its paths and passwords as a record holds them.
    fn deliver(&mut self, path: &NodePath, stored: &Input) -> Result<(), Failure> {
        let Ok(node) = self.target.find(path) else {
            return Ok(());
        };
        let is_in_reach = self.target.jobs().contains(&node) || self.can_reach(node);
        if !is_in_reach || self.target.has_ended() || self.target.ignores(node, stored) {
            return Ok(());
        }
        let data = stored.data().iter().map(Datum::from).collect();
        let interaction = self.entry(node, &stored_event(stored.event()), data);
        self.tried.add(path, stored.event(), 1);

        let content = self.target.content(node);
        let Ok(input) = recorded_input::input(&interaction, content, &mut self.scenario) else {
            return Ok(());
        };
        if interaction
            .page()
            .is_some_and(|page| self.is_avoided(&page))
        {
            return Ok(());
        }
        self.inputs.add(&interaction, &self.scenario);
        let moment = Moment::Step(interaction.id.clone());
        let control = used_control(&self.target, node, &input);
        self.write(interaction)?;
        if self.target.deliver(node, &input).is_err() {
            self.steps_made -= 1;
            self.journal.retract().map_err(unusable)?;
        } else if let Some(control) = control {
            let length = self.steps_replayed + self.steps_made;
            self.states.note_use(control, length as usize);
        }
        self.settle(&moment)
    }

    fn entry(&self, node: T::Node, event: &str, data: Vec<Datum>) -> Interaction {
        let id = Id::Serial(self.steps_made + 1);
        entry(&self.target, &self.scenario, id, node, event, data)
    }

    fn write(&mut self, interaction: Interaction) -> Result<(), Failure> {
        self.journal.write(&interaction).map_err(unusable)?;
        self.steps_made += 1;
        self.last = Some(interaction);
        let started = self.steps_replayed + self.steps_made;
        self.progress.store(started, Ordering::Relaxed);
        Ok(())
    }
}

/// All of a record that `mkodt` has written for this run, if it has.
fn entries_of(record: Option<&Path>) -> Result<Vec<Interaction>, Failure> {
    let Some(record) = record else {
        return Ok(Vec::new());
    };
    let entries = Reader::open(record).and_then(Iterator::collect);
    entries.map_err(unusable)
}

/// Dice that know the scenario's input files, and which of its passwords are set.
fn dice_for(seed: u64, scenario: &Scenario) -> Dice {
    let files = input_files(Path::new(&scenario.variables()["ADL_ODT_IN"]));
    let variables: HashSet<String> = scenario.variables().keys().cloned().collect();
    let stored_secret = move |node_name: &str| {
        let variable = Secrets::variable(node_name);
        variables
            .contains(&variable)
            .then(|| format!("${{{variable}}}"))
    };
    Dice::new(seed, files, Box::new(stored_secret))
}

/// The files below a folder but for the scenarios, relative to it, in an order that never varies.
fn input_files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.path().extension() != Some("rec".as_ref()));
    let mut files = Vec::new();
    for entry in entries.flatten() {
        if entry.file_type().is_file()
            && let Ok(relative) = entry.path().strip_prefix(folder)
        {
            files.push(relative.to_owned());
        }
    }
    files
}

fn unusable(error: impl Display) -> Failure {
    Failure::new(codes::RECORD, format!("cannot explore: {error}"), "")
}
