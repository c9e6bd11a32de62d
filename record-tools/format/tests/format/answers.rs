//! The text of a file of answers.

use std::io::Cursor;

use dacapo_format::answers::{Answers, Exchange, HEADER_LINE, Json, Label, Moment, Verb};
use proptest::prelude::*;

use super::records::{id, seeded, text};

const GOLDEN: &str = include_str!("../golden/format-1.answers");

fn read(bytes: impl Into<Vec<u8>>) -> Result<Answers, String> {
    Answers::read(Cursor::new(bytes.into())).map_err(|error| error.to_string())
}

fn json() -> impl Strategy<Value = Json> {
    let leaf = prop_oneof![
        Just(Json::Null),
        any::<bool>().prop_map(Json::Bool),
        any::<i64>().prop_map(|it| Json::Number(it.into())),
        any::<u64>().prop_map(|it| Json::Number(it.into())),
        text().prop_map(Json::Text),
        // What looks like the file's own lines, and what is large enough to be shared.
        "(# a|shared 1|\\[CR1\\] call|\\(start\\)|x{600})".prop_map(Json::Text),
    ];
    leaf.prop_recursive(3, 24, 6, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..6).prop_map(Json::List),
            prop::collection::vec((text(), inner), 0..6).prop_map(Json::Object),
        ]
    })
}

fn comments() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec("#([ -~é]{0,10}[!-~])?", 0..3)
}

