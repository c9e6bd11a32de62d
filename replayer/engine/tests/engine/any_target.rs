//! The recorder and the engine, on a target that is not our toolkit.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;
use std::sync::Arc;

use dacapo_engine::{Context, Observer, Record, Replay};
use dacapo_format::Interaction;
use dacapo_protocol::{Failure, FailureKind, Outcome, Request, Route, codes};
use dacapo_recorder::{Addition, Capture, Head, Live};
use dacapo_store::{Scenario, Variables};
use dacapo_target::Input;
use tempfile::TempDir;

use crate::tally::{Node, Tally};

struct Captured(TempDir);

impl Captured {
    /// Captures what `act` does, with its effects, and then quits.
    fn new(act: impl FnOnce(&mut Live<Tally>)) -> Self {
        let captured = Self(tempfile::tempdir().unwrap());
        let scenario = captured.scenario();
        let mut tally = Tally::default();
        let head = Head::watching(&mut tally, &scenario);
        let mut live = Live::new(tally, Some(Capture::start(scenario, head).unwrap()));
        act(&mut live);
        live.input(Node::Quit, Input::new("Click")).unwrap();
        assert_eq!(live.conclude(None).failure, None);
        captured
    }

    /// Adds 2, makes a note, adds 3, and checks the total.
    fn adding_up() -> Self {
        Self::new(|live| {
            live.input(Node::Add, Input::new("Click").with(2)).unwrap();
            live.add(Addition::Note("halfway".to_owned()));
            live.input(Node::Add, Input::new("Click").with(3)).unwrap();
            live.add(Addition::PropertyCheck {
                node: Node::Total,
                name: "text".to_owned(),
                value: "5".to_owned(),
            });
        })
    }

    fn scenario(&self) -> Scenario {
        Scenario::open(&self.0.path().join("InputData/T.rec"), Variables::new()).unwrap()
    }

    fn start(&self, tally: Tally, request: Request) -> Replay<Tally> {
        let scenario = self.scenario();
        let record = Record::open(&scenario, &request).unwrap();
        Replay::new(tally, scenario, record, request, Arc::default())
    }

    fn replay(&self, tally: Tally, request: Request) -> (Outcome, Tally) {
        let mut replay = self.start(tally, request);
        replay.run();
        (replay.conclude(None), replay.hand_over().target)
    }

    fn failure(&self, tally: Tally, request: Request) -> Failure {
        let (outcome, _) = self.replay(tally, request);
        outcome.failure.unwrap()
    }
}

fn with_effects() -> Request {
    Request {
        effects: true,
        ..Request::default()
    }
}

fn adding_too_much() -> Tally {
    let mut tally = Tally::default();
    tally.surplus = 1;
    tally
}

#[test]
fn a_capture_replays_with_its_checkpoint_and_its_effects() {
    let captured = Captured::adding_up();
    let baseline = fs::read_to_string(captured.scenario().baseline("effects")).unwrap();
    assert!(
        baseline.contains("[CR3] Click on \"Add\"\n    Total text = \"5\"\n"),
        "{baseline}"
    );

    let (outcome, tally) = captured.replay(Tally::default(), with_effects());
    assert_eq!(outcome.failure, None);
    assert_eq!(outcome.interactions, 5);
    assert_eq!(tally.total, 5);
}

#[test]
fn a_bug_fails_at_its_effects_or_else_at_the_checkpoint() {
    let captured = Captured::adding_up();

    let failure = captured.failure(adding_too_much(), with_effects());
    assert_eq!(failure.code, codes::DIFFERENT);
    assert_eq!(failure.step.as_ref().unwrap().id, "CR1");
    assert_eq!(failure.found, "Total text = \"3\"");

    let failure = captured.failure(adding_too_much(), Request::default());
    assert_eq!(failure.code, codes::DIFFERENT);
    assert_eq!(failure.step.as_ref().unwrap().id, "CR4");
    assert_eq!(failure.notes, ["the record's last note is \"halfway\""]);
}

#[test]
fn the_steps_before_a_new_ending_keep_their_baseline_and_a_difference_is_told() {
    let captured = Captured::adding_up();
    let stop_at_the_note = |tally| {
        let request = Request {
            stop: Some("CR2".into()),
            ..with_effects()
        };
        let mut replay = captured.start(tally, request);
        replay.run();
        assert!(replay.has_stopped());
        replay.hand_over()
    };
    let sound = stop_at_the_note(Tally::default());
    assert_eq!(sound.outcome.warnings, [""; 0]);
    assert_eq!(sound.head.effects.as_ref().unwrap().steps().count(), 1);

    let regressed = stop_at_the_note(adding_too_much());
    assert_eq!(regressed.head.effects, sound.head.effects);
    assert!(regressed.outcome.warnings[0].starts_with("CR1: the effects differ"));
}

