//! A recorded call, and each way in which a replay can differ from it.

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use dacapo::Ui;
use dacapo_protocol::{Request, codes};
use serde_json::{Value, json};

use super::fixture::{Fixture, Log, Program, forbidden, program};

type Stock = Result<u32, String>;

fn ask(log: &Log, ui: &mut Ui<Log>, question: Value, work: fn(Value) -> Stock) {
    ui.call(log.label, "Stock", question, work, |log, ui, answer| {
        log.add(ui, answer)
    });
}

/// Asks when this button is pushed.
fn asking(at: &'static str, question: Value, work: fn(Value) -> Stock) -> Program {
    program(move |button, log, ui| {
        if button == at {
            ask(log, ui, question.clone(), work);
        }
    })
}

fn question() -> Value {
    json!({"part": "M6", "sizes": [10, 20]})
}

fn captured() -> Fixture {
    Fixture::captured(&asking("B", question(), |_| Ok(120)), "A B 1 C").0
}

#[test]
fn the_stored_answer_arrives_and_the_work_does_not_run() {
    let runs = Arc::new(AtomicU32::new(0));
    let counted = runs.clone();
    let app = program(move |button, log, ui| {
        let runs = counted.clone();
        let work = move |()| runs.fetch_add(1, Ordering::SeqCst);
        if button != "B" {
            ui.call(log.label, "Count", (), work, |log, ui, count| {
                log.add(ui, count)
            });
        }
    });
    let (fixture, lines) = Fixture::captured(&app, "1 A 2");
    assert_eq!(fixture.replay(&app), Ok(lines));
    assert_eq!(runs.load(Ordering::SeqCst), 2);
    insta::assert_snapshot!(fixture.answers());
}

