//! The flags that `mkodt.toml` adds to a command line.

use std::ffi::OsString;

use clap::CommandFactory;

use super::flags::Flags;
use super::modes;
use crate::command::config_file::{ConfigFile, ConfigFileError};

/// The words, and after them each default that they leave room for.
///
/// A default gives way if its flag is there already, if another flag rules it out, or if this use of
/// the command would ignore it. Only `--path` can be given twice, and the file's folders come last.
pub(super) fn add(
    mut words: Vec<OsString>,
    file: &ConfigFile,
) -> Result<Vec<OsString>, ConfigFileError> {
    check(file)?;
    let own_warnings = count_warnings(&words);
    let mut end = words.iter().take_while(|word| *word != "--").count();
    for flag in &file.flags {
        words.insert(end, flag.word.clone());
        if count_warnings(&words) == own_warnings {
            end += 1;
        } else {
            words.remove(end);
        }
    }
    Ok(words)
}

/// A default that makes no sense would otherwise give way to every command, unseen.
fn check(file: &ConfigFile) -> Result<(), ConfigFileError> {
    // What a flag requires, as `--hang-after` does `--heal`, is for the command line to give.
    let mut words: Vec<OsString> = vec!["mkodt".into(), "--all".into()];
    for flag in &file.flags {
        words.push(flag.word.clone());
        let parsed = Flags::command().try_get_matches_from(&words);
        if let Err(error) = parsed
            && error.kind() != clap::error::ErrorKind::MissingRequiredArgument
        {
            let text = error.to_string();
            let (problem, _usage) = text.split_once("\n\n").unwrap_or((&text, ""));
            return Err(file.error_at(flag.line, problem.trim_start_matches("error: ")));
        }
    }
    Ok(())
}

/// `None` for a usage error.
fn count_warnings(words: &[OsString]) -> Option<usize> {
    let mut command = Flags::command();
    let matches = command.try_get_matches_from_mut(words).ok()?;
    let warnings = modes::check(&command, &matches).ok()?;
    Some(warnings.len())
}
