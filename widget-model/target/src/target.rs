//! A running application, as the recorder and the replay engine see it.

use std::hash::Hash;
use std::iter;

use dacapo_outside::Outside;

use crate::effect::{Effect, Mask};
use crate::fault::{Fault, Lapse, OpenSession};
use crate::input::{Content, Input, Origin, Refusal};
use crate::intent::Intent;
use crate::job::JobState;
use crate::moves::{Control, Dice, Move};
use crate::node::{Blocker, Description, Missing};
use crate::path::NodePath;
use crate::picture::{NoPicture, Picture};
use crate::status::Status;
use crate::wording::Wording;

/// An application of any toolkit that can be captured and replayed.
///
/// For each input, a replay [finds](Self::find) the node, compares its [status](Self::status) with
/// the record's, [delivers](Self::deliver) the input, lets the application [settle](Self::settle),
/// and asks [what changed](Self::take_effects).
///
/// The methods with defaults are for what a toolkit may lack: timers, jobs, modal windows,
/// pictures. Each default is the answer of an application that has no such thing.
pub trait Target {
    /// Stands for one node as long as that lasts, and never for another.
    type Node: Copy + Eq + Hash + 'static;

    /// The node that every path starts with. Its name is [`ROOT`](crate::ROOT).
    fn root(&self) -> Self::Node;

    /// The node at a path. It is called for every input, so it should not search the whole tree.
    fn find(&self, path: &NodePath) -> Result<Self::Node, Missing<Self::Node>>;

    /// Whether a node that was found earlier is still there. No other method is given a dead node.
    fn contains(&self, node: Self::Node) -> bool;

    /// The node's parent. Only the root has none.
    fn parent(&self, node: Self::Node) -> Option<Self::Node>;

    /// The node's children, in their order.
    fn children(&self, node: Self::Node) -> Vec<Self::Node>;

    /// What the node is.
    fn describe(&self, node: Self::Node) -> Description<'_>;

    /// Whether a person could use the node, its ancestors considered.
    fn status(&self, node: Self::Node) -> Status;

    /// The names that [`property`](Self::property) knows for this node.
    fn properties(&self, node: Self::Node) -> Vec<String>;

    /// A part of the node's state, as the text that a checkpoint compares.
    fn property(&self, node: Self::Node, name: &str) -> Option<String>;

    /// The same, for a caller that will mask the value. That cannot reach the texts which a digest
    /// stands for, so those go through `mask` before they are summed.
    fn property_with_digest(
        &self,
        node: Self::Node,
        name: &str,
        _mask: Mask<'_>,
    ) -> Option<String> {
        self.property(node, name)
    }

    /// All the text of a property that is abridged when it is long, for a checkpoint that searches
    /// it or counts its lines. `None` for any other property.
    fn whole_property(&self, _node: Self::Node, _name: &str) -> Option<String> {
        None
    }

    /// Says in words where the node differs from a state in which one of its properties had these
    /// lines. It is for a property that holds a digest, whose lines mean nothing to a reader.
    fn explain_digest(&self, _node: Self::Node, _expected: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// Whether a node that shows `value` would have this name for that reason alone. Such a node is
    /// gone when its value changes.
    fn is_named_after(&self, _name: &str, _value: &str) -> bool {
        false
    }

    /// The one way in for input, live or replayed. After a refusal nothing must have changed.
    fn deliver(&mut self, node: Self::Node, input: &Input) -> Result<(), Refusal>;

    /// Runs the application until it is idle. It is called at the start, after each input, and
    /// after each move of the clock.
    fn settle(&mut self);

    /// What has changed since the last call, with each value passed through `mask`.
    ///
    /// The first call starts the watch, so a replay that compares no effects pays for none. It gives
    /// all that there is, as if that had just been made.
    /// A [`Watcher`](crate::Watcher) works effects out from properties.
    fn take_effects(&mut self, mask: Mask<'_>) -> Vec<Effect>;

    /// The effects that were last taken, with the shortest difference in place of each
    /// [rough](crate::diff) one, as a baseline may have them. `None` if none was rough.
    fn shortest_effects(&self, _mask: Mask<'_>) -> Option<Vec<Effect>> {
        None
    }

    /// The time on the logical clock, in milliseconds since the start.
    fn now(&self) -> u64;

    /// Moves the clock on to `time`, and fires the timers that are due, in order.
    ///
    /// A target with no timers only keeps the time, for a capture to stamp its entries with.
    fn advance(&mut self, time: u64);

    /// Whether the application has quit.
    fn has_ended(&self) -> bool;

    /// The shown nodes that have windows of their own, oldest first.
    fn windows(&self) -> Vec<Self::Node>;

    /// The path that [`find`](Self::find) finds the node by.
    fn path(&self, node: Self::Node) -> NodePath {
        let lineage: Vec<Self::Node> = self.lineage(node).collect();
        let from_root = lineage.into_iter().rev();
        NodePath::from_names(from_root.map(|node| self.describe(node).name))
    }

    /// The node, its parent, and so on up to the root.
    fn lineage(&self, node: Self::Node) -> impl Iterator<Item = Self::Node> {
        iter::successors(Some(node), |node| self.parent(*node))
    }

    /// Every node, each before its children.
    fn nodes(&self) -> impl Iterator<Item = Self::Node> {
        let mut pending = vec![self.root()];
        iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(self.children(node).into_iter().rev());
            Some(node)
        })
    }

