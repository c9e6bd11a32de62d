//! A framework with two scenarios.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use dacapo_format::{Datum, Id, Interaction, Source, StatusWord, Writer};
use walkdir::WalkDir;

use crate::command;

const ROOT: &str = "CATCommandSelector/CATApplication/";
const PUSH: &str = "CATDlgPushBActivateNotification";
const TURN_PAGE: &str = "CATDlgTabSelectNotification";
const SLIDE: &str = "CATDlgSliderModifyNotification";
pub(crate) const EFFECTS: &str = r#"# dacapo effects, format 1

[CR1] Push "Add"
    W/Add enabled = "false"
    W/Count text = "1"
    W/Sure made, text = "Sure?"

[CR2] Answer Yes to "Sure"
    W/Count text = "2"
    W/List rows:
      +1 "Add"
    W/Sure destroyed

[CR3] Turn to the page "More"
    W/Tabs selection = "More"
"#;

/// `path` is below the application. [`Tree::record`] gives it its ID.
pub(crate) fn step(path: &str, event: &str, data: &[Datum]) -> Interaction {
    Interaction {
        data: data.to_vec(),
        ..Interaction::new(Id::Serial(0), &format!("{ROOT}{path}/"), event)
    }
}

/// A step with the class and the status that a capture would put before these arguments.
pub(crate) fn captured(path: &str, class: &str, event: &str, arguments: &[Datum]) -> Interaction {
    let mut data = vec![class.into(), StatusWord::new(true, true).into()];
    data.extend_from_slice(arguments);
    step(path, event, &data)
}

/// The steps whose baseline is [`EFFECTS`].
fn steps_of_a() -> [Interaction; 4] {
    let mask = format!("{ROOT}W/Add/");
    let picture = ["Main".into(), Datum::Double(0.0), mask.as_str().into()];
    let page = ["More".into()];
    [
        captured("W/Add", "CATDlgPushButton", PUSH, &[]),
        captured("W/Sure", "CATDlgNotify", "CATDlgNfyYesNotification", &[]),
        captured("W/Tabs", "CATDlgTabContainer", TURN_PAGE, &page),
        captured("W", "CATDlgDocument", "CheckPicture", &picture),
    ]
}

/// Awkward steps: with no data, a name that starts like another, an escape, and a NaN.
fn steps_of_b() -> [Interaction; 2] {
    let nan = [Datum::Double(f64::NAN)];
    [
        step("W/AddAll", PUSH, &[]),
        captured("W/In%2FOut", "CATDlgSlider", SLIDE, &nan),
    ]
}

/// The exit code of a run, and all that it printed.
#[derive(Debug)]
pub(crate) struct Said {
    pub(crate) code: i32,
    pub(crate) text: String,
}

pub(crate) struct Tree(tempfile::TempDir);

impl Tree {
    pub(crate) fn new() -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        tree.record("A", steps_of_a());
        tree.record("B", steps_of_b());
        tree.write("OutputRef/A.effects", EFFECTS);
        tree.write("OutputRef/A.Main.png", "png");
        tree.write("InputData/A.rec/X.CATSettings", "");
        tree.write("TestCases/A.sh", "");
        tree.write("Output/A.min.rec/capture.rec", "stale");
        tree
    }

    /// Writes a scenario's record, with the IDs CR1, CR2 and so on.
    pub(crate) fn record(&self, name: &str, steps: impl IntoIterator<Item = Interaction>) {
        let mut writer = Writer::new(Vec::new(), &Source::default()).unwrap();
        for (number, mut step) in (1..).zip(steps) {
            step.id = Id::Serial(number);
            writer.write(&step).unwrap();
        }
        let bytes = writer.finish().unwrap();
        self.write(&format!("InputData/{name}.rec/capture.rec"), bytes);
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// Every file and folder.
    pub(crate) fn contents(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut contents = BTreeMap::new();
        for entry in WalkDir::new(self.0.path()) {
            let path = entry.unwrap().into_path();
            let bytes = fs::read(&path).ok();
            contents.insert(path, bytes);
        }
        contents
    }

    /// `~` stands for the start of a path, in the arguments and in what is printed.
    pub(crate) fn run(&self, arguments: &str) -> Said {
        let run = command::run(self.0.path(), &arguments.replace('~', ROOT));
        Said {
            code: run.code,
            text: (run.output + &run.errors).replace(ROOT, "~"),
        }
    }

    #[track_caller]
    pub(crate) fn succeed(&self, arguments: &str) -> String {
        let Said { code, text } = self.run(arguments);
        assert_eq!(code, 0, "{text}");
        text
    }
}
