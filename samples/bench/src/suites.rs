//! The cost of running many short scenarios, beside `xargs`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread::available_parallelism;

use crate::Result;
use crate::grid::Clicks;
use crate::measure::{at_most, in_turns, program, tenfold, trial};

const TESTS: &str = "Bench.tst/FunctionTests";
/// Reads the same script in the same shell, with the variables that spare the application its defaults.
const BY_HAND: &str = r#"SetOdtParam() { :; }; export CATRECORDREPLAY="InputData/$0.rec" ADL_ODT_TMP=. ADL_ODT_OUT=.; . "TestCases/$0.sh""#;

fn fill(home: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(home.join("TestCases"))?;
    let names: Vec<String> = (0..count).map(|number| format!("T{number}")).collect();
    for name in &names {
        fs::write(
            home.join(format!("TestCases/{name}.sh")),
            "SetOdtParam TYPE=RECORD\nPROBE_BUTTONS=20 probe\n",
        )?;
        Clicks::in_view(20, 10).write(&home.join(format!("InputData/{name}.rec")))?;
    }
    Ok(fs::write(home.join("names"), names.join("\n"))?)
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

pub(crate) fn run(folder: &Path) -> Result<bool> {
    let (few, many) = (folder.join("few"), folder.join("many"));
    let home = few.join(TESTS);
    fill(&home, 1000)?;
    let (jobs, path) = (
        available_parallelism()?.to_string(),
        format!("{}:{}", program("")?.display(), std::env::var("PATH")?),
    );
    let mut xargs = Command::new("xargs");
    xargs
        .args([
            "-a", "names", "-P", &jobs, "-n", "1", "/bin/sh", "-c", BY_HAND,
        ])
        .current_dir(&home);
    xargs
        .env("PATH", path)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let [xargs, thousand] = in_turns(9, [xargs, mkodt(&few)?].map(trial))?;
    fill(&many.join(TESTS), 10_000)?;
    let [short, long, peak] = tenfold(&mkodt(&few)?, &mkodt(&many)?)?;
    println!("| Scenarios | `mkodt -a` | Beside |\n|---|---|---|");
    println!("| 1,000 | {thousand:.2} s | {xargs:.2} s for `xargs -P {jobs}` |");
    println!("| 10,000 | {long:.2} s | {short:.2} s for 1,000 |\n");
    Ok(at_most("mkodt's time over xargs's", thousand / xargs, 1.5)
        & at_most(
            "The time for 10,000 over that for 1,000",
            long / short,
            11.0,
        )
        & at_most("mkodt's peak memory at 10,000, in MB", peak, 100.0))
}
