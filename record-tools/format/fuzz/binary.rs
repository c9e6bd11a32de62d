//! Any bytes, as a record: as they are, and with their checksums mended, so that they reach the decoder.

#![no_main]

use dacapo_format::Reader;

fn mended(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut checksum = crc32fast::hash(bytes.get(..16)?);
    let (mut record, mut rest) = (
        [&bytes[..16], &checksum.to_le_bytes()].concat(),
        bytes.get(20..)?,
    );
    while let Some(([length, ..], tail)) = rest.split_first_chunk::<8>() {
        let payload = &tail[..tail.len().min((*length).into())];
        let (length, mut hasher) = (
            payload.len() as u32,
            crc32fast::Hasher::new_with_initial(checksum),
        );
        hasher.update(payload);
        checksum = hasher.finalize();
        record.extend(
            [
                &length.to_le_bytes(),
                &(!length).to_le_bytes(),
                payload,
                &checksum.to_le_bytes(),
            ]
            .concat(),
        );
        rest = tail.get(payload.len() + 4..).unwrap_or_default();
    }
    Some(record)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for reader in [Some(bytes), mended(bytes).as_deref()]
        .into_iter()
        .flatten()
        .flat_map(Reader::new)
    {
        dacapo_fuzz::verify(
            &reader.source().clone(),
            &reader.map_while(Result::ok).collect::<Vec<_>>(),
        );
    }
});
