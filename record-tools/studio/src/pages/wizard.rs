//! The wizard for user-defined tests, with the steps of the Tux manual.

use std::path::PathBuf;

use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Ui};
use dacapo_remote::tux::{PROCESSORS, UserTest};

use super::look::show_toned;
use crate::messages::tux::{StoredTests, UserTestChange};

const DEFAULT_KIT: &str = "General";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Task,
    Definition,
    SupportFiles,
    Place,
    Summary,
}

const STEPS: [Step; 5] = [
    Step::Task,
    Step::Definition,
    Step::SupportFiles,
    Step::Place,
    Step::Summary,
];

pub(crate) struct Wizard {
    pub(crate) dialog: Handle<Dialog>,
    pub(crate) back: Handle<PushButton>,
    pub(crate) next: Handle<PushButton>,
    pub(crate) browse: Handle<PushButton>,
    pub(crate) add_file: Handle<PushButton>,
    pub(crate) drop_file: Handle<PushButton>,
    pub(crate) module: Handle<Editor>,
    /// One for each of the [`STEPS`].
    frames: [Handle<Frame>; 5],
    add: Handle<RadioButton>,
    remove: Handle<RadioButton>,
    existing: Handle<List>,
    kit: Handle<Editor>,
    name: Handle<Editor>,
    command_line: Handle<Editor>,
    processor: Handle<Combo>,
    needs_files: Handle<CheckButton>,
    files: Handle<List>,
    copy: Handle<RadioButton>,
    leave: Handle<RadioButton>,
    summary: Handle<Label>,
    problem: Handle<Label>,
    stored: StoredTests,
    step: Step,
    /// The test that is changed or removed.
    old: Option<UserTest>,
    /// Whether the fields have been filled for `old`.
    is_filled: bool,
    support_files: Vec<PathBuf>,
}

