//! `serve`: a Tux server with no window, which has each client run its cases once.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use dacapo_protocol::{Failure, codes};
use dacapo_report::{TestResult, Verdict, say};

use super::arguments::ServeArguments;
use super::context::Context;
use super::error::RemoteError;
use super::listen::Collector;
use crate::tux::{Command, Event, Module, Parcel, Server, UserTest, UserTestError, UserTests};

const POLL_PERIOD: Duration = Duration::from_millis(20);
const MOST_LOSSES: usize = 5;

/// Carries out `serve`, and gives what came. An error if it could not start.
pub(super) fn run<'a>(
    arguments: &'a ServeArguments,
    context: Context<'a>,
) -> Result<Collector<'a>, RemoteError> {
    let options = &arguments.listener;
    let user_tests = read_user_tests(arguments)?;
    let mut server = Server::start(&arguments.server, options.port, options.data_timeout)?;
    let mut schedule = Schedule {
        arguments,
        collector: Collector::create(options, context)?,
        user_tests,
        clients: BTreeMap::new(),
    };
    say(&format!("## Listening on {}", server.address()));

    let started = Instant::now();
    while !context.is_cancelled() && !schedule.is_over(started) {
        if let Some((name, event)) = server.next_event(POLL_PERIOD) {
            let is_free = matches!(event, Event::Joined { .. } | Event::Ready { .. });
            schedule.take(&name, event);
            if is_free && let Some(client) = schedule.clients.get_mut(&name) {
                // It fails only if the client has gone, and an event then says so.
                let _ = server.order(&name, client.next_command());
            }
        }
    }
    for (name, event) in server.close("the server was interrupted") {
        schedule.take(&name, event);
    }
    Ok(schedule.finish(context))
}

/// All are read first, so that a slip in one shows before any client waits.
fn read_user_tests(arguments: &ServeArguments) -> Result<Vec<(UserTest, Parcel)>, RemoteError> {
    let Some(root) = &arguments.user_tests else {
        return Ok(Vec::new());
    };
    let with_parcel = |test: Result<UserTest, UserTestError>| {
        let test = test?;
        let parcel = test.parcel()?;
        Ok((test, parcel))
    };
    let tests = UserTests::of(root).list();
    if tests.is_empty() {
        return Err(RemoteError::NoUserTests(root.clone()));
    }
    tests.into_iter().map(with_parcel).collect()
}

/// Which client has done what.
struct Schedule<'a> {
    arguments: &'a ServeArguments,
    collector: Collector<'a>,
    user_tests: Vec<(UserTest, Parcel)>,
    clients: BTreeMap<String, ClientProgress>,
}

#[derive(Default)]
struct ClientProgress {
    processor: String,
    modules: Vec<Module>,
    /// What it is to load before it runs.
    loads: VecDeque<Command>,
    has_run: bool,
    /// How often it was lost since its last result.
    losses: usize,
    /// The cases that were ordered and have no result, by module and title.
    owed: BTreeSet<(String, String)>,
    /// Those that have one. No case runs twice, so a pass never follows a failure.
    done: BTreeSet<(String, String)>,
    presence: Presence,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Presence {
    #[default]
    Connected,
    LostAt(Instant),
    Dismissed,
}

impl<'a> Schedule<'a> {
    fn is_over(&self, started: Instant) -> bool {
        let options = &self.arguments.listener;
        let may_go_on = |client: &ClientProgress| match client.presence {
            Presence::Connected => true,
            Presence::LostAt(then) => then.elapsed() < self.arguments.return_timeout,
            Presence::Dismissed => false,
        };
        let awaits_more = self.lacks_clients() && started.elapsed() < options.connection_timeout;
        !awaits_more && !self.clients.values().any(may_go_on)
    }

    fn lacks_clients(&self) -> bool {
        self.clients.len() < self.arguments.clients.get()
    }

