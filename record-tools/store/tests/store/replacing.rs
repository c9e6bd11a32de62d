//! The one way to replace a file.

use std::fs;
use std::io::Write;
use std::path::Path;

use dacapo_store::{Batch, NewFile};

fn batch_writing(path: &Path, text: &str) -> Batch {
    let mut file = NewFile::create(path).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let mut batch = Batch::default();
    batch.add(file).unwrap();
    batch
}

#[test]
fn a_batch_changes_nothing_until_it_is_committed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, "old").unwrap();

    drop(batch_writing(&path, "abandoned"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);

    let batch = batch_writing(&path, "new");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    batch.commit().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}
