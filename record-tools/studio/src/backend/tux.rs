//! The thread that owns the Tux server. It passes requests on as each client becomes free.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use dacapo::outside::Sender;
use dacapo_remote::tux::{Command, Event, Module, Server, ServerOptions, UserTests};
use dacapo_report::{TestResult, say};

use super::tally::Tally;
use super::workspace::Backend;
use crate::messages::state::State;
use crate::messages::tux::{ClientNews, Presence, Request, ServerNews};

const POLL_PERIOD: Duration = Duration::from_millis(20);
/// A client that says nothing for so long is lost.
const SILENCE: Duration = Duration::from_secs(10);
/// In the workspace. `test-results` is for the commands, which may run meanwhile.
const RESULTS_FOLDER: &str = "tux-results";

/// The way to the server's thread.
#[derive(Clone)]
pub(crate) struct TuxControl(mpsc::Sender<Instruction>);

pub(crate) enum Instruction {
    Requests(Vec<(String, Request)>),
    Close,
}

impl TuxControl {
    /// With the end that [`Backend::serve`] takes.
    pub(crate) fn new() -> (Self, Receiver<Instruction>) {
        let (sender, receiver) = mpsc::channel();
        (Self(sender), receiver)
    }

    /// Each request has its client's name. A server that has ended has said so already.
    pub(crate) fn send(&self, requests: Vec<(String, Request)>) {
        let _ = self.0.send(Instruction::Requests(requests));
    }

    pub(crate) fn close(&self) {
        let _ = self.0.send(Instruction::Close);
    }
}

impl Backend {
    /// Returns when the server is closed.
    pub(crate) fn serve(
        &self,
        options: &ServerOptions,
        port: u16,
        instructions: &Receiver<Instruction>,
        window: &Sender<ServerNews>,
    ) {
        let mut server = match Server::start(options, port, SILENCE) {
            Ok(server) => server,
            Err(error) => {
                let _ = window.push(ServerNews::Ended(Some(error.to_string())));
                return;
            }
        };
        let mut session = Session {
            backend: self,
            window,
            clients: BTreeMap::new(),
            tally: Tally::default(),
            running: BTreeSet::new(),
            has_unsaved_results: false,
        };
        let address = server.address().to_string();
        // As `mkodt serve` does, for a script that starts the clients.
        say(&format!("## Listening on {address}"));
        session.tell(ServerNews::Listening { address });

        while !window.is_closed() {
            match instructions.try_recv() {
                Ok(Instruction::Close) | Err(TryRecvError::Disconnected) => break,
                Ok(Instruction::Requests(requests)) => {
                    for (name, request) in requests {
                        session.request(&mut server, &name, request);
                    }
                }
                Err(TryRecvError::Empty) => {}
            }
            if let Some((name, event)) = server.next_event(POLL_PERIOD) {
                session.take(&name, event);
                session.dispatch(&mut server, &name);
                server.forget_those_that_quit();
            }
        }
        for (name, event) in server.close("the server was stopped") {
            session.take(&name, event);
        }
        session.tell(ServerNews::Ended(None));
    }
}

struct Session<'a> {
    backend: &'a Backend,
    window: &'a Sender<ServerNews>,
    clients: BTreeMap<String, ClientQueue>,
    tally: Tally,
    /// The clients that are running cases.
    running: BTreeSet<String>,
    has_unsaved_results: bool,
}

#[derive(Default)]
struct ClientQueue {
    processor: String,
    modules: Vec<Module>,
    queue: VecDeque<Command>,
    needs_user_tests: bool,
    /// Whether it has not been ready since it connected.
    is_joining: bool,
    is_loading_user_test: bool,
    /// Whether it is connected, and has no order.
    is_free: bool,
    /// As the window was last told.
    presence: Option<Presence>,
}

