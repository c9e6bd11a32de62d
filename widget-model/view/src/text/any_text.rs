//! Random texts for property tests: all of Unicode, and often what troubles a shaper.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Separators, directional controls, joiners, marks, and letters that form clusters.
const TROUBLESOME: &str = "\0\t\n\r\u{b}\u{c}\u{1c}\u{1d}\u{1e}\u{1f}\u{84}\u{85}\u{a0}\u{ad}\
    \u{301}\u{5b4}\u{600}\u{61c}\u{651}\u{94d}\u{e33}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\
    \u{2028}\u{2029}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2060}\u{2066}\u{2067}\u{2068}\
    \u{2069}\u{fe0f}\u{feff}\u{ffff}\u{1f1ee}\u{1f469}क()";

const WORDS: [&str; 8] = [" ", " ", "total", "fi", "12", "שלום", "السلام", "٣٤"];

pub(crate) fn any_text() -> impl Strategy<Value = String> {
    let troublesome = proptest::sample::select(TROUBLESOME.chars().collect::<Vec<_>>());
    let piece = prop_oneof![
        8 => proptest::sample::select(WORDS.to_vec()).prop_map(String::from),
        6 => troublesome.clone().prop_map(String::from),
        2 => proptest::char::range('\0', '\u{ffff}').prop_map(String::from),
        2 => any::<char>().prop_map(String::from),
        1 => troublesome.prop_map(|character| character.to_string().repeat(70)),
    ];
    proptest::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat())
}

/// The same cases at every run. `PROPTEST_CASES` asks for more of them.
pub(crate) fn seeded(cases: u32) -> Config {
    let asked = std::env::var("PROPTEST_CASES").ok();
    Config {
        cases: asked.and_then(|it| it.parse().ok()).unwrap_or(cases),
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    }
}
