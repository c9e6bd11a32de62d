//! `-Text`, `-Import` of steps, and the edits of a text.

use std::fs;

use tempfile::TempDir;

use crate::command::{Run, run};

const STEPS: &str = "InputData/A.rec/capture.steps";
const BINARY: &str = "InputData/A.rec/capture.rec";
const TEXT: &str = "# Why\r\n\r\ntype W/Name @who  # A cell\r\n  Push W/Add\r\ntab W/Book More\r\n\
    push W/Quit  [CR9 2s PushItem]\r\n";

struct Folder(TempDir);

impl Folder {
    fn new(text: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(STEPS, text);
        folder
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, file: &str) -> Option<String> {
        let bytes = fs::read(self.0.path().join(file)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> Run {
        let run = run(self.0.path(), arguments);
        assert_eq!(run.code, code, "{arguments}: {run:?}");
        run
    }
}

#[test]
fn each_edit_changes_only_the_words_that_it_names() {
    for (edit, old, new) in [
        ("-ChangeSubPath Name Who", "W/Name", "W/Who"),
        ("-ChangeSubPath More Less", "Book More", "Book Less"),
        ("-ChangeData 3 3 @text", "@who", "\"@text\""),
        ("-ChangeDataString More Most", "Book More", "Book Most"),
        ("-ChangeEvent 4 Twist", "Push W/Add", "send W/Add Twist"),
        ("-Delete 3", "type W/Name @who  #", "#"),
        ("-Delete cr9", "push W/Quit  [CR9 2s PushItem]\r\n", ""),
        ("-DeleteSubPath Add", "  Push W/Add\r\n", ""),
        (
            "-ChangePath CATCommandSelector/CATApplication/W/Add CATCommandSelector/Sum 4",
            "W/Add",
            "CATCommandSelector/Sum",
        ),
    ] {
        let folder = Folder::new(TEXT);
        folder.run(&format!("{edit} . --in-place"), 0);
        assert_eq!(folder.read(STEPS), Some(TEXT.replace(old, new)), "{edit}");
    }
}

#[test]
fn the_baseline_and_the_answers_follow_a_line_whose_words_change() {
    let folder = Folder::new("push W/Add\n");
    let answers = "InputData/A.rec/capture.answers";
    let baseline = "OutputRef/A.effects";
    folder.write(
        answers,
        "# dacapo answers, format 1\n[push W/Add] call \"Sum\"\n    1\n",
    );
    folder.write(
        baseline,
        "# dacapo effects, format 1\n\n# Mine\n[push W/Add] Push\n    W/Box made\n",
    );
    folder.run("-ChangeSubPath Add Plus . --in-place", 0);
    assert!(folder.read(answers).unwrap().contains("[push W/Plus] call"));
    let baseline = folder.read(baseline).unwrap();
    assert!(
        baseline.contains("# Mine\n[push W/Plus] Push"),
        "{baseline}"
    );
}

#[test]
fn a_text_becomes_binary_and_text_again_and_its_folder_has_one_form() {
    let text =
        "push W/Add\npush W/Add\ncheck W title contains \"a b\"\npush W/Quit  [CR9 2s PushItem]\n";
    let folder = Folder::new(text);
    folder.run(&format!("-Import {STEPS} -d {BINARY}"), 1);
    folder.run(&format!("-Import {STEPS} -d {BINARY} --in-place"), 0);
    assert_eq!(folder.read(STEPS), None);
    assert_eq!(folder.run("-Text InputData/A.rec", 0).output, text);
    folder.run("-Text . --in-place", 0);
    assert_eq!(folder.read(STEPS).unwrap(), text);
    assert_eq!(folder.read(BINARY), None);
}

#[test]
fn a_cell_stays_in_a_text_and_is_warned_of_in_a_binary_record() {
    let folder = Folder::new(TEXT);
    assert!(
        folder
            .run("-Text InputData/A.rec", 0)
            .output
            .contains(" @who ")
    );
    let import = folder.run(&format!("-Import {STEPS} -d InputData/B.rec"), 0);
    assert!(import.errors.contains("`@who` is plain text"));
    let in_place = format!("-Import {STEPS} -d InputData/A.rec/capture.rec --in-place");
    assert!(folder.run(&in_place, 1).errors.contains("must stay a text"));
    assert!(
        folder
            .run("-Text InputData/B.rec", 0)
            .output
            .contains("\"@who\"")
    );
}

#[test]
fn a_wrong_line_or_a_second_form_stops_an_edit_of_the_whole_tree() {
    let folder = Folder::new(TEXT);
    folder.write("InputData/B.rec/capture.steps", "\npuhs W/Add\n");
    let errors = folder.run("-DeleteSubPath Add . --in-place", 1).errors;
    assert!(
        errors.contains("capture.steps: line 2: there is no verb"),
        "{errors}"
    );
    folder.write(BINARY, "");
    let errors = folder.run("-DeleteSubPath Add . --in-place", 1).errors;
    assert!(
        errors.contains("both capture.rec and capture.steps"),
        "{errors}"
    );
    assert_eq!(folder.read(STEPS).unwrap(), TEXT);
}

#[test]
fn a_hand_written_line_is_described_and_compared_with_a_captured_one_by_its_words() {
    let folder = Folder::new("# Why\npush W/Quit\ntick W/Snap\n");
    let described = folder.run("-Describe InputData/A.rec", 0).output;
    assert_eq!(described, "1. Push \"Quit\". [2]\n2. Tick \"Snap\". [3]\n");
    folder.write(
        "b.steps",
        "push W/Quit [CR1 1s PushItem]\ntick W/Snap [CR2 2s]\n",
    );
    folder.run("-Diff InputData/A.rec b.steps", 0);
    folder.write("b.steps", "push W/Quit\nuntick W/Snap\n");
    let diff = folder.run("-Diff InputData/A.rec b.steps", 1).output;
    assert!(
        diff.contains("+     untick W/Snap") && !diff.contains("Quit"),
        "{diff}"
    );
}

#[test]
fn a_rename_reaches_what_a_scenario_stores_for_a_hand_written_line_of_its_part() {
    let folder = Folder::new("include Part\n");
    folder.write(
        "InputData/Part.rec/capture.steps",
        "push W/Add\npush W/Add\n",
    );
    let baseline = "# dacapo effects, format 1\n\n[Part:push W/Add (2)] Push\n    W/Box made\n";
    folder.write("OutputRef/A.effects", baseline);
    folder.run("-ChangeSubPath Add Plus . --in-place", 0);
    let expected = baseline.replace("Add", "Plus");
    assert_eq!(folder.read("OutputRef/A.effects"), Some(expected));
}
