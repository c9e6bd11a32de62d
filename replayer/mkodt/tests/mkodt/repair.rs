//! `mkodt --heal`, on an application whose interface is changed in many ways.

use std::fs;

use dacapo_format::{Datum, Interaction, Reader};

use dacapo_testing::steps::{self, check, step};
use dacapo_testing::workspace::{Said, Workspace};

const INTERFACE: &str = "
Desk | window | Desk
Desk/Log | log
Desk/Bar | bar
Desk/Bar/File | menu | File
Desk/Bar/File/New | item | New | log new
Desk/Bar/File/Export | item | Export… | log export
Desk/Bar/File/Print | item | Print | log print
Desk/Bar/File/Quit | item | Quit | quit
Desk/Bar/Edit | menu | Edit
Desk/Bar/Edit/Cut | item | Cut | log cut
Desk/Bar/Edit/Copy | item | Copy | log copy
Desk/Bar/Edit/Clear | item | Clear | ask Sure clear
Desk/Bar/Tools | menu | Tools
Desk/Bar/Tools/Options | item | Options | open Settings
Desk/Add | button | Add | log add
Desk/Plus | button | One more | log add
Desk/Form | frame | Form
Desk/Form/FirstName | editor
Desk/Form/LastName | editor
Desk/Form/Colour | combo | | log colour
Desk/Form/Snap | check | Snap to grid | log snap
Desk/Book | tabs
Desk/Book/Main | page | Main
Desk/Book/Extra | page | Extra
Desk/Book/Extra/Go | button | Go | log go
Desk/Settings | dialog | Settings | log saved
Desk/Settings/Grid | check | Show the grid | log grid
";

/// What a capture of the interface would hold for this event.
fn act(path: &str, event: &str, data: &[Datum]) -> Interaction {
    let line = INTERFACE
        .lines()
        .find(|line| line.starts_with(&format!("Desk/{path} |")))
        .unwrap_or("| box | Go on and clear?");
    let fields: Vec<&str> = line.split('|').map(str::trim).collect();
    let classes = [
        ("item", "PushItem"),
        ("button", "PushButton"),
        ("check", "CheckButton"),
        ("editor", "Editor"),
        ("combo", "Combo"),
        ("tabs", "TabContainer"),
        ("dialog", "Dialog"),
        ("box", "Notify"),
    ];
    let mut it = step(&format!("Desk/{path}"), event, data);
    it.data[0] = format!(
        "CATDlg{}",
        classes
            .iter()
            .find(|(kind, _)| *kind == fields[1])
            .unwrap()
            .1
    )
    .as_str()
    .into();
    it.label = fields
        .get(2)
        .filter(|caption| !caption.is_empty())
        .map(|caption| (*caption).into());
    it
}

fn item(path: &str) -> Interaction {
    act(&format!("Bar/{path}"), "menuIActivate", &[])
}

fn tour() -> Vec<Interaction> {
    vec![
        item("File/New"),
        item("File/Export"),
        item("Edit/Cut"),
        item("Edit/Copy"),
        act("Add", "pushBActivate", &[]),
        act("Form/FirstName", "editModify", &["Ann".into()]),
        act("Form/Colour", "comboSelect", &["Green".into()]),
        act("Form/Snap", "chkBModify", &[Datum::Int(1)]),
        item("Edit/Clear"),
        act("Sure", "nfyYes", &[]),
        act("Book", "tabSelect", &["Extra".into()]),
        act("Book/Extra/Go", "pushBActivate", &[]),
        item("Tools/Options"),
        act("Settings/Grid", "chkBModify", &[Datum::Int(1)]),
        act("Settings", "diaOK", &[]),
        item("File/Export"),
        item("File/Quit"),
    ]
}

struct Desk(Workspace);

impl Desk {
    /// Each test has a name, whether it checks effects, and its steps.
    fn new(tests: &[(&str, bool, &[Interaction])]) -> Self {
        let desk = Self(Workspace::new(""));
        for (name, has_effects, record) in tests {
            let check = if *has_effects {
                "SetOdtParam Check=effects\n"
            } else {
                ""
            };
            desk.0.write(
                &format!("TestCases/{name}.sh"),
                format!("SetOdtParam TYPE=RECORD\n{check}mockup\n"),
            );
            desk.0.write(
                &format!("InputData/{name}.rec/capture.rec"),
                steps::bytes(record),
            );
        }
        desk.run("-a --update", &[]).assert(0, &[]);
        desk
    }

