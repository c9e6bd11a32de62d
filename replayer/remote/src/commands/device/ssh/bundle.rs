//! The archive that goes to the other machine: the application, its files, and a start script.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use dacapo_process::MARK;
use dacapo_process::shell::quoted;
use dacapo_store::canonical;
use dacapo_store::redact::Inbox;

use super::relay::INBOX_FILE;
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::device::environment::{self, OUTPUT, TEMPORARY};
use crate::commands::error::{RemoteError, cannot};

/// The script that starts the application, at the top of the archive.
pub(super) const START_SCRIPT: &str = "run.sh";
/// The application's working folder, which holds it and the files of `--copy`.
const WORK_FOLDER: &str = "work";

/// A file or a folder to send.
struct Member {
    /// Its path in the archive.
    name: String,
    source: PathBuf,
}

/// Makes the archive in `scratch`, and opens it for reading.
///
/// It is to be unpacked in `remote_folder`, on a machine where the listener is at `port`.
pub(super) fn pack(
    test: &DeviceTestArguments,
    scratch: &Path,
    remote_folder: &str,
    port: u16,
) -> Result<File, RemoteError> {
    let work_members = work_members(test)?;
    let application = &work_members[0].name;
    let script = scratch.join(START_SCRIPT);
    let text = start_script(test, application, remote_folder, port);
    fs::write(&script, text).map_err(cannot("write", &script))?;

    let mut members = vec![Member {
        name: START_SCRIPT.to_owned(),
        source: script,
    }];
    members.extend(work_members);
    for (folder, source) in environment::data_folders(test) {
        let name = folder.name.to_owned();
        members.push(Member { name, source });
    }

    let archive = scratch.join("files.tar");
    write_archive(&archive, &members)?;
    File::open(&archive).map_err(cannot("write", &archive))
}

/// The application, then what goes beside it.
fn work_members(test: &DeviceTestArguments) -> Result<Vec<Member>, RemoteError> {
    let mut members = Vec::new();
    let mut names = BTreeSet::new();
    for source in test.app.iter().chain(&test.copy) {
        let name = file_name(source).unwrap_or_default();
        if !names.insert(name.clone()) {
            return Err(RemoteError::SameName(name));
        }
        members.push(Member {
            name: format!("{WORK_FOLDER}/{name}"),
            source: source.clone(),
        });
    }
    Ok(members)
}

fn file_name(path: &Path) -> Option<String> {
    let name = match path.file_name() {
        Some(name) => name.to_owned(),
        // `.` and `..` have no names of their own.
        None => canonical(path).ok()?.file_name()?.to_owned(),
    };
    Some(name.to_string_lossy().into_owned())
}

fn write_archive(path: &Path, members: &[Member]) -> Result<(), RemoteError> {
    let file = File::create(path).map_err(cannot("write", path))?;
    let mut archive = tar::Builder::new(BufWriter::new(file));
    // BusyBox's tar cannot read the entry of a file with holes.
    archive.sparse(false);
    for Member { name, source } in members {
        let appended = if source.is_dir() {
            archive.append_dir_all(name, source)
        } else {
            archive.append_path_with_name(source, name)
        };
        appended.map_err(cannot("copy", source))?;
    }
    let mut file = archive.into_inner().map_err(cannot("write", path))?;
    file.flush().map_err(cannot("write", path))
}

/// The user's words are in a file, so they meet no shell but `sh`, whatever the account's own is.
fn start_script(
    test: &DeviceTestArguments,
    application: &str,
    remote_folder: &str,
    port: u16,
) -> String {
    let assignments: Vec<String> = remote_variables(test, remote_folder, port)
        .iter()
        .map(|(name, value)| format!("{name}={}", quoted(value)))
        .collect();
    let assignments = assignments.join(" ");

    let mut words = vec![quoted(&format!("{remote_folder}/{application}"))];
    words.extend(test.arguments.iter().map(|argument| quoted(argument)));
    let mut command_line = words.join(" ");
    // A file of Windows has no mode to bring along.
    if cfg!(windows) {
        command_line = format!("chmod -R u+x . && {command_line}");
    }

    // The keeper kills the process group whose number is in the file `group`. The loop keeps that
    // number from passing to a stranger first. The input holds the secrets, as `export` lines.
    let folder = quoted(remote_folder);
    format!(
        "cd {folder} && echo $$ >group || exit 1\n\
         (while [ -d {folder} ]; do sleep 1; done; kill -KILL -$$) \
         </dev/null >/dev/null 2>&1 &\n\
         eval \"$(cat)\" || exit 1\n\
         export {assignments}\n\
         cd {WORK_FOLDER} && {command_line}\n"
    )
}

fn remote_variables(
    test: &DeviceTestArguments,
    remote_folder: &str,
    port: u16,
) -> Vec<(&'static str, String)> {
    let mut variables = environment::autorun_variables(test, port);
    let data_folders = environment::data_folders(test);
    let data_folders = data_folders.into_iter().map(|(folder, _)| folder);
    for folder in data_folders.chain([OUTPUT, TEMPORARY]) {
        variables.push((folder.variable, format!("{remote_folder}/{}", folder.name)));
    }
    variables.push((Inbox::VARIABLE, format!("{remote_folder}/{INBOX_FILE}")));
    // By this the keeper finds the processes that have left the group.
    let folder_name = remote_folder.rsplit('/').next().unwrap_or(remote_folder);
    variables.push((MARK, format!("{folder_name};")));
    variables
}
