//! The menus and the toolbars.

use dacapo::widgets::*;
use dacapo::{Handle, Layout, NodeId, Shortcut, Theme};

use crate::actions::Action::{self, *};
use crate::app::Sketcher;
use crate::captions::tr;
use crate::settings::{Appearance, Level};
use crate::tools::Tool;
use crate::{Ui, files, icons};

const THEMES: [(&str, Theme); 3] = [
    ("Automatic", Theme::Automatic),
    ("Light", Theme::Light),
    ("Dark", Theme::Dark),
];

pub(crate) struct Bars {
    actions: Vec<(Action, NodeId)>,
    tools: Vec<(Tool, Handle<RadioItem>, Handle<RadioButton>)>,
    themes: [Handle<RadioItem>; 3],
    /// Standard, Draw and View.
    toolbars: [Handle<ToolBar>; 3],
    shows_toolbars: Handle<CheckItem>,
    grid: Handle<CheckItem>,
    snap: (Handle<CheckItem>, Handle<CheckButton>),
}

impl Bars {
    pub(crate) fn new(ui: &mut Ui, window: Handle<Window>, appearance: &Appearance) -> Self {
        let bar = ui.add(window, "MenuBar", MenuBar::new());
        let [file, edit, draw, view, help] = ["File", "Edit", "Draw", "View", "Help"]
            .map(|name| ui.add(bar, name, Menu::new(tr(name))));
        let mut toolbars = appearance
            .ordered(vec!["StandardBar", "DrawBar", "ViewBar"])
            .into_iter()
            .map(|name| ui.add(window, name, ToolBar::new()))
            .collect();
        toolbars = appearance.ordered(toolbars);
        let toolbars @ [standard, drawing, viewing] = [toolbars[0], toolbars[1], toolbars[2]];

        let group = ui.add(draw, "Tools", MenuGroup::new());
        let tools = appearance
            .ordered(Tool::ALL.to_vec())
            .into_iter()
            .map(|tool| add_tool(ui, tool, group, drawing))
            .collect();
        let mut actions = Vec::new();
        let mut items = |ui: &mut Ui, menu: Handle<Menu>, groups: &[&[Action]]| {
            for group in groups {
                ui.layout(menu, Layout::separator());
                actions.extend(
                    group
                        .iter()
                        .map(|action| (*action, action.add_item(ui, menu))),
                );
            }
        };
        items(ui, file, &[&[New, Open]]);
        files::add_recent_menu(ui, file);
        items(ui, file, &[&[Save, SaveAs, Export], &[Quit]]);
        items(
            ui,
            edit,
            &[&[Undo, Redo], &[SelectAll, Rename, Delete], &[Options]],
        );
        items(ui, draw, &[&[Measure]]);
        items(ui, view, &[&[ZoomIn, ZoomOut, Fit], &[]]);
        items(ui, help, &[&[About]]);
        for (toolbar, buttons) in [
            (standard, vec![New, Open, Save, Undo, Redo, Delete]),
            (drawing, vec![Measure]),
            (viewing, vec![ZoomIn, ZoomOut, Fit]),
        ] {
            actions.extend(
                appearance
                    .ordered(buttons)
                    .into_iter()
                    .map(|action| (action, action.add_button(ui, toolbar))),
            );
        }

        let grid = ui.add(view, "Grid", CheckItem::new(tr("Show the grid")));
        ui.on(grid, |app, ui, toggled: &Toggled| {
            app.settings.options.shows_grid = toggled.checked;
            app.save_settings(ui);
        });
        let snap = add_snap(ui, view, drawing);
        let shows_toolbars = add_toolbar_switch(ui, view, toolbars);
        Self {
            actions,
            tools,
            themes: add_themes(ui, view),
            toolbars,
            shows_toolbars,
            grid,
            snap,
        }
    }

