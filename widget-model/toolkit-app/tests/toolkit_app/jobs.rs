//! Jobs that panic, or do not end.

use std::sync::mpsc;
use std::sync::{Arc, Mutex};
use std::thread;

use dacapo::widgets::{Activated, PushButton, Window};
use dacapo::{Progress, Ui};
use dacapo_format::Interaction;
use dacapo_protocol::{Outcome, Route, codes};
use dacapo_testing::steps::step;

use crate::in_process::Bench;

/// Pushes the button that starts the job, takes the steps `then`, and quits.
fn replay(work: impl Fn(&Progress) + Clone + Send + 'static, then: &[Interaction]) -> Outcome {
    let bench = Bench::new(move |ui: &mut Ui<()>| {
        let window = ui.add(ui.application(), "W", Window::new("W"));
        let [start, cancel, quit] =
            ["Start", "Cancel", "Quit"].map(|name| ui.add(window, name, PushButton::new(name)));
        let work = work.clone();
        ui.on(start, move |_, ui, _: &Activated| {
            ui.spawn(start, "Job", work.clone(), |_, _, ()| {});
        });
        ui.on(cancel, move |_, ui, _: &Activated| ui.destroy(start));
        ui.on(quit, |_, ui, _: &Activated| ui.quit());
    });
    let steps = [&[push("Start")], then, &[push("Quit")]].concat();
    bench.with_record(&steps).replay(Route::Direct).0
}

fn push(name: &str) -> Interaction {
    step(&format!("W/{name}"), "pushBActivate", &[])
}

/// As `panic!`, without the message and backtrace, whose printing may be slow.
fn crash(_: &Progress) {
    std::panic::resume_unwind(Box::new("no disk"));
}

#[test]
fn a_panic_fails_the_step_that_waits_for_the_job() {
    let failure = replay(crash, &[step("W/Start/Job", "JobDone", &[])]).failure;
    let failure = failure.unwrap();
    assert_eq!(failure.code, codes::PANIC);
    assert_eq!(failure.step.as_ref().unwrap().id, "CR2");
}

#[test]
fn a_panic_in_a_job_that_no_step_waits_for_fails_the_replay() {
    for then in [vec![], vec![push("Cancel")]] {
        let failure = replay(crash, &then).failure.unwrap();
        assert_eq!(failure.code, codes::PANIC);
        assert!(failure.found.starts_with("no disk"), "{failure}");
        assert!(failure.notes[0].contains("W/Start/Job/"), "{failure}");
    }
}

#[test]
fn a_job_that_outlasts_the_application_is_cancelled() {
    let (sender, stopped) = mpsc::channel();
    let until_cancelled = move |progress: &Progress| {
        while !progress.is_cancelled() {
            thread::yield_now();
        }
        sender.send(()).unwrap();
    };
    assert_eq!(replay(until_cancelled, &[]).failure, None);
    assert_eq!(stopped.recv(), Ok(()));
}

#[test]
fn a_job_that_does_not_stop_gives_a_warning() {
    let gate = Arc::new(Mutex::new(()));
    let _shut = gate.lock().unwrap();
    let shared = Arc::clone(&gate);
    let outcome = replay(move |_| drop(shared.lock()), &[]);
    assert_eq!(outcome.failure, None);
    assert!(outcome.warnings[0].contains("W/Start/Job/ was still running"));
}
