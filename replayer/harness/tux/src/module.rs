//! A module in this process, called through its C interface. Loading one means trusting it to keep to `tux.h`.

use std::collections::BTreeMap;
use std::ffi::{c_char, c_int, c_void};
use std::sync::{OnceLock, RwLock};
use std::{ptr, thread};

use dacapo_tux::{Outcome, Reply, abi, verbosity};
use libloading::Library;
use serde::{Deserialize, Serialize};

use crate::kato::Note;
use crate::plan::Setup;

const MOST_THREADS: u32 = 1024;

/// Takes what the modules of this process log.
pub(crate) static SINK: OnceLock<Box<dyn Fn(Note) + Send + Sync>> = OnceLock::new();

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Order {
    /// Loads the library, and sends it nothing.
    Open(Setup),
    /// The three first messages.
    Register,
    /// A message that has no parameter.
    Tell(u32),
    Run {
        id: u32,
        seed: u32,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    Table(Vec<Row>),
    /// A reply or a result.
    Code(u32),
    Refused(String),
}

/// An entry of the function table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    /// The descriptions of its groups, then its own.
    pub(crate) names: Vec<String>,
    /// `None` for a group.
    pub(crate) id: Option<u32>,
    pub(crate) threads: u32,
}

#[derive(Default)]
pub(crate) struct Module {
    opened: Option<(abi::ShellProc, Setup)>,
    cases: BTreeMap<u32, (&'static abi::Entry, abi::TestProc)>,
}

unsafe extern "C" {
    fn fflush(stream: *mut c_void) -> c_int;
    fn signal(number: c_int, handler: usize) -> usize;
}

impl Module {
    pub(crate) fn obey(&mut self, order: Order) -> Answer {
        let answer = match order {
            Order::Open(setup) => self.open(setup).map(|()| Answer::Code(0)),
            Order::Register => self.register().map(Answer::Table),
            Order::Tell(message) => Ok(Answer::Code(self.tell(message, ptr::null_mut::<()>()))),
            Order::Run { id, seed } => self
                .run(id, seed)
                .map(|outcome| Answer::Code(outcome as u32)),
        };
        // SAFETY: null means every stream. What a C module has printed belongs to this order.
        unsafe { fflush(ptr::null_mut()) };
        answer.unwrap_or_else(Answer::Refused)
    }

    fn open(&mut self, setup: Setup) -> Result<(), String> {
        if !setup.path.is_absolute() || !setup.path.is_file() {
            return Err("there is no such module here, beside tux or on the PATH".to_owned());
        }
        // SAFETY: this gives SIGSEGV its default action. Rust's own handler lets a module that raises it go on.
        unsafe { signal(11, 0) };
        // SAFETY: the two symbols have the types of tux.h. The library stays loaded, since it may have left threads running.
        unsafe {
            let library =
                Box::leak(Box::new(Library::new(&setup.path).map_err(|error| {
                    format!("it is not a library for this system: {error}")
                })?));
            let lacking =
                |name| move |_| format!("it is not a Tux module: it does not export {name}");
            let version = library
                .get::<unsafe extern "C" fn() -> u32>(b"TuxInterface")
                .map_err(lacking("TuxInterface"))?();
            if version != abi::INTERFACE {
                return Err(format!(
                    "it is built for version {version} of the interface, and this tux has version {}",
                    abi::INTERFACE
                ));
            }
            self.opened = Some((
                *library.get(b"ShellProc").map_err(lacking("ShellProc"))?,
                setup,
            ));
        }
        Ok(())
    }

    fn tell<T>(&self, message: u32, parameter: *mut T) -> u32 {
        // SAFETY: each caller passes what tux.h says for its message.
        self.opened
            .as_ref()
            .map_or(Reply::Fail as u32, |(shell, _)| unsafe {
                shell(message, parameter.cast())
            })
    }

    fn register(&mut self) -> Result<Vec<Row>, String> {
        let (_, setup) = self.opened.as_ref().ok_or("it is not loaded")?;
        let (parameters, device_index) = (
            abi::c_string(&setup.parameters).into_raw(),
            setup.device_index.unwrap_or(0),
        );
        let info = Box::into_raw(Box::new(abi::ShellInfo {
            parameters,
            device_index,
            log,
            begin_level,
            end_level,
        }));
        let mut register = abi::Register { table: ptr::null() };
        let messages: [(_, *mut c_void); 3] = [
            (abi::LOAD_DLL, ptr::null_mut()),
            (abi::SHELL_INFO, info.cast()),
            (abi::REGISTER, (&raw mut register).cast()),
        ];
        if let Some((message, _)) = messages
            .into_iter()
            .find(|(message, parameter)| self.tell(*message, *parameter) == Reply::Fail as u32)
        {
            return Err(failed(message));
        }
        let (mut rows, mut groups, mut next) = (Vec::new(), Vec::new(), register.table);
        // SAFETY: the table is an array that ends with an entry that has no description, and it lasts.
        while let Some(entry) =
            unsafe { next.as_ref() }.filter(|entry| !entry.description.is_null())
        {
            groups.truncate(entry.depth as usize);
            // SAFETY: a description is a C string.
            let names = [&groups[..], &[unsafe { abi::string(entry.description) }]].concat();
            if let Some(test) = entry.test_proc
                && self.cases.insert(entry.id, (entry, test)).is_some()
            {
                return Err(format!("two of its cases have the ID {}", entry.id));
            }
            if entry.test_proc.is_none() {
                groups.clone_from(&names);
            }
            rows.push(Row {
                names,
                id: entry.test_proc.map(|_| entry.id),
                threads: thread_count(entry),
            });
            next = next.wrapping_add(1);
        }
        if self.cases.is_empty() {
            Err("it has registered no case".to_owned())
        } else {
            Ok(rows)
        }
    }

