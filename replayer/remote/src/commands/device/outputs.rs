//! The application's log and its output folder, which start empty and replace nothing of a user's.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf, absolute};
use std::{env, io};

use dacapo_report::files::check_link;
use dacapo_store::{canonical, logs, made, redact};

use super::device_run::DeviceRun;
use super::environment::OUTPUT;
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::{RemoteError, cannot};
use crate::commands::listen::{Collector, TRANSCRIPT_FILE};
use crate::commands::places::{self, is_free_log};

/// What the application prints, in the results' folder.
const LOG_FILE: &str = "app.log";

/// The outputs of one run. When this is dropped, they are noted as the run has left them.
pub(super) struct Outputs {
    pub(super) log: PathBuf,
    pub(super) folder: PathBuf,
}

impl Outputs {
    /// Takes the usual names or else, with a warning, `app.run2.log`, `Output.run2` and so on.
    pub(super) fn claim(
        test: &DeviceTestArguments,
        collector: &mut Collector<'_>,
    ) -> Result<Self, RemoteError> {
        let usual_log = collector.folder().join(LOG_FILE);
        check_link(&usual_log)?;
        let log = free_place(&usual_log, is_free_log, collector);

        let usual_folder = collector.folder().join(OUTPUT.name);
        let is_free = |folder: &Path| made::is_free(folder) && !holds_input(folder, test);
        let folder = free_place(&usual_folder, is_free, collector);
        let folder = absolute(&folder).map_err(cannot("find", &folder))?;
        make_empty(&folder).map_err(cannot("empty", &folder))?;
        // At once, so that the next run knows it even if this one is killed.
        made::adopt(&folder);
        Ok(Self { log, folder })
    }

    pub(super) fn create_log(&self) -> Result<File, RemoteError> {
        check_link(&self.log)?;
        let file = logs::create(&self.log).map_err(cannot("write", &self.log))?;
        made::adopt(&self.log);
        Ok(file)
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        // From here on, a log that something else writes to is no longer ours.
        made::note(&self.log);
        // The application may have made the folder anew.
        made::adopt(&self.folder);
    }
}

/// Writes a platform's log beside the reports. An earlier run's is replaced, and no other file.
pub(super) fn save_log(run: &DeviceRun<'_>, name: &str, text: &str) -> Result<(), RemoteError> {
    if run.test.dry_run {
        return Ok(());
    }
    let usual = run.test.listener.results_directory.join(name);
    check_link(&usual)?;
    let (path, warning) = places::free_place(&usual, is_free_log);
    if let Some(warning) = warning {
        run.context.warn(warning);
    }
    let mut file = logs::create(&path).map_err(cannot("write", &path))?;
    let written = file.write_all(redact::text(text).as_bytes());
    made::note(&path);
    written.map_err(cannot("write", &path))
}

/// The first release left no notes. Its outputs make way, as a script reads them by their usual names.
pub(super) fn set_aside_unnoted(test: &DeviceTestArguments) -> Vec<PathBuf> {
    let results = &test.listener.results_directory;
    let log = results.join(LOG_FILE);
    let has_notes = !made::names_beside(&log).is_empty();
    let transcript = results.join(TRANSCRIPT_FILE);
    if has_notes || !log.is_file() || !transcript.is_file() {
        return Vec::new();
    }
    let outputs = [log, transcript, results.join(OUTPUT.name)].into_iter();
    let movable = outputs.filter(|output| !output.is_symlink() && !holds_input(output, test));
    movable.filter_map(|it| made::set_aside(&it)).collect()
}

fn free_place(
    usual: &Path,
    is_free: impl Fn(&Path) -> bool,
    collector: &mut Collector<'_>,
) -> PathBuf {
    let (place, warning) = places::free_place(usual, is_free);
    if let Some(warning) = warning {
        collector.warn(warning);
    }
    place
}

/// One run's output may be given to the next to read.
fn holds_input(folder: &Path, test: &DeviceTestArguments) -> bool {
    let Ok(folder) = canonical(folder) else {
        return false;
    };
    let working_folder = env::current_dir().ok();
    let files = test.app.iter().chain(&test.copy);
    let mut inputs = files.chain(&test.input_data).chain(&working_folder);
    inputs.any(|input| canonical(input).is_ok_and(|input| input.starts_with(&folder)))
}

fn make_empty(folder: &Path) -> io::Result<()> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        made::remove_tree(folder)?;
    }
    fs::create_dir_all(folder)
}
