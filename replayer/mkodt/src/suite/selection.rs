//! Choosing tests by their frameworks, their names and the paths that their records use.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::PathBuf;

use dacapo_format::{Interaction, ReadError, Reader};
use dacapo_store::parts::{Library, included_by};
use dacapo_store::record_in;
use regex::{Regex, RegexBuilder};

use super::workspace::Test;

/// A test's name is offered for a mistyped one that is at most so many slips from it.
const MOST_SLIPS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SelectionError {
    #[error("there is no test named {typed:?}; {hint}")]
    NoTest { typed: String, hint: String },
    #[error("there is no framework named {0:?} that has tests")]
    NoFramework(String),
    #[error("{typed:?} could be any of {spellings}: type it in the right letter case")]
    Ambiguous { typed: String, spellings: String },
    #[error("cannot read {}: {}", .0.display(), .1)]
    List(PathBuf, io::Error),
    #[error(transparent)]
    Regex(#[from] regex::Error),
    #[error("no test is selected")]
    Nothing,
}

impl SelectionError {
    /// Whether something that was asked for is not among the tests.
    pub(crate) fn is_no_match(&self) -> bool {
        matches!(
            self,
            Self::NoTest { .. } | Self::NoFramework(_) | Self::Nothing
        )
    }
}

/// How a typed name is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameSyntax {
    /// As a name, in which `*` and `?` are wildcards.
    Wildcards,
    Regex,
}

/// What a test must have to be selected. A part that is empty lets every test through.
#[derive(Debug)]
pub(crate) struct Filter {
    pub(crate) frameworks: Vec<String>,
    pub(crate) names: Vec<String>,
    pub(crate) syntax: NameSyntax,
    /// Holds more names, one a line. They are never regular expressions.
    pub(crate) list_file: Option<PathBuf>,
    /// Matches a path that the test's record uses.
    pub(crate) touching: Option<Regex>,
}

impl Filter {
    /// The tests that it selects, in their order. Selecting none is an error.
    pub(crate) fn apply(&self, mut tests: Vec<Test>) -> Result<Vec<Test>, SelectionError> {
        if !self.frameworks.is_empty() {
            tests = self.in_frameworks(tests)?;
        }
        if !self.names.is_empty() || self.list_file.is_some() {
            tests = self.named(tests)?;
        }
        if let Some(pattern) = &self.touching {
            tests.retain(|test| touches(test, pattern));
        }
        if tests.is_empty() {
            return Err(SelectionError::Nothing);
        }
        Ok(tests)
    }

    /// Whether tests of this framework could be selected.
    pub(crate) fn admits(&self, framework: &str) -> bool {
        let is_named = |typed: &String| is_name_of(typed, framework);
        self.frameworks.is_empty() || self.frameworks.iter().any(is_named)
    }

    /// Whether it takes every test of the frameworks that it admits.
    pub(crate) fn takes_whole_frameworks(&self) -> bool {
        self.names.is_empty() && self.list_file.is_none() && self.touching.is_none()
    }

    /// Whether it names each test that it wants, so that a missing one is noticed.
    pub(crate) fn names_each_test(&self) -> bool {
        let is_plain = |name: &String| !name.contains(['*', '?']);
        !self.names.is_empty()
            && self.list_file.is_none()
            && self.syntax == NameSyntax::Wildcards
            && self.names.iter().all(is_plain)
    }

    fn in_frameworks(&self, mut tests: Vec<Test>) -> Result<Vec<Test>, SelectionError> {
        for framework in &self.frameworks {
            if !tests
                .iter()
                .any(|test| is_name_of(framework, &test.framework))
            {
                return Err(SelectionError::NoFramework(framework.clone()));
            }
        }
        tests.retain(|test| self.admits(&test.framework));
        Ok(tests)
    }

    fn named(&self, tests: Vec<Test>) -> Result<Vec<Test>, SelectionError> {
        let list = match &self.list_file {
            Some(path) => dacapo_store::read_text(path)
                .map_err(|error| SelectionError::List(path.clone(), error))?,
            None => String::new(),
        };
        let index = NameIndex::new(&tests);
        let mut chosen = BTreeSet::new();
        for name in &self.names {
            chosen.extend(index.matching(name, self.syntax)?);
        }
        for line in list.lines().map(str::trim) {
            if !line.is_empty() && !line.starts_with('#') {
                chosen.extend(index.matching(line, NameSyntax::Wildcards)?);
            }
        }
        let numbered = tests.into_iter().enumerate();
        let selected = numbered.filter(|(position, _)| chosen.contains(position));
        Ok(selected.map(|(_, test)| test).collect())
    }
}

/// The framework may be typed as the shell completes its folder: `Name.tst/`.
pub(crate) fn is_name_of(typed: &str, framework: &str) -> bool {
    without_suffix(typed.trim_end_matches('/'), ".tst").eq_ignore_ascii_case(framework)
}

