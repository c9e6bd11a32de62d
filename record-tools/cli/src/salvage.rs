//! A sound record from a damaged one.

use std::io::Write;
use std::path::{Path, PathBuf};

use dacapo_format::steps::is_steps_file;
use dacapo_format::{Damage, Fate, Pruning, ReadError};
use dacapo_store::{Transaction, record_file};

use crate::answers;
use crate::convert::{ConvertError, write_record};
use crate::destination::{
    Destination, DestinationError, Existing, file_of, must_be_new, operation,
};
use crate::sources::{Record, SourceError};

/// Keeps what comes before the damage, and the answers of that.
///
/// Later frames cannot be trusted, as they name strings that the damaged one may have held.
pub(crate) fn salvage(
    source: &Path,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), ConvertError> {
    let file = record_file(source);
    if is_steps_file(&file) {
        return Err(ConvertError::NotBinary(file));
    }
    let (path, existing) = match destination {
        Destination::Nowhere => {
            answers::read(&file)?;
            return report_sound(&file, output).map(drop);
        }
        Destination::New(new) => (file_of(new), Existing::Refuse),
        Destination::InPlace => (file.clone(), Existing::Replace),
    };
    let operation = operation("recordtools -Salvage", existing);
    let transaction = Transaction::begin(&operation, &[&path]);
    let mut transaction = transaction.map_err(DestinationError::Transaction)?;
    let mut pruning = answers::read(&file)?.map(Pruning::new);
    let sound = report_sound(&file, output)?;

    // What follows the damage is about to go, and a person may yet make something of it.
    let backup = backup_of(&file);
    match existing {
        Existing::Refuse => {
            must_be_new(&path)?;
            answers::must_be_new(&path)?;
        }
        Existing::Replace => {
            let copied = transaction.copy(&file, &backup);
            copied.map_err(DestinationError::Transaction)?;
            if pruning.is_some() {
                answers::copy(&mut transaction, &file, &backup)?;
            }
        }
    }
    let record = Record::open(&file)?;
    let source = record.source().clone();
    let interactions = record.take(sound).map(|read| {
        let step = read?;
        if let Some(pruning) = &mut pruning {
            pruning.step(&step.id, Fate::Kept);
        }
        Ok(step)
    });
    write_record(&mut transaction, &path, &file, &source, interactions)?;
    let mut changes = Vec::new();
    if let Some(mut pruning) = pruning {
        pruning.drop_rest();
        let (pruned, done) = pruning.finish();
        answers::write(&mut transaction, &pruned, &file, &path)?;
        changes = done;
    }
    let committed = transaction.commit();
    committed.map_err(DestinationError::Transaction)?;

    write!(output, "{}", answers::changes_in_words(&path, &changes))?;
    if existing == Existing::Replace {
        writeln!(output, "The file as it was is {}.", backup.display())?;
    }
    Ok(())
}

/// `capture.damaged.rec` or, after an earlier salvage, `capture.damaged.1.rec` and so on.
fn backup_of(file: &Path) -> PathBuf {
    let mut backup = file.with_extension("damaged.rec");
    let mut number = 0;
    while must_be_new(&backup).is_err() || answers::must_be_new(&backup).is_err() {
        number += 1;
        backup = file.with_extension(format!("damaged.{number}.rec"));
    }
    backup
}

/// Prints how many interactions are sound, and gives that number.
fn report_sound(file: &Path, output: &mut impl Write) -> Result<usize, ConvertError> {
    let (sound, damage) = count_sound(file)?;
    if sound == 0 {
        return Err(ConvertError::NothingSound(file.to_owned()));
    }
    let damage = match damage {
        Some(damage) => damage.to_string(),
        None => "there is no damage".to_owned(),
    };
    writeln!(
        output,
        "{}: {sound} interaction(s) are sound; {damage}",
        file.display()
    )?;
    Ok(sound)
}

/// How many interactions can be read, and the damage that follows them, if any does.
fn count_sound(file: &Path) -> Result<(usize, Option<Damage>), SourceError> {
    let mut sound = 0;
    for read in Record::open(file)? {
        match read {
            Ok(_) => sound += 1,
            Err(SourceError::Read(_, ReadError::Invalid(damage))) => {
                return Ok((sound, Some(damage)));
            }
            Err(error) => return Err(error),
        }
    }
    Ok((sound, None))
}
