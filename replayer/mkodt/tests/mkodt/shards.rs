//! Shards of one run merge, and nothing else stands in for them.

use std::fs;
use std::process::Command;

use crate::workspace::{PAUSE, Workspace, finish};

const MERGE: &str = "--merge out -o out -xml";
const MERGED: &str = "out/TestResults.xml";

/// Three tests, which wait if `SLOW` is set and fail if `BROKEN` is.
fn three_tests() -> Workspace {
    let script = format!("if [ -n \"$SLOW\" ]; then {PAUSE}\nfi\ntest -z \"$BROKEN\"");
    Workspace::new(&["A", "B", "C"].map(|name| (name, script.as_str())))
}

fn run_shards(workspace: &Workspace, variables: &[(&str, &str)]) {
    for index in 1..=3 {
        let mut shard = workspace.command(&format!("-a --shard {index}/3 -o out"));
        finish(shard.envs(variables.iter().copied()));
    }
}

/// Task `id` of the Slurm job `job`, whose array has these tasks.
fn task(workspace: &Workspace, shard: &str, job: u32, tasks: &[usize], id: usize) -> Command {
    let mut command = workspace.command(&format!("-a -o out --shard {shard}"));
    command.env("SLURM_ARRAY_JOB_ID", job.to_string());
    for (name, value) in [
        ("ID", id),
        ("COUNT", tasks.len()),
        ("MIN", tasks[0]),
        ("MAX", tasks[tasks.len() - 1]),
    ] {
        command.env(format!("SLURM_ARRAY_TASK_{name}"), value.to_string());
    }
    command
}

#[track_caller]
fn assert_refused(workspace: &Workspace, merge: &mut Command, words: &str) {
    let (code, said) = finish(merge);
    assert_eq!(code, 1, "{said}");
    assert!(said.contains(words), "{said}");
    assert!(!workspace.is_green(MERGED));
}

#[test]
fn a_shard_that_is_killed_does_not_leave_its_last_results() {
    let workspace = three_tests();
    run_shards(&workspace, &[]);
    assert_eq!(workspace.code(MERGE), 0);

    let mut shard = workspace.command("-a --shard 2/3 -o out");
    let mut shard = workspace.start(shard.env("SLOW", "1"));
    shard.kill().unwrap();
    shard.wait().unwrap();
    workspace.write("go", "");
    let words = "shard 2 of 3 did not finish";
    assert_refused(&workspace, &mut workspace.command(MERGE), words);

    assert_eq!(workspace.code("-a --shard 2/3 -o out"), 0);
    assert_eq!(workspace.code(MERGE), 0);
}

#[test]
fn a_shard_with_a_usage_error_does_not_leave_its_last_results() {
    let workspace = three_tests();
    for slip in ["--nonsense", "-F Nope"] {
        run_shards(&workspace, &[]);
        assert_eq!(workspace.code(&format!("{slip} --shard=2/3 -aqoout")), 2);
        assert_refused(&workspace, &mut workspace.command(MERGE), "shard 2 of 3");
    }
}

#[test]
fn shards_of_an_earlier_pipeline_are_refused_even_if_they_all_are() {
    let workspace = three_tests();
    run_shards(&workspace, &[("CI_PIPELINE_ID", "6")]);
    assert_eq!(workspace.code(MERGE), 0);

    let words = "is of run 6, not of run 7";
    let mut merge = workspace.command(MERGE);
    assert_refused(&workspace, merge.env("CI_PIPELINE_ID", "7"), words);
    let mut merge = workspace.command(&format!("{MERGE} --run-id 7"));
    assert_refused(&workspace, &mut merge, words);
    assert_eq!(workspace.code("-a --shard 1/3 -o out --run-id 7"), 0);
    assert_refused(&workspace, &mut workspace.command(MERGE), words);
}

#[test]
fn old_shards_do_not_hide_a_whole_run_that_failed_and_its_results_are_kept() {
    let workspace = three_tests();
    run_shards(&workspace, &[]);
    finish(workspace.command("-a -o out").env("BROKEN", "1"));
    let results = workspace.read("out/TestResults.json");
    for _ in 0..2 {
        assert_refused(&workspace, &mut workspace.command(MERGE), "came after");
    }
    assert_eq!(workspace.read("out/TestResults.json"), results);
}

#[test]
fn halves_of_two_selections_are_not_a_whole() {
    let workspace = three_tests();
    assert_eq!(workspace.code("-s A B --shard 1/2 -o out"), 0);
    assert_eq!(workspace.code("-s A C --shard 2/2 -o out"), 0);
    assert_refused(
        &workspace,
        &mut workspace.command(MERGE),
        "different selections",
    );
}

#[test]
fn a_merge_does_not_take_its_own_report_for_shards() {
    let workspace = three_tests();
    run_shards(&workspace, &[]);
    assert_eq!(workspace.code(MERGE), 0);
    for index in 1..=3 {
        fs::remove_file(workspace.path(&format!("out/TestResults-{index}-of-3.json"))).unwrap();
    }
    assert_refused(&workspace, &mut workspace.command(MERGE), "no shards");
    assert_eq!(workspace.code("--merge out -o elsewhere"), 0);
}