/// A record that cannot be read may well do so, and its replay will say what is wrong with it.
fn touches(test: &Test, pattern: &Regex) -> bool {
    let record = record_in(&test.record_folder());
    let uses_path = |step: &Interaction| {
        // A path in a cell may be any.
        let is_from_cell = step.cells.iter().any(|cell| step.path.has_name(cell));
        is_from_cell || step.paths().any(|it| pattern.is_match(it.as_str()))
    };
    if !included_by(&record).is_empty() {
        return match Library::new(&test.input_folder()).read(&record) {
            Ok(whole) => whole.steps().iter().any(uses_path),
            Err(_) => true,
        };
    }
    match Reader::open(&record) {
        Ok(mut steps) => steps.any(|step| match step {
            Ok(step) => uses_path(&step),
            Err(_) => true,
        }),
        Err(ReadError::Io(error)) => error.kind() != io::ErrorKind::NotFound,
        Err(_) => true,
    }
}

/// One of a test's two names: `Name`, or `Framework/Name`.
struct Entry {
    name: String,
    /// The test's, among all the tests.
    position: usize,
}

/// The entries by their names in lower case, so that a long list costs no search for each line.
struct NameIndex(HashMap<String, Vec<Entry>>);

impl NameIndex {
    fn new(tests: &[Test]) -> Self {
        let mut index: HashMap<String, Vec<Entry>> = HashMap::new();
        for (position, test) in tests.iter().enumerate() {
            for name in [test.name.clone(), test.id()] {
                let alike = index.entry(name.to_lowercase()).or_default();
                alike.push(Entry { name, position });
            }
        }
        Self(index)
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().flatten()
    }

    /// The positions of the tests that a typed name stands for. There is at least one.
    fn matching(&self, typed: &str, syntax: NameSyntax) -> Result<Vec<usize>, SelectionError> {
        let tidy = without_suffix(typed, ".sh").replace(".tst/", "/");
        let pattern = match syntax {
            NameSyntax::Regex => Regex::new(typed)?,
            NameSyntax::Wildcards => {
                // A test may have a `*` or a `.sh` in its very name, so the name itself goes first.
                for name in [typed, &tidy] {
                    if let Some(alike) = self.0.get(&name.to_lowercase()) {
                        return among_alike(alike, typed, &tidy);
                    }
                }
                wildcard_pattern(&tidy)?
            }
        };
        // Only a pattern that names a framework is tried on the names that have one.
        let has_framework = tidy.contains('/');
        let found: Vec<usize> = self
            .entries()
            .filter(|entry| entry.name.contains('/') == has_framework)
            .filter(|entry| pattern.is_match(&entry.name))
            .map(|entry| entry.position)
            .collect();
        if found.is_empty() {
            return Err(SelectionError::NoTest {
                typed: typed.to_owned(),
                hint: self.hint(&tidy),
            });
        }
        Ok(found)
    }

    fn hint(&self, name: &str) -> String {
        let names = self.entries().map(|entry| &entry.name);
        let by_slips = names.map(|other| (strsim::damerau_levenshtein(name, other), other));
        match by_slips.min() {
            Some((slips, nearest)) if slips <= MOST_SLIPS => format!("the nearest is {nearest:?}"),
            _ => format!("a test is a script, TestCases/{name}.sh"),
        }
    }
}

/// Letter case matters only where it is all that tells two tests apart.
fn among_alike(alike: &[Entry], typed: &str, tidy: &str) -> Result<Vec<usize>, SelectionError> {
    let exact: Vec<usize> = alike
        .iter()
        .filter(|entry| entry.name == typed || entry.name == tidy)
        .map(|entry| entry.position)
        .collect();
    if !exact.is_empty() {
        return Ok(exact);
    }
    let spellings: BTreeSet<&str> = alike.iter().map(|entry| entry.name.as_str()).collect();
    if spellings.len() > 1 {
        return Err(SelectionError::Ambiguous {
            typed: typed.to_owned(),
            spellings: Vec::from_iter(spellings).join(", "),
        });
    }
    Ok(alike.iter().map(|entry| entry.position).collect())
}

fn wildcard_pattern(name: &str) -> Result<Regex, regex::Error> {
    let escaped = regex::escape(name);
    let pattern = escaped.replace(r"\*", "[^/]*").replace(r"\?", "[^/]");
    RegexBuilder::new(&format!("^{pattern}$"))
        .case_insensitive(true)
        .build()
}

/// The suffix may be in any letter case.
fn without_suffix<'a>(name: &'a str, suffix: &str) -> &'a str {
    match name.split_at_checked(name.len().saturating_sub(suffix.len())) {
        Some((stem, end)) if end.eq_ignore_ascii_case(suffix) => stem,
        _ => name,
    }
}
