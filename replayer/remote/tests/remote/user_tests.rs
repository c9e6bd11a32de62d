//! User tests on the server's disk.

use std::fs;
use std::path::Path;

use dacapo_remote::tux::{UserTest, UserTests};
use dacapo_testing::workspace::Workspace;

const GOLDEN: &str = include_str!("../golden/user-test-1.toml");

fn only(tests: &UserTests) -> UserTest {
    let mut all = tests.list();
    assert_eq!(all.len(), 1);
    all.remove(0).unwrap()
}

/// One whose two files are in `root`.
fn new_test(root: &Path, is_copied: bool) -> UserTest {
    fs::write(root.join("libmine.so"), "library").unwrap();
    fs::write(root.join("data.txt"), "data").unwrap();
    UserTest {
        kit: "Kit".to_owned(),
        name: "Mine".to_owned(),
        module: root.join("libmine.so"),
        command_line: "-x 1".to_owned(),
        processor: "x86_64-linux".to_owned(),
        support_files: vec![root.join("data.txt")],
        is_copied,
    }
}

#[test]
fn a_definition_of_format_1_is_read_however_it_is_saved() {
    let workspace = Workspace::new("");
    let root = workspace.root().canonicalize().unwrap();
    let folder = root.join("UserTests/Kit/Mine");
    fs::create_dir_all(&folder).unwrap();
    let expected = UserTest {
        kit: "Kit".to_owned(),
        name: "Mine".to_owned(),
        module: folder.join("files/libmine.so"),
        command_line: r#"-x 10-20 -c "é b""#.to_owned(),
        processor: "aarch64-linux".to_owned(),
        support_files: vec![folder.join("files/data.txt"), root.join("shared/table.csv")],
        is_copied: true,
    };
    let from_notepad = format!("\u{feff}{}", GOLDEN.replace('\n', "\r\n\r\n"));
    let utf16 = from_notepad
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [GOLDEN.into(), from_notepad.clone().into_bytes(), utf16] {
        fs::write::<_, Vec<u8>>(folder.join("test.toml"), bytes).unwrap();
        assert_eq!(only(&UserTests::of(&root)), expected);
    }
    for (old, new) in [
        ("format = 1", "format = 2"),
        ("command_line", "comand_line"),
    ] {
        fs::write(folder.join("test.toml"), GOLDEN.replace(old, new)).unwrap();
        assert!(UserTests::of(&root).list()[0].is_err(), "{new}");
    }
}

#[test]
fn a_test_is_added_renamed_and_removed_with_its_copies_and_each_is_undone() {
    let workspace = Workspace::new("");
    let root = workspace.root();
    let tests = UserTests::of(root);
    let test = new_test(root, true);
    tests.save(&test, None).unwrap();
    assert!(tests.save(&test, None).is_err());
    let first = only(&tests);
    assert_eq!(fs::read(&first.module).unwrap(), b"library");

    let renamed = UserTest {
        name: "Other".to_owned(),
        support_files: Vec::new(),
        ..first.clone()
    };
    tests.save(&renamed, Some(&first)).unwrap();
    let second = only(&tests);
    assert!(second.module.exists() && !first.module.exists() && !first.support_files[0].exists());

    tests.remove(&second).unwrap();
    assert!(tests.list().is_empty() && test.module.exists());
    for earlier in [second, first] {
        workspace.run("--undo").assert(0, &["user test"]);
        assert_eq!(only(&tests), earlier);
        earlier.parcel().unwrap();
    }
}

#[test]
fn files_that_are_left_in_place_move_with_the_folder_and_outlast_the_test() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path().canonicalize().unwrap().join("here");
    let there = here.with_file_name("there");
    fs::create_dir(&here).unwrap();
    UserTests::of(&here)
        .save(&new_test(&here, false), None)
        .unwrap();
    fs::rename(&here, &there).unwrap();

    let tests = UserTests::of(&there);
    let test = only(&tests);
    assert_eq!(test.module, there.join("libmine.so"));
    tests.remove(&test).unwrap();
    assert!(test.module.exists() && test.support_files[0].exists());
}

#[test]
fn a_test_that_could_not_be_sent_is_not_stored() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let slips: [fn(&mut UserTest); 6] = [
        |it| it.name = "../Mine".to_owned(),
        |it| it.kit.clear(),
        |it| it.command_line = "-c 'open".to_owned(),
        |it| it.processor = "z80".to_owned(),
        |it| it.support_files.push(it.module.clone()),
        |it| it.module.set_file_name("absent.so"),
    ];
    for slip in slips {
        let mut test = new_test(root, true);
        slip(&mut test);
        assert!(UserTests::of(root).save(&test, None).is_err(), "{test:?}");
        assert!(!root.join("UserTests").exists());
    }
}

#[test]
fn a_misnamed_or_misplaced_definition_is_an_error() {
    for path in ["k/t/test.toml.txt", "t/test.toml", "k/more/t/test.toml"] {
        let workspace = Workspace::new("");
        let file = workspace.root().join("UserTests").join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, GOLDEN).unwrap();
        let error = UserTests::of(workspace.root()).list().remove(0);
        assert!(error.unwrap_err().to_string().contains("<kit>/<name>"));
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_replaced_or_removed_through_a_link() {
    let workspace = Workspace::new("");
    let root = workspace.root().canonicalize().unwrap();
    let tests = UserTests::of(&root);
    let test = new_test(&root, true);
    tests.save(&test, None).unwrap();
    let copies = root.join("UserTests/Kit/Mine/files");
    let build = root.join("build");
    fs::rename(&copies, &build).unwrap();
    std::os::unix::fs::symlink(&build, &copies).unwrap();

    fs::write(&test.module, "another").unwrap();
    let error = tests.save(&test, Some(&only(&tests))).unwrap_err();
    assert!(error.to_string().contains("link"), "{error}");
    tests.remove(&only(&tests)).unwrap();
    assert_eq!(fs::read(build.join("libmine.so")).unwrap(), b"library");
}
