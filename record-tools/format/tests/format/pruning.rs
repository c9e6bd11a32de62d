//! How answers follow the steps that are dropped.

use std::io::Cursor;

use dacapo_format::answers::{Answers, Exchange, HEADER_LINE, Label, Lockstep, Moment, Verb};
use dacapo_format::{Fate, Id, Interaction, Pruning, events};
use dacapo_target::NodePath;
use proptest::prelude::*;

use super::records::seeded;

/// Every value is `0`. A line that starts with `#` is a comment.
fn answers(headings: &[&str]) -> Answers {
    let mut text = format!("{HEADER_LINE}\n");
    for line in headings {
        text += line;
        text += if line.starts_with('#') { "\n" } else { "\n0\n" };
    }
    Answers::read(Cursor::new(text)).unwrap()
}

fn into(number: u64) -> Fate {
    Fate::MergedInto(Moment::Step(Id::Serial(number)))
}

/// The steps from CR1 on have these fates. Gives the numbers of those that stay.
fn prune(pruning: &mut Pruning, fates: &[Fate]) -> Vec<u64> {
    let mut kept = Vec::new();
    for (number, fate) in (1..).zip(fates) {
        if pruning.step(&Id::Serial(number), fate.clone()) {
            kept.push(number);
        }
    }
    kept
}

#[test]
fn a_step_takes_along_all_that_follows_from_its_calls_but_no_comment() {
    let mut pruning = Pruning::new(answers(&[
        r#"[CR1] read "id""#,
        r#"[CR1] call "SignIn""#,
        r#"[CR2] call "SignIn" 2"#,
        "# Slow.",
        r#"[CR3] answer "SignIn""#,
        r#"[CR3] stream "News""#,
        r#"[CR4] answer "SignIn" 2"#,
        "# Last.",
        r#"[CR5] item "News""#,
    ]));
    let mut fates = vec![Fate::Kept; 6];
    fates[0] = Fate::Dropped;
    assert_eq!(prune(&mut pruning, &fates), [2, 4, 6]);
    let expected = answers(&[
        r#"[CR2] call "SignIn" 2"#,
        "# Slow.",
        r#"# (That was about [CR3] answer "SignIn", which is gone.)"#,
        r#"[CR4] answer "SignIn" 2"#,
        "# Last.",
        r#"# (That was about [CR5] item "News", which is gone.)"#,
    ]);
    assert_eq!(pruning.finish().0, expected);
}

#[test]
fn a_call_that_is_moved_ahead_of_a_namesakes_answer_keeps_its_own() {
    let mut pruning = Pruning::new(answers(&[
        r#"[CR1] call "A""#,
        r#"[CR2] answer "A""#,
        r#"[CR3] call "A""#,
        r#"[CR3] read "id""#,
        r#"[CR4] answer "A""#,
    ]));
    let fates = [Fate::Kept, Fate::Kept, into(1), Fate::Kept];
    assert_eq!(prune(&mut pruning, &fates), [1, 2, 4]);
    let expected = answers(&[
        r#"[CR1] call "A""#,
        r#"[CR1] call "A" 2"#,
        r#"[CR1] read "id""#,
        r#"[CR2] answer "A""#,
        r#"[CR4] answer "A" 2"#,
    ]);
    assert_eq!(pruning.finish().0, expected);
}

#[test]
fn nothing_is_moved_to_a_step_that_is_gone() {
    let mut pruning = Pruning::new(answers(&[r#"[CR2] call "A""#, r#"[CR3] answer "A""#]));
    let kept = prune(
        &mut pruning,
        &[Fate::Dropped, into(1), Fate::Kept, Fate::Kept],
    );
    assert_eq!(kept, [4]);
    assert_eq!(pruning.finish().0, Answers::default());
}

#[test]
fn a_record_that_is_cut_keeps_its_date_and_the_timers_before_the_cut() {
    let early = [r#"[CR1] call "A""#, r#"(timer) call "Poll""#];
    let late = [r#"[CR2] answer "Poll""#, r#"(timer) call "Poll""#];
    let date = [r#"(start) read "date""#];
    let mut pruning = Pruning::new(answers(&[&early[..], &late, &date].concat()));
    prune(&mut pruning, &[Fate::Kept]);
    pruning.drop_rest();
    assert_eq!(pruning.finish().0, answers(&[&early[..], &date].concat()));
}

/// A record in which each step may deliver the oldest open answer, and may make a call.
///
/// Every call has one name. Its question, and its answer, are the number of the step that made it.
fn scenario(plan: &[(bool, bool)]) -> (Vec<Interaction>, Answers) {
    let mut steps = Vec::new();
    let mut stored = Answers::default();
    let mut open: Vec<(Label, String)> = Vec::new();
    for (number, &(delivers, calls)) in (1..).zip(plan) {
        let moment = Moment::Step(Id::Serial(number));
        let mut step = Interaction::new(Id::Serial(number), "Root/W/B/", "Push");
        if delivers && !open.is_empty() {
            let (label, value) = open.remove(0);
            let answer = Exchange::new(moment.clone(), Verb::Answer, label, value);
            stored.exchanges.push(answer);
            step.path = NodePath::root();
            step.event = events::ANSWER.into();
            step.data = vec!["".into(), "".into(), "A".into()];
        }
        if calls {
            let is_free = |free: &u32| open.iter().all(|(label, _)| label.number != *free);
            let label = Label {
                name: "A".into(),
                number: (1..).find(is_free).unwrap(),
            };
            open.push((label.clone(), number.to_string()));
            let call = Exchange::new(moment, Verb::Call, label, number.to_string());
            stored.exchanges.push(call);
        }
        steps.push(step);
    }
    (steps, stored)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_is_dropped_or_merged_each_answer_keeps_its_call_and_its_step(
        plan in prop::collection::vec(any::<(bool, bool)>(), 12),
        choices in prop::collection::vec((0..4, 1..12_u64), 12),
    ) {
        let (mut steps, stored) = scenario(&plan);
        let mut pruning = Pruning::new(stored);
        let mut choices = choices.into_iter();
        steps.retain(|step| {
            let fate = match choices.next().unwrap() {
                (0, _) => Fate::Dropped,
                (1, opener) if step.arrival().is_none() => into(opener),
                _ => Fate::Kept,
            };
            pruning.step(&step.id, fate)
        });

        let pruned = Answers::read(Cursor::new(pruning.finish().0.to_string())).unwrap().exchanges;
        for (index, answer) in pruned.iter().enumerate().filter(|(_, it)| it.verb == Verb::Answer) {
            let call = pruned[..index].iter().rfind(|it| it.label == answer.label).unwrap();
            prop_assert_eq!(&call.value, &answer.value);
        }
        prop_assert_eq!(Lockstep::new(pruned.into_iter()).verify(steps), Ok(()));
    }
}
