//! `mkodt`, as a command and as a library.
//!
//! The tests of repair, upkeep, secrets, false passes, live runs and the check after a capture
//! start the sample programs. The others start no application.

mod adaptation;
mod capture_check;
mod config_file;
mod evidence;
mod excuses;
mod exploring;
mod false_passes;
mod faults;
mod files;
mod git;
mod hand_written;
mod iced_init;
mod iced_repair;
mod iced_upkeep;
#[cfg(target_os = "linux")]
mod interruptions;
mod library;
mod live;
mod manual;
mod mockups;
mod outputs;
mod parts;
mod project;
mod proof;
mod repair;
mod reports;
mod retries;
mod review;
mod rewrites;
mod rows;
mod rows_and_parts;
mod scripts;
mod secrets;
mod selection;
mod shards;
mod side_by_side;
mod slips;
mod splicing;
mod stale;
mod text_form;
mod upkeep;
mod upkeep_of_answers;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod warm_starts;
mod watch;
mod workspace;
