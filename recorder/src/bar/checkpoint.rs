//! The dialog that asks what to check of a widget.

use dacapo_model::widgets::*;
use dacapo_model::{Extent, Handle, Layout, NodeId, Ui};

use super::{Picked, State, Wish};

pub(super) struct Checkpoint {
    masked: Vec<(NodeId, String)>,
    masks: Handle<Label>,
}

impl Checkpoint {
    pub(super) fn open(
        ui: &mut Ui<State>,
        owner: Handle<Window>,
        (node, name, properties): Picked,
    ) -> Self {
        let dialog = Dialog::modeless("Add a checkpoint").with_caption(DialogButton::Ok, "Add");
        let dialog = ui.add(owner, "Checkpoint", dialog);
        ui.add(
            dialog,
            "Question",
            Label::new(format!("What should a replay check of {name}?")),
        );
        let rows = properties
            .iter()
            .map(|(name, value)| [name.as_str(), value])
            .chain([["picture", "as it is drawn"]]);
        let list = ui.add(
            dialog,
            "Properties",
            List::new(rows).with_columns(["Property", "Value"]),
        );
        ui.set_size(list, Extent::Fixed(388.0), Extent::Fixed(220.0));
        ui[list].select([0]);

        let picture = ui.add(dialog, "Picture", Frame::new());
        let grid = ui.layout(picture, Layout::grid(2));
        ui.add(
            grid,
            "ToleranceLabel",
            Label::new("Pixels that may differ, %"),
        );
        let tolerance = ui.add(
            grid,
            "Tolerance",
            Spinner::new(0.0..=50.0, 0.0).with_step(0.1),
        );
        let mask = ui.add(grid, "Mask", PushButton::new("Mask a widget"));
        let masks = ui.add(grid, "Masks", Label::new("Nothing is masked"));
        ui.set_enabled(picture, false);

        let count = properties.len();
        ui.on(list, move |_, ui, _: &SelectionChanged| {
            ui.set_enabled(picture, ui[list].selected() == Some(count))
        });
        ui.on(mask, |bar, ui, _: &Activated| {
            ui[bar.check].set_checked(true);
            bar.refresh(ui);
        });
        ui.on(dialog, move |bar, ui, _: &Accepted| {
            let masked = bar.close_checkpoint(ui);
            bar.wishes.extend(
                ui[list]
                    .selected()
                    .map(|row| match properties.get(row).cloned() {
                        Some((name, value)) => Wish::Property(node, name, value),
                        None => Wish::Picture {
                            node,
                            tolerance: ui[tolerance].value(),
                            masked,
                        },
                    }),
            );
        });
        ui.on(dialog, |bar, ui, _: &Dismissed| {
            drop(bar.close_checkpoint(ui))
        });
        Self {
            masked: Vec::new(),
            masks,
        }
    }

    pub(super) fn mask(&mut self, ui: &mut Ui<State>, node: NodeId, name: String) {
        self.masked.push((node, name));
        ui[self.masks].set_text(
            self.masked
                .iter()
                .map(|(_, name)| name.as_str())
                .collect::<Vec<_>>()
                .join(", "),
        );
    }
}

impl State {
    /// Gives the nodes that were masked.
    fn close_checkpoint(&mut self, ui: &mut Ui<Self>) -> Vec<NodeId> {
        let masked = self
            .checkpoint
            .take()
            .into_iter()
            .flat_map(|checkpoint| checkpoint.masked);
        ui[self.check].set_checked(false);
        self.refresh(ui);
        masked.map(|(node, _)| node).collect()
    }
}
