//! `-C --insert` and `-C --replace`: new steps for the middle of a record.
//!
//! A [`cut`] says where they go. The application replays up to there and captures only the
//! [`new_input`], which is joined to the old steps in memory. A [`fitting`] replays the whole, and
//! only if the old ending still fits, and an [`explanation`] covers all that differs, does any file
//! change. Until then the new input lies beside the test's outputs, where `--resume` finds it.

mod cut;
mod explanation;
mod fitting;
mod new_input;

use std::path::{Path, PathBuf};

use dacapo_process::shell::quoted;
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::parts::Users;

use self::cut::{Cut, CutError};
use self::explanation::Explanation;
use self::fitting::{Fit, Fitting, Misfit};
use self::new_input::NewInput;
use super::error::UpkeepError;
use super::sandbox::Sandbox;
use super::whole::{Scope, Whole};
use crate::run::config::{Place, SpliceOptions};
use crate::run::context::Context;
use crate::run::event::Event;
use crate::run::rows::Runs;
use crate::run::{attempt, rerun, verdict};
use crate::suite::workspace::Test;

/// Changes the test's record. The results are its own, and then those of the other tests that
/// include what has changed.
pub(crate) fn splice(
    context: &Context<'_>,
    options: &SpliceOptions,
    test: &Test,
) -> Vec<TestResult> {
    context.emit(Event::TestStarted { id: test.id() });
    let splicing = Splicing {
        context,
        options,
        test,
    };
    let (result, spliced) = splicing.own_result();
    let finish = |result: TestResult| {
        let finished = result.clone();
        context.emit(Event::TestFinished { result: finished });
        result
    };
    let mut results = vec![finish(result)];
    if let Some(spliced) = spliced {
        // One after another, since one of them may be a part of the next.
        for user in users_of(&spliced.records, test) {
            results.push(finish(follow(context, &user, &spliced)));
        }
    }
    results
}

/// A change that has been stored.
struct Spliced {
    /// Those whose files have changed.
    records: Vec<PathBuf>,
    cut: Cut,
    /// That of the first new step's ID.
    first_number: u64,
    explanation: Explanation,
    remarks: Vec<String>,
}

struct Splicing<'a> {
    context: &'a Context<'a>,
    options: &'a SpliceOptions,
    test: &'a Test,
}

impl Splicing<'_> {
    fn own_result(&self) -> (TestResult, Option<Spliced>) {
        let mut result = attempt::blank_result(self.context.config, self.test);
        let (rows, whole, cut) = match self.plan() {
            Ok(plan) => plan,
            Err(failure) => {
                verdict::fail(&mut result, failure);
                return (result, None);
            }
        };
        let folder = match &self.options.resume {
            Some(folder) => folder.clone(),
            None => new_input::free_folder(self.context, self.test),
        };
        if self.options.resume.is_none() {
            result = new_input::capture(self.context, self.test, cut.request(&whole, &folder));
            if result.verdict != Verdict::Passed {
                return (result, None);
            }
        }

        match self.join_and_store(&rows[0], &whole, &cut, &folder) {
            Ok(spliced) => {
                if self.options.resume.is_none() {
                    new_input::discard(&folder);
                }
                let accepted = follow_in(self.context, &rows[1..], &spliced);
                let mut replayed = replay(self.context, self.test);
                replayed.warnings.splice(..0, result.warnings);
                replayed.remarks.extend(spliced.remarks.iter().cloned());
                replayed.remarks.extend(accepted);
                (replayed, Some(spliced))
            }
            Err(misfit) => {
                result.remarks.clear();
                verdict::fail(&mut result, self.failure(misfit, &folder));
                (result, None)
            }
        }
    }

    /// The test with each of its rows, what the first of those replays, and where that is cut.
    fn plan(&self) -> Result<(Vec<Test>, Whole, Cut), Failure> {
        let unusable = |error: &dyn std::fmt::Display, advice| {
            Failure::new(codes::RECORD, error, advice).of_kind(FailureKind::Setup)
        };
        let rows = rows_of(self.context, self.test);
        let rows = rows.map_err(|error| unusable(&error, "Mend that, and run it again."))?;
        let whole = Whole::of_test(self.context.config, &rows[0]);
        let whole = whole.map_err(|error| unusable(&error, "To capture it anew, use -C alone."))?;
        let cut = Cut::find(&whole, &self.options.place);
        let advice = "`recordtools -Describe` shows the steps, each with its ID.";
        let cut = cut.map_err(|error: CutError| unusable(&error, advice))?;
        Ok((rows, whole, cut))
    }

    fn join_and_store(
        &self,
        test: &Test,
        whole: &Whole,
        cut: &Cut,
        folder: &Path,
    ) -> Result<Spliced, Misfit> {
        let mut input = NewInput::read(folder)?;
        // A stream that is opened anew starts to bring what the old steps already deliver.
        input.drop_last_items(&cut.streams(whole));
        let joined = cut.join(whole, &input)?;
        let mut fitting = Fitting::new(self.context, test)?;
        let replayed = fitting.replay(&joined.draft)?;
        let explanation = Explanation::new(&whole.draft, &joined, replayed.effects.as_ref());
        let Fit { draft, accepted } = fitting.fit(&joined, replayed, &explanation)?;
        let records = whole.store(
            &draft,
            &[],
            &joined.pictures,
            Scope::WithParts,
            &self.context.operation,
        )?;

        let mut remarks = vec![joined.words];
        remarks.extend(accepted);
        remarks.push("`mkodt --undo` takes it back".to_owned());
        Ok(Spliced {
            records,
            cut: cut.clone(),
            first_number: whole.last_serial() + 1,
            explanation,
            remarks,
        })
    }

    /// Says what has become of the person's work, and how to go on with it.
    fn failure(&self, misfit: Misfit, folder: &Path) -> Failure {
        let place = match &self.options.place {
            Place::After(id) => format!("--insert {}", quoted(id)),
            Place::Instead(range) => format!("--replace {}", quoted(range)),
        };
        let command = rerun::command(self.context.config, self.test, None);
        let resume = quoted(&folder.to_string_lossy());
        let again = format!("{command} -C {place} --resume {resume}");
        let advice = match misfit {
            Misfit::Differs(_) => format!("If that is right, accept it:\n{again} --update"),
            Misfit::Stopped(_) => format!("To try the same input again:\n{again}"),
            Misfit::Fails(_) => format!(
                "Let --replace cover the steps that no longer fit, or mend the application. \
                 To try the same input again:\n{again}"
            ),
        };
        let mut failure = misfit.into_failure("the old ending no longer fits");
        if folder.exists() {
            let kept = folder.display();
            let note = format!("the record is untouched, and the new input is kept in {kept}");
            failure.notes.push(note);
            failure.advice = advice;
        }
        failure
    }
}

