//! Between the C interface and a module's Rust functions.

use std::ffi::c_void;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::OnceLock;

use crate::{Entry, Message, Outcome, Reply, Run, abi, verbosity};

static SHELL: OnceLock<&abi::ShellInfo> = OnceLock::new();
static TABLE: OnceLock<Vec<abi::Entry>> = OnceLock::new();

/// The text of `-c`.
pub fn parameters() -> String {
    // SAFETY: tux keeps the text for as long as the module is loaded.
    SHELL
        .get()
        .map(|shell| unsafe { abi::string(shell.parameters) })
        .unwrap_or_default()
}

/// The number of DDLX's `-i`, or 0 without DDLX.
pub fn device_index() -> u32 {
    SHELL.get().map_or(0, |shell| shell.device_index)
}

/// Writes to the log. A case's first line of [`verbosity::ABORT`] or less is the reason that it failed.
pub fn log(verbosity: u32, text: impl Display) {
    match SHELL.get() {
        // SAFETY: it is given a C string.
        Some(shell) => unsafe { (shell.log)(verbosity, abi::c_string(&text.to_string()).as_ptr()) },
        None => eprintln!("{text}"),
    }
}

/// Writes a heading to the log. What follows is indented, until the [`Level`] is dropped.
pub fn level(heading: impl Display) -> Level {
    if let Some(shell) = SHELL.get() {
        // SAFETY: it is given a C string.
        unsafe { (shell.begin_level)(abi::c_string(&heading.to_string()).as_ptr()) };
    }
    Level(())
}

/// An open [`level`] of the log.
#[derive(Debug)]
#[must_use = "the level ends when this is dropped"]
pub struct Level(());

impl Drop for Level {
    fn drop(&mut self) {
        SHELL.get().inspect(|shell| (shell.end_level)());
    }
}

/// # Safety
///
/// `parameter` is what `tux.h` says for `message`.
pub unsafe fn shell_proc(
    table: &'static [Entry],
    shell: fn(Message) -> Reply,
    message: u32,
    parameter: *mut c_void,
) -> u32 {
    // SAFETY: the caller's promise.
    let message = unsafe {
        let test = || &*parameter.cast::<abi::Test>();
        let id = || (*test().entry).id;
        match message {
            abi::LOAD_DLL => {
                panic::set_hook(Box::new(|panic| {
                    log(
                        verbosity::EXCEPTION,
                        panic.to_string().replacen(":\n", ": ", 1),
                    )
                }));
                Message::LoadDll
            }
            abi::SHELL_INFO => {
                SHELL.get_or_init(|| &*parameter.cast());
                Message::ShellInfo
            }
            abi::REGISTER => {
                let end = abi::Entry {
                    description: ptr::null(),
                    depth: 0,
                    user_data: 0,
                    id: 0,
                    test_proc: None,
                };
                let table = TABLE.get_or_init(|| rows(table, 0).into_iter().chain([end]).collect());
                (*parameter.cast::<abi::Register>()).table = table.as_ptr();
                Message::Register
            }
            abi::START_SCRIPT => Message::StartScript,
            abi::BEGIN_GROUP => Message::BeginGroup,
            abi::BEGIN_TEST => Message::BeginTest(id()),
            abi::EXCEPTION => Message::Exception(id()),
            abi::END_TEST => Message::EndTest(
                id(),
                Outcome::from_code(test().result).unwrap_or(Outcome::Abort),
            ),
            abi::END_GROUP => Message::EndGroup,
            abi::STOP_SCRIPT => Message::StopScript,
            abi::UNLOAD_DLL => Message::UnloadDll,
            _ => return Reply::NotHandled as u32,
        }
    };
    catch_unwind(|| shell(message)).unwrap_or(Reply::Fail) as u32
}

fn rows(entries: &'static [Entry], depth: u32) -> Vec<abi::Entry> {
    let row = |entry: &'static Entry| abi::Entry {
        description: abi::c_string(entry.description).into_raw(),
        depth,
        user_data: ptr::from_ref(entry).expose_provenance(),
        id: entry.id,
        test_proc: entry.test.map(|_| test_proc as abi::TestProc),
    };
    entries
        .iter()
        .flat_map(|entry| {
            [row(entry)]
                .into_iter()
                .chain(rows(entry.members, depth + 1))
        })
        .collect()
}

unsafe extern "C" fn test_proc(
    message: u32,
    parameter: *mut c_void,
    row: *const abi::Entry,
) -> u32 {
    // SAFETY: the row is one that `rows` has made, and `parameter` is what `tux.h` says.
    let (entry, execute) = unsafe {
        let entry = &*ptr::with_exposed_provenance::<Entry>((*row).user_data);
        if message == abi::QUERY_THREAD_COUNT {
            *parameter.cast() = entry.threads;
        }
        (
            entry,
            (message == abi::EXECUTE).then(|| &mut *parameter.cast::<abi::Execute>()),
        )
    };
    let Some((test, execute)) = entry.test.zip(execute) else {
        return 0;
    };
    let run = Run {
        id: entry.id,
        data: entry.data,
        seed: execute.seed,
        thread: execute.thread_number,
        threads: execute.thread_count,
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| test(&run)));
    execute.exception = outcome.is_err().into();
    outcome.unwrap_or(Outcome::Abort) as u32
}
