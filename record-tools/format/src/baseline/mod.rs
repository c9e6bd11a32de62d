//! `<Name>.effects`: what each interaction did, as text.
//!
//! `blocks` is the file: a heading for each interaction, with lines below it. A replay only
//! compares those lines, so they stay text. `lines` spells an effect and parses one, and `revision`
//! uses that to make a baseline follow an edit of its record. `comments` keeps what a person has
//! added to the text.

mod blocks;
mod comments;
mod lines;
mod revision;

pub use blocks::{Baseline, Block, ParseBaselineError};
pub use comments::with_comments_of;
pub use lines::{effect_lines, parse_effects, take_quoted};
