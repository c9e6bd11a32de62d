//! Letting a baseline follow a new box or another kind of widget, and nothing else.
//!
//! Both baselines are put into a form in which that change does not show. A step takes its new
//! effects only if it is the same in that form. Any other keeps its old ones, and fails the trial.

use std::collections::HashSet;

use dacapo_format::{Baseline, Id};
use dacapo_protocol::SeenNode;
use dacapo_target::{Change, EditKind, NodePath, ShortPath};

use super::widgets::caption_of;
use crate::upkeep::facts::{self, Fact};
use crate::upkeep::repair::{Evidence, NewBox, OtherKind, Repair};
use crate::upkeep::steps;

/// The node and the property under which a choice is compared, whatever its widget.
const CHOICE: (&str, &str) = ("(choice)", "chosen");

/// The repair with the baseline that its changes explain. `gathered` has the effects that it has.
pub(in crate::upkeep) fn explained(repair: &Repair, gathered: &Baseline) -> Repair {
    let Some(recorded) = &repair.draft.baseline else {
        return repair.clone();
    };
    let comparison = Comparison::new(repair, recorded, gathered);
    let mut explained = repair.clone();
    let mut taken = HashSet::new();
    let mut in_boxes = Vec::new();
    for change in &mut explained.changes {
        if let Evidence::NewBox(new_box) = &mut change.evidence {
            let steps = [new_box.opener.clone(), new_box.answer.clone()];
            if comparison.explains_box(new_box) {
                taken.extend(steps.clone());
            }
            in_boxes.extend(steps);
        }
    }
    let ids = || repair.draft.steps.iter().map(|step| &step.id);
    // A mended step with the same effects still needs its new heading.
    let changes = repair.changes.iter().filter(|it| it.words.is_some());
    let mended = changes.flat_map(|change| change.steps.clone());
    let differences = facts::differences(recorded, gathered, ids());
    for step in differences.into_iter().map(|it| it.step).chain(mended) {
        if !in_boxes.contains(&step) && comparison.explains_step(&step) {
            taken.insert(step);
        }
    }
    let mixed = facts::mixed(recorded, gathered, ids(), |step| taken.contains(step));
    explained.draft.baseline = Some(mixed);
    explained
}

struct Comparison<'a> {
    repair: &'a Repair,
    recorded: &'a Baseline,
    gathered: &'a Baseline,
    /// All the facts of each.
    old_facts: Vec<Fact>,
    new_facts: Vec<Fact>,
}

impl<'a> Comparison<'a> {
    fn new(repair: &'a Repair, recorded: &'a Baseline, gathered: &'a Baseline) -> Self {
        Self {
            repair,
            recorded,
            gathered,
            old_facts: facts::of_baseline(recorded),
            new_facts: facts::of_baseline(gathered),
        }
    }

    fn explains_step(&self, step: &Id) -> bool {
        let (old, mut new) = self.neutral_facts(step);
        if step.is_start_up() {
            // A dialog may be made at once, and only be shown when it is needed.
            new.retain(|fact| !self.boxes().any(|it| is_within_box(fact, it)));
        }
        are_same(&old, &new)
    }

