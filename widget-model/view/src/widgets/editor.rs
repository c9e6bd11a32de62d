//! A field of text, of one line or of several.
//!
//! A plain editor gives each change. One for a password or a path keeps a draft, and gives its text
//! when that is committed: half a path could not be recorded.

use std::sync::Arc;

use dacapo_model::widgets::editor::EditorInput;
use dacapo_model::widgets::{Editor, Submitted};
use dacapo_model::{Content, Input, Key, Node, NodeId, Refusal, Shortcut, Widget};
use iced::widget::{column, container, text_editor, text_input};
use iced::{Size, Theme};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::editing::{FieldAccess, Restored};
use crate::gestures::input_kind::{InputKind, decode};
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::{Element, Message};
use crate::recipient::{InputResult, Recipient};
use crate::state::ViewState;
use crate::style;
use crate::text::lines_field::{Lines, lines_field};
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

const NATURAL_LINE_WIDTH: f32 = 220.0;
const NATURAL_AREA: Size = Size::new(280.0, 100.0);

pub(super) struct EditorView;

impl WidgetView for EditorView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let editor = cx.tree.widget::<Editor>(id)?;
        Some(match cx.state.local::<Lines>(id) {
            Some(content) => several_lines(cx, id, editor, content),
            None => one_line(cx, id, editor),
        })
    }

    /// iced keeps the text of several lines outside its element, so the state has a copy.
    fn sync(&self, state: &mut ViewState, recipient: &dyn Recipient, id: NodeId) {
        let editor = recipient.app().tree().widget::<Editor>(id);
        let Some(editor) = editor.filter(|editor| editor.is_multiline()) else {
            return;
        };
        let text = state.draft_of(id).unwrap_or(editor.text());
        let copy = state.local::<Lines>(id);
        // A new copy has its caret at the start, so one that is right is kept.
        if copy.is_none_or(|copy| copy.text() != text) {
            let copy: Lines = Lines::with_text(text);
            state.set_local(id, copy);
        }
    }

    fn focus_policy(&self, _: &Node) -> FocusPolicy {
        FocusPolicy::Field(Part::Whole)
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        let id = target.node;
        if keys.key != Key::Enter {
            return Handled::No;
        }
        // Where there is an OK, Enter is left to it unless submitting is heard.
        if cx.has_default_button(id) && !cx.hears::<Submitted>(id) {
            return Handled::No;
        }
        let draft = cx.state.take_draft_of(id);
        if let Some(editor) = writable(cx, id) {
            let text = draft.as_deref().unwrap_or(editor.text());
            let submit = EditorInput::Submit(text.into());
            cx.give_text(id, submit);
        }
        Handled::Yes
    }

    fn on_typed(&self, cx: &mut EventContext<'_>, id: NodeId, text: String) {
        let Some(editor) = writable(cx, id) else {
            return;
        };
        if cx.state.draft_of(id).unwrap_or(editor.text()) == text {
            return;
        }
        let gives_each_change = editor.content() == Content::Plain;
        cx.state.refusal = None;
        if gives_each_change {
            let result = cx.give(id, EditorInput::Edit(text.as_str().into()));
            // A change that is held does not reach the model, so the next must build on a draft.
            if result != Some(InputResult::Held) {
                return;
            }
        }
        cx.state.set_draft(id, text);
    }

    fn on_text_action(&self, cx: &mut EventContext<'_>, id: NodeId, action: text_editor::Action) {
        let is_edit = action.is_edit();
        if is_edit && writable(cx, id).is_none() {
            return;
        }
        let Some(content) = cx.state.local_mut::<Lines>(id) else {
            return;
        };
        content.perform(action);
        if is_edit {
            let text = content.text();
            self.on_typed(cx, id, text);
        }
    }

    /// A password that has been erased must not be there to bring back.
    fn undoable_text(&self, state: &ViewState, id: NodeId, node: &Node) -> Option<String> {
        let editor = node.downcast::<Editor>()?;
        let text = state.draft_of(id).unwrap_or(editor.text());
        (access(editor) == FieldAccess::Writable).then(|| text.to_owned())
    }

    fn on_restored(&self, cx: &mut EventContext<'_>, id: NodeId, restored: Restored) {
        // In place, as a new copy would have forgotten how it is scrolled.
        if let Some(content) = cx.state.local_mut::<Lines>(id) {
            let text = Arc::new(restored.text.clone());
            content.perform(text_editor::Action::SelectAll);
            content.perform(text_editor::Action::Edit(text_editor::Edit::Paste(text)));
            move_caret(content, restored.caret);
        }
        self.on_typed(cx, id, restored.text);
    }

    /// Only a capture refuses its text, and the field must then show what the record has.
    fn keeps_refused_draft(&self) -> bool {
        false
    }

    fn commit_input(&self, _: &ViewState, _: NodeId, node: &Node, draft: &str) -> Option<Input> {
        let editor = node.downcast::<Editor>()?;
        // A plain editor's draft holds only changes that it has given already.
        if editor.content() == Content::Plain || editor.text() == draft {
            return None;
        }
        Some(EditorInput::Edit(draft.into()).into())
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        let Some((editor, input)) = plan.decode::<Editor>() else {
            return Ok(());
        };
        match input {
            EditorInput::Edit(text) if *text == *editor.text() => {}
            EditorInput::Edit(text) => {
                fill(plan, editor, &text);
                // Leaving the field commits the draft.
                if editor.content() != Content::Plain {
                    plan.key(Key::Tab);
                }
            }
            EditorInput::Submit(text) => {
                fill(plan, editor, &text);
                plan.key(Key::Enter);
            }
        }
        Ok(())
    }

    fn input_kind(&self, node: &Node, input: &Input) -> InputKind {
        match decode::<Editor>(node, input) {
            Some(EditorInput::Edit(_)) => InputKind::Edit,
            Some(EditorInput::Submit(_)) => InputKind::Submit,
            None => InputKind::Other,
        }
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Editor>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let editor = cx.tree.widget::<Editor>(id)?;
        let text = cx.state.draft_of(id).unwrap_or(editor.text());
        let field = match cx.state.local::<Lines>(id) {
            _ if editor.content() == Content::Secret => Accessible::password(id, text),
            Some(content) => Accessible::text_area(id, text, content.cursor()),
            None => Accessible::field(id, Role::TextInput, text),
        };
        let field = field
            .with_placeholder(editor.placeholder())
            .read_only(editor.is_read_only());
        Some(field.refused(cx.state.refusal_of(id)))
    }
}

