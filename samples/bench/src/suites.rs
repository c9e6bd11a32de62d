//! The cost of running many short scenarios, beside `xargs`.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::thread::available_parallelism;

use crate::measure::{median, program, succeed, target};
use crate::{Result, records};

const RUNS: usize = 3;
/// Reads the same script in the same shell, with the variables that spare the application its defaults.
const BY_HAND: &str = r#"SetOdtParam() { :; }; export CATRECORDREPLAY="InputData/$0.rec" ADL_ODT_TMP=. ADL_ODT_OUT=.; . "TestCases/$0.sh""#;

fn fill(home: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(home.join("TestCases"))?;
    let names: Vec<String> = (0..count).map(|number| format!("T{number}")).collect();
    for name in &names {
        fs::write(home.join(format!("TestCases/{name}.sh")), "SetOdtParam TYPE=RECORD\nPROBE_BUTTONS=20 probe\n")?;
        records::write(&home.join(format!("InputData/{name}.rec")), 20, 10)?;
    }
    Ok(fs::write(home.join("names"), names.join("\n"))?)
}

/// The seconds that `mkodt` takes, and its peak memory in MB, by GNU time.
fn mkodt(workspace: &Path) -> Result<(f64, f64)> {
    let mkodt = || {
        succeed(
            Command::new("time")
                .args(["-f", "%M", "-o", "peak"])
                .arg(program("mkodt")?)
                .args(["-a", "-q", "-xml"])
                .current_dir(workspace),
        )
    };
    let seconds = median(RUNS, mkodt)?;
    Ok((seconds, fs::read_to_string(workspace.join("peak"))?.trim().parse::<f64>()? / 1024.0))
}

pub(crate) fn run() -> Result<bool> {
    let workspace = tempfile::tempdir()?;
    let home = workspace.path().join("Bench.tst/FunctionTests");
    fill(&home, 1000)?;
    let (jobs, path) =
        (available_parallelism()?.to_string(), format!("{}:{}", program("")?.display(), std::env::var("PATH")?));
    let xargs = median(RUNS, || {
        let mut xargs = Command::new("xargs");
        succeed(
            xargs
                .args(["-P", &jobs, "-n", "1", "/bin/sh", "-c", BY_HAND])
                .env("PATH", &path)
                .current_dir(&home)
                .stdin(File::open(home.join("names"))?),
        )
    })?;
    let (thousand, _) = mkodt(workspace.path())?;
    fill(&home, 10_000)?;
    let (ten_thousand, peak) = mkodt(workspace.path())?;
    println!(
        "| Scenarios | `xargs -P {jobs}` | `mkodt -a` |\n|---|---|---|\n| 1,000 | {xargs:.2} s | {thousand:.2} s |\n| 10,000 | | {ten_thousand:.2} s |\n"
    );
    Ok(target("mkodt's time over xargs's", thousand / xargs, 0.0..=1.5)
        & target("The time for 10,000 over that for 1,000", ten_thousand / thousand, 0.0..=11.0)
        & target("mkodt's peak memory at 10,000, in MB", peak, 0.0..=100.0))
}
