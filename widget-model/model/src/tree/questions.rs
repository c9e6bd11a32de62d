//! What the explorer, coverage and a replay on screen ask of a node, whatever its widget.

use dacapo_target::{Control, Dice, Input, Move};

use super::Tree;
use crate::description::{Child, Surroundings};
use crate::geometry::Point;
use crate::handle::NodeId;
use crate::place::PLACEMENTS;

impl Tree {
    /// One move of each kind that the node takes, with random data.
    pub fn moves(&self, id: NodeId, dice: &mut Dice) -> Vec<Move> {
        self[id]
            .widget()
            .explorer_moves(&self.surroundings(id), dice)
    }

    /// A drop on a random place of the node. `None` if it takes no drop.
    pub fn drop_on(&self, id: NodeId, dice: &mut Dice) -> Option<Input> {
        // It is drawn whether or not the widget takes drops. Otherwise a seed would not repeat the
        // run that it gave in earlier releases.
        let placement = dice.pick(&PLACEMENTS);
        self[id].widget().random_drop(placement, dice)
    }

    /// Whether this input for the node brings the application nearer to its end.
    pub fn is_closing(&self, id: NodeId, input: &Input) -> bool {
        self[id].widget().is_closing_input(input)
    }

    /// The input that opens the node, if it is a menu.
    pub fn opener(&self, id: NodeId) -> Option<Input> {
        self[id].widget().opening_input()
    }

    /// The controls that the node is, or has.
    pub fn controls(&self, id: NodeId) -> Vec<Control> {
        self[id].widget().coverage_controls()
    }

    /// The point of the node's drawing at which a replay on screen marks this input.
    pub fn mark(&self, id: NodeId, input: &Input) -> Option<Point> {
        self[id].widget().replay_mark(input)
    }

    fn surroundings(&self, id: NodeId) -> Surroundings<'_> {
        let node = &self[id];
        let mut children = Vec::new();
        for child in node.children() {
            let child = &self[*child];
            children.push(Child {
                name: child.name(),
                role: child.role(),
                status: child.own_status(),
            });
        }
        Surroundings {
            name: node.name(),
            children,
        }
    }
}
