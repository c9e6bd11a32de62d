//! The rules of the tree, its notifications, its clock and its jobs.

use std::sync::mpsc;
use std::time::Duration;

use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::tree_view::TreeInput;
use dacapo_model::widgets::viewer::{PointerEvent, PointerState, ViewerInput, ViewerPosition};
use dacapo_model::widgets::*;
use dacapo_model::*;

type Log = Vec<String>;

/// An application whose state is a log, with the window `W` and its button `Go`.
fn app(build: impl FnOnce(&mut Ui<Log>, Handle<Window>, Handle<PushButton>)) -> App<Log> {
    App::new(Settings::none(), |ui| {
        let window = ui.add(ui.application(), "W", Window::new("W"));
        let go = ui.add(window, "Go", PushButton::new("Go"));
        build(ui, window, go);
        Log::new()
    })
}

fn node(app: &App<Log>, path: &str) -> NodeId {
    let path = format!("CATCommandSelector/CATApplication/W/{path}");
    app.tree().find(&path.into()).unwrap()
}

fn give(app: &mut App<Log>, path: &str, input: Input) {
    app.deliver(node(app, path), &input).unwrap();
}

fn push(app: &mut App<Log>, path: &str) {
    let click = app.tree().input_for(node(app, path), Action::Click);
    give(app, path, click);
}

fn says<N>(word: &'static str) -> impl Fn(&mut Log, &mut Ui<Log>, &N) {
    move |log, _, _| log.push(word.into())
}

#[test]
fn a_callback_ends_the_climb_and_a_listener_may_let_it_go_on() {
    let mut app = app(|ui, window, go| {
        ui.listen(go, |log, _, _| {
            log.push("listener".into());
            Flow::Continue
        });
        ui.on_from(window, go, says::<Activated>("window"));
        ui.on_from(ui.application(), go, says::<Activated>("application"));
    });
    push(&mut app, "Go");
    assert_eq!(app.state(), &["listener", "window"]);
}

#[test]
fn setters_never_notify_and_sent_notifications_queue_in_order() {
    let mut app = app(|ui, window, go| {
        let text = ui.add(window, "Text", Editor::new(""));
        ui.on(text, says::<Edited>("edited"));
        ui.on_any(window, |log, ui, _, number: &u8| {
            log.push(number.to_string());
            if *number == 1 {
                ui.send(ui.application(), ());
            }
        });
        ui.on_any(ui.application(), |log, _, _, (): &()| {
            log.push("last".into())
        });
        ui.on(go, move |log, ui, _: &Activated| {
            ui[text].set_text("by code");
            ui.send(go, 1_u8);
            ui.send(go, 2_u8);
            log.push("handler".into());
        });
    });
    push(&mut app, "Go");
    assert_eq!(app.state(), &["handler", "1", "2", "last"]);
}

#[test]
fn an_endless_cascade_is_stopped_and_named() {
    let mut app = app(|ui, _, go| {
        ui.on(go, move |_, ui, _: &Activated| {
            ui.send(go, Activated::default())
        })
    });
    push(&mut app, "Go");
    let step = "Activated from CATCommandSelector/CATApplication/W/Go/";
    assert_eq!(
        app.take_faults(),
        [Fault::EndlessCascade {
            cycle: format!("{step} → {step}")
        }]
    );
}

#[test]
fn a_destroyed_nodes_name_is_free_at_once_and_its_handle_lasts_until_idle() {
    let mut app = app(|ui, window, go| {
        let old = ui.add(window, "Text", Label::new("old"));
        ui.on(go, move |log, ui, _: &Activated| {
            ui.destroy(old);
            ui.add(window, "Text", Label::new("new"));
            log.push(ui[old].text().into());
        });
    });
    let old = node(&app, "Text");
    push(&mut app, "Go");
    assert_eq!(app.take_faults(), []);
    assert_eq!(app.state(), &["old"]);
    assert!(app.tree().get(old).is_none());
    assert_eq!(app.property(node(&app, "Text"), "text").unwrap(), "new");
}