impl Session<'_> {
    fn request(&mut self, server: &mut Server, name: &str, request: Request) {
        let client = self.client(name);
        match request {
            Request::Load(line) => client.queue.push_back(Command::Load(line)),
            Request::Unload(module) => client.queue.push_back(Command::Unload(module)),
            Request::SetParameters { module, parameters } => {
                client
                    .queue
                    .push_back(Command::SetParameters { module, parameters });
            }
            Request::SendUserTests => client.needs_user_tests = true,
            Request::Run(choices) => client.queue.push_back(Command::Run(choices)),
            Request::Dismiss => client.queue.push_back(Command::Quit),
            Request::Stop => {
                // The next run must not take the user tests as they were.
                client
                    .queue
                    .retain(|it| matches!(it, Command::LoadUserTest(_) | Command::Unload(_)));
                // A client that has gone has stopped too.
                let _ = server.order(name, Command::Stop);
            }
        }
        self.dispatch(server, name);
    }

    /// Gives a client that is free its next command.
    fn dispatch(&mut self, server: &mut Server, name: &str) {
        while self.clients.get(name).is_some_and(|client| client.is_free) {
            // Only now is it known which user tests it has.
            if self.client(name).queue.is_empty()
                && mem::take(&mut self.client(name).needs_user_tests)
            {
                self.client(name).queue = self.user_test_commands(name).into();
            }
            let Some(command) = self.client(name).queue.pop_front() else {
                self.client(name).is_joining = false;
                return self.set_presence(name, Presence::Ready);
            };
            self.prepare_for(name, &command);
            match server.order(name, command) {
                Ok(()) => {
                    self.client(name).is_free = false;
                    self.set_presence(name, Presence::Busy);
                }
                Err(error) => self.tell_of(name, ClientNews::Notice(error.to_string())),
            }
        }
    }

    /// A pass must not stand for another build of a module, or for other parameters.
    fn prepare_for(&mut self, name: &str, command: &Command) {
        let client = self.client(name);
        client.is_loading_user_test = matches!(command, Command::LoadUserTest(_));
        let module = match command {
            // The results of a client that comes back stay.
            _ if client.is_joining => return,
            Command::LoadUserTest(parcel) => &parcel.id,
            Command::Unload(module) | Command::SetParameters { module, .. } => module,
            _ => return,
        };
        let cases = self.tally.outdate(name, module);
        self.tell_outdated(name, cases);
    }

    fn tell_outdated(&mut self, name: &str, cases: Vec<(String, String)>) {
        if !cases.is_empty() {
            self.tell_of(name, ClientNews::Outdated(cases));
            self.tell_tally(name);
        }
    }

    /// Those that make the client's user tests the ones that are stored for its processor.
    fn user_test_commands(&mut self, name: &str) -> Vec<Command> {
        let counts_before = self.tally.counts(name);
        self.tally.clear_user_test_faults(name);
        let mut commands = Vec::new();
        let mut sent = BTreeSet::new();
        for test in UserTests::of(&self.backend.root()).list() {
            let parcel = match test {
                Ok(test) if test.processor != self.client(name).processor => continue,
                test => test.and_then(|test| test.parcel()),
            };
            match parcel {
                Ok(parcel) => {
                    sent.insert(parcel.id.clone());
                    commands.push(Command::LoadUserTest(parcel));
                }
                Err(error) => {
                    self.add_user_test_fault(name, format!("a user test was not sent: {error}"))
                }
            }
        }
        if self.tally.counts(name) != counts_before {
            self.tell_tally(name);
        }
        for module in &self.client(name).modules {
            if module.is_user_test && !sent.contains(&module.name) {
                commands.push(Command::Unload(module.name.clone()));
            }
        }
        commands
    }

    /// No report of this client is green until the test is mended or removed.
    fn add_user_test_fault(&mut self, name: &str, cause: String) {
        self.tally.add_user_test_fault(name, &cause);
        self.tell_of(name, ClientNews::Notice(cause));
        self.tell_tally(name);
    }

    fn take(&mut self, name: &str, event: Event) {
        match event {
            Event::Joined {
                processor,
                modules,
                faults,
            } => self.welcome(name, processor, modules, faults),
            Event::RunStarted(cases) => {
                let names = cases
                    .iter()
                    .map(|it| (it.framework.clone(), it.name.clone()));
                self.tell_of(name, ClientNews::RunStarted(names.collect()));
                self.tally.start_run(name, cases);
                self.tell_tally(name);
                if self.running.is_empty() {
                    self.save(true);
                }
                self.running.insert(name.to_owned());
                self.has_unsaved_results = true;
            }
            Event::Started(case) => self.tell_of(name, case_news(&case, State::Running)),
            Event::Finished(result) => {
                let news = case_news(&result, State::of(&result));
                let notice = fault_news(&result);
                let is_case = self.tally.finish(name, result);
                self.tell_of(name, if is_case { news } else { notice });
                self.tell_tally(name);
                self.has_unsaved_results = true;
            }
            Event::Log(line) => self.tell_of(name, ClientNews::Log(line)),
            Event::Ready { modules, error } => {
                self.set_modules(name, modules);
                match error {
                    Some(error) if self.client(name).is_loading_user_test => {
                        self.add_user_test_fault(name, error)
                    }
                    Some(error) => self.tell_of(name, ClientNews::Notice(error)),
                    None => {}
                }
                self.client(name).is_free = true;
                self.end_run(name);
            }
            Event::Dismissed => self.see_off(name, Presence::Gone),
            Event::Lost(reason) => {
                self.tell_of(name, ClientNews::Notice(format!("lost: {reason}")));
                self.see_off(name, Presence::Lost);
            }
            Event::Refused(reason) => {
                let notice = format!("A connection from {name} was refused: {reason}.");
                self.tell(ServerNews::Notice(notice));
            }
        }
    }

    fn welcome(
        &mut self,
        name: &str,
        processor: String,
        modules: Vec<Module>,
        faults: Vec<TestResult>,
    ) {
        // It is another client, which only has the name of one that has ended.
        if self.client(name).presence == Some(Presence::Gone) {
            let cases = self.tally.forget(name);
            self.tell_outdated(name, cases);
        }
        self.client(name).processor.clone_from(&processor);
        self.tell_of(name, ClientNews::Joined { processor });
        self.set_modules(name, modules);
        for fault in &faults {
            self.tell_of(name, fault_news(fault));
        }
        self.tally.join(name, faults);
        self.tell_tally(name);
        // What was asked of it while it was away is not done behind the person's back.
        let client = self.client(name);
        client.queue.clear();
        client.needs_user_tests = true;
        client.is_joining = true;
        client.is_free = true;
    }

    fn see_off(&mut self, name: &str, presence: Presence) {
        self.client(name).is_free = false;
        self.end_run(name);
        self.set_presence(name, presence);
    }

    fn end_run(&mut self, name: &str) {
        self.running.remove(name);
        if self.running.is_empty() && self.has_unsaved_results {
            self.has_unsaved_results = false;
            self.save(false);
        }
    }

    fn save(&self, is_going: bool) {
        let folder = self.backend.root().join(RESULTS_FOLDER);
        if let Err(error) = self.tally.save(&folder, is_going) {
            self.tell(ServerNews::Notice(error.to_string()));
        }
    }

    fn set_modules(&mut self, name: &str, modules: Vec<Module>) {
        if self.client(name).modules != modules {
            self.client(name).modules.clone_from(&modules);
            self.tell_of(name, ClientNews::Modules(modules));
        }
    }

    fn set_presence(&mut self, name: &str, presence: Presence) {
        if self.client(name).presence.replace(presence) != Some(presence) {
            self.tell_of(name, ClientNews::Presence(presence));
        }
    }

    fn client(&mut self, name: &str) -> &mut ClientQueue {
        self.clients.entry(name.to_owned()).or_default()
    }

    fn tell_tally(&mut self, name: &str) {
        let counts = self.tally.counts(name);
        self.tell_of(name, ClientNews::Tally(counts));
    }

    fn tell_of(&self, name: &str, news: ClientNews) {
        self.tell(ServerNews::Client(name.to_owned(), news));
    }

    /// A window that has gone ends the loop.
    fn tell(&self, news: ServerNews) {
        let _ = self.window.push(news);
    }
}

fn case_news(case: &TestResult, state: State) -> ClientNews {
    ClientNews::Case {
        module: case.framework.clone(),
        title: case.name.clone(),
        state,
    }
}

fn fault_news(fault: &TestResult) -> ClientNews {
    let cause = fault.failure.as_ref().map_or("", |failure| &failure.cause);
    ClientNews::Notice(format!("{} {}: {cause}", fault.framework, fault.name))
}
