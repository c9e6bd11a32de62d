//! What a missing widget of an iced application may now be called.
//!
//! Its name is its label, so no likeness of names is needed: any widget of its class may be the
//! one. `mkodt --heal` tells which by the message that each would send.

use dacapo_format::Interaction;
use dacapo_format::iced::WidgetPath;
use dacapo_protocol::{Likeness, Lost, Rewording};
use dacapo_target::{Mask, Target};

use crate::candidates::likeness;

/// `None` unless the interaction is on a widget of an iced application, whose window is there.
pub(crate) fn lost<T: Target>(target: &T, step: &Interaction, mask: Mask<'_>) -> Option<Lost> {
    let old = WidgetPath::of(&step.path)?;
    target.find(&step.path).err()?;
    let window = target.find(&old.window).ok()?;
    // A hand-written step has no class, so it is the window that tells the kind of application.
    let class = if step.is_hand_written() {
        target.describe(window).class
    } else {
        step.class()
    };
    WidgetPath::of_class(class, &step.path)?;
    let has_context = |context: &String| target.find(&old.window.child(context)).is_ok();
    let is_context_lost = old.context.as_ref().is_some_and(|it| !has_context(it));

    let mut nodes = Vec::new();
    let mut rewordings = Vec::new();
    for node in target.nodes() {
        if step.is_for_class(target.describe(node).class)
            && let Some(new) = reworded(target, node, &old, is_context_lost)
        {
            nodes.push(node);
            rewordings.push(Rewording {
                likeness: likeness_of(&old, &new),
                path: new.to_path(),
                sends: None,
            });
        }
    }
    if !step.is_checkpoint() {
        let sent = target.rehearse(&nodes, &step.on_iced().input());
        for (rewording, messages) in rewordings.iter_mut().zip(sent) {
            rewording.sends = messages.map(|it| mask(it.join(", ")));
        }
    }
    rewordings.sort_by_cached_key(|it| {
        let distance = strsim::levenshtein(step.path.as_str(), it.path.as_str());
        (it.likeness, distance)
    });
    Some(Lost {
        path: step.path.clone(),
        candidates: Vec::new(),
        rewordings,
    })
}

/// The old path in the node's words. `None` if that does not lead to the node.
///
/// A context that is still there stays, so the widget of another row is no candidate.
fn reworded<T: Target>(
    target: &T,
    node: T::Node,
    old: &WidgetPath,
    is_context_lost: bool,
) -> Option<WidgetPath> {
    let own = WidgetPath::of(&target.path(node))?;
    let mut new = WidgetPath {
        label: own.label,
        ..old.clone()
    };
    if is_context_lost {
        new.context = Some(own.context?);
    }
    (target.find(&new.to_path()).ok()? == node).then_some(new)
}

/// That of the least alike of the words that have changed.
fn likeness_of(old: &WidgetPath, new: &WidgetPath) -> Likeness {
    let of_pair = |(old, new)| likeness(old, new).unwrap_or(Likeness::Unlike);
    let each = old.changes_to(new).into_iter().map(of_pair);
    each.max().unwrap_or(Likeness::Same)
}
