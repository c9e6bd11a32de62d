//! JUnit, and the results that a merge reads.

use std::process::Command;

use crate::workspace::Workspace;

const GOLDEN: &str = include_str!("../golden/TestResults-1.json");

#[test]
fn whatever_a_test_prints_stays_text() {
    let script = r"printf '\0\033[1m\377]]></failure><script>alert(1)</script>\357\277\277'; false";
    let workspace = Workspace::new(&[("<b>&\"", script)]);
    assert_eq!(workspace.code("-a -xml -html"), 1);

    let lint = Command::new("xmllint")
        .args(["--xpath", "concat(//testcase/@name, //system-out)"])
        .arg(workspace.path("TestResults.xml"))
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8(lint.stdout).unwrap().trim_end(),
        "<b>&\"��[1m�]]></failure><script>alert(1)</script>�"
    );

    let page = workspace.read("TestResults.html");
    assert!(page.contains("&lt;script&gt;alert"));
    assert!(!page.contains("<script>alert"));
    assert!(!page.contains("<b>&\""));
}

#[test]
fn results_of_format_1_still_merge() {
    let workspace = Workspace::new(&[]);
    workspace.write("old/TestResults.json", GOLDEN);
    let (code, said) = workspace.run("--merge old -xml");
    assert_eq!(code, 1);
    insta::assert_snapshot!(said + &workspace.read("TestResults.xml"));
}

#[test]
fn stored_differences_of_each_kind_still_name_their_causes() {
    let workspace = Workspace::new(&[]);
    let golden = include_str!("../golden/TestResults-1-differences.json");
    workspace.write("old/TestResults.json", golden);
    let (code, said) = workspace.run("--merge old -q");
    assert_eq!(code, 6, "{said}");
    for title in [
        "W/A is missing",
        "W/B is there, and should not be",
        r#"W/C has no "Red" to choose"#,
        r#"W/D rows: the line "Bob" is one too many"#,
        "W/E rows: the lines are in another order",
        r#"W/F text: "1" instead of "2""#,
    ] {
        assert!(said.contains(title), "{said}");
    }
}
