//! Passwords, which a record names and never holds.

use std::fmt;

const PREFIX: &str = "DACAPO_SECRET_";
/// Masking a shorter secret would mangle ordinary text, and show the secret by the gaps.
const SHORTEST_MASKED: usize = 4;

/// The record asks for a password that the environment lacks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variable {0} is not set")]
pub struct UnsetSecret(pub String);

/// The passwords met so far in a capture or a replay, by variable.
#[derive(Clone, Default)]
pub struct Secrets(Vec<(String, String)>);

impl Secrets {
    /// The variable for a node's password: its name in capitals, with `_` for what a shell refuses.
    pub fn variable(node: &str) -> String {
        let plain = |c: char| {
            if c.is_ascii_alphanumeric() {
                c.to_ascii_uppercase()
            } else {
                '_'
            }
        };
        PREFIX.chars().chain(node.chars().map(plain)).collect()
    }

    /// The passwords among these variables.
    pub fn from_variables(variables: impl Iterator<Item = (String, String)>) -> Self {
        let mut secrets = Self::default();
        variables
            .filter(|(name, _)| name.starts_with(PREFIX))
            .for_each(|(name, password)| secrets.remember(&name, &password));
        secrets
    }

    /// Whether there is nothing to mask.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a different password has already been stored under this node's variable.
    pub fn clashes(&self, node: &str, password: &str) -> bool {
        let variable = Self::variable(node);
        !password.is_empty()
            && self
                .0
                .iter()
                .any(|(name, known)| *name == variable && known != password)
    }

    /// What a record holds for a password that was typed into `node`. An emptied field stays empty.
    pub fn store(&mut self, node: &str, password: &str) -> String {
        if password.is_empty() {
            return String::new();
        }
        let variable = Self::variable(node);
        self.remember(&variable, password);
        format!("${{{variable}}}")
    }

    /// The reverse of [`store`](Self::store). Text that names no secret is taken as it is.
    pub fn resolve(
        &mut self,
        stored: &str,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<String, UnsetSecret> {
        let variable = stored
            .strip_prefix("${")
            .and_then(|rest| rest.strip_suffix('}'));
        let Some(variable) = variable.filter(|name| name.starts_with(PREFIX)) else {
            return Ok(stored.to_owned());
        };
        let password = lookup(variable).ok_or_else(|| UnsetSecret(variable.to_owned()))?;
        self.remember(variable, &password);
        Ok(password)
    }

    /// Text with each known password replaced by its variable.
    pub fn mask(&self, text: String) -> String {
        let long_enough = self
            .0
            .iter()
            .filter(|(_, password)| password.chars().count() >= SHORTEST_MASKED);
        long_enough.fold(text, |text, (variable, password)| {
            text.replace(password, &format!("${{{variable}}}"))
        })
    }

    fn remember(&mut self, variable: &str, password: &str) {
        let secret = (variable.to_owned(), password.to_owned());
        if !self.0.contains(&secret) {
            self.0.push(secret);
            // The longest first, as one may contain another.
            self.0
                .sort_by_key(|(_, password)| usize::MAX - password.len());
        }
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(|(variable, _)| variable))
            .finish()
    }
}
