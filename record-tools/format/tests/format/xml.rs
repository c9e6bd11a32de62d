//! The XML form.

use proptest::prelude::*;

use super::records::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_record_survives_xml(record in record()) {
        let xml = to_xml(&record);
        let is_allowed = |c: char| c == '\n' || (!c.is_control() && c != '\u{FFFF}');
        prop_assert!(xml.chars().all(is_allowed), "not XML 1.0");
        prop_assert_eq!(from_xml(xml).unwrap(), record);
    }
}

#[test]
fn xml_as_people_save_it_reads_like_a_clean_file() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{GOLDEN_XML}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let variants: [Vec<u8>; 7] = [
        GOLDEN_XML.replace('\n', "\r\n").into(),
        format!("\u{FEFF}{GOLDEN_XML}").into(),
        format!("\n\n{}", GOLDEN_XML.replace('\n', "\n\n<!-- note -->")).into(),
        GOLDEN_XML
            .replace("Interaction", "interaction")
            .replace("\"CHAR\"", "'char'")
            .replace("ID=", "id=")
            .into(),
        GOLDEN_XML.replace("/\" Event", "\" Event").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for variant in variants {
        assert_eq!(from_xml(variant).unwrap(), from_xml(GOLDEN_XML).unwrap());
    }
}

#[test]
fn malformed_xml_gives_the_line_and_the_cause() {
    let edits = [
        ("<Record ", "<!DOCTYPE Record [<!ENTITY a 'b'>]>\n<Record "),
        ("</Datas>", "</Data>"),
        ("</Record>\n", ""),
        ("</Record>\n", "</Record><Record/>"),
        (" Event=", " Evnt="),
        (" Label=", " Lable="),
        ("Time=\"1250\"", "Time=\"soon\""),
        ("Num=\"2\"", "Num=\"3\""),
        ("\"ULONG\"", "\"HUGE\""),
        ("\"-32768\"", "\"-32769\""),
        ("\"0.1\"", "\"0,1\""),
        ("\"0.1\"", "\"1e99\""),
        ("Green", "R&D"),
        ("Green\"", "Green"),
        ("<Datas>", "<Datas> // a note"),
        ("<Datas>", "<Things>"),
    ];
    let said = edits.map(|(old, new)| {
        from_xml(GOLDEN_XML.replacen(old, new, 1))
            .unwrap_err()
            .to_string()
    });
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn other_encodings_are_named() {
    let latin1: Vec<u8> = GOLDEN_XML
        .chars()
        .map(|c| u8::try_from(c).unwrap_or(b'?'))
        .collect();
    let bare_utf16: Vec<u8> = GOLDEN_XML
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    for bytes in [latin1, bare_utf16] {
        let cause = from_xml(bytes).unwrap_err().cause;
        assert!(cause.contains("save the file as UTF-8"), "{cause}");
    }
}
