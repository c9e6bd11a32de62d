//! What the suite's scenarios type and choose, and in which order.
//!
//! A random text gets through no form. So the explorer also gives a field what a scenario gave it,
//! and now and then goes on as that scenario does, which fills a whole form with values that fit.

use std::collections::{HashMap, HashSet};

use dacapo_format::{EntryKind, Interaction};
use dacapo_protocol::Seen;
use dacapo_target::{Dice, Input, Move, NodePath};

/// The chance of going on with a scenario for one more input.
const PERSISTENCE: f64 = 0.97;
/// So many inputs that cannot be made are passed over, before a scenario is given up.
const LOOK_AHEAD: usize = 3;

#[derive(Default)]
pub(super) struct Learned {
    /// `None` is the end of a scenario.
    inputs: Vec<Option<(NodePath, Input)>>,
    /// The indices of the inputs to each path.
    by_path: HashMap<NodePath, Vec<usize>>,
    /// The events that a node has offered as moves by themselves. No other is safe to make alone,
    /// as a release is not without its press.
    whole_moves: HashSet<(NodePath, String)>,
    /// The hand-written lines whose nodes have not been met, each with its index.
    unresolved: HashMap<NodePath, Vec<(usize, Interaction)>>,
    /// The indices of the other hand-written lines. Each is a move by itself.
    written: HashMap<NodePath, Vec<usize>>,
    /// The next input of the scenario that is being followed.
    next: Option<usize>,
}

impl Learned {
    /// An entry that is no input ends a scenario.
    pub(super) fn new(entries: Vec<Interaction>) -> Self {
        let mut learned = Self::default();
        for (index, entry) in entries.iter().enumerate() {
            if entry.kind() != EntryKind::Input {
                learned.inputs.push(None);
                continue;
            }
            let path = entry.path.normalised();
            learned.by_path.entry(path.clone()).or_default().push(index);
            if entry.is_hand_written() {
                let lines = learned.unresolved.entry(path.clone()).or_default();
                lines.push((index, entry.clone()));
            }
            learned.inputs.push(Some((path, entry.input())));
        }
        learned
    }

    /// Has the hand-written lines on a node put into its own inputs, when it is first met.
    pub(super) fn meet(
        &mut self,
        path: &NodePath,
        resolve: impl Fn(&Interaction) -> Option<Input>,
    ) {
        for (index, line) in self.unresolved.remove(path).unwrap_or_default() {
            let Some(input) = resolve(&line) else {
                continue;
            };
            self.whole_moves
                .insert((path.clone(), input.event().to_owned()));
            self.written.entry(path.clone()).or_default().push(index);
            self.inputs[index] = Some((path.clone(), input));
        }
    }

    fn input(&self, index: usize) -> Option<&Input> {
        Some(&self.inputs.get(index)?.as_ref()?.1)
    }

    /// For a node's own moves, one each with data that a scenario has given it.
    pub(super) fn variants(&mut self, path: &NodePath, own: &[Move], dice: &mut Dice) -> Vec<Move> {
        let mut variants = Vec::new();
        let Some(indices) = self.by_path.get(path) else {
            return variants;
        };
        for action in own.iter().filter(|it| !it.is_drag) {
            let [input] = &action.inputs[..] else {
                continue;
            };
            let event = input.event();
            self.whole_moves.insert((path.clone(), event.to_owned()));
            let known = indices.iter().filter_map(|index| self.input(*index));
            let alike: Vec<&Input> = known
                .filter(|it| it.event() == event && *it != input)
                .collect();
            variants.extend(dice.rng.choice(alike).map(|input| Move {
                inputs: vec![input.clone()],
                ..action.clone()
            }));
        }
        // A line may mean an input that no random move has, such as a field's whole text.
        let written = self.written.get(path).into_iter().flatten();
        let mut others: Vec<&Input> = written.filter_map(|index| self.input(*index)).collect();
        let offered = || own.iter().flat_map(|action| &action.inputs);
        others.retain(|input| offered().all(|it| it.event() != input.event()));
        variants.extend(dice.rng.choice(others).cloned().map(Move::from));
        variants
    }

    /// Is told of a random move. If a scenario has it too, that may be followed from there.
    pub(super) fn notice(&mut self, path: &NodePath, input: &Input, seen: &Seen, dice: &mut Dice) {
        let times_followed = |index: &usize| seen.followed.get(index).copied().unwrap_or(0);
        let indices = self.by_path.get(path).into_iter().flatten();
        let same = indices.filter(|index| self.input(**index) == Some(input));
        let sequels = same.map(|index| index + 1);
        let sequels = sequels.filter(|index| self.input(*index).is_some());
        // What is known already is worth less each time.
        if let Some(sequel) = sequels.min_by_key(times_followed)
            && dice.rng.u32(..=times_followed(&sequel)) == 0
        {
            self.next = Some(sequel);
        }
    }

    /// The next input of the scenario that is being followed, with its node and its path.
    ///
    /// `node_at` gives a node that can be used. `is_waiting` says that an answer is yet to come,
    /// which may bring what is missing.
    pub(super) fn follow<N>(
        &mut self,
        node_at: impl Fn(&NodePath) -> Option<N>,
        is_waiting: bool,
        seen: &mut Seen,
        dice: &mut Dice,
    ) -> Option<(N, NodePath, Input)> {
        let first = self.next.take()?;
        let ahead = self.inputs.iter().enumerate().skip(first).take(LOOK_AHEAD);
        for (index, learned) in ahead {
            let (path, input) = learned.as_ref()?;
            let action = (path.clone(), input.event().to_owned());
            if self.whole_moves.contains(&action)
                && let Some(node) = node_at(path)
            {
                *seen.followed.entry(index).or_default() += 1;
                self.next = (dice.rng.f64() < PERSISTENCE).then_some(index + 1);
                return Some((node, path.clone(), input.clone()));
            }
            if is_waiting {
                self.next = Some(first);
                break;
            }
        }
        None
    }
}
