//! Any bytes, as XML to import.

#![no_main]

use dacapo_format::xml::XmlReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reader) = XmlReader::new(bytes) {
        let source = reader.source().clone();
        let steps: Vec<_> = reader.map_while(Result::ok).collect();
        dacapo_fuzz::verify(&source, &steps);
    }
});
