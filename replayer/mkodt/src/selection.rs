//! Which tests the arguments ask for.

use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::PathBuf;

use dacapo_format::{ReadError, Reader};
use dacapo_store::RECORD_FILE;
use regex::{Regex, RegexBuilder};

use crate::arguments::Arguments;
use crate::workspace::Test;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SelectionError {
    #[error("there is no test named {0:?}{1}")]
    NoTest(String, String),
    #[error("there is no framework named {0:?} that has tests")]
    NoFramework(String),
    #[error("{0:?} could be any of {1}: type it in the right letter case")]
    Ambiguous(String, String),
    #[error("cannot read {}: {}", .0.display(), .1)]
    List(PathBuf, io::Error),
    #[error(transparent)]
    Regex(#[from] regex::Error),
    #[error("no test is selected")]
    Nothing,
}

pub(crate) fn select(
    mut tests: Vec<Test>,
    arguments: &Arguments,
) -> Result<Vec<Test>, SelectionError> {
    let is_named = |test: &Test, framework: &str| {
        test.framework
            .eq_ignore_ascii_case(without(framework.trim_end_matches('/'), ".tst"))
    };
    if let Some(unknown) = arguments
        .frameworks
        .iter()
        .find(|framework| !tests.iter().any(|test| is_named(test, framework)))
    {
        return Err(SelectionError::NoFramework(unknown.clone()));
    }
    tests.retain(|test| {
        arguments.frameworks.is_empty()
            || arguments
                .frameworks
                .iter()
                .any(|framework| is_named(test, framework))
    });
    if !arguments.select.is_empty() || arguments.listed.is_some() {
        let list = arguments.listed.as_ref().map(|path| {
            dacapo_store::read_text(path).map_err(|error| SelectionError::List(path.clone(), error))
        });
        let list = list.transpose()?.unwrap_or_default();
        let listed = list
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        let index = Index::new(&tests);
        let mut chosen = BTreeSet::new();
        for (name, is_regex) in arguments
            .select
            .iter()
            .map(|name| (name.as_str(), arguments.regex))
            .chain(listed.map(|name| (name, false)))
        {
            chosen.extend(index.matching(name, is_regex)?);
        }
        tests = tests
            .into_iter()
            .enumerate()
            .filter(|(at, _)| chosen.contains(at))
            .map(|(_, test)| test)
            .collect();
    }
    if let Some(pattern) = &arguments.touching {
        tests.retain(|test| touches(test, pattern));
    }
    if tests.is_empty() {
        Err(SelectionError::Nothing)
    } else {
        Ok(tests)
    }
}

/// A record that cannot be read may well do so, and its replay will say what is wrong with it.
fn touches(test: &Test, pattern: &Regex) -> bool {
    match Reader::open(&test.record_folder().join(RECORD_FILE)) {
        Ok(mut steps) => steps.any(|step| {
            step.map_or(true, |step| {
                step.paths().any(|path| pattern.is_match(path.as_str()))
            })
        }),
        Err(ReadError::Io(error)) => error.kind() != io::ErrorKind::NotFound,
        Err(_) => true,
    }
}

/// Every test under both its names, so that a long list costs no search for each line.
struct Index(HashMap<String, Vec<(String, usize)>>);

impl Index {
    fn new(tests: &[Test]) -> Self {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (at, test) in tests.iter().enumerate() {
            for name in [test.name.clone(), test.id()] {
                index
                    .entry(name.to_lowercase())
                    .or_default()
                    .push((name, at));
            }
        }
        Self(index)
    }

    fn matching(&self, typed: &str, is_regex: bool) -> Result<Vec<usize>, SelectionError> {
        let tidy = without(typed, ".sh").replace(".tst/", "/");
        if let Some(alike) = [typed, &tidy]
            .iter()
            .find_map(|name| self.0.get(&name.to_lowercase()))
            .filter(|_| !is_regex)
        {
            let exact: Vec<usize> = alike
                .iter()
                .filter(|(name, _)| name == typed || *name == tidy)
                .map(|(_, at)| *at)
                .collect();
            let spellings: BTreeSet<&str> = alike.iter().map(|(name, _)| name.as_str()).collect();
            return match (exact.is_empty(), spellings.len()) {
                (false, _) => Ok(exact),
                (true, 1) => Ok(alike.iter().map(|(_, at)| *at).collect()),
                _ => Err(SelectionError::Ambiguous(
                    typed.into(),
                    Vec::from_iter(spellings).join(", "),
                )),
            };
        }
        let pattern = if is_regex {
            typed.to_owned()
        } else {
            format!(
                "^{}$",
                regex::escape(&tidy)
                    .replace(r"\*", "[^/]*")
                    .replace(r"\?", "[^/]")
            )
        };
        let (pattern, names) = (
            RegexBuilder::new(&pattern)
                .case_insensitive(!is_regex)
                .build()?,
            || self.0.values().flatten(),
        );
        let found: Vec<usize> = names()
            .filter(|(name, _)| name.contains('/') == tidy.contains('/') && pattern.is_match(name))
            .map(|(_, at)| *at)
            .collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let nearest = names()
            .map(|(name, _)| (strsim::damerau_levenshtein(&tidy, name), name))
            .min()
            .filter(|(distance, _)| *distance <= 2);
        let hint = nearest.map_or(
            format!("; a test is a script, TestCases/{tidy}.sh"),
            |(_, name)| format!("; the nearest is {name:?}"),
        );
        Err(SelectionError::NoTest(typed.into(), hint))
    }
}

fn without<'a>(name: &'a str, suffix: &str) -> &'a str {
    let split = name.split_at_checked(name.len().saturating_sub(suffix.len()));
    split
        .filter(|(_, end)| end.eq_ignore_ascii_case(suffix))
        .map_or(name, |(stem, _)| stem)
}
