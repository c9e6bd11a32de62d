//! The application, as a step sees it.

use std::any::{Any, type_name};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{env, mem};

use dacapo_engine::{Dispatcher, Record, direct, panics};
use dacapo_model::widgets::{Answer, DialogButton, dialog::DialogInput};
use dacapo_model::{Action, App, Input, NodeId, Point, Settings, Tree, Ui};
use dacapo_outside::Outside;
use dacapo_protocol::{Failure, Request, codes};
use dacapo_report::warn;
use dacapo_store::{InputGuard, Scenario, Secrets, redact};
use dacapo_target::{APPLICATION, Content, NodePath, ROOT, Target, Value};
use dacapo_toolkit_app::{Build, ToolkitApp, ToolkitReplay, settings_of};

use crate::leftovers;
use crate::reporter::{Outcome, judge};

/// A stream may never run dry, so a step has its turn after so many answers and items.
const ARRIVALS_PER_TURN: usize = 100;

/// The application under test.
///
/// A path is whole, or starts below the application, as in `Sketcher/Viewer`. An action fails its
/// step if a person could not make it: if the node is missing, hidden, disabled or behind a modal
/// window, or refuses the input.
pub struct Stage {
    pub(crate) app: ToolkitApp,
    build: Build,
    /// After a record has been played, its stored answers stand in for the real world.
    dispatcher: Dispatcher,
    /// What the records that this suite has played open from their `read` folders.
    inputs: InputGuard,
    /// Those of played records and of applications that have ended, until they are taken.
    warnings: Vec<String>,
    pub(crate) suite: Option<Box<dyn Any>>,
    pub(crate) skipped: Option<String>,
    /// The first result of the present step that is a failure.
    pub(crate) failed_result: Option<Failure>,
    /// The last result of the present test that is none.
    pub(crate) passed_result: Option<String>,
}

impl Stage {
    pub(crate) fn new(build: Build) -> Self {
        Self {
            app: build(Outside::default(), Settings::none()),
            build,
            dispatcher: Dispatcher::default(),
            inputs: InputGuard::default(),
            warnings: Vec::new(),
            suite: None,
            skipped: None,
            failed_result: None,
            passed_result: None,
        }
    }

    /// Replaces the application with a new one, which has the default settings.
    pub fn restart(&mut self) {
        let ended = self.end_application();
        self.rebuild();
        panics::raise(ended);
    }

    /// Replaces the application with a new one, and replays `$ADL_ODT_IN/<name>.rec` in it, with
    /// its settings.
    ///
    /// The application has ended by then, and its state can still be read. Effects are not
    /// compared.
    pub fn play(&mut self, name: &str) {
        self.replay(name, None);
    }

    /// As [`play`](Self::play), up to and including the interaction with this ID.
    pub fn play_until(&mut self, name: &str, id: &str) {
        self.replay(name, Some(id.to_owned()));
    }

    /// Clicks a button or a menu item, of any kind.
    pub fn push(&mut self, path: &str) {
        self.perform(path, Action::Click);
    }

    /// Replaces an editor's text. That of a password field is masked from here on.
    pub fn type_text(&mut self, path: &str, text: &str) {
        self.perform(path, Action::Type(text));
    }

    /// Chooses a combo's line or a list's row by its first text, a page by its name, or a
    /// label's link by its key.
    pub fn choose(&mut self, path: &str, text: &str) {
        self.perform(path, Action::Choose(text));
    }

    /// Sets a slider or a spinner.
    pub fn set_value(&mut self, path: &str, value: f64) {
        self.perform(path, Action::SetValue(value));
    }

    /// Presses a dialog's button.
    pub fn press(&mut self, path: &str, button: DialogButton) {
        self.input(path, DialogInput::Press(button).into());
    }

    /// Answers a message box.
    pub fn answer(&mut self, path: &str, answer: Answer) {
        self.input(path, answer.into());
    }

    /// Answers a file chooser.
    pub fn choose_file(&mut self, path: &str, file: impl Into<PathBuf>) {
        let file = file.into();
        self.perform(path, Action::ChooseFile(&file.to_string_lossy()));
    }

