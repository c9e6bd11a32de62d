//! What widgets say of themselves to the explorer, to coverage and to step tests.

use std::fmt::Write;

use dacapo_model::widgets::dialog::DialogInput;
use dacapo_model::widgets::window::WindowInput;
use dacapo_model::widgets::*;
use dacapo_model::{
    Action, App, Application, Input, NodeId, Origin, Point, Rect, Role, Settings, Tree, Ui, Value,
    Widget, origin,
};
use dacapo_target::Dice;

/// An application's own widget, which says no more than it could in the first release.
struct Knob;

impl Widget for Knob {
    fn class(&self) -> &'static str {
        "Knob"
    }

    fn examples(&self) -> Vec<Input> {
        vec![Input::new("Turn").with(1)]
    }
}

/// The window `W`, with a child of every kind.
fn every_widget() -> App<()> {
    App::new(Settings::none(), |ui| {
        let window = ui.add(ui.application(), "W", Window::new("W")).id();
        add_buttons(ui, window);
        add_fields(ui, window);
        add_rows_and_viewers(ui, window);
        add_boxes(ui, window);
        ui.add(window, "Label", Label::new(""));
        ui.add(window, "Knob", Knob);
    })
}

fn add_buttons(ui: &mut Ui<()>, window: NodeId) {
    ui.add(window, "Push", PushButton::new(""));
    ui.add(window, "Check", CheckButton::new("").checked(true));
    ui.add(window, "Radio", RadioButton::new(""));
    let menu = ui.add(window, "Menu", Menu::new(""));
    ui.add(menu, "Item", MenuItem::new(""));
    ui.add(menu, "Check", CheckItem::new(""));
    ui.add(menu, "Radio", RadioItem::new(""));
    let tabs = ui.add(window, "Tabs", Tabs::new());
    let [_, hidden, _] = ["A", "B", "C"].map(|name| ui.add(tabs, name, Page::new(name)));
    ui.set_visible(hidden, false);
}

fn add_fields(ui: &mut Ui<()>, window: NodeId) {
    ui.add(window, "Line", Editor::new(""));
    ui.add(window, "Lines", Editor::multiline(""));
    ui.add(window, "Pin", Editor::password());
    ui.add(window, "From", Editor::path_to_read(""));
    ui.add(window, "To", Editor::path_to_write(""));
    let read_only = ui.add(window, "ReadOnly", Editor::new(""));
    ui[read_only].set_read_only(true);
    ui.add(window, "Combo", Combo::new(["a", "b", "b"]));
    ui.add(window, "Slider", Slider::new(0.0..=1.0, 0.0).with_step(0.1));
    ui.add(window, "Spinner", Spinner::new(-5.0..=5.0, 0.0));
}

fn add_rows_and_viewers(ui: &mut Ui<()>, window: NodeId) {
    let list = List::new(["a", "b"]).multiple();
    ui.add(window, "List", list.drag_source().drop_target());
    ui.add(window, "Empty", List::empty());
    let branch = TreeItem::new(1, "A").with_children([TreeItem::new(2, "B")]);
    let tree = TreeView::new([branch.open()]).multiple();
    ui.add(window, "Tree", tree.drag_source().drop_target());
    let region = Rect::new(Point::default(), Point::new(8.0, 6.0));
    ui.add(window, "Viewer", Viewer::new(region));
    let viewer = Viewer::new(region).drag_source().drop_target();
    let viewer = ui.add(window, "Canvas", viewer);
    ui.add(viewer, "Menu", ContextMenu::new());
}

fn add_boxes(ui: &mut Ui<()>, window: NodeId) {
    ui.add(window, "Dialog", Dialog::modal(""));
    ui.add(window, "Box", MessageBox::new(Severity::Question, ""));
    let open = FileChooser::new(FileMode::Open, "").with_extension("json");
    ui.add(window, "Open", open);
    ui.add(window, "Save", FileChooser::new(FileMode::Save, ""));
    ui.add(window, "Folder", FileChooser::new(FileMode::Folder, ""));
}

fn node(tree: &Tree, below_window: &str) -> NodeId {
    let path = format!("CATCommandSelector/CATApplication/W/{below_window}");
    tree.find(&path.into()).unwrap()
}

fn dice(seed: u64) -> Dice {
    let files = vec!["a.json".into(), "b.json".into(), "c.txt".into()];
    let secret_for = |name: &str| (name == "Pin").then(|| "${DACAPO_SECRET_PIN}".to_owned());
    Dice::new(seed, files, Box::new(secret_for))
}

fn write_input(out: &mut String, input: &Input) {
    *out += input.event();
    for value in input.data() {
        match value {
            Value::Text(text) => write!(out, " {text:?}").unwrap(),
            Value::Int(number) => write!(out, " {number}").unwrap(),
            Value::Real(number) => write!(out, " {number:?}").unwrap(),
            _ => unreachable!(),
        }
    }
    out.push(';');
}

