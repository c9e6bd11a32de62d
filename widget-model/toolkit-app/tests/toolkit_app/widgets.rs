//! Each widget is captured, saved, and replayed both directly and through its real view, to the
//! same tree.

use std::time::Duration;

use dacapo_model::widgets::combo::Choose;
use dacapo_model::widgets::dialog::DialogInput;
use dacapo_model::widgets::editor::EditorInput;
use dacapo_model::widgets::file_chooser::FileChooserInput;
use dacapo_model::widgets::label::FollowLink;
use dacapo_model::widgets::menu::Open;
use dacapo_model::widgets::range::SetValue;
use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::tabs::SelectPage;
use dacapo_model::widgets::toggle::SetChecked;
use dacapo_model::widgets::tree_view::TreeInput;
use dacapo_model::widgets::viewer::{PointerEvent, PointerState, ViewerInput, ViewerPosition};
use dacapo_model::widgets::*;
use dacapo_model::{
    Action, Codec, Flow, Handle, Input, Key, Modifiers, Node, Point, Rect, Shortcut, Ui, Widget,
};
use dacapo_protocol::Route;
use dacapo_samples::gallery::Stars;
use dacapo_testing::steps::step;
use dacapo_view::{Driver, InputResult, Next, Recipient};

use crate::in_process::{Bench, dump, give};

/// What a person does to one node of the window `W`.
struct Act {
    path: String,
    /// The input may depend on how the widget stands by then.
    input: Box<dyn Fn(&Node) -> Input>,
}

impl Act {
    fn new(path: &str, input: impl Fn(&Node) -> Input + 'static) -> Self {
        Self {
            path: format!("W/{path}"),
            input: Box::new(input),
        }
    }

    fn click(path: &str) -> Self {
        Self::new(path, click)
    }

    fn give(path: &str, input: impl Into<Input>) -> Self {
        let input = input.into();
        Self::new(path, move |_| input.clone())
    }
}

fn click(node: &Node) -> Input {
    node.widget().input_for(Action::Click).unwrap()
}

/// The window `W` with a button `Quit`, and a count of the notifications that reach it, or its
/// children.
fn window(ui: &mut Ui<u32>) -> Handle<Window> {
    let window = ui.add(ui.application(), "W", Window::new("W").with_size(500, 400));
    let quit = ui.add(window, "Quit", PushButton::new("Quit"));
    ui.on(quit, |_, ui, _: &Activated| ui.quit());
    ui.expose(window, "heard", |heard, _| heard.to_string());
    ui.listen(window, |heard, _, _| {
        *heard += 1;
        Flow::Continue
    });
    window
}

/// Every act must change something, and must have a gesture.
#[track_caller]
fn round_trip(fill: impl Fn(&mut Ui<u32>, Handle<Window>), acts: &[Act]) {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        fill(ui, window);
        0
    });
    let mut live = bench.capture();
    for act in acts {
        let before = dump(live.app());
        assert_eq!(
            give(&mut live, &act.path, &act.input),
            InputResult::Delivered
        );
        assert_ne!(dump(live.app()), before, "{}", act.path);
    }
    give(&mut live, "W/Quit", click);
    let captured = dump(live.app());
    let count = acts.len() + 1;
    assert_eq!(live.conclude(None).interactions, count as u64);

    for route in [Route::Direct, Route::View] {
        let (outcome, replayed) = bench.replay(route);
        assert_eq!(outcome.failure.map(|failure| failure.to_string()), None);
        assert_eq!(replayed, captured);
        if route == Route::View {
            let remark = &outcome.remarks[0];
            assert!(
                remark.starts_with(&format!("{count} of {count}")),
                "{remark}"
            );
        }
    }
}

/// For one widget, named `It`.
#[track_caller]
fn alone<W>(widget: impl Fn() -> W, inputs: impl IntoIterator<Item = W::Typed>)
where
    W: Widget + Codec<Typed: Clone + 'static>,
{
    let act = |typed: W::Typed| {
        Act::new("It", move |node| {
            node.downcast::<W>().unwrap().encode(typed.clone())
        })
    };
    let acts: Vec<Act> = inputs.into_iter().map(act).collect();
    let fill = |ui: &mut Ui<u32>, window| {
        ui.add(window, "It", widget());
    };
    round_trip(fill, &acts);
}

