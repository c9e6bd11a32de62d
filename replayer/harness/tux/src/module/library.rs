//! Loading a module's library, reading its function table, and sending it messages.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::ptr;

use dacapo_tux::{Outcome, Reply, abi, verbosity};
use libloading::Library;

use super::calls::{Answer, Call, MOST_THREADS, ModuleError, Row, check_reply};
use super::case::{Case, Execution};
use super::{log, process};
use crate::plan::Setup;

const SIGSEGV: c_int = 11;
const SIG_DFL: usize = 0;

unsafe extern "C" {
    fn signal(number: c_int, handler: usize) -> usize;
}

type InterfaceProc = unsafe extern "C" fn() -> u32;

/// A module, which is not loaded until it is called with [`Call::Open`].
#[derive(Default)]
pub(crate) struct Module {
    loaded: Option<LoadedModule>,
}

impl Module {
    pub(crate) fn call(&mut self, call: Call) -> Result<Answer, ModuleError> {
        process::remember_owner();
        let answer = self.answer(call);
        process::end_if_forked_copy();
        // What a C module has printed belongs to this call.
        process::flush_streams();
        answer
    }

    fn answer(&mut self, call: Call) -> Result<Answer, ModuleError> {
        match call {
            Call::Open(setup) => {
                self.loaded = Some(LoadedModule::open(setup)?);
                Ok(Answer::Done)
            }
            Call::Register => self.loaded()?.register().map(Answer::Table),
            Call::Tell(message) => {
                let reply = self.loaded()?.tell(message, ptr::null_mut());
                Ok(Answer::Code(reply))
            }
            Call::Run { id, seed } => {
                let outcome = self.loaded()?.run(id, seed)?;
                Ok(Answer::Code(outcome as u32))
            }
            Call::Crashed { id, seed } => {
                self.loaded()?.tell_of_crash(id, seed)?;
                Ok(Answer::Done)
            }
        }
    }

    fn loaded(&mut self) -> Result<&mut LoadedModule, ModuleError> {
        self.loaded.as_mut().ok_or(ModuleError::NotLoaded)
    }
}

struct LoadedModule {
    setup: Setup,
    shell_proc: abi::ShellProc,
    cases: BTreeMap<u32, Case>,
}

impl LoadedModule {
    fn open(setup: Setup) -> Result<Self, ModuleError> {
        // Given a bare name, the system would search folders of its own.
        if !setup.path.is_absolute() || !setup.path.is_file() {
            return Err(ModuleError::NotFound);
        }
        // SAFETY: this gives SIGSEGV its default action. Rust's own handler lets a module that
        // raises it go on.
        unsafe { signal(SIGSEGV, SIG_DFL) };

        // SAFETY: to name a module is to trust it, and its initialisers too.
        let library = unsafe { Library::new(&setup.path) }
            .map_err(|error| ModuleError::NotALibrary(error.to_string()))?;
        // The library stays loaded, since it may leave threads running.
        let library = Box::leak(Box::new(library));

        // SAFETY: the function has the type that tux.h gives it, in every version.
        let version = unsafe { symbol::<InterfaceProc>(library, "TuxInterface")?() };
        if version != abi::INTERFACE {
            return Err(ModuleError::OtherInterface(version));
        }
        // SAFETY: the function has the type that this version of tux.h gives it.
        let shell_proc = unsafe { symbol(library, "ShellProc")? };
        Ok(Self {
            setup,
            shell_proc,
            cases: BTreeMap::new(),
        })
    }

    /// Gives the code of the reply.
    fn tell(&self, message: u32, parameter: *mut c_void) -> u32 {
        // SAFETY: each caller passes what tux.h says for its message.
        let reply = unsafe { (self.shell_proc)(message, parameter) };
        process::end_if_forked_copy();
        reply
    }

    fn tell_or_fail(&self, message: u32, parameter: *mut c_void) -> Result<u32, ModuleError> {
        check_reply(message, self.tell(message, parameter))
    }

