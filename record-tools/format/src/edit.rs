//! Changes to a record, which its checkpoints and its baseline follow.

use foldhash::HashMap;

use crate::xml::parse_datum;
use crate::{Baseline, Id, Interaction, LimitError, Names, limits};

const MESSAGE_BOX: &str = "CATDlgNotify";

/// A change to a record. An ID is as a person typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Edit {
    /// Replaces a whole path, everywhere or in one interaction.
    Path {
        old: Names,
        new: Names,
        id: Option<String>,
    },
    /// Replaces whole names within paths.
    SubPath { old: Names, new: Names },
    /// Replaces a datum, counted from 1, and keeps its type.
    Data {
        id: String,
        number: usize,
        value: String,
    },
    /// Replaces every text datum that is `old`.
    DataString { old: String, new: String },
    /// Replaces an interaction's event.
    Event { id: String, event: String },
    /// Drops an interaction.
    Delete { id: String },
    /// Drops the interactions with these names in their paths.
    DeleteSubPath { part: Names },
}

/// Why an edit does not fit an interaction.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum EditError {
    #[error("{0} has data 1 to {1}, and no datum {2}")]
    NoDatum(Id, usize, usize),
    #[error("{0}: {1}")]
    Value(Id, String),
    #[error("{0}: {1}")]
    Limit(Id, LimitError),
}

impl Edit {
    fn rename(&self, path: &str) -> Option<String> {
        match self {
            Self::Path { old, new, .. } => old.is(path).then(|| new.to_string()),
            Self::SubPath { old, new } => old.replace(path, new),
            _ => None,
        }
    }

    /// Whether the interaction stays.
    fn apply(&self, it: &mut Interaction) -> Result<bool, EditError> {
        match self {
            Self::Path { id: Some(id), .. } | Self::Data { id, .. } | Self::Event { id, .. }
                if !it.id.is_named(id) => {}
            Self::Path { .. } | Self::SubPath { .. } => it.rename(|path| self.rename(path)),
            Self::Data { number, value, .. } => {
                let absent = EditError::NoDatum(it.id.clone(), it.data.len(), *number);
                let datum = number
                    .checked_sub(1)
                    .and_then(|index| it.data.get_mut(index))
                    .ok_or(absent)?;
                *datum = parse_datum(datum.type_name(), value)
                    .map_err(|cause| EditError::Value(it.id.clone(), cause))?;
            }
            Self::DataString { old, new } => {
                let matching = it.data.iter_mut().filter(|datum| datum.text() == Some(old));
                matching.for_each(|datum| *datum = new.as_str().into());
            }
            Self::Event { event, .. } => it.event = event.as_str().into(),
            Self::Delete { id } => return Ok(!it.id.is_named(id)),
            Self::DeleteSubPath { part } => {
                return Ok(
                    !part.is_in(&it.path) && !it.page().is_some_and(|page| part.is_in(&page))
                );
            }
        }
        limits::check(it)
            .map(|()| true)
            .map_err(|limit| EditError::Limit(it.id.clone(), limit))
    }
}

/// One edit of one record, whose interactions go through it in order.
#[derive(Debug)]
pub struct Editing<'a> {
    edit: &'a Edit,
    baseline: Option<Baseline>,
    /// What the baseline must know of the interactions that were changed (`Some`) or dropped.
    fates: HashMap<Id, Option<String>>,
    /// The dropped answers to message boxes, with the path of each box.
    answers: HashMap<Id, Names>,
    pages: Vec<String>,
}

impl<'a> Editing<'a> {
    /// Starts on a record that has this baseline, if any.
    pub fn new(edit: &'a Edit, baseline: Option<Baseline>) -> Self {
        Self {
            edit,
            baseline,
            fates: HashMap::default(),
            answers: HashMap::default(),
            pages: Vec::new(),
        }
    }

    /// What the next interaction becomes. `None` if it is dropped.
    pub fn apply(&mut self, before: &Interaction) -> Result<Option<Interaction>, EditError> {
        let mut after = before.clone();
        let after = self.edit.apply(&mut after)?.then_some(after);
        if self.baseline.is_some() {
            self.pages
                .extend(before.page().filter(|page| !self.pages.contains(page)));
            if after.as_ref().is_none_or(|after| !after.is_same(before)) {
                self.fates
                    .insert(before.id.clone(), after.as_ref().map(Interaction::words));
            }
            if after.is_none() && before.class() == MESSAGE_BOX && !before.is_checkpoint() {
                self.answers.extend(
                    before
                        .path
                        .parse()
                        .ok()
                        .map(|path| (before.id.clone(), path)),
                );
            }
        }
        Ok(after)
    }

    /// The baseline of the edited record.
    pub fn finish(mut self) -> Option<Baseline> {
        let mut followed = Baseline::default();
        for mut block in self.baseline.take()?.blocks {
            if matches!(
                self.edit,
                Edit::Path { id: None, .. } | Edit::SubPath { .. }
            ) {
                let rename = |path: &str| self.edit.rename(path);
                block.revise(|effects| {
                    effects
                        .iter_mut()
                        .for_each(|effect| effect.rename(rename, &self.pages))
                });
            }
            match (self.fates.get(&block.id), self.answers.get(&block.id)) {
                // With the box gone, the step that opened it does at once what the answer did.
                (_, Some(message)) => {
                    let is_of_box =
                        |effect: &crate::effect::Effect| effect.is_of(|path| message.is(path));
                    let opener = followed
                        .blocks
                        .iter_mut()
                        .rfind(|earlier| earlier.parts().iter().any(is_of_box));
                    if let Some(opener) = opener {
                        opener.revise(|effects| effects.retain(|effect| !is_of_box(effect)));
                        block.revise(|effects| effects.retain(|effect| !is_of_box(effect)));
                        opener.absorb(&block);
                    }
                }
                (Some(None), _) => {}
                (Some(Some(words)), _) => followed.blocks.push(crate::Block {
                    words: words.clone(),
                    ..block
                }),
                (None, _) => followed.blocks.push(block),
            }
        }
        if let Edit::DeleteSubPath { part } = self.edit {
            followed.forget(part);
        }
        followed.blocks.retain(|block| !block.effects.is_empty());
        Some(followed)
    }
}

impl Interaction {
    /// Whether both would be written alike. Unlike `==`, it takes a datum that is not a number as equal to itself.
    pub fn is_same(&self, other: &Self) -> bool {
        let has_nan = || {
            self.data.iter().any(|datum| {
                matches!(datum, crate::Datum::Float(x) if x.is_nan())
                    || matches!(datum, crate::Datum::Double(x) if x.is_nan())
            })
        };
        self == other || has_nan() && format!("{self:?}") == format!("{other:?}")
    }
}
