//! Checkpoints on a property, and on a picture.

use std::path::PathBuf;

use dacapo_format::steps::nearest;
use dacapo_format::{Check, Datum, Id, Interaction, Operator};
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_store::Scenario;
use dacapo_target::{Picture, Target};

use crate::context::Context;
use crate::{differences, direct, long_texts, lookup};

/// The property that holds a number, which has many spellings.
const NUMBER_PROPERTY: &str = "value";
/// The least Jaro score of a property that a mistyped one may have meant.
const ALIKE: f64 = 0.6;
/// Of a text that lacks what a checkpoint looks for, a failure shows so many characters.
const LONGEST_SHOWN: usize = 300;

fn malformed(expected: &str) -> Failure {
    let advice = "Mend it in the record's XML.";
    Failure::new(codes::STATE, "the checkpoint is malformed", advice)
        .of_kind(FailureKind::Setup)
        .comparing(expected, "other data")
}

/// An error unless the node's property has the recorded value.
pub(crate) fn verify_property<T: Target>(
    context: &Context<T>,
    checkpoint: &Interaction,
) -> Result<(), Failure> {
    let node = lookup::find(&context.target, &checkpoint.path);
    let node = node.map_err(|failure| lost_text(context, checkpoint).unwrap_or(failure))?;
    let check = checkpoint.check();
    let check = check.ok_or_else(|| malformed("a property's name, then its value"))?;
    let found = property(context, node, &check)?;
    if check.operator != Operator::Is {
        return verify_part(&context.scenario, &check, found);
    }
    let name = check.property;
    let expected = check.value;
    // A capture stores the masked value, and a person who writes a checkpoint may give either.
    let masked = context.scenario.mask(found.clone());
    if found == expected || context.scenario.secrets.are_alike(&masked, &expected) {
        return Ok(());
    }
    if name == NUMBER_PROPERTY && is_same_number(&found, &expected) {
        return Ok(());
    }

    let expected = context.scenario.mask(expected);
    let mut failure = differs(&context.scenario, checkpoint, name, &expected, &masked);
    let lines: Vec<&str> = expected.lines().collect();
    for note in context.target.explain_digest(node, &lines) {
        failure = failure.noting(context.scenario.mask(note));
    }
    Err(failure)
}

/// The text to compare. A capture stores a long table's digest, but no part of that is of any use.
fn property<T: Target>(
    context: &Context<T>,
    node: T::Node,
    check: &Check<'_>,
) -> Result<String, Failure> {
    let target = &context.target;
    let name = check.property;
    let mask = |text| context.scenario.mask(text);
    let as_captured = || target.property_with_digest(node, name, &mask);
    let whole = || target.whole_property(node, name);
    let found = match check.operator {
        Operator::Is => as_captured().or_else(whole),
        _ => whole().or_else(as_captured),
    };
    found.ok_or_else(|| {
        // Nothing was compared, so a script cannot expect this.
        let failure = direct::no_such_property(target, node, name).of_kind(FailureKind::Setup);
        match nearest(name, target.properties(node).iter().map(String::as_str)) {
            Some(meant) if strsim::jaro(&name.to_lowercase(), meant) >= ALIKE => {
                failure.noting(format!("the nearest is {meant:?}"))
            }
            _ => failure,
        }
    })
}

/// An error unless the text contains or matches the value, or has that many lines.
fn verify_part(scenario: &Scenario, check: &Check<'_>, found: String) -> Result<(), Failure> {
    let holds = |text: &str| {
        let held = check.operator.holds(text, &check.value);
        held.map_err(|cause| malformed("a value that can be compared").noting(cause))
    };
    if holds(&found)? {
        return Ok(());
    }
    let count = found.lines().count();
    // The value may name a folder by its variable.
    let masked = scenario.mask(found);
    if check.operator != Operator::Count && holds(&masked)? {
        return Ok(());
    }

    let name = check.property;
    let start: String = masked.chars().take(LONGEST_SHOWN).collect();
    let ellipsis = if start.len() < masked.len() {
        "…"
    } else {
        ""
    };
    let shown = format!("{name} = {start:?}{ellipsis}");
    let value = scenario.mask(check.value.clone());
    let (expected, found) = match check.operator {
        Operator::Count => (
            format!("{value} line(s) in {name}"),
            format!("{count} line(s): {shown}"),
        ),
        operator => (format!("{name} {} {value:?}", operator.word()), shown),
    };
    let advice = "Mend the application or, if the change is meant, the check.";
    Err(Failure::new(codes::DIFFERENT, "a checkpoint differs", advice).comparing(expected, found))
}