    /// Clicks a point of a viewer's drawing.
    pub fn click(&mut self, path: &str, at: Point) {
        self.perform(path, Action::PressAt(at));
        self.perform(path, Action::ReleaseAt(at));
    }

    /// Gives a node any input, with the event and the data that a record would hold.
    pub fn input(&mut self, path: &str, input: Input) {
        self.act(path, |_, _| input);
    }

    /// Moves the logical clock on, and fires the timers that are due. Nothing else moves it.
    pub fn advance(&mut self, time: Duration) {
        let milliseconds = time.as_millis().try_into().unwrap_or(u64::MAX);
        let then = self.app.now().saturating_add(milliseconds);
        panics::raise(direct::advance(&mut self.app, then));
    }

    /// Whether there is a node at this path.
    pub fn exists(&self, path: &str) -> bool {
        self.node(path).is_ok()
    }

    /// A property, as a checkpoint sees it.
    pub fn property(&self, path: &str, name: &str) -> String {
        let node = panics::raise(self.node(path));
        panics::raise(direct::property(&self.app, node, name))
    }

    /// The application's own state, whose type is `S`.
    #[track_caller]
    pub fn state<S: 'static>(&self) -> &S {
        let Some(app) = (self.app.model() as &dyn Any).downcast_ref::<App<S>>() else {
            wrong_type::<S>("the application's state")
        };
        app.state()
    }

    /// Changes the application as a handler would.
    #[track_caller]
    pub fn update<S: 'static, T>(&mut self, change: impl FnOnce(&mut S, &mut Ui<S>) -> T) -> T {
        let Some(app) = (self.app.model_mut() as &mut dyn Any).downcast_mut::<App<S>>() else {
            wrong_type::<S>("the application's state")
        };
        let result = app.update(change);
        panics::raise(direct::settle(&mut self.app));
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

    /// Gives the test a result. A failure ends the stage once this step has returned, and no later
    /// result takes it back.
    pub fn set_result(&mut self, outcome: impl Outcome) {
        match judge(&outcome) {
            Ok(remark) => self.passed_result = Some(remark),
            Err(failure) => {
                self.failed_result.get_or_insert(failure);
            }
        }
    }

    /// Delivers the completion of each job that has finished computing, and the answers and items
    /// that have come, as an idle application does.
    pub(crate) fn finish_jobs(&mut self) {
        for _ in 0..ARRIVALS_PER_TURN {
            if self.app.has_ended() || !panics::raise(self.dispatcher.serve(&mut self.app)) {
                break;
            }
            panics::raise(direct::settle(&mut self.app));
        }
        while !self.app.has_ended() {
            let mut jobs = self.app.jobs().into_iter();
            let Some(job) = jobs.find(|job| !self.app.is_computing(*job)) else {
                return;
            };
            panics::raise(direct::deliver(&mut self.app, job, &Input::job_done()));
        }
    }

    /// As [`restart`](Self::restart), for an application whose end has been checked.
    pub(crate) fn rebuild(&mut self) {
        self.app = (self.build)(Outside::default(), Settings::none());
        self.dispatcher = Dispatcher::default();
    }

    /// An error for what has gone wrong since the last step, in an application that goes on.
    pub(crate) fn verify_sound(&mut self) -> Result<(), Failure> {
        let sent = self.send_requests();
        leftovers::verify_sound(&mut self.app)?;
        sent
    }

    /// The same, for one that no step will use again.
    pub(crate) fn end_application(&mut self) -> Result<(), Failure> {
        let sent = self.send_requests();
        leftovers::end(&mut self.app, &mut self.warnings)?;
        sent
    }

    /// After a played record, a call is held back until here, and may have no stored answer.
    fn send_requests(&mut self) -> Result<(), Failure> {
        if self.app.has_ended() {
            return Ok(());
        }
        self.dispatcher.send_requests(self.app.model().outside())
    }

    /// Prints the warnings that have gathered, and gives them.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings = mem::take(&mut self.warnings);
        // A job that outlasts a played record is met again as its application is given up.
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert(warning.clone()));
        for warning in &warnings {
            warn("dacapo", warning);
        }
        warnings
    }

    /// Restores the test data that has changed since a record opened it. Prints the warnings, and
    /// gives them.
    pub(crate) fn put_back_inputs(&mut self) -> Vec<String> {
        let inputs = mem::take(&mut self.inputs);
        let mut warnings = Vec::from_iter(inputs.disturbance());
        warnings.extend(inputs.put_back());
        for warning in &warnings {
            warn("dacapo", warning);
        }
        warnings
    }

    fn node(&self, typed: &str) -> Result<NodeId, Failure> {
        let mut path = NodePath::from(typed);
        if !path.is_within(&NodePath::root()) {
            path = NodePath::from_names([ROOT, APPLICATION]).join(&path);
        }
        direct::find(&self.app, &path)
    }

    /// The widget says which of its inputs an action stands for.
    fn perform(&mut self, path: &str, action: Action<'_>) {
        self.act(path, |tree, node| tree.input_for(node, action));
    }

    fn act(&mut self, path: &str, input: impl FnOnce(&Tree, NodeId) -> Input) {
        let acted = self.node(path).and_then(|node| {
            let input = input(self.app.model().tree(), node);
            self.learn_password(node, &input);
            direct::verify_usable(&self.app, node)?;
            direct::deliver(&mut self.app, node, &input)
        });
        panics::raise(acted.map_err(|failure| failure.noting(format!("the action was on {path}"))));
    }

    /// What goes into a password field is a secret, under the name that a capture would give it.
    fn learn_password(&self, node: NodeId, input: &Input) {
        if self.app.content(node) == Content::Secret
            && let Some(Value::Text(password)) = input.data().first()
            && !password.is_empty()
        {
            let variable = Secrets::variable(self.app.describe(node).name);
            redact::learn(&variable, password);
        }
    }

    fn replay(&mut self, name: &str, stop: Option<String>) {
        let request = Request {
            stop,
            ..Request::default()
        };
        let (mut scenario, mut record) = panics::raise(open_record(name, &request));
        let ended = self.end_application();
        self.inputs.add_played(record.path(), &scenario);
        let outside = record.outside(&mut scenario, &request);
        let app = (self.build)(outside, settings_of(&scenario));
        let mut replay = ToolkitReplay::new(app, scenario, record, request, Arc::default());
        let panic = panics::catch(|| replay.run()).err();
        let outcome = replay.conclude(panic);

        // Even after a failure, so that the TearDown steps see the application that failed.
        let played = replay.hand_over();
        self.app = played.target;
        self.dispatcher = Dispatcher::for_use(played.unfinished, played.scenario);
        self.warnings.extend(outcome.warnings);
        panics::raise(ended);
        if let Some(failure) = outcome.failure {
            panics::raise(Err(failure.noting(format!("the record is {name}"))))
        }
    }
}

/// A run that loses its display does not come to its end.
impl Drop for Stage {
    fn drop(&mut self) {
        self.put_back_inputs();
    }
}

fn open_record(name: &str, request: &Request) -> Result<(Scenario, Record), Failure> {
    let input_data = match env::var_os("ADL_ODT_IN") {
        Some(folder) if !folder.is_empty() => PathBuf::from(folder),
        _ => PathBuf::from("InputData"),
    };
    let folder = input_data.join(format!("{name}.rec"));
    let scenario = Scenario::open(&folder, dacapo_store::environment())
        .map_err(|error| Failure::new(codes::RECORD, error, ""))?;
    match Record::open(&scenario, request) {
        Ok(record) => Ok((scenario, record)),
        // On a device, the likelier cause is that the folder was not sent along.
        Err(mut failure) if failure.code == codes::NO_RECORD => {
            failure.advice =
                "Capture it, or name its InputData folder with --input-data or ADL_ODT_IN.".into();
            Err(failure)
        }
        Err(failure) => Err(failure),
    }
}

#[track_caller]
fn wrong_type<T>(what: &str) -> ! {
    panic!("{what} is not a {}", type_name::<T>())
}
