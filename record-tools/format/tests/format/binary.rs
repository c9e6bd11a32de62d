//! The binary form.

use dacapo_format::{Datum, Id, Interaction, Reader, Source, WriteError, Writer};
use proptest::prelude::*;

use super::records::*;

const INVALID: &str = "Invalid record buffer";

/// The message with which the bytes are refused, by reading and by verifying alike.
fn refusal(bytes: &[u8]) -> String {
    let by_reading = from_bytes(bytes).unwrap_err().to_string();
    let by_verifying = Reader::new(bytes).and_then(Reader::verify).unwrap_err();
    assert_eq!(by_verifying.to_string(), by_reading);
    by_reading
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
        let (_, interactions) = record;
        let mut reader = Reader::new(&bytes[..]).unwrap();
        let mut read = Interaction::default();
        for written in &interactions {
            prop_assert!(reader.read_into(&mut read).unwrap());
            prop_assert_eq!(&read, written);
        }
        prop_assert!(!reader.read_into(&mut read).unwrap());

        let count = Reader::new(&bytes[..]).unwrap().verify().unwrap();
        prop_assert_eq!(count, interactions.len() as u64);
    }
}

#[test]
fn format_1_is_read_and_written_as_its_golden_file() {
    assert_eq!(to_xml(&from_bytes(GOLDEN_RECORD).unwrap()), GOLDEN_XML);
    assert_eq!(to_bytes(&from_xml(GOLDEN_XML).unwrap()), GOLDEN_RECORD);
}

#[test]
fn the_golden_journal_of_format_1_is_read_whole() {
    let journal = include_bytes!("../golden/format-1.crash.rec");
    assert_eq!(to_xml(&from_bytes(journal).unwrap()), GOLDEN_XML);
}

#[test]
fn a_record_cut_at_any_byte_is_invalid() {
    for length in 0..GOLDEN_RECORD.len() {
        let said = refusal(&GOLDEN_RECORD[..length]);
        assert!(said.starts_with(INVALID), "cut at {length}");
    }
}

#[test]
fn a_record_with_any_byte_changed_or_added_is_invalid() {
    for at in 0..GOLDEN_RECORD.len() {
        for flip in [0x01, 0x10, 0x80, 0xFF] {
            let mut bytes = GOLDEN_RECORD.to_vec();
            bytes[at] ^= flip;
            assert!(refusal(&bytes).starts_with(INVALID), "byte {at}");
        }
    }
    assert!(refusal(&[GOLDEN_RECORD, b"\n"].concat()).contains("past its end mark"));
}

#[test]
fn a_foreign_file_is_sent_through_xml() {
    let said = refusal(b"\0\0\0\x01CATCommandSelector");
    assert!(said.contains("not a dacapo record"), "{said}");
    assert!(said.contains("XML"), "{said}");
}

#[test]
fn a_newer_format_is_refused_by_name() {
    const VERSION: usize = 12;
    const CHECKSUM: usize = 16;
    let mut bytes = GOLDEN_RECORD.to_vec();
    bytes[VERSION] = 9;
    let checksum = crc32fast::hash(&bytes[..CHECKSUM]).to_le_bytes();
    bytes[CHECKSUM..][..checksum.len()].copy_from_slice(&checksum);
    assert!(refusal(&bytes).contains("format 9"));
}

#[test]
fn a_path_without_its_slash_and_a_serial_id_kept_as_text_are_read_as_from_xml() {
    let odd = Interaction::new(Id::Other("CR1".into()), "Root/B1", "Click");
    let record = (Source::default(), vec![odd]);
    let (_, through_binary) = from_bytes(&to_bytes(&record)).unwrap();
    let (_, through_xml) = from_xml(to_xml(&record)).unwrap();
    assert_eq!(through_binary, [numbered(1)]);
    assert_eq!(through_xml, [numbered(1)]);
}

#[test]
fn repeated_strings_are_stored_once() {
    let bytes = to_bytes(&(Source::default(), vec![numbered(1); 100]));
    let event = b"Click";
    let copies = bytes.windows(event.len()).filter(|bytes| bytes == event);
    assert_eq!(copies.count(), 1);
}

#[test]
fn a_record_with_more_strings_than_the_table_holds_survives() {
    let record = (Source::default(), (0..45_000).map(numbered).collect());
    // Not `assert_eq`, which would print them all.
    assert!(from_bytes(&to_bytes(&record)).unwrap() == record);
}

fn write(interaction: &Interaction) -> Result<(), WriteError> {
    Writer::new(Vec::new(), &Source::default())?.write(interaction)
}

/// `of_size` makes an interaction whose size, in what the limit counts, is as given.
#[track_caller]
fn assert_limit(limit: usize, named: &str, of_size: impl Fn(usize) -> Interaction) {
    write(&of_size(limit)).unwrap();
    let said = write(&of_size(limit + 1)).unwrap_err().to_string();
    assert!(said.contains(named), "{said}");
}

#[test]
fn each_limit_is_named() {
    assert_limit(16 << 20, "16 MiB", |length| Interaction {
        data: vec!["x".repeat(length).as_str().into()],
        ..numbered(1)
    });
    assert_limit(4096, "4,096", |count| Interaction {
        data: vec![Datum::Int(0); count],
        ..numbered(1)
    });
    assert_limit(256, "256", |depth| {
        Interaction::new(Id::Serial(1), &"a/".repeat(depth), "Click")
    });
}
