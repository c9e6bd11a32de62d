//! The file that the chores are kept in, in the user's data folder.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use tokio::fs;

use crate::chore::Chore;

fn folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("chores")
}

pub(crate) async fn load() -> Result<Vec<Chore>, String> {
    match fs::read(folder().join("chores.json")).await {
        Ok(json) => serde_json::from_slice(&json).map_err(|error| error.to_string()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error.to_string()),
    }
}

/// Gives how many it has saved.
pub(crate) async fn save(chores: Vec<Chore>) -> Result<usize, String> {
    write(&chores).await.map_err(|error| error.to_string())?;
    Ok(chores.len())
}

async fn write(chores: &[Chore]) -> io::Result<()> {
    let folder = folder();
    let new_file = folder.join("chores.json.new");
    fs::create_dir_all(&folder).await?;
    fs::write(&new_file, serde_json::to_vec_pretty(chores)?).await?;
    fs::rename(new_file, folder.join("chores.json")).await
}
