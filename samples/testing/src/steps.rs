//! Records written by hand, for `probe` unless a path says otherwise.

use dacapo_format::{Datum, Id, Interaction, Source, StatusWord, Writer, events};

/// A step on a node that is shown and enabled. `path` is below the application.
///
/// An `event` in lower case, such as `pushBActivate`, stands for a `CATDlg…Notification`.
pub fn step(path: &str, event: &str, data: &[Datum]) -> Interaction {
    let path = format!("CATCommandSelector/CATApplication/{path}/");
    let mut interaction = Interaction::new(Id::Serial(0), &path, &full_event(event));
    // A replay does not compare the class.
    interaction.data = vec!["Class".into(), StatusWord::new(true, true).into()];
    interaction.data.extend_from_slice(data);
    interaction
}

fn full_event(event: &str) -> String {
    if !event.starts_with(char::is_lowercase) {
        return event.to_owned();
    }
    let (initial, rest) = event.split_at(1);
    format!("CATDlg{}{rest}Notification", initial.to_uppercase())
}

/// Pushes a button of `probe`.
pub fn push(name: &str) -> Interaction {
    step(&format!("Probe/{name}"), "pushBActivate", &[])
}

/// A checkpoint on a property.
pub fn check(path: &str, property: &str, value: &str) -> Interaction {
    step(
        path,
        events::CHECK_PROPERTY,
        &[property.into(), value.into()],
    )
}

/// Chooses an item of `gallery`'s File menu.
pub fn gallery_menu(item: &str) -> Interaction {
    let path = format!("Gallery/MenuBar/File/{item}");
    step(&path, "menuIActivate", &[])
}

/// A `capture.rec`, with the IDs CR1, CR2 and so on.
pub fn bytes(steps: &[Interaction]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &Source::default()).unwrap();
    for (number, step) in (1..).zip(steps) {
        let numbered = Interaction {
            id: Id::Serial(number),
            ..step.clone()
        };
        writer.write(&numbered).unwrap();
    }
    writer.finish().unwrap()
}