#[test]
fn a_labels_links_whether_they_wrap_run_leftwards_or_are_scrolled_out_of_view() {
    let fill = |ui: &mut Ui<u32>, window| {
        let area = ui.layout(window, dacapo_model::Layout::scroll());
        let label = Label::rich([
            TextSpan::new("word ".repeat(12)),
            TextSpan::link(
                "wrapped",
                "a link that is too long for what is left of its line",
            ),
            TextSpan::new("\nשלום "),
            TextSpan::link("mixed", "עולם 12 world"),
            TextSpan::new("\n".repeat(60)),
            TextSpan::link("far", "i"),
        ]);
        ui.add(area, "It", label);
    };
    let follow = |key: &str| Act::give("It", FollowLink(key.into()));
    round_trip(fill, &["wrapped", "mixed", "far", "wrapped"].map(follow));
}

#[test]
fn an_image_that_its_own_menu_changes() {
    let fill = |ui: &mut Ui<u32>, window| {
        let grey = |level: u8| Bitmap::from_rgba(20, 20, vec![level; 1600]).unwrap();
        let image = ui.add(window, "It", Image::new(grey(100), "Grey"));
        let menu = ui.add(image, "Menu", ContextMenu::new());
        let lighten = ui.add(menu, "Lighten", MenuItem::new("Lighten"));
        ui.on(lighten, move |_, ui, _: &Activated| {
            ui[image].set_bitmap(grey(200));
        });
    };
    round_trip(fill, &[Act::click("It/Menu/Lighten")]);
}

#[test]
fn a_switch() {
    let states = [SetChecked(true), SetChecked(false)];
    alone(|| Switch::new("Wi-Fi"), states);
}

#[test]
fn a_date_field() {
    use dacapo_model::widgets::date_field::SetDate;

    let dates = ["2027-12-31".parse().ok(), None, "0001-01-01".parse().ok()];
    alone(|| DateField::new(None), dates.map(SetDate));
}

#[test]
fn a_dialogs_own_button_that_sets_the_focus() {
    let fill = |ui: &mut Ui<u32>, window| {
        let dialog = ui.add(window, "D", Dialog::modeless("D").with_buttons([]));
        let name = ui.add(dialog, "Name", Editor::new(""));
        let check = ui.add_dialog_button(dialog, "Check", "Check");
        ui.on(check, move |_, ui, _: &Activated| ui.set_focus(name));
    };
    round_trip(fill, &[Act::click("D/Check")]);
}

#[test]
fn the_contextual_menu_of_a_frame_that_a_field_fills() {
    let fill = |ui: &mut Ui<u32>, window| {
        let frame = ui.add(window, "F", Frame::new());
        ui.add(frame, "Notes", Editor::multiline(""));
        let menu = ui.add(frame, "Menu", ContextMenu::new());
        ui.add(menu, "Item", MenuItem::new("Item"));
    };
    round_trip(fill, &[Act::click("F/Menu/Item")]);
}

#[test]
fn buttons_in_a_frame_a_toolbar_and_a_status_bar() {
    let fill = |ui: &mut Ui<u32>, window| {
        let parents = [
            ui.add(window, "F", Frame::titled("F")).id(),
            ui.add(window, "T", ToolBar::new()).id(),
            ui.add(window, "S", StatusBar::new()).id(),
        ];
        for parent in parents {
            ui.add(parent, "Push", PushButton::new("Push"));
            ui.add(parent, "Check", CheckButton::new("Check"));
            ui.add(parent, "A", RadioButton::new("A").checked(true));
            ui.add(parent, "B", RadioButton::new("B"));
        }
    };
    for parent in ["F", "T", "S"] {
        let clicked = ["Push", "Check", "Check", "B"];
        let acts = clicked.map(|name| Act::click(&format!("{parent}/{name}")));
        round_trip(fill, &acts);
    }
}

#[test]
fn items_of_a_menu_and_of_a_contextual_one() {
    let fill = |ui: &mut Ui<u32>, window| {
        let bar = ui.add(window, "Bar", MenuBar::new());
        let top = ui.add(bar, "Top", Menu::new("Top"));
        let menus = [
            ui.add(top, "Sub", Menu::new("Sub")).id(),
            ui.add(window, "Context", ContextMenu::new()).id(),
        ];
        for menu in menus {
            let group = ui.add(menu, "Group", MenuGroup::new());
            ui.add(group, "Radio", RadioItem::new("Radio"));
            ui.add(menu, "Check", CheckItem::new("Check"));
            ui.add(menu, "Item", MenuItem::new("Item"));
        }
    };
    for menu in ["Bar/Top/Sub", "Context"] {
        let acts = [
            Act::give(menu, Open),
            Act::click(&format!("{menu}/Group/Radio")),
            Act::click(&format!("{menu}/Check")),
            Act::click(&format!("{menu}/Item")),
        ];
        round_trip(fill, &acts);
    }
}

