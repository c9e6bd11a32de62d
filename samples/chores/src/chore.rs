//! A chore, and the ways to pick some out.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Chore {
    pub(crate) title: String,
    pub(crate) room: Room,
    pub(crate) minutes: u8,
    pub(crate) is_done: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Room {
    #[default]
    Kitchen,
    Bathroom,
    Garden,
}

impl Room {
    pub(crate) const ALL: [Self; 3] = [Self::Kitchen, Self::Bathroom, Self::Garden];
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Filter {
    #[default]
    All,
    Open,
    Done,
}

impl Filter {
    pub(crate) fn admits(self, chore: &Chore) -> bool {
        match self {
            Self::All => true,
            Self::Open => !chore.is_done,
            Self::Done => chore.is_done,
        }
    }
}
