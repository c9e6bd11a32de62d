//! Finding one's way about the page, in a real browser: links, search, keys and a narrow window.

use dacapo_testing::steps::{self, check, push};
use dacapo_testing::workspace::{PROBE, Workspace};

use crate::browser::{in_browser, in_browser_at};

const ODD_NAME: &str = "50% a+b & <é> #1";
/// The test that has the focus, whether it is open, and whether it is in view.
const FOCUS: &str = r#"
    const focus = () => {
        const test = document.activeElement.closest("[data-name]");
        const top = test.getBoundingClientRect().top;
        return [test.dataset.name, test.open ?? "row", top >= 0 && top < innerHeight].join(" ");
    };
    const press = (key) => document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));"#;

/// `T` passes. The others fail, two of them for one cause.
fn with_report() -> Workspace {
    let workspace = Workspace::with_record(PROBE, &[push("Quit")]);
    let long_name = "Count".repeat(20);
    let records = [
        ("Renamed", vec![push("Add"), push("Grow"), push("Old")]),
        (ODD_NAME, vec![push("Old")]),
        (&long_name, vec![check("Probe/Count", "text", &long_name)]),
    ];
    for (name, record) in records {
        workspace.write(&format!("TestCases/{name}.sh"), PROBE);
        let file = format!("InputData/{name}.rec/capture.rec");
        workspace.write(&file, steps::bytes(&record));
    }
    workspace.run("-a -html").assert(3, &[]);
    workspace
}

#[test]
fn a_link_opens_the_page_on_one_test() {
    let workspace = with_report();
    let focus = format!("{FOCUS} return focus()");
    let at = |fragment: &str| in_browser_at(&workspace, fragment, &focus);
    assert_eq!(at("#test=Samples/Renamed"), "Samples/Renamed true true");
    assert_eq!(at("#test=Samples/T"), "Samples/T row true");

    let own_link = r#"return all(".link").find((it) => it.hash.includes("50")).hash"#;
    let found = at(&in_browser(&workspace, own_link));
    assert_eq!(found, "Samples/50% a+b &amp; &lt;é&gt; #1 true true");

    let notice = r##"return all("#unknown")[0].textContent"##;
    let said = in_browser_at(&workspace, "#test=Gone%", notice);
    assert_eq!(said, "This report has no test named Gone%.");
}

#[test]
fn the_keys_search_messages_go_through_tests_and_steps_and_copy() {
    let script = r#"
        const seen = [];
        press("/");
        document.activeElement.value = "MISSING cr3";
        document.activeElement.dispatchEvent(new Event("input", { bubbles: true }));
        seen.push(all("output")[0].textContent);
        press("Enter");
        seen.push(focus());
        press("ArrowLeft");
        press("ArrowLeft");
        press("ArrowRight");
        seen.push(all("figcaption")[0].textContent);
        press("c");
        seen.push(getSelection().toString().trim().split(" -s ")[1]);
        press("Escape");
        for (const key of "jjjjkj") press(key);
        seen.push(focus());
        return seen.join("|");"#;
    let expected = [
        "1 of 4 shown",
        "Samples/Renamed true true",
        "Just before CR2",
        "Samples/Renamed --heal",
        "Samples/T row true",
    ];
    let seen = in_browser(&with_report(), &format!("{FOCUS}{script}"));
    assert_eq!(seen, expected.join("|"));
}

#[test]
fn nothing_sticks_out_of_a_window_as_narrow_as_a_phone() {
    // The browser's own window has a least width, which a frame has not.
    let script = r#"
        all("details").forEach((it) => (it.open = true));
        const page = document.documentElement.cloneNode(true);
        page.querySelectorAll("script").forEach((it) => it.remove());
        const frame = document.body.appendChild(document.createElement("iframe"));
        frame.style = "width: 360px; height: 9000px; border: 0";
        frame.contentDocument.write("<!doctype html>" + page.outerHTML);
        const parts = [...frame.contentDocument.querySelectorAll("body *")];
        const wide = parts.filter((it) => it.getBoundingClientRect().right > 360);
        const picture = parts.find((it) => it.tagName === "IMG" && it.checkVisibility());
        const room = picture.parentNode.clientWidth;
        return [frame.contentDocument.documentElement.scrollWidth, wide.length, room > 300];"#;
    assert_eq!(in_browser(&with_report(), script), "360,0,true");
}

#[test]
fn each_failure_has_a_command_to_run_next_which_mkodt_takes() {
    let workspace = with_report();
    workspace.write("TestCases/Script.sh", "false");
    workspace.write("TestCases/Uncaptured.sh", PROBE);
    workspace.write(
        "TestCases/T.sh",
        format!("SetOdtParam Check=effects\n{PROBE}"),
    );
    workspace.run("-a -html").assert(6, &[]);
    let script = r#"
        const first = (test) => test.querySelector(".command pre").textContent;
        return all(".test").map(first).filter((it) => !it.includes("50%")).sort().join("|");"#;
    let commands = in_browser(&workspace, script);
    let mut flags = Vec::new();
    for command in commands.split('|') {
        let said = workspace.shell(command);
        assert_ne!(said.code, 2, "{command}: {}", said.text);
        flags.push(command.rsplit(' ').next().unwrap());
    }
    assert_eq!(flags, ["--shrink", "--heal", "-X", "--review", "-C"]);
}
