//! Reports, from end to end.

mod files;
mod ledger;
mod merge;
mod report_page;
