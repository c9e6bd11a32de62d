//! Test data that a replay has changed is put back.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dacapo_format::{Id, Interaction, Source, Writer};
use dacapo_store::{GUARDED_VARIABLE, InputGuard, Operation, RECORD_FILE, Sharing, Variables};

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

    fn variables(&self) -> Variables {
        let places = [
            ("ADL_ODT_IN", ""),
            (GUARDED_VARIABLE, ""),
            ("ADL_ODT_OUT", "out"),
        ];
        let value = |place| self.path(place).to_str().unwrap().to_owned();
        Variables::from(places.map(|(name, place)| (name.to_owned(), value(place))))
    }

    /// That of `mkodt`.
    fn guard(&self) -> InputGuard {
        self.guard_as(Sharing::Shared, &Operation::unkept())
    }

    fn guard_as(&self, sharing: Sharing, operation: &Operation) -> InputGuard {
        let folder = self.path("A.rec");
        let mut variables = self.variables();
        variables.remove(GUARDED_VARIABLE);
        let lookup = |variable: &str| variables.get(variable).cloned();
        InputGuard::new(
            &folder.join(RECORD_FILE),
            &folder,
            lookup,
            sharing,
            operation,
        )
    }

    /// Whether another test would have to wait.
    fn is_busy(&self, sharing: Sharing) -> bool {
        let asked = Arc::new(AtomicBool::new(false));
        let flag = asked.clone();
        let impatient = Operation::unkept().cancelled_by(move || {
            flag.store(true, Ordering::Relaxed);
            true
        });
        assert_eq!(self.guard_as(sharing, &impatient).put_back(), [""; 0]);
        asked.load(Ordering::Relaxed)
    }

    /// An application below `mkodt`, which may save over `part`.
    fn run_application(&self, saved: Option<&str>) {
        let folder = self.path("A.rec");
        let scenario = dacapo_store::Scenario::open(&folder, self.variables()).unwrap();
        let guard = InputGuard::in_application(&folder.join(RECORD_FILE), &scenario);
        if let Some(text) = saved {
            self.write(text);
        }
        assert_eq!(guard.put_back(), [""; 0]);
    }

    fn write(&self, text: &str) {
        fs::write(self.path("part"), text).unwrap();
    }
}

/// The text of the file that a warning names as kept.
fn named_in(warnings: &[String]) -> String {
    let [warning] = warnings else {
        panic!("{warnings:?}");
    };
    let path = match warning.split_once(": cp '") {
        Some((_, command)) => command.split_once('\'').unwrap().0,
        None => warning.rsplit_once(" is ").unwrap().1,
    };
    fs::read_to_string(Path::new(path)).unwrap()
}

