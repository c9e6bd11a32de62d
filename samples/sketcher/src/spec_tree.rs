//! The specification tree: the layers, and the shapes in each.

use dacapo::widgets::*;
use dacapo::{Handle, Slot};

use crate::actions::Action;
use crate::app::{Sketcher, Ui};
use crate::document::{Id, Position, Selection};
use crate::settings::Level;
use crate::tools::Tool;
use crate::{icons, rename};

pub(crate) fn build(ui: &mut Ui, parent: Slot) -> Handle<TreeView> {
    let tree = TreeView::new([]).multiple().drag_source().drop_target();
    let tree = ui.add(parent, "Tree", tree);
    ui.on(tree, |app, ui, _: &SelectionChanged| select_chosen(app, ui));
    ui.on(tree, |app, ui, activated: &ItemActivated| {
        rename::open(app, ui, activated.item);
    });
    ui.on(tree, place_dropped_shapes);
    add_context_menu(ui, tree);
    tree
}

pub(crate) fn refresh(app: &Sketcher, ui: &mut Ui) {
    let item = |id, name: &str, icon| match app.settings.general.level {
        Level::P1 => TreeItem::new(id, name),
        Level::P2 => TreeItem::new(id, name).with_icon(icon),
    };
    let layers = app.document.layers.iter().map(|layer| {
        let shapes = layer.shapes.iter().map(|shape| {
            let icon = Tool::drawing(shape.geometry).icon();
            item(shape.id, &shape.name, icon)
        });
        item(layer.id, &layer.name, icons::LAYER)
            .open()
            .with_children(shapes)
    });
    ui[app.tree].set_items(layers);
    ui[app.tree].select(app.selection.iter().copied());
}

/// A layer stands for its shapes, and becomes the one that is drawn on.
fn select_chosen(app: &mut Sketcher, ui: &mut Ui) {
    let tree = &ui[app.tree];
    let chosen: Vec<Id> = tree.selection().collect();
    let layers = &app.document.layers;
    if let Some(layer) = layers.iter().position(|layer| chosen.contains(&layer.id)) {
        app.layer = layer;
    }
    let mut selection = Selection::new();
    for id in chosen {
        selection.insert(id);
        selection.extend(tree.children(Some(id)));
    }
    app.select(ui, selection);
}

fn place_dropped_shapes(app: &mut Sketcher, ui: &mut Ui, dropped: &Dropped) {
    let target = match dropped.to {
        Place::Item(id) => app.document.position(id),
        _ => None,
    };
    // Below all the items is the end of the last layer.
    let Position { layer, shape } = target.unwrap_or(Position {
        layer: app.document.layers.len() - 1,
        shape: None,
    });
    let before = match shape {
        Some(shape) if dropped.placement == Placement::After => Some(shape + 1),
        shape => shape,
    };
    app.edit(ui, |document, selection| {
        document.place(selection, layer, before);
    });
}

fn add_context_menu(ui: &mut Ui, tree: Handle<TreeView>) {
    let menu = ui.add(tree, "Context", ContextMenu::new());
    let items = [Action::Rename, Action::Delete].map(|action| (action, action.add_item(ui, menu)));
    ui.on(menu, move |app, ui, _: &Opening| {
        for (action, item) in items {
            ui.set_enabled(item, action.is_enabled(app));
        }
    });
}
