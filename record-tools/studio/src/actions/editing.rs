//! Changing a scenario's steps.

use dacapo::widgets::*;
use dacapo::{Extent, Handle};

use super::loading;
use crate::app::{Studio, Ui, on, on_push};
use crate::backend::Backend;
use crate::messages::scenarios::{DoneEdit, NewText, StepOf};
use crate::messages::state::State;

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    on_push(ui, app.detail.delete, delete_step);
    on_push(ui, app.detail.edit, fetch_text);
}

fn delete_step(app: &mut Studio, ui: &mut Ui) {
    let (Some(row), Some(step)) = (app.detail.step(ui), app.detail.step_of(ui)) else {
        return;
    };
    let Some(part) = &row.part else {
        return delete(app, ui, step);
    };
    let text =
        format!("This step is in the part {part}. Delete it from every test that includes that?");
    let question = MessageBox::new(Severity::Question, text).with_default(Answer::No);
    ui.ask(
        app.frame.window,
        "DeleteFromPart",
        question,
        |app, ui, answer| {
            if answer == Answer::Yes {
                delete(app, ui, step);
                app.refresh(ui);
            }
        },
    );
}

fn delete(app: &mut Studio, ui: &mut Ui, step: StepOf) {
    app.is_waiting = true;
    let work = |backend: &Backend, step| backend.delete_step(&step);
    app.call(ui, "Delete", step, work, move |app, ui, deleted| {
        app.is_waiting = false;
        match deleted {
            Ok(edit) => {
                // Or the second click of a double one would delete the next step.
                ui[app.detail.steps].select(None);
                show_edit(app, ui, &edit);
            }
            Err(error) => {
                app.complain(ui, &error);
                loading::detail(app, ui);
            }
        }
    });
}

fn fetch_text(app: &mut Studio, ui: &mut Ui) {
    let Some(test) = app.detail.test().map(str::to_owned) else {
        return;
    };
    app.is_waiting = true;
    let work = |backend: &Backend, test: String| backend.text(&test);
    app.call(ui, "Text", test.clone(), work, move |app, ui, text| {
        app.is_waiting = false;
        match text {
            Ok(text) => edit_text(app, ui, test, text),
            Err(error) => app.complain(ui, &error),
        }
    });
}

/// The dialog stays until the text is saved, so that a slip in it loses nothing.
fn edit_text(app: &Studio, ui: &mut Ui, test: String, old: String) {
    let dialog = Dialog::modal(format!("Steps of {test}"))
        .with_caption(DialogButton::Ok, "Save")
        .with_size(860, 520);
    let dialog = ui.add(app.frame.window, "EditSteps", dialog);
    let editor = ui.add(dialog, "Text", Editor::multiline(&old));
    ui.set_size(editor, Extent::Fill, Extent::Fill);
    let problem = ui.add(dialog, "Problem", Label::new(""));
    ui.set_focus(editor);

    let unedited = old.clone();
    on::<_, Dismissed>(ui, dialog, move |_, ui| {
        if ui[editor].text() != unedited {
            ui.keep_open(dialog);
            ask_to_discard(ui, dialog);
        }
    });
    on::<_, Accepted>(ui, dialog, move |app, ui| {
        let edit = NewText {
            test: test.clone(),
            old: old.clone(),
            new: ui[editor].text().to_owned(),
        };
        if edit.new == edit.old {
            return;
        }
        ui.keep_open(dialog);
        if app.is_waiting {
            return;
        }
        app.is_waiting = true;
        let work = |backend: &Backend, edit| backend.save_text(&edit);
        app.call(ui, "Save", edit, work, move |app, ui, saved| {
            app.is_waiting = false;
            // The person may have cancelled meanwhile.
            let is_open = ui.exists(dialog);
            match saved {
                Ok(edit) => {
                    if is_open {
                        ui.destroy(dialog);
                    }
                    show_edit(app, ui, &edit);
                }
                Err(error) if is_open => {
                    ui[problem].set_spans([TextSpan::new(error).with_tone(TextTone::Danger)]);
                }
                Err(error) => app.complain(ui, &error),
            }
        });
    });
}

fn ask_to_discard(ui: &mut Ui, dialog: Handle<Dialog>) {
    let question = MessageBox::new(Severity::Question, "Discard your changes?");
    ui.ask(
        dialog,
        "Discard",
        question.with_default(Answer::No),
        move |_, ui, answer| {
            if answer == Answer::Yes {
                ui.destroy(dialog);
            }
        },
    );
}

fn show_edit(app: &mut Studio, ui: &mut Ui, edit: &DoneEdit) {
    app.say(ui, "The record has changed. Run the test, or use Undo.");
    app.scenarios.clear_notices(ui);
    app.scenarios.add_notice(ui, &edit.said);
    for test in &edit.tests {
        app.tests.set_state(ui, test, State::NotRun);
    }
    app.review.drop_repairs(ui, |_| true);
    loading::detail(app, ui);
    loading::pending(app, ui);
}
