//! The end of the wire that is in a program of tests.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use dacapo_protocol::{Failure, codes, variables};
use dacapo_report::{TestResult, redact};

use crate::connect::connect;
use crate::wire::{Event, EventKind, WHOLE_RUN};

const HEARTBEAT_PERIOD: Duration = Duration::from_millis(250);
/// For so long a listener that has been named may still be starting.
pub const LISTENER_START_TIME: Duration = Duration::from_secs(3);

/// Reports tests to the runner of the script that started this program, to a listener, to both or
/// to neither.
#[derive(Clone, Debug, Default)]
pub struct Sender(Arc<Mutex<Sinks>>);

#[derive(Debug, Default)]
struct Sinks {
    /// The file that the script's runner reads when the script has ended.
    script: Option<File>,
    listener: Option<TcpStream>,
    /// It is kept for the end of the run, so that the tests go on.
    first_error: Option<io::Error>,
    /// How each test that has been announced was masked then, by its program and its name.
    announced: HashMap<(String, String), (String, String)>,
}

impl Sender {
    /// Begins a run.
    ///
    /// `listener` is `HOST`, `HOST:PORT`, or empty for the one that the environment or the default
    /// names. With `None`, the environment also says whether there is one.
    pub fn begin(listener: Option<&str>) -> io::Result<Self> {
        let script = open_script_file()?;
        let socket = match listener {
            Some(hosts) => Some(connect(Some(hosts), LISTENER_START_TIME)?),
            None => connect_as_environment_says(script.is_some())?,
        };
        Ok(Self::open(script, socket))
    }

    /// Begins a run for a listener that has been reached, or for none.
    pub fn begin_on(listener: Option<TcpStream>) -> io::Result<Self> {
        Ok(Self::open(open_script_file()?, listener))
    }

    /// Passes a whole run on to the runner of the script, if there is one.
    pub fn tell_script(tests: &[TestResult]) -> io::Result<()> {
        Self::begin_for_script()?.end_with(tests, &[])
    }

    /// Tells the runner of the script, if there is one, that tests were listed and not run.
    pub fn tell_script_of_listing() {
        // A list is no worse for a runner that cannot be told.
        let _ = Self::tell_script(&[]);
    }

    /// Gives the runner of the script, if there is one, a warning for its test.
    pub fn warn_script(warning: String) {
        if let Ok(sender) = Self::begin_for_script() {
            let _ = sender.end_with(&[], &[warning]);
        }
    }

    /// Gives `device test` a warning, if this program is part of a wrapper that it runs.
    #[cfg(feature = "commands")]
    pub fn warn_wrapper(warning: &str) {
        // Another tool's listener, which sets no mark, would take the connection for the run.
        let is_in_wrapper = variables::get(dacapo_process::MARK).is_some()
            && variables::get(variables::PORT).is_some()
            && variables::autorun().is_some();
        // In a test's script this names a file, and a wrapper sets it empty to ask for silence.
        if !is_in_wrapper || std::env::var_os(variables::EVENTS).is_some() {
            return;
        }
        if let Ok(mut listener) = connect(None, Duration::ZERO)
            && let Ok(line) = Event::warning(&redact::text(warning)).to_line()
        {
            // After a `ping`, the listener does not take us for an application that owes results.
            let _ = listener.write_all(format!("ping\n{line}").as_bytes());
        }
    }

    /// Tells the runner of the script, if there is one, that `program` could not do its run.
    ///
    /// The script may lose the exit code, in a pipe or to its next command. This gives no error,
    /// as the caller already has one to tell.
    pub fn tell_script_of_error(program: &str, reason: impl Display) {
        if let Ok(sender) = Self::begin_for_script() {
            sender.end_with_error(program, failure_for(reason));
        }
    }

    /// The same, and the `listener` is told too, which is as for [`begin`](Self::begin).
    pub fn tell_all_of_error(program: &str, listener: Option<&str>, reason: impl Display) {
        Self::begin_for_reachable(listener).end_with_error(program, failure_for(reason));
    }

    /// Begins a run for those of the script's runner and the listener that can be reached.
    pub fn begin_as_far_as_possible() -> Self {
        Self::begin_for_reachable(None)
    }

    fn begin_for_reachable(listener: Option<&str>) -> Self {
        let sender = Self::begin(listener).or_else(|_| Self::begin_for_script());
        sender.unwrap_or_default()
    }

    /// Begins a run of which no listener hears.
    pub(crate) fn begin_for_script() -> io::Result<Self> {
        Self::begin_on(None)
    }

    /// Ends a run that can go no further. It gives no error, as the caller has one to tell.
    pub fn end_with_error(&self, program: &str, failure: Failure) {
        let mut result = TestResult::case(program, WHOLE_RUN, None);
        result.fail_with_error(failure);
        let _ = self.end_with(&[result], &[]);
    }

    /// Sends these results and warnings, and ends the run.
    pub fn end_with(&self, tests: &[TestResult], warnings: &[String]) -> io::Result<()> {
        for warning in warnings {
            self.warn(warning);
        }
        // With nobody to hear them, thousands of results need not be put into words.
        if self.lock().is_heard() {
            for test in tests {
                self.result(test);
            }
        }
        self.end()
    }

