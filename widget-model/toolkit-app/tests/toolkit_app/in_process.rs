//! Captures and replays of applications that a test builds itself.

use std::fs;

use dacapo_engine::{Record, panics};
use dacapo_format::Interaction;
use dacapo_model::{App, Application, Input, Node, Settings, Ui};
use dacapo_protocol::{Outcome, Request, Route};
use dacapo_recorder::{Addition, Capture, Head, Live};
use dacapo_store::{Scenario, Variables};
use dacapo_toolkit_app::{LiveDriver, ToolkitApp, ToolkitReplay};
use dacapo_view::{InputResult, Recipient};

pub(crate) struct Bench<'a> {
    folder: tempfile::TempDir,
    build: Box<dyn Fn() -> Box<dyn Application> + 'a>,
}

impl<'a> Bench<'a> {
    pub(crate) fn new<S: 'static>(build: impl Fn(&mut Ui<S>) -> S + 'a) -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            build: Box::new(move || Box::new(App::new(Settings::none(), &build))),
        }
    }

    pub(crate) fn scenario(&self) -> Scenario {
        let variables = Variables::from([("DACAPO_SECRET_IT".into(), "secret".into())]);
        Scenario::open(&self.folder.path().join("InputData/T.rec"), variables).unwrap()
    }

    pub(crate) fn app(&self) -> Box<dyn Application> {
        (self.build)()
    }

    pub(crate) fn capture(&self) -> LiveDriver {
        let capture = Capture::start(self.scenario(), Head::default()).unwrap();
        LiveDriver::new(ToolkitApp::new(self.app()), Some(capture))
    }

    pub(crate) fn with_record(self, steps: &[Interaction]) -> Self {
        let folder = self.folder.path().join("InputData/T.rec");
        fs::create_dir_all(&folder).unwrap();
        fs::write(
            folder.join("capture.rec"),
            dacapo_testing::steps::bytes(steps),
        )
        .unwrap();
        self
    }

    /// The outcome, and the tree at the end.
    pub(crate) fn replay(&self, route: Route) -> (Outcome, String) {
        self.replay_as(Request {
            route,
            ..Request::default()
        })
    }

    pub(crate) fn replay_as(&self, request: Request) -> (Outcome, String) {
        let scenario = self.scenario();
        let record = Record::open(&scenario, &request).unwrap();
        let app = ToolkitApp::new(self.app());
        let mut replay = ToolkitReplay::new(app, scenario, record, request, Default::default());
        let panic = panics::catch(|| replay.run()).err();
        (replay.conclude(panic), dump(replay.target().model()))
    }
}

/// Gives a live application an input that is made from the node at a path below the application.
pub(crate) fn give(
    live: &mut LiveDriver,
    path: &str,
    input: impl FnOnce(&Node) -> Input,
) -> InputResult {
    let tree = live.app().tree();
    let node = tree
        .find(&format!("CATCommandSelector/CATApplication/{path}").into())
        .unwrap();
    let input = input(&tree[node]);
    live.input(node, input)
}

/// Every property of every node.
pub(crate) fn dump(app: &dyn Application) -> String {
    let tree = app.tree();
    let lines = tree.family(tree.selector()).flat_map(|id| {
        app.properties(id).into_iter().map(move |name| {
            format!(
                "{}{name} {:?}\n",
                tree.node_path(id),
                app.property(id, name)
            )
        })
    });
    lines.collect()
}

#[test]
fn a_capture_that_only_closes_the_window_replaces_no_longer_record() {
    let build = |ui: &mut Ui<()>| {
        ui.add(
            ui.application(),
            "W",
            dacapo_model::widgets::Window::new("W"),
        );
    };
    let close_at_once = |bench: &Bench<'_>| {
        let mut live = bench.capture();
        give(&mut live, "W", |_| {
            Input::new("CATDlgWindCloseNotification")
        });
        live.conclude(None)
            .failure
            .map(|failure| failure.cause.clone())
    };
    assert_eq!(close_at_once(&Bench::new(build)), None);

    let steps = ["Add", "Quit"].map(dacapo_testing::steps::push);
    let bench = Bench::new(build).with_record(&steps);
    assert_eq!(close_at_once(&bench).unwrap(), "nothing was captured");
    let folder = bench.scenario().folder().to_owned();
    let record = fs::read(folder.join("capture.rec")).unwrap();
    assert_eq!(record, dacapo_testing::steps::bytes(&steps));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_password_that_is_learnt_late_is_masked_in_notes_and_effects_and_warned_of_in_input() {
    use dacapo_model::widgets::{Editor, Window};

    const PASSWORD: &str = "Zebra7Quartz";
    let bench = Bench::new(|ui: &mut Ui<()>| {
        let window = ui.add(ui.application(), "W", Window::new("W"));
        ui.add(window, "User", Editor::new(""));
        ui.add(window, "Pin", Editor::password());
    });
    let scenario = bench.scenario();
    let record = scenario.folder().join("capture.rec");
    let baseline = scenario.baseline("effects");
    let mut app = ToolkitApp::new(bench.app());
    let head = Head::watching(&mut app, &scenario);
    let mut live = Live::new(app, Some(Capture::start(scenario, head).unwrap()));
    live.add(Addition::Note(format!("log in with {PASSWORD}")));
    for field in ["User", "Pin"] {
        let path = format!("CATCommandSelector/CATApplication/W/{field}");
        let node = live.target().model().tree().find(&path.into()).unwrap();
        let typing = Input::new("CATDlgEditModifyNotification").with(PASSWORD);
        live.input(node, typing).unwrap();
    }

    let warnings = live.conclude(None).warnings;
    assert!(warnings[0].contains("in clear, in CR2, "), "{warnings:?}");
    let record = String::from_utf8_lossy(&fs::read(record).unwrap()).into_owned();
    assert!(record.contains("log in with ${DACAPO_SECRET_PIN}"));
    let effects = fs::read_to_string(baseline).unwrap();
    assert!(effects.contains(r#"W/User text = "${DACAPO_SECRET_PIN}""#));
    assert!(!effects.contains(PASSWORD), "{effects}");
}
