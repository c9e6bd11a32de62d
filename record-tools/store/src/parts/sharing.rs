//! Dividing new baselines, answers and pictures between a record and its parts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use dacapo_format::Baseline;
use dacapo_format::answers::Answers;

use super::error::PartError;
use super::expanded::{Expanded, Inclusion};
use super::pictures::{files_of_parts, name_within, picture_beside, picture_name};
use crate::files::NewBaselines;
use crate::side_files::SideFiles;
use crate::{answers, baselines};

/// What a record and its parts do together. What is `None` or absent stays as it is stored.
#[derive(Clone, Debug, Default)]
pub struct Whole {
    /// The effects of all the steps.
    pub effects: Option<Baseline>,
    /// All that is asked and answered.
    pub answers: Option<Answers>,
    /// The file of each picture, by its name.
    pub pictures: BTreeMap<String, Vec<u8>>,
}

/// What becomes of the parts' files, through one or more records.
///
/// By default none changes, and a record gets as its own whatever differs from them.
#[derive(Debug, Default)]
pub struct Sharing {
    /// The records of the parts that take their files from the next record that includes them.
    pub open: BTreeSet<PathBuf>,
    /// The files that parts have been given. They need not be on disk yet.
    pub pending: NewBaselines,
}

impl Expanded {
    /// Leaves of new files for the whole only what is the record's own.
    pub fn keep_own(&self, files: &mut NewBaselines) -> Result<(), PartError> {
        self.revise(files, &mut Sharing::default(), Ok)
    }

    /// Divides anew what [`keep_own`](Self::keep_own) has left, now that parts may change too.
    pub fn share(&self, files: &mut NewBaselines, sharing: &mut Sharing) -> Result<(), PartError> {
        self.revise(files, sharing, |own| self.whole_of(own))
    }

    /// Adds to what is a record's own what its parts have on disk.
    pub fn whole_of(&self, own: Whole) -> Result<Whole, PartError> {
        let on_disk = NewBaselines::default();
        let effects = own.effects.map(|it| self.join_effects(it, &on_disk));
        let answers = own.answers.map(|it| self.join_answers(it, &on_disk));
        Ok(Whole {
            effects: effects.transpose()?,
            answers: answers.transpose()?,
            pictures: own.pictures,
        })
    }

    /// `files` are all of one record, so their kinds tell them apart.
    fn revise(
        &self,
        files: &mut NewBaselines,
        sharing: &mut Sharing,
        complete: impl FnOnce(Whole) -> Result<Whole, PartError>,
    ) -> Result<(), PartError> {
        if self.inclusions().is_empty() {
            return Ok(());
        }
        let find = |is_meant: &dyn Fn(&Path) -> bool| {
            let found = files.paths().find(|path| is_meant(path));
            found.map(Path::to_owned)
        };
        let effects = find(&baselines::is_effects);
        let stored = find(&answers::is_answers);
        let mut pictures = BTreeMap::new();
        for name in self.steps().iter().filter_map(picture_name) {
            let ending = format!(".{name}.png");
            let path = find(&|path| path.to_string_lossy().ends_with(&ending));
            pictures.extend(path.map(|path| (name.to_owned(), path)));
        }

        let mut given = Whole {
            effects: effects.as_ref().and_then(|path| files.effects(path)),
            ..Whole::default()
        };
        if let Some(path) = &stored {
            let read = Answers::read(Cursor::new(files.take(path).unwrap_or_default()));
            given.answers = Some(read.map_err(|error| PartError::Answers(path.clone(), error))?);
        }
        for (name, path) in &pictures {
            let png = files.take(path).unwrap_or_default();
            given.pictures.insert(name.clone(), png);
        }
        let places = Places {
            effects: effects.unwrap_or_default(),
            answers: stored.unwrap_or_default(),
            pictures,
        };
        self.divide_among(complete(given)?, &places, sharing, files)
    }

    /// Adds to `files` the record's own share of a whole, and that of each part that is open.
    pub fn divide(
        &self,
        whole: Whole,
        sharing: &mut Sharing,
        files: &mut NewBaselines,
    ) -> Result<(), PartError> {
        self.divide_beside(whole, &SideFiles::of(self.record(), None), sharing, files)
    }

    /// The same, where its own share has these two files, as that of a row of data does.
    pub fn divide_beside(
        &self,
        mut whole: Whole,
        own: &SideFiles,
        sharing: &mut Sharing,
        files: &mut NewBaselines,
    ) -> Result<(), PartError> {
        // A part's blocks are compared as they will be written.
        whole.effects = whole.effects.map(|it| it.folded());
        let place = |name: &String| (name.clone(), picture_beside(&own.effects, name));
        let places = Places {
            pictures: whole.pictures.keys().map(place).collect(),
            answers: own.answers.clone(),
            effects: own.effects.clone(),
        };
        self.divide_among(whole, &places, sharing, files)
    }

    fn divide_among(
        &self,
        whole: Whole,
        places: &Places,
        sharing: &mut Sharing,
        files: &mut NewBaselines,
    ) -> Result<(), PartError> {
        for inclusion in self.inclusions() {
            if sharing.open.remove(inclusion.part.record()) {
                let of_part = inclusion.share_of(&whole, &sharing.pending)?;
                let mut new = NewBaselines::default();
                inclusion.part.divide(of_part, sharing, &mut new)?;
                sharing.pending.extend(&new);
                files.extend(&new);
            }
        }

        let pending = &sharing.pending;
        if let Some(effects) = whole.effects {
            let own = self.own_effects(effects, pending)?;
            files.add_effects(places.effects.clone(), &own);
        }
        if let Some(answers) = whole.answers {
            let own = self.own_answers(answers, pending)?;
            if own != Answers::default() || places.answers.exists() {
                files.add_answers(places.answers.clone(), &own);
            }
        }
        for (name, png) in whole.pictures {
            let path = &places.pictures[&name];
            // A file of its own would go on winning over the part's, so it must be kept up.
            if path.exists() || inherited_picture(path, &name, pending).as_ref() != Some(&png) {
                files.add_picture(path.clone(), png);
            }
        }
        Ok(())
    }
}

/// The files of one record.
struct Places {
    effects: PathBuf,
    answers: PathBuf,
    pictures: BTreeMap<String, PathBuf>,
}

impl Inclusion {
    /// What the part has done in a whole, under its own names.
    fn share_of(&self, whole: &Whole, pending: &NewBaselines) -> Result<Whole, PartError> {
        let effects = whole
            .effects
            .as_ref()
            .map(|it| self.effects_in(it, pending));
        let answers = whole
            .answers
            .as_ref()
            .map(|it| self.answers_in(it, pending));
        let mut pictures = BTreeMap::new();
        for name in self.part.steps().iter().filter_map(picture_name) {
            let png = whole.pictures.get(&name_within(name, &self.label));
            pictures.extend(png.map(|png| (name.to_owned(), png.clone())));
        }
        Ok(Whole {
            effects: effects.transpose()?,
            answers: answers.transpose()?,
            pictures,
        })
    }
}

fn inherited_picture(own: &Path, name: &str, pending: &NewBaselines) -> Option<Vec<u8>> {
    let read = |file: PathBuf| match pending.bytes(&file) {
        Some(bytes) => Some(bytes.to_vec()),
        None => fs::read(file).ok(),
    };
    files_of_parts(own, name).into_iter().find_map(read)
}