    fn open(script: Option<File>, listener: Option<TcpStream>) -> Self {
        let sinks = Sinks {
            script,
            listener,
            ..Sinks::default()
        };
        let sender = Self(Arc::new(Mutex::new(sinks)));
        sender.send(&Event::new(EventKind::Begin));
        sender
    }

    /// Asks `is_alive` four times a second, on a side thread, and tells the listener when it says
    /// so.
    pub fn beat(&self, mut is_alive: impl FnMut(&Self) -> bool + Send + 'static) {
        // The thread holds no sender while it sleeps, so it ends when the last one is dropped.
        let sinks = Arc::downgrade(&self.0);
        thread::spawn(move || {
            while let Some(sender) = sinks.upgrade().map(Self) {
                if is_alive(&sender) {
                    sender.send(&Event::new(EventKind::Heartbeat));
                }
                drop(sender);
                thread::sleep(HEARTBEAT_PERIOD);
            }
        });
    }

    /// Names a test that this run is to have, so that it is missed if it gets no result.
    pub fn planned(&self, test: &TestResult) {
        self.send_masked(test, |test| Event::about(EventKind::Planned, test));
    }

    /// Sends what fails nothing, but should be known.
    pub fn warn(&self, warning: &str) {
        self.send(&Event::warning(&redact::text(warning)));
    }

    /// Names the test that is about to run, in case it hangs or dies.
    pub fn started(&self, test: &TestResult) {
        self.send_masked(test, |test| Event::about(EventKind::Started, test));
    }

    /// Sends a test's result.
    pub fn result(&self, test: &TestResult) {
        self.send_masked(test, Event::result);
    }

    /// Ends the run. An error if anything could not be sent.
    pub fn end(&self) -> io::Result<()> {
        self.send(&Event::new(EventKind::End));
        // Taking the sinks closes them, though clones of this sender may live on.
        let sinks = mem::take(&mut *self.lock());
        if let Some(listener) = &sinks.listener {
            // The listener reads until the socket closes, and a forked process may hold it too.
            let _ = listener.shutdown(Shutdown::Write);
        }
        match sinks.first_error {
            Some(error) => Err(io::Error::other(format!(
                "cannot send the results: {error}"
            ))),
            None => Ok(()),
        }
    }

    fn send_masked(&self, test: &TestResult, event: impl Fn(&TestResult) -> Event<'static>) {
        match redact::fields(test.clone()) {
            Ok(mut masked) => {
                self.lock().keep_name(test, &mut masked);
                self.send(&event(&masked));
            }
            Err(error) => {
                self.lock().first_error.get_or_insert(error);
            }
        }
    }

    fn send(&self, event: &Event<'_>) {
        let mut sinks = self.lock();
        if let Err(error) = sinks.write(event) {
            sinks.first_error.get_or_insert(error);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Sinks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sinks {
    /// A test may type a password that is part of its name. Under a new name, its result would not
    /// answer for the test that was announced.
    fn keep_name(&mut self, test: &TestResult, masked: &mut TestResult) {
        let key = (test.framework.clone(), test.name.clone());
        let first = (masked.framework.clone(), masked.name.clone());
        let (framework, name) = self.announced.entry(key).or_insert(first);
        masked.framework.clone_from(framework);
        masked.name.clone_from(name);
    }

    fn is_heard(&self) -> bool {
        self.script.is_some() || self.listener.is_some()
    }

    fn write(&mut self, event: &Event<'_>) -> io::Result<()> {
        let line = event.to_line()?;
        // Only a listener gives up on silence, so only it needs heartbeats.
        if let Some(script) = &mut self.script
            && event.kind() != Some(EventKind::Heartbeat)
        {
            script.write_all(line.as_bytes())?;
        }
        if let Some(listener) = &mut self.listener {
            listener.write_all(line.as_bytes())?;
        }
        Ok(())
    }
}

/// A usage error goes on with the whole usage, which is left out.
fn failure_for(reason: impl Display) -> Failure {
    let reason = reason.to_string();
    let cause = reason.lines().next().unwrap_or_default();
    Failure::new(codes::RECORD, cause, "")
}

fn open_script_file() -> io::Result<Option<File>> {
    let Some(path) = variables::get(variables::EVENTS) else {
        return Ok(None);
    };
    let file = File::options().append(true).create(true).open(path)?;
    Ok(Some(file))
}

fn connect_as_environment_says(is_in_script: bool) -> io::Result<Option<TcpStream>> {
    if variables::autorun().is_none() {
        return Ok(None);
    }
    let is_named =
        variables::get(variables::PORT).is_some() || variables::get(variables::HOSTS).is_some();
    if is_named {
        return connect(None, LISTENER_START_TIME).map(Some);
    }
    if is_in_script {
        return Ok(None);
    }
    // A person who only wants the console starts no listener, so finding none is no error.
    Ok(connect(None, Duration::ZERO).ok())
}
