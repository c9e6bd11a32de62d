//! Running many tests at once, each as often as the arguments ask.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use dacapo_format::Reader;
use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict};
use dacapo_store::JOURNAL_FILE;

use crate::arguments::InputWay;
use crate::launch::{Aside, Launcher};
use crate::workspace::Test;
use crate::{tracing, verdict};
use dacapo_process::shell::quoted;

/// So many failures of a run are traced, so that a page of thousands still opens.
const TRACED_FAILURES: usize = 50;
/// And so many with the same cause.
const TRACED_ALIKE: usize = 3;

/// Gives each result to `report` as it comes, and returns them all.
pub(crate) fn run(
    launcher: &Launcher,
    tests: &[Test],
    mut report: impl FnMut(&TestResult),
) -> Vec<TestResult> {
    let arguments = &launcher.arguments;
    let has_failed = AtomicBool::new(false);
    let mut results = in_parallel(
        launcher,
        tests,
        |test| {
            if launcher.cancellation.is_cancelled()
                || arguments.fail_fast && has_failed.load(Relaxed)
            {
                return (
                    TestResult {
                        verdict: Verdict::NotRun,
                        ..blank(launcher, test)
                    },
                    0,
                );
            }
            let (result, reached) = run_test(launcher, test);
            has_failed.fetch_or(result.verdict == Verdict::Failed, Relaxed);
            (result, reached)
        },
        |(result, _)| report(result),
    );
    if (arguments.html || arguments.trace) && !arguments.is_interactive() {
        add_traces(launcher, tests, &mut results);
    }
    results.into_iter().map(|(result, _)| result).collect()
}

/// Works on the items in order, several at once. The results are in the items' order.
pub(crate) fn in_parallel<I: Sync, T: Send>(
    launcher: &Launcher,
    items: &[I],
    work: impl Fn(&I) -> T + Sync,
    mut report: impl FnMut(&T),
) -> Vec<T> {
    let arguments = &launcher.arguments;
    // There is only one real mouse.
    let shares_mouse = arguments.input == InputWay::Os && arguments.headed;
    let jobs = arguments
        .jobs
        .or(thread::available_parallelism().ok())
        .filter(|_| !shares_mouse)
        .map_or(1, NonZeroUsize::get);
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::channel());
    let mut done: Vec<(usize, T)> = thread::scope(|scope| {
        for sender in vec![sender; jobs.min(items.len())] {
            let (next, work) = (&next, &work);
            let places = std::iter::repeat_with(move || next.fetch_add(1, Relaxed));
            scope.spawn(move || {
                places
                    .map_while(|at| Some((at, work(items.get(at)?))))
                    .for_each(|done| drop(sender.send(done)))
            });
        }
        receiver
            .into_iter()
            .inspect(|(_, done)| report(done))
            .collect()
    });
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, done)| done).collect()
}

fn add_traces(launcher: &Launcher, tests: &[Test], results: &mut [(TestResult, u64)]) {
    let failed = results
        .iter()
        .filter(|(result, _)| result.verdict == Verdict::Failed)
        .map(|(result, _)| result.clone());
    let failed = dacapo_report::Report::new(failed.collect(), None, 0.0);
    let causes = failed.causes();
    let by_turns =
        (0..TRACED_ALIKE).flat_map(|turn| causes.iter().filter_map(move |tests| tests.get(turn)));
    let chosen: Vec<String> = by_turns
        .take(TRACED_FAILURES)
        .map(|test| test.id())
        .collect();
    let is_wanted = |at: &usize| {
        results[*at].1 > 0 && (launcher.arguments.trace || chosen.contains(&results[*at].0.id()))
    };
    let wanted: Vec<usize> = (0..results.len()).filter(is_wanted).collect();
    let trace = |at: &usize| {
        (!launcher.cancellation.is_cancelled())
            .then(|| tracing::trace(launcher, &tests[*at], &results[*at].0, results[*at].1))
    };
    for (at, trace) in wanted
        .iter()
        .zip(in_parallel(launcher, &wanted, trace, |_| {}))
    {
        results[*at].0.trace = trace;
        results[*at].0.command = command(launcher, &tests[*at], None);
    }
}

