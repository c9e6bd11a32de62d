//! Line drawings on a square of 24 by 24.

use dacapo::Icon;

pub(crate) const NEW: Icon = Icon::new("M6 3 H14 L19 8 V21 H6 Z M14 3 V8 H19");
pub(crate) const OPEN: Icon = Icon::new("M3 19 V5 H9 L11 8 H19 V11 M3 19 L6 11 H22 L19 19 Z");
pub(crate) const SAVE: Icon = Icon::new("M4 4 H17 L20 7 V20 H4 Z M8 4 V9 H15 V4 M8 20 V14 H16 V20");
pub(crate) const UNDO: Icon = Icon::new("M8 5 L4 9 L8 13 M4 9 H14 a5 5 0 0 1 0 10 H9");
pub(crate) const REDO: Icon = Icon::new("M16 5 L20 9 L16 13 M20 9 H10 a5 5 0 0 0 0 10 H15");
pub(crate) const DELETE: Icon =
    Icon::new("M4 7 H20 M9 7 V4 H15 V7 M6 7 L7 21 H17 L18 7 M10 11 V17 M14 11 V17");
pub(crate) const SELECT: Icon = Icon::new("M6 3 L19 13 L12.5 14 L9 20 Z");
pub(crate) const POINT: Icon =
    Icon::new("M12 4 V8 M12 16 V20 M4 12 H8 M16 12 H20 M11 12 a1 1 0 1 0 2 0 a1 1 0 1 0 -2 0");
pub(crate) const LINE: Icon = Icon::new("M4 20 L20 4");
pub(crate) const CIRCLE: Icon = Icon::new("M4 12 a8 8 0 1 0 16 0 a8 8 0 1 0 -16 0");
pub(crate) const RECTANGLE: Icon = Icon::new("M3 6 H21 V18 H3 Z");
pub(crate) const MEASURE: Icon = Icon::new("M2 8 H22 V16 H2 Z M7 8 V12 M12 8 V13 M17 8 V12");
pub(crate) const ZOOM_IN: Icon = Icon::new(
    "M4 10.5 a6.5 6.5 0 1 0 13 0 a6.5 6.5 0 1 0 -13 0 M15.5 15.5 L21 21 M8 10.5 H13 M10.5 8 V13",
);
pub(crate) const ZOOM_OUT: Icon =
    Icon::new("M4 10.5 a6.5 6.5 0 1 0 13 0 a6.5 6.5 0 1 0 -13 0 M15.5 15.5 L21 21 M8 10.5 H13");
pub(crate) const FIT: Icon = Icon::new("M4 9 V4 H9 M15 4 H20 V9 M20 15 V20 H15 M9 20 H4 V15");
pub(crate) const SNAP: Icon =
    Icon::new("M5 4 H10 V12 a2 2 0 0 0 4 0 V4 H19 V12 a7 7 0 0 1 -14 0 Z M5 8 H10 M14 8 H19");
pub(crate) const LAYER: Icon = Icon::new("M12 4 L21 9 L12 14 L3 9 Z M3 14 L12 19 L21 14");
