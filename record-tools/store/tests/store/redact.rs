//! The redactor. It belongs to the process, so each test has secrets that no other text here holds.

use std::collections::BTreeMap;
use std::io::Write;

use dacapo_store::redact;
use serde::{Deserialize, Serialize};

const KEY: &str = "${DACAPO_SECRET_KEY}";

fn learn(secret: &str) {
    redact::learn("DACAPO_SECRET_KEY", secret);
}

fn streamed(pieces: &[&[u8]]) -> Vec<u8> {
    let mut output = Vec::new();
    let mut writer = redact::Writer::new(&mut output);
    for piece in pieces {
        writer.write_all(piece).unwrap();
        writer.flush().unwrap();
    }
    drop(writer);
    output
}

#[test]
fn a_secret_is_masked_however_it_is_escaped() {
    let secret = "k\"<&'\\é\t😀 z";
    learn(secret);
    let debug = secret.escape_debug().to_string();
    let spellings = [
        secret,
        &debug,
        &debug.escape_debug().to_string().replace(r"\\\'", r"\\'"),
        r#"k\"<&'\\\u00e9\t\ud83d\ude00 z"#,
        r"k\u0022\u003C\u0026\u0027\\\u00E9\t\uD83D\uDE00 z",
        "k&quot;&lt;&amp;&apos;\\é&#9;😀 z",
        "k&#34;&lt;&amp;&#x27;\\&#xe9;\t&#x1F600; z",
        "k\"<&'\\é 😀 z",
        "k\"<&'\\é␉😀 z",
        "k\"\"<&'\\é\t😀 z",
        "k%22%3C%26%27%5C%C3%A9%09%F0%9F%98%80+z",
        "k\"<&'\\''\\é\t😀 z",
    ];
    for spelling in spellings {
        let text = format!("[{spelling}]");
        assert_eq!(redact::text(&text), format!("[{KEY}]"), "{spelling}");
    }
}

#[test]
fn a_short_secret_is_masked_as_shells_python_and_urls_spell_it() {
    learn("jä\"😀  q");
    learn(r"x\ty\101\\z");
    let spellings: [&[u8]; 9] = [
        br#"j\udce4\"\ud83d\ude00  q"#,
        br#"j\303\244"\360\237\230\200  q"#,
        br#"j\xe4"\U0001f600  q"#,
        br#"j\xc3\xa4"\xf0\x9f\x98\x80  q"#,
        b"j%5Cu00e4%5C%22%5Cud83d%5Cude00%20%20q",
        "jä\"😀 q".as_bytes(),
        "jä\"😀' q".as_bytes(),
        b"j\xE4\"\xF0\x9F\x98\x80  q",
        b"x\tyA\\z",
    ];
    for spelling in spellings {
        let masked = streamed(&[b"[", spelling, b"]"]);
        assert_eq!(String::from_utf8_lossy(&masked), format!("[{KEY}]"));
    }
}

#[test]
fn a_secret_that_is_cut_is_masked_and_a_word_that_it_starts_with_is_not() {
    learn("Harbour-0123456789-lights");
    for (text, masked) in [
        ("at Harbo…", format!("at {KEY}…")),
        ("...ights on", format!("...{KEY} on")),
        ("(our-01234567)", format!("({KEY})")),
        ("Harbour lights", "Harbour lights".to_owned()),
    ] {
        assert_eq!(redact::text(text), masked);
    }
    assert_eq!(
        streamed(&[b"killed at Harb"]),
        format!("killed at {KEY}").as_bytes()
    );
}

#[test]
fn each_line_of_a_secret_is_masked_by_itself() {
    learn("{\r\n  first-line\r\n  other-line\r\n}\n");
    let text = redact::text("{\n> other-line\n> first-line\n}");
    assert_eq!(text, format!("{{\n> {KEY}\n> {KEY}\n}}"));
}

#[test]
fn nothing_is_left_of_secrets_that_hold_or_overlap_each_other() {
    redact::learn("DACAPO_SECRET_IN", "mmnn");
    redact::learn("DACAPO_SECRET_OUT", "llmmnnoo");
    redact::learn("DACAPO_SECRET_ON", "nnoopp");
    assert_eq!(redact::text("llmmnnoo"), "${DACAPO_SECRET_OUT}");
    assert_eq!(
        redact::text("llmmnnoopp mmnn"),
        "${DACAPO_SECRET_OUT}${DACAPO_SECRET_ON} ${DACAPO_SECRET_IN}"
    );
}

#[test]
fn masking_twice_changes_nothing_and_a_short_secret_is_left() {
    redact::learn("DACAPO_SECRET_TOKEN", "TOKEN");
    learn("abc");
    let once = redact::text("TOKEN abc");
    assert_eq!(once, "${DACAPO_SECRET_TOKEN} abc");
    assert_eq!(redact::text(&once), once);
}

#[test]
fn a_stream_is_masked_wherever_it_is_split_and_keeps_bytes_that_are_no_text() {
    learn("wé\"st\nwind");
    let text = [
        b"\xFF ",
        "wé\"st\nwind w\\u00e9\\\"st\\nwind wé!".as_bytes(),
    ]
    .concat();
    let masked = [b"\xFF ", format!("{KEY} {KEY} wé!").as_bytes()].concat();
    for at in 0..text.len() {
        assert_eq!(streamed(&[&text[..at], &text[at..]]), masked, "at {at}");
    }
    let one_by_one: Vec<&[u8]> = text.chunks(1).collect();
    assert_eq!(streamed(&one_by_one), masked);
}

#[test]
fn every_text_of_a_value_is_masked_but_not_its_structure_or_its_pictures() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Part {
        Gale,
        Galley { note: Option<String> },
        Counts(BTreeMap<String, f64>),
        Picture(String),
    }
    let parts = |text: &str| {
        vec![
            Part::Gale,
            Part::Galley {
                note: Some(text.to_owned()),
            },
            Part::Counts([(text.to_owned(), 0.1)].into()),
            Part::Picture("iVBORw0KGgoAGale/A==".to_owned()),
        ]
    };
    learn("Gale");
    learn("Galley");
    learn("note");
    assert_eq!(redact::fields(parts("Gale")).unwrap(), parts(KEY));
}

#[cfg(target_os = "linux")]
#[test]
fn an_inbox_learns_what_a_child_sends_and_puts_nothing_on_the_disk() {
    use std::os::unix::fs::FileTypeExt;
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("inbox");
    let inbox = redact::Inbox::create(path.clone()).unwrap();
    let mut child = Command::new("sh");
    let send = r#"printf '["half\n["DACAPO_SECRET_KEY","from-a-child"]\n' >>"$DACAPO_REDACTOR""#;
    inbox.give_to(child.args(["-c", send]));
    assert!(child.status().unwrap().success());

    inbox.receive();
    assert_eq!(redact::text("from-a-child"), KEY);
    assert!(path.metadata().unwrap().file_type().is_fifo());
    drop(inbox);
    assert!(!path.exists());
}
