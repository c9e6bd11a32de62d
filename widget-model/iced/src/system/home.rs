//! A fresh home folder for each capture and replay, so that none sees the user's own settings.
//!
//! An application may read them on the first line of `main`. So this is done before that.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs, io};

use dacapo_protocol::Mode;
use dacapo_store::TEMPORARY_VARIABLE;
use walkdir::WalkDir;

/// The name of the fresh folder, and of those that it is seeded from.
const HOME: &str = "home";

/// The variables that say where settings are kept, each with its place in the home folder.
const VARIABLES: [(&str, &str); 8] = [
    ("HOME", ""),
    ("XDG_CONFIG_HOME", ".config"),
    ("XDG_DATA_HOME", ".local/share"),
    ("XDG_STATE_HOME", ".local/state"),
    ("XDG_CACHE_HOME", ".cache"),
    ("USERPROFILE", ""),
    ("APPDATA", "AppData/Roaming"),
    ("LOCALAPPDATA", "AppData/Local"),
];

/// Where Windows keeps what a seed from Linux has, so that one seed serves both.
const PLACES_ON_WINDOWS: [(&str, &str); 4] = [
    (".config", "AppData/Roaming"),
    (".local/share", "AppData/Roaming"),
    (".local/share", "AppData/Local"),
    (".cache", "AppData/Local"),
];

/// The temporary folder that was made here, if one was.
static PREPARED: OnceLock<Result<Option<PathBuf>, String>> = OnceLock::new();

ctor::declarative::ctor! {
    #[ctor(unsafe)]
    fn before_main() {
        if let Ok(Some(Mode::Capture(scenario) | Mode::Replay(scenario))) = Mode::from_environment() {
            PREPARED.get_or_init(|| prepare(&scenario).map_err(|error| error.to_string()));
        }
    }
}

/// An error, in words, unless the home folder is the fresh one.
pub(crate) fn verify() -> Result<(), String> {
    match PREPARED.get() {
        Some(Ok(_)) => verify_known_folders(),
        Some(Err(error)) => Err(format!("cannot make a fresh home folder: {error}")),
        None => Err("the scenario must be named before the program starts".to_owned()),
    }
}

/// Crates such as `dirs` ask Windows for its "known folders", which need not follow the variables.
#[cfg(windows)]
fn verify_known_folders() -> Result<(), String> {
    const CONSENT: &str = "DACAPO_SHARED_APPDATA";
    let home = PathBuf::from(env::var_os("HOME").unwrap_or_default());
    let mut known = [dirs::data_dir(), dirs::data_local_dir()]
        .into_iter()
        .flatten();
    match known.find(|folder| !folder.starts_with(&home)) {
        Some(real) if env::var_os(CONSENT).is_none_or(|it| it != "1") => Err(format!(
            "Windows would give the application {}, and not a fresh folder: \
             set {CONSENT}=1 if it may read and change what is there",
            real.display()
        )),
        _ => Ok(()),
    }
}

#[cfg(not(windows))]
fn verify_known_folders() -> Result<(), String> {
    Ok(())
}

/// Removes the temporary folder of a program that was started by hand. `mkodt` removes its own.
pub(crate) fn clean_up() {
    if let Some(Ok(Some(temporary))) = PREPARED.get() {
        // It is in the system's folder for such things, so a remnant does no harm.
        let _ = fs::remove_dir_all(temporary);
    }
}

fn prepare(scenario: &Path) -> io::Result<Option<PathBuf>> {
    let given = env::var_os(TEMPORARY_VARIABLE).filter(|it| !it.is_empty());
    let made = match given {
        Some(_) => None,
        None => Some(tempfile::tempdir()?.keep()),
    };
    let temporary = given.map(PathBuf::from).or(made.clone());
    let temporary = std::path::absolute(temporary.unwrap_or_default())?;
    let home = temporary.join(HOME);

    // First, so that no later error leaves the application in the real one.
    set(TEMPORARY_VARIABLE, &temporary);
    keep_display_key();
    let count = if cfg!(windows) { VARIABLES.len() } else { 5 };
    for (variable, place) in &VARIABLES[..count] {
        set(variable, home.join(place).components().as_path());
    }
    fs::create_dir_all(&home)?;
    // What the script or an earlier program has put there stays, and so does the scenario's own.
    copy_missing(&scenario.join(HOME), &home)?;
    copy_missing(&scenario.with_file_name(HOME), &home)?;
    if cfg!(windows) {
        for (on_linux, on_windows) in PLACES_ON_WINDOWS {
            fs::create_dir_all(home.join(on_windows))?;
            copy_missing(&home.join(on_linux), &home.join(on_windows))?;
        }
    }
    Ok(made)
}

/// X11 looks for it in the home folder.
fn keep_display_key() {
    if env::var_os("XAUTHORITY").is_none()
        && let Some(real_home) = env::home_dir()
    {
        set("XAUTHORITY", &real_home.join(".Xauthority"));
    }
}

fn set(variable: &str, value: &Path) {
    // SAFETY: before `main` there is no other thread.
    unsafe { env::set_var(variable, value) }
}

/// Links are followed, so that nothing in the copy leads back to a file of the user's.
fn copy_missing(seed: &Path, home: &Path) -> io::Result<()> {
    if !seed.is_dir() {
        return Ok(());
    }
    for entry in WalkDir::new(seed).follow_links(true) {
        let entry = entry?;
        let copy = home.join(entry.path().strip_prefix(seed).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if !copy.exists() {
            fs::copy(entry.path(), copy)?;
        }
    }
    Ok(())
}
