//! Asking the backend for what the pages show.

use std::path::PathBuf;

use dacapo::widgets::*;

use crate::app::{Studio, Ui, on, on_push};
use crate::backend::Backend;
use crate::messages::Outcome;
use crate::messages::review::Pending;
use crate::messages::scenarios::{Detail, Listing, Pictures};

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    on_push(ui, app.frame.reload, reload);
    on::<_, Edited>(ui, app.tests.words, filter);
    on::<_, Chosen>(ui, app.tests.state_filter, filter);
    on::<_, SelectionChanged>(ui, app.tests.tree, detail);
    on::<_, SelectionChanged>(ui, app.detail.steps, pictures);
    on::<_, Chosen>(ui, app.detail.moment, |app, ui| app.detail.show_moment(ui));
}

/// `then` comes once the backend knows the folder.
pub(super) fn open(
    app: &mut Studio,
    ui: &mut Ui,
    folder: Option<PathBuf>,
    then: fn(&mut Studio, &mut Ui),
) {
    // Until the answer, the tree is not that of the backend's workspace.
    app.is_waiting = true;
    app.tests.set_tests(ui, Vec::new());
    app.review.drop_repairs(ui, |_| true);
    app.scenarios.clear_notices(ui);
    app.call(
        ui,
        "Open",
        folder,
        Backend::open,
        move |app, ui, listing| {
            app.is_waiting = false;
            show_listing(app, ui, listing);
            then(app, ui);
        },
    );
}

/// Takes the last results from the workspace's history again.
pub(super) fn reload(app: &mut Studio, ui: &mut Ui) {
    app.is_waiting = true;
    app.scenarios.clear_notices(ui);
    app.call(
        ui,
        "Reload",
        (),
        |backend, ()| backend.reload(),
        |app, ui, listing| {
            app.is_waiting = false;
            show_listing(app, ui, listing);
        },
    );
}

/// For tests that have come or gone. The others keep their states.
pub(super) fn relist(app: &Studio, ui: &mut Ui) {
    let handler = |app: &mut Studio, ui: &mut Ui, mut listing: Outcome<Listing>| {
        for (id, state) in listing.iter_mut().flat_map(|it| &mut it.tests) {
            if app.tests.contains(id) {
                *state = app.tests.state(id);
            }
        }
        show_listing(app, ui, listing);
    };
    app.call(ui, "List", (), |backend, ()| backend.list(), handler);
}

fn show_listing(app: &mut Studio, ui: &mut Ui, listing: Outcome<Listing>) {
    match listing {
        Ok(listing) => {
            ui[app.frame.workspace].set_text(listing.folder.display().to_string());
            app.tests.set_tests(ui, listing.tests);
            for warning in &listing.warnings {
                app.scenarios.add_notice(ui, warning);
            }
            pending(app, ui);
        }
        Err(error) => {
            ui[app.frame.workspace].set_text("No workspace");
            app.tests.set_tests(ui, Vec::new());
            app.review.set_pending(ui, Pending::default());
            app.scenarios.add_notice(ui, &error);
        }
    }
    detail(app, ui);
}

fn filter(app: &mut Studio, ui: &mut Ui) {
    app.tests.show(ui);
    if app.tests.only_selected(ui) != app.detail.test() {
        detail(app, ui);
    }
}

/// That of the selected test.
pub(super) fn detail(app: &mut Studio, ui: &mut Ui) {
    cancel_earlier_calls(app, ui);
    let test = app.tests.only_selected(ui).map(str::to_owned);
    // No button must act on the steps of another test meanwhile.
    if test.as_deref() != app.detail.test() {
        app.detail.show(ui, test.as_deref(), Detail::default());
    }
    let Some(test) = test else {
        return;
    };
    let has_failed = app.tests.state(&test).is_failure();
    let work =
        |backend: &Backend, (test, has_failed): (String, bool)| backend.detail(&test, has_failed);
    let call = app.call(
        ui,
        "Detail",
        (test.clone(), has_failed),
        work,
        move |app, ui, detail| {
            let detail = detail.unwrap_or_else(|cause| Detail {
                cause,
                ..Detail::default()
            });
            app.detail.show(ui, Some(&test), detail);
            pictures(app, ui);
        },
    );
    app.detail_call = Some(call);
}

/// Those of the selected step.
fn pictures(app: &mut Studio, ui: &mut Ui) {
    if let Some(call) = app.pictures_call.take() {
        ui.cancel(call);
    }
    app.detail.show_step(ui, Pictures::default());
    let is_traced = app
        .detail
        .step(ui)
        .is_some_and(|step| step.effects.is_some());
    if is_traced && let Some(step) = app.detail.step_of(ui) {
        let work = |backend: &Backend, step| backend.pictures(&step);
        let call = app.call(ui, "Pictures", step, work, |app, ui, pictures| {
            app.detail.show_step(ui, pictures);
        });
        app.pictures_call = Some(call);
    }
}

fn cancel_earlier_calls(app: &mut Studio, ui: &mut Ui) {
    for call in [app.detail_call.take(), app.pictures_call.take()]
        .into_iter()
        .flatten()
    {
        ui.cancel(call);
    }
}

/// The changes that wait for review.
pub(super) fn pending(app: &Studio, ui: &mut Ui) {
    pending_then(app, ui, |_| {});
}

pub(super) fn pending_then(app: &Studio, ui: &mut Ui, then: fn(&mut Studio)) {
    app.call(
        ui,
        "Pending",
        (),
        |backend, ()| backend.pending(),
        move |app, ui, pending| {
            then(app);
            let pending = pending.unwrap_or_else(|error| Pending {
                changes: Vec::new(),
                warnings: vec![error],
            });
            app.review.set_pending(ui, pending);
        },
    );
}
