//! One module over a whole run: where it is loaded, what it has been told, and loading it again after a crash.

use std::io;

use dacapo_tux::{Outcome, Reply, abi};

use crate::kato::Kato;
use crate::module::{self, Answer, Module, Order, Row};
use crate::plan::Setup;
use crate::stop::Stop;
use crate::worker::Worker;

/// What all hosts share.
pub(crate) struct Site<'a> {
    pub(crate) kato: &'a Kato,
    pub(crate) stop: &'a Stop,
    pub(crate) in_process: bool,
    pub(crate) breaks: bool,
}

enum Place {
    Here(Module),
    Apart(Worker),
}

pub(crate) struct Host<'a> {
    pub(crate) setup: Setup,
    site: &'a Site<'a>,
    /// `None` after a crash.
    place: Option<Place>,
    /// The script and the group that are open: each one's first message, and what the module made of it.
    open: Vec<(u32, Result<Reply, String>)>,
}

impl<'a> Host<'a> {
    pub(crate) fn load(setup: Setup, site: &'a Site<'a>) -> Result<(Self, Vec<Row>), String> {
        let mut host = Self {
            setup,
            site,
            place: None,
            open: Vec::new(),
        };
        host.start().map(|rows| (host, rows))
    }

    /// Sends `START_SCRIPT` or `BEGIN_GROUP`. If that does not succeed, the cases will say so.
    pub(crate) fn begin(&mut self, message: u32) {
        let reply = if self.place.is_some() && self.hindrance().is_none() {
            self.tell(message)
        } else {
            Ok(Reply::NotHandled)
        };
        self.open.push((message, reply));
    }

    /// Sends `END_GROUP`, `STOP_SCRIPT` or `UNLOAD_DLL`, unless the module has crashed or never got the beginning.
    pub(crate) fn end(&mut self, message: u32) -> Result<(), String> {
        self.open.pop();
        if self.place.is_some() && self.hindrance().is_none() {
            self.tell(message).map(drop)
        } else {
            Ok(())
        }
    }

    /// An error aborts the case.
    pub(crate) fn run(&mut self, id: u32, seed: u32) -> Result<Outcome, String> {
        if self.place.is_none() && self.hindrance().is_none() {
            self.start().map_err(|error| {
                format!("after a crash, the module cannot be loaded again: {error}")
            })?;
            std::mem::take(&mut self.open)
                .into_iter()
                .for_each(|(message, _)| self.begin(message));
        }
        self.hindrance().unwrap_or_else(|| {
            Ok(Outcome::from_code(self.code(Order::Run { id, seed })?).unwrap_or(Outcome::Abort))
        })
    }

    fn hindrance(&self) -> Option<Result<Outcome, String>> {
        let hindrance = |reply: &Result<Reply, String>| {
            reply
                .clone()
                .map(|reply| (reply == Reply::Skip).then_some(Outcome::Skip))
                .transpose()
        };
        self.open.iter().find_map(|(_, reply)| hindrance(reply))
    }

    fn start(&mut self) -> Result<Vec<Row>, String> {
        let started = self.open_and_register();
        self.place.take_if(|_| started.is_err());
        started
    }

    fn open_and_register(&mut self) -> Result<Vec<Row>, String> {
        let (process, place) = if self.site.in_process && self.setup.device_index.is_none() {
            (std::process::id(), Place::Here(Module::default()))
        } else {
            let worker = Worker::start()
                .map_err(|error| format!("a process for it cannot be started: {error}"))?;
            (worker.id(), Place::Apart(worker))
        };
        self.place = Some(place);
        self.ask(Order::Open(self.setup.clone()))?;
        if self.site.breaks {
            eprintln!(
                "tux: {} is loaded in process {process}. Attach a debugger, then press Enter.",
                self.setup.path.display()
            );
            let _ = io::stdin().read_line(&mut String::new());
        }
        Ok(if let Answer::Table(rows) = self.ask(Order::Register)? {
            rows
        } else {
            Vec::new()
        })
    }

    fn tell(&mut self, message: u32) -> Result<Reply, String> {
        match self
            .code(Order::Tell(message))
            .map_err(|error| format!("{error}, in {}", module::message_name(message)))?
        {
            code if code == Reply::Fail as u32 => Err(module::failed(message)),
            code if code == Reply::Skip as u32
                && matches!(message, abi::START_SCRIPT | abi::BEGIN_GROUP) =>
            {
                Ok(Reply::Skip)
            }
            _ => Ok(Reply::Handled),
        }
    }

    fn code(&mut self, order: Order) -> Result<u32, String> {
        Ok(if let Answer::Code(code) = self.ask(order)? {
            code
        } else {
            0
        })
    }

    fn ask(&mut self, order: Order) -> Result<Answer, String> {
        let answer = match self.place.as_mut().ok_or("the module is not loaded")? {
            Place::Here(module) => Ok(module.obey(order)),
            Place::Apart(worker) => worker.ask(&order, self.site.kato, self.site.stop),
        };
        match answer.inspect_err(|_| self.place = None)? {
            Answer::Refused(cause) => Err(cause),
            answer => Ok(answer),
        }
    }
}
