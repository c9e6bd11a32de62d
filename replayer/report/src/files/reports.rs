//! The files of one run, from its start to its end.

use std::convert::Infallible;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use dacapo_protocol::{Failure, codes};
use dacapo_store::{NewFile, canonical, locks, made};

use super::error::FileError;
use super::form::{Destination, Form};
use super::inputs::{check_link, is_write_protected};
use super::read::read;
use super::save::save_all;
use crate::console::take_output_at;
use crate::exit::ExitRule;
use crate::ledger::Ledger;
use crate::report::Report;
use crate::run::Run;
use crate::warning::warn;

/// How often, and how far apart, a run tries to lock a folder before it goes on without the lock.
const LOCK_TRIES: usize = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);
/// A JUnit file shows what it is within so many bytes.
const HEAD_LENGTH: u64 = 512;

/// The files of one run. Until it [concludes](Self::conclude), each says that it is unfinished.
///
/// So no file of an earlier run is taken for this one's, however this one ends.
#[derive(Debug)]
pub struct Reports {
    destinations: Vec<Destination>,
    /// The unfinished files, locked, which tells another run that they are in use.
    locks: Vec<File>,
    /// The files that have another name than was wanted. A later run removes them.
    second_reports: Vec<PathBuf>,
}

impl Reports {
    /// Writes each file as unfinished, whatever becomes of the others, and gives the first error.
    ///
    /// A file that another run is still to write is left to it, and this run's gets another name.
    pub fn begin(destinations: Vec<Destination>, ledger: &Ledger) -> Result<Self, FileError> {
        let unfinished = ledger.unfinished();
        let mut reports = Self {
            destinations: Vec::new(),
            locks: Vec::new(),
            second_reports: Vec::new(),
        };
        let mut first_error = None;
        for (index, wanted) in destinations.iter().enumerate() {
            let is_repeat = |earlier: &Destination| is_same_file(&earlier.path, &wanted.path);
            if !destinations[..index].iter().any(is_repeat)
                && let Err(error) = reports.claim(wanted, &unfinished)
            {
                first_error.get_or_insert(error);
            }
        }
        first_error.map_or(Ok(reports), Err)
    }

    fn claim(&mut self, wanted: &Destination, unfinished: &Report) -> Result<(), FileError> {
        // What has gone down a pipe cannot be taken back.
        if NewFile::is_stream(&wanted.path) {
            // Taken now, the standard output gets none of the run's lines before the report.
            take_output_at(&wanted.path);
            self.destinations.push(wanted.clone());
            return Ok(());
        }
        // Two runs that start together must not both find the name free.
        let _folder_lock = lock_folder_of(&wanted.path);
        let destination = first_free(wanted);
        if destination != *wanted {
            let text = format!(
                "another run is writing {}, so this one writes {}",
                wanted.path.display(),
                destination.path.display()
            );
            warn(&unfinished.tests[0].framework, text);
            self.second_reports.push(destination.path.clone());
        } else {
            // A name that was asked for is the user's, even if a second report once had it.
            made::forget(&wanted.path);
            remove_stale_siblings(wanted);
        }
        replace_or_remove(&destination, unfinished)?;
        if destination != *wanted {
            made::note(&destination.path);
        }
        if let Ok(file) = locks::open(&destination.path)
            && locks::try_lock(&file)
        {
            self.locks.push(file);
        }
        self.destinations.push(destination);
        Ok(())
    }

    /// Adds files that are written at the end, and left as they are until then.
    pub fn add(&mut self, destinations: Vec<Destination>) {
        self.destinations.extend(destinations);
    }

    /// Writes every file, and gives the exit code. `on_saved` is told of each that was written.
    pub fn conclude(
        mut self,
        report: &Report,
        rule: ExitRule,
        on_saved: impl FnMut(&Path),
    ) -> Result<u8, FileError> {
        // Windows cannot replace a file that is open.
        if cfg!(windows) {
            self.locks.clear();
        }
        let saved = save_all(report, &self.destinations, on_saved);
        for path in &self.second_reports {
            made::note(path);
        }
        saved?;
        Ok(report.exit_code_by(rule))
    }

