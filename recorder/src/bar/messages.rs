//! What an application and its capture bar say to each other.

use std::io::{self, BufRead, Write};

use dacapo_store::redact;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::live::{Addition, News};

/// A node of the captured application that the person has clicked.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Picked<N> {
    /// The node.
    pub node: N,
    /// Its name.
    pub name: String,
    /// Its properties, with their values.
    pub properties: Vec<(String, String)>,
}

/// Stands for a node that has been picked. Only the application knows which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PickId(pub usize);

/// What the application tells the bar.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum ToBar {
    /// Something has happened in the capture.
    News(News),
    /// The person has clicked a node, or has given up picking.
    Picked(Option<Picked<PickId>>),
}

/// What the bar tells the application.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum FromBar {
    /// Its window is open. This comes first.
    Opened,
    /// One of its windows has taken the keyboard's focus.
    Focused,
    /// The person has changed the mode.
    Mode(BarMode),
    /// The person asks for a note or a checkpoint. A value in it is only the one that was shown.
    Add(Addition<PickId>),
    /// The new steps for the middle of a record are complete.
    Done,
}

/// What the mouse and the keyboard do in the application.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BarMode {
    /// They work it, and that is recorded.
    #[default]
    Recording,
    /// Nothing, and its clock stands still.
    Paused,
    /// The same, but a click picks a node.
    Picking,
}

impl ToBar {
    /// Masks the secrets in all that comes from the application or the person.
    pub(super) fn redact(&mut self) {
        let mask = |text: &mut String| *text = redact::text(text).into_owned();
        match self {
            Self::News(News::Recorded { words: text, .. } | News::Warning(text)) => mask(text),
            Self::Picked(Some(picked)) => {
                mask(&mut picked.name);
                for (_, value) in &mut picked.properties {
                    mask(value);
                }
            }
            Self::News(News::AwaitsDone) | Self::Picked(None) => {}
        }
    }
}

/// Sends one message.
pub fn write_line(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    stream.write_all(&line)?;
    stream.flush()
}

/// The messages of a stream, until it ends or breaks.
pub fn read_lines<M: DeserializeOwned>(
    stream: impl BufRead,
) -> impl Iterator<Item = serde_json::Result<M>> {
    let lines = stream.split(b'\n').map_while(Result::ok);
    lines.map(|line| serde_json::from_slice(&line))
}
