//! A password that a capture learns only after it has journalled it in clear.

use std::io;

use dacapo_format::answers::{Answers, Moment, Verb};
use dacapo_format::{Baseline, Block, Datum, EntryKind, Id, Interaction, events};
use dacapo_store::{Journal, Secrets};
use dacapo_target::NodePath;

use crate::outside::mask_late;

/// So many steps are named in the warning.
const NAMED_STEPS: usize = 5;
/// The name of a reading of the clipboard.
const CLIPBOARD: &str = "clipboard";

/// Keeps the answers beside a journal masked, since a crash would leave them as they are.
#[derive(Default)]
pub(crate) struct JournalMasker {
    /// How many secrets were known at the last look.
    known: usize,
}

impl JournalMasker {
    /// `answers` are those that the journal has been given.
    pub(crate) fn catch_up(
        &mut self,
        journal: &mut Journal,
        answers: &Answers,
        secrets: &Secrets,
    ) -> io::Result<()> {
        if self.known == secrets.count() {
            return Ok(());
        }
        self.known = secrets.count();
        if !answers.exchanges.iter().any(|it| secrets.are_in(&it.value)) {
            return Ok(());
        }
        let mut masked = answers.clone();
        mask_late(&mut masked, secrets);
        journal.rewrite_exchanges(&masked.exchanges)
    }
}

/// The edits of a field that showed its text, and that has turned out to be for a password.
///
/// Each holds a part of the password, which no mask would know. So the last is replaced by one step
/// that types the variable, and the others only let their time pass.
pub(crate) struct Retyping {
    pub(crate) earlier: Vec<Id>,
    /// It has the ID of the last edit.
    pub(crate) entry: Interaction,
    /// The entry in plain words.
    pub(crate) words: String,
}

impl Retyping {
    pub(crate) fn revise_entry(&self, entry: &mut Interaction) {
        let time = entry.time;
        if entry.id == self.entry.id {
            *entry = self.entry.clone();
        } else if self.earlier.contains(&entry.id) {
            *entry = Interaction::new(entry.id.clone(), NodePath::root().as_str(), events::CLOCK);
        }
        entry.time = time;
    }

    pub(crate) fn revise_effects(&self, effects: &mut Baseline) {
        let mut revised = effects.emptied();
        for block in effects.blocks.drain(..) {
            if block.id == self.entry.id {
                let lines: Vec<String> = block.effects().map(str::to_owned).collect();
                revised.add(block.id, self.words.clone(), &lines);
            } else if !self.earlier.contains(&block.id) {
                revised.blocks.push(block);
            }
        }
        *effects = revised;
    }

    pub(crate) fn revise_answers(&self, answers: &mut Answers) {
        answers.exchanges.retain(|exchange| {
            let Moment::Step(id) = &exchange.moment else {
                return true;
            };
            let is_paste = exchange.verb == Verb::Read && &*exchange.label.name == CLIPBOARD;
            !(self.earlier.contains(id) || (*id == self.entry.id && is_paste))
        });
    }
}

/// Whether a replay compares a text with this password in it, among those that have been captured.
pub(crate) fn is_compared(password: &str, effects: Option<&Baseline>, answers: &Answers) -> bool {
    let mut only = Secrets::default();
    only.add_found("", password);
    let blocks = effects.into_iter().flat_map(|it| &it.blocks);
    let questions = answers.exchanges.iter().filter(|it| it.verb.is_question());
    let mut texts = blocks
        .flat_map(Block::effects)
        .chain(questions.map(|it| &*it.value));
    texts.any(|text| only.are_in(text))
}

/// Masks the entries of a journal once more, as they go into the record.
pub(crate) struct LateSecrets<'a> {
    /// All that are known.
    known: &'a Secrets,
    /// Those that a replay will mask from its start.
    secrets: &'a Secrets,
    /// The inputs that hold a password, which a replay needs as they are.
    in_clear: Vec<Id>,
}

impl<'a> LateSecrets<'a> {
    pub(crate) fn new(known: &'a Secrets, secrets: &'a Secrets) -> Self {
        Self {
            known,
            secrets,
            in_clear: Vec::new(),
        }
    }

    pub(crate) fn mask(&mut self, interaction: &mut Interaction) {
        if let Some(label) = &mut interaction.label {
            *label = self.secrets.mask(label.to_string()).into();
        }
        match interaction.kind() {
            // The last datum is the remark, or the expected value.
            EntryKind::Note | EntryKind::CheckProperty => {
                if let Some(datum) = interaction.data.last_mut()
                    && let Some(text) = datum.text()
                {
                    *datum = self.secrets.mask(text.to_owned()).as_str().into();
                }
            }
            EntryKind::Input => {
                let mut texts = interaction.arguments().iter().filter_map(Datum::text);
                if texts.any(|text| self.known.are_in(text) || self.known.mostly_in(text)) {
                    self.in_clear.push(interaction.id.clone());
                }
            }
            EntryKind::CheckPicture
            | EntryKind::Clock
            | EntryKind::Arrival
            | EntryKind::Include => {}
        }
    }

    /// What to say of the passwords that could not be masked, if there are any.
    pub(crate) fn warning(&self) -> Option<String> {
        if self.in_clear.is_empty() {
            return None;
        }
        let steps = named(&self.in_clear);
        Some(format!(
            "the record holds a password or most of one in clear, in {steps}, as no password \
             field took it; capture it again before you share it"
        ))
    }
}

/// What to say if a masked baseline has most of a password as the text of an ordinary field.
///
/// Other effects are left alone, as a label may well start as a password does.
pub(crate) fn baseline_warning(effects: &Baseline, known: &Secrets) -> Option<String> {
    let tells = |block: &&Block| {
        let mut texts = block.effects().filter_map(|it| it.split_once(" text = "));
        texts.any(|(_, text)| known.mostly_in(text))
    };
    let blocks = effects.blocks.iter().filter(tells);
    let ids: Vec<Id> = blocks.map(|it| it.id.clone()).collect();
    if ids.is_empty() {
        return None;
    }
    Some(format!(
        "the baseline holds most of a password in clear, in {}; capture it again before you \
         share it",
        named(&ids)
    ))
}

fn named(ids: &[Id]) -> String {
    let named = ids.iter().take(NAMED_STEPS);
    let mut steps = named.map(Id::to_string).collect::<Vec<_>>().join(", ");
    if ids.len() > NAMED_STEPS {
        steps += &format!(" and {} more", ids.len() - NAMED_STEPS);
    }
    steps
}