/// The editor, unless it is read-only.
fn writable<'a>(cx: &'a EventContext<'_>, id: NodeId) -> Option<&'a Editor> {
    let editor = cx.tree().widget::<Editor>(id);
    editor.filter(|editor| !editor.is_read_only())
}

fn access(editor: &Editor) -> FieldAccess {
    match (editor.content() == Content::Secret, editor.is_read_only()) {
        (false, false) => FieldAccess::Writable,
        (false, true) => FieldAccess::ReadOnly,
        (true, false) => FieldAccess::Secret,
        (true, true) => FieldAccess::ReadOnlySecret,
    }
}

/// To an offset in bytes from the start of the whole text.
fn move_caret(content: &mut Lines, mut offset: usize) {
    let mut position = text_editor::Position { line: 0, column: 0 };
    for (index, line) in content.lines().enumerate() {
        position.line = index;
        position.column = line.text.floor_char_boundary(offset);
        if offset <= line.text.len() {
            break;
        }
        // A line that is said to have no ending is given one in the whole text.
        let ending = line.ending.as_str().len().max(1);
        offset = offset.saturating_sub(line.text.len() + ending);
    }
    content.move_to(text_editor::Cursor {
        position,
        selection: None,
    });
}

fn fill(plan: &mut GesturePlan<'_>, editor: &Editor, text: &str) {
    if editor.is_multiline() {
        plan.fill_lines(plan.id.into(), text);
    } else {
        plan.fill(plan.id.into(), text);
    }
}

fn one_line<'a>(cx: ElementContext<'a>, id: NodeId, editor: &Editor) -> Element<'a> {
    let text = cx.state.draft_of(id).unwrap_or(editor.text());
    let input = cx
        .text_input(id.into(), editor.placeholder(), text)
        .secure(editor.content() == Content::Secret);
    let field = cx.line_field(id.into(), input, text, access(editor));
    column![field, cx.refusal_text(id)]
        .spacing(3)
        .width(cx.width_of(id, cx.fill_width(NATURAL_LINE_WIDTH)))
        .into()
}

fn several_lines<'a>(
    cx: ElementContext<'a>,
    id: NodeId,
    editor: &'a Editor,
    content: &'a Lines,
) -> Element<'a> {
    let width = cx.fill_width(NATURAL_AREA.width);
    let height = cx.fill_height(NATURAL_AREA.height);
    let size = cx.size_of(id, width, height);
    let is_enabled = cx.is_enabled;
    let mut area = text_editor(content)
        .placeholder(editor.placeholder())
        .padding(style::FIELD_PADDING)
        .height(size.height)
        .style(move |theme, status| area_style(theme, status, is_enabled));
    if is_enabled {
        area = area.on_action(move |action| Message::TextAction(id, action));
    }
    // iced's editor takes its width only in pixels.
    let area = container(lines_field(area)).width(size.width);
    cx.area_field(id.into(), area.into(), content, access(editor))
}

/// The same as that of one line.
fn area_style(theme: &Theme, status: text_editor::Status, is_enabled: bool) -> text_editor::Style {
    let status = match status {
        _ if !is_enabled => text_input::Status::Disabled,
        text_editor::Status::Focused { is_hovered } => text_input::Status::Focused { is_hovered },
        _ => text_input::Status::Active,
    };
    let line = style::field(theme, status);
    text_editor::Style {
        background: line.background,
        border: line.border,
        placeholder: line.placeholder,
        value: line.value,
        selection: line.selection,
    }
}