    fn register(&mut self) -> Result<Vec<Row>, ModuleError> {
        // The module may keep these pointers, so they are never freed.
        let info = Box::into_raw(Box::new(abi::ShellInfo {
            parameters: abi::c_string(&self.setup.parameters).into_raw(),
            device_index: self.setup.device_index.unwrap_or(0),
            log: log::log,
            begin_level: log::begin_level,
            end_level: log::end_level,
        }));
        let mut register = abi::Register { table: ptr::null() };
        self.tell_or_fail(abi::LOAD_DLL, ptr::null_mut())?;
        self.tell_or_fail(abi::SHELL_INFO, info.cast())?;
        self.tell_or_fail(abi::REGISTER, (&raw mut register).cast())?;

        // SAFETY: the module has filled in its table, or left it null.
        let entries = unsafe { table_entries(register.table) };
        let rows = self.read_table(&entries)?;
        if self.cases.is_empty() {
            return Err(ModuleError::NoCase);
        }
        Ok(rows)
    }

    fn read_table(&mut self, entries: &[&'static abi::Entry]) -> Result<Vec<Row>, ModuleError> {
        let mut rows = Vec::new();
        // The descriptions of the groups around the entry, the outermost first.
        let mut groups: Vec<String> = Vec::new();
        for &entry in entries {
            groups.truncate(entry.depth as usize);
            let mut names = groups.clone();
            // SAFETY: a description is a C string.
            names.push(unsafe { abi::string(entry.description) });

            let Some(procedure) = entry.test_proc else {
                groups.clone_from(&names);
                rows.push(Row {
                    names,
                    id: None,
                    threads: 0,
                });
                continue;
            };
            let case = Case { entry, procedure };
            if self.cases.insert(entry.id, case).is_some() {
                return Err(ModuleError::DuplicateId(entry.id));
            }
            rows.push(Row {
                names,
                id: Some(entry.id),
                threads: case.thread_count(),
            });
        }
        Ok(rows)
    }

    fn tell_of_crash(&self, id: u32, seed: u32) -> Result<(), ModuleError> {
        let case = *self.cases.get(&id).ok_or(ModuleError::LostCase)?;
        let mut test = abi::Test {
            entry: case.entry,
            seed,
            thread_count: case.thread_count(),
            result: Outcome::Abort as u32,
        };
        self.tell(abi::EXCEPTION, (&raw mut test).cast());
        Ok(())
    }

    fn run(&self, id: u32, seed: u32) -> Result<Outcome, ModuleError> {
        let case = *self.cases.get(&id).ok_or(ModuleError::LostCase)?;
        let thread_count = case.thread_count();
        if thread_count > MOST_THREADS {
            return Err(ModuleError::TooManyThreads(thread_count));
        }
        let mut test = abi::Test {
            entry: case.entry,
            seed,
            thread_count,
            result: 0,
        };

        let execution = match self.tell_or_fail(abi::BEGIN_TEST, (&raw mut test).cast()) {
            Ok(reply) if reply == Reply::Skip as u32 => Execution::from(Outcome::Skip),
            Ok(_) => case.execute(seed, test.thread_count),
            Err(error) => Execution::from(fail_case(&error)),
        };

        let mut outcome = execution.outcome;
        test.result = outcome as u32;
        if execution.has_exception {
            self.tell(abi::EXCEPTION, (&raw mut test).cast());
        }
        if let Err(error) = self.tell_or_fail(abi::END_TEST, (&raw mut test).cast()) {
            outcome = outcome.max(fail_case(&error));
        }
        Ok(outcome)
    }
}

/// Logs that `ShellProc` has failed a message about a case.
fn fail_case(error: &ModuleError) -> Outcome {
    log::line(verbosity::FAIL, error.to_string());
    Outcome::Fail
}

/// # Safety
///
/// `T` is the type of the function with this name.
unsafe fn symbol<T: Copy>(library: &'static Library, name: &str) -> Result<T, ModuleError> {
    // SAFETY: the caller's promise.
    match unsafe { library.get::<T>(name.as_bytes()) } {
        Ok(symbol) => Ok(*symbol),
        Err(_) => Err(ModuleError::MissingSymbol(name.to_owned())),
    }
}

/// # Safety
///
/// `table` is null, or an array that lasts, and ends with an entry that has no description.
unsafe fn table_entries(table: *const abi::Entry) -> Vec<&'static abi::Entry> {
    let mut entries = Vec::new();
    let mut next = table;
    // SAFETY: the caller's promise.
    while let Some(entry) = unsafe { next.as_ref() }
        && !entry.description.is_null()
    {
        entries.push(entry);
        next = next.wrapping_add(1);
    }
    entries
}