/// The failure of a checkpoint whose node is missing because it is known by the very text that is
/// checked. That is a difference, and no rename to repair.
fn lost_text<T: Target>(context: &Context<T>, checkpoint: &Interaction) -> Option<Failure> {
    let target = &context.target;
    let missing = target.find(&checkpoint.path).err()?;
    let check = checkpoint.check()?;
    let name = check.property;
    let expected = &check.value;
    if !target.is_named_after(&missing.name, expected) {
        return None;
    }
    let children = lookup::nearest_children(target, missing.deepest?, &missing.name);
    let found = match children.first() {
        Some(nearest) => format!("no such {name}; the most like it is {nearest}"),
        None => format!("no such {name}"),
    };
    let advice = "Mend the application or, if the change is meant, both the path and the value in \
        the record's XML. A text that has an id keeps its path when it changes.";
    let failure = Failure::new(codes::DIFFERENT, "a checkpoint differs", advice);
    Some(failure.comparing(format!("{name} = {expected:?}"), found))
}

/// The failure of a checkpoint on the property `name`. Both values are masked.
fn differs(
    scenario: &Scenario,
    checkpoint: &Interaction,
    name: &str,
    expected: &str,
    found: &str,
) -> Failure {
    let advice = format!(
        "Mend the application or, if the change is meant, the record: \
            `recordtools -ChangeData {} 4 VALUE --in-place`, in its folder.",
        checkpoint.id
    );
    let shown_expected = long_texts::shown(expected, found);
    let shown_found = long_texts::shown(found, expected);
    let failure = Failure::new(codes::DIFFERENT, "a checkpoint differs", advice)
        .comparing(
            format!("{name} = {shown_expected:?}"),
            format!("{name} = {shown_found:?}"),
        )
        .differing(differences::of_values(
            &checkpoint.path,
            name,
            expected,
            found,
        ));
    if shown_expected == expected && shown_found == found {
        return failure;
    }
    let place = long_texts::first_difference(expected, found);
    let failure = failure.noting(format!("they first differ at {place}"));
    long_texts::leave_whole(failure, scenario, "checkpoint", expected, found)
}

fn is_same_number(a: &str, b: &str) -> bool {
    a.parse::<f64>().is_ok_and(|number| b.parse() == Ok(number))
}

/// The picture of a checkpoint, and what to compare it with.
#[non_exhaustive]
pub struct DrawnPicture {
    /// The checkpoint.
    pub id: Id,
    /// The name that it gives its picture.
    pub name: String,
    /// The share of the pixels that may differ, in per cent.
    pub tolerance: f64,
    /// The baseline's file, which may not exist.
    pub baseline: PathBuf,
    /// The node as it now is.
    pub picture: Picture,
}

impl DrawnPicture {
    /// Adds the picture's warning, only once though the checkpoint may be tried again.
    pub(crate) fn warn(&self, warnings: &mut Vec<String>) {
        let Some(warning) = self.picture.warning() else {
            return;
        };
        let warning = format!("{}: {warning}", self.id);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

/// Draws the node of a picture checkpoint, whose data are a name, a tolerance, and paths to mask.
pub(crate) fn draw<T: Target>(
    context: &Context<T>,
    checkpoint: &Interaction,
) -> Result<DrawnPicture, Failure> {
    let target = &context.target;
    let node = lookup::find(target, &checkpoint.path)?;
    let mut data = checkpoint.arguments().iter();
    let name = picture_name(data.next())?;
    let tolerance = tolerance(data.next())?;
    let mut masked = Vec::new();
    for path in data {
        let mask = lookup::find(target, &path.to_string().into())?;
        // The checkpoint could never fail.
        if target.lineage(node).any(|covered| covered == mask) {
            return Err(malformed("masks that leave some of the picture"));
        }
        masked.push(mask);
    }

    let picture = target.picture(node, &masked).map_err(|error| {
        let advice = "Take the picture of a node that is in view.";
        Failure::new(codes::DIFFERENT, error, advice)
    })?;
    Ok(DrawnPicture {
        id: checkpoint.id.clone(),
        name: name.to_owned(),
        tolerance,
        baseline: context.scenario.baseline(&format!("{name}.png")),
        picture,
    })
}

/// The name becomes part of a file's name, so it must not be able to lead to another folder.
fn picture_name(datum: Option<&Datum>) -> Result<&str, Failure> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_ ".contains(character);
    let is_valid = |name: &str| {
        // In a part, the names of that part and of those around it come first.
        let (parts, own) = name.rsplit_once('@').unwrap_or(("", name));
        !own.is_empty() && own.chars().all(is_plain) && !parts.contains(['/', '\\'])
    };
    match datum.and_then(Datum::text) {
        Some(name) if is_valid(name) => Ok(name),
        _ => Err(malformed("a name of letters, digits, spaces, - and _")),
    }
}

fn tolerance(datum: Option<&Datum>) -> Result<f64, Failure> {
    let Some(datum) = datum else {
        return Ok(0.0);
    };
    // With 100 the checkpoint could never fail.
    match datum.real() {
        Some(percent) if (0.0..100.0).contains(&percent) => Ok(percent),
        _ => Err(malformed("a tolerance from 0 to below 100 per cent")),
    }
}
