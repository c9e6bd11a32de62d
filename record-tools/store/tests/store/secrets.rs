//! Passwords.

use dacapo_store::{Secrets, UnsetSecret};

#[test]
fn a_password_is_stored_as_its_variable() {
    let stored = Secrets::default().store("Pass word", "hunter2");
    assert_eq!(stored, "${DACAPO_SECRET_PASS_WORD}");

    let mut secrets = Secrets::default();
    let unset = secrets.resolve(&stored, |_| None);
    assert_eq!(unset, Err(UnsetSecret("DACAPO_SECRET_PASS_WORD".into())));
    let set = secrets.resolve(&stored, |_| Some("swordfish".into()));
    assert_eq!(set.unwrap(), "swordfish");

    let masked = secrets.mask("got swordfish".into());
    assert_eq!(masked, format!("got {stored}"));
}
