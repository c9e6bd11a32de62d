//! Moving about in a file chooser. Only its answer reaches the model.

use std::fs;
use std::path::{Path, PathBuf};

use dacapo_model::widgets::{DialogButton, FileChooser, FileMode};
use dacapo_model::{NodeId, Widget, inputs};

use super::Turn;
use crate::spot::{Part, Spot};
use crate::{Reception, Recipient};

pub(crate) struct FileEntry {
    pub(crate) name: String,
    pub(crate) is_folder: bool,
}

pub(crate) struct Chooser {
    mode: FileMode,
    extension: Option<String>,
    pub(crate) places: Vec<(String, PathBuf)>,
    pub(crate) folder: PathBuf,
    pub(crate) entries: Vec<FileEntry>,
    pub(crate) selected: Option<usize>,
    pub(crate) name: String,
    pub(crate) problem: Option<String>,
    /// The file that the person has been warned will be replaced.
    pub(crate) replacing: Option<PathBuf>,
}

impl Chooser {
    pub(super) fn new(widget: &FileChooser, recipient: &dyn Recipient) -> Self {
        let mut places = recipient.places(widget.content());
        let is_allowed = |folder: &&Path| {
            folder.is_dir()
                && (places.is_empty() || places.iter().any(|(_, place)| folder.starts_with(place)))
        };
        let first_place = places.first().map(|(_, place)| place.clone());
        let start = widget
            .folder()
            .filter(is_allowed)
            .map(Path::to_owned)
            .or(first_place)
            .or(std::env::current_dir().ok());
        if places.is_empty() {
            let usual = [
                ("Home", dirs::home_dir()),
                ("Documents", dirs::document_dir()),
                ("Computer", Some("/".into())),
            ];
            places.extend(
                usual
                    .into_iter()
                    .filter_map(|(caption, place)| Some((caption.to_owned(), place?))),
            );
        }
        let mut chooser = Self {
            mode: widget.mode(),
            extension: widget.extension().map(str::to_owned),
            places,
            folder: PathBuf::new(),
            entries: Vec::new(),
            selected: None,
            name: widget.name().to_owned(),
            problem: None,
            replacing: None,
        };
        chooser.go(&start.unwrap_or_default());
        chooser
    }

    pub(super) fn set_name(&mut self, name: String) {
        (self.name, self.problem, self.replacing, self.selected) = (name, None, None, None);
    }

    fn go(&mut self, folder: &Path) {
        match fs::canonicalize(folder).and_then(|folder| Ok((fs::read_dir(&folder)?, folder))) {
            Ok((listing, folder)) => {
                let named = listing.flatten().filter_map(|entry| {
                    Some(FileEntry {
                        is_folder: entry.path().is_dir(),
                        name: entry.file_name().into_string().ok()?,
                    })
                });
                self.entries = named.filter(|entry| self.lists(entry)).collect();
                self.entries
                    .sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
                self.folder = folder;
                let keeps_name = self.mode == FileMode::Save && self.selected.is_none();
                self.set_name(if keeps_name {
                    self.name.clone()
                } else {
                    String::new()
                });
            }
            Err(error) => self.problem = Some(format!("Cannot open {}: {error}", folder.display())),
        }
    }

    fn lists(&self, entry: &FileEntry) -> bool {
        let extension = Path::new(&entry.name).extension().unwrap_or_default();
        let is_wanted = self.mode != FileMode::Folder
            && self
                .extension
                .as_ref()
                .is_none_or(|wanted| extension.eq_ignore_ascii_case(wanted));
        !entry.name.starts_with('.') && (entry.is_folder || is_wanted)
    }

    fn pick(&mut self, row: usize) {
        let Some(entry) = self.entries.get(row) else {
            return;
        };
        let keeps_name = entry.is_folder && self.mode == FileMode::Save;
        self.set_name(if keeps_name { &self.name } else { &entry.name }.clone());
        self.selected = Some(row);
    }

    fn selected_folder(&self) -> Option<PathBuf> {
        self.entries
            .get(self.selected?)
            .filter(|entry| entry.is_folder)
            .map(|entry| self.folder.join(&entry.name))
    }

    fn enter(&mut self, folder: &Path) {
        // A name that was typed to reach the folder has done its work; one that is meant for the file has not.
        if self.selected.take().is_none() || self.mode != FileMode::Save {
            self.name.clear();
        }
        self.go(folder);
    }

    /// The answer that OK gives, unless it first leads into a folder or needs a second thought.
    fn answer(&mut self) -> Option<PathBuf> {
        let mut path = self
            .selected_folder()
            .unwrap_or_else(|| self.folder.join(&self.name));
        if self.mode == FileMode::Folder {
            return Some(path.components().collect());
        }
        if path.is_dir() {
            self.enter(&path);
            return None;
        }
        if let (Some(extension), None, false) = (&self.extension, path.extension(), path.exists()) {
            path.set_extension(extension);
        }
        if self.mode == FileMode::Save
            && path.exists()
            && self.replacing.replace(path.clone()).as_ref() != Some(&path)
        {
            return None;
        }
        Some(path)
    }
}

impl Turn<'_> {
    pub(super) fn press_in_chooser(&mut self, spot: Spot) {
        let Some(chooser) = self.desk.choosers.get_mut(&spot.node) else {
            return;
        };
        match spot.part {
            Part::Up => chooser.go(&chooser.folder.join("..")),
            Part::Place(index) => chooser.go(&chooser.places[index].1.clone()),
            Part::Button(DialogButton::Ok) => {
                let Some(path) = chooser.answer() else { return };
                let problem = match path
                    .to_str()
                    .map(|path| self.give(spot.node, inputs::select_file(path)))
                {
                    Some(Some(Reception::Refused(reason))) => reason,
                    Some(_) => return,
                    None => "this path is not Unicode".to_owned(),
                };
                self.desk.choosers.entry(spot.node).and_modify(|chooser| {
                    (chooser.problem, chooser.replacing) = (Some(problem), None)
                });
            }
            _ => drop(self.give(spot.node, inputs::press(DialogButton::Cancel))),
        }
    }

    pub(super) fn pick_in_chooser(&mut self, node: NodeId, row: usize, is_double: bool) {
        let Some(chooser) = self.desk.choosers.get_mut(&node) else {
            return;
        };
        chooser.pick(row);
        match chooser.selected_folder() {
            Some(folder) if is_double => chooser.enter(&folder),
            None if is_double => self.press_in_chooser(Part::Button(DialogButton::Ok).of(node)),
            _ => {}
        }
    }
}
