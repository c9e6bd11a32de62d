//! One edit of a record or of a whole tree, made everywhere or nowhere.
//!
//! First `survey` tries the edit on every record and writes nothing. Then `staging` writes every
//! file under a temporary name, and only then do they all take their own.

mod error;
mod staging;
mod survey;

use std::io::{self, Write};
use std::path::Path;

use dacapo_format::Edit;

use self::error::RewriteError;
use self::staging::Staging;
use self::survey::Survey;
use crate::destination::Destination;
use crate::sources;

pub(crate) fn rewrite(
    edit: &Edit,
    source: &Path,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), RewriteError> {
    let records = sources::records(source)?;
    let is_dry_run = destination == Destination::Nowhere;
    let mut affected = Vec::new();
    for record in &records {
        let preview = if is_dry_run { Some(&mut *output) } else { None };
        let survey = Survey::of(edit, record, preview)?;
        if survey.is_affected() {
            affected.push(survey);
        }
    }
    if affected.is_empty() {
        return Err(RewriteError::NoMatch(records.len()));
    }

    let mut staging = Staging::new(edit);
    match destination {
        Destination::Nowhere => {}
        Destination::InPlace => staging.in_place(&affected)?,
        Destination::New(new) => staging.copy(source, new, &affected)?,
    }
    staging.commit(source)?;

    let verb = if is_dry_run {
        "Would change"
    } else {
        "Changed"
    };
    print_summary(verb, &affected, records.len(), output)?;
    Ok(())
}

fn print_summary(
    verb: &str,
    affected: &[Survey],
    total: usize,
    output: &mut impl Write,
) -> io::Result<()> {
    let interactions: u64 = affected.iter().map(|survey| survey.changed).sum();
    let baselines = affected.iter().filter_map(Survey::changed_baseline).count();
    let records = affected.len();
    writeln!(
        output,
        "{verb} {interactions} interaction(s) and {baselines} baseline(s), \
         in {records} of {total} record(s)."
    )
}
