//! The date, chance, the clipboard and other programs.

use std::fs;
use std::process::Command;

use dacapo::outside::jiff::Timestamp;
use dacapo_protocol::{Request, codes};

use super::fixture::{Fixture, Program, program};

fn dated() -> Program {
    program(|button, log, ui| {
        if button == "A" {
            log.add(ui, ui.date_time().strftime("%F %H:%M %:z").to_string());
            log.add(ui, ui.time_zone().iana_name().map(str::to_owned));
        }
    })
}

#[test]
fn the_date_ids_and_random_numbers_are_real_at_capture_and_the_same_at_replay() {
    let app = program(|_, log, ui| {
        log.add(ui, ui.date_time().timestamp().as_millisecond());
        log.add(ui, ui.new_id());
        log.add(ui, ui.random());
    });
    let before = Timestamp::now().as_millisecond();
    let (fixture, lines) = Fixture::captured(&app, "A");
    assert!((before..=Timestamp::now().as_millisecond()).contains(&lines[0].parse().unwrap()));
    assert_ne!(lines[1], lines[4]);
    assert_ne!(lines[1..3], Fixture::captured(&app, "A").1[1..3]);
    assert_eq!(fixture.replay(&app), Ok(lines));
}

#[test]
fn one_line_moves_a_scenario_to_another_day_and_zone() {
    let (fixture, _) = Fixture::captured(&dated(), "A");
    let replay_on = |date: &str| {
        let text = format!("# dacapo answers, format 1\n(start) read \"date\"\n  {date:?}\n");
        fs::write(fixture.answers_file(), text).unwrap();
        fixture.replay_as(&dated(), Request::default())
    };
    // The offset is the winter's.
    let lines = replay_on("2028-07-29T09:30:00+01:00[Europe/Paris]").unwrap();
    assert_eq!(
        lines,
        ["\"2028-07-29 09:30 +02:00\"", "Some(\"Europe/Paris\")"]
    );

    let failure = replay_on("29 July").unwrap_err();
    assert_eq!(failure.code, codes::RECORD);
    assert!(
        failure
            .cause
            .contains("line 2: the value of \"date\" must be like"),
        "{failure}"
    );
}

#[test]
fn a_reading_that_the_record_lacks_fails() {
    let (fixture, _) = Fixture::captured(&program(|_, _, _| {}), "A");
    let failure = fixture.replay_as(&dated(), Request::default()).unwrap_err();
    assert_eq!(failure.cause, "the reading \"date\" is not in the record");
}

#[test]
fn a_replay_pastes_the_stored_text_and_compares_what_is_copied() {
    let (fixture, _) = Fixture::captured(&program(|_, _, _| {}), "A");
    let stored = "# dacapo answers, format 1\n[CR1] read \"clipboard\"\n  \"bolt\"\n\
        [CR1] call \"copy\"\n  \"BOLT\"\n";
    fs::write(fixture.answers_file(), stored).unwrap();
    let pasting = |change: fn(&str) -> String| {
        program(move |button, _, ui| {
            if button == "A" {
                ui.set_clipboard(change(&ui.clipboard().unwrap()));
            }
        })
    };
    assert_eq!(fixture.replay(&pasting(str::to_uppercase)), Ok(Vec::new()));
    let failure = fixture.replay(&pasting(str::to_lowercase)).unwrap_err();
    assert_eq!(failure.found, "question = \"bolt\"");
}

#[test]
fn a_programs_output_and_code_are_stored_with_no_path_of_this_machine() {
    let fixture = Fixture::new();
    fs::create_dir_all(fixture.path("InputData")).unwrap();
    let mark = fixture.path("InputData/ran");
    let argument = mark.clone();
    let app = program(move |button, log, ui| {
        let mut command = Command::new(if button == "A" {
            "sh"
        } else {
            "no-such-program"
        });
        let script = r#"touch "$0"; echo "$0"; printf '\377' >&2; exit 3"#;
        command.args(["-c", script]).arg(&argument);
        if button != "start" {
            ui.run_program(log.label, "Touch", command, |log, ui, output| {
                let text = |bytes| String::from_utf8(bytes).ok();
                log.add(ui, output.map(|it| (it.code, text(it.stdout), it.stderr)));
            });
        }
    });
    let (_, lines) = fixture.capture(&app, "A 1 B 2");
    fs::remove_file(&mark).unwrap();
    assert_eq!(fixture.replay(&app), Ok(lines));
    assert!(!mark.exists());
    insta::assert_snapshot!(fixture.answers());
}

#[test]
fn the_copies_of_one_step_must_come_in_their_order() {
    let (fixture, _) = Fixture::captured(&program(|_, _, _| {}), "A");
    let stored = "# dacapo answers, format 1\n[CR1] call \"copy\"\n  \"one\"\n\
        [CR1] call \"copy\"\n  \"two\"\n";
    fs::write(fixture.answers_file(), stored).unwrap();
    let copying = |texts: [&'static str; 2]| {
        program(move |button, _, ui| {
            if button == "A" {
                texts.into_iter().for_each(|text| ui.set_clipboard(text));
            }
        })
    };
    fixture.replay(&copying(["one", "two"])).unwrap();
    let failure = fixture.replay(&copying(["two", "one"])).unwrap_err();
    assert_eq!(failure.found, "question = \"two\"");
}
