//! In place of `warm`, on a system where every test starts the usual way.

use std::convert::Infallible;
use std::io::{self, PipeWriter};
use std::process::Command;

use dacapo_process::system::Group;

use crate::run::executor::{Execution, Job, Params};

pub(super) struct WarmStarts;

pub(super) struct Candidate {
    pub(super) params: Params,
    never: Infallible,
}

impl WarmStarts {
    pub(super) fn new(_mark: &str) -> Self {
        Self
    }

    pub(super) fn candidate(&self, _: &Job<'_>, _: &str, _: &Command) -> Option<Candidate> {
        None
    }
}

impl Candidate {
    pub(super) fn is_warm(&self) -> bool {
        match self.never {}
    }

    pub(super) fn start(&mut self, _: &Job<'_>, _: Command, _: PipeWriter) -> io::Result<Group> {
        match self.never {}
    }

    pub(super) fn finish(self, _: &Execution) {
        match self.never {}
    }
}
