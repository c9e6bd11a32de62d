//! What a plan is made of.

use std::env::consts::DLL_PREFIX;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A module, and all that it is told when it is loaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Absolute if the file was found, and otherwise as it was given.
    pub(crate) path: PathBuf,
    pub(crate) parameters: String,
    /// `None` without DDLX.
    pub(crate) device_index: Option<u32>,
    /// Whether it is kept out of `tux`'s own process, even under `-e`.
    pub(crate) has_own_process: bool,
    /// The working folder of that process. `None` is `tux`'s.
    pub(crate) folder: Option<PathBuf>,
    /// What a server calls it.
    pub(crate) alias: Option<String>,
}

impl Setup {
    /// What reports call it.
    pub(crate) fn name(&self) -> String {
        if let Some(alias) = &self.alias {
            return alias.clone();
        }
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem);
        match self.device_index {
            Some(index) => format!("{name}#{index}"),
            None => name.to_owned(),
        }
    }

    /// DDLX's modules are never in `tux`'s own process.
    pub(crate) fn needs_worker(&self) -> bool {
        self.has_own_process || self.device_index.is_some()
    }
}

/// One `-d`, with its flags.
#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) setup: Setup,
    pub(crate) seed: Option<u32>,
    /// The IDs of the cases to run. With none, all are run.
    pub(crate) ranges: Vec<RangeInclusive<u32>>,
}

impl Part {
    /// Whether the same flags give both.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.setup.path == other.setup.path
            && self.setup.parameters == other.setup.parameters
            && self.setup.device_index == other.setup.device_index
            && self.seed == other.seed
            && self.ranges == other.ranges
    }

    pub(crate) fn wants(&self, id: u32) -> bool {
        self.ranges.is_empty() || self.ranges.iter().any(|range| range.contains(&id))
    }
}
