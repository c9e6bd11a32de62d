//! The capture bar's process, played by small scripts.

use std::fs;
use std::process::Command;

use dacapo_recorder::{BarError, BarMode, BarProcess, FromBar, News, PickId, Picked, ToBar};
use dacapo_store::redact;
use dacapo_testing::desktop::eventually;

/// A bar that opens, and then runs these commands.
fn bar(commands: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("echo '\"Opened\"'; {commands}")]);
    command
}

fn next(bar: &BarProcess) -> Result<FromBar, BarError> {
    eventually("a message", || bar.receive().transpose())
}

#[test]
fn a_bar_that_is_missing_is_said_with_the_way_to_install_it() {
    let folder = tempfile::tempdir().unwrap();
    let started = BarProcess::start(Command::new(folder.path().join("bar")));
    let warning = started.err().unwrap().to_string();
    assert!(warning.contains("cargo install"), "{warning}");
}

#[test]
fn a_bars_last_words_come_before_its_end() {
    let bar = BarProcess::start(bar(r#"echo '{"Mode":"Paused"}'"#)).unwrap();
    assert_eq!(next(&bar).unwrap(), FromBar::Mode(BarMode::Paused));
    assert!(matches!(next(&bar), Err(BarError::Ended)));
}

#[test]
fn a_bar_that_never_reads_holds_nothing_up() {
    let bar = BarProcess::start(bar("echo nonsense; exec sleep 1000")).unwrap();
    for _ in 0..1000 {
        bar.send(ToBar::News(News::Warning("long ".repeat(100))));
    }
    assert!(matches!(next(&bar), Err(BarError::NotUnderstood)));
}

#[test]
fn no_message_takes_a_password_to_the_bar() {
    redact::learn("DACAPO_SECRET_BAR", "s3same-op3n");
    let folder = tempfile::tempdir().unwrap();
    let mut command = bar("head -n 3 >heard");
    command.current_dir(folder.path());
    let bar = BarProcess::start(command).unwrap();

    let text = || "it is s3same-op3n".to_owned();
    bar.send(ToBar::News(News::Warning(text())));
    bar.send(ToBar::News(News::Recorded {
        words: text(),
        count: 1,
    }));
    bar.send(ToBar::Picked(Some(Picked {
        node: PickId(0),
        name: text(),
        properties: vec![("text".to_owned(), text())],
    })));
    assert!(matches!(next(&bar), Err(BarError::Ended)));
    let heard = fs::read_to_string(folder.path().join("heard")).unwrap();
    assert_eq!(
        heard.matches("it is ${DACAPO_SECRET_BAR}").count(),
        4,
        "{heard}"
    );
}
