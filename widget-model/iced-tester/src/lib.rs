//! With its feature `tester`, iced passes each application through `iced_tester::attach`.

pub use dacapo_iced::attach;
