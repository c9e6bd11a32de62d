//! A record in plain words, and the difference between two.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use dacapo_format::{Datum, Interaction};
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

/// All that a replay makes of an interaction but its time, on one line.
fn substance(it: &Interaction) -> String {
    let value = |datum: &Datum| {
        datum
            .text()
            .map_or_else(|| format!(" {datum}"), |text| format!(" {text:?}"))
    };
    format!(
        "{} {}{}",
        it.path.escape_debug(),
        it.event.escape_debug(),
        it.data.iter().map(value).collect::<String>()
    )
}

/// One side of a change.
pub(crate) fn show(sign: char, it: &Interaction, output: &mut impl Write) -> io::Result<()> {
    writeln!(
        output,
        "{sign} [{}] {}\n{sign}     {}",
        it.id,
        it.words(),
        substance(it)
    )
}

/// In full there are no numbers, which one new step would shift for all the rest.
pub(crate) fn describe(
    source: &Path,
    is_full: bool,
    output: &mut impl Write,
) -> Result<(), DescribeError> {
    for (number, it) in (1..).zip(Record::verified(source)?) {
        let it = it?;
        if is_full {
            let time = it
                .time
                .map(|time| format!(", at {time} ms"))
                .unwrap_or_default();
            writeln!(
                output,
                "[{}] {}{time}\n    {}",
                it.id,
                it.words(),
                substance(&it)
            )?;
        } else {
            writeln!(output, "{number}. {}. [{}]", it.words(), it.id)?;
        }
    }
    Ok(())
}

/// It holds a hash of each step, and reads the records again to print.
pub(crate) fn diff(old: &Path, new: &Path, output: &mut impl Write) -> Result<(), DescribeError> {
    let hash = |it: Interaction| {
        let mut hasher = DefaultHasher::new();
        substance(&it).hash(&mut hasher);
        hasher.finish()
    };
    let hashes = |source| {
        Record::verified(source)?
            .map(|it| it.map(hash))
            .collect::<Result<Vec<u64>, _>>()
    };
    let operations = capture_diff_slices(Algorithm::Myers, &hashes(old)?, &hashes(new)?);
    let (mut old, mut new) = (Record::verified(old)?, Record::verified(new)?);
    for (tag, gone, come) in operations.iter().map(|operation| operation.as_tag_tuple()) {
        for (sign, record, count) in [('-', &mut old, gone.len()), ('+', &mut new, come.len())] {
            for it in record.take(count).filter(|_| tag != DiffTag::Equal) {
                show(sign, &it?, output)?;
            }
        }
    }
    let is_same = operations
        .iter()
        .all(|operation| operation.tag() == DiffTag::Equal);
    if is_same {
        Ok(())
    } else {
        Err(DescribeError::Different)
    }
}
