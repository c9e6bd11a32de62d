//! The menus and the toolbars.

use dacapo::widgets::*;
use dacapo::{Handle, Layout, NodeId, Shortcut, Theme};

use crate::actions::Action;
use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::settings::{Appearance, Level};
use crate::tools::{Tool, ToolRadios};
use crate::{files, icons, tool_commands};

const THEMES: [(&str, Theme); 3] = [
    ("Automatic", Theme::Automatic),
    ("Light", Theme::Light),
    ("Dark", Theme::Dark),
];

/// An action, and a menu item or a button that runs it.
type ActionNode = (Action, NodeId);

pub(crate) struct Bars {
    actions: Vec<ActionNode>,
    toolbars: Toolbars,
    themes: Vec<Handle<RadioItem>>,
    grid_item: Handle<CheckItem>,
    snap_item: Handle<CheckItem>,
    snap_button: Handle<CheckButton>,
    toolbars_item: Handle<CheckItem>,
}

struct Menus {
    file: Handle<Menu>,
    edit: Handle<Menu>,
    draw: Handle<Menu>,
    view: Handle<Menu>,
    help: Handle<Menu>,
}

struct Toolbars {
    standard: Handle<ToolBar>,
    draw: Handle<ToolBar>,
    view: Handle<ToolBar>,
}

impl Bars {
    /// Also gives the tools' radios, which a tool checks when it starts.
    pub(crate) fn new(
        ui: &mut Ui,
        window: Handle<Window>,
        appearance: &Appearance,
    ) -> (Self, Vec<ToolRadios>) {
        let menus = Menus::new(ui, window);
        let toolbars = Toolbars::new(ui, window, appearance);

        let group = ui.add(menus.draw, "Tools", MenuGroup::new());
        let mut tool_radios = Vec::new();
        for tool in appearance.ordered(Tool::ALL.to_vec()) {
            tool_radios.push(add_tool(ui, tool, group, toolbars.draw));
        }
        let mut actions = menus.add_actions(ui);
        actions.extend(toolbars.add_actions(ui, appearance));

        ui.layout(menus.view, Layout::separator());
        let grid_item = add_grid_item(ui, menus.view);
        let (snap_item, snap_button) = add_snap(ui, menus.view, toolbars.draw);
        let toolbars_item = add_toolbars_item(ui, menus.view, &toolbars);
        let themes = add_themes(ui, menus.view);
        let bars = Self {
            actions,
            toolbars,
            themes,
            grid_item,
            snap_item,
            snap_button,
            toolbars_item,
        };
        (bars, tool_radios)
    }

    pub(crate) fn refresh(&self, app: &Sketcher, ui: &mut Ui) {
        for (action, node) in &self.actions {
            ui.set_enabled(*node, action.is_enabled(app));
        }
        let options = &app.settings.options;
        ui[self.grid_item].set_checked(options.shows_grid);
        ui[self.snap_item].set_checked(options.snaps);
        ui[self.snap_button].set_checked(options.snaps);

        // A settings file may hold any number.
        let index = options.theme % THEMES.len();
        let (_, theme) = THEMES[index];
        ui.check_radio(self.themes[index]);
        ui.set_theme(theme);

        let shows_toolbars = ui[self.toolbars_item].is_checked();
        let has_view_toolbar = app.settings.general.level == Level::P2;
        ui.set_visible(self.toolbars.standard, shows_toolbars);
        ui.set_visible(self.toolbars.draw, shows_toolbars);
        ui.set_visible(self.toolbars.view, shows_toolbars && has_view_toolbar);
    }
}

impl Menus {
    fn new(ui: &mut Ui, window: Handle<Window>) -> Self {
        let bar = ui.add(window, "MenuBar", MenuBar::new());
        let mut add = |name| ui.add(bar, name, Menu::new(tr(name)));
        Self {
            file: add("File"),
            edit: add("Edit"),
            draw: add("Draw"),
            view: add("View"),
            help: add("Help"),
        }
    }

    fn add_actions(&self, ui: &mut Ui) -> Vec<ActionNode> {
        use Action::*;

        let mut nodes = Vec::new();
        let mut add_section = |ui: &mut Ui, menu: Handle<Menu>, actions: &[Action]| {
            ui.layout(menu, Layout::separator());
            for &action in actions {
                nodes.push((action, action.add_item(ui, menu)));
            }
        };
        add_section(ui, self.file, &[New, Open]);
        files::add_recent_menu(ui, self.file);
        add_section(ui, self.file, &[Save, SaveAs, Export]);
        add_section(ui, self.file, &[Quit]);
        add_section(ui, self.edit, &[Undo, Redo]);
        add_section(ui, self.edit, &[SelectAll, Rename, Delete]);
        add_section(ui, self.edit, &[Options]);
        add_section(ui, self.draw, &[Measure]);
        add_section(ui, self.view, &[ZoomIn, ZoomOut, Fit]);
        add_section(ui, self.help, &[About]);
        nodes
    }
}

