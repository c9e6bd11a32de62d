//! What must hold of any record that a reader accepts.

use dacapo_format::xml::{XmlReader, XmlWriter};
use dacapo_format::{Interaction, Reader, Source, Writer};

/// It can be described, and comes back unchanged from XML and from the binary form.
pub fn verify(source: &Source, steps: &[Interaction]) {
    let (mut xml, mut binary) = (
        XmlWriter::new(Vec::new(), source).unwrap(),
        Writer::new(Vec::new(), source).unwrap(),
    );
    for step in steps {
        step.words();
        xml.write(step).unwrap();
        binary.write(step).unwrap();
    }
    let (xml, binary) = (xml.finish().unwrap(), binary.finish().unwrap());
    let (xml, binary) = (
        XmlReader::new(&xml[..]).unwrap(),
        Reader::new(&binary[..]).unwrap(),
    );
    assert_eq!([xml.source(), binary.source()], [source; 2]);
    for read in [
        xml.map(Result::unwrap).collect::<Vec<_>>(),
        binary.map(Result::unwrap).collect(),
    ] {
        assert!(
            read.len() == steps.len() && read.iter().zip(steps).all(|(a, b)| a.is_same(b)),
            "{steps:?}\n{read:?}"
        );
    }
}
