//! Paths, stored relative to the authorised folders.

use std::fs;
use std::path::Path;

use dacapo_store::{Access, Folders, PathError};

/// The default folders, each below `root` under the name of its variable.
fn folders(root: &Path) -> Folders {
    let lookup = |variable: &str| root.join(variable).to_str().map(str::to_owned);
    Folders::read(root, lookup).unwrap()
}

#[test]
fn a_stored_path_follows_a_moved_checkout() {
    let here = tempfile::tempdir().unwrap();
    let file = here.path().join("ADL_ODT_IN/x/../parts/a b.json");
    let stored = folders(here.path()).store(&file, Access::Read).unwrap();
    assert_eq!(stored, "${ADL_ODT_IN}/parts/a b.json");

    let there = tempfile::tempdir().unwrap();
    let moved = folders(there.path());
    let resolved = moved.resolve(&stored, Access::Read).unwrap();
    let real_root = there.path().canonicalize().unwrap();
    assert_eq!(resolved, real_root.join("ADL_ODT_IN/parts/a b.json"));

    let masked = moved.mask(format!("Read {}", resolved.display()));
    assert_eq!(masked, format!("Read {stored}"));
}

#[test]
fn paths_that_lead_outside_are_refused() {
    let root = tempfile::tempdir().unwrap();
    let output = root.path().join("ADL_ODT_OUT");
    fs::create_dir(&output).unwrap();
    let mut stored = vec![
        "${ADL_ODT_IN}/a",
        "${ADL_ODT_OUT}/../a",
        "${ADL_ODT_OUT}/x/../../a",
        "/a",
        "a",
        "${HOME}/a",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", output.join("up")).unwrap();
        std::os::unix::fs::symlink("../none", output.join("new")).unwrap();
        stored.extend(["${ADL_ODT_OUT}/up/a", "${ADL_ODT_OUT}/new"]);
    }
    let folders = folders(root.path());
    for path in stored {
        let resolved = folders.resolve(path, Access::Write);
        assert!(matches!(resolved, Err(PathError::Outside { .. })), "{path}");
    }

    let read_only = root.path().join("ADL_ODT_IN/a");
    let refusal = folders.store(&read_only, Access::Write).unwrap_err();
    let allowed = "may save files: $ADL_ODT_OUT, $ADL_ODT_TMP";
    assert!(refusal.to_string().ends_with(allowed), "{refusal}");
}
