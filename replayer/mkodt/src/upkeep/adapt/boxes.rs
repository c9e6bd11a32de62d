//! The repairs to try for a step that now brings up a box or a dialog: one for each button.

use std::sync::Arc;

use dacapo_format::answers::{Answers, Moment};
use dacapo_format::iced::RECEIVE;
use dacapo_format::{Id, Interaction};
use dacapo_protocol::{Prompt, SeenNode, Survey};

use super::widgets::{caption_of, click_on, step_on};
use crate::upkeep::draft::Draft;
use crate::upkeep::repair::{Evidence, NewBox, Repair};
use crate::upkeep::{facts, steps};

/// What has more buttons is a form or a toolbar, and no question.
const MOST_BUTTONS: usize = 5;
const PUSH_BUTTON: (&str, &str) = ("CATDlgPushButton", "CATDlgPushBActivateNotification");
const ICED_BUTTONS: [&str; 2] = ["IcedText", "IcedImage"];

/// A button of a box, and the step that presses it.
struct Button {
    caption: String,
    step: Interaction,
}

/// What a replay has missed at once after the step that brings up a box.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::upkeep) enum Waiting {
    Nothing,
    /// The step's stored questions.
    Questions,
    /// The end of the job or the task that it started.
    Task,
}

/// A box that the record has no answer to.
pub(in crate::upkeep) struct Unanswered<'a> {
    /// The index of the step that brings it up.
    pub(in crate::upkeep) opener: usize,
    prompt: &'a Prompt,
    buttons: Vec<Button>,
}

/// The first such box. `has_effects` says whether the test compares its baseline.
pub(in crate::upkeep) fn unanswered<'a>(
    repair: &Repair,
    survey: &'a Survey,
    has_effects: bool,
) -> Option<Unanswered<'a>> {
    let draft = &repair.draft;
    let mut prompts: Vec<&Prompt> = survey.prompts.iter().collect();
    if !has_effects {
        // With nothing to say what is new, it is the last, if that is what the replay ended at.
        prompts = Vec::from_iter(prompts.pop().filter(|prompt| prompt.is_open));
    }
    prompts.into_iter().find_map(|prompt| {
        let opener = usize::try_from(prompt.step).ok()?.checked_sub(1)?;
        let id = &draft.steps.get(opener)?.id;
        let buttons = buttons_of(prompt);
        // What a mended step brings up is the work of the step that it stands for, or of a wrong one.
        let is_mended = repair.changes.iter().any(|it| it.steps.contains(id));
        let is_known = is_worked_next(draft, opener, prompt)
            || (has_effects && is_in_baseline(draft, id, &buttons));
        let is_question = (1..=MOST_BUTTONS).contains(&buttons.len());
        let is_new = is_question && !is_mended && !is_known;
        is_new.then_some(Unanswered {
            opener,
            prompt,
            buttons,
        })
    })
}

fn buttons_of(prompt: &Prompt) -> Vec<Button> {
    let window = prompt.nodes.iter().find(|node| node.is_window);
    let is_in_box = |node: &SeenNode| window.is_some_and(|it| node.path.is_within(&it.path));
    let (push_button, push) = PUSH_BUTTON;
    let mut buttons = Vec::new();
    for node in &prompt.nodes {
        let step = if node.is_control && ICED_BUTTONS.contains(&node.class.as_str()) {
            Some(click_on(node))
        } else if node.class == push_button && is_in_box(node) {
            Some(step_on(node, push, &[]))
        } else {
            None
        };
        let caption = caption_of(node);
        buttons.extend(step.map(|step| Button { caption, step }));
        if node.is_window {
            buttons.extend(node.buttons.iter().map(|(name, event)| Button {
                caption: name.clone(),
                step: step_on(node, event, &[]),
            }));
        }
    }
    buttons
}

/// Whether the person's next input is to something that the step has brought up.
fn is_worked_next(draft: &Draft, opener: usize, prompt: &Prompt) -> bool {
    let mut later = draft.steps[opener + 1..].iter();
    later
        .find(|it| steps::is_by_person(it))
        .is_some_and(|next| {
            let path = next.path.normalised();
            prompt.nodes.iter().any(|node| node.path == path)
        })
}

