//! The inputs of one run, as `mkodt` or as the application guards them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use dacapo_format::Interaction;

use super::claim::{self, Answer, Claim, Claimant, Ending, Sharing};
use super::log::{Line, Log};
use super::named;
use super::original::{Original, content_of, fingerprint_of_path};
use crate::files::fingerprint::Fingerprint;
use crate::files::operation::Operation;
use crate::layout::{GUARDED_VARIABLE, INPUT_VARIABLE, RECORD_FILE};
use crate::real_path::real_path;
use crate::scenario::Scenario;

/// In which `mkodt` tells a script the folder of the test's own scenario.
const RECORD_VARIABLE: &str = "ADL_ODT_REC";
/// A busy input is polled, so that Ctrl-C can end the wait.
const POLL: Duration = Duration::from_millis(5);

/// The files that a record opens from its `read` folders, as they were before its run.
#[derive(Debug, Default)]
#[must_use = "call `put_back` after the run"]
pub struct InputGuard {
    /// The stored paths that have been looked at.
    seen: BTreeSet<String>,
    inputs: Vec<Input>,
    warnings: Vec<String>,
}

#[derive(Debug)]
struct Input {
    original: Original,
    /// The file's length and time as the run began.
    stamp: Option<(u64, SystemTime)>,
    role: Role,
}

#[derive(Debug)]
enum Role {
    Runner(Claim),
    Application(Claim),
    /// `mkodt` has the claim, and its application only tells the log what it sees.
    Witness,
    /// There is no copy, for this reason.
    Watcher(io::Error),
}

