//! Each write fails in turn, as an error and as a sudden death, and the old state or the new must
//! be there, whole.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use dacapo_format::{Id, Interaction};
use tempfile::TempDir;

use super::disk::FAULTS;
use super::{Journal, Operation, Transaction, recover, undo};

const RECORD: &str = "T.tst/FunctionTests/InputData/A.rec/capture.rec";
const LINKED: &str = "T.tst/FunctionTests/OutputRef/A.effects";
const HARD_LINKED: &str = "T.tst/FunctionTests/OutputRef/A.Main.png";
const OBSOLETE: &str = "T.tst/FunctionTests/OutputRef/A.Old.png";
const IN_NEW_FOLDER: &str = "U.tst/FunctionTests/OutputRef/A.effects";
/// A record with a home of its own.
const LOOSE: &str = "loose/capture.rec";

/// A piece of work, which says whether it has succeeded.
type Work = fn(&Path) -> bool;

fn workspace() -> TempDir {
    // In memory, where there is such a place, the thousands of waits for the disk cost nothing.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir());
    let folder = folder.unwrap();
    let root = folder.path();
    for file in [RECORD, OBSOLETE, LOOSE, "shared.effects", "shared.png"] {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), format!("old {file}")).unwrap();
    }
    fs::set_permissions(root.join(RECORD), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("../../../shared.effects", root.join(LINKED)).unwrap();
    fs::hard_link(root.join("shared.png"), root.join(HARD_LINKED)).unwrap();
    folder
}

/// The mode and the bytes of all that a person would see, but a journal.
fn contents(root: &Path) -> BTreeMap<PathBuf, (u32, String)> {
    let mut contents = BTreeMap::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.ends_with(".dacapo") || path.to_string_lossy().contains("capture.crash.") {
                continue;
            }
            let mode = path.symlink_metadata().unwrap().permissions().mode();
            let bytes = fs::read(&path).unwrap_or_default();
            let name = path.strip_prefix(root).unwrap().to_owned();
            contents.insert(name, (mode, bytes.escape_ascii().to_string()));
            if path.is_dir() {
                folders.push(path);
            }
        }
    }
    contents
}

/// Runs something while these calls fail. Gives its result, and how many calls it made.
fn with_faults<T>(failing: Range<usize>, run: impl FnOnce() -> T) -> (T, usize) {
    FAULTS.set((0, failing));
    let result = run();
    let (calls, _) = FAULTS.replace((0, 0..0));
    (result, calls)
}

fn change_all(root: &Path, operation: &Operation, records: &[&str]) -> std::io::Result<()> {
    let records: Vec<PathBuf> = records.iter().map(|record| root.join(record)).collect();
    let mut transaction = Transaction::begin(operation, &records)?;
    for file in [LINKED, HARD_LINKED, IN_NEW_FOLDER] {
        transaction.write(&root.join(file), b"new baseline")?;
    }
    transaction.remove(&root.join(OBSOLETE))?;
    for record in &records {
        transaction.write(record, b"new record")?;
    }
    transaction.commit().map(drop)
}

fn edit(root: &Path) -> bool {
    change_all(root, &Operation::undoable("an edit"), &[RECORD]).is_ok()
}

fn edit_keeping_nothing(root: &Path) -> bool {
    change_all(root, &Operation::unkept(), &[RECORD]).is_ok()
}

fn edit_one_file(root: &Path) -> bool {
    let operation = Operation::undoable("an edit");
    let edited = Transaction::begin(&operation, &[root.join(RECORD)]).and_then(|mut it| {
        it.write(&root.join(RECORD), b"new record")?;
        it.commit()
    });
    edited.is_ok()
}

fn capture(root: &Path) -> bool {
    let record = root.join(RECORD);
    let mut journal = Journal::create(record.parent().unwrap()).unwrap();
    let step = Interaction::new(Id::Serial(1), "Root/Button/", "Click");
    journal.write(&step).unwrap();
    let journal_file = journal.path().to_owned();

    let operation = Operation::undoable("a capture");
    let staged = Transaction::begin(&operation, &[&record]).and_then(|mut it| {
        it.write(&root.join(LINKED), b"new baseline")?;
        Ok(it)
    });
    let is_sealed = staged.is_ok_and(|transaction| {
        journal
            .seal(&Default::default(), transaction, |_| {})
            .is_ok()
    });
    assert!(is_sealed || journal_file.exists(), "the work is lost");
    is_sealed
}

