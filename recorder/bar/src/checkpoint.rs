//! The dialog that asks what to check of a widget.

use dacapo_model::widgets::{
    Accepted, Activated, Dialog, DialogButton, Dismissed, Frame, Label, List, PushButton,
    SelectionChanged, Spinner,
};
use dacapo_model::{Extent, Layout, Ui};
use dacapo_recorder::{Addition, Picked};

use crate::history::one_line;
use crate::state::{OpenCheckpoint, State};

pub(crate) fn open<N: Copy + 'static>(
    state: &mut State<N>,
    ui: &mut Ui<State<N>>,
    picked: Picked<N>,
) {
    let Picked {
        node,
        name,
        properties,
    } = picked;
    let dialog = Dialog::modeless("Add a checkpoint").with_caption(DialogButton::Ok, "Add");
    let dialog = ui.add(state.widgets.window, "Checkpoint", dialog);
    let question = Label::new(format!("What should a replay check of {name}?"));
    ui.add(dialog, "Question", question);

    // One row for each property, then one for the picture.
    let picture_row = properties.len();
    let rows = properties.iter();
    let rows = rows.map(|(name, value)| [name.clone(), one_line(value)]);
    let list = List::new(rows.chain([["picture", "as it is drawn"].map(str::to_owned)]));
    let list = ui.add(
        dialog,
        "Properties",
        list.with_columns(["Property", "Value"]),
    );
    ui.set_size(list, Extent::Fixed(388.0), Extent::Fixed(220.0));
    ui[list].select([0]);

    let picture_options = ui.add(dialog, "Picture", Frame::new());
    let grid = ui.layout(picture_options, Layout::grid(2));
    ui.add(
        grid,
        "ToleranceLabel",
        Label::new("Pixels that may differ, %"),
    );
    let tolerance = Spinner::new(0.0..=50.0, 0.0).with_step(0.1);
    let tolerance = ui.add(grid, "Tolerance", tolerance);
    let mask = ui.add(grid, "Mask", PushButton::new("Mask a widget"));
    let masked_names = ui.add(grid, "Masks", Label::new("Nothing is masked"));
    ui.set_enabled(picture_options, false);

    ui.on(list, move |_, ui, _: &SelectionChanged| {
        let is_picture = ui[list].selected() == Some(picture_row);
        ui.set_enabled(picture_options, is_picture);
    });
    ui.on(mask, |state, ui, _: &Activated| {
        ui[state.widgets.pick].set_checked(true);
        state.refresh(ui);
    });
    ui.on(dialog, move |state, ui, _: &Accepted| {
        let masked = close(state, ui);
        let Some(row) = ui[list].selected() else {
            return;
        };
        let addition = match properties.get(row).cloned() {
            Some((name, value)) => Addition::PropertyCheck { node, name, value },
            None => Addition::PictureCheck {
                node,
                tolerance: ui[tolerance].value(),
                masked,
            },
        };
        state.additions.push(addition);
    });
    ui.on(dialog, |state, ui, _: &Dismissed| {
        close(state, ui);
    });
    state.checkpoint = Some(OpenCheckpoint {
        masked: Vec::new(),
        masked_names,
    });
}

/// Adds a node to those that the picture will paint over.
pub(crate) fn mask<N: 'static>(
    checkpoint: &mut OpenCheckpoint<N>,
    ui: &mut Ui<State<N>>,
    picked: Picked<N>,
) {
    checkpoint.masked.push((picked.node, picked.name));
    let names: Vec<&str> = checkpoint.masked.iter().map(|(_, name)| &**name).collect();
    ui[checkpoint.masked_names].set_text(names.join(", "));
}

/// Gives the nodes that were masked.
fn close<N: 'static>(state: &mut State<N>, ui: &mut Ui<State<N>>) -> Vec<N> {
    let checkpoint = state.checkpoint.take();
    ui[state.widgets.pick].set_checked(false);
    state.refresh(ui);

    let masked = checkpoint.map(|open| open.masked).unwrap_or_default();
    masked.into_iter().map(|(node, _)| node).collect()
}
