//! The secrets that a run finds in its questions and answers, and the names that it gives them.

use foldhash::HashMap;

/// Each has a variable of its own, which is made from the name of its field.
#[derive(Clone, Default)]
pub(crate) struct Tokens {
    variables: HashMap<String, String>,
    /// By variable. `None` for one that a stored answer names, and whose value is not known.
    values: HashMap<String, Option<String>>,
    /// For each stem, the number that its last variable got.
    numbers: HashMap<String, usize>,
}

impl Tokens {
    pub(crate) fn count(&self) -> usize {
        self.variables.len()
    }

    pub(crate) fn variable_of(&self, value: &str) -> Option<&str> {
        self.variables.get(value).map(String::as_str)
    }

    pub(crate) fn value_of(&self, variable: &str) -> Option<&str> {
        self.values.get(variable)?.as_deref()
    }

    pub(crate) fn reserve(&mut self, variable: &str) {
        self.values.entry(variable.to_owned()).or_default();
    }

    /// The variables that are reserved, in no order.
    pub(crate) fn reserved(&self) -> impl Iterator<Item = &String> {
        let without_value = self.values.iter().filter(|(_, value)| value.is_none());
        without_value.map(|(variable, _)| variable)
    }

    /// Gives the first of `stem`, `stem_2` and so on that is free here, and that no password has.
    pub(crate) fn add(
        &mut self,
        stem: &str,
        value: &str,
        is_password: impl Fn(&str) -> bool,
    ) -> String {
        let number = self.numbers.entry(stem.to_owned()).or_default();
        loop {
            *number += 1;
            let variable = match *number {
                1 => stem.to_owned(),
                number => format!("{stem}_{number}"),
            };
            if !self.values.contains_key(&variable) && !is_password(&variable) {
                self.variables.insert(value.to_owned(), variable.clone());
                self.values.insert(variable.clone(), Some(value.to_owned()));
                return variable;
            }
        }
    }
}
