//! One run of an application under random input, which is journalled as a capture's is.

mod moves;

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};

use dacapo_format::{Id, Interaction, events};
use dacapo_model::widgets::{ContextMenu, DialogButton, FileChooser, Menu, MessageBox};
use dacapo_model::{Application, Input, NodeId, Tree, inputs};
use dacapo_protocol::{Exploration, Failure, Outcome, Tried, codes};
use dacapo_store::{Journal, Scenario};
use regex_lite::Regex;

use self::moves::{Dice, Move};
use crate::direct::verify_no_fault;
use crate::replay::step;
use crate::translate;

/// So many more moves may go into ending the application, which shows whether it leaks a session.
const CLOSING_MOVES: usize = 30;
/// How much likelier a move that has never been made is than one that has been made once.
const NOVELTY: f64 = 20.0;

/// Works an application as a person might.
pub struct Explorer<'a> {
    app: Box<dyn Application>,
    scenario: Scenario,
    journal: Journal,
    progress: &'a AtomicU64,
    dice: Dice,
    tried: Tried,
    avoid: Vec<Regex>,
    steps: u64,
    made: u64,
    last: Option<Interaction>,
}

fn unusable(error: impl Display) -> Failure {
    Failure::new(codes::RECORD, format!("cannot explore: {error}"), "")
}

impl<'a> Explorer<'a> {
    /// `progress` counts the interactions that have been started.
    pub fn new(
        app: Box<dyn Application>,
        scenario: Scenario,
        request: &Exploration,
        progress: &'a AtomicU64,
    ) -> Result<Self, Failure> {
        Ok(Self {
            journal: Journal::create(&request.journal).map_err(unusable)?,
            dice: Dice::new(request.seed, &scenario),
            tried: request.read_tried().map_err(unusable)?,
            avoid: request
                .avoid
                .iter()
                .map(|text| Regex::new(text))
                .collect::<Result<_, _>>()
                .map_err(unusable)?,
            steps: request.steps,
            made: 0,
            last: None,
            app,
            scenario,
            progress,
        })
    }

    /// Goes on until the steps are spent, the application ends, or it fails.
    pub fn run(&mut self) -> Result<(), Failure> {
        verify_no_fault(&mut *self.app)?;
        // A move may come to nothing, so the turns are counted too.
        for _ in 0..self.steps.saturating_mul(4) {
            if self.made >= self.steps || !self.turn(|_, _, _| true)? {
                break;
            }
        }
        let is_closing = |tree: &Tree, id, input: &Input| match &tree[id] {
            node if node.is::<FileChooser>() => *input == inputs::press(DialogButton::Cancel),
            node => node.is::<MessageBox>() || *input == inputs::close_window(),
        };
        for _ in 0..CLOSING_MOVES {
            self.turn(is_closing)?;
        }
        let tree = self.app.tree();
        if tree.has_ended() {
            Failure::unless_closed(&tree.open_sessions())
        } else {
            Ok(())
        }
    }

    /// The outcome, from what [`run`](Self::run) gave or from its panic.
    pub fn conclude(self, failure: Option<Failure>) -> Outcome {
        let failure = failure.map(|mut failure| {
            failure.step = self.last.as_ref().map(step);
            failure.masked(|text| self.scenario.secrets.mask(text))
        });
        Outcome {
            failure,
            interactions: self.made,
            started: self.made,
            ..Outcome::default()
        }
    }

    /// Lets time pass, and makes one of the moves that are wanted. Says whether there was any to make.
    fn turn(&mut self, is_wanted: impl Fn(&Tree, NodeId, &Input) -> bool) -> Result<bool, Failure> {
        self.wait()?;
        let (tree, mut options) = (self.app.tree(), Vec::new());
        let jobs = tree.jobs().iter().map(|job| {
            (
                *job,
                vec![Move {
                    share: 4.0,
                    ..inputs::job_done().into()
                }],
            )
        });
        let usable: Vec<NodeId> = self.usable().collect();
        for (id, moves) in usable
            .into_iter()
            .map(|id| (id, self.dice.moves(tree, id)))
            .chain(jobs)
        {
            let path = tree.path(id);
            for option in moves.into_iter().filter(|option| {
                is_wanted(tree, id, &option.inputs[0]) && !self.app.ignores(id, &option.inputs[0])
            }) {
                let count = self
                    .tried
                    .count(&path.as_str().into(), option.inputs[0].event())
                    as f64;
                let weight = if count == 0.0 {
                    NOVELTY
                } else {
                    (option.share / (option.share + count)).powi(2) * 4.0
                };
                options.push((weight * option.share, id, option));
            }
        }
        let mut left = self.dice.rng.f64() * options.iter().map(|(weight, ..)| weight).sum::<f64>();
        let chosen = options.into_iter().find(|(weight, ..)| {
            left -= weight;
            left <= 0.0
        });
        let Some((_, id, chosen)) = chosen.filter(|_| !tree.has_ended()) else {
            return Ok(false);
        };
        self.make(id, chosen).map(|()| true)
    }

