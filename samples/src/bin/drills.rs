//! `probe`, with step tests that end in every way.
//!
//! Each suite is picked with `DEVICE_RUNNERS_FILTER`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::Duration;

use dacapo::steps::{self, Stage};
use dacapo::widgets::{Answer, DialogButton, Editor, Window};
use dacapo::{Progress, Ui};
use dacapo_samples::probe::Probe;

fn main() -> std::process::ExitCode {
    dacapo::run(|ui| {
        // A fault that is there before any step.
        if std::env::var_os("TWINS").is_some() {
            ui.add(ui.application(), "Twin", Window::new("One"));
            ui.add(ui.application(), "Twin", Window::new("Other"));
        }
        dacapo_samples::probe::build(ui, 0)
    })
}

/// Leaves a line from which a test of the runner can tell what ran, and in which order.
fn trail(word: &str) {
    println!("trail {word}");
}

/// Tests with the same steps, of which those that `$failing` names panic.
///
/// The steps are out of order on purpose: their attributes say when they run.
macro_rules! unwinding {
    ($($name:ident $failing:literal),*) => {$(
        #[derive(Default)]
        struct $name {
            polls: u32,
        }

        #[steps::test(suite = Unwinding)]
        impl $name {
            #[teardown]
            fn down(&self) { self.pass("down") }
            #[teardown]
            fn down2(&self) { self.pass("down2") }
            #[setup]
            fn up(&self) { self.pass("up") }
            #[main]
            fn polled(&mut self) -> bool {
                self.polls += 1;
                self.pass("polled");
                self.polls == 2
            }
            #[main]
            fn last(&self) { self.pass("last") }

            fn pass(&self, step: &str) {
                trail(step);
                let fails = $failing.split(' ').any(|failing| failing == step);
                assert!(!fails, "{step} has failed");
            }
        }
    )*};
}

#[derive(Default)]
struct Unwinding;

#[steps::suite]
impl Unwinding {
    #[setup]
    fn open() {
        trail("open");
    }

    #[teardown]
    fn close() {
        trail("close");
    }
}

unwinding!(Passes "", InSetup "up", InMain "polled", InBoth "last down");

#[derive(Default)]
struct Broken;

#[steps::suite]
impl Broken {
    #[setup]
    fn open() -> Result<(), &'static str> {
        Err("there is no licence")
    }

    #[teardown]
    fn close() {
        trail("close");
    }
}

#[steps::test(suite = Broken)]
fn never_runs() {
    trail("ran");
}

mod timeouts {
    use super::*;

    #[steps::test(timeout_ms = 20)]
    fn polls_for_ever() -> bool {
        false
    }

    #[derive(Default)]
    struct OwnLimit;

    #[steps::test(timeout_ms = 1)]
    impl OwnLimit {
        #[main(timeout_s = 600)]
        fn slow() {
            sleep(Duration::from_millis(20));
        }

        #[teardown(timeout_s = 1, timeout_ms = 5)]
        fn endless() -> bool {
            false
        }
    }
}

mod acting {
    use super::*;

    #[steps::test]
    fn on_nodes(stage: &mut Stage) {
        let echo = |stage: &Stage| stage.property("Probe/Echo", "text");
        stage.type_text("Probe/Text", "é");
        assert_eq!(echo(stage), "é");
        stage.choose("Probe/Names", "Eve");
        assert_eq!(echo(stage), "3");
        stage.choose("Probe/Colour", "Blue");
        stage.push("Probe/Ask");
        stage.answer("Probe/Question", Answer::Yes);
        assert_eq!(echo(stage), "yes");
        stage.push("Probe/Open");
        stage.press("Probe/Options", DialogButton::Ok);
        stage.push("Probe/Alarm");
        stage.advance(Duration::from_secs(59));
        assert_eq!(echo(stage), "yes");
        stage.advance(Duration::from_secs(1));
        assert_eq!(echo(stage), "rang");
        stage.push("Probe/Quit");
    }

    #[steps::test]
    fn after_the_end(stage: &mut Stage) {
        stage.push("Probe/Add");
        assert_eq!(stage.property("Probe/Count", "text"), "1");
    }

    #[steps::test]
    fn skips(stage: &mut Stage) {
        stage.skip("there is no printer");
    }
}

mod refused {
    use super::*;

    #[steps::test]
    fn a_missing_node(stage: &mut Stage) {
        stage.push("Probe/Addd");
    }