#[test]
fn the_steps_before_a_new_ending_are_compared_as_a_replay_compares_them() {
    let captured = Captured::adding_up();
    let request = Request {
        stop: Some("CR2".into()),
        ..with_effects()
    };
    let path = captured.scenario().baseline("effects");
    let baseline = fs::read_to_string(&path).unwrap();
    // Only one of the two sides has the password in clear.
    fs::write(&path, baseline.replace("Total", "${DACAPO_SECRET_A}")).unwrap();
    let variables = Variables::from([("DACAPO_SECRET_A".to_owned(), "Total".to_owned())]);
    let scenario = Scenario::open(captured.scenario().folder(), variables).unwrap();
    let record = Record::open(&scenario, &request).unwrap();
    let tally = Tally::default();
    let mut replay: Replay<Tally> =
        Replay::new(tally, scenario, record, request.clone(), Arc::default());
    replay.run();
    assert!(replay.has_stopped());
    assert_eq!(replay.hand_over().outcome.warnings, [""; 0]);

    fs::write(&path, "<<<<<<< HEAD\n").unwrap();
    let failure = captured.failure(Tally::default(), request);
    assert_eq!(failure.kind, FailureKind::Setup);
}

#[test]
fn a_node_in_another_state_gets_no_input() {
    let mut tally = Tally::default();
    tally.is_add_disabled = true;
    let (outcome, tally) = Captured::adding_up().replay(tally, Request::default());
    assert_eq!(outcome.code(), codes::STATE);
    assert_eq!(outcome.failure.unwrap().found, "shown and disabled");
    assert!(tally.events.is_empty());
}

#[test]
fn a_route_that_the_target_lacks_fails_and_is_not_passed_over() {
    let through_view = Request {
        route: Route::View,
        ..Request::default()
    };
    let failure = Captured::adding_up().failure(Tally::default(), through_view);
    assert_eq!(
        failure.cause,
        "this application cannot be replayed through its view"
    );
}

#[test]
fn an_input_that_is_named_like_an_entry_of_the_record_is_delivered() {
    let events = [
        "Note",
        "Clock",
        "CheckProperty",
        "CheckPicture",
        "Input:CheckProperty",
    ];
    let captured = Captured::new(|live| {
        for event in events {
            live.input(Node::Add, Input::new(event).with(1)).unwrap();
        }
    });
    let (outcome, tally) = captured.replay(Tally::default(), with_effects());
    assert_eq!(outcome.failure, None);
    assert_eq!(tally.events, events);
}

/// Writes down what it is told, and fails the step with a certain ID.
struct Witness {
    told: Rc<RefCell<Vec<String>>>,
    fails_at: &'static str,
}

impl Observer<Tally> for Witness {
    fn needs_effects(&self) -> bool {
        true
    }

    fn delivering(&mut self, tally: &mut Tally, node: Node, _: &Input) {
        let line = format!("{node:?} while the total is {}", tally.total);
        self.told.borrow_mut().push(line);
    }

    fn step_ended(
        &mut self,
        _: &mut Context<Tally>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        let line = format!("{}: {}", interaction.id, effects.join(", "));
        self.told.borrow_mut().push(line);
        if interaction.id.is_named(self.fails_at) {
            return Err(Failure::new(42, "the witness objects", ""));
        }
        Ok(())
    }
}

#[test]
fn an_observer_is_told_of_each_step_and_can_end_the_replay() {
    let captured = Captured::adding_up();
    let told = Rc::new(RefCell::new(Vec::new()));
    let mut replay = captured.start(Tally::default(), Request::default());
    replay.observe(Box::new(Witness {
        told: told.clone(),
        fails_at: "CR3",
    }));
    replay.run();

    assert_eq!(replay.conclude(None).code(), 42);
    let expected = [
        "Add while the total is 0",
        "CR1: Total text = \"2\"",
        "CR2: ",
        "Add while the total is 2",
        "CR3: Total text = \"5\"",
    ];
    assert_eq!(*told.borrow(), expected);
}
