use std::fs;
use std::path::Path;

use dacapo_format::{
    Access, ENV_FILE, Folders, Levels, PathError, Secrets, UnsetSecret, VERSION_FILE,
};

fn folders(root: &Path) -> Folders {
    Folders::read(root, |variable| {
        Some(root.join(variable).to_str()?.to_owned())
    })
    .unwrap()
}

#[test]
fn a_stored_path_follows_a_moved_checkout() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = here.path().join("ADL_ODT_IN/x/../parts/a b.json");
    let stored = folders(here.path()).store(&file, Access::Read).unwrap();
    assert_eq!(stored, "${ADL_ODT_IN}/parts/a b.json");
    let resolved = folders(there.path())
        .resolve(&stored, Access::Read)
        .unwrap();
    assert_eq!(
        resolved,
        there
            .path()
            .canonicalize()
            .unwrap()
            .join("ADL_ODT_IN/parts/a b.json")
    );
    assert_eq!(
        folders(there.path()).mask(format!("Read {}", resolved.display())),
        format!("Read {stored}")
    );
}

#[test]
fn paths_that_lead_outside_are_refused() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("ADL_ODT_OUT")).unwrap();
    let mut stored = vec![
        "${ADL_ODT_IN}/a",
        "${ADL_ODT_OUT}/../a",
        "${ADL_ODT_OUT}/x/../../a",
        "/a",
        "a",
        "${HOME}/a",
    ];
    #[cfg(unix)]
    for (link, target, path) in [
        ("up", "..", "${ADL_ODT_OUT}/up/a"),
        ("new", "../none", "${ADL_ODT_OUT}/new"),
    ] {
        std::os::unix::fs::symlink(target, root.path().join("ADL_ODT_OUT").join(link)).unwrap();
        stored.push(path);
    }
    let folders = folders(root.path());
    for path in stored {
        assert!(
            matches!(
                folders.resolve(path, Access::Write),
                Err(PathError::Outside { .. })
            ),
            "{path}"
        );
    }
    let said = folders
        .store(&root.path().join("ADL_ODT_IN/a"), Access::Write)
        .unwrap_err()
        .to_string();
    assert!(
        said.ends_with("may save files: $ADL_ODT_OUT, $ADL_ODT_TMP"),
        "{said}"
    );
}

#[test]
fn the_golden_side_files_and_those_saved_on_other_systems_are_rewritten_alike() {
    let golden = [
        include_str!("../golden/format-1.env"),
        include_str!("../golden/format-1.ver"),
    ];
    let saved = [
        "\u{FEFF}READ adl_odt_in\r\n\r\n# ours\r\nWrite  $PARTS \r\n",
        "\u{FEFF}Format=1\r\n\r\nsketcher = 2\r\n",
    ];
    for texts in [
        golden,
        saved,
        [
            "read ADL_ODT_IN\rwrite PARTS\r",
            "format = 1\rsketcher = 2\r",
        ],
    ] {
        let root = tempfile::tempdir().unwrap();
        let files = [ENV_FILE, VERSION_FILE].map(|name| root.path().join(name));
        files
            .iter()
            .zip(texts)
            .for_each(|(file, text)| fs::write(file, text).unwrap());
        folders(root.path()).write(root.path()).unwrap();
        Levels::read(root.path())
            .unwrap()
            .write(root.path())
            .unwrap();
        assert_eq!(files.map(|file| fs::read_to_string(file).unwrap()), golden);
    }
}

#[test]
fn a_newer_format_is_refused_and_a_changed_level_is_told() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join(VERSION_FILE), "format = 2\n").unwrap();
    assert!(
        Levels::read(root.path())
            .unwrap_err()
            .to_string()
            .contains("format 2")
    );
    let then = Levels::from_iter([("a", "1"), ("b", "1")]);
    let now = Levels::from_iter([("a", "1"), ("b", "2")]);
    assert_eq!(
        then.differences(&now),
        ["b was at level 1 when this was captured, and is now at 2"]
    );
}

#[test]
fn a_password_is_stored_as_its_variable() {
    let stored = Secrets::default().store("Pass word", "hunter2");
    assert_eq!(stored, "${DACAPO_SECRET_PASS_WORD}");
    let mut secrets = Secrets::default();
    assert_eq!(
        secrets.resolve(&stored, |_| None),
        Err(UnsetSecret("DACAPO_SECRET_PASS_WORD".into()))
    );
    assert_eq!(
        secrets
            .resolve(&stored, |_| Some("swordfish".into()))
            .unwrap(),
        "swordfish"
    );
    assert_eq!(
        secrets.mask("got swordfish".into()),
        format!("got {stored}")
    );
}
