//! Reports, from end to end.

mod report_page;
