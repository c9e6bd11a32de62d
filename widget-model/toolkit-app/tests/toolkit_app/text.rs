//! Fonts in picture checks, and the gallery's links and image.

use dacapo_model::widgets::label::FollowLink;
use dacapo_model::widgets::*;
use dacapo_model::{Handle, NodeId, Point, Rect, Ui};
use dacapo_protocol::Request;
use dacapo_target::{Dice, Input, Move};
use dacapo_testing::desktop::{Desktop, await_step};
use dacapo_testing::steps::step;
use dacapo_testing::workspace::Workspace;
use dacapo_view::Screen;

use crate::in_process::Bench;

/// It has the Georgian `ა`, and no Hebrew.
const SQUARES: &[u8] = include_bytes!("../../../view/tests/fonts/Squares.ttf");
const SCRIPT: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\ngallery\n";

type Add = fn(&mut Ui<()>, Handle<Window>, &str) -> NodeId;

/// One widget for each way in which text gets to the renderer.
const WIDGETS: [Add; 7] = [
    |ui, window, text| ui.add(window, "It", Label::new(text)).id(),
    |ui, window, text| {
        let label = Label::rich([TextSpan::new(text).bold().italic()]);
        ui.add(window, "It", label).id()
    },
    |ui, window, text| ui.add(window, "It", Editor::new(text)).id(),
    |ui, window, text| ui.add(window, "It", Editor::multiline(text)).id(),
    |ui, window, text| ui.add(window, "It", List::new([text])).id(),
    |ui, window, text| {
        ui.add(window, "It", Table::new([TableColumn::text(text)]))
            .id()
    },
    |ui, window, text| {
        let region = Rect::new(Point::new(0.0, 0.0), Point::new(9.0, 9.0));
        let viewer = ui.add(window, "It", Viewer::new(region));
        ui[viewer].set_figures([Figure::new(Outline::Text(region.centre(), text.into()))]);
        viewer.id()
    },
];

fn bench(add: Add, text: &str) -> Bench<'_> {
    Bench::new(move |ui| {
        ui.add_font(SQUARES).unwrap();
        let window = ui.add(ui.application(), "W", Window::new("W").with_size(300, 300));
        ui.add(window, "Other", Label::new("Other"));
        add(ui, window, text);
    })
}

fn warning(bench: &Bench<'_>, path: &str, masked: &[&str]) -> Option<String> {
    let app = bench.app();
    let find = |path: &&str| {
        let path = format!("CATCommandSelector/CATApplication/{path}");
        app.tree().find(&path.into()).unwrap()
    };
    let masked: Vec<NodeId> = masked.iter().map(find).collect();
    let picture = Screen::default().picture(&*app, find(&path), &masked);
    picture.unwrap().warning().map(String::from)
}

#[test]
fn a_picture_warns_only_of_text_within_it_that_no_bundled_font_has() {
    for (index, add) in WIDGETS.into_iter().enumerate() {
        assert_eq!(warning(&bench(add, "é ა"), "W", &[]), None, "{index}");

        let hebrew = bench(add, "é ש");
        let said = warning(&hebrew, "W", &[]).unwrap_or_default();
        assert!(said.contains("U+05E9 is "), "{index}: {said}");
        assert_eq!(warning(&hebrew, "W/Other", &[]), None, "{index}");
        assert_eq!(warning(&hebrew, "W", &["W/It"]), None, "{index}");
    }
}

#[test]
fn a_picture_check_with_such_text_passes_with_a_warning() {
    let bench = bench(WIDGETS[0], "ש").with_record(&[
        step("W", "CheckPicture", &["Main".into()]),
        step("W", "windClose", &[]),
    ]);
    let (outcome, _) = bench.replay_as(Request {
        update: true,
        ..Request::default()
    });
    assert_eq!(outcome.failure, None);
    let expected = "CR1: the picture may differ on another machine: U+05E9";
    let warnings = outcome.warnings;
    assert!(warnings[0].starts_with(expected), "{warnings:?}");
}

#[test]
fn what_is_no_whole_font_is_refused() {
    let bench = Bench::new(|ui: &mut Ui<()>| {
        let error = ui.add_font(b"<html>Not found</html>").unwrap_err();
        assert!(error.to_string().starts_with("cannot read the font"));
        // The last table may be followed by three bytes of padding.
        for end in 0..SQUARES.len() - 3 {
            assert!(ui.add_font(&SQUARES[..end]).is_err(), "{end}");
        }
    });
    assert!(bench.app().tree().fonts().is_empty());
}

#[test]
fn the_explorer_can_follow_each_link() {
    let add: Add = |ui, window, text| {
        let spans = ["a", "b"].map(|key| TextSpan::link(key, text));
        ui.add(window, "It", Label::rich(spans)).id()
    };
    let app = bench(add, "link").app();
    let tree = app.tree();
    let label = tree.find(&"CATCommandSelector/CATApplication/W/It".into());
    let mut dice = Dice::new(1, Vec::new(), Box::new(|_| None));
    let moves = tree.moves(label.unwrap(), &mut dice);
    let follow = |key: &str| Move::from(Input::from(FollowLink(key.into())));
    assert_eq!(moves, ["a", "b"].map(follow));
}

#[test]
fn links_are_recorded_by_their_keys_and_replay_on_every_route() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(SCRIPT);
    let mkodt = desktop.mkodt(&workspace, "-s T -C");
    let window = desktop.window("^Gallery$");
    window.click(430, 60);
    await_step(&workspace, "Turn");
    window.click(400, 290).act("key Tab Return ctrl+q");
    mkodt.finish().assert(0, &[]);

    let words = workspace.words("capture.rec");
    let links = [r#"Follow the link "dusk""#, r#"Follow the link "noon""#];
    assert_eq!(words[1..3], links);
    let effects = workspace.read("OutputRef/T.effects");
    assert_eq!(effects.matches("View pixels = \"240x150 crc32:").count(), 2);
    workspace.run("-s T --input view").assert(0, &["4 of 4"]);
    workspace.run("-s T --input os").assert(0, &["4 of 4"]);
}
