//! Which files belong to which scenario.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::layout::{BASELINE_FOLDER, scenario_name, tests_folder};
use crate::row::ROW_MARK;

/// The files of some scenarios: all that is in their folders, and their baselines.
pub(crate) struct ScenarioFiles {
    folders: HashSet<PathBuf>,
    /// Each `OutputRef/<Name>`.
    stems: HashSet<PathBuf>,
}

impl ScenarioFiles {
    /// Those of these records, whose paths are absolute.
    pub(crate) fn of(records: impl Iterator<Item = PathBuf>) -> Self {
        let mut folders = HashSet::new();
        let mut stems = HashSet::new();
        for mut folder in records {
            folder.pop();
            if let Some(tests) = tests_folder(&folder) {
                stems.insert(tests.join(BASELINE_FOLDER).join(scenario_name(&folder)));
            }
            folders.insert(folder);
        }
        Self { folders, stems }
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        if path.parent().is_some_and(|it| self.folders.contains(it)) {
            return true;
        }
        // `<Name>.effects` or `<Name>.<picture>.png`. Only the scenario's name may hold a dot.
        let mut stem = path.with_extension("");
        if path.extension().is_some_and(|extension| extension == "png") {
            stem.set_extension("");
        }
        let name = stem.file_name().unwrap_or_default().to_string_lossy();
        let is_of_row = name
            .rsplit_once(ROW_MARK)
            .is_some_and(|(scenario, _)| self.stems.contains(&stem.with_file_name(scenario)));
        is_of_row || self.stems.contains(&stem)
    }
}