#[test]
fn tasks_of_an_array_can_be_submitted_again() {
    for (shard, again) in [
        ("auto", &[1][..]),
        ("2/3", &[1]),
        ("auto", &[0]),
        ("auto", &[0, 2]),
    ] {
        let workspace = three_tests();
        for id in 0..3 {
            let mut command = task(&workspace, "auto", 50, &[0, 1, 2], id);
            if again.contains(&id) {
                command.env("BROKEN", "1");
            }
            finish(&mut command);
        }
        assert_ne!(workspace.code(MERGE), 0);

        for id in again {
            let (_, said) = finish(&mut task(&workspace, shard, 51, again, *id));
            assert!(said.contains("of 3 of run 50"), "{said}");
            assert!(said.contains("## 1 ODT replayed, 0 KO."), "{said}");
        }
        assert_eq!(workspace.code(MERGE), 0);
    }
}

#[test]
fn the_next_nights_array_is_a_run_of_its_own() {
    let workspace = three_tests();
    for id in 1..=3 {
        finish(&mut task(&workspace, "auto", 50, &[1, 2, 3], id));
    }
    for id in 1..=2 {
        finish(&mut task(&workspace, "auto", 60, &[1, 2, 3], id));
    }
    let words = "shard 3 of 3 is of run 50, not of run 60";
    assert_refused(&workspace, &mut workspace.command(MERGE), words);

    finish(&mut task(&workspace, "auto", 61, &[3], 3));
    assert_eq!(workspace.code(MERGE), 0);
}

#[test]
fn shards_that_are_all_of_an_earlier_night_give_a_warning() {
    let workspace = three_tests();
    run_shards(&workspace, &[("SLURM_ARRAY_JOB_ID", "7")]);
    let (_, said) = workspace.run(MERGE);
    assert!(!said.contains("warning"), "{said}");

    for index in 1..=3 {
        let file = format!("out/TestResults-{index}-of-3.json");
        let mut shard: serde_json::Value = serde_json::from_str(&workspace.read(&file)).unwrap();
        shard["run"]["started"] = "2020-01-01T00:00:00.000Z".into();
        workspace.write(&file, shard.to_string());
    }
    let (_, said) = workspace.run(MERGE);
    assert!(
        said.contains("these results are over 12 hours old"),
        "{said}"
    );
    let mut tonight = workspace.command(&format!("{MERGE} --run-id 8"));
    assert_refused(&workspace, &mut tonight, "not of run 8");
}

#[test]
fn a_merge_in_a_pipeline_warns_of_shards_that_do_not_name_it() {
    let workspace = three_tests();
    for (variable, warns) in [
        ("UNRELATED", true),
        ("SLURM_ARRAY_JOB_ID", true),
        ("CI_PIPELINE_ID", false),
    ] {
        run_shards(&workspace, &[(variable, "6")]);
        let (code, said) = finish(workspace.command(MERGE).env("CI_PIPELINE_ID", "6"));
        assert_eq!(code, 0, "{said}");
        assert_eq!(said.contains("of this pipeline"), warns, "{said}");
    }
}

#[test]
fn shards_that_checked_different_things_are_not_a_whole() {
    let workspace = three_tests();
    for flags in ["--input view", "--strict"] {
        run_shards(&workspace, &[]);
        assert_eq!(workspace.code(&format!("-a --shard 2/3 -o out {flags}")), 0);
        assert_refused(&workspace, &mut workspace.command(MERGE), flags);
    }
}

#[test]
fn a_shard_that_cannot_be_told_keeps_older_shards_out_of_a_merge_and_spares_their_files() {
    let workspace = three_tests();
    for shard in ["--shard auto", "--shard 0/3", "--shard", "--shrad=1/3"] {
        run_shards(&workspace, &[]);
        assert_eq!(workspace.code(MERGE), 0);
        let first = workspace.read("out/TestResults-1-of-3.json");
        assert_eq!(workspace.code("-s A --junit j.xml"), 0);

        let slip = format!("-a -o out -xml --junit j.xml {shard}");
        assert_eq!(workspace.code(&slip), 2);
        assert!(!workspace.is_green("j.xml"));
        assert!(!workspace.is_green(MERGED));
        assert_refused(&workspace, &mut workspace.command(MERGE), "came after");
        assert_eq!(workspace.read("out/TestResults-1-of-3.json"), first);
    }
}

#[test]
fn a_merge_warns_of_shards_that_it_has_merged_before() {
    let workspace = three_tests();
    let merge = |flags: &str| {
        let (code, said) = workspace.run(&format!("--merge out -q {flags}"));
        assert_eq!(code, 0, "{said}");
        said
    };
    for _night in 0..2 {
        run_shards(&workspace, &[]);
        assert!(!merge("-o one").contains("warning"));
    }
    assert!(merge("-o other").contains("none has run since"));
    for index in [1, 3] {
        assert_eq!(workspace.code(&format!("-a --shard {index}/3 -o out")), 0);
    }
    assert!(merge("-o one").contains("shard 2 of 3 was merged before"));

    run_shards(&workspace, &[("CI_PIPELINE_ID", "6")]);
    for _ in 0..2 {
        assert!(!merge("-o one --run-id 6").contains("warning"));
    }
}

#[test]
fn a_merge_warns_of_shards_that_had_other_scripts_or_another_commit() {
    let workspace = three_tests();
    run_shards(&workspace, &[("GIT_COMMIT", "aaa")]);
    let (_, said) = finish(workspace.command(MERGE).env("GIT_COMMIT", "bbb"));
    assert!(said.contains("aaa, and bbb is checked out"), "{said}");

    run_shards(&workspace, &[]);
    workspace.write("F.tst/FunctionTests/TestCases/C.sh", "false");
    assert_eq!(workspace.code("-a --shard 1/3 -o out"), 0);
    let (_, said) = workspace.run(MERGE);
    assert!(said.contains("a script changed between"), "{said}");
}
