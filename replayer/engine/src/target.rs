//! Finding an interaction's target, and verifying that it is as it was.

use dacapo_format::Interaction;
use dacapo_model::widgets::{FileChooser, MessageBox};
use dacapo_model::{Missing, NodeId, Tree, inputs};
use dacapo_protocol::{Failure, codes};

const NEAREST: usize = 5;

/// The node at a path. The error says how far the path gets, and what is there.
pub fn resolve(tree: &Tree, path: &str) -> Result<NodeId, Failure> {
    tree.resolve(path)
        .map_err(|missing| not_found(tree, &missing))
}

fn not_found(tree: &Tree, Missing { deepest, name }: &Missing) -> Failure {
    let advice = "If the node was renamed or moved, run the test again with --heal. If it should be there, an earlier step went another way.";
    let failure = Failure::new(codes::RECORD, "CATCommand not found", advice);
    let Some(deepest) = *deepest else {
        return failure.comparing(
            "a path that starts with CATCommandSelector/",
            format!("one that starts with {name:?}"),
        );
    };
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    let mut names: Vec<(f64, &str)> = tree[deepest]
        .children()
        .iter()
        .map(|id| tree[*id].name())
        .map(|name| (likeness(name), name))
        .collect();
    names.sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearest: Vec<String> = names
        .iter()
        .take(NEAREST)
        .map(|(_, name)| format!("{name:?}"))
        .collect();
    let found = if nearest.is_empty() {
        "no children there".to_owned()
    } else {
        format!("no such child; the nearest are {}", nearest.join(", "))
    };
    let expected = format!("{name:?} under {}", tree.path(deepest));
    let failure = failure.comparing(&expected, found).placed(expected);
    match tree
        .family(tree.selector())
        .find(|id| tree[*id].name() == name)
    {
        Some(elsewhere) => failure.noting(format!(
            "a node of that name is at {}",
            tree.path(elsewhere)
        )),
        None => failure,
    }
}

/// Whether the event comes from the person's pointer or keys, and so cannot get past a modal window.
pub(crate) fn is_user_input(event: &str) -> bool {
    !inputs::is_resize(event) && !inputs::is_repaint(event) && event != inputs::job_done().event()
}

/// An error if a blocking box is open, and the interaction does not answer it.
pub(crate) fn verify_unblocked(tree: &Tree, interaction: &Interaction) -> Result<(), Failure> {
    let Some(blocker) = tree.blocker().filter(|_| is_user_input(&interaction.event)) else {
        return Ok(());
    };
    let node = &tree[blocker];
    let is_meant = match tree.resolve(interaction.path.as_str()) {
        Ok(target) => target == blocker,
        // It answers a box of this kind that is not there, so the name is what to report.
        Err(_) => interaction.class() == node.widget().class(),
    };
    if is_meant {
        return Ok(());
    }
    let says = node
        .downcast()
        .map(MessageBox::text)
        .or(node.downcast().map(FileChooser::text))
        .unwrap_or_default();
    let cause =
        "Invalid record buffer: a blocking box is open, and the next input does not answer it";
    let failure = Failure::new(
        codes::RECORD,
        cause,
        "Find out why the application shows it. If it is meant to, capture again from the step before.",
    );
    Err(failure
        .comparing(
            "no open box",
            format!("{}, which says {says:?}", tree.path(blocker)),
        )
        .placed(tree.path(blocker)))
}

pub(crate) fn verify_status(
    tree: &Tree,
    target: NodeId,
    interaction: &Interaction,
) -> Result<(), Failure> {
    let (Some(recorded), status) = (interaction.status(), tree.status(target)) else {
        return Ok(());
    };
    let enabled = recorded.enabled().unwrap_or(status.enabled);
    let shown = recorded
        .shown()
        .filter(|shown| *shown != status.shown && !tree.is_in_context_menu(target))
        .unwrap_or(status.shown);
    if (shown, enabled) == (status.shown, status.enabled) {
        return Ok(());
    }
    let words = |shown, enabled| {
        format!(
            "{} and {}",
            if shown { "shown" } else { "hidden" },
            if enabled { "enabled" } else { "disabled" }
        )
    };
    let advice = "Find the earlier step that used to put it in that state. If the change is meant, capture again from there.";
    let failure = Failure::new(
        codes::STATE,
        "the target's visibility or sensitivity differs from the record",
        advice,
    );
    let failure = failure.comparing(words(shown, enabled), words(status.shown, status.enabled));
    // The topmost node that is not as the target should be.
    let is_off =
        |id: &NodeId| shown && !tree.status(*id).shown || enabled && !tree.status(*id).enabled;
    Err(match tree.lineage(target).skip(1).filter(is_off).last() {
        Some(ancestor) => failure.noting(format!("it has this from {}", tree.path(ancestor))),
        None => failure,
    })
}
