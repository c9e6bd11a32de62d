//! What a replay has seen that its record may lack a step for, so that it can be repaired.

use dacapo_target::NodePath;
use serde::{Deserialize, Serialize};

/// The controls that a person could have used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Survey {
    /// Those within reach just before the step that was asked for.
    pub controls: Vec<SeenNode>,
    /// What each step has brought up, if that has a control. Oldest first.
    pub prompts: Vec<Prompt>,
}

/// The nodes that one step has brought into view, such as a box and its buttons.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prompt {
    /// The number of that step, counted from 1.
    pub step: u64,
    /// Each comes before its children.
    pub nodes: Vec<SeenNode>,
    /// Whether it was still there when the replay failed or ended.
    pub is_open: bool,
}

/// A node as it was at some moment. Its texts are masked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeenNode {
    /// Its path.
    pub path: NodePath,
    /// Its kind.
    pub class: String,
    /// Its caption.
    pub label: Option<String>,
    /// Whether it is a window, or a box that must be answered.
    pub is_window: bool,
    /// Whether it takes input as a whole.
    pub is_control: bool,
    /// Its buttons that are no nodes of their own, each as a name and an event.
    pub buttons: Vec<(String, String)>,
    /// Its property `text`.
    pub text: Option<String>,
    /// Its property `rows`.
    pub rows: Option<String>,
    /// Its property `severity`.
    pub severity: Option<String>,
}
