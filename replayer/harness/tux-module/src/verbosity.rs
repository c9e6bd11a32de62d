//! The usual verbosities of the [`log`](crate::log), which has 0 to 15.

#![expect(missing_docs)]

pub const EXCEPTION: u32 = 0;
pub const FAIL: u32 = 2;
pub const ABORT: u32 = 4;
pub const SKIP: u32 = 6;
pub const PASS: u32 = 10;
pub const DETAIL: u32 = 12;
pub const COMMENT: u32 = 14;
