//! The dialogs that load a module, and set its seed and its parameters.

use dacapo::widgets::*;
use dacapo::{Extent, Layout};

use super::serving;
use crate::app::{Studio, Ui, on, on_push};
use crate::messages::tux::{Presence, Request};

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    on_push(ui, app.tux.load, ask_what_to_load);
    on_push(ui, app.tux.options, ask_for_options);
}

fn ask_what_to_load(app: &mut Studio, ui: &mut Ui) {
    let dialog = Dialog::modal("Load a module").with_caption(DialogButton::Ok, "Load");
    let dialog = ui.add(app.frame.window, "Load", dialog);
    let hint = "A module on the clients' own disks, as in a line of a suite:";
    ui.add(dialog, "Hint", Label::new(hint));
    let line = Editor::new("").with_placeholder("mine -x 10-20 -r 7 -c \"text\"");
    let line = ui.add(dialog, "Line", line);
    ui.set_focus(line);
    on::<_, Accepted>(ui, dialog, move |app, ui| {
        let line = ui[line].text().to_owned();
        serving::order(app, ui, Presence::Ready, |_| {
            Some(Request::Load(line.clone()))
        });
    });
}

fn ask_for_options(app: &mut Studio, ui: &mut Ui) {
    let Some((client, module)) = app.clients.selected_module(ui) else {
        return;
    };
    let client = client.name.clone();
    let module = module.clone();
    let dialog = Dialog::modal(format!("{} on {client}", module.name));
    let dialog = ui.add(app.frame.window, "Options", dialog);
    let grid = ui.layout(dialog, Layout::grid(2));
    ui.add(grid, "SeedLabel", Label::new("Seed (-r)"));
    let seed = Editor::new(module.seed.map(|it| it.to_string()).unwrap_or_default());
    let seed = ui.add(
        grid,
        "Seed",
        seed.with_placeholder("A new one for each run"),
    );
    ui.add(grid, "ParametersLabel", Label::new("Parameters (-c)"));
    let parameters = ui.add(grid, "Parameters", Editor::new(&module.parameters));
    ui.set_size(parameters, Extent::Fixed(320.0), Extent::Natural);
    let problem = ui.add(dialog, "Problem", Label::new(""));
    ui.set_focus(seed);

    on::<_, Accepted>(ui, dialog, move |app, ui| {
        let typed = Some(ui[seed].text().trim()).filter(|text| !text.is_empty());
        let Ok(seed) = typed.map(str::parse::<u32>).transpose() else {
            let text = format!("A seed is a whole number from 0 to {}.", u32::MAX);
            ui[problem].set_spans([TextSpan::new(text).with_tone(TextTone::Danger)]);
            return ui.keep_open(dialog);
        };
        app.clients.set_seed(ui, &client, &module.name, seed);
        let parameters = ui[parameters].text().to_owned();
        if parameters != module.parameters {
            let module = module.name.clone();
            let request = Request::SetParameters { module, parameters };
            serving::send(app, ui, vec![(client.clone(), request)]);
        }
    });
}
