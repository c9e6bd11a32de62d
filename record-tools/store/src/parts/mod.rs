//! Parts: records that other records include.
//!
//! A replay knows nothing of them. It is given an [`Expanded`] record, in which each `include` has
//! been replaced by the part's steps, with one baseline and one log of answers for the whole.
//!
//! On disk, what a part does is stored once, with the part. A scenario holds only what its own
//! steps do, and what a part's step does differently there. `effects` and `exchanges` join and
//! divide those two kinds of file, and `sharing` divides all that an update or a capture has made.

mod effects;
mod error;
mod exchanges;
mod expanded;
mod library;
mod pictures;
mod sharing;
mod users;

pub use error::PartError;
pub use expanded::{Expanded, Inclusion, Origin};
pub use library::{Library, include_line};
pub use pictures::{picture_baseline, picture_beside, picture_name};
pub use sharing::{Sharing, Whole};
pub use users::{Users, included_by, steps_of};
