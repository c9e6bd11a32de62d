//! One client, as the server knows it: what it has been told, and what it still owes.

use std::collections::HashSet;
use std::time::Instant;

use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_report::{TestResult, Verdict};

use super::event::{Command, Event};
use super::link::{Delivery, Link};
use crate::tux::messages::{Choice, Module, News, Order, Terms};
use crate::wire::WHOLE_RUN;

/// Why a client cannot take a command.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum OrderError {
    #[error("the client is not connected")]
    Offline,
    #[error("the client is busy")]
    Busy,
    #[error("the client has no case {1} in a module {0}")]
    NoCase(String, u32),
    #[error("no case is selected")]
    NothingSelected,
}

pub(super) struct KnownClient {
    /// No other client has it.
    pub(super) name: String,
    pub(super) wanted_name: String,
    pub(super) session: u64,
    /// `None` while it is away.
    pub(super) link: Option<Link>,
    /// Whether it has ended as it was told to, and so will not come back.
    pub(super) has_quit: bool,
    pub(super) modules: Vec<Module>,
    /// `None` while it waits for an order.
    pub(super) work: Option<Work>,
}

/// An order that is not done.
pub(super) struct Work {
    /// The cases that have no result yet, by module and title.
    owed: HashSet<(String, String)>,
    running: Option<TestResult>,
    last_progress: Instant,
    is_stopping: bool,
}

impl KnownClient {
    /// Gives the event of a run that has started.
    pub(super) fn order(&mut self, command: Command) -> Result<Option<Event>, OrderError> {
        let link = self.link.as_ref().ok_or(OrderError::Offline)?;
        let mut cases = Vec::new();
        let order = match (command, &mut self.work) {
            (Command::Stop, None) => return Ok(None),
            (Command::Stop, Some(work)) => {
                work.is_stopping = true;
                work.last_progress = Instant::now();
                link.send(Delivery::Order(Order::Stop));
                return Ok(None);
            }
            (_, Some(_)) => return Err(OrderError::Busy),
            (Command::Load(line), _) => Order::Load { line },
            (Command::LoadUserTest(parcel), _) => {
                link.send(Delivery::Files(parcel.clone()));
                parcel.order
            }
            (Command::Unload(module), _) => Order::Unload { module },
            (Command::SetParameters { module, parameters }, _) => {
                Order::SetParameters { module, parameters }
            }
            (Command::Run(choices), _) => {
                cases = blank_results(&self.modules, &choices)?;
                Order::Run(choices)
            }
            (Command::Quit, _) => Order::Quit,
        };
        link.send(Delivery::Order(order));
        self.work = Some(Work {
            owed: cases.iter().map(TestResult::key).collect(),
            running: None,
            last_progress: Instant::now(),
            is_stopping: false,
        });
        Ok((!cases.is_empty()).then_some(Event::RunStarted(cases)))
    }

    pub(super) fn hear(&mut self, news: News) -> Vec<Event> {
        match (news, &mut self.work) {
            (News::Received, Some(work)) => {
                work.progress();
                Vec::new()
            }
            (News::Log(line), _) => vec![Event::Log(line)],
            (News::Started(case), Some(work)) if work.owed.contains(&case.key()) => {
                work.running = Some(case.clone());
                work.progress();
                vec![Event::Started(case)]
            }
            (News::Finished(result), Some(work)) => {
                // Only what was ordered can pass.
                let was_owed = work.owed.remove(&result.key());
                if !was_owed && result.verdict != Verdict::Failed {
                    return Vec::new();
                }
                work.running.take_if(|case| case.key() == result.key());
                work.progress();
                vec![Event::Finished(result)]
            }
            (News::Ready { modules, error }, Some(_)) => {
                self.work = None;
                self.modules.clone_from(&modules);
                vec![Event::Ready { modules, error }]
            }
            (News::Bye, Some(work)) if work.owed.is_empty() => {
                self.work = None;
                self.link = None;
                self.has_quit = true;
                vec![Event::Dismissed]
            }
            _ => Vec::new(),
        }
    }

    /// Why it is given up on, if it is. A client ends a slow case by itself, except under `-e`.
    pub(super) fn overdue(&self, terms: Terms) -> Option<&'static str> {
        let work = self.work.as_ref()?;
        let idle = work.last_progress.elapsed();
        if work.is_stopping && idle > terms.silence {
            Some("it did not stop when it was told to")
        } else if idle > terms.case_limit.saturating_add(terms.silence) {
            Some("it ran past the time limit (--case-timeout)")
        } else {
            None
        }
    }

    /// Closes its connection. The case that it was running, or else its order, is an error.
    pub(super) fn lose(&mut self, reason: &str) -> Vec<Event> {
        self.link = None;
        let mut events = Vec::new();
        if let Some(work) = self.work.take() {
            let whole_run = || TestResult::case("tux", WHOLE_RUN, None);
            let mut result = work.running.unwrap_or_else(whole_run);
            let cause = format!("the client was lost: {reason}");
            let failure = Failure::new(codes::PANIC, cause, "Read the client's own output.");
            result.fail_with_error(failure.of_kind(FailureKind::Death));
            result.is_stand_in = true;
            events.push(Event::Finished(result));
        }
        events.push(Event::Lost(reason.to_owned()));
        events
    }
}

impl Work {
    fn progress(&mut self) {
        // A client that goes on with its cases after a stop must still be given up on.
        if !self.is_stopping {
            self.last_progress = Instant::now();
        }
    }
}

fn blank_results(modules: &[Module], choices: &[Choice]) -> Result<Vec<TestResult>, OrderError> {
    let mut results = Vec::new();
    for choice in choices {
        let mut wanted: HashSet<u32> = choice.cases.iter().copied().collect();
        let module = modules.iter().find(|module| module.name == choice.module);
        for case in module.iter().flat_map(|module| &module.cases) {
            if wanted.remove(&case.id) {
                results.push(TestResult {
                    framework: choice.module.clone(),
                    name: case.title(),
                    ..TestResult::default()
                });
            }
        }
        if let Some(id) = wanted.into_iter().min() {
            return Err(OrderError::NoCase(choice.module.clone(), id));
        }
    }
    if results.is_empty() {
        return Err(OrderError::NothingSelected);
    }
    Ok(results)
}