prop_compose! {
    /// What the application starts, and its reply if it can have one.
    fn conversation()(
        moment in prop_oneof![Just(Moment::Start), Just(Moment::Timer), id().prop_map(Moment::Step)],
        arrival in id(),
        reply in prop_oneof![Just(None), Just(Some(Verb::Answer)), Just(Some(Verb::Item))],
        name in text(),
        number in prop_oneof![Just(1), any::<u32>()],
        question in json(),
        answer in json(),
        is_kept in any::<bool>(),
        comments in comments(),
    ) -> Vec<Exchange> {
        let label = Label { name: name.into(), number };
        let verb = reply.and_then(Verb::opener).unwrap_or(Verb::Read);
        let mut opener = Exchange::new(moment, verb, label.clone(), question.laid_out());
        opener.comments = comments;
        let mut exchanges = vec![opener];
        if let Some(verb) = reply {
            let mut reply = Exchange::new(Moment::Step(arrival), verb, label, answer.laid_out());
            reply.is_kept = is_kept;
            exchanges.push(reply);
        }
        exchanges
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_answers_survive_their_text(
        conversations in prop::collection::vec(conversation(), 0..5),
        closing_comments in comments(),
    ) {
        let answers = Answers { exchanges: conversations.concat(), closing_comments };
        prop_assert_eq!(read(answers.to_string()), Ok(answers));
    }

    #[test]
    fn any_value_survives_its_layout(value in json()) {
        prop_assert_eq!(&value.laid_out().parse::<Json>().unwrap(), &value);
        prop_assert_eq!(value.to_string().parse::<Json>().unwrap(), value);
    }

    #[test]
    fn a_damaged_byte_is_read_or_refused_with_a_line(place in 0..GOLDEN.len(), byte: u8) {
        let mut bytes = GOLDEN.as_bytes().to_vec();
        bytes[place] = byte;
        if let Err(error) = read(bytes) {
            prop_assert!(error.starts_with("line "), "{}", error);
        }
    }
}

#[test]
fn format_1_is_read_and_written_as_its_golden_file() {
    let answers = read(GOLDEN).unwrap();
    assert_eq!(answers.to_string(), GOLDEN);

    let in_words = |it: &Exchange| {
        let Label { name, number } = &it.label;
        let facts = format!("{:?} {name} #{number} {}", it.verb, it.moment);
        format!(
            "{}: {facts}, kept {}, {} comment(s)",
            it.line,
            it.is_kept,
            it.comments.len()
        )
    };
    let lines: Vec<String> = answers.exchanges.iter().map(in_words).collect();
    insta::assert_snapshot!(lines.join("\n"), @r#"
    3: Read date #1 at the start, kept false, 0 comment(s)
    6: Call Settings #1 at the start, kept false, 0 comment(s)
    9: Answer Settings #1 at the start, kept false, 0 comment(s)
    12: Stream Updates #1 at CR1, kept false, 0 comment(s)
    15: Call Parts #1 at CR1, kept false, 0 comment(s)
    18: Call Parts #2 at CR2, kept false, 0 comment(s)
    32: Answer Parts #2 at CR3, kept false, 0 comment(s)
    36: Answer Parts #1 at CR4, kept false, 1 comment(s)
    39: Call Ping "all" #1 in a timer, kept false, 0 comment(s)
    44: Answer Ping "all" #1 at CR5, kept true, 2 comment(s)
    47: Item Updates #1 at a]"b%, kept false, 0 comment(s)
    50: Item Updates #1 at CR7, kept true, 0 comment(s)
    53: Read id #1 at CR7, kept false, 0 comment(s)
    "#);
    assert!(answers.exchanges[7].value.contains(r#""stock": 90}"#));
}

#[test]
fn only_a_large_value_that_comes_again_is_shared() {
    let label = Label {
        name: "id".into(),
        number: 1,
    };
    let reading = |value: &str| Exchange::new(Moment::Start, Verb::Read, label.clone(), value);
    let large = |digit: &str| format!("\"{}\"", digit.repeat(600));
    let values = [&large("1"), "7", &large("2"), "7", &large("1"), &large("1")];
    let answers = Answers {
        exchanges: values.map(reading).to_vec(),
        closing_comments: Vec::new(),
    };
    let text = answers.to_string();
    assert_eq!(text.matches(&large("1")).count(), 1);
    assert_eq!(text.matches("(shared").count(), 1);
    assert_eq!(text.matches("    shared 1\n").count(), 3);
    assert_eq!(read(text), Ok(answers));
}

#[test]
fn one_use_of_a_shared_value_can_be_changed_by_itself() {
    let edited = read(GOLDEN.replacen("    shared 1", "    []", 1)).unwrap();
    assert_eq!(&*edited.exchanges[6].value, "[]");
    assert_eq!(edited.exchanges[7], read(GOLDEN).unwrap().exchanges[7]);
}

#[test]
fn a_file_says_the_same_however_it_is_saved() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        let units = [0xFEFF].into_iter().chain(GOLDEN.encode_utf16());
        units.flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let in_capitals = GOLDEN
        .replace("] call", "] CALL")
        .replace("shared", "Shared");
    let forms: [(&str, Vec<u8>); 11] = [
        ("CRLF", GOLDEN.replace('\n', "\r\n").into()),
        ("a byte-order mark", format!("\u{FEFF}{GOLDEN}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("no last line end", GOLDEN.trim_end().into()),
        ("blanks at the ends", GOLDEN.replace('\n', " \t\n").into()),
        (
            "more blank lines",
            format!("\n{GOLDEN}").replace('\n', "\n\n").into(),
        ),
        ("no blank lines", GOLDEN.replace("\n\n", "\n").into()),
        ("tabs", GOLDEN.replace("\n    ", "\n\t").into()),
        (
            "values at the margin",
            GOLDEN.replace("\n    ", "\n").into(),
        ),
        ("capitals", in_capitals.replace("(start)", "(Start)").into()),
    ];
    let meaning = |mut answers: Answers| {
        for exchange in &mut answers.exchanges {
            exchange.value = exchange.value.parse::<Json>().unwrap().to_string().into();
        }
        answers
    };
    let expected = read(GOLDEN).map(meaning);
    for (form, bytes) in forms {
        assert_eq!(read(bytes).map(meaning), expected, "{form}");
    }
}

#[test]
fn each_damage_is_told_with_its_line() {
    let call = "[CR1] call \"A\"\n    1\n";
    let bodies = [
        "    1\n".to_owned(),
        "[CR1] call \"A\"\n".to_owned(),
        "[CR1] ask \"A\"\n    1\n".to_owned(),
        "[CR1] call A\n    1\n".to_owned(),
        "[CR1] call \"A\" {}\n".to_owned(),
        "[CR1] call \"A\" keep\n    1\n".to_owned(),
        "(end) call \"A\"\n    1\n".to_owned(),
        "(start call \"A\"\n    1\n".to_owned(),
        "[CR1] call \"A\"\n    {\n\n# why\n    \"a\": 1,\n    }\n".to_owned(),
        "[CR1] call \"A\"\n    {\"a\": [1,\n".to_owned(),
        "[CR1] call \"A\"\n    “a”\n".to_owned(),
        "[CR1] call \"A\"\n    shared 2\n".to_owned(),
        format!("{call}<<<<<<< HEAD\n"),
        format!("{call}[CR2] answer \"B\"\n    1\n"),
        format!("{call}[CR2] answer \"A\" 2\n    1\n"),
        format!("{call}[CR2] answer \"A\"\n    1\n[CR3] answer \"A\"\n    1\n"),
        format!("{call}[CR2] item \"A\"\n    1\n"),
        "(start) stream \"A\"\n    1\n(timer) item \"A\"\n    1\n".to_owned(),
    ];
    let mut files: Vec<Vec<u8>> = vec![
        Vec::new(),
        call.into(),
        GOLDEN.replace("format 1", "format 2").into(),
        GOLDEN.replace('\n', "\r").into(),
        [HEADER_LINE.as_bytes(), b"\n\n# caf\xE9\n"].concat(),
    ];
    files.extend(bodies.map(|body| format!("{HEADER_LINE}\n{body}").into()));
    let errors: Vec<String> = files.into_iter().map(|it| read(it).unwrap_err()).collect();
    insta::assert_snapshot!(errors.join("\n"));
}

#[test]
fn values_differ_by_place_and_not_by_order_or_spelling() {
    let expected: Json = r#"{"a": [1, 2], "b": 3.0, "at": 1, "gone": null}"#.parse().unwrap();
    let found: Json = r#"{"b": 3, "at": 2, "a": [1, "2", 3]}"#.parse().unwrap();
    let mut lines = Vec::new();
    for it in expected.differences(&found, &|name| name == "at") {
        let sides = [it.expected, it.found].map(|side| side.unwrap_or("-".to_owned()));
        lines.push(format!("{} {}", it.place, sides.join(" ")));
    }
    assert_eq!(lines, [".a[1] 2 \"2\"", ".a[2] - 3", ".gone null -"]);
}
