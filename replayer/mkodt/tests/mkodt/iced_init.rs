//! `--init` in the Cargo project of an iced application. Cargo resolves it, and builds nothing.

use std::fs;

use dacapo_testing::workspace::{Said, Workspace, samples};

const ICED: &str = r#"iced = { version = "0.14", default-features = false, features = ["x11"] }"#;
const MAIN: &str = "fn main() -> iced::Result {
    // Then .run() it.
    iced::application(new, update, view)
        .run()
}
";

struct Project(Workspace);

impl Project {
    /// The package `app`, with these dependencies.
    fn new(dependencies: &str) -> Self {
        let project = Self(Workspace::new(""));
        fs::remove_dir_all(project.0.root().join("Samples.tst")).unwrap();
        project.write("Cargo.toml", &manifest("app", dependencies));
        project.write("src/main.rs", MAIN);
        // With our own versions, nothing has to be fetched.
        let lock = samples().with_file_name("Cargo.lock");
        fs::copy(lock, project.0.root().join("Cargo.lock")).unwrap();
        project
    }

    fn write(&self, file: &str, text: &str) {
        let path = self.0.root().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn run(&self, commands: &str) -> Said {
        let mut shell = self.0.shell_command(commands);
        shell.env("CARGO_NET_OFFLINE", "true");
        shell.env_remove("CARGO_TARGET_DIR");
        shell.output().unwrap().into()
    }

    /// That the build command which `--init` has printed would put dacapo into the program.
    #[track_caller]
    fn assert_attached(&self, said: &Said) {
        let (_, rest) = said.text.split_once("cargo build").unwrap();
        let flags = rest.lines().next().unwrap();
        let tree = self.run(&format!("cargo tree {flags}"));
        tree.assert(0, &["dacapo-iced v"]);
    }
}

fn manifest(name: &str, dependencies: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies]\n{dependencies}\n")
}

#[test]
fn the_patch_attaches_dacapo_to_one_build_and_stays_out_of_git() {
    let project = Project::new(ICED);
    let said = project.run("git init -q; mkodt --init");
    let commands = "\
        Build it:    cargo build --features iced/tester --config .cargo/dacapo.toml\n\
        Capture it:  mkodt -s app/First -C\n";
    said.assert(0, &[commands]);
    project.assert_attached(&said);

    let others = "git check-ignore .cargo/dacapo.toml; mkodt -s First --list; cargo tree";
    let said = project.run(others);
    said.assert(0, &["app/First", "iced v0.14"]);
    assert!(!said.text.contains("dacapo-iced"));
}

#[test]
fn a_clone_gets_its_own_patch_and_no_file_is_replaced() {
    let project = Project::new(ICED);
    let commands = "mkodt --init; cd app.tst/*/TestCases; mv First.sh Mine.sh; cd -
        rm .cargo/dacapo.toml; mkodt --init; cat .cargo/dacapo.toml
        test ! -e app.tst/*/TestCases/First.sh
        echo '# my own' >.cargo/dacapo.toml; mkodt --init; cat .cargo/dacapo.toml";
    let words = ["is there already", "iced_tester = ", "is kept", "# my own"];
    project.run(commands).assert(0, &words);
}

#[test]
fn a_program_whose_library_has_iced_under_another_name_is_attached() {
    let project = Project::new("gui = { path = \"gui\" }\n[workspace]");
    let renamed = ICED.replace("iced = {", "ui = { package = \"iced\",");
    project.write("gui/Cargo.toml", &manifest("gui", &renamed));
    project.write("gui/src/lib.rs", "");
    project.assert_attached(&project.run("mkodt --init"));
}

#[test]
fn the_line_adds_the_dependency_and_is_then_the_way_unasked() {
    let project = Project::new(ICED);
    let said = project.run("mkodt --init --attach line");
    let words = [
        "dacapo_iced::attach(app).run()",
        "src/main.rs:4: .run()",
        "--git URL",
    ];
    said.assert(0, &words);
    project.assert_attached(&said);

    let said = project.run("rm -r app.tst; mkodt --init; test ! -e .cargo");
    said.assert(0, &["src/main.rs:4", "Build it:    cargo build\n"]);
}

#[test]
fn what_cannot_be_attached_is_said_and_nothing_is_made() {
    let from_git = r#"iced = { git = "file:///nowhere" }"#;
    for (dependencies, flags, words) in [
        (
            r#"iced = "0.13.1""#,
            "",
            "iced 0.13.1, and dacapo attaches only",
        ),
        (from_git, "", "iced from git"),
        (ICED, "--dacapo-source src", "src is not dacapo's source"),
        ("", "--attach line", "makes app with iced"),
    ] {
        let project = Project::new(dependencies);
        let said = project.run(&format!("mkodt --init {flags}"));
        said.assert(2, &[words]);
        let made = project.run("test ! -e app.tst; test ! -e .cargo");
        made.assert(0, &[]);
    }
}

#[test]
fn a_program_on_our_toolkit_is_not_attached_though_it_uses_iced() {
    let project = Project::new(&format!("{ICED}\ndacapo = \"0.1\""));
    let said = project.run("mkodt --init; test ! -e .cargo");
    said.assert(0, &["Capture it"]);
    assert!(!said.text.contains("Build it"));
}
