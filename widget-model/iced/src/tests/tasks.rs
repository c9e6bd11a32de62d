//! Tasks, subscriptions, threads and time.

use std::future;
use std::sync::mpsc;
use std::task::Poll;
use std::thread;
use std::time::{Duration, Instant};

use dacapo_protocol::Request;
use iced::futures::channel::oneshot;
use iced::futures::stream;
use iced::task::Handle;
use iced::widget::{button, column, row, text};
use iced::{Element, Subscription, Task, window};

use super::recording::{Recording, check};
use super::sample::Sample;
use crate::outside;
use crate::runtime::Options;

const HOUR: Duration = Duration::from_secs(3600);

#[derive(Default)]
struct Job {
    lines: Vec<String>,
    handle: Option<Handle>,
    since: Option<Instant>,
    /// Lets a thread go on.
    gate: Option<mpsc::Sender<()>>,
}

impl std::fmt::Debug for Job {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.lines.fmt(formatter)
    }
}

#[derive(Clone, Debug)]
enum Message {
    Start,
    Stop,
    Got(u32),
    Also,
}
use Message::{Also, Got, Start, Stop};

impl Job {
    /// What every program here does, but for its own part.
    fn note(&mut self, message: &Message) -> Task<Message> {
        match message {
            Got(number) => self.lines.push(format!("got {number}")),
            Also => self.lines.push("also".to_owned()),
            Stop => self.handle.take().iter().for_each(Handle::abort),
            Start => {}
        }
        Task::none()
    }
}

fn view(job: &Job) -> Element<'_, Message> {
    let buttons = row![
        button("Start").on_press(Start),
        button("Stop").on_press(Stop)
    ];
    column![buttons, column(job.lines.iter().map(|it| text(it).into()))].into()
}

/// A program whose `Start` gives this task.
macro_rules! starting {
    (|$job:pat_param| $task:expr) => {
        Sample::new(
            |job: &mut Job, message| match message {
                Start => {
                    let $job = job;
                    $task
                }
                message => job.note(&message),
            },
            view,
        )
    };
}

fn after(milliseconds: u64, message: Message) -> Task<Message> {
    let sleep = tokio::time::sleep(Duration::from_millis(milliseconds));
    Task::perform(sleep, |()| message)
}

fn on_thread(work: impl FnOnce() -> Message + Send + 'static) -> Task<Message> {
    let (sender, receiver) = oneshot::channel();
    thread::spawn(|| sender.send(work()));
    Task::perform(receiver, Result::unwrap)
}

/// The result of a thread that is done by the next poll, and no sooner.
fn from_quick_thread(message: Message) -> Task<Message> {
    let mut is_done = false;
    let work = future::poll_fn(move |context| {
        if std::mem::replace(&mut is_done, true) {
            return Poll::Ready(());
        }
        let waker = context.waker().clone();
        thread::spawn(|| waker.wake()).join().unwrap();
        Poll::Pending
    });
    Task::perform(work, |()| message)
}

#[test]
fn each_message_of_a_chain_is_a_step() {
    let sample = starting!(|_| Task::done(Got(1))
        .chain(after(600, Got(2)))
        .chain(Task::done(Also)));
    check(&sample, |user| _ = user.click("Start").click("Stop"));
}

#[test]
fn the_parts_of_a_batch_come_in_their_recorded_order() {
    let captured = starting!(|_| Task::batch([after(200, Got(1)), after(100, Got(2))]));
    let recording = check(&captured, |user| _ = user.click("Start"));
    let other_order = starting!(|_| Task::batch([after(20, Got(1)), on_thread(|| Got(2))]));
    recording.assert_replays(&other_order, &[Options::default()]);
}

#[test]
fn a_thread_may_be_quicker_or_slower_than_it_was() {
    let gated = Sample::new(
        |job: &mut Job, message| match message {
            Start => {
                let (gate, opened) = mpsc::channel();
                job.gate = Some(gate);
                on_thread(move || opened.recv().map_or(Got(1), |()| Also))
            }
            message => {
                job.gate = None;
                job.note(&message)
            }
        },
        view,
    );
    let recording = check(&gated, |user| {
        user.click("Start").click("Stop").wait_for("got 1");
    });
    let quicker = starting!(|_| Task::done(Got(1)));
    let slower = starting!(|_| on_thread(|| {
        thread::sleep(Duration::from_millis(100));
        Got(1)
    }));
    recording.assert_replays(&quicker, &[Options::default()]);
    recording.assert_replays(&slower, &[Options::default()]);
}

