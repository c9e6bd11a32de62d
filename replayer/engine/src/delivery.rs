//! A recorded input, from its entry to its widget.

use dacapo_format::Interaction;
use dacapo_format::iced::RECEIVE;
use dacapo_protocol::Failure;
use dacapo_target::{Content, Input, Refusal, Target};

use crate::context::Context;
use crate::direct::refused;
use crate::gestures::{GestureStatus, Gestures};
use crate::reach::{self, Strictness};
use crate::{differences, hand_written, lookup, recorded_input, verify};

/// An input whose node has been found in the recorded state.
pub(crate) struct Delivery<N> {
    pub(crate) node: N,
    pub(crate) input: Input,
    pub(crate) gesture: GestureStatus,
    /// Whether the node is as the step would leave it, so that there is nothing to deliver.
    is_needless: bool,
}

impl<N: Copy> Delivery<N> {
    /// Does all that comes before the delivery. It changes nothing in the application.
    pub(crate) fn prepare<T: Target<Node = N>>(
        context: &mut Context<T>,
        interaction: &Interaction,
        gestures: Option<&mut impl Gestures<T>>,
        strictness: Strictness,
    ) -> Result<Self, Failure> {
        // An unexpected box explains more than the missing or disabled node that it leads to.
        verify::no_box_is_open(&context.target, interaction)?;
        let node = lookup::find(&context.target, &interaction.path)?;
        verify::status(&context.target, node, interaction)?;
        let is_needless = hand_written::is_needless(&context.target, node, interaction);
        let strictness = strictness.for_step(interaction);
        let interaction = &*hand_written::resolve(&context.target, node, interaction)?;
        let content = context.target.content(node);
        let input = recorded_input::input(interaction, content, &mut context.scenario)?;
        if content == Content::PathToRead {
            let folders = &context.scenario.folders;
            context.absent_files.look_for(interaction, folders);
        }
        reach::verify(context, node, interaction, strictness)?;

        let gesture = match gestures {
            Some(gestures) if !is_needless => gestures.make(&context.target, node, &input)?,
            _ => GestureStatus::Done,
        };
        if gesture == GestureStatus::Unplayable {
            context.outcome.warnings.push(format!(
                "{}: real input cannot make this text or turn of the wheel, \
                    so it was delivered directly",
                interaction.id
            ));
        }
        Ok(Self {
            node,
            input,
            gesture,
            is_needless,
        })
    }

    /// Gives the input to its node, and lets the application become idle.
    pub(crate) fn deliver(&self, target: &mut impl Target<Node = N>) -> Result<(), Failure> {
        if self.is_needless {
            return Ok(());
        }
        // On a second attempt, a job has been completed since the node was found.
        if !target.contains(self.node) {
            let refusal = Refusal::new("the target", "that a job has destroyed it");
            return Err(refused(refusal));
        }
        if let Err(refusal) = target.deliver(self.node, &self.input) {
            if self.input.event() == RECEIVE {
                return Err(not_received(refusal));
            }
            let choice = differences::missing_choice(target, self.node, &self.input);
            return Err(refused(refusal).differing(choice));
        }
        target.settle();
        Ok(())
    }
}

/// The failure for a message of a task or a subscription that has not come.
fn not_received(refusal: Refusal) -> Failure {
    // All such steps have one target, so it is the message that tells one fault from another.
    let place = refusal.expected.clone();
    let mut failure = refused(refusal).placed(place);
    failure.advice = "A task runs again in each replay. If it asks a server or opens a dialog, \
        use `dacapo_iced::outside::call`; if it reads a file, put that in the scenario's `home`. \
        If the message was renamed, use `recordtools -ChangeDataString OLD NEW`; \
        if it is gone on purpose, `recordtools -Delete` this step."
        .to_owned();
    failure
}