    /// Whether the opener and the answer together do what the opener did. It notes whether any of
    /// that now waits for the answer.
    fn explains_box(&self, new_box: &mut NewBox) -> bool {
        let (recorded, opened) = self.neutral_facts(&new_box.opener);
        let (_, answered) = self.neutral_facts(&new_box.answer);
        let is_work = |fact: &&Fact| {
            !fact.is_message() && !fact.is_of_focus() && !is_within_box(fact, new_box)
        };
        let work = |facts: &[Fact]| Vec::from_iter(facts.iter().filter(is_work).cloned());
        let old_work = net(work(&recorded));
        let mut new_work = net([work(&opened), work(&answered)].concat());
        // An iced question may take the whole window. What then comes back says its value anew.
        let is_restated = |fact: &Fact| {
            let has_left = |it: &Fact| it.shown().is_some() && it.is_about(&fact.path());
            fact.set().is_some() && opened.iter().any(has_left) && self.old_facts.contains(fact)
        };
        new_work.retain(|fact| old_work.contains(fact) || !is_restated(fact));
        if self.ends_at(&new_box.answer) {
            // An application that ends does not say that the box has gone.
            new_work.retain(|fact| !new_box.nodes.iter().any(|it| fact.is_about(&it.path)));
        }

        let message = recorded.iter().find(|fact| fact.is_message());
        let mut recorded_work = old_work.iter().chain(message);
        let has_moved = recorded_work.any(|it| answered.contains(it) && !opened.contains(it));
        // What the work removes has then left with all the rest, and only the answer tells it apart.
        let has_come_back = |it: &Fact| {
            let has_left = it
                .shown()
                .is_some_and(|edit| edit.kind == EditKind::Removed);
            has_left && answered.iter().any(|later| undoes(later, it))
        };
        let has_hidden_work = !old_work.is_empty() && opened.iter().any(has_come_back);
        new_box.has_moved_work |= has_moved || has_hidden_work;
        // A box may have messages of its own for the work. But if no work shows, only the recorded
        // message says that it is still done.
        let is_sent = message.is_none_or(|it| opened.contains(it)) || new_box.has_moved_work;
        are_same(&old_work, &new_work) && is_sent
    }

    fn ends_at(&self, step: &Id) -> bool {
        let mut inputs = self.repair.draft.steps.iter();
        let last = inputs.rfind(|it| steps::is_by_person(it));
        last.is_some_and(|it| it.id == *step)
    }

    fn boxes(&self) -> impl Iterator<Item = &NewBox> {
        self.repair
            .changes
            .iter()
            .filter_map(|it| it.evidence.new_box())
    }

    /// A step's recorded and present facts, in which no widget shows its kind.
    fn neutral_facts(&self, step: &Id) -> (Vec<Fact>, Vec<Fact>) {
        let mut old = facts::of_step(self.recorded, step);
        let mut new = facts::of_step(self.gathered, step);
        for change in &self.repair.changes {
            let Some(kind) = change.evidence.other_kind() else {
                continue;
            };
            old = neutral(old, kind, step, |fact| self.old_line(fact, kind));
            new = neutral(new, kind, step, |fact| self.new_line(fact, kind));
            if change.steps.contains(step) {
                // The click that takes the focus from a field may be another.
                old.retain(|fact| !fact.is_of_focus());
                new.retain(|fact| !fact.is_of_focus());
            }
        }
        (old, new)
    }

    /// `None` unless the fact is about the old widget. Else the line of its node, if it has one.
    fn old_line(&self, fact: &Fact, kind: &OtherKind) -> Option<String> {
        let old = kind.old.path.normalised();
        if is_lone_frame_of(fact, &old, &self.new_facts) {
            return Some(String::new());
        }
        if !kind.is_old_group {
            return fact.is_about(&old).then(String::new);
        }
        let group = old.parent()?;
        let is_line = |line: &&String| fact.is_about(&group.child(line));
        if let Some(line) = kind.lines.iter().find(is_line) {
            return Some(line.clone());
        }
        // A radio of our toolkit has a name of its own, and its line is its text.
        let path = fact.path();
        if path.parent() != Some(group) || facts::know(&self.new_facts, &path) {
            return None;
        }
        self.line_of_radio(&path, kind)
    }

    fn line_of_radio(&self, radio: &NodePath, kind: &OtherKind) -> Option<String> {
        let mut steps = self.repair.original.steps.iter();
        let used = steps.find(|step| step.path.normalised() == *radio);
        let label = used.and_then(|step| step.label.as_deref());
        let own = || self.old_facts.iter().filter(|fact| fact.is_about(radio));
        let made_with = own().find_map(|fact| match &fact.0.change {
            Change::Made(properties) => properties.iter().find(|(name, _)| name == "text"),
            _ => None,
        });
        match label.or(made_with.map(|(_, text)| text.as_str())) {
            Some(text) => kind.lines.iter().find(|line| *line == text).cloned(),
            // All that a released baseline has of it is that another was chosen in its stead.
            None => own().all(is_unticking).then(String::new),
        }
    }

