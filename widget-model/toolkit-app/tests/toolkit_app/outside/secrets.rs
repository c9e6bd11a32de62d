//! Passwords and tokens in questions and answers.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fixture::{Fixture, PASSWORD, Program, program};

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
    let failure = fixture.replay(&two_calls(issue, |_| json!({"token": "ann"})));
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
    let stored = r#"{"max_tokens": 50, "page_token": "p2", "pin": {"digits": 0, "word": "${DACAPO_SECRET_PIN}"}}"#;
    assert!(fixture.answers().contains(stored), "{}", fixture.answers());
    fixture.replay(&app).unwrap();
}

#[test]
fn a_masked_field_that_a_replay_could_not_read_is_said_at_capture() {
    #[derive(Debug, Serialize, Deserialize)]
    enum Token {
        Word,
    }
    #[derive(Debug, Serialize, Deserialize)]
    struct Lexeme {
        token: Token,
    }
    let app = program(|_, log, ui| {
        let lex = |()| Lexeme { token: Token::Word };
        ui.call(log.label, "Lex", (), lex, |log, ui, it| log.add(ui, it));
    });
    let failure = Fixture::new().capture(&app, "1").0.failure.unwrap();
    assert!(failure.advice.contains("mark_secret"), "{failure}");
}
