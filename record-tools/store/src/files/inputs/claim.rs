//! One run's share in the copy of an input: a shared lock on its log, which a kill releases.
//!
//! A run that made a copy of its own might copy what another had just saved, and put that back.

use std::fs::File;
use std::io;

use super::log::{Line, Log};
use super::original::{Original, content_of, way_back};
use crate::files::disk::optional;
use crate::files::fingerprint::Fingerprint;
use crate::locks;

/// A larger file would take too long to copy for each replay. It is only watched.
const LARGEST_COPIED: u64 = 256 << 20;

/// Whether a test lets others open its inputs while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Sharing {
    Shared,
    Alone,
}

/// Who asks for a claim, which decides what it does if others have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claimant {
    /// It joins them while the input is intact, unless it wants it alone.
    Runner {
        sharing: Sharing,
        /// Names its run, if a test has started that. It then waits only for the tests of its own
        /// run, as any other claim may be of a test that waits for it.
        nested: Option<Fingerprint>,
    },
    /// It always joins. Its `mkodt` holds other inputs, so a wait could be a deadlock.
    Application,
    /// Likewise, unless the replay that it goes on from has a claim already.
    Capture,
}

pub(super) enum Answer {
    Granted(Claim),
    /// Ask again later.
    Busy,
    /// There is nothing to guard.
    Needless,
}

/// How much is known of the runs whose copy is about to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// They have just ended.
    Seen,
    /// One was killed, and a person may have worked on the input for days since.
    Unseen,
}

#[derive(Debug)]
pub(super) struct Claim(File);

impl Claim {
    /// Adds to `warnings` what became of the copy that a killed run left.
    pub(super) fn ask(
        original: &Original,
        claimant: Claimant,
        scenario: Fingerprint,
        warnings: &mut Vec<String>,
    ) -> io::Result<Answer> {
        let _lock = original.lock()?;
        let log = original.log();
        let is_in_use = !clear_if_abandoned(original, Ending::Unseen, warnings)?;
        if is_in_use {
            if let Some(refusal) = refusal(original, claimant, scenario)? {
                return Ok(refusal);
            }
        } else if !original.input.is_file() {
            return Ok(Answer::Needless);
        } else if original.input.metadata()?.len() > LARGEST_COPIED {
            let reason = format!("it has over {} MiB", LARGEST_COPIED >> 20);
            return Err(io::Error::other(reason));
        } else {
            original.take()?;
        }

        if let Claimant::Runner { sharing, nested } = claimant {
            Line::Runner(scenario).append_to(&log)?;
            if let Some(run) = nested {
                Line::Nested(run).append_to(&log)?;
            }
            if sharing == Sharing::Alone {
                Line::Closed.append_to(&log)?;
            }
        } else {
            Line::Application(scenario).append_to(&log)?;
        }
        let file = locks::open(&log)?;
        locks::lock_shared(&file);
        Ok(Answer::Granted(Self(file)))
    }

    /// The last to release its claim puts the input back, and adds a warning if it had to.
    pub(super) fn release(self, original: &Original, warnings: &mut Vec<String>) -> io::Result<()> {
        let _lock = original.lock()?;
        locks::unlock(&self.0);
        drop(self);
        clear_if_abandoned(original, Ending::Seen, warnings).map(drop)
    }
}

/// Why a claimant does not join those who have a claim, if it does not.
fn refusal(
    original: &Original,
    claimant: Claimant,
    scenario: Fingerprint,
) -> io::Result<Option<Answer>> {
    let log = Log::read(&original.log());
    match claimant {
        Claimant::Capture if log.has(Line::Application(scenario)) => Ok(Some(Answer::Needless)),
        Claimant::Capture | Claimant::Application => Ok(None),
        Claimant::Runner {
            nested: Some(run), ..
        } if !log.is_all_of(run) => Ok(None),
        _ if log.has(Line::Closed) => Ok(Some(Answer::Busy)),
        Claimant::Runner {
            sharing: Sharing::Shared,
            ..
        } if original.is_intact() => Ok(None),
        // Otherwise newcomers could keep it waiting to the end of the suite.
        Claimant::Runner { .. } => {
            Line::Closed.append_to(&original.log())?;
            Ok(Some(Answer::Busy))
        }
    }
}

/// Says whether nobody has a claim. Then the input has been settled, and its copy has gone.
///
/// The caller has the lock. After an error the copy stays, as it may be the only one.
pub(super) fn clear_if_abandoned(
    original: &Original,
    ending: Ending,
    warnings: &mut Vec<String>,
) -> io::Result<bool> {
    let Some(log) = optional(locks::open(&original.log()))? else {
        return Ok(true);
    };
    if !locks::try_lock(&log) {
        return Ok(false);
    }
    locks::unlock(&log);
    drop(log);
    if !original.is_intact() && original.copy.exists() {
        let input = original.input.display();
        warnings.extend(settle(original, ending)?.map(|it| format!("{input} {it}")));
    }
    original.remove()?;
    Ok(true)
}

/// Puts back an input that has changed, if an application is to blame. Gives what to say of it.
fn settle(original: &Original, ending: Ending) -> io::Result<Option<String>> {
    let log = Log::read(&original.log());
    let content = content_of(&original.input)?;
    // The script has put back what it had replaced.
    if log.has(Line::Replaced(content)) {
        return Ok(None);
    }
    let reason_to_leave = if log.clears_applications() {
        Some("was changed, but not by the application, so it is left as it is".to_owned())
    } else if ending == Ending::Unseen && !log.has(Line::Changed(content)) {
        Some("is not as it was before a run that was killed".to_owned())
    } else {
        None
    };
    let problem = match reason_to_leave {
        Some(reason) => reason,
        None => match put_back(original, ending) {
            Ok(done) => return Ok(Some(done)),
            Err(error) => format!("was changed, and cannot be put back ({error})"),
        },
    };
    let earlier = original.keep(&original.copy)?.unwrap_or_default();
    Ok(Some(format!(
        "{problem}; the earlier file is {}",
        earlier.display()
    )))
}

fn put_back(original: &Original, ending: Ending) -> io::Result<String> {
    let kept = original.keep(&original.input)?;
    original.restore()?;
    let run = match ending {
        Ending::Seen => "the run",
        Ending::Unseen => "a run that was killed",
    };
    let done = format!("was changed during {run}, but is in a `read` folder. It has been put back");
    Ok(match kept {
        Some(kept) => format!("{done}. {}", way_back(&kept, &original.input)),
        None => format!("{done}."),
    })
}
