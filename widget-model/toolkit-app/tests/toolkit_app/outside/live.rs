//! `--live`, with and without `--update`.

use dacapo::outside::Sender;
use dacapo_protocol::Request;
use serde_json::{Value, json};

use super::fixture::{Fixture, Program, forbidden, live, program, with_effects};

fn refresh() -> Request {
    Request {
        update: true,
        ..live()
    }
}

/// `A` asks for a price, and `B` opens a stream of one.
fn pricing(price: fn(()) -> u32) -> Program {
    program(move |button, log, ui| {
        if button == "A" {
            ui.call(log.label, "Price", (), price, |log, ui, it| log.add(ui, it));
        } else if button == "B" {
            let tick = move |(), sender: Sender<u32>| _ = sender.push(price(()) + 1);
            ui.stream(log.label, "Ticks", (), tick, |log, ui, it| log.add(ui, it));
        }
    })
}

#[test]
fn a_world_that_agrees_passes_and_one_that_has_drifted_shows_where() {
    let (fixture, lines) = Fixture::captured(&pricing(|()| 5), "B 1 A 2");
    assert_eq!(fixture.replay_as(&pricing(|()| 5), live()), Ok(lines));
    let failure = fixture.replay_as(&pricing(|()| 8), live()).unwrap_err();
    insta::assert_snapshot!(fixture.shown(&failure));
}

#[test]
fn an_update_refreshes_the_answers_and_keeps_what_a_person_wrote() {
    let (fixture, _) = Fixture::captured(&pricing(|()| 5), "A 1 B 2 A 3");
    fixture.edit_answers("[CR2] answer", "# The list price.\n[CR2] answer");
    fixture.edit_answers(
        "[CR6] answer \"Price\"\n    5",
        "[CR6] answer \"Price\" keep\n    0",
    );
    let lines = fixture.replay_as(&pricing(|()| 8), refresh()).unwrap();
    assert_eq!(lines, ["8", "9", "0"]);
    insta::assert_snapshot!(fixture.answers());
    assert_eq!(fixture.replay(&pricing(forbidden)), Ok(lines));
}

#[test]
fn a_plain_update_sends_nothing_and_accepts_no_other_question() {
    let (fixture, _) = Fixture::captured(&pricing(|()| 5), "A 1");
    let update = Request {
        update: true,
        ..with_effects()
    };
    assert_eq!(
        fixture
            .replay_as(&pricing(forbidden), update.clone())
            .unwrap(),
        ["5"]
    );
    fixture.edit_answers("null", "1");
    fixture.replay_as(&pricing(forbidden), update).unwrap_err();
}

#[test]
fn an_update_takes_in_a_new_call_and_a_new_reading() {
    let (fixture, _) = Fixture::captured(&pricing(|()| 5), "A 1");
    let taxed = |tax: fn(u32) -> u32| {
        program(move |button, log, ui| {
            if button == "A" {
                ui.call(
                    log.label,
                    "Price",
                    (),
                    |()| 5,
                    move |log, ui, price| {
                        log.add(ui, ui.new_id());
                        ui.call(log.label, "Tax", price, tax, |log, ui, it| log.add(ui, it));
                    },
                );
            }
        })
    };
    let lines = fixture
        .replay_as(&taxed(|price| price * 2), refresh())
        .unwrap();
    assert_eq!(lines[1], "10");
    assert_eq!(fixture.replay(&taxed(forbidden)), Ok(lines));
}

#[test]
fn a_job_that_has_become_a_call_needs_no_new_capture() {
    let with_job = program(|button, log, ui| match button {
        "A" => _ = ui.spawn(log.label, "Price", |_| 5, |log, ui, it| log.add(ui, it)),
        _ => log.add(ui, button),
    });
    let with_call = |price: fn(()) -> u32| {
        program(move |button, log, ui| match button {
            "A" => _ = ui.call(log.label, "Price", (), price, |log, ui, it| log.add(ui, it)),
            _ => log.add(ui, button),
        })
    };
    let (fixture, lines) = Fixture::captured(&with_job, "A B 3 A 4");
    fixture.replay(&with_call(forbidden)).unwrap_err();
    assert_eq!(
        fixture.replay_as(&with_call(|()| 5), refresh()).as_ref(),
        Ok(&lines)
    );
    assert_eq!(fixture.replay(&with_call(forbidden)), Ok(lines));
}

