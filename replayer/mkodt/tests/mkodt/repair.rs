//! `mkodt --heal`, on an application whose interface is changed in many ways.

use std::fs;

use dacapo_format::{Datum, Interaction, Reader};
use dacapo_testing::steps::{self, check, step};
use dacapo_testing::workspace::{Said, Workspace};

/// What `mockup` builds. Each line has a node's path, its kind, its caption and what it does.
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

/// The box that `Clear` opens, which has no line in the interface.
const BOX: &str = "Desk/Sure | box | Go on and clear?";
const EXPORT: &str = "Desk/Bar/File/Export | item | Export… | log export\n";
const OPTIONS: &str = "Desk/Bar/Tools/Options |";

/// Texts, each with its replacement.
type Replacements<'a> = &'a [(&'a str, &'a str)];

/// What a capture of the interface would hold for this event.
fn act(path: &str, event: &str, data: &[Datum]) -> Interaction {
    let path = format!("Desk/{path}");
    let start = format!("{path} |");
    let line = INTERFACE.lines().find(|line| line.starts_with(&start));
    let fields: Vec<&str> = line.unwrap_or(BOX).split('|').map(str::trim).collect();

    let mut interaction = step(&path, event, data);
    interaction.data[0] = class_of(fields[1]).into();
    if let Some(caption) = fields.get(2)
        && !caption.is_empty()
    {
        interaction.label = Some((*caption).into());
    }
    interaction
}

fn class_of(kind: &str) -> &'static str {
    match kind {
        "item" => "CATDlgPushItem",
        "button" => "CATDlgPushButton",
        "check" => "CATDlgCheckButton",
        "editor" => "CATDlgEditor",
        "combo" => "CATDlgCombo",
        "tabs" => "CATDlgTabContainer",
        "dialog" => "CATDlgDialog",
        "box" => "CATDlgNotify",
        other => panic!("no step acts on a {other}"),
    }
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

#[derive(Clone, Copy)]
enum Effects {
    Checked,
    Unchecked,
}

/// A workspace whose tests run `mockup`, with the baselines of the unchanged interface.
struct Mockup(Workspace);

impl Mockup {
    fn new(tests: &[(&str, Effects, &[Interaction])]) -> Self {
        let workspace = Workspace::new("");
        for (name, effects, record) in tests {
            let check = match effects {
                Effects::Checked => "SetOdtParam Check=effects\n",
                Effects::Unchecked => "",
            };
            let script = format!("SetOdtParam TYPE=RECORD\n{check}mockup\n");
            workspace.write(&format!("TestCases/{name}.sh"), script);
            let file = format!("InputData/{name}.rec/capture.rec");
            workspace.write(&file, steps::bytes(record));
        }
        let mockup = Self(workspace);
        mockup.run("-a --update", &[]).assert(0, &[]);
        mockup
    }

    /// With one test, `T`, that goes through the whole interface.
    fn with_tour() -> Self {
        Self::new(&[("T", Effects::Checked, &tour())])
    }

    /// Runs `mkodt` on the interface with these changes.
    fn run(&self, arguments: &str, changes: Replacements<'_>) -> Said {
        let mut interface = INTERFACE.to_owned();
        for (old, new) in changes {
            assert!(interface.contains(old), "{old}");
            interface = interface.replace(old, new);
        }
        let mut command = self.0.command(arguments);
        command.env("MOCKUP", interface).output().unwrap().into()
    }

    /// `T`'s record and baseline.
    fn files(&self) -> (Vec<u8>, Option<Vec<u8>>) {
        let record = fs::read(self.0.path("InputData/T.rec/capture.rec")).unwrap();
        let baseline = fs::read(self.0.path("OutputRef/T.effects")).ok();
        (record, baseline)
    }

    /// The paths of `T`'s steps, below the application.
    fn paths(&self) -> Vec<String> {
        let record = Reader::open(&self.0.path("InputData/T.rec/capture.rec")).unwrap();
        let paths = record.map(|step| step.unwrap().path.to_string());
        paths
            .map(|path| path.replace("CATCommandSelector/CATApplication/", ""))
            .collect()
    }
}

/// What puts these lines into the Tools menu, in the place of [`OPTIONS`].
fn in_tools(lines: &[&str]) -> String {
    format!("{}\n{OPTIONS}", lines.join("\n"))
}

