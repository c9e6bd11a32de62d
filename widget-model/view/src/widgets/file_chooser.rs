//! A box that asks for a path. Its state is a [`FileBrowser`], and only the answer is an input.

use std::path::{Path, PathBuf};

use dacapo_model::widgets::file_chooser::FileChooserInput;
use dacapo_model::widgets::{DialogButton, FileChooser, FileMode};
use dacapo_model::{Key, Node, NodeId, Refusal, Shortcut, Widget};
use iced::widget::{Column, button, column, container, row, text};
use iced::{Alignment, Length, Padding, Size};

use crate::accessibility::{AccessContext, Accessible, Command, Role};
use crate::description::{FileRequest, FocusPolicy, WindowSpec};
use crate::editing::FieldAccess;
use crate::elements::layouts::SPACING;
use crate::elements::surfaces::MARGIN;
use crate::elements::texts::{error_text, muted};
use crate::events::rows::row_after_key;
use crate::file_browser::{BrowserOptions, FileBrowser};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::{Element, Message, RowsEvent};
use crate::primitives::icon::{self, icon};
use crate::primitives::rows::Line;
use crate::recipient::{InputResult, Recipient};
use crate::state::ViewState;
use crate::style::{self, ButtonVariant};
use crate::text::stand_ins::shapeable;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const OK: Part = Part::Button(DialogButton::Ok);
const CANCEL: Part = Part::Button(DialogButton::Cancel);
/// Of a longer folder's path, only the end is shown.
const LONGEST_FOLDER: usize = 56;
const NOT_UNICODE: &str = "this path is not Unicode";
const NATURAL_LISTING: Size = Size::new(480.0, 268.0);
const NATURAL_FIELD_WIDTH: f32 = 300.0;
const PLACES_WIDTH: f32 = 132.0;

pub(super) struct FileChooserView;

