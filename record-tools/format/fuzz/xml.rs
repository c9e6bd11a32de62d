//! Any bytes, as XML to import.

#![no_main]

use dacapo_format::xml::XmlReader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reader) = XmlReader::new(bytes) {
        dacapo_fuzz::verify(
            &reader.source().clone(),
            &reader.map_while(Result::ok).collect::<Vec<_>>(),
        );
    }
});