    #[steps::test]
    fn a_missing_record(stage: &mut Stage) {
        stage.play("Nothing");
    }

    #[steps::test]
    fn a_disabled_node(stage: &mut Stage) {
        stage.push("Probe/Enabled");
        stage.push("Probe/Add");
    }
}

mod fatal {
    use super::*;

    #[steps::test]
    fn first() {}

    #[steps::test]
    fn aborts() {
        std::process::abort()
    }

    #[steps::test]
    fn hangs(stage: &mut Stage) {
        stage.push("Probe/Hang");
    }

    #[steps::test(timeout_ms = 10)]
    fn blocks(stage: &mut Stage) {
        stage.push("Probe/Hang");
    }
}

/// Each test's last step leaves something wrong, but for those that are `sound`.
mod leftovers {
    use super::*;

    #[steps::test]
    fn a_cancelled_job(stage: &mut Stage) {
        start_job_that_panics_when_cancelled(stage);
    }

    #[steps::test]
    fn a_job_before_a_restart(stage: &mut Stage) {
        start_job_that_panics_when_cancelled(stage);
        stage.restart();
    }

    fn start_job_that_panics_when_cancelled(stage: &mut Stage) {
        let compute = |progress: &Progress| {
            while !progress.is_cancelled() {
                sleep(Duration::from_millis(1));
            }
            panic!("the job has crashed")
        };
        stage.update(|_: &mut Probe, ui| {
            ui.spawn(ui.application(), "Late", compute, |_, _, ()| {});
        });
    }

    #[steps::test]
    fn a_crashed_call(stage: &mut Stage) {
        let work = |()| panic!("the call has crashed");
        stage.update(|_: &mut Probe, ui| {
            ui.call(ui.application(), "Ask", (), work, |_, _, ()| {});
        });
    }

    #[steps::test]
    fn an_endless_call(stage: &mut Stage) {
        let work = |()| sleep(Duration::MAX);
        stage.update(|_: &mut Probe, ui| {
            ui.call(ui.application(), "Wait", (), work, |_, _, ()| {});
        });
    }

    #[steps::test]
    fn a_leaked_session(stage: &mut Stage) {
        stage.push("Probe/Leak");
        stage.push("Probe/Quit");
    }

    #[steps::test]
    fn sound_with_a_session_in_use(stage: &mut Stage) {
        stage.push("Probe/Leak");
    }
}

/// Its tests share an application, and so its jobs.
mod sharing {
    use super::*;

    /// Whether the job that is to outlast its test may return.
    static IS_RELEASED: AtomicBool = AtomicBool::new(false);

    #[derive(Default)]
    struct Culprit;

    #[steps::test]
    impl Culprit {
        #[main]
        fn start(stage: &mut Stage) {
            let compute = |_: &Progress| panic!("the job has crashed");
            stage.update(|_: &mut Probe, ui| {
                ui.spawn(ui.application(), "Doomed", compute, |_, _, ()| {});
            });
        }

        #[main]
        fn wait(stage: &mut Stage) -> bool {
            !stage.exists("Doomed")
        }
    }

    #[steps::test]
    fn starts_a_job(stage: &mut Stage) {
        let compute = |progress: &Progress| {
            while !IS_RELEASED.load(Ordering::SeqCst) {
                sleep(Duration::from_millis(1));
            }
            progress.is_cancelled()
        };
        stage.update(|_: &mut Probe, ui| {
            let commit = |_: &mut Probe, _: &mut Ui<Probe>, was_cancelled: bool| {
                assert!(!was_cancelled);
            };
            ui.spawn(ui.application(), "Long", compute, commit);
        });
    }

    #[steps::test]
    fn waits_for_it(stage: &mut Stage) -> bool {
        IS_RELEASED.store(true, Ordering::SeqCst);
        !stage.exists("Long")
    }
}

mod passwords {
    use super::*;

    fn type_password(stage: &mut Stage, password: &str) {
        stage.update(|_: &mut Probe, ui| {
            let window = ui.add(ui.application(), "Login", Window::new("Login"));
            ui.add(window, "Pin", Editor::password());
        });
        stage.type_text("Login/Pin", password);
    }

    #[steps::test]
    fn in_a_panic(stage: &mut Stage) {
        let password = std::env::var("VAULT").unwrap();
        type_password(stage, &password);
        println!("trying {password}");
        panic!("bad login {password}");
    }

    #[steps::test]
    fn as_admin(stage: &mut Stage) {
        type_password(stage, "admin");
    }
}
