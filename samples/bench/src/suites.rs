//! The cost of running many short scenarios, beside `xargs`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::available_parallelism;

use crate::grid::Clicks;
use crate::measure::{Result, Tenfold, in_turns, program, tenfold, trial};
use crate::targets::{all_met, at_least, at_most};

const TESTS: &str = "Bench.tst/FunctionTests";
const RUNS: usize = 9;
const SCRIPT: &str = "SetOdtParam TYPE=RECORD\nPROBE_BUTTONS=20 probe\n";
/// Reads the same script in the same shell, with the variables that spare the application its
/// defaults.
const BY_HAND: &str = concat!(
    "SetOdtParam() { :; }; ",
    r#"export CATRECORDREPLAY="InputData/$0.rec" ADL_ODT_TMP=. ADL_ODT_OUT=.; "#,
    r#". "TestCases/$0.sh""#,
);

/// Writes so many tests, and a list of their names for `xargs`.
pub(crate) fn fill(workspace: &Path, count: usize) -> Result<()> {
    let tests = workspace.join(TESTS);
    fs::create_dir_all(tests.join("TestCases"))?;
    let names: Vec<String> = (0..count).map(|number| format!("T{number}")).collect();
    for name in &names {
        fs::write(tests.join(format!("TestCases/{name}.sh")), SCRIPT)?;
        Clicks::in_view(20, 10).write(&tests.join(format!("InputData/{name}.rec")))?;
    }
    fs::write(tests.join("names"), names.join("\n"))?;
    Ok(())
}

fn mkodt(workspace: &Path) -> Result<Command> {
    let mut mkodt = Command::new(program("mkodt")?);
    mkodt
        .args(["-a", "-q", "-xml", "-d"])
        .arg(workspace)
        .arg("-o")
        .arg(workspace.join("out"));
    Ok(mkodt)
}

fn xargs(workspace: &Path, jobs: &str) -> Result<Command> {
    let path = format!("{}:{}", program("")?.display(), std::env::var("PATH")?);
    let mut xargs = Command::new("xargs");
    xargs
        .args(["-a", "names", "-P", jobs, "-n", "1"])
        .args(["/bin/sh", "-c", BY_HAND])
        .current_dir(workspace.join(TESTS))
        .env("PATH", path)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    Ok(xargs)
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let few = home.join("few");
    fill(&few, 1000)?;
    let jobs = available_parallelism()?.to_string();
    // Any script that does more than start its application is run like this.
    let mut in_shell = mkodt(&few)?;
    in_shell.env("DACAPO_WARM_START", "0");
    let trials = [xargs(&few, &jobs)?, mkodt(&few)?, in_shell].map(trial);
    let [xargs, thousand, in_shell] = in_turns(RUNS, trials)?;

    let many = home.join("many");
    fill(&many, 10_000)?;
    let Tenfold { short, long, peak } = tenfold(&mkodt(&few)?, &mkodt(&many)?)?;

    println!("| Scenarios | `mkodt -a` | Beside |\n|---|---|---|");
    println!("| 1,000 | {thousand:.2} s | {xargs:.2} s for `xargs -P {jobs}` |");
    println!("| 1,000, with no warm start | {in_shell:.2} s | The same |");
    println!("| 10,000 | {long:.2} s | {short:.2} s for 1,000 |\n");
    let growth = long / short;
    Ok(all_met([
        at_least("mkodt's rate over xargs's", xargs / thousand, 2.0),
        at_most("The time for 10,000 over that for 1,000", growth, 11.0),
        at_most("mkodt's peak memory at 10,000, in MB", peak, 100.0),
    ]))
}
