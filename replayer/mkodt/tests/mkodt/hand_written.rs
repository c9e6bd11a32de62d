//! Lines with no class, ID or time, on both kinds of application.

use dacapo_testing::workspace::{GALLERY, Workspace, program};

const STEPS: &str = "InputData/T.rec/capture.steps";
const PROBE: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nprobe\n";
const TOUR: &str = "\
PUSH Probe/Add
tick Probe/Enabled  # It is already.
untick Probe/Enabled
check Probe/Enabled checked is false
type Probe/Text 'Hi there'
check Probe/Text text contains there
check Probe/Text text matches '^Hi \\w+$'
choose Probe/Colour Blue
check Probe/Colour rows count 3
choose Probe/Names Bob
check Probe/Names selection is Bob
push Probe/Ask
answer Probe/Question Yes
push Probe/Open
answer Probe/Options ok
push Probe/Quit
";
const PANTRY: &str = "\
type 'Main/New item' Junk
type 'Main/New item' Oats  # In place of it.
push Main/Add
tick Main/Sorted
tick Main/Sorted
check Main/Sorted checked is true
choose 'Main/Shelf list' Lower
check 'Main/Shelf list' selection is Lower
push Main/Tools
push Main/Save
check Main texts contains '1 saves'
push Main/Clear  # All of it.
close Main
";

fn with_steps(script: &str, steps: &str) -> Workspace {
    let workspace = Workspace::new(script);
    workspace.write(STEPS, steps);
    workspace
}

fn pantry(steps: &str) -> Workspace {
    let program = program("examples/pantry");
    let script = PROBE.replace("probe", &format!("'{}'", program.display()));
    let workspace = with_steps(&script, steps);
    workspace.run("-s T --update").assert(0, &[]);
    workspace
}

#[test]
fn each_verb_fits_its_node_on_either_route_and_a_new_line_breaks_no_baseline() {
    let probe = with_steps(PROBE, TOUR);
    probe.run("-s T --update").assert(0, &[]);
    for (workspace, added) in [
        (probe, "check Probe visible is true"),
        (pantry(PANTRY), "check Main texts contains Rice"),
    ] {
        workspace.write(STEPS, format!("# New\n{added}\n{}", workspace.read(STEPS)));
        workspace.run("-s T --strict").assert(0, &[]);
        workspace.run("-s T --input view").assert(0, &[]);
    }
}

#[test]
fn a_step_that_does_not_fit_fails_with_its_file_and_line() {
    for (lines, code, words) in [
        ("push Probe/Ad", 1, "the nearest are \"Add\""),
        ("check Probe/Text txet is x", 10, "the nearest is \"text\""),
        ("tick Probe/Text", 10, "`type PATH TEXT`"),
        ("choose Probe/Colour Mauve", 10, "\"Blue\""),
        ("check Probe/Add text contains Sum", 20, "text = \"Add\""),
        ("check Probe/Add text matches ^dd", 20, "matches \"^dd\""),
        ("check Probe/Colour rows count 2", 20, "3 line(s)"),
        ("puhs Probe/Add", 1, "the nearest is `push`"),
        ("type Probe/Text @name", 1, "no row of data"),
    ] {
        let steps = format!("# Hello\n{lines}\npush Probe/Quit\n");
        let workspace = with_steps("SetOdtParam TYPE=RECORD\nprobe\n", &steps);
        let said = workspace.run("-s T");
        said.assert(code, &["T.rec/capture.steps:2", "line 2", words]);
    }
}

#[test]
fn a_line_cannot_use_what_no_person_could() {
    let mockup = "W | window\nW/Open | button | Open | open Box\nW/Quit | button | Quit | quit\n\
        W/Book | tabs\nW/Book/A | page\nW/Book/B | page\nW/Book/B/Go | button | Go | log go";
    let script = format!("SetOdtParam TYPE=RECORD\nMOCKUP='{mockup}' mockup\n");
    let workspace = with_steps(&script, "push W/Book/B/Go\npush W/Quit\n");
    workspace.run("-s T").assert(10, &["hidden"]);
    workspace.write(STEPS, "tab W/Book B\npush W/Book/B/Go\npush W/Quit\n");
    workspace.run("-s T").assert(0, &[]);

    let iced = pantry("close Main\n");
    iced.write(STEPS, "push Main/Flour\nclose Main\n");
    iced.run("-s T").assert(10, &["a click sends nothing"]);
    iced.write(STEPS, "choose 'Main/Shelf list' Top\nclose Main\n");
    iced.run("-s T").assert(10, &["\"Upper\", \"Lower\""]);
}