#[test]
fn a_path_leads_into_the_frame_that_has_taken_anothers_name() {
    let mut app = app(|ui, window, _| {
        let frame = ui.add(window, "Frame", Frame::new());
        ui.add(frame, "Text", Label::new("old"));
    });
    let window = app.tree().surfaces().next().unwrap();
    let old = node(&app, "Frame");
    assert_eq!(
        app.property(node(&app, "Frame/Text"), "text").unwrap(),
        "old"
    );
    app.update(|_, ui| {
        ui.destroy(old);
        let frame = ui.add(window, "Frame", Frame::new());
        ui.add(frame, "Text", Label::new("new"));
    });
    assert_eq!(
        app.property(node(&app, "Frame/Text"), "text").unwrap(),
        "new"
    );
}

#[test]
fn odd_names_are_found_as_themselves_and_layouts_are_in_no_path() {
    let names = ["In/Out", "In|Out", r"a\b", "In%2FOut", " "];
    let app = app(|ui, window, _| {
        let row = ui.layout(window, Layout::row());
        let scroll = ui.layout(row, Layout::scroll());
        for name in names {
            ui.add(scroll, name, Label::new(name));
        }
    });
    let found = ["In%2FOut", "In|Out", r"a\b", "In%252FOut", " /"]
        .map(|path| app.tree()[node(&app, path)].name());
    assert_eq!(found, names);
    assert_eq!(
        app.tree().node_path(node(&app, "In%2FOut")).as_str(),
        "CATCommandSelector/CATApplication/W/In%2FOut/"
    );
}

#[test]
fn status_counts_ancestors_and_tabs_but_not_closed_menus() {
    let app = app(|ui, window, _| {
        let tabs = ui.add(window, "Tabs", Tabs::new());
        let [_, second] = ["A", "B"].map(|name| ui.add(tabs, name, Page::new(name)));
        ui.add(second, "Text", Label::new(""));
        let menu = ui.add(window, "Menu", Menu::new(""));
        ui.add(menu, "Item", MenuItem::new(""));
        ui.set_enabled(menu, false);
    });
    let statuses = ["Tabs/B/Text", "Menu/Item"].map(|path| app.tree().status(node(&app, path)));
    assert_eq!(
        statuses,
        [
            Status {
                shown: false,
                enabled: true
            },
            Status {
                shown: true,
                enabled: false
            }
        ]
    );
}

#[test]
fn timers_fire_in_order_each_at_its_own_time_and_end_with_their_owner() {
    let note = |name: &'static str| {
        move |log: &mut Log, ui: &mut Ui<Log>| log.push(format!("{name} {}", ui.now().as_millis()))
    };
    let mut app = app(|ui, window, go| {
        ui.every(go, Duration::from_millis(40), note("tick"));
        ui.after(window, Duration::from_millis(50), note("once"));
        ui.after(window, Duration::from_millis(100), move |_, ui| {
            ui.destroy(go)
        });
    });
    app.advance(1000);
    assert_eq!(app.state(), &["tick 40", "once 50", "tick 80"]);
    assert_eq!(app.next_timer(), None);
}

#[test]
fn a_shared_command_suspends_and_an_exclusive_one_cancels() {
    let mut app = app(|_, _, _| {});
    let start = |app: &mut App<Log>, name: &'static str, command| {
        app.update(|_, ui| {
            let command = ui.start(name, command);
            ui.listen(command, move |log, _, notice| {
                let kinds = [
                    (notice.get::<Suspended>().is_some(), "suspended"),
                    (notice.get::<Resumed>().is_some(), "resumed"),
                    (notice.get::<Cancelled>().is_some(), "cancelled"),
                    (notice.get::<Activated>().is_some(), "clicked"),
                ];
                for (is_of_kind, kind) in kinds {
                    if is_of_kind {
                        log.push(format!("{name} {kind}"));
                    }
                }
                Flow::Stop
            });
            command
        })
    };
    start(&mut app, "Line", Command::exclusive());
    let measure = start(&mut app, "Measure", Command::shared());
    start(&mut app, "Beside", Command::undefined());
    push(&mut app, "Go");
    app.update(|_, ui| ui.destroy(measure));
    start(&mut app, "Circle", Command::exclusive());
    assert_eq!(
        app.state(),
        &[
            "Line suspended",
            "Measure clicked",
            "Line resumed",
            "Line cancelled"
        ]
    );
}

