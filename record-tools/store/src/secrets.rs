//! Passwords, which a record names and never holds.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use crate::folders::Folders;
use crate::redact;
use crate::redact::matcher::{Extent, Matcher, PREFIX, reference_to};
use crate::tokens::Tokens;

/// So many tokens are looked for in every text. Further ones are masked only in their own fields,
/// or a list with a token in each row would slow every step.
const MOST_SOUGHT_TOKENS: usize = 100;
/// A shorter start of a password is too often an ordinary word, or the user's name.
const SHORTEST_TELLING_START: usize = 7;
/// How the variable of a learnt secret ends. So a server's field `password` does not take the
/// variable of an editor `Password`, into which another is yet to be typed.
const TOKEN_ENDING: &str = "TOKEN";

/// The record asks for a password that the environment lacks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variable {0} is not set")]
pub struct UnsetSecret(pub String);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Secret {
    variable: String,
    password: String,
}

impl Secret {
    fn new(variable: &str, password: &str) -> Self {
        Self {
            variable: variable.to_owned(),
            password: password.to_owned(),
        }
    }
}

/// The passwords of one capture or replay, by variable.
///
/// They mask what is stored and compared, which must not depend on what else the process has
/// learnt. What is only shown goes through [`redact`].
#[derive(Clone, Default)]
pub struct Secrets {
    typed: Vec<Secret>,
    /// Those of the environment, in the order of their variables, and then those that were found.
    inherited: Vec<Secret>,
    tokens: Tokens,
    /// Those of the tokens that the matcher looks for.
    sought_tokens: Vec<Secret>,
    matcher: Matcher,
}

impl Secrets {
    /// The variable for a node's password: its name in capitals, with `_` for what a shell refuses.
    pub fn variable(node: &str) -> String {
        let name = node.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("{PREFIX}{}", name.to_ascii_uppercase())
    }

    /// The passwords among these variables.
    pub fn from_variables(variables: &HashMap<String, String>) -> Self {
        let mut secrets = Self::default();
        for (variable, password) in variables {
            if variable.starts_with(PREFIX) {
                secrets.inherited.push(Secret::new(variable, password));
            }
        }
        secrets.inherited.sort();
        secrets.prepare_matcher();
        secrets
    }

    /// Whether a variable of this name holds a password.
    pub fn is_variable(name: &str) -> bool {
        name.starts_with(PREFIX)
    }

    /// The variable that a record's text stands for, if it stands for a password.
    pub fn variable_in(stored: &str) -> Option<&str> {
        let variable = stored.strip_prefix("${")?.strip_suffix('}')?;
        Self::is_variable(variable).then_some(variable)
    }

    /// Whether there is nothing to mask.
    pub fn is_empty(&self) -> bool {
        self.matcher.is_empty()
    }

