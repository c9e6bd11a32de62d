//! `mkodt`, as a command and as a library.
//!
//! The tests of repair, upkeep, secrets and false passes start the sample programs. The others
//! start no application.

mod evidence;
mod false_passes;
mod faults;
mod files;
mod git;
mod library;
mod proof;
mod repair;
mod reports;
mod scripts;
mod secrets;
mod selection;
mod shards;
mod side_by_side;
mod upkeep;
mod upkeep_of_answers;
mod workspace;