fn abortable(job: &mut Job, task: Task<Message>) -> Task<Message> {
    let (task, handle) = task.abortable();
    job.handle = Some(handle);
    task
}

#[test]
fn an_aborted_task_brings_nothing_even_if_it_is_quicker_now() {
    let sample = starting!(|job| abortable(job, after(600, Got(1))));
    let recording = check(&sample, |user| {
        user.click("Start").click("Stop").wait(1500);
    });
    let quicker = starting!(|job| abortable(job, from_quick_thread(Got(1))));
    let (outcome, state) = recording.replay(&quicker, Options::default());
    assert_eq!((outcome.failure, state), (None, recording.state));
}

#[test]
fn an_hour_of_timers_passes_on_the_logical_clock() {
    let sample = starting!(|_| Task::none()).subscription(|_| {
        Subscription::run(|| {
            let interval = tokio::time::interval(HOUR / 2);
            stream::unfold(interval, async |mut interval| {
                interval.tick().await;
                Some((Also, interval))
            })
        })
    });
    // A replay that waited for them would not end.
    check(&sample, |user| _ = user.wait(HOUR.as_millis() as u64 + 50));
}

#[test]
fn frames_and_instants_are_the_same_in_a_replay() {
    let update = |job: &mut Job, message| {
        match message {
            Start => job.since = Some(Instant::now()),
            Stop => job
                .lines
                .push(format!("{:?}", job.since.take().map(|it| it.elapsed()))),
            _ => job.lines = vec![format!("frame at {:?}", job.since.map(|it| it.elapsed()))],
        }
        Task::none()
    };
    let sample = Sample::new(update, view).subscription(|job| match job.since {
        Some(_) => window::frames().map(|_| Also),
        None => Subscription::none(),
    });
    check(&sample, |user| {
        _ = user.click("Start").wait(1000).click("Stop")
    });
}

#[test]
fn a_message_that_is_new_or_that_never_comes_is_told_of() {
    let recording = Recording::of(&starting!(|_| Task::done(Got(1))), |user| {
        user.click("Start").click("Stop").wait(1500);
    });
    let at_once = starting!(|_| Task::done(Got(1)).chain(Task::done(Also)));
    recording.assert_fails(&at_once, "receives");
    recording.assert_fails(
        &starting!(|_| Task::none()),
        "no task or subscription is left",
    );
    recording.assert_fails(&starting!(|_| Task::done(Got(2))), "got 2");

    let later = starting!(|_| Task::done(Got(1)).chain(after(50, Also)));
    recording.assert_fails(&later, "the message Also came from a task");
}

/// That a replay passes with these words in a warning, and fails with them if it is strict.
#[track_caller]
fn assert_fails_only_if_strict(recording: &Recording, sample: &Sample<Job, Message>, words: &str) {
    let (outcome, _) = recording.replay(sample, Options::default());
    assert_eq!(outcome.failure, None);
    assert!(outcome.warnings[0].contains(words), "{outcome:?}");
    let strict = Request {
        strict: true,
        ..Request::default()
    };
    let (outcome, _) = recording.replay_as(strict, sample, Options::default());
    assert!(outcome.failure.unwrap().cause.contains(words));
}

#[test]
fn a_new_message_of_a_thread_or_a_subscription_is_a_warning() {
    let idle = starting!(|_| Task::none());
    let recording = Recording::of(&idle, |user| _ = user.click("Start").wait(1500));
    let threaded = starting!(|_| from_quick_thread(Also));
    assert_fails_only_if_strict(&recording, &threaded, "Also came from a task's thread");

    let ticking = idle.subscription(|_| {
        Subscription::run(|| {
            stream::unfold((), async |()| {
                tokio::time::sleep(Duration::from_millis(100)).await;
                Some((Also, ()))
            })
        })
    });
    assert_fails_only_if_strict(&recording, &ticking, "Also came from a subscription");
}

#[test]
fn a_task_that_is_under_way_at_the_last_step_is_no_lapse() {
    let recording = Recording::of(&starting!(|_| Task::none()), |user| _ = user.click("Start"));
    recording.assert_replays(&starting!(|_| after(5000, Also)), &[Options::default()]);
}

#[test]
fn a_message_that_comes_once_too_often_is_told_of() {
    let once = starting!(|_| Task::done(Got(1)));
    let recording = Recording::of(&once, |user| _ = user.click("Start"));
    let twice = starting!(|_| Task::batch([Task::done(Got(1)), Task::done(Got(1))]));
    recording.assert_fails(&twice, "the message Got came");
}

