//! The failed tests of a run, grouped by what differed and not by which step noticed.
//!
//! Each difference of a failure gives [`clues`], and differences that share one are one of the
//! run's [`symptoms`]. A cause is the symptoms of some test, with the tests that they explain.

mod clues;
mod symptoms;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use self::symptoms::{Symptom, Symptoms};
use crate::report::Report;
use crate::test_result::{TestResult, Verdict};

/// Failed tests that one fault is likely to explain.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cause<'a> {
    /// What differed, in one line, as the first of the tests has it.
    pub title: String,
    /// There is at least one. Those with the fewest symptoms come first.
    pub tests: Vec<&'a TestResult>,
}

impl Report {
    /// The failed tests by cause, the most common first.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        Cause::find(&self.tests)
    }
}

impl<'a> Cause<'a> {
    /// The causes of those among the tests that have failed, the most common first.
    pub fn find(tests: impl IntoIterator<Item = &'a TestResult>) -> Vec<Self> {
        let tests = tests.into_iter();
        let mut cases = with_symptoms(tests.filter(|test| test.verdict == Verdict::Failed));
        // A test that shows one fault alone must found its cause before a test that shows two.
        // The names make the result the same whatever order the tests ran in.
        cases.sort_by_cached_key(|(test, symptoms)| (symptoms.len(), test.id()));

        let mut groups = Groups::default();
        for (test, symptoms) in cases {
            groups.add(test, symptoms);
        }
        let mut causes = groups.causes;
        causes.sort_by_key(|cause| Reverse(cause.tests.len()));
        causes
    }
}

fn with_symptoms<'a>(
    tests: impl Iterator<Item = &'a TestResult>,
) -> Vec<(&'a TestResult, BTreeSet<Symptom>)> {
    let mut all = Symptoms::default();
    let mut cases = Vec::new();
    for test in tests {
        let differences = clues::of_test(test).into_iter();
        let symptoms: BTreeSet<Symptom> = differences.map(|clues| all.add(clues)).collect();
        cases.push((test, symptoms));
    }
    for (_, symptoms) in &mut cases {
        *symptoms = symptoms.iter().map(|it| all.resolve(*it)).collect();
    }
    cases
}

/// The causes so far.
#[derive(Default)]
struct Groups<'a> {
    causes: Vec<Cause<'a>>,
    /// For each cause, the symptoms of its first test.
    symptoms: Vec<BTreeSet<Symptom>>,
    /// For each symptom, the causes that have it.
    owners: HashMap<Symptom, Vec<usize>>,
}

impl<'a> Groups<'a> {
    fn add(&mut self, test: &'a TestResult, symptoms: BTreeSet<Symptom>) {
        if let Some(index) = self.explanation(&symptoms) {
            self.causes[index].tests.push(test);
            return;
        }
        for symptom in &symptoms {
            let owners = self.owners.entry(*symptom).or_default();
            owners.push(self.causes.len());
        }
        self.symptoms.push(symptoms);
        self.causes.push(Cause {
            title: title(test),
            tests: vec![test],
        });
    }

    /// The cause that shares the most with these symptoms, if known causes explain them.
    ///
    /// Many faults share a side effect, such as an Undo that stays disabled, so one symptom in
    /// common is not enough.
    fn explanation(&self, symptoms: &BTreeSet<Symptom>) -> Option<usize> {
        let mut shared: BTreeMap<usize, usize> = BTreeMap::new();
        for owner in symptoms
            .iter()
            .filter_map(|it| self.owners.get(it))
            .flatten()
        {
            *shared.entry(*owner).or_default() += 1;
        }
        // A cause is present if most of its own symptoms are.
        shared.retain(|cause, count| *count * 2 > self.symptoms[*cause].len());

        let is_explained = |symptom: &&Symptom| {
            let mut present = shared.keys();
            present.any(|cause| self.symptoms[*cause].contains(*symptom))
        };
        if symptoms.iter().filter(is_explained).count() * 2 < symptoms.len() {
            return None;
        }
        let (best, _) = shared.iter().min_by_key(|(_, count)| Reverse(**count))?;
        Some(*best)
    }
}

fn title(test: &TestResult) -> String {
    let Some(failure) = &test.failure else {
        return test.codes();
    };
    let cause = failure.cause.lines().next().unwrap_or_default();
    match (&failure.differences[..], &failure.step) {
        ([only], _) => only.to_string(),
        ([first, others @ ..], _) => format!("{first} (and {} more)", others.len()),
        _ if !failure.place.is_empty() && !failure.cause.contains(&failure.place) => {
            format!("{cause}: {}", failure.place)
        }
        (_, Some(step)) => format!("{cause}, at {}", step.node()),
        _ => match clues::last_words(test) {
            Some(words) => format!("{cause}: {}", dacapo_protocol::excerpt(&words, "", 100)),
            None => cause.to_owned(),
        },
    }
}
