//! What an operation replaced is kept, within bounds, and can be brought back.

use std::fs;
use std::path::PathBuf;

use dacapo_store::{Operation, Transaction, UndoError, undo};

const GOLDEN: &str = include_str!("../golden/format-1.change");
const A: &str = "InputData/A.rec/capture.rec";
const A_EFFECTS: &str = "OutputRef/A.effects";
const A_PICTURE: &str = "OutputRef/A.1.png";
/// Of the scenario `A.1`, and not of `A`.
const OTHER_EFFECTS: &str = "OutputRef/A.1.effects";

struct Workspace(tempfile::TempDir);

impl Workspace {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("é %.tst/FunctionTests").join(file)
    }

    fn read(&self, file: &str) -> Option<String> {
        fs::read_to_string(self.path(file)).ok()
    }

    /// One operation, with a transaction for each file.
    fn change(&self, text: &str, files: &[&str]) {
        let operation = Operation::undoable(text);
        for file in files {
            let mut transaction = Transaction::begin(&operation, &[self.path(A)]).unwrap();
            transaction
                .write(&self.path(file), text.as_bytes())
                .unwrap();
            transaction.commit().unwrap();
        }
    }

    fn undo(&self) -> Result<String, UndoError> {
        Ok(undo(self.0.path(), None)?.description)
    }
}

#[test]
fn each_undo_takes_back_one_whole_operation_and_keeps_what_it_replaces() {
    let workspace = Workspace::new();
    workspace.change("first", &[A, A_EFFECTS]);
    workspace.change("second", &[A, A_EFFECTS, A_PICTURE]);

    assert_eq!(workspace.undo().unwrap(), "second");
    assert_eq!(workspace.read(A).unwrap(), "first");
    assert_eq!(workspace.read(A_EFFECTS).unwrap(), "first");
    assert_eq!(workspace.read(A_PICTURE), None);

    let undone = undo(&workspace.path("InputData"), None).unwrap();
    assert_eq!(workspace.read(A), None);
    let kept = undone.kept.unwrap().join("0-capture.rec");
    assert_eq!(fs::read_to_string(kept).unwrap(), "first");
    assert!(matches!(workspace.undo(), Err(UndoError::Nothing(_))));
}

#[test]
fn an_undo_of_one_scenario_leaves_the_others() {
    let workspace = Workspace::new();
    let files = [A, A_EFFECTS, A_PICTURE, OTHER_EFFECTS];
    workspace.change("first", &files);
    workspace.change("second", &files);
    workspace.change("third", &[OTHER_EFFECTS]);

    undo(workspace.0.path(), Some(&[workspace.path(A)])).unwrap();
    let texts = files.map(|file| workspace.read(file).unwrap());
    assert_eq!(texts, ["first", "first", "first", "third"]);
    assert_eq!(workspace.undo().unwrap(), "third");
    assert_eq!(workspace.undo().unwrap(), "second");
    assert_eq!(workspace.read(OTHER_EFFECTS).unwrap(), "first");
}

#[test]
fn an_undo_refuses_to_lose_a_later_change_by_hand() {
    let workspace = Workspace::new();
    workspace.change("first", &[A, A_EFFECTS]);
    workspace.change("second", &[A, A_EFFECTS]);
    fs::write(workspace.path(A_EFFECTS), "by hand").unwrap();

    let refusal = workspace.undo().unwrap_err();
    assert!(
        matches!(refusal, UndoError::ChangedSince { .. }),
        "{refusal}"
    );
    assert_eq!(workspace.read(A).unwrap(), "second");
    assert_eq!(workspace.read(A_EFFECTS).unwrap(), "by hand");
}

#[test]
fn only_the_last_twenty_operations_are_kept() {
    let workspace = Workspace::new();
    for number in 1..=23 {
        workspace.change(&number.to_string(), &[A]);
    }
    while workspace.undo().is_ok() {}
    assert_eq!(workspace.read(A).unwrap(), "3");
}

#[test]
fn a_change_of_format_1_is_undone_unless_its_kept_file_is_damaged() {
    let workspace = Workspace::new();
    let folder = workspace.0.path().join(".dacapo/undo/7-token/2");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("change"), GOLDEN).unwrap();
    fs::create_dir_all(workspace.path("OutputRef")).unwrap();
    fs::write(workspace.path(A_EFFECTS), "foobar").unwrap();
    fs::write(workspace.path(A_PICTURE), "foobar").unwrap();

    fs::write(folder.join("0-A.effects"), "b").unwrap();
    assert!(matches!(workspace.undo(), Err(UndoError::Damaged(_))));
    fs::write(folder.join("0-A.effects"), "a").unwrap();
    assert_eq!(workspace.undo().unwrap(), "an update");
    assert_eq!(workspace.read(A_EFFECTS).unwrap(), "a");
    assert_eq!(workspace.read(A_PICTURE), None);
}

#[cfg(unix)]
#[test]
fn whoever_may_write_in_the_workspace_may_write_in_the_folders_of_its_changes() {
    use std::os::unix::fs::PermissionsExt;

    let workspace = Workspace::new();
    fs::set_permissions(&workspace.0, fs::Permissions::from_mode(0o770)).unwrap();
    fs::create_dir_all(workspace.path("")).unwrap();
    workspace.change("first", &[A]);
    let mut folder = workspace.0.path().join(".dacapo/undo");
    for _ in ["the shelf", "the operation", "its transaction"] {
        assert_eq!(
            folder.metadata().unwrap().permissions().mode() & 0o777,
            0o770
        );
        folder = folder.read_dir().unwrap().next().unwrap().unwrap().path();
    }
}

#[test]
fn operations_that_only_make_files_push_out_no_earlier_version() {
    let workspace = Workspace::new();
    workspace.change("first", &[A]);
    workspace.change("second", &[A]);
    for number in 0..30 {
        workspace.change(
            "an import",
            &[&format!("InputData/{number}.rec/capture.rec")],
        );
    }
    while workspace.undo().unwrap() != "second" {}
    assert_eq!(workspace.read(A).unwrap(), "first");
}