#[test]
fn an_update_that_would_poll_for_ever_is_refused() {
    fn poll(log: &mut super::fixture::Log, ui: &mut dacapo::Ui<super::fixture::Log>) {
        ui.call(log.label, "Poll", (), |()| (), |log, ui, ()| poll(log, ui));
    }
    let (fixture, _) = Fixture::captured(&program(|_, _, _| {}), "A");
    let failure = fixture.replay_as(&program(|_, log, ui| poll(log, ui)), refresh());
    assert!(
        failure
            .unwrap_err()
            .cause
            .contains("more than 100 in a row")
    );
    assert!(!fixture.answers_file().exists());
}

/// A stream of these items.
fn sending(items: &'static [u32]) -> Program {
    program(move |button, log, ui| {
        if button == "A" {
            let send =
                |(), sender: Sender<u32>| _ = items.iter().try_for_each(|it| sender.push(*it));
            ui.stream(log.label, "Ticks", (), send, |log, ui, it| log.add(ui, it));
        }
    })
}

#[test]
fn a_kept_item_shifts_no_later_one_whether_or_not_the_server_sends_its_own() {
    for real in [&[1, 2, 3, 4][..], &[1, 3, 4]] {
        let (fixture, _) = Fixture::captured(&sending(&[1, 2, 3, 4]), "A 4");
        fixture.edit_answers("\"Ticks\"\n    2", "\"Ticks\" keep\n    0");
        for request in [refresh(), live()] {
            let lines = fixture.replay_as(&sending(real), request).unwrap();
            assert_eq!(lines, ["1", "0", "3", "4"]);
        }
        let drifted = fixture.replay_as(&sending(&[1, 2, 9, 4]), live());
        assert_eq!(drifted.unwrap_err().found, "item = 9");
    }
}

#[test]
fn an_uncompared_field_is_no_drift_and_an_update_stores_what_the_application_got() {
    let loading = |load: fn(()) -> Value| {
        program(move |button, log, ui| {
            ui.mark_uncompared("Status", "load");
            if button == "A" {
                ui.call(log.label, "Status", (), load, |log, ui, it| log.add(ui, it));
            }
        })
    };
    let (fixture, _) = Fixture::captured(&loading(|()| json!({"load": 100})), "A 1");
    let busier = loading(|()| json!({"load": 200}));
    let unchecked = Request {
        effects: false,
        ..live()
    };
    fixture.replay_as(&busier, unchecked).unwrap();
    let lines = fixture.replay_as(&busier, refresh()).unwrap();
    assert_eq!(fixture.replay(&loading(forbidden)), Ok(lines));
}

#[test]
fn two_calls_in_the_place_of_one_job_are_both_answered() {
    let with_job = program(|button, log, ui| {
        if button == "A" {
            ui.spawn(log.label, "Price", |_| 5, |log, ui, it| log.add(ui, it));
        }
    });
    let with_calls = |price: fn(u32) -> u32| {
        program(move |button, log, ui| {
            for part in [1, 2].into_iter().filter(|_| button == "A") {
                ui.call(log.label, "Price", part, price, |log, ui, it| {
                    log.add(ui, it)
                });
            }
        })
    };
    let (fixture, _) = Fixture::captured(&with_job, "A 1");
    let lines = fixture.replay_as(&with_calls(|part| part * 5), refresh());
    assert_eq!(lines.as_deref().unwrap(), ["10", "5"]);
    assert_eq!(fixture.replay(&with_calls(forbidden)), lines);
}