impl WidgetView for FileChooserView {
    fn window<'a>(&self, node: &'a Node) -> Option<WindowSpec<'a>> {
        Some(WindowSpec {
            default_button: Some(OK),
            cancel_button: Some(CANCEL),
            ..WindowSpec::titled(node.downcast::<FileChooser>()?.text())
        })
    }

    fn window_content<'a>(&self, cx: ElementContext<'a>) -> Option<Column<'a, Message>> {
        let mode = cx.tree.widget::<FileChooser>(cx.surface)?.mode();
        let browser = cx.state.local::<FileBrowser>(cx.surface)?;
        let files = column![
            location(cx, browser),
            listing(cx, browser),
            name_field(cx, browser),
            problem(cx, browser)
        ];
        let body = row![places(cx, browser), files.spacing(SPACING)]
            .spacing(MARGIN)
            .padding(Padding::new(MARGIN).bottom(4));
        let buttons = [
            (OK, verb(mode, browser), ButtonVariant::Primary),
            (CANCEL, "Cancel", ButtonVariant::Plain),
        ];
        Some(column![body, cx.window_buttons(buttons)])
    }

    fn system_dialog(&self, state: &ViewState, node: &Node, id: NodeId) -> Option<FileRequest> {
        let chooser = node.downcast::<FileChooser>()?;
        if !chooser.prefers_system_dialog() {
            return None;
        }
        Some(FileRequest {
            mode: chooser.mode(),
            title: chooser.text().to_owned(),
            folder: state.local::<FileBrowser>(id)?.folder.clone(),
            name: chooser.name().to_owned(),
            extension: chooser.extension().map(str::to_owned),
        })
    }

    /// The path goes the way of one that is typed here, so it is completed and checked alike.
    fn on_system_answer(&self, cx: &mut EventContext<'_>, id: NodeId, path: Option<PathBuf>) {
        let Some(path) = path else {
            cx.give(id, FileChooserInput::Cancel);
            return;
        };
        let Some(browser) = cx.state.local_mut::<FileBrowser>(id) else {
            return;
        };
        let Some(name) = path.to_str() else {
            browser.refuse(NOT_UNICODE.to_owned());
            return;
        };
        browser.set_name(name.to_owned());
        // The system has asked about replacing this file, but not one with an extension added.
        browser.replacing = Some(path);
        confirm(cx, id);
    }

    fn sync(&self, state: &mut ViewState, recipient: &dyn Recipient, id: NodeId) {
        if state.local::<FileBrowser>(id).is_none()
            && let Some(chooser) = recipient.app().tree().widget::<FileChooser>(id)
        {
            let options = BrowserOptions {
                mode: chooser.mode(),
                extension: chooser.extension(),
                folder: chooser.folder(),
                name: chooser.name(),
                places: recipient.places(chooser.content()),
            };
            state.set_local(id, FileBrowser::new(options));
        }
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Window(vec![
            Part::Field,
            OK,
            CANCEL,
            Part::ParentFolder,
            Part::Rows,
        ])
    }

    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let Some(browser) = cx.state.local_mut::<FileBrowser>(target.node) else {
            return;
        };
        match target.part {
            Part::ParentFolder => browser.go_up(),
            Part::Place(index) => browser.go_to_place(index),
            OK => confirm(cx, target.node),
            CANCEL => {
                cx.give(target.node, FileChooserInput::Cancel);
            }
            _ => {}
        }
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        match target.part {
            Part::Button(_) => cx.window_button_key(target, keys),
            Part::ParentFolder => cx.press_on(target, keys, &[Key::Enter, Key::Space]),
            Part::Rows => select_by_key(cx, target.node, keys.key),
            _ => Handled::No,
        }
    }

    fn on_typed(&self, cx: &mut EventContext<'_>, id: NodeId, text: String) {
        if let Some(browser) = cx.state.local_mut::<FileBrowser>(id) {
            browser.set_name(text);
        }
    }

    fn undoable_text(&self, state: &ViewState, id: NodeId, _: &Node) -> Option<String> {
        Some(state.local::<FileBrowser>(id)?.name.clone())
    }

    fn on_rows(&self, cx: &mut EventContext<'_>, target: HitTarget, event: RowsEvent) {
        let Some(history) = cx.begin_rows_event(target, event) else {
            return;
        };
        let RowsEvent::Press(row) = event else {
            return;
        };
        let Some(browser) = cx.state.local_mut::<FileBrowser>(target.node) else {
            return;
        };
        browser.select(row);
        if history.is_double {
            match browser.selected_folder() {
                Some(folder) => browser.enter(&folder),
                None => confirm(cx, target.node),
            }
        }
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        let id = plan.id;
        match plan.decode::<FileChooser>() {
            Some((chooser, FileChooserInput::Select(path))) => {
                plan.fill(Part::Field.of(id), &path);
                plan.click(OK.of(id));
                // The first click only brings the warning.
                if chooser.mode() == FileMode::Save && Path::new(&*path).exists() {
                    plan.click(OK.of(id));
                }
            }
            Some((_, FileChooserInput::Cancel)) => plan.click(CANCEL.of(id)),
            None => {}
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.compare_decoded::<FileChooser>(|_, wanted, got| {
            // The browser may spell a path with other separators.
            if let FileChooserInput::Select(wanted) = &wanted
                && let FileChooserInput::Select(got) = &got
            {
                return Path::new(&**wanted) == Path::new(&**got);
            }
            wanted == got
        })
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let chooser = cx.tree.widget::<FileChooser>(id)?;
        let browser = cx.state.local::<FileBrowser>(id)?;
        let button =
            |part: Part, caption| Accessible::pressable(part.of(id), Role::Button, caption);
        let places = browser.places.iter().enumerate();
        let name = Accessible::field(Part::Field.of(id), Role::TextInput, &browser.name);
        let warning = warning(browser).map(|text| {
            Accessible::words(id, text, text).with(|node| node.set_live(accesskit::Live::Polite))
        });
        let whole = Accessible::new(id, Role::Dialog)
            .named(chooser.text())
            .with_children(places.map(|(index, (name, _))| button(Part::Place(index), name)))
            .with_child(button(Part::ParentFolder, "Parent folder"))
            .with_child(Accessible::words(
                id,
                "folder",
                &browser.folder.to_string_lossy(),
            ))
            .with_child(accessible_listing(cx, id, browser))
            .with_child(name.named("Name"))
            .with_children(warning)
            .with_child(button(OK, verb(chooser.mode(), browser)))
            .with_child(button(CANCEL, "Cancel"));
        Some(whole)
    }
}

/// OK: gives the answer if there is one, and shows why if it is not taken.
fn confirm(cx: &mut EventContext<'_>, id: NodeId) {
    let browser = cx.state.local_mut::<FileBrowser>(id);
    let Some(path) = browser.and_then(FileBrowser::confirm) else {
        return;
    };
    let problem = match path.to_str() {
        Some(path) => match cx.give(id, FileChooserInput::Select(path.into())) {
            Some(InputResult::Refused(reason)) => reason,
            _ => return,
        },
        None => NOT_UNICODE.to_owned(),
    };
    if let Some(browser) = cx.state.local_mut::<FileBrowser>(id) {
        browser.refuse(problem);
    }
}

fn select_by_key(cx: &mut EventContext<'_>, id: NodeId, key: Key) -> Handled {
    if let Some(browser) = cx.state.local_mut::<FileBrowser>(id)
        && let Some(row) = row_after_key(browser.selected, browser.entries.len(), key)
    {
        browser.select(row);
        return Handled::Yes;
    }
    Handled::No
}

