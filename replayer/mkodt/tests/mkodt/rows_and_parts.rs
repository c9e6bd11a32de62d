//! Repair, shrinking, splicing, `-Extract` and review, where tests have rows or share parts.

use std::fs;

use dacapo_testing::desktop::Desktop;
use dacapo_testing::workspace::{Said, Workspace};

use crate::mockups::{CHECKED, Mocked, push, timed};

const FORM: &str = "W/Amount | editor | | show\nW/Save | button | Save | log saved\n";
const STEPS: &str = "type W/Amount @value\npush W/Save\npush W/Quit\n";
const HEAL: &str = "-a --heal --update";

/// These records, of which `T` has the rows `a` and `b`.
fn with_rows(records: &[(&str, &str)]) -> Mocked {
    let mocked = Mocked(Workspace::new(&format!(
        "SetOdtParam Data=Rows.csv\n{CHECKED}"
    )));
    mocked
        .0
        .write("InputData/Rows.csv", "case,value\na,10\nb,20\n");
    for (name, text) in records {
        mocked
            .0
            .write(&format!("InputData/{name}.rec/capture.steps"), text);
    }
    mocked.run(FORM, "-a --update").assert(0, &[]);
    mocked
}

fn recordtools(mocked: &Mocked, arguments: &str) -> Said {
    let command = format!("cd Samples.tst/FunctionTests && recordtools {arguments} --in-place");
    mocked.0.shell(&command)
}

#[test]
fn a_rename_is_healed_in_the_baseline_of_every_row() {
    let mocked = with_rows(&[("T", STEPS)]);
    let renamed = FORM.replace("Amount", "Sum");
    mocked.run(&renamed, HEAL).assert(0, &["healed"]);
    mocked.run(&renamed, "-a").assert(0, &[]);
    let steps = mocked.0.read("InputData/T.rec/capture.steps");
    assert_eq!(steps, STEPS.replace("Amount", "Sum"));
}

#[test]
fn a_repair_must_fit_the_baseline_of_its_row() {
    let mocked = with_rows(&[("T", STEPS)]);
    let before = mocked.files();
    let broken = FORM
        .replace("Amount", "AmountField")
        .replace("saved", "wiped");
    let said = mocked.run(&broken, HEAL);
    assert!(
        said.code != 0 && said.text.contains("no repair"),
        "{}",
        said.text
    );
    assert!(mocked.files() == before);
}

#[test]
fn an_extracted_part_keeps_its_cells_and_the_pictures_of_each_row() {
    let steps = "type W/Amount @value\npicture W Shot\npush W/Quit\n";
    let mocked = with_rows(&[("T", steps)]);
    recordtools(&mocked, "-Extract Fill InputData/T.rec 1 2").assert(0, &[]);
    let part = mocked.0.read("InputData/Fill.rec/capture.steps");
    assert!(part.starts_with("type W/Amount @value\n"), "{part}");
    mocked.run(FORM, "-a").assert(0, &[]);
    assert!(!mocked.0.path("OutputRef/T@a.Shot.png").exists());
}

#[test]
fn a_row_is_shrunk_with_its_own_baseline_and_the_cells_of_its_part() {
    let records = [
        ("Fill", "push W/Save\ntype W/Amount @value\n"),
        ("T", "include Fill\npush W/Quit\n"),
    ];
    let mocked = with_rows(&records);
    let mute = FORM.replace("| show", "");
    mocked
        .run(&mute, "-s T --shrink")
        .assert(20, &["shrunk from 3 steps to 1"]);
    let least = mocked.0.read("Output/T@a.min.rec/capture.steps");
    assert!(least.starts_with("type W/Amount @value"), "{least}");
}

#[test]
fn an_inserted_step_is_followed_by_every_row() {
    let mocked = with_rows(&[("T", STEPS)]);
    let folder = mocked.0.root().join("new.rec");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("capture.rec"), timed(&[push("Check")])).unwrap();
    let grown = format!("{FORM}W/Check | button | Check | log checked\n");
    let said = mocked.run(&grown, "-s T -C --insert 1 --resume new.rec");
    said.assert(0, &["for the row b"]);
    mocked.run(&grown, "-a").assert(0, &[]);
}

