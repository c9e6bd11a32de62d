//! A workspace of `--init`, under the real git.

use dacapo_testing::steps::{self, push};
use dacapo_testing::workspace::{PROBE, Said, Workspace};

/// Whoever runs the tests may have settings of their own, or do so from a hook.
const PLAIN_GIT: &str = "
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    commit() { git add -A; git -c user.name=a -c user.email=a@example.org commit -qm x; }
";

fn shell(workspace: &Workspace, script: &str) -> Said {
    workspace.shell(&format!("{PLAIN_GIT}{script}"))
}

fn committed() -> Workspace {
    let script = format!("{PROBE}printf 'a\\n' | cmp - \"$ADL_ODT_REF/a.txt\"\n");
    let workspace = Workspace::with_record(&script, &[push("Add"), push("Quit")]);
    workspace.write("OutputRef/a.txt", "a\n");
    shell(&workspace, "git init -q; mkodt --init app; commit").assert(0, &[".gitattributes"]);
    workspace
}

#[test]
fn a_clone_that_converts_line_ends_passes_and_a_run_leaves_it_clean() {
    let script = "
        git clone -q -c core.autocrlf=true . clone
        cd clone
        mkodt -s T -xml -html
        touch Samples.tst/FunctionTests/InputData/T.rec/capture.crash.rec
        touch Samples.tst/FunctionTests/InputData/T.rec/capture.crash.answers
        echo \"[$(git status --porcelain)]\"";
    shell(&committed(), script).assert(0, &["0 KO", "[]"]);
}

#[test]
fn answers_are_text_with_one_kind_of_line_end() {
    let script =
        "git check-attr text eol -- Samples.tst/FunctionTests/InputData/T.rec/capture.answers";
    shell(&committed(), script).assert(0, &["text: auto", "eol: lf"]);
}

#[test]
fn init_adds_to_what_git_was_told_and_only_once() {
    let workspace = Workspace::new("");
    let script = r"
        git init -q
        printf '# caf\351\r\n/target' >.gitignore
        cp .gitignore before
        mkodt --init one
        head -c $(wc -c <before) .gitignore | cmp - before
        cp .gitignore after
        mkodt --init two
        cmp .gitignore after
        git check-ignore target two.tst/FunctionTests/Output/T";
    shell(&workspace, script).assert(0, &["target\ntwo.tst"]);
}

#[test]
fn init_leaves_a_file_that_git_cannot_read_and_says_so() {
    let script = r"
        printf '\377\376a\0' | tee .gitignore >before
        mkodt --init one
        cmp .gitignore before";
    shell(&Workspace::new(""), script).assert(0, &["warning", "UTF-16"]);
}

#[test]
fn the_manuals_textconv_shows_records_even_past_a_damaged_one() {
    let manual = include_str!("../../../../docs/recordtools.md");
    let mut lines = manual.lines();
    let setting = lines.find(|line| line.starts_with("git config")).unwrap();

    let workspace = committed();
    let record = steps::bytes(&[push("Grow"), push("Quit")]);
    for version in [&record[..record.len() / 2], &record] {
        workspace.write("InputData/T.rec/capture.rec", version);
        shell(&workspace, "commit").assert(0, &[]);
    }
    let said = shell(&workspace, &format!("{setting}\ngit log -p"));
    said.assert(0, &["+[CR1] Push \"Grow\"", "-[CR1] Push \"Add\""]);
}