    /// Replaces the reports of an earlier run with the reason why this one could not start.
    ///
    /// It makes no new file. It gives no error, as the caller already has one to tell.
    pub fn void(destinations: &[Destination], program: &str, reason: impl Display) {
        let failure = Failure::new(codes::RECORD, "the run could not start", "").noting(reason);
        Self::void_for(destinations, program, &failure);
    }

    /// The same, for any failure that those reports would hide.
    pub fn void_for(destinations: &[Destination], program: &str, failure: &Failure) {
        let ledger = Ledger::new(program, Run::begin(None));
        for destination in destinations {
            if !holds_report(destination) || locks::is_in_use(&destination.path) {
                continue;
            }
            let mut report = ledger.unfinished_for(failure.clone());
            // A merge must still know the file for a shard's, or for its own.
            if destination.form == Form::Json
                && let Ok(earlier) = read(&destination.path)
            {
                report.shard = earlier.shard;
                report.run.is_merged = earlier.run.is_merged;
            }
            let _ = replace_or_remove(destination, &report);
        }
    }
}

/// On a full disk, no report is better than the last run's.
fn replace_or_remove(destination: &Destination, report: &Report) -> Result<(), FileError> {
    let saved = save_all(report, std::slice::from_ref(destination), |_| {});
    if saved.is_err() && holds_report(destination) {
        // A link stays, for the next report to be written through.
        let _ = canonical(&destination.path).and_then(fs::remove_file);
    }
    saved
}

/// A JUnit file has a name that was typed, and a command line with one slip may have another.
fn holds_report(destination: &Destination) -> bool {
    if !destination.path.is_file() || NewFile::is_stream(&destination.path) {
        return false;
    }
    if check_link(&destination.path).is_err() || is_write_protected(&destination.path) {
        return false;
    }
    if destination.form != Form::Junit {
        return true;
    }
    let mut head = Vec::new();
    let read = File::open(&destination.path)
        .and_then(|file| file.take(HEAD_LENGTH).read_to_end(&mut head));
    read.is_ok() && String::from_utf8_lossy(&head).contains("<testsuite")
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path| canonical(path).ok();
    one == other || real(one).is_some_and(|path| Some(path) == real(other))
}

/// `TestResults.xml`, or else `TestResults.run2.xml` and so on, passing over a user's files.
fn first_free(wanted: &Destination) -> Destination {
    let Ok(free) = locks::first_free(|run| {
        let destination = run.map_or_else(|| wanted.clone(), |run| of_run(wanted, run));
        let is_users = run.is_some() && !made::is_free(&destination.path);
        let is_free = !is_users && !locks::is_in_use(&destination.path);
        Ok::<_, Infallible>(is_free.then_some(destination))
    });
    free
}

fn of_run(wanted: &Destination, run: &str) -> Destination {
    let extension = wanted.path.extension().unwrap_or_default();
    let stem = wanted.path.with_extension(run);
    Destination {
        form: wanted.form,
        path: stem.with_added_extension(extension),
    }
}

/// Removes the reports of earlier runs that overlapped, which a merge or a CI would gather too.
fn remove_stale_siblings(wanted: &Destination) {
    for name in made::names_beside(&wanted.path) {
        let sibling = wanted.path.with_file_name(&name);
        let mut words = name.to_str().unwrap_or_default().split('.');
        let is_sibling = words.any(|run| of_run(wanted, run).path == sibling);
        if is_sibling && !locks::is_in_use(&sibling) {
            made::remove(&sibling);
        }
    }
}

/// `None` where a folder cannot be opened, or stays locked.
fn lock_folder_of(path: &Path) -> Option<File> {
    let path = std::path::absolute(path).ok()?;
    let folder = path.parent()?;
    fs::create_dir_all(folder).ok()?;
    let folder = File::open(folder).ok()?;
    for _ in 0..LOCK_TRIES {
        if locks::try_lock(&folder) {
            return Some(folder);
        }
        thread::sleep(LOCK_PAUSE);
    }
    None
}
