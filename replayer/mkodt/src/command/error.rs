//! Why the command stopped short, and the exit code for each reason.

use std::io;
use std::path::PathBuf;

use dacapo_report::files::FileError;
use dacapo_report::{MergeError, redact, say_error};
use dacapo_store::UndoError;

use super::build::BuildError;
use super::config_file::ConfigFileError;
use super::init::InitError;
use super::new_script::NewScriptError;
use crate::review::decision::ReviewError;
use crate::runner::{LimitsError, WorkspaceError};
use crate::suite::selection::SelectionError;
use crate::suite::shards::PartError;

const FAILURE: u8 = 1;
const USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
pub(super) enum CommandError {
    /// The command line makes no sense, or asks for the help or the version.
    #[error(transparent)]
    Arguments(clap::Error),
    /// The same, for `listen`, `serve` or `device`.
    #[error(transparent)]
    RemoteArguments(clap::Error),
    #[error(transparent)]
    ConfigFile(#[from] ConfigFileError),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error(transparent)]
    NewScript(#[from] NewScriptError),
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    Limits(#[from] LimitsError),
    #[error(
        "-C, --until, --record, --shrink and --explore take one test, \
         and {count} are selected, such as {first} and {second}"
    )]
    NotOne {
        count: usize,
        first: String,
        second: String,
    },
    #[error(
        "the record {} is in the test's working folder, which is emptied before the run: \
         move it out of there",
        .0.display()
    )]
    RecordInOutput(PathBuf),
    #[error("--shard: {0}")]
    Part(#[from] PartError),
    #[error("{} holds no shards, only the report of an earlier merge", .0.display())]
    OwnOutput(PathBuf),
    #[error("no selected test failed when it last ran")]
    NoneFailed,
    /// With the warning that names those which did fail.
    #[error("there is no test to run again, but {0}")]
    FailedAreGone(String),
    #[error(transparent)]
    Init(#[from] InitError),
    #[error(transparent)]
    Report(#[from] FileError),
    #[error(transparent)]
    Merge(#[from] MergeError),
    #[error(transparent)]
    Undo(#[from] UndoError),
    #[error(transparent)]
    Print(io::Error),
    #[error(transparent)]
    Review(#[from] ReviewError),
    #[error("{0} is both accepted and rejected")]
    AcceptedAndRejected(String),
    #[error("interrupted; nothing was undone")]
    UndoInterrupted,
}

impl CommandError {
    pub(super) fn print(&self) {
        match self {
            // Clap has a form of its own, and prints the help on standard output.
            Self::Arguments(error) | Self::RemoteArguments(error) => {
                if !(error.use_stderr() && redact::print_instead(error)) {
                    let _ = error.print();
                }
            }
            _ => say_error!("mkodt: {self}"),
        }
    }

    pub(super) fn exit_code(&self) -> u8 {
        match self {
            Self::Arguments(error) | Self::RemoteArguments(error) if !error.use_stderr() => 0,
            // For those commands, 2 means that results stopped short.
            Self::RemoteArguments(_) => FAILURE,
            Self::Report(FileError::Input { .. } | FileError::ReadOnly { .. }) => USAGE,
            Self::UndoInterrupted | Self::Build(BuildError::Interrupted) => {
                dacapo_process::INTERRUPTED
            }
            Self::Init(error) if error.is_usage() => USAGE,
            Self::Init(_)
            | Self::Report(_)
            | Self::Merge(_)
            | Self::Undo(_)
            | Self::Review(_)
            | Self::Print(_)
            | Self::Build(_)
            | Self::NewScript(NewScriptError::Make(..))
            | Self::OwnOutput(_) => FAILURE,
            Self::Arguments(_)
            | Self::ConfigFile(_)
            | Self::NewScript(_)
            | Self::Workspace(_)
            | Self::Selection(_)
            | Self::Limits(_)
            | Self::NotOne { .. }
            | Self::RecordInOutput(_)
            | Self::Part(_)
            | Self::AcceptedAndRejected(_)
            | Self::NoneFailed
            | Self::FailedAreGone(_) => USAGE,
        }
    }
}