#[test]
fn editors_take_composed_text_and_one_submit() {
    let edit = |text: &str| EditorInput::Edit(text.into());
    let submit = |text: &str| EditorInput::Submit(text.into());
    alone(
        || Editor::new("old"),
        [
            edit("New text!"),
            edit(""),
            edit("日本語"),
            submit("日本語"),
        ],
    );
    alone(|| Editor::multiline(""), [edit("one\ntwo\n"), edit("é\tx")]);
    alone(Editor::password, [edit("secret"), submit("secret")]);
}

#[test]
fn a_combo_scrolls_to_its_line() {
    // Each text is there twice.
    let combo = || Combo::new((0..100).map(|number| (number / 2).to_string()));
    alone(combo, [Choose(77), Choose(0)]);
}

#[test]
fn sliders_spinners_and_an_applications_own_widget() {
    let slider = || Slider::new(0.0..=1.0, 0.5).with_step(0.001);
    alone(slider, [0.501, 1.0, 0.0].map(SetValue));

    let spinner = || Spinner::new(-9.0..=9.0, 0.1).with_step(0.2);
    alone(spinner, [0.3, 0.1, -7.25].map(SetValue));

    let add_stars = |ui: &mut Ui<u32>, window| {
        ui.add(window, "It", Stars::default());
    };
    let rate = |stars: i64| Act::give("It", Input::new("Rate").with(stars));
    round_trip(add_stars, &[rate(5), rate(1)]);
}

#[test]
fn a_list_of_many_rows() {
    let list = || {
        List::new((0..100_000).map(|number| [number.to_string(), "x".into()]))
            .with_columns(["N", "X"])
            .multiple()
            .drag_source()
            .drop_target()
    };
    let inputs = [
        RowInput::Select(90_000, SelectMode::Replace),
        RowInput::Select(90_003, SelectMode::Extend),
        RowInput::Select(90_001, SelectMode::Remove),
        RowInput::Select(2, SelectMode::Add),
        RowInput::Select(2, SelectMode::Replace),
        RowInput::Activate(2),
        RowInput::Drag(2),
        RowInput::Drop(Some((50, Placement::After))),
    ];
    alone(list, inputs);
}

#[test]
fn a_tree() {
    let tree = || {
        let child = TreeItem::new(2, "B").with_key("b");
        let top = TreeItem::new(1, "A").with_children([child]);
        TreeView::new([top]).drag_source().drop_target()
    };
    let inputs = [
        TreeInput::Expand {
            item: 1,
            open: true,
        },
        TreeInput::Row(RowInput::Select(2, SelectMode::Replace)),
        TreeInput::Row(RowInput::Activate(2)),
        TreeInput::Row(RowInput::Drag(2)),
        TreeInput::Row(RowInput::Drop(None)),
    ];
    alone(tree, inputs);
}

#[test]
fn a_viewer() {
    let viewer = || Viewer::new(Rect::new(Point::new(0.0, 0.0), Point::new(9.0, 9.0)));
    let pointer = |event, x| {
        let position = ViewerPosition {
            x,
            y: 40.0,
            width: 100.0,
            height: 100.0,
        };
        let mut modifiers = Modifiers::default();
        modifiers.shift = true;
        ViewerInput::Pointer(
            event,
            PointerState {
                position,
                modifiers,
            },
        )
    };
    let inputs = [
        ViewerInput::Key(Shortcut::new(Key::Delete)),
        pointer(PointerEvent::Motion(None), 10.0),
        pointer(PointerEvent::Press(PointerButton::Left), 10.0),
        pointer(PointerEvent::Motion(Some(PointerButton::Left)), 30.0),
        pointer(PointerEvent::Release(PointerButton::Left), 400.0),
        pointer(PointerEvent::Wheel(-0.5), 70.0),
        pointer(PointerEvent::Press(PointerButton::Right), 20.0),
        pointer(PointerEvent::Release(PointerButton::Right), 20.0),
    ];
    alone(viewer, inputs);
}

