//! The questions that the offers raise: one for each change, whatever number of tests it is in.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use dacapo_format::Baseline;
use dacapo_store::parts::{Expanded, Library, picture_baseline};
use dacapo_store::{BaselineError, baselines};
use dacapo_target::hashing::{hash_text, mix};
use serde::Serialize;

use super::comparison::Comparison;
use super::likeness;
use super::offer::{self, Offer, OfferedPicture, Offers};

/// All that waits for review.
#[derive(Default, Serialize)]
pub(crate) struct Pending {
    pub(crate) changes: Vec<Change>,
    /// Why some failed tests have no change here.
    pub(crate) warnings: Vec<String>,
    #[serde(skip)]
    pub(super) tests: Vec<Failed>,
}

/// One question.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Change {
    /// A hash of its variants. So it stands for nothing that has not been shown under it.
    pub id: String,
    /// What sort of baseline it is in.
    pub kind: Kind,
    /// The tests that have it.
    pub tests: BTreeSet<String>,
    /// The ways in which it shows, such as with other data.
    pub variants: Vec<Variant>,
    #[serde(skip)]
    pub(super) targets: Vec<Target>,
}

/// A sort of baseline.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Kind {
    Effects,
    Picture,
}

/// One form that a change takes.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// As a diff shows them.
    pub lines: Vec<String>,
    /// Where it takes that form.
    pub places: Vec<Place>,
}

/// Where a change is.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The test, with its row if it has rows.
    pub test: String,
    /// A block's heading, or the name of a file.
    pub at: String,
    /// For a picture, the files to look at.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<PathBuf>,
}

/// A test whose offer still fits its files.
pub(super) struct Failed {
    pub(super) folder: PathBuf,
    pub(super) offer: Offer,
    pub(super) record: Expanded,
    pub(super) effects: Effects,
}

pub(super) enum Effects {
    Unchecked,
    /// The stored baseline is missing, or damaged.
    New(Baseline),
    Compared(Comparison),
}

/// What accepting a change does to one test.
pub(super) struct Target {
    /// Its position among the tests.
    pub(super) test: usize,
    pub(super) subject: Subject,
    /// The same in every run that offers the same.
    pub(super) signature: String,
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Edit(usize),
    AllEffects,
    Picture(usize),
}

/// One difference in one test.
struct Item {
    /// It goes with the items that have any of these.
    keys: Vec<String>,
    lines: Vec<String>,
    place: Place,
    target: Target,
}

impl Pending {
    /// `selected` has the IDs of the tests to look at. `None` takes all.
    pub(crate) fn load(offers: &Offers, selected: Option<&BTreeSet<String>>) -> Self {
        let workspace = &offers.workspace;
        let mut pending = Self::default();
        for folder in offers.folders() {
            let Ok(offer) = Offer::read(&folder) else {
                let folder = folder.display();
                let warning = format!("{folder} cannot be read: run its test again");
                pending.warnings.push(warning);
                continue;
            };
            let is_selected = selected.is_none_or(|tests| tests.contains(&offer.test));
            if is_selected && workspace.join(&offer.script).exists() {
                let name = offer.name();
                match Failed::open(workspace, folder, offer) {
                    Ok(test) => pending.tests.push(test),
                    Err(reason) => pending.warnings.push(format!("{name}: {reason}")),
                }
            }
        }
        let mut items = Vec::new();
        for (position, test) in pending.tests.iter().enumerate() {
            let mut own = test.items(workspace, position);
            own.retain(|item| !test.offer.rejected.contains(&item.target.signature));
            items.append(&mut own);
        }
        pending.changes = grouped(items).into_iter().map(Change::of).collect();
        pending
    }
}

impl Failed {
    fn open(workspace: &Path, folder: PathBuf, offer: Offer) -> Result<Self, String> {
        if let Some(path) = offer.changed_source(workspace) {
            let path = path.display();
            return Err(format!("{path} has changed since it ran: run it again"));
        }
        if let Some(obstacle) = &offer.obstacle {
            return Err(obstacle.clone());
        }
        let path = workspace.join(&offer.record);
        let mut library = Library::around(path.parent().unwrap_or(workspace));
        let record = library.read(&path).map_err(|error| error.to_string())?;
        let mut effects = Effects::Unchecked;
        if let Some(offered) = &offer.effects {
            let new = offered
                .text
                .parse::<Baseline>()
                .map_err(|it| it.to_string())?;
            effects = match baselines::read_optional(&workspace.join(&offered.path)) {
                Ok(Some(own)) => {
                    let stored = record.baseline(own).map_err(|error| error.to_string())?;
                    Effects::Compared(Comparison::new(&stored, &new))
                }
                Ok(None) | Err(BaselineError::Parse(_)) => Effects::New(new),
                Err(error) => return Err(format!("{}: {error}", offered.path.display())),
            };
        }
        Ok(Self {
            folder,
            offer,
            record,
            effects,
        })
    }

