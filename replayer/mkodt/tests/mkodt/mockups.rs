//! Scenarios of `mockup`, whose interface a test changes by a text.

use std::fs;
use std::process::Command;

use dacapo_format::{Datum, Interaction, Reader};
use dacapo_testing::steps::{self, step};
use dacapo_testing::workspace::{Said, Workspace};

const WINDOW: &str = "W | window | Mock\nW/Log | log\nW/Quit | button | Quit | quit\n";
pub(crate) const CHECKED: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nmockup\n";

/// A step on a node below the window. `class` is without `CATDlg`.
pub(crate) fn act(class: &str, path: &str, event: &str, data: &[Datum]) -> Interaction {
    let mut step = step(&format!("W/{path}"), event, data);
    step.data[0] = format!("CATDlg{class}").as_str().into();
    step
}

pub(crate) fn push(path: &str) -> Interaction {
    act("PushButton", path, "pushBActivate", &[])
}

pub(crate) fn type_in(path: &str, text: &str) -> Interaction {
    act("Editor", path, "editModify", &[text.into()])
}

/// The steps, a second apart.
pub(crate) fn timed(steps: &[Interaction]) -> Vec<u8> {
    let with_time = |(second, step): (u64, &Interaction)| Interaction {
        time: Some(1000 * second),
        ..step.clone()
    };
    steps::bytes(&Vec::from_iter((1..).zip(steps).map(with_time)))
}

/// A workspace whose test `T` passes with its effects, in the interface that it was made with.
pub(crate) struct Mocked(pub(crate) Workspace);

impl Mocked {
    /// The record ends with Quit.
    pub(crate) fn new(interface: &str, steps: &[Interaction]) -> Self {
        let mocked = Self(Workspace::new(CHECKED));
        let record = timed(&[steps, &[push("Quit")]].concat());
        mocked.0.write("InputData/T.rec/capture.rec", record);
        mocked.run(interface, "-s T --update").assert(0, &[]);
        mocked
    }

    /// With these texts as the records of their names. Each that ends with Quit is a test.
    pub(crate) fn written(interface: &str, records: &[(&str, &str)]) -> Self {
        let mocked = Self(Workspace::new(CHECKED));
        for (name, text) in records {
            mocked
                .0
                .write(&format!("InputData/{name}.rec/capture.steps"), text);
            if text.contains("W/Quit") {
                mocked.0.write(&format!("TestCases/{name}.sh"), CHECKED);
            }
        }
        mocked.run(interface, "-a --update").assert(0, &[]);
        mocked
    }

    pub(crate) fn command(&self, interface: &str, arguments: &str) -> Command {
        let mut command = self.0.command(arguments);
        command.env("MOCKUP", format!("{WINDOW}{interface}"));
        command
    }

    pub(crate) fn run(&self, interface: &str, arguments: &str) -> Said {
        self.command(interface, arguments).output().unwrap().into()
    }

    /// The steps of `T`'s binary record.
    pub(crate) fn steps(&self) -> Vec<Interaction> {
        let record = Reader::open(&self.0.path("InputData/T.rec/capture.rec"));
        record.unwrap().map(Result::unwrap).collect()
    }

    /// All its records, baselines and answers, to see that none has changed.
    pub(crate) fn files(&self) -> Vec<Vec<u8>> {
        let list = "find Samples.tst/*/InputData Samples.tst/*/OutputRef -type f \
                    -not -path '*/.dacapo/*' | sort";
        let paths = self.0.shell(list).text;
        let read = |path| fs::read(self.0.root().join(path)).unwrap();
        paths.lines().map(read).collect()
    }
}
