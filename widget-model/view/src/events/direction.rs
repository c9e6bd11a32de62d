//! A step through things that are in a row: tab stops, tabs, a menu's entries.

use dacapo_model::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Previous,
    Next,
}

impl Direction {
    pub(crate) fn of_arrow(key: Key) -> Option<Self> {
        match key {
            Key::Left | Key::Up => Some(Self::Previous),
            Key::Right | Key::Down => Some(Self::Next),
            _ => None,
        }
    }

    /// The position after this one. `None` before the first; the caller knows the last.
    pub(crate) fn step(self, position: usize) -> Option<usize> {
        match self {
            Self::Previous => position.checked_sub(1),
            Self::Next => Some(position + 1),
        }
    }

    /// Every position below `count` once, from the one after `from`, going round past the ends.
    /// From nowhere, it starts at an end.
    pub(crate) fn cycle(self, from: Option<usize>, count: usize) -> impl Iterator<Item = usize> {
        (1..=count).map(move |steps| match self {
            Self::Previous => (from.unwrap_or(0) + count - steps) % count,
            Self::Next => (from.unwrap_or(count - 1) + steps) % count,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{self, Next, Previous};

    fn cycle(direction: Direction, from: Option<usize>, count: usize) -> Vec<usize> {
        direction.cycle(from, count).collect()
    }

    #[test]
    fn a_cycle_visits_each_position_once_and_ends_where_it_started() {
        assert_eq!(cycle(Next, Some(1), 3), [2, 0, 1]);
        assert_eq!(cycle(Previous, Some(1), 3), [0, 2, 1]);
    }

    #[test]
    fn a_cycle_from_nowhere_starts_at_an_end() {
        assert_eq!(cycle(Next, None, 3), [0, 1, 2]);
        assert_eq!(cycle(Previous, None, 3), [2, 1, 0]);
        assert!(cycle(Next, None, 0).is_empty());
    }
}
