//! A recorded stream.

use std::sync::mpsc;
use std::thread;

use dacapo::outside::Sender;
use dacapo_protocol::codes;

use super::fixture::{Fixture, Program, program};

/// `A` opens a stream of the numbers up to 3, and `B` logs a word between them.
fn counting(work: fn(u32, Sender<u32>)) -> Program {
    program(move |button, log, ui| match button {
        "A" => _ = ui.stream(log.label, "Count", 3, work, |log, ui, it| log.add(ui, it)),
        "B" => log.add(ui, "B"),
        _ => {}
    })
}

fn from_other_threads(last: u32, sender: Sender<u32>) {
    for number in 1..=last {
        let sender = sender.clone();
        thread::spawn(move || sender.push(number))
            .join()
            .unwrap()
            .unwrap();
    }
}

fn never(_: u32, _: Sender<u32>) {
    panic!("the real work has run");
}

#[test]
fn each_item_arrives_at_its_recorded_place() {
    let (fixture, lines) = Fixture::captured(&counting(from_other_threads), "A 3 B A 7");
    assert_eq!(lines, ["1", "2", "3", "\"B\"", "1", "2", "3"]);
    assert_eq!(fixture.replay(&counting(never)), Ok(lines));
    // The first is still open, so the second has a number.
    assert!(fixture.answers().contains("[CR7] item \"Count\" 2\n"));
}

#[test]
fn an_item_fails_without_its_step_and_a_step_without_its_item() {
    for (old, new, cause) in [
        (
            "[CR3] item",
            "[CR9] item",
            "no stream \"Count\" is open for this item",
        ),
        (
            "[CR3] item",
            "[CR9] item \"Count\"\n 9\n[CR3] item",
            "the stored answers do not fit the record",
        ),
    ] {
        let (fixture, _) = Fixture::captured(&counting(from_other_threads), "A 3");
        fixture.edit_answers(old, new);
        let failure = fixture.replay(&counting(never)).unwrap_err();
        assert_eq!((failure.code, &*failure.cause), (codes::DIFFERENT, cause));
    }
}

#[test]
fn a_stream_that_is_closed_too_soon_fails() {
    let (fixture, _) = Fixture::captured(&counting(from_other_threads), "A 3");
    let closing = program(|button, log, ui| {
        if button == "A" {
            let stream = ui.stream(log.label, "Count", 3, never, |_, _, _| {});
            ui.cancel(stream);
        }
    });
    let failure = fixture.replay(&closing).unwrap_err();
    assert_eq!(
        failure.step.as_ref().unwrap().words,
        "Receive an item of \"Count\""
    );
}

#[test]
fn the_producer_learns_that_the_stream_is_cancelled() {
    let (report, reported) = mpsc::channel();
    let app = program(move |button, log, ui| {
        let report = report.clone();
        let work = move |(), sender: Sender<u32>| {
            sender.push(1).unwrap();
            sender.wait_until_closed();
            report
                .send((sender.is_closed(), sender.push(2).is_err()))
                .unwrap();
        };
        if button == "A" {
            let owner = ui.add(log.label, "Owner", dacapo::widgets::Label::new(""));
            ui.stream(owner, "Watch", (), work, move |log, ui, item| {
                log.add(ui, item);
                ui.destroy(owner);
            });
        }
    });
    Fixture::captured(&app, "A 1");
    assert_eq!(reported.recv(), Ok((true, true)));
}