fn undo_last(root: &Path) -> bool {
    undo(root, None).is_ok()
}

fn nothing(_: &Path) -> bool {
    true
}

/// Fails each call of `work` in turn: alone, or with all after it, as if the process had died.
fn fail_each_write(prepare: Work, work: Work, is_death: bool) {
    let prepared = || {
        let folder = workspace();
        assert!(prepare(folder.path()));
        folder
    };
    let model = prepared();
    let old = contents(model.path());
    let (has_succeeded, calls) = with_faults(0..0, || work(model.path()));
    let new = contents(model.path());
    assert!(has_succeeded && old != new && calls > 10);

    for call in 0..calls {
        let folder = prepared();
        let root = folder.path();
        let last = if is_death { usize::MAX } else { call + 1 };
        let (has_succeeded, _) = with_faults(call..last, || work(root));
        if is_death {
            recover(&root.join(RECORD)).unwrap();
        }
        let expected = if has_succeeded { &new } else { &old };
        assert_eq!(contents(root), *expected, "call {call} of {calls}");

        // Nothing is left in the way of another try.
        assert!(has_succeeded || work(root), "call {call} of {calls}");
        assert_eq!(contents(root), new, "call {call} of {calls}");
    }
}

const WORKS: [(Work, Work); 5] = [
    (nothing, edit),
    (nothing, edit_keeping_nothing),
    (nothing, edit_one_file),
    (nothing, capture),
    (edit, undo_last),
];

#[test]
fn whichever_write_fails_the_old_state_or_the_new_is_there_whole() {
    for (prepare, work) in WORKS {
        fail_each_write(prepare, work, false);
    }
}

#[test]
fn wherever_the_process_dies_the_next_finds_the_old_state_or_the_new() {
    for (prepare, work) in WORKS {
        fail_each_write(prepare, work, true);
    }
}

#[test]
fn an_error_takes_back_the_changes_in_every_home() {
    let work = |root: &Path| change_all(root, &Operation::undoable("it"), &[RECORD, LOOSE]).is_ok();
    fail_each_write(nothing, work, false);
}

/// A workspace whose edit died after all its files had been replaced, and before its commit.
fn killed_before_commit() -> TempDir {
    for call in 0.. {
        let folder = workspace();
        let (has_succeeded, _) = with_faults(call..usize::MAX, || edit(folder.path()));
        assert!(!has_succeeded);
        if fs::read(folder.path().join(RECORD)).unwrap() == b"new record" {
            return folder;
        }
    }
    unreachable!()
}

#[test]
fn a_recovery_that_dies_is_finished_by_the_next() {
    let old = contents(workspace().path());
    let model = killed_before_commit();
    let (_, calls) = with_faults(0..0, || recover(&model.path().join(RECORD)));
    for call in 0..calls {
        let folder = killed_before_commit();
        let record = folder.path().join(RECORD);
        let _ = with_faults(call..usize::MAX, || recover(&record));
        recover(&record).unwrap();
        assert_eq!(contents(folder.path()), old, "call {call} of {calls}");
    }
}

#[test]
fn a_recovery_leaves_what_a_person_has_written_since_and_follows_a_moved_workspace() {
    let folder = killed_before_commit();
    fs::write(folder.path().join(RECORD), "by hand").unwrap();
    let elsewhere = workspace();
    let moved = elsewhere.path().join("moved");
    fs::rename(folder.path(), &moved).unwrap();

    recover(&moved.join(RECORD)).unwrap();
    assert_eq!(fs::read(moved.join(RECORD)).unwrap(), b"by hand");
    assert_eq!(fs::read(moved.join(LINKED)).unwrap(), b"old shared.effects");
}
