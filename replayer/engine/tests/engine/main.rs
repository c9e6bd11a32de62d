//! Replays, from end to end.

mod baselines;
mod verdicts;
