//! A scenario for an application that is only some buttons, and a label that logs what it is told.

use std::fmt::Debug;
use std::path::PathBuf;
use std::rc::Rc;
use std::{fs, thread};

use dacapo::widgets::{Activated, Label, PushButton, Window};
use dacapo::{Handle, Ui};
use dacapo_engine::{Record, panics};
use dacapo_model::{Action, App, Settings};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Failure, Outcome, Request};
use dacapo_recorder::{Capture, Head, Live};
use dacapo_store::{Scenario, Variables};
use dacapo_target::Target;
use dacapo_toolkit_app::{ToolkitApp, ToolkitReplay, settings_of};

pub(super) const PASSWORD: &str = "hunter-two";

/// The application's state.
pub(super) struct Log {
    pub(super) label: Handle<Label>,
    pub(super) lines: Vec<String>,
}

impl Log {
    pub(super) fn add(&mut self, ui: &mut Ui<Self>, value: impl Debug) {
        self.lines.push(format!("{value:?}"));
        ui[self.label].set_text(self.lines.join("\n"));
    }
}

/// What an application does when one of its buttons, `A`, `B` or `C`, is pushed.
#[derive(Clone)]
pub(super) struct Program(Rc<Handler>);

type Handler = dyn Fn(&str, &mut Log, &mut Ui<Log>);

pub(super) fn program(handler: impl Fn(&str, &mut Log, &mut Ui<Log>) + 'static) -> Program {
    Program(Rc::new(handler))
}

impl Program {
    pub(super) fn build(&self, outside: Outside, settings: Settings) -> ToolkitApp {
        let app = App::behind(outside, settings, |ui: &mut Ui<Log>| {
            let window = ui.add(ui.application(), "W", Window::new("W"));
            for name in ["A", "B", "C"] {
                let button = ui.add(window, name, PushButton::new(name));
                let handler = self.0.clone();
                ui.on(button, move |log, ui, _: &Activated| handler(name, log, ui));
            }
            let quit = ui.add(window, "Quit", PushButton::new("Quit"));
            ui.on(quit, |_, ui, _: &Activated| ui.quit());
            let mut log = Log {
                label: ui.add(window, "Log", Label::new("")),
                lines: Vec::new(),
            };
            (self.0)("start", &mut log, ui);
            log
        });
        ToolkitApp::new(Box::new(app))
    }
}

pub(super) fn lines_of(app: &ToolkitApp) -> Vec<String> {
    let label = app.find(&"CATCommandSelector/CATApplication/W/Log".into());
    let text = app.property(label.unwrap(), "text").unwrap();
    text.lines().map(str::to_owned).collect()
}

/// Each word is a button to push, or the number of lines to wait for in the log.
pub(super) fn work(live: &mut Live<ToolkitApp>, script: &str) {
    for word in script.split_whitespace() {
        if let Ok(count) = word.parse::<usize>() {
            while lines_of(live.target()).len() < count && !live.is_over() {
                thread::yield_now();
                live.tick();
            }
            continue;
        }
        let path = format!("CATCommandSelector/CATApplication/W/{word}");
        let button = live.target().find(&path.as_str().into()).unwrap();
        let tree = live.target().model().tree();
        let click = tree.input_for(button, Action::Click);
        live.input(button, click).unwrap();
    }
}

pub(super) struct Fixture(tempfile::TempDir);

impl Fixture {
    pub(super) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One that has been captured well, with the log at its end.
    pub(super) fn captured(program: &Program, script: &str) -> (Self, Vec<String>) {
        let fixture = Self::new();
        let (outcome, lines) = fixture.capture(program, script);
        assert_eq!(outcome.failure, None);
        (fixture, lines)
    }

    pub(super) fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub(super) fn scenario(&self) -> Scenario {
        let variables = Variables::from([("DACAPO_SECRET_IT".into(), PASSWORD.into())]);
        Scenario::open(&self.path("InputData/T.rec"), variables).unwrap()
    }

    pub(super) fn answers_file(&self) -> PathBuf {
        self.path("InputData/T.rec/capture.answers")
    }

    pub(super) fn answers(&self) -> String {
        fs::read_to_string(self.answers_file()).unwrap()
    }

    pub(super) fn edit_answers(&self, old: &str, new: &str) {
        let text = self.answers();
        assert!(text.contains(old), "{text}");
        fs::write(self.answers_file(), text.replacen(old, new, 1)).unwrap();
    }

    pub(super) fn capture(&self, program: &Program, script: &str) -> (Outcome, Vec<String>) {
        let scenario = self.scenario();
        let mut app = program.build(Outside::watched(Source::Real), settings_of(&scenario));
        let head = Head::watching(&mut app, &scenario);
        let mut live = Live::new(app, Some(Capture::start(scenario, head).unwrap()));
        let panic = panics::catch(|| work(&mut live, &format!("{script} Quit"))).err();
        let lines = lines_of(live.target());
        (live.conclude(panic), lines)
    }

    pub(super) fn start(
        &self,
        program: &Program,
        request: Request,
    ) -> Result<ToolkitReplay, Failure> {
        let mut scenario = self.scenario();
        let mut record = Record::open(&scenario, &request)?;
        let outside = record.outside(&mut scenario, &request);
        let app = program.build(outside, settings_of(&scenario));
        Ok(ToolkitReplay::new(
            app,
            scenario,
            record,
            request,
            Default::default(),
        ))
    }

    /// The log at the end.
    pub(super) fn replay_as(
        &self,
        program: &Program,
        request: Request,
    ) -> Result<Vec<String>, Failure> {
        let mut replay = self.start(program, request)?;
        let panic = panics::catch(|| replay.run()).err();
        match replay.conclude(panic).failure {
            Some(failure) => Err(failure),
            None => Ok(lines_of(replay.target())),
        }
    }

    /// With effects.
    pub(super) fn replay(&self, program: &Program) -> Result<Vec<String>, Failure> {
        self.replay_as(program, with_effects())
    }

    /// A failure as it is printed, without the path of this fixture.
    pub(super) fn shown(&self, failure: &Failure) -> String {
        let text = format!("{}: {failure}", failure.code);
        text.replace(self.0.path().to_str().unwrap(), "")
    }
}

pub(super) fn with_effects() -> Request {
    Request {
        effects: true,
        ..Request::default()
    }
}

pub(super) fn live() -> Request {
    Request {
        live: true,
        ..with_effects()
    }
}

/// Real work that must not run. Its panic would reach the application.
pub(super) fn forbidden<Q, A>(_: Q) -> A {
    panic!("the real work has run")
}