    fn make(&mut self, id: NodeId, chosen: Move) -> Result<(), Failure> {
        let tree = self.app.tree();
        let is_menu = |id: &NodeId| tree[*id].is::<Menu>() || tree[*id].is::<ContextMenu>();
        let heard = tree
            .lineage(id)
            .skip(1)
            .filter(is_menu)
            .filter(|menu| !self.app.ignores(*menu, &inputs::open_menu()));
        // By path, as a menu that is opened may be filled anew.
        let (menus, path) = (
            heard.map(|menu| tree.path(menu)).collect::<Vec<_>>(),
            tree.path(id),
        );
        menus
            .iter()
            .rev()
            .try_for_each(|menu| self.deliver(menu, &inputs::open_menu()))?;
        chosen
            .inputs
            .iter()
            .try_for_each(|input| self.deliver(&path, input))?;
        if chosen.is_drag {
            let (tree, usable) = (self.app.tree(), self.usable().collect::<Vec<_>>());
            let drops: Vec<_> = usable
                .into_iter()
                .filter_map(|id| Some((tree.path(id), self.dice.drop_on(&tree[id])?)))
                .collect();
            self.dice
                .rng
                .choice(drops)
                .map_or(Ok(()), |(path, input)| self.deliver(&path, &input))?;
        }
        Ok(())
    }

    fn usable(&self) -> impl Iterator<Item = NodeId> {
        let tree = self.app.tree();
        tree.family(tree.selector()).filter(|id| {
            tree.surface_of(*id).is_some() && !tree.jobs().contains(id) && self.can_reach(*id)
        })
    }

    fn can_reach(&self, id: NodeId) -> bool {
        let (tree, status) = (self.app.tree(), self.app.tree().status(id));
        status.shown
            && status.enabled
            && tree.obstacle(id).is_none()
            && !self.is_avoided(|| tree.path(id))
    }

    fn is_avoided(&self, path: impl Fn() -> String) -> bool {
        self.avoid.iter().any(|pattern| pattern.is_match(&path()))
    }

    /// Now and then it waits for the next timer. Timers are journalled before they fire, as they may crash.
    fn wait(&mut self) -> Result<(), Failure> {
        let soon = self.app.now().saturating_add(self.dice.rng.u64(50..1000));
        let time = self
            .app
            .next_timer()
            .filter(|_| self.dice.rng.u8(..20) == 0)
            .map_or(soon, |due| due.max(soon));
        if self.app.tree().has_ended() {
            return Ok(());
        }
        if self.app.next_timer().is_some_and(|due| due <= time) {
            self.write(Interaction {
                time: Some(time),
                ..self.entry(self.app.tree().selector(), &Input::new(events::CLOCK))
            })?;
        }
        self.app.advance(time);
        verify_no_fault(&mut *self.app)
    }

    /// An input whose target has gone out of reach, or that is refused, is left out.
    fn deliver(&mut self, path: &str, input: &Input) -> Result<(), Failure> {
        let tree = self.app.tree();
        let target = tree
            .resolve(path)
            .ok()
            .filter(|id| tree.jobs().contains(id) || self.can_reach(*id));
        let Some(target) = target.filter(|id| !tree.has_ended() && !self.app.ignores(*id, input))
        else {
            return Ok(());
        };
        let interaction = self.entry(target, input);
        self.tried.add(&path.into(), input.event(), 1);
        let input = translate::input(
            &interaction,
            tree[target].widget().content(),
            &mut self.scenario,
        );
        let (Ok(input), false) = (
            input,
            interaction
                .page()
                .is_some_and(|page| self.is_avoided(|| page.to_string())),
        ) else {
            return Ok(());
        };
        self.write(interaction)?;
        if self.app.deliver(target, &input).is_err() {
            self.made -= 1;
            self.journal.retract().map_err(unusable)?;
        }
        verify_no_fault(&mut *self.app)
    }

    fn entry(&self, target: NodeId, input: &Input) -> Interaction {
        translate::interaction(
            &*self.app,
            Id::Serial(self.made + 1),
            target,
            input,
            &self.scenario,
        )
    }

    fn write(&mut self, interaction: Interaction) -> Result<(), Failure> {
        self.journal.write(&interaction).map_err(unusable)?;
        (self.made, self.last) = (self.made + 1, Some(interaction));
        self.progress.store(self.made, Ordering::Relaxed);
        Ok(())
    }
}
