//! Taking results from several connections at once, and reporting them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use dacapo_protocol::codes;
use dacapo_remote::Sender;
use dacapo_remote::wire::Intake;
use dacapo_report::say;
use dacapo_report::{Report, TestResult, Verdict};

use super::arguments::Listening;
use super::client::{self, End, News};
use super::{RemoteError, cannot};
use crate::arguments::Arguments;
use crate::reports;
use dacapo_process::{GRACE, is_interrupted};

const TICK: Duration = Duration::from_millis(5);
const STOPPED_SHORT: u8 = 2;

/// Whom to wait for.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    /// At least so many applications.
    Count(usize),
    /// Those of a process. The function says how it has ended, once it has.
    OfProcess(&'a dyn Fn() -> Option<String>),
}

struct Callers {
    /// How many applications have come and gone.
    heard: usize,
    was_silent: bool,
    /// When the last one went, or the wait began.
    since: Instant,
    /// How the process ended, and when.
    ended: Option<(String, Instant)>,
}

pub(super) struct Listener<'a> {
    options: &'a Listening,
    socket: TcpListener,
    pub(super) address: SocketAddr,
    stream: (PathBuf, io::Result<File>),
    results: Vec<TestResult>,
    /// How many of the results stand for something that never came.
    missing: usize,
    started: Instant,
}

impl<'a> Listener<'a> {
    pub(super) fn bind(options: &'a Listening, host: IpAddr) -> Result<Self, RemoteError> {
        let wanted = SocketAddr::new(host, options.port);
        let bound = TcpListener::bind(wanted).and_then(|socket| {
            Ok((
                socket.set_nonblocking(true).and(socket.local_addr())?,
                socket,
            ))
        });
        let (address, socket) = bound.map_err(|error| RemoteError::Bind(wanted, error))?;
        let path = options.results_directory.join("tcp-test-events.jsonl");
        let file = fs::create_dir_all(&options.results_directory)
            .and_then(|()| File::create(&path))
            .map_err(cannot("write", &path))?;
        say(&format!("## Listening on {address}"));
        Ok(Self {
            options,
            socket,
            address,
            stream: (path, Ok(file)),
            results: Vec::new(),
            missing: 0,
            started: Instant::now(),
        })
    }

    /// Returns when no application is connected, and no more is to come.
    pub(super) fn listen(&mut self, wanted: Wanted<'_>) {
        let ((sender, inbox), patience) = (mpsc::sync_channel(64), self.options.data_timeout);
        let (mut open, mut callers) = (
            0,
            Callers {
                heard: 0,
                was_silent: false,
                since: Instant::now(),
                ended: None,
            },
        );
        while !is_interrupted() {
            // Asked first, so that a connection made just before the end is still taken.
            if let (Wanted::OfProcess(ending), None) = (wanted, &callers.ended) {
                callers.ended = ending().map(|how| (how, Instant::now()));
            }
            while let Ok((stream, _)) = self.socket.accept() {
                let sender = sender.clone();
                match thread::Builder::new().spawn(move || client::serve(stream, patience, &sender))
                {
                    Ok(_) => open += 1,
                    Err(error) => {
                        self.lack(codes::RECORD, &format!("cannot take a connection: {error}"))
                    }
                }
            }
            match (open == 0)
                .then(|| self.verdict(wanted, &callers))
                .flatten()
            {
                Some(Ok(())) => return,
                Some(Err((code, cause))) => return self.lack(code, &cause),
                None => {}
            }
            let Ok(mut news) = inbox.recv_timeout(TICK) else {
                continue;
            };
            let end = news.end.take();
            open -= usize::from(end.is_some());
            self.take(news);
            match end {
                None | Some(End::Probe) => {}
                Some(End::Silent) => callers.was_silent = true,
                Some(end) => {
                    (callers.heard, callers.since) = (callers.heard + 1, Instant::now());
                    if let End::Short(result) = end {
                        self.add_missing(*result);
                    }
                }
            }
        }
        inbox.try_iter().for_each(|news| self.take(news));
        self.lack(codes::RECORD, "the run was interrupted");
    }

