//! The example of `docs/step-tests.md`.

use dacapo::steps::{self, Stage};
use dacapo::widgets::{Activated, PushButton, Window};

#[derive(Default)]
struct Counter(u32);

fn main() -> std::process::ExitCode {
    dacapo::run(|ui| {
        let window = ui.add(ui.application(), "Main", Window::new("Counter"));
        let add = ui.add(window, "Add", PushButton::new("Add"));
        ui.on(add, |counter: &mut Counter, _, _: &Activated| {
            counter.0 += 1;
        });
        Counter::default()
    })
}

// A test of one step.
#[steps::test]
fn starts_at_zero(stage: &mut Stage) {
    assert_eq!(stage.state::<Counter>().0, 0);
}

// A test of several, which share this value.
#[derive(Default)]
struct CountsToThree(u32);

#[steps::test(timeout_s = 5)]
impl CountsToThree {
    #[main]
    fn push_until_three(&mut self, stage: &mut Stage) -> bool {
        stage.push("Main/Add");
        self.0 += 1;
        stage.state::<Counter>().0 == 3
    }

    #[main]
    fn it_took_three_pushes(&self) {
        assert_eq!(self.0, 3);
    }

    #[teardown]
    fn reset(stage: &mut Stage) {
        stage.update(|counter: &mut Counter, _| counter.0 = 0);
    }
}
