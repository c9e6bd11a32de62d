//! Comparing the pictures of checkpoints with their baselines, or gathering new ones.

use std::path::Path;
use std::{fs, mem};

use dacapo_format::png;
use dacapo_protocol::{Failure, FailureKind, Request, codes};
use dacapo_recorder::{Head, NewPicture};
use dacapo_store::{NewFile, Scenario};
use dacapo_target::{Picture, Target};

use crate::checkpoints::DrawnPicture;
use crate::context::Context;
use crate::observer::Observer;
use crate::record::Record;

/// Fails at a picture that differs, and leaves it in the test's output folder with its baseline.
pub(super) struct PictureCheck;

impl<T: Target> Observer<T> for PictureCheck {
    fn picture_drawn(
        &mut self,
        context: &mut Context<T>,
        drawn: &DrawnPicture,
    ) -> Result<(), Failure> {
        let actual = &drawn.picture;
        let leave = |failure, pictures: &[(&str, &Picture)]| {
            Err(leave_pictures(failure, drawn, pictures, &context.scenario))
        };
        let expected = match read_baseline(&drawn.baseline) {
            Ok(expected) => expected,
            Err(failure) => return leave(failure, &[("actual", actual)]),
        };
        let Some(difference) = expected.difference(actual) else {
            // Their sizes differ, which is what `Debug` shows.
            let failure = differs().comparing(format!("{expected:?}"), format!("{actual:?}"));
            return leave(failure, &[("expected", &expected), ("actual", actual)]);
        };
        if difference.percent <= drawn.tolerance {
            return Ok(());
        }
        let failure = differs().comparing(
            format!("at most {}% of the pixels to differ", drawn.tolerance),
            format!(
                "that {} do, which is {:.2}%",
                difference.pixels, difference.percent
            ),
        );
        let pictures = [
            ("expected", &expected),
            ("actual", actual),
            ("difference", &difference.picture),
        ];
        leave(failure, &pictures)
    }
}

fn differs() -> Failure {
    Failure::new(
        codes::DIFFERENT,
        "a picture differs",
        "If the change is meant, run the test again with --update.",
    )
}

fn read_baseline(path: &Path) -> Result<Picture, Failure> {
    let unreadable = |reason: String| {
        let failure = Failure::new(
            codes::DIFFERENT,
            "the picture's baseline cannot be read",
            "To write it, run the test again with --update.",
        );
        failure
            .comparing(path.display(), reason)
            .of_kind(FailureKind::Setup)
    };
    let bytes = fs::read(path).map_err(|error| unreadable(error.to_string()))?;
    png::decode(&bytes).map_err(|error| unreadable(error.to_string()))
}

/// Writes each picture to the output folder, and notes in the failure where it is.
fn leave_pictures(
    mut failure: Failure,
    drawn: &DrawnPicture,
    pictures: &[(&str, &Picture)],
    scenario: &Scenario,
) -> Failure {
    for (kind, picture) in pictures {
        let path = scenario.output(&format!("{}.{kind}.png", drawn.name));
        let note = match NewFile::replace(&path, &png::encode(picture)) {
            Ok(()) => format!("{kind}: {}", path.display()),
            Err(error) => format!("cannot write {}: {error}", path.display()),
        };
        failure.notes.push(note);
    }
    failure
}

/// Keeps the pictures as new baselines, for `--update` or for a capture that goes on from a
/// journal.
pub(super) struct PictureGatherer {
    pictures: Vec<NewPicture>,
    is_updating: bool,
    is_journal: bool,
}

impl PictureGatherer {
    pub(super) fn new(request: &Request, record: &Record) -> Self {
        Self {
            pictures: Vec::new(),
            is_updating: request.update,
            is_journal: record.is_journal(),
        }
    }
}

impl<T: Target> Observer<T> for PictureGatherer {
    fn picture_drawn(
        &mut self,
        context: &mut Context<T>,
        drawn: &DrawnPicture,
    ) -> Result<(), Failure> {
        if self.is_journal {
            let remark = format!("{} was not compared: a journal keeps no pictures", drawn.id);
            context.outcome.remarks.push(remark);
        }
        self.pictures.push(NewPicture {
            path: drawn.baseline.clone(),
            png: png::encode(&drawn.picture),
        });
        Ok(())
    }

    fn passed(&mut self, context: &mut Context<T>) -> Result<(), Failure> {
        if !self.is_updating {
            return Ok(());
        }
        for picture in self.pictures.drain(..) {
            context.new_baselines.add_picture(picture.path, picture.png);
        }
        Ok(())
    }

    fn hand_over(&mut self, head: &mut Head) {
        head.pictures = mem::take(&mut self.pictures);
    }
}
