//! Moving about the file system, to choose a file or a folder. Only the answer reaches the model.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_model::widgets::FileMode;

pub(crate) struct FileEntry {
    pub(crate) name: String,
    pub(crate) is_folder: bool,
}

/// What a browser starts from.
pub(crate) struct BrowserOptions<'a> {
    pub(crate) mode: FileMode,
    pub(crate) extension: Option<&'a str>,
    pub(crate) folder: Option<&'a Path>,
    pub(crate) name: &'a str,
    /// The only folders to offer, with their captions. Empty when any will do.
    pub(crate) places: Vec<(String, PathBuf)>,
}

impl BrowserOptions<'_> {
    fn first_folder(&self) -> PathBuf {
        if let Some(folder) = self.folder
            && folder.is_dir()
            && self.allows(folder)
        {
            return folder.to_owned();
        }
        match self.places.first() {
            Some((_, place)) => place.clone(),
            None => std::env::current_dir().unwrap_or_default(),
        }
    }

    fn allows(&self, folder: &Path) -> bool {
        self.places.is_empty()
            || self
                .places
                .iter()
                .any(|(_, place)| folder.starts_with(place))
    }
}

pub(crate) struct FileBrowser {
    mode: FileMode,
    extension: Option<String>,
    /// Shortcuts to folders, with their captions.
    pub(crate) places: Vec<(String, PathBuf)>,
    pub(crate) folder: PathBuf,
    pub(crate) entries: Vec<FileEntry>,
    pub(crate) selected: Option<usize>,
    /// The text of the field, which may be a whole path.
    pub(crate) name: String,
    pub(crate) problem: Option<String>,
    /// The file that the person has been warned will be replaced.
    pub(crate) replacing: Option<PathBuf>,
}

impl FileBrowser {
    pub(crate) fn new(options: BrowserOptions<'_>) -> Self {
        let first_folder = options.first_folder();
        let places = if options.places.is_empty() {
            usual_places()
        } else {
            options.places
        };
        let mut browser = Self {
            mode: options.mode,
            extension: options.extension.map(str::to_owned),
            places,
            folder: PathBuf::new(),
            entries: Vec::new(),
            selected: None,
            name: options.name.to_owned(),
            problem: None,
            replacing: None,
        };
        browser.go_to(&first_folder);
        browser
    }

    pub(crate) fn set_name(&mut self, name: String) {
        self.name = name;
        self.problem = None;
        self.replacing = None;
        self.selected = None;
    }

    /// Shows why the answer was not taken.
    pub(crate) fn refuse(&mut self, problem: String) {
        self.problem = Some(problem);
        self.replacing = None;
    }

    pub(crate) fn go_up(&mut self) {
        self.go_to(&self.folder.join(".."));
    }

    pub(crate) fn go_to_place(&mut self, index: usize) {
        let (_, place) = self.places[index].clone();
        self.go_to(&place);
    }

    /// Goes into a folder that was selected or typed.
    pub(crate) fn enter(&mut self, folder: &Path) {
        // A name that was typed to reach the folder has done its work; one that is meant for the
        // file has not.
        let was_typed = self.selected.take().is_none();
        if was_typed || self.mode != FileMode::Save {
            self.name.clear();
        }
        self.go_to(folder);
    }

    pub(crate) fn select(&mut self, row: usize) {
        let Some(entry) = self.entries.get(row) else {
            return;
        };
        // A folder is only the way to the file that is to be saved.
        let keeps_name = entry.is_folder && self.mode == FileMode::Save;
        let name = if keeps_name { &self.name } else { &entry.name };
        self.set_name(name.clone());
        self.selected = Some(row);
    }

    pub(crate) fn selected_folder(&self) -> Option<PathBuf> {
        let entry = self.entries.get(self.selected?)?;
        entry.is_folder.then(|| self.folder.join(&entry.name))
    }