#[test]
fn messages_that_lead_to_each_other_without_end_fail() {
    let idle = starting!(|_| Task::future(future::pending()));
    let recording = Recording::of(&idle, |user| _ = user.click("Start"));
    let endless = Sample::new(|_: &mut Job, _| Task::done(Also), view);
    recording.assert_fails(&endless, "without end");
}

#[test]
fn a_recorded_call_and_a_stream_replay_without_their_work() {
    fn ask(double: fn(u32) -> u32, count: fn(u32, outside::Sender<u32>)) -> Task<Message> {
        let call = outside::call("Double", 21, double);
        call.then(move |answer| Task::done(Got(answer)))
            .chain(outside::stream("Count", 2, count).map(Got))
    }
    let real = starting!(|_| ask(
        |it| it * 2,
        |to, sender| (1..=to).for_each(|it| _ = sender.push(it))
    ));
    let recording = Recording::of(&real, |user| _ = user.click("Start").wait_for("got 2"));
    assert_eq!(recording.state, r#"["got 42", "got 1", "got 2"]"#);
    let offline = starting!(|_| ask(|_| unreachable!(), |_, _| unreachable!()));
    recording.assert_replays(&offline, &[Options::default()]);
}

#[test]
fn in_normal_use_a_call_and_a_stream_do_their_work() {
    let call = outside::call("Double", 21, |it: u32| it * 2);
    let stream = outside::stream("Count", 3, |to: u32, sender| {
        (1..=to).for_each(|it| _ = sender.push(it));
    });
    let actions = iced_runtime::task::into_stream(call.chain(stream)).unwrap();
    let outputs = iced::futures::executor::block_on_stream(actions).filter_map(|it| match it {
        iced_runtime::Action::Output(number) => Some(number),
        _ => None,
    });
    assert_eq!(outputs.take(4).collect::<Vec<_>>(), [42, 1, 2, 3]);
}

/// A program whose `Start` and `Stop` give these tasks.
macro_rules! with_tasks {
    ($start:expr, $stop:expr) => {
        Sample::new(
            |job: &mut Job, message| match message {
                Start => $start,
                Stop => $stop,
                message => job.note(&message),
            },
            view,
        )
    };
}

#[test]
fn an_exit_or_a_window_that_comes_too_early_fails_at_the_next_input() {
    fn open() -> Task<Message> {
        window::open(window::Settings::default()).1.discard()
    }
    fn close() -> Task<Message> {
        window::latest().and_then(window::close)
    }
    macro_rules! assert_too_early {
        ($task:expr, $deed:literal) => {
            let sample = with_tasks!(Task::none(), $task);
            let recording = Recording::of(&sample, |user| _ = user.click("Start").click("Stop"));
            recording.assert_replays(&sample, &[Options::default()]);
            let words = concat!("has ", $deed, " before this step, by its task Start#1");
            recording.assert_fails(&with_tasks!($task, $task), words);
            recording.assert_fails(&with_tasks!($task, Task::none()), words);
        };
    }
    assert_too_early!(iced::exit(), "quit");
    assert_too_early!(close(), "closed a window");
    assert_too_early!(open().chain(iced::exit()), "opened a window");
}

#[test]
fn an_exit_that_waits_for_a_thread_may_be_ready_sooner() {
    let slow = starting!(|_| after(600, Also).then(|_| iced::exit()));
    let recording = Recording::of(&slow, |user| {
        user.click("Start").click("Stop").wait(500);
    });
    let quick = starting!(|_| from_quick_thread(Also).then(|_| iced::exit()));
    recording.assert_replays(&quick, &[Options::default()]);
}

#[test]
fn a_message_that_an_earlier_step_sends_does_not_pass_for_the_recorded_one() {
    let sample = with_tasks!(Task::none(), Task::done(Also));
    let recording = Recording::of(&sample, |user| _ = user.click("Start").click("Stop"));
    let moved = with_tasks!(Task::done(Also), Task::none());
    recording.assert_fails(&moved, "Also came at once from the task Start#1");

    // No input follows the recorded one, so only the early one can tell.
    let last = with_tasks!(Task::none(), Task::done(Also).chain(iced::exit()));
    let recording = Recording::of(&last, |user| _ = user.click("Start").click("Stop"));
    let twice = with_tasks!(Task::done(Also), Task::done(Also).chain(iced::exit()));
    recording.assert_fails(&twice, "the message Also came from a task");
}
