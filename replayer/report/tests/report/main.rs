//! Reports, from end to end.

mod browser;
mod causes;
mod files;
mod junit;
mod ledger;
mod merge;
mod navigation;
mod report_page;