impl Toolbars {
    fn new(ui: &mut Ui, window: Handle<Window>, appearance: &Appearance) -> Self {
        let mut add = |name| ui.add(window, name, ToolBar::new());
        // They are shown in the order in which they are added.
        if appearance.reversed {
            Self {
                view: add("ViewBar"),
                draw: add("DrawBar"),
                standard: add("StandardBar"),
            }
        } else {
            Self {
                standard: add("StandardBar"),
                draw: add("DrawBar"),
                view: add("ViewBar"),
            }
        }
    }

    fn add_actions(&self, ui: &mut Ui, appearance: &Appearance) -> Vec<ActionNode> {
        use Action::*;

        let contents = [
            (self.standard, vec![New, Open, Save, Undo, Redo, Delete]),
            (self.draw, vec![Measure]),
            (self.view, vec![ZoomIn, ZoomOut, Fit]),
        ];
        let mut nodes = Vec::new();
        for (toolbar, actions) in contents {
            for action in appearance.ordered(actions) {
                nodes.push((action, action.add_button(ui, toolbar)));
            }
        }
        nodes
    }
}

fn add_tool(
    ui: &mut Ui,
    tool: Tool,
    menu: Handle<MenuGroup>,
    toolbar: Handle<ToolBar>,
) -> ToolRadios {
    let name = tool.name();
    let initial = name.chars().next().unwrap_or_default();
    let shortcut = Shortcut::new(initial);
    let item = ui.add(menu, name, RadioItem::new(tr(name)).with_shortcut(shortcut));
    let button = RadioButton::new(format!("{} ({shortcut})", tr(name))).with_icon(tool.icon());
    let button = ui.add(toolbar, name, button);
    let start = move |app: &mut Sketcher, ui: &mut Ui, _: &Toggled| {
        tool_commands::start(app, ui, tool);
    };
    ui.on(item, start);
    ui.on(button, start);
    ToolRadios { tool, item, button }
}

fn add_grid_item(ui: &mut Ui, menu: Handle<Menu>) -> Handle<CheckItem> {
    let item = ui.add(menu, "Grid", CheckItem::new(tr("Show the grid")));
    ui.on(item, |app, ui, toggled: &Toggled| {
        app.settings.options.shows_grid = toggled.checked;
        app.save_settings(ui);
    });
    item
}

fn add_snap(
    ui: &mut Ui,
    menu: Handle<Menu>,
    toolbar: Handle<ToolBar>,
) -> (Handle<CheckItem>, Handle<CheckButton>) {
    let caption = tr("Snap to the grid");
    let item = CheckItem::new(caption).with_shortcut(Shortcut::new('G'));
    let item = ui.add(menu, "Snap", item);
    let button = CheckButton::new(caption).with_icon(icons::SNAP);
    let button = ui.add(toolbar, "Snap", button);
    let set = |app: &mut Sketcher, ui: &mut Ui, toggled: &Toggled| {
        app.settings.options.snaps = toggled.checked;
        app.save_settings(ui);
    };
    ui.on(item, set);
    ui.on(button, set);
    (item, button)
}

/// The item that shows and hides the toolbars. Each also gets a contextual menu that hides them.
fn add_toolbars_item(ui: &mut Ui, menu: Handle<Menu>, toolbars: &Toolbars) -> Handle<CheckItem> {
    let item = CheckItem::new(tr("Toolbars")).checked(true);
    let item = ui.add(menu, "Toolbars", item);
    ui.on(item, |app, ui, _: &Toggled| app.refresh(ui));
    for toolbar in [toolbars.standard, toolbars.draw, toolbars.view] {
        ui.layout(toolbar, Layout::separator());
        let context = ui.add(toolbar, "Context", ContextMenu::new());
        let hide = ui.add(context, "Hide", MenuItem::new(tr("Hide the toolbars")));
        ui.on(hide, move |app, ui, _: &Activated| {
            ui[item].set_checked(false);
            app.refresh(ui);
        });
    }
    item
}

fn add_themes(ui: &mut Ui, menu: Handle<Menu>) -> Vec<Handle<RadioItem>> {
    let submenu = ui.add(menu, "Theme", Menu::new(tr("Theme")));
    let mut items = Vec::new();
    for (index, (name, _)) in THEMES.into_iter().enumerate() {
        let item = ui.add(submenu, name, RadioItem::new(tr(name)));
        ui.on(item, move |app, ui, _: &Toggled| {
            app.settings.options.theme = index;
            app.save_settings(ui);
        });
        items.push(item);
    }
    items
}
