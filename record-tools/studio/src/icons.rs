//! Line drawings on a square of 24 by 24.

use dacapo::Icon;

/// The sign for a repeat.
pub(crate) const STUDIO: Icon = Icon::new("M19 4 V20 M15 4 V20 M9 9 V10 M9 14 V15 M4 12 H5");
pub(crate) const FOLDER: Icon = Icon::new("M3 6 H10 L12 9 H21 V19 H3 Z");
pub(crate) const COMPUTER: Icon = Icon::new("M3 5 H21 V16 H3 Z M9 20 H15 M12 16 V20");
pub(crate) const MODULE: Icon =
    Icon::new("M12 3 L20 7 V17 L12 21 L4 17 V7 Z M4 7 L12 11 L20 7 M12 11 V21");

pub(crate) const PASSED: Icon = Icon::new("M5 13 L10 18 L19 7");
pub(crate) const FAILED: Icon = Icon::new("M6 6 L18 18 M18 6 L6 18");
pub(crate) const WARNING: Icon = Icon::new("M12 4 L21 20 H3 Z M12 10 V14 M12 17 V17.5");
pub(crate) const SKIPPED: Icon = Icon::new("M6 12 H18");
pub(crate) const UNKNOWN: Icon = Icon::new("M8 12 a4 4 0 1 0 8 0 a4 4 0 1 0 -8 0");
pub(crate) const TICKED: Icon = Icon::new("M4 4 H20 V20 H4 Z M8 12 L11 15 L16 9");
pub(crate) const UNTICKED: Icon = Icon::new("M4 4 H20 V20 H4 Z");

pub(crate) const RUN: Icon = Icon::new("M7 5 L19 12 L7 19 Z");