    fn run(&self, arguments: &str, changes: &[(&str, &str)]) -> Said {
        let changed = changes
            .iter()
            .fold(INTERFACE.to_owned(), |text, (old, new)| {
                assert!(text.contains(old), "{old}");
                text.replace(old, new)
            });
        self.0
            .command(arguments)
            .env("MOCKUP", changed)
            .output()
            .unwrap()
            .into()
    }

    fn files(&self) -> (Vec<u8>, Option<Vec<u8>>) {
        (
            fs::read(self.0.path("InputData/T.rec/capture.rec")).unwrap(),
            fs::read(self.0.path("OutputRef/T.effects")).ok(),
        )
    }

    fn paths(&self) -> Vec<String> {
        let record = Reader::open(&self.0.path("InputData/T.rec/capture.rec")).unwrap();
        record
            .map(|step| {
                step.unwrap()
                    .path
                    .as_str()
                    .replace("CATCommandSelector/CATApplication/", "")
            })
            .collect()
    }
}

const EXPORT: &str = "Desk/Bar/File/Export | item | Export… | log export\n";
const OPTIONS: &str = "Desk/Bar/Tools/Options |";

#[test]
fn every_rename_move_and_removed_box_is_mended_rightly() {
    type Pairs<'a> = &'a [(&'a str, &'a str)];
    let to_tools = |line: &str| format!("{line}\n{OPTIONS}");
    let (moved, renamed, nested) = (
        to_tools("Desk/Bar/Tools/Export | item | Export… | log export"),
        to_tools("Desk/Bar/Tools/Send | item | Export… | log export"),
        to_tools(
            "Desk/Bar/Tools/More | menu | More\nDesk/Bar/Tools/More/Export | item | Export… | log export",
        ),
    );
    // The change to the interface, and the one to the record's paths that a person would make.
    let cases: [(Pairs<'_>, Pairs<'_>); 20] = [
        (
            &[("Desk/Add ", "Desk/Increment ")],
            &[("/Add/", "/Increment/")],
        ),
        (
            &[(
                "Desk/Add | button | Add",
                "Desk/AddRow | button | Add a row",
            )],
            &[("/Add/", "/AddRow/")],
        ),
        (&[("Desk/Add ", "Desk/Add it ")], &[("/Add/", "/Add it/")]),
        (
            &[("File/Export ", "File/WriteSvg ")],
            &[("/Export/", "/WriteSvg/")],
        ),
        (&[("File/Quit ", "File/Exit ")], &[("/Quit/", "/Exit/")]),
        (&[("Bar/Edit", "Bar/Modify")], &[("/Edit/", "/Modify/")]),
        (
            &[("Desk/", "Bench/"), ("Desk | window", "Bench | window")],
            &[("Desk/", "Bench/")],
        ),
        (&[("Desk/Form", "Desk/Person")], &[("/Form/", "/Person/")]),
        (&[("Form/Colour", "Form/Color")], &[("/Colour/", "/Color/")]),
        (&[("Form/Colour", "Form/Ink")], &[("/Colour/", "/Ink/")]),
        (&[("Form/Snap", "Form/Magnet")], &[("/Snap/", "/Magnet/")]),
        (
            &[
                ("Desk/Settings", "Desk/Preferences"),
                ("open Settings", "open Preferences"),
            ],
            &[("/Settings/", "/Preferences/")],
        ),
        (
            &[("Book/Extra", "Book/Advanced")],
            &[("/Extra/", "/Advanced/")],
        ),
        (&[("ask Sure", "ask Confirm")], &[("/Sure/", "/Confirm/")]),
        (
            &[(EXPORT, ""), (OPTIONS, &moved)],
            &[("File/Export/", "Tools/Export/")],
        ),
        (
            &[(EXPORT, ""), (OPTIONS, &renamed)],
            &[("File/Export/", "Tools/Send/")],
        ),
        (
            &[(EXPORT, ""), (OPTIONS, &nested)],
            &[("File/Export/", "Tools/More/Export/")],
        ),
        (
            &[("Desk/Form | frame | Form\n", ""), ("Desk/Form/", "Desk/")],
            &[("/Form/", "/")],
        ),
        (&[("ask Sure clear", "log clear")], &[("Desk/Sure/", "")]),
        (
            &[
                ("ask Sure clear", "log clear"),
                ("Bar/Edit", "Bar/Modify"),
                ("Modify/Cut ", "Modify/Snip "),
                ("Settings/Grid", "Settings/Mesh"),
            ],
            &[
                ("Desk/Sure/", ""),
                ("/Edit/", "/Modify/"),
                ("/Cut/", "/Snip/"),
                ("/Grid/", "/Mesh/"),
            ],
        ),
    ];
    for (change, mending) in cases {
        let desk = Desk::new(&[("T", true, &tour())]);
        let mended = desk.paths().into_iter().map(|path| {
            mending
                .iter()
                .fold(path, |path, (old, new)| path.replace(old, new))
        });
        let expected: Vec<String> = mended.filter(|path| !path.is_empty()).collect();
        desk.run("-s T --heal --update", change)
            .assert(0, &["healed:"]);
        assert_eq!(desk.paths(), expected, "{change:?}");
        desk.run("-s T", change).assert(0, &[]);
    }
}