fn places<'a>(cx: ElementContext<'a>, browser: &'a FileBrowser) -> Element<'a> {
    let mut places = Column::new();
    for (index, (name, folder)) in browser.places.iter().enumerate() {
        let target = Part::Place(index).of(cx.surface);
        let content = row![icon(icon::FOLDER, 16.0), text(shapeable(name))]
            .spacing(8)
            .align_y(Alignment::Center);
        let variant = ButtonVariant::flat_or_selected(*folder == browser.folder);
        let button = button(content)
            .padding([6, 8])
            .width(Length::Fill)
            .style(style::button(variant))
            .on_press(Message::Press(target));
        places = places.push(cx.control(target, button));
    }
    places.spacing(2).width(PLACES_WIDTH).into()
}

/// The way up, and the folder that is shown.
fn location<'a>(cx: ElementContext<'a>, browser: &FileBrowser) -> Element<'a> {
    let target = Part::ParentFolder.of(cx.surface);
    let up = button(icon(icon::PARENT, 16.0))
        .padding(7)
        .style(style::button(ButtonVariant::Plain))
        .on_press(Message::Press(target));
    let folder = muted(shortened(&browser.folder)).wrapping(text::Wrapping::None);
    row![cx.control(target, up), folder]
        .spacing(SPACING)
        .align_y(Alignment::Center)
        .into()
}

fn shortened(folder: &Path) -> String {
    let whole = folder.display().to_string();
    match whole.char_indices().nth_back(LONGEST_FOLDER) {
        Some((start, _)) => format!("…{}", &whole[start..]),
        None => whole,
    }
}

fn listing<'a>(cx: ElementContext<'a>, browser: &'a FileBrowser) -> Element<'a> {
    let line = move |index: usize| {
        let entry = &browser.entries[index];
        let sign = if entry.is_folder {
            icon::FOLDER
        } else {
            icon::FILE
        };
        Line {
            cells: vec![&entry.name],
            icon: Some(sign),
            is_selected: browser.selected == Some(index),
            ..Line::default()
        }
    };
    let size = Size::new(
        cx.fill_width(NATURAL_LISTING.width),
        cx.fill_height(NATURAL_LISTING.height),
    );
    let target = Part::Rows.of(cx.surface);
    let mut rows = cx.plain_rows(target, browser.entries.len(), size, line);
    rows.cursor = browser.selected;
    cx.rows_control(rows)
}

fn name_field<'a>(cx: ElementContext<'a>, browser: &FileBrowser) -> Element<'a> {
    let target = Part::Field.of(cx.surface);
    let input = cx
        .text_input(target, "", &browser.name)
        .width(cx.fill_width(NATURAL_FIELD_WIDTH));
    let field = cx.line_field(target, input, &browser.name, FieldAccess::Writable);
    row![text("Name"), field]
        .spacing(SPACING)
        .align_y(Alignment::Center)
        .into()
}

fn problem<'a>(cx: ElementContext<'a>, browser: &'a FileBrowser) -> Element<'a> {
    // A blank keeps the line's room, so that nothing moves when there is something to say.
    let problem = warning(browser).unwrap_or(" ");
    container(error_text(problem))
        .width(cx.fill_width(NATURAL_LISTING.width))
        .into()
}

/// The caption of OK.
fn verb(mode: FileMode, browser: &FileBrowser) -> &'static str {
    match mode {
        FileMode::Save if browser.replacing.is_some() => "Replace",
        FileMode::Save => "Save",
        FileMode::Open => "Open",
        _ => "Choose",
    }
}

fn warning(browser: &FileBrowser) -> Option<&str> {
    match &browser.problem {
        Some(problem) => Some(problem),
        None if browser.replacing.is_some() => Some("A file with this name exists. Replace it?"),
        None => None,
    }
}

fn accessible_listing(cx: AccessContext<'_>, id: NodeId, browser: &FileBrowser) -> Accessible {
    let target = Part::Rows.of(id);
    let count = browser.entries.len();
    let rows = cx.rows_in_view(target, count, |index| {
        let entry = &browser.entries[index];
        let kind = if entry.is_folder { "Folder" } else { "File" };
        let is_selected = browser.selected == Some(index);
        Accessible::row(target, Role::ListBoxOption, index, &entry.name)
            .with(|node| node.set_description(kind))
            .selected(is_selected)
            .current(is_selected)
            .on_click(Command::Rows(RowsEvent::Press(index)))
    });
    Accessible::new(target, Role::ListBox)
        .named("Files")
        .with(|node| node.set_size_of_set(count))
        .with_children(rows)
}