    /// Whether a different password has already been stored under this node's variable.
    pub fn clashes(&self, node: &str, password: &str) -> bool {
        if password.is_empty() {
            return false;
        }
        let variable = Self::variable(node);
        let is_other = |known: &Secret| known.variable == variable && known.password != password;
        let token = self.tokens.value_of(&variable);
        self.typed.iter().any(is_other) || token.is_some_and(|token| token != password)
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

    /// Masks from now on a password that `node` holds, and that nobody has typed. Says whether it is
    /// a new one.
    pub fn add_found(&mut self, node: &str, password: &str) -> bool {
        // In a replay, the name of a secret may stand in for it.
        let is_known = Self::variable_in(password).is_some()
            || self.passwords().any(|known| known.password == password)
            || self.tokens.variable_of(password).is_some();
        if is_known {
            return false;
        }
        let secret = Secret::new(&Self::variable(node), password);
        self.inherited.push(secret);
        self.prepare_matcher();
        true
    }

    /// The same, for one that may not be the password that the node's variable stands for. It then
    /// gets another name, or a wrong password would pass for the right one. Gives the name if it is new.
    pub fn add_held(&mut self, node: &str, password: &str) -> Option<String> {
        let name = if self.clashes(node, password) {
            format!("{node} changed")
        } else {
            node.to_owned()
        };
        self.add_found(&name, password).then_some(name)
    }

    /// The reverse of [`store`](Self::store). Text that names no secret is taken as it is.
    pub fn resolve(
        &mut self,
        stored: &str,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Result<String, UnsetSecret> {
        let Some(variable) = Self::variable_in(stored) else {
            return Ok(stored.to_owned());
        };
        let password = lookup(variable).ok_or_else(|| UnsetSecret(variable.to_owned()))?;
        self.remember(variable, &password);
        Ok(password)
    }

    /// What a question or an answer holds for the value of a secret field.
    ///
    /// A value that is new gets a variable that is named for the field, and is masked from now on.
    pub fn learn(&mut self, field: &str, value: &str) -> String {
        let mut stem = Self::variable(field);
        if !stem.ends_with(TOKEN_ENDING) {
            stem = format!("{stem}_{TOKEN_ENDING}");
        }
        self.learn_as(&stem, value)
    }

    /// The same, where a new value gets this variable, or one with a number after it.
    pub fn learn_as(&mut self, stem: &str, value: &str) -> String {
        // In a replay, the name of a token stands in for it.
        if Self::variable_in(value).is_some_and(|variable| !variable.contains('}')) {
            return value.to_owned();
        }
        let password = self.passwords().find(|known| known.password == value);
        let known = password.map(|known| known.variable.as_str());
        if let Some(variable) = known.or_else(|| self.tokens.variable_of(value)) {
            return reference_to(variable);
        }
        let is_password = |variable: &str| {
            let mut passwords = self.typed.iter().chain(&self.inherited);
            passwords.any(|known| known.variable == variable)
        };
        let variable = self.tokens.add(stem, value, is_password);
        if self.tokens.count() <= MOST_SOUGHT_TOKENS {
            self.sought_tokens.push(Secret::new(&variable, value));
            self.matcher.add(&variable, value);
            redact::learn(&variable, value);
        }
        reference_to(&variable)
    }

    /// Keeps [`learn`](Self::learn) from giving this variable to another value.
    pub fn reserve(&mut self, variable: &str) {
        self.tokens.reserve(variable);
    }

    /// The variables that are [reserved](Self::reserve) and have no value, in order. Their names
    /// stand in for secrets.
    pub fn unknown(&self) -> Vec<String> {
        let reserved = self.tokens.reserved();
        let unknown = reserved.filter(|variable| self.password_of(variable).is_none());
        let mut variables: Vec<String> = unknown.cloned().collect();
        variables.sort();
        variables
    }

    /// How many secrets are looked for. If that has grown, an earlier text may hold one.
    pub fn count(&self) -> usize {
        self.typed.len() + self.inherited.len() + self.sought_tokens.len()
    }

    /// The value of a variable that is set, or whose password has been typed.
    pub fn password_of(&self, variable: &str) -> Option<&str> {
        let password = self.passwords().find(|known| known.variable == variable)?;
        Some(&password.password)
    }

    /// The same, or else the token that has been learnt under it.
    pub fn value_of(&self, variable: &str) -> Option<&str> {
        let password = self.password_of(variable);
        password.or_else(|| self.tokens.value_of(variable))
    }

    /// A copy that masks the passwords, and only those tokens that `is_kept` allows.
    pub fn with_tokens(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut secrets = self.clone();
        secrets
            .sought_tokens
            .retain(|token| is_kept(&token.password));
        secrets.prepare_matcher();
        secrets
    }

    fn passwords(&self) -> impl Iterator<Item = &Secret> {
        self.typed.iter().chain(&self.inherited)
    }

    /// Text with each known password replaced by its variable.
    pub fn mask(&self, text: String) -> String {
        match self.matcher.mask(&text, Extent::Whole) {
            Cow::Owned(masked) => masked,
            Cow::Borrowed(_) => text,
        }
    }

    /// The same, with these folders replaced by their variables too.
    pub fn mask_with(&self, folders: &Folders, text: String) -> String {
        // The folders go first, as a password may be a part of one's path.
        self.mask(folders.mask(text))
    }

    /// Whether a text holds a known password.
    pub fn are_in(&self, text: &str) -> bool {
        self.matcher.mask(text, Extent::Whole) != text
    }

    /// Whether a text holds more than half of a known password, from its start. That is what a
    /// person leaves who starts to type it in the wrong place.
    pub fn mostly_in(&self, text: &str) -> bool {
        self.passwords().any(|secret| {
            let characters = secret.password.chars();
            let length = (characters.clone().count() / 2 + 1).max(SHORTEST_TELLING_START);
            let start: String = characters.take(length).collect();
            start.len() < secret.password.len() && text.contains(&start)
        })
    }

    /// Whether two texts are the same once they are masked.
    ///
    /// A record or a baseline holds a password in clear if it was not known when they were made.
    pub fn are_alike(&self, one: &str, other: &str) -> bool {
        let masked = |text| self.matcher.mask(text, Extent::Whole);
        one == other || masked(one) == masked(other)
    }

    fn remember(&mut self, variable: &str, password: &str) {
        let secret = Secret::new(variable, password);
        if !self.typed.contains(&secret) {
            self.typed.push(secret);
            self.prepare_matcher();
        }
    }

    fn prepare_matcher(&mut self) {
        self.matcher = Matcher::default();
        // Of two variables with one value, a capture may know only that which was typed. It goes
        // first, so that a replay names the same one.
        let passwords = self.typed.iter().chain(&self.inherited);
        for Secret { variable, password } in passwords.chain(&self.sought_tokens) {
            self.matcher.add(variable, password);
            redact::learn(variable, password);
        }
    }
}

/// Only the variables, so that no password reaches a log.
impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let variables = self.passwords().map(|secret| &secret.variable);
        f.debug_list().entries(variables).finish()
    }
}