    /// With nobody connected: `None` to wait on, or the end, or what has not come.
    fn verdict(&self, wanted: Wanted<'_>, callers: &Callers) -> Option<Result<(), (u8, String)>> {
        let (
            Callers { heard, since, .. },
            Listening {
                data_timeout,
                connection_timeout,
                ..
            },
        ) = (callers, self.options);
        let late = |what: &str, limit: &Duration, flag| {
            Err((
                codes::TIMEOUT,
                format!("{what} {} s (--{flag}-timeout)", limit.as_secs_f64()),
            ))
        };
        match (wanted, &callers.ended) {
            (Wanted::Count(count), _) if *heard >= count => Some(Ok(())),
            (_, Some(_)) if *heard > 0 => Some(Ok(())),
            // Over ssh, the news of the end may overtake the connection.
            (_, Some((how, at))) => (at.elapsed() > GRACE).then(|| {
                Err((
                    codes::RECORD,
                    format!("the application {how}, and never connected"),
                ))
            }),
            // A script may start another program. One that has failed only gets the time to print why.
            (Wanted::OfProcess(_), _) if *heard > 0 => (since.elapsed()
                > if self.is_short() {
                    GRACE
                } else {
                    *data_timeout
                })
            .then_some(Ok(())),
            _ if callers.was_silent && *heard == 0 => Some(late(
                "an application connected, and sent nothing for",
                data_timeout,
                "data",
            )),
            _ if since.elapsed() <= *connection_timeout => None,
            (Wanted::Count(count), _) if *heard > 0 => Some(late(
                &format!("only {heard} of {count} applications connected within"),
                connection_timeout,
                "connection",
            )),
            _ => Some(late(
                "no application connected within",
                connection_timeout,
                "connection",
            )),
        }
    }

    /// Adds a failure of the run itself.
    pub(super) fn lack(&mut self, code: u8, cause: &str) {
        self.add_missing(Intake::default().cut_short(code, cause));
    }

    pub(super) fn has_failure(&self) -> bool {
        self.results
            .iter()
            .any(|result| result.verdict == Verdict::Failed)
    }

    /// Whether something that was due never came.
    pub(super) fn is_short(&self) -> bool {
        self.missing > 0
    }

    /// Writes the reports, and gives the exit code.
    pub(super) fn conclude(mut self) -> Result<u8, RemoteError> {
        if self.results.is_empty() {
            self.lack(
                codes::RECORD,
                "the application ended its run without a result",
            );
        }
        let code = if self.is_short() && self.results.len() > self.missing {
            STOPPED_SHORT
        } else {
            self.has_failure().into()
        };
        let report = Report::new(self.results, None, self.started.elapsed().as_secs_f64());
        let forms = Arguments {
            xml: true,
            html: self.options.html,
            ..Arguments::default()
        };
        let written = reports::write(&report, &self.options.results_directory, &forms);
        say(&format!(
            "## {} results, {} KO.",
            report.tests.len(),
            report.count(Verdict::Failed)
        ));
        Sender::tell_script(&report.tests)
            .map_err(cannot("append to", "the script's results".as_ref()))?;
        self.stream.1.map_err(cannot("write", &self.stream.0))?;
        Ok(written.map(|()| code)?)
    }

    fn add_missing(&mut self, result: TestResult) {
        self.missing += 1;
        self.take(News {
            results: vec![result],
            ..News::default()
        });
    }

    fn take(&mut self, news: News) {
        if let Ok(file) = &mut self.stream.1
            && let Err(error) = file.write_all(&news.raw)
        {
            self.stream.1 = Err(error);
        }
        news.warnings
            .iter()
            .for_each(|warning| eprintln!("mkodt: warning: {warning}"));
        let lines: Vec<String> = news
            .results
            .iter()
            .map(if self.options.quiet {
                TestResult::line
            } else {
                TestResult::paragraph
            })
            .collect();
        if !lines.is_empty() {
            say(&lines.join("\n"));
        }
        self.results.extend(news.results);
    }
}
