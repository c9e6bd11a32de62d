//! The system's own file dialog. On Linux that is the desktop portal's.

use std::path::PathBuf;
use std::thread;

use dacapo_model::widgets::FileMode;
use iced::futures::channel::oneshot;
use iced::{Task, window};
use rfd::FileDialog;

use super::event::SystemAnswer;
#[cfg(target_os = "linux")]
use super::portal::while_present;
use crate::description::FileRequest;

/// Shows the dialog over a window, and gives its answer.
pub(super) fn ask(request: FileRequest, parent: Option<window::Id>) -> Task<SystemAnswer> {
    let mode = request.mode;
    let dialog = dialog_for(request);
    let adoption = match parent {
        Some(id) => {
            let dialog = dialog.clone();
            window::run(id, move |parent| dialog.set_parent(&parent))
        }
        None => Task::none(),
    };
    // That gives nothing if the parent has closed in the meantime.
    adoption.collect().then(move |mut adopted| {
        let dialog = adopted.pop().unwrap_or_else(|| dialog.clone());
        Task::future(while_present(show(dialog, mode)))
    })
}

/// Other systems always have their dialog.
#[cfg(not(target_os = "linux"))]
async fn while_present(dialog: impl Future<Output = SystemAnswer>) -> SystemAnswer {
    dialog.await
}

fn dialog_for(request: FileRequest) -> FileDialog {
    let mut dialog = FileDialog::new()
        .set_title(request.title)
        .set_directory(request.folder);
    if !request.name.is_empty() {
        dialog = dialog.set_file_name(request.name);
    }
    if let Some(extension) = request.extension
        && request.mode != FileMode::Folder
    {
        dialog = dialog.add_filter(format!("*.{extension}"), &[extension]);
    }
    dialog
}

/// On a thread of its own, so that the windows are drawn and the timers fire meanwhile.
async fn show(dialog: FileDialog, mode: FileMode) -> SystemAnswer {
    let (sender, receiver) = oneshot::channel();
    // If the thread cannot start, or panics, the sender is dropped.
    let _ = thread::Builder::new().spawn(move || sender.send(wait_for_path(dialog, mode)));
    match receiver.await {
        Ok(Some(path)) => SystemAnswer::Chosen(path),
        Ok(None) => SystemAnswer::Cancelled,
        Err(oneshot::Canceled) => SystemAnswer::Unavailable,
    }
}

fn wait_for_path(dialog: FileDialog, mode: FileMode) -> Option<PathBuf> {
    match mode {
        FileMode::Open => dialog.pick_file(),
        FileMode::Save => dialog.save_file(),
        _ => dialog.pick_folder(),
    }
}
