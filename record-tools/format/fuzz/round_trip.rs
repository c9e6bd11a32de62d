//! What must hold of any record that a reader accepts.

use dacapo_format::xml::{XmlReader, XmlWriter};
use dacapo_format::{Interaction, Reader, Source, Writer};
use dacapo_model::sentence;

/// It can be described, and comes back unchanged from XML and from the binary form.
pub fn verify(source: &Source, steps: &[Interaction]) {
    for step in steps {
        step.words(sentence);
    }
    assert_same(steps, &through_xml(source, steps));
    assert_same(steps, &through_binary(source, steps));
}

fn through_xml(source: &Source, steps: &[Interaction]) -> Vec<Interaction> {
    let mut writer = XmlWriter::new(Vec::new(), source).unwrap();
    for step in steps {
        writer.write(step).unwrap();
    }
    let xml = writer.finish().unwrap();
    let reader = XmlReader::new(xml.as_slice()).unwrap();
    assert_eq!(reader.source(), source);
    reader.map(Result::unwrap).collect()
}

fn through_binary(source: &Source, steps: &[Interaction]) -> Vec<Interaction> {
    let mut writer = Writer::new(Vec::new(), source).unwrap();
    for step in steps {
        writer.write(step).unwrap();
    }
    let bytes = writer.finish().unwrap();
    let reader = Reader::new(bytes.as_slice()).unwrap();
    assert_eq!(reader.source(), source);
    reader.map(Result::unwrap).collect()
}

/// Not `assert_eq`, to which a NaN differs from itself.
fn assert_same(written: &[Interaction], read: &[Interaction]) {
    assert_eq!(read.len(), written.len(), "{written:?}\n{read:?}");
    for (written, read) in written.iter().zip(read) {
        assert!(read.is_same(written), "{written:?}\n{read:?}");
    }
}
