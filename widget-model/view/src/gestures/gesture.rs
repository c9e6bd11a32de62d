//! One input's gesture, from its plan until it is judged.

use std::collections::VecDeque;

use dacapo_model::{Input, NodeId};
use iced::Size;

use super::step::Step;
use super::stroke::Stroke;
use crate::widget_view::Views;

/// The way to make one input.
pub struct Gesture {
    pub(super) views: Views,
    pub(super) surface: NodeId,
    pub(super) target: NodeId,
    pub(super) input: Input,
    /// What is still to be done.
    pub(super) steps: VecDeque<Step>,
    /// What has been done.
    pub(super) strokes: Vec<Stroke>,
    /// The size of the last thing aimed at, which says what a pixel is worth.
    pub(super) aimed_size: Size,
    /// How often the wheel has been turned to bring something into view.
    pub(super) scrolls: usize,
}

impl Gesture {
    /// The window that it is made in.
    pub fn surface(&self) -> NodeId {
        self.surface
    }

    /// The strokes that need no layout to be known: buttons and keys.
    pub fn planned(&self) -> impl Iterator<Item = &Stroke> {
        self.steps.iter().filter_map(|step| match step {
            Step::Stroke(stroke) => Some(stroke),
            Step::PointAt(..) | Step::EndScrolling => None,
        })
    }

    /// All the strokes, once it has been rehearsed.
    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }
}
