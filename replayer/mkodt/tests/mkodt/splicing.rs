//! `-C --insert` and `-C --replace`.
//!
//! Most tests give the new input by `--resume`, which needs no display. Those at the end capture it.

use std::fs;

use dacapo_format::{Datum, Interaction, events};
use dacapo_testing::desktop::{Desktop, Running, await_step};
use dacapo_testing::pantry::{Pantry, tour};
use dacapo_testing::steps::step;
use dacapo_testing::workspace::Said;

use crate::mockups::{Mocked, push, timed, type_in};

const FORM: &str = "W/Name | editor\nW/Save | button | Save | log saved\n";
const WITH_CITY: &str = "W/Name | editor\nW/Save | button | Save | need City saved\n\
    W/CityLabel | frame | City\nW/City | editor\n";
const BAR: &str = "^dacapo capture$";
const PANTRY: &str = "^Pantry";

fn form() -> Mocked {
    Mocked::new(FORM, &[type_in("Name", "Ann"), push("Save")])
}

/// Runs `mkodt` with `-C`, these flags, and these steps as its new input.
fn splice(mocked: &Mocked, interface: &str, flags: &str, steps: &[Interaction]) -> Said {
    let folder = mocked.0.root().join("new.rec");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("capture.rec"), timed(steps)).unwrap();
    mocked.run(interface, &format!("-C {flags} --resume new.rec"))
}

fn ids_and_times(mocked: &Mocked) -> String {
    let words = |step: Interaction| format!("{}@{}", step.id, step.time.unwrap());
    let steps: Vec<String> = mocked.steps().into_iter().map(words).collect();
    steps.join(" ")
}

#[test]
fn a_new_field_takes_one_action_which_shows_what_it_accepts_and_can_be_undone() {
    let mocked = form();
    let before = mocked.files();
    let city = [type_in("City", "O"), type_in("City", "Oslo")];
    let said = splice(&mocked, WITH_CITY, "-s T --insert CR1", &city);
    said.assert(
        0,
        &[
            "+ W/City made",
            "+ W/CityLabel made",
            r#"+ W/City text = "Oslo""#,
        ],
    );
    assert_eq!(
        ids_and_times(&mocked),
        "CR1@1000 CR4@2000 CR5@3000 CR2@4000 CR3@5000"
    );
    mocked.run(WITH_CITY, "-s T").assert(0, &[]);

    mocked.run(FORM, "--undo").assert(0, &[]);
    assert!(mocked.files() == before);
}

#[test]
fn steps_go_in_before_the_first_and_in_place_of_a_range() {
    let mocked = form();
    let city = [type_in("City", "Oslo")];
    splice(&mocked, WITH_CITY, "-s T --insert start", &city).assert(0, &[]);
    assert_eq!(
        ids_and_times(&mocked),
        "CR4@1000 CR1@2000 CR2@3000 CR3@4000"
    );

    let other = [type_in("City", "Rome")];
    let said = splice(&mocked, WITH_CITY, "-s T --replace cr4..CR1", &other);
    said.assert(0, &["- [CR1]", "+ [CR5]"]);
    assert_eq!(ids_and_times(&mocked), "CR5@1000 CR2@2000 CR3@3000");
    assert!(!mocked.0.read("OutputRef/T.effects").contains("Ann"));
}

#[test]
fn an_ending_that_cannot_be_replayed_is_named_and_nothing_changes() {
    let mocked = form();
    let before = mocked.files();
    let interface = format!("{FORM}W/Ask | button | Ask | ask Sure asked");
    let said = splice(
        &mocked,
        &interface,
        "-s T --insert CR1 --update",
        &[push("Ask")],
    );
    said.assert(1, &["no longer fits", "blocking box", "CR2", "--resume"]);
    assert!(mocked.files() == before);
}