#[test]
fn tabs_dialogs_boxes_and_choosers() {
    let fill = |ui: &mut Ui<u32>, window: Handle<Window>| {
        let tabs = ui.add(window, "Tabs", Tabs::new());
        ui.add(tabs, "A", Page::new("A"));
        ui.add(tabs, "B", Page::new("B"));

        let buttons = [DialogButton::Help, DialogButton::Apply, DialogButton::Close];
        ui.add(
            window,
            "Dialog",
            Dialog::modal("Dialog").with_buttons(buttons),
        );

        let answers = [Answer::Abort, Answer::Retry, Answer::Ignore];
        let message = MessageBox::new(Severity::Warning, "Again?").with_answers(answers);
        ui.tell(window, "Box", message);

        let chooser = FileChooser::new(FileMode::Open, "Open");
        ui.choose_file(window, "Chooser", chooser, |_, _, _| {});
    };
    let acts = [
        Act::give("Chooser", FileChooserInput::Cancel),
        Act::give("Box", Answer::Retry),
        Act::give("Dialog", DialogInput::Press(DialogButton::Help)),
        Act::give("Dialog", DialogInput::Press(DialogButton::Apply)),
        Act::give("Dialog", DialogInput::Press(DialogButton::Close)),
        Act::give("Tabs", SelectPage("B".into())),
    ];
    round_trip(fill, &acts);
}

#[test]
fn capture_refuses_a_path_outside_the_authorised_folders_and_says_why() {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        ui.add(window, "Path", Editor::path_to_write(""));
        0
    });
    let mut live = bench.capture();
    let read_only_folder = bench.scenario().variables()["ADL_ODT_IN"].clone();
    let edit = EditorInput::Edit(format!("{read_only_folder}/a.json").into());
    let InputResult::Refused(reason) = give(&mut live, "W/Path", |_| edit.into()) else {
        panic!("it was delivered")
    };
    assert!(
        reason.contains("may save files: $ADL_ODT_OUT, $ADL_ODT_TMP"),
        "{reason}"
    );
}

#[test]
fn a_timer_that_ends_the_application_is_kept_as_one_clock_entry() {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        ui.every(window, Duration::from_millis(2), |ticks, ui| {
            *ticks += 1;
            if *ticks == 5 {
                ui.quit();
            }
        });
        0
    });
    let mut live = bench.capture();
    while live.next() != Next::Exit {
        live.tick();
    }
    let tree = dump(live.app());
    assert_eq!(live.conclude(None).interactions, 1);
    let (outcome, replayed) = bench.replay(Route::Direct);
    assert_eq!((outcome.code(), replayed), (0, tree));
}

#[test]
fn a_name_clash_only_warns_at_capture_and_an_integrity_check_fails_both_with_its_code() {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        let twin = ui.add(window, "Twin", PushButton::new(""));
        ui.on(twin, move |_, ui, _: &Activated| {
            ui.add(window, "Twin", Label::new(""));
        });
        ui.add(window, "Break", PushButton::new(""));
        ui.add_integrity_check(55, |heard, _| {
            if *heard == 0 {
                Ok(())
            } else {
                Err("broken".into())
            }
        });
        0
    });
    for (button, code, warnings) in [("W/Twin", 0, 1), ("W/Break", 55, 0)] {
        let mut live = bench.capture();
        give(&mut live, button, click);
        give(&mut live, "W/Quit", click);
        let outcome = live.conclude(None);
        assert_eq!((outcome.code(), outcome.warnings.len()), (code, warnings));
    }
    assert_eq!(bench.replay(Route::Direct).0.code(), 1);
    let bench = bench.with_record(&[step("W/Break", "pushBActivate", &[])]);
    assert_eq!(bench.replay(Route::Direct).0.code(), 55);
}

#[test]
fn work_that_has_become_a_job_is_waited_for_before_a_target_counts_as_missing() {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        ui.spawn(
            window,
            "Job",
            |_| (),
            move |_, ui, ()| {
                ui.add(window, "Late", PushButton::new(""));
            },
        );
        0
    });
    let record = ["W/Late", "W/Quit"].map(|path| step(path, "pushBActivate", &[]));
    assert_eq!(bench.with_record(&record).replay(Route::Direct).0.code(), 0);
}
