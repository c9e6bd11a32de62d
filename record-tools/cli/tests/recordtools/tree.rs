//! A framework with two scenarios.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use dacapo_format::{Datum, Id, Interaction, Source, Writer};

pub(crate) const ROOT: &str = "CATCommandSelector/CATApplication/";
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

pub(crate) struct Tree(tempfile::TempDir);

impl Tree {
    pub(crate) fn new() -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        let mask = format!("{ROOT}W/Add/");
        tree.record(
            "A",
            &[
                (
                    "W/Add",
                    "CATDlgPushBActivateNotification",
                    &["CATDlgPushButton".into(), Datum::ULong(10)],
                ),
                (
                    "W/Sure",
                    "CATDlgNfyYesNotification",
                    &["CATDlgNotify".into(), Datum::ULong(10)],
                ),
                (
                    "W/Tabs",
                    "CATDlgTabSelectNotification",
                    &["CATDlgTabContainer".into(), Datum::ULong(10), "More".into()],
                ),
                (
                    "W",
                    "CheckPicture",
                    &[
                        "CATDlgDocument".into(),
                        Datum::ULong(10),
                        "Main".into(),
                        Datum::Double(0.0),
                        mask.as_str().into(),
                    ],
                ),
            ],
        );
        tree.record(
            "B",
            &[
                ("W/AddAll", "CATDlgPushBActivateNotification", &[]),
                (
                    "W/In%2FOut",
                    "CATDlgSliderModifyNotification",
                    &[
                        "CATDlgSlider".into(),
                        Datum::ULong(10),
                        Datum::Double(f64::NAN),
                    ],
                ),
            ],
        );
        for (file, text) in [
            ("OutputRef/A.effects", EFFECTS),
            ("OutputRef/A.Main.png", "png"),
            ("InputData/A.rec/X.CATSettings", ""),
            ("TestCases/A.sh", ""),
            ("Output/A.min.rec/capture.rec", "stale"),
        ] {
            tree.write(file, text);
        }
        tree
    }

    pub(crate) fn record(&self, name: &str, steps: &[(&str, &str, &[Datum])]) {
        let mut writer = Writer::new(Vec::new(), &Source::default()).unwrap();
        for (number, (path, event, data)) in (1..).zip(steps) {
            writer
                .write(&Interaction {
                    data: data.to_vec(),
                    ..Interaction::new(Id::Serial(number), &format!("{ROOT}{path}/"), event)
                })
                .unwrap();
        }
        self.write(
            &format!("InputData/{name}.rec/capture.rec"),
            writer.finish().unwrap(),
        );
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
        let entries = walkdir::WalkDir::new(self.0.path())
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        entries
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }

    /// The exit code, and all that was printed. `~` stands for the start of a path, both ways.
    pub(crate) fn run(&self, arguments: &str) -> (i32, String) {
        let (code, output, error) = crate::run(
            self.0.path(),
            &arguments.replace('~', ROOT).split(' ').collect::<Vec<_>>(),
        );
        (code.unwrap(), (output + &error).replace(ROOT, "~"))
    }

    #[track_caller]
    pub(crate) fn succeed(&self, arguments: &str) -> String {
        let (code, text) = self.run(arguments);
        assert_eq!(code, 0, "{text}");
        text
    }
}
