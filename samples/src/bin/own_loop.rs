//! An application that runs its step tests from its own loop, with its own results and reporter.
//!
//! Its arguments are the suites to run. `TICKS` ends the run after so many.

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fmt, thread};

use dacapo::steps::{self, Case, Outcome, Stage, TestHarness};

struct Length {
    measured: f64,
    wanted: f64,
}

impl fmt::Display for Length {
    fn fmt(&self, output: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(output, "{} mm, for {} mm", self.measured, self.wanted)
    }
}

impl Outcome for Length {
    fn is_failure(&self) -> bool {
        (self.measured - self.wanted).abs() > 0.1
    }
}

fn measure(stage: &mut Stage, wanted: f64) {
    let measured = *stage.state::<f64>();
    stage.set_result(Length { measured, wanted });
}

struct Sound;
struct Faulty;
struct Blocked;

#[steps::test(suite = Sound)]
fn fits(stage: &mut Stage) {
    measure(stage, 12.0);
}

#[derive(Default)]
struct IsTooLong;

#[steps::test(suite = Faulty)]
impl IsTooLong {
    #[main]
    fn a_later_result_takes_no_failure_back(stage: &mut Stage) {
        measure(stage, 10.0);
        measure(stage, 12.0);
    }

    #[teardown]
    fn tidy() {
        println!("tidied");
    }
}

#[derive(Default)]
struct Hangs;

#[steps::test(suite = Blocked, timeout_ms = 10)]
impl Hangs {
    #[main]
    fn sleep() {
        thread::sleep(Duration::from_secs(600));
    }

    #[teardown]
    fn tidy() {
        println!("tidied");
    }
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut harness = TestHarness::new(|_| 12.05)?;
    for suite in harness.suites() {
        println!("{}: {}", suite.name, suite.tests.join(" "));
        harness.set_enabled(&suite.name, false)?;
    }
    for suite in env::args().skip(1) {
        harness.set_enabled(&suite, true)?;
    }
    harness.set_reporter(|case: &Case| println!("[{:?}] {}", case.status, case.text));

    let mut ticks_left = env::var("TICKS").map_or(Ok(u64::MAX), |it| it.parse())?;
    let mut run = harness.begin()?;
    run.add_result("HasTicks", ticks_left > 0);
    while !run.is_finished() && ticks_left > 0 {
        run.tick();
        ticks_left -= 1;
    }
    let report = run.end()?;
    for case in &report.cases {
        println!("{} is {:?}", case.name, case.status);
    }
    Ok(report.exit_code.into())
}
