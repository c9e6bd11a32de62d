//! The rows of the file that `SetOdtParam Data=` names, read as spreadsheets save it.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;

use dacapo_store::{Row, read_text};
use dacapo_target::hashing::{hash_text, mix};

/// Of those that fit a file equally well, the first is the least likely to be part of a cell.
const SEPARATORS: [u8; 3] = *b"\t;,";
/// No file has it, so with it each line is one cell.
const NO_SEPARATOR: u8 = 0x1f;
/// It is put after the last line. An open quote would swallow it, as it does the rows before.
const END_MARK: &str = "\u{1e}";
/// The heading of the column that names the cases, if there is one.
const CASE_HEADING: &str = "case";
const LONGEST_NAME: usize = 40;

/// Why a file gives no rows.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DataError {
    #[error("it is neither UTF-8 nor UTF-16: save it as \"CSV UTF-8\"")]
    Encoding,
    #[error(transparent)]
    Io(io::Error),
    #[error("it has no rows below its headings")]
    NoRows,
    #[error("line {0}: a quote is never closed")]
    OpenQuote(u64),
    #[error("line {0}, the headings, has none for column {1}: nothing may come above them")]
    NoHeading(u64, usize),
    #[error("two columns have the heading {0:?}")]
    SameHeading(String),
    #[error("line {line} has {cells} cell(s), and line {first}, the headings, has {headings}")]
    Ragged {
        line: u64,
        cells: usize,
        first: u64,
        headings: usize,
    },
}

/// A row that is not blank.
struct Line {
    number: u64,
    cells: Vec<String>,
}

/// There is one at least, and no two have one name.
pub(crate) fn read(path: &Path) -> Result<Vec<Row>, DataError> {
    match read_text(path) {
        Ok(text) => parse(&text),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(DataError::Encoding),
        Err(error) => Err(DataError::Io(error)),
    }
}

fn parse(text: &str) -> Result<Vec<Row>, DataError> {
    // UTF-16 with no byte-order mark reads as UTF-8 in which every other character is this.
    if text.contains('\0') {
        return Err(DataError::Encoding);
    }
    let mut lines = split(text)?;
    let Some((first, rows @ [_, ..])) = lines.split_first_mut() else {
        return Err(DataError::NoRows);
    };
    // As a person types it: `name, count`.
    let is_spaced = first.cells[1..].iter().any(|it| it.starts_with(' '));
    let headings: Vec<&str> = first.cells.iter().map(|it| it.trim()).collect();
    for (index, heading) in headings.iter().enumerate() {
        if !heading.is_empty() && headings[..index].contains(heading) {
            return Err(DataError::SameHeading((*heading).to_owned()));
        }
    }

    let mut table = Vec::new();
    for row in rows {
        if !fits(row, first) {
            return Err(DataError::Ragged {
                line: row.number,
                cells: row.cells.len(),
                first: first.number,
                headings: headings.len(),
            });
        }
        let mut cells = Vec::new();
        for (column, (heading, cell)) in (1..).zip(headings.iter().zip(&row.cells)) {
            let cell = if is_spaced { cell.trim() } else { cell };
            if !heading.is_empty() {
                cells.push(((*heading).to_owned(), cell.to_owned()));
            } else if column > 1 && !cell.trim().is_empty() {
                // Only the first may be so, in which some programs number the rows.
                return Err(DataError::NoHeading(first.number, column));
            }
        }
        table.push(cells);
    }
    Ok(named(table))
}

