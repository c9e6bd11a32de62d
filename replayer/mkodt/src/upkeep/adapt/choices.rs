//! The repairs to try for a choice whose widget may have become one of another kind.

use dacapo_format::{Datum, EntryKind, Interaction, events};
use dacapo_protocol::{SeenNode, Survey};
use dacapo_target::NodePath;

use super::widgets::{Choice, Chooser, ICED_OPTION, Shape, Value, caption_of, click_on, step_on};
use crate::upkeep::draft::Draft;
use crate::upkeep::error::UpkeepError;
use crate::upkeep::repair::{Evidence, OtherKind, Repair};
use crate::upkeep::sandbox::Sandbox;
use crate::upkeep::steps::id_beside;
use crate::upkeep::{facts, names};

/// One repair for each widget that could take the choice of the step with the index `failed`.
///
/// They are of one rank, so that if two fit, neither is taken.
pub(in crate::upkeep) fn proposals(
    repair: &Repair,
    survey: &Survey,
    failed: usize,
    sandbox: &mut Sandbox<'_>,
) -> Result<Vec<Repair>, UpkeepError> {
    let steps = &repair.draft.steps;
    let Some(old) = choice_meant(steps, failed) else {
        return Ok(Vec::new());
    };
    // A step is given one other widget, and if that fails, it is not the one.
    if repair
        .changes
        .iter()
        .any(|it| it.is_of_kind(&steps[failed].id))
    {
        return Ok(Vec::new());
    }
    let mut repairs = Vec::new();
    for mut chooser in choosers(&survey.controls) {
        if !may_stand_for(&chooser, &old, &repair.original) {
            continue;
        }
        if chooser.shape == Shape::PickList {
            chooser.lines = options_of(&chooser.nodes[0], repair, failed, sandbox)?;
        }
        if chooser.steps_for(&old.value).is_some() {
            repairs.push(translated(repair, &old, &chooser));
        }
    }
    Ok(repairs)
}

/// The choice of the step or, if that is a checkpoint, the next on its node.
fn choice_meant(steps: &[Interaction], failed: usize) -> Option<Choice> {
    let step = steps.get(failed)?;
    if !step.is_checkpoint() {
        return Choice::at(&steps[failed..]);
    }
    let mut later = (failed..steps.len()).filter_map(|index| Choice::at(&steps[index..]));
    later.find(|choice| choice.first.path == step.path)
}

/// The widgets among the controls that take a choice. Radios that stand together are one.
fn choosers(controls: &[SeenNode]) -> Vec<Chooser> {
    let are_one = |one: &SeenNode, next: &SeenNode| {
        Shape::of(&one.class).is_some_and(Shape::is_group)
            && one.class == next.class
            && one.path.parent() == next.path.parent()
    };
    let mut choosers = Vec::new();
    for nodes in controls.chunk_by(are_one) {
        let Some(shape) = Shape::of(&nodes[0].class) else {
            continue;
        };
        let lines = if shape.is_group() {
            nodes.iter().map(caption_of).collect()
        } else {
            let rows = nodes[0].rows.iter().flat_map(|rows| rows.lines());
            let first_cells = rows.filter_map(|row| row.split('\t').next());
            first_cells.map(str::to_owned).collect()
        };
        let nodes = nodes.to_vec();
        choosers.push(Chooser {
            shape,
            nodes,
            lines,
        });
    }
    choosers
}

fn may_stand_for(chooser: &Chooser, old: &Choice, original: &Draft) -> bool {
    let node = match &old.value {
        Value::Line(line) => chooser.node_for(line),
        Value::Tick(_) | Value::Number(_) => chooser.nodes.first(),
    };
    let Some(node) = node.filter(|node| node.class != old.first.class()) else {
        return false;
    };
    // Any switch takes a tick, so only its words can say that it is the one.
    let has_line = matches!(old.value, Value::Line(_));
    if !has_line && !keeps_name(&old.first, node) {
        return false;
    }
    // The frame of radios may have handed its name on.
    let old_path = old.first.path.normalised();
    let has_frames_path = old.shape.is_group() && old_path.parent().as_ref() == Some(&node.path);
    node.path == old_path || has_frames_path || !was_there(&node.path, original)
}

fn keeps_name(old: &Interaction, new: &SeenNode) -> bool {
    let labels = old.label.as_deref().zip(new.label.as_deref());
    names::is_respelling(&old.path.name(), &new.path.name())
        || labels.is_some_and(|(old, new)| names::is_respelling(old, new))
}

/// A node that the scenario knew beside the old one cannot be what that has become.
fn was_there(node: &NodePath, original: &Draft) -> bool {
    // An iced option has the path that its radio now has.
    let mut steps = original.steps.iter().filter(|it| it.class() != ICED_OPTION);
    let recorded = original.baseline.as_ref().map(facts::of_baseline);
    steps.any(|step| step.path.normalised() == *node)
        || recorded.is_some_and(|recorded| facts::know(&recorded, node))
}

