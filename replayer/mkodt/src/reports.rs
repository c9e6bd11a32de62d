//! A report's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_format::NewFile;
use dacapo_report::Report;
use dacapo_report::say;

use crate::arguments::Arguments;

const STEM: &str = "TestResults";

#[derive(Debug, thiserror::Error)]
#[error("cannot {0} {path}: {2}", path = .1.display())]
pub(crate) struct ReportError(
    pub(crate) &'static str,
    pub(crate) PathBuf,
    pub(crate) io::Error,
);

/// Writes every form that the arguments ask for, whatever becomes of the others.
pub(crate) fn write(
    report: &Report,
    folder: &Path,
    arguments: &Arguments,
) -> Result<(), ReportError> {
    // Shards that share a folder must not write over each other.
    let stem = report.shard.map_or(STEM.to_owned(), |shard| {
        format!("{STEM}-{}-of-{}", shard.index, shard.count)
    });
    let named = |extension: &str, is_wanted: bool| {
        is_wanted.then(|| folder.join(format!("{stem}.{extension}")))
    };
    let has_html = arguments.html || arguments.trace;
    let has_json = has_html
        || arguments.xml
        || arguments.output.is_some()
        || report.shard.is_some()
        || !arguments.merge.is_empty();
    let written = [
        save(named("json", has_json), |file| {
            Ok(serde_json::to_writer(file, report)?)
        }),
        save(named("xml", arguments.xml), |file| report.write_junit(file)),
        save(arguments.junit.clone(), |file| report.write_junit(file)),
        save(named("html", has_html), |file| report.write_html(file)),
    ];
    written.into_iter().collect()
}

fn save(
    path: Option<PathBuf>,
    write: impl FnOnce(&mut NewFile) -> io::Result<()>,
) -> Result<(), ReportError> {
    let Some(path) = path else { return Ok(()) };
    let save = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = NewFile::create(&path)?;
        write(&mut file).and_then(|()| file.commit())
    };
    save()
        .map(|()| say(&format!("## Wrote {}", path.display())))
        .map_err(|error| ReportError("write", path.clone(), error))
}

pub(crate) fn read(path: &Path) -> Result<Report, ReportError> {
    let read = dacapo_format::read_text(path).and_then(|text| Ok(serde_json::from_str(&text)?));
    read.map_err(|error| ReportError("read", path.to_owned(), error))
}

/// The results of the shards in a folder or, where there are none, of its whole run.
pub(crate) fn read_folder(folder: &Path) -> Result<Vec<Report>, ReportError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = entries.map_err(|error| ReportError("read", folder.to_owned(), error))?;
    let is_shard = |name: &str| {
        name.strip_prefix(STEM)
            .is_some_and(|rest| rest.starts_with('-') && rest.ends_with(".json"))
    };
    let mut paths: Vec<PathBuf> = entries
        .iter()
        .filter(|entry| entry.file_name().to_str().is_some_and(is_shard))
        .map(fs::DirEntry::path)
        .collect();
    if paths.is_empty() {
        paths.push(folder.join(format!("{STEM}.json")));
    }
    paths.iter().map(|path| read(path)).collect()
}