#[test]
fn a_changed_or_removed_input_is_put_back_and_one_in_a_write_folder_is_not() {
    let scenario = Scenario::new();
    assert_eq!(scenario.guard().put_back(), [""; 0]);
    assert_eq!(fs::read_dir(scenario.path("")).unwrap().count(), 3);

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
fn tests_that_share_an_input_learn_of_a_save_and_the_last_puts_it_back() {
    let scenario = Scenario::new();
    let first = scenario.guard();
    let second = scenario.guard();
    assert_eq!(first.disturbance(), None);
    scenario.write("saved");
    assert!(first.disturbance().is_some());
    assert_eq!(first.put_back(), [""; 0]);
    assert!(second.disturbance().is_some());
    assert_eq!(named_in(&second.put_back()), "saved");
    assert_eq!(scenario.read("part"), "original");
}

#[test]
fn a_test_waits_for_an_input_that_is_changed_or_that_one_of_the_two_needs_alone() {
    let scenario = Scenario::new();
    let first = scenario.guard();
    assert!(!scenario.is_busy(Sharing::Shared));
    assert!(scenario.is_busy(Sharing::Alone));
    first.put_back();

    let first = scenario.guard_as(Sharing::Alone, &Operation::unkept());
    assert!(scenario.is_busy(Sharing::Shared));
    first.put_back();

    let first = scenario.guard();
    scenario.write("saved");
    assert!(scenario.is_busy(Sharing::Shared));
    assert_eq!(first.disturbance(), None);
}

#[test]
fn a_run_within_a_test_waits_for_its_own_tests_and_for_no_others() {
    let scenario = Scenario::new();
    let folder = scenario.path("A.rec");
    let has_waited = Arc::new(AtomicBool::new(false));
    let flag = has_waited.clone();
    let run = Operation::unkept().cancelled_by(move || {
        flag.store(true, Ordering::Relaxed);
        true
    });
    let nested = || {
        let lookup = |variable: &str| scenario.variables().remove(variable);
        InputGuard::new(
            &folder.join(RECORD_FILE),
            &folder,
            lookup,
            Sharing::Alone,
            &run,
        )
    };
    let outer = scenario.guard();
    scenario.write("saved");
    nested().put_back();
    assert!(!has_waited.load(Ordering::Relaxed));
    outer.put_back();
    assert_eq!(scenario.read("part"), "original");

    let _first = nested();
    nested().put_back();
    assert!(has_waited.load(Ordering::Relaxed));
}

#[cfg(unix)]
#[test]
fn two_workspaces_that_link_one_folder_of_inputs_share_its_copies() {
    let scenario = Scenario::new();
    let other = Scenario(tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(scenario.path(""), other.0.path().join("InputData")).unwrap();
    let first = scenario.guard();
    scenario.write("saved");
    assert!(other.is_busy(Sharing::Shared));
    first.put_back();
    assert_eq!(other.read("part"), "original");
}

#[test]
fn a_change_before_or_after_the_application_is_not_put_back() {
    let scenario = Scenario::new();
    let guard = scenario.guard();
    scenario.write("by the script");
    scenario.run_application(Some("saved"));
    assert_eq!(named_in(&guard.put_back()), "saved");
    assert_eq!(scenario.read("part"), "by the script");

    let guard = scenario.guard();
    scenario.run_application(None);
    scenario.write("by hand");
    assert_eq!(named_in(&guard.put_back()), "by the script");
    assert_eq!(scenario.read("part"), "by hand");

    // A script that borrows the file, and gives it back.
    let guard = scenario.guard();
    scenario.write("by the script");
    scenario.run_application(Some("saved"));
    scenario.write("by hand");
    assert_eq!(guard.put_back(), [""; 0]);
    assert_eq!(scenario.read("part"), "by hand");
}

#[test]
fn each_content_that_was_overwritten_is_kept_once_and_for_good() {
    let scenario = Scenario::new();
    let overwrite = |text: &str| {
        let guard = scenario.guard();
        scenario.write(text);
        guard.put_back()
    };
    let first = overwrite("by hand");
    for number in 0..50 {
        overwrite(&(number % 25).to_string());
    }
    assert_eq!(named_in(&first), "by hand");
    let kept = fs::read_dir(scenario.path(".dacapo/overwritten")).unwrap();
    assert_eq!(kept.count(), 26);
}

#[test]
fn after_a_kill_the_applications_save_is_put_back_and_a_persons_edit_is_not() {
    let scenario = Scenario::new();
    let killed_run = || {
        let _guard = scenario.guard();
        scenario.run_application(Some("saved"));
    };
    // A process that another test is starting may hold the lock for a moment.
    let next_run = || {
        let guard = scenario.guard_as(Sharing::Alone, &Operation::unkept());
        named_in(&guard.put_back())
    };
    killed_run();
    assert_eq!(next_run(), "saved");
    assert_eq!(scenario.read("part"), "original");

    killed_run();
    scenario.write("by hand");
    assert_eq!(next_run(), "original");
    assert_eq!(scenario.read("part"), "by hand");
}

#[cfg(unix)]
#[test]
fn an_input_gets_back_its_mode_and_its_hard_links_however_it_was_saved() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    for (links, is_replaced) in [(1, true), (2, true), (2, false)] {
        let scenario = Scenario::new();
        let part = scenario.path("part");
        fs::set_permissions(&part, fs::Permissions::from_mode(0o600)).unwrap();
        if links > 1 {
            fs::hard_link(&part, scenario.path("other")).unwrap();
        }
        let guard = scenario.guard();
        if is_replaced {
            fs::remove_file(&part).unwrap();
        }
        scenario.write("saved");
        guard.put_back();
        assert_eq!(scenario.read("part"), "original");
        let restored = part.metadata().unwrap();
        assert_eq!((restored.mode() & 0o777, restored.nlink()), (0o600, links));
    }
}
