//! Which controls appear during a replay, and which of them it uses.

use std::collections::HashSet;
use std::mem;

use dacapo_format::iced::WidgetPath;
use dacapo_protocol::{Coverage, Outcome};
use dacapo_target::{Control, Input, Target};

use crate::observer::Observer;

pub(super) struct CoverageCounter<N> {
    /// The nodes that have been shown, whose controls are listed already.
    listed: HashSet<N>,
    /// The target's count when its nodes were last gone through.
    showings: Option<u64>,
    coverage: Coverage,
}

impl<N> CoverageCounter<N> {
    pub(super) fn new() -> Self {
        Self {
            listed: HashSet::new(),
            showings: None,
            coverage: Coverage::default(),
        }
    }
}

impl<T: Target> Observer<T> for CoverageCounter<T::Node> {
    fn clock_advanced(&mut self, target: &T) {
        let earlier = mem::replace(&mut self.showings, target.showings());
        if earlier.is_some() && earlier == self.showings {
            return;
        }
        for node in target.nodes() {
            if self.listed.contains(&node) {
                continue;
            }
            let is_shown = target.status(node).shown;
            if has_visible_tab(target, node) {
                // A page counts as used once it has been in front, however it came there.
                self.coverage.add(target.path(node).to_string(), is_shown);
            }
            if is_shown {
                self.listed.insert(node);
                for control in control_names(target, node) {
                    self.coverage.add(control, false);
                }
            }
        }
    }

    fn delivering(&mut self, target: &mut T, node: T::Node, input: &Input) {
        if let Some(control) = used_control(target, node, input) {
            self.coverage.add(control, true);
        }
    }

    fn conclude(&mut self, outcome: &mut Outcome) {
        outcome.coverage = mem::take(&mut self.coverage);
    }
}

/// Whether the node is a page that a person could turn to, though it may be behind another.
fn has_visible_tab<T: Target>(target: &T, node: T::Node) -> bool {
    let description = target.describe(node);
    let tabs = target.parent(node);
    description.is_page
        && description.own_status.shown
        && tabs.is_some_and(|tabs| target.status(tabs).shown)
}

pub(crate) fn control_names<T: Target>(target: &T, node: T::Node) -> Vec<String> {
    let controls = target.controls(node).into_iter();
    controls.map(|it| name_of(target, node, &it)).collect()
}

/// The name of the control that an input to a node uses, if it uses any.
pub(crate) fn used_control<T: Target>(target: &T, node: T::Node, input: &Input) -> Option<String> {
    let mut controls = target.controls(node).into_iter();
    let control = controls.find(|control| control.is_used_by(input))?;
    Some(name_of(target, node, &control))
}

fn name_of<T: Target>(target: &T, node: T::Node, control: &Control) -> String {
    let mut path = target.path(node);
    // The Edit of each of a hundred rows is one control to whoever wrote the view.
    if let Some(widget) = WidgetPath::of_class(target.describe(node).class, &path) {
        path = widget.window.child(&widget.label);
    }
    format!("{path}{}", control.suffix)
}
