//! The rules by which `mkodt --heal` proves a repair. Each is shown a real change, which it must
//! prove, and then one that looks like it, which must stay a suggestion.

use std::fs;

use dacapo_format::{Datum, Interaction};
use dacapo_testing::steps::{self, check, step};
use dacapo_testing::workspace::{Said, Workspace};

const WINDOW: &str = "W | window | W\nW/Log | log\nW/Quit | button | Quit | quit\n";
const PAY: &str = "W/Open | button | Open | open Pay\nW/Pay | dialog | Pay\n";
const CHECKED: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nmockup\n";
const UNCHECKED: &str = "SetOdtParam TYPE=RECORD\nmockup\n";
const RECORD: &str = "InputData/T.rec/capture.rec";

fn of_class(class: &str, mut step: Interaction) -> Interaction {
    step.data[0] = format!("CATDlg{class}").as_str().into();
    step
}

fn act(class: &str, path: &str, event: &str, data: &[Datum]) -> Interaction {
    of_class(class, step(&format!("W/{path}"), event, data))
}

fn push(path: &str) -> Interaction {
    act("PushButton", path, "pushBActivate", &[])
}

fn type_in(path: &str) -> Interaction {
    act("Editor", path, "editModify", &["100".into()])
}

fn pay(field: &str) -> [Interaction; 3] {
    let ok = act("Dialog", "Pay", "diaOK", &[]);
    [push("Open"), type_in(&format!("Pay/{field}")), ok]
}

/// A test `T` of `mockup` that passes, with its effects.
struct Recorded {
    workspace: Workspace,
    interface: String,
}

impl Recorded {
    fn new(interface: &str, steps: &[Interaction]) -> Self {
        let record = [steps, &[push("Quit")]].concat();
        let recorded = Self {
            workspace: Workspace::with_record(CHECKED, &record),
            interface: format!("{WINDOW}{interface}"),
        };
        recorded.run("-s T --update", "", "").assert(0, &[]);
        recorded
    }

    /// Runs `mkodt` on the interface with `new` in the place of each `old`.
    fn run(&self, arguments: &str, old: &str, new: &str) -> Said {
        assert!(self.interface.contains(old), "{old}");
        let mut command = self.workspace.command(arguments);
        command.env("MOCKUP", self.interface.replace(old, new));
        command.output().unwrap().into()
    }

    #[track_caller]
    fn assert_proved(&self, old: &str, new: &str, rule: &str) {
        let said = self.run("-s T --heal", old, new);
        let rule = format!("by the rule {rule}:");
        said.assert(said.code.max(1), &["a repair is proved", &rule]);
    }

    #[track_caller]
    fn assert_suggested(&self, old: &str, new: &str, doubt: &str) {
        let before = fs::read(self.workspace.path(RECORD)).unwrap();
        let said = self.run("-s T --heal --update", old, new);
        said.assert(said.code.max(1), &["only a suggestion", doubt]);
        assert!(fs::read(self.workspace.path(RECORD)).unwrap() == before);
    }
}

#[test]
fn same_checks_is_not_fooled_by_a_namesake_that_happens_to_have_the_value() {
    let interface = "W/Net | frame | Net\nW/Gross | frame | Gross\nW/Net/Total | editor";
    let checkpoint = of_class("Editor", check("W/Net/Total", "text", ""));
    let recorded = Recorded::new(interface, &[checkpoint]);
    recorded.assert_proved("Net/Total", "Net/TotalField", "same-checks");
    recorded.assert_suggested("Net/Total", "Gross/Total", "in another container");
    recorded.assert_suggested("Net/Total", "Net/TotalTax", "its name is not the same");
}

#[test]
fn made_instead_is_not_fooled_by_another_field_that_came_as_the_lost_one_went() {
    let recorded = Recorded::new(&format!("{PAY}W/Pay/Amount | editor"), &pay("Amount"));
    recorded.assert_proved("Amount", "AmountField", "made-instead");
    let in_frame = "W/Pay/Sum | frame\nW/Pay/Sum/Amount";
    recorded.assert_suggested("W/Pay/Amount", "W/Pay/Comment", "its name is not the same");
    recorded.assert_suggested("Amount", "AmountTax", "its name is not the same");
    // The frame is an effect that nobody has accepted.
    let said = recorded.run("-s T --heal", "W/Pay/Amount", in_frame);
    said.assert(20, &["no repair"]);
}

#[test]
fn same_work_is_not_fooled_by_a_namesake_that_takes_the_input_and_does_nothing_with_it() {
    let frames = "W/Home | frame | Home\nW/Work | frame | Work\n";
    let steps = [type_in("Home/City")];
    let unused = Recorded::new(&format!("{frames}W/Home/City | editor"), &steps);
    unused.assert_proved("Home/City", "Home/CityField", "same-work");
    unused.assert_suggested("Home/City", "Work/City", "in another container");
    unused.assert_suggested("Home/City", "City", "in another container");
    let further_in = "W/Home/Old | frame\nW/Home/Old/City";
    unused.assert_suggested("W/Home/City", further_in, "in another container");

    let used = Recorded::new(&format!("{frames}W/Home/City | editor | | show"), &steps);
    used.assert_proved("Home/City", "Work/City", "same-work");
}

#[test]
fn same_value_is_not_fooled_by_a_mark_that_any_edit_sets() {
    let shown = format!("{PAY}W/Pay/Amount | editor | | show");
    Recorded::new(&shown, &pay("Amount")).assert_proved("Amount", "Sum", "same-value");

    let marked = format!("{PAY}W/Pay/Amount | editor | | log modified");
    Recorded::new(&marked, &pay("Amount")).assert_suggested("Amount", "Comment", "cannot tell");
}

