//! Captions in the person's language. The names of nodes are never translated.

use std::sync::OnceLock;

use serde::Deserialize;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Language {
    #[default]
    #[serde(rename = "en", alias = "EN")]
    English,
    #[serde(rename = "fr", alias = "FR")]
    French,
}

pub(crate) static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// A caption that has no translation stays in English.
pub(crate) fn tr(english: &str) -> &str {
    let catalogue = if LANGUAGE.get() == Some(&Language::French) {
        include_str!("french.txt")
    } else {
        ""
    };
    catalogue
        .lines()
        .find_map(|line| line.strip_prefix(english)?.strip_prefix(" = "))
        .unwrap_or(english)
}
