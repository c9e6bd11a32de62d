//! Going on from a replay that has stopped: `-C --from`, and `--until`.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use dacapo::outside::Sender;
use dacapo_engine::{Dispatcher, Handover};
use dacapo_protocol::Request;
use dacapo_recorder::{Capture, Live};
use dacapo_toolkit_app::ToolkitApp;
use serde_json::json;

use super::fixture::{Fixture, Program, lines_of, live, program, with_effects, work};

/// What has reached the real world.
type Sent = Arc<Mutex<Vec<String>>>;

/// Each button asks with its own name, and a stream is open from the start.
fn echoing(sent: &Sent) -> Program {
    let sent = sent.clone();
    program(move |button, log, ui| {
        let sent = sent.clone();
        let echo = move |question: String| {
            sent.lock().unwrap().push(question.clone());
            question
        };
        if button == "start" {
            let open = move |name, sender: Sender<String>| _ = sender.push(echo(name));
            ui.stream(log.label, "News", "news".to_owned(), open, |log, ui, it| {
                log.add(ui, it)
            });
        } else {
            ui.call(log.label, "Echo", button.to_owned(), echo, |log, ui, it| {
                log.add(ui, it)
            });
        }
    })
}

/// Stops after the push of `A`, whose call is open then.
fn stopped(app: &Program, sent: &Sent) -> (Fixture, Handover<ToolkitApp>) {
    let (fixture, _) = Fixture::captured(app, "1 A 2 B 3");
    fixture.edit_answers("[CR2] call", "# A comment.\n[CR2] call");
    sent.lock().unwrap().clear();
    let request = Request {
        stop: Some("CR2".into()),
        ..with_effects()
    };
    let mut replay = fixture.start(app, request).unwrap();
    replay.run();
    assert!(replay.has_stopped());
    (fixture, replay.hand_over())
}

#[test]
fn a_capture_from_the_middle_sends_only_what_is_new() {
    let sent = Sent::default();
    let app = echoing(&sent);
    let (fixture, handover) = stopped(&app, &sent);
    let capture = Capture::start(handover.scenario, handover.head).unwrap();
    let dispatcher = Dispatcher::for_capture(handover.unfinished);
    let mut live = Live::resume(handover.target, Some(capture), dispatcher);
    work(&mut live, "3 C 4 Quit");
    let lines = lines_of(live.target());
    assert_eq!(live.conclude(None).failure, None);

    assert_eq!(*sent.lock().unwrap(), ["news", "C"]);
    assert_eq!(fixture.replay(&app), Ok(lines));
    assert!(fixture.answers().contains("# A comment.\n"));
}

#[test]
fn after_until_a_stored_question_is_answered_and_no_other_is_sent() {
    let sent = Sent::default();
    let (_fixture, handover) = stopped(&echoing(&sent), &sent);
    let dispatcher = Dispatcher::for_use(handover.unfinished, handover.scenario);
    let mut live = Live::resume(handover.target, None, dispatcher);
    work(&mut live, "2 C B 3 A 4");
    assert_eq!(
        lines_of(live.target()),
        ["\"news\"", "\"A\"", "\"B\"", "\"A\""]
    );
    assert!(sent.lock().unwrap().is_empty());
    let warnings = live.conclude(None).warnings;
    assert!(warnings[0].contains("was not sent"), "{warnings:?}");
}

/// `A` signs in, and opens a stream with its token. `B` asks with the token, and `C` without.
fn signing_in(sent: &Sent) -> Program {
    let sent = sent.clone();
    let token = Rc::new(RefCell::new(String::new()));
    program(move |button, log, ui| {
        let sent = sent.clone();
        let send = move |url: String| sent.lock().unwrap().push(url);
        let token = token.clone();
        if button == "A" {
            let issue = |()| json!({"token": "k7Qz-0"});
            ui.call(log.label, "SignIn", (), issue, move |log, ui, it| {
                token.replace(it["token"].as_str().unwrap().to_owned());
                let url = format!("/news/{}", token.borrow());
                let open = move |url, sender: Sender<()>| {
                    send(url);
                    let _ = sender.push(());
                };
                ui.stream(log.label, "News", url, open, |log, ui, ()| {
                    log.add(ui, "news")
                });
            });
        } else if button != "start" {
            let url = match button {
                "B" => format!("/list/{}", token.borrow()),
                _ => "/open".to_owned(),
            };
            ui.call(log.label, "List", url, send, |log, ui, ()| {
                log.add(ui, "list")
            });
        }
    })
}

/// Goes on from the sign-in with `script`. Gives what is then sent, and the capture's warnings.
fn capture_after_sign_in(request: Request, script: &str) -> (Vec<String>, Vec<String>) {
    let sent = Sent::default();
    let app = signing_in(&sent);
    let (fixture, _) = Fixture::captured(&app, "A 1");
    sent.lock().unwrap().clear();
    let stop = Some("CR3".into());
    let mut replay = fixture.start(&app, Request { stop, ..request }).unwrap();
    replay.run();
    let handover = replay.hand_over();
    let capture = Capture::start(handover.scenario, handover.head).unwrap();
    let dispatcher = Dispatcher::for_capture(handover.unfinished);
    let mut live = Live::resume(handover.target, Some(capture), dispatcher);
    work(&mut live, script);
    let warnings = live.conclude(None).warnings;
    fixture.replay(&app).unwrap();
    let sent = sent.lock().unwrap().clone();
    (sent, warnings)
}

#[test]
fn a_capture_from_the_middle_never_sends_the_name_of_a_token_and_says_so() {
    let (sent, warnings) = capture_after_sign_in(with_effects(), "B C 2 Quit");
    assert_eq!(sent, ["/open"]);
    let starts = [
        "the application has only",
        "\"News\" was not sent",
        "\"List\" was not sent",
    ];
    assert_eq!(warnings.len(), starts.len(), "{warnings:?}");
    for (warning, start) in warnings.iter().zip(starts) {
        assert!(
            warning.starts_with(start) && warning.contains("--live"),
            "{warning}"
        );
    }
}

#[test]
fn a_live_capture_from_the_middle_has_the_real_token() {
    let (sent, warnings) = capture_after_sign_in(live(), "B 2 Quit");
    assert_eq!(sent, ["/news/k7Qz-0", "/list/k7Qz-0"]);
    assert_eq!(warnings, [""; 0]);
}
