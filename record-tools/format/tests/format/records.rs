//! Records to test with.

use dacapo_format::xml::{XmlError, XmlReader, XmlWriter};
use dacapo_format::{Datum, Id, Interaction, ReadError, Reader, Source, Writer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(super) const GOLDEN_XML: &str = include_str!("../golden/format-1.xml");
pub(super) const GOLDEN_RECORD: &[u8] = include_bytes!("../golden/format-1.rec");

pub(super) type Record = (Source, Vec<Interaction>);

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    }
}

/// Any text, or one made of what XML must spell with care.
pub(super) fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        "(?s).{0,12}",
        "(_x005F_|_x0001|_|x|\\x01|\\x00|\r|\n|\t| |&|<|\"|'|\u{FFFF}|\u{85}){0,8}"
    ]
}

fn datum() -> impl Strategy<Value = Datum> {
    prop_oneof![
        text().prop_map(|text| text.as_str().into()),
        any::<i16>().prop_map(Datum::Short),
        any::<u16>().prop_map(Datum::UShort),
        any::<i32>().prop_map(Datum::Int),
        any::<u32>().prop_map(Datum::UInt),
        any::<i64>().prop_map(Datum::Long),
        any::<u64>().prop_map(Datum::ULong),
        any::<f32>().prop_map(Datum::Float),
        any::<f64>().prop_map(Datum::Double),
        Just(Datum::Double(f64::NEG_INFINITY)),
    ]
}

pub(super) fn id() -> impl Strategy<Value = Id> {
    prop_oneof![
        any::<u64>().prop_map(Id::Serial),
        text().prop_map(|text| text.as_str().into())
    ]
}

prop_compose! {
    fn interaction()(
        id in id(),
        path in text(),
        event in text(),
        time in any::<Option<u64>>(),
        label in prop::option::of(text()),
        data in prop::collection::vec(datum(), 0..5),
    ) -> Interaction {
        Interaction {
            time,
            label: label.map(Into::into),
            data,
            ..Interaction::new(id, &format!("{path}/"), &event)
        }
    }
}

pub(super) fn record() -> impl Strategy<Value = Record> {
    let source = (text(), text()).prop_map(|(vendor, date)| Source {
        vendor,
        date,
        ..Source::default()
    });
    (source, prop::collection::vec(interaction(), 0..6))
}

pub(super) fn to_bytes((source, interactions): &Record) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), source).unwrap();
    for interaction in interactions {
        writer.write(interaction).unwrap();
    }
    writer.finish().unwrap()
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<Record, ReadError> {
    let reader = Reader::new(bytes)?;
    let source = reader.source().clone();
    let interactions = reader.collect::<Result<_, _>>()?;
    Ok((source, interactions))
}

pub(super) fn to_xml((source, interactions): &Record) -> String {
    let mut writer = XmlWriter::new(Vec::new(), source).unwrap();
    for interaction in interactions {
        writer.write(interaction).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

pub(super) fn from_xml(xml: impl AsRef<[u8]>) -> Result<Record, XmlError> {
    let reader = XmlReader::new(xml.as_ref())?;
    let source = reader.source().clone();
    let interactions = reader.collect::<Result<_, _>>()?;
    Ok((source, interactions))
}
