//! One baseline for a record and its parts, and the share of it that is the record's own.

use dacapo_format::{Baseline, Block, Id};
use foldhash::{HashMap, HashSet};

use super::error::PartError;
use super::expanded::{Expanded, Inclusion};
use crate::baselines;
use crate::files::NewBaselines;

impl Expanded {
    /// The baseline of the whole, in which a block of `own` wins over the part's.
    ///
    /// A step that has a block in neither must have no effects, so each is checked.
    pub fn baseline(&self, own: Baseline) -> Result<Baseline, PartError> {
        self.join_effects(own, &NewBaselines::default())
    }

    /// `pending` has the files of parts that are about to replace those on disk.
    pub(super) fn join_effects(
        &self,
        own: Baseline,
        pending: &NewBaselines,
    ) -> Result<Baseline, PartError> {
        let mut inherited = self.inherited_effects(pending)?;
        let mut whole = if inherited.checks_start_up() {
            inherited.emptied()
        } else {
            own.emptied()
        };
        let overridden: HashSet<&Id> = own.blocks.iter().map(|block| &block.id).collect();
        inherited.blocks.retain(|it| !overridden.contains(&it.id));

        whole.blocks = own.blocks;
        whole.blocks.append(&mut inherited.blocks);
        whole.blocks.retain(|it| it.effects().next().is_some());
        self.put_in_order(&mut whole);
        Ok(whole)
    }

    /// The blocks of `whole` that the parts do not have, and an empty one for each that only the
    /// parts have.
    pub(super) fn own_effects(
        &self,
        mut whole: Baseline,
        pending: &NewBaselines,
    ) -> Result<Baseline, PartError> {
        let inherited = self.inherited_effects(pending)?;
        let found = by_id(&whole);
        let mut same = HashSet::default();
        let mut emptied = Vec::new();
        for (id, expected) in by_id(&inherited) {
            match found.get(id) {
                Some(blocks) if lines(blocks).eq(lines(&expected)) => {
                    same.insert(id.clone());
                }
                Some(_) => {}
                // A released baseline says nothing of the start-up, and not that nothing is there.
                None if expected[0].is_start_up() && !whole.checks_start_up() => {}
                None => emptied.push(expected[0].without_effects()),
            }
        }
        whole.blocks.retain(|block| !same.contains(&block.id));
        emptied.sort_by_cached_key(|block| block.id.to_string());
        whole.blocks.append(&mut emptied);
        self.put_in_order(&mut whole);
        Ok(whole)
    }

    fn inherited_effects(&self, pending: &NewBaselines) -> Result<Baseline, PartError> {
        let mut inherited = Baseline::default();
        for inclusion in self.inclusions() {
            let part = &inclusion.part;
            let of_part = part.join_effects(part.stored_effects(pending)?, pending)?;
            if inclusion.is_leading() {
                inherited = of_part.emptied();
            }
            for mut block in of_part.blocks {
                if !block.is_start_up() {
                    block.id = block.id.within(&inclusion.label);
                } else if !inclusion.is_leading() {
                    continue;
                }
                inherited.blocks.push(block);
            }
        }
        Ok(inherited)
    }

    /// What its own file holds. With no file, that is nothing.
    pub(super) fn stored_effects(&self, pending: &NewBaselines) -> Result<Baseline, PartError> {
        let path = baselines::path_of(self.record());
        if let Some(baseline) = pending.effects(&path) {
            return Ok(baseline);
        }
        let stored = baselines::read_optional(&path);
        let stored = stored.map_err(|error| PartError::Baseline(path, error))?;
        Ok(stored.unwrap_or_default())
    }

    /// The start-up comes first, and a block of no step last.
    fn put_in_order(&self, baseline: &mut Baseline) {
        let positions = self.positions();
        baseline.blocks.sort_by_cached_key(|block| {
            let position = positions.get(&block.id).copied();
            (!block.is_start_up(), position.unwrap_or(usize::MAX))
        });
    }
}

impl Inclusion {
    /// What the part has done in a whole, under the part's own IDs.
    pub(super) fn effects_in(
        &self,
        whole: &Baseline,
        pending: &NewBaselines,
    ) -> Result<Baseline, PartError> {
        // Only where the part comes first does the whole know how the part's application starts.
        let mut of_part = if self.is_leading() {
            whole.clone()
        } else {
            let stored = self.part.stored_effects(pending)?;
            self.part.join_effects(stored, pending)?
        };
        of_part.blocks.retain(Block::is_start_up);

        let inner_ids = self.inner_ids();
        for block in &whole.blocks {
            if let Some(id) = inner_ids.get(&block.id) {
                let mut block = block.clone();
                block.id = (*id).clone();
                of_part.blocks.push(block);
            }
        }
        Ok(of_part)
    }
}

/// An ID has one block, unless a record has that ID twice.
fn by_id(baseline: &Baseline) -> HashMap<&Id, Vec<&Block>> {
    let mut blocks: HashMap<&Id, Vec<&Block>> = HashMap::default();
    for block in &baseline.blocks {
        blocks.entry(&block.id).or_default().push(block);
    }
    blocks
}

fn lines<'a>(blocks: &'a [&Block]) -> impl Iterator<Item = &'a str> {
    blocks.iter().flat_map(|block| block.effects())
}
