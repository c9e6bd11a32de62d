//! Reports, from end to end.

mod files;
mod report_page;