    fn items(&self, workspace: &Path, test: usize) -> Vec<Item> {
        let item = |subject, keys, lines: Vec<String>, at: String| Item {
            keys,
            target: Target {
                test,
                subject,
                signature: format!("{:016x}", hash_text(&format!("{at} {lines:?}"))),
            },
            lines,
            place: Place {
                test: self.offer.name(),
                at,
                images: Vec::new(),
            },
        };
        let mut items = Vec::new();
        match &self.effects {
            Effects::Unchecked => {}
            Effects::New(baseline) => {
                let text = baseline.to_string();
                let lines = text.lines().map(|line| format!("+ {line}")).collect();
                let at = "a whole baseline, as it has none that can be read".to_owned();
                items.push(item(Subject::AllEffects, vec![text], lines, at));
            }
            Effects::Compared(Comparison { edits, .. }) => {
                for (index, (edit, keys)) in edits.iter().zip(likeness::keys(edits)).enumerate() {
                    let at = format!("[{}] {}", edit.block, edit.words);
                    items.push(item(Subject::Edit(index), keys, edit.lines(), at));
                }
            }
        }
        for (index, picture) in self.offer.pictures.iter().enumerate() {
            let stored = picture_baseline(&workspace.join(&picture.path), &picture.name);
            let stored = offer::state(&stored);
            if stored == picture.state {
                continue;
            }
            let lines = vec![
                format!("  {}", picture.difference),
                format!("- {stored}"),
                format!("+ {}", picture.state),
            ];
            let at = format!("the picture {}", picture.name);
            let mut item = item(Subject::Picture(index), vec![lines.concat()], lines, at);
            item.place.images = self.images(picture);
            items.push(item);
        }
        items
    }

    fn images(&self, picture: &OfferedPicture) -> Vec<PathBuf> {
        let kinds = ["expected", "actual", "difference"].into_iter();
        let images = kinds.map(|kind| picture.image(&self.folder, kind));
        images.filter(|image| image.exists()).collect()
    }
}

/// Items that share a key are in one group, and so are those that are linked through others.
fn grouped(items: Vec<Item>) -> Vec<Vec<Item>> {
    // Each item leads to an earlier one of its group, and the first to itself.
    let mut earlier: Vec<usize> = (0..items.len()).collect();
    let first_of = |earlier: &[usize], mut index: usize| {
        while earlier[index] != index {
            index = earlier[index];
        }
        index
    };
    let mut holders: HashMap<&str, usize> = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        for key in &item.keys {
            let one = first_of(&earlier, *holders.entry(key).or_insert(index));
            let other = first_of(&earlier, index);
            earlier[one.max(other)] = one.min(other);
        }
    }
    let mut groups: Vec<Vec<Item>> = items.iter().map(|_| Vec::new()).collect();
    for (index, item) in items.into_iter().enumerate() {
        groups[first_of(&earlier, index)].push(item);
    }
    groups.retain(|group| !group.is_empty());
    groups
}

impl Change {
    fn of(items: Vec<Item>) -> Self {
        let mut change = Self {
            id: String::new(),
            kind: match items[0].target.subject {
                Subject::Picture(_) => Kind::Picture,
                Subject::Edit(_) | Subject::AllEffects => Kind::Effects,
            },
            tests: BTreeSet::new(),
            variants: Vec::new(),
            targets: Vec::new(),
        };
        let mut hash = 0;
        let mut positions: HashMap<Vec<String>, usize> = HashMap::new();
        for item in items {
            hash = mix(hash, hash_text(&item.place.test));
            hash = mix(hash, hash_text(&item.target.signature));
            change.tests.insert(item.place.test.clone());
            change.targets.push(item.target);
            let position = positions.entry(item.lines).or_insert_with_key(|lines| {
                change.variants.push(Variant {
                    lines: lines.clone(),
                    places: Vec::new(),
                });
                change.variants.len() - 1
            });
            change.variants[*position].places.push(item.place);
        }
        change.id = format!("{:010x}", hash >> 24);
        change
    }
}
