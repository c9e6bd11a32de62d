//! Captions in the person's language. The names of nodes are never translated.

use std::sync::OnceLock;

use serde::Deserialize;

/// Each line is `English = French`.
const FRENCH: &str = include_str!("french.txt");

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
    if LANGUAGE.get() != Some(&Language::French) {
        return english;
    }
    FRENCH
        .lines()
        .find_map(|line| line.strip_prefix(english)?.strip_prefix(" = "))
        .unwrap_or(english)
}
