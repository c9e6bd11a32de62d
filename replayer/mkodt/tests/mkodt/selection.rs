//! Which tests run, and in what order.

use crate::workspace::{Workspace, finish};

fn five() -> Workspace {
    Workspace::new(&[
        ("Draw1", "true"),
        ("Draw2", "false"),
        ("Save", "true"),
        ("G/Save", "true"),
        ("G/Zoom", "false"),
    ])
}

#[test]
fn every_flag_selects_what_it_says() {
    let workspace = five();
    workspace.write("G.tst/FunctionTests/SwitchTestCases/Smoke.sh", "true");
    workspace.write(
        "list.txt",
        "\u{FEFF}# nightly\r\n\r\n draw1.sh \r\nG/Z*\r\n",
    );
    let cases = [
        ("-s Draw? Zoom.sh", "F/Draw1 F/Draw2 G/Zoom"),
        ("-s Save", "F/Save G/Save"),
        ("-s G/Save", "G/Save"),
        ("-s ^[SZ].*m --regex", "G/Zoom"),
        ("-F G.tst", "G/Save G/Zoom"),
        ("-S", "G/Smoke"),
        ("-l list.txt", "F/Draw1 G/Zoom"),
    ];
    for (arguments, expected) in cases {
        assert_eq!(workspace.list(arguments), expected, "{arguments}");
    }
    assert_eq!(
        finish(
            workspace
                .command("-s Zoom --list")
                .current_dir(workspace.path("F.tst/FunctionTests"))
        )
        .1,
        "G/Zoom\n"
    );
}

#[test]
fn selecting_nothing_or_what_does_not_exist_is_a_usage_error() {
    let workspace = five();
    for arguments in [
        "-q",
        "-s Draw1 Nope",
        "-s X*",
        "-F Nope",
        "-S",
        "-s Save -C",
        "-a --shard 0/2",
        "--failed",
        "-a -d G.tst/nope",
    ] {
        assert_eq!(workspace.run(arguments).0, 2, "{arguments}");
    }
    assert!(
        workspace
            .run("-s Zomm")
            .1
            .contains(r#"the nearest is "Zoom""#)
    );
}

#[test]
fn failed_selects_what_failed_when_it_last_ran() {
    let workspace = five();
    workspace.run("-a");
    workspace.write("G.tst/FunctionTests/TestCases/Zoom.sh", "true");
    assert_eq!(workspace.list("--failed"), "F/Draw2 G/Zoom");
    workspace.run("-s Zoom");
    assert_eq!(workspace.list("--failed"), "F/Draw2");
}

#[test]
fn the_longest_run_first_and_fail_fast_starts_no_more() {
    let workspace = five();
    workspace.write(
        ".mkodt/history.json",
        r#"{"F/Draw1":[1,false],"F/Draw2":[5,false],"F/Save":[9,false],"G/Save":[2,false],"G/Zoom":[1,false]}"#,
    );
    let (code, said) = workspace.run("-a -j1 -q --fail-fast");
    let names: Vec<_> = said
        .lines()
        .map(|line| {
            line.split_whitespace()
                .take(2)
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    assert_eq!(
        (code, names),
        (
            1,
            ["OK F/Save", "KO F/Draw2", "## 3", "## 2"]
                .map(String::from)
                .to_vec()
        )
    );
}

#[test]
fn shards_have_no_overlap_and_no_gap() {
    let workspace = five();
    for count in 1..=7 {
        let shards: Vec<_> = (1..=count)
            .map(|index| workspace.list(&format!("-a --shard {index}/{count}")))
            .collect();
        let mut all: Vec<_> = shards
            .iter()
            .flat_map(|shard| shard.split_whitespace())
            .collect();
        all.sort();
        assert_eq!(all.join(" "), workspace.list("-a"));
    }
}

#[test]
fn timings_balance_the_shards() {
    let workspace = five();
    let tests = [
        ("F", "Draw1", 1),
        ("F", "Draw2", 1),
        ("F", "Save", 60),
        ("G", "Save", 1),
    ]
    .map(|(f, n, s)| format!(r#"{{"framework":"{f}","name":"{n}","seconds":{s}}}"#));
    workspace.write(
        "times.json",
        format!(
            r#"{{"format":1,"seconds":0,"tests":[{}]}}"#,
            tests.join(",")
        ),
    );
    assert_eq!(
        workspace.list("-a --shard 1/2 --timings times.json"),
        "F/Save"
    );
}

#[test]
fn a_merge_makes_one_report_and_fails_if_a_shard_is_missing() {
    let workspace = five();
    for index in 1..=3 {
        finish(
            workspace
                .command(&format!("-a --shard auto -o s{index}"))
                .env("CI_NODE_INDEX", index.to_string())
                .env("CI_NODE_TOTAL", "3"),
        );
    }
    let (code, said) = workspace.run("--merge s1 s2 s3 -xml -o all");
    assert!(
        code == 2 && said.ends_with("## 5 ODT replayed, 2 KO.\n"),
        "{said}"
    );
    assert_eq!(
        workspace
            .read("all/TestResults.xml")
            .matches("<testcase")
            .count(),
        5
    );
    assert_eq!(
        workspace.run("--merge s1 s3"),
        (1, "mkodt: shard 2 of 3 is missing\n".to_owned())
    );
    assert!(workspace.run("--merge s1 s1 s2 s3").1.contains("twice"));
}
