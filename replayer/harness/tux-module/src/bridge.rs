//! From `tux`'s calls through the C interface to a module's Rust functions.
//!
//! No panic may unwind into the caller, so each is caught here.

use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo, catch_unwind};
use std::ptr;
use std::sync::OnceLock;

use crate::entry::{Entry, Run};
use crate::message::{Message, Reply};
use crate::outcome::Outcome;
use crate::{abi, shell, verbosity};

/// The answer of a case's procedure to any message but `EXECUTE`, which is not read.
const NO_RESULT: u32 = 0;
const END_OF_TABLE: abi::Entry = abi::Entry {
    description: ptr::null(),
    depth: 0,
    user_data: 0,
    id: 0,
    test_proc: None,
};

/// `tux` keeps pointers into it, for as long as the module is loaded.
static C_TABLE: OnceLock<Vec<abi::Entry>> = OnceLock::new();

/// The body of a module's `ShellProc`. It does what every module must, then tells `handler`.
///
/// # Safety
///
/// `parameter` is what `tux.h` says for `message`.
pub unsafe fn shell_proc(
    table: &'static [Entry],
    handler: fn(Message) -> Reply,
    message: u32,
    parameter: *mut c_void,
) -> u32 {
    match message {
        abi::LOAD_DLL => panic::set_hook(Box::new(log_panic)),
        // SAFETY: this message takes a `ShellInfo`, which lasts.
        abi::SHELL_INFO => shell::connect(unsafe { &*parameter.cast() }),
        abi::REGISTER => {
            let c_table = C_TABLE.get_or_init(|| c_table(table));
            // SAFETY: this message takes a `Register`.
            unsafe { (*parameter.cast::<abi::Register>()).table = c_table.as_ptr() };
        }
        _ => {}
    }
    // SAFETY: the caller's promise.
    let reply = match unsafe { decode(message, parameter) } {
        Some(message) => catch_unwind(|| handler(message)).unwrap_or(Reply::Fail),
        None => Reply::NotHandled,
    };
    reply as u32
}

fn log_panic(panic: &PanicHookInfo<'_>) {
    // Only the first line becomes the case's reason, so the message joins the place on it.
    let text = panic.to_string().replacen(":\n", ": ", 1);
    shell::log(verbosity::EXCEPTION, text);
}

/// `None` for a message of a later version.
///
/// # Safety
///
/// `parameter` is what `tux.h` says for `message`.
unsafe fn decode(message: u32, parameter: *mut c_void) -> Option<Message> {
    // SAFETY: these two are called only for the messages that take a `Test`.
    let test = || unsafe { &*parameter.cast::<abi::Test>() };
    // SAFETY: a `Test` points to an entry of the table.
    let id = || unsafe { (*test().entry).id };

    let message = match message {
        abi::LOAD_DLL => Message::LoadDll,
        abi::SHELL_INFO => Message::ShellInfo,
        abi::REGISTER => Message::Register,
        abi::START_SCRIPT => Message::StartScript,
        abi::BEGIN_GROUP => Message::BeginGroup,
        abi::BEGIN_TEST => Message::BeginTest(id()),
        abi::EXCEPTION => Message::Exception(id()),
        abi::END_TEST => {
            let outcome = Outcome::from_code(test().result).unwrap_or(Outcome::Abort);
            Message::EndTest(id(), outcome)
        }
        abi::END_GROUP => Message::EndGroup,
        abi::STOP_SCRIPT => Message::StopScript,
        abi::UNLOAD_DLL => Message::UnloadDll,
        _ => return None,
    };
    Some(message)
}

fn c_table(table: &'static [Entry]) -> Vec<abi::Entry> {
    let mut rows = Vec::new();
    add_rows(&mut rows, table, 0);
    rows.push(END_OF_TABLE);
    rows
}

fn add_rows(rows: &mut Vec<abi::Entry>, entries: &'static [Entry], depth: u32) {
    for entry in entries {
        let is_case = entry.test.is_some();
        rows.push(abi::Entry {
            description: abi::c_string(entry.description).into_raw(),
            depth,
            // All cases share one C procedure, which finds its Rust entry by this.
            user_data: ptr::from_ref(entry).expose_provenance(),
            id: entry.id,
            test_proc: is_case.then_some(test_proc as abi::TestProc),
        });
        add_rows(rows, entry.members, depth + 1);
    }
}

unsafe extern "C" fn test_proc(
    message: u32,
    parameter: *mut c_void,
    row: *const abi::Entry,
) -> u32 {
    // SAFETY: the row is one that `add_rows` has made.
    let entry = unsafe { &*ptr::with_exposed_provenance::<Entry>((*row).user_data) };
    match message {
        abi::QUERY_THREAD_COUNT => {
            // SAFETY: this message takes a count.
            unsafe { *parameter.cast() = entry.threads };
            NO_RESULT
        }
        // SAFETY: this message takes an `Execute`.
        abi::EXECUTE => run_case(entry, unsafe { &mut *parameter.cast() }),
        _ => NO_RESULT,
    }
}

fn run_case(entry: &Entry, execute: &mut abi::Execute) -> u32 {
    let Some(test) = entry.test else {
        return NO_RESULT;
    };
    let run = Run {
        id: entry.id,
        data: entry.data,
        seed: execute.seed,
        thread: execute.thread_number,
        threads: execute.thread_count,
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| test(&run)));
    execute.exception = u32::from(outcome.is_err());
    outcome.unwrap_or(Outcome::Abort) as u32
}
