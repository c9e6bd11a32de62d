//! Baselines that a replay or a capture has made, and that are nobody's files yet.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use dacapo_format::Baseline;
use dacapo_format::answers::Answers;

use super::disk::{self, at, optional};
use super::fingerprint::Fingerprint;
use super::manifest;
use super::transaction::Transaction;
use crate::{answers, baselines};

/// Names the destinations of the numbered files in a staging folder, one a line.
const LIST_FILE: &str = "baselines";

/// Each baseline's bytes, by the file that it is meant for.
#[derive(Debug, Default)]
pub struct NewBaselines(pub(super) BTreeMap<PathBuf, Vec<u8>>);

impl NewBaselines {
    /// Adds an effects baseline, which has been masked. Its long lists are folded.
    pub fn add_effects(&mut self, path: PathBuf, baseline: &Baseline) {
        self.0
            .insert(path, baseline.folded().to_string().into_bytes());
    }

    /// Adds a record's answers.
    pub fn add_answers(&mut self, path: PathBuf, answers: &Answers) {
        self.0.insert(path, answers.to_string().into_bytes());
    }

    /// Adds the baseline of a picture checkpoint.
    pub fn add_picture(&mut self, path: PathBuf, png: Vec<u8>) {
        self.0.insert(path, png);
    }

    /// Adds all of another's, in the place of any that are meant for the same files.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Takes out the bytes that are meant for this file, if any are.
    pub fn take(&mut self, path: &Path) -> Option<Vec<u8>> {
        self.0.remove(path)
    }

    /// The effects baseline that is meant for this file, if there is one.
    pub fn effects(&self, path: &Path) -> Option<Baseline> {
        str::from_utf8(self.0.get(path)?).ok()?.parse().ok()
    }

    /// The bytes that are meant for this file, if any are.
    pub fn bytes(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// The files that they are meant for.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    /// Whether every file is as it should be already. Then no lock is needed, and no write.
    pub fn are_in_place(&self) -> io::Result<bool> {
        for (path, bytes) in &self.0 {
            let wanted = Fingerprint::of(&content_for(path, bytes)?);
            if Fingerprint::of_file(path)? != Some(wanted) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes them part of a transaction. A person's comments in the old files are carried over.
    pub fn stage(&self, transaction: &mut Transaction<'_>) -> io::Result<()> {
        for (path, bytes) in &self.0 {
            transaction.write(path, &content_for(path, bytes)?)?;
        }
        Ok(())
    }

    /// Says in a folder that any new baselines will be saved there, and not put in their places.
    pub fn announce(folder: &Path) -> io::Result<()> {
        let file = folder.join(LIST_FILE);
        disk::append(&file, b"").map_err(at(&file))
    }

    /// Whether an application has said so. One that was built with the first release does not.
    pub fn are_announced(folder: &Path) -> bool {
        folder.join(LIST_FILE).exists()
    }

    /// Leaves them in a temporary folder, for another process to decide on.
    pub fn save(&self, folder: &Path) -> io::Result<()> {
        let mut list = String::new();
        for (number, (path, bytes)) in self.0.iter().enumerate() {
            let file = folder.join(number.to_string());
            fs::write(&file, bytes).map_err(at(&file))?;
            // The other process has another current folder.
            list += &manifest::escape(&std::path::absolute(path)?);
            list.push('\n');
        }
        let file = folder.join(LIST_FILE);
        fs::write(&file, list).map_err(at(&file))
    }

    /// What has been saved in a folder. It may be nothing.
    pub fn load(folder: &Path) -> io::Result<Self> {
        let list = optional(fs::read_to_string(folder.join(LIST_FILE)))?.unwrap_or_default();
        let mut files = BTreeMap::new();
        for (number, line) in list.lines().enumerate() {
            let path = manifest::unescape(line).ok_or(ErrorKind::InvalidData)?;
            let file = folder.join(number.to_string());
            files.insert(path, fs::read(&file).map_err(at(&file))?);
        }
        Ok(Self(files))
    }
}

fn content_for(path: &Path, bytes: &[u8]) -> io::Result<Vec<u8>> {
    if answers::is_answers(path) {
        return answers::revised(path, bytes).map_err(at(path));
    }
    if !baselines::is_effects(path) {
        return Ok(bytes.to_vec());
    }
    baselines::revised(path, &String::from_utf8_lossy(bytes)).map_err(at(path))
}
