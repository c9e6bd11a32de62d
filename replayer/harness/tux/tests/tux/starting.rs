//! `tux --new`.

use dacapo_testing::workspace::Workspace;

use crate::modules::tux;

#[test]
fn the_commands_that_it_prints_build_a_module_that_passes() {
    let workspace = Workspace::new("");
    for (name, language) in [("my-c", "C"), ("my-rust", "rust")] {
        let said = tux(&workspace, &format!("--new {name} --language {language}"));
        said.assert(0, &["Made the module"]);
        let (_, commands) = said.text.split_once(":\n").unwrap();
        let script = format!("unset CARGO_TARGET_DIR; export CARGO_NET_OFFLINE=true\n{commands}");
        let built = workspace.shell(&script);
        built.assert(0, &["Passed:  1"]);
        assert!(!built.text.contains("warning"), "{}", built.text);
    }
}

#[test]
fn it_replaces_nothing_and_refuses_a_name_that_no_library_can_have() {
    let workspace = Workspace::new("");
    tux(&workspace, "--new Samples.tst/FunctionTests").assert(1, &["already there"]);
    tux(&workspace, "--new 'a b'").assert(2, &["will not do"]);
    tux(&workspace, "--new a --dacapo-source .").assert(1, &["needs dacapo's source"]);
    assert!(!workspace.root().join("a").exists());
}
