//! Comparing two lists, in a time that does not grow with the square of their length.
//!
//! The shortest difference takes a time that grows with the square of its own length. So it is
//! looked for only while it is short. Past that, a rough one does: it is correct, but may be longer.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;
use similar::algorithms::{Capture, DiffHook, Replace};
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// The most items that may go or come in a shortest difference. Stored effects depend on it.
pub const MOST_EDITS: usize = 1000;

/// An effect sets this to the name of a property whose difference is a rough one.
pub const REWRITES: &str = "rewrites";

/// The shortest difference if that is quick to find, and else a rough one.
pub fn of<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    if is_short(old, new) {
        shortest(old, new)
    } else {
        rough(old, new)
    }
}

/// Myers's, however long it takes.
pub fn shortest<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    capture_diff_slices(Algorithm::Myers, old, new)
}

/// Whether the [`shortest`] difference is quick to find.
pub fn is_short<T: Eq>(old: &[T], new: &[T]) -> bool {
    if old.len() + new.len() <= MOST_EDITS {
        return true;
    }
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let from_ends = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = from_ends.take_while(|(a, b)| a == b).count();
    let old = &old[head..old.len() - tail];
    let new = &new[head..new.len() - tail];
    // One stretch that only goes or only comes needs no search.
    old.is_empty() || new.is_empty() || has_few_edits(old, new)
}

/// Myers's search, without its result, and given up at [`MOST_EDITS`].
fn has_few_edits<T: Eq>(old: &[T], new: &[T]) -> bool {
    const MIDDLE: usize = MOST_EDITS + 1;
    // For each count of removals less additions, from `MIDDLE`: the most of `old` that is done.
    let mut furthest = vec![0; 2 * MIDDLE + 1];
    for edits in 0..=MOST_EDITS {
        for diagonal in (MIDDLE - edits..=MIDDLE + edits).step_by(2) {
            let by_addition = furthest[diagonal + 1];
            let by_removal = furthest[diagonal - 1] + 1;
            let mut in_old = if diagonal == MIDDLE - edits {
                by_addition
            } else {
                by_addition.max(by_removal)
            };
            let mut in_new = in_old + MIDDLE - diagonal;
            while in_old < old.len() && in_new < new.len() && old[in_old] == new[in_new] {
                in_old += 1;
                in_new += 1;
            }
            if in_old >= old.len() && in_new >= new.len() {
                return true;
            }
            furthest[diagonal] = in_old;
        }
    }
    false
}

/// It pairs the first of each item with the first, and so on, and keeps the most pairs that are in
/// order. Where no item repeats, that is a shortest difference too.
pub fn rough<T: Hash + Eq>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let mut places: HashMap<&T, VecDeque<usize>> = HashMap::default();
    for (index, item) in new.iter().enumerate() {
        places.entry(item).or_default().push_back(index);
    }
    let pair = |(index, item)| Some((index, places.get_mut(item)?.pop_front()?));
    let pairs: Vec<(usize, usize)> = old.iter().enumerate().filter_map(pair).collect();

    let mut hook = Replace::new(Capture::new());
    let mut next = (0, 0);
    let end = (old.len(), new.len());
    for (in_old, in_new) in most_in_order(&pairs).into_iter().chain([end]) {
        if in_old > next.0 {
            let Ok(()) = hook.delete(next.0, in_old - next.0, next.1);
        }
        if in_new > next.1 {
            let Ok(()) = hook.insert(in_old, next.1, in_new - next.1);
        }
        if (in_old, in_new) != end {
            let Ok(()) = hook.equal(in_old, in_new, 1);
        }
        next = (in_old + 1, in_new + 1);
    }
    let Ok(()) = hook.finish();
    hook.into_inner().into_ops()
}

/// The longest increasing subsequence of the pairs, by their second members.
fn most_in_order(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    // For each length, the pair that ends a run of that length lowest.
    let mut ends: Vec<usize> = Vec::new();
    let mut predecessors = Vec::with_capacity(pairs.len());
    for (index, (_, value)) in pairs.iter().enumerate() {
        let length = ends.partition_point(|end| pairs[*end].1 < *value);
        predecessors.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |index| predecessors[*index]);
    let mut run: Vec<_> = backwards.map(|index| pairs[index]).collect();
    run.reverse();
    run
}

#[cfg(test)]
mod tests {
    use similar::DiffTag;

    use super::*;

    fn edit_count(operations: &[DiffOp]) -> usize {
        let edits = operations.iter().filter(|it| it.tag() != DiffTag::Equal);
        edits
            .map(|it| it.old_range().len() + it.new_range().len())
            .sum()
    }

    #[test]
    fn a_rough_difference_accounts_for_every_item_once() {
        let mut random = fastrand::Rng::with_seed(19);
        for _ in 0..500 {
            let mut list =
                || -> Vec<u8> { (0..random.usize(..30)).map(|_| random.u8(..9)).collect() };
            let old = list();
            let new = list();
            let mut next = (0, 0);
            for operation in rough(&old, &new) {
                let (tag, in_old, in_new) = operation.as_tag_tuple();
                assert_eq!((in_old.start, in_new.start), next);
                next = (in_old.end, in_new.end);
                assert!(tag != DiffTag::Equal || old[in_old] == new[in_new]);
            }
            assert_eq!(next, (old.len(), new.len()));
        }
    }

    #[test]
    fn a_difference_is_short_up_to_the_limit_and_no_further() {
        let old: Vec<usize> = (0..4000).collect();
        let without_odd = |count: usize| -> Vec<usize> {
            let is_kept = |item: &usize| item.is_multiple_of(2) || *item >= 2 * count;
            old.iter().copied().filter(is_kept).collect()
        };
        for (count, expected) in [(MOST_EDITS, true), (MOST_EDITS + 1, false)] {
            let new = without_odd(count);
            assert_eq!(is_short(&old, &new), expected);
            assert_eq!(is_short(&new, &old), expected);
            assert_eq!(edit_count(&of(&old, &new)), count);
        }
    }
}
