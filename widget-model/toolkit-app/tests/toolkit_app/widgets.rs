//! Each widget is captured, saved, and replayed both directly and through its real view, to the same tree.

use std::time::Duration;

use dacapo_model::inputs::{self, PointerEvent, ViewerPosition};
use dacapo_model::widgets::*;
use dacapo_model::{Flow, Handle, Input, Key, Modifiers, Node, Point, Rect, Shortcut, Ui, Widget};
use dacapo_protocol::Route;
use dacapo_samples::gallery::Stars;
use dacapo_view::{Driver, Next, Reception, Recipient};

use crate::in_process::{Bench, dump, give};
use dacapo_testing::steps::step;

type Make<'a> = &'a dyn Fn(&Node) -> Input;

/// The window `W` with a button `Quit`, and a count of the notifications that reach it, or its children.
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

#[track_caller]
fn round_trip(fill: impl Fn(&mut Ui<u32>, Handle<Window>), steps: &[(&str, Make<'_>)]) {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        fill(ui, window);
        0
    });
    let mut live = bench.capture();
    for (path, make) in steps {
        let before = dump(live.app());
        assert_eq!(
            give(&mut live, &format!("W/{path}"), make),
            Reception::Delivered
        );
        assert_ne!(dump(live.app()), before, "{path}");
    }
    give(&mut live, "W/Quit", |_| inputs::push());
    let (tree, count) = (dump(live.app()), steps.len() + 1);
    assert_eq!(live.conclude(None).interactions, count as u64);
    for route in [Route::Direct, Route::View] {
        let (outcome, replayed) = bench.replay(route);
        assert_eq!(
            (
                outcome.failure.map(|failure| failure.to_string()),
                &replayed
            ),
            (None, &tree)
        );
        assert!(
            route == Route::Direct
                || outcome.remarks[0].starts_with(&format!("{count} of {count}")),
            "{:?}",
            outcome.remarks
        );
    }
}

/// For one widget, named `It`.
#[track_caller]
fn alone<W: Widget>(widget: impl Fn() -> W, inputs: &[&dyn Fn(&W) -> Input]) {
    let makers: Vec<_> = inputs
        .iter()
        .map(|input| move |node: &Node| input(node.downcast().unwrap()))
        .collect();
    let steps: Vec<(&str, Make<'_>)> = makers.iter().map(|make| ("It", make as Make<'_>)).collect();
    round_trip(
        |ui, window| {
            ui.add(window, "It", widget());
        },
        &steps,
    );
}

fn toggle(node: &Node) -> Input {
    inputs::toggle(node).unwrap()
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
        let [push, check, radio] = ["Push", "Check", "B"].map(|name| format!("{parent}/{name}"));
        round_trip(
            fill,
            &[
                (&push, &|_| inputs::push()),
                (&check, &toggle),
                (&check, &toggle),
                (&radio, &toggle),
            ],
        );
    }
}

#[test]
fn items_of_a_menu_and_of_a_contextual_one() {
    let fill = |ui: &mut Ui<u32>, window| {
        let bar = ui.add(window, "Bar", MenuBar::new());
        let top = ui.add(bar, "Top", Menu::new("Top"));
        for menu in [
            ui.add(top, "Sub", Menu::new("Sub")).id(),
            ui.add(window, "Context", ContextMenu::new()).id(),
        ] {
            let group = ui.add(menu, "Group", MenuGroup::new());
            ui.add(group, "Radio", RadioItem::new("Radio"));
            ui.add(menu, "Check", CheckItem::new("Check"));
            ui.add(menu, "Item", MenuItem::new("Item"));
        }
    };
    for menu in ["Bar/Top/Sub", "Context"] {
        let [radio, check, item] =
            ["Group/Radio", "Check", "Item"].map(|name| format!("{menu}/{name}"));
        round_trip(
            fill,
            &[
                (menu, &|_| inputs::open_menu()),
                (&radio, &toggle),
                (&check, &toggle),
                (&item, &|_| inputs::activate_item()),
            ],
        );
    }
}

#[test]
fn editors_take_composed_text_and_one_submit() {
    alone(
        || Editor::new("old"),
        &[
            &|_| inputs::edit("New text!"),
            &|_| inputs::edit(""),
            &|_| inputs::edit("日本語"),
            &|_| inputs::submit("日本語"),
        ],
    );
    alone(
        || Editor::multiline(""),
        &[&|_| inputs::edit("one\ntwo\n"), &|_| inputs::edit("é\tx")],
    );
    alone(
        Editor::password,
        &[&|_| inputs::edit("secret"), &|_| inputs::submit("secret")],
    );
}

#[test]
fn a_combo_scrolls_to_its_line() {
    alone(
        || Combo::new((0..100).map(|number| (number / 2).to_string())),
        &[&|combo| inputs::choose(combo, 77), &|combo| {
            inputs::choose(combo, 0)
        }],
    );
}

