//! A table's rows as text: for its properties, which stay short, and for the clipboard.

use dacapo_target::Mask;
use dacapo_target::hashing::mix;

use super::contents::Contents;
use super::digest::Digest;

/// Up to so many rows are given in full.
const MOST_IN_FULL: usize = 50;
/// Of more, so many from the top are, so that a reader of the baseline sees what it is about.
const FIRST_ROWS: usize = 3;

/// The property `cells`: every row, or else the first few and a digest of all.
pub(super) fn cells(contents: &Contents, digest: &Digest, mask: Mask<'_>) -> String {
    let line_at = |position| line(contents, position);
    if contents.count() <= MOST_IN_FULL {
        let lines: Vec<String> = (0..contents.count()).map(line_at).collect();
        return lines.join("\n");
    }
    let mut lines: Vec<String> = (0..FIRST_ROWS).map(line_at).collect();
    lines.extend_from_slice(digest.lines(contents, mask));
    lines.join("\n")
}

/// The property `selection`, for the rows at these positions. What many rows hold is left to
/// [`cells`], so that only their positions need a digest.
pub(super) fn selection(contents: &Contents, positions: &[usize]) -> String {
    let line_at = |position: &usize| line(contents, *position);
    if positions.len() <= MOST_IN_FULL {
        let lines: Vec<String> = positions.iter().map(line_at).collect();
        return lines.join("\n");
    }
    let count = positions.len();
    let hash = positions.iter().fold(0, |hash, it| mix(hash, *it as u64));
    let first = line_at(&positions[0]);
    let last = line_at(&positions[count - 1]);
    format!("{first}\n({} more rows) {hash:016x}\n{last}", count - 2)
}

/// The rows at these positions, however many they are.
pub(super) fn in_full(contents: &Contents, positions: impl IntoIterator<Item = usize>) -> String {
    let lines = positions.into_iter().map(|it| line(contents, it));
    lines.collect::<Vec<_>>().join("\n")
}

/// The rows at these positions, as a spreadsheet reads them.
pub(super) fn for_clipboard(contents: &Contents, positions: &[usize]) -> String {
    let line_at = |position: &usize| {
        let cells = contents.texts(contents.row_at(*position));
        cells.map(quoted).collect::<Vec<_>>().join("\t")
    };
    positions.iter().map(line_at).collect::<Vec<_>>().join("\n")
}

/// What a record holds in place of a copy of so many rows. `None` if it holds the text itself.
///
/// It needs no digest: the properties say which rows are selected, and what they hold.
pub(super) fn stand_in_for_copy(rows: usize) -> Option<String> {
    (rows > MOST_IN_FULL).then(|| format!("({rows} rows)"))
}

fn quoted(cell: String) -> String {
    if cell.contains(['\t', '\n', '\r']) || cell.starts_with('"') {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// A tab or a line feed within a cell becomes its symbol, so that it passes for no other cell.
fn line(contents: &Contents, position: usize) -> String {
    let cells = contents.texts(contents.row_at(position));
    let cells = cells.map(|cell| cell.replace('\t', "␉").replace('\n', "␊"));
    cells.collect::<Vec<_>>().join("\t")
}