#[test]
fn a_change_that_is_accepted_for_one_row_leaves_its_part_to_the_others() {
    let records = [
        ("Store", "push W/Save\n"),
        ("T", "include Store\npush W/Quit\n"),
    ];
    let mocked = with_rows(&records);
    let change =
        r#"case $DACAPO_ROW in *10*) MOCKUP=$(echo "$MOCKUP" | sed s/saved/kept/) ;; esac"#;
    let script = format!("SetOdtParam Data=Rows.csv\n{change}\n{CHECKED}");
    mocked.0.write("TestCases/T.sh", script);
    mocked.run(FORM, "-a").assert(20, &["1 of its 2 cases"]);

    let listed = mocked.0.run("--review -s Store --json").text;
    let listed: serde_json::Value = serde_json::from_str(&listed).unwrap();
    let id = listed["changes"][0]["id"].as_str().unwrap();
    mocked
        .0
        .run(&format!("--review --accept {id}"))
        .assert(0, &[]);
    mocked.run(FORM, "-a").assert(0, &[]);
}

#[test]
fn a_password_in_a_cell_reaches_no_baseline_report_or_name() {
    let script = "SetOdtParam TYPE=RECORD Check=effects Data=Rows.csv\ngallery\n";
    let workspace = Workspace::new(script);
    workspace.write("InputData/Rows.csv", "pin,user\nmaple-7315,ann\n");
    let steps = "type Gallery/Tabs/Form/Password @pin\nclose Gallery\n";
    workspace.write("InputData/T.rec/capture.steps", steps);
    workspace.run("-s T --update").assert(0, &["T/ann-"]);
    workspace.write(
        "InputData/T.rec/capture.steps",
        steps.replace("close", "push"),
    );
    let said = workspace.run("-s T -html -xml");
    assert!(
        said.code != 0 && !said.text.contains("maple"),
        "{}",
        said.text
    );
    let found = workspace.shell("grep -rl maple . ; find . -name '*maple*'");
    assert_eq!(
        found.text,
        "./Samples.tst/FunctionTests/InputData/Rows.csv\n"
    );
}

#[test]
fn a_new_box_in_a_part_that_comes_twice_is_answered_once_for_both() {
    let records = [
        ("Store", "push W/Save\n"),
        (
            "T",
            "include Store\ntype W/Amount 5\ninclude Store\npush W/Quit\n",
        ),
    ];
    let mocked = Mocked::written(FORM, &records);
    let asking = FORM.replace("log saved", "ask Sure saved");
    mocked.run(&asking, HEAL).assert(0, &["healed"]);
    mocked.run(&asking, "-a").assert(0, &[]);
}

/// `U` has a block of its own for the part's first line, since its log says "saved" by then.
fn with_own_block() -> Mocked {
    let form = format!("{FORM}W/Keep | button | Keep | log saved\n");
    let records = [
        ("Store", "push W/Save\ntype W/Amount 5\n"),
        ("T", "include Store\npush W/Quit\n"),
        ("U", "push W/Keep\ninclude Store\npush W/Quit\n"),
    ];
    let mocked = Mocked::written(&form, &records);
    assert!(
        mocked
            .0
            .read("OutputRef/U.effects")
            .contains("[Store:push W/Save]")
    );
    mocked
}

#[test]
fn what_a_scenario_keeps_for_a_line_of_a_part_follows_its_repair() {
    let mocked = with_own_block();
    let form = format!("{FORM}W/Keep | button | Keep | log saved\n");
    let renamed = form.replace("W/Save |", "W/SaveButton |");
    mocked.run(&renamed, HEAL).assert(0, &["healed"]);
    mocked.run(&renamed, "-a").assert(0, &[]);
}

#[test]
fn an_edit_of_a_part_names_the_scenarios_that_have_not_followed() {
    let said = recordtools(&with_own_block(), "-Delete 1 InputData/Store.rec");
    said.assert(0, &["which have not followed: U."]);
}

#[test]
fn a_text_that_is_also_the_name_of_a_part_is_replaced_only_where_it_is_typed() {
    let steps = "include Store\ntype W/Amount Store\npush W/Quit\n";
    let mocked = Mocked::written(FORM, &[("Store", "push W/Save\n"), ("T", steps)]);
    recordtools(&mocked, "-ChangeDataString Store Shop .").assert(0, &[]);
    let edited = mocked.0.read("InputData/T.rec/capture.steps");
    assert_eq!(edited, steps.replace("Amount Store", "Amount Shop"));
}

