//! `tux.h` in Rust, for `tux` and for [`module!`](crate::module).
//!
//! The header describes each item.

use std::ffi::{CStr, CString, c_char, c_void};

pub const HEADER: &str = include_str!("../tux.h");
pub const INTERFACE: u32 = 1;

pub const LOAD_DLL: u32 = 1;
pub const UNLOAD_DLL: u32 = 2;
pub const SHELL_INFO: u32 = 3;
pub const REGISTER: u32 = 4;
pub const START_SCRIPT: u32 = 5;
pub const STOP_SCRIPT: u32 = 6;
pub const BEGIN_GROUP: u32 = 7;
pub const END_GROUP: u32 = 8;
pub const BEGIN_TEST: u32 = 9;
pub const END_TEST: u32 = 10;
pub const EXCEPTION: u32 = 11;
pub const EXECUTE: u32 = 101;
pub const QUERY_THREAD_COUNT: u32 = 102;

pub type ShellProc = unsafe extern "C" fn(u32, *mut c_void) -> u32;
pub type TestProc = unsafe extern "C" fn(u32, *mut c_void, *const Entry) -> u32;

#[repr(C)]
pub struct Entry {
    pub description: *const c_char,
    pub depth: u32,
    pub user_data: usize,
    pub id: u32,
    pub test_proc: Option<TestProc>,
}

// SAFETY: nothing writes to a table, or to its texts, once it is registered.
unsafe impl Send for Entry {}
// SAFETY: as above.
unsafe impl Sync for Entry {}

#[repr(C)]
pub struct ShellInfo {
    pub parameters: *const c_char,
    pub device_index: u32,
    pub log: unsafe extern "C" fn(u32, *const c_char),
    pub begin_level: unsafe extern "C" fn(*const c_char),
    pub end_level: extern "C" fn(),
}

// SAFETY: it is never written to, and any thread may call its functions.
unsafe impl Sync for ShellInfo {}

#[repr(C)]
pub struct Register {
    pub table: *const Entry,
}

#[repr(C)]
pub struct Test {
    pub entry: *const Entry,
    pub seed: u32,
    pub thread_count: u32,
    pub result: u32,
}

#[repr(C)]
pub struct Execute {
    pub seed: u32,
    pub thread_number: u32,
    pub thread_count: u32,
    pub exception: u32,
}

/// A C string ends at its first zero, so zeros are replaced.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{FFFD}")).unwrap_or_default()
}

/// A copy of a C string. Null gives an empty one.
///
/// # Safety
///
/// `text` is null, or a C string.
pub unsafe fn string(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_string_lossy().into_owned()
}
