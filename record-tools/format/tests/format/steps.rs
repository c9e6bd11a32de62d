//! The text form: what a line means, and what a rewrite keeps.

use dacapo_format::steps::{Cells, Ids, Printer, Rewritten, StepsFile};
use dacapo_format::{Baseline, Datum, Id, Interaction, Source};
use proptest::prelude::*;

use super::records::{GOLDEN_RECORD, Record, from_bytes, id, record, seeded, text, to_xml};

const GOLDEN: &str = include_str!("../golden/format-1.steps");

fn parse(text: impl AsRef<[u8]>) -> StepsFile {
    StepsFile::parse(text.as_ref(), Cells::Kept).unwrap()
}

fn steps(text: impl AsRef<[u8]>) -> Vec<Interaction> {
    parse(text).steps().cloned().collect()
}

fn error(text: impl AsRef<[u8]>, cells: Cells) -> String {
    let parsed = StepsFile::parse(text.as_ref(), cells);
    parsed.unwrap_err().to_string()
}

fn through_text((source, interactions): &Record) -> Record {
    let empty = StepsFile::default();
    let text = empty.rewrite(source, interactions, Ids::Pinned).unwrap();
    let file = parse(text.bytes);
    (file.source().clone(), file.steps().cloned().collect())
}

fn edited(text: impl AsRef<[u8]>, ids: Ids, edit: impl Fn(&mut Vec<Interaction>)) -> Rewritten {
    let mut steps = steps(&text);
    edit(&mut steps);
    let rewritten = parse(text).rewrite(&Source::default(), &steps, ids);
    rewritten.unwrap()
}

fn text_of(rewritten: &Rewritten) -> &str {
    str::from_utf8(&rewritten.bytes).unwrap()
}

/// A text that could be taken for something else on a line.
fn awkward() -> impl Strategy<Value = String> {
    let pieces =
        r#"(@a|#|\[|\]|CR1|1s|raw|id=|\*|\.|/|%|%20|%2f|\$|'|"|\\| |7|0\.5f|INT:|is){0,4}"#;
    prop_oneof![text(), pieces]
}

