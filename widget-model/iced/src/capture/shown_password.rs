//! A password that is typed while its field shows it, and that is hidden later.
//!
//! Until then it is ordinary text. So the edits of every field are followed, and once a field is
//! secure, each run of its edits becomes one step that types the variable.

use dacapo_format::iced::{KEY, TYPE};
use dacapo_format::{Datum, Id, Interaction};
use dacapo_recorder::{Begun, Live};
use dacapo_target::Input;
use foldhash::HashMap;

use crate::app::{IcedApp, Node};
use crate::scene::{Kind, Part, Widget};

/// With any modifiers, these change a field's text by themselves. After another key, such as Enter,
/// it is the application that does.
const EDITING_KEYS: [&str; 4] = ["Backspace", "Delete", "v", "x"];

pub(super) struct ShownEdits {
    /// The name and the text of the ordinary field that had the focus after the last step.
    focused: Option<(String, String)>,
    /// By the name of their field, in order.
    runs: HashMap<String, Vec<Run>>,
    /// Whether the last run of the focused field may go on.
    is_open: bool,
}

/// The edits of one visit to a field.
struct Run {
    field: Begun,
    steps: Vec<Id>,
    /// What they have left in it.
    text: String,
    /// Whether that has nothing of what the field held before.
    is_whole: bool,
}

impl ShownEdits {
    pub(super) fn new(app: &IcedApp) -> Self {
        Self {
            focused: focused_field(app),
            runs: HashMap::default(),
            is_open: false,
        }
    }

    /// Takes note of the step that has just ended.
    pub(super) fn follow(&mut self, live: &mut Live<IcedApp>) {
        let is_edit = self.add_edit(live).is_some();
        let focused = focused_field(live.target());
        let is_undisturbed = is_edit || focused == self.focused;
        let name = |field: &Option<(String, String)>| field.clone().map(|(name, _)| name);
        self.is_open &= is_undisturbed && name(&focused) == name(&self.focused);
        self.focused = focused;
        self.conceal(live);
    }

    /// `None` unless the step has edited the field that had the focus.
    fn add_edit(&mut self, live: &Live<IcedApp>) -> Option<()> {
        let step = live.last_entry().filter(|it| may_edit(it))?;
        let (name, before) = self.focused.as_ref()?;
        let (node, field) = ordinary_fields(live.target()).find(|(_, it)| it.name == *name)?;
        let text = field.value().to_owned();
        let is_typing = step.input_event() == TYPE;
        if text == *before && !is_typing {
            return None;
        }
        let runs = self.runs.entry(name.clone()).or_default();
        if !self.is_open {
            let has_replaced_all = text.is_empty() || first_text(step) == Some(&text);
            runs.push(Run {
                field: live.begin(node),
                steps: Vec::new(),
                text: String::new(),
                is_whole: before.is_empty() || has_replaced_all,
            });
            self.is_open = true;
        }
        let run = runs.last_mut()?;
        run.steps.push(step.id.clone());
        run.text = text;
        Some(())
    }

    /// Retypes the runs of the fields that have become secure.
    fn conceal(&mut self, live: &mut Live<IcedApp>) {
        let secure = &live.target().passwords.secure_fields;
        let hidden = self.runs.extract_if(|name, _| secure.contains(name));
        for (name, runs) in hidden.collect::<Vec<_>>() {
            if runs.iter().any(|run| !run.is_whole) {
                live.warn(format!(
                    "the password in {name} was changed while it was shown, so the record will not \
                     replay; capture again, and type it whole"
                ));
            }
            for run in runs {
                live.retype(run.field, &Input::new(TYPE).with(&*run.text), run.steps);
            }
        }
    }
}

fn first_text(step: &Interaction) -> Option<&str> {
    step.arguments().first().and_then(Datum::text)
}

fn may_edit(step: &Interaction) -> bool {
    let key = first_text(step).and_then(|chord| chord.rsplit('+').next());
    match step.input_event() {
        TYPE => true,
        KEY => key.is_some_and(|key| EDITING_KEYS.contains(&key)),
        _ => false,
    }
}

fn ordinary_fields(app: &IcedApp) -> impl Iterator<Item = (Node, &Widget)> {
    app.windows.iter().flat_map(|window| {
        let widgets = window.scene.widgets.iter().enumerate();
        let fields = widgets.filter(|(_, it)| it.kind == Kind::Field && !it.is_secret);
        fields.map(|(index, field)| (window.node(Part::Widget(index)), field))
    })
}

fn focused_field(app: &IcedApp) -> Option<(String, String)> {
    let (_, field) = ordinary_fields(app).find(|(_, it)| it.is_focused)?;
    Some((field.name.to_string(), field.value().to_owned()))
}
