//! Repair of an iced application's records, whose names are its labels.

use dacapo_testing::pantry::{EFFECTS_FILE, Pantry, close, push, tour};

const HEAL: &str = "mkodt -s T --heal --update";
const RECORD: &str = "Samples.tst/FunctionTests/InputData/T.rec";

/// That `--heal --update` says these words, and changes nothing.
#[track_caller]
fn assert_not_healed(pantry: &Pantry, changes: &str, words: &[&str]) {
    let said = pantry.run(changes, &format!("! {HEAL}"));
    said.assert(0, words);
    pantry.run("", "mkodt -s T").assert(0, &[]);
}

#[test]
fn a_reworded_widget_is_found_by_its_message_and_leaves_the_baseline_of_an_update() {
    for changes in [
        "Save=Save…",
        "Delete=Remove",
        "Clear=Wipe / reset",
        "New item=What to buy",
        "Sorted=In order",
        "Shelf=Rack",
        "Lower=Floor",
        "Rice=Brown rice",
        "Rice=Brown rice,Delete=Remove",
        "Delete=Remove,Sorted=In order,Clear=Wipe",
    ] {
        let pantry = Pantry::new(&tour());
        let said = pantry.run(changes, HEAL);
        said.assert(0, &["healed", "same-message"]);
        let healed = pantry.0.read(EFFECTS_FILE);
        pantry.run(changes, "mkodt -s T --update").assert(0, &[]);
        assert_eq!(healed, pantry.0.read(EFFECTS_FILE), "{changes}");
    }
}

#[test]
fn a_repair_leaves_the_rewording_of_an_unused_widget_to_fail_at_start_up() {
    let pantry = Pantry::new(&tour());
    let changes = "New item=What to buy,Note=Remark";
    pantry.run(changes, HEAL).assert(20, &["healed"]);
    let said = pantry.run(changes, "mkodt -s T");
    said.assert(20, &["start-up differs", "Remark"]);
    assert!(!said.text.contains("What to buy"), "{}", said.text);
}

#[test]
fn a_repair_accepts_no_other_new_effect() {
    let pantry = Pantry::new(&tour());
    assert_not_healed(&pantry, "Save=Store,twice", &["no repair", "CR9"]);
}

#[test]
fn the_opposite_is_not_proved_by_the_same_message() {
    let pantry = Pantry::new(&tour());
    assert_not_healed(&pantry, "Lock=Unlock", &["suggestion", "rule opposite"]);
}

#[test]
fn a_label_of_another_intent_is_not_proved_by_the_same_message() {
    let pantry = Pantry::new(&tour());
    for changes in ["Delete=Retain", "Clear=Cancel", "Clear=Archive"] {
        assert_not_healed(&pantry, changes, &["suggestion", "rule other-intent"]);
    }
}

#[test]
fn of_two_buttons_with_one_message_neither_is_taken() {
    let pantry = Pantry::new(&tour());
    assert_not_healed(
        &pantry,
        "Save=Store,twin",
        &["ambiguous", "Store/", "Keep/"],
    );
}

#[test]
fn a_button_that_is_gone_is_not_replaced_by_an_icon_or_by_one_that_the_record_knew() {
    let pantry = Pantry::new(&tour());
    assert_not_healed(
        &pantry,
        "unsaved",
        &["no new widget in its place sends Save"],
    );
    assert_not_healed(&pantry, "unsaved,twin,Keep=\u{f0c7}", &["all along"]);

    let both = [push("Keep"), push("Save"), close()];
    let pantry = Pantry::new(&[push("Save"), close()]);
    let record = dacapo_testing::steps::bytes(&both);
    pantry.0.write("InputData/T.rec/capture.rec", record);
    pantry.run("twin", "mkodt -s T --update").assert(0, &[]);
    pantry.run("twin,unsaved", HEAL).assert(1, &["no repair"]);
}

#[test]
fn a_button_that_no_step_shows_coming_may_be_an_unused_twin_and_is_only_suggested() {
    let pantry = Pantry::new(&tour());
    pantry.run("twin", "mkodt -s T").assert(20, &["start-up"]);
    let words = ["suggestion", "-ChangeSubPath Save/ Keep/", "all along"];
    assert_not_healed(&pantry, "twin,unsaved", &words);
    // A rewording looks just the same.
    assert_not_healed(&pantry, "Save=Keep", &words);
}

#[test]
fn the_row_that_has_shifted_into_a_lost_ones_place_is_not_taken_for_it() {
    let pantry = Pantry::new(&[push("Flour/Delete"), close()]);
    assert_not_healed(&pantry, "shifted", &["Flour/ Rice/", "only a position"]);

    // Its own row is still there, and the recorded message is now that of the next.
    let pantry = Pantry::new(&[push("Rice/Delete"), close()]);
    assert_not_healed(&pantry, "shifted,Delete=Remove", &["sends Delete(1)"]);
}

#[test]
fn a_typed_text_that_is_shown_wrongly_is_no_rewording() {
    let pantry = Pantry::new(&tour());
    assert_not_healed(&pantry, "Oats=Oat", &["a result and no rewording"]);
}

#[test]
fn one_records_proof_mends_a_baseline_that_only_shows_the_label() {
    let pantry = Pantry::new(&tour());
    pantry.add("Look", &[push("Tools"), close()]);
    let said = pantry.run("Clear=Wipe", "mkodt -a --heal --update");
    said.assert(0, &["same-message", "other-record"]);
}

#[test]
fn recordtools_renames_a_label_in_contexts_in_numbered_names_and_in_what_is_shown() {
    let pantry = Pantry::new(&[push("Rice/Delete"), push("Delete#2"), close()]);
    let main = "CATCommandSelector/CATApplication/Main";
    let commands = format!(
        "recordtools -ChangePath {main}/Rice {main}/Corn {RECORD} --in-place
        recordtools -ChangeSubPath Delete Remove {RECORD} --in-place
        recordtools -Describe {RECORD}
        mkodt -s T"
    );
    let said = pantry.run("Rice=Corn,Delete=Remove", &commands);
    said.assert(0, &["Remove (Corn)", "Remove#2"]);
}

#[test]
fn a_message_that_was_renamed_is_advised_on_and_mended_by_change_data_string() {
    let pantry = Pantry::new(&tour());
    let said = pantry.run("stored", "mkodt -s T --heal");
    said.assert(10, &["there came Stored", "-ChangeDataString OLD NEW"]);
    let mend =
        format!("recordtools -ChangeDataString Saved Stored {RECORD} --in-place; mkodt -s T");
    pantry.run("stored", &mend).assert(0, &[]);
}