impl InputGuard {
    /// The files of its `read` folders that a record names, and that are not there.
    pub fn absent(
        record: &Path,
        folder: &Path,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Vec<PathBuf> {
        let inputs = named::inputs(record, folder, lookup).into_iter();
        inputs.filter(|input| !input.exists()).collect()
    }

    /// Copies what `record` opens, as a record of the scenario in `folder`, for a whole test.
    ///
    /// `lookup` gives a variable's value. It waits for a file that another test has changed or has
    /// to itself, until `operation` is cancelled. Within a test, it waits only for that operation's
    /// own tests.
    pub fn new(
        record: &Path,
        folder: &Path,
        lookup: impl Fn(&str) -> Option<String>,
        sharing: Sharing,
        operation: &Operation,
    ) -> Self {
        // Only a test's script has this variable, so here it says that one has started `mkodt`.
        let is_nested = lookup(GUARDED_VARIABLE).is_some();
        let nested = is_nested.then(|| Fingerprint::of(operation.token.as_bytes()));
        let claimant = Claimant::Runner { sharing, nested };
        let mut guard = Self::default();
        // All claim in the order of the real paths, so none can deadlock.
        for path in named::inputs(record, folder, lookup) {
            while !guard.claim(&path, folder, claimant) && operation.check().is_ok() {
                thread::sleep(POLL);
            }
        }
        guard
    }

    /// An input that nothing could put back, as the disk had no room for its copy.
    pub fn uncopied_for_full_disk(&self) -> Option<&Path> {
        let is_full = |error: &io::Error| {
            use io::ErrorKind::{QuotaExceeded, StorageFull};
            matches!(error.kind(), StorageFull | QuotaExceeded)
        };
        let mut inputs = self.inputs.iter();
        let input = inputs.find(|it| matches!(&it.role, Role::Watcher(error) if is_full(error)))?;
        Some(&input.original.input)
    }

    /// Like [`new`](Self::new), but within the application, as its replay starts.
    ///
    /// `mkodt` is the better guard, as it outlives a crash. But it lacks a script's variables, and
    /// cannot tell what the script changed from what the application did.
    pub fn in_application(record: &Path, scenario: &Scenario) -> Self {
        let mut guard = Self::default();
        // A script may have its application play another scenario than the test's own.
        let own = scenario.variables().get(RECORD_VARIABLE).map(Path::new);
        if own.is_some_and(|own| real_path(own) != real_path(scenario.folder())) {
            guard.add_played(record, scenario);
            return guard;
        }
        let mut paths = BTreeSet::new();
        for stored in named::stored_paths(record, scenario.row()) {
            if let Some(path) = named::read_only(&stored, &scenario.folders)
                && paths.insert(path.clone())
            {
                match guarded_by_runner(&path, scenario) {
                    Some(original) => guard.witness(original),
                    None => guard.claim_unless_made_for_run(&stored, &path, scenario),
                }
            }
        }
        guard
    }

    /// Copies what a record opens, as a step test is about to play it.
    ///
    /// `mkodt` cannot know which records those are, so it has left their inputs unclaimed.
    pub fn add_played(&mut self, record: &Path, scenario: &Scenario) {
        for stored in named::stored_paths(record, scenario.row()) {
            let Some(path) = named::read_only(&stored, &scenario.folders) else {
                continue;
            };
            if self.inputs.iter().any(|it| it.original.input == path) {
                continue;
            }
            match guarded_by_runner(&path, scenario) {
                Some(original) => self.witness(original),
                None => {
                    self.claim(&path, scenario.folder(), Claimant::Application);
                }
            }
        }
    }

    /// Copies what an interaction is about to open, in an exploration.
    pub fn add(&mut self, interaction: &Interaction, scenario: &Scenario) {
        if let Some((stored, path)) = self.newly_opened(interaction, scenario) {
            self.claim_unless_made_for_run(stored, &path, scenario);
        }
    }

    /// Copies what a person is about to open, in a capture.
    pub fn add_captured(&mut self, interaction: &Interaction, scenario: &Scenario) {
        if let Some((_, path)) = self.newly_opened(interaction, scenario) {
            self.claim(&path, scenario.folder(), Claimant::Capture);
        }
    }

    /// Puts back what the capture with this journal had changed when it died. Gives the warnings.
    pub fn put_back_after_crash(
        journal: &Path,
        folder: &Path,
        lookup: impl Fn(&str) -> Option<String>,
    ) -> Vec<String> {
        let mut warnings = Vec::new();
        for path in named::inputs(journal, folder, lookup) {
            let original = Original::of(&path, &folder.join(RECORD_FILE));
            let cleared = original.lock().and_then(|_lock| {
                claim::clear_if_abandoned(&original, Ending::Seen, &mut warnings)
            });
            warnings.extend(cleared.err().map(|error| unsettled(&original, &error)));
        }
        warnings
    }

    /// Says which input has changed while another run had it too, if any has.
    ///
    /// Either run may have read what the other saved, so neither's result can be trusted.
    pub fn disturbance(&self) -> Option<String> {
        let disturbed = self.inputs.iter().find(|input| input.is_disturbed())?;
        let path = disturbed.original.input.display();
        Some(format!(
            "{path} was changed while another test was using it too"
        ))
    }

    /// Restores each file that has changed, and gives a warning for it.
    ///
    /// A file that another run still uses is left to that run.
    pub fn put_back(mut self) -> Vec<String> {
        for input in self.inputs {
            let original = &input.original;
            if matches!(input.role, Role::Application(_) | Role::Witness) {
                // Without this line, any change is taken for the application's.
                let _ = log_end_of_application(original);
            }
            match input.role {
                Role::Runner(claim) | Role::Application(claim) => {
                    if let Err(error) = claim.release(original, &mut self.warnings) {
                        self.warnings.push(unsettled(original, &error));
                    }
                }
                Role::Watcher(error) if stamp_of(&original.input) != input.stamp => {
                    self.warnings.push(format!(
                        "{} was changed during the run, but is in a `read` folder. \
                         There is no copy to put back: {error}",
                        original.input.display()
                    ));
                }
                Role::Watcher(_) | Role::Witness => {}
            }
        }
        self.warnings
    }

    /// The stored and the real path of an input that neither this guard nor `mkodt` has yet.
    fn newly_opened<'a>(
        &mut self,
        interaction: &'a Interaction,
        scenario: &Scenario,
    ) -> Option<(&'a str, PathBuf)> {
        let stored = named::stored_path(interaction)?;
        if !self.seen.insert(stored.to_owned()) {
            return None;
        }
        let path = named::read_only(stored, &scenario.folders)?;
        let is_guarded = guarded_by_runner(&path, scenario).is_some();
        (!is_guarded).then_some((stored, path))
    }