/// With its repeats and retries. Also gives how many interactions its last run started.
pub(crate) fn run_test(launcher: &Launcher, test: &Test) -> (TestResult, u64) {
    let arguments = &launcher.arguments;
    let once = || attempt(launcher, test, None);
    let (mut result, mut reached) = once();
    let (repeats, mut runs) = (arguments.repeat.map_or(1, NonZeroUsize::get), 1);
    while runs < repeats && result.verdict == Verdict::Passed {
        ((result, reached), runs) = (once(), runs + 1);
    }
    if repeats > 1 && result.verdict == Verdict::Failed {
        result
            .remarks
            .push(format!("this was run {runs} of {repeats}"));
    }
    while runs <= arguments.retries && result.verdict == Verdict::Failed {
        let (again, again_reached) = once();
        runs += 1;
        match again.verdict {
            Verdict::Passed => {
                result = TestResult {
                    verdict: Verdict::Flaky,
                    failure: result.failure,
                    output: result.output,
                    ..again
                };
                result.remarks.push(format!("it passed at run {runs}"));
            }
            Verdict::Failed => result = again,
            _ => break,
        }
        reached = again_reached;
    }
    if result.failure.is_some() {
        result.command = command(launcher, test, None);
    }
    (result, reached)
}

pub(crate) fn attempt(
    launcher: &Launcher,
    test: &Test,
    aside: Option<&Aside<'_>>,
) -> (TestResult, u64) {
    let mut result = blank(launcher, test);
    let mut run = match launcher.launch(test, aside) {
        Ok(run) => run,
        Err(error) => {
            let failure = Failure::new(codes::RECORD, error, "");
            return (
                TestResult {
                    verdict: Verdict::Failed,
                    code: failure.code,
                    failure: Some(failure),
                    ..result
                },
                0,
            );
        }
    };
    if let (Some(outcome), Ok(mut all)) = (
        run.replies
            .as_mut()
            .and_then(|replies| replies.outcome.as_mut()),
        launcher.coverage.lock(),
    ) {
        all.merge(std::mem::take(&mut outcome.coverage));
    }
    let reached = run.reached();
    let is_cut_off = run
        .replies
        .as_ref()
        .is_some_and(|replies| replies.outcome.is_none());
    verdict::judge(
        &mut result,
        run,
        &launcher.record(test),
        launcher.arguments.capture,
    );
    if launcher.arguments.capture && is_cut_off {
        let journal = test.record_folder().join(JOURNAL_FILE);
        let kept = Reader::open(&journal)
            .and_then(Reader::verify)
            .ok()
            .filter(|steps| *steps > 0);
        let again = command(launcher, test, Some(&journal));
        result.remarks.extend(
            kept.map(|steps| format!("its journal has {steps} step(s); replay it: {again}")),
        );
    }
    (result, reached)
}

pub(crate) fn blank(launcher: &Launcher, test: &Test) -> TestResult {
    let traces = launcher.beside_output(test, "traces").display().to_string();
    TestResult {
        framework: test.framework.clone(),
        name: test.name.clone(),
        traces,
        ..TestResult::default()
    }
}

/// The command that runs one test again in the same way, from any folder, perhaps with another record.
pub(crate) fn command(launcher: &Launcher, test: &Test, record: Option<&Path>) -> String {
    let arguments = &launcher.arguments;
    let text = |path: &Path| {
        std::path::absolute(path)
            .unwrap_or_default()
            .display()
            .to_string()
    };
    let mut words = vec![
        "mkodt".to_owned(),
        "-d".into(),
        text(&launcher.workspace),
        "-s".into(),
        test.id(),
    ];
    words.extend(
        arguments
            .paths
            .iter()
            .flat_map(std::env::split_paths)
            .flat_map(|folder| ["-p".into(), text(&folder)]),
    );
    words.extend(
        record
            .or(arguments.record.as_deref())
            .iter()
            .flat_map(|record| ["--record".into(), text(record)]),
    );
    let flags = [
        ("-S", arguments.smoke),
        ("--strict", arguments.strict),
        ("--input=view", arguments.input == InputWay::View),
        ("--input=os", arguments.input == InputWay::Os),
    ];
    words.extend(
        flags
            .into_iter()
            .filter(|(_, is_set)| *is_set)
            .map(|(flag, _)| flag.to_owned()),
    );
    words
        .iter()
        .map(|word| quoted(word))
        .collect::<Vec<_>>()
        .join(" ")
}
