//! A checksum of a sequence that says where it differs from another, if that is in one or two
//! places.
//!
//! It is the four syndromes of a Reed-Solomon code. With the items' hashes `h` at the places
//! `x = 1, 2, …`, they are the sums of `h`, `h·x`, `h·x²` and `h·x³`, modulo a prime. The items that
//! two sequences share cancel in the difference of their sums, and what is left gives the places of
//! the others.

use std::{array, fmt};

use super::functions::mix;

/// The greatest below 2³², so that a product fits in 64 bits.
const PRIME: u64 = 4_294_967_291;
const HEX_DIGITS: usize = 8;

/// The checksum of a sequence of hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum([u64; 4]);

impl Checksum {
    /// That of these hashes, in this order.
    pub fn of(hashes: impl Iterator<Item = u64>) -> Self {
        let mut sums = [0; 4];
        for (place, hash) in (1..).zip(hashes) {
            // With the place mixed in, no regular pattern of wrong items can cancel itself out.
            let mut term = mix(hash, place) % PRIME;
            for sum in &mut sums {
                *sum = (*sum + term) % PRIME;
                term = times(term, place);
            }
        }
        Self(sums)
    }

    /// The reverse of `Display`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut sums = [0; 4];
        for (index, sum) in sums.iter_mut().enumerate() {
            let digits = text.get(index * HEX_DIGITS..(index + 1) * HEX_DIGITS)?;
            *sum = u64::from_str_radix(digits, 16).ok()? % PRIME;
        }
        Some(Self(sums))
    }

    /// The indices, below `count`, at which the two sequences differ. `None` if there are more than
    /// two.
    pub fn differences(self, other: Self, count: usize) -> Option<Vec<usize>> {
        if self == other {
            return Some(Vec::new());
        }
        let [d0, d1, d2, d3] = array::from_fn(|power| minus(self.0[power], other.0[power]));
        let places = 1..=count as u64;
        let index_of = |place: u64| place as usize - 1;

        // With one wrong item, each sum is the one before times its place.
        let is_the_one =
            |x: &u64| times(d0, *x) == d1 && times(d1, *x) == d2 && times(d2, *x) == d3;
        if let Some(place) = places.clone().find(is_the_one) {
            return Some(vec![index_of(place)]);
        }

        // With two, their places are the roots of the error locator a·x² - b·x + c.
        let a = minus(times(d1, d1), times(d0, d2));
        let b = minus(times(d1, d2), times(d0, d3));
        let c = minus(times(d2, d2), times(d1, d3));
        let is_root = |x: &u64| (times(a, times(*x, *x)) + c) % PRIME == times(b, *x);
        let roots: Vec<usize> = places.filter(is_root).take(3).map(index_of).collect();
        (roots.len() == 2).then_some(roots)
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|sum| write!(f, "{sum:08x}"))
    }
}

fn times(one: u64, other: u64) -> u64 {
    one * other % PRIME
}

fn minus(one: u64, other: u64) -> u64 {
    (one + PRIME - other) % PRIME
}

#[cfg(test)]
mod tests {
    use super::*;

    const COUNT: usize = 40;

    fn spoilt_at(wrong: &[usize]) -> Checksum {
        Checksum::of((0..COUNT).map(|index| u64::from(wrong.contains(&index))))
    }

    #[test]
    fn any_one_or_two_wrong_items_are_found_and_three_are_not_guessed_at() {
        let right = Checksum::parse(&spoilt_at(&[]).to_string()).unwrap();
        let found = |wrong: &[usize]| spoilt_at(wrong).differences(right, COUNT);
        for first in 0..COUNT {
            assert_eq!(found(&[first]), Some(vec![first]));
            for second in first + 1..COUNT - 1 {
                assert_eq!(found(&[first, second]), Some(vec![first, second]));
                assert_eq!(found(&[first, second, COUNT - 1]), None);
            }
        }
    }

    /// The Thue-Morse sequence and its opposite have equal sums of the first powers of their places.
    #[test]
    fn a_pattern_that_cancels_in_plain_power_sums_is_noticed() {
        let pattern = |flip| (0..32_u32).map(move |it| u64::from((it.count_ones() + flip) % 2));
        assert_ne!(Checksum::of(pattern(0)), Checksum::of(pattern(1)));
    }
}
