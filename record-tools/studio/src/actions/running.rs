//! Running, watching, capturing and stopping.

use std::collections::HashSet;

use dacapo::widgets::*;
use mkodt::project::Action;
use mkodt::runner::Cancellation;

use super::loading;
use crate::app::{Run, Studio, Ui, on, on_push};
use crate::messages::review::Repair;
use crate::messages::scenarios::{Progress, RunRequest};
use crate::messages::state::State;

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    let page = &app.scenarios;
    for (button, action) in [
        (page.run, Action::Replay),
        (page.watch, Action::Watch),
        (page.show, Action::Show),
        (page.trace, Action::Trace),
    ] {
        on_push(ui, button, move |app, ui| {
            run_chosen(app, ui, action.clone())
        });
    }
    on_push(ui, app.frame.run, |app, ui| {
        run_chosen(app, ui, Action::Replay)
    });
    on::<_, ItemActivated>(ui, app.tests.tree, |app, ui| {
        if app.tests.only_selected(ui).is_some() {
            run_chosen(app, ui, Action::Replay);
        }
    });
    on_push(ui, page.stop, stop);
    on_push(ui, page.repair, find_repairs);
    on_push(ui, page.capture, ask_what_to_capture);
    on_push(ui, app.detail.open_here, open_here);
    on_push(ui, app.detail.insert, |app, ui| {
        if let Some(step) = app.detail.step_of(ui) {
            start(app, ui, Action::Insert(step.id), vec![step.test]);
        }
    });
}

fn run_chosen(app: &mut Studio, ui: &mut Ui, action: Action) {
    let tests = app.tests.chosen(ui);
    start(app, ui, action, tests);
}

fn find_repairs(app: &mut Studio, ui: &mut Ui) {
    let mut tests = app.tests.chosen(ui);
    tests.retain(|test| app.tests.state(test).is_failure());
    if tests.is_empty() {
        return app.say(ui, "None of these tests has failed.");
    }
    start(app, ui, Action::FindRepairs, tests);
}

/// The step that failed cannot be replayed, so the person gets the window just before a step.
fn open_here(app: &mut Studio, ui: &mut Ui) {
    let Some(step) = app.detail.step_of(ui) else {
        return;
    };
    let before = app.detail.step_before(ui).map(|it| it.id.clone());
    start(app, ui, Action::OpenAfter(before), vec![step.test]);
}

fn ask_what_to_capture(app: &mut Studio, ui: &mut Ui) {
    let dialog = Dialog::modal("Capture").with_caption(DialogButton::Ok, "Capture");
    let dialog = ui.add(app.frame.window, "Capture", dialog);
    let hint = "Name the test, as Framework/Name. If it exists, its record is replaced,\n\
        and Undo brings the old one back. Close the application to finish.";
    ui.add(dialog, "Hint", Label::new(hint));
    let in_framework = || app.tests.first_framework().map(|name| format!("{name}/"));
    let proposal = app
        .tests
        .only_selected(ui)
        .map(str::to_owned)
        .or_else(in_framework);
    let name = ui.add(dialog, "Name", Editor::new(proposal.unwrap_or_default()));
    ui.set_focus(name);
    on::<_, Accepted>(ui, dialog, move |app, ui| {
        let test = ui[name].text().trim().to_owned();
        // A pattern would take whichever test it matches.
        if test.is_empty() || test.contains(['*', '?']) {
            return ui.keep_open(dialog);
        }
        start(app, ui, Action::Capture, vec![test]);
    });
}