#[test]
fn own_work_is_not_fooled_by_work_that_a_neighbour_does_as_well() {
    let choose = [act("Combo", "Colour", "comboSelect", &["Green".into()])];
    let own = "W/Colour | combo | | log painted\nW/Paper | combo | | log modified";
    Recorded::new(own, &choose).assert_proved("Colour", "Ink", "own-work");

    let shared = "W/Colour | combo | | log modified\nW/Paper | combo | | log modified";
    Recorded::new(shared, &choose).assert_suggested("Colour", "ColourOfGrid", "cannot tell");
}

#[test]
fn other_command_is_not_fooled_by_equal_effects_and_lets_a_plain_rename_be_proved() {
    let mut save = push("Save");
    save.label = Some("Save".into());
    let recorded = Recorded::new("W/Save | button | Save | log done", &[save]);
    recorded.assert_proved("W/Save", "W/Store", "same-work");
    recorded.assert_proved("Save", "SaveButton", "same-work");
    for other in ["SaveAs", "SaveAll", "Autosave"] {
        recorded.assert_suggested("Save", other, "other-command");
    }

    let tick = act("CheckButton", "Snap", "chkBModify", &[Datum::Int(1)]);
    let recorded = Recorded::new("W/Snap | check | Snap | log modified", &[tick]);
    recorded.assert_suggested("Snap", "SnapAngle", "other-command");
}

#[test]
fn opposite_is_not_fooled_by_a_button_a_field_or_a_container_that_works_alike() {
    let button = Recorded::new("W/Lock | button | Lock | log done", &[push("Lock")]);
    button.assert_suggested("Lock", "Unlock", "rule opposite");

    let field = Recorded::new("W/MinWidth | editor | | show", &[type_in("MinWidth")]);
    field.assert_proved("MinWidth", "LeastWidth", "same-value");
    field.assert_suggested("MinWidth", "MaxWidth", "rule opposite");

    let frame = "W/Lock | frame | Lock\nW/Lock/All | button | All | log done";
    let framed = Recorded::new(frame, &[push("Lock/All")]);
    framed.assert_proved("Lock", "Freeze", "same-work");
    framed.assert_suggested("Lock", "Unlock", "rule opposite");
}

#[test]
fn own_work_is_not_fooled_by_a_tab_container_that_shows_any_page_turned_to() {
    let book = "W/Book | tabs\nW/Book/Main | page | Main\nW/Book/Tax | page | Tax";
    let turn = act("TabContainer", "Book", "tabSelect", &["Tax".into()]);
    let recorded = Recorded::new(book, &[turn]);
    recorded.assert_proved("Book/Tax", "Book/Duty", "same-work");
    recorded.assert_suggested("Tax", "Help", "cannot tell");
}

#[test]
fn box_gone_is_not_fooled_by_a_button_that_has_stopped_doing_anything() {
    let interface = "W/Clear | button | Clear | ask Sure clear";
    let answer = |event| [push("Clear"), act("Notify", "Sure", event, &[])];
    let agreed = Recorded::new(interface, &answer("nfyYes"));
    agreed.assert_proved("ask Sure", "log", "box-gone");

    let declined = Recorded::new(interface, &answer("nfyNo"));
    declined.assert_suggested("ask Sure clear", "", "passes without it");
}

#[test]
fn other_record_is_not_fooled_by_a_test_that_still_has_the_old_node() {
    let recorded = Recorded::new("W/Go | button | Go | log went", &[push("Go")]);
    let workspace = &recorded.workspace;
    let record = steps::bytes(&[push("Go"), push("Quit")]);
    workspace.write("TestCases/Blind.sh", UNCHECKED);
    workspace.write("InputData/Blind.rec/capture.rec", &record);
    // Here the button is still there, and has a fault: it ends the application.
    let with_old = format!("MOCKUP=\"$MOCKUP\nW/Go | button | Go | quit\"\n{UNCHECKED}");
    workspace.write("TestCases/Faulty.sh", with_old);
    workspace.write("InputData/Faulty.rec/capture.rec", &record);

    let said = recorded.run("-a --heal --update", "W/Go ", "W/Run ");
    let words = [
        "Blind: healed",
        "by the rule other-record:",
        "Faulty: no repair",
    ];
    said.assert(1, &words);
    assert!(fs::read(workspace.path("InputData/Faulty.rec/capture.rec")).unwrap() == record);
}

#[test]
fn a_box_that_is_rightly_gone_in_one_record_is_not_dropped_from_another() {
    let interface =
        "W/Clear | button | Clear | ask Sure clear\nW/Wipe | button | Wipe | ask Sure wipe";
    let yes = act("Notify", "Sure", "nfyYes", &[]);
    let recorded = Recorded::new(interface, &[push("Clear"), yes.clone()]);
    let workspace = &recorded.workspace;
    workspace.write("TestCases/Wipe.sh", UNCHECKED);
    let record = steps::bytes(&[push("Wipe"), yes, push("Quit")]);
    workspace.write("InputData/Wipe.rec/capture.rec", record);

    let said = recorded.run("-a --heal --update", "ask Sure", "log");
    said.assert(1, &["T: healed", "Wipe: only a suggestion"]);
}

#[test]
fn a_baseline_that_the_script_does_not_compare_proves_nothing() {
    let recorded = Recorded::new(&format!("{PAY}W/Pay/Amount | editor"), &pay("Amount"));
    recorded.workspace.write("TestCases/T.sh", UNCHECKED);
    recorded.assert_suggested("Amount", "AmountField", "no effects baseline");
}
