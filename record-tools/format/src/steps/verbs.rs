//! Every verb, with the event that it means for each class.
//!
//! Order matters twice. An event is printed by the first form that fits it, and a captured line
//! that names no class has that of its verb's first form that fits.

use std::sync::LazyLock;

use dacapo_target::ROOT;

use super::form::Slot::{
    Comparison, Duration, Empty, Fixed, Int, Keyword, Masks, OneOf, Places, Real, Text, Texts,
};
use super::form::{Form, Slot, Subject};
use crate::conventions::WINDOW_CLOSE_EVENT;
use crate::iced;
use crate::kind::events;

/// The general line, which names its event.
pub(super) const SEND: &str = "send";
pub(super) const NOTE: &str = "note";

type Classes = &'static [&'static str];

const ANY: Classes = &[];
const BUTTON: Classes = &["CATDlgPushButton"];
const EDITOR: Classes = &["CATDlgEditor"];
const COMBO: Classes = &["CATDlgCombo"];
const TABS: Classes = &["CATDlgTabContainer"];
const SPINNER: Classes = &["CATDlgSpinner"];
const CHOOSER: Classes = &["CATDlgFile"];
const WINDOWS: Classes = &["CATDlgDocument", "CATDlgDialog"];
const LISTS: Classes = &["CATDlgSelectorList", "CATDlgMultiList"];
const TREE: Classes = &["Tree"];
const TABLE: Classes = &["Table"];
const WITH_ROWS: Classes = &["CATDlgSelectorList", "CATDlgMultiList", "Tree"];
const VIEWER: Classes = &["CATViewer"];
const ICED_BUTTONS: Classes = &["IcedText", "IcedImage"];
const ICED_FIELDS: Classes = &["IcedField", "IcedEditor"];
const ICED_WINDOW: Classes = &["IcedWindow"];
const ICED: Classes = &[
    "IcedField",
    "IcedEditor",
    "IcedText",
    "IcedImage",
    "IcedCanvas",
    "IcedToggle",
    "IcedPickList",
    "IcedOption",
    "IcedSlider",
    "IcedProgressBar",
    "IcedScrollable",
    "IcedGroup",
    "IcedArea",
    "IcedWindow",
];

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let mut table = Table(Vec::new());
    table.buttons();
    table.fields();
    table.windows();
    table.rows();
    table.viewers();
    table.iced();
    table.own_entries();
    table.0
});

pub(super) fn forms() -> impl Iterator<Item = &'static Form> {
    FORMS.iter()
}

/// Those of a verb, in any letter case.
pub(super) fn forms_of(verb: &str) -> Vec<&'static Form> {
    let own = forms().filter(|form| form.verb.eq_ignore_ascii_case(verb));
    own.collect()
}

/// Whether some verb applies to just this class.
pub(super) fn is_known_class(class: &str) -> bool {
    forms().any(|form| form.classes.contains(&class))
}

struct Table(Vec<Form>);

#[rustfmt::skip]
impl Table {
    fn add(&mut self, verb: &'static str, classes: Classes, event: &'static str, slots: &[Slot]) {
        let slots = slots.to_vec();
        self.0.push(Form { verb, subject: Subject::Named, classes, event, slots });
    }

    /// A verb that takes no path.
    fn add_at(&mut self, subject: Subject, verb: &'static str, event: &'static str, slots: &[Slot]) {
        let classes: Classes = if subject == Subject::Root { &[ROOT] } else { &["IcedApplication"] };
        self.0.push(Form { verb, subject, classes, event, slots: slots.to_vec() });
    }

    fn buttons(&mut self) {
        self.add("push", BUTTON, "CATDlgPushBActivateNotification", &[]);
        self.add("push", &["CATDlgPushItem"], "CATDlgMenuIActivateNotification", &[]);
        self.add("open", &["CATDlgSubMenu", "CATDlgContextualMenu"], "MenuOpen", &[]);
        for (verb, state) in [("tick", Fixed(1)), ("untick", Fixed(0))] {
            self.add(verb, &["CATDlgCheckButton"], "CATDlgChkBModifyNotification", &[state]);
            self.add(verb, &["CATDlgCheckItem"], "CATDlgChkIModifyNotification", &[state]);
            self.add(verb, &["CATDlgRadioButton"], "CATDlgRadBModifyNotification", &[state]);
            self.add(verb, &["CATDlgRadioItem"], "CATDlgRadIModifyNotification", &[state]);
            self.add(verb, &["Switch"], "SwitchModify", &[state]);
            self.add(verb, &["IcedToggle"], iced::SET_CHECKED, &[state]);
        }
    }

