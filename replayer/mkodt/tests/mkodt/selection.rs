//! Which tests run, and in what order.

use crate::workspace::{Workspace, finish};

fn five_tests() -> Workspace {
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
    let workspace = five_tests();
    workspace.write("G.tst/FunctionTests/SwitchTestCases/Zoom.sh", "true");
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
        ("-S", "G/Zoom"),
        ("-l list.txt", "F/Draw1 G/Zoom"),
    ];
    for (arguments, expected) in cases {
        assert_eq!(workspace.list(arguments), expected, "{arguments}");
    }

    let mut from_below = workspace.command("-s Zoom --list");
    let (_, said) = finish(from_below.current_dir(workspace.path("F.tst/FunctionTests")));
    assert_eq!(said, "G/Zoom\n");
}

#[test]
fn selecting_nothing_or_what_does_not_exist_is_a_usage_error() {
    let workspace = five_tests();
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
        assert_eq!(workspace.code(arguments), 2, "{arguments}");
    }
    let (_, said) = workspace.run("-s Zomm");
    assert!(said.contains(r#"the nearest is "Zoom""#));
}

#[test]
fn failed_selects_what_failed_when_it_last_ran() {
    let workspace = five_tests();
    workspace.run("-a");
    workspace.write("G.tst/FunctionTests/TestCases/Zoom.sh", "true");
    assert_eq!(workspace.list("--failed"), "F/Draw2 G/Zoom");
    workspace.run("-s Zoom");
    assert_eq!(workspace.list("--failed"), "F/Draw2");
}

#[test]
fn the_longest_run_first_and_fail_fast_starts_no_more() {
    let workspace = five_tests();
    let history = r#"{
        "F/Draw1": [1, false], "F/Draw2": [5, false], "F/Save": [9, false],
        "G/Save": [2, false], "G/Zoom": [1, false]
    }"#;
    workspace.write(".mkodt/history.json", history);
    let (code, said) = workspace.run("-a -j1 -q --fail-fast");
    assert_eq!(code, 1);
    let starts: Vec<String> = said.lines().map(first_two_words).collect();
    assert_eq!(
        starts,
        ["OK F/Save", "KO F/Draw2", "## Started", "## 3", "## 2"]
    );
}

fn first_two_words(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().take(2).collect();
    words.join(" ")
}

#[test]
fn shards_have_no_overlap_and_no_gap() {
    let workspace = five_tests();
    for count in 1..=7 {
        let mut all = Vec::new();
        for index in 1..=count {
            let shard = workspace.list(&format!("-a --shard {index}/{count}"));
            all.extend(shard.split_whitespace().map(str::to_owned));
        }
        all.sort();
        assert_eq!(all.join(" "), workspace.list("-a"));
    }
}

#[test]
fn timings_balance_the_shards() {
    let workspace = five_tests();
    let report = r#"{"format": 1, "seconds": 0, "tests": [
        {"framework": "F", "name": "Draw1", "seconds": 1},
        {"framework": "F", "name": "Draw2", "seconds": 1},
        {"framework": "F", "name": "Save", "seconds": 60},
        {"framework": "G", "name": "Save", "seconds": 1}
    ]}"#;
    workspace.write("times.json", report);
    let first_shard = workspace.list("-a --shard 1/2 --timings times.json");
    assert_eq!(first_shard, "F/Save");
}

#[test]
fn a_merge_makes_one_report_and_fails_if_a_shard_is_missing() {
    let workspace = five_tests();
    for index in 1..=3 {
        let mut shard = workspace.command(&format!("-a --shard auto -o s{index}"));
        shard.env("CI_NODE_INDEX", index.to_string());
        shard.env("CI_NODE_TOTAL", "3");
        finish(&mut shard);
    }
    let (code, said) = workspace.run("--merge s1 s2 s3 -xml -o all");
    assert_eq!(code, 2, "{said}");
    assert!(said.ends_with("## 5 ODT replayed, 2 KO.\n"), "{said}");
    let junit = workspace.read("all/TestResults.xml");
    assert_eq!(junit.matches("<testcase").count(), 5);

    let (code, said) = workspace.run("--merge s1 s3");
    assert_eq!(code, 1);
    assert_eq!(said, "mkodt: shard 2 of 3 is missing\n");

    let (_, said) = workspace.run("--merge s1 s1 s2 s3");
    assert!(said.contains("twice"));
}
