//! Comparing the pictures of checkpoints with their baselines, or gathering new ones.

use std::fs;
use std::path::Path;

use dacapo_format::{Id, png};
use dacapo_protocol::{Failure, FailureKind, Request, codes};
use dacapo_recorder::{Head, NewPicture};
use dacapo_store::parts::picture_baseline;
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
        let expected = match read_baseline(&picture_baseline(&drawn.baseline, &drawn.name)) {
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
        "If the change is meant, accept it with `mkodt --review`, or run the test again with \
         --update.",
    )
}

fn read_baseline(path: &Path) -> Result<Picture, Failure> {
    let unreadable = |reason: String| {
        let failure = Failure::new(
            codes::DIFFERENT,
            "the picture's baseline cannot be read",
            "To write it, use `mkodt --review`, or run the test again with --update.",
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
    pictures: Vec<Gathered>,
    is_updating: bool,
    is_journal: bool,
}

/// A picture, with what its checkpoint will ask of the baseline.
struct Gathered {
    id: Id,
    tolerance: f64,
    picture: NewPicture,
}

impl Gathered {
    fn would_pass_with(&self, baseline: &Picture) -> bool {
        let own = png::decode(&self.picture.png).ok();
        let difference = own.and_then(|own| baseline.difference(&own));
        difference.is_some_and(|difference| difference.percent <= self.tolerance)
    }
}

impl PictureGatherer {
    pub(super) fn new(request: &Request, record: &Record) -> Self {
        Self {
            pictures: Vec::new(),
            is_updating: request.update,
            is_journal: record.is_journal(),
        }
    }

    /// Checkpoints of one name share a file, which gets the picture of the last of them.
    fn verify_namesakes(&self, drawn: &DrawnPicture) -> Result<(), Failure> {
        for earlier in &self.pictures {
            if earlier.picture.path == drawn.baseline && !earlier.would_pass_with(&drawn.picture) {
                let cause = "two picture checkpoints have one name, and their pictures differ";
                let advice = format!(
                    "Rename one: `recordtools -ChangeData {} 3 NAME --in-place`, in its folder.",
                    drawn.id
                );
                let note = format!("{} is named {:?} too", earlier.id, drawn.name);
                return Err(Failure::new(codes::DIFFERENT, cause, advice).noting(note));
            }
        }
        Ok(())
    }
}

impl<T: Target> Observer<T> for PictureGatherer {
    fn picture_drawn(
        &mut self,
        context: &mut Context<T>,
        drawn: &DrawnPicture,
    ) -> Result<(), Failure> {
        if self.is_journal {
            let warning = format!("{} was not compared: a journal keeps no pictures", drawn.id);
            context.outcome.warnings.push(warning);
        }
        if self.is_updating {
            self.verify_namesakes(drawn)?;
        }
        self.pictures.push(Gathered {
            id: drawn.id.clone(),
            tolerance: drawn.tolerance,
            picture: NewPicture {
                path: drawn.baseline.clone(),
                png: png::encode(&drawn.picture),
            },
        });
        Ok(())
    }

    fn passed(&mut self, context: &mut Context<T>) -> Result<(), Failure> {
        if !self.is_updating {
            return Ok(());
        }
        for Gathered { picture, .. } in self.pictures.drain(..) {
            context.new_baselines.add_picture(picture.path, picture.png);
        }
        Ok(())
    }

    fn hand_over(&mut self, head: &mut Head) {
        head.pictures = self.pictures.drain(..).map(|it| it.picture).collect();
    }
}
