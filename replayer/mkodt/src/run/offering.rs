//! After a failure on a baseline: a second run, which gathers new baselines for `--review`.
//!
//! It is an update whose baselines are put aside. So the rules are those of `--update`: the whole
//! test must pass, with input that a person could give.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_format::png;
use dacapo_process::shell::quoted;
use dacapo_report::{TestResult, Verdict};
use dacapo_store::parts::{Expanded, Library, picture_baseline, picture_beside, picture_name};
use dacapo_store::{NewBaselines, NewFile, baselines, redact};

use super::baseline_set::BaselineSet;
use super::config::{Config, Task};
use super::context::Context;
use super::executor::Job;
use super::update::Update;
use crate::review::offer::{self, Offer, OfferedEffects, OfferedPicture, Offers};
use crate::suite::workspace::Test;

/// Drops an earlier run's offer, as this run is about to say how the test fares now.
pub(super) fn withdraw(config: &Config, test: &Test) {
    if replays_own_record(config) {
        // An offer that stays is still shown before it is accepted.
        let _ = offers(config, test).forget(test);
    }
}

/// Leaves an offer if the test has failed on a baseline, and says so in its result.
///
/// `run` runs a job once.
pub(super) fn offer(
    context: &Context<'_>,
    test: &Test,
    result: &mut TestResult,
    run: impl Fn(&Job<'_>) -> TestResult,
) {
    let config = context.config;
    let is_reviewable = result.failure.as_ref().is_some_and(|it| it.is_reviewable());
    // A second run would ask the real world everything again.
    let may_run_again = replays_own_record(config) && !config.is_live() && !context.is_cancelled();
    if result.verdict != Verdict::Failed || !is_reviewable || !may_run_again {
        return;
    }
    match gather(context, test, run) {
        Ok(Some(obstacle)) => result.remarks.push(obstacle),
        Ok(None) => result.remarks.extend(advice(config)),
        Err(error) => {
            let warning = format!("nothing was kept for --review: {error}");
            result.warnings.push(warning);
        }
    }
}

fn replays_own_record(config: &Config) -> bool {
    config.replay.record.is_none() && config.task != Task::HandOver
}

fn offers(config: &Config, test: &Test) -> Offers {
    Offers::new(&test.workspace, config.folders.results.as_deref())
}

/// The failure's own advice names the command, but cannot know of `-o`.
fn advice(config: &Config) -> Option<String> {
    let results = quoted(&config.folders.results.as_ref()?.to_string_lossy());
    Some(format!("to see the changes: mkodt --review -o {results}"))
}

/// Gives the reason why there is nothing to accept, if there is one.
fn gather(
    context: &Context<'_>,
    test: &Test,
    run: impl Fn(&Job<'_>) -> TestResult,
) -> io::Result<Option<String>> {
    let config = context.config;
    let offers = offers(config, test);
    let path = config.record_of(test);
    let record = Library::new(&test.input_folder()).read(&path);
    let record = record.map_err(io::Error::other)?;
    let own_files = BaselineSet::of(test, &path);
    let mut offer = Offer {
        test: test.id(),
        row: test.row().map(|row| row.name.clone()),
        script: offers.relative(&test.script),
        record: offers.relative(&path),
        // They are noted first, so that an edit during the run is not overwritten either.
        sources: sources(&offers, test, &record, &own_files),
        ..Offer::default()
    };

    let scratch = tempfile::tempdir_in(&config.folders.temporary)?;
    let mut update = Update::new(test, path)?;
    let staging = update.begin_run(&config.folders.temporary)?;
    let mut job = context.scratch_job(test, scratch.path());
    job.request.update = true;
    job.request.strict = true;
    job.request.staging = Some(staging.folder().to_owned());
    let mut second = run(&job);
    update.end_run(&staging, true, &mut second)?;
    if context.is_cancelled() {
        return Ok(None);
    }

    let folder = offers.folder_of(test);
    if second.verdict == Verdict::Passed {
        let files = update.into_offer();
        offer.effects = effects(&offers, &record, &files)?;
        offer.pictures = pictures(&offers, &folder, &record, &files, &own_files)?;
    } else {
        offer.obstacle = Some(redact::text(&obstacle(&second)).into_owned());
    }
    offers.save(&folder, &offer)?;
    Ok(offer.obstacle)
}

fn obstacle(second: &TestResult) -> String {
    let start = "there is nothing to review, as the test does not pass with new baselines either";
    let Some(failure) = &second.failure else {
        return start.to_owned();
    };
    match &failure.step {
        Some(step) => format!("{start}: {}, at {}: {}", failure.cause, step.id, step.words),
        None => format!("{start}: {}", failure.cause),
    }
}

/// The records, the data and the baselines that a run of the test depends on, as they now are.
fn sources(
    offers: &Offers,
    test: &Test,
    record: &Expanded,
    own_files: &BaselineSet,
) -> BTreeMap<PathBuf, BTreeSet<String>> {
    let mut paths: Vec<PathBuf> = own_files.paths().collect();
    paths.extend(test.data.iter().map(|data| data.file.clone()));
    paths.push(record.record().to_owned());
    let mut inclusions = Vec::from_iter(record.inclusions());
    while let Some(inclusion) = inclusions.pop() {
        let part = &inclusion.part;
        let effects = baselines::path_of(part.record());
        let pictures = part.steps().iter().filter_map(picture_name);
        paths.extend(pictures.map(|name| picture_beside(&effects, name)));
        paths.extend([effects, part.record().to_owned()]);
        inclusions.extend(part.inclusions());
    }
    let with_state = |path: &PathBuf| (offers.relative(path), [offer::state(path)].into());
    paths.iter().map(with_state).collect()
}

fn effects(
    offers: &Offers,
    record: &Expanded,
    files: &NewBaselines,
) -> io::Result<Option<OfferedEffects>> {
    let path = files.paths().find(|path| baselines::is_effects(path));
    let Some((path, own)) = path.and_then(|path| Some((path, files.effects(path)?))) else {
        return Ok(None);
    };
    let whole = record.baseline(own).map_err(io::Error::other)?;
    Ok(Some(OfferedEffects {
        path: offers.relative(path),
        text: whole.to_string(),
    }))
}

/// Those that fail their checkpoints. Their images are left in `folder`.
fn pictures(
    offers: &Offers,
    folder: &Path,
    record: &Expanded,
    files: &NewBaselines,
    own_files: &BaselineSet,
) -> io::Result<Vec<OfferedPicture>> {
    let mut pictures = Vec::new();
    for name in BTreeSet::from_iter(record.steps().iter().filter_map(picture_name)) {
        let Some(path) = own_files.picture(name) else {
            continue;
        };
        let Some(actual) = files.bytes(&path) else {
            continue;
        };
        let expected = fs::read(picture_baseline(&path, name)).unwrap_or_default();
        if expected == actual || own_files.is_within_tolerance(&path, &expected, actual) {
            continue;
        }
        let mut picture = OfferedPicture {
            path: offers.relative(&path),
            name: name.to_owned(),
            state: String::new(),
            difference: String::new(),
        };
        let leave = |kind: &str, png: &[u8]| NewFile::replace(&picture.image(folder, kind), png);
        leave("actual", actual)?;
        let new = png::decode(actual).map_err(io::Error::other)?;
        let difference = match png::decode(&expected) {
            Err(_) => format!("a new picture: {new:?}"),
            Ok(old) => {
                leave("expected", &expected)?;
                match old.difference(&new) {
                    None => format!("{old:?} has become {new:?}"),
                    Some(found) => {
                        leave("difference", &png::encode(&found.picture))?;
                        format!(
                            "{} pixels differ, which is {:.2}%",
                            found.pixels, found.percent
                        )
                    }
                }
            }
        };
        picture.difference = difference;
        picture.state = offer::state(&picture.image(folder, "actual"));
        pictures.push(picture);
    }
    Ok(pictures)
}
