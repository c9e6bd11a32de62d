//! Starting the Tux server, giving its clients orders, and showing what they say.

use dacapo::widgets::*;

use crate::app::{RunningServer, Studio, Ui, on, on_push};
use crate::backend::TuxControl;
use crate::messages::state::State;
use crate::messages::tux::{ClientNews, Presence, Request, ServerNews};
use crate::pages::clients::ShownClient;

pub(super) fn connect(app: &Studio, ui: &mut Ui) {
    ui.mark_uncompared("Serve", "address");
    let page = &app.tux;
    on_push(ui, page.switch, |app, ui| match app.server {
        Some(_) => stop(app, ui),
        None => start(app, ui),
    });
    on_push(ui, page.run, run);
    on_push(ui, page.stop, |app, ui| {
        order(app, ui, Presence::Busy, |_| Some(Request::Stop))
    });
    on_push(ui, page.resend, |app, ui| {
        order(app, ui, Presence::Ready, |_| Some(Request::SendUserTests))
    });
    on_push(ui, page.dismiss, |app, ui| {
        order(app, ui, Presence::Ready, |_| Some(Request::Dismiss))
    });
    on_push(ui, page.unload, unload);
    on_push(ui, page.tick, |app, ui| app.clients.toggle(ui));
    on::<_, ItemActivated>(ui, app.clients.tree, |app, ui| app.clients.toggle(ui));
    on::<_, SelectionChanged>(ui, app.clients.tree, show_chosen_log);
    on::<_, Chosen>(ui, app.log.verbosity, |app, ui| app.log.show(ui));
}

pub(super) fn start(app: &mut Studio, ui: &mut Ui) {
    // `--serve` gets here only once the workspace is open, and the person may have been quicker.
    if app.server.is_some() || app.is_quitting {
        return;
    }
    let Ok(port) = ui[app.tux.port].text().trim().parse::<u16>() else {
        return app.complain(
            ui,
            "A port is a number from 0 to 65535, where 0 is any that is free.",
        );
    };
    app.clients.clear(ui);
    app.log.clear(ui);
    app.tux.show_tally(ui, &[]);
    let (control, instructions) = TuxControl::new();
    let backend = app.backend.clone();
    let options = app.server_options.clone();
    let work = move |port, sender| backend.serve(&options, port, &instructions, &sender);
    let stream = ui.stream(app.frame.window, "Serve", port, work, |app, ui, news| {
        take(app, ui, news);
        app.refresh(ui);
    });
    app.server = Some(RunningServer { control, stream });
}

pub(super) fn stop(app: &mut Studio, ui: &mut Ui) {
    if let Some(server) = &app.server {
        let control = server.control.clone();
        app.call(ui, "Close", (), move |_, ()| control.close(), |_, _, ()| {});
    }
}

/// Each request has its client's name.
pub(super) fn send(app: &Studio, ui: &mut Ui, requests: Vec<(String, Request)>) {
    if let Some(server) = &app.server
        && !requests.is_empty()
    {
        let control = server.control.clone();
        let work = move |_: &_, requests| control.send(requests);
        app.call(ui, "Order", requests, work, |_, _, ()| {});
    }
}

/// For each of the chosen clients that has this `presence`.
pub(super) fn order(
    app: &Studio,
    ui: &mut Ui,
    presence: Presence,
    request: impl Fn(&ShownClient) -> Option<Request>,
) {
    let clients = app.clients.chosen(ui).filter(|it| it.presence == presence);
    let requests = clients.filter_map(|it| Some((it.name.clone(), request(it)?)));
    let requests = requests.collect();
    send(app, ui, requests);
}

/// A client that is busy takes them when it is done.
pub(super) fn send_user_tests_to_all(app: &Studio, ui: &mut Ui) {
    let clients = app.clients.all().iter().filter(|it| it.is_connected());
    let requests = clients.map(|it| (it.name.clone(), Request::SendUserTests));
    send(app, ui, requests.collect());
}

fn run(app: &mut Studio, ui: &mut Ui) {
    let has_cases = |it: &ShownClient| it.presence == Presence::Ready && !it.choices().is_empty();
    if !app.clients.chosen(ui).any(has_cases) {
        return app.say(ui, "No case is ticked.");
    }
    app.say(ui, "");
    let request = |it: &ShownClient| has_cases(it).then(|| Request::Run(it.choices()));
    order(app, ui, Presence::Ready, request);
}

fn unload(app: &mut Studio, ui: &mut Ui) {
    if let Some((client, module)) = app.clients.selected_module(ui) {
        let request = Request::Unload(module.name.clone());
        send(app, ui, vec![(client.name.clone(), request)]);
    }
}

fn show_chosen_log(app: &mut Studio, ui: &mut Ui) {
    let first = app.clients.chosen(ui).next().map(|it| it.name.clone());
    app.log.show_client(ui, &first.unwrap_or_default());
}

fn take(app: &mut Studio, ui: &mut Ui, news: ServerNews) {
    match news {
        ServerNews::Listening { address } => app.tux.show_address(ui, Some(&address)),
        ServerNews::Ended(error) => {
            if let Some(server) = app.server.take() {
                ui.cancel(server.stream);
            }
            app.tux.show_address(ui, None);
            if let Some(error) = error {
                app.complain(ui, &error);
            }
        }
        ServerNews::Notice(notice) => app.say(ui, &notice),
        ServerNews::Client(name, news) => take_of_client(app, ui, &name, news),
    }
}

fn take_of_client(app: &mut Studio, ui: &mut Ui, name: &str, news: ClientNews) {
    let position = app.clients.position(ui, name);
    match news {
        ClientNews::Joined { processor } => {
            app.clients
                .change(ui, position, |it| it.processor = processor);
            show_chosen_log(app, ui);
        }
        ClientNews::Modules(modules) => app.clients.set_modules(ui, position, modules),
        ClientNews::Presence(presence) => {
            app.clients
                .change(ui, position, |it| it.presence = presence);
            if presence != Presence::Busy {
                app.clients.end_run(ui, position);
            }
            app.tux.show_tally(ui, app.clients.all());
        }
        ClientNews::RunStarted(cases) => {
            for case in cases {
                app.clients.set_state(ui, position, case, State::Waiting);
            }
        }
        ClientNews::Case {
            module,
            title,
            state,
        } => {
            app.log
                .add_case(ui, name, &format!("{module}: {title}"), state);
            app.clients.set_state(ui, position, (module, title), state);
        }
        ClientNews::Outdated(cases) => app.clients.forget_states(ui, position, &cases),
        ClientNews::Tally(counts) => {
            app.clients.change(ui, position, |it| it.counts = counts);
            app.tux.show_tally(ui, app.clients.all());
        }
        ClientNews::Log(line) => app.log.add_line(ui, name, &line),
        ClientNews::Notice(notice) => {
            app.log.add_notice(ui, name, &notice);
            app.say(ui, &format!("{name}: {notice}"));
        }
    }
}