/// The test's own run, with each of its rows if it has data.
fn replay(context: &Context<'_>, test: &Test) -> TestResult {
    let runs = Runs::of(context.config, test, |it| {
        attempt::as_scheduled(context, it)
    });
    runs.result(context.config)
}

/// The other tests that include any of these records, or are one of them.
fn users_of(records: &[PathBuf], test: &Test) -> Vec<Test> {
    let users = Users::in_folder(&test.input_folder());
    let folders = records.iter().filter_map(|record| record.parent());
    let changed: Vec<_> = folders.filter_map(|it| it.file_stem()?.to_str()).collect();
    let mut names: Vec<&str> = changed.iter().flat_map(|name| users.of(name)).collect();
    names.extend(&changed);
    names.sort_unstable();
    names.dedup();
    names.retain(|name| *name != test.name);
    let tests = names.into_iter().filter_map(|name| test.neighbour(name));
    tests.collect()
}

/// Lets a test's own baseline and questions follow a part that has changed, and replays it.
fn follow(context: &Context<'_>, test: &Test, spliced: &Spliced) -> TestResult {
    if context.is_cancelled() {
        return attempt::blank_result(context.config, test);
    }
    context.emit(Event::TestStarted { id: test.id() });
    let rows = rows_of(context, test).unwrap_or_default();
    let accepted = follow_in(context, &rows, spliced);
    let mut result = replay(context, test);
    result.remarks.extend(accepted);
    result
}

fn rows_of(context: &Context<'_>, test: &Test) -> Result<Vec<Test>, UpkeepError> {
    Sandbox::new(context, test, None)?.rows()
}

/// Says what each of these rows now expects. Whatever does not fit, a replay says in its own words.
fn follow_in(context: &Context<'_>, rows: &[Test], spliced: &Spliced) -> Vec<String> {
    let follow = |test: &Test| {
        let accepted = follow_change(context, test, spliced).ok()??;
        Some(match test.row() {
            Some(row) => format!("for the row {}, {accepted}", row.name),
            None => accepted,
        })
    };
    rows.iter().filter_map(follow).collect()
}

fn follow_change(
    context: &Context<'_>,
    test: &Test,
    spliced: &Spliced,
) -> Result<Option<String>, Misfit> {
    let whole = Whole::of_test(context.config, test)?;
    let joined = spliced.cut.seen_from(&whole, spliced.first_number);
    let mut fitting = Fitting::new(context, test)?;
    let replayed = fitting.replay(&joined.draft)?;
    let Fit { draft, accepted } = fitting.fit(&joined, replayed, &spliced.explanation)?;
    whole.store(&draft, &[], &[], Scope::Own, &context.operation)?;
    Ok(accepted)
}
