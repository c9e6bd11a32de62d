use std::fs;

use dacapo_format::{
    Datum, Id, Interaction, JOURNAL_FILE, Journal, RECORD_FILE, Reader, Source, Writer,
};
use proptest::prelude::*;

use super::records::*;

fn refusal(bytes: &[u8]) -> String {
    let said = from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(
        Reader::new(bytes)
            .and_then(Reader::verify)
            .unwrap_err()
            .to_string(),
        said
    );
    said
}

fn numbered(number: u64) -> Interaction {
    Interaction::new(Id::Serial(number), &format!("Root/B{number}/"), "Click")
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_record_survives_the_binary_form(record in record()) {
        prop_assert_eq!(from_bytes(&to_bytes(&record)).unwrap(), record);
    }

    #[test]
    fn an_interaction_that_is_read_over_another_keeps_nothing_of_it(record in record()) {
        let bytes = to_bytes(&record);
        let (mut reader, mut read) = (Reader::new(&bytes[..]).unwrap(), Interaction::default());
        for written in &record.1 {
            prop_assert!(reader.read_into(&mut read).unwrap() && read == *written);
        }
        prop_assert!(!reader.read_into(&mut read).unwrap());
        prop_assert_eq!(Reader::new(&bytes[..]).unwrap().verify().unwrap(), record.1.len() as u64);
    }
}

#[test]
fn format_1_is_read_and_written_as_its_golden_file() {
    assert_eq!(to_xml(&from_bytes(GOLDEN_RECORD).unwrap()), GOLDEN_XML);
    assert_eq!(to_bytes(&from_xml(GOLDEN_XML).unwrap()), GOLDEN_RECORD);
}

#[test]
fn the_golden_journal_of_format_1_is_read_whole() {
    assert_eq!(
        to_xml(&from_bytes(include_bytes!("../golden/format-1.crash.rec")).unwrap()),
        GOLDEN_XML
    );
}

#[test]
fn a_record_cut_at_any_byte_is_invalid() {
    for length in 0..GOLDEN_RECORD.len() {
        assert!(
            refusal(&GOLDEN_RECORD[..length]).starts_with("Invalid record buffer"),
            "cut at {length}"
        );
    }
}

#[test]
fn a_record_with_any_byte_changed_or_added_is_invalid() {
    for at in 0..GOLDEN_RECORD.len() {
        for flip in [0x01, 0x10, 0x80, 0xFF] {
            let mut bytes = GOLDEN_RECORD.to_vec();
            bytes[at] ^= flip;
            assert!(
                refusal(&bytes).starts_with("Invalid record buffer"),
                "byte {at}"
            );
        }
    }
    assert!(refusal(&[GOLDEN_RECORD, b"\n"].concat()).contains("past its end mark"));
}

#[test]
fn a_foreign_file_is_sent_through_xml() {
    let said = refusal(b"\0\0\0\x01CATCommandSelector");
    assert!(
        said.contains("not a dacapo record") && said.contains("XML"),
        "{said}"
    );
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let mut bytes = GOLDEN_RECORD.to_vec();
    bytes[12] = 9;
    let checksum = crc32fast::hash(&bytes[..16]);
    bytes[16..20].copy_from_slice(&checksum.to_le_bytes());
    assert!(refusal(&bytes).contains("format 9"));
}

#[test]
fn a_path_without_its_slash_and_a_serial_id_kept_as_text_are_read_as_from_xml() {
    let record = (
        Source::default(),
        vec![Interaction::new(
            Id::Other("CR1".into()),
            "Root/B1",
            "Click",
        )],
    );
    for read in [
        from_bytes(&to_bytes(&record)).unwrap(),
        from_xml(to_xml(&record)).unwrap(),
    ] {
        assert_eq!(read.1, [numbered(1)]);
    }
}

#[test]
fn repeated_strings_are_stored_once() {
    let bytes = to_bytes(&(Source::default(), vec![numbered(1); 100]));
    assert_eq!(
        bytes.windows(5).filter(|bytes| bytes == b"Click").count(),
        1
    );
}

#[test]
fn a_record_with_more_strings_than_the_table_holds_survives() {
    let record = (Source::default(), (0..45_000).map(numbered).collect());
    assert!(from_bytes(&to_bytes(&record)).unwrap() == record);
}

#[test]
fn each_limit_is_named() {
    let refused = |interaction| {
        Writer::new(Vec::new(), &Source::default())
            .unwrap()
            .write(&interaction)
            .err()
    };
    let with_data = |data| Interaction {
        data,
        ..numbered(1)
    };
    let deep = |depth| Interaction::new(Id::Serial(1), &"a/".repeat(depth), "Click");
    let long = |length| with_data(vec!["x".repeat(length).as_str().into()]);
    for (fits, too_much, words) in [
        (long(16 << 20), long((16 << 20) + 1), "16 MiB"),
        (
            with_data(vec![Datum::Int(0); 4096]),
            with_data(vec![Datum::Int(0); 4097]),
            "4,096",
        ),
        (deep(256), deep(257), "256"),
    ] {
        assert!(refused(fits).is_none());
        assert!(refused(too_much).unwrap().to_string().contains(words));
    }
}

#[test]
fn a_journal_is_whole_at_every_moment_and_seals_into_a_record() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| {
        from_bytes(&fs::read(folder.path().join(name)).unwrap())
            .unwrap()
            .1
    };
    let mut journal = Journal::create(folder.path()).unwrap();
    journal.write(&numbered(1)).unwrap();
    journal.write(&numbered(2)).unwrap();
    journal.retract().unwrap();
    assert_eq!(read(JOURNAL_FILE), [numbered(1)]);
    journal.write(&numbered(3)).unwrap();
    journal.write(&numbered(2)).unwrap();

    let torn = fs::read(journal.path()).unwrap();
    assert_eq!(
        from_bytes(&torn[..torn.len() - 1]).unwrap().1,
        [1, 3].map(numbered)
    );
    assert!(
        Journal::create(folder.path())
            .unwrap_err()
            .to_string()
            .contains("another capture")
    );

    journal.seal().unwrap();
    assert_eq!(read(RECORD_FILE), [1, 3, 2].map(numbered));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
