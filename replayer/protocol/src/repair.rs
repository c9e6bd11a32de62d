//! What an application says of a missing node, so that its record can be repaired.

use dacapo_target::NodePath;
use serde::{Deserialize, Serialize};

/// A node that a record names and the application lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lost {
    /// The path of the interaction's target.
    pub path: NodePath,
    /// The nodes that it may have become, the likeliest first.
    pub candidates: Vec<Candidate>,
    /// The same, in their stead, for a widget whose name is its label.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rewordings: Vec<Rewording>,
}

/// A widget of the lost one's class, which the recorded path would lead to in other words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewording {
    /// How like the old words the new ones are.
    pub likeness: Likeness,
    /// The path in those words.
    pub path: NodePath,
    /// What the recorded input would make it send, as effects spell that. `None` if unknown.
    pub sends: Option<String>,
}

/// A node of the lost one's class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// How like the lost one it is.
    pub likeness: Likeness,
    /// Its path.
    pub path: NodePath,
    /// The starts of paths to replace, in order, each with its replacement.
    pub renames: Vec<(NodePath, NodePath)>,
}

/// The evidence that a node is the one that was lost, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Likeness {
    /// It has the same name, or the same label.
    Same,
    /// Its name or its label is nearly the same.
    Similar,
    /// It is in the same place, and has no label to go by.
    Place,
    /// It is in the same place, with another name and another label.
    Unlike,
}
