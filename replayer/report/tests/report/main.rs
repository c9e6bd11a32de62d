//! Reports, from end to end.

mod causes;
mod files;
mod junit;
mod ledger;
mod merge;
mod report_page;
