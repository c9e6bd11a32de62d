//! The main window, put together from its pages.

use dacapo::widgets::*;
use dacapo::{Extent, Key, Layout, Shortcut};

use crate::app::{MainWindow, Studio, Ui};
use crate::arguments::Arguments;
use crate::backend::Backend;
use crate::pages::clients::ClientsTree;
use crate::pages::detail::DetailPane;
use crate::pages::log::LogPane;
use crate::pages::review::ReviewPage;
use crate::pages::scenarios::ScenariosPage;
use crate::pages::tests_tree::TestsTree;
use crate::pages::tux::TuxPage;
use crate::{actions, icons};

pub(crate) fn build(ui: &mut Ui, arguments: &Arguments) -> Studio {
    let frame = main_window(ui);
    let page = ui.add(frame.tabs, "Scenarios", Page::new("Scenarios"));
    let scenarios = ScenariosPage::new(ui, page);
    let page = ui.add(frame.tabs, "Review", Page::new("Review"));
    let review = ReviewPage::new(ui, page);
    let page = ui.add(frame.tabs, "Tux", Page::new("Tux clients"));
    let tux = TuxPage::new(ui, page, arguments.port);

    let mut app = Studio {
        backend: Backend::default(),
        tests: TestsTree::new(ui, scenarios.panes[0]),
        detail: DetailPane::new(ui, scenarios.panes[1]),
        clients: ClientsTree::new(ui, tux.panes[0]),
        log: LogPane::new(ui, tux.panes[1]),
        frame,
        scenarios,
        review,
        tux,
        wizard: None,
        run: None,
        is_waiting: false,
        is_quitting: false,
        detail_call: None,
        pictures_call: None,
        server: None,
        server_options: arguments.server.clone(),
    };
    actions::connect(&app, ui);
    actions::start(&mut app, ui, arguments);
    app.refresh(ui);
    app
}

fn main_window(ui: &mut Ui) -> MainWindow {
    let window = Window::new("dacapo studio")
        .with_size(1280, 800)
        .with_minimum_size(940, 560)
        .with_class("org.dacapo.Studio")
        .with_icon(icons::STUDIO)
        .with_padding(0.0);
    let window = ui.add(ui.application(), "Studio", window);
    let bar = ui.add(window, "MenuBar", MenuBar::new());
    let file = ui.add(bar, "File", Menu::new("File"));
    let edit = ui.add(bar, "Edit", Menu::new("Edit"));
    let tests = ui.add(bar, "Tests", Menu::new("Tests"));
    let mut item = |menu, name, caption: &str, shortcut| {
        ui.add(menu, name, MenuItem::new(caption).with_shortcut(shortcut))
    };
    let ctrl = |letter: char| Shortcut::new(letter).ctrl();
    let open = item(file, "Open", "Open a workspace…", ctrl('o'));
    let reload = item(file, "Reload", "Reload", ctrl('r'));
    let quit = item(file, "Quit", "Quit", ctrl('q'));
    let undo = item(edit, "Undo", "Undo the last change to a file…", ctrl('z'));
    let run = item(tests, "Run", "Run", Shortcut::new(Key::F(5)));

    let body = Layout::column().size(Extent::Fill, Extent::Fill);
    let body = ui.layout(window, body.padding(8.0));
    let tabs = ui.add(body, "Pages", Tabs::new());
    ui.set_size(tabs, Extent::Fill, Extent::Fill);
    let status_bar = ui.add(window, "StatusBar", StatusBar::new());
    let message = ui.add(status_bar, "Message", Label::new("").without_wrapping());
    ui.layout(status_bar, Layout::spacer());
    MainWindow {
        window,
        tabs,
        open,
        reload,
        quit,
        undo,
        run,
        message,
        workspace: ui.add(status_bar, "Workspace", Label::new("").without_wrapping()),
    }
}
