//! Which files of its `read` folders a record opens.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use dacapo_format::steps::is_steps_file;
use dacapo_format::{Datum, Interaction, Reader};

use crate::folders::{Access, Folders};
use crate::parts::{included_by, steps_of};
use crate::row::{ROW_VARIABLE, Row};

/// The paths of a record, as it stores them. One that cannot be read is left to its replay.
///
/// Those in the cells of its `row` count too, as any step may take one.
pub(super) fn stored_paths(record: &Path, row: Option<&Row>) -> BTreeSet<String> {
    let cells = row.iter().flat_map(|row| row.cells.values());
    let mut paths: BTreeSet<String> = cells.filter(|it| is_stored_path(it)).cloned().collect();
    if !included_by(record).is_empty() {
        paths.extend(steps_of(record).filter_map(|it| stored_path(&it).map(str::to_owned)));
    }
    if may_name_files(record).unwrap_or(false)
        && let Ok(mut reader) = Reader::open(record)
    {
        let mut interaction = Interaction::default();
        while reader.read_into(&mut interaction).unwrap_or(false) {
            paths.extend(stored_path(&interaction).map(str::to_owned));
        }
    }
    paths
}

/// Only the first datum can be a path.
pub(super) fn stored_path(interaction: &Interaction) -> Option<&str> {
    let text = interaction.arguments().first().and_then(Datum::text)?;
    is_stored_path(text).then_some(text)
}

fn is_stored_path(text: &str) -> bool {
    text.starts_with("${")
}

/// The real place of a stored path, if the scenario may only read there. It need not exist.
pub(super) fn read_only(stored: &str, folders: &Folders) -> Option<PathBuf> {
    let path = folders.resolve(stored, Access::Read).ok()?;
    folders.store(&path, Access::Write).is_err().then_some(path)
}

/// All such places in a record of the scenario in `folder`. `lookup` gives a variable's value.
pub(super) fn inputs(
    record: &Path,
    folder: &Path,
    lookup: impl Fn(&str) -> Option<String>,
) -> BTreeSet<PathBuf> {
    let row = lookup(ROW_VARIABLE).and_then(|json| serde_json::from_str(&json).ok());
    let stored = stored_paths(record, row.as_ref());
    if stored.is_empty() {
        return BTreeSet::new();
    }
    let Ok(folders) = Folders::read(folder, lookup) else {
        return BTreeSet::new();
    };
    let paths = stored.iter().filter_map(|it| read_only(it, &folders));
    paths.collect()
}

/// Whether the bytes of a record hold a `${VARIABLE}`. This is far quicker than decoding them.
fn may_name_files(record: &Path) -> io::Result<bool> {
    // A pipe can be read only once.
    if !record.is_file() {
        return Ok(false);
    }
    // A text may be in UTF-16, or have quotes within a word.
    if is_steps_file(record) {
        return Ok(true);
    }
    holds_variable(BufReader::new(File::open(record)?))
}

/// `${` alone will not do, as the checksums of any long record have that by chance.
fn holds_variable(mut bytes: impl BufRead) -> io::Result<bool> {
    while bytes.skip_until(b'$')? > 0 {
        if !take_if(&mut bytes, |byte| byte == b'{')? {
            continue;
        }
        let mut has_name = false;
        while take_if(&mut bytes, |it| it.is_ascii_alphanumeric() || it == b'_')? {
            has_name = true;
        }
        if has_name && take_if(&mut bytes, |byte| byte == b'}')? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Says whether the next byte was wanted, and has been consumed.
fn take_if(bytes: &mut impl BufRead, is_wanted: impl Fn(u8) -> bool) -> io::Result<bool> {
    let is_taken = bytes.fill_buf()?.first().is_some_and(|it| is_wanted(*it));
    bytes.consume(is_taken.into());
    Ok(is_taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_variable_counts_wherever_the_buffer_ends() {
        for capacity in 1..8 {
            let holds = |text: &str| {
                holds_variable(BufReader::with_capacity(capacity, text.as_bytes())).unwrap()
            };
            assert!(holds("$${a${A_1}/part"));
            assert!(!holds("${} ${\u{1}} $A} ${A"));
        }
    }
}