    pub(crate) fn show_tool(&self, ui: &mut Ui, tool: Tool) {
        for (_, item, button) in self.tools.iter().filter(|(other, ..)| *other == tool) {
            ui.check_radio(*item);
            ui.check_radio(*button);
        }
    }

    pub(crate) fn refresh(&self, app: &Sketcher, ui: &mut Ui) {
        let options = &app.settings.options;
        self.actions
            .iter()
            .for_each(|(action, node)| ui.set_enabled(*node, action.is_enabled(app)));
        ui[self.grid].set_checked(options.shows_grid);
        ui[self.snap.0].set_checked(options.snaps);
        ui[self.snap.1].set_checked(options.snaps);
        let theme = options.theme % THEMES.len();
        ui.check_radio(self.themes[theme]);
        ui.set_theme(THEMES[theme].1);
        for (toolbar, is_offered) in
            self.toolbars
                .into_iter()
                .zip([true, true, app.settings.general.level == Level::P2])
        {
            ui.set_visible(toolbar, is_offered && ui[self.shows_toolbars].is_checked());
        }
    }
}

fn add_tool(
    ui: &mut Ui,
    tool: Tool,
    menu: Handle<MenuGroup>,
    toolbar: Handle<ToolBar>,
) -> (Tool, Handle<RadioItem>, Handle<RadioButton>) {
    let name = format!("{tool:?}");
    let keys = Shortcut::new(name.chars().next().unwrap_or_default());
    let item = ui.add(menu, &name, RadioItem::new(tr(&name)).with_shortcut(keys));
    let button = ui.add(
        toolbar,
        &name,
        RadioButton::new(format!("{} ({keys})", tr(&name))).with_icon(tool.icon()),
    );
    ui.on(item, move |app, ui, _: &Toggled| tool.start(app, ui));
    ui.on(button, move |app, ui, _: &Toggled| tool.start(app, ui));
    (tool, item, button)
}

fn add_snap(
    ui: &mut Ui,
    menu: Handle<Menu>,
    toolbar: Handle<ToolBar>,
) -> (Handle<CheckItem>, Handle<CheckButton>) {
    let item = ui.add(
        menu,
        "Snap",
        CheckItem::new(tr("Snap to the grid")).with_shortcut(Shortcut::new('G')),
    );
    let button = ui.add(
        toolbar,
        "Snap",
        CheckButton::new(tr("Snap to the grid")).with_icon(icons::SNAP),
    );
    let set = |app: &mut Sketcher, ui: &mut Ui, toggled: &Toggled| {
        app.settings.options.snaps = toggled.checked;
        app.save_settings(ui);
    };
    ui.on(item, set);
    ui.on(button, set);
    (item, button)
}

fn add_toolbar_switch(
    ui: &mut Ui,
    menu: Handle<Menu>,
    toolbars: [Handle<ToolBar>; 3],
) -> Handle<CheckItem> {
    let switch = ui.add(
        menu,
        "Toolbars",
        CheckItem::new(tr("Toolbars")).checked(true),
    );
    ui.on(switch, |app, ui, _: &Toggled| app.refresh(ui));
    for toolbar in toolbars {
        ui.layout(toolbar, Layout::separator());
        let context = ui.add(toolbar, "Context", ContextMenu::new());
        let hide = ui.add(context, "Hide", MenuItem::new(tr("Hide the toolbars")));
        ui.on(hide, move |app, ui, _: &Activated| {
            ui[switch].set_checked(false);
            app.refresh(ui);
        });
    }
    switch
}

fn add_themes(ui: &mut Ui, menu: Handle<Menu>) -> [Handle<RadioItem>; 3] {
    let submenu = ui.add(menu, "Theme", Menu::new(tr("Theme")));
    std::array::from_fn(|index| {
        let (name, _) = THEMES[index];
        let item = ui.add(submenu, name, RadioItem::new(tr(name)));
        ui.on(item, move |app, ui, _: &Toggled| {
            app.settings.options.theme = index;
            app.save_settings(ui);
        });
        item
    })
}
