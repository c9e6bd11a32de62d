//! The commands of the menus and the toolbar.

use dacapo::widgets::*;
use dacapo::{Handle, Icon, Key, Layout, NodeId, Shortcut};

use super::app::{Orders, Refresh, Ui};
use super::{clipboard, editing, icons, search, sign_in};

/// Its nodes are named after the variants, so renaming one breaks records.
#[derive(Clone, Copy, Debug)]
enum Action {
    New,
    Edit,
    Delete,
    UndoDelete,
    Copy,
    Paste,
    Reload,
    SignOut,
    Quit,
}

/// Fills the menu bar and the toolbar.
pub(super) fn build(ui: &mut Ui, bar: Handle<MenuBar>, toolbar: Handle<ToolBar>) -> Refresh {
    use Action::*;

    let file = ui.add(bar, "File", Menu::new("File"));
    let order = ui.add(bar, "Order", Menu::new("Order"));
    let sections: [(_, &[Action]); 5] = [
        (file, &[Reload]),
        (file, &[SignOut, Quit]),
        (order, &[New, Edit]),
        (order, &[Copy, Paste]),
        (order, &[Delete, UndoDelete]),
    ];
    let mut nodes = Vec::new();
    for (menu, actions) in sections {
        ui.layout(menu, Layout::separator());
        for &action in actions {
            nodes.push((action, action.add_item(ui, menu)));
        }
    }
    for action in [New, Edit, Copy, Delete, Reload] {
        nodes.push((action, action.add_button(ui, toolbar)));
    }
    Box::new(move |app, ui| {
        for (action, node) in &nodes {
            ui.set_enabled(*node, action.is_enabled(app));
        }
    })
}

impl Action {
    fn add_item(self, ui: &mut Ui, menu: Handle<Menu>) -> NodeId {
        let mut item = MenuItem::new(self.caption()).with_shortcut(self.shortcut());
        if let Some(icon) = self.icon() {
            item = item.with_icon(icon);
        }
        let item = ui.add(menu, &format!("{self:?}"), item);
        ui.on(item, move |app, ui, _: &Activated| self.run(app, ui));
        item.id()
    }

    fn add_button(self, ui: &mut Ui, toolbar: Handle<ToolBar>) -> NodeId {
        let mut button = PushButton::new(self.caption());
        if let Some(icon) = self.icon() {
            button = button.with_icon(icon);
        }
        let button = ui.add(toolbar, &format!("{self:?}"), button);
        ui.set_tooltip(button, format!("{} ({})", self.caption(), self.shortcut()));
        ui.on(button, move |app, ui, _: &Activated| self.run(app, ui));
        button.id()
    }

    fn is_enabled(self, app: &Orders) -> bool {
        match self {
            Self::Edit | Self::Delete | Self::Copy => app.selected().is_some(),
            Self::UndoDelete => app.account.last_deleted.is_some(),
            Self::New | Self::Paste | Self::Reload | Self::SignOut | Self::Quit => true,
        }
    }

    fn run(self, app: &mut Orders, ui: &mut Ui) {
        match (self, app.selected().cloned()) {
            (Self::New, _) => {
                let order = editing::blank_order(ui);
                editing::open(app, ui, "New order", order);
            }
            (Self::Edit, Some(order)) => editing::open(app, ui, "Edit order", order),
            (Self::Delete, Some(order)) => editing::delete(app, ui, order),
            (Self::Copy, Some(order)) => clipboard::copy(app, ui, &order),
            (Self::Edit | Self::Delete | Self::Copy, None) => {}
            (Self::UndoDelete, _) => editing::undo_delete(app, ui),
            (Self::Paste, _) => clipboard::paste(app, ui),
            (Self::Reload, _) => search::load(app, ui),
            (Self::SignOut, _) => sign_in::sign_out(app, ui, "You have signed out."),
            (Self::Quit, _) => ui.quit(),
        }
    }

    fn caption(self) -> &'static str {
        match self {
            Self::New => "New order…",
            Self::Edit => "Edit…",
            Self::Delete => "Delete",
            Self::UndoDelete => "Undo delete",
            Self::Copy => "Copy",
            Self::Paste => "Paste as new order…",
            Self::Reload => "Reload",
            Self::SignOut => "Sign out",
            Self::Quit => "Quit",
        }
    }

    fn icon(self) -> Option<Icon> {
        match self {
            Self::New => Some(icons::NEW),
            Self::Edit => Some(icons::EDIT),
            Self::Delete => Some(icons::DELETE),
            Self::UndoDelete => Some(icons::UNDO),
            Self::Copy => Some(icons::COPY),
            Self::Paste => Some(icons::PASTE),
            Self::Reload => Some(icons::RELOAD),
            Self::SignOut | Self::Quit => None,
        }
    }

    fn shortcut(self) -> Shortcut {
        match self {
            Self::New => Shortcut::new('N').ctrl(),
            Self::Edit => Shortcut::new('E').ctrl(),
            Self::Delete => Shortcut::new(Key::Delete),
            Self::UndoDelete => Shortcut::new('Z').ctrl(),
            // Ctrl+C is left to the table, which copies whole rows.
            Self::Copy => Shortcut::new('C').ctrl().shift(),
            Self::Paste => Shortcut::new('V').ctrl(),
            Self::Reload => Shortcut::new(Key::F(5)),
            Self::SignOut => Shortcut::new('L').ctrl(),
            Self::Quit => Shortcut::new('Q').ctrl(),
        }
    }
}
