//! The property `focus` is the model's, and must say where the view's focus is.

use dacapo_model::widgets::exported::*;
use dacapo_model::{Application, Handle, NodeId, Point, Rect, Ui};

use super::person::{Log, Person};
use crate::focus_order::stop_within;

fn every_widget(ui: &mut Ui<Log>, window: Handle<Window>) {
    ui.add(window, "Start", Editor::new(""));
    let bar = ui.add(window, "Bar", MenuBar::new());
    let menu = ui.add(bar, "Menu", Menu::new("Menu"));
    ui.add(menu, "Item", CheckItem::new("Item"));
    let tools = ui.add(window, "Tools", ToolBar::new());
    ui.add(tools, "Tool", PushButton::new("Tool"));
    ui.add(tools, "Zoom", Slider::new(0.0..=9.0, 0.0));
    ui.add(tools, "Size", Spinner::new(0.0..=9.0, 0.0));
    ui.add(tools, "Day", DateField::new(None));
    let status = ui.add(window, "Status", StatusBar::new());
    ui.add(status, "Link", Label::rich([TextSpan::link("map", "Map")]));

    let frame = ui.add(window, "Frame", Frame::new());
    ui.add(frame, "Label", Label::new("Label"));
    let disabled = ui.add(frame, "Disabled", Editor::new(""));
    ui.set_enabled(disabled, false);
    ui.add(frame, "Push", PushButton::new("Push"));
    ui.add(frame, "Check", CheckButton::new("Check"));
    ui.add(frame, "Radio", RadioButton::new("Radio"));
    ui.add(frame, "Switch", Switch::new("Switch"));
    ui.add(frame, "Slider", Slider::new(0.0..=9.0, 0.0));
    ui.add(frame, "Combo", Combo::new(["One"]));
    ui.add(frame, "List", List::new(["One"]));
    ui.add(frame, "Tree", TreeView::new([]));
    ui.add(frame, "Table", Table::new([]));
    let region = Rect::new(Point::new(0.0, 0.0), Point::new(1.0, 1.0));
    ui.add(frame, "Viewer", Viewer::new(region));
    ui.add(frame, "Progress", ProgressBar::new());
    ui.add(frame, "Image", Image::new(None, ""));
    ui.add(window, "Empty", Frame::new());

    let tabs = ui.add(window, "Tabs", Tabs::new());
    for name in ["Shown", "Hidden"] {
        let page = ui.add(tabs, name, Page::new(name));
        ui.add(page, "Text", Editor::new(""));
    }
}

/// Gives the property afterwards.
fn set_focus(person: &mut Person, node: NodeId) -> String {
    let start = person.node("Start");
    for node in [start, node] {
        person.app.update(|_, ui| ui.set_focus(node));
        person.view.sync(&person.app);
    }
    person.property("", "focus")
}

#[test]
fn a_request_goes_to_the_first_node_that_takes_the_focus_or_is_dropped() {
    let mut person = Person::new(every_widget);
    let cases = [
        ("Frame", "Frame/Push"),
        ("Tools", "Tools/Size"),
        ("Tabs", "Tabs"),
        ("Tabs/Shown", "Tabs/Shown/Text"),
        ("Frame/Label", "Start"),
        ("Tools/Tool", "Start"),
        ("Tabs/Hidden/Text", "Start"),
        ("Empty", "Start"),
    ];
    for (named, focused) in cases {
        let node = person.node(named);
        assert_eq!(set_focus(&mut person, node), focused, "{named}");
    }
}

#[test]
fn the_model_and_the_view_agree_on_every_widget() {
    let mut person = Person::new(every_widget);
    let window = person.surface();
    let nodes: Vec<NodeId> = person.app.tree().family(window).collect();
    for node in nodes {
        let path = set_focus(&mut person, node);
        let holder = person.node(&path);
        let tree = person.app.tree();
        let stop_at = |node| stop_within(tree, person.view.views, window, node);
        let name = tree[node].name();
        assert_eq!(Some(person.focus()), stop_at(holder), "{name}");
        assert_eq!(
            tree.is_within(holder, node),
            stop_at(node).is_some(),
            "{name}"
        );
    }
}

#[test]
fn a_dialogs_contents_come_before_its_own_buttons() {
    let person = Person::new(|ui, window| {
        let dialog = ui.add(window, "D", Dialog::modal("D"));
        ui.add_dialog_button(dialog, "Send", "Send");
        ui.add(dialog, "Name", Editor::new(""));
        ui.set_focus(dialog);
    });
    assert_eq!(person.property("D", "focus"), "Name");
    assert_eq!(person.focus().node, person.node("D/Name"));
}
