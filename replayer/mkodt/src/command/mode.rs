//! What the command is asked to do.

use std::path::PathBuf;

use dacapo_remote::commands::RemoteCommand;

use super::init::Init;
use super::merge::Merge;
use super::plan::Selection;
use super::review::ReviewCommand;
use super::session::Session;
use crate::runner::Config;

pub(super) enum Mode {
    /// Do the configuration's task with some tests.
    Run(Session),
    /// The same, again after each change.
    Watch(Session),
    /// Print the tests that `Run` would take, or give the error that it would.
    List {
        selection: Selection,
        config: Config,
    },
    /// Make one report from the results of shards.
    Merge(Merge),
    /// Show the pending changes to baselines, and accept or reject them.
    Review(ReviewCommand),
    /// Make a first framework.
    Init(Init),
    /// Take back the last change to records and baselines.
    UndoLast {
        /// `None` is found from the current folder.
        workspace: Option<PathBuf>,
    },
    /// Take back the last change to those of some tests.
    UndoSelected(Selection),
    Completions(clap_complete::Shell),
    /// `listen`, `serve` or `device`.
    Remote(RemoteCommand),
}