    /// The same for the new widget.
    fn new_line(&self, fact: &Fact, kind: &OtherKind) -> Option<String> {
        if is_lone_frame_of(fact, &kind.new[0].path, &self.old_facts) {
            return Some(String::new());
        }
        let node: &SeenNode = kind.new.iter().find(|node| fact.is_about(&node.path))?;
        if !kind.is_new_group {
            return Some(String::new());
        }
        // An iced check box may stand beside the radios, and is none of them.
        (!facts::know(&self.old_facts, &node.path)).then(|| caption_of(node))
    }
}

/// Whether the fact is about a container of the widget that the other baseline does not have.
fn is_lone_frame_of(fact: &Fact, widget: &NodePath, other: &[Fact]) -> bool {
    let path = fact.path();
    let is_in_frame = |it: &Fact| it.path().is_within(&path) && it.path() != path;
    fact.shown().is_none()
        && widget.parent() == Some(path.clone())
        && !other.iter().any(is_in_frame)
        && (fact.is_making() || !facts::know(other, &path))
}

fn is_unticking(fact: &Fact) -> bool {
    fact.set() == Some(("checked", "false"))
}

/// The facts, with those about a widget replaced by what they mean in a widget of any kind.
fn neutral(
    facts: Vec<Fact>,
    kind: &OtherKind,
    step: &Id,
    line_of: impl Fn(&Fact) -> Option<String>,
) -> Vec<Fact> {
    let (node, chosen) = CHOICE;
    let meaning = |property: &str, value: &str| {
        Some(Fact::setting(ShortPath::from_word(node), property, value))
    };
    let is_made = facts
        .iter()
        .any(|it| it.is_making() && line_of(it).is_some());
    let has_groups = kind.is_old_group || kind.is_new_group;
    let mut neutral = Vec::new();
    for fact in facts {
        let Some(line) = line_of(&fact) else {
            neutral.push(fact);
            continue;
        };
        let meant = match fact.set() {
            // How a widget starts is its kind's affair: a list may have no line chosen.
            _ if is_made || step.is_start_up() || fact.is_of_presence() => None,
            Some(("selection", "")) => None,
            Some(("selection", value)) => {
                meaning(chosen, value.split('\t').next().unwrap_or(value))
            }
            Some(("checked", "true")) if has_groups => meaning(chosen, &line),
            Some(("checked", _)) if has_groups => None,
            Some((property, value)) => meaning(property, value),
            // Radios come and go where a list gains and loses lines.
            None if has_groups => None,
            None => meaning("lines", fact.words().split_once(' ').unwrap_or_default().1),
        };
        // Each radio says for itself that it is disabled.
        neutral.extend(meant.filter(|it| !neutral.contains(it)));
    }
    neutral
}

fn is_within_box(fact: &Fact, new_box: &NewBox) -> bool {
    let mut windows = new_box.nodes.iter().filter(|node| node.is_window);
    windows.any(|window| fact.path().is_within(&window.path))
}

/// What is left of facts that follow each other: a value that is set again counts once, and a name
/// that comes and goes not at all.
fn net(facts: Vec<Fact>) -> Vec<Fact> {
    let mut net: Vec<Fact> = Vec::new();
    for fact in facts {
        if let Some(index) = net.iter().position(|earlier| undoes(&fact, earlier)) {
            net.remove(index);
            continue;
        }
        net.retain(|earlier| !overwrites(&fact, earlier));
        net.push(fact);
    }
    net
}

fn overwrites(fact: &Fact, earlier: &Fact) -> bool {
    let properties = fact.set().zip(earlier.set());
    fact.0.node == earlier.0.node && properties.is_some_and(|((one, _), (other, _))| one == other)
}

fn undoes(fact: &Fact, earlier: &Fact) -> bool {
    if let Some((one, other)) = fact.shown().zip(earlier.shown()) {
        let kinds = [one.kind, other.kind];
        return one.text == other.text
            && kinds.contains(&EditKind::Added)
            && kinds.contains(&EditKind::Removed);
    }
    // A flag that has changed twice is as it was.
    let is_flag = fact
        .set()
        .is_some_and(|(_, it)| it == "true" || it == "false");
    is_flag && overwrites(fact, earlier) && fact != earlier
}

fn are_same(one: &[Fact], other: &[Fact]) -> bool {
    one.len() == other.len() && facts::without(one, other).is_empty()
}
