//! Test data that a replay has changed is put back.

use std::fs;
use std::path::{Path, PathBuf};

use dacapo_format::{Id, Interaction, Source, Writer};
use dacapo_store::{InputGuard, RECORD_FILE};

/// A scenario whose record opens `part`, in `InputData`, and `saved`, in `InputData/out`.
struct Scenario(tempfile::TempDir);

impl Scenario {
    fn new() -> Self {
        let scenario = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(scenario.path("A.rec")).unwrap();
        fs::create_dir_all(scenario.path("out")).unwrap();
        let mut writer = Writer::new(Vec::new(), &Source::default()).unwrap();
        for file in ["part", "out/saved"] {
            fs::write(scenario.path(file), "original").unwrap();
            let mut step = Interaction::new(Id::Serial(1), "Root/Open/", "Select");
            let stored = format!("${{ADL_ODT_IN}}/{file}");
            step.data = vec!["Class".into(), "status".into(), stored.as_str().into()];
            writer.write(&step).unwrap();
        }
        let record = scenario.path("A.rec").join(RECORD_FILE);
        fs::write(record, writer.finish().unwrap()).unwrap();
        scenario
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("InputData").join(file)
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn guard(&self) -> InputGuard {
        let folder = self.path("A.rec");
        InputGuard::new(&folder.join(RECORD_FILE), &folder, |variable| {
            let place = match variable {
                "ADL_ODT_IN" => "",
                "ADL_ODT_OUT" => "out",
                _ => return None,
            };
            self.path(place).to_str().map(str::to_owned)
        })
    }
}

/// The text of the file that a warning ends with.
fn named_in(warnings: &[String]) -> String {
    let [warning] = warnings else {
        panic!("{warnings:?}");
    };
    let (_, path) = warning.rsplit_once(" is ").unwrap();
    fs::read_to_string(Path::new(path)).unwrap()
}

#[test]
fn a_changed_or_removed_input_is_put_back_and_one_in_a_write_folder_is_not() {
    let scenario = Scenario::new();
    assert_eq!(scenario.guard().put_back(), [""; 0]);
    assert_eq!(fs::read_dir(scenario.0.path()).unwrap().count(), 1);

    let guard = scenario.guard();
    fs::write(scenario.path("part"), "OriginaL").unwrap();
    fs::write(scenario.path("out/saved"), "changed").unwrap();
    assert_eq!(named_in(&guard.put_back()), "OriginaL");
    assert_eq!(scenario.read("part"), "original");
    assert_eq!(scenario.read("out/saved"), "changed");

    let guard = scenario.guard();
    fs::remove_file(scenario.path("part")).unwrap();
    assert_eq!(guard.put_back().len(), 1);
    assert_eq!(scenario.read("part"), "original");
}

#[test]
fn a_replay_that_starts_after_another_has_saved_does_not_put_that_back() {
    let scenario = Scenario::new();
    let first = scenario.guard();
    fs::write(scenario.path("part"), "saved").unwrap();
    let second = scenario.guard();
    assert_eq!(first.put_back().len(), 1);
    assert_eq!(second.put_back(), [""; 0]);
    assert_eq!(scenario.read("part"), "original");
}

#[test]
fn the_copy_of_a_killed_run_is_offered_and_does_not_undo_a_persons_edit() {
    let scenario = Scenario::new();
    drop(scenario.guard());
    fs::write(scenario.path("part"), "by hand").unwrap();
    assert_eq!(named_in(&scenario.guard().put_back()), "original");
    assert_eq!(scenario.read("part"), "by hand");
}
