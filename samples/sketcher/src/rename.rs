//! The dialog that renames a shape or a layer.

use dacapo::widgets::*;

use crate::app::{Sketcher, Ui};
use crate::captions::tr;
use crate::document::Id;

pub(crate) fn open(app: &mut Sketcher, ui: &mut Ui, id: Id) {
    let dialog = Dialog::modal(tr("Rename…")).with_caption(DialogButton::Cancel, tr("Cancel"));
    let dialog = ui.add(app.window, "Rename", dialog);
    let old_name = app.document.name_mut(id).cloned().unwrap_or_default();
    let editor = ui.add(dialog, "Name", Editor::new(old_name));
    ui.on(dialog, move |app, ui, _: &Accepted| {
        let new_name = ui[editor].text().trim().to_owned();
        if new_name.is_empty() {
            ui.keep_open(dialog);
            return;
        }
        app.edit(ui, |document, _| {
            if let Some(name) = document.name_mut(id) {
                *name = new_name;
            }
        });
    });
}
