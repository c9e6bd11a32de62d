//! Running tests, as a stream of progress.

use std::time::SystemTime;

use dacapo::outside::Sender;
use dacapo_report::RunState;
use mkodt::project::Action;
use mkodt::runner::{Cancellation, Event, Report, TestResult};

use super::detail::report_of;
use super::signals;
use super::workspace::Backend;
use crate::messages::Outcome;
use crate::messages::review::Repair;
use crate::messages::scenarios::{Progress, RunRequest};
use crate::messages::state::State;

impl Backend {
    pub(crate) fn run(&self, request: &RunRequest, stop: &Cancellation, sender: &Sender<Progress>) {
        let running = signals::stop_first(stop);
        let push = |progress| {
            // Nobody is left to see the results.
            if sender.push(progress).is_err() {
                stop.cancel();
            }
        };
        let project = self.project();
        let on_event = |event: &Event| {
            if matches!(event, Event::NotStarted { .. }) {
                self.forget(&request.tests);
            }
            for progress in self.take(&request.action, event) {
                push(progress);
            }
        };
        let ran = self.check_step(request).and_then(|()| {
            let ran = project.run(&request.action, &request.tests, stop, on_event);
            ran.map_err(|error| error.to_string())
        });
        drop(running);
        if let Err(error) = ran {
            push(Progress::NotStarted(error));
        }
        push(Progress::Ended);
    }

    /// With no `tests`, all.
    fn forget(&self, tests: &[String]) {
        let is_other = |test: &String| !tests.is_empty() && !tests.contains(test);
        self.lock().results.retain(|test, _| is_other(test));
    }

    fn check_step(&self, request: &RunRequest) -> Outcome<()> {
        if let Some(step) = &request.step {
            self.find_step(step)?;
        }
        Ok(())
    }

    fn take(&self, action: &Action, event: &Event) -> Vec<Progress> {
        // What happens while a person works the application is no verdict on the test.
        let is_replay = !action.is_for_person();
        match event {
            Event::RunStarted { .. } if is_replay => {
                self.lock().run_started = Some(SystemTime::now());
                vec![Progress::RunStarted]
            }
            Event::TestStarted { id, .. } if is_replay => {
                vec![Progress::Test(id.clone(), State::Running)]
            }
            Event::TestFinished { result, .. } if is_replay => vec![self.finish(result)],
            Event::UpkeepFinished {
                result,
                summary,
                has_repair,
                ..
            } => {
                // What the repair has changed in the record is part of this result.
                self.lock().run_started = Some(SystemTime::now());
                let repair = Repair {
                    test: result.id(),
                    summary: summary.clone(),
                    is_proved: *has_repair,
                };
                vec![self.finish(result), Progress::Repair(repair)]
            }
            Event::NotStarted { reason, .. } => vec![Progress::NotStarted(reason.clone())],
            Event::Warning { id, text, .. } => vec![Progress::Notice(format!("{id}: {text}"))],
            Event::RunFinished { report, .. } if is_replay => self.conclude(report),
            Event::RunFinished { report, .. } => self.conclude_for_person(action, report),
            _ => Vec::new(),
        }
    }

    fn finish(&self, result: &TestResult) -> Progress {
        self.remember(result.id(), Some(result.clone()));
        Progress::Test(result.id(), State::of(result))
    }

    fn state_of(&self, test: &str) -> Option<State> {
        let opened = self.lock();
        opened.results.get(test)?.result.as_ref().map(State::of)
    }

    /// The report's results replace those of the events, as only they have traces.
    fn conclude(&self, report: &Report) -> Vec<Progress> {
        let warnings = report.run.warnings.iter().cloned();
        let mut progress: Vec<Progress> = warnings.map(Progress::Notice).collect();
        for result in &report.tests {
            if result.is_stand_in {
                let causes = result.failure.iter().map(|it| it.cause.clone());
                progress.extend(causes.map(Progress::Notice));
                continue;
            }
            let earlier = self.state_of(&result.id());
            let finished = self.finish(result);
            if earlier != Some(State::of(result)) {
                progress.push(finished);
            }
        }
        progress.push(Progress::RunFinished(summary(report)));
        progress
    }

    fn conclude_for_person(&self, action: &Action, report: &Report) -> Vec<Progress> {
        let mut progress = Vec::new();
        for result in &report.tests {
            let is_pass = State::of(result).is_pass();
            let has_changed = is_pass && !matches!(action, Action::OpenAfter(_));
            if has_changed {
                self.remember(result.id(), None);
                progress.push(Progress::Test(result.id(), State::NotRun));
            }
            if has_changed || State::of(result) != State::Passed {
                progress.push(Progress::Notice(report_of(result)));
            }
        }
        let words = match action {
            _ if !report.has_passed() => "That did not go well: see below.",
            Action::OpenAfter(_) => "The application has ended.",
            _ => "The capture is over. Run the test, or use Undo.",
        };
        progress.push(Progress::RunFinished(words.to_owned()));
        progress
    }
}

fn summary(report: &Report) -> String {
    let count = |has_state: fn(State) -> bool| {
        let tests = report.tests.iter().filter(|it| !it.is_stand_in);
        tests.filter(|it| has_state(State::of(it))).count()
    };
    let verdict = match report.run.state {
        _ if report.has_passed() => "The run passed",
        RunState::Stopped => "The run was stopped",
        _ => "The run failed",
    };
    let mut text = format!("{verdict}: {} passed", count(State::is_pass));
    for (number, word) in [
        (count(State::is_failure), "failed"),
        (count(|it| it == State::Skipped), "skipped"),
        (count(|it| it == State::NotRun), "not run"),
    ] {
        if number > 0 {
            text += &format!(", {number} {word}");
        }
    }
    text + "."
}
