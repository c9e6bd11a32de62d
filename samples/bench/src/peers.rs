//! probe's grid under other tools.

use std::fs;
use std::path::Path;
use std::process::Command;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::grid::Clicks;
use crate::measure::{Result, program};

const COLUMNS: usize = 20;

/// Writes a script for iced_test, and gives the command that plays it.
pub(crate) fn iced_test(home: &Path, clicks: Clicks) -> Result<Command> {
    let folder = clicks.folder(home).with_extension("iced");
    fs::create_dir_all(&folder)?;
    let lines: String = clicks
        .names()
        .map(|name| format!("click \"{name}\"\n"))
        .collect();
    let script = format!(
        "viewport: 1500x800\nmode: Immediate\n-----\n{lines}expect \"{}\"\n",
        clicks.count
    );
    fs::write(folder.join("grid.ice"), script)?;
    let mut command = Command::new(program("iced-grid")?);
    command
        .args([&clicks.buttons.to_string(), "test"])
        .arg(folder);
    Ok(command)
}

/// One frame for each event of a click, which is the least that egui_kittest allows.
pub(crate) fn egui_kittest(clicks: Clicks) -> Result<()> {
    let captions: Vec<String> = (0..clicks.buttons)
        .map(|index| format!("B{index}"))
        .collect();
    let view = |ui: &mut egui::Ui, count: &mut usize| {
        ui.label(count.to_string());
        egui::ScrollArea::vertical().show(ui, |ui| {
            for row in captions.chunks(COLUMNS) {
                ui.horizontal(|ui| {
                    for caption in row {
                        if ui.button(caption).clicked() {
                            *count += 1;
                        }
                    }
                });
            }
        });
    };
    let mut harness = Harness::builder()
        .with_size([1500.0, 800.0])
        .build_ui_state(view, 0);
    for name in clicks.names() {
        harness.get_by_label(&name).click();
        harness.step();
    }
    if *harness.state() != clicks.count {
        return Err("egui_kittest lost a click".into());
    }
    Ok(())
}
