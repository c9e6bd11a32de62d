//! Many files that are replaced together.

use std::io;
use std::path::PathBuf;

use tempfile::TempPath;

use crate::NewFile;

/// New files, none of which takes its name until all are whole. Dropped, it leaves nothing.
#[derive(Debug, Default)]
pub struct Batch(Vec<(TempPath, PathBuf)>);

impl Batch {
    /// Adds a file that has been written.
    pub fn add(&mut self, file: NewFile) -> io::Result<()> {
        file.close().map(|closed| self.0.push(closed))
    }

    /// Puts all the bytes on disk, then gives each file its name.
    pub fn commit(self) -> io::Result<()> {
        self.sync()?;
        self.0
            .into_iter()
            .try_for_each(|(file, destination)| Ok(file.persist(destination)?))
    }

    /// Once for each file system, as a wait for each of thousands of files would take minutes.
    #[cfg(target_os = "linux")]
    fn sync(&self) -> io::Result<()> {
        use std::os::unix::fs::MetadataExt;

        let mut devices = std::collections::HashSet::new();
        for (file, _) in &self.0 {
            if devices.insert(file.metadata()?.dev()) {
                rustix::fs::syncfs(std::fs::File::open(file)?)?;
            }
        }
        Ok(())
    }

    #[cfg(not(target_os = "linux"))]
    fn sync(&self) -> io::Result<()> {
        self.0
            .iter()
            .try_for_each(|(file, _)| std::fs::File::options().write(true).open(file)?.sync_all())
    }
}
