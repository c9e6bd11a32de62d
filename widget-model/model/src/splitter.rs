//! The input that moves the handle of a split layout.
//!
//! A layout is no node, so the input goes to the window, and names the splitter by its neighbours.

use dacapo_target::{Input, Refusal, Wording};

const MOVE: &str = "SplitterMove";

/// A drag of a splitter's handle, as a record holds it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SplitterInput {
    /// The path from the window to the last node before the handle. Empty if there is none.
    pub(crate) before: String,
    /// The same for the first node after it.
    pub(crate) after: String,
    /// The first pane's share of the room, from 0 to 1.
    pub(crate) share: f32,
}

impl SplitterInput {
    #[inline]
    pub(crate) fn is(input: &Input) -> bool {
        input.event() == MOVE
    }

    pub(crate) fn decode(input: &Input) -> Result<Self, Refusal> {
        input.expect(MOVE)?;
        let before = input.text(0)?.to_owned();
        let after = input.text(1)?.to_owned();
        let per_cent = input.real(2)?;
        if !(0.0..=100.0).contains(&per_cent) {
            return Err(input.wrong(2, "a share from 0 to 100 per cent"));
        }
        Ok(Self {
            before,
            after,
            share: (per_cent / 100.0) as f32,
        })
    }

    pub(crate) fn encode(&self) -> Input {
        // Two decimals are finer than a pixel on any screen.
        let per_cent = (f64::from(self.share) * 10_000.0).round() / 100.0;
        Input::new(MOVE)
            .with(self.before.as_str())
            .with(self.after.as_str())
            .with(per_cent)
    }

    pub(crate) fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(MOVE) {
            return None;
        }
        let before = wording.datum(0);
        let after = wording.datum(1);
        let per_cent = wording.rounded(2);
        Some(format!(
            "Move the splitter between {before} and {after} to {per_cent}%"
        ))
    }
}
