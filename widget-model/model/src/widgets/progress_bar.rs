//! Progress bars.

use crate::{Job, Progress, Tree, Widget};

/// Shows how much of some work is done.
#[derive(Debug, Default)]
pub struct ProgressBar {
    value: f32,
    followed: Option<Progress>,
}

impl ProgressBar {
    /// An empty bar.
    pub fn new() -> Self {
        Self::default()
    }

    /// A bar that shows a job's progress: `ProgressBar::following(&ui[job])`. Its `value` stays 0.
    pub fn following(job: &Job) -> Self {
        Self {
            value: 0.0,
            followed: Some(job.progress.clone()),
        }
    }

    /// The fraction that was set.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// Sets the fraction, from 0 to 1, and stops following a job.
    pub fn set_value(&mut self, fraction: f32) {
        *self = Self {
            value: fraction.clamp(0.0, 1.0),
            followed: None,
        };
    }
}

impl Widget for ProgressBar {
    fn class(&self) -> &'static str {
        "CATDlgProgress"
    }

    fn properties(&self) -> &'static [&'static str] {
        &["value"]
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "value").then(|| self.value.to_string())
    }
}

impl Tree {
    /// What a bar shows. Handlers have no tree, so none can depend on how far a job has got.
    pub fn shown_fraction(&self, bar: &ProgressBar) -> f32 {
        bar.followed.as_ref().map_or(bar.value, Progress::fraction)
    }
}
