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

#[test]
fn of_two_variables_with_one_value_the_typed_one_is_stored() {
    let names = ["DACAPO_SECRET_AGAIN", "DACAPO_SECRET_NEW"];
    let variables = names.map(|name| (name.to_owned(), "twice-over".to_owned()));
    let mut secrets = Secrets::from_variables(&variables.into());
    assert_eq!(secrets.mask("twice-over".into()), "${DACAPO_SECRET_AGAIN}");
    secrets.store("New", "twice-over");
    assert_eq!(secrets.mask("twice-over".into()), "${DACAPO_SECRET_NEW}");
}

#[test]
fn what_is_stored_does_not_depend_on_the_words_that_a_password_is_made_of() {
    let mut secrets = Secrets::default();
    secrets.store("Key", "Administrator-1");
    let label = "Administrator…";
    assert_eq!(secrets.mask(label.into()), label);
}

#[test]
fn most_of_a_password_is_told_from_a_word_that_starts_alike() {
    let mut secrets = Secrets::default();
    secrets.store("Password", "maple-7315-quartz");
    assert!(secrets.mostly_in("xmaple-7315"));
    assert!(!secrets.mostly_in("maple-73"));

    let mut short = Secrets::default();
    short.store("Password", "annabel1");
    assert!(!short.mostly_in("annabe"));
}
