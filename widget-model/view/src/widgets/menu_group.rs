//! Items that a menu shows as if they were its own.

use crate::widget_view::WidgetView;

pub(super) struct MenuGroupView;

impl WidgetView for MenuGroupView {
    fn is_menu_group(&self) -> bool {
        true
    }
}
