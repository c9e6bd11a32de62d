//! `orders` with a bug planted in what it sends or shows, for the tests. `PLANTED_BUG` names the bug.
//!
//! Two are changes that are meant: `company` adds a field to the sign-in, and `confirm` has
//! deleting ask first.

use std::cell::RefCell;
use std::env;
use std::process::ExitCode;
use std::rc::Rc;

use dacapo::outside::Call;
use dacapo::widgets::*;
use dacapo::{Flow, Handle};
use orders::desktop::{self, Orders, ReplyHandler, Ui, recorded_call};
use orders::http::Request;

/// The call that was made last, and its token.
type LastCall = Rc<RefCell<Option<(Call, Option<String>)>>>;

fn main() -> ExitCode {
    let bug = env::var("PLANTED_BUG").expect("PLANTED_BUG is not set");
    dacapo::run(move |ui| build(ui, bug.clone()))
}

fn build(ui: &mut Ui, bug: String) -> Orders {
    let is_early = bug == "early";
    let has_company = bug == "company";
    let last = LastCall::default();
    let is_reworded = bug == "label";
    let seen = Rc::clone(&last);
    let transport = move |ui: &mut Ui, name: &str, mut request: Request, handler: ReplyHandler| {
        match (bug.as_str(), name) {
            ("twice", "Save") => _ = recorded_call(ui, name, request.clone(), ignore_reply()),
            // Nothing is sent, so an old call has to stand in.
            ("unsent" | "early", "Delete") => return seen.borrow().as_ref().unwrap().0,
            ("confirm", "Delete") => {
                ask_before(ui, request, handler);
                return seen.borrow().as_ref().unwrap().0;
            }
            ("company", "SignIn") => request.body.as_mut().unwrap()["company"] = company(ui).into(),
            ("cell", "List") => return recorded_call(ui, name, request, misreading(handler)),
            _ => spoil(&bug, name, &mut request),
        }
        let token = request.token.clone();
        let call = recorded_call(ui, name, request, handler);
        seen.replace(Some((call, token)));
        call
    };
    let app = desktop::build(ui, Box::new(transport));
    if is_reworded {
        reword_reload(ui);
    }
    if is_early {
        delete_on_selection(ui, last);
    }
    if has_company {
        add_company(ui);
        // A later dialog is out of reach as it opens, and gets the field with its first input.
        ui.listen(main_window(ui), |_, ui, _| {
            add_company(ui);
            Flow::Continue
        });
    }
    app
}

fn main_window(ui: &Ui) -> Handle<Window> {
    ui.child(ui.application(), "Orders").unwrap()
}

/// Adds the field to a sign-in dialog that lacks it.
fn add_company(ui: &mut Ui) {
    if let Some(dialog) = ui.child::<Dialog>(main_window(ui), "SignIn")
        && ui.child::<Editor>(dialog, "Company").is_none()
    {
        let row = ui.layout(dialog, dacapo::Layout::row());
        ui.add(row, "CompanyLabel", Label::new("Company"));
        ui.add(row, "Company", Editor::new(""));
    }
}

fn company(ui: &Ui) -> String {
    let dialog = ui.child::<Dialog>(main_window(ui), "SignIn").unwrap();
    let field = ui.child::<Editor>(dialog, "Company").unwrap();
    ui[field].text().to_owned()
}

fn ask_before(ui: &mut Ui, request: Request, handler: ReplyHandler) {
    let question = MessageBox::new(Severity::Question, "Delete the order?");
    ui.ask(main_window(ui), "Confirm", question, |_, ui, answer| {
        if answer == Answer::Yes {
            recorded_call(ui, "Delete", request, handler);
        }
    });
}

fn spoil(bug: &str, name: &str, request: &mut Request) {
    let body = request.body.as_mut().and_then(|it| it.as_object_mut());
    match (bug, name) {
        ("value", "Save") => body.unwrap()["quantity"] = 99.into(),
        ("field", "Save") => _ = body.unwrap().remove("due"),
        ("password", "SignIn") => body.unwrap()["password"] = "another-one".into(),
        ("method", "Save") => request.method = "POST",
        ("id", "Delete") => request.path = "/orders/3f9a1c20".to_owned(),
        ("no-token", "Delete") => request.token = None,
        ("wrong-token", "Delete") => request.token = Some("another-one".to_owned()),
        ("query", "List") => _ = request.query.remove("status"),
        _ => {}
    }
}

/// Sends the very request that Delete would, but as soon as the order is selected.
fn delete_on_selection(ui: &mut Ui, last: LastCall) {
    let table = ui.child::<Table>(main_window(ui), "Table").unwrap();
    ui.on(table, move |_, ui, _: &SelectionChanged| {
        let reference = ui[table].rows().key(ui[table].selected().unwrap());
        let path = format!("/orders/{}", reference.unwrap().to_lowercase());
        let mut request = Request::new("DELETE", path);
        request.token = last.borrow().as_ref().unwrap().1.clone();
        recorded_call(ui, "Delete", request, ignore_reply());
    });
}

/// Gets the item of one order wrong, which no total shows.
fn misreading(handler: ReplyHandler) -> ReplyHandler {
    Box::new(|app, ui, mut reply| {
        reply.as_mut().unwrap().body["orders"][0]["item"] = "Pine shed".into();
        handler(app, ui, reply);
    })
}

fn ignore_reply() -> ReplyHandler {
    Box::new(|_, _, _| {})
}

/// A change that is meant, and that every scenario sees.
fn reword_reload(ui: &mut Ui) {
    use dacapo::widgets::{PushButton, ToolBar};

    let window = ui.child::<Window>(ui.application(), "Orders").unwrap();
    let bar = ui.child::<ToolBar>(window, "ToolBar").unwrap();
    let button = ui.child::<PushButton>(bar, "Reload").unwrap();
    ui[button].set_text("Fetch again");
}
