//! The built-in widgets, and the notifications that they send.
//!
//! A constructor takes what a widget cannot do without, and builder methods take the rest.
//! Setters change a widget and notify nobody.
//!
//! A widget's file is always in the same order: data, constructors, getters and setters,
//! notifications, inputs with their [`Codec`](crate::Codec), behaviour, tests. To add a widget,
//! declare its module here and give it a line in the list below.

// The widgets.
pub mod button;
pub mod combo;
pub mod containers;
pub mod date_field;
pub mod dialog;
pub mod editor;
pub mod file_chooser;
pub mod image;
pub mod label;
pub mod list;
pub mod menu;
pub mod message_box;
pub mod progress_bar;
pub mod range;
pub mod switch;
pub mod table;
pub mod tabs;
pub mod toggle;
pub mod tree_view;
pub mod viewer;
pub mod window;

// What they are made of.
mod bitmap;
mod camera;
mod caption;
mod drag;
mod figure;
mod pointer;
pub mod row_input;
mod rows;
mod selection;
mod text_span;
pub(crate) mod tones;
mod tree_items;
mod typed_date;
mod viewer_input;

use dacapo_target::Wording;

pub use self::camera::Camera;
pub use self::exported::*;
pub use self::range::Range;
pub use self::selection::SelectMode;
pub use self::text_span::TextStyle;
pub use self::tree_items::TreeRow;
use crate::description::Origin;
use crate::widget::Widget;

/// Makes all that needs to know every built-in widget.
///
/// A line has a module, its widgets, and after `with` the other names that applications may use.
macro_rules! built_in {
    (
        $($module:ident: $($widget:ident),+ $(with $($other:ident),+)?;)+
        @without_view $($node:path),+;
    ) => {
        /// The names that applications may use.
        pub mod exported {
            $(pub use super::$module::{$($widget,)+ $($($other,)+)?};)+

            pub use super::bitmap::{Bitmap, BitmapError};
            pub use super::drag::{Dragged, Dropped};
            pub use super::figure::{Figure, Ink, Outline};
            pub use super::pointer::{Pointer, PointerButton};
            pub use super::rows::Row;
            pub use super::selection::SelectionChanged;
            pub use super::text_span::{TextSpan, TextTone};
            pub use super::tree_items::TreeItem;
            pub use crate::place::{ItemId, Place, Placement};
        }

        /// The sentence of the first widget that knows the event.
        pub(crate) fn first_sentence(wording: &Wording<'_>) -> Option<String> {
            let sentences = [$($($widget::sentence,)+)+ $(<$node>::sentence,)+];
            sentences.iter().find_map(|sentence| sentence(wording))
        }

        /// The origin that the first widget to know the event gives it.
        pub(crate) fn first_origin(event: &str) -> Option<Origin> {
            // A replay may ask at every step. Unlike a table, this compiles to a few comparisons.
            let mut origin = None;
            $($(origin = origin.or($widget::origin(event));)+)+
            $(origin = origin.or(<$node>::origin(event));)+
            origin
        }
    };
}

built_in! {
    button: PushButton, MenuItem with Activated;
    combo: Combo with Chosen;
    containers: Frame, StatusBar, ToolBar;
    date_field: DateField with DateChanged;
    dialog: Dialog with Accepted, Applied, DialogButton, Dismissed, HelpRequested;
    editor: Editor with Edited, Submitted;
    file_chooser: FileChooser with FileMode;
    image: Image;
    label: Label with LinkActivated;
    list: List with RowActivated;
    menu: ContextMenu, Menu, MenuBar, MenuGroup with Opening;
    message_box: MessageBox with Answer, Severity;
    progress_bar: ProgressBar;
    range: Slider, Spinner with ValueChanged;
    switch: Switch;
    table: Table with CellEdited, CellValue, ColumnsChanged, RowsCopied, SortOrder,
        TableColumn, TableRows;
    tabs: Page, Tabs with PageSelected;
    toggle: CheckButton, CheckItem, RadioButton, RadioItem with Radio, Toggled;
    tree_view: TreeView with Expanded, ItemActivated;
    viewer: Viewer
        with KeyPressed, PointerDragged, PointerMoved, PointerPressed, PointerReleased, Scrolled;
    window: Window with Closing, Resized;

    @without_view crate::Command, crate::Job;
}
