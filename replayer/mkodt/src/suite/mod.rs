//! Which tests there are, which of them are asked for, and in what order. Nothing here runs one.

pub(crate) mod data_file;
pub(crate) mod failed_cases;
pub(crate) mod history;
mod job_array;
pub(crate) mod listing;
pub(crate) mod parts;
pub(crate) mod selection;
pub(crate) mod shards;
mod strays;
pub(crate) mod workspace;
