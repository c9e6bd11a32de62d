//! What a person could do to a widget, with random data.

use std::path::{Path, PathBuf};

use dacapo_model::inputs::{self, PointerEvent, ViewerPosition};
use dacapo_model::widgets::*;
use dacapo_model::{Content, Input, Key, Modifiers, Node, NodeId, Shortcut, Tree};
use dacapo_store::{Scenario, Secrets};
use fastrand::Rng;
use walkdir::WalkDir;

const TEXTS: [&str; 16] = [
    "",
    " ",
    "a",
    "Bolt",
    "0",
    "1",
    "-1",
    "2.5",
    "1,5",
    "1e308",
    "NaN",
    "99999999999999999999",
    "é漢字🙂",
    "a/b%",
    "<&\"'>",
    "../x",
];
const KEYS: [Key; 9] = [
    Key::Escape,
    Key::Enter,
    Key::Delete,
    Key::Backspace,
    Key::Space,
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
];
const MODES: [SelectMode; 4] = [
    SelectMode::Replace,
    SelectMode::Add,
    SelectMode::Remove,
    SelectMode::Extend,
];
const PLACEMENTS: [Placement; 3] = [Placement::On, Placement::Before, Placement::After];
/// Drawing takes many clicks for each button, so a viewer gets so many times the share of one.
const CLICK_SHARE: f64 = 12.0;

/// Inputs for one node that belong together, as a press and its release do.
pub(super) struct Move {
    pub(super) inputs: Vec<Input>,
    /// How often to make it, beside others.
    pub(super) share: f64,
    /// Whether a drop must follow.
    pub(super) is_drag: bool,
}

impl From<Input> for Move {
    fn from(input: Input) -> Self {
        Self {
            inputs: vec![input],
            share: 1.0,
            is_drag: false,
        }
    }
}

fn drag(input: Input) -> Move {
    Move {
        is_drag: true,
        ..input.into()
    }
}

/// Makes up inputs. Their paths and passwords are as a record holds them.
pub(super) struct Dice {
    pub(super) rng: Rng,
    /// The files of `InputData`, but for the scenarios.
    files: Vec<PathBuf>,
    secrets: Vec<String>,
}

