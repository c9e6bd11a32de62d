//! The sentences of the toolkit's widgets.

use dacapo_target::Wording;

/// Puts an input of one of the toolkit's widgets into a sentence.
pub fn sentence(wording: &Wording<'_>) -> Option<String> {
    let it = wording.subject();
    let datum = |index| wording.datum(index);
    let number = |index| wording.rounded(index);
    let row = wording.texts().unwrap_or_else(|| "\"\"".to_owned());
    let at = format!("({}, {})", number(0), number(1));
    let event = wording.short_event();
    Some(match event {
        "PushBActivate" => format!("Push {it}"),
        "MenuIActivate" | "RadBModify" | "RadIModify" => format!("Choose {it}"),
        "ChkBModify" | "ChkIModify" if number(0) == 0.0 => format!("Untick {it}"),
        "ChkBModify" | "ChkIModify" => format!("Tick {it}"),
        "EditModify" => format!("Type {} in {it}", datum(0)),
        "EditModifyExt" => format!("Enter {} in {it}", datum(0)),
        "ComboSelect" | "FileSelect" => format!("Choose {} in {it}", datum(0)),
        "TabSelect" => format!("Turn to the page {}", datum(0)),
        "SliderModify" | "SpinnerModify" => format!("Set {it} to {}", datum(0)),
        "ListSelect" | "TreeSelect" => {
            let verbs = ["Select", "Also select", "Deselect", "Select up to"];
            let verb = verbs.get(number(0) as usize).unwrap_or(&"Select");
            format!("{verb} {row} in {it}")
        }
        "ListActivate" | "TreeActivate" => format!("Double-click {row} in {it}"),
        "TreeExpand" if number(0) == 0.0 => format!("Collapse {row} in {it}"),
        "TreeExpand" => format!("Expand {row} in {it}"),
        "Drag" | "Drop" if !wording.has_data() => format!("{event} at the end of {it}"),
        "Drag" | "Drop" if wording.texts().is_none() => format!("{event} at {at} in {it}"),
        "Drag" => format!("Drag {row} in {it}"),
        "Drop" => {
            let places = ["on", "before", "after"];
            let place = places.get(number(0) as usize).unwrap_or(&"on");
            format!("Drop {place} {row} in {it}")
        }
        "MenuOpen" => format!("Open the menu {it}"),
        "Resize" if !wording.has_data() => format!("Resize {it}"),
        "Resize" => format!("Resize {it} to {} by {}", number(0), number(1)),
        "WindClose" => format!("Close {it}"),
        "CATPressEvent" => format!("Press at {at} in {it}"),
        "CATReleaseEvent" => format!("Release at {at} in {it}"),
        "CATMotionEvent" => format!("Move to {at} in {it}"),
        "CATWheelEvent" => format!("Turn the wheel by {} in {it}", datum(4)),
        "CATKeyEvent" => format!("Press the key {} in {it}", datum(0)),
        "JobDone" => format!("Wait for the job {it}"),
        _ => match (event.strip_prefix("Dia"), event.strip_prefix("Nfy")) {
            (Some(button), _) if button.chars().all(|c| c.is_ascii_uppercase()) => {
                format!("Press {button} in {it}")
            }
            (_, Some(answer)) if answer.chars().all(|c| c.is_ascii_alphabetic()) => {
                format!("Answer {answer} to {it}")
            }
            _ => return None,
        },
    })
}
