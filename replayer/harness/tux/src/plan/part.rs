//! What a plan is made of.

use std::env::consts::DLL_PREFIX;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A module, and all that it is told when it is loaded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Absolute if the file was found, and otherwise as it was given.
    pub(crate) path: PathBuf,
    pub(crate) parameters: String,
    /// `None` without DDLX.
    pub(crate) device_index: Option<u32>,
}

impl Setup {
    /// What reports call it.
    pub(crate) fn name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem);
        match self.device_index {
            Some(index) => format!("{name}#{index}"),
            None => name.to_owned(),
        }
    }

    pub(crate) fn is_under_ddlx(&self) -> bool {
        self.device_index.is_some()
    }
}

/// One `-d`, with its flags.
pub(crate) struct Part {
    pub(crate) setup: Setup,
    pub(crate) seed: Option<u32>,
    /// The IDs of the cases to run. With none, all are run.
    pub(crate) ranges: Vec<RangeInclusive<u32>>,
}

impl Part {
    pub(crate) fn wants(&self, id: u32) -> bool {
        self.ranges.is_empty() || self.ranges.iter().any(|range| range.contains(&id))
    }
}
