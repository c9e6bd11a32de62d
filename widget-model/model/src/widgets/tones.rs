//! The property `tones`: which rows or spans of a widget are coloured, as in
//! `1-2 danger, 5 warning`.
//!
//! It gives positions and no text, so that a reworded row is one change and not two.

use dacapo_target::hashing::{hash_text, mix};

use super::text_span::TextTone;

pub(crate) const TONES: &str = "tones";
/// The properties with the text that is coloured.
pub(crate) const TONED: [&str; 3] = ["text", "rows", "cells"];
/// A digest stands for the runs after these.
const MOST_RUNS: usize = 8;

/// Neighbours of one tone. Positions count from 1.
struct Run {
    first: usize,
    last: usize,
    tone: TextTone,
}

/// It is empty if all are plain.
pub(super) fn summary(tones: impl IntoIterator<Item = TextTone>) -> String {
    let runs = coloured_runs(tones);
    let (shown, rest) = runs.split_at(runs.len().min(MOST_RUNS));
    let mut words: Vec<String> = shown.iter().map(Run::words).collect();
    if !rest.is_empty() {
        let add = |hash, run: &Run| mix(hash, hash_text(&run.words()));
        let hash = rest.iter().fold(0, add) as u32;
        words.push(format!("({} more) {hash:08x}", rest.len()));
    }
    words.join(", ")
}

fn coloured_runs(tones: impl IntoIterator<Item = TextTone>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (position, tone) in (1..).zip(tones) {
        match runs.last_mut() {
            _ if tone == TextTone::Plain => {}
            Some(run) if run.tone == tone && run.last + 1 == position => run.last = position,
            _ => runs.push(Run {
                first: position,
                last: position,
                tone,
            }),
        }
    }
    runs
}

impl Run {
    fn words(&self) -> String {
        let Self { first, last, tone } = self;
        let name = match tone {
            TextTone::Plain => "plain",
            TextTone::Muted => "muted",
            TextTone::Accent => "accent",
            TextTone::Warning => "warning",
            TextTone::Danger => "danger",
            TextTone::Success => "success",
        };
        if first == last {
            format!("{first} {name}")
        } else {
            format!("{first}-{last} {name}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TextTone::{Danger, Plain, Warning};
    use super::*;

    #[test]
    fn neighbours_of_one_tone_are_one_run_and_plain_ones_are_left_out() {
        assert_eq!(summary([Plain, Plain]), "");
        assert_eq!(
            summary([Danger, Danger, Warning, Plain, Warning]),
            "1-2 danger, 3 warning, 5 warning"
        );
    }

    #[test]
    fn a_long_list_is_short_and_still_shows_its_last_row() {
        let mut tones = [Danger, Plain].repeat(500);
        let before = summary(tones.clone());
        assert!(before.contains("15 danger, (492 more) "), "{before}");
        tones[998] = Warning;
        assert_ne!(summary(tones), before);
    }
}
