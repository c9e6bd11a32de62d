//! The scenarios of `Orders.tst`, each time in a moved checkout.

mod anywhere;
mod baselines;
mod live;
mod parts;
mod planted_bugs;
mod review;
mod secrets;
mod steps;
mod suite;
mod upkeep;