impl Dice {
    pub(super) fn new(seed: u64, scenario: &Scenario) -> Self {
        let input = Path::new(&scenario.variables()["ADL_ODT_IN"]);
        let entries = WalkDir::new(input).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(|entry| {
            entry
                .path()
                .extension()
                .is_none_or(|extension| extension != "rec")
        });
        let files = entries
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let files = files
            .filter_map(|entry| entry.path().strip_prefix(input).map(Path::to_owned).ok())
            .collect();
        Self {
            rng: Rng::with_seed(seed),
            files,
            secrets: scenario.variables().keys().cloned().collect(),
        }
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn index(&mut self, count: usize) -> Option<usize> {
        (count > 0).then(|| self.rng.usize(..count))
    }

    /// One of each kind that the node takes.
    pub(super) fn moves(&mut self, tree: &Tree, id: NodeId) -> Vec<Move> {
        let node = &tree[id];
        if let Some(list) = node.downcast::<List>() {
            self.on_list(list)
        } else if let Some(items) = node.downcast::<TreeView>() {
            self.on_tree(items)
        } else if let Some(viewer) = node.downcast::<Viewer>() {
            self.in_viewer(viewer, tree.context_menu(id).is_some())
        } else {
            self.single_inputs(tree, node)
                .into_iter()
                .map(Move::from)
                .collect()
        }
    }

    /// `None` if the node takes no drop.
    pub(super) fn drop_on(&mut self, node: &Node) -> Option<Input> {
        let placement = self.pick(&PLACEMENTS);
        if let Some(list) = node.downcast().filter(|list: &&List| list.is_drop_target()) {
            let row = self
                .index(list.rows().len() + 1)
                .filter(|row| *row < list.rows().len());
            return Some(inputs::drop_on_row(list, row.map(|row| (row, placement))));
        }
        if let Some(items) = node
            .downcast()
            .filter(|items: &&TreeView| items.is_drop_target())
        {
            let row = self
                .index(items.row_count() + 1)
                .and_then(|row| items.row(row));
            return Some(inputs::drop_on_branch(
                items,
                row.map(|row| (row.id, placement)),
            ));
        }
        let viewer = node
            .downcast()
            .filter(|viewer: &&Viewer| viewer.is_drop_target());
        viewer.map(|_| inputs::pointer(PointerEvent::Drop, self.position(), Modifiers::default()))
    }

    fn single_inputs(&mut self, tree: &Tree, node: &Node) -> Vec<Input> {
        let resize = inputs::resize(self.rng.u32(200..2000), self.rng.u32(150..1200));
        if node.is::<PushButton>() {
            vec![inputs::push()]
        } else if node.is::<MenuItem>() {
            vec![inputs::activate_item()]
        } else if let Some(toggle) = inputs::toggle(node) {
            vec![toggle]
        } else if node.is::<Menu>() || node.is::<ContextMenu>() {
            vec![inputs::open_menu()]
        } else if node.is::<Window>() {
            vec![inputs::close_window(), resize]
        } else if let Some(dialog) = node.downcast::<Dialog>() {
            dialog
                .buttons()
                .map(|(button, _)| inputs::press(button))
                .chain([inputs::close_window()])
                .collect()
        } else if let Some(message) = node.downcast::<MessageBox>() {
            message
                .answers()
                .map(|(answer, _)| inputs::answer(answer))
                .collect()
        } else if let Some(chooser) = node.downcast::<FileChooser>() {
            let path = self.path(chooser.mode(), chooser.extension());
            path.map(|path| inputs::select_file(&path))
                .into_iter()
                .chain([inputs::press(DialogButton::Cancel)])
                .collect()
        } else if let Some(editor) = node
            .downcast()
            .filter(|editor: &&Editor| !editor.is_read_only())
        {
            let text = self.text(node, editor);
            [inputs::edit(&text)]
                .into_iter()
                .chain((!editor.is_multiline()).then(|| inputs::submit(&text)))
                .collect()
        } else if let Some(combo) = node.downcast::<Combo>() {
            self.index(combo.rows().len())
                .map(|row| inputs::choose(combo, row))
                .into_iter()
                .collect()
        } else if let Some(slider) = node.downcast::<Slider>() {
            vec![inputs::slide(self.number(slider.range()))]
        } else if let Some(spinner) = node.downcast::<Spinner>() {
            vec![inputs::spin(self.number(spinner.range()))]
        } else if node.is::<Tabs>() {
            let pages = node.children().iter().map(|page| &tree[*page]);
            let pages: Vec<&Node> = pages
                .filter(|page| page.is::<Page>() && page.is_shown() && page.is_enabled())
                .collect();
            self.rng
                .choice(pages)
                .map(|page| inputs::select_tab(page.name()))
                .into_iter()
                .collect()
        } else {
            node.widget().examples()
        }
    }

    fn text(&mut self, node: &Node, editor: &Editor) -> String {
        let secret = Secrets::variable(node.name());
        match node.widget().content() {
            Content::PathToRead => self.path(FileMode::Open, None).unwrap_or_default(),
            Content::PathToWrite => self.path(FileMode::Save, None).unwrap_or_default(),
            Content::Secret if self.secrets.contains(&secret) && self.rng.bool() => {
                format!("${{{secret}}}")
            }
            _ if self.rng.u8(..16) == 0 => "long ".repeat(200),
            _ if editor.is_multiline() && self.rng.bool() => {
                format!("{}\n{}", self.pick(&TEXTS), self.pick(&TEXTS))
            }
            _ => self.pick(&TEXTS).to_owned(),
        }
    }

    fn path(&mut self, mode: FileMode, extension: Option<&str>) -> Option<String> {
        let fits = |file: &&PathBuf| {
            extension.is_none_or(|wanted| {
                file.extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(wanted))
            })
        };
        match mode {
            FileMode::Open => {
                let file = self
                    .rng
                    .choice(self.files.iter().filter(fits).collect::<Vec<_>>())?;
                file.iter()
                    .try_fold("${ADL_ODT_IN}".to_owned(), |path, name| {
                        Some(format!("{path}/{}", name.to_str()?))
                    })
            }
            FileMode::Save => Some(format!(
                "${{ADL_ODT_TMP}}/file{}.{}",
                self.rng.u8(1..4),
                extension.unwrap_or("txt")
            )),
            _ => Some("${ADL_ODT_TMP}".to_owned()),
        }
    }

