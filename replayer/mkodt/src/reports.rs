//! The files of a report that the arguments ask for.

use std::path::Path;

use dacapo_report::Report;
use dacapo_report::files::{self, Destination, FileError, Form};

use crate::arguments::Arguments;

/// Writes every form that the arguments ask for, whatever becomes of the others.
pub(crate) fn write(
    report: &Report,
    folder: &Path,
    arguments: &Arguments,
) -> Result<(), FileError> {
    let has_html = arguments.html || arguments.trace;
    let has_json = has_html
        || arguments.xml
        || arguments.output.is_some()
        || report.shard.is_some()
        || !arguments.merge.is_empty();

    let mut destinations = Vec::new();
    if has_json {
        destinations.push(Destination::in_folder(Form::Json, folder, report));
    }
    if arguments.xml {
        destinations.push(Destination::in_folder(Form::Junit, folder, report));
    }
    if let Some(path) = &arguments.junit {
        destinations.push(Destination {
            form: Form::Junit,
            path: path.clone(),
        });
    }
    if has_html {
        destinations.push(Destination::in_folder(Form::Html, folder, report));
    }
    files::save_all(report, &destinations, files::announce)
}