    fn fields(&mut self) {
        self.add("set", SPINNER, "CATDlgSpinnerModifyNotification", &[Real("VALUE")]);
        self.add("set", &["CATDlgSlider"], "CATDlgSliderModifyNotification", &[Real("VALUE")]);

        let text = [Text("TEXT")];
        self.add("type", EDITOR, "CATDlgEditModifyNotification", &text);
        self.add("type", &["DateField"], "DateModify", &text);
        self.add("type", SPINNER, "CATDlgSpinnerModifyNotification", &[Real("TEXT")]);
        self.add("type", ICED_FIELDS, iced::SET_TEXT, &text);
        self.add("submit", EDITOR, "CATDlgEditModifyExtNotification", &text);
        self.add("submit", ICED_FIELDS, iced::SUBMIT_TEXT, &text);

        // An edit can tell that this word names a page, which it cannot of a line that is chosen.
        self.add("tab", TABS, "CATDlgTabSelectNotification", &[Text("PAGE")]);
        let line = Text("LINE");
        self.add("choose", COMBO, "CATDlgComboSelectNotification", &[line]);
        self.add("choose", COMBO, "CATDlgComboSelectNotification", &[line, Int("OCCURRENCE")]);
        self.add("choose", TABS, "CATDlgTabSelectNotification", &[line]);
        self.add("choose", CHOOSER, "CATDlgFileSelectNotification", &[line]);
        self.add("choose", &["CATDlgLabel"], "LinkActivate", &[line]);
        self.add("choose", &["IcedPickList", "IcedField"], iced::CHOOSE, &[line]);
    }

    fn windows(&mut self) {
        for (button, event) in [
            ("ok", "CATDlgNfyOKNotification"),
            ("cancel", "CATDlgNfyCancelNotification"),
            ("yes", "CATDlgNfyYesNotification"),
            ("no", "CATDlgNfyNoNotification"),
            ("abort", "CATDlgNfyAbortNotification"),
            ("retry", "CATDlgNfyRetryNotification"),
            ("ignore", "CATDlgNfyIgnoreNotification"),
        ] {
            self.add("answer", &["CATDlgNotify"], event, &[Keyword(button)]);
        }
        for (button, event) in [
            ("ok", "CATDlgDiaOKNotification"),
            ("cancel", "CATDlgDiaCANCELNotification"),
            ("apply", "CATDlgDiaAPPLYNotification"),
            ("close", "CATDlgDiaCLOSENotification"),
            ("help", "CATDlgDiaHELPNotification"),
        ] {
            self.add("answer", &["CATDlgDialog", "CATDlgFile"], event, &[Keyword(button)]);
        }
        self.add("close", &["CATDlgDocument", "CATDlgDialog", "IcedWindow"], WINDOW_CLOSE_EVENT, &[]);

        let size = [Int("WIDTH"), Int("HEIGHT")];
        self.add("resize", WINDOWS, "CATDlgResizeNotification", &size);
        self.add("resize", ICED_WINDOW, iced::RESIZE, &size);
        self.add("split", WINDOWS, "SplitterMove", &[Text("BEFORE"), Text("AFTER"), Real("SHARE")]);
    }

