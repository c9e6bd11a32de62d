//! What a client finds in a window, and what its actions do.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use accesskit::{Action, ActionData, ActionRequest, Node, Role, TreeId};
use dacapo_model::widgets::exported::*;
use dacapo_model::{
    App, Appearance, Application, Context, Handle, Input, Layout, NodeId, Refusal, Settings, Ui,
    Widget,
};
use iced::Size;
use iced_runtime::user_interface::{Cache, UserInterface};

use super::context::AccessContext;
use super::layout::WindowLayout;
use super::request::Request;
use super::survey::Survey;
use super::tree::{AccessId, AccessTree};
use crate::app_view::AppView;
use crate::message::Message;
use crate::recipient::{InputCollector, InputResult, Interactivity, Recipient};
use crate::widgets::{Description, described_by, drawn_by};
use crate::window_sizer::software_renderer;

/// Delivers inputs, and keeps the name of each one's node.
struct Live {
    app: App<()>,
    interactivity: Interactivity,
    given: Vec<String>,
}

impl Recipient for Live {
    fn app(&self) -> &dyn Application {
        &self.app
    }

    fn input(&mut self, target: NodeId, input: Input) -> InputResult {
        self.given.push(self.app.tree()[target].name().to_owned());
        self.app.deliver(target, &input).unwrap();
        InputResult::Delivered
    }

    fn interactivity(&self) -> Interactivity {
        self.interactivity
    }
}

/// A client of an application's first window.
struct Client {
    live: Live,
    view: AppView,
    surface: NodeId,
}

impl Client {
    fn new(fill: impl Fn(&mut Ui<()>, Handle<Window>)) -> Self {
        let app = App::new(Settings::none(), |ui: &mut Ui<()>| {
            let window = ui.add(ui.application(), "Main", Window::new("Main"));
            fill(ui, window);
        });
        let mut view = AppView::default();
        view.sync(&InputCollector::new(&app));
        let surface = app.tree().surfaces().next().unwrap();
        let live = Live {
            app,
            interactivity: Interactivity::Input,
            given: Vec::new(),
        };
        Self {
            live,
            view,
            surface,
        }
    }

    fn layout(&self) -> WindowLayout {
        let mut renderer = software_renderer();
        let root = self.view.root(&self.live, self.surface);
        let size = Size::new(600.0, 400.0);
        let mut interface = UserInterface::build(root, size, Cache::default(), &mut renderer);
        let mut survey = Survey::default();
        interface.operate(&renderer, &mut survey);
        survey.layout
    }

    fn tree(&self) -> AccessTree {
        let layout = self.layout();
        let cx = AccessContext::new(&self.live.app, &self.view.state, &layout);
        AccessTree::new(self.view.views, cx, self.surface)
    }

    #[track_caller]
    fn find(&self, name: &str) -> (AccessId, Node) {
        let nodes = self.tree().nodes.into_iter();
        let named = nodes.filter(|(_, node)| node.label() == Some(name));
        // The field in a table's cell has the name of its column's heading.
        let found = named.max_by_key(|(_, node)| node.role() == Role::TextInput);
        found.unwrap_or_else(|| panic!("nothing is named {name}"))
    }

    fn request(&self, name: &str, action: Action, data: Option<ActionData>) -> Message {
        let action = ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node: self.find(name).0,
            data,
        };
        let layout = Arc::new(self.layout());
        Message::Assist(self.surface, Request { action, layout })
    }

    fn send(&mut self, message: Message) {
        self.view.update(&mut self.live, message, Duration::ZERO);
    }

    fn click(&mut self, name: &str) {
        self.send(self.request(name, Action::Click, None));
    }

    fn set(&mut self, name: &str, value: ActionData) {
        self.send(self.request(name, Action::SetValue, Some(value)));
    }
}

#[test]
fn a_field_is_named_by_the_label_beside_or_above_it_and_else_by_its_own_hints() {
    let client = Client::new(|ui, window| {
        let grid = ui.layout(window, Layout::grid(2));
        ui.add(grid, "L1", Label::new("Left"));
        let row = ui.layout(grid, Layout::row());
        ui.add(row, "A", Editor::new(""));
        ui.add(row, "B", Editor::new("").with_placeholder("Hint"));
        let grid = ui.layout(window, Layout::grid(2));
        ui.add(grid, "L2", Label::new("Over first"));
        ui.add(grid, "L3", Label::new("Over second"));
        ui.add(grid, "C", Editor::new(""));
        ui.add(grid, "D", Editor::new(""));
        ui.add(window, "L4", Label::new("Above"));
        ui.add(window, "E", Combo::new(["One"]));
        ui.add(window, "F", Editor::new(""));
    });
    let names = ["Left", "Hint", "Over first", "Over second", "Above", "F"];
    let nodes = names.map(|name| client.find(name).1.author_id().unwrap().to_owned());
    assert_eq!(nodes, ["A", "B", "C", "D", "E", "F"]);
}

