//! Replays, from end to end.

mod any_target;
mod baselines;
mod start_up;
mod tally;
mod verdicts;
