//! Capturing a sample, and replaying what that has written.

use std::path::Path;
use std::{fs, panic, thread};

use dacapo_engine::Record;
use dacapo_format::Reader;
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Outcome, Request};
use dacapo_recorder::{Capture, Head, Live};
use dacapo_store::{RECORD_FILE, Scenario, Variables};
use iced::theme::Mode;
use iced::{Pixels, Size};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::sample::{Start, state};
use super::user::User;
use crate::app::IcedApp;
use crate::capture::Session;
use crate::on_screen::IcedReplay;
use crate::runtime::Options;
use crate::system::clock;

/// Every replay has this in the variable of a field called `Password`.
pub(super) const PASSWORD: &str = "hunter-Xq7";

const SMALL: Options = Options {
    window_size: Some(Size::new(470.0, 350.0)),
    text_size: Some(Pixels(21.0)),
    theme: Mode::Dark,
};
const LARGE: Options = Options {
    window_size: Some(Size::new(1333.0, 911.0)),
    text_size: Some(Pixels(13.0)),
    theme: Mode::Light,
};

/// Captures, replays at three sizes, and compares the baseline with the test's snapshot.
#[track_caller]
pub(super) fn check(sample: &dyn Start, script: impl FnOnce(&mut User) + Send) -> Recording {
    let recording = Recording::of(sample, script);
    recording.assert_snapshot();
    recording.assert_replays(sample, &[Options::default(), SMALL, LARGE]);
    recording
}

pub(super) struct Recording {
    folder: TempDir,
    pub(super) warnings: Vec<String>,
    /// The program's, at the end.
    pub(super) state: String,
}

impl Recording {
    /// The window is closed after the script.
    #[track_caller]
    pub(super) fn of(sample: &dyn Start, script: impl FnOnce(&mut User) + Send) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (outcome, state) = isolated(|| {
            let scenario = scenario(folder.path(), Variables::new());
            let outside = Outside::watched(Source::Real);
            let mut app = start(sample, outside, &scenario);
            let head = Head::watching(&mut app, &scenario);
            let capture = Capture::start(scenario, head).unwrap();

            let _wall_clock = clock::Stopped::at(0);
            let mut user = User::new(Session::new(Live::new(app, Some(capture))));
            script(&mut user);
            user.close();
            user.session.conclude(None)
        });
        assert_eq!(outcome.failure, None);
        Self {
            folder,
            warnings: outcome.warnings,
            state,
        }
    }

    /// The outcome, and the program's state at the end.
    pub(super) fn replay(&self, sample: &dyn Start, options: Options) -> (Outcome, String) {
        let request = Request {
            effects: true,
            ..Request::default()
        };
        self.replay_as(request, sample, options)
    }

    pub(super) fn replay_as(
        &self,
        request: Request,
        sample: &dyn Start,
        options: Options,
    ) -> (Outcome, String) {
        isolated(|| {
            let password = ("DACAPO_SECRET_PASSWORD".to_owned(), PASSWORD.to_owned());
            let mut scenario = scenario(self.folder.path(), [password].into());
            let (mut record, variants) = Record::open_with_variants(&scenario, &request).unwrap();
            let outside = record.outside(&mut scenario, &request);
            let variants = Some(variants);
            let app =
                IcedApp::with_options(sample.program(), outside, &scenario, variants, options);
            let progress = Default::default();
            let mut replay = IcedReplay::new(app.unwrap(), scenario, record, request, progress);
            replay.run();
            replay.conclude(None)
        })
    }

    /// The state is compared too, as the effects may miss what has gone wrong.
    #[track_caller]
    pub(super) fn assert_replays(&self, sample: &dyn Start, all_options: &[Options]) {
        for options in all_options {
            let size = options.window_size;
            let (outcome, state) = self.replay(sample, *options);
            if let Some(failure) = outcome.failure {
                panic!("at {size:?}: {failure}");
            }
            assert_eq!(state, self.state, "at {size:?}");
            assert_eq!(outcome.warnings, [""; 0], "at {size:?}");
        }
    }

    /// That a replay on a changed program fails with these words.
    #[track_caller]
    pub(super) fn assert_fails(&self, sample: &dyn Start, words: &str) {
        let (outcome, _) = self.replay(sample, Options::default());
        let failure = outcome.failure.expect("the replay fails").to_string();
        assert!(failure.contains(words), "{failure}");
    }

    pub(super) fn baseline(&self) -> String {
        fs::read_to_string(self.folder.path().join("T.rec/T.effects")).unwrap()
    }

    /// The record's sentences, the baseline, and the capture's warnings.
    pub(super) fn assert_snapshot(&self) {
        let record = Reader::open(&self.folder.path().join("T.rec").join(RECORD_FILE)).unwrap();
        let sentences = record.map(|step| step.unwrap().words(|_| None) + "\n");
        let mut text: String = sentences.collect();
        text += &format!("\n{}", self.baseline());
        for warning in &self.warnings {
            text += &format!("warning: {warning}\n");
        }
        let test = thread::current();
        let (_, name) = test.name().unwrap().rsplit_once("::").unwrap();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text);
        });
    }

    #[track_caller]
    pub(super) fn assert_no_file_has(&self, words: &str) {
        for entry in WalkDir::new(self.folder.path()) {
            let bytes = fs::read(entry.unwrap().path()).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            assert!(!text.contains(words), "{words} is in {text}");
        }
    }
}

pub(super) fn scenario(folder: &Path, variables: Variables) -> Scenario {
    Scenario::open(&folder.join("T.rec"), variables).unwrap()
}

pub(super) fn start(sample: &dyn Start, outside: Outside, scenario: &Scenario) -> IcedApp {
    let options = Options::default();
    IcedApp::with_options(sample.program(), outside, scenario, None, options).unwrap()
}

/// An application keeps its thread for good, within tokio and behind its door to the outside.
fn isolated(work: impl FnOnce() -> Outcome + Send) -> (Outcome, String) {
    let result = thread::scope(|scope| scope.spawn(|| (work(), state())).join());
    result.unwrap_or_else(|payload| panic::resume_unwind(payload))
}
