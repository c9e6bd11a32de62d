//! Scenarios of the sample `stockroom`, written by hand.

use dacapo_format::answers::HEADER_LINE;
use dacapo_format::{Datum, Interaction, events};

use crate::steps::step;
use crate::workspace::{Said, Workspace};

/// The script of a test that replays `stockroom`, and compares its effects.
pub const CHECKED: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nstockroom\n";
/// The same, with no effects.
pub const UNCHECKED: &str = "SetOdtParam TYPE=RECORD\nstockroom\n";
/// The answers of `T`, below `FunctionTests`.
pub const ANSWERS_FILE: &str = "InputData/T.rec/capture.answers";
/// The file that stands for the server, below `FunctionTests`. Its first line is the stock.
pub const SERVER_FILE: &str = "server.txt";

/// What goes with [`tour`].
pub const TOUR_ANSWERS: &str = r#"
[CR2] call "Stock"
    {"part": "M6"}

[CR3] answer "Stock"
    {"Ok": 120}

[CR4] stream "Prices"
    null

[CR5] item "Prices"
    10

[CR7] call "Order"
    {"part": "M6"}

[CR8] answer "Order"
    {"Ok": 120}

[CR9] item "Prices"
    11
"#;

/// Counts a part, watches its price, orders it and quits.
pub fn tour() -> Vec<Interaction> {
    vec![
        type_part("M6"),
        push("Count"),
        answer("Stock"),
        push("Watch"),
        item("Prices"),
        push("Order"),
        confirm(),
        answer("Order"),
        item("Prices"),
        push("Quit"),
    ]
}

/// Types into the editor.
pub fn type_part(text: &str) -> Interaction {
    act("CATDlgEditor", "Part", "editModify", &[text.into()])
}

/// Pushes a button.
pub fn push(name: &str) -> Interaction {
    act("CATDlgPushButton", name, "pushBActivate", &[])
}

/// Answers Yes to the box that `Order` opens.
pub fn confirm() -> Interaction {
    act("CATDlgNotify", "Sure", "nfyYes", &[])
}

/// The arrival of a call's answer.
pub fn answer(name: &str) -> Interaction {
    arrival(events::ANSWER, name)
}

/// The arrival of a stream's item.
pub fn item(name: &str) -> Interaction {
    arrival(events::ITEM, name)
}

fn act(class: &str, name: &str, event: &str, data: &[Datum]) -> Interaction {
    let mut step = step(&format!("Stockroom/{name}"), event, data);
    step.data[0] = class.into();
    step
}

fn arrival(event: &str, name: &str) -> Interaction {
    Interaction {
        path: "CATCommandSelector/".into(),
        ..step("", event, &[name.into()])
    }
}

/// A workspace with a test `T` of `stockroom`, and a server that has 120 in stock.
pub struct Stockroom(pub Workspace);

impl Stockroom {
    /// `answers` is what follows the header of their file.
    pub fn new(script: &str, record: &[Interaction], answers: &str) -> Self {
        let workspace = Workspace::with_record(script, record);
        workspace.write(ANSWERS_FILE, format!("{HEADER_LINE}\n{answers}"));
        workspace.write(SERVER_FILE, "120\n");
        Self(workspace)
    }

    /// Runs a line of shell, in which `stockroom` has these changes.
    pub fn run(&self, changes: &str, line: &str) -> Said {
        let mut command = self.0.shell_command(line);
        command.env("STOCKROOM_SERVER", self.0.path(SERVER_FILE));
        command.env("STOCKROOM_CHANGE", changes);
        command.output().unwrap().into()
    }

    /// How often real work has run.
    pub fn served(&self) -> usize {
        self.0.read(SERVER_FILE).lines().count() - 1
    }
}
