//! The one way to replace a file. What follows a failed write is tested beside the code.
#![cfg(unix)]

use std::io::Read;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::io::AsRawFd;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, io, thread};

use dacapo_store::{NewFile, Operation, Transaction};

fn in_transaction(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let operation = Operation::unkept();
    let mut transaction = Transaction::begin(&operation, &[path])?;
    transaction.write(path, bytes)?;
    transaction.commit().map(drop)
}

fn count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_transaction_that_is_dropped_or_cancelled_changes_nothing_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let flag = is_cancelled.clone();
    let operation = Operation::undoable("it").cancelled_by(move || flag.load(Ordering::Relaxed));
    let staged = || {
        let mut transaction = Transaction::begin(&operation, &[&path]).unwrap();
        transaction.write(&path, b"new").unwrap();
        transaction
            .write(&folder.path().join("a/b/c"), b"")
            .unwrap();
        transaction
    };

    drop(staged());
    assert_eq!(count(folder.path()), 1);

    let transaction = staged();
    is_cancelled.store(true, Ordering::Relaxed);
    // Nor does a cancelled operation go on waiting for the lock.
    assert!(Transaction::begin(&operation, &[&path]).is_err());
    assert!(transaction.commit().is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(count(folder.path()), 1);
}

#[test]
fn links_and_modes_survive() {
    for replace in [NewFile::replace, in_transaction] {
        let folder = tempfile::tempdir().unwrap();
        let shared = folder.path().join("shared");
        let link = folder.path().join("link");
        symlink("shared", &link).unwrap();
        replace(&link, b"through a link to nowhere").unwrap();

        for mode in [0o600, 0o777, 0o444] {
            fs::set_permissions(&shared, fs::Permissions::from_mode(mode)).unwrap();
            replace(&link, mode.to_string().as_bytes()).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(&shared).unwrap(), mode.to_string());
            assert_eq!(
                shared.metadata().unwrap().permissions().mode() & 0o777,
                mode
            );
        }
        assert_eq!(count(folder.path()), 2);
    }
}

#[test]
fn a_backup_that_is_a_hard_link_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let one = folder.path().join("one");
    let other = folder.path().join("other");
    fs::write(&one, "old and long").unwrap();
    fs::hard_link(&one, &other).unwrap();
    in_transaction(&one, b"new").unwrap();
    assert_eq!(fs::read_to_string(one).unwrap(), "new");
    assert_eq!(fs::read_to_string(other).unwrap(), "old and long");
}

#[test]
fn a_pipe_or_an_open_output_is_written_to_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    assert!(in_transaction(&pipe, b"record").is_err());
    thread::scope(|scope| {
        scope.spawn(|| NewFile::replace(&pipe, b"report").unwrap());
        assert_eq!(fs::read(&pipe).unwrap(), b"report");
    });
    assert!(pipe.metadata().unwrap().file_type().is_fifo());

    let log = folder.path().join("log");
    fs::write(&log, "console, ").unwrap();
    let mut output = fs::File::options()
        .read(true)
        .write(true)
        .open(&log)
        .unwrap();
    let stdout = folder.path().join("stdout");
    symlink(format!("/dev/fd/{}", output.as_raw_fd()), &stdout).unwrap();
    NewFile::replace(&stdout, b"report").unwrap();
    let mut text = String::new();
    output.read_to_string(&mut text).unwrap();
    assert_eq!(text, "console, report");
}

#[test]
fn edits_at_once_lose_nothing_even_through_links_from_other_folders() {
    let folder = tempfile::tempdir().unwrap();
    let shared = folder.path().join("shared");
    fs::write(&shared, "").unwrap();
    thread::scope(|scope| {
        for name in ["a", "b", "c"] {
            let link = folder.path().join(name).join("capture.rec");
            fs::create_dir(link.parent().unwrap()).unwrap();
            symlink(&shared, &link).unwrap();
            scope.spawn(move || {
                for _ in 0..10 {
                    let operation = Operation::unkept();
                    let mut transaction = Transaction::begin(&operation, &[&link]).unwrap();
                    let text = fs::read_to_string(&link).unwrap() + name;
                    transaction.write(&link, text.as_bytes()).unwrap();
                    transaction.commit().unwrap();
                }
            });
        }
    });
    assert_eq!(fs::read(shared).unwrap().len(), 30);
    assert_eq!(count(folder.path()), 4);
}
