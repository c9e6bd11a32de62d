//! Passwords and tokens in questions and answers.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use dacapo_outside::{Outside, Source};
use dacapo_recorder::{Capture, Head, Live};
use dacapo_toolkit_app::settings_of;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fixture::{Fixture, PASSWORD, Program, live, program, work};

/// `A` is told `answer`. `B` asks what `next` makes of all the answers so far.
fn two_calls(answer: fn(usize) -> Value, next: fn(&[Value]) -> Value) -> Program {
    let told = Rc::new(RefCell::new(Vec::new()));
    program(move |button, log, ui| {
        let told = Rc::clone(&told);
        if button == "start" {
            told.take();
            ui.mark_secret("pin", true);
            ui.mark_secret("page_token", false);
        } else if button == "A" {
            let count = told.borrow().len();
            let question = json!({"user": "ann", "phrase": PASSWORD});
            ui.call(
                log.label,
                "SignIn",
                question,
                move |_| answer(count),
                move |log, ui, it| {
                    log.add(ui, it.to_string());
                    told.borrow_mut().push(it);
                },
            );
        } else {
            let question = next(&told.borrow());
            ui.call(
                log.label,
                "List",
                question,
                |_| (),
                |log, ui, ()| log.add(ui, ()),
            );
        }
    })
}

fn assert_nowhere(fixture: &Fixture, secrets: &[&str]) {
    let effects = fs::read_to_string(fixture.path("OutputRef/T.effects")).unwrap();
    let text = fixture.answers() + &effects;
    for secret in secrets.iter().chain([&PASSWORD]) {
        assert!(!text.contains(secret), "{secret} is in {text}");
    }
}

fn bearer(answer: &Value) -> Value {
    json!({"headers": [["Authorization", format!("Bearer {}", answer["token"].as_str().unwrap())]]})
}

#[test]
fn a_token_is_masked_and_a_wrong_or_stale_one_is_still_caught() {
    let issue = |count| json!({"token": format!("k7Qz-{count}"), "token_type": "bearer"});
    let right = two_calls(issue, |told| bearer(&told[1]));
    let (fixture, _) = Fixture::captured(&right, "A 1 A 2 B 3");
    assert_nowhere(&fixture, &["k7Qz"]);
    insta::assert_snapshot!(fixture.answers());
    fixture.replay(&right).unwrap();

    let stale = two_calls(issue, |told| bearer(&told[0]));
    let made_up = two_calls(issue, |_| bearer(&json!({"token": "undefined"})));
    for wrong in [stale, made_up] {
        let failure = fixture.replay(&wrong).unwrap_err();
        assert_eq!(
            failure.cause,
            "the question of \"List\" differs from the record"
        );
    }
}

#[test]
fn another_value_in_a_secret_field_does_not_take_the_name_of_the_token() {
    let issue = |_| json!({"token": "k7Qz-0"});
    let (fixture, _) = Fixture::captured(&two_calls(issue, |told| told[0].clone()), "A 1 B 2");
    let failure = fixture.replay(&two_calls(issue, |_| json!({"token": "ann-1"})));
    assert_eq!(
        failure.unwrap_err().found,
        "question.token = \"${DACAPO_SECRET_TOKEN_2}\""
    );
}

#[test]
fn a_token_that_only_a_later_question_gives_away_is_masked_where_it_came() {
    let app = two_calls(
        |_| json!({"session": "k7Qz-0"}),
        |told| json!({"url": format!("/list?access_token={}", told[0]["session"].as_str().unwrap())}),
    );
    let (fixture, _) = Fixture::captured(&app, "A 1 B 2");
    assert_nowhere(&fixture, &["k7Qz"]);
    fixture.replay(&app).unwrap();
}

#[test]
fn a_key_that_the_application_has_by_itself_is_masked_and_replays() {
    let app = two_calls(
        |_| json!(null),
        |_| json!({"apiKey": "k7Qz-0", "note": "with k7Qz-0"}),
    );
    let (fixture, _) = Fixture::captured(&app, "B 1 B 2");
    assert_nowhere(&fixture, &["k7Qz"]);
    fixture.replay(&app).unwrap();
}

#[test]
fn marks_overrule_the_names_of_fields() {
    let question = |_: &[Value]| json!({"pin": {"digits": 4711, "word": "x"}, "page_token": "p2", "max_tokens": 50});
    let app = two_calls(|_| json!(null), question);
    let (fixture, _) = Fixture::captured(&app, "B 1");
    let stored = r#"{"max_tokens": 50, "page_token": "p2", "pin": {"digits": 0, "word": "${DACAPO_SECRET_PIN_TOKEN}"}}"#;
    assert!(fixture.answers().contains(stored), "{}", fixture.answers());
    fixture.replay(&app).unwrap();
}

#[test]
fn a_masked_field_that_a_replay_could_not_read_is_said_at_capture() {
    #[derive(Debug, Serialize, Deserialize)]
    enum Token {
        Identifier,
    }
    #[derive(Debug, Serialize, Deserialize)]
    struct Lexeme {
        token: Token,
    }
    let app = program(|_, log, ui| {
        let lex = |()| Lexeme {
            token: Token::Identifier,
        };
        ui.call(log.label, "Lex", (), lex, |log, ui, it| log.add(ui, it));
    });
    let failure = Fixture::new().capture(&app, "1").0.failure.unwrap();
    assert!(failure.advice.contains("mark_secret"), "{failure}");
}

fn with_session(told: &[Value]) -> Value {
    let (_, session) = told[0]["greeting"]
        .as_str()
        .unwrap()
        .split_once(' ')
        .unwrap();
    json!({"authorization": format!("Token {}", session.trim_end_matches('!'))})
}

