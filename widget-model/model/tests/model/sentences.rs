//! How inputs read in plain words.

use dacapo_model::widgets::{Label, Window};
use dacapo_model::{App, Application, Input, Settings, Value, Widget, Wording, sentence};

/// `data` are separated by commas. Those that are numbers are taken as such.
fn input(event: &str, data: &str) -> Input {
    let mut input = Input::new(event);
    for datum in data.split_terminator(',') {
        input = input.with(datum.parse().map_or(Value::from(datum), Value::Real));
    }
    input
}

#[track_caller]
fn check(event: &str, data: &str, expected: &str) {
    let input = input(event, data);
    let words = sentence(&Wording::new("AnyClass", "It", &input));
    assert_eq!(words, Some(expected.replace('\'', "\"")));
}

/// As [`check`], for an event with ITC's prefix and suffix.
#[track_caller]
fn check_itc(event: &str, data: &str, expected: &str) {
    check(&format!("CATDlg{event}Notification"), data, expected);
}

#[test]
fn buttons_and_menus_read_as_what_was_clicked() {
    check_itc("PushBActivate", "", "Push 'It'");
    check_itc("MenuIActivate", "", "Choose 'It'");
    check_itc("RadBModify", "1", "Choose 'It'");
    check_itc("RadIModify", "0", "Choose 'It'");
    check_itc("ChkBModify", "1", "Tick 'It'");
    check_itc("ChkIModify", "0", "Untick 'It'");
    check("SwitchModify", "1", "Switch on 'It'");
    check("SwitchModify", "0", "Switch off 'It'");
    check("LinkActivate", "terms", "Follow the link 'terms'");
    check("MenuOpen", "", "Open the menu 'It'");
}

#[test]
fn fields_read_with_their_values() {
    check_itc("EditModify", "a", "Type 'a' in 'It'");
    check_itc("EditModifyExt", "a", "Enter 'a' in 'It'");
    check_itc("ComboSelect", "Red,1", "Choose 'Red' in 'It'");
    check_itc("TabSelect", "B", "Turn to the page 'B'");
    check_itc("SliderModify", "0.5", "Set 'It' to 0.5");
    check_itc("SpinnerModify", "-2", "Set 'It' to -2");
}

#[test]
fn rows_read_by_their_texts() {
    check_itc("ListSelect", "0,0,Bolt,M6", "Select 'Bolt | M6' in 'It'");
    check_itc("ListSelect", "1,0,a", "Also select 'a' in 'It'");
    check_itc("ListActivate", "0,0,a", "Double-click 'a' in 'It'");
    check("TreeSelect", "2,0,a,b", "Deselect 'a | b' in 'It'");
    check("TreeSelect", "3,0,a", "Select up to 'a' in 'It'");
    check("TreeActivate", "0,0,a", "Double-click 'a' in 'It'");
    check("TreeExpand", "1,0,a", "Expand 'a' in 'It'");
    check("TreeExpand", "0,0,a", "Collapse 'a' in 'It'");
}

#[test]
fn a_drag_and_a_drop_read_by_their_row_or_their_point() {
    check("Drag", "0,0,a", "Drag 'a' in 'It'");
    check("Drop", "0,0,a", "Drop on 'a' in 'It'");
    check("Drop", "1,0,a", "Drop before 'a' in 'It'");
    check("Drop", "2,0,a", "Drop after 'a' in 'It'");
    check("Drop", "", "Drop at the end of 'It'");
    check("Drag", "1.4,2.6,8,6,1,0", "Drag at (1, 3) in 'It'");
    check("Drop", "1,2,8,6,1,0", "Drop at (1, 2) in 'It'");
}

#[test]
fn a_viewers_events_read_in_whole_pixels() {
    let data = "1.4,2.6,8,6,3,0";
    check("CATPressEvent", data, "Press at (1, 3) in 'It'");
    check("CATReleaseEvent", data, "Release at (1, 3) in 'It'");
    check("CATMotionEvent", data, "Move to (1, 3) in 'It'");
    check("CATWheelEvent", data, "Turn the wheel by 3 in 'It'");
    check("CATKeyEvent", "Delete,0", "Press the key 'Delete' in 'It'");
}

#[test]
fn windows_boxes_and_jobs_read_as_what_ends_or_changes_them() {
    check_itc("Resize", "640,480", "Resize 'It' to 640 by 480");
    check_itc("Resize", "", "Resize 'It'");
    check_itc("WindClose", "", "Close 'It'");
    check_itc("DiaOK", "", "Press OK in 'It'");
    check_itc("DiaPREVIEW", "", "Press PREVIEW in 'It'");
    check_itc("NfyYes", "", "Answer Yes to 'It'");
    check_itc("FileSelect", "a.json", "Choose 'a.json' in 'It'");
    check(Input::job_done().event(), "", "Wait for the job 'It'");
}

#[test]
fn data_that_a_widget_would_refuse_are_worded_all_the_same() {
    check_itc("EditModify", "", "Type ? in 'It'");
    check_itc("ChkBModify", "yes", "Untick 'It'");
    check_itc("ListSelect", "9", "Select '' in 'It'");
    check("Drop", "9,0,a", "Drop on 'a' in 'It'");
    check("Drag", "", "Drag at the end of 'It'");
    check("CATPressEvent", "", "Press at (0, 0) in 'It'");
}

#[test]
fn other_events_and_the_records_own_have_no_sentence() {
    let of_record = ["CheckProperty", "CheckPicture", "Note", "Clock"];
    let unknown = ["Rate", "Dial", "Nfy2", "CATUpdateEvent"];
    for event in [of_record, unknown].concat() {
        let input = Input::new(event);
        assert_eq!(sentence(&Wording::new("", "It", &input)), None, "{event}");
    }
}

struct Stars;

impl Widget for Stars {
    fn class(&self) -> &'static str {
        "Stars"
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is("Drop") {
            return None;
        }
        Some(format!("Take a star from {}", wording.subject()))
    }
}

#[test]
fn an_applications_own_widget_words_its_class_first_even_after_it_is_gone() {
    let app = App::new(Settings::none(), |ui| {
        let window = ui.add(ui.application(), "W", Window::new("W"));
        ui.add(window, "Text", Label::new(""));
        let stars = ui.add(window, "Rating", Stars);
        ui.destroy(stars);
    });
    let words = |class, event| {
        let input = Input::new(event);
        app.tree().sentence(&Wording::new(class, "It", &input))
    };
    let own = r#"Take a star from "It""#;
    let built_in = r#"Drop at the end of "It""#;
    assert_eq!(words("Stars", "Drop").as_deref(), Some(own));
    assert_eq!(words("CATDlgLabel", "Drop").as_deref(), Some(built_in));
    assert!(words("Stars", "MenuOpen").is_some());
    assert_eq!(words("Stars", "Rate"), None);
}
