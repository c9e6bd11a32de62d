//! Which of the registered tests to run, and in what order.

use dacapo_protocol::variables;

use crate::definition::Definition;

/// Tests that share one run of the application.
pub(crate) struct Suite {
    /// The suite's own Setup and TearDown steps, if it has any.
    pub(crate) own_steps: Option<&'static Definition>,
    /// There is at least one.
    pub(crate) tests: Vec<&'static Definition>,
}

/// The names of the tests that are enabled.
pub fn list() -> Vec<String> {
    let tests = enabled().into_iter().flat_map(|suite| suite.tests);
    tests.map(Definition::full_name).collect()
}

/// The tests that the filter enables, by suite, in the order of their definitions.
pub(crate) fn enabled() -> Vec<Suite> {
    let filter = variables::get(variables::FILTER).map(|text| Filter::new(&text));
    let mut all: Vec<&Definition> = inventory::iter::<Definition>.into_iter().collect();
    // The linker decides the order of registration, so it cannot be relied on.
    all.sort_by_key(|definition| (definition.place, definition.name));
    let (own_steps, tests): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.is_suite);

    let mut suites: Vec<Suite> = Vec::new();
    for test in tests {
        if filter.as_ref().is_some_and(|filter| !filter.enables(test)) {
            continue;
        }
        let is_of_same_suite = |other: &Definition| (other.suite)() == (test.suite)();
        match suites
            .iter_mut()
            .find(|suite| is_of_same_suite(suite.tests[0]))
        {
            Some(suite) => suite.tests.push(test),
            None => suites.push(Suite {
                own_steps: own_steps.iter().copied().find(|it| is_of_same_suite(it)),
                tests: vec![test],
            }),
        }
    }
    suites
}

/// Parts of the names of the tests to run, in lower case.
struct Filter(Vec<String>);

impl Filter {
    fn new(text: &str) -> Self {
        let mut parts = Vec::new();
        for clause in text.split([';', '|']) {
            // DeviceRunners' own filters read `FullyQualifiedName~part`.
            let part = clause.rsplit(['~', '=']).next().unwrap_or(clause).trim();
            if !part.is_empty() {
                parts.push(part.to_lowercase());
            }
        }
        Self(parts)
    }

    fn enables(&self, test: &Definition) -> bool {
        let name = test.full_name().to_lowercase();
        self.0.iter().any(|part| name.contains(part))
    }
}