#[test]
fn a_part_stays_for_a_smoke_test_that_an_update_does_not_run() {
    let steps = "include Store\npush W/Quit\n";
    let mocked = Mocked::written(
        FORM,
        &[("Store", "push W/Save\n"), ("T", steps), ("U", steps)],
    );
    fs::remove_file(mocked.0.path("TestCases/U.sh")).unwrap();
    mocked.0.write("SwitchTestCases/U.sh", CHECKED);
    mocked
        .run(&FORM.replace("saved", "kept"), "-s T --update")
        .assert(0, &[]);
    mocked.run(FORM, "-S").assert(0, &[]);
}

#[test]
fn the_update_of_a_part_is_undone_by_its_name_or_a_users() {
    let records = [
        ("Store", "push W/Save\n"),
        ("T", "include Store\npush W/Quit\n"),
    ];
    let mocked = Mocked::written(FORM, &records);
    let before = mocked.files();
    for undo in ["-s Store --undo", "-s T --undo"] {
        mocked
            .run(&FORM.replace("saved", "kept"), "-s Store --update")
            .assert(0, &[]);
        mocked.0.run(undo).assert(0, &["Store.effects"]);
        assert!(mocked.files() == before);
    }
}

#[test]
fn a_repair_of_a_part_that_breaks_a_test_which_had_passed_fails_the_run() {
    let steps = "include Fill\npush W/Quit\n";
    let mocked = Mocked::written(
        FORM,
        &[("Fill", "type W/Amount 5\n"), ("T", steps), ("U", steps)],
    );
    let keep_name = r#"MOCKUP=$(echo "$MOCKUP" | sed s/AmountField/Amount/)"#;
    mocked
        .0
        .write("TestCases/U.sh", format!("{keep_name}\n{CHECKED}"));
    let said = mocked.run(&FORM.replace("Amount", "AmountField"), HEAL);
    said.assert(
        1,
        &["healed", "U: it fails now that a part has been mended"],
    );
}

#[test]
fn a_test_whose_path_is_in_a_cell_may_touch_any() {
    let mocked = with_rows(&[("T", STEPS)]);
    mocked
        .0
        .write("InputData/T.rec/capture.steps", "push @value\n");
    mocked
        .0
        .run("-a --touching Help --list")
        .assert(0, &["Samples/T"]);
}

#[test]
fn a_row_fails_if_its_script_ends_before_its_data_or_a_test_has_its_name() {
    let mocked = with_rows(&[("T", STEPS)]);
    let once = "mkdir \"$WSROOT/lock\" || exit 0\nSetOdtParam Data=Rows.csv\n";
    mocked.0.write("TestCases/T.sh", format!("{once}{CHECKED}"));
    mocked
        .run(FORM, "-s T")
        .assert(1, &["has ended before its"]);

    mocked
        .0
        .write("TestCases/T.sh", "SetOdtParam Data=Rows.csv\n");
    mocked.0.write("TestCases/T@a.sh", "true\n");
    mocked
        .run(FORM, "-s T")
        .assert(1, &["the baselines of the test T@a"]);
}

#[test]
fn a_copy_has_the_files_of_each_row_and_replaces_none() {
    let steps = "note Spare\ntype W/Amount @value\npicture W Shot\npush W/Quit\n";
    let mocked = with_rows(&[("T", steps)]);
    let copy =
        "cd Samples.tst/FunctionTests && recordtools -Delete 1 InputData/T.rec -d InputData/U.rec";
    for taken in ["OutputRef/U@a.effects", "OutputRef/U@b.Shot.png"] {
        mocked.0.write(taken, "# Mine\n");
        mocked.0.shell(copy).assert(1, &["exists already"]);
        fs::remove_file(mocked.0.path(taken)).unwrap();
    }
    mocked.0.shell(copy).assert(0, &[]);
    mocked
        .0
        .write("TestCases/U.sh", mocked.0.read("TestCases/T.sh"));
    mocked.run(FORM, "-s U").assert(0, &[]);
}

