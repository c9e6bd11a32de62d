//! What a device is lent for one run.

use std::path::Path;

use super::toolbox::Toolbox;
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::context::Context;

pub(super) struct DeviceRun<'a> {
    pub(super) test: &'a DeviceTestArguments,
    pub(super) context: Context<'a>,
    pub(super) toolbox: Toolbox<'a>,
    /// The listener's, on loopback.
    pub(super) port: u16,
    /// The application's output folder.
    pub(super) output: &'a Path,
    /// A folder that goes with the run.
    pub(super) scratch: &'a Path,
}