    fn number(&mut self, range: Range) -> f64 {
        let steps = ((range.max - range.min) / range.step * self.rng.f64()).round();
        range.clamp(self.pick(&[
            range.min,
            range.max,
            range.min + steps * range.step,
            range.min + steps * range.step,
        ]))
    }

    fn mode(&mut self, is_multiple: bool) -> SelectMode {
        if is_multiple && self.rng.bool() {
            self.pick(&MODES)
        } else {
            SelectMode::Replace
        }
    }

    fn on_list(&mut self, list: &List) -> Vec<Move> {
        let Some(row) = self.index(list.rows().len()) else {
            return Vec::new();
        };
        let clicks = [
            inputs::select_row(list, row, self.mode(list.is_multiple())),
            inputs::activate_row(list, row),
        ];
        clicks
            .map(Move::from)
            .into_iter()
            .chain(
                list.is_drag_source()
                    .then(|| drag(inputs::drag_row(list, row))),
            )
            .collect()
    }

    fn on_tree(&mut self, items: &TreeView) -> Vec<Move> {
        let Some(row) = self.index(items.row_count()).and_then(|row| items.row(row)) else {
            return Vec::new();
        };
        let clicks = [
            inputs::select_branch(items, row.id, self.mode(items.is_multiple())),
            inputs::activate_branch(items, row.id),
        ];
        let clicks = clicks.into_iter().chain(
            row.is_open
                .map(|is_open| inputs::expand(items, row.id, !is_open)),
        );
        clicks
            .map(Move::from)
            .chain(
                items
                    .is_drag_source()
                    .then(|| drag(inputs::drag_branch(items, row.id))),
            )
            .collect()
    }

    /// On a coarse grid, so that clicks meet what earlier ones drew.
    fn position(&mut self) -> ViewerPosition {
        let (x, y) = (self.rng.u8(1..8), self.rng.u8(1..6));
        ViewerPosition {
            x: f64::from(x) * 100.0,
            y: f64::from(y) * 100.0,
            width: 800.0,
            height: 600.0,
        }
    }

    fn in_viewer(&mut self, viewer: &Viewer, has_menu: bool) -> Vec<Move> {
        let modifiers = Modifiers::from_bits(self.pick(&[0, 0, 0, 0, 1, 2]));
        let other = if has_menu || self.rng.bool() {
            PointerButton::Middle
        } else {
            PointerButton::Right
        };
        let button = if self.rng.u8(..8) == 0 {
            other
        } else {
            PointerButton::Left
        };
        let (from, to, notches) = (
            self.position(),
            self.position(),
            f64::from(self.pick(&[-20, -3, -1, 1, 3, 20])),
        );
        let at = |event, position| inputs::pointer(event, position, modifiers);
        let mut click = vec![at(PointerEvent::Press(button), from)];
        let is_stroke = self.rng.u8(..3) == 0 && !viewer.is_drag_source();
        click.extend(is_stroke.then(|| at(PointerEvent::Motion(Some(button)), to)));
        click.push(at(
            PointerEvent::Release(button),
            if is_stroke { to } else { from },
        ));
        let key = inputs::key(Shortcut::new(self.pick(&KEYS)));
        let others = [
            at(PointerEvent::Motion(None), to),
            at(PointerEvent::Wheel(notches), to),
            key,
        ]
        .map(Move::from);
        let moves = [Move {
            inputs: click,
            share: CLICK_SHARE,
            is_drag: false,
        }]
        .into_iter()
        .chain(others);
        moves
            .chain(
                viewer
                    .is_drag_source()
                    .then(|| drag(at(PointerEvent::Drag, from))),
            )
            .collect()
    }
}
