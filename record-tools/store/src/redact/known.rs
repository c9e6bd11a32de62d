//! The secrets that this process knows.
//!
//! They belong to the process, as its environment and its standard streams do. So no caller has
//! to carry them to the place where it prints, and none can forget to.

use std::borrow::Cow;
use std::collections::HashSet;
use std::env;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{LazyLock, PoisonError, RwLock, RwLockReadGuard};

use super::forms::decode;
use super::matcher::{End, Extent, Matcher, PREFIX};

/// Names the inbox of the process that keeps this one's output.
pub(super) const INBOX_VARIABLE: &str = "DACAPO_REDACTOR";

static KNOWN: LazyLock<RwLock<Known>> = LazyLock::new(|| RwLock::new(Known::from_environment()));

#[derive(Default)]
pub(super) struct Known {
    values: HashSet<String>,
    /// Each variable with each value that it has had, oldest first.
    assignments: Vec<(String, String)>,
    pub(super) matcher: Matcher,
}

impl Known {
    fn from_environment() -> Self {
        let mut secrets = Vec::new();
        for (name, value) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
                secrets.push((name, value));
            }
        }
        secrets.sort();
        let mut known = Self::default();
        for (name, value) in secrets {
            known.add(&name.to_string_lossy(), &decode(value.as_encoded_bytes()));
        }
        known
    }

    fn add(&mut self, variable: &str, value: &str) {
        if self.values.insert(value.to_owned()) {
            self.matcher.add(variable, value);
        }
        // Two variables may have one value, as a password and its confirmation do.
        let assignment = (variable.to_owned(), value.to_owned());
        if !self.assignments.contains(&assignment) {
            self.assignments.push(assignment);
            // If the inbox has gone, so has the process that would have kept our output.
            let _ = tell_parent(variable, value);
        }
    }
}

fn tell_parent(variable: &str, value: &str) -> io::Result<()> {
    let Some(path) = env::var_os(INBOX_VARIABLE) else {
        return Ok(());
    };
    // To open a pipe for writing alone would wait for a reader, which may have been killed.
    let mut inbox = File::options().read(true).append(true).open(path)?;
    // The first line feed ends whatever a writer that was killed has left.
    let line = format!("\n{}\n", serde_json::to_string(&(variable, value))?);
    inbox.write_all(line.as_bytes())
}

pub(super) fn known() -> RwLockReadGuard<'static, Known> {
    KNOWN.read().unwrap_or_else(PoisonError::into_inner)
}

/// Reads the secrets of the environment now, and sends them to the parent's
/// [`Inbox`](super::Inbox), if there is one.
///
/// Every door does so when it is first used. A program that may hang or crash before then calls
/// this as it starts.
pub fn start() {
    LazyLock::force(&KNOWN);
}

/// Adds a secret that is not in the environment.
pub fn learn(variable: &str, value: &str) {
    let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
    known.add(variable, value);
}

/// The secret that was last learnt under this variable's name, to hand it to a child process.
pub fn value_of(variable: &str) -> Option<String> {
    let known = known();
    let (_, value) = known.assignments.iter().rfind(|it| it.0 == variable)?;
    Some(value.clone())
}

/// How many secrets are known. If that has grown, a text that was masked earlier may hold one.
pub fn count() -> usize {
    known().values.len()
}

/// A message with its secrets masked. Mask it before it is cut, and mark a cut with `…`.
pub fn text(text: &str) -> Cow<'_, str> {
    known().matcher.mask(text, Extent::Pieces)
}

/// As [`text`], for the whole output of a program, which need not be Unicode.
pub fn bytes(bytes: &[u8]) -> Vec<u8> {
    let mut masked = Vec::with_capacity(bytes.len());
    let known = known();
    known
        .matcher
        .scan(bytes, Extent::Pieces, End::Cut, &mut masked);
    masked
}

/// If an error holds a secret, prints it masked and says so. If not, the caller prints it.
///
/// This is for an error that a library prints in a way of its own, such as clap's, in colour.
pub fn print_instead(error: &impl Display) -> bool {
    let message = error.to_string();
    let has_secret = text(&message) != message;
    if has_secret {
        print_error(message.trim_end());
    }
    has_secret
}

/// What [`say_error`](crate::say_error) expands to.
#[doc(hidden)]
pub fn print_error(line: &str) {
    let _ = writeln!(io::stderr(), "{}", text(line));
}