#[test]
fn a_password_is_in_no_node_whether_it_is_a_draft_or_committed() {
    let mut client = Client::new(|ui, window| {
        ui.add(window, "Password", Editor::password());
    });
    let field = client.view.state.focus_in(client.surface).unwrap();
    client.send(Message::Typed(field, "hunter".into()));
    assert!(!format!("{:?}", client.tree().nodes).contains("hunter"));

    client.set("Password", ActionData::Value("hunter2".into()));
    assert_eq!(client.live.given, ["Password"]);
    assert!(!format!("{:?}", client.tree().nodes).contains("hunter"));
    assert_eq!(client.find("Password").1.value(), Some("•••••••"));
}

#[test]
fn only_the_rows_in_view_are_exposed_and_each_knows_its_place() {
    let client = Client::new(|ui, window| {
        let rows = (0..100_000).map(|number| format!("Row {number}"));
        ui.add(window, "Rows", List::new(rows));
    });
    let (_, list) = client.find("Rows");
    assert_eq!(list.size_of_set(), Some(100_000));
    assert!((10..20).contains(&list.children().len()));

    let (_, row) = client.find("Row 3");
    assert_eq!(row.position_in_set(), Some(3));
    let bounds = row.bounds().unwrap();
    assert_eq!(list.bounds().unwrap().intersect(bounds), bounds);
    assert_eq!(bounds.height(), 26.0);
}

#[test]
fn an_action_on_a_row_does_not_reach_the_row_that_has_taken_its_place() {
    let mut client = Client::new(|ui, window| {
        let list = ui.add(window, "Names", List::new(["Ann", "Bob"]));
        let grow = ui.add(window, "Grow", PushButton::new("Grow"));
        ui.on(grow, move |_, ui, _: &Activated| ui[list].insert(0, "New"));
    });
    let stale = client.request("Ann", Action::Click, None);
    client.click("Grow");
    client.send(stale);
    assert_eq!(client.live.given, ["Grow"]);

    client.click("Ann");
    assert_eq!(client.find("Ann").1.is_selected(), Some(true));
    assert_eq!(client.tree().focus, client.find("Ann").0);
}

#[test]
fn an_action_is_refused_on_what_is_disabled_hidden_read_only_or_behind_a_modal_box() {
    let mut client = Client::new(|ui, window| {
        let off = ui.add(window, "Off", Combo::new(["Line"]));
        ui.set_enabled(off, false);
        let fixed = ui.add(window, "Fixed", Editor::new("as is"));
        ui[fixed].set_read_only(true);
        let hide = ui.add(window, "Hide", PushButton::new("Hide"));
        ui.on(hide, move |_, ui, _: &Activated| {
            ui.set_visible(hide, false)
        });
        let open = ui.add(window, "Open", PushButton::new("Open"));
        ui.on(open, move |_, ui, _: &Activated| {
            ui.add(window, "Box", Dialog::modal("Box"));
        });
    });
    client.click("Off");
    assert!(client.view.state.popups.is_empty());
    client.click("Line");
    client.set("Fixed", ActionData::Value("changed".into()));
    let stale = client.request("Hide", Action::Click, None);
    client.click("Hide");
    client.send(stale);
    client.click("Open");
    client.click("Open");
    assert_eq!(client.live.given, ["Hide", "Open"]);
}

#[test]
fn an_action_is_refused_unless_a_person_has_the_windows() {
    let mut client = Client::new(|ui, window| {
        ui.add(window, "Tick", CheckButton::new("Tick"));
    });
    for interactivity in [
        Interactivity::None,
        Interactivity::Rehearsal,
        Interactivity::Picking,
    ] {
        client.live.interactivity = interactivity;
        client.click("Tick");
    }
    assert!(client.live.given.is_empty());
}

#[test]
fn the_menu_of_an_item_is_opened_first_and_may_disable_it() {
    let mut client = Client::new(|ui, window| {
        let bar = ui.add(window, "Bar", MenuBar::new());
        let menu = ui.add(bar, "Edit", Menu::new("Edit"));
        let paste = ui.add(menu, "Paste", MenuItem::new("Paste"));
        ui.add(menu, "Wrap", CheckItem::new("Wrap"));
        ui.on(menu, move |_, ui, _: &Opening| ui.set_enabled(paste, false));
    });
    client.click("Paste");
    assert_eq!(client.tree().focus, client.find("Edit").0);
    client.click("Wrap");
    assert_eq!(client.live.given, ["Edit", "Wrap"]);
    assert!(client.view.state.popups.is_empty());
}

#[test]
fn a_value_becomes_one_that_a_person_could_have_given() {
    let mut client = Client::new(|ui, window| {
        ui.add(window, "Rail", Slider::new(0.0..=1.0, 0.0).with_step(0.1));
        ui.add(window, "Line", Editor::new(""));
    });
    for (asked, got) in [(0.31, 0.3), (f64::NAN, 0.3), (7.0, 1.0), (-1e300, 0.0)] {
        client.set("Rail", ActionData::NumericValue(asked));
        assert_eq!(client.find("Rail").1.numeric_value(), Some(got));
    }
    client.set("Line", ActionData::Value("one\nline".into()));
    assert_eq!(client.find("Line").1.value(), Some("one line"));
}