#[test]
fn sliders_spinners_and_an_applications_own_widget() {
    alone(
        || Slider::new(0.0..=1.0, 0.5).with_step(0.001),
        &[&|_| inputs::slide(0.501), &|_| inputs::slide(1.0), &|_| {
            inputs::slide(0.0)
        }],
    );
    alone(
        || Spinner::new(-9.0..=9.0, 0.1).with_step(0.2),
        &[&|_| inputs::spin(0.3), &|_| inputs::spin(0.1), &|_| {
            inputs::spin(-7.25)
        }],
    );
    alone(
        Stars::default,
        &[&|_| Input::new("Rate").with(5), &|_| {
            Input::new("Rate").with(1)
        }],
    );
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
    let select = |row, mode| move |list: &List| inputs::select_row(list, row, mode);
    alone(
        list,
        &[
            &select(90_000, SelectMode::Replace),
            &select(90_003, SelectMode::Extend),
            &select(90_001, SelectMode::Remove),
            &select(2, SelectMode::Add),
            &select(2, SelectMode::Replace),
            &|list| inputs::activate_row(list, 2),
            &|list| inputs::drag_row(list, 2),
            &|list| inputs::drop_on_row(list, Some((50, Placement::After))),
        ],
    );
}

#[test]
fn a_tree() {
    let tree = || {
        TreeView::new([TreeItem::new(1, "A").with_children([TreeItem::new(2, "B").with_key("b")])])
            .drag_source()
            .drop_target()
    };
    alone(
        tree,
        &[
            &|tree| inputs::expand(tree, 1, true),
            &|tree| inputs::select_branch(tree, 2, SelectMode::Replace),
            &|tree| inputs::activate_branch(tree, 2),
            &|tree| inputs::drag_branch(tree, 2),
            &|tree| inputs::drop_on_branch(tree, None),
        ],
    );
}

#[test]
fn a_viewer() {
    let pointer = |event, x| {
        move |_: &Viewer| {
            inputs::pointer(
                event,
                ViewerPosition {
                    x,
                    y: 40.0,
                    width: 100.0,
                    height: 100.0,
                },
                Modifiers::from_bits(1),
            )
        }
    };
    let left = PointerButton::Left;
    alone(
        || Viewer::new(Rect::new(Point::new(0.0, 0.0), Point::new(9.0, 9.0))),
        &[
            &|_| inputs::key(Shortcut::new(Key::Delete)),
            &pointer(PointerEvent::Motion(None), 10.0),
            &pointer(PointerEvent::Press(left), 10.0),
            &pointer(PointerEvent::Motion(Some(left)), 30.0),
            &pointer(PointerEvent::Release(left), 400.0),
            &pointer(PointerEvent::Wheel(-0.5), 70.0),
            &pointer(PointerEvent::Press(PointerButton::Right), 20.0),
            &pointer(PointerEvent::Release(PointerButton::Right), 20.0),
        ],
    );
}

#[test]
fn tabs_dialogs_boxes_and_choosers() {
    let fill = |ui: &mut Ui<u32>, window: Handle<Window>| {
        let tabs = ui.add(window, "Tabs", Tabs::new());
        ui.add(tabs, "A", Page::new("A"));
        ui.add(tabs, "B", Page::new("B"));
        ui.add(
            window,
            "Dialog",
            Dialog::modal("Dialog").with_buttons([
                DialogButton::Help,
                DialogButton::Apply,
                DialogButton::Close,
            ]),
        );
        ui.tell(
            window,
            "Box",
            MessageBox::new(Severity::Warning, "Again?").with_answers([
                Answer::Abort,
                Answer::Retry,
                Answer::Ignore,
            ]),
        );
        ui.choose_file(
            window,
            "Chooser",
            FileChooser::new(FileMode::Open, "Open"),
            |_, _, _| {},
        );
    };
    let press = |button| move |_: &Node| inputs::press(button);
    round_trip(
        fill,
        &[
            ("Chooser", &press(DialogButton::Cancel)),
            ("Box", &|_| inputs::answer(Answer::Retry)),
            ("Dialog", &press(DialogButton::Help)),
            ("Dialog", &press(DialogButton::Apply)),
            ("Dialog", &press(DialogButton::Close)),
            ("Tabs", &|_| inputs::select_tab("B")),
        ],
    );
}

#[test]
fn capture_refuses_a_path_outside_the_authorised_folders_and_says_why() {
    let bench = Bench::new(|ui: &mut Ui<u32>| {
        let window = window(ui);
        ui.add(window, "Path", Editor::path_to_write(""));
        0
    });
    let (mut live, input) = (
        bench.capture(),
        bench.scenario().variables()["ADL_ODT_IN"].clone(),
    );
    let Reception::Refused(reason) = give(&mut live, "W/Path", |_| {
        inputs::edit(&format!("{input}/a.json"))
    }) else {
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
            (*ticks == 5).then(|| ui.quit());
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
        give(&mut live, button, |_| inputs::push());
        give(&mut live, "W/Quit", |_| inputs::push());
        let outcome = live.conclude(None);
        assert_eq!((outcome.code(), outcome.warnings.len()), (code, warnings));
    }
    assert_eq!(bench.replay(Route::Direct).0.code(), 1);
    assert_eq!(
        bench
            .with_record(&[step("W/Break", "pushBActivate", &[])])
            .replay(Route::Direct)
            .0
            .code(),
        55
    );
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