/// A line for each node, with its moves and its drop.
fn write_round(out: &mut String, tree: &Tree, dice: &mut Dice) {
    for id in tree.family(node(tree, "")) {
        *out += tree[id].name();
        for each in tree.moves(id, dice) {
            let kind = if each.is_drag { "drag" } else { "move" };
            write!(out, " | {kind} {}: ", each.share).unwrap();
            for input in &each.inputs {
                write_input(out, input);
            }
        }
        if let Some(drop) = tree.drop_on(id, dice) {
            *out += " | ";
            write_input(out, &drop);
        }
        out.push('\n');
    }
}

#[test]
fn a_seed_gives_the_moves_that_it_gave_in_the_first_release() {
    let app = every_widget();
    let mut dice = dice(7);
    let mut moves = String::new();
    for _ in 0..6 {
        write_round(&mut moves, app.tree(), &mut dice);
    }
    let golden = include_str!("../golden/moves-1.txt");
    for (line, expected) in moves.lines().zip(golden.lines()) {
        assert_eq!(line, expected);
    }
    assert_eq!(moves.lines().count(), golden.lines().count());
}

#[test]
fn a_control_is_a_node_that_takes_input_or_a_button_of_a_box() {
    let app = every_widget();
    let tree = app.tree();
    let suffixes = |path| {
        let controls = tree.controls(node(tree, path)).into_iter();
        controls.map(|it| it.suffix).collect::<Vec<_>>()
    };
    let buttons = ["Push", "Check", "Radio", "Menu/Item", "Knob"];
    let others = ["Line", "Combo", "Slider", "Empty", "Tree", "Viewer"];
    for path in buttons.into_iter().chain(others) {
        assert_eq!(suffixes(path), [""], "{path}");
    }
    for path in ["", "Label", "Menu", "Tabs", "Tabs/A", "ReadOnly"] {
        assert!(suffixes(path).is_empty(), "{path}");
    }
    assert_eq!(suffixes("Dialog"), [" [Ok]", " [Cancel]"]);
    assert_eq!(suffixes("Open"), [" [Ok]", " [Cancel]"]);
    assert_eq!(suffixes("Box"), [" [Yes]", " [No]"]);
}

#[test]
fn closing_a_window_cancelling_a_chooser_and_any_answer_lead_to_the_end() {
    let app = every_widget();
    let tree = app.tree();
    let close = Input::from(WindowInput::Close);
    let cancel = Input::from(DialogInput::Press(DialogButton::Cancel));
    let is_closing = |path, input| tree.is_closing(node(tree, path), input);
    assert!(is_closing("", &close));
    assert!(is_closing("Dialog", &close));
    assert!(!is_closing("Dialog", &cancel));
    assert!(is_closing("Open", &cancel));
    assert!(is_closing("Box", &Input::from(Answer::Yes)));
}

#[test]
fn only_menus_must_be_opened() {
    let app = every_widget();
    let tree = app.tree();
    for id in tree.family(tree.selector()) {
        let is_menu = matches!(tree[id].role(), Role::Menu | Role::ContextMenu);
        assert_eq!(tree.opener(id), is_menu.then(|| menu::Open.into()));
    }
}

#[test]
fn resizes_repaints_and_completions_do_not_come_from_a_person() {
    assert_eq!(origin("CATDlgResizeNotification"), Origin::Resize);
    assert_eq!(origin("CATUpdateEvent"), Origin::Repaint);
    assert_eq!(origin(Input::job_done().event()), Origin::Job);
    assert_eq!(origin("CATDlgWindCloseNotification"), Origin::Person);
    assert_eq!(origin("Turn"), Origin::Person);
}

#[test]
fn an_action_becomes_the_input_that_its_widget_takes() {
    let mut app = every_widget();
    let cases = [
        ("Check", Action::Click, "checked", "false"),
        ("Menu/Radio", Action::Click, "checked", "true"),
        ("Line", Action::Type("a"), "text", "a"),
        ("Combo", Action::Choose("b"), "selection", "b"),
        ("List", Action::Choose("b"), "selection", "b"),
        ("Tabs", Action::Choose("C"), "selection", "C"),
        ("Slider", Action::SetValue(0.5), "value", "0.5"),
        ("Spinner", Action::SetValue(2.0), "value", "2"),
    ];
    for (path, action, property, expected) in cases {
        let id = node(app.tree(), path);
        let input = app.tree().input_for(id, action);
        app.deliver(id, &input).unwrap();
        assert_eq!(app.property(id, property).unwrap(), expected, "{path}");
    }
}

#[test]
fn an_action_that_a_widget_does_not_know_is_refused_by_its_usual_name() {
    let mut app = every_widget();
    let label = node(app.tree(), "Label");
    let click = app.tree().input_for(label, Action::Click);
    let refusal = app.deliver(label, &click).unwrap_err();
    let expected = "a node that takes CATDlgPushBActivateNotification";
    assert_eq!(refusal.expected, expected);
}

#[test]
fn a_press_in_a_viewer_is_marked_where_it_was_aimed() {
    let app = every_widget();
    let tree = app.tree();
    let viewer = node(tree, "Viewer");
    let point = Point::new(2.0, 5.0);
    let press = tree.input_for(viewer, Action::PressAt(point));
    assert_eq!(tree.mark(viewer, &press), Some(point));
    assert_eq!(tree.mark(node(tree, "Push"), &press), None);
}