#[test]
fn answers_come_in_their_recorded_order_and_a_cancelled_call_has_none() {
    let app = program(|button, log, ui| {
        if button == "A" {
            let (tell, told) = std::sync::mpsc::channel();
            let slow = move |word: String| told.recv().map(|()| word).ok();
            ui.call(log.label, "Echo", "slow".into(), slow, |log, ui, word| {
                log.add(ui, word)
            });
            ui.call(
                log.label,
                "Echo",
                "quick".to_owned(),
                Some,
                move |log, ui, word| {
                    log.add(ui, word);
                    let _ = tell.send(());
                },
            );
            let dropped = ui.call(log.label, "Echo", 3, Some, |log, ui, it| log.add(ui, it));
            ui.cancel(dropped);
        }
    });
    let (fixture, lines) = Fixture::captured(&app, "A 2");
    assert_eq!(lines, [r#"Some("quick")"#, r#"Some("slow")"#]);
    assert_eq!(fixture.replay(&app), Ok(lines));
    insta::assert_snapshot!(fixture.answers());
}

#[test]
fn a_call_ends_with_its_owner() {
    let app = program(|button, log, ui| {
        if button == "A" {
            let owner = ui.add(log.label, "Owner", dacapo::widgets::Label::new(""));
            ui.call(owner, "Lost", 1, Some, |log, ui, it| log.add(ui, it));
            ui.destroy(owner);
            ui.call(log.label, "Kept", 2, Some, |log, ui, it| log.add(ui, it));
        }
    });
    let (fixture, lines) = Fixture::captured(&app, "A 1");
    assert_eq!(lines, ["Some(2)"]);
    assert!(!fixture.answers().contains(r#"answer "Lost""#));
}

#[test]
fn a_timers_call_is_replayed_and_missed() {
    let polling = |does_ask: bool| {
        program(move |button, log, ui| {
            if button == "A" && does_ask {
                ui.after(log.label, Duration::from_millis(5), |log, ui| {
                    ask(log, ui, question(), |_| Ok(7));
                });
            }
        })
    };
    let (fixture, lines) = Fixture::captured(&polling(true), "A 1");
    assert!(fixture.answers().contains(r#"(timer) call "Stock""#));
    assert_eq!(fixture.replay(&polling(true)), Ok(lines));
    assert_eq!(
        fixture.replay(&polling(false)).unwrap_err().code,
        codes::DIFFERENT
    );
}

#[test]
fn another_question_fails_with_the_difference() {
    let fixture = captured();
    let wrong = json!({"part": "M6", "sizes": [10, 25], "rush": true});
    let failure = fixture.replay(&asking("B", wrong, forbidden)).unwrap_err();
    insta::assert_snapshot!(fixture.shown(&failure));
    assert_eq!(
        failure.differences[0].to_string(),
        "call:Stock question.sizes[1]: \"25\" instead of \"20\""
    );
}

#[test]
fn a_call_that_the_record_lacks_fails_even_if_it_is_only_a_step_early() {
    let fixture = captured();
    let failure = fixture
        .replay(&asking("A", question(), forbidden))
        .unwrap_err();
    insta::assert_snapshot!(fixture.shown(&failure));

    let twice = program(|button, log, ui| {
        if button == "B" {
            ask(log, ui, question(), forbidden);
            ask(log, ui, question(), forbidden);
        }
    });
    let failure = fixture.replay(&twice).unwrap_err();
    assert_eq!(failure.cause, r#"the call "Stock" is not in the record"#);
}

#[test]
fn a_stored_call_that_never_comes_fails_at_its_step() {
    let fixture = captured();
    let failure = fixture
        .replay(&asking("C", question(), forbidden))
        .unwrap_err();
    insta::assert_snapshot!(fixture.shown(&failure));
}

#[test]
fn what_is_stored_for_no_step_fails_at_the_end() {
    let app = asking("B", question(), forbidden);
    for (old, new) in [
        ("[CR2] call", "[CR9] call \"Other\"\n 1\n[CR2] call"),
        ("[CR2] call", "(timer) read \"id\"\n \"x\"\n[CR2] call"),
    ] {
        let fixture = captured();
        fixture.edit_answers(old, new);
        let failure = fixture.replay(&app).unwrap_err();
        assert!(failure.cause.ends_with("never came"), "{failure}");
    }
}

#[test]
fn the_order_of_fields_and_an_uncompared_field_make_no_difference() {
    let stamped = |stamp: u32, is_marked: bool| {
        program(move |button, log, ui| {
            if is_marked {
                ui.mark_uncompared("Sum", "stamp");
            }
            // Each map has an order of its own.
            let mut fields: HashMap<String, u32> = (0..20).map(|it| (it.to_string(), it)).collect();
            fields.insert("stamp".into(), stamp);
            if button == "A" {
                ui.call(
                    log.label,
                    "Sum",
                    fields,
                    |it| it.len(),
                    |log, ui, it| log.add(ui, it),
                );
            }
        })
    };
    let (fixture, lines) = Fixture::captured(&stamped(1, true), "A 1");
    assert_eq!(fixture.replay(&stamped(2, true)), Ok(lines));
    let failure = fixture.replay(&stamped(2, false)).unwrap_err();
    assert_eq!(failure.found, "question.stamp = 2");
}

#[test]
fn a_person_can_turn_an_answer_into_an_error() {
    let fixture = captured();
    fixture.edit_answers(r#"{"Ok": 120}"#, r#"{"Err": "no route"}"#);
    let lines = fixture.replay_as(&asking("B", question(), forbidden), Request::default());
    assert_eq!(lines.unwrap(), [r#"Err("no route")"#]);
}

#[test]
fn a_damaged_or_misfitting_answer_gives_1_with_its_place() {
    let mut shown = Vec::new();
    for value in [r#"{"Ok": 120"#, r#"{"Ok": "many"}"#] {
        let fixture = captured();
        fixture.edit_answers(r#"{"Ok": 120}"#, value);
        let failure = fixture
            .replay(&asking("B", question(), forbidden))
            .unwrap_err();
        shown.push(fixture.shown(&failure));
    }
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_missing_file_fails_and_a_capture_that_asks_nothing_removes_it() {
    let fixture = captured();
    assert_eq!(fixture.capture(&program(|_, _, _| {}), "A").0.failure, None);
    assert!(!fixture.answers_file().exists());

    let failure = fixture
        .replay(&asking("A", question(), forbidden))
        .unwrap_err();
    assert!(failure.notes[0].starts_with("there is no "), "{failure}");
}

#[test]
fn a_value_that_does_not_read_back_ends_the_capture_and_replaces_nothing() {
    let fixture = captured();
    let before = fixture.answers();
    let app = program(|_, log, ui| {
        ui.call(
            log.label,
            "Mean",
            (),
            |()| f64::NAN,
            |log, ui, it| log.add(ui, it),
        );
    });
    let failure = fixture.capture(&app, "1").0.failure.unwrap();
    assert!(
        failure
            .cause
            .starts_with(r#"the answer to "Mean" cannot be stored"#),
        "{failure}"
    );
    assert_eq!(fixture.answers(), before);
}

#[test]
fn a_number_that_json_lacks_is_not_taken_for_null() {
    let in_answer = program(|_, log, ui| {
        let mean = |()| vec![Some(f64::NAN)];
        ui.call(log.label, "Mean", (), mean, |log, ui, it| log.add(ui, it));
    });
    let in_question = program(|_, log, ui| {
        let range = (0, f32::INFINITY);
        ui.call(
            log.label,
            "Sum",
            range,
            |_| 1,
            |log, ui, it| log.add(ui, it),
        );
    });
    let too_long = program(|_, log, ui| {
        ui.call(
            log.label,
            "Find",
            1_u128 << 100,
            |_| 1,
            |log, ui, it| log.add(ui, it),
        );
    });
    for (app, words) in [
        (too_long, "more than 64 bits"),
        (in_answer, "JSON has no NaN"),
        (in_question, "JSON has no inf"),
    ] {
        let failure = Fixture::new().capture(&app, "1").0.failure.unwrap();
        assert!(failure.cause.contains(words), "{failure}");
    }
}

#[test]
#[cfg(unix)]
fn a_capture_that_asks_nothing_leaves_no_link_dangling() {
    let fixture = captured();
    let linked = fixture.path("linked.answers");
    std::fs::rename(fixture.answers_file(), &linked).unwrap();
    std::os::unix::fs::symlink(&linked, fixture.answers_file()).unwrap();
    let silent = program(|_, _, _| {});
    assert_eq!(fixture.capture(&silent, "A").0.failure, None);
    assert_eq!(fixture.answers(), "# dacapo answers, format 1\n");
    fixture.replay(&silent).unwrap();
}

#[test]
fn the_journal_of_a_crash_replays_with_its_own_answers() {
    let app = program(|button, log, ui| {
        if button == "A" {
            ui.call(
                log.label,
                "Rows",
                (),
                |()| 0,
                |_, ui, rows: u32| {
                    std::panic::resume_unwind(Box::new(format!("{rows} rows in {}", ui.new_id())));
                },
            );
        }
    });
    let fixture = Fixture::new();
    let crash = fixture.capture(&app, "A 1").0.failure.unwrap();
    let request = Request {
        record: Some(fixture.path("InputData/T.rec/capture.crash.rec")),
        ..Request::default()
    };
    let again = fixture.replay_as(&app, request).unwrap_err();
    assert_eq!(again.code, codes::PANIC);
    assert_eq!(
        again.found.split(", at").next(),
        crash.found.split(", at").next()
    );

    // The next capture keeps both files under another name.
    fixture.capture(&app, "B");
    let kept = fs::read_to_string(fixture.path("InputData/T.rec/capture.crash.1.answers"));
    assert!(kept.unwrap().contains(r#"[CR2] answer "Rows""#));
    assert!(
        !fixture
            .path("InputData/T.rec/capture.crash.answers")
            .exists()
    );
}

#[test]
fn a_panic_in_the_work_is_the_applications() {
    let crash = |_| std::panic::resume_unwind(Box::new("no driver"));
    let failure = Fixture::new()
        .capture(&asking("A", question(), crash), "A 1")
        .0
        .failure;
    assert!(failure.unwrap().found.starts_with("no driver"));
}

#[test]
fn an_equal_large_answer_is_stored_once() {
    let app = program(|button, log, ui| {
        let list = |()| vec!["a row of the list".to_owned(); 100];
        if button == "A" {
            ui.call(log.label, "List", (), list, |log, ui, rows| {
                log.add(ui, rows.len())
            });
        }
    });
    let (fixture, lines) = Fixture::captured(&app, "A 1 A 2 A 3");
    assert_eq!(fixture.answers().matches("a row of the list").count(), 100);
    assert_eq!(fixture.replay(&app), Ok(lines));
}
