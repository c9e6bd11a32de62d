//! The view of each widget, and the list that finds it.
//!
//! To add a widget, write its [`WidgetView`] in a file here, declare the module, and give it a line
//! in the list. No other file of this crate may name the widget's type.

mod calendar;
mod check_button;
mod check_item;
mod combo;
mod context_menu;
mod custom;
mod custom_description;
mod date_field;
mod dialog;
mod editor;
mod file_chooser;
mod frame;
mod image;
mod label;
mod list;
mod menu;
mod menu_bar;
mod menu_group;
mod menu_item;
mod message_box;
mod progress_bar;
mod push_button;
mod radio_button;
mod radio_item;
mod slider;
mod spinner;
mod status_bar;
mod stepped_field;
mod switch;
mod table;
mod tabs;
mod tool_bar;
mod tree_view;
mod viewer;
mod window;

use std::any::{Any, TypeId};

use dacapo_model::{Node, Widget, widgets as model};

pub use self::custom::{Aim, described_by, drawn_and_aimed_by, drawn_by};
pub use self::custom_description::Description;
use crate::widget_view::WidgetView;

/// It is searched from the top for every node of every frame, so the most numerous come first.
static BUILT_IN: &[Entry] = &[
    entry::<model::PushButton>(&push_button::PushButtonView),
    entry::<model::Label>(&label::LabelView),
    entry::<model::CheckButton>(&check_button::CheckButtonView),
    entry::<model::RadioButton>(&radio_button::RadioButtonView),
    entry::<model::Switch>(&switch::SwitchView),
    entry::<model::Editor>(&editor::EditorView),
    entry::<model::Spinner>(&spinner::SpinnerView),
    entry::<model::DateField>(&date_field::DateFieldView),
    entry::<model::Slider>(&slider::SliderView),
    entry::<model::ProgressBar>(&progress_bar::ProgressBarView),
    entry::<model::Combo>(&combo::ComboView),
    entry::<model::List>(&list::ListView),
    entry::<model::Table>(&table::TableView),
    entry::<model::TreeView>(&tree_view::TreeItemsView),
    entry::<model::Viewer>(&viewer::ViewerView),
    entry::<model::Image>(&image::ImageView),
    entry::<model::Frame>(&frame::FrameView),
    entry::<model::Tabs>(&tabs::TabsView),
    entry::<model::Page>(&tabs::PageView),
    entry::<model::MenuItem>(&menu_item::MenuItemView),
    entry::<model::CheckItem>(&check_item::CheckItemView),
    entry::<model::RadioItem>(&radio_item::RadioItemView),
    entry::<model::Menu>(&menu::MenuView),
    entry::<model::MenuGroup>(&menu_group::MenuGroupView),
    entry::<model::ContextMenu>(&context_menu::ContextMenuView),
    entry::<model::MenuBar>(&menu_bar::MenuBarView),
    entry::<model::ToolBar>(&tool_bar::ToolBarView),
    entry::<model::StatusBar>(&status_bar::StatusBarView),
    entry::<model::Window>(&window::WindowView),
    entry::<model::Dialog>(&dialog::DialogView),
    entry::<model::MessageBox>(&message_box::MessageBoxView),
    entry::<model::FileChooser>(&file_chooser::FileChooserView),
];

type Entry = (TypeId, &'static dyn WidgetView);

const fn entry<W: Widget>(view: &'static dyn WidgetView) -> Entry {
    (TypeId::of::<W>(), view)
}

/// The view of a node's widget. One that is not in the list is asked for its own appearance.
pub(crate) fn view_of(node: &Node) -> &'static dyn WidgetView {
    let widget: &dyn Any = node.widget();
    let wanted = widget.type_id();
    match BUILT_IN.iter().find(|(kind, _)| *kind == wanted) {
        Some((_, view)) => *view,
        None => &custom::CustomView,
    }
}

#[cfg(test)]
mod tests;
