//! How two records differ: in their steps, and in what those asked and were told.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use dacapo_format::Interaction;
use dacapo_format::answers::{Exchange, Json, JsonDifference, Lockstep, Moment};
use dacapo_format::steps::Printer;
use dacapo_model::sentence;
use dacapo_target::diff;
use similar::DiffTag;

use crate::answers;
use crate::describe::{DescribeError, Side, print_side, title, values};
use crate::sources::{Record, SourceError};

/// So many differences within one value are shown.
const SHOWN_DIFFERENCES: usize = 10;

/// A record that is being read, with its answers.
struct Reading<I: Iterator<Item = Exchange>> {
    record: Record,
    stored: Lockstep<I>,
    /// Those of the start and of timers, so far.
    stepless: Vec<Exchange>,
}

struct Step {
    interaction: Interaction,
    exchanges: Vec<Exchange>,
}

impl<I: Iterator<Item = Exchange>> Iterator for Reading<I> {
    type Item = Result<Step, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.record.next()?.map(|interaction| {
            let all = self.stored.through(&interaction).into_iter();
            let (exchanges, stepless): (Vec<_>, Vec<_>) =
                all.partition(|it| matches!(it.moment, Moment::Step(_)));
            self.stepless.extend(stepless);
            Step {
                interaction,
                exchanges,
            }
        }))
    }
}

impl<I: Iterator<Item = Exchange>> Reading<I> {
    /// After the last step, all the exchanges that none has had.
    fn into_stepless(mut self) -> Vec<Exchange> {
        self.stepless.extend(self.stored.rest());
        self.stepless
    }
}

fn open(source: &Path) -> Result<Reading<impl Iterator<Item = Exchange> + use<>>, SourceError> {
    let record = Record::verified(source)?;
    Ok(Reading {
        stored: answers::verified(record.path())?,
        record,
        stepless: Vec::new(),
    })
}

/// Prints what differs, and fails if anything does.
pub(crate) fn diff(old: &Path, new: &Path, output: &mut impl Write) -> Result<(), DescribeError> {
    // A record may not fit in memory, so hashes are compared, and the records read again to print.
    // A hand-written line has no class or status, so then only the words can be compared.
    let spell = if has_hand_written(old)? || has_hand_written(new)? {
        words
    } else {
        values
    };
    let old_hashes = hashes(old, spell)?;
    let operations = diff::of(&old_hashes, &hashes(new, spell)?);
    let mut old = open(old)?;
    let mut new = open(new)?;
    let mut steps_differ = false;
    let mut answers_differ = false;
    for operation in operations {
        let old_steps = old.by_ref().take(operation.old_range().len());
        let new_steps = new.by_ref().take(operation.new_range().len());
        if operation.tag() == DiffTag::Equal {
            for (old_step, new_step) in old_steps.zip(new_steps) {
                answers_differ |= print_same_step(&old_step?, &new_step?, output)?;
            }
            continue;
        }
        steps_differ = true;
        for step in old_steps {
            print_step(Side::Old, &step?, output)?;
        }
        for step in new_steps {
            print_step(Side::New, &step?, output)?;
        }
    }
    let stepless = differences(&old.into_stepless(), &new.into_stepless());
    if !stepless.is_empty() {
        answers_differ = true;
        write!(output, "  Outside the steps\n{stepless}")?;
    }

    if steps_differ {
        return Err(DescribeError::Different);
    }
    if answers_differ {
        return Err(DescribeError::DifferentAnswers);
    }
    Ok(())
}

fn has_hand_written(source: &Path) -> Result<bool, SourceError> {
    let mut steps = Record::verified(source)?.flatten();
    Ok(steps.any(|step| step.is_hand_written()))
}

fn words(step: &Interaction) -> String {
    Printer::words(step).unwrap_or_else(|_| values(step))
}

fn hashes(source: &Path, spell: fn(&Interaction) -> String) -> Result<Vec<u64>, SourceError> {
    let mut hashes = Vec::new();
    for interaction in Record::verified(source)? {
        let mut hasher = DefaultHasher::new();
        spell(&interaction?).hash(&mut hasher);
        hashes.push(hasher.finish());
    }
    Ok(hashes)
}

fn print_step(side: Side, step: &Step, output: &mut impl Write) -> io::Result<()> {
    print_side(side, &step.interaction, output)?;
    write!(output, "{}", only_on(side, &step.exchanges))
}

/// Prints a step that both have, if its exchanges differ, and says whether they do.
fn print_same_step(old: &Step, new: &Step, output: &mut impl Write) -> io::Result<bool> {
    let lines = differences(&old.exchanges, &new.exchanges);
    if lines.is_empty() {
        return Ok(false);
    }
    let step = &new.interaction;
    write!(output, "  [{}] {}\n{lines}", step.id, step.words(sentence))?;
    Ok(true)
}

/// Whole lines, or nothing if the two say the same.
fn differences(old: &[Exchange], new: &[Exchange]) -> String {
    let titles = |side: &[Exchange]| side.iter().map(title).collect::<Vec<_>>();
    let mut lines = String::new();
    for operation in diff::of(&titles(old), &titles(new)) {
        let old = &old[operation.old_range()];
        let new = &new[operation.new_range()];
        if operation.tag() == DiffTag::Equal {
            let pairs = old.iter().zip(new);
            lines.extend(pairs.map(|(old, new)| value_differences(old, new)));
        } else {
            lines += &only_on(Side::Old, old);
            lines += &only_on(Side::New, new);
        }
    }
    lines
}

fn only_on(side: Side, exchanges: &[Exchange]) -> String {
    let mut lines = String::new();
    for exchange in exchanges {
        let value = answers::brief(&exchange.value);
        lines += &format!("{}     {} {value}\n", side.sign(), title(exchange));
    }
    lines
}

fn value_differences(old: &Exchange, new: &Exchange) -> String {
    let differences = compare(&old.value, &new.value);
    let mut lines = String::new();
    for difference in differences.iter().take(SHOWN_DIFFERENCES) {
        let mut start = title(new);
        if !difference.place.is_empty() {
            start += &format!(" {} =", difference.place);
        }
        if let Some(value) = &difference.expected {
            lines += &format!("-     {start} {value}\n");
        }
        if let Some(value) = &difference.found {
            lines += &format!("+     {start} {value}\n");
        }
    }
    if differences.len() > SHOWN_DIFFERENCES {
        let more = differences.len() - SHOWN_DIFFERENCES;
        lines += &format!("      and {more} more\n");
    }
    lines
}

/// The layout and the order of fields make no difference.
fn compare(old: &str, new: &str) -> Vec<JsonDifference> {
    if old == new {
        return Vec::new();
    }
    if let Ok(old) = old.parse::<Json>()
        && let Ok(new) = new.parse::<Json>()
    {
        return old.differences(&new, &|_| false);
    }
    // One is nested too deeply to be taken apart.
    vec![JsonDifference {
        place: String::new(),
        expected: Some(answers::one_line(old)),
        found: Some(answers::one_line(new)),
    }]
}
