//! The modules that a client keeps loaded from one order to the next.

use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

use dacapo_remote::tux::{Case, Choice, Module, Order};
use dacapo_report::redact;
use tempfile::TempDir;

use super::delivery::ReceivedFiles;
use crate::host::HostContext;
use crate::plan::{self, Part};
use crate::results::Results;
use crate::runner::{self, Runner, empty_range};

pub(super) struct Modules<'a> {
    runner: Runner<'a>,
    /// One for each of the runner's hosts, in their order.
    loaded: Vec<Loaded>,
    delivery: Option<ReceivedFiles>,
}

#[derive(Clone)]
struct Loaded {
    part: Part,
    /// Those of a user test.
    files: Option<Rc<TempDir>>,
}

impl<'a> Modules<'a> {
    /// A module that cannot be loaded is an error in the results, as in a run of its own.
    pub(super) fn of_command_line(
        parts: &[Part],
        context: &'a HostContext<'a>,
        results: &'a Results,
    ) -> Self {
        let mut modules = Self {
            runner: Runner::new(context, results),
            loaded: Vec::new(),
            delivery: None,
        };
        for part in parts {
            let mut part = part.clone();
            // Under `-e`, a library can be in this process only once.
            let is_same_library = |it: &Loaded| it.part.setup.path == part.setup.path;
            part.setup.has_own_process = modules.loaded.iter().any(is_same_library);
            part.setup.alias = Some(modules.free_name(&part.setup.name()));
            modules.runner.select(&part);
            if modules.runner.host_count() > modules.loaded.len() {
                modules.loaded.push(Loaded { part, files: None });
            }
        }
        modules
    }

    pub(super) fn describe(&self) -> Vec<Module> {
        let masked = |text: &str| redact::text(text).to_string();
        let mut modules = Vec::new();
        for (host, Loaded { part, files }) in self.loaded.iter().enumerate() {
            let cases = self.runner.cases_of(host, None, |_| true);
            let describe = |case: &runner::Case| Case {
                id: case.id,
                name: masked(&case.name),
                is_selected: part.wants(case.id),
            };
            modules.push(Module {
                name: part.setup.name(),
                parameters: masked(&part.setup.parameters),
                seed: part.seed,
                is_user_test: files.is_some(),
                cases: cases.iter().map(describe).collect(),
            });
        }
        modules
    }

    pub(super) fn receive(&mut self, file: &str, data: &str) {
        let delivery = self.delivery.get_or_insert_with(ReceivedFiles::new);
        delivery.append(file, data);
    }

    /// The files of a connection that has broken may be incomplete.
    pub(super) fn forget_delivery(&mut self) {
        self.delivery = None;
    }

    /// The error is for the server to show.
    pub(super) fn obey(&mut self, order: Order) -> Result<(), String> {
        match order {
            Order::Load { line } => self.load_line(&line),
            Order::LoadUserTest {
                name,
                module,
                command_line,
            } => {
                let loaded = self.load_user_test(&name, &module, &command_line);
                loaded.map_err(|error| format!("{name}: {error}"))
            }
            Order::Unload { module } => self.unload(&module).map(drop),
            Order::SetParameters { module, parameters } => self.reload(&module, parameters),
            Order::Run(choices) => self.run(&choices),
            Order::Beat | Order::Chunk { .. } | Order::Stop | Order::Quit => Ok(()),
        }
    }

    pub(super) fn unload_all(&mut self) {
        self.runner.unload_all();
        self.loaded.clear();
    }

    fn load_line(&mut self, line: &str) -> Result<(), String> {
        let parts = plan::from_line(line, Path::new(".")).map_err(|error| error.to_string())?;
        if parts.is_empty() {
            return Err(format!("{line:?} names no module"));
        }
        for mut part in parts {
            // The same line again loads the module afresh, as after a rebuild.
            let is_same = |it: &&Loaded| it.files.is_none() && it.part.is_like(&part);
            let earlier = self.loaded.iter().find(is_same);
            let name = match earlier.map(|it| it.part.setup.name()) {
                Some(name) => self.unload(&name).map(|_| name)?,
                None => self.free_name(&part.setup.name()),
            };
            part.setup.alias = Some(name);
            self.load(Loaded { part, files: None })?;
        }
        Ok(())
    }

    fn load_user_test(&mut self, name: &str, module: &str, line: &str) -> Result<(), String> {
        let files = self
            .delivery
            .take()
            .unwrap_or_else(ReceivedFiles::new)
            .finish()?;
        let part = plan::for_user_test(module, line, files.path());
        let mut part = part.map_err(|error| format!("in its command line: {error}"))?;
        part.setup.alias = Some(name.to_owned());
        part.setup.folder = Some(files.path().to_owned());
        if self.position(name).is_ok() {
            self.unload(name)?;
        }
        let files = Some(Rc::new(files));
        self.load(Loaded { part, files })
    }

    /// A module that refuses the new parameters is loaded with its old ones.
    fn reload(&mut self, name: &str, parameters: String) -> Result<(), String> {
        let old = self.unload(name)?;
        let mut new = old.clone();
        new.part.setup.parameters = parameters;
        self.load(new).inspect_err(|_| {
            let _ = self.load(old);
        })
    }

    fn load(&mut self, mut loaded: Loaded) -> Result<(), String> {
        // A library that is in this process under `-e` cannot be taken out again.
        loaded.part.setup.has_own_process = true;
        let host = self.runner.load(&loaded.part.setup)?;
        let cases = self.runner.cases_of(host, None, |_| true);
        let mut ranges = loaded.part.ranges.iter();
        if let Some((_, cause)) = ranges.find_map(|it| empty_range(&loaded.part, it, &cases)) {
            self.runner.unload(host);
            return Err(cause);
        }
        self.loaded.push(loaded);
        Ok(())
    }

    fn unload(&mut self, name: &str) -> Result<Loaded, String> {
        let position = self.position(name)?;
        self.runner.unload(position);
        Ok(self.loaded.remove(position))
    }

    fn run(&mut self, choices: &[Choice]) -> Result<(), String> {
        let mut cases = Vec::new();
        for choice in choices {
            let host = self.position(&choice.module)?;
            let wanted: BTreeSet<&u32> = choice.cases.iter().collect();
            let is_wanted = |id| wanted.contains(&id);
            cases.extend(self.runner.cases_of(host, choice.seed, is_wanted));
        }
        self.runner.run_script(&cases);
        Ok(())
    }

    fn position(&self, name: &str) -> Result<usize, String> {
        let mut all = self.loaded.iter();
        let position = all.position(|it| it.part.setup.name() == name);
        position.ok_or_else(|| format!("{name} is not loaded"))
    }

    /// A server knows a module by its name alone.
    fn free_name(&self, wanted: &str) -> String {
        // A result's names are masked on their way, and must still match this one.
        let wanted = redact::text(wanted);
        let mut name = wanted.to_string();
        let mut number = 1;
        while self.position(&name).is_ok() {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        name
    }
}
