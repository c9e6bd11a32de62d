//! From a line's verb to the input that its node takes.

use std::borrow::Cow;

use dacapo_format::{Datum, Interaction};
use dacapo_protocol::{Failure, codes};
use dacapo_target::{Input, Intent, Target};

/// The property of a toggle.
const CHECKED: &str = "checked";

/// The entry that a capture would have made of this step on this node. Most are that already.
#[inline]
pub(crate) fn resolve<'a, T: Target>(
    target: &T,
    node: T::Node,
    step: &'a Interaction,
) -> Result<Cow<'a, Interaction>, Failure> {
    let Some(verb) = step.verb() else {
        return Ok(Cow::Borrowed(step));
    };
    let class = target.describe(node).class;
    let resolved = step.resolved(class).or_else(|| {
        let input = target.input_for(node, intent(target, node, verb, step.arguments())?)?;
        Some(step.with_input(&input))
    });
    let resolved = resolved.ok_or_else(|| wrong_verb(verb, class))?;
    if verb == "push" && is_dead(target, node, &resolved.input()) {
        let advice = "Find the earlier step that should enable it. \
            For a click that is meant to send no message, write `click`.";
        let failure = Failure::new(codes::STATE, "a person could not use the target", advice);
        return Err(failure.comparing("a button that is enabled", "that a click sends nothing"));
    }
    Ok(Cow::Owned(resolved))
}

/// Whether it asks a toggle for the state that it has. No person could give that input.
#[inline]
pub(crate) fn is_needless<T: Target>(target: &T, node: T::Node, step: &Interaction) -> bool {
    let wanted = match step.verb() {
        Some("tick") => "true",
        Some("untick") => "false",
        _ => return false,
    };
    target.property(node, CHECKED).as_deref() == Some(wanted)
}

/// What the words ask of a widget that the verb does not list, such as an application's own.
fn intent<'a, T: Target>(
    target: &T,
    node: T::Node,
    verb: &str,
    words: &'a [Datum],
) -> Option<Intent<'a>> {
    match (verb, words) {
        ("push" | "click", []) => Some(Intent::Click),
        ("tick" | "untick", []) => target.property(node, CHECKED).map(|_| Intent::Click),
        ("type", [text]) => text.text().map(Intent::Type),
        ("choose" | "select", [line]) => line.text().map(Intent::Choose),
        ("set", [number]) => number.text()?.trim().parse().ok().map(Intent::Set),
        _ => None,
    }
}

/// iced does not say that a button is disabled. But it then looks inert, and sends nothing.
fn is_dead<T: Target>(target: &T, node: T::Node, click: &Input) -> bool {
    target.controls(node).is_empty()
        && matches!(&target.rehearse(&[node], click)[..], [Some(sent)] if sent.is_empty())
}

fn wrong_verb(verb: &str, class: &str) -> Failure {
    let usages = Interaction::usages_for(class);
    let found = if usages.is_empty() {
        format!("one of the class {class}")
    } else {
        format!(
            "one of the class {class}, which takes `{}`",
            usages.join("`, `")
        )
    };
    let advice = "Mend the line. `send PATH EVENT DATUM...` gives a node any input.";
    Failure::new(codes::STATE, "the target cannot take this input", advice).comparing(
        format!("a node that takes `{verb}` with these words"),
        found,
    )
}
