//! The application, as a step sees it.

use std::any::{Any, type_name};
use std::path::PathBuf;
use std::time::Duration;

use dacapo_engine::{Record, Replay, direct, panics};
use dacapo_model::inputs::{self, PointerEvent, ViewerPosition};
use dacapo_model::widgets::{
    Answer, Combo, DialogButton, List, MenuItem, PointerButton, SelectMode, Slider, Tabs, Viewer,
};
use dacapo_model::{App, Application, Input, Modifiers, Node, NodeId, Point, Settings, Ui};
use dacapo_protocol::{Failure, Request, codes};
use dacapo_store::Scenario;

/// Makes the application anew.
pub type Build = Box<dyn Fn(Settings) -> Box<dyn Application>>;

/// The application under test.
///
/// A path is whole, or starts below the application, as in `Sketcher/Viewer`. An action fails its step if a person could
/// not make it: if the node is missing, hidden, disabled or behind a modal window, or refuses the input.
pub struct Stage {
    pub(crate) app: Box<dyn Application>,
    build: Build,
    /// That of the record that was played last, which holds its temporary folder.
    scenario: Option<Scenario>,
    pub(crate) suite: Option<Box<dyn Any>>,
    pub(crate) skipped: Option<String>,
}

impl Stage {
    pub(crate) fn new(build: Build) -> Self {
        Self {
            app: build(Settings::none()),
            build,
            scenario: None,
            suite: None,
            skipped: None,
        }
    }

    /// Replaces the application with a new one, which has the default settings.
    pub fn restart(&mut self) {
        (self.app, self.scenario) = ((self.build)(Settings::none()), None);
    }

    /// Replaces the application with a new one, and replays `$ADL_ODT_IN/<name>.rec` in it, with its settings.
    ///
    /// The application has ended by then, and its state can still be read. Effects are not compared.
    pub fn play(&mut self, name: &str) {
        self.replay(name, None);
    }

    /// As [`play`](Self::play), up to and including the interaction with this ID.
    pub fn play_until(&mut self, name: &str, id: &str) {
        self.replay(name, Some(id.to_owned()));
    }

    /// Clicks a button or a menu item, of any kind.
    pub fn push(&mut self, path: &str) {
        self.act(path, |node| {
            inputs::toggle(node).unwrap_or_else(if node.is::<MenuItem>() {
                inputs::activate_item
            } else {
                inputs::push
            })
        });
    }

    /// Replaces an editor's text.
    pub fn type_text(&mut self, path: &str, text: &str) {
        self.input(path, inputs::edit(text));
    }

    /// Chooses a combo's line or a list's row by its first text, or a page by its name.
    pub fn choose(&mut self, path: &str, text: &str) {
        self.act(path, |node| {
            let (combo, list) = (Combo::new([text]), List::new([text]));
            match () {
                () if node.is::<Tabs>() => inputs::select_tab(text),
                () if node.is::<List>() => inputs::select_row(&list, 0, SelectMode::Replace),
                () => inputs::choose(&combo, 0),
            }
        });
    }

    /// Sets a slider or a spinner.
    pub fn set_value(&mut self, path: &str, value: f64) {
        self.act(path, |node| {
            if node.is::<Slider>() {
                inputs::slide(value)
            } else {
                inputs::spin(value)
            }
        });
    }

    /// Presses a dialog's button.
    pub fn press(&mut self, path: &str, button: DialogButton) {
        self.input(path, inputs::press(button));
    }

    /// Answers a message box.
    pub fn answer(&mut self, path: &str, answer: Answer) {
        self.input(path, inputs::answer(answer));
    }

    /// Answers a file chooser.
    pub fn choose_file(&mut self, path: &str, file: impl Into<PathBuf>) {
        self.input(path, inputs::select_file(&file.into().to_string_lossy()));
    }

    /// Clicks a point of a viewer's drawing.
    pub fn click(&mut self, path: &str, at: Point) {
        let (width, height) = (800.0, 600.0);
        for event in [
            PointerEvent::Press(PointerButton::Left),
            PointerEvent::Release(PointerButton::Left),
        ] {
            self.act(path, |node| {
                let (x, y) = node
                    .downcast()
                    .map(|viewer: &Viewer| viewer.camera(width, height).position(at))
                    .unwrap_or_default();
                inputs::pointer(
                    event,
                    ViewerPosition {
                        x,
                        y,
                        width,
                        height,
                    },
                    Modifiers::default(),
                )
            });
        }
    }

    /// Gives a node any input, with the event and the data that a record would hold.
    pub fn input(&mut self, path: &str, input: Input) {
        self.act(path, |_| input);
    }