    fn take(&mut self, name: &str, event: Event) {
        if let Event::Refused(reason) = &event {
            let warning = format!("a connection from {name} was refused: {reason}");
            return self.collector.warn_once(warning);
        }
        let client = self.clients.entry(name.to_owned()).or_default();
        match event {
            Event::Joined {
                processor,
                modules,
                faults,
            } => {
                say(&format!("## {name} has joined ({processor})."));
                self.welcome(name, processor, modules);
                for fault in faults {
                    self.add_once(name, fault);
                }
            }
            Event::RunStarted(cases) => client.owed.extend(cases.iter().map(TestResult::key)),
            Event::Finished(result) => {
                client.owed.remove(&result.key());
                client.done.insert(result.key());
                if !result.is_stand_in {
                    client.losses = 0;
                }
                self.collector.add_result(result.on_client(name));
            }
            Event::Log(line) => {
                if self
                    .arguments
                    .verbosity
                    .is_some_and(|it| line.verbosity <= it)
                {
                    say(&format!("{name}: {}", line.indented()));
                }
            }
            Event::Ready { modules, error } => {
                client.modules = modules;
                if let Some(error) = error {
                    self.collector.add_result(fault(name, "(load)", &error));
                }
            }
            Event::Dismissed => {
                client.presence = Presence::Dismissed;
                if client.done.is_empty() && client.owed.is_empty() {
                    let cause = "the client had no case to run: give it -d or -s, or use --load";
                    self.collector.add_result(fault(name, "(no case)", cause));
                }
            }
            Event::Lost(reason) => {
                client.losses += 1;
                client.presence = Presence::LostAt(Instant::now());
                self.collector.warn(format!("{name} was lost: {reason}"));
            }
            Event::Started(_) | Event::Refused(_) => {}
        }
    }

    fn welcome(&mut self, name: &str, processor: String, modules: Vec<Module>) {
        let client = self.clients.entry(name.to_owned()).or_default();
        let lines = self.arguments.load.iter().cloned();
        client.loads = lines.map(Command::Load).collect();
        for (test, parcel) in &self.user_tests {
            if test.processor == processor {
                let command = Command::LoadUserTest(parcel.clone());
                client.loads.push_back(command);
            }
        }
        client.processor = processor;
        client.modules = modules;
        client.has_run = false;
        client.presence = Presence::Connected;
    }

    /// A client that comes back tells the faults of its command line again.
    fn add_once(&mut self, name: &str, fault: TestResult) {
        if let Some(client) = self.clients.get_mut(name)
            && client.done.insert(fault.key())
        {
            self.collector.add_result(fault.on_client(name));
        }
    }

    /// Enters all that was due and never came.
    fn finish(mut self, context: Context<'_>) -> Collector<'a> {
        for (name, client) in &self.clients {
            let not_run = client.owed.iter().map(|(module, title)| TestResult {
                framework: module.clone(),
                name: title.clone(),
                verdict: Verdict::NotRun,
                ..TestResult::default()
            });
            for result in not_run {
                self.collector.add_result(result.on_client(name));
            }
            if client.presence != Presence::Dismissed {
                let mut lost = fault(name, "(the client)", "it was lost, and did not come back");
                lost.is_stand_in = true;
                self.collector.add_result(lost);
            }
        }
        for (test, _) in &self.user_tests {
            if !self
                .clients
                .values()
                .any(|it| it.processor == test.processor)
            {
                let warning = format!("{} did not run: no client is {}", test.id(), test.processor);
                self.collector.warn(warning);
            }
        }
        if self.lacks_clients() && !context.is_cancelled() {
            let cause = format!(
                "{} of {} client(s) came in time (--connection-timeout)",
                self.clients.len(),
                self.arguments.clients
            );
            self.collector.add_run_failure(codes::TIMEOUT, &cause);
        }
        self.collector
    }
}

impl ClientProgress {
    fn next_command(&mut self) -> Command {
        // Each loss is an error already, and whatever causes them would do so for ever.
        if self.losses >= MOST_LOSSES {
            return Command::Quit;
        }
        if let Some(load) = self.loads.pop_front() {
            return load;
        }
        let mut choices = Vec::new();
        for module in &self.modules {
            let mut rest = module.clone();
            let is_done = |title| self.done.contains(&(module.name.clone(), title));
            rest.cases.retain(|case| !is_done(case.title()));
            choices.push(rest.selection());
        }
        choices.retain(|choice| !choice.cases.is_empty());
        if self.has_run || choices.is_empty() {
            return Command::Quit;
        }
        self.has_run = true;
        Command::Run(choices)
    }
}

fn fault(client: &str, name: &str, cause: &str) -> TestResult {
    let mut result = TestResult::case("tux", name, None);
    result.fail_with_error(Failure::new(codes::RECORD, cause, ""));
    result.on_client(client)
}
