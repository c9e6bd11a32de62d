//! Checkpoints on a property, and on a picture.

use std::fs;
use std::path::PathBuf;

use dacapo_format::{Datum, Interaction};
use dacapo_model::{Application, NodeId};
use dacapo_protocol::{Failure, codes};
use dacapo_store::{NewFile, Scenario};
use dacapo_view::{Picture, Screen};

use crate::{direct, target};

/// Of a longer value, a message shows only the start.
const LONGEST_SHOWN: usize = 2000;
const UPDATE: &str = "If the change is meant, run the test again with --update.";

fn malformed(expected: &str) -> Failure {
    Failure::new(
        codes::STATE,
        "the checkpoint is malformed",
        "Mend it in the record's XML.",
    )
    .comparing(expected, "other data")
}

pub(crate) fn property(
    app: &dyn Application,
    node: NodeId,
    interaction: &Interaction,
    scenario: &Scenario,
) -> Result<(), Failure> {
    let [Datum::Char(name), expected, ..] = interaction.arguments() else {
        return Err(malformed("a property's name, then its value"));
    };
    let found = direct::property(app, node, name)?;
    let expected = expected.to_string();
    let is_same_number = || {
        &**name == "value"
            && found
                .parse::<f64>()
                .is_ok_and(|number| expected.parse() == Ok(number))
    };
    let masked = scenario.mask(found.clone());
    if found == expected || masked == expected || is_same_number() {
        return Ok(());
    }
    let shown = |value: &str| {
        format!(
            "{name} = {:?}",
            value.chars().take(LONGEST_SHOWN).collect::<String>()
        )
    };
    let failure = Failure::new(
        codes::DIFFERENT,
        "a checkpoint differs",
        format!(
            "Mend the application or, if the change is meant, the record: `recordtools -ChangeData {} 4 VALUE --in-place`, in its folder.",
            interaction.id
        ),
    );
    Err(failure.comparing(shown(&expected), shown(&masked)))
}

/// A picture that has been drawn, and what to compare it with.
pub(crate) struct PictureCheck {
    name: String,
    tolerance: f64,
    pub(crate) baseline: PathBuf,
    pub(crate) actual: Picture,
}

impl PictureCheck {
    pub(crate) fn draw(
        app: &dyn Application,
        node: NodeId,
        interaction: &Interaction,
        scenario: &Scenario,
    ) -> Result<Self, Failure> {
        let is_plain = |name: &&str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        };
        let data = interaction.arguments();
        let name = data
            .first()
            .and_then(Datum::text)
            .filter(is_plain)
            .ok_or_else(|| malformed("a name of letters, digits, spaces, - and _"))?;
        let tolerance = data
            .get(1)
            .map_or(Some(0.0), Datum::real)
            .filter(|share| (0.0..100.0).contains(share));
        let tolerance =
            tolerance.ok_or_else(|| malformed("a tolerance from 0 to below 100 per cent"))?;
        let masked = data
            .iter()
            .skip(2)
            .map(|path| target::resolve(app.tree(), &path.to_string()))
            .collect::<Result<Vec<_>, _>>()?;
        // A new screen has no focus, scrolling or pointer, so the picture does not depend on the way that input took.
        let actual = Screen::default().picture(app, node, &masked);
        let actual = actual.map_err(|error| {
            Failure::new(
                codes::DIFFERENT,
                error,
                "Take the picture of a node that is in view.",
            )
        })?;
        Ok(Self {
            name: name.to_owned(),
            tolerance,
            baseline: scenario.baseline(&format!("{name}.png")),
            actual,
        })
    }

    /// On a difference, leaves the pictures in the test's output folder.
    pub(crate) fn compare(&self, scenario: &Scenario) -> Result<(), Failure> {
        let read = fs::read(&self.baseline).map_err(|error| error.to_string());
        let expected =
            read.and_then(|bytes| Picture::from_png(&bytes).map_err(|error| error.to_string()));
        let difference = expected
            .as_ref()
            .ok()
            .and_then(|expected| expected.difference(&self.actual));
        let differs = || Failure::new(codes::DIFFERENT, "a picture differs", UPDATE);
        let failure = match (&expected, &difference) {
            (_, Some(difference)) if difference.percent <= self.tolerance => return Ok(()),
            (_, Some(difference)) => differs().comparing(
                format!("at most {}% of the pixels to differ", self.tolerance),
                format!(
                    "that {} do, which is {:.2}%",
                    difference.pixels, difference.percent
                ),
            ),
            (Ok(expected), None) => {
                differs().comparing(format!("{expected:?}"), format!("{:?}", self.actual))
            }
            (Err(error), None) => Failure::new(
                codes::DIFFERENT,
                "the picture's baseline cannot be read",
                "To write it, run the test again with --update.",
            )
            .comparing(self.baseline.display(), error),
        };
        let pictures = [
            ("expected", expected.as_ref().ok()),
            ("actual", Some(&self.actual)),
            ("difference", difference.as_ref().map(|d| &d.picture)),
        ];
        Err(pictures
            .into_iter()
            .filter_map(|(kind, picture)| Some((kind, picture?)))
            .fold(failure, |failure, (kind, picture)| {
                let path = scenario.output(&format!("{}.{kind}.png", self.name));
                match NewFile::replace(&path, &picture.to_png()) {
                    Ok(()) => failure.noting(format!("{kind}: {}", path.display())),
                    Err(error) => {
                        failure.noting(format!("cannot write {}: {error}", path.display()))
                    }
                }
            }))
    }
}
