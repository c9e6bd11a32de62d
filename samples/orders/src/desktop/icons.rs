//! Line drawings on a square of 24 by 24.

use dacapo::Icon;

pub(super) const NEW: Icon = Icon::new("M12 5 V19 M5 12 H19");
pub(super) const EDIT: Icon = Icon::new("M4 20 L5 15 L16 4 L20 8 L9 19 Z M13 7 L17 11");
pub(super) const DELETE: Icon = Icon::new("M4 7 H20 M9 7 V4 H15 V7 M6 7 L7 21 H17 L18 7");
pub(super) const UNDO: Icon = Icon::new("M8 5 L4 9 L8 13 M4 9 H14 a5 5 0 0 1 0 10 H9");
pub(super) const COPY: Icon = Icon::new("M9 9 H20 V20 H9 Z M5 15 H4 V4 H15 V5");
pub(super) const PASTE: Icon = Icon::new("M9 5 H5 V21 H19 V5 H15 M9 3 H15 V7 H9 Z");
pub(super) const RELOAD: Icon = Icon::new("M19 9 A7.5 7.5 0 1 0 19.5 13 M20 4 V9 H15");
pub(super) const PARCEL: Icon =
    Icon::new("M12 3 L20 7 V17 L12 21 L4 17 V7 Z M4 7 L12 11 L20 7 M12 11 V21");
