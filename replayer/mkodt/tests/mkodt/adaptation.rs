//! `--heal` for a new box and for a widget of another kind. Each rule is shown a real change, which
//! it must prove, and then those that look like it, which must change no file.

use dacapo_format::Interaction;
use dacapo_testing::pantry::{Pantry, tour};
use dacapo_testing::steps::check;
use dacapo_testing::workspace::Said;

use crate::mockups::{Mocked, act, push, type_in};

const HEAL: &str = "-s T --heal --update";
const DELETE: &str = "W/Delete | button | Delete | log deleted\n";
const COMBO: &str = "W/Colour | combo | | show\n";
const RADIOS: &str = "W/Colour | frame | Colour\n\
    W/Colour/R | radio | Red | show\nW/Colour/G | radio | Green | show\n";

/// That the repair is applied, and is all that the test needs.
#[track_caller]
fn assert_healed(mocked: &Mocked, interface: &str, rule: &str) {
    let rule = format!("by the rule {rule}:");
    mocked.run(interface, HEAL).assert(0, &["healed", &rule]);
    let healed = mocked.files();
    mocked.run(interface, "-s T --update").assert(0, &[]);
    assert!(mocked.files() == healed, "an update finds more to change");
}

#[track_caller]
fn assert_not_healed(mocked: &Mocked, interface: &str, words: &[&str]) {
    let before = mocked.files();
    let said = mocked.run(interface, HEAL);
    said.assert(said.code.max(1), words);
    assert!(mocked.files() == before);
}

fn deleting(action: &str) -> String {
    DELETE.replace("log", action)
}

fn choose(line: &str) -> Interaction {
    act("Combo", "Colour", "comboSelect", &[line.into()])
}

#[test]
fn a_new_confirmation_is_answered_each_time_that_it_comes() {
    let clear = "W/Clear | button | Clear | log cleared\n";
    let steps = [push("Delete"), push("Clear"), push("Delete")];
    let mocked = Mocked::new(&format!("{DELETE}{clear}"), &steps);
    assert_healed(&mocked, &(deleting("ask Sure") + clear), "new-box");
    let ids: Vec<String> = mocked.steps().iter().map(|it| it.id.to_string()).collect();
    assert_eq!(ids, ["CR1", "CR5", "CR2", "CR3", "CR6", "CR4"]);
    assert!(mocked.0.words("capture.rec")[1].starts_with("Answer Yes"));
}

#[test]
fn a_new_dialog_is_answered_too() {
    let mocked = Mocked::new(DELETE, &[push("Delete")]);
    let dialog =
        "W/Delete | button | Delete | open Sure\nW/Sure | dialog | Delete it? | log deleted";
    assert_healed(&mocked, dialog, "new-box");
}

#[test]
fn new_box_is_not_fooled_by_an_error_a_notice_or_crossed_answers() {
    let mocked = Mocked::new(DELETE, &[push("Delete")]);
    let command = "-C --insert CR1";
    assert_not_healed(
        &mocked,
        &deleting("alarm Oops"),
        &["rule error-box", command],
    );
    assert_not_healed(
        &mocked,
        &deleting("tell Oops"),
        &["no way to back out", command],
    );
    let words = ["Answer No", "rule backs-out", command];
    assert_not_healed(&mocked, &deleting("ask-reversed Sure"), &words);
    let words = ["ambiguous", "Answer Yes", "Answer No", command];
    assert_not_healed(&mocked, &deleting("ask-in-vain Sure"), &words);

    let failed = "W/Delete | button | Delete | open Oops\n\
        W/Oops | dialog | The backup failed | log deleted";
    assert_not_healed(&mocked, failed, &["rule error-box"]);
    let other_work = deleting("ask Sure").replace("deleted", "archived");
    assert_not_healed(&mocked, &other_work, &["no repair", command]);
}

#[test]
fn a_question_before_the_end_is_told_by_whether_the_application_ends() {
    let mocked = Mocked::new(DELETE, &[push("Delete")]);
    let mut command = mocked.0.command(HEAL);
    let asking = "W | window | Mock\nW/Log | log\nW/Quit | button | Quit | open Bye\n\
        W/Bye | dialog | Leave? | quit\n";
    command.env("MOCKUP", format!("{asking}{DELETE}"));
    Said::from(command.output().unwrap()).assert(0, &["Press OK", "by the rule new-box"]);
}

#[test]
fn with_no_effects_a_checkpoint_tells_yes_from_no_and_nothing_else_does() {
    let script = "SetOdtParam TYPE=RECORD\nmockup\n";
    let unchecked = Mocked::new(DELETE, &[push("Delete")]);
    unchecked.0.write("TestCases/T.sh", script);
    assert_not_healed(&unchecked, &deleting("ask Sure"), &["ambiguous"]);

    let checked = Mocked::new(DELETE, &[push("Delete"), check("W/Log", "text", "deleted")]);
    checked.0.write("TestCases/T.sh", script);
    let said = checked.run(&deleting("ask Sure"), HEAL);
    said.assert(0, &["Answer Yes", "by the rule new-box"]);
}

#[test]
fn a_choice_follows_its_widget_to_another_kind_and_back() {
    let mut checkpoint = check("W/Colour", "selection", "Green");
    checkpoint.data[0] = "CATDlgCombo".into();
    let mocked = Mocked::new(COMBO, &[choose("Green"), checkpoint, choose("Red")]);
    assert_healed(&mocked, "W/Colour | list | | show", "same-choice");
    assert_healed(&mocked, RADIOS, "same-choice");
    assert_healed(&mocked, COMBO, "same-choice");
    assert_healed(&mocked, "W/Paint | list | | show", "same-outcome");
}

