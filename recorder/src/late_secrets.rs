//! A password that a capture learns only after it has journalled it in clear.

use std::io;

use dacapo_format::answers::Answers;
use dacapo_format::{Datum, EntryKind, Id, Interaction};
use dacapo_store::{Journal, Secrets};

use crate::outside::mask_late;

/// So many steps are named in the warning.
const NAMED_STEPS: usize = 5;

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
                if texts.any(|text| self.known.are_in(text)) {
                    self.in_clear.push(interaction.id.clone());
                }
            }
            EntryKind::CheckPicture | EntryKind::Clock | EntryKind::Arrival => {}
        }
    }

    /// What to say of the passwords that could not be masked, if there are any.
    pub(crate) fn warning(&self) -> Option<String> {
        if self.in_clear.is_empty() {
            return None;
        }
        let named = self.in_clear.iter().take(NAMED_STEPS);
        let mut steps = named.map(Id::to_string).collect::<Vec<_>>().join(", ");
        if self.in_clear.len() > NAMED_STEPS {
            steps += &format!(" and {} more", self.in_clear.len() - NAMED_STEPS);
        }
        Some(format!(
            "the record holds a password in clear, in {steps}, as it was given to an ordinary \
             field; capture it again before you share it"
        ))
    }
}