#[test]
fn a_row_gives_its_cells_and_a_missing_column_names_the_nearest() {
    let row = r#"{"name": "a", "cells": {"customer": "Oak & Co"}}"#;
    let script = format!("SetOdtParam TYPE=RECORD\nDACAPO_ROW='{row}' probe\n");
    let steps = "type Probe/Text @customer\ncheck Probe/Text text is 'Oak & Co'\npush Probe/Quit\n";
    let workspace = with_steps(&script, steps);
    workspace.run("-s T").assert(0, &[]);
    workspace.write(STEPS, steps.replace("@customer", "@costumer"));
    let said = workspace.run("-s T");
    said.assert(1, &["capture.steps:1", "the nearest heading is `customer`"]);
}

#[test]
fn a_spinner_a_slider_and_an_applications_own_widget_take_their_values() {
    let steps = "\
        set Gallery/Tabs/Form/Volume 7\ncheck Gallery/Tabs/Form/Volume value is 7\n\
        type Gallery/Tabs/Form/Size 1.5\ncheck Gallery/Tabs/Form/Size value is 1.50\n\
        send Gallery/Tabs/Form/Rating Rate 4\npush Gallery/MenuBar/File/Quit\n";
    with_steps(GALLERY, steps).run("-s T").assert(0, &[]);
}

#[test]
fn a_message_that_a_line_names_is_held_until_that_line() {
    let workspace = pantry(
        "push Main/Save\nwait 1s\ncheck Main texts contains '0 saves'\n\
         receive Saved\ncheck Main texts contains '1 saves'\nclose Main\n",
    );
    let said = workspace.shell("PANTRY=twice mkodt -s T");
    said.assert(20, &["line 4", "2 saves"]);
}

#[test]
fn a_reworded_iced_widget_is_healed_and_the_comments_stay() {
    for (old, new) in [("Clear", "Wipe"), ("Sorted", "Ordered")] {
        let workspace = pantry(PANTRY);
        let heal = format!("PANTRY={old}={new} mkodt -s T --heal --update");
        workspace.shell(&heal).assert(0, &["healed"]);
        assert_eq!(workspace.read(STEPS), PANTRY.replace(old, new));
    }
}

#[test]
fn a_renamed_node_is_healed_and_the_comments_stay() {
    let script = |name: &str| {
        let mockup = format!(
            "W | window\nW/Log | log\nW/{name} | button | Add | log add\nW/Quit | button | Quit | quit"
        );
        PROBE.replace("probe", &format!("MOCKUP='{mockup}' mockup"))
    };
    let steps = "# Twice\npush W/Add  # One\n\npush W/Add\npush W/Quit\n";
    let workspace = with_steps(&script("Add"), steps);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.write("TestCases/T.sh", script("AddButton"));
    workspace.run("-s T --heal --update").assert(0, &["healed"]);
    assert_eq!(workspace.read(STEPS), steps.replace("W/Add", "W/AddButton"));
    workspace.run("-s T").assert(0, &[]);
    workspace.run("--undo").assert(0, &[]);
    assert_eq!(workspace.read(STEPS), steps);
}

#[test]
fn a_shrunk_text_is_a_text_with_its_comments() {
    let steps = "# Why\npush Main/Tools\npush Main/Save  # First\npush Main/Tools\n\
        push Main/Rice/Delete\nclose Main\n";
    let workspace = pantry(steps);
    let said = workspace.shell("PANTRY=fragile mkodt -s T --shrink || true");
    said.assert(0, &["shrunk from 5 steps to 2"]);
    let shrunk = workspace.read("Output/T.min.rec/capture.steps");
    assert_eq!(
        shrunk,
        "# Why\npush Main/Save  # First\npush Main/Rice/Delete\n"
    );
}

#[test]
fn a_line_can_be_added_above_the_first_though_messages_come_at_the_start() {
    let workspace = Workspace::new(&PROBE.replace("probe", "chores"));
    let steps = "push Main/Lock\npush Main/Cancel\nclose Main\n";
    workspace.write(STEPS, steps);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.write(STEPS, format!("check Main title is Chores\n{steps}"));
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_password_in_clear_stays_masked_through_a_rename_and_in_the_error_of_a_slip() {
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD Check=effects\ngallery\n");
    let write = |line: &str| {
        let line = line.replace("$P", "Gallery/Tabs/Form/Password");
        workspace.write(STEPS, format!("{line}\npush Gallery/MenuBar/File/Quit\n"));
    };
    write("type $P Zebra-horse-7731");
    workspace.run("-s T --update").assert(0, &[]);
    let rename = "recordtools -ChangeSubPath Form Login . --in-place";
    workspace.shell(rename).assert(0, &[]);
    let baseline = workspace.read("OutputRef/T.effects");
    assert!(baseline.contains("Login/Password") && !baseline.contains("Zebra"));

    for slip in ["type $P @", "set $P ", "check $P text is "] {
        write(&format!("{slip}Zebra-horse-7731"));
        let said = workspace.run("-s T").text;
        assert!(said.contains("1 KO") && !said.contains("Zebra"), "{said}");
    }
}
