//! `<Name>.effects`: what each interaction did, as text.
//!
//! `blocks` is the file: a heading for each interaction, with lines below it. A replay only
//! compares those lines, so they stay text. `lines` spells an effect and parses one, and `revision`
//! uses that to make a baseline follow an edit of its record.

mod blocks;
mod lines;
mod revision;

pub use blocks::{Baseline, Block, ParseBaselineError};
pub use lines::{effect_lines, parse_effects};
