//! The manual's examples, which are its blocks of the language `console`.

use std::fs;
use std::path::PathBuf;

use dacapo_testing::workspace::{Workspace, samples};
use regex::Regex;

/// Where the manual tells its reader to copy the samples.
const FOLDER: &str = "/tmp/try";
/// A line of its own, which stands for any number of lines.
const GAP: &str = "…";
/// Parts the output of one command from that of the next.
const SEPARATOR: &str = "(next command)";

struct Example {
    command: String,
    shown: Vec<String>,
}

fn pages() -> Vec<PathBuf> {
    let root = samples().parent().unwrap();
    let files = fs::read_dir(root.join("docs")).unwrap();
    let mut pages: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
    pages.retain(|path| path.extension() == Some("md".as_ref()));
    pages.push(root.join("README.md"));
    pages
}

fn examples(page: &str) -> Vec<Example> {
    let blocks = page.split("```console\n").skip(1);
    let lines = blocks.flat_map(|block| block.lines().take_while(|line| *line != "```"));
    let mut examples: Vec<Example> = Vec::new();
    for line in lines {
        if let Some(command) = line.strip_prefix("$ ") {
            examples.push(Example {
                command: command.to_owned(),
                shown: Vec::new(),
            });
            continue;
        }
        let example = examples.last_mut().unwrap();
        let is_in_here_document =
            example.command.contains("<<END") && !example.command.ends_with("\nEND");
        if is_in_here_document {
            example.command += &format!("\n{line}");
        } else {
            example.shown.push(line.to_owned());
        }
    }
    examples
}

/// Without times, dates, the names of undone changes, and the quotes that a folder's space needs.
fn steady(text: &str) -> String {
    let varying = Regex::new(r"\d+\.\d\d s|Started [\d: -]+|undone/\S+|'").unwrap();
    varying.replace_all(text, "").into_owned()
}

impl Example {
    fn fits(&self, printed: &str) -> bool {
        let line_pattern = |line: &String| match line.as_str() {
            GAP => "(?:.*\n)+".to_owned(),
            line => regex::escape(&steady(line)) + "\n",
        };
        let pattern: String = self.shown.iter().map(line_pattern).collect();
        let whole = Regex::new(&format!("^{pattern}$")).unwrap();
        whole.is_match(&steady(printed))
    }
}

/// What each command prints, when they run in one shell on a fresh copy of the samples.
fn outputs(examples: &[Example]) -> Vec<String> {
    let workspace = Workspace::new("");
    let samples = samples().display();
    let mut script = format!("rm -r Samples.tst; cp -R '{samples}'/*.tst .; set +e; exec 2>&1\n");
    for example in examples {
        script += &format!("{}\necho '{SEPARATOR}'\n", example.command);
    }
    let root = workspace.root().display().to_string();
    let printed = workspace.shell(&script).text.replace(&root, FOLDER);
    let separator = format!("{SEPARATOR}\n");
    printed.split(&separator).map(str::to_owned).collect()
}

#[test]
fn each_example_prints_what_the_manual_shows() {
    let mut count = 0;
    for path in pages() {
        let examples = examples(&fs::read_to_string(&path).unwrap());
        if examples.is_empty() {
            continue;
        }
        let outputs = outputs(&examples);
        for (index, example) in examples.iter().enumerate() {
            let printed = &outputs[index];
            let (page, command) = (path.display(), &example.command);
            assert!(
                example.fits(printed),
                "{page}: `{command}` prints:\n{printed}"
            );
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([\w./-]*)(?:#([\w-]+))?\)").unwrap();
    let mut broken = Vec::new();
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found[1] {
                "" => page.clone(),
                file => page.with_file_name(file),
            };
            let has_heading = |anchor: regex::Match<'_>| {
                let text = fs::read_to_string(&target).unwrap();
                text.lines()
                    .filter_map(anchor_of)
                    .any(|it| it == anchor.as_str())
            };
            if !target.exists() || !found.get(2).is_none_or(has_heading) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

/// The anchor that GitHub gives the line, if it is a heading.
fn anchor_of(line: &str) -> Option<String> {
    let words = line.strip_prefix('#')?.trim_start_matches('#').trim();
    let mut anchor = words.to_lowercase().replace(' ', "-");
    anchor.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
    Some(anchor)
}
