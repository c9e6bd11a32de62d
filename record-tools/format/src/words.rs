//! An interaction in plain words.

use crate::{Datum, Interaction, events};

/// A longer text is cut.
const LONGEST: usize = 48;

impl Interaction {
    /// One line, such as `Choose "Green" in "Colour"`. An event that dacapo does not know is given by its name.
    pub fn words(&self) -> String {
        let last_name = self
            .path
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or_default();
        let it = quoted(
            self.label
                .as_deref()
                .filter(|label| !label.is_empty())
                .unwrap_or(last_name),
        );
        let data = self.arguments();
        let datum = |index: usize| {
            data.get(index).map_or("?".to_owned(), |datum| {
                datum.text().map_or_else(|| datum.to_string(), quoted)
            })
        };
        let number = |index: usize| {
            data.get(index)
                .and_then(Datum::real)
                .unwrap_or_default()
                .round()
        };
        let texts: Vec<&str> = data.iter().filter_map(Datum::text).collect();
        let (row, at) = (
            quoted(&texts.join(" | ")),
            format!("({}, {})", number(0), number(1)),
        );
        let event = self
            .event
            .trim_start_matches("CATDlg")
            .trim_end_matches("Notification");
        match event {
            "PushBActivate" => format!("Push {it}"),
            "MenuIActivate" | "RadBModify" | "RadIModify" => format!("Choose {it}"),
            "ChkBModify" | "ChkIModify" => {
                format!("{} {it}", if number(0) == 0.0 { "Untick" } else { "Tick" })
            }
            "EditModify" => format!("Type {} in {it}", datum(0)),
            "EditModifyExt" => format!("Enter {} in {it}", datum(0)),
            "ComboSelect" | "FileSelect" => format!("Choose {} in {it}", datum(0)),
            "TabSelect" => format!("Turn to the page {}", datum(0)),
            "SliderModify" | "SpinnerModify" => format!("Set {it} to {}", datum(0)),
            "ListSelect" | "TreeSelect" => {
                let verb = ["Select", "Also select", "Deselect", "Select up to"]
                    .get(number(0) as usize)
                    .unwrap_or(&"Select");
                format!("{verb} {row} in {it}")
            }
            "ListActivate" | "TreeActivate" => format!("Double-click {row} in {it}"),
            "TreeExpand" => format!(
                "{} {row} in {it}",
                if number(0) == 0.0 {
                    "Collapse"
                } else {
                    "Expand"
                }
            ),
            "Drag" | "Drop" if data.is_empty() => format!("{event} at the end of {it}"),
            "Drag" | "Drop" if texts.is_empty() => format!("{event} at {at} in {it}"),
            "Drag" => format!("Drag {row} in {it}"),
            "Drop" => {
                format!(
                    "Drop {} {row} in {it}",
                    ["on", "before", "after"]
                        .get(number(0) as usize)
                        .unwrap_or(&"on")
                )
            }
            "MenuOpen" => format!("Open the menu {it}"),
            "Resize" if data.is_empty() => format!("Resize {it}"),
            "Resize" => format!("Resize {it} to {} by {}", number(0), number(1)),
            "WindClose" => format!("Close {it}"),
            "CATPressEvent" => format!("Press at {at} in {it}"),
            "CATReleaseEvent" => format!("Release at {at} in {it}"),
            "CATMotionEvent" => format!("Move to {at} in {it}"),
            "CATWheelEvent" => format!("Turn the wheel by {} in {it}", datum(4)),
            "CATKeyEvent" => format!("Press the key {} in {it}", datum(0)),
            "JobDone" => format!("Wait for the job {it}"),
            events::CHECK_PROPERTY => format!(
                "Check that {} of {} is {}",
                datum(0),
                quoted(last_name),
                datum(1)
            ),
            events::CHECK_PICTURE => format!("Check the picture {} of {it}", datum(0)),
            events::NOTE => format!("Note: {}", datum(0)),
            events::CLOCK => "Wait for a timer".to_owned(),
            _ => match (event.strip_prefix("Dia"), event.strip_prefix("Nfy")) {
                (Some(button), _) if button.chars().all(|c| c.is_ascii_uppercase()) => {
                    format!("Press {button} in {it}")
                }
                (_, Some(answer)) if answer.chars().all(|c| c.is_ascii_alphabetic()) => {
                    format!("Answer {answer} to {it}")
                }
                _ => format!("{} on {it}", self.event.escape_debug()),
            },
        }
    }
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}
