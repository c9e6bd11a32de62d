//! What can be said of a new box by its words, and by the other ways to answer it.

use std::sync::LazyLock;

use dacapo_protocol::codes;
use regex::Regex;

use super::claim::Claim;
use super::controls;
use crate::upkeep::error::UpkeepError;
use crate::upkeep::names::backs_out;
use crate::upkeep::repair::NewBox;
use crate::upkeep::sandbox::Sandbox;
use crate::upkeep::steps;

/// The usual English words of a box that reports trouble, and of its buttons.
static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "(?i)\\b(errors?|fail(s|ed|ures?)?|could ?n.?t|could not|can.?t|can ?not|unable|invalid|\
         exception|wrong|denied|corrupt\\w*|damaged|problems?|unexpected\\w*|crash\\w*|timed? ?out|\
         missing|unavailable|offline|(was|were|is|are|did|has|have) ?n.?t|not found|no longer|\
         retry|again|anyway|ignore|abort)\\b",
    )
});
/// What a confirmation says of itself, in words that would else be trouble.
static FINALITY: LazyLock<Regex> = LazyLock::new(|| {
    pattern("(?i)(can.?t|can ?not) (be (undone|reversed|recovered|restored)|undo)")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Whether the box is marked as an error, or reads as one.
pub(super) fn reports_trouble(new_box: &NewBox) -> bool {
    let nodes = &new_box.nodes;
    let is_error = nodes
        .iter()
        .any(|it| it.severity.as_deref() == Some("Error"));
    let labels = nodes.iter().flat_map(|it| it.label.iter().chain(&it.text));
    let rivals = new_box.rivals.iter().map(|(caption, _)| caption);
    let mut texts = labels.chain(rivals).chain([&new_box.caption]);
    is_error || texts.any(|text| reads_as_trouble(text))
}

fn reads_as_trouble(text: &str) -> bool {
    TROUBLE.is_match(&FINALITY.replace_all(text, ""))
}

/// Whether it has a button such as No or Cancel, beside the one that is pressed.
pub(super) fn has_way_out(new_box: &NewBox) -> bool {
    new_box.rivals.iter().any(|(caption, _)| backs_out(caption))
}

/// Whether a checkpoint fails if the person backs out or, at the record's end, the application
/// then stays open. A later step that merely finds no target says too little.
pub(super) fn is_way_out_noticed(
    claim: &Claim<'_>,
    new_box: &NewBox,
    sandbox: &mut Sandbox<'_>,
) -> Result<bool, UpkeepError> {
    let mut rivals = new_box.rivals.iter();
    let Some((_, way_out)) = rivals.find(|(caption, _)| backs_out(caption)) else {
        return Ok(false);
    };
    let control = controls::with_steps(claim, std::slice::from_ref(way_out)).without_baseline();
    let trial = sandbox.replay(&control)?;
    let Some(failure) = trial.failure.as_ref().filter(|_| !trial.is_silent) else {
        return Ok(false);
    };
    let reached = &control.steps[..trial.reached.min(control.steps.len())];
    let is_at_checkpoint = reached.last().is_some_and(|step| step.is_checkpoint());
    let last_input = control.steps.iter().rfind(|it| steps::is_by_person(it));
    let is_ending = last_input.is_some_and(|step| step.id == new_box.answer);
    Ok(is_ending || (is_at_checkpoint && failure.code == codes::DIFFERENT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_confirmation_may_say_that_it_is_final_and_no_more() {
        for text in [
            "Delete 3 orders?",
            "This cannot be undone.",
            "Changes will be lost.",
        ] {
            assert!(!reads_as_trouble(text), "{text}");
        }
        for text in [
            "The order wasn't saved. Go on?",
            "Couldn’t reach the server",
            "This cannot be undone, and the backup FAILED.",
            "Try again",
        ] {
            assert!(reads_as_trouble(text), "{text}");
        }
    }
}
