//! What each platform provides.

use super::device_run::DeviceRun;
use super::launch::Launch;
use crate::commands::error::RemoteError;

/// The three phases of a run on one platform.
pub(super) trait Device {
    /// The programs that it needs on the `PATH`.
    fn tools(&self) -> &'static [&'static str];

    /// Whether the application can be told which tests to run.
    fn takes_filter(&self) -> bool {
        true
    }

    /// Installs or copies what the application needs.
    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError>;

    /// Gives the process that is the application or stands for it, which is yet to be started.
    /// `None` if the platform's tool has started it, out of our sight.
    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError>;

    /// Saves the logs, and takes back what the other two have done, however far they got.
    /// Gives what went wrong.
    fn clean_up(&mut self, run: &DeviceRun<'_>) -> Vec<RemoteError>;
}