    /// What `mkodt` has left unclaimed in its own folder is the script's file, or a trial's copy.
    fn claim_unless_made_for_run(&mut self, stored: &str, path: &Path, scenario: &Scenario) {
        let variables = scenario.variables();
        let is_in_runners_folder = stored.starts_with(&format!("${{{INPUT_VARIABLE}}}"))
            && variables.get(GUARDED_VARIABLE) == variables.get(INPUT_VARIABLE);
        if !is_in_runners_folder {
            self.claim(path, scenario.folder(), Claimant::Application);
        }
    }

    /// `false` if the input is busy, which it never is for an application.
    fn claim(&mut self, path: &Path, folder: &Path, claimant: Claimant) -> bool {
        let original = Original::of(path, &folder.join(RECORD_FILE));
        // A file that another run has removed for a while still has its log.
        if !path.is_file() && !original.log().exists() {
            return true;
        }
        let role = match Claim::ask(&original, claimant, name_of(folder), &mut self.warnings) {
            Ok(Answer::Busy) => return false,
            Ok(Answer::Needless) => return true,
            Ok(Answer::Granted(claim)) => match claimant {
                Claimant::Runner { .. } => Role::Runner(claim),
                Claimant::Application | Claimant::Capture => Role::Application(claim),
            },
            Err(error) => Role::Watcher(error),
        };
        self.push(original, role);
        true
    }

    fn witness(&mut self, original: Original) {
        if !original.is_intact() {
            // If this fails, the script's change is put back with the application's.
            let _ = accept_change_by_script(&original);
        }
        self.push(original, Role::Witness);
    }

    fn push(&mut self, original: Original, role: Role) {
        let stamp = stamp_of(&original.input);
        self.inputs.push(Input {
            original,
            stamp,
            role,
        });
    }
}

impl Input {
    fn is_disturbed(&self) -> bool {
        let original = &self.original;
        let has_claim = matches!(self.role, Role::Runner(_) | Role::Application(_));
        // The stamp shows a change that has been taken back, which may have been read all the same.
        has_claim
            && Log::read(&original.log()).runs() > 1
            && (stamp_of(&original.input) != self.stamp || !original.is_intact())
    }
}

/// The copy of an input, if the `mkodt` that started this application has a claim on it.
fn guarded_by_runner(path: &Path, scenario: &Scenario) -> Option<Original> {
    scenario.variables().get(GUARDED_VARIABLE)?;
    let original = Original::of(path, &scenario.folder().join(RECORD_FILE));
    let claim = Line::Runner(name_of(scenario.folder()));
    Log::read(&original.log()).has(claim).then_some(original)
}

/// A change before the application starts is not the application's, unless another is running.
fn accept_change_by_script(original: &Original) -> io::Result<()> {
    let _lock = original.lock()?;
    if Log::read(&original.log()).runs() == 1 {
        let replaced = content_of(&original.copy)?;
        original.take()?;
        Line::Replaced(replaced).append_to(&original.log())?;
    }
    Ok(())
}

fn log_end_of_application(original: &Original) -> io::Result<()> {
    let line = if original.is_intact() {
        Line::Unchanged
    } else {
        Line::Changed(content_of(&original.input)?)
    };
    line.append_to(&original.log())
}

fn unsettled(original: &Original, error: &io::Error) -> String {
    format!(
        "{} cannot be checked or put back ({error}); the earlier file is {}",
        original.input.display(),
        original.copy.display()
    )
}

/// How a log names the scenario in a folder.
fn name_of(folder: &Path) -> Fingerprint {
    fingerprint_of_path(&real_path(folder))
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