    fn rows(&mut self) {
        // The first of the rows that read alike. Any other takes the general line.
        let first = Fixed(0);
        let row = Texts("CELL");
        for (verb, mode) in [("select", 0), ("select-also", 1), ("deselect", 2), ("select-to", 3)] {
            let slots = [Fixed(mode), first, row];
            self.add(verb, LISTS, "CATDlgListSelectNotification", &slots);
            self.add(verb, TREE, "TreeSelect", &slots);
            self.add(verb, TABLE, "TableSelect", &slots);
        }
        let only_row = [Fixed(0), first, row];
        self.add("activate", LISTS, "CATDlgListActivateNotification", &only_row);
        self.add("activate", TREE, "TreeActivate", &only_row);
        self.add("activate", TABLE, "TableActivate", &only_row);
        self.add("expand", TREE, "TreeExpand", &[Fixed(1), first, row]);
        self.add("collapse", TREE, "TreeExpand", &[Fixed(0), first, row]);
        self.add("drag", WITH_ROWS, "Drag", &only_row);
        self.add("drop", WITH_ROWS, "Drop", &[OneOf(&["on", "before", "after"]), first, row]);
        self.add("drop", WITH_ROWS, "Drop", &[]);

        let column = Text("COLUMN");
        self.add("select-all", TABLE, "TableSelectAll", &[]);
        self.add("sort", TABLE, "TableSort", &[column, OneOf(&["none", "ascending", "descending"])]);
        self.add("resize-column", TABLE, "TableResize", &[column, Int("WIDTH")]);
        self.add("edit", TABLE, "TableEdit", &[column, Text("TEXT"), first, row]);
        self.add("copy", TABLE, "TableCopy", &[]);
    }

    fn viewers(&mut self) {
        let place = [Real("X"), Real("Y"), Real("WIDTH"), Real("HEIGHT")];
        let modifiers = Int("MODIFIERS");
        for (verb, event, usual_button) in [
            ("mouse-down", "CATPressEvent", 1),
            ("mouse-up", "CATReleaseEvent", 1),
            ("mouse-move", "CATMotionEvent", 0),
            ("drag", "Drag", 1),
            ("drop", "Drop", 1),
        ] {
            self.add(verb, VIEWER, event, &[&place[..], &[Fixed(usual_button), Fixed(0)]].concat());
            self.add(verb, VIEWER, event, &[&place[..], &[Int("BUTTON"), modifiers]].concat());
        }
        let turn = [&place[..], &[Real("NOTCHES"), modifiers]].concat();
        self.add("wheel", VIEWER, "CATWheelEvent", &turn);
        self.add("key", ICED_WINDOW, iced::KEY, &[Text("KEY")]);
        self.add("key", VIEWER, "CATKeyEvent", &[Text("KEY"), Fixed(0)]);
        self.add("key", VIEWER, "CATKeyEvent", &[Text("KEY"), modifiers]);
    }

    fn iced(&mut self) {
        let left = Fixed(1);
        self.add("push", ICED_BUTTONS, iced::CLICK, &[left, Empty]);
        self.add("click", ICED, iced::CLICK, &[left, Empty, Places]);
        self.add("right-click", ICED, iced::CLICK, &[Fixed(2), Empty, Places]);
        self.add("drag", ICED, iced::DRAG, &[left, Empty, Places]);
        self.add("hover", ICED, iced::HOVER, &[Places]);
        self.add("scroll", &["IcedScrollable"], iced::SCROLL, &[Real("X"), Real("Y")]);
        self.add("keys", &["IcedField", "IcedEditor", "IcedWindow"], iced::TYPE, &[Text("TEXT")]);

        // A person need not know which of the two words is printed for a widget.
        self.add("push", ICED, iced::CLICK, &[left, Empty]);
        self.add("click", BUTTON, "CATDlgPushBActivateNotification", &[]);

        let receipt = [Text("MESSAGE"), Text("TASK"), Int("CHECKSUM")];
        for length in 1..=receipt.len() {
            self.add_at(Subject::Application, "receive", iced::RECEIVE, &receipt[..length]);
        }
    }

    fn own_entries(&mut self) {
        self.add("check", ANY, events::CHECK_PROPERTY, &[Comparison]);
        self.add("picture", ANY, events::CHECK_PICTURE, &[Text("NAME")]);
        self.add("picture", ANY, events::CHECK_PICTURE, &[Text("NAME"), Real("TOLERANCE"), Masks]);
        self.add("finish", &["Job"], "JobDone", &[]);
        self.add_at(Subject::Root, NOTE, events::NOTE, &[Text("TEXT")]);
        self.add_at(Subject::Root, "wait", events::WAIT, &[Duration]);
        self.add_at(Subject::Root, "clock", events::CLOCK, &[]);
        self.add_at(Subject::Root, "receive-answer", events::ANSWER, &[Text("CALL")]);
        self.add_at(Subject::Root, "receive-item", events::ITEM, &[Text("STREAM")]);
        self.add_at(Subject::Root, "include", events::INCLUDE, &[Text("NAME")]);
    }
}
