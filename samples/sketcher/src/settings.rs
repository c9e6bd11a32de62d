//! What is kept in `*.CATSettings`.

use std::path::PathBuf;

use dacapo::SettingsError;
use serde::{Deserialize, Serialize};

use crate::Ui;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Level {
    #[default]
    #[serde(alias = "p1")]
    P1,
    /// Adds the View toolbar, and icons in the tree.
    #[serde(alias = "p2")]
    P2,
}

/// `FrameGeneral.CATSettings`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct General {
    pub(crate) level: Level,
}

/// `Sketcher.CATSettings`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    pub(crate) grid: f64,
    pub(crate) line_width: f64,
    pub(crate) shows_grid: bool,
    pub(crate) snaps: bool,
    /// A position among the themes of the View menu.
    pub(crate) theme: usize,
    /// Where exports are cached. Empty for no cache.
    pub(crate) cache: String,
    pub(crate) recent: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            grid: 5.0,
            line_width: 1.5,
            shows_grid: true,
            snaps: true,
            theme: 0,
            cache: String::new(),
            recent: Vec::new(),
        }
    }
}

/// `Appearance.CATSettings`, which is read once, at the start.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Appearance {
    pub(crate) language: crate::captions::Language,
    /// Puts toolbars, and the rows of dialogs, in the opposite order.
    pub(crate) reversed: bool,
    pub(crate) size: (u32, u32),
}

impl Default for Appearance {
    fn default() -> Self {
        Self {
            language: Default::default(),
            reversed: false,
            size: (1100, 720),
        }
    }
}

impl Appearance {
    pub(crate) fn ordered<T>(&self, mut items: Vec<T>) -> Vec<T> {
        if self.reversed {
            items.reverse();
        }
        items
    }
}

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) general: General,
    pub(crate) options: Options,
    pub(crate) appearance: Appearance,
    /// Set when the files could not be read, so that the defaults do not replace them.
    pub(crate) is_locked: bool,
}

impl Settings {
    pub(crate) fn load(ui: &Ui) -> Result<Self, SettingsError> {
        Ok(Self {
            general: ui.settings("FrameGeneral")?,
            options: ui.settings("Sketcher")?,
            appearance: ui.settings("Appearance")?,
            is_locked: false,
        })
    }

    pub(crate) fn save(&self, ui: &mut Ui) -> Result<(), SettingsError> {
        if self.is_locked {
            return Ok(());
        }
        ui.save_settings("FrameGeneral", &self.general)?;
        ui.save_settings("Sketcher", &self.options)
    }
}
