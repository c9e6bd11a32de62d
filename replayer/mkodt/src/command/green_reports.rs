//! The reports of runs that have passed, which a CI would take for those of a later run.
//!
//! A run that passes notes the checksum of each report that has a usual name. A run that fails
//! puts an error in such a file, even if it was not asked for that form. So a file that another
//! program wrote, or that a person has changed, is never touched.

use std::path::{Path, PathBuf};
use std::{fs, slice};

use dacapo_protocol::{Failure, codes};
use dacapo_report::files::{Destination, Form, Reports};
use dacapo_report::{Shard, warn};
use dacapo_store::{NewFile, canonical};

use super::console::PROGRAM;

/// Beside the reports. Each has a note of its own, as shards write there at the same time.
const NOTE_FOLDER: &str = ".mkodt/passed";

pub(super) struct GreenReports {
    /// The file of each form that has the usual name for this run.
    usual: Vec<Destination>,
    /// Those that this run does not write, with the checksums that were noted before it began.
    earlier: Vec<(Destination, String)>,
}

impl GreenReports {
    /// For a run that writes the reports `asked`.
    pub(super) fn find(folder: &Path, shard: Option<Shard>, asked: &[Destination]) -> Self {
        let forms = [Form::Json, Form::Junit, Form::Html];
        let usual = forms.map(|form| Destination::named(form, folder, shard));
        let mut outdated = usual.to_vec();
        if shard.is_some() {
            // Those of the last merge. Its JSON stays, as the next merge reads that for a run's.
            let merged = [Form::Junit, Form::Html];
            outdated.extend(merged.map(|form| Destination::named(form, folder, None)));
        }
        let mut earlier = Vec::new();
        for destination in &outdated {
            if !asked.contains(destination)
                && let Ok(checksum) = fs::read_to_string(note_of(&destination.path))
            {
                earlier.push((destination.clone(), checksum));
            }
        }
        Self {
            usual: usual.into(),
            earlier,
        }
    }

    /// For a run whose failure says nothing of how the tests fare, such as a capture.
    pub(super) fn spare_earlier(&mut self) {
        self.earlier.clear();
    }

    /// Notes a report of a run that has passed. Where that cannot be done, the report stays as is.
    pub(super) fn note(&self, report: &Path) {
        // `--junit` may spell a usual name in another way.
        let real = |path: &Path| canonical(path).ok();
        if let Some(usual) = self.usual.iter().find(|it| real(&it.path) == real(report))
            && let Some(checksum) = checksum(&usual.path)
        {
            let note = note_of(&usual.path);
            let _ = fs::create_dir_all(note.parent().unwrap_or(&note));
            let _ = NewFile::replace(&note, checksum.as_bytes());
        }
    }

    /// For a run that has failed.
    pub(super) fn void_earlier(&self) {
        let failure = Failure::new(
            codes::RECORD,
            "a later run failed, and was not asked for this report",
            "Run the tests again, with -xml or -html.",
        );
        for (destination, noted) in &self.earlier {
            if checksum(&destination.path).as_ref() == Some(noted) {
                let path = destination.path.display();
                let text = format!("{path} showed an earlier run's pass, and is marked as stale");
                warn(PROGRAM, text);
                Reports::void_for(slice::from_ref(destination), PROGRAM, &failure);
            }
        }
    }
}

fn note_of(report: &Path) -> PathBuf {
    let name = report.file_name().unwrap_or_default();
    // With a report's extension, the note would be gathered as one.
    let note = report.with_file_name(NOTE_FOLDER).join(name);
    note.with_added_extension("crc")
}

/// `None` unless it is a plain file.
fn checksum(report: &Path) -> Option<String> {
    if !report.is_file() || NewFile::is_stream(report) {
        return None;
    }
    let bytes = fs::read(report).ok()?;
    Some(crc32fast::hash(&bytes).to_string())
}