#[test]
fn no_edit_removes_the_file_that_a_link_leads_to() {
    let steps = "picture W Shot\npush W/Quit\n";
    let mocked = Mocked::written(
        FORM,
        &[("T", steps), ("U", &steps.replace("Shot", "Shot 0.1"))],
    );
    let shell = |command: &str| {
        mocked
            .0
            .shell(&format!("cd Samples.tst/FunctionTests && {command}"))
    };
    shell("ln -sf U.Shot.png OutputRef/T.Shot.png").assert(0, &[]);
    recordtools(&mocked, "-Extract Look InputData/T.rec 1 1").assert(0, &[]);

    shell("mkdir InputData/V.rec && ln -s ../U.rec/capture.steps InputData/V.rec/").assert(0, &[]);
    let import = "-Import InputData/V.rec/capture.steps -d InputData/V.rec/capture.rec";
    recordtools(&mocked, import).assert(1, &["is a link to another file"]);
    mocked.run(FORM, "-a").assert(0, &[]);

    shell("rm InputData/V.rec/*").assert(0, &[]);
    recordtools(&mocked, &import.replace("V.rec", "U.rec")).assert(0, &[]);
    shell("ln -s ../U.rec/capture.rec InputData/V.rec/").assert(0, &[]);
    recordtools(&mocked, "-Text .").assert(1, &["is a link to another file"]);
}

#[test]
fn no_report_replaces_an_input_that_a_link_leads_to() {
    let workspace = Workspace::new("true\n");
    workspace.write("InputData/own.txt", "");
    let link = "mkdir data && echo mine >data/in.xml && ln -s \"$PWD/data\" Samples.tst/FunctionTests/InputData/";
    workspace.shell(link).assert(0, &[]);
    let said = workspace.run("-a --junit Samples.tst/FunctionTests/InputData/data/in.xml");
    assert_ne!(said.code, 0, "{}", said.text);
    assert_eq!(workspace.shell("cat data/in.xml").text, "mine\n");
}

#[test]
fn a_comment_that_is_saved_during_a_repair_stays() {
    let mocked = Mocked::written(FORM, &[("T", "type W/Amount 5\npush W/Quit\n")]);
    // Only a trial, which comes after the record has been read, has a copy of `InputData`.
    let comment = r#"record="$WSROOT/Samples.tst/FunctionTests/InputData/T.rec/capture.steps"
[ "$ADL_ODT_IN/T.rec/capture.steps" -ef "$record" ] || echo '# Mine' >>"$record""#;
    mocked
        .0
        .write("TestCases/T.sh", format!("{comment}\n{CHECKED}"));
    mocked
        .run(&FORM.replace("Amount", "Sum"), HEAL)
        .assert(0, &["healed"]);
    assert!(
        mocked
            .0
            .read("InputData/T.rec/capture.steps")
            .contains("# Mine")
    );
}

#[test]
fn an_update_is_refused_if_a_part_has_been_edited_meanwhile() {
    let records = [
        ("Store", "push W/Save\n"),
        ("T", "include Store\npush W/Quit\n"),
    ];
    let mocked = Mocked::written(FORM, &records);
    let edit = r#"echo '# dacapo answers, format 1' >"$ADL_ODT_IN/Store.rec/capture.answers""#;
    mocked
        .0
        .write("TestCases/T.sh", format!("{CHECKED}{edit}\n"));
    let said = mocked.run(&FORM.replace("saved", "kept"), "-a --update");
    said.assert(1, &["capture.answers was changed during the replay"]);
}

#[test]
fn an_edit_during_a_capture_that_replaces_nothing_is_no_change_to_undo() {
    let script = r#"SetOdtParam TYPE=RECORD
echo 'note Mine' >>"$ADL_ODT_IN/T.rec/capture.steps""#;
    let workspace = Workspace::new(script);
    workspace.write("InputData/T.rec/capture.steps", "push W/Quit\n");
    Desktop::new().mkodt(&workspace, "-s T -C").finish();
    workspace.run("--undo");
    assert!(
        workspace
            .read("InputData/T.rec/capture.steps")
            .contains("Mine")
    );
}

#[test]
fn no_expected_code_excuses_a_part_that_has_lost_a_file() {
    for file in [
        "OutputRef/SignIn.effects",
        "InputData/SignIn.rec/capture.answers",
    ] {
        let workspace = Workspace::of_framework("Orders.tst");
        let script = workspace.read("TestCases/Search.sh");
        workspace.write(
            "TestCases/Search.sh",
            format!("SetOdtParam expect_code=20\n{script}"),
        );
        fs::remove_file(workspace.path(file)).unwrap();
        workspace
            .run("-s Search")
            .assert(20, &["there is no", file]);
    }
}