#[test]
fn a_removal_or_a_doubt_is_refused_with_its_reason_and_changes_nothing() {
    let twice = format!(
        "Desk/Bar/Tools/Export | item | Export… | log export\nDesk/Bar/Edit/Export | item | Export… | log export\n{OPTIONS}"
    );
    let impostor = format!("Desk/Bar/Tools/Export | item | Export… | log backup\n{OPTIONS}");
    let cases: [(&[(&str, &str)], &str); 8] = [
        (&[(EXPORT, "")], "no candidate fits"),
        (
            &[("Desk/Form/Colour | combo | | log colour\n", "")],
            "is gone",
        ),
        (
            &[("Desk/Add | button | Add | log add\n", "")],
            "neither the name nor the label",
        ),
        (&[("Desk/Form/FirstName | editor\n", "")], "unproved"),
        (&[(EXPORT, ""), (OPTIONS, &twice)], "2 candidates fit"),
        (&[(EXPORT, ""), (OPTIONS, &impostor)], "the effects differ"),
        (&[("ask Sure clear", "")], "the effects differ"),
        (&[("open Settings", "")], "no repair"),
    ];
    let desk = Desk::new(&[("T", true, &tour())]);
    let before = desk.files();
    for (change, reason) in cases {
        let said = desk.run("-s T --heal --update", change);
        assert!(
            said.code != 0 && said.text.contains(reason) && desk.files() == before,
            "{change:?}: {}",
            said.text
        );
    }
}

#[test]
fn without_update_a_proved_repair_is_printed_and_the_test_stays_failed() {
    let desk = Desk::new(&[("T", true, &tour())]);
    let before = desk.files();
    let edit = "-ChangeSubPath CATCommandSelector/CATApplication/Desk/Add/ CATCommandSelector/CATApplication/Desk/Sum/";
    desk.run("-s T --heal", &[("Desk/Add ", "Desk/Sum ")])
        .assert(1, &["a repair is proved", edit]);
    assert!(desk.files() == before);
}

#[test]
fn only_a_checkpoint_that_depends_on_the_step_proves_it() {
    let (new, quit, change) = (
        item("File/New"),
        item("File/Quit"),
        [("File/New ", "File/Blank ")],
    );
    let heal = |record: &[Interaction]| {
        Desk::new(&[("T", false, record)]).run("-s T --heal --update", &change)
    };
    heal(&[new.clone(), quit.clone()])
        .assert(1, &["unproved", "no effects baseline or later checkpoint"]);
    heal(&[new.clone(), check("Desk/Add", "text", "Add"), quit.clone()])
        .assert(1, &["unproved", "passes without it"]);
    heal(&[new, check("Desk/Log", "text", "new"), quit]).assert(0, &["healed:"]);
}

#[test]
fn one_records_proof_mends_all_that_need_it_and_update_accepts_nothing_else() {
    let glance = [
        item("Tools/Options"),
        act("Settings", "diaCANCEL", &[]),
        item("File/Quit"),
    ];
    let blind = [
        &glance[..1],
        &[act("Settings/Grid", "chkBModify", &[Datum::Int(1)])],
        &glance[1..],
    ]
    .concat();
    let printing = [item("File/Print"), item("File/Quit")];
    let desk = Desk::new(&[
        ("T", true, &tour()),
        ("Glance", true, &glance),
        ("Blind", false, &blind),
        ("Print", true, &printing),
    ]);
    let change = [
        ("Settings/Grid", "Settings/Mesh"),
        ("log print", "log wrong"),
    ];
    desk.run("-a", &change).assert(4, &[]);
    desk.run("-a --heal --update", &change)
        .assert(1, &["Samples/Print: no repair"]);
    desk.run("-a", &change[..1])
        .assert(0, &["4 ODT replayed, 0 KO"]);
}