#[test]
fn a_result_that_changes_is_shown_and_accepted_only_when_asked() {
    let mocked = form();
    let before = mocked.files();
    let interface = WITH_CITY.replace("saved", "stored");
    let city = [type_in("City", "Oslo")];
    let said = splice(&mocked, &interface, "-s T --insert CR1", &city);
    let difference = r#"+ W/Log text = "stored""#;
    said.assert(20, &["no longer fits", "CR2", difference, "--update"]);
    assert!(mocked.files() == before);

    let said = splice(&mocked, &interface, "-s T --insert CR1 --update", &city);
    said.assert(0, &[difference]);
    mocked.run(&interface, "-s T").assert(0, &[]);
}

#[test]
fn an_old_label_that_changes_beside_a_new_field_is_not_taken_along() {
    let interface = WITH_CITY.replace("| Save |", "| Burn |");
    let said = splice(
        &form(),
        &interface,
        "-s T --insert CR1",
        &[type_in("City", "Oslo")],
    );
    said.assert(20, &["no longer fits", "Burn"]);
}

#[test]
fn a_place_that_makes_no_sense_is_refused_before_any_window_opens() {
    let mocked = form();
    for (flags, code, words) in [
        ("-C --insert CR9", 1, "no interaction CR9"),
        ("-C --replace CR2..CR1", 1, "CR2 comes after CR1"),
        ("-C --insert CR1 --resume absent", 1, "absent"),
        ("--insert CR1", 2, "--capture"),
        ("-C --insert CR1 --replace CR2", 2, "--replace"),
        ("-C --insert CR1 --from CR2", 2, "--from"),
        ("-C --resume absent", 2, "--resume"),
        ("-C --update", 2, "--update"),
    ] {
        mocked
            .run(FORM, &format!("-s T {flags}"))
            .assert(code, &[words]);
    }
}

#[test]
fn a_text_keeps_its_comments_and_its_lines() {
    let text = "# A name is enough.\ntype W/Name Ann  # or Bob\n\npush W/Save\npush W/Quit\n";
    let mocked = Mocked::written(FORM, &[("T", text)]);
    splice(
        &mocked,
        WITH_CITY,
        "-s T --insert 2",
        &[type_in("City", "Oslo")],
    )
    .assert(0, &[]);
    let changed = mocked.0.read("InputData/T.rec/capture.steps");
    let (new, old): (Vec<_>, Vec<_>) = changed.lines().partition(|it| it.contains("Oslo"));
    assert_eq!((new.len(), old), (1, text.lines().collect()));
    mocked.run(WITH_CITY, "-s T").assert(0, &[]);
}

#[test]
fn a_step_of_a_part_with_no_script_changes_the_part_for_all_that_include_it() {
    let part = "type W/Name Ann\npush W/Save\n";
    let once = "include Fill\npush W/Quit\n";
    let twice = "include Fill\ntype W/Name Bob\ninclude Fill\npush W/Quit\n";
    for flags in [
        "-s T --insert Fill:1",
        "-s U --insert Fill#2:1",
        "-s Fill --insert 1",
    ] {
        let mocked = Mocked::written(FORM, &[("Fill", part), ("T", once), ("U", twice)]);
        let before = mocked.files();
        splice(&mocked, WITH_CITY, flags, &[type_in("City", "Oslo")]).assert(0, &[]);
        let changed = mocked.0.read("InputData/Fill.rec/capture.steps");
        assert_eq!(changed.matches("Oslo").count(), 1, "{flags}: {changed}");
        assert_eq!(mocked.0.read("InputData/U.rec/capture.steps"), twice);
        mocked.run(WITH_CITY, "-a").assert(0, &["2 ODT replayed"]);

        mocked.run(FORM, "--undo").assert(0, &[]);
        assert!(mocked.files() == before, "{flags}");
    }
}

