//! A value that changes too much for the shortest difference to be looked for.

use dacapo_testing::workspace::Workspace;
use similar::{Algorithm, capture_diff_slices};

const BASELINE: &str = "OutputRef/T.effects";
/// As in `witness`.
const ROWS: usize = 700;

fn reversing() -> Workspace {
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD Check=effects\nwitness\n");
    let steps = "push W/Reverse  [CR1]\npush W/Quit  [CR2]\n";
    workspace.write("InputData/T.rec/capture.steps", steps);
    workspace
}

/// What the first release wrote: the shortest difference.
fn released_baseline() -> String {
    let mut text = "# dacapo effects, format 1\n\n[CR1] Push\n    W/List rows:\n".to_owned();
    let old: Vec<String> = (0..ROWS).map(|row| row.to_string()).collect();
    let new: Vec<String> = old.iter().rev().cloned().collect();
    let operations = capture_diff_slices(Algorithm::Myers, &old, &new);
    for change in operations.iter().flat_map(|it| it.iter_changes(&old, &new)) {
        let (sign, index) = match (change.old_index(), change.new_index()) {
            (Some(index), None) => ('-', index),
            (None, Some(index)) => ('+', index),
            _ => continue,
        };
        text += &format!("      {sign}{} {:?}\n", index + 1, change.value());
    }
    text
}

#[test]
fn a_new_baseline_says_so_and_passes() {
    let workspace = reversing();
    workspace.run("-s T --update").assert(0, &[]);
    let baseline = workspace.read(BASELINE);
    assert!(
        baseline.contains("W/List rewrites = \"rows\""),
        "{baseline}"
    );
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_released_baseline_still_passes_and_still_notices() {
    let workspace = reversing();
    workspace.write(BASELINE, released_baseline());
    workspace.run("-s T").assert(0, &[]);

    let wrong = released_baseline().replace("+200 \"500\"", "+200 \"five hundred\"");
    workspace.write(BASELINE, wrong);
    workspace.run("-s T").assert(20, &["five hundred"]);
}

#[test]
fn a_review_offers_the_new_form_as_one_change_that_may_be_left() {
    for accepted in ["1", "2", "1,2"] {
        let workspace = reversing();
        let other = "\n[CR2] Push\n    W/Quit text = \"never\"\n";
        workspace.write(BASELINE, released_baseline() + other);
        workspace.run("-s T").assert(20, &["CR2"]);
        workspace
            .run("--review --list")
            .assert(0, &["## 2 change(s)"]);

        let ids = format!("mkodt --review --list | grep ^change | cut -c8-17 | sed -n {accepted}p");
        let accept = format!("mkodt --review --accept $({ids})");
        workspace.shell(&accept).assert(0, &[]);
        match accepted {
            "1" => workspace.run("-s T").assert(20, &["at:       CR2"]),
            _ => workspace.run("-s T").assert(0, &[]),
        }
    }
}
