//! Records that are wrong on purpose. Each differs from the mended one in one respect only, so
//! that if the test fails with it, that is what it has noticed.

use dacapo_format::{Baseline, Datum, EntryKind, Interaction};
use dacapo_target::{Names, NodePath};

use super::claim::Claim;
use crate::upkeep::draft::Draft;
use crate::upkeep::repair::OtherKind;

/// So many neighbours are tried in a node's stead.
const MOST_RIVALS: usize = 8;

/// A wrong record, and the nodes on which a difference does not count.
pub(super) struct Control {
    pub(super) draft: Draft,
    pub(super) ignored: Vec<Names>,
}

impl Control {
    fn new(claim: &Claim<'_>) -> Self {
        Self {
            draft: claim.repair.draft.clone(),
            ignored: Vec::new(),
        }
    }

    /// Any editor shows the text that it is given, and any tab container the page that is turned
    /// to. Only what follows on other nodes tells one from another.
    fn blind_to_node(claim: &Claim<'_>) -> Self {
        let mut control = Self::new(claim);
        let targets = claim.mended_inputs().map(|step| &step.path);
        for node in targets.chain(claim.renamed_node().map(Names::as_path)) {
            control.ignore(node);
        }
        control
    }

    /// Ignores a node with all that is in it, and drops the checkpoints that see it.
    fn ignore(&mut self, node: &NodePath) {
        let Ok(names) = Names::try_from(node) else {
            return;
        };
        if self.ignored.contains(&names) {
            return;
        }
        self.draft.wait_instead_of(|step| match step.kind() {
            EntryKind::CheckProperty => names.is_in(&step.path),
            EntryKind::CheckPicture => names.is_in(&step.path) || node.is_within(&step.path),
            _ => false,
        });
        self.ignored.push(names);
    }

    fn without_mended_input(mut self, claim: &Claim<'_>) -> Self {
        let is_input = |step: &Interaction| claim.is_mended(step) && !step.is_checkpoint();
        self.draft.wait_instead_of(is_input);
        self
    }

    /// Whether two baselines differ on a node that is not ignored.
    pub(super) fn sees_difference(&self, mut one: Baseline, mut other: Baseline) -> bool {
        for node in &self.ignored {
            one.forget(node);
            other.forget(node);
        }
        // The headings are left aside, as they quote the input.
        let mut pairs = one.blocks.iter().zip(&other.blocks);
        one.blocks.len() != other.blocks.len()
            || pairs.any(|(a, b)| a.id != b.id || !a.effects().eq(b.effects()))
    }
}

/// Without the mended input. The mended checkpoints stay, as they may be what notices.
pub(super) fn without_input(claim: &Claim<'_>) -> Control {
    Control::new(claim).without_mended_input(claim)
}

/// Without the mended input, and with nothing compared on the nodes that took it.
pub(super) fn without_node(claim: &Claim<'_>) -> Control {
    Control::blind_to_node(claim).without_mended_input(claim)
}

/// With other values in the mended input, and nothing compared on the nodes that take it. `None`
/// if it has no values.
pub(super) fn with_other_values(claim: &Claim<'_>) -> Option<Control> {
    let mut control = Control::blind_to_node(claim);
    let mut has_changed = false;
    for step in &mut control.draft.steps {
        if claim.is_mended(step)
            && !step.is_checkpoint()
            && let Some(other) = step.arguments().first().and_then(other_value)
        {
            let first_argument = step.data.len() - step.arguments().len();
            step.data[first_argument] = other;
            has_changed = true;
        }
    }
    has_changed.then_some(control)
}

/// With these steps in the places of those that have their IDs.
pub(super) fn with_steps(claim: &Claim<'_>, others: &[Interaction]) -> Draft {
    let mut control = claim.repair.draft.clone();
    for step in &mut control.steps {
        if let Some(other) = others.iter().find(|other| other.id == step.id) {
            *step = other.clone();
        }
    }
    control
}

/// With other choices in a widget of another kind, and nothing compared on any of its nodes.
pub(super) fn with_other_choices(claim: &Claim<'_>, kind: &OtherKind) -> Control {
    let mut control = Control {
        draft: with_steps(claim, &kind.other_choices),
        ignored: Vec::new(),
    };
    for node in &kind.new {
        control.ignore(&node.path);
    }
    control
}

/// For each other candidate, the record that gives it the new node's input, and compares nothing
/// on either.
pub(super) fn with_each_rival(claim: &Claim<'_>) -> Vec<Control> {
    let Some(replacement) = claim.replacement() else {
        return Vec::new();
    };
    let mut controls = Vec::new();
    for rival in replacement.rivals.iter().take(MOST_RIVALS) {
        let mut control = Control::blind_to_node(claim);
        control.ignore(rival);
        let mut has_changed = false;
        for step in &mut control.draft.steps {
            if step.path.normalised() == replacement.found.normalised() {
                step.path = rival.clone();
                has_changed = true;
            }
        }
        // A page is turned to through its container, and is no step's target.
        if has_changed {
            controls.push(control);
        }
    }
    controls
}

/// With every change of the repair but this one, and no baseline.
pub(super) fn without_change(claim: &Claim<'_>) -> Draft {
    let mut control = claim.repair.original.without_baseline();
    for (index, change) in claim.repair.changes.iter().enumerate() {
        if index == claim.index {
            continue;
        }
        for edit in &change.edits {
            if let Some(edited) = control.edited(edit) {
                control = edited.draft;
            }
        }
    }
    control
}

/// A value of the same form, so that a field that takes the one is likely to take the other.
fn other_value(datum: &Datum) -> Option<Datum> {
    match datum {
        Datum::Char(text) => Some(other_text(text).as_str().into()),
        Datum::Double(0.0) => Some(Datum::Double(1.0)),
        Datum::Double(number) => Some(Datum::Double(number / 2.0)),
        // Whole numbers are states and modes, which are not the person's to choose freely.
        _ => None,
    }
}

/// The text with its last digit or letter changed.
fn other_text(text: &str) -> String {
    // It names a password's variable, and no other is set.
    if text.starts_with("${") && text.ends_with('}') {
        return "another password".to_owned();
    }
    let mut characters: Vec<char> = text.chars().collect();
    let last = characters.iter().rposition(|it| it.is_alphanumeric());
    let Some(last) = last else {
        return format!("{text}1");
    };
    characters[last] = match characters[last] {
        '1' => '2',
        '0'..='9' => '1',
        'a' | 'A' => 'b',
        _ => 'a',
    };
    String::from_iter(characters)
}

#[cfg(test)]
mod tests {
    use dacapo_format::{Edit, Id, Source};
    use dacapo_testing::steps::push;

    use super::*;
    use crate::upkeep::repair::{Evidence, Repair};

    #[test]
    fn a_step_that_is_taken_out_still_lets_its_time_pass() {
        let mut step = push("Old");
        step.id = Id::Serial(7);
        step.time = Some(1500);
        let draft = Draft {
            layout: None,
            source: Source::default(),
            steps: vec![step],
            baseline: None,
            answers: None,
        };
        let edit = Edit::SubPath {
            old: "Old".parse().unwrap(),
            new: "New".parse().unwrap(),
        };
        let repair = Repair::new(draft).with(Evidence::ProvedElsewhere, &[edit]);

        let control = without_input(&Claim::new(&repair.unwrap(), 0));
        let [wait] = &control.draft.steps[..] else {
            panic!("the control has one entry for each step");
        };
        assert_eq!(wait.kind(), EntryKind::Clock);
        assert_eq!((&wait.id, wait.time), (&Id::Serial(7), Some(1500)));
    }
}