#[test]
fn every_rename_move_and_removed_box_is_mended_rightly() {
    let moved = in_tools(&["Desk/Bar/Tools/Export | item | Export… | log export"]);
    let renamed = in_tools(&["Desk/Bar/Tools/Send | item | Export… | log export"]);
    let nested = in_tools(&[
        "Desk/Bar/Tools/More | menu | More",
        "Desk/Bar/Tools/More/Export | item | Export… | log export",
    ]);
    // The change to the interface, and the one to the record's paths that a person would make.
    let cases: [(Replacements<'_>, Replacements<'_>); 20] = [
        (
            &[("Desk/Add ", "Desk/Increment ")],
            &[("/Add/", "/Increment/")],
        ),
        (
            &[(
                "Desk/Add | button | Add",
                "Desk/AddButton | button | Add a row",
            )],
            &[("/Add/", "/AddButton/")],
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
        let mockup = Mockup::with_tour();
        let mut expected = mockup.paths();
        for path in &mut expected {
            for (old, new) in mending {
                *path = path.replace(old, new);
            }
        }
        // A step whose whole path is replaced by nothing is dropped.
        expected.retain(|path| !path.is_empty());

        // A new label or a new menu is no rename, so it is left for a person to accept.
        let is_more = |(_, new): &(&str, &str)| new.contains("Add a row") || *new == nested;
        let (code, words): (_, &[&str]) = if change.iter().any(is_more) {
            (20, &["the state at start-up differs"])
        } else {
            (0, &[])
        };
        let said = mockup.run("-s T --heal --update", change);
        said.assert(code, &["healed:"]);
        assert_eq!(mockup.paths(), expected, "{change:?}");
        mockup.run("-s T", change).assert(code, words);
    }
}

#[test]
fn a_removal_or_a_doubt_is_refused_with_its_reason_and_changes_nothing() {
    let twice = in_tools(&[
        "Desk/Bar/Tools/Export | item | Export… | log export",
        "Desk/Bar/Edit/Export | item | Export… | log export",
    ]);
    let impostor = in_tools(&["Desk/Bar/Tools/Export | item | Export… | log backup"]);
    let cases: [(Replacements<'_>, &str); 8] = [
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
    let mockup = Mockup::with_tour();
    let before = mockup.files();
    for (change, reason) in cases {
        let said = mockup.run("-s T --heal --update", change);
        assert_ne!(said.code, 0, "{change:?}: {}", said.text);
        assert!(said.text.contains(reason), "{change:?}: {}", said.text);
        assert!(mockup.files() == before, "{change:?}: {}", said.text);
    }
}

#[test]
fn without_update_a_proved_repair_is_printed_and_the_test_stays_failed() {
    let mockup = Mockup::with_tour();
    let before = mockup.files();
    let edit = "-ChangeSubPath CATCommandSelector/CATApplication/Desk/Add/ \
                CATCommandSelector/CATApplication/Desk/Sum/";
    mockup
        .run("-s T --heal", &[("Desk/Add ", "Desk/Sum ")])
        .assert(1, &["a repair is proved", edit]);
    assert!(mockup.files() == before);
}

#[test]
fn only_a_checkpoint_that_depends_on_the_step_proves_it() {
    let new = item("File/New");
    let quit = item("File/Quit");
    let change = [("File/New ", "File/Blank ")];
    let heal = |record: &[Interaction]| {
        Mockup::new(&[("T", Effects::Unchecked, record)]).run("-s T --heal --update", &change)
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
        item("Tools/Options"),
        act("Settings/Grid", "chkBModify", &[Datum::Int(1)]),
        act("Settings", "diaCANCEL", &[]),
        item("File/Quit"),
    ];
    let printing = [item("File/Print"), item("File/Quit")];
    let mockup = Mockup::new(&[
        ("T", Effects::Checked, &tour()),
        ("Glance", Effects::Checked, &glance),
        ("Blind", Effects::Unchecked, &blind),
        ("Print", Effects::Checked, &printing),
    ]);
    let change = [
        ("Settings/Grid", "Settings/Mesh"),
        ("log print", "log wrong"),
    ];
    mockup.run("-a", &change).assert(4, &[]);
    mockup
        .run("-a --heal --update", &change)
        .assert(1, &["Samples/Print: no repair"]);
    mockup
        .run("-a", &change[..1])
        .assert(0, &["4 ODT replayed, 0 KO"]);
}
