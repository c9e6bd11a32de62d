//! The forms that a report's file can have, and their names.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_store::redact;

use super::{html, junit};
use crate::report::{Report, Shard};

/// How the name of a report's file starts.
pub(super) const STEM: &str = "TestResults";

/// A form of report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// All that is known. It is the one form that can be read again, and merged.
    Json,
    /// JUnit XML, with a suite for each framework.
    Junit,
    /// One page that needs no other file.
    Html,
}

impl Form {
    /// The extension of its files.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Junit => "xml",
            Self::Html => "html",
        }
    }

    /// Writes a report in this form, with the secrets masked.
    pub fn write(self, report: &Report, output: impl Write) -> io::Result<()> {
        let report = &masked(report)?;
        match self {
            Self::Json => Ok(serde_json::to_writer(output, report)?),
            Self::Junit => junit::write(&report.flattened(), output),
            Self::Html => html::write(&report.flattened(), output),
        }
    }
}

/// What a CI or git says of the run stays whole: it holds a secret only by chance, and a merge that
/// lacks the secret compares it.
fn masked(report: &Report) -> io::Result<Cow<'_, Report>> {
    if redact::count() == 0 {
        return Ok(Cow::Borrowed(report));
    }
    let mut report = report.clone();
    report.tests = redact::fields(report.tests)?;
    report.coverage = redact::fields(report.coverage)?;
    report.run.warnings = redact::fields(report.run.warnings)?;
    report.run.log = redact::fields(report.run.log)?;
    if report.run.is_named_by_user() {
        report.run.id = redact::fields(report.run.id)?;
    }
    Ok(Cow::Owned(report))
}

/// A file that is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Destination {
    pub form: Form,
    pub path: PathBuf,
}

impl Destination {
    /// The file in `folder` that has the usual name for this report.
    pub fn in_folder(form: Form, folder: &Path, report: &Report) -> Self {
        Self::named(form, folder, report.shard)
    }

    /// The file in `folder` that has the usual name for this shard, or for a whole run.
    pub fn named(form: Form, folder: &Path, shard: Option<Shard>) -> Self {
        // Shards that share a folder must not write over each other.
        let stem = match shard {
            Some(shard) => format!("{STEM}-{}-of-{}", shard.index, shard.count),
            None => STEM.to_owned(),
        };
        let path = folder.join(format!("{stem}.{}", form.extension()));
        Self { form, path }
    }
}