#[test]
fn a_tick_and_a_number_follow_too() {
    let steps = [
        act("CheckButton", "Snap", "chkBModify", &[1.into()]),
        act(
            "Slider",
            "Size",
            "sliderModify",
            &[dacapo_format::Datum::Double(4.0)],
        ),
    ];
    let interface = "W/Snap | check | Snap | show\nW/Size | slider | | show";
    let mocked = Mocked::new(interface, &steps);
    let changed = interface
        .replace("check", "switch")
        .replace("slider", "spinner");
    assert_healed(&mocked, &changed, "same-choice");
}

#[test]
fn same_choice_is_not_fooled_by_a_widget_that_does_other_work_or_says_the_opposite() {
    let mocked = Mocked::new(COMBO, &[choose("Green")]);
    let words = ["no repair", "-C --replace CR1"];
    assert_not_healed(&mocked, "W/Colour | list", &words);
    assert_not_healed(
        &mocked,
        &RADIOS.replace("Green | show", "Green | log Red"),
        &words,
    );

    let mut tick = act("CheckButton", "Grid", "chkBModify", &[1.into()]);
    tick.label = Some("Show the grid".into());
    let mocked = Mocked::new("W/Grid | check | Show the grid | show", &[tick]);
    assert_not_healed(
        &mocked,
        "W/Grid | switch | Hide the grid | show",
        &["rule opposite"],
    );
    assert_not_healed(&mocked, "W/Rulers | switch | Rulers | show", &["no repair"]);
}

#[test]
fn same_outcome_is_not_fooled_by_another_list_with_the_same_lines() {
    let mocked = Mocked::new("W/Colour | combo | | log modified", &[choose("Green")]);
    assert_not_healed(
        &mocked,
        "W/Theme | list | | log modified",
        &["only a suggestion"],
    );

    let mocked = Mocked::new(COMBO, &[choose("Green")]);
    let two = "W/Ink | list | | show\nW/Paper | list | | show";
    let said = mocked.run(two, "-s T --heal");
    said.assert(said.code.max(1), &["ambiguous"]);
}

#[test]
fn a_new_required_field_gets_the_command_that_fills_it_in() {
    let form = "W/Name | editor\nW/Save | button | Save | log saved\n";
    let mocked = Mocked::new(form, &[type_in("Name", "Ann"), push("Save")]);
    let changed = form.replace("log", "need City") + "W/City | editor";
    assert_not_healed(&mocked, &changed, &["\"City\"", "-C --insert CR1"]);
}

#[test]
fn a_repair_within_a_part_is_made_to_the_part_once() {
    let scenario = "include Tidy\npush W/Quit\n";
    let part = "# Out with it.\npush W/Delete\nchoose W/Colour Green\n";
    let records = [("Tidy", part), ("T", scenario), ("U", scenario)];
    let mocked = Mocked::written(&format!("{DELETE}{COMBO}"), &records);

    let changed = deleting("ask Sure") + RADIOS;
    mocked
        .run(&changed, "-a --heal --update")
        .assert(0, &["healed"]);
    let healed = mocked.0.read("InputData/Tidy.rec/capture.steps");
    assert!(
        healed.starts_with("# Out with it.\npush W/Delete\n"),
        "{healed}"
    );
    assert_eq!(healed.matches("answer W/Sure yes").count(), 1, "{healed}");
    for name in ["T", "U"] {
        assert_eq!(
            mocked
                .0
                .read(&format!("InputData/{name}.rec/capture.steps")),
            scenario
        );
    }

    let renamed = changed.replace("W/Delete |", "W/DeleteButton |");
    mocked
        .run(&renamed, "-a --heal --update")
        .assert(0, &["healed"]);
    assert!(
        mocked
            .0
            .read("InputData/Tidy.rec/capture.steps")
            .contains("W/DeleteButton")
    );
    mocked.run(&renamed, "-a").assert(0, &[]);
}

#[track_caller]
fn assert_pantry_healed(pantry: &Pantry, changes: &str, rule: &str) {
    let said = pantry.run(changes, "mkodt -s T --heal --update; mkodt -s T");
    said.assert(0, &["healed", &format!("by the rule {rule}:")]);
}

#[test]
fn an_iced_confirmation_is_answered_whether_it_guards_a_change_or_a_task() {
    for changes in [
        "ask Delete",
        "ask Delete,modal",
        "ask Delete,alone",
        "ask Clear",
        "ask Save",
    ] {
        assert_pantry_healed(&Pantry::new(&tour()), changes, "new-box");
    }
}

#[test]
fn an_iced_box_that_reports_trouble_or_guards_nothing_that_shows_is_not_answered_away() {
    let pantry = Pantry::new(&tour());
    let heal = "! mkodt -s T --heal --update";
    let said = pantry.run("ask Clear,Sure?=Could not make a backup", heal);
    said.assert(0, &["rule error-box"]);
    let said = pantry.run("ask Clear,Yes=Cancel,No=Go on", heal);
    said.assert(0, &["rule backs-out"]);
    pantry
        .run("ask Lock", heal)
        .assert(0, &["no repair", "-C --insert CR7"]);
    pantry.run("", "mkodt -s T").assert(0, &[]);
}

#[test]
fn an_iced_pick_list_may_become_radios_that_send_its_message_and_back() {
    let pantry = Pantry::new(&tour());
    let said = pantry.run("radios,crossed", "! mkodt -s T --heal --update");
    said.assert(0, &["no repair"]);
    assert_pantry_healed(&pantry, "radios", "same-outcome");
    assert_pantry_healed(&pantry, "", "same-outcome");
}

#[test]
fn a_new_required_field_of_an_iced_application_gets_its_command() {
    let said = Pantry::new(&tour()).run("owner", "! mkodt -s T --heal");
    said.assert(0, &["\"Owner\"", "-C --insert CR2"]);
}
