//! `capture.env` and `capture.ver`.

use std::fs;

use dacapo_store::{ENV_FILE, Folders, Levels, VERSION_FILE};

const GOLDEN_ENV: &str = include_str!("../golden/format-1.env");
const GOLDEN_VER: &str = include_str!("../golden/format-1.ver");

#[test]
fn the_golden_side_files_and_those_saved_on_other_systems_are_rewritten_alike() {
    let cases = [
        (GOLDEN_ENV, GOLDEN_VER),
        (
            "\u{FEFF}READ adl_odt_in\r\n\r\n# ours\r\nWrite  $PARTS \r\n",
            "\u{FEFF}Format=1\r\n\r\nsketcher = 2\r\n",
        ),
        (
            "read ADL_ODT_IN\rwrite PARTS\r",
            "format = 1\rsketcher = 2\r",
        ),
    ];
    for (env_text, ver_text) in cases {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path();
        let env_file = folder.join(ENV_FILE);
        let ver_file = folder.join(VERSION_FILE);
        fs::write(&env_file, env_text).unwrap();
        fs::write(&ver_file, ver_text).unwrap();

        let lookup = |variable: &str| folder.join(variable).to_str().map(str::to_owned);
        assert_eq!(Folders::read(folder, lookup).unwrap().text(), GOLDEN_ENV);
        assert_eq!(Levels::read(folder).unwrap().text(folder), GOLDEN_VER);
    }
}

#[test]
fn a_newer_format_is_refused_and_a_changed_level_is_told() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(VERSION_FILE), "format = 2\n").unwrap();
    let refusal = Levels::read(folder.path()).unwrap_err();
    assert!(refusal.to_string().contains("format 2"), "{refusal}");

    let then = Levels::from_iter([("a", "1"), ("b", "1")]);
    let now = Levels::from_iter([("a", "1"), ("b", "2")]);
    assert_eq!(
        then.differences(&now),
        ["b was at level 1 when this was captured, and is now at 2"]
    );
}