#[test]
fn a_box_continues_only_when_it_is_answered() {
    let mut app = app(|ui, window, _| {
        ui.ask(
            window,
            "Box",
            MessageBox::new(Severity::Question, "?"),
            |log, _, answer| log.push(format!("{answer:?}")),
        );
    });
    assert!(app.state().is_empty());
    assert!(app.deliver(node(&app, "Box"), &Answer::Ok.into()).is_err());
    give(&mut app, "Box", Answer::No.into());
    assert_eq!(app.state(), &["No"]);
    assert_eq!(app.tree().blocker(), None);
}

#[test]
fn a_job_commits_at_its_completion_and_a_cancelled_one_never() {
    let (tell, told) = mpsc::channel();
    let mut app = app(|ui, window, go| {
        ui.spawn(
            window,
            "Sum",
            |_| 1 + 1,
            |log, _, sum| log.push(sum.to_string()),
        );
        let wait = move |progress: &Progress| {
            while !progress.is_cancelled() {
                std::thread::yield_now();
            }
            tell.send("stopped").unwrap();
        };
        let endless = ui.spawn(window, "Endless", wait, |log, _, ()| {
            log.push("committed".into())
        });
        ui.on(go, move |_, ui, _: &Activated| ui.destroy(endless));
    });
    push(&mut app, "Go");
    assert_eq!(told.recv(), Ok("stopped"));
    assert!(app.state().is_empty());
    give(&mut app, "Sum", Input::job_done());
    assert_eq!(app.state(), &["2"]);
    assert!(app.tree().jobs().is_empty());
}

#[test]
fn a_tree_item_is_found_by_its_branch_after_others_are_inserted() {
    let tree_with = |children| TreeView::new([TreeItem::new(1, "A").with_children(children)]);
    let mut children = vec![TreeItem::new(2, "X"), TreeItem::new(3, "X")];
    let click = TreeInput::Row(RowInput::Select(3, SelectMode::Replace));
    let input = tree_with(children.clone()).encode(click);

    children.insert(0, TreeItem::new(9, "New"));
    let mut app = app(|ui, window, _| {
        ui.add(window, "Tree", tree_with(children));
    });
    give(&mut app, "Tree", input);
    let tree: &TreeView = app.tree().widget(node(&app, "Tree")).unwrap();
    assert_eq!(tree.selection().collect::<Vec<_>>(), [3]);
}

#[test]
fn a_viewer_event_means_the_same_point_whatever_size_it_carries() {
    let viewer = Viewer::new(Rect::new(Point::new(0.0, 0.0), Point::new(10.0, 10.0)));
    let point_at = |x, y, width, height| {
        let state = PointerState {
            position: ViewerPosition {
                x,
                y,
                width,
                height,
            },
            modifiers: Modifiers::default(),
        };
        let input = viewer.encode(ViewerInput::Pointer(PointerEvent::Motion(None), state));
        viewer.pointer(&input).unwrap().at
    };
    assert_eq!(point_at(20.0, 20.0, 100.0, 100.0), Point::new(2.0, 8.0));
    assert_eq!(point_at(140.0, 40.0, 400.0, 200.0), Point::new(2.0, 8.0));
}

#[test]
fn a_radio_unchecks_its_sibling_radios_and_nothing_else() {
    let mut app = app(|ui, window, _| {
        ui.add(window, "Check", CheckButton::new("").checked(true));
        ui.add(window, "A", RadioButton::new("").checked(true));
        ui.add(window, "B", RadioButton::new(""));
    });
    let states = |app: &App<Log>| {
        ["Check", "A", "B"].map(|path| app.property(node(app, path), "checked").unwrap())
    };
    push(&mut app, "B");
    assert_eq!(states(&app), ["true", "false", "true"]);

    let window = node(&app, "");
    app.update(|_, ui| ui.check_radio(ui.child::<RadioButton>(window, "A").unwrap()));
    assert_eq!(states(&app), ["true", "true", "false"]);
}

#[test]
fn destroying_the_selected_page_shows_the_next_or_else_the_last() {
    let mut app = app(|ui, window, _| {
        let tabs = ui.add(window, "Tabs", Tabs::new());
        for name in ["A", "B", "C"] {
            ui.add(tabs, name, Page::new(name));
        }
        ui[tabs].select("B");
    });
    for (destroyed, shown) in [("Tabs/B", "Tabs/C"), ("Tabs/C", "Tabs/A")] {
        let page = node(&app, destroyed);
        app.update(|_, ui| ui.destroy(page));
        assert!(app.tree().status(node(&app, shown)).shown);
    }
}