#[test]
fn no_name_holds_a_nul() {
    let client = Client::new(|ui, window| {
        ui.add(window, "Odd", PushButton::new("a\0b"));
    });
    assert_eq!(client.find("a b").1.role(), Role::Button);
}

/// A widget of an application's own, which keeps the last number that it was given.
struct Dial {
    value: i64,
    is_described: bool,
}

impl Dial {
    fn turn(value: i64) -> Input {
        Input::new("Turn").with(value)
    }
}

impl Widget for Dial {
    fn class(&self) -> &'static str {
        "Dial"
    }

    fn apply(&mut self, input: &Input, _: &mut Context<'_>) -> Result<(), Refusal> {
        self.value = input.int(0)?;
        Ok(())
    }

    fn property(&self, name: &str) -> Option<String> {
        (name == "value").then(|| self.value.to_string())
    }

    fn examples(&self) -> Vec<Input> {
        vec![Self::turn(3)]
    }

    fn appearance(&self) -> Appearance {
        let drawn = drawn_by(|_: &Self| iced::widget::text("dial").into());
        if !self.is_described {
            return drawn;
        }
        described_by(drawn, |dial: &Self| {
            let turn = |value| Self::turn(value as i64);
            Description::number(dial.value as f64, 0.0..=10.0, 2.0, turn).with_name("Heat")
        })
    }
}

fn client_of_dial(is_described: bool) -> Client {
    Client::new(|ui, window| {
        ui.add(
            window,
            "Dial",
            Dial {
                value: 0,
                is_described,
            },
        );
    })
}

#[test]
fn an_applications_own_widget_offers_its_value_and_its_examples_unasked() {
    let mut client = client_of_dial(false);
    client.click("Turn 3");
    assert_eq!(client.find("Dial").1.description(), Some("3"));
}

#[test]
fn an_applications_own_widget_can_describe_itself() {
    let mut client = client_of_dial(true);
    client.set("Heat", ActionData::NumericValue(5.9));
    assert_eq!(client.find("Heat").1.numeric_value(), Some(6.0));
}

#[test]
fn a_table_is_sorted_and_edited_and_a_date_is_typed() {
    let mut client = Client::new(|ui, window| {
        ui.add(window, "Due", DateField::new(None));
        let columns = [
            TableColumn::text("Part"),
            TableColumn::integer("Stock").editable(),
        ];
        let rows =
            |stock: CellValue| vec![vec!["Nut".into(), stock], vec!["Bolt".into(), 7.into()]];
        let table = ui.add(
            window,
            "Parts",
            Table::new(columns).with_rows(rows(5.into())),
        );
        ui.on(table, move |_, ui, edit: &CellEdited| {
            ui[table].set_rows(rows(edit.value.clone()));
        });
    });
    client.set("Due", ActionData::Value("14.3.2027".into()));
    assert_eq!(client.find("Due").1.value(), Some("2027-03-14"));

    client.click("Part");
    assert_eq!(client.find("Nut, 5").1.position_in_set(), Some(1));
    client.click("5");
    assert_eq!(client.tree().focus, client.find("5").0);
    client.set("Stock", ActionData::Value("12".into()));
    assert_eq!(client.find("Nut, 12").1.is_selected(), Some(true));
}

/// Rows that count how often a cell is read.
struct CountedRows {
    count: usize,
    reads: Rc<Cell<usize>>,
}

impl TableRows for CountedRows {
    fn count(&self) -> usize {
        self.count
    }

    fn cell(&self, row: usize, _: usize) -> CellValue {
        self.reads.set(self.reads.get() + 1);
        format!("Row {row}").into()
    }
}

#[test]
fn describing_a_long_table_reads_no_more_than_a_short_one() {
    let reads_among = |count| {
        let counter = Rc::new(Cell::new(0));
        let client = Client::new(|ui, window| {
            let reads = Rc::clone(&counter);
            let table = Table::new([TableColumn::text("Name")]);
            let table = ui.add(
                window,
                "Rows",
                table.with_rows(CountedRows { count, reads }),
            );
            ui[table].select([0]);
            ui.on(table, |_, _, _: &RowActivated| {});
        });
        client.find("Activate Row 0");
        counter.get()
    };
    assert_eq!(reads_among(100_000), reads_among(100));
}

#[test]
fn an_image_has_its_description_and_a_labels_links_can_be_followed() {
    let mut client = Client::new(|ui, window| {
        let spans = [TextSpan::new("See "), TextSpan::link("map", "the map")];
        ui.add(window, "Notice", Label::rich(spans));
        ui.add(window, "Photo", Image::new(None, "A harbour"));
    });
    assert_eq!(client.find("A harbour").1.role(), Role::Image);
    let (_, link) = client.find("the map");
    assert_eq!(link.role(), Role::Link);
    assert!(link.supports_action(Action::Focus));
    assert!(link.bounds().unwrap().width() > 30.0);
    client.click("the map");
    assert_eq!(client.live.given, ["Notice"]);
}