impl Wizard {
    pub(crate) fn new<S: 'static>(
        ui: &mut Ui<S>,
        window: Handle<Window>,
        stored: StoredTests,
    ) -> Self {
        let dialog = Dialog::modal("User-defined test").with_buttons([DialogButton::Cancel]);
        let dialog = ui.add(window, "Wizard", dialog.with_size(620, 400));
        let frames = [
            ("Task", "What would you like to do?"),
            ("Definition", "The test"),
            ("SupportFiles", "Support files"),
            ("Place", "Where the files are kept"),
            ("Summary", "Ready"),
        ];
        let frames = frames.map(|(name, title)| ui.add(dialog, name, Frame::titled(title)));
        for frame in frames {
            ui.set_size(frame, Extent::Fill, Extent::Fill);
        }
        let [task, definition, support, place, summary] = frames;

        let add = ui.add(
            task,
            "Add",
            RadioButton::new("Add a new test").checked(true),
        );
        let change = ui.add(task, "Change", RadioButton::new("Change a test"));
        let remove = ui.add(task, "Remove", RadioButton::new("Remove a test"));
        let rows = stored
            .tests
            .iter()
            .map(|it| [&it.kit, &it.name, &it.processor]);
        let existing = List::new(rows).with_columns(["Kit", "Name", "Processor"]);
        let existing = ui.add(task, "Tests", existing);
        for radio in [change, remove] {
            ui.set_enabled(radio, !stored.tests.is_empty());
        }

        let grid = ui.layout(definition, Layout::grid(2));
        let label = |ui: &mut Ui<S>, name: &str, caption: &str| {
            ui.add(grid, &format!("{name}Label"), Label::new(caption));
        };
        let field = |ui: &mut Ui<S>, name: &str, caption: &str, hint: &str| {
            label(ui, name, caption);
            ui.add(grid, name, Editor::new("").with_placeholder(hint))
        };
        let kit = field(ui, "Kit", "Test kit", "A collection, new or old");
        let name = field(ui, "Name", "Name of test", "");
        label(ui, "Module", "Tux module");
        let row = ui.layout(grid, Layout::row());
        let module = ui.add(
            row,
            "Module",
            Editor::new("").with_placeholder("libmine.so"),
        );
        let browse = ui.add(row, "Browse", PushButton::new("Browse…"));
        let command_line = field(
            ui,
            "CommandLine",
            "Command line",
            "-x 10-20 -r 7 -c \"text\"",
        );
        label(ui, "Processor", "Processor");
        let processor = ui.add(grid, "Processor", Combo::new(PROCESSORS));

        let needs_files = CheckButton::new("The test requires additional support files");
        let needs_files = ui.add(support, "Needed", needs_files);
        let files = ui.add(support, "Files", List::empty());
        let row = ui.layout(support, Layout::row());
        let add_file = ui.add(row, "Add", PushButton::new("Add…"));
        let drop_file = ui.add(row, "Remove", PushButton::new("Remove"));

        let copy = RadioButton::new("Copy the files to the folder for user-defined tests");
        let copy = ui.add(place, "Copy", copy);
        let leave =
            RadioButton::new("Leave the files where they are, so that each new build is sent");
        let wizard = Self {
            leave: ui.add(place, "Leave", leave),
            summary: ui.add(summary, "Text", Label::new("")),
            problem: ui.add(dialog, "Problem", Label::new("")),
            back: ui.add_dialog_button(dialog, "Back", "Back"),
            next: ui.add_dialog_button(dialog, "Next", "Next"),
            dialog,
            browse,
            add_file,
            drop_file,
            module,
            frames,
            add,
            remove,
            existing,
            kit,
            name,
            command_line,
            processor,
            needs_files,
            files,
            copy,
            stored,
            step: Step::Task,
            old: None,
            is_filled: false,
            support_files: Vec::new(),
        };
        ui[dialog].set_own_default(wizard.next);
        wizard.show(ui);
        wizard.show_problem(ui, &wizard.stored.errors.join("\n"));
        wizard
    }

    /// Goes on to the next step. After the last, gives what is to be stored.
    pub(crate) fn advance<S: 'static>(&mut self, ui: &mut Ui<S>) -> Option<UserTestChange> {
        let is_removal = ui[self.remove].is_checked();
        let next = match self.step {
            Step::Task => self.choose_task(ui).map(|()| {
                if is_removal {
                    Step::Summary
                } else {
                    Step::Definition
                }
            }),
            Step::Definition => self.check_definition(ui).map(|()| Step::SupportFiles),
            Step::SupportFiles => Ok(Step::Place),
            Step::Place => Ok(Step::Summary),
            Step::Summary => {
                return Some(UserTestChange {
                    old: self.old.clone(),
                    new: (!is_removal).then(|| self.test(ui)),
                });
            }
        };
        self.step = next.unwrap_or(self.step);
        self.show(ui);
        self.show_problem(ui, next.err().unwrap_or_default());
        None
    }

    pub(crate) fn go_back<S: 'static>(&mut self, ui: &mut Ui<S>) {
        self.step = match self.step {
            Step::Summary if !ui[self.remove].is_checked() => Step::Place,
            Step::Place => Step::SupportFiles,
            Step::SupportFiles => Step::Definition,
            Step::Task | Step::Definition | Step::Summary => Step::Task,
        };
        self.show(ui);
        self.show_problem(ui, "");
    }

    pub(crate) fn add_support_file<S: 'static>(&mut self, ui: &mut Ui<S>, path: PathBuf) {
        if !self.support_files.contains(&path) {
            self.support_files.push(path);
        }
        ui[self.needs_files].set_checked(true);
        self.show_files(ui);
    }

    pub(crate) fn remove_selected_file<S: 'static>(&mut self, ui: &mut Ui<S>) {
        if let Some(position) = ui[self.files].selected() {
            self.support_files.remove(position);
            self.show_files(ui);
        }
    }

    pub(crate) fn show_problem<S: 'static>(&self, ui: &mut Ui<S>, text: &str) {
        show_toned(ui, self.problem, text, TextTone::Danger);
    }

    /// What was typed stays, unless the person has come back to choose another test.
    fn choose_task<S: 'static>(&mut self, ui: &mut Ui<S>) -> Result<(), &'static str> {
        let mut old = None;
        if !ui[self.add].is_checked() {
            let position = ui[self.existing].selected().ok_or("Select a test.")?;
            old = Some(self.stored.tests[position].clone());
        }
        if self.is_filled && old == self.old {
            return Ok(());
        }
        let first_kit = self.stored.tests.first().map_or(DEFAULT_KIT, |it| &it.kit);
        let test = old.clone().unwrap_or_else(|| UserTest {
            kit: first_kit.to_owned(),
            processor: self.stored.processor.clone(),
            is_copied: true,
            ..UserTest::default()
        });
        self.fill(ui, test);
        self.old = old;
        self.is_filled = true;
        Ok(())
    }

    fn fill<S: 'static>(&mut self, ui: &mut Ui<S>, test: UserTest) {
        ui[self.kit].set_text(test.kit);
        ui[self.name].set_text(test.name);
        ui[self.module].set_text(test.module.display().to_string());
        ui[self.command_line].set_text(test.command_line);
        ui[self.processor].select(PROCESSORS.iter().position(|it| *it == test.processor));
        ui[self.needs_files].set_checked(!test.support_files.is_empty());
        ui.check_radio(if test.is_copied {
            self.copy
        } else {
            self.leave
        });
        self.support_files = test.support_files;
        self.show_files(ui);
    }

    /// Only what is left empty. All other rules are the store's, which has the last word.
    fn check_definition<S: 'static>(&self, ui: &Ui<S>) -> Result<(), &'static str> {
        let is_empty = |field: Handle<Editor>| ui[field].text().trim().is_empty();
        if [self.kit, self.name, self.module].into_iter().any(is_empty) {
            return Err("Give the kit, the name and the module.");
        }
        ui[self.processor].selected().ok_or("Choose a processor.")?;
        Ok(())
    }

    fn test<S: 'static>(&self, ui: &Ui<S>) -> UserTest {
        let text = |field: Handle<Editor>| ui[field].text().trim().to_owned();
        let mut support_files = Vec::new();
        if ui[self.needs_files].is_checked() {
            support_files.clone_from(&self.support_files);
        }
        UserTest {
            kit: text(self.kit),
            name: text(self.name),
            module: text(self.module).into(),
            command_line: text(self.command_line),
            processor: ui[self.processor].text().to_owned(),
            support_files,
            is_copied: ui[self.copy].is_checked(),
        }
    }

    fn show<S: 'static>(&self, ui: &mut Ui<S>) {
        for (step, frame) in STEPS.iter().zip(self.frames) {
            ui.set_visible(frame, *step == self.step);
        }
        ui.set_enabled(self.back, self.step != Step::Task);
        let is_last = self.step == Step::Summary;
        ui[self.next].set_text(if is_last { "Finish" } else { "Next" });
        if is_last {
            let summary = self.summary_text(ui);
            ui[self.summary].set_text(summary);
        }
        if self.step == Step::Definition {
            ui.set_focus(self.name);
        }
    }

    fn show_files<S: 'static>(&self, ui: &mut Ui<S>) {
        // A record finds a row by the file's name, as its folder may be another in a replay.
        let row = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Row::new([path.display().to_string()]).with_key(name)
        };
        ui[self.files].set_rows(self.support_files.iter().map(row));
    }

    fn summary_text<S: 'static>(&self, ui: &Ui<S>) -> String {
        if let Some(old) = &self.old
            && ui[self.remove].is_checked()
        {
            return format!(
                "Finish removes {}, with the copies of its files. Undo brings it back.",
                old.id()
            );
        }
        let test = self.test(ui);
        let place = if test.is_copied {
            "copied"
        } else {
            "left in place"
        };
        format!(
            "{} will be under User Tests, for each client that is {}.\n\n\
             Module: {}\n\
             Command line: {}\n\
             Support files: {}\n\
             The files are {place}.",
            test.id(),
            test.processor,
            test.module.display(),
            test.command_line,
            test.support_files.len()
        )
    }
}
