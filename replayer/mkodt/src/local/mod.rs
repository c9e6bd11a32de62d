//! The executor that runs scripts on this machine.
//!
//! [`executor`] prepares a job's folders and its shell, for which [`script`] writes the program.
//! While that runs, a [`watchdog`] reads the script's [`params`] and holds it to its [`limits`].
//! A plain script may need no shell, and start [`warm`]. Nothing here judges a test, or knows why it is run.

mod cases;
mod display;
pub(crate) mod executor;
mod here_documents;
mod isolation;
mod last_command;
pub(crate) mod limits;
mod lost_codes;
mod outputs;
mod params;
pub(crate) mod script;
pub(crate) mod shell_commands;
pub(crate) mod slips;
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), path = "no_warm.rs")]
mod warm;
mod watchdog;
