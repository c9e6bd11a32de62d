//! `orders` with a bug planted in what it sends or shows, for the tests. `PLANTED_BUG` names the bug.

use std::cell::RefCell;
use std::env;
use std::process::ExitCode;
use std::rc::Rc;

use dacapo::outside::Call;
use dacapo::widgets::{SelectionChanged, Table, Window};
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
    let last = LastCall::default();
    let seen = Rc::clone(&last);
    let transport = move |ui: &mut Ui, name: &str, mut request: Request, handler: ReplyHandler| {
        match (bug.as_str(), name) {
            ("twice", "Save") => _ = recorded_call(ui, name, request.clone(), ignore_reply()),
            // Nothing is sent, so an old call has to stand in.
            ("unsent" | "early", "Delete") => return seen.borrow().as_ref().unwrap().0,
            ("cell", "List") => return recorded_call(ui, name, request, misreading(handler)),
            _ => spoil(&bug, name, &mut request),
        }
        let token = request.token.clone();
        let call = recorded_call(ui, name, request, handler);
        seen.replace(Some((call, token)));
        call
    };
    let app = desktop::build(ui, Box::new(transport));
    if is_early {
        delete_on_selection(ui, last);
    }
    app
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
    let window = ui.child::<Window>(ui.application(), "Orders").unwrap();
    let table = ui.child::<Table>(window, "Table").unwrap();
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
