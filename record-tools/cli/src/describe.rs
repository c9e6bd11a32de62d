//! A record in plain words, and the difference between two.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use dacapo_format::Interaction;
use dacapo_model::sentence;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::sources::{Record, SourceError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum DescribeError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("the records differ")]
    Different,
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}

/// How much a description says.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    /// Numbered sentences.
    Sentences,
    /// Every value, and no numbers, which one new step would shift for all the rest.
    Full,
}

/// A side of a change.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Old,
    New,
}

pub(crate) fn describe(
    source: &Path,
    detail: Detail,
    output: &mut impl Write,
) -> Result<(), DescribeError> {
    for (number, interaction) in (1..).zip(Record::verified(source)?) {
        let interaction = interaction?;
        let id = &interaction.id;
        let words = interaction.words(sentence);
        match detail {
            Detail::Sentences => writeln!(output, "{number}. {words}. [{id}]")?,
            Detail::Full => {
                write!(output, "[{id}] {words}")?;
                if let Some(time) = interaction.time {
                    write!(output, ", at {time} ms")?;
                }
                writeln!(output, "\n    {}", values(&interaction))?;
            }
        }
    }
    Ok(())
}

/// Prints the steps that differ, and fails if any do.
pub(crate) fn diff(old: &Path, new: &Path, output: &mut impl Write) -> Result<(), DescribeError> {
    // A record may not fit in memory, so hashes are compared, and the records read again to print.
    let operations = capture_diff_slices(Algorithm::Myers, &hashes(old)?, &hashes(new)?);
    let mut old = Record::verified(old)?;
    let mut new = Record::verified(new)?;
    let mut differ = false;
    for operation in operations {
        let old_steps = old.by_ref().take(operation.old_range().len());
        let new_steps = new.by_ref().take(operation.new_range().len());
        if operation.tag() == DiffTag::Equal {
            old_steps.for_each(drop);
            new_steps.for_each(drop);
            continue;
        }
        differ = true;
        for interaction in old_steps {
            print_side(Side::Old, &interaction?, output)?;
        }
        for interaction in new_steps {
            print_side(Side::New, &interaction?, output)?;
        }
    }
    if differ {
        return Err(DescribeError::Different);
    }
    Ok(())
}

pub(crate) fn print_side(
    side: Side,
    interaction: &Interaction,
    output: &mut impl Write,
) -> io::Result<()> {
    let sign = match side {
        Side::Old => '-',
        Side::New => '+',
    };
    let words = interaction.words(sentence);
    writeln!(output, "{sign} [{}] {words}", interaction.id)?;
    writeln!(output, "{sign}     {}", values(interaction))
}

fn hashes(source: &Path) -> Result<Vec<u64>, SourceError> {
    let mut hashes = Vec::new();
    for interaction in Record::verified(source)? {
        let mut hasher = DefaultHasher::new();
        values(&interaction?).hash(&mut hasher);
        hashes.push(hasher.finish());
    }
    Ok(hashes)
}

/// All that a replay makes of an interaction but its time, on one line.
fn values(interaction: &Interaction) -> String {
    let path = interaction.path.as_str().escape_debug();
    let event = interaction.event.escape_debug();
    let mut line = format!("{path} {event}");
    for datum in &interaction.data {
        line += &match datum.text() {
            Some(text) => format!(" {text:?}"),
            None => format!(" {datum}"),
        };
    }
    line
}
