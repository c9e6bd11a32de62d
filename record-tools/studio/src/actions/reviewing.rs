//! Accepting, rejecting and undoing.

use dacapo::widgets::*;
use mkodt::project::Action;

use super::{loading, running, serving};
use crate::app::{Studio, Ui, on, on_push};
use crate::backend::Backend;
use crate::messages::review::Decision;
use crate::messages::state::State;
use crate::pages::review::Question;

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    let page = &app.review;
    on::<_, SelectionChanged>(ui, page.list, |app, ui| app.review.show_selected(ui));
    on_push(ui, page.accept, accept);
    on_push(ui, page.reject, reject);
    on_push(ui, page.apply_all, |app, ui| {
        apply(app, ui, app.review.repairable())
    });
    on_push(ui, page.undo, ask_to_undo);
    on_push(ui, app.frame.undo, ask_to_undo);
}

fn accept(app: &mut Studio, ui: &mut Ui) {
    match app.review.selected(ui) {
        Some(Question::Change(change)) => decide(app, ui, Decision::Accept(change.id.clone())),
        Some(Question::Repair(repair)) => apply(app, ui, vec![repair.test.clone()]),
        None => {}
    }
}

fn reject(app: &mut Studio, ui: &mut Ui) {
    match app.review.selected(ui) {
        Some(Question::Change(change)) => decide(app, ui, Decision::Reject(change.id.clone())),
        Some(Question::Repair(repair)) => {
            let rejected = repair.test.clone();
            app.review.drop_repairs(ui, |test| test == rejected);
        }
        None => {}
    }
}

/// The repairs are found and proved once more, and that page shows what was done.
fn apply(app: &mut Studio, ui: &mut Ui, tests: Vec<String>) {
    ui[app.frame.tabs].select("Scenarios");
    running::start(app, ui, Action::ApplyRepairs, tests);
}

fn decide(app: &mut Studio, ui: &mut Ui, decision: Decision) {
    app.is_waiting = true;
    let work = |backend: &Backend, decision| backend.decide(&decision);
    app.call(ui, "Decide", decision, work, |app, ui, decided| {
        match decided {
            Ok(done) => app.say(ui, &done),
            Err(error) => app.complain(ui, &error),
        }
        // No second click must fall on the list as it was.
        loading::pending_then(app, ui, |app| app.is_waiting = false);
    });
}

/// The last change may be a command's, or another window's, and nothing redoes it.
fn ask_to_undo(app: &mut Studio, ui: &mut Ui) {
    let text = "Take back the last change to this workspace's records, baselines or user tests, \
        whichever program made it?";
    let question = MessageBox::new(Severity::Question, text);
    ui.ask(app.frame.window, "Undo", question, |app, ui, answer| {
        if answer == Answer::Yes && app.is_idle() {
            undo(app, ui);
            app.refresh(ui);
        }
    });
}

fn undo(app: &mut Studio, ui: &mut Ui) {
    app.is_waiting = true;
    app.call(
        ui,
        "Undo",
        (),
        |backend, ()| backend.undo(),
        |app, ui, undone| {
            app.is_waiting = false;
            let undone = match undone {
                Ok(undone) => undone,
                Err(error) => return app.complain(ui, &error),
            };
            app.say(ui, &undone.words);
            app.scenarios.clear_notices(ui);
            app.scenarios.add_notice(ui, &undone.words);
            for test in &undone.tests {
                app.tests.set_state(ui, test, State::NotRun);
            }
            app.review.drop_repairs(ui, |_| true);
            loading::relist(app, ui);
            if undone.has_user_tests {
                serving::send_user_tests_to_all(app, ui);
            }
        },
    );
}
