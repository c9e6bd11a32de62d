//! Which move to make next.

use dacapo_target::{Dice, Explorable, Input, Move, NodePath};

use super::{Aim, Explorer};
use crate::hand_written;

/// How much likelier a move that has never been made is than one that has been made once.
const NOVELTY: f64 = 20.0;
/// A job's completion is chosen so many times as often as a button, or jobs would pile up.
const JOB_SHARE: f64 = 4.0;

/// A move that could be made.
pub(super) struct Choice<N> {
    pub(super) node: N,
    pub(super) action: Move,
    path: NodePath,
    weight: f64,
}

impl<T: Explorable> Explorer<'_, T> {
    /// `None` if there is no move to make.
    pub(super) fn choose(&mut self, aim: Aim) -> Option<Choice<T::Node>> {
        let nodes = self.usable_nodes();
        self.states.enter(&self.target, &nodes);
        let choices = self.choices(&nodes, aim);
        let choice = match self.next_of_scenario(&choices, aim) {
            Some(choice) => choice,
            None => {
                let choice = draw(choices, &mut self.dice)?;
                let input = &choice.action.inputs[0];
                let seen = self.states.seen();
                self.learned
                    .notice(&choice.path, input, seen, &mut self.dice);
                choice
            }
        };
        let event = choice.action.inputs[0].event();
        self.states.leave_by(&choice.path, event);
        Some(choice)
    }

    /// The input that comes next in the scenario that is being followed, if there is one.
    fn next_of_scenario(
        &mut self,
        choices: &[Choice<T::Node>],
        aim: Aim,
    ) -> Option<Choice<T::Node>> {
        if aim == Aim::Closing {
            return None;
        }
        let node_at = |path: &NodePath| Some(choices.iter().find(|it| it.path == *path)?.node);
        let is_waiting = self.world.has_answer();
        let seen = self.states.seen();
        let (node, path, input) = self
            .learned
            .follow(node_at, is_waiting, seen, &mut self.dice)?;
        Some(Choice {
            node,
            action: input.into(),
            path,
            weight: 0.0,
        })
    }

    fn choices(&mut self, nodes: &[T::Node], aim: Aim) -> Vec<Choice<T::Node>> {
        let mut moves = Vec::new();
        for &node in nodes {
            let mut own = self.target.moves(node, &mut self.dice);
            if own.is_empty() {
                continue;
            }
            let path = self.target.path(node);
            self.learned.meet(&path, |line| {
                let resolved = hand_written::resolve(&self.target, node, line);
                Some(resolved.ok()?.input())
            });
            own.extend(self.learned.variants(&path, &own, &mut self.dice));
            moves.extend(own.into_iter().map(|action| (node, path.clone(), action)));
        }
        for job in self.target.jobs() {
            let mut completion = Move::from(Input::job_done());
            completion.share = JOB_SHARE;
            moves.push((job, self.target.path(job), completion));
        }

        let mut choices = Vec::new();
        for (node, path, action) in moves {
            let Some(first) = action.inputs.first() else {
                continue;
            };
            let is_aimed_at = aim == Aim::Anything || self.target.is_closing(node, first);
            if is_aimed_at && !self.target.ignores(node, first) {
                let times = self.tried.count(&path, first.event());
                let promise = self.states.promise(&path, first.event());
                choices.push(Choice {
                    weight: weight(action.share, times) * promise,
                    node,
                    action,
                    path,
                });
            }
        }
        choices
    }
}

/// The weight of a move that has been made so many `times`. It falls with the square of that, so
/// that a run spreads over the application, and more slowly for a move with a large share.
fn weight(share: f64, times: u64) -> f64 {
    if times == 0 {
        return NOVELTY * share;
    }
    // The factor makes this 1 for a plain move that has been made once.
    let freshness = (share / (share + times as f64)).powi(2) * 4.0;
    freshness * share
}

/// One of the choices, each as likely as its weight says.
fn draw<N>(choices: Vec<Choice<N>>, dice: &mut Dice) -> Option<Choice<N>> {
    let total: f64 = choices.iter().map(|choice| choice.weight).sum();
    let mut left = dice.rng.f64() * total;
    for choice in choices {
        left -= choice.weight;
        if left <= 0.0 {
            return Some(choice);
        }
    }
    None
}
