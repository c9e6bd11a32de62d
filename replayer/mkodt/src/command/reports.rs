//! Which files a report is written to, and their writing at the end of a run.

use std::path::{Path, PathBuf};

use dacapo_report::Report;
use dacapo_report::files::{self, Destination, FileError, Form};

use crate::runner::Event;

/// The forms that are asked for. All but the last go to the folder of the results.
pub(super) struct ReportOptions {
    pub(super) json: bool,
    pub(super) junit: bool,
    pub(super) html: bool,
    pub(super) junit_file: Option<PathBuf>,
}

impl ReportOptions {
    /// Writes each file, whatever becomes of the others, and says so.
    pub(super) fn write(&self, report: &Report, folder: &Path) -> Result<(), FileError> {
        let mut destinations = Vec::new();
        if self.json {
            destinations.push(Destination::in_folder(Form::Json, folder, report));
        }
        if self.junit {
            destinations.push(Destination::in_folder(Form::Junit, folder, report));
        }
        if let Some(path) = &self.junit_file {
            destinations.push(Destination {
                form: Form::Junit,
                path: path.clone(),
            });
        }
        if self.html {
            destinations.push(Destination::in_folder(Form::Html, folder, report));
        }
        files::save_all(report, &destinations, files::announce)
    }
}

/// Writes a run's report when it comes.
pub(super) struct ReportWriter<'a> {
    options: ReportOptions,
    folder: &'a Path,
    written: Result<(), FileError>,
}

impl<'a> ReportWriter<'a> {
    pub(super) fn new(options: ReportOptions, folder: &'a Path) -> Self {
        Self {
            options,
            folder,
            written: Ok(()),
        }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        if let Event::RunFinished { report } = event {
            self.written = self.options.write(report, self.folder);
        }
    }

    /// The first error in writing, if there was one.
    pub(super) fn finish(self) -> Result<(), FileError> {
        self.written
    }
}
