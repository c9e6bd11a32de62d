//! The result of a case.

/// How a case has ended, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Outcome {
    Skip = 2,
    Pass = 3,
    Fail = 4,
    Abort = 5,
}

impl Outcome {
    /// The outcome that has this number in `tux.h`.
    #[doc(hidden)]
    pub fn from_code(code: u32) -> Option<Self> {
        [Self::Skip, Self::Pass, Self::Fail, Self::Abort]
            .into_iter()
            .find(|outcome| *outcome as u32 == code)
    }
}
