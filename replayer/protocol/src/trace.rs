//! The steps that led to a failure, with their pictures and effects.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::json_lines;
use crate::step::Step;

/// Which steps of a replay to trace, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceRequest {
    /// The file that the trace is appended to as it grows, so that a crash loses none of it.
    pub file: PathBuf,
    /// The first step to trace.
    pub first: u64,
    /// A step to draw and then not deliver, because it hung.
    pub stop_before: Option<u64>,
    /// A step after which the window is drawn too.
    #[serde(default)]
    pub draw_after: Option<u64>,
    /// The steps are only named, which is enough to learn in which one an application dies.
    #[serde(default)]
    pub is_brief: bool,
}

/// One interaction of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceStep {
    /// The interaction.
    pub step: Step,
    /// The window just before it, with the target outlined: a PNG file, in Base64.
    pub picture: Option<String>,
    /// What it changed.
    pub effects: Vec<String>,
}

/// A replay's last steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    /// How many steps came before these.
    pub skipped: u64,
    /// The steps.
    pub steps: Vec<TraceStep>,
    /// Whether the last of them is the step that failed.
    pub ends_in_failure: bool,
    /// The window after the last of them, if that was made: a PNG file, in Base64.
    pub ending: Option<String>,
    /// The command tree, one node a line, as it was when the last step began or, if that failed
    /// cleanly, when it ended.
    pub tree: String,
    /// Of a picture checkpoint that failed: `expected`, `actual` and `difference`, each with its
    /// PNG file in Base64.
    pub comparison: Vec<(String, String)>,
    /// How the tracing replay differed from the first, if it did.
    pub caveat: Option<String>,
}

/// A line of the file. Effects belong to the step before them, and the last tree counts.
#[derive(Serialize, Deserialize)]
enum Entry {
    Step(TraceStep),
    Effects(Vec<String>),
    Tree(String),
    Ending(String),
}

impl TraceRequest {
    /// Adds a step that is about to be made, and the tree as it stands.
    pub fn begin_step(&self, step: Step, picture: Option<String>, tree: String) -> io::Result<()> {
        let step = TraceStep {
            step,
            picture,
            effects: Vec::new(),
        };
        self.append(&Entry::Step(step))?;
        self.append(&Entry::Tree(tree))
    }

    /// Adds the last step's effects, and the tree that it leaves.
    pub fn end_step(&self, effects: Vec<String>, tree: String) -> io::Result<()> {
        self.append(&Entry::Effects(effects))?;
        self.append(&Entry::Tree(tree))
    }

    /// Adds the picture that the last step leaves.
    pub fn end_with(&self, picture: String) -> io::Result<()> {
        self.append(&Entry::Ending(picture))
    }

    fn append(&self, entry: &Entry) -> io::Result<()> {
        let file = File::options().append(true).create(true).open(&self.file)?;
        json_lines::append(&file, entry)
    }
}

impl Trace {
    /// Reads what a replay has appended to a request's file.
    pub fn read(file: &Path, first: u64) -> io::Result<Self> {
        let mut trace = Self {
            skipped: first.saturating_sub(1),
            ..Self::default()
        };
        for entry in json_lines::parse(&fs::read(file)?) {
            match entry {
                Entry::Step(step) => trace.steps.push(step),
                Entry::Effects(effects) => {
                    if let Some(last) = trace.steps.last_mut() {
                        last.effects = effects;
                    }
                }
                Entry::Tree(tree) => trace.tree = tree,
                Entry::Ending(picture) => trace.ending = Some(picture),
            }
        }
        Ok(trace)
    }
}