    /// Moves the logical clock on, and fires the timers that are due. Nothing else moves it.
    pub fn advance(&mut self, time: Duration) {
        self.app.advance(
            self.app
                .now()
                .saturating_add(time.as_millis().try_into().unwrap_or(u64::MAX)),
        );
        panics::raise(direct::verify_no_fault(&mut *self.app));
    }

    /// Whether there is a node at this path.
    pub fn exists(&self, path: &str) -> bool {
        self.node(path).is_ok()
    }

    /// A property, as a checkpoint sees it.
    pub fn property(&self, path: &str, name: &str) -> String {
        panics::raise(
            self.node(path)
                .and_then(|node| direct::property(&*self.app, node, name)),
        )
    }

    /// The application's own state, whose type is `S`.
    #[track_caller]
    pub fn state<S: 'static>(&self) -> &S {
        let Some(app) = (&*self.app as &dyn Any).downcast_ref::<App<S>>() else {
            wrong_type::<S>("the application's state")
        };
        app.state()
    }

    /// Changes the application as a handler would.
    #[track_caller]
    pub fn update<S: 'static, T>(&mut self, change: impl FnOnce(&mut S, &mut Ui<S>) -> T) -> T {
        let Some(app) = (&mut *self.app as &mut dyn Any).downcast_mut::<App<S>>() else {
            wrong_type::<S>("the application's state")
        };
        let result = app.update(change);
        panics::raise(direct::verify_no_fault(&mut *self.app));
        result
    }

    /// The value of the test's suite, if that has steps of its own.
    #[track_caller]
    pub fn suite<T: 'static>(&mut self) -> &mut T {
        let Some(suite) = self.suite.as_mut().and_then(|suite| suite.downcast_mut()) else {
            wrong_type::<T>("this test's suite")
        };
        suite
    }

    /// Skips the rest of the test, once this step has returned. It unwinds as a failure does.
    pub fn skip(&mut self, reason: &str) {
        self.skipped = Some(reason.to_owned());
    }

    /// Delivers the completion of each job that has finished computing, as an idle application does.
    pub(crate) fn finish_jobs(&mut self) {
        let finished = |app: &dyn Application| {
            app.tree()
                .jobs()
                .iter()
                .copied()
                .find(|job| !app.tree().is_computing(*job))
        };
        while let Some(job) = finished(&*self.app).filter(|_| !self.app.tree().has_ended()) {
            panics::raise(direct::deliver(&mut *self.app, job, &inputs::job_done()));
        }
    }

    fn node(&self, path: &str) -> Result<NodeId, Failure> {
        let tree = self.app.tree();
        let is_whole = path.split('/').next() == Some(tree[tree.selector()].name());
        direct::resolve(
            tree,
            &if is_whole {
                path.to_owned()
            } else {
                tree.path(tree.application()) + path
            },
        )
    }

    fn act(&mut self, path: &str, input: impl FnOnce(&Node) -> Input) {
        let acted = self.node(path).and_then(|node| {
            direct::verify_usable(self.app.tree(), node)?;
            let input = input(&self.app.tree()[node]);
            direct::deliver(&mut *self.app, node, &input)
        });
        panics::raise(acted.map_err(|failure| failure.noting(format!("the action was on {path}"))));
    }

    fn replay(&mut self, name: &str, stop: Option<String>) {
        let input = std::env::var_os("ADL_ODT_IN")
            .filter(|folder| !folder.is_empty())
            .unwrap_or("InputData".into());
        let scenario = Scenario::open(
            &PathBuf::from(input).join(format!("{name}.rec")),
            dacapo_store::environment(),
        );
        let scenario =
            panics::raise(scenario.map_err(|error| Failure::new(codes::RECORD, error, "")));
        let request = Request {
            stop,
            ..Request::default()
        };
        let record = panics::raise(Record::open(&scenario, &request).map_err(|mut failure| {
            if failure.code == codes::NO_RECORD {
                failure.advice =
                    "Capture it, or name its InputData folder with --input-data or ADL_ODT_IN."
                        .into();
            }
            failure
        }));
        let mut replay = Replay::new(
            (self.build)(direct::settings(&scenario)),
            scenario,
            record,
            request,
            Default::default(),
        );
        let panic = panics::catch(|| replay.run()).err();
        let (failure, played) = (replay.conclude(panic).failure, replay.hand_over());
        (self.app, self.scenario) = (played.app, Some(played.scenario));
        panics::raise(failure.map_or(Ok(()), |failure| {
            Err(failure.noting(format!("the record is {name}")))
        }));
    }
}

#[track_caller]
fn wrong_type<T>(what: &str) -> ! {
    panic!("{what} is not a {}", type_name::<T>())
}