    fn run(&self, id: u32, seed: u32) -> Result<Outcome, String> {
        let (entry, procedure) = *self
            .cases
            .get(&id)
            .ok_or("the module has lost this case since it was first loaded")?;
        let mut test = abi::Test {
            entry,
            seed,
            thread_count: thread_count(entry),
            result: 0,
        };
        if test.thread_count > MOST_THREADS {
            return Err(format!(
                "the case asks for {} threads, and {MOST_THREADS} is the most",
                test.thread_count
            ));
        }
        let (outcome, has_exception) = match self.tell(abi::BEGIN_TEST, &raw mut test) {
            reply if reply == Reply::Skip as u32 => (Outcome::Skip, false),
            reply if reply == Reply::Fail as u32 => (fail(abi::BEGIN_TEST), false),
            _ => execute(entry, procedure, seed, test.thread_count),
        };
        test.result = outcome as u32;
        if has_exception {
            self.tell(abi::EXCEPTION, &raw mut test);
        }
        Ok(
            if self.tell(abi::END_TEST, &raw mut test) == Reply::Fail as u32 {
                outcome.max(fail(abi::END_TEST))
            } else {
                outcome
            },
        )
    }
}

/// A message's name, as in `tux.h`.
pub(crate) fn message_name(message: u32) -> &'static str {
    let names = "LOAD_DLL UNLOAD_DLL SHELL_INFO REGISTER START_SCRIPT STOP_SCRIPT BEGIN_GROUP END_GROUP BEGIN_TEST END_TEST";
    names
        .split(' ')
        .zip(1..)
        .find_map(|(name, number)| (number == message).then_some(name))
        .unwrap_or("a message")
}

pub(crate) fn failed(message: u32) -> String {
    format!("its ShellProc failed {}", message_name(message))
}

fn fail(message: u32) -> Outcome {
    note(Note::Line(verbosity::FAIL, failed(message)));
    Outcome::Fail
}

fn thread_count(entry: &abi::Entry) -> u32 {
    let mut count = 0_u32;
    // SAFETY: this message takes a count.
    entry
        .test_proc
        .map(|test| unsafe { test(abi::QUERY_THREAD_COUNT, (&raw mut count).cast(), entry) });
    count
}

/// The worst result, and whether any thread caught an exception.
fn execute(
    entry: &abi::Entry,
    procedure: abi::TestProc,
    seed: u32,
    thread_count: u32,
) -> (Outcome, bool) {
    let abort = |cause| {
        note(Note::Line(verbosity::ABORT, cause));
        Outcome::Abort
    };
    let on = |thread_number: u32| {
        let seed = seed.wrapping_add(thread_number.saturating_sub(1).wrapping_mul(0x9E37_79B9));
        let mut execute = abi::Execute {
            seed,
            thread_number,
            thread_count,
            exception: 0,
        };
        // SAFETY: this message takes an `Execute`.
        let code = unsafe { procedure(abi::EXECUTE, (&raw mut execute).cast(), entry) };
        let outcome = if execute.exception == 0 {
            Outcome::from_code(code)
        } else {
            Some(Outcome::Abort)
        };
        (
            outcome
                .unwrap_or_else(|| abort(format!("the case returned {code}, which is no result"))),
            execute.exception != 0,
        )
    };
    if thread_count == 0 {
        return on(0);
    }
    let (gate, on) = (&RwLock::new(()), &on);
    thread::scope(|scope| {
        let closed = gate.write();
        let start = |number| {
            thread::Builder::new().spawn_scoped(scope, move || (gate.read(), on(number)).1)
        };
        let threads: Vec<_> = (1..=thread_count).map(start).collect();
        drop(closed);
        let ended = threads.into_iter().map(|thread| thread.ok()?.join().ok());
        let ended = ended.map(|ended| {
            ended.unwrap_or_else(|| (abort("a thread could not be started".to_owned()), false))
        });
        ended.max().unwrap_or((Outcome::Abort, false))
    })
}

fn note(note: Note) {
    if let Some(sink) = SINK.get() {
        sink(note);
    }
}

unsafe extern "C" fn log(verbosity: u32, text: *const c_char) {
    // SAFETY: the module passes a C string.
    note(Note::Line(verbosity, unsafe { abi::string(text) }));
}

unsafe extern "C" fn begin_level(text: *const c_char) {
    // SAFETY: the module passes a C string.
    note(Note::Begin(unsafe { abi::string(text) }));
}

extern "C" fn end_level() {
    note(Note::End);
}
