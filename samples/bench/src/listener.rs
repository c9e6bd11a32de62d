//! 100,000 results through `mkodt listen`, beside parsing the same lines from a file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use dacapo_remote::wire::Intake;

use crate::Result;
use crate::measure::{at_most, median, median_of, program};

const RESULTS: usize = 100_000;
const RUNS: usize = 9;

fn stream() -> String {
    let result = |number| {
        format!(
            r#"{{"type":"result","displayName":"Parts.Tests.Case{number}","assembly":"Parts.dll","status":"Passed","duration":"00:00:00.0012345","timestamp":"2026-01-01T00:00:00.000Z"}}"#
        )
    };
    let lines = [r#"{"type":"begin"}"#.to_owned()]
        .into_iter()
        .chain((0..RESULTS).map(result));
    lines
        .chain([r#"{"type":"end"}"#.to_owned()])
        .map(|line| line + "\n")
        .collect()
}

fn parse(file: &Path) -> Result<()> {
    let (mut reader, mut line) = (BufReader::new(File::open(file)?), Vec::new());
    let (mut intake, mut results) = (Intake::default(), Vec::new());
    while reader.read_until(b'\n', &mut line)? > 0 {
        results.extend(intake.line(&line)?);
        line.clear();
    }
    if results.len() == RESULTS {
        Ok(())
    } else {
        Err("the parser lost a result".into())
    }
}

/// The seconds from the connection until the last result has been printed, and until the reports are written.
fn listen(home: &Path, stream: &str) -> Result<[f64; 2]> {
    let mut mkodt = Command::new(program("mkodt")?);
    let mut mkodt = mkodt
        .args(["listen", "--port", "0"])
        .current_dir(home)
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut said, mut line) = (
        BufReader::new(mkodt.stdout.take().ok_or("there is no pipe")?),
        String::new(),
    );
    said.read_line(&mut line)?;
    let (address, started) = (
        line.trim().rsplit(' ').next().unwrap_or_default(),
        Instant::now(),
    );
    let heard = thread::scope(|scope| {
        scope.spawn(|| TcpStream::connect(address)?.write_all(stream.as_bytes()));
        (0..RESULTS)
            .try_for_each(|_| said.skip_until(b'\n').map(drop))
            .map(|()| started.elapsed())
    })?;
    let (summary, status) = (std::io::read_to_string(said)?, mkodt.wait()?);
    if !status.success() || !summary.contains(&format!("## {RESULTS} results, 0 KO.")) {
        return Err(format!("the listener ended with {status}: {summary}").into());
    }
    Ok([heard, started.elapsed()].map(|time| time.as_secs_f64()))
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let (file, stream) = (home.join("events.jsonl"), stream());
    fs::write(&file, &stream)?;
    let parsed = median(RUNS, || parse(&file))? * 1e3;
    let runs = (0..RUNS)
        .map(|_| listen(home, &stream))
        .collect::<Result<Vec<_>>>()?;
    let (heard, reported) = (
        median_of(RUNS, |run| Ok(runs[run][0]))? * 1e3,
        median_of(RUNS, |run| Ok(runs[run][1]))? * 1e3,
    );
    println!("| Parsing a file | Listening | Listening, and writing the reports |\n|---|---|---|");
    println!("| {parsed:.0} ms | {heard:.0} ms | {reported:.0} ms |\n");
    Ok(at_most("Listening over parsing", heard / parsed, 2.0))
}