#[test]
fn a_new_picture_gets_its_baseline_under_its_new_id() {
    let picture = step(
        "W",
        events::CHECK_PICTURE,
        &["Shot".into(), Datum::Double(0.0)],
    );
    let drawn = Mocked::new(FORM, &[type_in("Name", "Ann"), picture.clone()]);
    let png = fs::read(drawn.0.path("OutputRef/T.Shot.png")).unwrap();

    let mocked = form();
    fs::create_dir(mocked.0.root().join("new.rec")).unwrap();
    fs::write(mocked.0.root().join("new.rec/Shot.png"), &png).unwrap();
    splice(&mocked, FORM, "-s T --insert CR1", &[picture]).assert(0, &[]);
    assert!(fs::read(mocked.0.path("OutputRef/T.CR4.png")).unwrap() == png);

    // It is an old picture now, and shows what is typed before it.
    let said = splice(
        &mocked,
        FORM,
        "-s T --insert CR1",
        &[type_in("Name", "Bob")],
    );
    said.assert(20, &["no longer fits", "a picture differs"]);
}

/// Starts `--insert` on a form that has gained a City, and types into that.
fn type_city(desktop: &Desktop, mocked: &Mocked, interface: &str, place: &str) -> Running {
    let mut command = mocked.command(interface, &format!("-s T -C --insert {place}"));
    let capture = Running::start(command.env("DISPLAY", &desktop.display));
    desktop.window(BAR);
    desktop.window("^Mock$").click(130, 240).write("X");
    await_step(&mocked.0, r#"Type "X" in "City""#);
    capture
}

#[test]
fn done_on_the_bar_ends_the_new_input_and_a_misfit_keeps_it() {
    let desktop = Desktop::new();
    let mocked = form();
    let before = mocked.files();
    let interface = WITH_CITY.replace("saved", "stored");
    let capture = type_city(&desktop, &mocked, &interface, "CR1");
    desktop.window(BAR).act("key alt+d");
    capture
        .finish()
        .assert(20, &["the new input is kept in", "T.new.rec"]);
    assert!(mocked.files() == before);

    let resume = "-s T -C --insert CR1 --resume Samples.tst/FunctionTests/Output/T.new.rec";
    mocked
        .run(WITH_CITY, resume)
        .assert(0, &[r#"Type "X" in "City""#]);
}

#[test]
fn closing_the_application_ends_the_new_input_and_is_left_out() {
    let desktop = Desktop::new();
    let _openbox = desktop.window_manager();
    let mocked = form();
    let capture = type_city(&desktop, &mocked, WITH_CITY, "start");
    desktop.window("^Mock$").act("key alt+F4");
    capture.finish().assert(0, &[]);
    let words = mocked.0.words("capture.rec");
    assert!(!words.iter().any(|it| it.starts_with("Close")), "{words:?}");
    assert_eq!(words[0], r#"Type "X" in "City""#);
    assert!(!mocked.0.path("Output/T.new.rec").exists());
}

/// Captures an Owner for `pantry` after this step, and then has `end` end the new input.
fn give_owner(desktop: &Desktop, place: &str, end: impl FnOnce()) {
    let pantry = Pantry::new(&tour());
    let mut command = pantry.0.command(&format!("-s T -C --insert {place}"));
    command
        .env("DISPLAY", &desktop.display)
        .env("PANTRY", "owner");
    let capture = Running::start(&mut command);
    desktop.window(BAR);
    desktop.window(PANTRY).click(240, 300);
    await_step(&pantry.0, r#"Click "Owner""#);
    desktop.window(PANTRY).write("A");
    await_step(&pantry.0, r#"Type "A""#);
    end();
    capture.finish().assert(0, &[r#"+ Main shows: +1 "Owner""#]);
    pantry.run("owner", "mkodt -s T").assert(0, &[]);
    assert_eq!(pantry.0.words("capture.rec").len(), tour().len() + 2);
}

#[test]
fn an_iced_application_gains_a_field() {
    let desktop = Desktop::new();
    give_owner(&desktop, "CR2", || {
        desktop.window(BAR).act("key alt+d");
    });
}

#[test]
fn the_closing_of_an_iced_application_is_left_out_too() {
    let desktop = Desktop::new();
    let _openbox = desktop.window_manager();
    give_owner(&desktop, "start", || {
        desktop.window(PANTRY).act("key alt+F4");
    });
}