#[test]
fn a_token_that_only_a_later_question_gives_away_is_no_drift_and_is_not_shown() {
    let app = |answer| two_calls(answer, with_session);
    let (fixture, _) = Fixture::captured(&app(|_| json!({"greeting": "take k7Qz-0!"})), "A 1 B 2");
    let renewed = app(|_| json!({"greeting": "take k7Qz-1!"}));
    fixture.replay_as(&renewed, live()).unwrap();

    let drifted = app(|_| json!({"greeting": "retake k7Qz-2!"}));
    let failure = fixture.replay_as(&drifted, live()).unwrap_err();
    assert!(
        failure.found.contains("retake ${DACAPO_SECRET_"),
        "{failure}"
    );
}

#[test]
fn the_journal_is_masked_as_soon_as_a_later_question_gives_a_token_away() {
    let fixture = Fixture::new();
    let scenario = fixture.scenario();
    let app = two_calls(|_| json!({"greeting": "take k7Qz-0"}), with_session);
    let app = app.build(Outside::watched(Source::Real), settings_of(&scenario));
    let capture = Capture::start(scenario, Head::default()).unwrap();
    work(&mut Live::new(app, Some(capture)), "A 1 B 2");

    let journal = fixture.path("InputData/T.rec/capture.crash.answers");
    let text = fs::read_to_string(journal).unwrap();
    assert!(text.contains("take ${DACAPO_SECRET_"), "{text}");
    assert!(
        text.contains("[CR4] answer") && !text.contains("k7Qz"),
        "{text}"
    );
}

#[test]
fn a_secret_is_found_in_an_object_a_header_and_a_command_line() {
    let answer = |_| {
        json!({
            "access_token": {"value": "k7Qz-a", "expires": "2027-03-01"},
            "credentials": {"key": "k7Qz-b", "user": "annabel"},
            "cookies": {"sid": "k7Qz-c-0001"},
            "headers": [{"name": "Authorization", "value": "basic k7Qz-d"}],
            "raw": "200 OK\r\nSet-Cookie: s=k7Qz-e\r\nX-Api-Key: k7Qz-f-0001\r\n",
            "lower": "bearer k7Qz-g-0001",
            "xml": "<password>k7Qz-h</password>",
            "arguments": ["--password", "k7Qz-i", "-H", "X-Api-Key:k7Qz-j-0001", "upload"],
        })
    };
    let app = two_calls(answer, |told| told[0].clone());
    let (fixture, _) = Fixture::captured(&app, "A 1 B 2");
    assert_nowhere(&fixture, &["k7Qz"]);
    for ordinary in ["2027-03-01", "annabel", "upload"] {
        assert!(fixture.answers().contains(ordinary), "{ordinary}");
    }
    fixture.replay(&app).unwrap();
    fixture.replay_as(&app, live()).unwrap();
}

#[test]
fn a_long_number_is_masked_by_its_name_unless_it_is_a_count() {
    let question = |_: &[Value]| json!({"session_id": 987654321, "used_tokens": 123456789});
    let app = two_calls(|_| json!(null), question);
    let (fixture, _) = Fixture::captured(&app, "B 1");
    let stored = r#"{"session_id": 0, "used_tokens": 123456789}"#;
    assert!(fixture.answers().contains(stored), "{}", fixture.answers());
    fixture.replay(&app).unwrap();
}

#[test]
fn a_servers_password_does_not_take_the_variable_of_one_that_is_typed_later() {
    let mut secrets = Fixture::new().scenario().secrets;
    let issued = secrets.learn("password", "k7Qz-0");
    assert_ne!(secrets.store("Password", "k7Qz-1"), issued);
    secrets.learn("token", "k7Qz-2");
    assert!(secrets.clashes("Token", "k7Qz-3"));
}

#[test]
fn a_cookie_that_the_application_cuts_from_its_header_replays() {
    let app = two_calls(
        |_| json!({"set-cookie": "sid=k7Qz-0; Path=/shop; HttpOnly"}),
        |told| {
            let (cookie, _) = told[0]["set-cookie"]
                .as_str()
                .unwrap()
                .split_once(';')
                .unwrap();
            json!({"cookie": format!("theme=dark; {cookie}"), "colours": "dark"})
        },
    );
    let (fixture, _) = Fixture::captured(&app, "A 1 B 2");
    assert_nowhere(&fixture, &["k7Qz"]);
    fixture.replay(&app).unwrap();
}

#[test]
fn a_short_number_under_the_name_of_a_token_is_no_secret() {
    let app = two_calls(
        |_| json!({"next_token": "1000"}),
        |told| json!({"total": "1000 EUR", "page": told[0]["next_token"]}),
    );
    let (fixture, lines) = Fixture::captured(&app, "A 1 B 2");
    assert_eq!(fixture.replay(&app), Ok(lines));
}

#[test]
fn a_live_run_does_not_send_the_name_of_a_kept_token() {
    let app = two_calls(|_| json!({"token": "k7Qz-0"}), |told| bearer(&told[0]));
    let (fixture, _) = Fixture::captured(&app, "A 1 B 2");
    fixture.edit_answers("answer \"SignIn\"", "answer \"SignIn\" keep");
    let failure = fixture.replay_as(&app, live()).unwrap_err();
    assert!(failure.cause.contains("\"List\" was not sent"), "{failure}");
    assert!(failure.advice.contains("`keep`"), "{failure}");
}

#[test]
fn texts_that_only_look_like_a_variable_or_a_header_come_back_as_they_were() {
    let answer = |_| json!(["${ADL_ODT_IN} ${$} $", ["secret", "public"]]);
    let app = two_calls(answer, |told| told[0].clone());
    let (fixture, lines) = Fixture::captured(&app, "A 1 B 2");
    assert_eq!(fixture.replay(&app), Ok(lines));
}
