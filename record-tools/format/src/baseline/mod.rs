//! `<Name>.effects`: what each interaction did, as text.
//!
//! `blocks` is the file: a heading for each interaction, with lines below it. A replay only
//! compares those lines, so they stay text. `lines` spells an effect and parses one, and `revision`
//! uses that to make a baseline follow an edit of its record. `comments` keeps what a person has
//! added to the text. `folding` keeps a block short, by putting a `digest` in the place of most of
//! a long list.

mod blocks;
mod comments;
mod digest;
mod folding;
mod lines;
mod revision;

pub use blocks::{Baseline, Block, ParseBaselineError};
pub use comments::with_comments_of;
pub use folding::Folded;
pub use lines::{
    effect_lines, is_line_edit, is_rewrite_marker, parse_effects, start_up_lines, take_quoted,
};
