//! Many files that are replaced together.

use std::fs::File;
use std::io;

use crate::new_file::{ClosedFile, NewFile};

/// New files, none of which takes its name until all are whole. Dropped, it leaves nothing.
#[derive(Debug, Default)]
pub struct Batch(Vec<ClosedFile>);

impl Batch {
    /// Adds a file that has been written.
    pub fn add(&mut self, file: NewFile) -> io::Result<()> {
        // Closed at once, as a batch may have more files than a process can hold open.
        self.0.push(file.close()?);
        Ok(())
    }

    /// Puts all the bytes on disk, then gives each file its name.
    pub fn commit(self) -> io::Result<()> {
        self.sync()?;
        for file in self.0 {
            file.temporary.persist(file.destination)?;
        }
        Ok(())
    }

    /// Once for each file system, as a wait for each of thousands of files would take minutes.
    #[cfg(target_os = "linux")]
    fn sync(&self) -> io::Result<()> {
        use std::collections::HashSet;
        use std::os::unix::fs::MetadataExt;

        let mut synced_devices = HashSet::new();
        for file in &self.0 {
            let device = file.temporary.metadata()?.dev();
            if synced_devices.insert(device) {
                rustix::fs::syncfs(File::open(&file.temporary)?)?;
            }
        }
        Ok(())
    }

    #[cfg(not(target_os = "linux"))]
    fn sync(&self) -> io::Result<()> {
        for file in &self.0 {
            // Windows flushes only a file that is open for writing.
            let reopened = File::options().write(true).open(&file.temporary)?;
            reopened.sync_all()?;
        }
        Ok(())
    }
}
