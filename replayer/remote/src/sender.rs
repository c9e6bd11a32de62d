//! The end of the wire that is in a program of tests.

use std::fs::File;
use std::io::{self, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::wire::{DEFAULT_PORT, Event};
use dacapo_protocol::variables;
use dacapo_report::TestResult;

const HEARTBEAT: Duration = Duration::from_millis(250);
/// For so long a listener that has been named may still be starting.
const PATIENCE: Duration = Duration::from_secs(3);

/// Reports tests to the `mkodt` that runs the script, to a listener, to both or to neither.
#[derive(Clone, Debug, Default)]
pub struct Sender(Arc<Mutex<Sinks>>);

#[derive(Debug, Default)]
struct Sinks {
    file: Option<File>,
    socket: Option<TcpStream>,
    /// The first, after which the tests go on.
    error: Option<io::Error>,
}

impl Sender {
    /// Begins a run. `listener` is `HOST`, `HOST:PORT`, or nothing for the one that the environment or the default names.
    pub fn begin(listener: Option<&str>) -> io::Result<Self> {
        let file = script_file()?;
        let is_named = [variables::PORT, variables::HOSTS]
            .into_iter()
            .any(|name| variables::get(name).is_some());
        let socket = match (listener, variables::autorun().is_some()) {
            (Some(address), _) => Some(connect(address, PATIENCE)?),
            (None, true) if is_named => Some(connect("", PATIENCE)?),
            // A person who only wants the console starts no listener.
            (None, true) if file.is_none() => connect("", Duration::ZERO).ok(),
            _ => None,
        };
        Ok(Self::open(file, socket))
    }

    /// Passes a whole run on to the `mkodt` that runs the script, if there is one.
    pub fn tell_script(tests: &[TestResult]) -> io::Result<()> {
        let Some(file) = script_file()? else {
            return Ok(());
        };
        let sender = Self::open(Some(file), None);
        tests.iter().for_each(|test| sender.result(test));
        sender.end()
    }

    fn open(file: Option<File>, socket: Option<TcpStream>) -> Self {
        let sender = Self(Arc::new(Mutex::new(Sinks {
            file,
            socket,
            error: None,
        })));
        sender.send(&Event::now("begin"), true);
        sender
    }

    /// Asks `is_alive` four times a second, on a side thread, and tells the listener when it says so.
    pub fn beat(&self, mut is_alive: impl FnMut(&Self) -> bool + Send + 'static) {
        let sinks = Arc::downgrade(&self.0);
        thread::spawn(move || {
            while let Some(sender) = sinks.upgrade().map(Self) {
                if is_alive(&sender) {
                    sender.send(&Event::now("heartbeat"), false);
                }
                drop(sender);
                thread::sleep(HEARTBEAT);
            }
        });
    }

    /// Names the test that is about to run, in case it hangs or dies.
    pub fn started(&self, test: &TestResult) {
        self.send(&Event::about("started", test), true);
    }

    /// Sends a test's result.
    pub fn result(&self, test: &TestResult) {
        self.send(&Event::result(test), true);
    }

    /// Ends the run. An error if anything could not be sent.
    pub fn end(&self) -> io::Result<()> {
        self.send(&Event::now("end"), true);
        let sinks = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        sinks.error.map_or(Ok(()), |error| {
            Err(io::Error::other(format!(
                "cannot send the results: {error}"
            )))
        })
    }

    fn send(&self, event: &Event<'_>, is_for_file: bool) {
        let Sinks {
            file,
            socket,
            error,
        } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut send = || {
            let line = serde_json::to_string(event)? + "\n";
            file.iter_mut()
                .filter(|_| is_for_file)
                .try_for_each(|file| file.write_all(line.as_bytes()))?;
            socket
                .iter_mut()
                .try_for_each(|socket| socket.write_all(line.as_bytes()))
        };
        *error = error.take().or(send().err());
    }
}

fn script_file() -> io::Result<Option<File>> {
    variables::get(variables::EVENTS)
        .map(|path| File::options().append(true).create(true).open(path))
        .transpose()
}

fn connect(address: &str, patience: Duration) -> io::Result<TcpStream> {
    let port = variables::get(variables::PORT).unwrap_or(DEFAULT_PORT.to_string());
    let hosts = Some(address.to_owned())
        .filter(|address| !address.is_empty())
        .or(variables::get(variables::HOSTS));
    let hosts = hosts
        .filter(|hosts| !hosts.trim().is_empty())
        .unwrap_or("127.0.0.1".to_owned());
    let with_port = |host: &str| match host.matches(':').count() {
        0 => format!("{host}:{port}"),
        2.. if !host.starts_with('[') => format!("[{host}]:{port}"),
        _ => host.to_owned(),
    };
    let places: Vec<String> = hosts
        .split(';')
        .map(str::trim)
        .filter(|host| !host.is_empty())
        .map(with_port)
        .collect();
    let (started, mut cause) = (Instant::now(), io::Error::other("the name has no address"));
    loop {
        for place in &places {
            for address in place
                .to_socket_addrs()
                .map_err(|error| cause = error)
                .into_iter()
                .flatten()
            {
                match TcpStream::connect_timeout(&address, PATIENCE) {
                    Ok(socket) => return socket.set_nodelay(true).map(|()| socket),
                    Err(error) => cause = error,
                }
            }
        }
        if started.elapsed() >= patience {
            return Err(io::Error::other(format!(
                "cannot reach a listener at {}: {cause}",
                places.join(" or ")
            )));
        }
        thread::sleep(HEARTBEAT / 5);
    }
}