/// Whether the step has always brought up every one of these buttons.
fn is_in_baseline(draft: &Draft, opener: &Id, buttons: &[Button]) -> bool {
    let Some(baseline) = &draft.baseline else {
        return false;
    };
    let recorded = facts::of_step(baseline, opener);
    buttons
        .iter()
        .all(|it| facts::know(&recorded, &it.step.path))
}

impl Unanswered<'_> {
    /// What it says, or else what it is called.
    pub(in crate::upkeep) fn words(&self) -> String {
        self.prompt
            .nodes
            .first()
            .map(caption_of)
            .unwrap_or_default()
    }

    /// The repairs to try, in ranks. All buttons are in one rank, so that if two fit, neither is
    /// taken.
    pub(in crate::upkeep) fn proposals(
        &self,
        repair: &Repair,
        waiting: Waiting,
    ) -> Vec<Vec<Repair>> {
        let answered = |draft: &Draft| {
            let each = 0..self.buttons.len();
            each.map(|index| self.answered(repair, draft.clone(), index, waiting))
                .collect()
        };
        let mut ranks = vec![answered(&repair.draft)];
        ranks.extend(
            with_any_task(&repair.draft, self.opener)
                .as_ref()
                .map(answered),
        );
        ranks
    }

    /// With a step after the opener that presses the button with this index.
    fn answered(
        &self,
        repair: &Repair,
        mut draft: Draft,
        index: usize,
        waiting: Waiting,
    ) -> Repair {
        let opener = draft.steps[self.opener].clone();
        let mut presses: Vec<Button> = Vec::new();
        let id = steps::id_beside(&opener.id, repair.free_serial());
        for button in &self.buttons {
            let step = Interaction {
                id: id.clone(),
                time: opener.time,
                ..button.step.clone()
            };
            let caption = button.caption.clone();
            presses.push(Button { caption, step });
        }
        let answer = presses.remove(index);
        let words = format!(
            "after {}, add {id}: {}",
            opener.id,
            answer.step.words(dacapo_model::sentence)
        );
        draft.steps.insert(self.opener + 1, answer.step);

        let mut has_moved_work = waiting == Waiting::Task;
        if waiting == Waiting::Questions
            && let Some(answers) = &mut draft.answers
        {
            has_moved_work = move_questions(Arc::make_mut(answers), &opener, &id);
        }
        let new_box = NewBox {
            is_asked_for: steps::is_by_person(&opener),
            opener: opener.id,
            answer: id.clone(),
            caption: answer.caption,
            rivals: presses
                .into_iter()
                .map(|it| (it.caption, it.step))
                .collect(),
            nodes: self.prompt.nodes.clone(),
            has_moved_work,
        };
        repair.with_steps(Evidence::NewBox(new_box), draft, vec![id], words)
    }
}

/// Has the answer ask what the opener asked. Says whether that is anything.
fn move_questions(answers: &mut Answers, opener: &Interaction, answer: &Id) -> bool {
    let moment = Moment::Step(opener.id.clone());
    let own = answers
        .exchanges
        .iter_mut()
        .filter(|it| it.moment == moment);
    // What an arrival delivers is its first exchange, and stays.
    let mut has_moved = false;
    for exchange in own.skip(usize::from(opener.arrival().is_some())) {
        exchange.moment = Moment::Step(answer.clone());
        has_moved |= exchange.verb.is_question();
    }
    has_moved
}

/// An iced task is named after the message that started it, which may now be the box's own. So the
/// messages that follow the opener name only their variants. `None` if none follows.
fn with_any_task(draft: &Draft, opener: usize) -> Option<Draft> {
    let mut loosened = draft.clone();
    let later = loosened.steps[opener + 1..].iter_mut();
    let mut has_changed = false;
    for step in later.take_while(|step| step.input_event() == RECEIVE) {
        let beyond_variant = step.arguments().len().saturating_sub(1);
        step.data.truncate(step.data.len() - beyond_variant);
        has_changed |= beyond_variant > 0;
    }
    has_changed.then_some(loosened)
}
