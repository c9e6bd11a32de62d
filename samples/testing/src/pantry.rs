//! Scenarios of the iced program `pantry`, written by hand.

use dacapo_format::iced::{CLICK, CLOSE, RECEIVE, TYPE};
use dacapo_format::{Datum, Interaction};

use crate::steps::{self, step};
use crate::workspace::{Said, Workspace, program};

/// The baseline of `T`, below `FunctionTests`.
pub const EFFECTS_FILE: &str = "OutputRef/T.effects";

/// Uses every kind of widget that it has.
pub fn tour() -> Vec<Interaction> {
    vec![
        click("Field", "New item"),
        type_into("New item", "Oats"),
        push("Add"),
        click("Toggle", "Sorted"),
        click("PickList", "Shelf list"),
        click("Option", "Lower"),
        push("Lock"),
        push("Save"),
        saved(),
        push("Rice/Delete"),
        push("Oats/Delete"),
        push("Tools"),
        push("Clear"),
        close(),
    ]
}

/// Clicks a widget of the main window. `kind` is its class, without `Iced`.
pub fn click(kind: &str, path: &str) -> Interaction {
    act(kind, &format!("Main/{path}"), CLICK, &[])
}

/// Clicks a button.
pub fn push(path: &str) -> Interaction {
    click("Text", path)
}

/// Types into a field.
pub fn type_into(field: &str, text: &str) -> Interaction {
    act("Field", &format!("Main/{field}"), TYPE, &[text.into()])
}

/// Receives the message of the task that Save has started.
pub fn saved() -> Interaction {
    let mut step = act(
        "Application",
        "",
        RECEIVE,
        &["Saved".into(), "Save#1".into()],
    );
    step.path = "CATCommandSelector/CATApplication/".into();
    step
}

/// Closes the window.
pub fn close() -> Interaction {
    act("Window", "Main", CLOSE, &[])
}

fn act(kind: &str, path: &str, event: &str, data: &[Datum]) -> Interaction {
    let mut step = step(path, event, data);
    step.data[0] = format!("Iced{kind}").as_str().into();
    step
}

/// A workspace whose tests replay `pantry`, and compare its effects.
pub struct Pantry(pub Workspace);

impl Pantry {
    /// With the test `T`, which has this record and the effects of the unchanged program.
    pub fn new(record: &[Interaction]) -> Self {
        let pantry = Self(Workspace::new(""));
        pantry.add("T", record);
        pantry
    }

    /// Adds another such test.
    pub fn add(&self, name: &str, record: &[Interaction]) {
        let pantry = program("examples/pantry");
        let pantry = pantry.display();
        let script = format!("SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\n'{pantry}'\n");
        self.0.write(&format!("TestCases/{name}.sh"), script);
        let file = format!("InputData/{name}.rec/capture.rec");
        self.0.write(&file, steps::bytes(record));
        let update = format!("mkodt -s {name} --update");
        self.run("", &update).assert(0, &[]);
    }

    /// Runs a shell's commands, in which the program has these changes.
    pub fn run(&self, changes: &str, commands: &str) -> Said {
        let mut shell = self.0.shell_command(commands);
        shell.env("PANTRY", changes).output().unwrap().into()
    }
}
