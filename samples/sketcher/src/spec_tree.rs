//! The specification tree: the layers, and the shapes in each.

use dacapo::widgets::*;
use dacapo::{Handle, Rect, Slot};

use crate::actions::Action;
use crate::app::Sketcher;
use crate::captions::tr;
use crate::document::Id;
use crate::geometry::offset;
use crate::settings::Level;
use crate::tools::Tool;
use crate::{Ui, icons, select};

pub(crate) fn build(ui: &mut Ui, parent: Slot) -> Handle<TreeView> {
    let tree = ui.add(
        parent,
        "Tree",
        TreeView::new([]).multiple().drag_source().drop_target(),
    );
    ui.on(tree, move |app, ui, _: &SelectionChanged| {
        // A layer stands for its shapes, and becomes the one that is drawn on.
        let chosen: Vec<Id> = ui[tree].selection().collect();
        app.layer = app
            .document
            .layers
            .iter()
            .position(|layer| chosen.contains(&layer.id))
            .unwrap_or(app.layer);
        app.select(
            ui,
            chosen
                .iter()
                .flat_map(|id| ui[tree].children(Some(*id)).iter().chain([id]))
                .copied()
                .collect(),
        );
    });
    ui.on(tree, |app, ui, activated: &ItemActivated| {
        rename(app, ui, activated.item)
    });
    ui.on(tree, |app, ui, dropped: &Dropped| {
        let target = if let Place::Item(id) = dropped.to {
            app.document.position(id)
        } else {
            None
        };
        let (layer, shape) = target.unwrap_or((app.document.layers.len() - 1, None));
        let before = shape.map(|at| at + usize::from(dropped.placement == Placement::After));
        app.edit(ui, |document, selection| {
            document.place(selection, layer, before)
        });
    });
    let context = ui.add(tree, "Context", ContextMenu::new());
    let items =
        [Action::Rename, Action::Delete].map(|action| (action, action.add_item(ui, context)));
    ui.on(context, move |app, ui, _: &Opening| {
        items
            .iter()
            .for_each(|(action, item)| ui.set_enabled(*item, action.is_enabled(app)))
    });
    tree
}

/// Shapes that are dragged from the tree into the viewer are centred where they land.
pub(crate) fn accept_drops(ui: &mut Ui, viewer: Handle<Viewer>) {
    ui.on(viewer, |app, ui, dropped: &Dropped| {
        let selected = app
            .document
            .shapes()
            .filter(|shape| app.selection.contains(&shape.id));
        if let (Some(bounds), Place::Point(point)) = (
            selected
                .map(|shape| shape.geometry.bounds())
                .reduce(Rect::union),
            dropped.to,
        ) {
            select::shift(app, ui, offset(bounds.centre(), point));
        }
    });
}

pub(crate) fn refresh(app: &Sketcher, ui: &mut Ui) {
    let item = |id, name: &str, icon| match app.settings.general.level {
        Level::P1 => TreeItem::new(id, name),
        Level::P2 => TreeItem::new(id, name).with_icon(icon),
    };
    let layers = app.document.layers.iter().map(|layer| {
        let shapes = layer
            .shapes
            .iter()
            .map(|shape| item(shape.id, &shape.name, Tool::drawing(shape.geometry).icon()));
        item(layer.id, &layer.name, icons::LAYER)
            .open()
            .with_children(shapes)
    });
    ui[app.tree].set_items(layers);
    ui[app.tree].select(app.selection.iter().copied());
}

pub(crate) fn rename(app: &mut Sketcher, ui: &mut Ui, id: Id) {
    let dialog = ui.add(
        app.window,
        "Rename",
        Dialog::modal(tr("Rename…")).with_caption(DialogButton::Cancel, tr("Cancel")),
    );
    let name = ui.add(
        dialog,
        "Name",
        Editor::new(app.document.name_mut(id).cloned().unwrap_or_default()),
    );
    ui.on(dialog, move |app, ui, _: &Accepted| {
        match ui[name].text().trim().to_owned() {
            typed if typed.is_empty() => ui.keep_open(dialog),
            typed => app.edit(ui, |document, _| {
                document
                    .name_mut(id)
                    .into_iter()
                    .for_each(|name| name.clone_from(&typed))
            }),
        }
    });
}
