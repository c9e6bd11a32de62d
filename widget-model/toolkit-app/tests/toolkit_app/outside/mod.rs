//! Calls, streams and readings: captured against real work, and replayed without it.

mod calls;
mod fixture;
mod handover;
mod live;
mod readings;
mod secrets;
mod streams;