    /// A count that grows whenever a node may have come into view, so that nobody need search the
    /// tree for one at each step. `None` if there is no telling.
    fn showings(&self) -> Option<u64> {
        None
    }

    /// Whether the node is in a window, or is one. A command is not.
    fn is_in_window(&self, node: Self::Node) -> bool {
        let windows = self.windows();
        self.lineage(node).any(|node| windows.contains(&node))
    }

    /// Whether a replay should compare the node's visibility with the record's.
    fn compares_visibility(&self, _node: Self::Node) -> bool {
        true
    }

    /// What the first datum of the node's inputs holds, when it is text.
    fn content(&self, _node: Self::Node) -> Content {
        Content::Plain
    }

    /// Where inputs with this event come from.
    fn origin(&self, event: &str) -> Origin {
        if Input::is_job_done(event) {
            Origin::Application
        } else {
            Origin::Person
        }
    }

    /// An input in plain words, such as `Push "OK"`. With `None`, it is given by its event's name.
    fn sentence(&self, _wording: &Wording<'_>) -> Option<String> {
        None
    }

    /// The input by which a person would do this to the node. It may yet be refused.
    fn input_for(&self, _node: Self::Node, _intent: Intent<'_>) -> Option<Input> {
        None
    }

    /// The controls that the node is, or has, for coverage to count.
    fn controls(&self, _node: Self::Node) -> Vec<Control> {
        Vec::new()
    }

    /// The messages that each node would send if it were given this input, for a repair to find a
    /// node by. Nothing must change. `None`, or no entry, where there is no telling.
    fn rehearse(&self, _nodes: &[Self::Node], _input: &Input) -> Vec<Option<Vec<String>>> {
        Vec::new()
    }

    /// The box that must be answered before anything else.
    fn blocker(&self) -> Option<Blocker<Self::Node>> {
        None
    }

    /// The blocking box or modal dialog that keeps a person from reaching the node.
    fn obstacle(&self, _node: Self::Node) -> Option<Self::Node> {
        None
    }

    /// When the next timer is due.
    fn next_timer(&self) -> Option<u64> {
        None
    }

    /// The background jobs whose completion has not been delivered, oldest first.
    ///
    /// [`Input::job_done`] completes one, and waits for it if need be.
    fn jobs(&self) -> Vec<Self::Node> {
        Vec::new()
    }

    /// Whether the node is a job that is still computing, so that completing it would block.
    fn is_computing(&self, _node: Self::Node) -> bool {
        false
    }

    /// Tells all jobs to stop, and gives those whose work has not returned, even if their nodes are
    /// gone. A replay calls it at its end, and again while any is running.
    fn cancel_jobs(&mut self) -> Vec<(NodePath, JobState)> {
        Vec::new()
    }

    /// The door through which the application asks the outside world.
    ///
    /// What is delivered there must be handled in the next [`settle`](Self::settle).
    fn outside(&self) -> Option<&Outside> {
        None
    }

    /// The mistakes that have been noticed since the last call.
    fn take_faults(&mut self) -> Vec<Fault> {
        Vec::new()
    }

    /// Why the input that was delivered last may have missed its node, if it may.
    fn take_miss(&mut self) -> Option<Lapse> {
        None
    }

    /// Whether a task or a subscription is running that may bring a message.
    fn awaits_messages(&self) -> bool {
        false
    }

    /// Delivers one message that no step of the record names, and settles. It may wait a moment for
    /// one. Says whether any came. A replay calls it around a hand-written step.
    fn catch_up(&mut self) -> bool {
        false
    }

    /// One for each kind of message that came in a replay, and that no step has delivered.
    fn undelivered(&self) -> Vec<Lapse> {
        Vec::new()
    }

    /// The passwords that have been found in secure fields since the last call, and that were not
    /// typed into them as such. Each follows its node's name.
    fn take_passwords(&mut self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The documents that are open.
    fn open_sessions(&self) -> Vec<OpenSession> {
        Vec::new()
    }

    /// The components that the application is made of, each with its level.
    fn levels(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }

    /// The node as it is drawn, with the `masked` nodes painted over.
    ///
    /// It must not depend on the way that input took: no focus, pointer or scrolling shows in it.
    fn picture(&self, _node: Self::Node, _masked: &[Self::Node]) -> Result<Picture, NoPicture> {
        Err(NoPicture::Unsupported)
    }

    /// The node's whole window with the node outlined, for a trace.
    fn outlined(&mut self, _node: Self::Node) -> Result<Picture, NoPicture> {
        Err(NoPicture::Unsupported)
    }
}

/// A target that can say what a person might do, so that `mkodt --explore` can work it.
pub trait Explorable: Target {
    /// One move of each kind that the node takes, with data from the dice.
    fn moves(&self, node: Self::Node, dice: &mut Dice) -> Vec<Move>;

    /// Whether this input would close the node, and so bring the application nearer to its end.
    fn is_closing(&self, node: Self::Node, input: &Input) -> bool;

    /// The input that ends a drag on this node. `None` if it takes no drop.
    fn drop_on(&self, _node: Self::Node, _dice: &mut Dice) -> Option<Input> {
        None
    }

    /// The input that a person gives this node on the way to its children, as a menu is opened.
    fn opener(&self, _node: Self::Node) -> Option<Input> {
        None
    }

    /// Whether delivering this input would change nothing, so that a capture would leave it out.
    fn ignores(&self, _node: Self::Node, _input: &Input) -> bool {
        false
    }
}
