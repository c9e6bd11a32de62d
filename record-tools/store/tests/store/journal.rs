//! The record of a capture that is still running.

use std::fs;

use dacapo_format::{Id, Interaction, Reader};
use dacapo_store::{JOURNAL_FILE, Journal, Operation, RECORD_FILE, Transaction};

fn numbered(number: u64) -> Interaction {
    Interaction::new(Id::Serial(number), &format!("Root/B{number}/"), "Click")
}

fn interactions(bytes: &[u8]) -> Vec<Interaction> {
    Reader::new(bytes).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_journal_is_whole_at_every_moment_and_seals_into_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| interactions(&fs::read(folder.path().join(name)).unwrap());
    let mut journal = Journal::create(folder.path()).unwrap();
    journal.write(&numbered(1)).unwrap();
    journal.write(&numbered(2)).unwrap();
    journal.retract().unwrap();
    assert_eq!(read(JOURNAL_FILE), [numbered(1)]);
    journal.write(&numbered(3)).unwrap();
    journal.write(&numbered(2)).unwrap();

    let mut torn = fs::read(journal.path()).unwrap();
    torn.pop();
    assert_eq!(interactions(&torn), [1, 3].map(numbered));

    let refusal = Journal::create(folder.path()).unwrap_err();
    assert!(refusal.to_string().contains("another capture"), "{refusal}");

    let operation = Operation::unkept();
    let transaction = Transaction::begin(&operation, &[folder.path().join(RECORD_FILE)]);
    journal
        .seal(&Default::default(), transaction.unwrap(), |_| {})
        .unwrap();
    assert_eq!(read(RECORD_FILE), [1, 3, 2].map(numbered));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_earlier_journal_is_never_overwritten_unless_it_is_empty() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    fs::write(folder.path().join(JOURNAL_FILE), "damaged").unwrap();
    for number in [1, 2] {
        let mut journal = Journal::create(folder.path()).unwrap();
        journal.write(&numbered(number)).unwrap();
    }
    Journal::remove_if_empty(folder.path()).unwrap();
    assert!(Journal::create(folder.path()).unwrap().earlier().is_some());
    assert!(Journal::create(folder.path()).unwrap().earlier().is_none());
    Journal::remove_if_empty(folder.path()).unwrap();

    assert_eq!(read("capture.crash.1.rec"), b"damaged");
    assert_eq!(interactions(&read("capture.crash.2.rec")), [numbered(1)]);
    assert_eq!(interactions(&read("capture.crash.3.rec")), [numbered(2)]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