    /// The answer that OK gives, unless it first leads into a folder or needs a second thought.
    pub(crate) fn confirm(&mut self) -> Option<PathBuf> {
        let mut path = match self.selected_folder() {
            Some(folder) => folder,
            None => self.folder.join(&self.name),
        };
        if self.mode == FileMode::Folder {
            // Joining an empty name leaves a separator at the end, which this drops.
            return Some(path.components().collect());
        }
        if path.is_dir() {
            self.enter(&path);
            return None;
        }
        if let Some(extension) = &self.extension
            && path.extension().is_none()
            && !path.exists()
        {
            path.set_extension(extension);
        }
        let would_replace = self.mode == FileMode::Save && path.exists();
        if would_replace && self.replacing.as_ref() != Some(&path) {
            self.replacing = Some(path);
            return None;
        }
        Some(path)
    }

    fn go_to(&mut self, folder: &Path) {
        if let Err(error) = self.list(folder) {
            self.problem = Some(format!("Cannot open {}: {error}", folder.display()));
            return;
        }
        // A name that was typed for a new file is as good in another folder.
        let keeps_name = self.mode == FileMode::Save && self.selected.is_none();
        let name = if keeps_name {
            self.name.clone()
        } else {
            String::new()
        };
        self.set_name(name);
    }

    fn list(&mut self, folder: &Path) -> io::Result<()> {
        // Unlike the standard library, it puts no `\\?\` before a path of Windows.
        let folder = dunce::canonicalize(folder)?;
        let mut entries = Vec::new();
        for entry in fs::read_dir(&folder)?.flatten() {
            // A record could not hold a name that is not Unicode.
            let Ok(name) = entry.file_name().into_string() else {
                continue;
            };
            let is_folder = entry.path().is_dir();
            let is_hidden = name.starts_with('.');
            if !is_hidden && (is_folder || self.wants_file(&name)) {
                entries.push(FileEntry { name, is_folder });
            }
        }
        entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        self.entries = entries;
        self.folder = folder;
        Ok(())
    }

    fn wants_file(&self, name: &str) -> bool {
        if self.mode == FileMode::Folder {
            return false;
        }
        let Some(wanted) = &self.extension else {
            return true;
        };
        let extension = Path::new(name).extension().unwrap_or_default();
        extension.eq_ignore_ascii_case(wanted)
    }
}

fn usual_places() -> Vec<(String, PathBuf)> {
    let usual = [
        ("Home", dirs::home_dir()),
        ("Documents", dirs::document_dir()),
        ("Computer", Some("/".into())),
    ];
    usual
        .into_iter()
        .filter_map(|(caption, place)| Some((caption.to_owned(), place?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A browser for saving `.json` files, in a folder that holds these files and `inner/`.
    fn saving_among(files: &[&str]) -> (tempfile::TempDir, FileBrowser) {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("inner")).unwrap();
        for file in files {
            fs::write(folder.path().join(file), "").unwrap();
        }
        let browser = FileBrowser::new(BrowserOptions {
            mode: FileMode::Save,
            extension: Some("json"),
            folder: Some(folder.path()),
            name: "drawing",
            places: Vec::new(),
        });
        (folder, browser)
    }

    #[test]
    fn folders_come_first_and_hidden_or_foreign_files_are_left_out() {
        let (_folder, browser) = saving_among(&["B.JSON", "a.json", ".hidden.json", "c.txt"]);
        let names: Vec<&str> = browser.entries.iter().map(|entry| &*entry.name).collect();
        assert_eq!(names, ["inner", "a.json", "B.JSON"]);
    }

    #[test]
    fn replacing_a_file_takes_a_second_confirmation() {
        let (_folder, mut browser) = saving_among(&["drawing.json"]);
        assert_eq!(browser.confirm(), None);
        assert_eq!(browser.confirm(), Some(browser.folder.join("drawing.json")));
    }

    #[test]
    fn the_name_to_save_under_is_kept_on_the_way_into_a_folder() {
        let (_folder, mut browser) = saving_among(&[]);
        browser.select(0);
        assert_eq!(browser.confirm(), None);
        assert!(browser.confirm().unwrap().ends_with("inner/drawing.json"));
    }
}
