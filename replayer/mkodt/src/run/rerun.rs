//! The command line that runs one test again, for a result to show.

use std::path::Path;

use dacapo_process::shell::quoted;
use dacapo_protocol::Route;

use super::config::Config;
use crate::suite::workspace::{Suite, Test};

/// It runs the test in the same way, from any folder, perhaps with another record.
pub(crate) fn command(config: &Config, test: &Test, record: Option<&Path>) -> String {
    let workspace = path_word(&test.workspace);
    let mut command = format!("mkodt -d {workspace} -s {}", quoted(&test.id()));
    for folder in &config.folders.programs {
        command += &format!(" -p {}", path_word(folder));
    }
    if let Some(record) = record.or(config.replay.record.as_deref()) {
        command += &format!(" --record {}", path_word(record));
    }
    if test.suite == Suite::Smoke {
        command += " -S";
    }
    if config.replay.strict {
        command += " --strict";
    }
    // Another record is a journal or a trial's, which has its answers beside it.
    if config.is_live() && record.is_none() {
        command += " --live";
    }
    match config.replay.route {
        Route::Direct => {}
        Route::View => command += " --input=view",
        Route::Os => command += " --input=os",
    }
    command
}

fn path_word(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_default();
    quoted(&path.to_string_lossy())
}
