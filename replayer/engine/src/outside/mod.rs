//! The outside world in a replay.
//!
//! `stored` is the file of answers, arranged by step. A `Playback` compares each question with it,
//! and delivers each answer and item at its step: the stored one, or under `--live` the real one.
//! `failures` words what goes wrong. An exploration has no record to follow, and uses `exploring`.

mod exploring;
mod failures;
mod items;
mod playback;
mod real_world;
mod stored;

pub(crate) use exploring::ExploredOutside;
pub use exploring::outside_for_exploring;
pub(crate) use failures::unusable_part;
pub(crate) use playback::Playback;
pub(crate) use stored::StoredAnswers;
