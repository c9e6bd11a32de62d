//! Any bytes, as a record: as they are, and with their checksums mended, so that they reach the
//! decoder.

#![no_main]

use dacapo_format::Reader;

/// The magic number, the version and the flags.
const HEADER_LENGTH: usize = 16;
const FRAME_HEAD_LENGTH: usize = 8;
const CHECKSUM_LENGTH: usize = 4;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    if let Some(mended) = mended(bytes) {
        read(&mended);
    }
});

fn read(bytes: &[u8]) {
    if let Ok(reader) = Reader::new(bytes) {
        let source = reader.source().clone();
        let steps: Vec<_> = reader.map_while(Result::ok).collect();
        dacapo_fuzz::verify(&source, &steps);
    }
}

/// The bytes with every length and checksum made right. `None` if they are fewer than a header.
fn mended(bytes: &[u8]) -> Option<Vec<u8>> {
    let (header, rest) = bytes.split_at_checked(HEADER_LENGTH)?;
    let mut rest = rest.get(CHECKSUM_LENGTH..)?;
    let mut checksum = crc32fast::hash(header);
    let mut record = header.to_vec();
    record.extend(checksum.to_le_bytes());

    while let Some((head, tail)) = rest.split_first_chunk::<FRAME_HEAD_LENGTH>() {
        // Only the low byte of the length counts, so that a mutation seldom swallows all the rest.
        let payload = &tail[..tail.len().min(head[0].into())];
        let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
        hasher.update(payload);
        checksum = hasher.finalize();

        let length = payload.len() as u32;
        record.extend(length.to_le_bytes());
        record.extend((!length).to_le_bytes());
        record.extend(payload);
        record.extend(checksum.to_le_bytes());
        rest = tail
            .get(payload.len() + CHECKSUM_LENGTH..)
            .unwrap_or_default();
    }
    Some(record)
}
