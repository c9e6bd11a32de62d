//! Passwords, which a record names and never holds.

use std::cmp::Reverse;
use std::fmt;

const PREFIX: &str = "DACAPO_SECRET_";
/// Masking a shorter secret would mangle ordinary text, and show the secret by the gaps.
const SHORTEST_MASKED: usize = 4;

/// The record asks for a password that the environment lacks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variable {0} is not set")]
pub struct UnsetSecret(pub String);

#[derive(Clone, PartialEq)]
struct Secret {
    variable: String,
    password: String,
}

/// The passwords met so far in a capture or a replay, by variable.
#[derive(Clone, Default)]
pub struct Secrets(Vec<Secret>);

impl Secrets {
    /// The variable for a node's password: its name in capitals, with `_` for what a shell refuses.
    pub fn variable(node: &str) -> String {
        let name = node.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("{PREFIX}{}", name.to_ascii_uppercase())
    }

    /// The passwords among these variables.
    pub fn from_variables(variables: impl Iterator<Item = (String, String)>) -> Self {
        let mut secrets = Self::default();
        for (name, value) in variables {
            if name.starts_with(PREFIX) {
                secrets.remember(&name, &value);
            }
        }
        secrets
    }

    /// Whether there is nothing to mask.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a different password has already been stored under this node's variable.
    pub fn clashes(&self, node: &str, password: &str) -> bool {
        if password.is_empty() {
            return false;
        }
        let variable = Self::variable(node);
        self.0
            .iter()
            .any(|known| known.variable == variable && known.password != password)
    }

    /// What a record holds for a password that was typed into `node`. An emptied field stays empty.
    pub fn store(&mut self, node: &str, password: &str) -> String {
        if password.is_empty() {
            return String::new();
        }
        let variable = Self::variable(node);
        self.remember(&variable, password);
        reference_to(&variable)
    }

    /// The reverse of [`store`](Self::store). Text that names no secret is taken as it is.
    pub fn resolve(
        &mut self,
        stored: &str,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<String, UnsetSecret> {
        let Some(variable) = variable_in(stored) else {
            return Ok(stored.to_owned());
        };
        let password = lookup(variable).ok_or_else(|| UnsetSecret(variable.to_owned()))?;
        self.remember(variable, &password);
        Ok(password)
    }

    /// Text with each known password replaced by its variable.
    pub fn mask(&self, mut text: String) -> String {
        for Secret { variable, password } in &self.0 {
            if password.chars().count() >= SHORTEST_MASKED {
                text = text.replace(password, &reference_to(variable));
            }
        }
        text
    }

    fn remember(&mut self, variable: &str, password: &str) {
        let secret = Secret {
            variable: variable.to_owned(),
            password: password.to_owned(),
        };
        if !self.0.contains(&secret) {
            self.0.push(secret);
            // The longest first, as one may contain another.
            self.0.sort_by_key(|secret| Reverse(secret.password.len()));
        }
    }
}

/// Only the variables, so that no password reaches a log.
impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variables = self.0.iter().map(|secret| &secret.variable);
        f.debug_list().entries(variables).finish()
    }
}

fn reference_to(variable: &str) -> String {
    format!("${{{variable}}}")
}

/// The reverse of [`reference_to`], for a secret's variable only.
fn variable_in(reference: &str) -> Option<&str> {
    let variable = reference.strip_prefix("${")?.strip_suffix('}')?;
    variable.starts_with(PREFIX).then_some(variable)
}
