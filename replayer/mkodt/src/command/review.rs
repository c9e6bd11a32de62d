//! `--review`: showing the pending changes to baselines, and taking a person's or a script's word
//! on each.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use dacapo_report::{say, try_say, warn};
use dacapo_store::Operation;

use super::console::{self, PROGRAM};
use super::error::CommandError;
use super::plan::Selection;
use crate::review::decision::{Review, ReviewError};
use crate::review::offer::Offers;
use crate::review::pending::{Change, Kind, Pending, Variant};
use crate::runner::{Test, Workspace};

/// So many places of one variant are named. The JSON has all.
const SHOWN_PLACES: usize = 20;
const QUESTION: &str = "[a]ccept, [r]eject, [s]kip or [q]uit, and then Enter:";
const NOTHING: &str = "## No change is waiting for review.";
/// The exit code of a review that had changes to ask about, and nobody to ask.
const UNASKED: u8 = 1;

pub(super) struct ReviewCommand {
    pub(super) selection: Selection,
    /// Whether the selection leaves any test out.
    pub(super) is_selective: bool,
    /// The `-o` of the run.
    pub(super) results: Option<PathBuf>,
    pub(super) action: Action,
}

pub(super) enum Action {
    Ask,
    List,
    ListAsJson,
    /// With the IDs of the changes.
    Decide {
        accepted: Vec<String>,
        rejected: Vec<String>,
    },
}

enum Answer {
    Accept,
    Reject,
    Skip,
    Quit,
}

impl ReviewCommand {
    /// The changes of the selected tests, and what is to be done with them.
    pub(super) fn open(self) -> Result<(Review, Action), CommandError> {
        let workspace = Workspace::find(self.selection.workspace.as_deref())?;
        let mut selected = None;
        if self.is_selective {
            let tests = self.selection.tests_in(&workspace)?;
            selected = Some(tests.iter().map(Test::id).collect());
        }
        let review = Review {
            offers: Offers::new(workspace.folder(), self.results.as_deref()),
            selected,
            operation: Operation::undoable("mkodt --review"),
        };
        Ok((review, self.action))
    }

    /// Gives the exit code.
    pub(super) fn execute(self) -> Result<u8, CommandError> {
        let (review, action) = self.open()?;
        let pending = review.pending();
        for warning in &pending.warnings {
            warn(PROGRAM, warning);
        }
        match action {
            Action::Ask if pending.changes.is_empty() => say(NOTHING),
            Action::Ask if console::has_person() => ask(&review)?,
            Action::Ask => {
                list(&pending)?;
                say("## There is no terminal to ask on. Use --accept ID or --reject ID.");
                return Ok(UNASKED);
            }
            Action::List => list(&pending)?,
            Action::ListAsJson => {
                let json = serde_json::to_string_pretty(&pending).map_err(io::Error::from);
                json.and_then(|it| try_say(&it))
                    .map_err(CommandError::Print)?;
            }
            Action::Decide { accepted, rejected } => decide(&review, &accepted, &rejected)?,
        }
        Ok(0)
    }
}

fn list(pending: &Pending) -> Result<(), CommandError> {
    let mut lines: Vec<String> = pending.changes.iter().map(describe).collect();
    lines.push(match pending.changes.len() {
        0 => NOTHING.to_owned(),
        count => format!("## {count} change(s) waiting for review."),
    });
    try_say(&lines.join("\n")).map_err(CommandError::Print)
}

fn decide(review: &Review, accepted: &[String], rejected: &[String]) -> Result<(), CommandError> {
    if let Some(id) = accepted.iter().find(|id| rejected.contains(id)) {
        return Err(CommandError::AcceptedAndRejected(id.clone()));
    }
    review.verify(&[accepted, rejected].concat())?;
    if !rejected.is_empty() {
        review.reject(rejected)?;
    }
    if !accepted.is_empty() {
        accept(review, accepted)?;
    }
    conclude(review, accepted.len(), rejected.len());
    Ok(())
}

fn accept(review: &Review, ids: &[String]) -> Result<(), ReviewError> {
    for path in review.accept(ids)? {
        say(&format!("  wrote {}", path.display()));
    }
    Ok(())
}

/// Each answer takes effect at once, so a review that is cut short loses none.
fn ask(review: &Review) -> Result<(), ReviewError> {
    let mut asked = BTreeSet::new();
    let mut accepted = 0;
    let mut rejected = 0;
    loop {
        let mut changes = review.pending().changes;
        changes.retain(|change| !asked.contains(&change.id));
        let Some(change) = changes.first() else {
            break;
        };
        let number = asked.len() + 1;
        say(&format!("\n## {number} of {}", asked.len() + changes.len()));
        say(&describe(change));
        asked.insert(change.id.clone());
        let ids = [change.id.clone()];
        let decided = match read_answer()? {
            Answer::Accept => accept(review, &ids).map(|()| accepted += 1),
            Answer::Reject => review.reject(&ids).map(|()| rejected += 1),
            Answer::Skip => Ok(()),
            Answer::Quit => break,
        };
        match decided {
            Err(ReviewError::Unknown(_)) => {
                say("## A run or an edit has changed that since it was shown. Nothing was done.");
                for warning in review.pending().warnings {
                    warn(PROGRAM, warning);
                }
            }
            other => other?,
        }
    }
    conclude(review, accepted, rejected);
    Ok(())
}

/// There is no default: Enter alone asks again.
fn read_answer() -> io::Result<Answer> {
    loop {
        say(QUESTION);
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 {
            return Ok(Answer::Quit);
        }
        match line.trim().to_lowercase().as_str() {
            "a" | "accept" => return Ok(Answer::Accept),
            "r" | "reject" => return Ok(Answer::Reject),
            "s" | "skip" => return Ok(Answer::Skip),
            "q" | "quit" => return Ok(Answer::Quit),
            _ => {}
        }
    }
}

fn conclude(review: &Review, accepted: usize, rejected: usize) {
    let left = review.pending().changes.len();
    say(&format!(
        "## {accepted} accepted, {rejected} rejected, {left} left."
    ));
    if accepted > 0 {
        say("## `mkodt --undo` takes back what was accepted.");
    }
}

/// Every line that would be accepted, and where.
fn describe(change: &Change) -> String {
    let noun = match change.kind {
        Kind::Effects => "effects",
        Kind::Picture => "a picture",
    };
    let count = change.tests.len();
    let mut lines = vec![format!("change {}: {noun}, in {count} test(s)", change.id)];
    for variant in &change.variants {
        lines.extend(places(variant));
        lines.extend(variant.lines.iter().map(|line| format!("    {line}")));
        let images = variant.places.iter().take(1).flat_map(|it| &it.images);
        lines.extend(images.map(|image| format!("    see {}", image.display())));
    }
    let printable = lines.iter().map(|line| line.replace(char::is_control, " "));
    Vec::from_iter(printable).join("\n")
}

fn places(variant: &Variant) -> Vec<String> {
    let shown = variant.places.iter().take(SHOWN_PLACES);
    let mut lines = Vec::from_iter(shown.map(|it| format!("  {}: {}", it.test, it.at)));
    if variant.places.len() > SHOWN_PLACES {
        lines.push(format!(
            "  and {} more",
            variant.places.len() - SHOWN_PLACES
        ));
    }
    lines
}
