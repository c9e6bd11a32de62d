//! A password must be in no file, however it is typed.

use iced::widget::{button, column, operation, text, text_input};
use iced::{Element, Task};

use super::recording::{PASSWORD, Recording, check};
use super::sample::Sample;
use crate::runtime::Options;

#[derive(Debug, Default)]
struct Login {
    code: String,
    password: String,
}

#[derive(Clone, Debug)]
enum Message {
    Code(String),
    Password(String),
    LogIn(String),
}

fn update(login: &mut Login, message: Message) -> Task<Message> {
    match message {
        Message::Code(code) => {
            login.code = code;
            if login.code.len() == 2 {
                return operation::focus_next();
            }
        }
        Message::Password(password) => login.password = password,
        Message::LogIn(_) => {}
    }
    Task::none()
}

fn view(login: &Login) -> Element<'_, Message> {
    let log_in = Message::LogIn(login.password.clone());
    let password = text_input("Password", &login.password).secure(true);
    column![
        text_input("Code", &login.code).on_input(Message::Code),
        password
            .on_input(Message::Password)
            .on_submit(log_in.clone()),
        button("Log in").on_press(log_in),
    ]
    .into()
}

#[test]
fn a_password_with_a_slip_and_a_pause_is_one_variable() {
    let recording = check(&Sample::new(update, view), |user| {
        user.click("Password").write("hunted").press("Backspace");
        user.wait(2000).hover("Log in").write("r-Xq7");
        user.press("Enter").click("Log in");
    });
    recording.assert_no_file_has("hunte");
}

#[test]
fn a_password_that_is_corrected_later_is_in_no_file() {
    let recording = Recording::of(&Sample::new(update, view), |user| {
        user.click("Password").write("hunter-Xq8").click("Log in");
        user.click("Password").press("Backspace").click("Log in");
        user.click("Password").write("7").press("Enter");
    });
    recording.assert_snapshot();
    recording.assert_no_file_has("hunte");
}

#[test]
fn a_password_that_is_mended_with_the_arrow_keys_is_one_variable() {
    let recording = check(&Sample::new(update, view), |user| {
        user.click("Password").write("oops").press("Ctrl+a");
        user.write("xunter-X7").press("ArrowLeft").write("q");
        user.press("Home Delete").write("h").press("Enter");
    });
    recording.assert_no_file_has("unter");
}

#[test]
fn a_password_is_hidden_when_the_focus_moves_to_it_in_the_midst_of_typing() {
    let sample = Sample::new(update, view);
    let recording = Recording::of(&sample, |user| {
        user.click("Code").write("42").write(PASSWORD);
    });
    recording.assert_no_file_has("hunte");
    recording.assert_replays(&sample, &[Options::default()]);
}

#[test]
fn a_password_that_is_corrected_while_it_is_shown_is_in_no_file() {
    fn view(login: &Login) -> Element<'_, Message> {
        let password = text_input("Password", &login.password).secure(login.code.is_empty());
        let show = button("Show").on_press(Message::Code("1".to_owned()));
        column![password.on_input(Message::Password), show].into()
    }
    let recording = Recording::of(&Sample::new(update, view), |user| {
        user.click("Password").write("hunter-Xq8").click("Show");
        user.click("Password").press("Backspace").write("7");
    });
    recording.assert_no_file_has("hunte");
}

#[test]
fn a_password_in_a_field_that_takes_no_input_is_warned_of() {
    fn view(_: &Login) -> Element<'_, Message> {
        let log_in = button("Log in").on_press(Message::Code(String::new()));
        column![text_input("Key", "stored").secure(true), log_in].into()
    }
    let recording = Recording::of(&Sample::new(update, view), |user| {
        user.click("Log in");
    });
    recording.assert_snapshot();
}

/// Its `code` is empty until "Next" is clicked.
fn stored_login(login: &Login, is_shown_at_once: bool) -> Element<'_, Message> {
    const STORED: &str = "st\"ored-Zk4";
    let has_field = is_shown_at_once || !login.code.is_empty();
    let field = text_input("Key", STORED).secure(true);
    column![
        button("Log in").on_press(Message::LogIn(STORED.to_owned())),
        button("Next").on_press(Message::Code("1".to_owned())),
        has_field.then(|| field.on_input(Message::Password)),
        (!login.code.is_empty()).then(|| text!("Your key is {STORED}")),
    ]
    .into()
}

#[test]
fn a_password_that_the_application_has_filled_in_is_masked_and_needs_no_variable() {
    let sample = Sample::new(update, |login| stored_login(login, true));
    let recording = check(&sample, |user| _ = user.click("Log in").click("Next"));
    recording.assert_no_file_has("ored-Zk4");
}

