//! Records written by hand, for `probe` unless a path says otherwise.

use dacapo_format::{Datum, Id, Interaction, Source, StatusWord, Writer};

/// `path` is below the application. An `event` in lower case, such as `pushBActivate`, is a `CATDlg…Notification`.
pub fn step(path: &str, event: &str, data: &[Datum]) -> Interaction {
    let full = format!(
        "CATDlg{}{}Notification",
        event[..1].to_uppercase(),
        &event[1..]
    );
    let event = if event.starts_with(char::is_lowercase) {
        &full
    } else {
        event
    };
    let mut interaction = Interaction::new(
        Id::Serial(0),
        &format!("CATCommandSelector/CATApplication/{path}/"),
        event,
    );
    interaction.data = [&["Class".into(), StatusWord::new(true, true).into()], data].concat();
    interaction
}

pub fn push(name: &str) -> Interaction {
    step(&format!("Probe/{name}"), "pushBActivate", &[])
}

pub fn check(path: &str, property: &str, value: &str) -> Interaction {
    step(path, "CheckProperty", &[property.into(), value.into()])
}

pub fn gallery_menu(item: &str) -> Interaction {
    step(
        &format!("Gallery/MenuBar/File/{item}"),
        "menuIActivate",
        &[],
    )
}

/// A `capture.rec`, with the IDs CR1, CR2 and so on.
pub fn bytes(steps: &[Interaction]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &Source::default()).unwrap();
    for (number, step) in (1..).zip(steps) {
        writer
            .write(&Interaction {
                id: Id::Serial(number),
                ..step.clone()
            })
            .unwrap();
    }
    writer.finish().unwrap()
}
