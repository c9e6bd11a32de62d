//! A label that every scenario sees is reworded, and one answer mends them all.

use std::fs;
use std::os::unix::fs::symlink;

use dacapo_testing::workspace::program;

use crate::suite::{self, all_pass};

#[test]
fn a_reworded_label_is_one_question_for_the_whole_suite() {
    let workspace = suite::copy();
    let folder = workspace.root().join("planted");
    fs::create_dir(&folder).unwrap();
    symlink(program("examples/planted"), folder.join("orders")).unwrap();
    let run = || workspace.shell("PLANTED_BUG=label mkodt -p planted -a");
    let count = workspace.path("TestCases").read_dir().unwrap().count();
    run().assert(count as i32, &["mkodt --review"]);

    let listed = workspace.run("--review --list");
    listed.assert(
        0,
        &[
            &format!("in {count} test(s)"),
            "Fetch again",
            "## 1 change(s)",
        ],
    );
    let (heading, _) = listed.text.split_once(':').unwrap();
    let id = heading.strip_prefix("change ").unwrap();
    workspace
        .run(&format!("--review --accept {id}"))
        .assert(0, &["0 left"]);
    all_pass(run(), &workspace);
}