#[test]
fn a_password_that_is_filled_in_later_is_masked_in_earlier_steps() {
    let sample = Sample::new(update, |login| stored_login(login, false));
    let recording = Recording::of(&sample, |user| _ = user.click("Log in").click("Next"));
    recording.assert_no_file_has("ored-Zk4");
    assert!(recording.warnings[0].ends_with("a replay needs it in DACAPO_SECRET_KEY"));
}

fn hideable(login: &Login) -> Element<'_, Message> {
    let password = text_input("Password", &login.password).secure(!login.code.is_empty());
    column![
        password.on_input(Message::Password),
        button("Hide").on_press(Message::Code("1".to_owned())),
        button("Log in").on_press(Message::LogIn(login.password.clone())),
    ]
    .into()
}

#[test]
fn a_password_that_is_typed_while_it_is_shown_and_hidden_later_is_one_variable() {
    let recording = check(&Sample::new(update, hideable), |user| {
        user.click("Password").write("hunted").press("Backspace");
        user.write("r-").wait(2000).write("Xq7").click("Log in");
        user.click("Hide").click("Log in");
    });
    recording.assert_no_file_has("hunte");
    recording.assert_no_file_has("Xq7");
}

#[test]
fn a_password_that_is_changed_on_a_later_visit_while_it_is_shown_is_in_no_file() {
    let recording = Recording::of(&Sample::new(update, hideable), |user| {
        user.click("Password").write("hunter-").click("Log in");
        user.click("Password").write("Xq7").click("Hide");
    });
    recording.assert_no_file_has("hunte");
    recording.assert_no_file_has("Xq7");
    assert!(recording.warnings[0].contains("will not replay"));
}

const CHANGED: &str = "${DACAPO_SECRET_PASSWORD_CHANGED}";

fn cut(password: String) -> String {
    password.chars().take(8).collect()
}

fn cutting_update(login: &mut Login, message: Message) -> Task<Message> {
    match message {
        Message::Password(password) => update(login, Message::Password(cut(password))),
        message => update(login, message),
    }
}

/// It shows the password as a text once "Show" is clicked, and "Log in" sends it.
fn telling(login: &Login, on_input: fn(String) -> Message) -> Element<'_, Message> {
    let password = text_input("Password", &login.password).secure(true);
    column![
        password.on_input(on_input),
        button("Show").on_press(Message::Code("1".to_owned())),
        button("Log in").on_press(Message::LogIn(login.password.clone())),
        (!login.code.is_empty()).then(|| text(&login.password)),
    ]
    .into()
}

fn keeping_whole() -> Sample<Login, Message> {
    Sample::new(update, |it| telling(it, Message::Password))
}

/// One cuts the password in `update`, and the other before its field's message is made.
fn cutting() -> [Sample<Login, Message>; 2] {
    [
        Sample::new(cutting_update, |it| telling(it, Message::Password)),
        Sample::new(update, |it| telling(it, |it| Message::Password(cut(it)))),
    ]
}

#[test]
fn a_password_that_the_application_now_cuts_differs_and_stays_masked() {
    for button in ["Show", "Log in"] {
        let recording = Recording::of(&keeping_whole(), |user| {
            user.click("Password").write(PASSWORD).click(button);
        });
        for sample in cutting() {
            let (outcome, _) = recording.replay(&sample, Options::default());
            let failure = format!("{:?}", outcome.failure.expect("the replay fails"));
            assert!(failure.contains(CHANGED), "{failure}");
            assert!(!failure.contains("hunte"), "{failure}");
        }
    }
}

#[test]
fn a_password_that_is_longer_than_its_field_allows_replays() {
    for sample in cutting() {
        let recording = Recording::of(&sample, |user| {
            user.click("Password").write(PASSWORD);
            user.click("Log in").click("Show");
        });
        recording.assert_no_file_has("hunte");
        recording.assert_replays(&sample, &[Options::default()]);
        recording.assert_fails(&keeping_whole(), "differ");
    }
}

#[test]
fn most_of_a_password_that_an_ordinary_field_is_left_with_is_warned_of() {
    fn copying_update(login: &mut Login, message: Message) -> Task<Message> {
        if let Message::LogIn(password) = &message {
            login.code = cut(password.clone());
        }
        update(login, message)
    }
    let recording = Recording::of(&Sample::new(copying_update, view), |user| {
        user.click("Password").write(PASSWORD).click("Log in");
    });
    let words = "the baseline holds most of a password in clear, in CR3";
    assert!(recording.warnings[0].starts_with(words));
}
