//! How long the studio takes to open a large suite, beside listing it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::measure::{Result, in_turns, program, succeed, trial};
use crate::suites::fill;
use crate::targets::at_most;

const TESTS: usize = 10_000;
const RUNS: usize = 15;

fn list(workspace: &Path) -> Result<Command> {
    let mut mkodt = Command::new(program("mkodt")?);
    mkodt.args(["-a", "--list", "-d"]).arg(workspace);
    Ok(mkodt)
}

/// A live scenario of the studio, which lays out and draws its window, until the tree is full.
fn open(driver: &Path, workspace: &Path, count: usize) -> Result<Command> {
    let home = driver.join("Driver.tst/FunctionTests");
    let scenario = home.join(format!("InputData/Open{count}.rec"));
    fs::create_dir_all(&scenario)?;
    fs::create_dir_all(home.join("TestCases"))?;
    let script = "SetOdtParam TYPE=RECORD\ndacapo-studio \"$SUITE\"\n";
    fs::write(home.join(format!("TestCases/Open{count}.sh")), script)?;
    let steps = format!(
        "check Studio/Pages/Scenarios/Summary text contains '{count} tests'\n\
         select Studio/Pages/Scenarios/Tests Bench\n\
         close Studio\n"
    );
    fs::write(scenario.join("capture.steps"), steps)?;

    let replay = || -> Result<Command> {
        let mut mkodt = Command::new(program("mkodt")?);
        mkodt.args([
            "-q",
            "--live",
            "--input=view",
            &format!("-sOpen{count}"),
            "-d",
        ]);
        mkodt.arg(driver).env("SUITE", workspace);
        Ok(mkodt)
    };
    succeed(replay()?.arg("--update"))?;
    replay()
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let one = home.join("one");
    let many = home.join("many");
    let driver = home.join("driver");
    fill(&one, 1)?;
    fill(&many, TESTS)?;
    let commands = [
        list(&one)?,
        list(&many)?,
        open(&driver, &one, 1)?,
        open(&driver, &many, TESTS)?,
    ];
    let [list_one, list_many, open_one, open_many] = in_turns(RUNS, commands.map(trial))?;

    let listing = list_many - list_one;
    let opening = open_many - open_one;
    println!("| | 1 test | 10,000 |\n|---|---|---|");
    println!("| `mkodt -a --list` | {list_one:.3} s | {list_many:.3} s |");
    println!("| The studio | {open_one:.3} s | {open_many:.3} s |\n");
    let what = "What 10,000 tests add to opening, over what they add to listing";
    Ok(at_most(what, opening / listing, 1.5))
}