/// By the separator that Excel's first line names, or else by the one that fits best.
fn split(text: &str) -> Result<Vec<Line>, DataError> {
    if let Some([separator, b'\n', ..]) = text.strip_prefix("sep=").map(str::as_bytes) {
        let mut lines = split_at(text, *separator)?;
        lines.remove(0);
        return Ok(lines);
    }
    let mut tables = Vec::new();
    let mut first_error = None;
    for separator in SEPARATORS {
        match split_at(text, separator) {
            Ok(lines) if lines.first().is_some_and(|it| it.cells.len() > 1) => tables.push(lines),
            Ok(_) => {}
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    let fitness = |lines: &Vec<Line>| {
        let is_regular = lines.iter().all(|line| fits(line, &lines[0]));
        (is_regular, lines[0].cells.len())
    };
    match (tables.into_iter().rev().max_by_key(fitness), first_error) {
        (Some(lines), _) => Ok(lines),
        (None, Some(error)) => Err(error),
        (None, None) => split_at(text, NO_SEPARATOR),
    }
}

fn split_at(text: &str, separator: u8) -> Result<Vec<Line>, DataError> {
    let text = format!("{text}\n{END_MARK}");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut lines = Vec::new();
    for record in reader.records() {
        let record = record.map_err(|error| DataError::Io(error.into()))?;
        // A record's position is before the empty lines that lead up to it.
        let (line, byte) = record
            .position()
            .map_or((1, 0), |it| (it.line(), it.byte()));
        let empty_lines = text
            .bytes()
            .skip(byte as usize)
            .take_while(|it| *it == b'\n');
        lines.push(Line {
            number: line + empty_lines.count() as u64,
            cells: record.iter().map(str::to_owned).collect(),
        });
    }
    if let Some(last) = lines.pop().filter(|last| last.cells != [END_MARK]) {
        return Err(DataError::OpenQuote(last.number));
    }
    lines.retain(|line| !are_blank(&line.cells));
    Ok(lines)
}

fn are_blank(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.trim().is_empty())
}

/// Whether the shorter of two lines lacks only what is blank in the other.
fn fits(row: &Line, headings: &Line) -> bool {
    let shared = row.cells.len().min(headings.cells.len());
    are_blank(&row.cells[shared..]) && are_blank(&headings.cells[shared..])
}

/// A name depends on its own row alone, so that adding or moving a row breaks no other's baseline.
///
/// It is the row's `case`. Without one, it is its first cell and a hash of all.
fn named(table: Vec<Vec<(String, String)>>) -> Vec<Row> {
    let case_of = |cells: &[(String, String)]| {
        let is_case = |(heading, _): &&(String, String)| heading.eq_ignore_ascii_case(CASE_HEADING);
        let (_, case) = cells.iter().find(is_case)?;
        Some(safe_name(case)).filter(|name| !name.is_empty())
    };
    // Some file systems take two names that differ in letter case for one.
    let mut cases: HashMap<String, usize> = HashMap::new();
    for case in table.iter().filter_map(|cells| case_of(cells)) {
        *cases.entry(case.to_lowercase()).or_default() += 1;
    }

    let mut counts: HashMap<String, usize> = HashMap::new();
    let mut rows = Vec::new();
    for cells in table {
        let case = case_of(&cells);
        let first = cells.iter().find(|(heading, _)| !may_be_secret(heading));
        let first = first.map_or("", |(_, cell)| cell);
        let start = case.clone().unwrap_or_else(|| safe_name(first));
        let cells = BTreeMap::from_iter(cells);
        let mut name = match case {
            Some(case) if cases[&case.to_lowercase()] == 1 => case,
            _ if start.is_empty() => format!("row-{}", short_hash(&cells)),
            _ => format!("{start}-{}", short_hash(&cells)),
        };
        let count = counts.entry(name.to_lowercase()).or_default();
        *count += 1;
        if *count > 1 {
            name += &format!("~{count}");
        }
        rows.push(Row { name, cells });
    }
    rows
}

/// A row's name is in reports and in the names of files, where no password must be.
fn may_be_secret(heading: &str) -> bool {
    const STARTS: [&str; 6] = ["pass", "pw", "pin", "secret", "token", "key"];
    let heading = heading.to_lowercase();
    let mut words = heading.split(|it: char| !it.is_alphabetic());
    heading.contains("password") || words.any(|word| STARTS.iter().any(|it| word.starts_with(it)))
}

/// The words of a text, with `-` between them.
pub(crate) fn safe_name(text: &str) -> String {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    let mut name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    name.truncate(name.floor_char_boundary(LONGEST_NAME));
    name.trim_end_matches('-').to_owned()
}

/// Empty cells are left out, so that a new column renames only the rows that use it.
fn short_hash(cells: &BTreeMap<String, String>) -> String {
    let mut hash = 0;
    for (heading, cell) in cells.iter().filter(|(_, cell)| !cell.is_empty()) {
        hash = mix(mix(hash, hash_text(heading)), hash_text(cell));
    }
    format!("{:06x}", hash >> 40)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str) -> Vec<Vec<String>> {
        let rows = parse(text).unwrap().into_iter();
        rows.map(|row| row.cells.into_values().collect()).collect()
    }

    fn names(text: &str) -> Vec<String> {
        let rows = parse(text).unwrap().into_iter();
        rows.map(|row| row.name).collect()
    }

    #[test]
    fn each_way_of_saving_gives_the_same_rows() {
        let plain = "a,b\n\"Fir, Oak\",\"1;5\"\nAsh,\n";
        assert_eq!(cells(plain), [["Fir, Oak", "1;5"], ["Ash", ""]]);
        for text in [
            "a;b\nFir, Oak;\"1;5\"\nAsh;",
            "a\tb\nFir, Oak\t1;5\nAsh\t\n",
            "sep=;\na;b\nFir, Oak;\"1;5\"\nAsh;\n",
            "\n,,\n\"a\",\"b\",\n\"Fir, Oak\",1;5,\n,,\n\nAsh,,\n",
            "a; b\nFir, Oak;\"1;5\"\n Ash ; \n",
        ] {
            assert_eq!(parse(text).unwrap(), parse(plain).unwrap(), "{text:?}");
        }
        assert_eq!(cells("a\n1,5\n\"x\ny\"\n"), [["1,5"], ["x\ny"]]);
    }

    #[test]
    fn a_file_that_could_be_misread_is_refused_with_the_line() {
        for (text, reason) in [
            ("", "no rows"),
            ("a,b\n,\n", "no rows"),
            ("a,b\n1,2\n\n3\n", "line 4 has 1 cell(s)"),
            ("a,b\n1,2,3\n", "line 2 has 3 cell(s)"),
            ("a,b\n1,\"2\n3,4\n", "line 2: a quote is never closed"),
            ("Title,\na,b\n1,2\n", "none for column 2"),
            ("a,a\n1,2\n", "two columns"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.contains(reason), "{error}");
        }
    }

    #[test]
    fn a_rows_name_depends_on_no_other_row() {
        let before = names("who,n\n../Ann Lee,1\nBob,2\n");
        assert!(before[0].starts_with("Ann-Lee-"), "{before:?}");
        let after = names("who,n\nBob,3\nBob,2\n../Ann Lee,1\nBob,2\n");
        assert_eq!([&after[2], &after[1]], [&before[0], &before[1]]);
        assert_eq!(after[3], format!("{}~2", before[1]));
        assert_eq!(names("n,Case\n1,no match\n2,all\n"), ["no-match", "all"]);
    }
}
