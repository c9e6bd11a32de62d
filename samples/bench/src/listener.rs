//! 100,000 results through `mkodt listen`, beside parsing the same lines from a file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Instant;

use dacapo_remote::wire::Intake;

use crate::measure::{Result, median, middle, program};
use crate::targets::at_most;

const RESULTS: usize = 100_000;
const RUNS: usize = 9;
/// All of a result's event but its name.
const OTHER_FIELDS: &str = concat!(
    r#""assembly":"Parts.dll","status":"Passed","#,
    r#""duration":"00:00:00.0012345","timestamp":"2026-01-01T00:00:00.000Z""#,
);

fn stream() -> String {
    let mut lines = vec![r#"{"type":"begin"}"#.to_owned()];
    for number in 0..RESULTS {
        lines.push(format!(
            r#"{{"type":"result","displayName":"Parts.Tests.Case{number}",{OTHER_FIELDS}}}"#
        ));
    }
    lines.push(r#"{"type":"end"}"#.to_owned());
    lines.join("\n") + "\n"
}

fn parse(file: &Path) -> Result<()> {
    let mut reader = BufReader::new(File::open(file)?);
    let mut intake = Intake::default();
    let mut results = Vec::new();
    let mut line = Vec::new();
    while reader.read_until(b'\n', &mut line)? > 0 {
        results.extend(intake.line(&line)?);
        line.clear();
    }
    if results.len() != RESULTS {
        return Err("the parser lost a result".into());
    }
    Ok(())
}

/// Seconds from the connection.
struct Listening {
    /// Until the last result has been printed.
    heard: f64,
    /// Until the reports are written.
    reported: f64,
}

fn listen(home: &Path, stream: &str) -> Result<Listening> {
    let mut mkodt = Command::new(program("mkodt")?)
        .args(["listen", "--port", "0"])
        .current_dir(home)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut output = BufReader::new(mkodt.stdout.take().ok_or("there is no pipe")?);
    // Its first line ends with the address.
    let mut greeting = String::new();
    output.read_line(&mut greeting)?;
    let address = greeting.trim().rsplit(' ').next().unwrap_or_default();

    let started = Instant::now();
    let heard = thread::scope(|scope| -> io::Result<f64> {
        // On a thread, as the listener stops reading while nobody reads what it prints.
        scope.spawn(|| TcpStream::connect(address)?.write_all(stream.as_bytes()));
        for _ in 0..RESULTS {
            output.skip_until(b'\n')?;
        }
        Ok(started.elapsed().as_secs_f64())
    })?;
    let summary = io::read_to_string(output)?;
    let status = mkodt.wait()?;
    if !status.success() || !summary.contains(&format!("## {RESULTS} results, 0 KO.")) {
        return Err(format!("the listener ended with {status}: {summary}").into());
    }
    let reported = started.elapsed().as_secs_f64();
    Ok(Listening { heard, reported })
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let file = home.join("events.jsonl");
    let stream = stream();
    fs::write(&file, &stream)?;
    let parsed = median(RUNS, || parse(&file))? * 1e3;
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        runs.push(listen(home, &stream)?);
    }
    let heard = middle(runs.iter().map(|run| run.heard).collect()) * 1e3;
    let reported = middle(runs.iter().map(|run| run.reported).collect()) * 1e3;
    println!("| Parsing a file | Listening | Listening, and writing the reports |\n|---|---|---|");
    println!("| {parsed:.0} ms | {heard:.0} ms | {reported:.0} ms |\n");
    Ok(at_most("Listening over parsing", heard / parsed, 2.0))
}
