//! A repair of a part is proved by one test, and may break another that has passed already.

use std::collections::BTreeSet;
use std::path::PathBuf;

use dacapo_report::{TestResult, Verdict};
use dacapo_store::parts::{Library, Users};

use crate::run::attempt;
use crate::run::context::Context;
use crate::run::event::Event;
use crate::run::rows::Runs;
use crate::suite::workspace::Test;

/// Replays each test that has passed and that shares one of the `changed` records with others. Its
/// result is replaced if it no longer passes. `results` are in the tests' order.
pub(crate) fn users_of_parts(
    context: &Context<'_>,
    changed: &[PathBuf],
    tests: &[Test],
    results: &mut [TestResult],
) {
    let shared = sharing(changed);
    let is_in_doubt = |index: &usize| {
        let has_passed = matches!(results[*index].verdict, Verdict::Passed | Verdict::Flaky);
        has_passed && shared.contains(&dacapo_store::record_in(&tests[*index].record_folder()))
    };
    let doubtful: Vec<usize> = (0..tests.len()).filter(is_in_doubt).collect();
    let replayed = context.in_parallel(&doubtful, |index| {
        let run = |test: &Test| attempt::as_scheduled(context, test);
        Runs::of(context.config, &tests[*index], run).result(context.config)
    });
    for (index, mut result) in doubtful.into_iter().zip(replayed) {
        if result.verdict == Verdict::Failed {
            let cause = result.failure.as_ref().map_or("", |it| &it.cause);
            let summary = format!(
                "it fails now that a part has been mended for another test: {cause}\n  \
                 `mkodt --undo` takes the repairs back"
            );
            result.remarks.push(summary.clone());
            results[index] = result.clone();
            context.emit(Event::UpkeepFinished {
                result,
                summary,
                has_repair: false,
            });
        }
    }
}

/// Those of these records that are parts, and all that include them.
fn sharing(changed: &[PathBuf]) -> BTreeSet<PathBuf> {
    let folders: BTreeSet<_> = changed
        .iter()
        .filter_map(|it| it.ancestors().nth(2))
        .collect();
    let mut records = BTreeSet::new();
    for folder in folders {
        let users = Users::in_folder(folder);
        let library = Library::new(folder);
        for part in users.parts() {
            if changed.contains(&library.record_of(part)) {
                let names = users.of(part).into_iter().chain([part]);
                records.extend(names.map(|name| library.record_of(name)));
            }
        }
    }
    records
}
