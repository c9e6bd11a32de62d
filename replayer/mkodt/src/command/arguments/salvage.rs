//! The reports that a command line asks for, when it cannot be carried out.
//!
//! The few flags that name reports are picked out by hand. Clap's `ignore_errors` does not serve:
//! it stops at the first slip, so in `--nonsense -o out` it never gets to the folder.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::CommandFactory;
use dacapo_report::Run;
use dacapo_report::files::{Destination, Form, Reports};

use super::flags::Flags;
use crate::command::config_file::ConfigFile;
use crate::command::console::PROGRAM;
use crate::command::error::CommandError;
use crate::command::merge;
use crate::command::reports::ReportOptions;
use crate::local::slips;
use crate::runner::Workspace;
use crate::suite::shards::PartChoice;

/// Where `listen` and `device test` report by default.
const REMOTE_RESULTS: &str = "test-results";

/// Puts the error in the files that the command would have written.
pub(super) fn void_reports(words: &[OsString], error: &CommandError) {
    let void = |destinations: Vec<Destination>| Reports::void(&destinations, PROGRAM, error);
    let line = Line(words);
    if line.has("--list") || line.has("--init") || line.has("--undo") {
        return;
    }
    if is_remote(words) {
        return void(of_remote_command(&line));
    }
    if line.has_late_subcommand() {
        void(of_remote_command(&line));
    }
    let given = line.value(&["-d", "--workspace"]).map(PathBuf::from);
    let file = if line.has("--no-config") {
        None
    } else {
        ConfigFile::salvage(given.as_deref())
    };
    // Of two values for a flag, the first counts.
    let mut with_defaults: Vec<OsString> = line.words().cloned().collect();
    let defaults = file.iter().flat_map(|file| &file.flags);
    with_defaults.extend(defaults.map(|flag| flag.word.clone()));
    let line = Line(&with_defaults);
    let workspace = file.map(|file| file.workspace).or(given);

    let output = line.value(&["-o", "--output"]).map(PathBuf::from);
    // The flag may be the slip, or have lost its value, as in `--shard $UNSET`.
    let has_shard = line.has_word_like("--shard");
    let shard = has_shard.then(|| line.value(&["--shard"]).unwrap_or_default());
    let is_merge = line.has("--merge");
    let html = line.has("--html") || line.has("--trace");
    let options = ReportOptions {
        json: html || line.has("--xml") || output.is_some() || shard.is_some() || is_merge,
        junit: line.has("--xml"),
        html,
        junit_file: line.value(&["--junit"]).map(PathBuf::from),
    };

    if is_merge {
        let folder = output.unwrap_or_else(|| ".".into());
        let mut destinations = options.destinations(&folder, None);
        destinations.retain(|it| it.form != Form::Json || !merge::holds_input(&folder));
        return void(destinations);
    }
    let folder = output.unwrap_or_else(|| workspace_folder(workspace));
    let Some(shard) = shard else {
        return void(options.destinations(&folder, None));
    };
    let choice = shard.to_string_lossy().parse::<PartChoice>();
    match choice.and_then(|choice| choice.resolve(&mut Run::begin(None), &folder)) {
        Ok(part) => void(options.destinations(&folder, Some(part.of(0)))),
        Err(_) => options.void_for_unknown_shard(&folder, error),
    }
}

/// Whether the command is `listen` or `device`.
pub(super) fn is_remote(words: &[OsString]) -> bool {
    let first = words.get(1);
    first.is_some_and(|word| word == "listen" || word == "serve" || word == "device")
}

fn of_remote_command(line: &Line<'_>) -> Vec<Destination> {
    let folder = line.value(&["-o", "--results-directory"]);
    let folder = PathBuf::from(folder.unwrap_or_else(|| REMOTE_RESULTS.into()));
    let options = ReportOptions {
        json: true,
        junit: true,
        // These commands keep an earlier page up to date, whether or not they are asked to.
        html: true,
        junit_file: None,
    };
    options.destinations(&folder, None)
}

fn workspace_folder(given: Option<PathBuf>) -> PathBuf {
    match Workspace::find(given.as_deref()) {
        Ok(workspace) => workspace.folder().to_owned(),
        Err(_) => given.unwrap_or_else(|| ".".into()),
    }
}

struct Line<'a>(&'a [OsString]);

impl Line<'_> {
    /// What follows `--` is another program's.
    fn words(&self) -> impl Iterator<Item = &OsString> {
        self.0.iter().take_while(|word| *word != "--")
    }

    fn has(&self, flag: &str) -> bool {
        self.words().any(|word| word == flag) || self.value(&[flag]).is_some()
    }

    /// Whether `listen` or `device test` follows flags, as in `-q device test`, where it is a slip.
    fn has_late_subcommand(&self) -> bool {
        let words: Vec<&OsString> = self.words().collect();
        words.windows(2).any(|pair| {
            let is_after_switch = pair[0].to_str().is_some_and(is_switches);
            let is_one_word = pair[1] == "listen" || pair[1] == "serve";
            (pair[0] == "device" && pair[1] == "test") || (is_after_switch && is_one_word)
        })
    }

    fn has_word_like(&self, flag: &str) -> bool {
        self.words().any(|word| {
            let word = word.to_string_lossy();
            let name = word.split('=').next().unwrap_or_default();
            name.starts_with('-') && slips::resembles(name, flag)
        })
    }

    /// The value in `-o DIR`, `-oDIR`, `-aqo DIR`, `--output DIR` or `--output=DIR`.
    fn value(&self, spellings: &[&str]) -> Option<OsString> {
        let mut words = self.words();
        while let Some(word) = words.next() {
            for flag in spellings {
                let Some(rest) = word.to_str().and_then(|word| after_flag(word, flag)) else {
                    continue;
                };
                if rest.is_empty() {
                    return words.next().cloned();
                } else if let Some(value) = rest.strip_prefix('=') {
                    return Some(value.into());
                } else if !flag.starts_with("--") {
                    return Some(rest.into());
                }
            }
        }
        None
    }
}

/// The rest of a word that gives this flag.
fn after_flag<'a>(word: &'a str, flag: &str) -> Option<&'a str> {
    if flag.starts_with("--") {
        return word.strip_prefix(flag);
    }
    let letters = word.strip_prefix('-')?.trim_start_matches(is_switch);
    letters.strip_prefix(flag.strip_prefix('-')?)
}

/// Whether the next word is no value of this one, as it is none of `-q` or `--quiet`.
fn is_switches(word: &str) -> bool {
    if let Some(long) = word.strip_prefix("--") {
        let command = Flags::command();
        let mut flags = command.get_arguments();
        return flags.any(|it| it.get_long() == Some(long) && !it.get_action().takes_values());
    }
    word.strip_prefix('-')
        .is_some_and(|letters| letters.chars().all(is_switch))
}

/// Whether this flag takes no value, and so may come before another in one word.
fn is_switch(letter: char) -> bool {
    let command = Flags::command();
    let mut flags = command.get_arguments();
    flags.any(|flag| flag.get_short() == Some(letter) && !flag.get_action().takes_values())
}
