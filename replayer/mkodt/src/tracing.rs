//! A second replay of a test, which draws its last steps and leaves the first run's files alone.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use dacapo_protocol::{Request, Trace, TraceRequest, codes};
use dacapo_report::{TestResult, Verdict};

use crate::launch::{Aside, Launcher};
use crate::runner::attempt;
use crate::workspace::Test;

/// A trace shows so many last steps.
const STEPS: u64 = 20;

/// `reached` is how many interactions the first run started.
pub(crate) fn trace(launcher: &Launcher, test: &Test, first: &TestResult, reached: u64) -> Trace {
    let only = |caveat| Trace {
        caveat: Some(caveat),
        ..Trace::default()
    };
    let scratch = match tempfile::tempdir_in(&launcher.temporary) {
        Ok(scratch) => scratch,
        Err(error) => return only(format!("There is no trace: {error}.")),
    };
    let failure = first
        .failure
        .as_ref()
        .filter(|_| first.verdict == Verdict::Failed);
    let has_hung = failure.is_some_and(|failure| failure.code == codes::TIMEOUT);
    let request = TraceRequest {
        file: scratch.path().join(".trace"),
        first: reached.saturating_sub(STEPS) + 1,
        stop_before: has_hung.then_some(reached),
    };
    let aside = Request {
        trace: Some(request.clone()),
        ..launcher.aside()
    };
    let (second, _) = attempt(
        launcher,
        test,
        Some(&Aside {
            request: aside,
            results: scratch.path(),
            input: None,
            stall: None,
        }),
    );
    let mut trace = Trace::read(&request.file, request.first).unwrap_or_default();
    trace.comparison = comparison(&test.outputs(Some(scratch.path())).0);
    let ending = |result: &TestResult| match result
        .failure
        .as_ref()
        .filter(|_| result.verdict == Verdict::Failed)
    {
        Some(failure) => format!(
            "code {}{}",
            failure.code,
            failure
                .step
                .as_ref()
                .map(|step| format!(" at {}", step.id))
                .unwrap_or_default()
        ),
        None => "a pass".to_owned(),
    };
    if ending(&second) != ending(first) {
        trace.caveat = Some(format!(
            "The replay that drew this trace ended differently: with {}, where the first gave {}.",
            ending(&second),
            ending(first)
        ));
    } else if has_hung {
        trace.caveat = Some("The trace stops just before the step that hung.".to_owned());
    }
    trace
}

/// The pictures that a failed checkpoint has left in this folder.
fn comparison(output: &Path) -> Vec<(String, String)> {
    let picture = |kind: &str| {
        let ending = format!(".{kind}.png");
        let file = fs::read_dir(output)
            .ok()?
            .flatten()
            .find(|it| it.file_name().to_string_lossy().ends_with(&ending))?;
        Some((
            kind.to_owned(),
            BASE64_STANDARD.encode(fs::read(file.path()).ok()?),
        ))
    };
    ["expected", "actual", "difference"]
        .into_iter()
        .filter_map(picture)
        .collect()
}