prop_compose! {
    /// One of the golden steps with a part replaced, so that a verb nearly fits it.
    fn near_miss()(
        mut step in prop::sample::select(steps(GOLDEN)),
        part in 0..8_usize,
        text in awkward(),
        id in id(),
    ) -> Interaction {
        match part {
            0 => step.id = id,
            1 => step.label = Some(text.into()),
            2 => step.path = format!("{}{text}", step.path).into(),
            3 => step.data.push(text.as_str().into()),
            _ => {
                let index = (part - 4) % step.data.len();
                step.data[index] = text.as_str().into();
            }
        }
        step
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_record_comes_back_from_its_text(record in record()) {
        prop_assert_eq!(to_xml(&through_text(&record)), to_xml(&record));
    }

    #[test]
    fn a_step_that_a_verb_nearly_fits_comes_back(steps in prop::collection::vec(near_miss(), 20)) {
        let record = (Source::default(), steps);
        prop_assert_eq!(to_xml(&through_text(&record)), to_xml(&record));
    }

    #[test]
    fn whatever_can_be_read_is_written_back_as_it_was(
        verb in "(push|type|check|send|wait|choose|#)",
        words in prop::collection::vec(awkward(), 0..5),
    ) {
        let line = format!("{verb} {}", words.join(" "));
        if let Ok(file) = StepsFile::parse(line.as_bytes(), Cells::Kept) {
            let steps: Vec<_> = file.steps().cloned().collect();
            let rewritten = file.rewrite(file.source(), &steps, Ids::Pinned).unwrap();
            prop_assert_eq!(text_of(&rewritten), line);
        }
    }
}

#[test]
fn the_golden_text_means_what_it_did_and_is_printed_as_it_is() {
    let file = parse(GOLDEN);
    let record = (file.source().clone(), steps(GOLDEN));
    assert_eq!(
        to_xml(&record),
        include_str!("../golden/format-1.steps.xml")
    );

    let (captured, _) = GOLDEN.split_once("\n\n").unwrap();
    let mut printer = Printer::default();
    for (line, step) in captured.lines().skip(2).zip(file.steps()) {
        assert_eq!(printer.line(step).unwrap(), line);
    }
    let binary = from_bytes(GOLDEN_RECORD).unwrap();
    assert_eq!(to_xml(&through_text(&binary)), to_xml(&binary));
}

#[test]
fn an_error_gives_the_line_and_the_nearest_spelling() {
    for (line, words) in [
        ("psuh A/B", "no verb `psuh`; the nearest is `push`"),
        ("check A text contians x", "the nearest is `contains`"),
        ("answer A/Box yse", "the nearest is `yes`"),
        ("type A/B two words", "write `type PATH TEXT`"),
        ("push", "write `push PATH`"),
        ("type A/B \"open", "is not closed"),
        ("check A rows count many", "a number of lines"),
        ("check A text matches (", "no regular expression"),
        ("check A text contains ''", "could never fail"),
        ("check A text matches 'wrong|'", "could never fail"),
        ("set A/B 1,5", "a number such as 2.5"),
        ("wait 5", "such as 250ms"),
        ("push A/B [CR1 disbaled]", "the nearest is `disabled`"),
        ("push A/B [CR1] more", "must end its line"),
        ("tick A/B [CR1 PushItem]", "not for the class"),
        ("source a b c d e f", "before every step"),
    ] {
        let message = error(format!("# Hello\n\nclose A\n{line}\n"), Cells::Kept);
        assert!(message.starts_with("line 4: "), "{message}");
        assert!(message.contains(words), "{message}");
    }
    assert!(error(b"type A/B caf\xe9", Cells::Kept).contains("UTF-8"));
}

#[test]
fn an_unquoted_name_is_a_cell_and_its_line_is_the_same_for_every_row() {
    let text = "type A/B @Name\ntype A/B \"@Name\"\nresize A @width 5\n";
    let cells = [("Name", "a \"b\" # [CR1]"), ("Width", "70")];
    let row = Cells::Row(cells.map(|(a, b)| (a.to_owned(), b.to_owned())).into());
    let file = StepsFile::parse(text.as_bytes(), row.clone()).unwrap();
    let firsts = file.steps().map(|step| step.arguments()[0].to_string());
    assert!(firsts.eq([cells[0].1, "@Name", "70"]));
    let ids = file.steps().map(|step| step.id.clone());
    assert!(ids.eq(steps(text).into_iter().map(|step| step.id)));

    assert!(error("type A/B @nmae", row).contains("the nearest heading is `Name`"));
    assert!(error(text, Cells::NoRow).contains("no row of data"));
}

#[test]
fn a_line_is_named_by_its_number_and_stored_by_its_words_and_order() {
    let before = steps("push A/B\ntype A/C x\npush A/B\n");
    let after = steps("# New\ntype A/C y\nPUSH 'A/B/'\ntype A/C \"x\"\npush A/B\n");
    assert_eq!(before, after[1..]);
    assert!(before[2].id.is_named("3") && after[3].id.is_named("5"));
    assert_eq!(before[2].id, Id::from("push A/B (2)"));
    assert_ne!(after[0].id, after[2].id);
}

#[test]
fn an_operator_is_stored_as_a_property_that_an_older_reader_cannot_find() {
    let checks = steps("check A text is x\ncheck A text contains x\n");
    assert_eq!(checks[0].arguments(), ["text", "x"].map(Datum::from));
    assert_eq!(checks[1].arguments()[0], "text contains".into());
    assert_eq!(checks[1].check().unwrap().property, "text");
}

#[test]
fn a_rewrite_changes_only_the_words_that_differ() {
    let text =
        "# Top\r\n\r\n  TYPE   A/B  @name # Why\r\npush 'A/C'\t# Gone\r\npush A/D [CR4 1500ms]";
    let rewritten = edited(text, Ids::Renewed, |steps| {
        steps[0].path = steps[0].path.child("New name");
        steps.remove(1);
        steps.push(Interaction::include(Id::Serial(5), "Part"));
    });
    let expected = "# Top\r\n\r\n  TYPE   \"A/B/New name\"  @name # Why\r\n# Gone\r\n\
        push A/D [CR4 1500ms]\r\ninclude Part  [CR5]\r\n";
    assert_eq!(text_of(&rewritten), expected);
}

#[test]
fn each_encoding_and_line_end_is_read_alike_and_kept() {
    let text = "# Café\ntype A/B é\npush A/C\n";
    let utf_16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        let marked = format!("\u{feff}{text}");
        marked.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    type Saver<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let savers: [Saver<'_>; 4] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| utf_16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        &|text| utf_16(text, u16::to_be_bytes),
    ];
    for save in savers {
        assert_eq!(steps(save(text)), steps(text));
        let rewritten = edited(save(text), Ids::Renewed, |steps| drop(steps.pop()));
        assert_eq!(rewritten.bytes, save("# Café\ntype A/B é\n"));
    }
}

#[test]
fn when_a_namesake_goes_the_baseline_follows_or_the_id_is_pinned() {
    let text = "push A/B\npush A/B\n";
    let drop_first = |steps: &mut Vec<Interaction>| drop(steps.remove(0));
    let second = steps(text).remove(1).id;

    let renewed = edited(text, Ids::Renewed, drop_first);
    assert_eq!(text_of(&renewed), "push A/B\n");
    let mut baseline = Baseline::default();
    baseline.add(second.clone(), String::new(), &["A made".to_owned()]);
    renewed.renamed.follow_in_baseline(&mut baseline);
    assert_eq!(baseline.blocks[0].id, steps(renewed.bytes)[0].id);

    let pinned = edited(text, Ids::Pinned, drop_first);
    let id = steps(pinned.bytes).remove(0).id;
    assert!(id == second && id.is_named("2"));
}