/// An iced pick list shows its options only while it is open, so a trial opens it.
fn options_of(
    list: &SeenNode,
    repair: &Repair,
    index: usize,
    sandbox: &mut Sandbox<'_>,
) -> Result<Vec<String>, UpkeepError> {
    let mut opened = repair.draft.without_baseline();
    let click = Interaction {
        id: id_beside(&opened.steps[index].id, repair.free_serial()),
        ..click_on(list)
    };
    opened.steps.insert(index, click);
    // Steps are counted from 1, and it is the one after the click.
    let controls = sandbox.survey(&opened, index + 2)?.controls;
    let options = controls.iter().filter(|node| node.class == ICED_OPTION);
    Ok(options.map(caption_of).collect())
}

/// With every choice and checkpoint of the old widget given to the new one.
fn translated(repair: &Repair, old: &Choice, chooser: &Chooser) -> Repair {
    let before = &repair.draft.steps;
    let mut draft = repair.draft.clone();
    draft.steps.clear();
    let mut kind = OtherKind {
        old: old.first.clone(),
        is_old_group: old.shape.is_group(),
        new: chooser.nodes.clone(),
        is_new_group: chooser.shape.is_group(),
        lines: chooser.lines.clone(),
        keeps_name: keeps_place_and_name(old, chooser),
        other_choices: Vec::new(),
    };
    let mut free_serial = repair.free_serial();
    let mut mended = Vec::new();
    let mut words = Vec::new();
    let mut index = 0;
    while let Some(step) = before.get(index) {
        let choice = Choice::at(&before[index..]).filter(|it| is_on_old(&it.first, &kind));
        let new_steps = match &choice {
            Some(choice) => chooser.steps_for(&choice.value),
            None if is_on_old(step, &kind) => checkpoint_on(chooser, step).map(|it| vec![it]),
            None => None,
        };
        let Some(mut new_steps) = new_steps else {
            draft.steps.push(step.clone());
            index += 1;
            continue;
        };
        // The step that makes the choice keeps its ID, and with that its questions.
        let last = choice.as_ref().map_or(step, |choice| &choice.last);
        for (place, new) in new_steps.iter_mut().rev().enumerate() {
            new.time = last.time;
            new.id = last.id.clone();
            if place > 0 {
                new.id = id_beside(&last.id, free_serial);
                free_serial += 1;
            }
        }
        let other = choice.as_ref().and_then(|it| chooser.other_than(&it.value));
        let other = other.and_then(|value| chooser.steps_for(&value)?.pop());
        kind.other_choices.extend(other.map(|other| Interaction {
            id: last.id.clone(),
            time: last.time,
            ..other
        }));
        for new in new_steps {
            words.push(format!("{}: {}", new.id, new.words(dacapo_model::sentence)));
            mended.push(new.id.clone());
            draft.steps.push(new);
        }
        index += choice.map_or(1, |choice| choice.length());
    }
    let words = format!("in a {}, {}", chooser.nodes[0].class, words.join("; "));
    repair.with_steps(Evidence::OtherKind(Box::new(kind)), draft, mended, words)
}

fn is_on_old(step: &Interaction, kind: &OtherKind) -> bool {
    let path = step.path.normalised();
    if !kind.is_old_group {
        return path == kind.old.path.normalised() && step.class() != ICED_OPTION;
    }
    let name = path.name();
    let caption = step.label.as_deref().unwrap_or(&name);
    path.parent() == kind.old.path.normalised().parent()
        && kind.lines.iter().any(|line| line == caption)
}

/// Whether the new widget is where the old one was, under its name. Radios go by their frame.
fn keeps_place_and_name(old: &Choice, chooser: &Chooser) -> bool {
    let old_path = old.first.path.normalised();
    let new = &chooser.nodes[0];
    match (old.shape.is_group(), chooser.shape.is_group()) {
        (false, false) => old_path.parent() == new.path.parent() && keeps_name(&old.first, new),
        (false, true) => new.path.parent() == Some(old_path),
        (true, false) => old_path.parent().as_ref() == Some(&new.path),
        (true, true) => false,
    }
}

/// The checkpoint that says the same of the new widget. `None` if there is none.
fn checkpoint_on(chooser: &Chooser, old: &Interaction) -> Option<Interaction> {
    if old.kind() != EntryKind::CheckProperty {
        return None;
    }
    let [property, value] = old.arguments() else {
        return None;
    };
    let old_shape = Shape::of(old.class());
    let line = match (property.text()?, value.text()?) {
        ("selection", line) => Some(line.to_owned()),
        ("text", line) if old_shape == Some(Shape::Combo) => Some(line.to_owned()),
        ("checked", "true") if old_shape.is_some_and(Shape::is_group) => {
            Some(old.label.as_deref()?.to_owned())
        }
        _ => None,
    };
    let (node, arguments): (_, [Datum; 2]) = match line {
        Some(line) if chooser.shape.is_group() => {
            (chooser.node_for(&line)?, ["checked".into(), "true".into()])
        }
        Some(line) => (
            &chooser.nodes[0],
            ["selection".into(), line.as_str().into()],
        ),
        None if chooser.shape.is_group() || old_shape.is_some_and(Shape::is_group) => return None,
        None => (&chooser.nodes[0], [property.clone(), value.clone()]),
    };
    let mut checkpoint = step_on(node, events::CHECK_PROPERTY, &arguments);
    // It may check a widget that is disabled.
    checkpoint.data[1] = old.data.get(1)?.clone();
    Some(checkpoint)
}
