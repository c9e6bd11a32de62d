//! `--watch`: a run, and another whenever the program or a scenario has changed.
//!
//! The files are polled. That works on a network share and in a container's mounted folder, where
//! the system's notifications do not come.

mod snapshot;

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use dacapo_process::{Cancellation, INTERRUPTED};
use dacapo_report::say;

use self::snapshot::{Snapshot, Watched};
use super::error::CommandError;
use super::session::Session;

const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
/// A pause is so many times as long as a look, so that a large workspace keeps no core busy.
const PAUSE_PER_LOOK: u32 = 5;

/// Goes on until it is cancelled. `reread` gives each later session, since `mkodt.toml` may change too.
pub(super) fn watch(
    first: Session,
    cancellation: &Cancellation,
    reread: impl Fn() -> Result<Session, CommandError>,
    mut run: impl FnMut(Result<Session, CommandError>),
) -> Result<u8, CommandError> {
    let mut watched = Watched::of(&first)?;
    let mut session = Ok(first);
    let mut is_repeat = false;
    loop {
        let before = watched.snapshot();
        run(session);
        let after = watched.snapshot();
        let mut changed = after.changes_since(&before);
        changed.retain(|path| !watched.is_built(path));
        if cancellation.is_cancelled() {
            return Ok(INTERRUPTED);
        }

        // A test may write a watched file itself, so a change during a run earns only one more.
        if is_repeat && !changed.is_empty() {
            let names = in_words(&changed);
            say(&format!(
                "## {names} changed during this run too. If no test did that, save again."
            ));
            changed.clear();
        }
        is_repeat = !changed.is_empty();
        if !is_repeat {
            say("## Watching for changes. Ctrl-C ends it.");
            match await_change(&watched, &after, cancellation) {
                Some(paths) => changed = paths,
                None => return Ok(INTERRUPTED),
            }
        }
        say(&format!("\n## {} changed.", in_words(&changed)));

        session = reread();
        if let Ok(session) = &session
            && let Ok(now) = Watched::of(session)
        {
            watched = now;
        }
    }
}

/// The files that have changed, once they have stopped changing. `None` after Ctrl-C.
fn await_change(
    watched: &Watched,
    start: &Snapshot,
    cancellation: &Cancellation,
) -> Option<Vec<PathBuf>> {
    let mut last = start.clone();
    let mut pause = SHORTEST_PAUSE;
    while !cancellation.is_cancelled() {
        thread::sleep(pause);
        let started = Instant::now();
        let now = watched.snapshot();
        pause = SHORTEST_PAUSE.max(started.elapsed() * PAUSE_PER_LOOK);
        // A linker or a checkout takes a while, and half of its work would fail.
        if now == last && now != *start {
            return Some(now.changes_since(start));
        }
        last = now;
    }
    None
}

fn in_words(paths: &[PathBuf]) -> String {
    match paths {
        [] => "Nothing".to_owned(),
        [only] => only.display().to_string(),
        [first, rest @ ..] => format!("{} and {} more", first.display(), rest.len()),
    }
}
