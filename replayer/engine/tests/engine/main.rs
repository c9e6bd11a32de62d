//! Replays, from end to end.

mod any_target;
mod baselines;
mod tally;
mod verdicts;
