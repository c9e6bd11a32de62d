//! The report's page in Chromium.

use std::fs;
use std::process::Command;

use dacapo_testing::workspace::Workspace;

/// The browser reaches for no network.
const CHROMIUM_FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--dump-dom",
];

/// The text that `script`, run in the page, gives. In it, `all` finds the visible elements.
pub(crate) fn in_browser(workspace: &Workspace, script: &str) -> String {
    in_browser_at(workspace, "", script)
}

/// The same, when the page is opened by a link that ends in `fragment`.
pub(crate) fn in_browser_at(workspace: &Workspace, fragment: &str, script: &str) -> String {
    // The browser prints only the document, so the answer comes back in its title.
    let probe = format!(
        "<script>
        const all = (css) => [...document.querySelectorAll(css)]
            .filter((it) => it.checkVisibility());
        onload = () => document.title = '[[' + (() => {{ {script} }})() + ']]'
        </script></body>"
    );
    let page = fs::read_to_string(workspace.root().join("TestResults.html")).unwrap();
    workspace.write("page.html", page.replace("</body>", &probe));

    let mut chromium = Command::new("chromium");
    chromium.args(CHROMIUM_FLAGS);
    if rustix::process::geteuid().is_root() {
        chromium.arg("--no-sandbox");
    }
    let profile = workspace.path("profile");
    chromium.arg(format!("--user-data-dir={}", profile.display()));
    let file = workspace.path("page.html");
    chromium.arg(format!("file://{}{fragment}", file.display()));

    let document = String::from_utf8(chromium.output().unwrap().stdout).unwrap();
    let (_, title) = document.split_once("<title>[[").unwrap();
    let (answer, _) = title.split_once("]]").unwrap();
    answer.to_owned()
}
