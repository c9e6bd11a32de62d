//! Which tests include which parts, and what it means to select a part that has no script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dacapo_store::parts::{Library, Users, included_by};
use dacapo_store::record_in;

use super::selection::{Filter, NameSyntax};
use super::workspace::{Suite, Test};

/// What the name of a part that has no script selects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PartMeans {
    /// Every test that includes it.
    Users,
    /// A test of its own, with the script of one that starts with it.
    Itself,
}

/// Makes each name in the filter that is a part's, and no test's, select what that part means.
pub(crate) fn resolve(filter: &mut Filter, tests: &mut Vec<Test>, meaning: PartMeans) {
    if filter.syntax == NameSyntax::Regex {
        return;
    }
    let mut names = Vec::new();
    for typed in &filter.names {
        let is_test = |it: &&Test| it.name.eq_ignore_ascii_case(typed) || it.id() == *typed;
        let with_script: Vec<&Test> = tests.iter().filter(is_test).collect();
        let has_script = !with_script.is_empty();
        let mut users = Vec::new();
        // In another framework, the same name may be a part's.
        if !has_script || (meaning == PartMeans::Users && !typed.contains('/')) {
            let is_other = |it: &Test| with_script.iter().all(|own| own.framework != it.framework);
            let others: Vec<Test> = tests.iter().filter(|it| is_other(it)).cloned().collect();
            users = users_of(typed, &others);
            users.retain(|(test, _)| filter.admits(&test.framework));
        }
        let lender = users.iter().find(|(test, part)| starts_with(test, part));
        if let Some((lender, part)) = lender
            && meaning == PartMeans::Itself
        {
            let mut own = lender.clone();
            own.name.clone_from(part);
            names.push(own.id());
            tests.push(own);
        } else if users.is_empty() {
            names.push(typed.clone());
        } else {
            names.extend(has_script.then(|| typed.clone()));
            names.extend(users.iter().map(|(test, _)| test.id()));
        }
    }
    filter.names = names;
}

/// Whether a typed name is that of a part which one of these tests includes.
pub(crate) fn is_part(typed: &str, tests: &[Test]) -> bool {
    !users_of(typed, tests).is_empty()
}

/// The records of all the parts that a test plays with this record.
pub(crate) fn parts_of(test: &Test, record: &Path) -> BTreeSet<PathBuf> {
    let library = Library::new(&test.input_folder());
    let mut parts = BTreeSet::new();
    let mut unvisited = included_by(record);
    while let Some(name) = unvisited.pop() {
        let part = library.record_of(&name);
        if parts.insert(part.clone()) {
            unvisited.extend(included_by(&part));
        }
    }
    parts
}

/// Whether the files of a part in this `InputData` may change: it is no test itself, and each test
/// that includes it `is_updated` along with it.
pub(crate) fn may_change(
    folder: &Path,
    users: &Users,
    part: &str,
    is_updated: impl Fn(&str) -> bool,
) -> bool {
    let has_script = |name: &str| {
        let script = |suite: Suite| format!("{}/{name}.sh", suite.folder_name());
        let scripts = [Suite::Full, Suite::Smoke].map(script);
        scripts.iter().any(|it| folder.with_file_name(it).exists())
    };
    let is_left_out = |name: &str| has_script(name) && !is_updated(name);
    !has_script(part) && !users.of(part).into_iter().any(is_left_out)
}

/// The tests that include the part `NAME` or `FRAMEWORK/NAME`, each with that part's own name.
fn users_of(typed: &str, tests: &[Test]) -> Vec<(Test, String)> {
    let (framework, name) = typed.rsplit_once('/').unwrap_or(("", typed));
    let is_meant =
        |it: &&Test| framework.is_empty() || it.framework.eq_ignore_ascii_case(framework);
    let folders: BTreeSet<PathBuf> = tests
        .iter()
        .filter(is_meant)
        .map(Test::input_folder)
        .collect();

    let mut found = Vec::new();
    for folder in folders {
        let names = Library::new(&folder).names();
        let Some(part) = names.iter().find(|it| it.eq_ignore_ascii_case(name)) else {
            continue;
        };
        let users = Users::in_folder(&folder);
        let users = users.of(part);
        if users.is_empty() {
            continue;
        }
        for test in tests.iter().filter(|it| it.input_folder() == folder) {
            if users.contains(&*test.name) || may_hide_parts(test) {
                found.push((test.clone(), part.clone()));
            }
        }
    }
    found
}

/// Whether its record, or one of its parts, cannot be read to the end. It may include any part, so
/// it is run along with their users, and fails.
fn may_hide_parts(test: &Test) -> bool {
    let record = record_in(&test.record_folder());
    record.is_file() && Library::new(&test.input_folder()).read(&record).is_err()
}

/// Whether the first step of a test is that of this part.
pub(crate) fn starts_with(test: &Test, part: &str) -> bool {
    let mut library = Library::new(&test.input_folder());
    let Ok(whole) = library.read(&record_in(&test.record_folder())) else {
        return false;
    };
    let wanted = library.record_of(part);
    let mut outer = &whole;
    while let Some(first) = outer.inclusions().first().filter(|it| it.is_leading()) {
        if first.part.record() == wanted {
            return true;
        }
        outer = &first.part;
    }
    false
}