pub(super) fn start(app: &mut Studio, ui: &mut Ui, action: Action, tests: Vec<String>) {
    if !app.is_idle() || tests.is_empty() {
        return;
    }
    app.scenarios.clear_notices(ui);
    let mut request = RunRequest {
        action: action.clone(),
        tests: tests.clone(),
        step: None,
    };
    if matches!(action, Action::Insert(_) | Action::OpenAfter(_)) {
        request.step = app.detail.step_of(ui);
    }
    if action.is_for_person() {
        app.say(ui, "Starting the application. Close it to finish.");
    } else {
        app.say(ui, "Running…");
        await_results(app, ui, &tests);
        // As with `mkodt -a`, a framework that cannot be listed is then an error.
        if tests.len() == app.tests.count() && action != Action::ApplyRepairs {
            request.tests.clear();
        }
    }
    let stop = Cancellation::new();
    let backend = app.backend.clone();
    let token = stop.clone();
    let work = move |request, sender| backend.run(&request, &token, &sender);
    let stream = ui.stream(
        app.frame.window,
        "Run",
        request,
        work,
        |app, ui, progress| {
            take(app, ui, progress);
            app.refresh(ui);
        },
    );
    app.run = Some(Run {
        action,
        tests,
        stop,
        stream,
    });
}

/// From here on, no earlier pass or repair is shown for these tests, even if the run cannot start.
fn await_results(app: &mut Studio, ui: &mut Ui, tests: &[String]) {
    for test in tests {
        app.tests.set_state(ui, test, State::Waiting);
    }
    let tests: HashSet<&str> = tests.iter().map(String::as_str).collect();
    app.review.drop_repairs(ui, |test| tests.contains(test));
}

pub(super) fn stop(app: &mut Studio, ui: &mut Ui) {
    if let Some(run) = &app.run {
        let token = run.stop.clone();
        app.call(ui, "Stop", (), move |_, ()| token.cancel(), |_, _, ()| {});
        app.say(ui, "Stopping…");
    }
}

fn take(app: &mut Studio, ui: &mut Ui, progress: Progress) {
    match progress {
        Progress::RunStarted => {
            let tests = app.run.as_ref().map(|run| run.tests.clone());
            app.scenarios.clear_notices(ui);
            app.say(ui, "Running…");
            await_results(app, ui, &tests.unwrap_or_default());
        }
        Progress::Test(test, state) => app.tests.set_state(ui, &test, state),
        Progress::Repair(repair) => take_repair(app, ui, repair),
        Progress::Notice(notice) => app.scenarios.add_notice(ui, &notice),
        Progress::RunFinished(summary) => {
            let is_watching = app
                .run
                .as_ref()
                .is_some_and(|run| run.action == Action::Watch);
            let watching = if is_watching {
                " Watching for changes."
            } else {
                ""
            };
            app.say(ui, &format!("{summary}{watching}"));
            conclude(app, ui);
        }
        Progress::NotStarted(reason) => {
            app.scenarios.add_notice(ui, &reason);
            app.say(ui, "The run could not start.");
            let tests = app.run.as_ref().map(|run| run.tests.clone());
            if app
                .run
                .as_ref()
                .is_some_and(|run| run.action == Action::Watch)
            {
                await_results(app, ui, &tests.unwrap_or_default());
            }
            conclude(app, ui);
        }
        Progress::Ended => {
            if let Some(run) = app.run.take() {
                ui.cancel(run.stream);
                if run.action == Action::Watch {
                    app.say(ui, "No longer watching.");
                }
            }
        }
    }
}

/// What has been applied needs no answer.
fn take_repair(app: &mut Studio, ui: &mut Ui, repair: Repair) {
    if app
        .run
        .as_ref()
        .is_some_and(|run| run.action == Action::ApplyRepairs)
    {
        let notice = format!("{}: {}", repair.test, repair.summary);
        return app.scenarios.add_notice(ui, &notice);
    }
    app.review.add_repair(ui, repair);
    ui[app.frame.tabs].select("Review");
}

fn conclude(app: &mut Studio, ui: &mut Ui) {
    for test in app.tests.ids(State::is_pending) {
        app.tests.set_state(ui, &test, State::NotRun);
    }
    loading::relist(app, ui);
}
