//! Looking about during a trial, for `mkodt --heal` to find a new box or a widget of another kind.
//!
//! It only says what is there. What to make of that is decided by trying it.

use std::mem;

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, Outcome, Prompt, SeenNode, Survey};
use dacapo_target::{NodePath, Target};
use foldhash::HashSet;

use crate::context::Context;
use crate::observer::Observer;

/// A step that brings more nodes into view has opened a page or filled a list, and asks nothing.
const LARGEST_PROMPT: usize = 40;

pub(crate) struct Surveyor {
    /// The number of the step before which the controls are listed.
    step: u64,
    /// The paths of the nodes that were in view when last looked at. An iced widget has no other
    /// identity from one view to the next.
    in_view: Option<HashSet<NodePath>>,
    survey: Survey,
}

impl Surveyor {
    pub(crate) fn new(step: u64) -> Self {
        Self {
            step,
            in_view: None,
            survey: Survey::default(),
        }
    }
}

impl<T: Target> Observer<T> for Surveyor {
    fn step_started(&mut self, context: &mut Context<T>, _: &Interaction) -> Result<(), Failure> {
        let target = &context.target;
        if self.in_view.is_none() {
            self.in_view = Some(shown(target).map(|node| target.path(node)).collect());
        }
        if context.outcome.started == self.step {
            let within_reach = shown(target).filter(|node| target.obstacle(*node).is_none());
            let seen = within_reach.map(|node| look_at(context, node));
            self.survey.controls = seen.filter(|node| node.is_control).collect();
        }
        Ok(())
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        _: &Interaction,
        _: &[String],
    ) -> Result<(), Failure> {
        let target = &context.target;
        let earlier = self.in_view.take().unwrap_or_default();
        let mut in_view = HashSet::default();
        let mut come = Vec::new();
        for node in shown(target) {
            let path = target.path(node);
            if !earlier.contains(&path) {
                come.push(node);
            }
            in_view.insert(path);
        }
        for prompt in &mut self.survey.prompts {
            let mut controls = prompt.nodes.iter().filter(|node| takes_input(node));
            prompt.is_open &= controls.all(|node| in_view.contains(&node.path));
        }
        self.in_view = Some(in_view);

        if come.len() > LARGEST_PROMPT {
            return Ok(());
        }
        let nodes: Vec<SeenNode> = come.into_iter().map(|it| look_at(context, it)).collect();
        if nodes.iter().any(takes_input) {
            self.survey.prompts.push(Prompt {
                step: context.outcome.started,
                nodes,
                is_open: true,
            });
        }
        Ok(())
    }

    fn conclude(&mut self, outcome: &mut Outcome) {
        outcome.survey = Some(mem::take(&mut self.survey));
    }
}

fn takes_input(node: &SeenNode) -> bool {
    node.is_control || !node.buttons.is_empty()
}

/// Nothing is shown once the application has ended.
fn shown<T: Target>(target: &T) -> impl Iterator<Item = T::Node> {
    let is_running = !target.has_ended();
    let nodes = target.nodes();
    nodes.filter(move |node| is_running && target.status(*node).shown)
}

fn look_at<T: Target>(context: &Context<T>, node: T::Node) -> SeenNode {
    let target = &context.target;
    let mask = |text| context.scenario.mask(text);
    let description = target.describe(node);
    let is_blocker = target.blocker().is_some_and(|it| it.node == node);
    let mut seen = SeenNode {
        path: target.path(node),
        class: description.class.to_owned(),
        label: description.caption().map(str::to_owned).map(mask),
        is_window: is_blocker || target.windows().contains(&node),
        ..SeenNode::default()
    };
    for control in target.controls(node) {
        let name = control.suffix.trim_matches([' ', '[', ']']).to_owned();
        match control.event {
            Some(event) => seen.buttons.push((name, event)),
            None => seen.is_control = true,
        }
    }
    seen.text = target.property(node, "text").map(mask);
    seen.rows = target.property(node, "rows").map(mask);
    seen.severity = target.property(node, "severity");
    seen
}
